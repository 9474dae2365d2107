/* Each arc's rule. A time of flight has exactly one shot that meets the target, so a rule is an equation in that time.
 * The closed forms and the search through air both solve the equations that stand here. */
#ifndef LOBI_AIM_ARCS_H
#define LOBI_AIM_ARCS_H

#include "../math/elementary.h"
#include "meeting.h"

/* lob_aim_over's arc. */
enum { LOBI_ARC_OVER = -1 };

typedef struct lobi_arc {
    lob_arc kind;
    double value;
    lobi_vec cover;
} lobi_arc;

/* An arc, ready to measure shots by. */
typedef struct lobi_arc_rule {
    lobi_arc arc;
    lobi_vec up;
    lobi_sincos elevation; /* of LOB_ARC_ANGLE */
} lobi_arc_rule;

/* The low and high arcs fire at full speed. */
static inline bool lobi_chooses_speed(lob_arc arc) { return arc != LOB_ARC_LOW && arc != LOB_ARC_HIGH; }

/* Whether the arc prescribes the shape of the flight. */
static inline bool lobi_is_shaped(lob_arc arc)
{
    return arc == LOB_ARC_APEX || arc == LOB_ARC_ANGLE || arc == LOB_ARC_GROUND_SPEED || arc == LOB_ARC_RISE ||
           arc == LOB_ARC_ARRIVAL;
}

/* Against the shot's acceleration. */
static inline lobi_vec lobi_up(const lobi_launch *launch)
{
    return lobi_unit(lobi_sub(lobi_zero(), launch->drift.acceleration));
}

static inline lobi_arc_rule lobi_rule_of(const lobi_launch *launch, lobi_arc arc)
{
    const lobi_sincos angle = arc.kind == LOB_ARC_ANGLE ? lobi_sincos_of(arc.value) : (lobi_sincos){1, 0};
    /* No float is exactly a right angle, so the nearest counts as one. */
    return (lobi_arc_rule){arc, lobi_up(launch), {angle.cosine < 4 * LOBI_HALF_ULP ? 0 : angle.cosine, angle.sine}};
}

/* Each error is zero for a shot that keeps the rule. `aim` runs from the pivot along the barrel, and `carried` is the
 * muzzle velocity times `lever`. */
static inline double lobi_angle_error(const lobi_arc_rule *rule, lobi_vec aim)
{
    return lobi_dot(aim, rule->up) * rule->elevation.cosine -
           lobi_length(lobi_flatten(aim, rule->up)) * rule->elevation.sine;
}

static inline double lobi_ground_speed_error(const lobi_arc_rule *rule, lobi_vec carried, double lever)
{
    return lobi_length(lobi_flatten(carried, rule->up)) - rule->arc.value * lever;
}

static inline double lobi_rise_error(const lobi_arc_rule *rule, lobi_vec carried, double lever)
{
    return lobi_dot(carried, rule->up) - rule->arc.value * lever;
}

/* `arriving` is the smooth path's velocity at the meeting, times `lever`. The rule is for the one that the engine
 * holds. */
static inline double lobi_arrival_error(const lobi_arc_rule *rule, const lobi_launch *launch, lobi_vec arriving,
                                        double lever)
{
    const lob_launcher *launcher = launch->launcher;
    const lobi_vec held =
        lobi_add_scaled(arriving, lobi_widen(launcher->acceleration), -(double)launcher->physics.head_start * lever);
    return lobi_length(held) / launch->gain - rule->arc.value * lever;
}

/* The apex is measured from the higher end. So of how much too high it is over each, the lesser counts. */
static inline double lobi_apex_error(double over_muzzle, double over_meeting)
{
    return lobi_min(over_muzzle, over_meeting);
}

/* For the shaped arcs and cover: the earliest meeting that keeps the rule within the launcher's speed;
 * failing that, and but for cover, the earliest that keeps it at any speed. */
lobi_meeting lobi_ruled_meeting(const lobi_launch *launch, const lobi_path *path, const lobi_arc *arc);

#endif
