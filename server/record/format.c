#include "record/format.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/digest.h"

/* Past the year 9999 no clock is right, and sums of times cannot overflow below it. */
#define LATEST_MS 253402300799999U

void format_head(Codec *codec, RecordingHead *head)
{
    codec_chars(codec, head->version, sizeof head->version);
    codec_chars(codec, head->world, sizeof head->world);
    codec_u32(codec, &head->tick_rate);
    codec_u32(codec, &head->tick);
    codec_u64(codec, &head->unix_ms);
    codec_expect(codec, head->tick_rate && head->unix_ms <= LATEST_MS &&
                            text_is_printable(head->version, strlen(head->version)) &&
                            text_is_printable(head->world, strlen(head->world)));
}

void format_clock(Codec *codec, RecordingClock *clock)
{
    codec_u32(codec, &clock->tick);
    codec_u64(codec, &clock->unix_ms);
    codec_u64(codec, &clock->world_ms);
    codec_expect(codec, clock->unix_ms <= LATEST_MS);
}

void format_begin(Text *out, RecordType type, uint32_t size)
{
    Codec codec = {.out = out};
    codec_put(&codec, type);
    codec_put(&codec, size);
}

uint8_t format_mark(const World *world)
{
    uint64_t digest = 0;
    for (uint32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        digest = digest_vec(digest_add(digest, (uint64_t)event->who << 8 | event->type), event->at);
    }
    for (uint32_t i = 0; i < world->present.count; i++)
        digest =
            digest_vec(digest, world->characters.items[world->present.items[i]].walker.position);
    return (uint8_t)digest;
}

void format_put_u32(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

uint32_t format_get_u32(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

TimeText format_time(uint64_t unix_ms)
{
    TimeText when = {0};
    struct tm parts;
    gmtime_r(&(time_t){(time_t)(MIN(unix_ms, LATEST_MS) / 1000)}, &parts);
    size_t length = strftime(when.text, sizeof when.text, "%Y-%m-%dT%H:%M:%S", &parts);
    snprintf(when.text + length, sizeof when.text - length, ".%03uZ", (unsigned)(unix_ms % 1000));
    return when;
}
