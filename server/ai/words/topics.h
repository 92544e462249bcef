/* topics.h: the topics of the vocabulary, one file each, and shorthand for their tables. */
#pragma once
#include "ai/slots.h"

extern const Topic topic_trees, topic_logic, topic_numbers, topic_memory, topic_senses,
    topic_choosing, topic_movement, topic_pursuit, topic_fighting, topic_morale, topic_doors,
    topic_passing, topic_grabbing, topic_disguise, topic_shooting, topic_items, topic_squad,
    topic_triggers, topic_directing;

#define REQUIRED NULL
#define OPTIONAL PARAM_OPTIONAL

/* clang-format off */
#define P_MEANING(type, means, name, usual, about) {name, type, usual, about, NULL, 0, means}
#define P_OF(type, name, usual, about) P_MEANING(type, MEANS_ANY, name, usual, about)
#define P_NUMBER(...) P_OF(PARAM_NUMBER, __VA_ARGS__)
#define P_WHO(...) P_OF(PARAM_WHO, __VA_ARGS__)
#define P_CONDITIONS(...) P_OF(PARAM_CONDITIONS, __VA_ARGS__)
#define P_EFFECTS(...) P_OF(PARAM_EFFECTS, __VA_ARGS__)
#define P_TREE(name, about) P_OF(PARAM_TREE, name, REQUIRED, about)
#define P_TREES(name, about) P_OF(PARAM_TREES, name, REQUIRED, about)
#define P_SLOT(name, usual, types, about) {name, PARAM_SLOT, usual, about, NULL, types, MEANS_ANY}
#define P_STORED_FLAG(name) {name, PARAM_SLOT, REQUIRED, "The flag.", NULL, 1U << SLOT_COUNTER, MEANS_FLAG}
#define P_CHOICE(name, usual, choices, about) {name, PARAM_CHOICE, usual, about, choices, 0, MEANS_ANY}
#define P_CHOICES(name, usual, choices, about) {name, PARAM_CHOICES, usual, about, choices, 0, MEANS_ANY}
#define P_GAIT(usual) P_CHOICE("gait", usual, gait_names, "How fast.")
/* clang-format on */

/* In the order of Gait, and of Happening. Each ends with NULL. */
extern const char *const gait_names[];
extern const char *const happening_names[];

/* Where a quarry will be in that many ticks if it keeps on, or where a wall will stop it. */
Vec pursuit_lead(const Thought *thought, Ref quarry, uint32_t ticks);

/* Runs at a character, and keeps to a free cell within `reach` of them. False when they are gone
 * or cannot be reached. */
bool pursuit_close_in(Thought *thought, Ref quarry, Fix reach, Gait gait, bool straight);
