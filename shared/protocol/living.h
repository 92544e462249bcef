/* living.h: the messages of daily life: a player's condition, the time of day, and chat. */
#pragma once
#include "base/fix.h"
#include "protocol/protocol.h"

typedef struct {
    uint32_t tick;
    Fix hunger;
    int32_t gun; /* An item, or -1. */
    int32_t loaded;
    uint32_t reload_ticks, respawn_ticks; /* Still to go after `tick`. */
} WireCondition;

void condition_encode(Text *out, const WireCondition *condition);
WireCondition condition_decode(Reader *reader);

typedef struct {
    uint32_t tick;
    Fix hour, light, view_radius;
    uint32_t day_seconds;
} WireSky;

void sky_encode(Text *out, const WireSky *sky);
WireSky sky_decode(Reader *reader);

enum { CHAT_MAX_BYTES = 240 };

typedef enum { CHAT_PLAYER, CHAT_NOTICE, CHAT_ANNOUNCEMENT, CHAT_OBJECTIVE } ChatSort;

/* Whether a player may say it. */
bool chat_text_is_fit(Span text);

void say_encode(Text *out, Span text);
/* Any bytes: the server judges them, so that it can say what is wrong. */
Span say_decode(Reader *reader);

typedef struct {
    uint32_t sort; /* A ChatSort. */
    Span name, text;
} WireChat;

void chat_encode(Text *out, const WireChat *chat);
WireChat chat_decode(Reader *reader);
