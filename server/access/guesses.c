#include "access/guesses.h"

#include "base/memory.h"
#include "base/rng.h"

static size_t row_of(const Guesses *guesses, uint32_t address)
{
    return rng_scramble(guesses->salt + address) % COUNT_OF(guesses->rows);
}

/* Its own place in its row, or else the one to take. */
static size_t place_of(const Guesses *guesses, uint32_t address)
{
    const Guesser *row = guesses->rows[row_of(guesses, address)];
    size_t least = 0;
    for (size_t i = 0; i < COUNT_OF(*guesses->rows); i++) {
        if (row[i].address == address)
            return i;
        if (row[i].paid_at_ms < row[least].paid_at_ms)
            least = i;
    }
    return least;
}

uint32_t guesses_wait_ms(const Guesses *guesses, uint32_t address, uint64_t now_ms)
{
    Guesser guesser = guesses->rows[row_of(guesses, address)][place_of(guesses, address)];
    uint64_t limit_ms = now_ms + (uint64_t)(GUESSES_AT_ONCE - 1) * GUESS_EVERY_MS;
    bool over = guesser.address == address && guesser.paid_at_ms > limit_ms;
    return over ? (uint32_t)(guesser.paid_at_ms - limit_ms) : 0;
}

void guesses_note_wrong(Guesses *guesses, uint32_t address, uint64_t now_ms)
{
    Guesser *guesser = &guesses->rows[row_of(guesses, address)][place_of(guesses, address)];
    bool owes = guesser->address == address && guesser->paid_at_ms > now_ms;
    *guesser = (Guesser){address, (owes ? guesser->paid_at_ms : now_ms) + GUESS_EVERY_MS};
}
