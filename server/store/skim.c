#include "store/skim.h"

#include <assert.h>
#include <string.h>

/* A double holds 15 digits exactly, so one division rounds as strtod does. */
enum { MOST_DIGITS = 15, MOST_HOLDINGS = 64 };

static_assert(STORE_FORMAT == 1, "the forms here are those of format 1");

/* Once `fine` is false it stays so, and all else that is read is harmless nonsense. */
typedef struct {
    const char *at, *end;
    bool fine;
} Skim;

typedef struct {
    const char *bytes;
    size_t size;
} Word;

static inline bool accept(Skim *skim, const char *literal)
{
    size_t size = strlen(literal);
    if ((size_t)(skim->end - skim->at) < size || memcmp(skim->at, literal, size) != 0)
        return false;
    skim->at += size;
    return true;
}

static inline void expect(Skim *skim, const char *literal)
{
    skim->fine &= accept(skim, literal);
}

/* Adds them to the end of `number`, and returns how many there were. */
static size_t read_digits(Skim *skim, uint64_t *number)
{
    const char *first = skim->at, *at = first;
    uint64_t value = *number;
    for (; at < skim->end && at - first <= MOST_DIGITS && *at >= '0' && *at <= '9'; at++)
        value = value * 10 + (uint64_t)(*at - '0');
    *number = value;
    skim->at = at;
    skim->fine &= at > first && at - first <= MOST_DIGITS;
    return (size_t)(at - first);
}

static uint64_t read_whole(Skim *skim)
{
    const char *first = skim->at;
    uint64_t number = 0;
    if (read_digits(skim, &number) > 1 && *first == '0')
        skim->fine = false;
    return number;
}

static double read_decimal(Skim *skim)
{
    static const double tens[MOST_DIGITS] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                             1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const char *first = skim->at;
    uint64_t number = read_whole(skim);
    expect(skim, ".");
    size_t places = read_digits(skim, &number);
    skim->fine &= skim->at - first <= MOST_DIGITS + 1;
    return skim->fine ? (double)number / tens[places] : 0;
}

static inline Fix read_fix(Skim *skim, const char *lead)
{
    expect(skim, lead);
    return fix_from_double(read_decimal(skim));
}

static Vec read_position(Skim *skim)
{
    Fix x = read_fix(skim, ",\"x\":");
    return (Vec){x, read_fix(skim, ",\"y\":")};
}

/* A string of printable ASCII with no escape. */
static Word read_word(Skim *skim)
{
    expect(skim, "\"");
    const char *first = skim->at, *at = first;
    while (at < skim->end && *at >= ' ' && *at <= '~' && *at != '"' && *at != '\\')
        at++;
    skim->at = at;
    expect(skim, "\"");
    return (Word){first, (size_t)(at - first)};
}

/* The same, as a C string. */
static void copy_word(Skim *skim, char *copy, size_t room)
{
    Word word = read_word(skim);
    skim->fine &= word.size < room;
    size_t size = skim->fine ? word.size : 0;
    memcpy(copy, word.bytes, size);
    copy[size] = '\0';
}

/* One member of `items` or `lent`. */
static Holding read_count(Skim *skim, const Defs *defs)
{
    char name[64];
    copy_word(skim, name, sizeof name);
    expect(skim, ":");
    uint64_t count = read_whole(skim);
    ItemId item = defs_find_item(defs, name);
    skim->fine &= item != NO_ID && count > 0 && count <= ITEM_MAX_COUNT;
    return (Holding){.item = item, .count = skim->fine ? (int32_t)count : 0};
}

/* They come in the order of the config, which also shows that none comes twice. */
static uint32_t read_counts(Skim *skim, const Defs *defs, Holding holdings[MOST_HOLDINGS])
{
    uint32_t count = 0;
    if (accept(skim, "}"))
        return 0;
    do {
        holdings[count] = read_count(skim, defs);
        skim->fine &= count == 0 || holdings[count].item > holdings[count - 1].item;
    } while (++count < MOST_HOLDINGS && skim->fine && accept(skim, ","));
    expect(skim, "}");
    return count;
}

static void read_lent(Skim *skim, const Defs *defs, Holding *holdings, uint32_t count)
{
    Holding lent[MOST_HOLDINGS];
    uint32_t lent_count = read_counts(skim, defs, lent), placed = 0;
    for (uint32_t i = 0; i < count && placed < lent_count; i++)
        if (holdings[i].item == lent[placed].item && holdings[i].count >= lent[placed].count)
            holdings[i].lent = lent[placed++].count;
    skim->fine &= placed == lent_count;
}

/* The items end every record. */
static bool finish(Skim *skim, const RecordReader *reader, const Holding **items, uint32_t *count)
{
    Holding holdings[MOST_HOLDINGS];
    expect(skim, ",\"items\":{");
    *count = read_counts(skim, reader->defs, holdings);
    if (accept(skim, ",\"lent\":{"))
        read_lent(skim, reader->defs, holdings, *count);
    expect(skim, "}");
    if (!skim->fine || skim->at != skim->end)
        return false;
    *items = arena_copy(reader->arena, holdings, *count, sizeof *holdings);
    return true;
}

bool skim_corpse(const RecordReader *reader, const char *text, size_t size, SavedCorpse *corpse)
{
    Skim skim = {text, text + size, true};
    char kind[64];
    expect(&skim, "{\"format\":1,\"kind\":");
    copy_word(&skim, kind, sizeof kind);
    corpse->kind = defs_find_kind(reader->defs, kind);
    corpse->position = read_position(&skim);
    expect(&skim, ",\"facing\":");
    skim.fine &= record_facing(read_decimal(&skim), &corpse->facing);
    expect(&skim, ",\"rots_at_ms\":");
    corpse->rots_at_ms = read_whole(&skim);
    corpse->container = accept(&skim, ",\"container\":true");
    return record_can_be_a_corpse(reader->defs, corpse->kind) &&
           finish(&skim, reader, &corpse->items, &corpse->item_count);
}

bool skim_character(const RecordReader *reader, const char *text, size_t size,
                    SavedCharacter *character)
{
    Skim skim = {text, text + size, true};
    *character = (SavedCharacter){0};
    expect(&skim, "{\"format\":1,\"name\":");
    copy_word(&skim, character->name, sizeof character->name);
    skim.fine &= record_is_name(character->name, strlen(character->name));
    expect(&skim, ",\"secret_hash\":");
    Word hash = read_word(&skim);
    skim.fine &= record_secret_hash(hash.bytes, hash.size, character->secret_hash);
    character->dead = accept(&skim, ",\"dead\":true");
    if (!character->dead)
        expect(&skim, ",\"dead\":false");
    character->position = read_position(&skim);
    character->health = read_fix(&skim, ",\"health\":");
    character->stamina = read_fix(&skim, ",\"stamina\":");
    character->hunger = read_fix(&skim, ",\"hunger\":");
    expect(&skim, ",\"last_action\":");
    character->last_action = read_whole(&skim);
    return finish(&skim, reader, &character->items, &character->item_count);
}
