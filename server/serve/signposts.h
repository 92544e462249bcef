/* signposts.h: tells the game port where the worlds are that are not served here, and which other
 * processes its clients can fall back on. */
#pragma once
#include "serve/errand.h"

typedef struct {
    char *name;
    NetWorld *clients;
} Foreign;

/* Set `net`, and leave the rest zeroed. */
typedef struct {
    Net *net;
    ARRAY(Foreign) foreign; /* The worlds that only other processes' configs have. */
} Signposts;

/* After each muster. */
void signposts_update(Signposts *signposts, const Outlook *outlook);
void signposts_free(Signposts *signposts);
