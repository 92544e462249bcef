/* policy.h: how a server decides who gets in: the `entry` settings and their secrets. */
#pragma once
#include "base/log.h"
#include "base/text.h"
#include "defs/settings.h"

enum { PASSWORD_MIN_BYTES = 8, PASSWORD_MAX_BYTES = 256 };

typedef struct {
    EntryMode mode;     /* Never ENTRY_AUTO. */
    Text secret;        /* The password or the token key. */
    Text previous_key;  /* Or empty. */
    bool secret_unused; /* One is set, though the mode is open. */
    bool strict_tokens;
    uint32_t token_seconds, leeway_seconds, rejoin_seconds;
} Policy;

/* Reads the secrets that the mode needs. False after adding the cause to `error`, which quotes no
 * secret. Free the policy either way. */
bool policy_read(Policy *policy, const Settings *settings, Text *error);
void policy_free(Policy *policy);

/* "open", "password" or "token". */
const char *policy_mode_name(const Policy *policy);
void policy_log(const Policy *policy, const Log *log);
