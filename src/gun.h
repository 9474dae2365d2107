/* A checked launcher, as the shot leaves.
 *
 * Whichever way the barrel points, the shot is at drift(t) + direction * reach(t). So all shots at one speed lie on
 * a sphere that grows, and aiming is a contact between that sphere and the target. */
#ifndef LOB_SRC_GUN_H
#define LOB_SRC_GUN_H

#include "library.h"

typedef struct lobi_gun {
    const lob_launcher *launcher;
    lobi_path drift; /* of a shot with no speed, barrel or thrust */
    double speed, barrel, delay;
    double gain;           /* the smooth path's speed per unit of muzzle speed */
    double growth, thrust; /* of the sphere, at full speed */
} lobi_gun;

/* Checks all but the arc. */
LOBI_INLINE lob_status lobi_check_launcher(const lob_launcher *launcher)
{
    if (launcher == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    if (!lobi_all_finite(launcher, sizeof *launcher)) { /* look again, without the fields that are excused */
        lob_launcher bounded = *launcher;
        bounded.speed = bounded.lifetime = 0;
        bounded.arc = 0;
        if (!lobi_all_finite(&bounded, sizeof bounded) || !lobi_is_limit(launcher->speed) ||
            !lobi_is_limit(launcher->lifetime)) {
            return LOB_NOT_FINITE;
        }
    }
    if (launcher->speed < 0 || launcher->barrel < 0 || launcher->radius < 0) {
        return LOB_NEGATIVE;
    }
    return lobi_check_physics(&launcher->physics);
}

LOBI_INLINE lobi_gun lobi_gun_of(const lob_launcher *launcher)
{
    const lob_physics *physics = &launcher->physics;
    const lobi_vec velocity = lobi_widen(launcher->velocity);
    const lobi_path state = {lobi_widen(launcher->position), lobi_scale(velocity, (double)launcher->inherit),
                             lobi_widen(launcher->acceleration), 0};
    const double speed = lobi_limit(launcher->speed);
    lobi_gun gun = {launcher, lobi_stepped(state, physics), speed, (double)launcher->barrel, 0, 1,
                    speed,    (double)launcher->thrust};
    if (launcher->delay > 0) {
        gun.delay = (double)launcher->delay;
        gun.drift.position = lobi_add_scaled(state.position, velocity, gun.delay);
    }
    if (!lobi_is_vacuum(physics)) {
        gun.gain += (double)physics->velocity_gain;
        gun.growth = gun.gain * speed + (double)physics->head_start * gun.thrust;
        gun.thrust *= 1 + (double)physics->acceleration_gain;
    }
    return gun;
}

LOBI_INLINE bool lobi_is_beam(const lobi_gun *gun, lob_arc arc)
{
    return arc == LOB_ARC_LOW && gun->speed >= LOBI_FLOAT_MAX;
}

/* The sphere of all shots at full speed, seen from the target. */
LOBI_INLINE lobi_pair lobi_reach(const lobi_gun *gun, const lobi_path *target)
{
    lobi_pair pair = lobi_pair_of(&gun->drift, target);
    pair.radius = gun->barrel;
    pair.growth = gun->growth;
    pair.thrust = gun->thrust;
    return pair;
}

/* A shot's status, direction, origin and velocity. */
LOBI_INLINE lob_shot lobi_fire(const lobi_gun *gun, lobi_vec direction, double speed, double barrel)
{
    const lobi_vec inherited = lobi_scale(lobi_widen(gun->launcher->velocity), (double)gun->launcher->inherit);
    return (lob_shot){.status = LOB_OK,
                      .direction = lobi_round(direction),
                      .origin = lobi_narrow(lobi_add_scaled(gun->drift.position, direction, barrel)),
                      .velocity = lobi_narrow(lobi_add_scaled(inherited, direction, speed))};
}

/* The path of a shot as it was returned, on the flight's clock. */
lobi_path lobi_flown(const lob_launcher *launcher, const lob_shot *shot);

/* Sets where the target is after a time of flight, and by how much the shot misses it. */
void lobi_score(const lobi_gun *gun, const lobi_path *target, double flight, lob_shot *shot);

#endif
