/* entities.c: what stands in a box of a world. */
#include <float.h>
#include <inttypes.h>

#include "admin/internal.h"
#include "admin/reads/survey.h"

enum { USUAL_LIMIT = 2000, MOST_LIMIT = 20000 };

static const char *const list_names[ROLE_COUNT] = {[ROLE_PLAYER] = "players",
                                                   [ROLE_CREATURE] = "creatures",
                                                   [ROLE_CORPSE] = "corpses",
                                                   [ROLE_DOOR] = "doors",
                                                   [ROLE_PROP] = "props"};

/* A page asks for thousands of lines several times a second, so they are printed, not built. The
 * names in content need no escaping. */

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static void add_number(Text *out, const char *name, double number)
{
    uint64_t scaled = (uint64_t)(MAX(number, 0) * 1000 + 0.5); /* NOLINT(*-roundings) */
    text_add(out, ",\"%s\":%" PRIu64, name, scaled / 1000);
    char decimals[] = {'.', (char)('0' + scaled / 100 % 10), (char)('0' + scaled / 10 % 10),
                       (char)('0' + scaled % 10)};
    size_t length = sizeof decimals;
    while (length && (decimals[length - 1] == '0' || length == 1))
        length--;
    text_add_bytes(out, decimals, length);
}

static void add_creature(Text *out, const Defs *defs, const Entity *entity)
{
    text_add(out, ",\"mood\":\"%s\",\"group\":%u,\"frozen\":%s,\"asleep\":%s",
             mood_name(entity->mood), entity->part, truth(entity->flags & ENTITY_FROZEN),
             truth(entity->flags & ENTITY_ASLEEP));
    if (entity->target)
        text_add(out, ",\"target\":%u", entity->target);
    else
        text_add(out, ",\"target\":null");
    if (entity_disguised(entity))
        text_add(out, ",\"disguise\":\"%s\"", defs->kinds.items[entity->shown].name);
    else
        text_add(out, ",\"disguise\":null");
}

void surveyed_add_members(Text *out, const Defs *defs, const Surveyed *surveyed)
{
    const Entity *entity = &surveyed->entity;
    text_add(out, "\"id\":%u,\"kind\":\"%s\"", entity->id, defs->kinds.items[entity->kind].name);
    add_number(out, "x", fix_to_double(entity->position.x));
    add_number(out, "y", fix_to_double(entity->position.y));
    add_number(out, "facing", entity->facing * 360.0 / 65536);
    if (entity->role <= ROLE_CREATURE)
        add_number(out, "health", fix_to_double(entity->health));
    if (entity->role <= ROLE_CREATURE || entity->role == ROLE_DOOR)
        text_add(out, ",\"state\":\"%s\"", defs->states.items[entity->state]);

    if (entity->role == ROLE_CREATURE) {
        add_creature(out, defs, entity);
    } else if (entity->role == ROLE_PLAYER) {
        text_add(out, ",\"online\":%s,\"name\":", truth(surveyed->player.online));
        text_add_json(out, json_pack("s", surveyed->player.name));
    } else if (entity->role == ROLE_CORPSE) {
        text_add(out, ",\"record\":%" PRIu64 ",\"container\":%s", surveyed->corpse.record,
                 truth(surveyed->corpse.container));
    } else if (entity->role == ROLE_DOOR) {
        text_add(out, ",\"locked\":%s", truth(surveyed->locked));
    }
}

static json_t *census_json(const Defs *defs, const Survey *survey)
{
    json_t *list = json_array();
    for (uint32_t kind = 0; kind < defs->kinds.count; kind++)
        for (uint32_t state = 0; survey->census[kind] && state < defs->states.count; state++)
            if (survey->census[kind][state])
                json_array_append_new(list,
                                      json_pack("{ss ss si}", "kind", defs->kinds.items[kind].name,
                                                "state", defs->states.items[state], "count",
                                                (int)survey->census[kind][state]));
    return list;
}

static json_t *summary_json(const Reading *reading, const Survey *survey)
{
    json_t *totals = json_object();
    bool truncated = false;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        member_set(totals, list_names[role], json_integer(survey->totals[role]));
        truncated |= survey->counts[role] < survey->totals[role];
    }
    return json_pack("{sI sI so so sb so so}", "content", (json_int_t)reading->content, "tick",
                     (json_int_t)reading->tick, "hour", fix_json(survey->hour), "daylight",
                     fix_json(survey->daylight), "truncated", truncated, "total", totals, "census",
                     census_json(reading->defs, survey));
}

static Answer describe_entities(Request *request, const Reading *reading, void *copy)
{
    (void)request;
    const Survey *survey = copy;
    if (survey->kind && defs_find_kind(reading->defs, survey->kind) == NO_ID)
        return answer_error(HTTP_BAD_REQUEST, "there is no kind `%.64s`; the catalogue lists them",
                            survey->kind);
    if (!survey->state_exists)
        return answer_error(HTTP_BAD_REQUEST, "there is no state `%.64s`; the catalogue lists them",
                            survey->state);
    Answer answer = {.status = HTTP_OK};
    Text *out = &answer.body;
    text_add_unclosed(out, summary_json(reading, survey));
    for (Role role = 0; role < ROLE_COUNT; role++) {
        text_add(out, ",\"%s\":[", list_names[role]);
        for (uint32_t i = 0; i < survey->counts[role]; i++) {
            text_add(out, "%s{", i ? "," : "");
            surveyed_add_members(out, reading->defs, &survey->lists[role][i]);
            text_add_bytes(out, "}", 1);
        }
        text_add(out, "]");
    }
    text_add(out, "}\n");
    return answer;
}

/* With no size, the box runs to the map's edge. */
static bool read_side(Request *request, const char *start_name, const char *size_name, Fix *low,
                      Fix *high, Answer *refusal)
{
    double start = 0;
    double size = DBL_MAX;
    if (!reading_number(request, start_name, &start, refusal) ||
        !reading_number(request, size_name, &size, refusal))
        return false;
    if (size < 0)
        *refusal = answer_error(HTTP_BAD_REQUEST, "`%s` must not be negative", size_name);
    *low = fix_from_double(start);
    *high = fix_from_double(start + size);
    return size >= 0;
}

static Answer get_entities(Request *request)
{
    Survey survey = {.kind = request_query(request, "kind"),
                     .state = request_query(request, "state"),
                     .limit = USUAL_LIMIT,
                     .arena = &request->arena};
    Answer refusal;
    if (!read_side(request, "x", "width", &survey.low.x, &survey.high.x, &refusal) ||
        !read_side(request, "y", "height", &survey.low.y, &survey.high.y, &refusal) ||
        !reading_count(request, "limit", 0, MOST_LIMIT, &survey.limit, &refusal))
        return refusal;
    return reading_answer(request, survey_take, describe_entities, &survey);
}

const AdminRoute entity_routes[] = {
    {"GET", "/api/worlds/WORLD/entities", get_entities, false},
    {0},
};
