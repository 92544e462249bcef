#include "view/scene.h"

#include <stdlib.h>

#include "base/digest.h"
#include "base/prefetch.h"

static size_t covered_words(const Space *space)
{
    return ((size_t)space->columns * space->rows + 63) / 64;
}

Scene scene_create(const World *world)
{
    return (Scene){.world = world,
                   .round = 1,
                   .faces = NEW(Face, world->slot_capacity),
                   .covered = NEW(uint64_t, covered_words(&world->space)),
                   .squares = NEW(Square, (size_t)world->space.columns * world->space.rows)};
}

void scene_destroy(Scene *scene)
{
    free(scene->faces);
    free(scene->covered);
    free(scene->squares);
    free(scene->figures.items);
    free(scene->unsorted.items);
    free(scene->events.items);
    text_free(&scene->records);
    free(scene->near_figures.items);
    free(scene->near_events.items);
}

/* Of the nearest, for a place that is off the map. */
static uint32_t square_of(const Scene *scene, Vec place)
{
    const Space *space = &scene->world->space;
    const int shift = 16 + SPACE_BUCKET_BITS;
    return (uint32_t)(MIN(MAX(place.y, 0) >> shift, space->rows - 1) * space->columns +
                      MIN(MAX(place.x, 0) >> shift, space->columns - 1));
}

static bool is_covered(const Scene *scene, uint32_t square)
{
    return scene->covered[square / 64] >> square % 64 & 1;
}

/* News is decided by these digests of what is public, never by `changed` itself, or a disguise
 * would give itself away by being sent again. */
static void take_digests(const World *world, const Entity *entity, Face *face)
{
    WireMotion motion = knowledge_motion(world, entity, 0);
    uint64_t digest = digest_vec(digest_vec(0, motion.leg.origin), motion.leg.velocity);
    digest = digest_add(digest, (uint64_t)motion.leg.start << 32 | motion.leg.ticks);
    face->motion = digest_add(digest, (uint64_t)motion.facing << 8 | motion.gait);

    WireDetails details = knowledge_details(world, entity);
    digest = digest_add(digest_add(0, details.flags), (uint64_t)details.kind << 16 | details.state);
    face->details = digest_add(digest, (uint64_t)details.mood << 8 | details.health);
}

Figure scene_figure(Scene *scene, const Entity *entity)
{
    const World *world = scene->world;
    uint32_t slot = entity_slot(entity->id);
    Face *face = &scene->faces[slot];
    bool moving = leg_moving(&entity->leg, world->tick);
    bool touched = face->wire_id != entity->wire_id || face->moving != moving ||
                   face->changed != entity->changed || face->flags != entity->flags;
    if (touched) {
        face->wire_id = entity->wire_id;
        face->changed = entity->changed;
        face->flags = entity->flags;
        face->moving = moving;
        take_digests(world, entity, face);
    }
    Privy privy = knowledge_privy(world, entity);
    if (touched || privy.sort != face->privy.sort || privy.digest != face->privy.digest)
        face->edition = MAX((face->edition & ~EDITION_HAS_PRIVY) + EDITION_STEP, EDITION_STEP) |
                        (privy.sort != PRIVY_NOTHING);
    if (privy.sort != PRIVY_NOTHING || face->privy.sort != PRIVY_NOTHING)
        face->privy = privy;
    return (Figure){entity->position, slot, face->edition};
}

static void cover(Scene *scene, Vec centre, Fix radius)
{
    const Space *space = &scene->world->space;
    SpaceBox box = space_box(space, centre, radius);
    for (int32_t row = box.first_row; row <= box.last_row; row++) {
        for (int32_t column = box.first_column; column <= box.last_column; column++) {
            uint32_t square = (uint32_t)(row * space->columns + column);
            scene->covered[square / 64] |= (uint64_t)1 << square % 64;
            scene->squares[square] = (Square){0};
        }
    }
}

/* By slot, since memory is read several times as fast in order as here and there. */
static void collect_figures(Scene *scene)
{
    const World *world = scene->world;
    scene->unsorted.count = 0;
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        uint32_t square = square_of(scene, world->space.nodes[slot].position);
        const Entity *entity = &world->entities[slot];
        if (is_covered(scene, square) && entity->id && knowledge_in_the_open(entity)) {
            ARRAY_PUSH(scene->unsorted, scene_figure(scene, entity));
            scene->squares[square].figure_count++;
        }
    }
}

static void sort_figures(Scene *scene)
{
    uint32_t count = 0;
    for (size_t word = 0; word < covered_words(&scene->world->space); word++) {
        for (uint64_t bits = scene->covered[word]; bits; bits &= bits - 1) {
            Square *square = &scene->squares[word * 64 + (size_t)__builtin_ctzll(bits)];
            square->first_figure = count;
            count += square->figure_count;
            square->figure_count = 0;
        }
    }
    ARRAY_RESERVE(scene->figures, count);
    for (uint32_t i = 0; i < count; i++) {
        Square *square = &scene->squares[square_of(scene, scene->unsorted.items[i].position)];
        scene->figures.items[square->first_figure + square->figure_count++] =
            scene->unsorted.items[i];
    }
}

static void collect_events(Scene *scene)
{
    const World *world = scene->world;
    scene->events.count = 0;
    for (uint32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        uint32_t square = square_of(scene, event->at);
        WireEvent told;
        if (!is_covered(scene, square) || !knowledge_event(world, event, &told))
            continue;
        ARRAY_PUSH(scene->events, (PlacedEvent){told, event->who, event->other,
                                                scene->squares[square].last_event});
        scene->squares[square].last_event = scene->events.count;
    }
}

