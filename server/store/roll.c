#include "store/roll.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { CRASH_MEMORY_MS = 30 * 60 * 1000, MOST_CRASHES = 256, MOST_ID_BYTES = 64 };
enum { EARLY_FOR_BEATS = 4 };

/* An entry is "WRITTEN_AT_MS LASTS_MS DIGEST JSON". */
typedef struct {
    uint64_t written_at_ms, lasts_ms;
    char digest[MOST_ID_BYTES + 1];
    const char *json;
} Entry;

static bool split(const char *text, Entry *entry)
{
    char *rest;
    entry->written_at_ms = strtoull(text, &rest, 10);
    entry->lasts_ms = strtoull(rest, &rest, 10);
    if (*rest++ != ' ')
        return false;
    size_t size = strcspn(rest, " ");
    snprintf(entry->digest, sizeof entry->digest, "%.*s", (int)size, rest);
    entry->json = rest + size;
    return true;
}

static uint64_t age_ms(const Entry *entry, const Reading *reading)
{
    return reading->redis_ms > entry->written_at_ms ? reading->redis_ms - entry->written_at_ms : 0;
}

static bool is_quiet(const Entry *entry, const Reading *reading)
{
    return age_ms(entry, reading) > roll_quiet_ms(entry->lasts_ms);
}

static bool was_interrupted(const RollKeeper *keeper, const Reading *reading)
{
    Entry own;
    return reading->after_failure ||
           (keeper->known && (!split(reading->own_before, &own) || is_quiet(&own, reading)));
}

static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

/* How long a reader that has just started leaves to members that Redis may have kept waiting. */
static uint64_t grace_ms(const RollKeeper *keeper, const Reading *reading)
{
    uint64_t whole_ms = (uint64_t)EARLY_FOR_BEATS * roll_beat_ms(keeper->lease_ms), left_ms = 0;
    for (size_t i = 0; i + 1 < reading->count; i += 2) {
        const char *field = reading->fields[i], *value = reading->fields[i + 1];
        Entry entry;
        if (after(field, ROLL_PROCESS) && split(value, &entry) && is_quiet(&entry, reading))
            return whole_ms;
        if (strcmp(field, ROLL_SWEPT) != 0)
            continue;
        uint64_t since_ms = age_ms(&(Entry){.written_at_ms = strtoull(value, NULL, 10)}, reading);
        left_ms = since_ms < whole_ms ? whole_ms - since_ms : 0;
    }
    return left_ms;
}

static const char *entry_in(const json_t *known)
{
    return json_string_value(json_object_get(known, "entry"));
}

static void note_process(const RollKeeper *keeper, json_t *known, const char *id, const char *entry)
{
    if (!*id || strlen(id) > MOST_ID_BYTES || !text_is_printable(id, strlen(id)) ||
        strcmp(id, keeper->own_id) == 0)
        return;
    const json_t *before = json_object_get(keeper->known, id);
    bool proven = before && (json_is_true(json_object_get(before, "proven")) ||
                             strcmp(entry_in(before), entry) != 0);
    json_object_set_new(known, id, json_pack("{ss sb}", "entry", entry, "proven", proven));
}

static json_t *read_fields(RollKeeper *keeper, const Reading *reading)
{
    json_t *known = json_object();
    for (size_t i = 0; i + 1 < reading->count; i += 2) {
        const char *id = after(reading->fields[i], ROLL_PROCESS);
        const char *digest = after(reading->fields[i], ROLL_WORLDS);
        if (id)
            note_process(keeper, known, id, reading->fields[i + 1]);
        else if (digest && !json_object_get(keeper->lists, digest))
            json_object_set_new(keeper->lists, digest, json_loads(reading->fields[i + 1], 0, NULL));
    }
    return known;
}

static bool decode(const char *text, Entry *entry, Member *member, Arena *arena)
{
    json_t *record = split(text, entry) ? json_loads(entry->json, 0, NULL) : NULL;
    bool fine = member_decode(record, member, arena);
    json_decref(record);
    return fine;
}

static void forget_old_crashes(RollKeeper *keeper, uint64_t now_ms)
{
    uint32_t kept = 0, count = keeper->crashes.count;
    for (uint32_t i = 0; i < count; i++) {
        Crash crash = keeper->crashes.items[i];
        if (now_ms - crash.at_ms < CRASH_MEMORY_MS && count - i <= MOST_CRASHES)
            keeper->crashes.items[kept++] = crash;
        else
            free(crash.address);
    }
    keeper->crashes.count = kept;
}

