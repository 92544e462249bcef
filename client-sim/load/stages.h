/* stages.h: how many clients should be in at each moment of a run. */
#pragma once
#include "base/memory.h"
#include "base/text.h"

/* It goes in a straight line from where the last one ended, or from 0, to `clients`. */
typedef struct {
    uint64_t ms;
    uint32_t clients;
} Stage;

typedef ARRAY(Stage) Stages;

/* Adds one, written as "1m30s:500". False after adding the cause to `error`. */
bool stages_add(Stages *stages, const char *text, Text *error);
uint32_t stages_clients_at(const Stages *stages, uint64_t ms);
uint32_t stages_most_clients(const Stages *stages);
uint64_t stages_ms(const Stages *stages);
/* Of the steepest rise, in clients a second. A jump, which takes no time, does not count. */
double stages_steepest(const Stages *stages);
