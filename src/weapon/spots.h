/* A cheap estimate of a burst's splash damage to a crowd, and the search for the best spot on the floor to aim at. */
#ifndef LOBI_WEAPON_SPOTS_H
#define LOBI_WEAPON_SPOTS_H

#include "../math/geometry.h"
#include "../motion/fit.h"

/* A target simplified to an upright cylinder with rounded edges, at about the time that a shot can reach it. */
typedef struct lobi_proxy {
    lob_vec3 position, velocity; /* of its centre, at `time` */
    float time;
    float half_width, half_height, rounding; /* the cylinder is grown by `rounding` on all sides */
    float uncertainty, worth;
} lobi_proxy;

typedef struct lobi_crowd {
    lobi_proxy proxies[LOB_ODDS_MAX_TARGETS];
    int32_t count;
    lobi_vec up, plane; /* `plane` is a 2D game's normal; each is unit or zero */
    double blast, falloff;
    double ally_margin;     /* a blast must miss the allies by this distance */
    const lob_world *world; /* for its allies; not NULL */
} lobi_crowd;

/* `motion` holds the target's position and velocity at `time`. */
lobi_proxy lobi_proxy_of(const lobi_crowd *crowd, const lob_target *target, lobi_curve motion, double time);

/* Returns a burst's expected damage; or a negative value if it reaches allies, lower the deeper it reaches. */
double lobi_burst_value(const lobi_crowd *crowd, lobi_point burst);

/* Returns the expected damage of a shot at one target's centre, which does `miss_value` if it misses. */
double lobi_body_shot_value(const lobi_crowd *crowd, int32_t index, double miss_value);

typedef struct lobi_spot {
    lobi_point burst;
    double value; /* from lobi_burst_value */
} lobi_spot;

/* Returns the best of `under`, the spot under one target, and spots at that height which also reach a second target. */
lobi_spot lobi_best_spot_near(const lobi_crowd *crowd, int32_t index, lobi_point under);

/* Moves a burst horizontally to a local maximum of its value. */
lobi_spot lobi_optimise_spot(const lobi_crowd *crowd, lobi_point burst);

#endif
