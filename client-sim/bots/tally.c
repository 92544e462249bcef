#include "bots/tally.h"

#include <stdlib.h>
#include <string.h>

/* A server can word each refusal differently. Past this many, the reason alone tells them apart. */
enum { WORDINGS_MOST = 16 };

static void add_problems(Tally *tally, int32_t reason, const char *text, uint32_t count)
{
    for (uint32_t i = 0; i < tally->problems.count; i++) {
        Problem *known = &tally->problems.items[i];
        if (known->reason == reason &&
            (tally->problems.count >= WORDINGS_MOST || strcmp(known->text, text) == 0)) {
            known->count += count;
            return;
        }
    }
    ARRAY_PUSH(tally->problems, (Problem){reason, memory_copy_text(text), count});
}

void tally_add_problem(Tally *tally, int32_t reason, const char *text)
{
    add_problems(tally, reason, text, 1);
}

static void add_crowd(Tally *tally, const char *world, uint32_t count)
{
    uint32_t at = 0;
    while (at < tally->worlds.count && strcmp(tally->worlds.items[at].world, world) != 0)
        at++;
    if (at == tally->worlds.count)
        ARRAY_PUSH(tally->worlds, (Crowd){memory_copy_text(world), 0});
    tally->worlds.items[at].count += count;
}

void tally_add_to_world(Tally *tally, const char *world)
{
    add_crowd(tally, world, 1);
}

void tally_merge(Tally *into, const Tally *from)
{
    into->visits += from->visits;
    into->left += from->left;
    into->vanished += from->vanished;
    into->playing += from->playing;
    into->connected += from->connected;
    into->dropped += from->dropped;
    into->failed += from->failed;
    into->still_out += from->still_out;
    into->rejoins += from->rejoins;
    into->moves += from->moves;
    into->played_ns += from->played_ns;
    into->server_ticks += from->server_ticks;
    into->server_ticks_ns += from->server_ticks_ns;
    into->bytes_down += from->bytes_down;
    into->bytes_up += from->bytes_up;
    into->datagrams_down += from->datagrams_down;
    into->datagrams_up += from->datagrams_up;
    into->views += from->views;
    into->entities_viewed += from->entities_viewed;
    into->inputs += from->inputs;
    into->inputs_unacknowledged += from->inputs_unacknowledged;
    into->moves_predicted += from->moves_predicted;
    into->corrections += from->corrections;
    into->snaps += from->snaps;
    into->shots += from->shots;
    into->strikes += from->strikes;
    into->hits += from->hits;
    into->kills += from->kills;
    into->deaths += from->deaths;
    into->harvests += from->harvests;
    into->harvests_saved += from->harvests_saved;
    into->harvests_undone += from->harvests_undone;
    into->doors += from->doors;
    into->hides += from->hides;
    into->covers += from->covers;
    into->tick_rate = from->tick_rate ? from->tick_rate : into->tick_rate;
    histogram_merge(&into->input_latency_us, &from->input_latency_us);
    histogram_merge(&into->join_us, &from->join_us);
    histogram_merge(&into->out_of_play_us, &from->out_of_play_us);
    histogram_merge(&into->lag_us, &from->lag_us);
    for (uint32_t i = 0; i < from->worlds.count; i++)
        add_crowd(into, from->worlds.items[i].world, from->worlds.items[i].count);
    for (uint32_t i = 0; i < from->problems.count; i++) {
        const Problem *problem = &from->problems.items[i];
        add_problems(into, problem->reason, problem->text, problem->count);
    }
}

void tally_free(Tally *tally)
{
    for (uint32_t i = 0; i < tally->worlds.count; i++)
        free(tally->worlds.items[i].world);
    free(tally->worlds.items);
    for (uint32_t i = 0; i < tally->problems.count; i++)
        free(tally->problems.items[i].text);
    free(tally->problems.items);
    memset(tally, 0, sizeof *tally);
}
