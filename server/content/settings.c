/* settings.c: the keys of gloam.yaml. */
#include <stdlib.h>
#include <string.h>

#include "content/library.h"

#define SETTING(name, type, member, ...) FIELD(name, type, Config, settings.member, __VA_ARGS__)

static const char *const entry_modes[] = {"auto", "open", "password", "token", NULL};
static const char *const log_levels[] = {"debug", "info", "warning", "error", NULL};
static const char *const log_formats[] = {"text", "json", NULL};

static const Field fields[] = {
    SETTING("listen", ADDRESS, listen, "127.0.0.1:7777", 1, 0,
            "Where players connect, over UDP. Port 0 picks a free one."),
    SETTING("advertise", ADDRESS, advertise, "", 0, 0,
            "The address that clients are told, when it is not `listen`."),
    SETTING("admin", ADDRESS, admin, "127.0.0.1:7778", 1, 0, "Where the admin port serves HTTP."),
    SETTING("admin_token_file", PATH, admin_token_file, NULL, 0, 0,
            "Holds the admin port's bearer token, unless GLOAM_ADMIN_TOKEN does."),
    SETTING("redis", TEXT, redis, "", 0, 0,
            "A redis:// or unix:// URL. With none, the server runs a private Redis."),
    SETTING("redis_password_file", PATH, redis_password_file, NULL, 0, 0,
            "Holds Redis's password, unless GLOAM_REDIS_PASSWORD or the URL does."),
    SETTING("data_dir", PATH, data_dir, "data", 0, 0, "The folder of the private Redis."),
    SETTING("tick_rate", WHOLE, tick_rate, "20", 5, 60, "Steps of the simulation a second."),
    CHOICE("log.level", Config, settings.log_level, "info", log_levels,
           "The least severe messages that are logged."),
    CHOICE("log.format", Config, settings.log_format, "text", log_formats,
           "Whether each line of the log is plain text or a JSON object."),

    SETTING("net.max_clients", WHOLE, max_clients, "1000", 1, 4000,
            "Connections at once, over all worlds."),
    SETTING("net.max_clients_per_address", WHOLE, max_clients_per_address, "0", 0, 4000,
            "Connections at once from one IP address. 0 is no limit."),
    SETTING("net.socket_buffer_kb", WHOLE, socket_buffer_kb, "4096", 64, 1048576,
            "The size to ask for each of the socket's buffers."),
    SETTING("net.allow_guests", FLAG, allow_guests, "true", 0, 0,
            "Whether players may join with a character that is not kept."),

    CHOICE("entry.mode", Config, settings.entry_mode, "auto", entry_modes,
           "Who may join. `auto` asks for a password or a token if its secret is set."),
    SETTING("entry.password_file", PATH, entry_password_file, NULL, 0, 0,
            "Holds the password for players, unless GLOAM_ENTRY_PASSWORD does."),
    SETTING("entry.key_file", PATH, entry_key_file, NULL, 0, 0,
            "Holds the key that signs tokens, unless GLOAM_ENTRY_KEY does."),
    SETTING("entry.previous_key_file", PATH, entry_previous_key_file, NULL, 0, 0,
            "Holds a second key that is accepted too, unless GLOAM_ENTRY_PREVIOUS_KEY does."),
    SETTING("entry.token_seconds", WHOLE, token_seconds, "300", 1, 86400,
            "The longest that a token may last."),
    SETTING("entry.leeway_seconds", WHOLE, leeway_seconds, "30", 0, ENTRY_MOST_LEEWAY_SECONDS,
            "How far the clock of whoever mints tokens may be from the server's."),
    SETTING("entry.rejoin_seconds", WHOLE, rejoin_seconds, "300", 1, 86400,
            "How long a client that has lost its connection may rejoin with no fresh token."),
    SETTING(
        "entry.strict_tokens", FLAG, strict_tokens, "false", 0, 0,
        "Refuses a token made before its world opened here, which a crash may have left unspent."),

    SETTING("store.save_every_seconds", MILLISECONDS, save_every_ms, "5", FIX_ONE / 20, FIX(3600),
            "How often places and vitals are saved. Items are saved at once."),
    SETTING("store.lease_seconds", MILLISECONDS, lease_ms, "5", FIX_ONE / 10, FIX(600),
            "How long a world stays a server's own after it has fallen silent."),
    SETTING("store.replicas", WHOLE, replicas, "0", 0, 16,
            "How many of Redis's replicas must have a change before it counts as saved."),
    SETTING("store.replica_wait_seconds", MILLISECONDS, replica_wait_ms, "1", FIX_ONE / 20, FIX(60),
            "How long a commit waits for them. It never waits more than two fifths of a lease."),
    SETTING("store.key_prefix", NAME, key_prefix, "gloam", 0, 0,
            "Starts every Redis key, so that several games can share a Redis."),

    SETTING("fleet.max_worlds", WHOLE, max_worlds, "0", 0, 100000,
            "The most worlds that this process serves at once. 0 is no limit."),
    SETTING("fleet.name", TEXT, fleet_name, "", 0, 0,
            "What this process is called in logs and in the API. With none, the host's name."),
    SETTING("fleet.admin_address", ADDRESS, fleet_admin_address, "", 0, 0,
            "Where the other processes reach this admin port. With none it is `admin`, with the "
            "host of `advertise` in place of 0.0.0.0."),

    SETTING("record.dir", PATH, record_dir, NULL, 0, 0,
            "The folder to record play in, for `gloam replay`. With none, nothing is recorded."),
    SETTING("record.max_mb", WHOLE, record_max_mb, "1000", 1, 100000000,
            "The oldest recordings are deleted to keep the folder within this."),
    SETTING("record.file_seconds", WHOLE, record_file_seconds, "1800", 1, 604800,
            "The most play in one file. A replay runs from the start of a file."),
    SETTING("record.hash_seconds", MILLISECONDS, record_hash_ms, "1", 0, FIX(60),
            "How often a recording takes the hash of a world. 0 is every tick."),

    PART("worlds", Config, worlds, "some world_name",
         "The worlds to serve; by default all. The first is for clients that name none."),
    PART("content", Config, content, "some text",
         "Other content folders to read before this file's own. `shipped` is Gloam's."),
    PART("kinds", Config, kinds, "mapping of kind",
         "Kinds, by name, besides those in the folders."),
    PART("brains", Config, brains, "mapping of brain",
         "Brains, by name, besides those in the folders."),
    PART("items", Config, items, "mapping of item",
         "Items, by name, besides those in the folders."),
    PART("loot", Config, loot, "mapping of loot_table",
         "Loot tables, by name, besides those in the folders."),

    FIELD("bench.creatures", WHOLE, Config, bench.creatures, "10000", 0, WORLD_MAX_CREATURES,
          "How many creatures the benchmark world keeps alive."),
    FIELD("bench.size", WHOLE, Config, bench.size, NULL, 16, GRID_MAX_SIDE,
          "Its side. By default there are 128 cells a creature, and the side is at least 512."),
    FIELD("bench.seed", SEED, Config, bench.seed, "1", 0, 0, "The seed of its map and its run."),
    PART("bench.mix", Config, bench.mix, "name",
         "Which of the mixes lives in it; by default the first."),
    PART("bench.mixes", Config, bench.mixes, "mapping of bench_mix",
         "The mixes, by name. They make the world `bench`."),
    PART("bench.world", Config, bench.world, "world", "Its settings, as in a world's file."),
};

