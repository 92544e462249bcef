/* Servers agree on bans by keeping, for each name or range, whichever record is the latest. So a
 * lifted ban stays as a record for a while, or a server that had not heard would bring it back. */
#include "access/bans.h"

#include <arpa/inet.h>
#include <pthread.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/fix.h"
#include "base/table.h"
#include "base/wake.h"

enum { ENDED_KEPT_MS = 24 * 3600 * 1000 };

struct Bans {
    pthread_mutex_t lock; /* Guards all below. */
    pthread_cond_t changed;
    BanList all;
    Table index_by_key;
    uint64_t prefixes; /* Bit n: some range has a prefix of n bits. */
    uint64_t version, saved_version;
    bool loaded, woken;
};

Bans *bans_create(void)
{
    if (sodium_init() < 0)
        abort();
    Bans *bans = NEW(Bans, 1);
    pthread_mutex_init(&bans->lock, NULL);
    wake_init(&bans->changed);
    return bans;
}

void bans_destroy(Bans *bans)
{
    if (!bans)
        return;
    pthread_cond_destroy(&bans->changed);
    pthread_mutex_destroy(&bans->lock);
    free(bans->all.items);
    table_free(&bans->index_by_key);
    free(bans);
}

typedef struct {
    uint32_t first, bits;
} Range;

static Range range_around(uint32_t address, uint32_t bits)
{
    return (Range){bits ? address & UINT32_MAX << (32 - bits) : 0, bits};
}

static bool range_parse(const char *text, Range *range)
{
    char host[16];
    size_t length = strcspn(text, "/");
    const char *bits = text[length] ? text + length + 1 : "32";
    size_t digits = strspn(bits, "0123456789");
    struct in_addr address;
    snprintf(host, sizeof host, "%.*s", (int)MIN(length, sizeof host - 1), text);
    if (length >= sizeof host || inet_pton(AF_INET, host, &address) != 1 || digits == 0 ||
        digits > 2 || bits[digits] || strtoul(bits, NULL, 10) > 32)
        return false;
    *range = range_around(ntohl(address.s_addr), (uint32_t)strtoul(bits, NULL, 10));
    return true;
}

static bool set_address(Ban *ban, const char *text)
{
    Range range;
    if (!range_parse(text, &range))
        return false;
    inet_ntop(AF_INET, &(struct in_addr){htonl(range.first)}, ban->address, sizeof ban->address);
    size_t length = strlen(ban->address);
    if (range.bits < 32)
        snprintf(ban->address + length, sizeof ban->address - length, "/%u", range.bits);
    return true;
}

static bool set_text(char *to, size_t most, const char *text)
{
    size_t length = strlen(text);
    if (length > most || !text_is_printable(text, length))
        return false;
    memcpy(to, text, length + 1);
    return true;
}

bool ban_make(Ban *ban, const char *name, const char *address, const char *reason, uint32_t seconds,
              Text *error)
{
    *ban = (Ban){.since_ms = clock_unix_ms()};
    ban->until_ms = seconds ? ban->since_ms + (uint64_t)seconds * 1000 : 0;
    if (!name == !address)
        text_add(error, "a ban needs either a `name` or an `address`");
    else if (name && (!*name || !set_text(ban->name, BAN_NAME_MAX_BYTES, name)))
        text_add(error, "`name` must be 1 to %d bytes of printable UTF-8", BAN_NAME_MAX_BYTES);
    else if (address && !set_address(ban, address))
        text_add(error, "`address` must be IPv4, such as 10.1.2.3 or the range 10.1.0.0/16");
    else if (reason && *reason && !set_text(ban->reason, BAN_REASON_MAX_BYTES, reason))
        text_add(error, "`reason` must be at most %d bytes of printable UTF-8",
                 BAN_REASON_MAX_BYTES);
    else
        return true;
    return false;
}

static uint64_t range_key(Range range)
{
    return (uint64_t)range.bits << 32 | range.first;
}

