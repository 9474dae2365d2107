/* lob_aim's solver, for a shot whose flight is one curve. The inline parts also serve its fast paths. */
#ifndef LOBI_AIM_CLOSED_FORM_H
#define LOBI_AIM_CLOSED_FORM_H

#include "arcs.h"

/* Returns the shot that meets the target, or else the best miss:
 * - An arc that needs more speed than the launcher has keeps its direction, at full speed.
 * - A shaped arc whose rule no speed can satisfy is aimed as if the target stood still.
 * - Any other shot is fired at full speed, in the direction that comes closest within its lifetime. */
lob_shot lobi_solve(const lobi_launch *launch, const lobi_path *path, lobi_arc arc);

/* Checks that a checked launcher suits an arc that chooses its own speed, and that its arc_value is in range. */
lob_status lobi_check_arc(const lob_launcher *launcher, lob_arc arc);

LOBI_INLINE lob_status lobi_check_aim(const lob_launcher *launcher)
{
    const lob_status status = lobi_check_launcher(launcher);
    if (status < 0 || !lobi_chooses_speed(lobi_plain_arc(launcher->arc))) {
        return status;
    }
    return launcher->arc < LOB_ARC_LOW || launcher->arc > LOB_ARC_ARRIVAL ? LOB_BAD_ARGUMENT
                                                                          : lobi_check_arc(launcher, launcher->arc);
}

/* Returns the meeting that the arc asks for, which may need more speed than the launcher has if the arc chooses its
 * speed. The target must start outside the barrel. */
lobi_meeting lobi_choose_meeting(const lobi_launch *launch, const lobi_path *path, const lobi_arc *arc);

/* Whether the shot meets the target at time 0: it is a beam, or the target is inside the barrel. */
LOBI_INLINE bool lobi_is_met_at_once(const lobi_launch *launch, lob_arc arc, lobi_vec target)
{
    return lobi_is_beam(launch, arc) ||
           lobi_length2(lobi_sub(target, launch->drift.position)) <= launch->barrel * launch->barrel;
}

/* Returns the time of flight as lob_shot.time will round it. Aiming at the target's position at that time keeps the
 * shot on line, so the rounding only leaves it slightly short or long. */
LOBI_INLINE double lobi_rounded_flight(const lobi_launch *launch, double flight)
{
    if (launch->delay == 0) {
        return flight > (double)FLT_MIN ? (double)(float)flight : flight;
    }
    const double rounded = (double)lobi_saturate(launch->delay + flight) - launch->delay;
    return fabs(rounded - flight) <= LOBI_FLOAT_SLACK * flight ? rounded : flight;
}

/* Whether a meeting's time and position fit in floats. If not, the meeting does not count. */
LOBI_INLINE bool lobi_meeting_fits(const lobi_launch *launch, const lobi_curve *target, double flight)
{
    return launch->delay + flight <= LOBI_FLOAT_MAX && lobi_fits_float(launch->drift.position) &&
           lobi_fits_float(lobi_curve_after(target, lobi_rounded_flight(launch, flight)).position);
}

/* Returns the shot aimed at the target's position after a time of flight. Unless `at_full_speed` is set, it has only
 * the speed that it needs, up to the launcher's. Its status is LOB_OK or LOB_TOO_LATE. */
LOBI_INLINE lob_shot lobi_shot_at(const lobi_launch *launch, const lobi_curve *target, double exact_flight,
                                  bool at_full_speed)
{
    const double flight = lobi_rounded_flight(launch, exact_flight);
    const lobi_decay decay = lobi_decay_after(launch->drift.drag, flight);
    const lobi_vec point = lobi_curve_after(target, flight).position;
    const lobi_vec offset = lobi_sub(point, lobi_position(&launch->drift, decay));
    const double distance = lobi_length(offset);
    const double barrel = at_full_speed && flight > 0 ? launch->barrel : lobi_min(distance, launch->barrel);
    const bool has_spare_speed = !at_full_speed && distance - barrel <= launch->growth * decay.coast;
    const double speed = has_spare_speed ? (distance - barrel) / (launch->gain * decay.coast + DBL_MIN) : launch->speed;
    const float lifetime = launch->launcher->lifetime;
    const lob_shot fired = lobi_fire(launch, lobi_unit(offset), speed, barrel);
    return (lob_shot){lifetime != 0 && (float)exact_flight > lifetime ? LOB_TOO_LATE : LOB_OK,
                      lobi_saturate(launch->delay + flight),
                      lobi_to_vec3(point),
                      fired.direction,
                      fired.origin,
                      fired.velocity,
                      0,
                      fired.delay};
}

/* Returns the LOB_OUT_OF_REACH shot at full speed, given the time of flight at which it comes closest. */
LOBI_INLINE lob_shot lobi_closest_shot(const lobi_launch *launch, const lobi_curve *target, double exact_flight)
{
    const double flight = lobi_rounded_flight(launch, exact_flight);
    const lobi_decay decay = lobi_decay_after(launch->drift.drag, flight);
    const lobi_vec point = lobi_curve_after(target, flight).position;
    const lobi_vec offset = lobi_sub(point, lobi_position(&launch->drift, decay));
    const double radius = launch->barrel + launch->growth * decay.coast + launch->thrust * decay.fall;
    lob_shot shot = lobi_fire(launch, lobi_unit(offset), launch->speed, launch->barrel);
    shot.status = LOB_OUT_OF_REACH;
    shot.time = lobi_saturate(launch->delay + flight);
    shot.point = lobi_to_vec3(point);
    shot.miss = lobi_saturate(fabs(lobi_length(offset) - radius));
    return shot;
}

/* Returns true if it proves that no shot meets the target, and then sets `shot` to the closest miss. The launcher must
 * be checked, with no thrust or delay. The target must have no physics, and no acceleration if the shot has drag. */
bool lobi_prove_out_of_reach(const lob_launcher *launcher, const lob_body *target, lob_shot *shot);

#endif
