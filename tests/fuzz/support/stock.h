/* stock.h: a game's files for the disk: those of an input, and as much of the shipped content as it
 * speaks of. To load all of that would be most of the cost of a run. */
#pragma once
#include "content/problems.h"
#include "fuzz/support/disk.h"

/* Each part of an input is a file: its name under DISK_ROOT on a line, and then its text. */
void stock_add_part(Text *input, const char *name, const char *text);
/* The file of that name in the source tree. Its YAML comments are left out. */
void stock_add_shipped(Text *input, const char *name);

/* Mounts the disk. Returns the path of the input's first file, or NULL if it has none. */
const char *stock_mount(FuzzBytes input);

/* A load fails just when it reports an error, and each problem names a file and a cause. It frees
 * the problems, and prints them if GLOAM_FUZZ_PROBLEMS is set. */
void stock_check_problems(Problems *problems, bool loaded);

/* When the seeds are tried as they are offered, most must load: else they have gone stale, and lead
 * only to refusals. */
void stock_offer_seeds(const FuzzSeeds *seeds, void (*offer)(const FuzzSeeds *seeds));
