/* transfer.h: moves a whole world out of Redis or into it, each in one atomic step. */
#pragma once
#include "store/backup/backup.h"
#include "store/keys.h"

/* Adds the world as of its last commit. It takes no lease and writes nothing. The answer is
 * KEYS_DONE, KEYS_MISSING, KEYS_REFUSED or KEYS_FAILED. */
KeysAnswer transfer_read(Keys *keys, const char *name, Backup *backup);

typedef struct {
    bool replace; /* A world that is stored may be overwritten. */
    bool force;   /* No server can be using this Redis, so a lease is only left over. */
} ClaimRules;

/* Takes the lease, and changes nothing else. KEYS_HELD while a server has the world, and
 * KEYS_REFUSED if it is stored and may not be replaced. keys_release gives the lease up. */
KeysAnswer transfer_claim(Keys *keys, ClaimRules rules);
/* The same answer, with no lease taken. */
KeysAnswer transfer_ask(Keys *keys, ClaimRules rules);

/* Replaces all that is stored, even if that is damaged. KEYS_HELD if the claim has been lost. No
 * earlier holder can write afterwards. */
KeysAnswer transfer_write(Keys *keys, const BackupWorld *world);

/* Both are false with the cause in the link's `error`. A ban that Redis has a record of, even as
 * lifted, is left as it is. */
bool transfer_read_bans(Link *link, const char *key_prefix, Backup *backup, uint32_t *left_out);
bool transfer_add_bans(Link *link, const char *key_prefix, const Backup *backup, uint32_t *added);
