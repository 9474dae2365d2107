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
lob_status lob_detail_check_launcher(const lob_launcher *launcher);

static inline lob_detail_gun lob_detail_gun_of(const lob_launcher *launcher)
{
    const lob_physics *physics = &launcher->physics;
    const lob_detail_vec velocity = lob_detail_widen(launcher->velocity);
    const double delay = lob_detail_max((double)launcher->delay, 0);
    const double speed = lob_detail_limit(launcher->speed);
    const double gain = 1 + (double)physics->velocity_gain;
    const lob_detail_path state = {lob_detail_add_scaled(lob_detail_widen(launcher->position), velocity, delay),
                                   lob_detail_scale(velocity, (double)launcher->inherit),
                                   lob_detail_widen(launcher->acceleration), 0};
    return (lob_detail_gun){launcher,
                            lob_detail_stepped(state, physics),
                            speed,
                            (double)launcher->barrel,
                            delay,
                            gain,
                            gain * speed + (double)physics->head_start * (double)launcher->thrust,
                            (1 + (double)physics->acceleration_gain) * (double)launcher->thrust};
}

/* The sphere of all shots at full speed, seen from the target. */
static inline lob_detail_pair lob_detail_reach(const lob_detail_gun *gun, const lob_detail_path *target)
{
    lob_detail_pair pair = lob_detail_pair_of(&gun->drift, target);
    pair.radius = gun->barrel;
    pair.growth = gun->growth;
    pair.thrust = gun->thrust;
    return pair;
}

/* A shot's status, direction, origin and velocity. */
static inline lob_shot lob_detail_fire(const lob_detail_gun *gun, lob_detail_vec direction, double speed, double barrel)
{
    const lob_detail_vec inherited =
        lob_detail_scale(lob_detail_widen(gun->launcher->velocity), (double)gun->launcher->inherit);
    lob_shot shot = lob_detail_no_shot(LOB_OK);
    shot.direction = lob_detail_round(direction);
    shot.origin = lob_detail_narrow(lob_detail_add_scaled(gun->drift.position, direction, barrel));
    shot.velocity = lob_detail_narrow(lob_detail_add_scaled(inherited, direction, speed));
    return shot;
}

/* The path of a shot as it was returned, on the flight's clock. */
lob_detail_path lob_detail_flown(const lob_launcher *launcher, const lob_shot *shot);

/* Sets where the target is after a time of flight, and by how much the shot misses it. */
void lob_detail_score(const lob_detail_gun *gun, const lob_detail_path *target, double flight, lob_shot *shot);

#endif
