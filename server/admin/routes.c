#include "admin/routes.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

/* With no tick for this long, the server counts as hung. */
enum { HUNG_MS = 5000 };
enum { OK = 200, NOT_FOUND = 404, METHOD_NOT_ALLOWED = 405, UNAVAILABLE = 503 };

typedef struct {
    Board *board;
    Posting posting;
    const PostedWorld *world; /* The one that the path names, if it names one. */
} Question;

static int append(const char *bytes, size_t size, void *out)
{
    text_add_bytes(out, bytes, size);
    return 0;
}

/* Releases the value. */
static void add_json(Text *text, json_t *value)
{
    json_dump_callback(value, append, text, JSON_COMPACT | JSON_REAL_PRECISION(10));
    json_decref(value);
}

static Answer answer_with(unsigned status, json_t *value)
{
    Answer answer = {.status = status};
    add_json(&answer.body, value);
    text_add(&answer.body, "\n");
    return answer;
}

/* Releases the message. */
static Answer refuse(unsigned status, json_t *message)
{
    return answer_with(status, json_pack("{so}", "error", message));
}

static bool is_hung(const Posting *posting)
{
    return clock_now_ms() - posting->posted_at_ms > HUNG_MS;
}

static const char *state_of(const PostedWorld *world)
{
    if (world->served)
        return "serving";
    return world->facts.standby ? "standby" : "loading";
}

static Answer refuse_unserved(const PostedWorld *world)
{
    return refuse(UNAVAILABLE, json_sprintf("world `%s` is %s", world->name,
                                            world->facts.standby ? "on standby" : "loading"));
}

static Answer get_health(const Question *question)
{
    if (is_hung(&question->posting))
        return refuse(UNAVAILABLE, json_string("the tick loop has stopped"));
    return answer_with(OK, json_pack("{sb}", "ok", true));
}

static Answer get_readiness(const Question *question)
{
    const Posting *posting = &question->posting;
    if (posting->stopping || !posting->worlds.count)
        return refuse(UNAVAILABLE, json_string(posting->stopping ? "the server is stopping"
                                                                 : "the server is starting"));
    for (uint32_t i = 0; i < posting->worlds.count; i++) {
        const PostedWorld *world = &posting->worlds.items[i];
        if (!world->served)
            return refuse_unserved(world);
        if (!world->facts.saving)
            return refuse(UNAVAILABLE, json_sprintf("world `%s` is not saving", world->name));
    }
    return get_health(question);
}

static double thousandths(double value)
{
    return (double)(int64_t)(value * 1000) / 1000;
}

static json_t *describe_world(const PostedWorld *world)
{
    const AdminWorld *facts = &world->facts;
    json_t *object = json_object();
    json_object_set_new(object, "name", json_string(world->name));
    json_object_set_new(object, "state", json_string(state_of(world)));
    json_object_set_new(object, "width", json_integer(world->width));
    json_object_set_new(object, "height", json_integer(world->height));
    json_object_set_new(object, "tick", json_integer(world->tick));
    json_object_set_new(object, "players", json_integer(facts->players));
    json_object_set_new(object, "creatures", json_integer(world->creatures));
    json_object_set_new(object, "corpses", json_integer(world->corpses));
    json_object_set_new(object, "saving", json_boolean(facts->saving));
    json_object_set_new(object, "ticks_per_second",
                        json_real(thousandths(facts->ticks_per_second)));
    json_object_set_new(object, "tick_ms",
                        json_pack("{sf sf}", "mean", thousandths(facts->tick_mean_ms), "max",
                                  thousandths(facts->tick_max_ms)));
    return object;
}

static Answer get_worlds(const Question *question)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < question->posting.worlds.count; i++)
        json_array_append_new(list, describe_world(&question->posting.worlds.items[i]));
    return answer_with(OK, list);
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

static Answer get_corpses(const Question *question)
{
    if (!question->world->served)
        return refuse_unserved(question->world);
    CorpseList list = board_fetch_corpses(question->board, question->world->name);
    if (!list.served)
        return refuse(UNAVAILABLE, json_string("the world is not running"));

    qsort(list.corpses.items, list.corpses.count, sizeof *list.corpses.items, compare_records);
    /* One at a time: a tree of them all would take ten times the memory of the text. */
    Answer answer = {.status = OK};
    text_add(&answer.body, "[");
    for (uint32_t i = 0; i < list.corpses.count; i++) {
        text_add_bytes(&answer.body, ",", i > 0);
        add_json(&answer.body, describe_corpse(&list, &list.corpses.items[i]));
    }
    text_add(&answer.body, "]\n");
    corpse_list_free(&list);
    return answer;
}

typedef struct {
    const char *path; /* A `*` stands for a world's name. */
    Answer (*get)(const Question *question);
} AdminRoute;

static const AdminRoute routes[] = {
    {"/healthz", get_health},
    {"/readyz", get_readiness},
    {"/api/worlds", get_worlds},
    {"/api/worlds/*/corpses", get_corpses},
};

/* Sets the question's world if the pattern has one and the server knows it. */
static bool matches(const char *pattern, const char *path, Question *question)
{
    size_t before = strcspn(pattern, "*");
    if (!pattern[before])
        return strcmp(pattern, path) == 0;
    if (strncmp(pattern, path, before) != 0)
        return false;
    const char *name = path + before;
    size_t length = strcspn(name, "/");
    for (uint32_t i = 0; i < question->posting.worlds.count; i++) {
        const PostedWorld *world = &question->posting.worlds.items[i];
        const char *known = world->name;
        if (strlen(known) == length && memcmp(known, name, length) == 0)
            question->world = world;
    }
    return strcmp(pattern + before + 1, name + length) == 0;
}

static Answer route(Question *question, const char *method, const char *path)
{
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        if (!matches(routes[i].path, path, question))
            continue;
        if (strchr(routes[i].path, '*') && !question->world)
            return refuse(NOT_FOUND, json_string("no such world; /api/worlds lists them"));
        if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
            return refuse(METHOD_NOT_ALLOWED, json_string("this route takes only GET and HEAD"));
        return routes[i].get(question);
    }
    return refuse(NOT_FOUND, json_string("no such route; there are /healthz, /readyz, /api/worlds "
                                         "and /api/worlds/NAME/corpses"));
}

Answer routes_answer(Board *board, const char *method, const char *path)
{
    Question question = {.board = board, .posting = board_read(board)};
    Answer answer = route(&question, method, path);
    free(question.posting.worlds.items);
    return answer;
}
