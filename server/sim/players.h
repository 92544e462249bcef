/* players.h: characters coming, going, moving, dying and coming back. */
#pragma once
#include "sim/world.h"

WalkerRules players_walker_rules(const Defs *defs);

void player_restore(World *world, const SavedCharacter *saved);
void player_join(World *world, const Command *join);

/* The character if they are online, or else NULL. */
Character *player_online(const World *world, CharacterId id);

void player_leave(World *world, const Command *leave);
void player_input(World *world, const Command *input);
Outcome player_respawn(World *world, CharacterId id);
/* For a new round: back at a spawn, alive and whole, with the kit made up. With `wipe` they lose
 * all else. It serves for those who are away too. */
void player_start_over(World *world, CharacterId id, bool wipe);
/* Before the body is removed. */
void player_died(World *world, CharacterId id);
/* Takes away a living body and all that it carries. It does nothing to a creature. */
void player_vanish(World *world, Entity *body);

/* Gives a tick without input to those who sent none. Call it after the inputs. */
void players_stand(World *world);
/* Takes away the bodies of those who have left and lingered long enough. */
void players_depart(World *world);

/* After a reload: every character of `old` goes on in a new world under the same id, guests too.
 * `saved` has one entry for each of them, with the new content's items. */
void players_carry_over(World *world, const World *old, const SavedCharacter *saved);
