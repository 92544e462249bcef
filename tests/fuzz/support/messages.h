/* messages.h: any message of the protocol, through its decoder and its encoder. */
#pragma once
#include "fuzz/rig/fuzz.h"

/* Returns the message's type if it decodes, having checked that what it encodes to decodes and
 * encodes to the same again. Otherwise -1, having checked that the refusal has a cause. The
 * catalogue and the map mean nothing outside a conversation, so only their shape is checked. */
int64_t message_check(FuzzBytes message);

/* Adds a part to an input of many: one byte, and then the message, which this frees. */
void message_add_part(Text *input, uint8_t first, Text message);
/* Offers an input, and frees it. */
void message_seed(const FuzzSeeds *seeds, const char *name, Text *input);
