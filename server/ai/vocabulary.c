/* vocabulary.c: every topic of words, and the subjects. */
#include <assert.h>
#include <string.h>

#include "ai/words/topics.h"

static const Topic *const topics[] = {
    &topic_trees,    &topic_logic,    &topic_numbers,  &topic_memory,    &topic_senses,
    &topic_choosing, &topic_movement, &topic_pursuit,  &topic_fighting,  &topic_morale,
    &topic_doors,    &topic_passing,  &topic_grabbing, &topic_disguise,  &topic_shooting,
    &topic_items,    &topic_squad,    &topic_triggers, &topic_directing,
};

const Topic *vocabulary_topic(size_t index)
{
    return index < COUNT_OF(topics) ? topics[index] : NULL;
}

bool vocabulary_needs_body(const Word *word)
{
    static const Topic *const bodily[] = {
        &topic_movement, &topic_pursuit,  &topic_fighting, &topic_morale,   &topic_doors,
        &topic_passing,  &topic_grabbing, &topic_disguise, &topic_shooting, &topic_squad};
    if (strcmp(word->name, "hurt") == 0 || strcmp(word->name, "hidden") == 0)
        return false;
    for (size_t topic = 0; topic < COUNT_OF(bodily); topic++)
        for (size_t i = 0; i < bodily[topic]->count; i++)
            if (word == &bodily[topic]->words[i])
                return true;
    return false;
}

const Word *vocabulary_find(const char *name)
{
    for (size_t topic = 0; topic < COUNT_OF(topics); topic++)
        for (size_t i = 0; i < topics[topic]->count; i++)
            if (strcmp(topics[topic]->words[i].name, name) == 0)
                return &topics[topic]->words[i];
    return NULL;
}

const SubjectInfo *subject_info(Subject subject)
{
    static const SubjectInfo subjects[SUBJECT_COUNT] = {
        [SUBJECT_SELF] = {"self", "The creature itself."},
        [SUBJECT_IT] = {"it", "The candidate that a `where` is judging, or the last one found."},
        [SUBJECT_ENEMY] = {"enemy", "Anyone that it hunts: the one that a condition of the same "
                                    "rule found, or else the nearest that it detects."},
        [SUBJECT_THREAT] = {"threat", "Likewise, anyone that it fears."},
        [SUBJECT_POST] = {"post", "Where it appeared."},
        [SUBJECT_GROUP_MIDDLE] = {"group_middle", "The middle of its group's living members."},
        [SUBJECT_DOOR] = {"door", "The door that last blocked its path."},
        [SUBJECT_PLAYER] = {"player", "In a world's rules, the player whom the rule is about. For "
                                      "a creature, its target if that is a player."},
        [SUBJECT_HIT] = {"hit", "Who last hit it since its last decision, and from where."},
        [SUBJECT_SOUND] = {"sound", "Likewise for the last sound that it heard."},
        [SUBJECT_TOUCH] = {"touch", "Likewise for whoever touched it."},
        [SUBJECT_NEAR_MISS] = {"near_miss", "Likewise for a shot that passed close by."},
    };
    assert(subject < SUBJECT_COUNT);
    return &subjects[subject];
}
