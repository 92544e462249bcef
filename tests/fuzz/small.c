/* The small parsers. An input's first letter chooses one, and the rest is its text. */
#include <stdlib.h>

#include "admin/fleet/cursor.h"
#include "admin/http.h"
#include "base/options.h"
#include "fuzz/rig/fuzz.h"
#include "fuzz/support/acts.h"
#include "harness/replay/filter.h"
#include "protocol/transport.h"
#include "store/audit/audit.h"
#include "store/ban_record.h"
#include "store/nodes.h"
#include "store/roll.h"

enum { MOST_WORDS = 16 };

static bool is_text(const char *text)
{
    return text_is_printable(text, strlen(text));
}

/* Cuts the text at its line breaks. */
static int split(char *text, char *words[MOST_WORDS])
{
    int count = 0;
    while (text && count < MOST_WORDS) {
        words[count++] = text;
        strsep(&text, "\n");
    }
    return count;
}

/* Takes the first line off the text. */
static char *take_line(char **text)
{
    char *line = *text;
    *text += strcspn(line, "\n");
    if (**text)
        *(*text)++ = '\0';
    return line;
}

static void write_url(Text *out, const RedisUrl *url)
{
    text_add(out, *url->path ? "unix://" : "redis://");
    text_add_escaped(out, url->user, "");
    text_add(out, ":");
    text_add_escaped(out, url->password, "");
    text_add(out, "@");
    text_add_escaped(out, url->path, "/");
    for (uint32_t i = 0; i < url->seed_count; i++) {
        text_add(out, "%s", i ? "," : "");
        text_add_escaped(out, url->seeds[i].host, "");
        text_add(out, ":%u", url->seeds[i].port);
    }
    text_add(out, "?db=%u", url->database);
}

static void try_url(char *text)
{
    RedisUrl url, again;
    Text error = {0}, written = {0}, twice = {0};
    bool fine = redis_url_parse(text, &url, &error);
    FUZZ_CHECK(fine == !error.length);
    if (fine) {
        write_url(&written, &url);
        FUZZ_CHECK(redis_url_parse(text_get(&written), &again, &error));
        write_url(&twice, &again);
        FUZZ_CHECK(strcmp(text_get(&written), text_get(&twice)) == 0);
        FUZZ_CHECK(strcmp(url.shown, again.shown) == 0);
    }
    text_free(&error);
    text_free(&written);
    text_free(&twice);
}

static void try_address(char *text)
{
    Address address, again;
    Text written = {0};
    if (address_parse(span_of(text), &address)) {
        text_add(&written, "%s:%u", address.host, address.port);
        FUZZ_CHECK(address_parse(span_of(text_get(&written)), &again));
        FUZZ_CHECK(strcmp(address.host, again.host) == 0 && address.port == again.port);
    }
    text_free(&written);
    RedisNode node;
    if (nodes_read_redirect(text, &(RedisNode){"127.0.0.1", 1}, &node))
        FUZZ_CHECK(*node.host && node.port);
}

static void check_ban_is_kept(const Ban *ban)
{
    Arena arena = {0};
    Text problem = {0};
    Ban again;
    const char *record = ban_record_write(ban, &arena);
    FUZZ_CHECK(is_text(ban->name) && is_text(ban->address) && is_text(ban->reason));
    if (!ban_record_read(ban_record_field(ban, &arena), record, strlen(record), &again, &problem))
        FUZZ_FAIL("%s is refused: %s", record, text_get(&problem));
    FUZZ_CHECK(strcmp(record, ban_record_write(&again, &arena)) == 0);
    arena_free(&arena);
}

/* A range bans its own first address. */
static void try_range(char *text)
{
    Ban ban, found;
    Text error = {0};
    bool fine = ban_make(&ban, NULL, text, NULL, 0, &error);
    FUZZ_CHECK(fine == !error.length);
    text_free(&error);
    if (!fine)
        return;
    check_ban_is_kept(&ban);
    Bans *bans = bans_create();
    ENetAddress first;
    text[strcspn(text, "/")] = '\0';
    FUZZ_CHECK(bans_add(bans, &ban) && enet_address_set_host_ip(&first, text) == 0);
    FUZZ_CHECK(bans_find(bans, "", ENET_NET_TO_HOST_32(first.host), &found));
    bans_destroy(bans);
}

