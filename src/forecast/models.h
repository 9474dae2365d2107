/* A target's snapshots, and the models that may explain them. Times and positions are relative to the newest snapshot.
 * An "error" is a sum of squared distances between the snapshots and a fit. */
#ifndef LOBI_FORECAST_MODELS_H
#define LOBI_FORECAST_MODELS_H

#include "../motion/fit.h"

enum { LOBI_MAX_SNAPSHOTS = 192 };

/* With fewer snapshots than this the noise cannot be measured, so only a line or a fall is fitted. */
enum { LOBI_FEWEST_FOR_NOISE = 8 };

/* A squared error of this many variances, which is four standard deviations, is not put down to noise. */
#define LOBI_SIGNIFICANT 16

/* ---- Snapshots and line fits: history.c ---- */

typedef struct lobi_history {
    const lobi_point *points; /* oldest first, at distinct times */
    int32_t count;
    double variance;        /* of the noise, on each noisy axis */
    int32_t dimensions;     /* the number of noisy axes */
    double variance_across; /* of the noise perpendicular to the target's motion */
} lobi_history;

/* A least-squares line through the newest `count` points. */
typedef struct lobi_trend {
    lobi_vec position, velocity; /* at time 0 */
    int32_t count;
    double error;
    double spread; /* the sum of (time - mean time)^2: the velocity's variance is the noise's divided by this */
    lobi_vec mean; /* of the positions */
} lobi_trend;

/* Measures the noise in the points. Its standard deviation on an axis is taken to be at least `min_noise`. */
lobi_history lobi_history_of(const lobi_point *points, int32_t count, double min_noise);

static inline double lobi_history_span(const lobi_history *history) { return -history->points[0].time; }

/* Interpolates linearly between the points, and clamps to the first and the last. */
lobi_vec lobi_history_at(const lobi_history *history, double time);

/* Returns the displacement in one of the history's intervals of this duration. Index 0 is the newest. */
static inline lobi_vec lobi_history_chord(const lobi_history *history, int32_t index, double duration)
{
    return lobi_sub(lobi_history_at(history, -index * duration), lobi_history_at(history, -(index + 1) * duration));
}

/* A chi-squared test: whether noise alone explains the `error` of a fit to `count` points. `fitted` is the number of
 * the fit's vector parameters, such as 2 for a line. */
bool lobi_is_noise(const lobi_history *history, int32_t count, int32_t fitted, double error);

/* Fits a line to the newest `count` points, after subtracting a fall under `gravity`. */
lobi_trend lobi_trend_through(const lobi_history *history, int32_t count, lobi_vec gravity);

/* Fits as lobi_trend_through does, to as many of the newest points as lie on one line within the noise. */
lobi_trend lobi_recent_trend(const lobi_history *history, lobi_vec gravity);

/* Returns the value that `fraction` of the values lie below. It reorders the array. */
double lobi_quantile(double *values, int32_t count, double fraction);

/* ---- Vertical motion: height.c ---- */

typedef struct lobi_height {
    double height, rise; /* `rise` is the upward speed */
    double gravity;      /* its magnitude if the target is in the air, and otherwise 0 */
    double floor;        /* the height that the target lands at; -LOBI_NEVER if none is known */
} lobi_height;

lobi_height lobi_forecast_height(const lobi_history *heights, double gravity);

double lobi_time_to_land(const lobi_height *height);

/* ---- Steady motion and then one corner, change of speed, arc or constant acceleration: manoeuvre.c ---- */

/* The motion from the newest snapshot on. */
typedef struct lobi_manoeuvre {
    lobi_vec position, velocity, acceleration;
    lobi_vec axis; /* an arc turns about this, and its `acceleration` is zero */
    double rate;   /* an arc's, in radians a second; otherwise 0 */
    double stop;   /* when braking brings the target to rest, or LOBI_NEVER */
    double error;
} lobi_manoeuvre;

/* Returns the manoeuvre with the least error, after a penalty for the parameters that it needs. */
lobi_manoeuvre lobi_best_manoeuvre(const lobi_history *history);

lobi_vec lobi_manoeuvre_at(const lobi_manoeuvre *manoeuvre, double time);

/* ---- Periodic motion, such as weaving or circling: rhythm.c ---- */

typedef struct lobi_rhythm {
    const lobi_history *history;
    double period;
    lobi_vec drift; /* the mean velocity over a period */
} lobi_rhythm;

/* Returns whether the motion is periodic. The rhythm points to `history`. */
bool lobi_find_rhythm(const lobi_history *history, lobi_rhythm *rhythm);

lobi_vec lobi_rhythm_at(const lobi_rhythm *rhythm, double time);

/* ---- Irregular motion, such as a person's: roaming.c and person.c ---- */

typedef struct lobi_roaming {
    lobi_vec position, velocity;
    lobi_vec angular_velocity;
    /* Decay rates, per second: of the speed; of a turn or a climb; and of the offset from `position`, for a target that
     * keeps reversing. */
    double stop_rate, straighten_rate, return_rate;
} lobi_roaming;

lobi_roaming lobi_roaming_of(const lobi_history *history);

lobi_vec lobi_roaming_at(const lobi_roaming *roaming, double time);

/* Returns the forecast's median error after a second, if the target is a person. */
double lobi_person_uncertainty(const lobi_history *history, const lobi_history *heights);

/* ---- Irregular motion that keeps returning to a line or a spot: straying.c ---- */

typedef struct lobi_straying {
    lobi_vec home, drift;    /* the point that the target returns to, at time 0, and that point's velocity */
    double rate;             /* the angular frequency of the spring that pulls the target there */
    double pauses, shuffles; /* from 0 to 1: the confidence that it pauses along a line, or stays near a spot */
} lobi_straying;

lobi_straying lobi_straying_of(const lobi_history *history, const lobi_roaming *roaming);

/* Blends lobi_roaming_at with the return to `home`, weighted by `pauses` and `shuffles`. */
lobi_vec lobi_straying_at(const lobi_straying *straying, const lobi_roaming *roaming, double time);

#endif
