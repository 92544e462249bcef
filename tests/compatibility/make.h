/* make.h: makes a version's fixtures from its `config` folder, with today's programs. */
#pragma once
#include "token/token.h"

/* A cmocka test on a Fixture. It refuses a version that has them already. */
void make_fixtures(void **state);

/* What a token is known by once it is spent, in hex. */
typedef struct {
    char text[2 * TOKEN_ID_BYTES + 1];
} TokenId;

/* Checks it as of when it was minted. */
TokenId read_token(const char *text, Token *token);