static void try_ban(char *text)
{
    const char *field = take_line(&text);
    Ban ban;
    Text problem = {0};
    if (ban_record_read(field, text, strlen(text), &ban, &problem))
        check_ban_is_kept(&ban);
    text_free(&problem);
}

static void check_member(const Member *member)
{
    FUZZ_CHECK(is_text(member->id) && is_text(member->name) && is_text(member->address));
    for (uint32_t i = 0; i < member->list->count; i++)
        FUZZ_CHECK(is_text(member->list->names[i]));
    Arena arena = {0};
    Member again;
    json_t *once = member_encode(member);
    FUZZ_CHECK(member_decode(once, &again, &arena));
    json_t *twice = member_encode(&again);
    FUZZ_CHECK(json_equal(once, twice) && again.claim_count == member->claim_count);
    json_decref(once);
    json_decref(twice);
    arena_free(&arena);
}

/* Its lines are the registry's fields and values, and each reading lacks one more of them. */
static void try_registry(char *text)
{
    char *words[MOST_WORDS];
    RollKeeper keeper = {.own_id = "own", .lease_ms = 3000};
    Reading reading = {.fields = (const char *const *)words, .own_before = "9000 3000 d {}"};
    for (int count = split(text, words); count >= 0; count -= 2) {
        reading.count = (size_t)count;
        reading.now_ms = reading.redis_ms = 9000;
        Roll *roll = roll_read(&keeper, &reading);
        for (uint32_t i = 0; i < roll->count; i++)
            check_member(&roll->members[i]);
        roll_destroy(roll);
    }
    roll_keeper_free(&keeper);
}

static void try_cursor(char *text)
{
    Cursor cursor = {0};
    bool fine = cursor_read(text, &cursor);
    for (uint32_t i = 0; fine && i < cursor.count; i++) {
        Text written = {0};
        Mark again;
        mark_write(&cursor.items[i], &written);
        FUZZ_CHECK(mark_read(text_get(&written), &again) && again.after == cursor.items[i].after);
        FUZZ_CHECK(cursor_find(&cursor, again.process) == &cursor.items[i]);
        text_free(&written);
    }
    free(cursor.items);
}

static void try_flags(char *text)
{
    bool json = false;
    const char *config = NULL;
    uint64_t ticks = 5;
    TextList sets = {0}, operands = {0};
    const Option options[] = {{"json", NULL, "", .flag = &json},
                              {"config", "FILE", "", .text = &config},
                              {"set", "KEY=VALUE", "", .list = &sets},
                              {"ticks", "N", "", .number = &ticks, .least = 1, .most = 1000}};
    const Usage usage = {"gloam try", "FILE", "", "", options, COUNT_OF(options), 1, 2};
    char *words[MOST_WORDS + 1] = {"try"}, *said = NULL;
    size_t said_size = 0;
    int status = 0;
    FILE *out = stdout, *err = stderr;
    stdout = stderr = open_memstream(&said, &said_size);
    bool runs = options_read(&usage, 1 + split(text, words + 1), words, &operands, &status);
    fclose(stdout);
    stdout = out;
    stderr = err;
    FUZZ_CHECK(runs == !said_size && ticks >= 1 && ticks <= 1000);
    FUZZ_CHECK(runs ? operands.count == 1 || operands.count == 2 : status != EXIT_CHECK_FAILED);
    free(said);
    free(sets.items);
    free(operands.items);
}

static void try_act(char *text)
{
    const char *path = take_line(&text);
    acts_try(path, text);
}

/* The same text is given to each of the replay's filters. */
static void try_filters(char *text)
{
    Filter filter = {0};
    Text errors[4] = {0};
    const bool fine[] = {filter_read_moment(text, &filter.from, &errors[0]),
                         filter_read_events(text, &filter, &errors[1]),
                         filter_read_place(text, &filter, &errors[2]),
                         filter_read_every(text, &filter, &errors[3])};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        FUZZ_CHECK(fine[i] == !errors[i].length);
        text_free(&errors[i]);
    }
    FUZZ_CHECK(filter_wants_place(&filter, filter.centre));
}

