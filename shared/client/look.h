/* look.h: a designer's free-form data, copied out of a packet. */
#pragma once
#include "client/gloam_client.h"
#include "protocol/protocol.h"

/* NULL for a missing value. It lives in the arena. */
const GloamLook *look_copy(Arena *arena, Value value);

/* A terminated copy. */
const char *span_copy(Arena *arena, Span text);
