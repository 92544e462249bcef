/* Join tokens. An input is tried as a token, and then as a header and claims that are signed with
 * the right key, since no mutation finds a signature. */
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/rig/fuzz.h"
#include "token/token.h"

#define KEY "the key that this server signs with"
#define OTHER_KEY "a key that some other server holds"
#define HEADER "{\"alg\":\"HS256\",\"typ\":\"JWT\"}" FUZZ_BREAK

enum { NOW = 1800000000, LONGEST = 300, LEEWAY = 30 };

static TokenVerdict check(const void *bytes, size_t size, const char *key, uint64_t now,
                          Token *token)
{
    const TokenRules rules = {key, NULL, LONGEST, LEEWAY};
    char *copy = fuzz_copy(bytes, size);
    TokenVerdict verdict = token_check(copy, size, &rules, now, token);
    FUZZ_CHECK(*token_verdict_text(verdict));

    /* A token is sent on to the world that it is good for, or to none. */
    char world[TOKEN_WORLD_MAX_BYTES + 1];
    token_peek_world(copy, size, world);
    FUZZ_CHECK(text_is_printable(world, strlen(world)));
    FUZZ_CHECK(verdict != TOKEN_FINE || !*world || strcmp(world, token->world) == 0);
    free(copy);
    return verdict;
}

static void add_encoded(Text *out, const char *before, FuzzBytes part)
{
    const int variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
    size_t room = sodium_base64_encoded_len(part.size, variant);
    char *encoded = NEW(char, room);
    text_add(out, "%s%s", before, sodium_bin2base64(encoded, room, part.bytes, part.size, variant));
    free(encoded);
}

static Text sign(FuzzBytes header, FuzzBytes claims)
{
    Text text = {0};
    add_encoded(&text, "", header);
    add_encoded(&text, ".", claims);
    uint8_t signature[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, (const uint8_t *)KEY, strlen(KEY));
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)text.bytes, text.length);
    crypto_auth_hmacsha256_final(&state, signature);
    add_encoded(&text, ".", (FuzzBytes){signature, sizeof signature});
    return text;
}

static void check_accepted(const Text *text, const Token *token)
{
    Token other;
    FUZZ_CHECK(*token->name);
    FUZZ_CHECK(check(text->bytes, text->length, OTHER_KEY, NOW, &other) == TOKEN_FORGED);
    /* A spent token is remembered until then, so it must be no good after. */
    uint64_t forgotten = token->expires_at + LEEWAY;
    FUZZ_CHECK(forgotten > NOW && forgotten <= NOW + LONGEST + 2 * LEEWAY + 2);
    FUZZ_CHECK(check(text->bytes, text->length, KEY, forgotten, &other) == TOKEN_EXPIRED);

    Text again = {0};
    FUZZ_CHECK(token_mint(&again, KEY, token->name, *token->world ? token->world : NULL, NOW, 60));
    FUZZ_CHECK(check(again.bytes, again.length, KEY, NOW, &other) == TOKEN_FINE);
    FUZZ_CHECK(strcmp(other.name, token->name) == 0 && strcmp(other.world, token->world) == 0);
    text_free(&again);
}

static void run(const uint8_t *bytes, size_t size)
{
    Token token;
    TokenVerdict verdict = check(bytes, size, OTHER_KEY, NOW, &token);
    FUZZ_CHECK(verdict >= TOKEN_MALFORMED && verdict <= TOKEN_FORGED);

    FuzzBytes claims = {bytes, size}, header;
    if (!fuzz_next_part(&claims, &header) || !claims.size)
        return;
    Text text = sign(header, claims);
    verdict = check(text.bytes, text.length, KEY, NOW, &token);
    FUZZ_CHECK(verdict != TOKEN_FORGED);
    if (verdict == TOKEN_FINE)
        check_accepted(&text, &token);
    text_free(&text);
}

static void seed(const FuzzSeeds *seeds)
{
    static const char *const inputs[] = {
        HEADER "{\"sub\":\"Ada\",\"exp\":1800000060}",
        HEADER "{\"sub\":\"\\u00c5sa\",\"world\":\"cave\",\"exp\":1.80000006e9,\"jti\":\"1\","
               "\"nbf\":1800000000,\"iat\":1799999990,\"aud\":[\"shop\",\"gloam\"]}",
        "{\"alg\":\"none\",\"crit\":null}" FUZZ_BREAK "{\"sub\":\"Ada\",\"exp\":1,\"aud\":null}",
    };
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        fuzz_seed(seeds, "claims", inputs[i], strlen(inputs[i]));
    Text text = {0};
    FUZZ_CHECK(token_mint(&text, KEY, "Ada", "cave", NOW, 60));
    fuzz_seed(seeds, "a minted token", text.bytes, text.length);
    text_free(&text);
}

static void start(void)
{
    FUZZ_CHECK(sodium_init() >= 0);
}

const FuzzTarget fuzz_token = {start, seed, run, .max_bytes = 4096};
