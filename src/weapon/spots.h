/* A cheap estimate of the damage that a burst does to a crowd, and the search for the best spot by it. */
#ifndef LOBI_WEAPON_SPOTS_H
#define LOBI_WEAPON_SPOTS_H

#include "../math/geometry.h"
#include "../motion/fit.h"

/* A target as an upright cylinder with rounded edges, at about the time that a shot can get to it. */
typedef struct lobi_mark {
    lob_vec3 position, velocity; /* of its centre, at `time` */
    float time;
    float half_width, half_height, rounding;
    float uncertainty, worth;
} lobi_mark;

typedef struct lobi_crowd {
    lobi_mark marks[LOB_ODDS_MAX_TARGETS];
    int32_t count;
    lobi_vec up, plane; /* each unit or zero */
    double blast, falloff;
    double ally_room;       /* by which a blast must miss them */
    const lob_world *world; /* for its allies; not NULL */
} lobi_crowd;

lobi_mark lobi_mark_of(const lobi_crowd *crowd, const lob_target *target, lobi_curve then, double time);

static inline lobi_vec lobi_mark_at(const lobi_mark *mark, double time)
{
    return lobi_add_scaled(lobi_widen(mark->position), lobi_widen(mark->velocity), time - (double)mark->time);
}

/* The expected damage of a burst. It is negative if that reaches an ally, and more so the deeper it does. */
double lobi_burst_value(const lobi_crowd *crowd, lobi_point burst);

/* The same for a shot at one target's centre, which does `miss_value` if it misses. */
double lobi_strike_value(const lobi_crowd *crowd, int32_t index, double miss_value);

typedef struct lobi_spot {
    lobi_point burst;
    double value;
} lobi_spot;

/* The best of the spots under a target, and between it and each other one. They are at the height of `under`. */
lobi_spot lobi_best_spot_by(const lobi_crowd *crowd, int32_t index, lobi_point under);

/* Moves a spot over the floor while that gains. */
lobi_spot lobi_polish_spot(const lobi_crowd *crowd, lobi_point burst);

#endif
