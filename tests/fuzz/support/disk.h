/* disk.h: files in memory. While the disk is mounted, they are all that the loaders can find, so no
 * name in an input leads to a real file. The linker sends the C library's calls here. */
#pragma once
#include "fuzz/rig/fuzz.h"

/* It has the layout of the source tree. */
#define DISK_ROOT "/game/"

/* `name` is under DISK_ROOT. It borrows the bytes. The first file of a name is the one that stays.
 */
void disk_put(const char *name, FuzzBytes bytes);
void disk_put_text(const char *name, const char *text);

void disk_mount(void);
/* It also empties it. */
void disk_unmount(void);
