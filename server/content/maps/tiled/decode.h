/* decode.h: a layer's tile numbers, in each of the encodings. */
#pragma once
#include "content/maps/tiled/node.h"

/* `block` is a <data> node or one of its chunks, and must hold exactly `count` tiles. Compressed
 * data is never unpacked beyond that. Returns NULL after an error; the caller frees the rest. */
uint32_t *decode_tiles(const Node *block, size_t count, Problems *problems);
