/* deed.h: an order that changes a world. It is judged by the world as it stands, becomes commands,
 * and is answered from what their step did. */
#pragma once
#include "admin/orders.h"
#include "net/net.h"
#include "store/store.h"

/* A world that is being served, for the length of one tick. */
typedef struct {
    const char *name;
    const World *world;
    Store *store;
    NetWorld *clients;
    bool saving;
} Served;

typedef ARRAY(Command) CommandList;

typedef struct {
    Order *order;
    CharacterId character; /* Or NO_CHARACTER. */
    char player[NAME_MAX_BYTES + 1];
    bool guest;
    bool repeated;  /* Its key has been used, so nothing is done again. */
    uint32_t tag;   /* Of its commands. */
    uint32_t count; /* Of the creatures that it changes, or of those who hear it. */
} Deed;

/* Each of these adds all of a deed's commands, or else refuses its order and returns false. The
 * commands must come first in a step that follows at once. */
bool deed_plan_freeze(Deed *deed, const Served *served, CommandList *commands);
bool deed_plan_spawn(Deed *deed, const Served *served, CommandList *commands);
bool deed_plan_items(Deed *deed, const Served *served, CommandList *commands);
bool deed_plan_flags(Deed *deed, const Served *served, CommandList *commands);
bool deed_plan_teleport(Deed *deed, const Served *served, CommandList *commands);

/* After that step, these add to the answer. */
void deed_report_freeze(const Deed *deed, const World *world, json_t *answer);
void deed_report_spawn(const Deed *deed, const World *world, json_t *answer);
void deed_report_items(const Deed *deed, const World *world, json_t *answer);
void deed_report_flags(const Deed *deed, const World *world, json_t *answer);
void deed_report_teleport(const Deed *deed, const World *world, json_t *answer);

/* Fills in the player that the order names, or refuses it. */
bool deed_find_player(Deed *deed, const Served *served);
