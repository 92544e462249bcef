#include "admin/transitions.h"

#include <stdlib.h>

/* Its names index the Transitions' `words`, and so outlast the content that they came from. */
typedef struct {
    uint32_t tick;
    uint16_t from, to;
    uint16_t why[EVENT_MAX_REASONS]; /* NO_ID where there is none. */
} Noted;

typedef struct {
    EntityId owner;
    uint16_t count, next;
    Noted ring[TRANSITIONS_KEPT];
} Past;

_Static_assert(sizeof(Past) <= 256, "it counts toward the 2 KB that a creature may cost");

struct Transitions {
    Past *pasts;         /* By slot. A page costs memory only once a creature has used it. */
    uint32_t slots_used; /* One more than the highest with an owner. */
    Names words;         /* Every state and reason of every content so far. */
    uint16_t *word_of_state, *word_of_reason;
    Arena arena;
};

/* NO_ID for those that no longer fit. */
static uint16_t *learn(Transitions *transitions, const Names *names)
{
    uint16_t *words = NEW(uint16_t, names->count);
    for (uint32_t i = 0; i < names->count; i++) {
        words[i] = names_find(&transitions->words, names->items[i]);
        if (words[i] != NO_ID || transitions->words.count == NO_ID)
            continue;
        words[i] = (uint16_t)transitions->words.count;
        ARRAY_PUSH(transitions->words, arena_copy_text(&transitions->arena, names->items[i]));
    }
    return words;
}

/* The caller has the old pasts to free. */
static void fit_to(Transitions *transitions, const World *world)
{
    free(transitions->word_of_state);
    free(transitions->word_of_reason);
    transitions->word_of_state = learn(transitions, &world->defs->states);
    transitions->word_of_reason = learn(transitions, &world->defs->reasons);
    transitions->pasts = NEW(Past, world->slot_capacity);
    transitions->slots_used = 0;
}

Transitions *transitions_create(const World *world)
{
    Transitions *transitions = NEW(Transitions, 1);
    fit_to(transitions, world);
    return transitions;
}

void transitions_destroy(Transitions *transitions)
{
    if (!transitions)
        return;
    free(transitions->pasts);
    free(transitions->words.items);
    free(transitions->word_of_state);
    free(transitions->word_of_reason);
    arena_free(&transitions->arena);
    free(transitions);
}

static Past *past_of(Transitions *transitions, EntityId creature)
{
    Past *past = &transitions->pasts[entity_slot(creature)];
    if (past->owner != creature) {
        past->owner = creature;
        past->count = past->next = 0;
        transitions->slots_used = MAX(transitions->slots_used, entity_slot(creature) + 1);
    }
    return past;
}

static void note(Transitions *transitions, const Event *event, uint32_t tick)
{
    Past *past = past_of(transitions, event->who);
    Noted *noted = &past->ring[past->next];
    past->next = (uint16_t)((past->next + 1) % TRANSITIONS_KEPT);
    past->count = (uint16_t)MIN(past->count + 1, TRANSITIONS_KEPT);
    noted->tick = tick;
    noted->from =
        event->state.from == NO_ID ? NO_ID : transitions->word_of_state[event->state.from];
    noted->to = transitions->word_of_state[event->state.to];
    for (uint32_t i = 0; i < EVENT_MAX_REASONS; i++)
        noted->why[i] =
            i < event->state.why_count ? transitions->word_of_reason[event->state.why[i]] : NO_ID;
}

void transitions_note_step(Transitions *transitions, const World *world)
{
    for (uint32_t i = 0; i < world->events.count; i++)
        if (world->events.items[i].type == EVENT_STATE)
            note(transitions, &world->events.items[i], world->tick);
}

void transitions_carry_over(Transitions *transitions, const World *old, const World *world,
                            const EntityId *successors)
{
    Past *pasts = transitions->pasts;
    uint32_t count = transitions->slots_used;
    fit_to(transitions, world);
    for (uint32_t slot = 0; slot < count; slot++) {
        EntityId was = pasts[slot].owner;
        EntityId is = world_find(old, was) ? successors[slot] : NO_ENTITY;
        pasts[slot].owner = is;
        if (is)
            *past_of(transitions, is) = pasts[slot];
    }
    free(pasts);
}

static const char *copy_word(const Transitions *transitions, uint16_t word, Arena *arena)
{
    return word == NO_ID ? NULL : arena_copy_text(arena, transitions->words.items[word]);
}

uint32_t transitions_read(const Transitions *transitions, EntityId creature, Arena *arena,
                          Transition out[TRANSITIONS_KEPT])
{
    const Past *past = &transitions->pasts[entity_slot(creature)];
    uint32_t count = past->owner == creature ? past->count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const Noted *noted =
            &past->ring[(past->next + TRANSITIONS_KEPT - 1 - i) % TRANSITIONS_KEPT];
        out[i] = (Transition){.tick = noted->tick,
                              .from = copy_word(transitions, noted->from, arena),
                              .to = copy_word(transitions, noted->to, arena)};
        for (uint32_t j = 0; j < EVENT_MAX_REASONS; j++)
            if (noted->why[j] != NO_ID)
                out[i].why[out[i].why_count++] = copy_word(transitions, noted->why[j], arena);
    }
    return count;
}
