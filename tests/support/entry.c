#include "support/entry.h"

#include <stdio.h>

#include "base/clock.h"
#include "support/test.h"
#include "token/token.h"

EntryToken entry_token_by(const char *key, const char *name, const char *world)
{
    EntryToken token;
    Text text = {0};
    assert_true(token_mint(&text, key, name, world, clock_unix_ms() / 1000, 60));
    snprintf(token.text, sizeof token.text, "%s", text_get(&text));
    text_free(&text);
    return token;
}

EntryToken entry_token(const char *name, const char *world)
{
    return entry_token_by(TEST_KEY, name, world);
}
