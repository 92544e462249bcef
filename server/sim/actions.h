/* actions.h: what a player does besides moving. */
#pragma once
#include "sim/world.h"

/* Checks a COMMAND_ACT, carries it out, and answers it. */
void action_apply(World *world, const Command *command);
