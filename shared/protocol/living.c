#include "protocol/living.h"

static int64_t field(Reader *reader, uint32_t index, const char *name, int64_t most)
{
    return read_int(reader, reader_field(reader, index), name, 0, most);
}

static void pack_message(Text *out, const int64_t *fields, uint32_t count)
{
    pack_list(out, count);
    for (uint32_t i = 0; i < count; i++)
        pack_int(out, fields[i]);
}

void condition_encode(Text *out, const WireCondition *condition)
{
    const int64_t fields[] = {MESSAGE_CONDITION,       condition->tick,   condition->hunger,
                              condition->gun,          condition->loaded, condition->reload_ticks,
                              condition->respawn_ticks};
    pack_message(out, fields, COUNT_OF(fields));
}

WireCondition condition_decode(Reader *reader)
{
    WireCondition condition = {.tick = (uint32_t)field(reader, 1, "tick", UINT32_MAX)};
    condition.hunger = (Fix)field(reader, 2, "hunger", FIX_ONE);
    condition.gun = (int32_t)read_int(reader, reader_field(reader, 3), "gun", -1, WIRE_INDEX_MAX);
    condition.loaded = (int32_t)field(reader, 4, "loaded", INT32_MAX);
    condition.reload_ticks = (uint32_t)field(reader, 5, "reload_ticks", UINT32_MAX);
    condition.respawn_ticks = (uint32_t)field(reader, 6, "respawn_ticks", UINT32_MAX);
    return condition;
}

void sky_encode(Text *out, const WireSky *sky)
{
    const int64_t fields[] = {MESSAGE_SKY, sky->tick,        sky->hour,
                              sky->light,  sky->view_radius, sky->day_seconds};
    pack_message(out, fields, COUNT_OF(fields));
}

WireSky sky_decode(Reader *reader)
{
    WireSky sky = {.tick = (uint32_t)field(reader, 1, "tick", UINT32_MAX)};
    sky.hour = (Fix)field(reader, 2, "hour", FIX(24));
    sky.light = (Fix)field(reader, 3, "daylight", FIX_ONE);
    sky.view_radius = (Fix)field(reader, 4, "view_radius", FIX_MAX);
    sky.day_seconds = (uint32_t)field(reader, 5, "day_seconds", UINT32_MAX);
    return sky;
}

bool chat_text_is_fit(Span text)
{
    return text.size > 0 && text.size <= CHAT_MAX_BYTES && text_is_printable(text.bytes, text.size);
}

void say_encode(Text *out, Span text)
{
    pack_list(out, 2);
    pack_int(out, MESSAGE_SAY);
    pack_span(out, text);
}

Span say_decode(Reader *reader)
{
    return read_bytes(reader, reader_field(reader, 1), "text", WIRE_CLIENT_MAX_BYTES);
}

void chat_encode(Text *out, const WireChat *chat)
{
    pack_list(out, 4);
    pack_int(out, MESSAGE_CHAT);
    pack_int(out, chat->sort);
    pack_span(out, chat->name);
    pack_span(out, chat->text);
}

WireChat chat_decode(Reader *reader)
{
    WireChat chat = {.sort = (uint32_t)field(reader, 1, "sort", WIRE_INDEX_MAX)};
    chat.name = read_text(reader, reader_field(reader, 2), "name", WIRE_NAME_MAX_BYTES);
    chat.text = read_text(reader, reader_field(reader, 3), "text", WIRE_TEXT_MAX_BYTES);
    return chat;
}
