#include "play/ui/words.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { ANY = -1 };

Words words_of(const char *format, ...)
{
    Text whole = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&whole, format, arguments);
    va_end(arguments);
    Words words = {0};
    const char *text = text_get(&whole);
    size_t size = strnlen(text, sizeof words.text - 1);
    while (size && (text[size] & 0xc0) == 0x80)
        size--;
    memcpy(words.text, text, size);
    text_free(&whole);
    return words;
}

Words words_plain(const char *name)
{
    Words words = words_of("%s", name);
    for (char *at = words.text; (at = strchr(at, '_'));)
        *at = ' ';
    return words;
}

Words words_title(const char *name)
{
    Words words = words_plain(name);
    words.text[0] = (char)toupper((unsigned char)words.text[0]);
    return words;
}

Words words_item(const GloamClient *client, int32_t item)
{
    return words_plain(gloam_client_name(client, GLOAM_TABLE_ITEMS, item));
}

Words words_kind(const GloamClient *client, int32_t kind)
{
    return words_plain(gloam_client_name(client, GLOAM_TABLE_KINDS, kind));
}

Words words_sound(const char *cue)
{
    static const char *const sounds[][2] = {{"door_bang", "BANG!"}, {"door_open", "creak"},
                                            {"door_close", "thud"}, {"sting", "shriek"},
                                            {"shot", "gunshot"},    {"strike", "swish"}};
    for (size_t i = 0; i < COUNT_OF(sounds); i++)
        if (strcmp(cue, sounds[i][0]) == 0)
            cue = sounds[i][1];
    return words_of("*%s*", words_plain(cue).text);
}

Words words_refusal(const GloamClient *client, int32_t action, int32_t outcome)
{
    /* The first that fits is taken. */
    static const struct {
        const char *outcome;
        int32_t action;
        const char *text;
    } refusals[] = {
        {"done", ANY, ""},
        {"missed", ANY, ""},
        {"too_soon", GLOAM_ACTION_STRIKE, ""},
        {"too_soon", GLOAM_ACTION_SHOOT, ""},
        {"too_soon", GLOAM_ACTION_HARVEST, ""},
        {"too_soon", GLOAM_ACTION_RESPAWN, ""},
        {"too_soon", ANY, "Your hands are still busy"},
        {"reloading", ANY, ""},
        {"dead", ANY, ""},
        {"alive", ANY, ""},
        {"too_far", GLOAM_ACTION_GIVE, "Nobody is near enough to take it"},
        {"too_far", ANY, "That is out of reach"},
        {"gone", GLOAM_ACTION_HARVEST, "There is nothing left to take"},
        {"gone", ANY, "It is no longer there"},
        {"held", ANY, "Something has hold of you"},
        {"hidden", ANY, "Not while you are hiding"},
        {"no_weapon", ANY, "You have no gun"},
        {"no_ammo", ANY, "You are out of ammunition"},
        {"blocked", ANY, "Someone is in the way"},
        {"full", GLOAM_ACTION_DROP, "There is no room to drop it"},
        {"full", GLOAM_ACTION_GIVE, "They cannot carry any more"},
        {"full", ANY, "You cannot carry any more"},
        {"unusable", ANY, "You cannot use that"},
        {"no_need", GLOAM_ACTION_RELOAD, "There is nothing to reload"},
        {"no_need", ANY, "You do not need that now"},
        {"lacking", ANY, "You lack something that it needs"},
        {"no_station", ANY, "That cannot be made here"},
        {"lent", ANY, "Your starting kit stays with you"},
        {"locked", ANY, "It is locked, and you do not have the key"},
    };
    if (outcome == GLOAM_OUTCOME_LOST)
        return (Words){0};
    const char *name = gloam_client_name(client, GLOAM_TABLE_OUTCOMES, outcome);
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        if (strcmp(refusals[i].outcome, name) == 0 &&
            (refusals[i].action == ANY || refusals[i].action == action))
            return words_of("%s", refusals[i].text);
    return words_of("That did not work: %s", words_plain(name).text);
}
