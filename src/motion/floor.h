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
    double step, slope;  /* the highest step, and the steepest gradient, that it takes */
    double moment;       /* any duration that matters to the caller; see lobi_cast */
} lobi_feet;

typedef struct lobi_floor {
    double height;     /* of the lowest point of the ball that was cast; if it found nothing, where the cast ended */
    lobi_vec gradient; /* horizontal: it rises by this, dotted with the way gone. Zero if it is steep */
    double lift;       /* how fast it rises under one who stands still, as a moving solid does */
    bool is_found, is_steep;
    bool is_buried;  /* the cast started inside something, or grazed a wall; it also counts as steep */
    bool is_swaying; /* its velocity changes */
} lobi_floor;

static inline double lobi_height_of(const lobi_feet *feet, lobi_vec position)
{
    return lobi_dot(lobi_sub(position, feet->origin), feet->up);
}

/* lobi_cast, but with one sweep at most. Its time is 0 if the cast starts inside something. */
lobi_surface lobi_cast_once(lobi_probe *probe, lobi_vec from, lobi_vec to, double time, double moment);

/* Whether the world stops blasts, and hides a place from one. */
bool lobi_is_sheltered(lobi_probe *probe, lobi_vec burst, lobi_vec place, double time);

/* Casts a ball down through a position, with its centre going from the first of two heights to the second. */
lobi_floor lobi_find_floor(const lobi_feet *feet, lobi_vec position, lobi_window heights, double radius, double time);

/* The part of the rise between two floors, a horizontal way apart, that neither one's own slope explains. */
double lobi_step_between(const lobi_floor *from, const lobi_floor *to, lobi_vec way);

/* Whether it can walk from the one to the other. */
bool lobi_can_step(const lobi_feet *feet, const lobi_floor *from, const lobi_floor *to, lobi_vec way);

#endif
