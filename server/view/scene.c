#include "view/scene.h"

#include <stdlib.h>

#include "base/digest.h"
#include "base/prefetch.h"

enum { SQUARE_SHIFT = 16 + SPACE_BUCKET_BITS };

Scene scene_create(const World *world)
{
    return (Scene){.world = world,
                   .round = 1,
                   .faces = NEW(Face, world->slot_capacity),
                   .squares = NEW(Square, (size_t)world->space.columns * world->space.rows)};
}

void scene_destroy(Scene *scene)
{
    free(scene->faces);
    free(scene->squares);
    free(scene->figures.items);
    free(scene->events.items);
    text_free(&scene->records);
    free(scene->near_figures.items);
    free(scene->near_events.items);
}

/* The column and row of the square that is nearest to a place. */
static Cell square_of(const Scene *scene, Fix x, Fix y)
{
    const Space *space = &scene->world->space;
    return cell_at(MIN(MAX(x, 0) >> SQUARE_SHIFT, space->columns - 1),
                   MIN(MAX(y, 0) >> SQUARE_SHIFT, space->rows - 1));
}

static Square *square_at(const Scene *scene, Cell at)
{
    return &scene->squares[at.y * scene->world->space.columns + at.x];
}

typedef struct {
    Cell first, last;
} Block;

static Block squares_around(const Scene *scene, const Eye *eye)
{
    Vec at = eye->position;
    return (Block){square_of(scene, fix_add(at.x, -eye->radius), fix_add(at.y, -eye->radius)),
                   square_of(scene, fix_add(at.x, eye->radius), fix_add(at.y, eye->radius))};
}

void scene_stepped(Scene *scene)
{
    const World *world = scene->world;
    scene->round++;
    scene->figures.count = scene->events.count = 0;
    text_clear(&scene->records);
    for (uint32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        WireEvent told;
        if (!knowledge_event(world, event, &told))
            continue;
        Square *square = square_at(scene, square_of(scene, told.at.x, told.at.y));
        ARRAY_PUSH(scene->events,
                   (PlacedEvent){told, event->who, event->other,
                                 square->events_round == scene->round ? square->last_event : 0});
        square->events_round = scene->round;
        square->last_event = scene->events.count;
    }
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

/* All of a square's entities are asked for before the first is read, so that the waits overlap. */
static void fill(Scene *scene, Square *square, Cell at)
{
    const World *world = scene->world;
    Figures *figures = &scene->figures;
    uint32_t first = figures->count, kept = first;
    SpaceQuery query = space_bucket(&world->space, at.x, at.y);
    for (uint32_t slot; (slot = space_next(&query)) != SPACE_END;) {
        prefetch_bytes(&world->entities[slot], sizeof(Entity));
        prefetch_bytes(&scene->faces[slot], sizeof(Face));
        ARRAY_PUSH(*figures, (Figure){.slot = slot});
    }
    for (uint32_t i = first; i < figures->count; i++) {
        const Entity *entity = &world->entities[figures->items[i].slot];
        if (knowledge_in_the_open(entity))
            figures->items[kept++] = scene_figure(scene, entity);
    }
    figures->count = kept;
    square->figures_round = scene->round;
    square->first_figure = first;
    square->figure_count = kept - first;
}

Figures *scene_figures_near(Scene *scene, const Eye *eye)
{
    Figures *near = &scene->near_figures;
    const Eye own = *eye; /* A copy, which the stores below cannot be taken to change. */
    Block block = squares_around(scene, eye);
    uint32_t count = 0;
    for (Cell at = block.first; at.y <= block.last.y; at.y++) {
        for (at.x = block.first.x; at.x <= block.last.x; at.x++) {
            Square *square = square_at(scene, at);
            if (square->figures_round != scene->round)
                fill(scene, square, at);
            Figure *kept = ARRAY_RESERVE(*near, (size_t)count + square->figure_count);
            /* About half are in range, so a branch here would be mispredicted all the time. */
            const Figure *all = scene->figures.items;
            for (uint32_t i = square->first_figure, end = i + square->figure_count; i < end; i++) {
                kept[count] = all[i];
                count += knowledge_within(&own, all[i].position, own.radius);
            }
        }
    }
    near->count = count;
    return near;
}

static void add_events(Scene *scene, const Square *square, const Eye *eye)
{
    uint32_t number = square->events_round == scene->round ? square->last_event : 0;
    for (; number; number = scene->events.items[number - 1].before)
        if (knowledge_within(eye, scene->events.items[number - 1].event.at, eye->radius))
            ARRAY_PUSH(scene->near_events, number - 1);
}

const Indexes *scene_events_near(Scene *scene, const Eye *eye)
{
    enum { FEW = 8 };
    Indexes *near = &scene->near_events;
    near->count = 0;
    Block block = squares_around(scene, eye);
    for (Cell at = block.first; scene->events.count && at.y <= block.last.y; at.y++) {
        for (at.x = block.first.x; at.x <= block.last.x && near->count <= FEW; at.x++)
            add_events(scene, square_at(scene, at), eye);
    }
    if (near->count > FEW) {
        /* Where much happens, going through all of them is quicker than sorting. */
        near->count = 0;
        for (uint32_t i = 0; i < scene->events.count; i++)
            if (knowledge_within(eye, scene->events.items[i].event.at, eye->radius))
                ARRAY_PUSH(*near, i);
        return near;
    }
    for (uint32_t i = 1; i < near->count; i++) {
        uint32_t index = near->items[i], to = i;
        for (; to > 0 && near->items[to - 1] > index; to--)
            near->items[to] = near->items[to - 1];
        near->items[to] = index;
    }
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
