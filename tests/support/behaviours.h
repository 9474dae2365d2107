/* Simulated targets for a forecast, in metres with y up. None is a recording of a real player. */
#ifndef TESTS_BEHAVIOURS_H
#define TESTS_BEHAVIOURS_H

#include "random.h"
#include "wide.h"

typedef enum behaviour {
    /* Those that can be foreseen. */
    STEADY,
    SPEEDING,
    BRAKING,
    TURNING,
    JUMPING,
    WEAVING,
    /* Those that cannot. */
    RANDOM_WEAVING,
    CORNERS,
    WANDERING,
    /* Those that the forecast was not tuned on. */
    SWAYING,
    ORBITING,
    HOPPING,
    STOP_AND_GO,
    FIGURE_OF_EIGHT,
    SPIRALLING,
    PEEKING,
    BLINKING,
    BEHAVIOURS
} behaviour;

extern const char *const behaviour_names[BEHAVIOURS];

enum { TRACK_RATE = 240, TRACK_PAST = 4, TRACK_FUTURE = 3 };

typedef struct track {
    wide places[(TRACK_PAST + TRACK_FUTURE) * TRACK_RATE + 2];
} track;

/* It is at the origin now. */
void make_track(rng *source, behaviour kind, track *made);

wide on_track(const track *t, real time);

#endif
