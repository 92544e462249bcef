#include "token/token.h"

#include <jansson.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/fix.h"
#include "base/memory.h"

#define BASE64URL sodium_base64_VARIANT_URLSAFE_NO_PADDING
#define AUDIENCE "gloam"

enum { SIGNATURE_BYTES = crypto_auth_hmacsha256_BYTES, PART_MAX_BYTES = 2048 };

/* The one-call form takes only keys of 32 bytes. */
static void sign(uint8_t signature[SIGNATURE_BYTES], const char *key, const char *bytes,
                 size_t size)
{
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, (const uint8_t *)key, strlen(key));
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)bytes, size);
    crypto_auth_hmacsha256_final(&state, signature);
}

static void add_encoded(Text *out, const char *before, const void *bytes, size_t size)
{
    size_t room = sodium_base64_encoded_len(size, BASE64URL);
    char *encoded = NEW(char, room);
    text_add(out, "%s%s", before, sodium_bin2base64(encoded, room, bytes, size, BASE64URL));
    free(encoded);
}

bool token_mint(Text *out, const char *key, const char *name, const char *world, uint64_t now,
                uint32_t seconds)
{
    static const char header[] = "{\"alg\":\"HS256\",\"typ\":\"JWT\"}";
    if (sodium_init() < 0)
        abort();
    uint8_t random[12], signature[SIGNATURE_BYTES];
    char id[2 * sizeof random + 1];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(id, sizeof id, random, sizeof random);
    json_t *claims = json_pack("{ss ss* sI sI ss}", "sub", name, "world", world, "iat",
                               (json_int_t)now, "exp", (json_int_t)now + seconds, "jti", id);
    if (!claims)
        return false;
    char *payload = json_dumps(claims, JSON_COMPACT);
    uint32_t start = out->length;
    add_encoded(out, "", header, strlen(header));
    add_encoded(out, ".", payload, strlen(payload));
    sign(signature, key, out->bytes + start, out->length - start);
    add_encoded(out, ".", signature, sizeof signature);
    free(payload);
    json_decref(claims);
    return true;
}

typedef struct {
    const char *bytes;
    size_t size;
} Part;

enum { HEADER, CLAIMS, SIGNATURE, PART_COUNT };

static bool split(const char *bytes, size_t size, Part parts[PART_COUNT])
{
    for (int i = 0; i < SIGNATURE; i++) {
        const char *dot = size ? memchr(bytes, '.', size) : NULL;
        if (!dot)
            return false;
        parts[i] = (Part){bytes, (size_t)(dot - bytes)};
        size -= parts[i].size + 1;
        bytes = dot + 1;
    }
    parts[SIGNATURE] = (Part){bytes, size};
    return true;
}

/* Some versions of libsodium read any byte above 127 as a letter of the alphabet. */
static bool decode(Part part, uint8_t *bytes, size_t room, size_t *size)
{
    for (size_t i = 0; i < part.size; i++)
        if ((uint8_t)part.bytes[i] > 127)
            return false;
    return sodium_base642bin(bytes, room, part.bytes, part.size, NULL, size, NULL, BASE64URL) == 0;
}

/* NULL unless it is an object. */
static json_t *decode_object(Part part)
{
    uint8_t bytes[PART_MAX_BYTES];
    size_t size = 0;
    if (!decode(part, bytes, sizeof bytes, &size))
        return NULL;
    json_t *value = json_loadb((const char *)bytes, size,
                               JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, NULL);
    if (json_is_object(value))
        return value;
    json_decref(value);
    return NULL;
}

