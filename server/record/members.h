/* members.h: packing a struct from a list of its members, which the compiler holds against the
 * struct. So nobody can add a member and forget the recordings.
 *
 * IF THE BUILD STOPS with "missing initializer" in a file of this folder, add the new member to the
 * struct's list there, in the struct's order, and raise RECORDING_FORMAT if a release has the old.
 *
 * A file may be forged, so a member says which values the simulation can take. A read refuses any
 * other. What must agree between members is for sound.h.
 *
 *   X(UNDER, name, bound)          an index or an enum
 *   X(LINK, name, bound)           likewise, or all ones for none
 *   X(WITHIN, name, least, most)   a number
 *   X(INSIDE, name, grid)          a Vec or a Cell on the grid
 *   X(NEARBY, name)                a Vec that is small enough to add to or take from another
 *
 *   X(ONE, name)     a number, a Vec, a Cell, an Rng or a Leg, of which any value does no harm
 *   X(EACH, name)    a fixed array of those
 *   X(LIST, name)    an ARRAY of those
 *   X(CHARS, name)   a text in a fixed array
 *   X(APART, name)   the caller packs it, or it is rebuilt, or it does not shape the future
 *   X(BLOCK, name)   likewise, for a fixed array or a union with no name
 */
#pragma once
#include "base/codec.h"
#include "base/rng.h"
#include "grid/grid.h"
#include "grid/leg.h"
#include "record/sound.h"

#pragma GCC diagnostic error "-Wmissing-field-initializers"
#pragma GCC diagnostic error "-Wswitch"
#pragma GCC diagnostic ignored "-Wmissing-braces"

static inline void pack_vec(Codec *codec, Vec *vec)
{
    codec_i32(codec, &vec->x);
    codec_i32(codec, &vec->y);
}

static inline void pack_cell(Codec *codec, Cell *cell)
{
    codec_i16(codec, &cell->x);
    codec_i16(codec, &cell->y);
}

static inline void pack_rng(Codec *codec, Rng *rng)
{
    codec_u64(codec, &rng->state);
}

void pack_leg(Codec *codec, Leg *leg);

/* clang-format off */
#define PACK(codec, value)                                                                         \
    _Generic((value),                                                                              \
        bool: codec_bool, uint8_t: codec_u8, uint16_t: codec_u16, uint32_t: codec_u32,             \
        uint64_t: codec_u64, int8_t: codec_i8, int16_t: codec_i16, int32_t: codec_i32,             \
        int64_t: codec_i64, Vec: pack_vec, Cell: pack_cell, Rng: pack_rng, Leg: pack_leg           \
    )(codec, (void *)&(value))
/* clang-format on */

#define PACK_EACH(codec, items, count)                                                             \
    for (size_t each = 0, all = (count); each < all; each++)                                       \
    PACK(codec, (items)[each])

/* The count of an ARRAY. A read makes room for that many, zeroed. */
#define PACK_COUNT(codec, array)                                                                   \
    ((array).items = pack_count(codec, (array).items, &(array).count, &(array).capacity,           \
                                sizeof *(array).items))
void *pack_count(Codec *codec, void *items, uint32_t *count, uint32_t *capacity, size_t size);

/* An ARRAY of structs, each through a function. */
#define PACK_ARRAY(codec, array, pack)                                                             \
    do {                                                                                           \
        PACK_COUNT(codec, array);                                                                  \
        for (uint32_t each = 0; each < (array).count; each++)                                      \
            pack(codec, &(array).items[each]);                                                     \
    } while (0)

#define MEMBER_ONE(name) PACK(with, it->name);
#define MEMBER_EACH(name) PACK_EACH(with, it->name, COUNT_OF(it->name));
#define MEMBER_LIST(name)                                                                          \
    PACK_COUNT(with, it->name);                                                                    \
    PACK_EACH(with, it->name.items, it->name.count);
#define MEMBER_CHARS(name) codec_chars(with, it->name, sizeof it->name);
#define MEMBER_APART(name)
#define MEMBER_BLOCK(name)
#define MEMBER(how, ...) MEMBER_##how(__VA_ARGS__)

static inline bool pack_is_within(int64_t value, int64_t least, int64_t most)
{
    return value >= least && value <= most;
}

static inline bool pack_is_inside(const Grid *grid, Vec place)
{
    return grid_contains(grid, cell_of(place));
}

#define MEMBER_IF(name, holds)                                                                     \
    PACK(with, it->name);                                                                          \
    codec_require(with, with->out || (holds), "`" #name "` is out of range");
#define MEMBER_WITHIN(name, least, most) MEMBER_IF(name, pack_is_within(it->name, least, most))
#define MEMBER_UNDER(name, bound) MEMBER_WITHIN(name, 0, (int64_t)(bound)-1)
#define MEMBER_LINK(name, bound)                                                                   \
    MEMBER_IF(name, it->name < (bound) || it->name == (__typeof__(it->name))-1)
#define MEMBER_NEARBY(name) MEMBER_IF(name, sound_place(it->name))
/* clang-format off */
#define MEMBER_INSIDE(name, grid)                                                                  \
    MEMBER_IF(name, _Generic(it->name, Vec: pack_is_inside, Cell: grid_contains)(grid, it->name))
/* clang-format on */

#define INITIAL_ONE(name) it->name,
#define INITIAL_LIST(name) it->name,
#define INITIAL_APART(name) it->name,
#define INITIAL_EACH(name) {0},
#define INITIAL_CHARS(name) {0},
#define INITIAL_BLOCK(name) {0},
#define INITIAL_UNDER(name, bound) it->name,
#define INITIAL_LINK(name, bound) it->name,
#define INITIAL_WITHIN(name, least, most) it->name,
#define INITIAL_INSIDE(name, grid) it->name,
#define INITIAL_NEARBY(name) it->name,
#define INITIAL(how, ...) INITIAL_##how(__VA_ARGS__)

/* The value that is made and dropped is the check: it lacks whatever the list lacks. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define PACK_MEMBERS(codec, pointer, MEMBERS)                                                      \
    do {                                                                                           \
        Codec *with = (codec);                                                                     \
        __typeof__(pointer) it = (pointer);                                                        \
        (void)with;                                                                                \
        if (0)                                                                                     \
            (void)(__typeof__(*it)){MEMBERS(INITIAL)};                                             \
        MEMBERS(MEMBER)                                                                            \
    } while (0)
/* NOLINTEND(bugprone-macro-parentheses) */
