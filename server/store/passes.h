/* passes.h: a world's ledger as the hash that is stored. docs/storage.md has the format. */
#pragma once
#include "access/ledger.h"
#include "store/keys.h"

/* Fills an empty ledger, and returns how many fields it could not read. */
uint32_t passes_load(const redisReply *hash, Ledger *ledger);
void passes_encode(const LedgerLines *lines, Writes *writes);
