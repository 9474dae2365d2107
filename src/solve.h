/* From a checked launcher and a target's course to the shot. The inline parts also serve lob_aim's fast path. */
#ifndef LOB_SRC_SOLVE_H
#define LOB_SRC_SOLVE_H

#include "arcs.h"

/* It sets the course's delay. */
lob_shot lobi_solve(const lob_launcher *launcher, lobi_course *course, lobi_arc arc);

static inline bool chooses_speed(lob_arc arc) { return arc != LOB_ARC_LOW && arc != LOB_ARC_HIGH; }

/* By a beam, or by any shot if the target is inside the barrel. */
LOBI_INLINE bool is_met_at_once(const lobi_gun *gun, lob_arc arc, lobi_vec target)
{
    return lobi_is_beam(gun, arc) || lobi_square(lobi_sub(target, gun->drift.position)) <= gun->barrel * gun->barrel;
}

/* Aiming at the time as it will be returned leaves only the rounding along the line of fire. */
LOBI_INLINE double as_returned(const lobi_gun *gun, double flight)
{
    if (gun->delay == 0) {
        return flight > (double)FLT_MIN ? (double)(float)flight : flight;
    }
    const double rounded = (double)lobi_saturate(gun->delay + flight) - gun->delay;
    return fabs(rounded - flight) <= LOBI_TINY(20) * flight ? rounded : flight;
}

/* A meeting whose time or place overflows a float does not happen. */
LOBI_INLINE bool happens(const lobi_gun *gun, const lobi_path *target, double flight)
{
    return gun->delay + flight <= LOBI_FLOAT_MAX && lobi_fits_float(gun->drift.position) &&
           lobi_fits_float(lobi_path_after(target, as_returned(gun, flight)).position);
}

/* The shot that points at where the target will be, at full speed or at what it takes. */
LOBI_INLINE lob_shot shot_at(const lobi_gun *gun, const lobi_path *target, double exact_flight, bool at_full_speed)
{
    const double flight = as_returned(gun, exact_flight);
    const lobi_decay decay = lobi_decay_after(gun->drift.drag, flight);
    const lobi_vec point = lobi_path_after(target, flight).position;
    const lobi_vec way = lobi_sub(point, lobi_position(&gun->drift, decay));
    const double distance = lobi_length(way);
    const double barrel = at_full_speed && flight > 0 ? gun->barrel : lobi_min(distance, gun->barrel);
    const bool spare_speed = !at_full_speed && distance - barrel <= gun->growth * decay.coast;
    const double speed = spare_speed ? (distance - barrel) / (gun->gain * decay.coast + DBL_MIN) : gun->speed;
    const float lifetime = gun->launcher->lifetime;
    const lob_shot fired = lobi_fire(gun, lobi_unit(way), speed, barrel);
    return (lob_shot){lifetime != 0 && (float)exact_flight > lifetime ? LOB_TOO_LATE : LOB_OK,
                      lobi_saturate(gun->delay + flight),
                      lobi_narrow(point),
                      fired.direction,
                      fired.origin,
                      fired.velocity,
                      0};
}

#endif
