/* guesses.h: limits the wrong passwords and tokens of each address, in a fixed amount of memory. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { GUESSES_AT_ONCE = 5, GUESS_EVERY_MS = 10000 };

typedef struct {
    uint32_t address;
    uint64_t paid_at_ms; /* When all of its wrong guesses will have been forgiven. */
} Guesser;

/* Start with a random `salt`, and the rest zeroed. An address never pays for another's guesses:
 * when its row is full, the one that owes least is forgotten. */
typedef struct {
    uint64_t salt;
    Guesser rows[1024][8];
} Guesses;

/* How long the address must wait for its next try, or 0. */
uint32_t guesses_wait_ms(const Guesses *guesses, uint32_t address, uint64_t now_ms);
void guesses_note_wrong(Guesses *guesses, uint32_t address, uint64_t now_ms);
