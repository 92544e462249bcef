#include "support/skimming.h"

#include <string.h>

#include "store/skim.h"

static bool same_items(const Holding *a, uint32_t a_count, const Holding *b, uint32_t b_count)
{
    for (uint32_t i = 0; i < MIN(a_count, b_count); i++)
        if (a[i].item != b[i].item || a[i].count != b[i].count || a[i].lent != b[i].lent)
            return false;
    return a_count == b_count;
}

static bool parses_as_corpse(RecordReader *reader, const Text *text, const SavedCorpse *skimmed)
{
    SavedCorpse parsed;
    return record_read_corpse(reader, text->bytes, text->length, &parsed) == RECORD_FINE &&
           !reader->rest && skimmed->kind == parsed.kind &&
           vec_equal(skimmed->position, parsed.position) && skimmed->facing == parsed.facing &&
           skimmed->rots_at_ms == parsed.rots_at_ms && skimmed->container == parsed.container &&
           same_items(skimmed->items, skimmed->item_count, parsed.items, parsed.item_count);
}

static bool parses_as_character(RecordReader *reader, const Text *text,
                                const SavedCharacter *skimmed)
{
    SavedCharacter parsed;
    return record_read_character(reader, text->bytes, text->length, &parsed) == RECORD_FINE &&
           !reader->rest && memcmp(skimmed->name, parsed.name, sizeof parsed.name) == 0 &&
           memcmp(skimmed->secret_hash, parsed.secret_hash, SECRET_HASH_BYTES) == 0 &&
           skimmed->dead == parsed.dead && vec_equal(skimmed->position, parsed.position) &&
           skimmed->health == parsed.health && skimmed->stamina == parsed.stamina &&
           skimmed->hunger == parsed.hunger && skimmed->last_action == parsed.last_action &&
           skimmed->flag_count == parsed.flag_count &&
           same_items(skimmed->items, skimmed->item_count, parsed.items, parsed.item_count);
}

SkimOutcome skimming_compare(const Defs *defs, const char *bytes, size_t size)
{
    Arena arena = {0};
    RecordReader reader = {.defs = defs, .arena = &arena};
    Text spaced = {0}; /* Only the parser takes a record that starts with a space. */
    text_add(&spaced, " ");
    text_add_bytes(&spaced, bytes, size);

    SkimOutcome outcome = SKIM_DECLINED;
    SavedCorpse corpse;
    SavedCharacter character;
    if (skim_corpse(&reader, bytes, size, &corpse))
        outcome = parses_as_corpse(&reader, &spaced, &corpse) ? SKIM_AGREED : SKIM_DIFFERED;
    else if (skim_character(&reader, bytes, size, &character))
        outcome = parses_as_character(&reader, &spaced, &character) ? SKIM_AGREED : SKIM_DIFFERED;

    json_decref(reader.rest);
    text_free(&reader.problem);
    text_free(&spaced);
    arena_free(&arena);
    return outcome;
}
