/* catalogue.h: a game's content, as its server describes it. */
#pragma once
#include "client/gloam_client.h"
#include "grid/walker.h"
#include "protocol/protocol.h"

#define TABLE_COUNT (GLOAM_TABLE_TERRAINS + 1)

/* Zeroed is empty. */
typedef struct {
    uint32_t number; /* 0 when there is none. */
    struct {
        const char **names;
        uint32_t count;
    } tables[TABLE_COUNT];
    GloamKind *kinds;
    GloamItem *items;
    GloamItem hands;
    uint8_t terrain_flags[256];
    WalkerRules rules;
    Fix health, reach;
    Arena arena;
} Catalogue;

/* Replaces what it held. After a problem it is empty. */
void catalogue_decode(Reader *reader, Catalogue *catalogue);
void catalogue_free(Catalogue *catalogue);

/* It is a problem when the table has no such row. */
void catalogue_require(const Catalogue *catalogue, Reader *reader, int32_t table, uint32_t index);
