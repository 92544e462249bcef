/* corpses.c: a world's corpses, by their stored ids. */
#include <stdlib.h>

#include "admin/internal.h"
#include "sim/items.h"

typedef struct {
    uint64_t record;
    KindId kind;
    Vec position;
    uint32_t first_item, item_count; /* In the list's `items`. */
} ListedCorpse;

/* Zeroed is empty. */
typedef struct {
    Names kinds, item_names; /* By id. */
    Arena arena;
    ARRAY(ListedCorpse) corpses;
    ARRAY(Holding) items;
} CorpseList;

static void corpse_list_free(CorpseList *list)
{
    free(list->corpses.items);
    free(list->items.items);
    free(list->kinds.items);
    free(list->item_names.items);
    arena_free(&list->arena);
}

static void copy_corpses(const AdminWorld *served, void *into)
{
    const World *world = game_world(served->game);
    CorpseList *list = into;
    const Defs *defs = world->defs;
    for (uint32_t i = 0; i < defs->kinds.count; i++)
        ARRAY_PUSH(list->kinds, arena_copy_text(&list->arena, defs->kinds.items[i].name));
    for (uint32_t i = 0; i < defs->items.count; i++)
        ARRAY_PUSH(list->item_names, arena_copy_text(&list->arena, defs->items.items[i].name));
    ARRAY_RESERVE(list->corpses, world->counts[ROLE_CORPSE]);
    for (uint32_t i = 0; i < world->corpses.count; i++) {
        const Corpse *corpse = &world->corpses.items[i];
        const Entity *entity = world_find(world, corpse->entity);
        if (!entity)
            continue;
        ListedCorpse copy = {.record = corpse->record,
                             .kind = entity->kind,
                             .position = entity->position,
                             .first_item = list->items.count};
        for (uint32_t at = entity->items; at; at = items_next(world, at), copy.item_count++)
            ARRAY_PUSH(list->items, *items_at(world, at));
        ARRAY_PUSH(list->corpses, copy);
    }
}

static json_t *describe_corpse(const CorpseList *list, const ListedCorpse *corpse)
{
    json_t *items = json_object();
    for (uint32_t i = 0; i < corpse->item_count; i++) {
        Holding held = list->items.items[corpse->first_item + i];
        json_object_set_new(items, list->item_names.items[held.item], json_integer(held.count));
    }
    return json_pack("{sI ss sf sf so}", "id", (json_int_t)corpse->record, "kind",
                     list->kinds.items[corpse->kind], "x", fix_to_double(corpse->position.x), "y",
                     fix_to_double(corpse->position.y), "items", items);
}

static int compare_records(const void *a, const void *b)
{
    uint64_t first = ((const ListedCorpse *)a)->record;
    uint64_t second = ((const ListedCorpse *)b)->record;
    return (first > second) - (first < second);
}

static Answer get_corpses(Request *request)
{
    CorpseList list = {0};
    if (!board_visit(&request->admin->board, request->world->name, copy_corpses, &list))
        return answer_unserved(request->world);

    if (list.corpses.count)
        qsort(list.corpses.items, list.corpses.count, sizeof *list.corpses.items, compare_records);
    /* One at a time: a tree of them all would take ten times the memory of the text. */
    Answer answer = {.status = HTTP_OK};
    text_add(&answer.body, "[");
    for (uint32_t i = 0; i < list.corpses.count; i++) {
        text_add_bytes(&answer.body, ",", i > 0);
        text_add_json(&answer.body, describe_corpse(&list, &list.corpses.items[i]));
    }
    text_add(&answer.body, "]\n");
    corpse_list_free(&list);
    return answer;
}

const AdminRoute corpse_routes[] = {
    {"GET", "/api/worlds/WORLD/corpses", get_corpses, false},
    {0},
};
