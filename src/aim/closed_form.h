/* lob_aim's solver, for a shot whose flight is one curve. The inline parts also serve its fast paths. */
#ifndef LOBI_AIM_CLOSED_FORM_H
#define LOBI_AIM_CLOSED_FORM_H

#include "arcs.h"

/* The shot that meets the target, or else the best miss:
 * - An arc that needs more speed than the launcher has keeps its direction, at full speed.
 * - A shaped arc whose rule holds at no speed keeps it for the place where the target is now.
 * - Any other shot goes at full speed to where it comes closest within its lifetime. */
lob_shot lobi_solve(const lobi_launch *launch, const lobi_path *path, lobi_arc arc);

/* For a checked launcher and a known, plain arc. */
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

/* For a target that starts outside the barrel. An arc that chooses its speed may take more than the launcher has. */
lobi_meeting lobi_choose_meeting(const lobi_launch *launch, const lobi_path *path, const lobi_arc *arc);

/* By a beam, or by any shot if the target is inside the barrel. */
LOBI_INLINE bool lobi_is_met_at_once(const lobi_launch *launch, lob_arc arc, lobi_vec target)
{
    return lobi_is_beam(launch, arc) ||
           lobi_square(lobi_sub(target, launch->drift.position)) <= launch->barrel * launch->barrel;
}

/* Aiming at the time as it will be returned leaves only the rounding along the line of fire. */
LOBI_INLINE double lobi_as_returned(const lobi_launch *launch, double flight)
{
    if (launch->delay == 0) {
        return flight > (double)FLT_MIN ? (double)(float)flight : flight;
    }
    const double rounded = (double)lobi_saturate(launch->delay + flight) - launch->delay;
    return fabs(rounded - flight) <= LOBI_FLOAT_SLACK * flight ? rounded : flight;
}

/* A meeting whose time or place overflows a float does not happen. */
LOBI_INLINE bool lobi_meeting_fits(const lobi_launch *launch, const lobi_curve *target, double flight)
{
    return launch->delay + flight <= LOBI_FLOAT_MAX && lobi_fits_float(launch->drift.position) &&
           lobi_fits_float(lobi_curve_after(target, lobi_as_returned(launch, flight)).position);
}

/* The shot that points at where the target will be, at full speed or at what it takes. */
LOBI_INLINE lob_shot lobi_shot_at(const lobi_launch *launch, const lobi_curve *target, double exact_flight,
                                  bool at_full_speed)
{
    const double flight = lobi_as_returned(launch, exact_flight);
    const lobi_decay decay = lobi_decay_after(launch->drift.drag, flight);
    const lobi_vec point = lobi_curve_after(target, flight).position;
    const lobi_vec way = lobi_sub(point, lobi_position(&launch->drift, decay));
    const double distance = lobi_length(way);
    const double barrel = at_full_speed && flight > 0 ? launch->barrel : lobi_min(distance, launch->barrel);
    const bool spare_speed = !at_full_speed && distance - barrel <= launch->growth * decay.coast;
    const double speed = spare_speed ? (distance - barrel) / (launch->gain * decay.coast + DBL_MIN) : launch->speed;
    const float lifetime = launch->launcher->lifetime;
    const lob_shot fired = lobi_fire(launch, lobi_unit(way), speed, barrel);
    return (lob_shot){lifetime != 0 && (float)exact_flight > lifetime ? LOB_TOO_LATE : LOB_OK,
                      lobi_saturate(launch->delay + flight),
                      lobi_narrow(point),
                      fired.direction,
                      fired.origin,
                      fired.velocity,
                      0,
                      fired.delay};
}

/* The best miss at full speed, for the flight after which it comes closest. */
LOBI_INLINE lob_shot lobi_closest_shot(const lobi_launch *launch, const lobi_curve *target, double exact_flight)
{
    const double flight = lobi_as_returned(launch, exact_flight);
    const lobi_decay decay = lobi_decay_after(launch->drift.drag, flight);
    const lobi_vec point = lobi_curve_after(target, flight).position;
    const lobi_vec way = lobi_sub(point, lobi_position(&launch->drift, decay));
    const double radius = launch->barrel + launch->growth * decay.coast + launch->thrust * decay.fall;
    lob_shot shot = lobi_fire(launch, lobi_unit(way), launch->speed, launch->barrel);
    shot.status = LOB_OUT_OF_REACH;
    shot.time = lobi_saturate(launch->delay + flight);
    shot.point = lobi_narrow(point);
    shot.miss = lobi_saturate(fabs(lobi_length(way) - radius));
    return shot;
}

/* For a checked launcher without thrust or delay, and a target without physics, which under drag has no acceleration.
 * Returns whether it has proved both that no shot meets the target and that `shot` comes closest. */
bool lobi_falls_short(const lob_launcher *launcher, const lob_body *target, lob_shot *shot);

#endif
