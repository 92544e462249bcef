/* catalogue.c: the kinds, items and flags of a world's content. */
#include "admin/internal.h"
#include "admin/reads/trees.h"

static json_t *look_json(const Look *look)
{
    json_t *value = NULL;
    switch (look->type) {
    case LOOK_NONE:
        break;
    case LOOK_BOOL:
        value = json_boolean(look->truth);
        break;
    case LOOK_INT:
        value = json_integer(look->whole);
        break;
    case LOOK_REAL:
        value = json_real(look->real);
        break;
    case LOOK_TEXT:
        value = json_string(look->text);
        break;
    case LOOK_LIST:
        value = json_array();
        for (uint32_t i = 0; i < look->count; i++)
            json_array_append_new(value, look_json(&look->members[i]));
        break;
    case LOOK_MAP:
        value = json_object();
        for (uint32_t i = 0; i < look->count; i++)
            member_set(value, look->members[i].key, look_json(&look->members[i]));
        break;
    }
    return value ? value : json_null();
}

static json_t *names_json(const Names *names)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < names->count; i++)
        json_array_append_new(list, json_string(names->items[i]));
    return list;
}

static json_t *factions_json(const Defs *defs, uint32_t factions)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < defs->factions.count; i++)
        if (factions >> i & 1)
            json_array_append_new(list, json_string(defs->factions.items[i]));
    return list;
}

static void add_state_once(json_t *list, const Defs *defs, StateId state)
{
    json_t *name = json_string(defs->states.items[state]);
    size_t at = 0;
    while (at < json_array_size(list) && !json_equal(json_array_get(list, at), name))
        at++;
    if (at == json_array_size(list))
        json_array_append(list, name);
    json_decref(name);
}

/* Its leaf states, and those that its trees report. */
static json_t *states_json(const Defs *defs, const Brain *brain)
{
    json_t *list = json_array();
    if (!brain)
        return list;
    for (uint8_t i = 0; i < brain->state_count; i++)
        if (brain->states[i].name != NO_ID && brain->states[i].initial == STATE_NONE)
            add_state_once(list, defs, brain->states[i].name);
    TreeNodes nodes = trees_list(brain);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const BrainNode *node = nodes.items[i];
        for (uint32_t j = 0; node->word->params[j].name; j++)
            if (node->word->params[j].type == PARAM_STATE && node->args[j].form == ARG_LITERAL)
                add_state_once(list, defs, (StateId)node->args[j].value);
    }
    trees_free(&nodes);
    return list;
}

static json_t *kind_json(const Defs *defs, const Kind *kind)
{
    bool lives = kind->role <= ROLE_CREATURE;
    json_t *object = json_pack("{ss ss}", "name", kind->name, "role", role_name(kind->role));
    member_set(object, "faction", lives ? json_string(defs->factions.items[kind->faction]) : NULL);
    member_set(object, "hunts", factions_json(defs, kind->hunts));
    member_set(object, "fears", factions_json(defs, kind->fears));
    member_set(object, "health", lives ? fix_json(kind->numbers[KIND_HEALTH]) : NULL);
    member_set(object, "radius", fix_json(kind->numbers[KIND_RADIUS]));
    member_set(object, "brain", kind->brain ? json_string(kind->brain->name) : NULL);
    member_set(object, "states", states_json(defs, kind->brain));
    member_set(object, "look", look_json(&kind->look));
    return object;
}

static Answer describe_catalogue(Request *request, const Reading *reading, void *copy)
{
    (void)request;
    (void)copy;
    const Defs *defs = reading->defs;
    json_t *kinds = json_array();
    for (uint32_t i = 0; i < defs->kinds.count; i++)
        json_array_append_new(kinds, kind_json(defs, &defs->kinds.items[i]));
    json_t *items = json_array();
    for (uint32_t i = 0; i < defs->items.count; i++)
        json_array_append_new(items, json_pack("{ss so}", "name", defs->items.items[i].name, "look",
                                               look_json(&defs->items.items[i].look)));
    return answer_json(HTTP_OK,
                       json_pack("{sI so so so so}", "content", (json_int_t)reading->content,
                                 "kinds", kinds, "items", items, "flags", names_json(&defs->flags),
                                 "player_flags", names_json(&defs->player_flags)));
}

static Answer get_catalogue(Request *request)
{
    return reading_answer(request, NULL, describe_catalogue, NULL);
}

const AdminRoute catalogue_routes[] = {
    {"GET", "/api/worlds/WORLD/catalogue", get_catalogue, false},
    {0},
};
