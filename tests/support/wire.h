/* wire.h: packets for tests, written as JSON or hex, or taken from docs/protocol.md. */
#pragma once
#include "base/rng.h"
#include "protocol/pack.h"
#include "protocol/snapshot.h"

/* The caller frees each Text that these return. */

/* An object whose only key is "bin" stands for the bytes that it gives in hex. */
Text wire_from_json(const char *format, ...) __attribute__((format(printf, 1, 2)));
Text wire_from_hex(const char *hex);

/* The bytes of the page's example of that name, having checked that they are the values shown. */
Text wire_example(const char *name);
uint32_t wire_example_count(void);

/* A copy with a few bytes changed, added or cut. */
Text wire_mutate(Rng *rng, const Text *packet);

bool wire_holds_id(const Text *packet, uint32_t id);

/* Encodes a decoded snapshot again, with the encoders that the server uses. */
void wire_encode_snapshot(Text *out, const Snapshot *snapshot);
