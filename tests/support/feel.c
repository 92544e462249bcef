#include "support/feel.h"

#include <math.h>

#include "grid/line.h"
#include "support/test.h"

enum { SIDE = 96, STAND_OFF_CELLS = 13, LATEST_SHOT_MS = 1500, STARTLE_MOST_MS = 3000 };

LoopPlayer *feel_begin(Loop *loop, FeelLink link)
{
    loop->yard.plain_side = SIDE;
    loop_serve(loop, (const char *[]){"worlds", "plain,yard", "worlds.plain.hunger", "false",
                                      "worlds.plain.empty_corpse_seconds", "1",
                                      "worlds.plain.rot_seconds", "1", NULL});
    LoopPlayer *player = loop_join(loop, (GloamOptions){.name = "Ada", .network_seed = link.seed});
    assert_true(
        gloam_client_impair(player->client, link.loss_percent, link.latency_ms, link.jitter_ms));
    gloam_client_steer(player->client, false, 0, GLOAM_GAIT_WALK, 0);
    loop_play(loop, 2000);
    return player;
}

static double any_angle(Rng *rng)
{
    return rng_below(rng, 3600) * M_PI / 1800;
}

FeelWalk feel_walk(Loop *loop, LoopPlayer *player, Rng *rng, uint32_t seconds)
{
    const GloamStats *stats = gloam_client_stats(player->client), before = *stats;
    FeelWalk walk = {0};
    double heading = 0, curve = 0;
    for (uint64_t end_ms = loop->now_ms + seconds * (uint64_t)1000; loop->now_ms < end_ms;) {
        if (rng_below(rng, 45) == 0) {
            heading = any_angle(rng);
            curve = rng_between(rng, -2, 2) * 0.02;
        }
        heading += curve;
        gloam_client_steer(player->client, true, heading, GLOAM_GAIT_WALK, heading);
        Vec from = yard_character(&loop->yard, "Ada")->walker.position;
        loop_frame(loop);
        Vec to = yard_character(&loop->yard, "Ada")->walker.position;
        walk.cells += fix_to_double(vec_distance(from, to));
    }
    walk.moves = stats->moves - before.moves;
    walk.corrections = stats->corrections - before.corrections;
    return walk;
}

static Cell open_cell_near(const Loop *loop, Rng *rng, Cell centre, int32_t cells)
{
    for (;;) {
        Vec way = vec_from_angle((Angle)rng_next(rng), FIX(cells));
        Cell cell = cell_of(vec_add(cell_centre(centre), way));
        if (grid_walkable(&loop->yard.world->grid, cell))
            return cell;
    }
}

static void place(Loop *loop, const char *name, Cell cell)
{
    yard_queue(&loop->yard, (Command){.type = COMMAND_TELEPORT,
                                      .entity = yard_character(&loop->yard, name)->body,
                                      .teleport = cell});
}

/* A deer that fled from the shooter would run along her line of fire, and be no test at all. So
 * she stands beyond its sight, and Bo startles it from any side. */
static const Entity *start_a_deer(Loop *loop, GloamClient *client, Rng *rng)
{
    Cell at = open_cell_near(loop, rng, (Cell){SIDE / 2, SIDE / 2}, rng_between(rng, 8, 24));
    place(loop, "Ada", open_cell_near(loop, rng, at, STAND_OFF_CELLS));
    place(loop, "Bo", open_cell_near(loop, rng, at, 3));
    bool walks = rng_below(rng, 2);
    gloam_client_steer(client, walks, any_angle(rng), GLOAM_GAIT_WALK, 0);
    do
        loop_play(loop, 500);
    while (!gloam_client_self(client) || gloam_client_self(client)->reload_seconds > 0);
    yard_queue_spawn(&loop->yard, "deer", at.x, at.y);
    loop_play(loop, 50);
    return yard_find(&loop->yard, "deer", ROLE_CREATURE);
}

static bool is_running(const GloamEntity *deer)
{
    return deer && deer->gait == GLOAM_GAIT_SPRINT && hypot(deer->velocity_x, deer->velocity_y) > 4;
}

