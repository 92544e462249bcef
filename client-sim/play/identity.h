/* identity.h: what gloam-play keeps in the user's config folder: the last name played, and a
 * secret for each host, so that no server learns the key to a name on another. */
#pragma once
#include "play/ui/words.h"

/* Reads the secret for the server's host, making one the first time. False after saying why on
 * standard error. A file that is there is never replaced. */
bool identity_secret(const char *server, Words *secret);
/* Likewise for a guest, who can then take their body back after a crash. It is another secret, so
 * that a guest never plays a kept character. It says nothing, since a guest can do without. */
bool identity_guest_secret(const char *server, Words *secret);
/* The name last played, or else the user's login, or else "". */
Words identity_name(void);
void identity_remember(const char *name);
