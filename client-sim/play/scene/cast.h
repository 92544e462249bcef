/* cast.h: the entities as they are drawn: the mirror, with what animation needs to remember. */
#pragma once
#include "base/memory.h"
#include "play/scene/light.h"

/* A gesture with a start and a length, in seconds of the scene's time. Zeroed is long over. */
typedef struct {
    double began, seconds;
} Gesture;

/* From 0 up to 1 while it lasts, and 0 otherwise. */
static inline double gesture_progress(Gesture gesture, double time)
{
    double gone = time - gesture.began;
    return gone > 0 && gone < gesture.seconds ? gone / gesture.seconds : 0;
}

/* From 1 down to 0 while it lasts. */
static inline double gesture_left(Gesture gesture, double time)
{
    double gone = time - gesture.began;
    return gone >= 0 && gone < gesture.seconds ? 1 - gone / gesture.seconds : 0;
}

typedef struct {
    uint32_t id;
    int32_t kind, role, mood;
    Point at;
    double facing, health;
    bool present; /* In the mirror. */
    bool inert;   /* Its kind is a prop's, as is that of a chest or a bundle. */
    bool armed;   /* With a gun. */
    double alpha;
    double speed, stride;        /* Cells a second, and cells walked. */
    double crouch, fallen, open; /* Each from 0 to 1. */
    double leap_height;
    Gesture wind_up, strike, recoil, hurt, leap, shake, alarm;
    Point eyes[2]; /* Where they were last drawn. */
    int eye_count;
} Actor;

/* Zeroed is empty. From north to south after each update. */
typedef ARRAY(Actor) Cast;

void cast_update(Cast *cast, const GloamClient *client, const Sight *sight, double aim, double time,
                 double seconds);
/* NULL if there is none. It lasts until the next update. */
Actor *cast_find(const Cast *cast, uint32_t id);
bool actor_is_alive(const Actor *actor);
