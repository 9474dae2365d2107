/* A checked launcher, as the shot leaves.
 *
 * Whichever way the barrel points, the shot is at drift(t) + direction * reach(t). So all shots at one speed lie on
 * a sphere that grows, and aiming is a contact between that sphere and the target. */
#ifndef LOB_SRC_GUN_H
#define LOB_SRC_GUN_H

#include "library.h"

typedef struct lob_detail_gun {
    const lob_launcher *launcher;
    lob_detail_path drift; /* of a shot with no speed, barrel or thrust */
    double speed, barrel, delay;
    double gain;           /* the smooth path's speed per unit of muzzle speed */
    double growth, thrust; /* of the sphere, at full speed */
} lob_detail_gun;

/* Checks all but the arc. */
LOB_DETAIL_INLINE lob_status lob_detail_check_launcher(const lob_launcher *launcher)
{
    if (launcher == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    if (!lob_detail_all_finite(launcher, sizeof *launcher)) { /* look again, without the fields that are excused */
        lob_launcher bounded = *launcher;
        bounded.speed = bounded.lifetime = 0;
        bounded.arc = 0;
        if (!lob_detail_all_finite(&bounded, sizeof bounded) || !lob_detail_is_limit(launcher->speed) ||
            !lob_detail_is_limit(launcher->lifetime)) {
            return LOB_NOT_FINITE;
        }
    }
    if (launcher->speed < 0 || launcher->barrel < 0 || launcher->radius < 0) {
        return LOB_NEGATIVE;
    }
    return lob_detail_check_physics(&launcher->physics);
}

LOB_DETAIL_INLINE lob_detail_gun lob_detail_gun_of(const lob_launcher *launcher)
{
    const lob_physics *physics = &launcher->physics;
    const lob_detail_vec velocity = lob_detail_widen(launcher->velocity);
    const lob_detail_path state = {lob_detail_widen(launcher->position),
                                   lob_detail_scale(velocity, (double)launcher->inherit),
                                   lob_detail_widen(launcher->acceleration), 0};
    const double speed = lob_detail_limit(launcher->speed);
    lob_detail_gun gun = {launcher, lob_detail_stepped(state, physics),
                          speed,    (double)launcher->barrel,
                          0,        1,
                          speed,    (double)launcher->thrust};
    if (launcher->delay > 0) {
        gun.delay = (double)launcher->delay;
        gun.drift.position = lob_detail_add_scaled(state.position, velocity, gun.delay);
    }
    if (!lob_detail_is_vacuum(physics)) {
        gun.gain += (double)physics->velocity_gain;
        gun.growth = gun.gain * speed + (double)physics->head_start * gun.thrust;
        gun.thrust *= 1 + (double)physics->acceleration_gain;
    }
    return gun;
}

LOB_DETAIL_INLINE bool lob_detail_is_beam(const lob_detail_gun *gun, lob_arc arc)
{
    return arc == LOB_ARC_LOW && gun->speed >= LOB_DETAIL_FLOAT_MAX;
}

/* The sphere of all shots at full speed, seen from the target. */
LOB_DETAIL_INLINE lob_detail_pair lob_detail_reach(const lob_detail_gun *gun, const lob_detail_path *target)
{
    lob_detail_pair pair = lob_detail_pair_of(&gun->drift, target);
    pair.radius = gun->barrel;
    pair.growth = gun->growth;
    pair.thrust = gun->thrust;
    return pair;
}

/* A shot's status, direction, origin and velocity. */
LOB_DETAIL_INLINE lob_shot lob_detail_fire(const lob_detail_gun *gun, lob_detail_vec direction, double speed,
                                           double barrel)
{
    const lob_detail_vec inherited =
        lob_detail_scale(lob_detail_widen(gun->launcher->velocity), (double)gun->launcher->inherit);
    return (lob_shot){.status = LOB_OK,
                      .direction = lob_detail_round(direction),
                      .origin = lob_detail_narrow(lob_detail_add_scaled(gun->drift.position, direction, barrel)),
                      .velocity = lob_detail_narrow(lob_detail_add_scaled(inherited, direction, speed))};
}

/* The path of a shot as it was returned, on the flight's clock. */
lob_detail_path lob_detail_flown(const lob_launcher *launcher, const lob_shot *shot);

/* Sets where the target is after a time of flight, and by how much the shot misses it. */
void lob_detail_score(const lob_detail_gun *gun, const lob_detail_path *target, double flight, lob_shot *shot);

#endif
