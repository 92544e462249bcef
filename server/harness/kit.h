/* kit.h: the files with which Tiled and text editors know a game: a project, and schemas. */
#pragma once
#include "content/problems.h"

#define KIT_PROJECT "game.tiled-project"

/* Writes them for the game whose gloam.yaml is in `folder`, or brings them up to date. It keeps
 * whatever else the project holds, and editor settings that are there. False after reporting an
 * error. */
bool kit_write(const char *folder, Problems *problems);
/* The path of a file that kit_write would change, for the caller to free; or NULL. */
char *kit_existing_file(const char *folder);
