/* forms.h: every key that a config file may hold, with its type, range, default and meaning.
 * The loader reads by these tables alone. A kind's numbers are in defs/kind.h, and the words of
 * brains in ai/word.h. */
#pragma once
#include "content/yaml/form.h"

extern const Form config_form;
extern const Form bench_mix_form;

/* A world's defaults are those of world_def_defaults, or the caller's. */
extern const Form world_form;
extern const Form generate_form;
extern const Form terrain_form;
extern const Form spawner_form;
extern const Form player_spawn_form;

extern const Form kind_form;
extern const Form item_form;
extern const Form weapon_form, object_form, consume_form, recipe_form;
extern const Form loot_row_form;

extern const Form brain_form;
extern const Form brain_setting_form;
extern const Form fragment_form;
extern const Form state_form;
extern const Form reaction_form;
extern const Form transition_form;
extern const Form home_form;
extern const Form modifier_form;
extern const Form interrupt_form;
extern const Form group_rule_form;

/* The values of two keys. Each list ends with NULL. */
extern const char *const spawn_times[4], *const state_senses[3];