static uint64_t name_key(const char *name)
{
    char folded[BAN_NAME_MAX_BYTES + 1];
    text_fold(folded, sizeof folded, name);
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)folded, strlen(folded), NULL, 0);
    uint64_t key;
    memcpy(&key, hash, sizeof key);
    return key | UINT64_C(1) << 63;
}

static uint64_t key_of(const Ban *ban)
{
    Range range;
    return range_parse(ban->address, &range) ? range_key(range) : name_key(ban->name);
}

static Ban *record_at(const Bans *bans, uint64_t key)
{
    uint32_t at;
    return table_get(&bans->index_by_key, key, &at) ? &bans->all.items[at] : NULL;
}

static bool in_force(const Ban *ban, uint64_t now_ms)
{
    return ban && !ban->lifted && (!ban->until_ms || now_ms < ban->until_ms);
}

static bool is_forgotten(const Ban *ban, uint64_t now_ms)
{
    return !in_force(ban, now_ms) && now_ms > ban->since_ms + ENDED_KEPT_MS;
}

static void put(Bans *bans, uint64_t key, const Ban *ban)
{
    if (!record_at(bans, key)) {
        table_put(&bans->index_by_key, key, bans->all.count);
        ARRAY_PUSH(bans->all, *ban);
    }
    Ban *record = record_at(bans, key);
    *record = *ban;
    record->version = ++bans->version;
    if (*ban->address)
        bans->prefixes |= UINT64_C(1) << (key >> 32);
}

/* It must outrank the record that it replaces, whatever the clock of that one's server said. */
static void supersede(Bans *bans, Ban ban)
{
    const Ban *old = record_at(bans, key_of(&ban));
    if (old)
        ban.since_ms = MAX(ban.since_ms, old->since_ms + 1);
    put(bans, key_of(&ban), &ban);
    pthread_cond_broadcast(&bans->changed);
}

bool bans_add(Bans *bans, const Ban *ban)
{
    uint64_t now_ms = clock_unix_ms();
    pthread_mutex_lock(&bans->lock);
    uint32_t count = 0;
    for (uint32_t i = 0; bans->all.count >= BANS_MOST && i < bans->all.count; i++)
        count += in_force(&bans->all.items[i], now_ms);
    bool room = count < BANS_MOST || in_force(record_at(bans, key_of(ban)), now_ms);
    if (room)
        supersede(bans, *ban);
    pthread_mutex_unlock(&bans->lock);
    return room;
}

bool bans_lift(Bans *bans, const Ban *ban)
{
    Ban lifted = *ban;
    lifted.lifted = true;
    lifted.since_ms = clock_unix_ms();
    pthread_mutex_lock(&bans->lock);
    bool found = in_force(record_at(bans, key_of(ban)), lifted.since_ms);
    if (found)
        supersede(bans, lifted);
    pthread_mutex_unlock(&bans->lock);
    return found;
}

/* A whole order, so that two servers settle a tie alike. */
static int compare_bans(const void *first, const void *second)
{
    const Ban *a = first;
    const Ban *b = second;
    if (a->since_ms != b->since_ms)
        return a->since_ms < b->since_ms ? -1 : 1;
    if (a->lifted != b->lifted)
        return a->lifted ? -1 : 1;
    if (a->until_ms != b->until_ms)
        return a->until_ms < b->until_ms ? -1 : 1;
    int order = strcmp(a->name, b->name);
    order = order ? order : strcmp(a->address, b->address);
    return order ? order : strcmp(a->reason, b->reason);
}

BanList bans_since(Bans *bans, uint64_t version)
{
    BanList list = {0};
    uint64_t now_ms = clock_unix_ms();
    pthread_mutex_lock(&bans->lock);
    for (uint32_t i = 0; i < bans->all.count; i++)
        if (bans->all.items[i].version > version && in_force(&bans->all.items[i], now_ms))
            ARRAY_PUSH(list, bans->all.items[i]);
    pthread_mutex_unlock(&bans->lock);
    return list;
}

BanList bans_list(Bans *bans)
{
    BanList list = bans_since(bans, 0);
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, compare_bans);
    return list;
}

