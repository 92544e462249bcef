/* commands.h: carrying out a step's commands. */
#pragma once
#include "ai/ai.h"

/* `groups` is scratch, which the caller keeps from step to step. */
void commands_apply(Ai *ai, Table *groups, const Command *commands, size_t count);
