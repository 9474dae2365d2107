/* Leading a target with a straight shot. */
#ifndef LOB_INTERCEPT_H
#define LOB_INTERCEPT_H

#include "shot.h"

/* The earliest meeting of a shot fired now at `speed` with a target that holds its velocity.
 * LOB_OUT_OF_REACH: the shot points straight at the target, with time 0. A speed of LOB_FOREVER is a beam. */
LOB_CORE lob_shot lob_intercept(lob_vec3 origin, float speed, lob_vec3 target_position, lob_vec3 target_velocity);

#ifndef LOB_LINK_CORE
#include "detail/step.h"

/* The shot along `way`, which has any length. */
static inline lob_shot lob_detail_shot_along(lob_vec3 origin, double speed, lob_detail_vec way)
{
    const lob_detail_vec direction = lob_detail_unit(way);
    lob_shot shot = lob_detail_no_shot(LOB_OK);
    shot.direction = lob_detail_round(direction);
    shot.origin = origin;
    shot.velocity = lob_detail_narrow(lob_detail_scale(direction, speed));
    return shot;
}

/* Every case, with every check. */
static inline lob_shot lob_detail_intercept_any(lob_vec3 origin, float speed, lob_vec3 target, lob_vec3 velocity)
{
    const lob_vec3 vectors[3] = {origin, target, velocity};
    if (!lob_detail_all_finite(vectors, sizeof vectors) || !lob_detail_is_limit(speed)) {
        return lob_detail_no_shot(LOB_NOT_FINITE);
    }
    if (speed < 0) {
        return lob_detail_no_shot(LOB_NEGATIVE);
    }
    const double muzzle_speed = lob_detail_limit(speed);
    const lob_detail_vec offset = lob_detail_sub(lob_detail_widen(target), lob_detail_widen(origin));
    const lob_detail_vec motion = lob_detail_widen(velocity);
    const bool at_once = muzzle_speed >= LOB_DETAIL_FLOAT_MAX || lob_detail_is_zero(offset);
    const double meeting = at_once ? 0 : lob_detail_straight_meeting(offset, motion, 0, muzzle_speed);
    const bool met = meeting < LOB_DETAIL_NEVER &&
                     lob_detail_fits_float(lob_detail_add_scaled(lob_detail_widen(target), motion, meeting));
    const double time = met ? meeting : 0;
    lob_shot shot = lob_detail_shot_along(origin, muzzle_speed, lob_detail_add_scaled(offset, motion, time));
    shot.status = met ? LOB_OK : LOB_OUT_OF_REACH;
    shot.time = (float)time;
    shot.point = lob_detail_round(lob_detail_add_scaled(lob_detail_widen(target), motion, time));
    shot.miss = met ? 0.0f : lob_detail_saturate(lob_detail_length(offset));
    return shot;
}

LOB_CORE lob_shot lob_intercept(lob_vec3 origin, float speed, lob_vec3 target_position, lob_vec3 target_velocity)
{
    return lob_detail_intercept_any(origin, speed, target_position, target_velocity);
}
#endif

#endif
