/* script.h: what Ada does in the conversation, through the client library, and what must come of
 * it. The conversations that are kept rest on it, so add to it only for later versions. */
#pragma once
#include "client/gloam_client.h"

typedef struct {
    GloamClient *client;
    uint32_t begun, answered; /* Actions. */
    bool spoke, moved;
    bool heard, saw_shot, saw_death;
} Script;

GloamClient *script_connect(const char *name, uint16_t port);

/* Updates the client, checks each outcome, and does what is next. True once all is done and saved.
 */
bool script_advance(Script *script);
void script_check_mirror(const Script *script);
/* Of the action with this index. */
int32_t script_outcome(uint32_t index);
uint32_t script_length(void);
