/* reading.h: what the read routes share. The tick thread copies what changes. Definitions never
 * change, so a route borrows them instead, and a reload keeps them until it has done. */
#pragma once
#include "admin/http.h"

/* One request's view of a world. */
typedef struct Reading {
    const Defs *defs;
    const WorldDef *def;
    uint32_t content, tick;
    struct Reading *next;
} Reading;

/* The readings that are under way. */
typedef struct {
    pthread_mutex_t lock;
    Reading *first;
} Loans;

void loans_init(Loans *loans);
void loans_free(Loans *loans);
bool loans_use(Loans *loans, const Defs *defs);

typedef Answer Describer(Request *request, const Reading *reading, void *copy);

/* Has the tick thread run `visitor`, which may be NULL, and then runs `describe` on this one. */
Answer reading_answer(Request *request, Visitor *visitor, Describer *describe, void *copy);

/* A number from the query, left as it is if not given. False after setting `refusal`. */
bool reading_number(Request *request, const char *name, double *number, Answer *refusal);
bool reading_count(Request *request, const char *name, uint32_t least, uint32_t most,
                   uint32_t *count, Answer *refusal);

/* All holdings of an inventory, in the arena, ended by one with no count. */
const Holding *reading_copy_items(const World *world, uint32_t inventory, Arena *arena);

/* To three decimals, and whole where it can be. */
json_t *number_json(double number);
json_t *fix_json(Fix number);
json_t *degrees_json(Angle angle);
json_t *seconds_json(const Reading *reading, uint32_t ticks);
json_t *point_json(Vec point);
json_t *cells_json(const Cell *cells, uint32_t count);
json_t *id_json(EntityId id); /* Null for nobody. */
json_t *items_json(const Defs *defs, const Holding *holdings, bool only_lent);

/* It releases the value, and NULL stands for null. */
void member_set(json_t *object, const char *name, json_t *value);
void member_set_place(json_t *object, Vec place);

/* An object without its closing brace, for members that are too large to build as a tree. It
 * releases the object. */
void text_add_unclosed(Text *text, json_t *object);