static bool is_text(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

/* `crit` lists extensions that a reader must know, and this one knows none. */
static TokenVerdict check_header(Part part)
{
    json_t *header = decode_object(part);
    TokenVerdict verdict = TOKEN_FINE;
    if (!header || json_object_get(header, "crit"))
        verdict = TOKEN_MALFORMED;
    else if (!is_text(json_object_get(header, "alg"), "HS256"))
        verdict = TOKEN_WRONG_ALGORITHM;
    json_decref(header);
    return verdict;
}

static bool is_signed_with(const Part parts[PART_COUNT], const char *key)
{
    uint8_t given[SIGNATURE_BYTES], right[SIGNATURE_BYTES];
    size_t size = 0;
    if (!key || !*key || !decode(parts[SIGNATURE], given, sizeof given, &size) ||
        size != sizeof given)
        return false;
    sign(right, key, parts[HEADER].bytes, parts[HEADER].size + 1 + parts[CLAIMS].size);
    return sodium_memcmp(given, right, sizeof right) == 0;
}

/* A claim that is null counts as left out, since that is how many languages write one. */
static const json_t *claim(const json_t *claims, const char *name)
{
    const json_t *value = json_object_get(claims, name);
    return json_is_null(value) ? NULL : value;
}

static bool copy_text(const json_t *value, char *to, size_t most)
{
    size_t length = json_string_length(value);
    if (length == 0 || length > most)
        return false;
    memcpy(to, json_string_value(value), length + 1);
    return true;
}

static bool is_for_us(const json_t *audience)
{
    for (size_t i = 0; i < json_array_size(audience); i++)
        if (is_text(json_array_get(audience, i), AUDIENCE))
            return true;
    return !audience || is_text(audience, AUDIENCE);
}

static TokenVerdict check_times(const json_t *claims, const TokenRules *rules, double now,
                                Token *token)
{
    const json_t *exp = claim(claims, "exp");
    const json_t *nbf = claim(claims, "nbf");
    const json_t *iat = claim(claims, "iat");
    if (!json_is_number(exp) || (nbf && !json_is_number(nbf)) || (iat && !json_is_number(iat)))
        return TOKEN_BAD_CLAIMS;
    double end = json_number_value(exp);
    double longest = (double)rules->longest_seconds + rules->leeway_seconds;
    if (now >= end + rules->leeway_seconds)
        return TOKEN_EXPIRED;
    if (nbf && now + rules->leeway_seconds < json_number_value(nbf))
        return TOKEN_EARLY;
    /* `now` is rounded down, and a minter may have rounded up. */
    if (end > now + longest + 1 || (iat && end > json_number_value(iat) + longest + 1))
        return TOKEN_LASTS_TOO_LONG;
    token->expires_at = end > 0 ? (uint64_t)end + 1 : 0;
    double issued = MIN(json_number_value(iat), end);
    token->issued_at = issued > 0 ? (uint64_t)issued : 0;
    return TOKEN_FINE;
}

/* The name is in it, so that a `jti` need be unique only among one player's tokens. */
static void find_id(Token *token, const json_t *jti, Part whole_claims)
{
    Part own = jti ? (Part){json_string_value(jti), json_string_length(jti)} : whole_claims;
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof token->id);
    crypto_generichash_update(&state, (const uint8_t *)token->name, strlen(token->name) + 1);
    crypto_generichash_update(&state, (const uint8_t *)own.bytes, own.size);
    crypto_generichash_final(&state, token->id, sizeof token->id);
}

static TokenVerdict check_claims(Part part, const TokenRules *rules, uint64_t now, Token *token)
{
    json_t *claims = decode_object(part);
    const json_t *world = claim(claims, "world");
    const json_t *jti = claim(claims, "jti");
    TokenVerdict verdict = TOKEN_BAD_CLAIMS;
    if (copy_text(claim(claims, "sub"), token->name, TOKEN_NAME_MAX_BYTES) &&
        (!world || copy_text(world, token->world, TOKEN_WORLD_MAX_BYTES)) &&
        (!jti || json_is_string(jti))) {
        find_id(token, jti, part);
        verdict = is_for_us(claim(claims, "aud")) ? check_times(claims, rules, (double)now, token)
                                                  : TOKEN_OTHER_AUDIENCE;
    }
    json_decref(claims);
    return verdict;
}

TokenVerdict token_check(const char *bytes, size_t size, const TokenRules *rules, uint64_t now,
                         Token *token)
{
    *token = (Token){0};
    Part parts[PART_COUNT];
    TokenVerdict verdict =
        split(bytes, size, parts) ? check_header(parts[HEADER]) : TOKEN_MALFORMED;
    if (verdict != TOKEN_FINE)
        return verdict;
    if (!is_signed_with(parts, rules->key) && !is_signed_with(parts, rules->previous_key))
        return TOKEN_FORGED;
    return check_claims(parts[CLAIMS], rules, now, token);
}

const char *token_verdict_text(TokenVerdict verdict)
{
    static const char *const texts[] = {
        [TOKEN_FINE] = "The token is good.",
        [TOKEN_MALFORMED] = "The token is not a JSON Web Token that the server can read.",
        [TOKEN_WRONG_ALGORITHM] = "The token must be signed with HS256.",
        [TOKEN_FORGED] = "The token was not signed with this server's key.",
        [TOKEN_BAD_CLAIMS] = ("The token needs a name in `sub` and a time in `exp`. Any `world` "
                              "and `jti` must be text, and any `nbf` and `iat` numbers."),
        [TOKEN_OTHER_AUDIENCE] = ("The token's `aud` is not `" AUDIENCE "`."),
        [TOKEN_EXPIRED] = "The token has expired.",
        [TOKEN_EARLY] = "The token is not valid yet.",
        [TOKEN_LASTS_TOO_LONG] = "The token lasts longer than this server allows.",
    };
    return texts[verdict];
}

void token_peek_world(const char *bytes, size_t size, char world[TOKEN_WORLD_MAX_BYTES + 1])
{
    Part parts[PART_COUNT];
    json_t *claims = split(bytes, size, parts) ? decode_object(parts[CLAIMS]) : NULL;
    if (!copy_text(claim(claims, "world"), world, TOKEN_WORLD_MAX_BYTES) ||
        !text_is_printable(world, strlen(world)))
        world[0] = '\0';
    json_decref(claims);
}
