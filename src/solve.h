/* From a checked launcher and a target's course to the shot. The inline parts also serve lob_aim's fast path. */
#ifndef LOB_SRC_SOLVE_H
#define LOB_SRC_SOLVE_H

#include "arcs.h"

/* It sets the course's delay. */
lob_shot lob_detail_solve(const lob_launcher *launcher, lob_detail_course *course, lob_detail_arc arc);

static inline bool chooses_speed(lob_arc arc) { return arc != LOB_ARC_LOW && arc != LOB_ARC_HIGH; }

/* By a beam, or by any shot if the target is inside the barrel. */
LOB_DETAIL_INLINE bool is_met_at_once(const lob_detail_gun *gun, lob_arc arc, lob_detail_vec target)
{
    return lob_detail_is_beam(gun, arc) ||
           lob_detail_square(lob_detail_sub(target, gun->drift.position)) <= gun->barrel * gun->barrel;
}

/* Aiming at the time as it will be returned leaves only the rounding along the line of fire. */
LOB_DETAIL_INLINE double as_returned(const lob_detail_gun *gun, double flight)
{
    if (gun->delay == 0) {
        return flight > (double)FLT_MIN ? (double)(float)flight : flight;
    }
    const double rounded = (double)lob_detail_saturate(gun->delay + flight) - gun->delay;
    return fabs(rounded - flight) <= LOB_DETAIL_TINY(20) * flight ? rounded : flight;
}

/* A meeting whose time or place overflows a float does not happen. */
LOB_DETAIL_INLINE bool happens(const lob_detail_gun *gun, const lob_detail_path *target, double flight)
{
    return gun->delay + flight <= LOB_DETAIL_FLOAT_MAX && lob_detail_fits_float(gun->drift.position) &&
           lob_detail_fits_float(lob_detail_path_after(target, as_returned(gun, flight)).position);
}

/* The shot that points at where the target will be, at full speed or at what it takes. */
LOB_DETAIL_INLINE lob_shot shot_at(const lob_detail_gun *gun, const lob_detail_path *target, double exact_flight,
                                   bool at_full_speed)
{
    const double flight = as_returned(gun, exact_flight);
    const lob_detail_decay decay = lob_detail_decay_after(gun->drift.drag, flight);
    const lob_detail_vec point = lob_detail_path_after(target, flight).position;
    const lob_detail_vec way = lob_detail_sub(point, lob_detail_position(&gun->drift, decay));
    const double distance = lob_detail_length(way);
    const double barrel = at_full_speed && flight > 0 ? gun->barrel : lob_detail_min(distance, gun->barrel);
    const bool spare_speed = !at_full_speed && distance - barrel <= gun->growth * decay.coast;
    const double speed = spare_speed ? (distance - barrel) / (gun->gain * decay.coast + DBL_MIN) : gun->speed;
    const float lifetime = gun->launcher->lifetime;
    const lob_shot fired = lob_detail_fire(gun, lob_detail_unit(way), speed, barrel);
    return (lob_shot){lifetime != 0 && (float)exact_flight > lifetime ? LOB_TOO_LATE : LOB_OK,
                      lob_detail_saturate(gun->delay + flight),
                      lob_detail_narrow(point),
                      fired.direction,
                      fired.origin,
                      fired.velocity,
                      0};
}

#endif
