/* token.h: join tokens, which are JSON Web Tokens signed with HS256. docs/access.md has the claims.
 * Times are Unix seconds. A key is the bytes of its text, as stock libraries take a string. */
#pragma once
#include "base/text.h"

enum {
    TOKEN_KEY_MIN_BYTES = 32, /* RFC 7518 asks for as many as the hash has. */
    TOKEN_ID_BYTES = 16,
    TOKEN_NAME_MAX_BYTES = 32,
    TOKEN_WORLD_MAX_BYTES = 255,
};

/* Appends a token with an `iat` and a random `jti`. `world` may be NULL. False if a text is not
 * UTF-8. */
bool token_mint(Text *out, const char *key, const char *name, const char *world, uint64_t now,
                uint32_t seconds);

typedef struct {
    const char *key, *previous_key; /* The second may be NULL or "". */
    uint32_t longest_seconds, leeway_seconds;
} TokenRules;

typedef struct {
    char name[TOKEN_NAME_MAX_BYTES + 1];
    char world[TOKEN_WORLD_MAX_BYTES + 1]; /* "" when it names none. */
    uint8_t id[TOKEN_ID_BYTES];            /* Equal for two that count as the same token. */
    uint64_t expires_at;
    uint64_t issued_at; /* Rounded down, or 0 if it does not say. */
} Token;

typedef enum {
    TOKEN_FINE,
    /* Its holder need not know a key. */
    TOKEN_MALFORMED,
    TOKEN_WRONG_ALGORITHM,
    TOKEN_FORGED,
    /* It was signed with one. */
    TOKEN_BAD_CLAIMS,
    TOKEN_OTHER_AUDIENCE,
    TOKEN_EXPIRED,
    TOKEN_EARLY,
    TOKEN_LASTS_TOO_LONG,
} TokenVerdict;

TokenVerdict token_check(const char *bytes, size_t size, const TokenRules *rules, uint64_t now,
                         Token *token);
/* A sentence for a player. It quotes nothing of the token. */
const char *token_verdict_text(TokenVerdict verdict);

/* The `world` claim, or "", with nothing checked. */
void token_peek_world(const char *bytes, size_t size, char world[TOKEN_WORLD_MAX_BYTES + 1]);
