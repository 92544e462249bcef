/* tally.h: what the bots of a run have measured. */
#pragma once
#include "base/memory.h"
#include "bots/histogram.h"

enum { NS_A_US = 1000, NS_A_MS = 1000000, NS_A_SECOND = 1000000000 };

/* One cause of clients being dropped or kept out. */
typedef struct {
    int32_t reason; /* A GLOAM_REASON. */
    char *text;
    uint32_t count;
} Problem;

/* How many clients first played in a world. */
typedef struct {
    char *world;
    uint32_t count;
} Crowd;

/* Zeroed is empty. A new member must be added to tally_merge. */
typedef struct {
    /* Clients. With churn, each visit is one. */
    uint32_t visits;    /* Were started. */
    uint32_t left;      /* Ended their visit with a goodbye before the run was over. */
    uint32_t vanished;  /* Or without a word. */
    uint32_t playing;   /* At this moment. Merging tallies sums it rightly, even if it wraps. */
    uint32_t connected; /* Played at some time. */
    uint32_t dropped;   /* Lost their connection at least once, other than in a hand-over. */
    uint32_t failed;    /* Tried, and never played. */
    uint32_t still_out; /* Had played, and were out of play when they left or gave up. */
    uint64_t rejoins;
    uint64_t moves;     /* Rejoins on another server. */
    uint32_t tick_rate; /* What the server aims for, as the last welcome had it. */
    ARRAY(Crowd) worlds;
    ARRAY(Problem) problems;

    /* Sums over all clients. */
    uint64_t played_ns;
    uint64_t server_ticks, server_ticks_ns; /* Between the arrivals of snapshots. */
    uint64_t bytes_down, bytes_up, datagrams_down, datagrams_up;
    uint64_t views, entities_viewed;
    uint64_t inputs, inputs_unacknowledged;
    uint64_t moves_predicted, corrections, snaps;
    uint64_t shots, strikes, hits, kills, deaths;
    uint64_t harvests, harvests_saved, harvests_undone;
    uint64_t doors, hides, covers;

    Histogram input_latency_us, join_us, out_of_play_us;
    Histogram lag_us; /* How long after it was due an input was sent. */
} Tally;

void tally_add_problem(Tally *tally, int32_t reason, const char *text);
void tally_add_to_world(Tally *tally, const char *world);
void tally_merge(Tally *into, const Tally *from);
/* Leaves it empty. */
void tally_free(Tally *tally);
