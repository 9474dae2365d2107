/* The arcs that choose their speed by a rule. Each time of flight has exactly one shot that meets the target, so an
 * arc is an equation in that time. */
#ifndef LOB_SRC_ARCS_H
#define LOB_SRC_ARCS_H

#include "elementary.h"
#include "reach.h"

/* lob_aim_over's arc. */
enum { LOB_DETAIL_ARC_OVER = -1 };

typedef struct lob_detail_arc {
    lob_arc kind;
    double value;
    lob_detail_vec cover;
} lob_detail_arc;

/* Against the shot's acceleration. */
static inline lob_detail_vec lob_detail_up(const lob_detail_gun *gun)
{
    return lob_detail_unit(lob_detail_sub(lob_detail_zero(), gun->drift.acceleration));
}

/* Whether the gun has the speed to meet the target at this moment of its reach. */
static inline bool lob_detail_has_speed(const lob_detail_moment *reach)
{
    return lob_detail_length(reach->position) - reach->radius <= LOB_DETAIL_TINY(24) * reach->size;
}

/* For apex, angle, ground speed and cover: the earliest meeting that keeps the rule within the gun's speed; failing
 * that, the earliest that keeps it at any speed. */
lob_detail_meeting lob_detail_ruled_meeting(const lob_detail_gun *gun, const lob_detail_course *course,
                                            const lob_detail_arc *arc);

#endif
