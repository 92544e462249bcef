/* phrases.h: pieces of content at random, made from the loader's own tables. */
#pragma once
#include "base/rng.h"
#include "base/text.h"

typedef enum { PHRASE_CONDITION, PHRASE_EFFECT, PHRASE_TREE, PHRASE_NUMBER } PhraseUse;

/* What a brain must declare for every phrase to have the slots that it names. */
#define PHRASE_MEMORY                                                                              \
    "memory: {an_entity: entity, a_place: place, a_claim: claim, a_counter: counter,\n"            \
    "  a_stamp: stamp, a_marks: marks, a_contacts: contacts}\nworld: {flags: [a_flag]}\n"

/* A word of the vocabulary with its arguments, on one line. Rules can use one with no `body`. */
void phrases_word(Text *out, Rng *rng, PhraseUse use, bool body);
/* `key: value`, from one of the loader's forms. */
void phrases_setting(Text *out, Rng *rng);
/* A number on or beside some limit. */
const char *phrases_number(Rng *rng);
