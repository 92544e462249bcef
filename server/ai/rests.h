/* rests.h: each creature reserves the cell on which it will stop, so none rests on another. */
#pragma once
#include "ai/thought.h"

/* In place of the one that it had. `holds_rest` says whether the cell was free. */
void rests_reserve(Ai *ai, Travel *travel, Cell cell);
void rests_give_up(Ai *ai, Travel *travel);

/* Whether it could rest there: floor that is not reserved by another, not a doorway, and not a
 * mimic spot unless it has claimed that. */
bool rests_vacant(const Thought *thought, Cell cell);
/* Whether another creature has reserved it. */
bool rests_reserved(const Thought *thought, Cell cell);
/* The free cell nearest to a place, on the same side of any wall. */
bool rests_find_vacant(const Thought *thought, Vec near, Cell *found);
