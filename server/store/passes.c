#include "store/passes.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "store/record.h"

enum { DIGITS = 2 * LEDGER_DIGEST_BYTES };

static bool read_digest(const char *digits, LedgerDigest *digest)
{
    return sodium_hex2bin(digest->bytes, sizeof digest->bytes, digits, DIGITS, NULL, NULL, NULL) ==
           0;
}

uint32_t passes_load(const redisReply *hash, Ledger *ledger)
{
    uint32_t unread = 0;
    for (size_t i = 0; i + 1 < hash->elements; i += 2) {
        const redisReply *field = hash->element[i];
        const redisReply *value = hash->element[i + 1];
        LedgerLine line;
        if (field->len == DIGITS && read_digest(field->str, &line.key) && value->len > DIGITS &&
            read_digest(value->str, &line.value) && value->str[DIGITS] == ' ' &&
            record_read_number(value->str + DIGITS + 1, value->len - DIGITS - 1, &line.until))
            ledger_restore(ledger, line);
        else
            unread++;
    }
    return unread;
}

static const char *digits_of(const LedgerDigest *digest, Arena *arena)
{
    return sodium_bin2hex(ARENA_NEW(arena, char, DIGITS + 1), DIGITS + 1, digest->bytes,
                          sizeof digest->bytes);
}

void passes_encode(const LedgerLines *lines, Writes *writes)
{
    Arena *arena = &writes->arena;
    for (uint32_t i = 0; i < lines->count; i++) {
        const LedgerLine *line = &lines->items[i];
        request_add(line->until ? &writes->passes : &writes->removed_passes,
                    digits_of(&line->key, arena));
        if (line->until)
            request_add(&writes->passes, arena_format(arena, "%s %" PRIu64,
                                                      digits_of(&line->value, arena), line->until));
    }
}
