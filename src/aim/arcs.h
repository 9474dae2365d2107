/* Each arc's rule, as an equation in the time of flight: each time has exactly one shot that meets the target. Both
 * lob_aim's solver (arcs.c) and the search through air (weapon/arc_search.c) solve these equations. */
#ifndef LOBI_AIM_ARCS_H
#define LOBI_AIM_ARCS_H

#include "../math/elementary.h"
#include "meeting.h"

/* The private arc of lob_aim_over: the lowest throw that clears lobi_arc.cover. */
enum { LOBI_ARC_OVER = -1 };

typedef struct lobi_arc {
    lob_arc kind;
    double value;
    lobi_vec cover;
} lobi_arc;

/* An arc, with the values that its error function needs. */
typedef struct lobi_arc_rule {
    lobi_arc arc;
    lobi_vec up;
    lobi_sincos elevation; /* of LOB_ARC_ANGLE */
} lobi_arc_rule;

/* Whether the arc picks its own muzzle speed. Only the low and high arcs always fire at full speed. */
static inline bool lobi_chooses_speed(lob_arc arc) { return arc != LOB_ARC_LOW && arc != LOB_ARC_HIGH; }

/* Whether the arc prescribes the shape of the flight. */
static inline bool lobi_is_shaped(lob_arc arc)
{
    return arc == LOB_ARC_APEX || arc == LOB_ARC_ANGLE || arc == LOB_ARC_GROUND_SPEED || arc == LOB_ARC_RISE ||
           arc == LOB_ARC_ARRIVAL;
}

/* Returns the unit vector opposite to the shot's acceleration. */
static inline lobi_vec lobi_up(const lobi_launch *launch)
{
    return lobi_unit(lobi_sub(lobi_zero(), launch->drift.acceleration));
}

static inline lobi_arc_rule lobi_rule_of(const lobi_launch *launch, lobi_arc arc)
{
    const lobi_sincos angle = arc.kind == LOB_ARC_ANGLE ? lobi_sincos_of(arc.value) : (lobi_sincos){1, 0};
    /* No float is exactly a right angle, so the nearest ones count as vertical. */
    return (lobi_arc_rule){arc, lobi_up(launch), {angle.cosine < 4 * LOBI_HALF_ULP ? 0 : angle.cosine, angle.sine}};
}

/* Each error function returns zero for a shot that satisfies its rule. `aim` points along the barrel, at any length. A
 * `scaled_velocity` is the muzzle velocity times `scale`, which saves the caller a division. */
static inline double lobi_angle_error(const lobi_arc_rule *rule, lobi_vec aim)
{
    return lobi_dot(aim, rule->up) * rule->elevation.cosine -
           lobi_length(lobi_perp_part(aim, rule->up)) * rule->elevation.sine;
}

static inline double lobi_ground_speed_error(const lobi_arc_rule *rule, lobi_vec scaled_velocity, double scale)
{
    return lobi_length(lobi_perp_part(scaled_velocity, rule->up)) - rule->arc.value * scale;
}

static inline double lobi_rise_error(const lobi_arc_rule *rule, lobi_vec scaled_velocity, double scale)
{
    return lobi_dot(scaled_velocity, rule->up) - rule->arc.value * scale;
}

/* `arriving` is the smooth curve's velocity at the meeting, times `scale`. The rule is about the velocity that the
 * engine holds, so this converts it first. */
static inline double lobi_arrival_error(const lobi_arc_rule *rule, const lobi_launch *launch, lobi_vec arriving,
                                        double scale)
{
    const lob_launcher *launcher = launch->launcher;
    const lobi_vec held =
        lobi_add_scaled(arriving, lobi_widen(launcher->acceleration), -(double)launcher->physics.head_start * scale);
    return lobi_length(held) / launch->gain - rule->arc.value * scale;
}

/* The apex is measured above the higher end, so its error is the smaller of its excess heights over the two ends. */
static inline double lobi_apex_error(double over_muzzle, double over_meeting)
{
    return lobi_min(over_muzzle, over_meeting);
}

/* For a shaped arc or LOBI_ARC_OVER, returns the earliest meeting that satisfies the rule within the launcher's speed.
 * If there is none, a shaped arc gets the earliest that satisfies the rule at any speed. */
lobi_meeting lobi_meeting_by_rule(const lobi_launch *launch, const lobi_path *path, const lobi_arc *arc);

#endif
