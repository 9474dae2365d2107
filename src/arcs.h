/* The arcs that choose their speed by a rule. Each time of flight has exactly one shot that meets the target, so an
 * arc is an equation in that time. */
#ifndef LOB_SRC_ARCS_H
#define LOB_SRC_ARCS_H

#include "elementary.h"
#include "reach.h"

/* lob_aim_over's arc. */
enum { LOBI_ARC_OVER = -1 };

typedef struct lobi_arc {
    lob_arc kind;
    double value;
    lobi_vec cover;
} lobi_arc;

/* Against the shot's acceleration. */
static inline lobi_vec lobi_up(const lobi_gun *gun)
{
    return lobi_unit(lobi_sub(lobi_zero(), gun->drift.acceleration));
}

/* Whether the gun has the speed to meet the target at this moment of its reach. */
static inline bool lobi_has_speed(const lobi_moment *reach)
{
    return lobi_length(reach->position) - reach->radius <= LOBI_TINY(24) * reach->size;
}

/* For apex, angle, ground speed and cover: the earliest meeting that keeps the rule within the gun's speed; failing
 * that, the earliest that keeps it at any speed. */
lobi_meeting lobi_ruled_meeting(const lobi_gun *gun, const lobi_course *course, const lobi_arc *arc);

#endif
