/* The arcs that choose their speed by a rule. Each time of flight has exactly one shot that meets the target, so an
 * arc is an equation in that time. */
#ifndef LOBI_AIM_ARCS_H
#define LOBI_AIM_ARCS_H

#include "../math/elementary.h"
#include "meetings.h"

/* lob_aim_over's arc. */
enum { LOBI_ARC_OVER = -1 };

typedef struct lobi_arc {
    lob_arc kind;
    double value;
    lobi_vec cover;
} lobi_arc;

/* Against the shot's acceleration. */
static inline lobi_vec lobi_up(const lobi_launch *launch)
{
    return lobi_unit(lobi_sub(lobi_zero(), launch->drift.acceleration));
}

/* No float is exactly a right angle, so the nearest counts as one. */
static inline lobi_sincos lobi_elevation(double angle)
{
    const lobi_sincos elevation = lobi_sincos_of(angle);
    return (lobi_sincos){elevation.cosine < 4 * LOBI_HALF_ULP ? 0 : elevation.cosine, elevation.sine};
}

/* Whether the launcher has the speed to meet the target at this moment of its wavefront. */
static inline bool lobi_has_speed(const lobi_moment *wavefront)
{
    return lobi_length(wavefront->position) - wavefront->radius <= LOBI_HALF_ULP * wavefront->size;
}

/* For apex, angle, ground speed and cover: the earliest meeting that keeps the rule within the launcher's speed;
 * failing that, and but for cover, the earliest that keeps it at any speed. */
lobi_meeting lobi_ruled_meeting(const lobi_launch *launch, const lobi_path *path, const lobi_arc *arc);

#endif