void scene_stepped(Scene *scene)
{
    scene->round++;
    scene->built = false;
    text_clear(&scene->records);
}

/* For that eye, and for all who are present. */
static void build(Scene *scene, const Eye *eye)
{
    const World *world = scene->world;
    memset(scene->covered, 0, covered_words(&world->space) * sizeof *scene->covered);
    cover(scene, eye->position, eye->radius);
    for (uint32_t i = 0; i < world->present.count; i++)
        cover(scene, world->characters.items[world->present.items[i]].walker.position, eye->radius);
    collect_figures(scene);
    sort_figures(scene);
    collect_events(scene);
    scene->radius = eye->radius;
    scene->built = true;
}

Figures *scene_figures_near(Scene *scene, const Eye *eye)
{
    if (!scene->built || !eye->character->present)
        build(scene, eye);
    const Space *space = &scene->world->space;
    const Eye own = *eye; /* A copy, which the stores below cannot be taken to change. */
    const Figure *all = scene->figures.items;
    SpaceBox box = space_box(space, own.position, own.radius);
    uint32_t count = 0;
    for (int32_t row = box.first_row; row <= box.last_row; row++) {
        uint32_t first = (uint32_t)(row * space->columns + box.first_column);
        uint32_t last = (uint32_t)(row * space->columns + box.last_column);
        uint32_t at = scene->squares[first].first_figure;
        uint32_t end = scene->squares[last].first_figure + scene->squares[last].figure_count;
        Figure *kept = ARRAY_RESERVE(scene->near_figures, (size_t)count + end - at);
        /* About half are in range, so a branch here would be mispredicted all the time. */
        for (; at < end; at++) {
            kept[count] = all[at];
            count += knowledge_within(&own, all[at].position, own.radius);
        }
    }
    scene->near_figures.count = count;
    return &scene->near_figures;
}

void scene_prefetch_squares(const Scene *scene, Vec place)
{
    const Space *space = &scene->world->space;
    SpaceBox box = space_box(space, place, scene->radius);
    for (int32_t row = box.first_row; row <= box.last_row; row++) {
        prefetch(&scene->squares[row * space->columns + box.first_column]);
        prefetch(&scene->squares[row * space->columns + box.last_column]);
    }
}

void scene_prefetch_figures(const Scene *scene, Vec place)
{
    const Space *space = &scene->world->space;
    SpaceBox box = space_box(space, place, scene->radius);
    for (int32_t row = box.first_row; scene->built && row <= box.last_row; row++) {
        const Square *last = &scene->squares[row * space->columns + box.last_column];
        uint32_t at = scene->squares[row * space->columns + box.first_column].first_figure;
        uint32_t end = MIN(last->first_figure + last->figure_count, scene->figures.capacity);
        if (at < end)
            prefetch_bytes(&scene->figures.items[at], (end - at) * sizeof(Figure));
    }
}

static void add_if_near(Scene *scene, const Eye *eye, uint32_t index)
{
    if (knowledge_within(eye, scene->events.items[index].event.at, eye->radius))
        ARRAY_PUSH(scene->near_events, index);
}

static void sort_few(Indexes *indexes)
{
    for (uint32_t i = 1; i < indexes->count; i++) {
        uint32_t index = indexes->items[i], to = i;
        for (; to > 0 && indexes->items[to - 1] > index; to--)
            indexes->items[to] = indexes->items[to - 1];
        indexes->items[to] = index;
    }
}

const Indexes *scene_events_near(Scene *scene, const Eye *eye)
{
    enum { FEW = 16 };
    const Space *space = &scene->world->space;
    Indexes *near = &scene->near_events;
    near->count = 0;
    SpaceBox box = space_box(space, eye->position, eye->radius);
    for (int32_t row = box.first_row; scene->events.count && row <= box.last_row; row++)
        for (int32_t column = box.first_column; column <= box.last_column; column++)
            for (uint32_t number = scene->squares[row * space->columns + column].last_event;
                 number && near->count <= FEW; number = scene->events.items[number - 1].before)
                add_if_near(scene, eye, number - 1);
    if (near->count <= FEW) {
        sort_few(near);
        return near;
    }
    /* Where much happens, going through all of them is quicker than sorting. */
    near->count = 0;
    for (uint32_t i = 0; i < scene->events.count; i++)
        add_if_near(scene, eye, i);
    return near;
}

static void encode(Scene *scene, uint32_t slot)
{
    const World *world = scene->world;
    Face *face = &scene->faces[slot];
    WireMotion motion = knowledge_motion(world, &world->entities[slot], world->tick);
    WireDetails details = knowledge_details(world, &world->entities[slot]);
    face->encoded_round = scene->round;
    face->offset = scene->records.length;
    move_record_encode(&scene->records, &motion, world->tick);
    face->move_size = (uint8_t)(scene->records.length - face->offset);
    motion_encode(&scene->records, &motion, world->tick);
    details_encode(&scene->records, &details);
    face->whole_size = (uint8_t)(scene->records.length - face->offset - face->move_size);
}

Span scene_move(Scene *scene, uint32_t slot)
{
    const Face *face = &scene->faces[slot];
    if (face->encoded_round != scene->round)
        encode(scene, slot);
    return (Span){scene->records.bytes + face->offset, face->move_size};
}

Span scene_whole(Scene *scene, uint32_t slot)
{
    Span move = scene_move(scene, slot);
    return (Span){move.bytes + move.size, scene->faces[slot].whole_size};
}
