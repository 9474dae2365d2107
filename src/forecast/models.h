/* A target's snapshots, and the models that may explain them. */
#ifndef LOBI_FORECAST_MODELS_H
#define LOBI_FORECAST_MODELS_H

#include "../motion/fit.h"

enum { LOBI_MAX_SNAPSHOTS = 192 };

/* Fewer snapshots than this show no noise, and so nothing but a line or a fall. */
enum { LOBI_FEWEST_FOR_NOISE = 8 };

/* A squared error that is this many variances is no accident: four standard deviations. */
#define LOBI_SIGNIFICANT 16

/* Oldest first, at distinct times. Times and positions count from the newest snapshot's. */
typedef struct lobi_history {
    const lobi_point *points;
    int32_t count;
    double variance;        /* of the noise, on each axis that has any */
    int32_t dimensions;     /* how many have */
    double variance_across; /* the same across the way that it goes */
} lobi_history;

/* A least-squares line through the newest points. */
typedef struct lobi_trend {
    lobi_vec position, velocity; /* at the newest time */
    int32_t count;
    double error;  /* the sum of the squares */
    double spread; /* the same of the times about their mean: the velocity's variance is the noise's over this */
    lobi_vec mean;
} lobi_trend;

/* Measures the noise in points that are in order. It is never taken to be less than `least` on an axis. */
lobi_history lobi_history_of(const lobi_point *points, int32_t count, double least);

static inline double lobi_history_span(const lobi_history *history) { return -history->points[0].time; }

/* Straight between the points; before the first and after the last, there. */
lobi_vec lobi_history_at(const lobi_history *history, double time);

/* Whether noise alone could leave this squared error after a fit of so many vectors. */
bool lobi_is_noise(const lobi_history *history, int32_t count, int32_t fitted, double error);

/* The line through the newest `count` points, once a fall under `gravity` is taken off them. */
lobi_trend lobi_trend_through(const lobi_history *history, int32_t count, lobi_vec gravity);

/* The same through as many as lie on one. */
lobi_trend lobi_recent_trend(const lobi_history *history, lobi_vec gravity);

/* The value that `fraction` of them are below. It reorders them. */
double lobi_quantile(double *values, int32_t count, double fraction);

/* ---- Up and down ---- */

typedef struct lobi_height {
    double height, rise;
    double fall;  /* gravity's strength in the air, and else 0 */
    double floor; /* it goes no lower; -LOBI_NEVER if none is known */
} lobi_height;

lobi_height lobi_forecast_height(const lobi_history *heights, double gravity);

double lobi_time_to_land(const lobi_height *height);

/* ---- Steady motion and then one manoeuvre: a corner, a change of speed, an arc or any acceleration ---- */

/* The motion from the newest snapshot on. */
typedef struct lobi_manoeuvre {
    lobi_vec position, velocity, acceleration;
    lobi_vec axis; /* of an arc, which has no other acceleration */
    double rate;   /* of its turn */
    double stop;   /* when braking ends it, or LOBI_NEVER */
    double error;  /* the sum of the squares that it leaves */
} lobi_manoeuvre;

/* The one with the least error, after a penalty for each number that it takes. */
lobi_manoeuvre lobi_best_manoeuvre(const lobi_history *history);

lobi_vec lobi_manoeuvre_at(const lobi_manoeuvre *manoeuvre, double time);

/* ---- The same again and again: weaving, circling ---- */

typedef struct lobi_rhythm {
    const lobi_history *history;
    double period;
    lobi_vec drift;
} lobi_rhythm;

/* Whether it has one. It borrows the history. */
bool lobi_find_rhythm(const lobi_history *history, lobi_rhythm *rhythm);

lobi_vec lobi_rhythm_at(const lobi_rhythm *rhythm, double time);

/* ---- No rule at all ---- */

typedef struct lobi_roaming {
    lobi_vec position, velocity;
    lobi_vec turn; /* its axis, times its rate */
    /* Rates: at which its progress fades, a turn or a climb fades, and it comes back. */
    double stopping, straightening, returning;
} lobi_roaming;

lobi_roaming lobi_roaming_of(const lobi_history *history);

lobi_vec lobi_roaming_at(const lobi_roaming *roaming, double time);

/* The median error after a second, if the target is a person: person.c. */
double lobi_person_uncertainty(const lobi_history *history, const lobi_history *heights);

/* ---- No rule, but a line or a spot that it keeps coming back to ---- */

typedef struct lobi_straying {
    lobi_vec home, drift;    /* the line's place now, and its velocity */
    double rate;             /* at which it comes back */
    double pauses, shuffles; /* from 0 to 1: how surely it has each habit */
} lobi_straying;

lobi_straying lobi_straying_of(const lobi_history *history, const lobi_roaming *now);

/* With neither habit, this is lobi_roaming_at. */
lobi_vec lobi_straying_at(const lobi_straying *straying, const lobi_roaming *now, double time);

#endif
