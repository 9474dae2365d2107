/* Leading a target with a straight shot. */
#ifndef LOB_INTERCEPT_H
#define LOB_INTERCEPT_H

#include "shot.h"

/* The earliest meeting of a shot fired now at `speed` with a target that holds its velocity.
 * LOB_OUT_OF_REACH: the shot points straight at the target, with time 0. A speed of LOB_FOREVER is a beam. */
LOB_CORE lob_shot lob_intercept(lob_vec3 origin, float speed, lob_vec3 target_position, lob_vec3 target_velocity);

#ifndef LOB_LINK_CORE
#include "detail/step.h"

LOB_DETAIL_INLINE lob_shot lob_detail_straight_at(lob_vec3 origin, double speed, lob_vec3 target)
{
    const lob_detail_vec offset = lob_detail_sub(lob_detail_widen(target), lob_detail_widen(origin));
    const double distance = lob_detail_length(offset);
    const lob_detail_vec direction = lob_detail_scale(offset, 1 / distance);
    const lob_shot shot = {LOB_OUT_OF_REACH,
                           0,
                           target,
                           lob_detail_round(direction),
                           origin,
                           lob_detail_round(lob_detail_scale(direction, speed)),
                           lob_detail_saturate(distance)};
    return shot;
}

/* Every case, with every check. */
LOB_DETAIL_APART lob_shot lob_detail_intercept_any(lob_vec3 origin, float speed, lob_vec3 target, lob_vec3 velocity)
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
    const double time = at_once ? 0 : lob_detail_straight_meeting(offset, motion, 0, muzzle_speed);
    const lob_detail_vec point =
        lob_detail_add_scaled(lob_detail_widen(target), motion, lob_detail_min(time, LOB_DETAIL_FLOAT_MAX));
    if (!(time < LOB_DETAIL_NEVER) || !lob_detail_fits_float(point)) {
        return lob_detail_straight_at(origin, muzzle_speed, target);
    }
    const lob_detail_vec direction = lob_detail_unit(lob_detail_add_scaled(offset, motion, time));
    const lob_shot shot = {LOB_OK,
                           (float)time,
                           lob_detail_round(point),
                           lob_detail_round(direction),
                           origin,
                           lob_detail_round(lob_detail_scale(direction, muzzle_speed)),
                           0};
    return shot;
}

/* Whether nothing below can overflow or divide by zero, and the speed is not lost beside the target's. Positive floats
 * sort as their bits do, and the bits leave the floating-point units free. */
LOB_DETAIL_INLINE bool lob_detail_is_ordinary_chase(double distance2, double target_speed2, float speed)
{
    const uint32_t speed_exponent = lob_detail_bits(speed) >> 23U;
    return speed_exponent - (127 - 50) < 100 && lob_detail_exponent(distance2) - (1023 - 100) < 200 &&
           lob_detail_exponent(target_speed2) < 2 * (speed_exponent - 127 + 10) + 1023;
}

/* A shot that meets the target at t has the velocity target_velocity + offset / t. Setting its length to `speed` is a
 * quadratic in 1 / t, whose larger root is the earliest meeting whatever the speeds: no cases, and nothing to
 * normalise. */
LOB_CORE lob_shot lob_intercept(lob_vec3 origin, float speed, lob_vec3 target_position, lob_vec3 target_velocity)
{
    const lob_detail_vec offset = lob_detail_sub(lob_detail_widen(target_position), lob_detail_widen(origin));
    const lob_detail_vec motion = lob_detail_widen(target_velocity);
    const double distance2 = lob_detail_square(offset);
    const double motion2 = lob_detail_square(motion);
    if (!lob_detail_is_ordinary_chase(distance2, motion2, speed)) {
        return lob_detail_intercept_any(origin, speed, target_position, target_velocity);
    }
    const double speed2 = (double)speed * (double)speed;
    const double receding = lob_detail_dot(offset, motion);
    const double discriminant = receding * receding + (speed2 - motion2 * (1 - LOB_DETAIL_GUARD)) * distance2;
    const double closing = discriminant < 0 ? 0 : lob_detail_sqrt(discriminant) - receding; /* distance^2 / t */
    if (discriminant < 0 || closing * fabs(closing) < 2 * LOB_DETAIL_CHASE * speed2 * distance2) {
        return lob_detail_straight_at(origin, (double)speed, target_position);
    }
    const float time = (float)(distance2 / closing);
    const lob_vec3 velocity = lob_detail_round(lob_detail_add_scaled(motion, offset, closing / distance2));
    const lob_shot shot = {LOB_OK,
                           time,
                           {target_position.x + target_velocity.x * time, target_position.y + target_velocity.y * time,
                            target_position.z + target_velocity.z * time},
                           {velocity.x / speed, velocity.y / speed, velocity.z / speed},
                           origin,
                           velocity,
                           0};
    return shot;
}
#endif

#endif