bool bans_find(Bans *bans, const char *name, uint32_t address, Ban *found)
{
    uint64_t now_ms = clock_unix_ms();
    pthread_mutex_lock(&bans->lock);
    const Ban *ban = *name && bans->all.count ? record_at(bans, name_key(name)) : NULL;
    for (uint32_t bits = 33; bits-- > 0 && !in_force(ban, now_ms);)
        if (bans->prefixes >> bits & 1)
            ban = record_at(bans, range_key(range_around(address, bits)));
    bool banned = in_force(ban, now_ms);
    if (banned)
        *found = *ban;
    pthread_mutex_unlock(&bans->lock);
    return banned;
}

bool bans_loaded(Bans *bans)
{
    pthread_mutex_lock(&bans->lock);
    bool loaded = bans->loaded;
    pthread_mutex_unlock(&bans->lock);
    return loaded;
}

uint64_t bans_version(Bans *bans)
{
    pthread_mutex_lock(&bans->lock);
    uint64_t version = bans->version;
    pthread_mutex_unlock(&bans->lock);
    return version;
}

static void forget_old(Bans *bans, uint64_t now_ms)
{
    for (uint32_t i = bans->all.count; i-- > 0;) {
        Ban *ban = &bans->all.items[i];
        if (!is_forgotten(ban, now_ms))
            continue;
        uint64_t key = key_of(ban);
        *ban = bans->all.items[--bans->all.count];
        table_put(&bans->index_by_key, key_of(ban), i);
        table_remove(&bans->index_by_key, key);
    }
}

/* The lock is taken for one record at a time, so that a hello never waits for all of them. */
BanList bans_merge(Bans *bans, const BanList *stored, uint64_t *version)
{
    for (uint32_t i = 0; i < stored->count; i++) {
        uint64_t key = key_of(&stored->items[i]);
        pthread_mutex_lock(&bans->lock);
        const Ban *own = record_at(bans, key);
        if (!own || compare_bans(&stored->items[i], own) > 0)
            put(bans, key, &stored->items[i]);
        pthread_mutex_unlock(&bans->lock);
    }
    BanList all = {0};
    pthread_mutex_lock(&bans->lock);
    forget_old(bans, clock_unix_ms());
    ARRAY_RESERVE(all, (size_t)bans->all.count + 1);
    for (; all.count < bans->all.count; all.count++)
        all.items[all.count] = bans->all.items[all.count];
    bans->loaded = true;
    *version = bans->version;
    pthread_mutex_unlock(&bans->lock);
    return all;
}

void bans_note_saved(Bans *bans, uint64_t version)
{
    pthread_mutex_lock(&bans->lock);
    bans->saved_version = version;
    pthread_cond_broadcast(&bans->changed);
    pthread_mutex_unlock(&bans->lock);
}

static struct timespec deadline_in(uint32_t ms)
{
    uint64_t end = clock_now_ms() + ms;
    return wake_deadline(end);
}

bool bans_await_saved(Bans *bans, uint32_t most_ms)
{
    struct timespec deadline = deadline_in(most_ms);
    pthread_mutex_lock(&bans->lock);
    uint64_t version = bans->version;
    while (most_ms && bans->saved_version < version &&
           pthread_cond_timedwait(&bans->changed, &bans->lock, &deadline) == 0)
        continue;
    bool saved = bans->saved_version >= version;
    pthread_mutex_unlock(&bans->lock);
    return saved;
}

void bans_await_change(Bans *bans, uint64_t version, uint32_t most_ms)
{
    struct timespec deadline = deadline_in(most_ms);
    pthread_mutex_lock(&bans->lock);
    while (bans->version <= version && !bans->woken &&
           pthread_cond_timedwait(&bans->changed, &bans->lock, &deadline) == 0)
        continue;
    bans->woken = false;
    pthread_mutex_unlock(&bans->lock);
}

void bans_wake(Bans *bans)
{
    pthread_mutex_lock(&bans->lock);
    bans->woken = true;
    pthread_cond_broadcast(&bans->changed);
    pthread_mutex_unlock(&bans->lock);
}
