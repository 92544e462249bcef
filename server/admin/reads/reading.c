#include "admin/reads/reading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "admin/internal.h"
#include "sim/items.h"

void loans_init(Loans *loans)
{
    loans->first = NULL;
    pthread_mutex_init(&loans->lock, NULL);
}

void loans_free(Loans *loans)
{
    pthread_mutex_destroy(&loans->lock);
}

bool loans_use(Loans *loans, const Defs *defs)
{
    pthread_mutex_lock(&loans->lock);
    const Reading *reading = loans->first;
    while (reading && reading->defs != defs)
        reading = reading->next;
    pthread_mutex_unlock(&loans->lock);
    return reading != NULL;
}

typedef struct {
    Loans *loans;
    Reading reading;
    Visitor *visitor;
    void *copy;
} Errand;

static void begin_reading(const AdminWorld *served, void *context)
{
    Errand *errand = context;
    const World *world = game_world(served->game);
    pthread_mutex_lock(&errand->loans->lock);
    errand->reading =
        (Reading){world->defs, world->def, served->content, world->tick, errand->loans->first};
    errand->loans->first = &errand->reading;
    pthread_mutex_unlock(&errand->loans->lock);
    if (errand->visitor)
        errand->visitor(served, errand->copy);
}

static void end_reading(Errand *errand)
{
    pthread_mutex_lock(&errand->loans->lock);
    Reading **link = &errand->loans->first;
    while (*link != &errand->reading)
        link = &(*link)->next;
    *link = errand->reading.next;
    pthread_mutex_unlock(&errand->loans->lock);
}

Answer reading_answer(Request *request, Visitor *visitor, Describer *describe, void *copy)
{
    Errand errand = {.loans = &request->admin->loans, .visitor = visitor, .copy = copy};
    if (!board_visit(&request->admin->board, request->world->name, begin_reading, &errand))
        return answer_unserved(request->world);
    Answer answer = describe(request, &errand.reading, copy);
    end_reading(&errand);
    return answer;
}

bool reading_number(Request *request, const char *name, double *number, Answer *refusal)
{
    const char *text = request_query(request, name);
    if (!text)
        return true;
    char *end;
    *number = strtod(text, &end);
    if (end != text && !*end && isfinite(*number))
        return true;
    *refusal = answer_error(HTTP_BAD_REQUEST, "`%s` must be a number", name);
    return false;
}

bool reading_count(Request *request, const char *name, uint32_t least, uint32_t most,
                   uint32_t *count, Answer *refusal)
{
    const char *text = request_query(request, name);
    if (!text)
        return true;
    unsigned long long given = strtoull(text, NULL, 10);
    *count = (uint32_t)given;
    if (*text && !text[strspn(text, "0123456789")] && given >= least && given <= most)
        return true;
    *refusal = answer_error(HTTP_BAD_REQUEST, "`%s` must be a whole number from %u to %u", name,
                            least, most);
    return false;
}

const Holding *reading_copy_items(const World *world, uint32_t inventory, Arena *arena)
{
    uint32_t count = 0;
    for (uint32_t at = inventory; at; at = items_next(world, at))
        count++;
    Holding *holdings = ARENA_NEW(arena, Holding, count + 1);
    count = 0;
    for (uint32_t at = inventory; at; at = items_next(world, at))
        holdings[count++] = *items_at(world, at);
    return holdings;
}

json_t *number_json(double number)
{
    json_int_t scaled = (json_int_t)(number * 1000 + (number < 0 ? -0.5 : 0.5));
    return scaled % 1000 ? json_real((double)scaled / 1000) : json_integer(scaled / 1000);
}

json_t *fix_json(Fix number)
{
    return number_json(fix_to_double(number));
}

json_t *degrees_json(Angle angle)
{
    return number_json(angle * 360.0 / 65536);
}

json_t *seconds_json(const Reading *reading, uint32_t ticks)
{
    return number_json((double)ticks / reading->defs->tick_rate);
}

json_t *point_json(Vec point)
{
    return json_pack("[oo]", fix_json(point.x), fix_json(point.y));
}

json_t *cells_json(const Cell *cells, uint32_t count)
{
    json_t *points = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(points, point_json(cell_centre(cells[i])));
    return points;
}

json_t *id_json(EntityId id)
{
    return id ? json_integer(id) : json_null();
}

json_t *items_json(const Defs *defs, const Holding *holdings, bool only_lent)
{
    json_t *items = json_object();
    for (const Holding *held = holdings; held->count; held++)
        if (!only_lent || held->lent)
            member_set(items, defs->items.items[held->item].name,
                       json_integer(only_lent ? held->lent : held->count));
    return items;
}

void member_set(json_t *object, const char *name, json_t *value)
{
    json_object_set_new(object, name, value ? value : json_null());
}

void member_set_place(json_t *object, Vec place)
{
    member_set(object, "x", fix_json(place.x));
    member_set(object, "y", fix_json(place.y));
}

void text_add_unclosed(Text *text, json_t *object)
{
    text_add_json(text, object);
    text->bytes[--text->length] = '\0';
}
