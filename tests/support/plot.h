/* plot.h: one world of the shipped kinds, which a test describes and steps by itself. */
#pragma once
#include "game/game.h"
#include "support/content_trial.h"

typedef struct {
    ContentTrial *trial;
    const Defs *defs;
    Game *game;
    const World *world;
} Plot;

/* For cmocka. The state is a Plot with no world yet. */
int plot_setup(void **state);
int plot_teardown(void **state);
#define PLOT_TEST(test) cmocka_unit_test_setup_teardown(test, plot_setup, plot_teardown)

/* 120 x 12 cells of floor, for the end of a world's file. */
#define PLOT_FIELD "generate: {width: 120, height: 12, walls: 0}\n"

/* Loads a world's file, with hunger off, and starts the world. */
void plot_open(Plot *plot, const char *world);
/* Starts it again and takes the first step, which restores `saved` unless that is NULL. */
void plot_restart(Plot *plot, uint64_t seed, const SavedWorld *saved);

void plot_do(Plot *plot, Command command);
void plot_wait(Plot *plot, uint32_t ticks);
/* The last step's first event of that type, or NULL. */
const Event *plot_event(const Plot *plot, EventType type);

/* A join whose secret is one byte. */
Command plot_claim(const char *name, uint8_t secret, bool guest);
/* Each of these takes a step, and fails the test if it is refused. */
CharacterId plot_join(Plot *plot, const char *name, int x, int y);
EntityId plot_spawn(Plot *plot, const char *kind, int x, int y);
/* Returns the corpse. */
EntityId plot_kill(Plot *plot, EntityId victim);

/* Takes a step. OUTCOME_COUNT if there is no answer. */
Outcome plot_act(Plot *plot, CharacterId who, Action action);
Outcome plot_try(Plot *plot, Command join_or_spawn);

const Character *plot_character(const Plot *plot, CharacterId who);
ItemId plot_item(const Plot *plot, const char *name);
int32_t plot_carried(const Plot *plot, CharacterId who, const char *item);