/* One whose entry lapsed has crashed, or else Redis has lost it. One that went sooner has left:
 * with nothing to hand over, it drains between two readings. */
static void account_for_the_missing(RollKeeper *keeper, const Reading *reading, json_t *known,
                                    Roll *roll)
{
    const char *id;
    json_t *before;
    json_object_foreach (keeper->known, id, before) {
        Entry entry;
        Member member;
        if (json_object_get(known, id) ||
            !decode(entry_in(before), &entry, &member, &roll->arena) || member.draining)
            continue;
        if (roll->unsettled)
            json_object_set(known, id, before);
        else if (*member.address && age_ms(&entry, reading) > entry.lasts_ms)
            ARRAY_PUSH(keeper->crashes,
                       (Crash){memory_copy_text(member.address), roll->read_at_ms});
    }
    forget_old_crashes(keeper, roll->read_at_ms);
}

typedef struct {
    const char *digest;
    const WorldList *list;
} Decoded;
typedef ARRAY(Decoded) DecodedLists;

static const WorldList *list_of(const RollKeeper *keeper, const char *digest, DecodedLists *decoded,
                                Arena *arena)
{
    for (uint32_t i = 0; i < decoded->count; i++)
        if (strcmp(decoded->items[i].digest, digest) == 0)
            return decoded->items[i].list;
    const WorldList *list = member_decode_list(json_object_get(keeper->lists, digest), arena);
    ARRAY_PUSH(*decoded, (Decoded){arena_copy_text(arena, digest), list});
    return list;
}

static void keep_only(RollKeeper *keeper, const DecodedLists *used)
{
    json_t *lists = json_object();
    for (uint32_t i = 0; i < used->count; i++)
        json_object_set(lists, used->items[i].digest,
                        json_object_get(keeper->lists, used->items[i].digest));
    json_decref(keeper->lists);
    keeper->lists = lists;
}

static void list_members(RollKeeper *keeper, const Reading *reading, Roll *roll)
{
    roll->members = ARENA_NEW(&roll->arena, Member, json_object_size(keeper->known));
    DecodedLists lists = {0};
    const char *id;
    json_t *known;
    json_object_foreach (keeper->known, id, known) {
        Entry entry;
        Member *member = &roll->members[roll->count];
        if (!decode(entry_in(known), &entry, member, &roll->arena))
            continue;
        roll->count++;
        member->id = arena_copy_text(&roll->arena, id);
        member->silent_ms = age_ms(&entry, reading);
        member->up_ms += member->silent_ms;
        member->list = list_of(keeper, entry.digest, &lists, &roll->arena);
        member->quiet = is_quiet(&entry, reading);
        member->proven = json_is_true(json_object_get(known, "proven"));
        for (uint32_t i = 0; i < keeper->crashes.count; i++)
            member->crashes += strcmp(keeper->crashes.items[i].address, member->address) == 0;
    }
    keep_only(keeper, &lists);
    free(lists.items);
}

Roll *roll_read(RollKeeper *keeper, const Reading *reading)
{
    if (was_interrupted(keeper, reading))
        keeper->settles_at_ms = reading->now_ms + keeper->lease_ms;
    if (!keeper->known)
        keeper->early_until_ms = reading->now_ms + grace_ms(keeper, reading);
    if (!keeper->lists)
        keeper->lists = json_object();
    Roll *roll = NEW(Roll, 1);
    roll->read_at_ms = reading->now_ms;
    roll->unsettled = reading->now_ms < keeper->settles_at_ms;
    roll->early = reading->now_ms < keeper->early_until_ms;

    json_t *known = read_fields(keeper, reading);
    account_for_the_missing(keeper, reading, known, roll);
    json_decref(keeper->known);
    keeper->known = known;
    list_members(keeper, reading, roll);
    return roll;
}

void roll_destroy(Roll *roll)
{
    if (roll)
        arena_free(&roll->arena);
    free(roll);
}

void roll_keeper_free(RollKeeper *keeper)
{
    json_decref(keeper->known);
    json_decref(keeper->lists);
    for (uint32_t i = 0; i < keeper->crashes.count; i++)
        free(keeper->crashes.items[i].address);
    free(keeper->crashes.items);
}