const Form config_form = FORM("setting", fields);

void config_read(Library *library, const Yaml *top, Config *config)
{
    *config = (Config){0};
    Answers answers = form_ask(&config_form);
    answers_gather(&answers, top, config_form.what, &library->arena, library->problems);
    overrides_answer(library, "", &answers);
    form_store(&config_form, &answers, config, &library->arena, library->problems);
    free(answers.items);
}

static bool same_value(FieldType type, const void *a, const void *b)
{
    if (type == FIELD_FLAG)
        return *(const bool *)a == *(const bool *)b;
    if (type != FIELD_TEXT && type != FIELD_NAME && type != FIELD_PATH && type != FIELD_ADDRESS)
        return memcmp(a, b, type == FIELD_SEED ? sizeof(uint64_t) : sizeof(uint32_t)) == 0;
    const char *first = *(const char *const *)a;
    const char *second = *(const char *const *)b;
    return strcmp(first ? first : "", second ? second : "") == 0;
}

const char *content_next_difference(const Settings *a, const Settings *b, uint32_t *at)
{
    while (*at < COUNT_OF(fields)) {
        const Field *field = &fields[(*at)++];
        size_t offset = field->offset - offsetof(Config, settings);
        if (offset < sizeof(Settings) &&
            !same_value(field->type, (const char *)a + offset, (const char *)b + offset))
            return field->name;
    }
    return NULL;
}
