#include "access/policy.h"

#include <stdlib.h>
#include <string.h>

#include "base/secret.h"
#include "token/token.h"

#define PASSWORD "GLOAM_ENTRY_PASSWORD"
#define KEY "GLOAM_ENTRY_KEY"
#define PREVIOUS_KEY "GLOAM_ENTRY_PREVIOUS_KEY"

/* Enough to catch "aaaaaaaa", which no test of length does. Random hex has 8 all but always. */
enum { PASSWORD_MIN_DIFFERENT = 4, KEY_MIN_DIFFERENT = 8 };

static bool is_weak(const Text *secret, size_t least_bytes, size_t least_different)
{
    size_t different = 0;
    for (const char *at = text_get(secret); *at; at++)
        different += strchr(text_get(secret), *at) == at;
    return secret->length < least_bytes || different < least_different;
}

static bool is_set(const char *variable, const char *path)
{
    const char *value = getenv(variable);
    return (value && *value) || (path && *path);
}

static bool read_key(const char *variable, const char *path, Text *key, Text *error)
{
    if (!secret_read(variable, path, key, error))
        return false;
    if (key->length == 0)
        text_add(error, "tokens need a key: set %s or %s_FILE", variable, variable);
    else if (is_weak(key, TOKEN_KEY_MIN_BYTES, KEY_MIN_DIFFERENT))
        text_add(error, "%s is too weak: it needs at least %d random characters", variable,
                 TOKEN_KEY_MIN_BYTES);
    else
        return true;
    text_add(error, "; `openssl rand -hex 32` makes one");
    return false;
}

static bool read_password(const char *path, Text *password, Text *error)
{
    if (!secret_read(PASSWORD, path, password, error))
        return false;
    if (password->length == 0)
        text_add(error, "`entry.mode` is `password`, but there is none: set %s or %s_FILE",
                 PASSWORD, PASSWORD);
    else if (is_weak(password, PASSWORD_MIN_BYTES, PASSWORD_MIN_DIFFERENT))
        text_add(error, "%s is too weak: it needs at least %d characters, %d of them different",
                 PASSWORD, PASSWORD_MIN_BYTES, PASSWORD_MIN_DIFFERENT);
    else if (password->length > PASSWORD_MAX_BYTES)
        text_add(error, "%s is longer than %d bytes", PASSWORD, PASSWORD_MAX_BYTES);
    else
        return true;
    return false;
}

bool policy_read(Policy *policy, const Settings *settings, Text *error)
{
    bool password = is_set(PASSWORD, settings->entry_password_file);
    bool previous = is_set(PREVIOUS_KEY, settings->entry_previous_key_file);
    bool key = previous || is_set(KEY, settings->entry_key_file);
    *policy = (Policy){.mode = settings->entry_mode,
                       .strict_tokens = settings->strict_tokens,
                       .token_seconds = settings->token_seconds,
                       .leeway_seconds = settings->leeway_seconds,
                       .rejoin_seconds = settings->rejoin_seconds};
    if (policy->mode == ENTRY_AUTO && password && key) {
        text_add(error, "both a join password and a token key are set: choose with `entry.mode`");
        return false;
    }
    if (policy->mode == ENTRY_AUTO)
        policy->mode = key ? ENTRY_TOKEN : password ? ENTRY_PASSWORD : ENTRY_OPEN;
    if (policy->mode == ENTRY_PASSWORD)
        return read_password(settings->entry_password_file, &policy->secret, error);
    if (policy->mode == ENTRY_TOKEN)
        return read_key(KEY, settings->entry_key_file, &policy->secret, error) &&
               (!previous || read_key(PREVIOUS_KEY, settings->entry_previous_key_file,
                                      &policy->previous_key, error));
    policy->secret_unused = password || key;
    return true;
}

void policy_free(Policy *policy)
{
    text_free(&policy->secret);
    text_free(&policy->previous_key);
}

const char *policy_mode_name(const Policy *policy)
{
    return policy->mode == ENTRY_TOKEN      ? "token"
           : policy->mode == ENTRY_PASSWORD ? "password"
                                            : "open";
}

void policy_log(const Policy *policy, const Log *log)
{
    if (policy->mode != ENTRY_OPEN)
        log_write(log, LOG_INFO, "entry: players need a %s", policy_mode_name(policy));
    else if (policy->secret_unused)
        log_write(log, LOG_WARNING,
                  "entry: anyone may join; a password or a token key is set, but `entry.mode` is "
                  "`open`, so it is not asked for");
    else
        log_write(log, LOG_INFO, "entry: anyone may join");
}
