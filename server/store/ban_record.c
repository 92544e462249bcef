#include "store/ban_record.h"

#include <stdlib.h>
#include <string.h>

#include "store/record.h"

const char *ban_record_field(const Ban *ban, Arena *arena)
{
    char name[sizeof ban->name];
    text_fold(name, sizeof name, ban->name);
    return arena_format(arena, "%s:%s%s", *name ? "name" : "address", name, ban->address);
}

const char *ban_record_write(const Ban *ban, Arena *arena)
{
    json_t *record = json_pack(
        "{si ss ss sI sI sb}", "format", STORE_FORMAT, *ban->name ? "name" : "address",
        *ban->name ? ban->name : ban->address, "reason", ban->reason, "since_ms",
        (json_int_t)ban->since_ms, "until_ms", (json_int_t)ban->until_ms, "lifted", ban->lifted);
    char *text = json_dumps(record, JSON_COMPACT);
    const char *copy = arena_copy_text(arena, text);
    free(text);
    json_decref(record);
    return copy;
}

/* Fields that a later version adds are passed over, so that its bans hold here too. */
static bool decode(const char *value, size_t size, Ban *ban, Text *problem)
{
    json_error_t error;
    const char *name = NULL, *address = NULL, *reason = NULL;
    json_int_t since_ms = 0, until_ms = 0;
    int lifted = 0;
    json_t *record = json_loadb(value, size, JSON_REJECT_DUPLICATES, &error);
    if (!record || json_unpack_ex(record, &error, 0, "{s?s s?s s?s sI s?I s?b}", "name", &name,
                                  "address", &address, "reason", &reason, "since_ms", &since_ms,
                                  "until_ms", &until_ms, "lifted", &lifted) != 0)
        text_add(problem, "%s", error.text);
    else if (since_ms < 0 || since_ms > (json_int_t)RECORD_MAX_ID || until_ms < 0)
        text_add(problem, "its times must be Unix milliseconds");
    else
        ban_make(ban, name, address, reason, 0, problem);
    json_decref(record);
    ban->since_ms = (uint64_t)since_ms;
    ban->until_ms = (uint64_t)until_ms;
    ban->lifted = lifted;
    return problem->length == 0;
}

bool ban_record_read(const char *field, const char *value, size_t size, Ban *ban, Text *problem)
{
    Arena arena = {0};
    if (decode(value, size, ban, problem) && strcmp(field, ban_record_field(ban, &arena)) != 0)
        text_add(problem, "its field must be `%s`", ban_record_field(ban, &arena));
    arena_free(&arena);
    return problem->length == 0;
}
