/* entry.h: the secrets of test servers that are not open. */
#pragma once

#define TEST_PASSWORD "speak friend and enter"
#define TEST_KEY "6f1c0e9a7b3d2468c2b7a90144de5f38-the-key"
#define TEST_OTHER_KEY "another-key-94d1e07a5c3b2f68a1c4e7092b5d"

typedef struct {
    char text[512];
} EntryToken;

/* A fresh one, good for a minute. `world` may be NULL. */
EntryToken entry_token(const char *name, const char *world);
EntryToken entry_token_by(const char *key, const char *name, const char *world);
