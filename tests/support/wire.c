#include "support/wire.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "support/test.h"

Text wire_from_hex(const char *hex)
{
    Text bytes = {0};
    for (; isspace((unsigned char)*hex) || isxdigit((unsigned char)*hex); hex++) {
        if (isspace((unsigned char)*hex))
            continue;
        char pair[] = {hex[0], hex[1], '\0'};
        uint8_t byte = (uint8_t)strtoul(pair, NULL, 16);
        text_add_bytes(&bytes, &byte, 1);
        hex++;
    }
    return bytes;
}

static void pack_json(Text *out, json_t *value)
{
    const char *key = NULL;
    size_t index = 0;
    json_t *member = json_object_get(value, "bin");
    if (member) {
        Text bytes = wire_from_hex(json_string_value(member));
        pack_bytes(out, (Span){bytes.bytes, bytes.length});
        text_free(&bytes);
    } else if (json_is_object(value)) {
        pack_map(out, (uint32_t)json_object_size(value));
        json_object_foreach (value, key, member) {
            pack_text(out, key);
            pack_json(out, member);
        }
    } else if (json_is_array(value)) {
        pack_list(out, (uint32_t)json_array_size(value));
        json_array_foreach (value, index, member)
            pack_json(out, member);
    } else if (json_is_string(value)) {
        pack_text(out, json_string_value(value));
    } else if (json_is_integer(value)) {
        pack_int(out, json_integer_value(value));
    } else if (json_is_real(value)) {
        pack_real(out, json_real_value(value));
    } else if (json_is_boolean(value)) {
        pack_bool(out, json_is_true(value));
    } else {
        text_add_bytes(out, "\xc0", 1);
    }
}

Text wire_from_json(const char *format, ...)
{
    Text json = {0}, packet = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&json, format, arguments);
    va_end(arguments);
    json_error_t error;
    json_t *value = json_loads(text_get(&json), JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &error);
    if (!value)
        fail_msg("%s: %s", text_get(&json), error.text);
    pack_json(&packet, value);
    json_decref(value);
    text_free(&json);
    return packet;
}

static Text read_page(void)
{
    Text page = {0};
    char block[4096];
    FILE *file = fopen(GLOAM_SOURCE_DIR "/docs/protocol.md", "r");
    assert_non_null(file);
    for (size_t size; (size = fread(block, 1, sizeof block, file));)
        text_add_bytes(&page, block, size);
    fclose(file);
    return page;
}

Text wire_example(const char *name)
{
    Text page = read_page(), fence = {0}, bytes = {0};
    text_add(&fence, "```wire %s\n", name);
    const char *start = strstr(text_get(&page), text_get(&fence));
    const char *hex = start ? strstr(start, "\n\n") : NULL;
    if (hex) {
        Text shown = wire_from_json("%s", start + fence.length);
        bytes = wire_from_hex(hex);
        assert_int_equal(bytes.length, shown.length);
        assert_memory_equal(bytes.bytes, shown.bytes, shown.length);
        text_free(&shown);
    } else {
        fail_msg("the page has no example named %s", name);
    }
    text_free(&page);
    text_free(&fence);
    return bytes;
}

uint32_t wire_example_count(void)
{
    Text page = read_page();
    uint32_t count = 0;
    for (const char *at = text_get(&page); (at = strstr(at, "```wire ")); at++)
        count++;
    text_free(&page);
    return count;
}

Text wire_mutate(Rng *rng, const Text *packet)
{
    /* The first bytes of the forms that declare sizes, and the edges of the small ones. */
    static const uint8_t telling[] = {0x00, 0x7f, 0x80, 0x90, 0x9f, 0xa0, 0xc0, 0xc1, 0xc3, 0xc6,
                                      0xca, 0xcb, 0xce, 0xcf, 0xd3, 0xdb, 0xdd, 0xdf, 0xff};
    Text copy = {0};
    uint32_t odds = packet->length / (1 + rng_below(rng, 3)) + 1;
    for (uint32_t i = 0; i < packet->length; i++) {
        uint8_t byte = (uint8_t)packet->bytes[i];
        uint32_t change = rng_below(rng, odds) ? UINT32_MAX : rng_below(rng, 8);
        if (change == 0)
            continue;
        if (change == 1)
            text_add_bytes(&copy, &byte, 1);
        if (change <= 3)
            byte = telling[rng_below(rng, COUNT_OF(telling))];
        else if (change < 8)
            byte ^= (uint8_t)(1U << rng_below(rng, 8));
        text_add_bytes(&copy, &byte, 1);
    }
    /* No spare room, so that a sanitizer sees any read past the end. */
    copy.bytes = memory_resize(copy.bytes, copy.length, 1);
    copy.capacity = copy.length;
    return copy;
}

bool wire_holds_id(const Text *packet, uint32_t id)
{
    Text packed = {0};
    pack_int(&packed, id);
    bool found =
        packet->length && memmem(packet->bytes, packet->length, packed.bytes, packed.length);
    text_free(&packed);
    return found;
}

void wire_encode_snapshot(Text *out, const Snapshot *snapshot)
{
    const uint32_t tick = snapshot->header.tick;
    SnapshotParts parts = {.counts = {snapshot->has_self, snapshot->entities.count,
                                      snapshot->moves.count, snapshot->removed.count,
                                      snapshot->events.count}};
    Text values = {0};
    if (snapshot->has_self)
        self_encode(&parts.bytes[PART_SELF], &snapshot->self);
    for (uint32_t i = 0; i < snapshot->entities.count; i++) {
        const WireEntity *entity = &snapshot->entities.items[i];
        text_clear(&values);
        motion_encode(&values, &entity->motion, tick);
        details_encode(&values, &entity->details);
        entity_record_encode(&parts.bytes[PART_ENTITIES], (Span){values.bytes, values.length},
                             &entity->extras, snapshot->stacks.items);
    }
    for (uint32_t i = 0; i < snapshot->moves.count; i++)
        move_record_encode(&parts.bytes[PART_MOVES], &snapshot->moves.items[i], tick);
    for (uint32_t i = 0; i < snapshot->removed.count; i++)
        pack_int(&parts.bytes[PART_REMOVED], snapshot->removed.items[i]);
    for (uint32_t i = 0; i < snapshot->events.count; i++)
        event_encode(&parts.bytes[PART_EVENTS], &snapshot->events.items[i], tick);
    snapshot_encode(out, snapshot->header, &parts);
    for (int part = 0; part < PART_COUNT; part++)
        text_free(&parts.bytes[part]);
    text_free(&values);
}
