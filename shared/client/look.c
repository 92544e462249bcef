#include "client/look.h"

struct GloamLook {
    const char *key, *text;
    double number;
    const GloamLook *members;
    uint32_t count;
    bool is_number;
};

const char *span_copy(Arena *arena, Span text)
{
    char *copy = ARENA_NEW(arena, char, (size_t)text.size + 1);
    return text.size ? memcpy(copy, text.bytes, text.size) : copy;
}

static const char *text_of(Arena *arena, Value value)
{
    if (value->type != MSGPACK_OBJECT_STR)
        return NULL;
    return span_copy(arena, (Span){value->via.str.ptr, value->via.str.size});
}

static bool number_of(Value value, double *number)
{
    if (value->type == MSGPACK_OBJECT_BOOLEAN)
        *number = value->via.boolean;
    else if (value->type == MSGPACK_OBJECT_POSITIVE_INTEGER)
        *number = (double)value->via.u64;
    else if (value->type == MSGPACK_OBJECT_NEGATIVE_INTEGER)
        *number = (double)value->via.i64;
    else if (value->type == MSGPACK_OBJECT_FLOAT32 || value->type == MSGPACK_OBJECT_FLOAT64)
        *number = value->via.f64;
    else
        return false;
    return true;
}

/* The reader has bounded the depth. */
static void fill(Arena *arena, GloamLook *look, Value value)
{
    look->text = text_of(arena, value);
    look->is_number = number_of(value, &look->number);
    bool is_map = value->type == MSGPACK_OBJECT_MAP;
    if (!is_map && value->type != MSGPACK_OBJECT_ARRAY)
        return;
    look->count = is_map ? value->via.map.size : value->via.array.size;
    GloamLook *members = ARENA_NEW(arena, GloamLook, look->count);
    look->members = members;
    for (uint32_t i = 0; i < look->count; i++) {
        members[i].key = is_map ? text_of(arena, &value->via.map.ptr[i].key) : NULL;
        fill(arena, &members[i], is_map ? &value->via.map.ptr[i].val : &value->via.array.ptr[i]);
    }
}

const GloamLook *look_copy(Arena *arena, Value value)
{
    if (!value)
        return NULL;
    GloamLook *look = ARENA_NEW(arena, GloamLook, 1);
    fill(arena, look, value);
    return look;
}

const GloamLook *gloam_look_get(const GloamLook *look, const char *key)
{
    for (uint32_t i = 0; look && key && i < look->count; i++)
        if (look->members[i].key && strcmp(look->members[i].key, key) == 0)
            return &look->members[i];
    return NULL;
}

const GloamLook *gloam_look_at(const GloamLook *look, uint32_t index)
{
    return look && index < look->count ? &look->members[index] : NULL;
}

const char *gloam_look_key(const GloamLook *look)
{
    return look ? look->key : NULL;
}

const char *gloam_look_text(const GloamLook *look, const char *otherwise)
{
    return look && look->text ? look->text : otherwise;
}

double gloam_look_number(const GloamLook *look, double otherwise)
{
    return look && look->is_number ? look->number : otherwise;
}
