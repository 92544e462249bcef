/* names.c: the public names of actions, outcomes and causes. */
#include <assert.h>

#include "sim/event.h"

const char *action_name(ActionType action)
{
    static const char *const names[ACTION_COUNT] = {
        [ACTION_STRIKE] = "strike",   [ACTION_SHOOT] = "shoot",     [ACTION_USE] = "use",
        [ACTION_HARVEST] = "harvest", [ACTION_RESPAWN] = "respawn", [ACTION_HIDE] = "hide",
        [ACTION_UNHIDE] = "unhide",   [ACTION_RELOAD] = "reload",   [ACTION_EAT] = "eat",
        [ACTION_CRAFT] = "craft",     [ACTION_DROP] = "drop",       [ACTION_GIVE] = "give",
    };
    /* A client may ask for any number, and gets OUTCOME_UNKNOWN. */
    return action < ACTION_COUNT ? names[action] : "unknown";
}

const char *outcome_name(Outcome outcome)
{
    static const char *const names[OUTCOME_COUNT] = {
        [OUTCOME_DONE] = "done",         [OUTCOME_MISSED] = "missed",
        [OUTCOME_TOO_SOON] = "too_soon", [OUTCOME_TOO_FAR] = "too_far",
        [OUTCOME_GONE] = "gone",         [OUTCOME_DEAD] = "dead",
        [OUTCOME_ALIVE] = "alive",       [OUTCOME_HELD] = "held",
        [OUTCOME_HIDDEN] = "hidden",     [OUTCOME_NO_WEAPON] = "no_weapon",
        [OUTCOME_NO_AMMO] = "no_ammo",   [OUTCOME_BLOCKED] = "blocked",
        [OUTCOME_FULL] = "full",         [OUTCOME_NAME_TAKEN] = "name_taken",
        [OUTCOME_UNKNOWN] = "unknown",   [OUTCOME_RELOADING] = "reloading",
        [OUTCOME_UNUSABLE] = "unusable", [OUTCOME_NO_NEED] = "no_need",
        [OUTCOME_LACKING] = "lacking",   [OUTCOME_NO_STATION] = "no_station",
        [OUTCOME_LENT] = "lent",         [OUTCOME_LOCKED] = "locked",
    };
    assert(outcome < OUTCOME_COUNT);
    return names[outcome];
}

const char *cause_name(ItemCause cause)
{
    static const char *const names[CAUSE_COUNT] = {
        [CAUSE_LOOT] = "loot",       [CAUSE_KIT] = "kit",     [CAUSE_DEATH] = "death",
        [CAUSE_HARVEST] = "harvest", [CAUSE_SPENT] = "spent", [CAUSE_ROT] = "rot",
        [CAUSE_LEFT] = "left",       [CAUSE_GRANT] = "grant", [CAUSE_RESTORED] = "restored",
        [CAUSE_EATEN] = "eat",       [CAUSE_CRAFT] = "craft", [CAUSE_DROP] = "drop",
        [CAUSE_GIVE] = "give",       [CAUSE_RULE] = "rule",   [CAUSE_BRIDGE] = "bridge",
    };
    assert(cause < CAUSE_COUNT);
    return names[cause];
}