/* Its lines are fields and values, as if each part of a stored world held them all. */
static void try_audit(char *text)
{
    char *words[MOST_WORDS];
    Backup backup = {0};
    BackupWorld *world = backup_add_world(&backup, "w");
    for (int i = 1, count = split(text, words); i < count; i += 2) {
        const Entry entry = {words[i - 1], words[i], strlen(words[i - 1]), strlen(words[i])};
        for (Part part = 0; part < PART_COUNT; part++)
            backup_add_entry(&backup, &world->parts[part], entry);
    }
    Text error = {0}, told = {0};
    json_t *reckoning = audit_reckon(world, &error);
    FUZZ_CHECK(!reckoning == (error.length > 0));
    if (reckoning) {
        audit_describe("w", reckoning, &told);
        audit_write_off(&backup, world, reckoning);
    }
    for (uint32_t i = 0; i < told.length; i++)
        FUZZ_CHECK((uint8_t)told.bytes[i] >= ' ' || told.bytes[i] == '\n');
    json_decref(reckoning);
    text_free(&error);
    text_free(&told);
    backup_free(&backup);
}

static void run(const uint8_t *bytes, size_t size)
{
    static void (*const parsers[])(char *text) = {try_url,      try_address, try_range, try_ban,
                                                  try_registry, try_cursor,  try_flags, try_act,
                                                  try_filters,  try_audit};
    FuzzBytes rest = {bytes, size};
    size_t which = (uint8_t)(fuzz_next_byte(&rest) - 'a') % COUNT_OF(parsers);
    char *text = fuzz_copy_text(rest.bytes, rest.size);
    parsers[which](text);
    free(text);
}

static void seed(const FuzzSeeds *seeds)
{
    static const char *const inputs[] = {
        "aredis://ada:p%40ss@[::1]:6380,two/3",
        "aunix://secret@/run/redis.sock?db=2",
        "bMOVED 3999 127.0.0.1:6381",
        "c10.1.0.0/16",
        "dname:eve\n{\"name\":\"Eve\",\"reason\":\"r\",\"since_ms\":5,\"lifted\":true}",
        "daddress:10.0.0.0/8\n{\"address\":\"10.0.0.0/8\",\"since_ms\":5}",
        ("eworlds:d\n[\"w\"]\nswept_at_ms\n8000\nprocess:p\n1000 3000 d "
         "{\"name\":\"n\",\"address\":"
         "\"127.0.0.1:1\",\"max_worlds\":2,\"up_ms\":7,\"draining\":false,\"worlds\":{\"w\":"
         "{\"state\":\"holding\",\"heir\":\"q\",\"players\":3,\"taken_at_ms\":4,\"stays\":true}}}"),
        "f0123456789abcdef-12.fedcba9876543210-next",
        "g--json\n--config=a\n--set\nk=v\n--ticks\n20\n--\n-file",
        "h/api/worlds/w/spawn\n{\"kind\":\"wolf\",\"x\":1.5,\"y\":2,\"count\":3,\"facing\":90}",
        "h/api/worlds/w/players/A%20a/items\n{\"hide\":-1}",
        "h/api/worlds/w/players/Ada/kick\n{\"reason\":\"r\"}",
        "h/api/worlds/w/flags\n{\"escapes\":true,\"n\":2.5}",
        "h/api/worlds/w/creatures/12/freeze",
        "h/api/worlds/w/step\n{\"ticks\":3}",
        "h/api/broadcast\n{\"text\":\"Hello.\"}",
        "h/api/bans\n{\"address\":\"10.0.0.0/8\",\"reason\":\"r\",\"seconds\":60}",
        "h/api/bans/names/Eve",
        "i2026-03-14T22:05:30.5+01:00",
        "i40,17.5,8",
        "i0.5",
        "ijoin,reload",
        ("jitem:hide\n{\"made\":{\"loot\":5},\"gone\":{\"rot\":2}}\n"
         "7\n{\"format\":1,\"items\":{\"hide\":2,\"\\u001b\":1}}"),
    };
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        fuzz_seed(seeds, (char[]){*inputs[i], 0}, inputs[i], strlen(inputs[i]));
}

const FuzzTarget fuzz_small = {acts_start, seed, run, .max_bytes = 2048};
