/* files.h: a map's own file, and the tilesets and templates that it refers to. */
#pragma once
#include "base/table.h"
#include "content/maps/tiled/node.h"

/* Set `trees.problems`, and leave the rest zeroed. */
typedef struct {
    Trees trees;
    ARRAY(const Node *) roots; /* NULL for a file that failed, so that it is reported once. */
    Table by_path;
    uint64_t bytes_read;
} Files;

/* Both return the root, which has the tag asked for, or NULL after an error. The format is told
 * from the content. */
const Node *files_parse_map(Files *files, const Source *source, const char *path);
/* `reference` is relative to the file that holds `from`. */
const Node *files_follow(Files *files, const Node *from, const char *reference, const char *tag);
void files_free(Files *files);
