/* settings.h: the server process's settings. The comments give each one's key and default. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "base/log_level.h"

/* ENTRY_AUTO goes by which secret is set. */
typedef enum { ENTRY_AUTO, ENTRY_OPEN, ENTRY_PASSWORD, ENTRY_TOKEN } EntryMode;
enum { ENTRY_MOST_LEEWAY_SECONDS = 120 };

typedef struct {
    const char *listen;    /* 127.0.0.1:7777. Port 0 picks a free one. */
    const char *advertise; /* "": the address that clients are told, when it is not `listen`. */
    const char *admin;     /* 127.0.0.1:7778 */
    const char *redis;     /* "": a URL, or empty for a private Redis. */
    const char *data_dir;  /* data */
    /* Secrets are never here, only the files that hold them. Each is NULL by default. */
    const char *admin_token_file, *redis_password_file;
    uint32_t tick_rate;   /* 20, from 5 to 60 */
    LogLevel log_level;   /* log.level: info */
    LogFormat log_format; /* log.format: text */

    uint32_t max_clients;             /* net.max_clients: 1000, at most 4000 */
    uint32_t max_clients_per_address; /* net.max_clients_per_address: 0, for no limit */
    uint32_t socket_buffer_kb;        /* net.socket_buffer_kb: 4096 */
    bool allow_guests;                /* net.allow_guests: true */

    EntryMode entry_mode; /* entry.mode: auto */
    const char *entry_password_file, *entry_key_file, *entry_previous_key_file;
    uint32_t token_seconds;  /* entry.token_seconds: 300 */
    uint32_t leeway_seconds; /* entry.leeway_seconds: 30 */
    uint32_t rejoin_seconds; /* entry.rejoin_seconds: 300 */
    bool strict_tokens;      /* entry.strict_tokens: false */

    uint32_t save_every_ms;   /* store.save_every_seconds: 5, for places and vitals */
    uint32_t lease_ms;        /* store.lease_seconds: 5 */
    uint32_t replicas;        /* store.replicas: 0 */
    uint32_t replica_wait_ms; /* store.replica_wait_seconds: 1 */
    const char *key_prefix;   /* store.key_prefix: gloam */

    uint32_t max_worlds;             /* fleet.max_worlds: 0, for no limit */
    const char *fleet_name;          /* fleet.name: "", for the host's name */
    const char *fleet_admin_address; /* fleet.admin_address: "", to work it out */

    const char *record_dir;       /* record.dir: NULL, for no recording */
    uint32_t record_max_mb;       /* record.max_mb: 1000 */
    uint32_t record_file_seconds; /* record.file_seconds: 1800 */
    uint32_t record_hash_ms;      /* record.hash_seconds: 1 */
} Settings;
