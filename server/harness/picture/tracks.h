/* tracks.h: where everyone went during a run, and in what state. */
#pragma once
#include "record/cast.h"

typedef struct {
    Vec at;
    uint16_t style; /* Of the way here: an index into the styles. */
    bool jumped;    /* They did not walk here. */
} TrackPoint;

typedef struct {
    ARRAY(TrackPoint) points; /* Only where they turned or changed state. */
    Vec stride;
    bool ends_dead;
} Track;

typedef struct {
    const char *name; /* A creature's state, or a player's gait. It belongs to the Defs. */
    bool of_player;
    Mood mood;
} TrackStyle;

typedef struct {
    enum { INCIDENT_HIT, INCIDENT_SHOT, INCIDENT_DEATH, INCIDENT_TYPE_COUNT } type;
    Vec at, to; /* `to` is where a shot ended. */
} Incident;

/* Zeroed is empty. */
typedef struct {
    ARRAY(Track) tracks; /* By actor. */
    ARRAY(TrackStyle) styles;
    ARRAY(Incident) incidents;
} Tracks;

/* Call it after each step that is to be drawn, once the cast has followed it. */
void tracks_follow(Tracks *tracks, const World *world, const Cast *cast);
void tracks_free(Tracks *tracks);
