/* to_server.h: what a client sends. */
#pragma once
#include "grid/walker.h"
#include "protocol/protocol.h"

/* The server judges the name and the secrets, so that it can say which is wrong. */
typedef struct {
    uint32_t version; /* Nothing else is decoded unless it is ours. */
    Span world, name, secret, resume, password, token;
    Span map_id; /* Of a map that the client already has. */
    bool guest;
    bool rejoin;   /* The client lost its connection; no person asked for this join. */
    Span referral; /* As a Closed gave it. */
} Hello;

void hello_encode(Text *out, const Hello *hello);
Hello hello_decode(Reader *reader);

void list_worlds_encode(Text *out);

enum { INPUT_MAX_MOVES = 32, INPUT_MAX_ACTIONS = 16 };

typedef struct {
    WalkerInput walk;
    Angle aim;
} WireMove;

typedef struct {
    uint64_t number;
    uint16_t type;
    Angle aim;
    uint32_t target;
    int32_t item; /* Or -1. */
    uint32_t seen_tick;
    uint32_t after_move; /* The number of the last move made before it, or 0. */
    int32_t count;
} WireAction;

typedef struct {
    uint32_t ack_tick; /* The latest snapshot applied, or 0. */
    uint32_t ack_bits; /* Bit n: that of ack_tick - 1 - n was applied too. */
    uint32_t first_move;
    uint32_t move_count, action_count;
    WireMove moves[INPUT_MAX_MOVES];
    WireAction actions[INPUT_MAX_ACTIONS];
} Input;

void input_encode(Text *out, const Input *input);
void input_decode(Reader *reader, Input *input);
