/* A checked launcher, as the shot leaves.
 *
 * Whichever way the barrel points, the shot is at drift(t) + direction * radius(t). So all shots at one speed lie on
 * a sphere that grows, the wavefront, and aiming is a contact between that sphere and the target. */
#ifndef LOBI_AIM_LAUNCHER_H
#define LOBI_AIM_LAUNCHER_H

#include "../library.h"

typedef struct lobi_launch {
    const lob_launcher *launcher;
    lobi_curve drift; /* of a shot with no speed, barrel or thrust */
    double speed, barrel, delay;
    double gain;           /* the smooth path's speed per unit of muzzle speed */
    double growth, thrust; /* of the sphere, at full speed */
} lobi_launch;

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
    if (launcher->speed < 0 || launcher->barrel < 0 || launcher->radius < 0 || launcher->blast < 0) {
        return LOB_NEGATIVE;
    }
    return lobi_check_physics(&launcher->physics);
}

LOBI_INLINE lobi_vec lobi_inherited(const lob_launcher *launcher)
{
    return lobi_scale(lobi_widen(launcher->velocity), (double)launcher->inherit);
}

LOBI_INLINE lobi_launch lobi_launch_of(const lob_launcher *launcher)
{
    const lob_physics *physics = &launcher->physics;
    const lobi_vec velocity = lobi_widen(launcher->velocity);
    const lobi_curve state = {lobi_widen(launcher->position), lobi_inherited(launcher),
                              lobi_widen(launcher->acceleration), 0};
    const double speed = lobi_limit(launcher->speed);
    lobi_launch launch = {launcher, lobi_stepped(state, physics), speed, (double)launcher->barrel, 0, 1,
                          speed,    (double)launcher->thrust};
    if (launcher->delay > 0) {
        launch.delay = (double)launcher->delay;
        launch.drift.position = lobi_add_scaled(state.position, velocity, launch.delay);
    }
    if (!lobi_is_vacuum(physics)) {
        launch.gain += (double)physics->velocity_gain;
        launch.growth = launch.gain * speed + (double)physics->head_start * launch.thrust;
        launch.thrust *= 1 + (double)physics->acceleration_gain;
    }
    return launch;
}

/* With nothing in the way, the soonest arc and either arc are the low one. */
LOBI_INLINE lob_arc lobi_plain_arc(lob_arc arc)
{
    return arc == LOB_ARC_SOONEST || arc == LOB_ARC_EITHER ? LOB_ARC_LOW : arc;
}

LOBI_INLINE bool lobi_is_beam(const lobi_launch *launch, lob_arc arc)
{
    return arc == LOB_ARC_LOW && launch->speed >= LOBI_FLOAT_MAX;
}

/* The sphere of all shots at full speed, seen from the target. */
LOBI_INLINE lobi_pair lobi_wavefront(const lobi_launch *launch, const lobi_curve *target)
{
    lobi_pair pair = lobi_pair_of(&launch->drift, target);
    pair.radius = launch->barrel;
    pair.growth = launch->growth;
    pair.thrust = launch->thrust;
    return pair;
}

/* A shot's status, direction, origin, velocity and delay. */
LOBI_INLINE lob_shot lobi_fire(const lobi_launch *launch, lobi_vec direction, double speed, double barrel)
{
    const lobi_vec inherited = lobi_inherited(launch->launcher);
    return (lob_shot){.status = LOB_OK,
                      .direction = lobi_round(direction),
                      .origin = lobi_narrow(lobi_add_scaled(launch->drift.position, direction, barrel)),
                      .velocity = lobi_narrow(lobi_add_scaled(inherited, direction, speed)),
                      .delay = lobi_saturate(launch->delay)};
}

lob_status lobi_check_shot(const lob_shot *shot);

/* A miss may hold a shot all the same, and then it has a direction. */
bool lobi_holds_a_shot(const lob_shot *shot);

/* A shot that was put together by hand may leave its own delay zero. */
static inline float lobi_delay_of(const lob_launcher *launcher, const lob_shot *shot)
{
    return shot->delay > launcher->delay ? shot->delay : launcher->delay;
}

lob_body lobi_body_fired(const lob_launcher *launcher, const lob_shot *shot);

/* The path of a shot as it was returned, on the flight's clock. */
lobi_curve lobi_flown(const lob_launcher *launcher, const lob_shot *shot);

/* Sets where the target is after a time of flight, and by how much the shot misses it. */
void lobi_measure_miss(const lobi_launch *launch, const lobi_curve *target, double flight, lob_shot *shot);

#endif
