/* Leading a target at constant velocity, by one quadratic. The rest of <lob/intercept.h>; not API. */
#ifndef LOBI_INTERCEPT_H
#define LOBI_INTERCEPT_H

LOBI_BEGIN_C

#include "step.h"

#ifndef LOB_LINK_CORE

/* Returns the LOB_OUT_OF_REACH result: a shot straight at the target's present position. */
LOBI_INLINE lob_shot lobi_direct_miss(lob_vec3 origin, double speed, lob_vec3 target)
{
    const lobi_vec offset = lobi_sub(lobi_widen(target), lobi_widen(origin));
    const double distance = lobi_length(offset);
    const lobi_vec direction = lobi_scale(offset, 1 / distance);
    const lob_vec3 velocity = lobi_round(lobi_scale(direction, speed));
    const float miss = lobi_saturate(distance);
    const lob_shot shot = {LOB_OUT_OF_REACH, 0, target, lobi_round(direction), origin, velocity, miss, 0};
    return shot;
}

/* lob_intercept for any input: bad values, beams, and extreme distances and speeds. */
LOBI_NOINLINE lob_shot lobi_intercept_general(lob_vec3 origin, float speed, lob_vec3 target, lob_vec3 velocity)
{
    const lob_vec3 vectors[3] = {origin, target, velocity};
    if (!lobi_all_finite(vectors, sizeof vectors) || !lobi_is_limit(speed)) {
        return lobi_no_shot(LOB_NOT_FINITE);
    }
    if (speed < 0) {
        return lobi_no_shot(LOB_NEGATIVE);
    }
    const double muzzle_speed = lobi_limit(speed);
    const lobi_vec offset = lobi_sub(lobi_widen(target), lobi_widen(origin));
    const lobi_vec motion = lobi_widen(velocity);
    const bool at_once = muzzle_speed >= LOBI_FLOAT_MAX || lobi_is_zero(offset);
    const double time = at_once ? 0 : lobi_straight_meeting(offset, motion, 0, muzzle_speed);
    const lobi_vec point = lobi_add_scaled(lobi_widen(target), motion, lobi_min(time, LOBI_FLOAT_MAX));
    if (!(time < LOBI_NEVER) || !lobi_fits_float(point)) {
        return lobi_direct_miss(origin, muzzle_speed, target);
    }
    const lobi_vec direction = lobi_unit(lobi_add_scaled(offset, motion, time));
    const lob_vec3 fired = lobi_round(lobi_scale(direction, muzzle_speed));
    const lob_shot shot = {LOB_OK, (float)time, lobi_round(point), lobi_round(direction), origin, fired, 0, 0};
    return shot;
}

/* Whether lob_intercept's fast path is safe from overflow, division by zero and cancellation: the speed and distance
 * are between 2^-50 and 2^50, and the target is at most about 1000 times as fast as the shot. It compares exponent
 * bits, which also rejects NaN and negative speeds, and leaves the floating-point units free. */
LOBI_INLINE bool lobi_is_ordinary_chase(double distance2, double target_speed2, float speed)
{
    const uint32_t speed_exponent = lobi_bits(speed) >> 23U;
    return speed_exponent - (127 - 50) < 100 && lobi_exponent(distance2) - (1023 - 100) < 200 &&
           lobi_exponent(target_speed2) < 2 * (speed_exponent - 127 + 10) + 1023;
}

/* A shot that meets the target at t has the velocity target_velocity + offset / t. Setting its length to `speed` gives
 * a quadratic in 1 / t, whose larger root is always the earliest meeting: no special cases, and no normalising. */
LOB_CORE lob_shot lob_intercept(lob_vec3 origin, float speed, lob_vec3 target_position, lob_vec3 target_velocity)
{
    const lobi_vec offset = lobi_sub(lobi_widen(target_position), lobi_widen(origin));
    const lobi_vec motion = lobi_widen(target_velocity);
    const double distance2 = lobi_length2(offset);
    const double motion2 = lobi_length2(motion);
    if (!lobi_is_ordinary_chase(distance2, motion2, speed)) {
        return lobi_intercept_general(origin, speed, target_position, target_velocity);
    }
    const double speed2 = (double)speed * (double)speed;
    const double receding = lobi_dot(offset, motion);
    const double discriminant = receding * receding + (speed2 - motion2 * (1 - LOBI_ROOT_GUARD)) * distance2;
    const double closing = discriminant < 0 ? 0 : lobi_sqrt(discriminant) - receding; /* distance^2 / t */
    if (discriminant < 0 || closing * fabs(closing) < 2 * LOBI_CHASE_CUTOFF * speed2 * distance2) {
        return lobi_direct_miss(origin, (double)speed, target_position);
    }
    const float time = (float)(distance2 / closing);
    const lob_vec3 velocity = lobi_round(lobi_add_scaled(motion, offset, closing / distance2));
    const lob_vec3 point = {target_position.x + target_velocity.x * time, target_position.y + target_velocity.y * time,
                            target_position.z + target_velocity.z * time};
    const lob_vec3 direction = {velocity.x / speed, velocity.y / speed, velocity.z / speed};
    const lob_shot shot = {LOB_OK, time, point, direction, origin, velocity, 0, 0};
    return shot;
}
#endif

LOBI_END_C

#endif
