/* terrain.h: a map's cells, as chunks of runs that a few lines of any language can unpack.
 *
 * A run is the number (length - 1) * radix + terrain, written seven bits a byte, low bits first,
 * with the top bit set on every byte but the last. */
#pragma once
#include "protocol/protocol.h"

/* Appends one message, for as many cells from `first` on as fit a datagram, and returns the
 * index of the next cell. Every cell is under `radix`. */
uint32_t terrain_encode(Text *out, const uint8_t *cells, uint32_t count, uint32_t first,
                        uint32_t radix);

/* Fills cells from `first`, where the chunk must start, and returns the index of the next. */
uint32_t terrain_decode(Reader *reader, uint8_t *cells, uint32_t count, uint32_t first);
