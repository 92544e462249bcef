/* progress.h: how far a game has got: flags, the objective, and announcements. Flags and the
 * objective are stored in the same commits as items. */
#pragma once
#include "sim/world.h"

/* `flag` indexes the Defs' `player_flags`, or with NO_CHARACTER its `flags`. */
Fix progress_flag(const World *world, CharacterId character, uint16_t flag);
void progress_set_flag(World *world, CharacterId character, uint16_t flag, Fix value);

/* In both texts, {player} becomes the name of `about`, and {world.NAME} and {player.NAME} the
 * value of a flag. What does not fit in PROGRESS_TEXT_BYTES is cut off. */
void progress_set_objective(World *world, const char *text, CharacterId about);
/* To one player, or with NO_CHARACTER to all. */
void progress_announce(World *world, const char *text, CharacterId about, CharacterId to);

void progress_note_change(World *world);

/* Flags that the content no longer has are passed over; the store keeps those. */
void progress_restore(World *world, const SavedProgress *saved);
void progress_restore_flags(World *world, CharacterId character, const SavedFlag *flags,
                            uint32_t count);
