/* What a character finds under its feet, and whether it can step there. Targets, allies, agents and lob_predict's
 * bodies all walk by these rules. */
#ifndef LOBI_MOTION_FLOOR_H
#define LOBI_MOTION_FLOOR_H

#include "world.h"

/* Unless the game says otherwise, a character steps up or down by this fraction of its half-height, and walks slopes
 * of this gradient: 45 degrees, and a little more so that exactly 45 counts. */
#define LOBI_USUAL_STEP 0.5
#define LOBI_USUAL_SLOPE (1 + LOBI_TINY(7))

typedef struct lobi_feet {
    lobi_probe *probe;
    lobi_vec up, origin; /* heights count from the origin */
    double step, slope;  /* the highest step and the steepest gradient that the character can climb */
    double time_scale;   /* lobi_cast's `scale` */
} lobi_feet;

typedef struct lobi_floor {
    double height;     /* of the bottom of the cast ball, where it hit or else where the cast ended */
    lobi_vec gradient; /* the floor rises by dot(gradient, horizontal displacement); zero if steep */
    double rise_speed; /* how fast the floor rises at a fixed place, if it is a moving solid */
    bool is_found, is_steep;
    bool is_buried; /* the cast started inside something, or grazed a wall; it also counts as steep */
    bool is_accelerating;
} lobi_floor;

static inline double lobi_height_of(const lobi_feet *feet, lobi_vec position)
{
    return lobi_dot(lobi_sub(position, feet->origin), feet->up);
}

/* Like lobi_cast, but with at most one sweep, so a cast that starts inside something may stop at time 0. Only the
 * result's time, normal, velocity and acceleration are valid. */
lobi_surface lobi_cast_once(lobi_probe *probe, lobi_vec from, lobi_vec to, double time, double time_scale);

/* Returns whether the world stops blasts, and hides `place` from a blast at `burst`. */
bool lobi_is_sheltered(lobi_probe *probe, lobi_vec burst, lobi_vec place, double time);

/* Casts a ball straight down through `position`, with its centre going from heights.from to heights.until. */
lobi_floor lobi_find_floor(const lobi_feet *feet, lobi_vec position, lobi_window heights, double radius, double time);

/* Returns the height of the step between two floor samples: the part of the rise that neither one's slope explains. */
double lobi_step_between(const lobi_floor *from, const lobi_floor *to, lobi_vec offset);

/* Returns whether the character can walk between two floor samples that are a horizontal `offset` apart. */
bool lobi_can_step(const lobi_feet *feet, const lobi_floor *from, const lobi_floor *to, lobi_vec offset);

#endif