/* Returns whether it is running when the time is up. */
static bool watch(Loop *loop, const GloamClient *client, uint32_t id, uint32_t ms, FeelHunt *hunt)
{
    const Defs *defs = loop->yard.world->defs;
    double pace =
        fix_to_double(defs->kinds.items[defs_find_kind(defs, "deer")].numbers[KIND_SPEED_RUN]);
    uint64_t end_ms = loop->now_ms + STARTLE_MOST_MS;
    while (!is_running(gloam_client_entity(client, id)) && loop->now_ms < end_ms)
        loop_frame(loop);
    double x = 0, y = 0, next_x = 0, next_y = 0;
    for (end_ms = loop->now_ms + ms; loop->now_ms < end_ms;) {
        uint64_t then_ms = loop->now_ms;
        gloam_client_draw_position(client, id, &x, &y);
        loop_frame(loop);
        if (!gloam_client_draw_position(client, id, &next_x, &next_y))
            return false;
        hunt->frames++;
        hunt->jerks +=
            hypot(next_x - x, next_y - y) > 2 * pace * (double)(loop->now_ms - then_ms) / 1000;
    }
    return is_running(gloam_client_entity(client, id));
}

static Vec vec_of(double x, double y)
{
    return (Vec){(Fix)lround(x * FIX_ONE), (Fix)lround(y * FIX_ONE)};
}

/* Whether to shoot is settled from what she is shown alone, and every shot then counts. */
static void shoot(Loop *loop, LoopPlayer *player, uint32_t id, bool rewound, FeelHunt *hunt)
{
    GloamClient *client = player->client;
    const GloamSelf *self = gloam_client_self(client);
    assert_non_null(self); /* She has been dropped. */
    const GloamEntity *deer = gloam_client_entity(client, id);
    double x = 0, y = 0;
    gloam_client_draw_position(client, id, &x, &y);
    double east = x - self->predicted_x, south = y - self->predicted_y, aim = atan2(south, east);
    if (hypot(east, south) > gloam_client_item(client, self->gun)->reach - 1 ||
        !line_clear(&loop->yard.world->grid, vec_of(self->predicted_x, self->predicted_y),
                    vec_of(x, y), CELL_STOPS_SHOTS))
        return;
    bool crossing = fabs(sin(atan2(deer->velocity_y, deer->velocity_x) - aim)) > M_SQRT1_2;
    player->events.count = 0;
    gloam_client_act(client, GLOAM_ACTION_SHOOT, aim, 0, -1, rewound ? 0 : UINT32_MAX);
    gloam_client_flush(client);
    while (loop_count(player, GLOAM_EVENT_OUTCOME) == 0)
        loop_frame(loop);
    bool hit = loop_await(loop, player, GLOAM_EVENT_OUTCOME).other == id;
    hunt->shots++;
    hunt->hits += hit;
    hunt->crossing_shots += crossing;
    hunt->crossing_hits += crossing && hit;
}

FeelHunt feel_hunt(Loop *loop, LoopPlayer *player, Rng *rng, uint32_t shots, bool rewound)
{
    Yard *yard = &loop->yard;
    if (world_character_named(yard->world, "Bo") == NO_CHARACTER)
        yard_queue(yard, (Command){.type = COMMAND_JOIN, .join.name = "Bo"});
    yard_queue(yard,
               (Command){.type = COMMAND_GIVE,
                         .entity = yard_character(yard, "Ada")->body,
                         .give = {defs_find_item(yard->world->defs, "ammo"), (int32_t)shots}});
    loop_play(loop, 50);
    FeelHunt hunt = {0};
    for (uint32_t tries = 0; hunt.shots < shots; tries++) {
        assert_in_range(tries, 0, 100 * shots);
        const Entity *deer = start_a_deer(loop, player->client, rng);
        EntityId entity = deer->id;
        uint32_t id = deer->wire_id;
        if (watch(loop, player->client, id, rng_below(rng, LATEST_SHOT_MS), &hunt))
            shoot(loop, player, id, rewound, &hunt);
        yard_queue(yard,
                   (Command){.type = COMMAND_DAMAGE, .entity = entity, .damage.amount = FIX(1000)});
    }
    return hunt;
}
