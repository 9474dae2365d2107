/* A checked launcher in doubles, at the moment when the shot leaves.
 *
 * For any direction of the barrel, the shot is at drift(t) + direction * radius(t). So all shots at one speed lie on a
 * growing sphere, the wavefront, and aiming is a contact search between that sphere and the target. */
#ifndef LOBI_AIM_LAUNCHER_H
#define LOBI_AIM_LAUNCHER_H

#include "../library.h"

typedef struct lobi_launch {
    const lob_launcher *launcher;
    lobi_curve drift; /* the wavefront's centre: the curve of a shot with no speed, barrel or thrust */
    double speed, barrel, delay;
    double gain;           /* the smooth curve's starting speed per unit of muzzle speed */
    double growth, thrust; /* of the wavefront's radius at full speed, as in lobi_pair */
} lobi_launch;

/* Checks every field of a launcher except its arc. */
LOBI_INLINE lob_status lobi_check_launcher(const lob_launcher *launcher)
{
    if (launcher == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    if (!lobi_all_finite(launcher, sizeof *launcher)) { /* speed and lifetime may be infinite; arc is an int */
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
    lobi_launch launch = {launcher, lobi_smooth_curve(state, physics), speed, (double)launcher->barrel, 0, 1,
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

/* Maps LOB_ARC_SOONEST and LOB_ARC_EITHER to the low arc, which is what they are when no obstacle is considered. */
LOBI_INLINE lob_arc lobi_plain_arc(lob_arc arc)
{
    return arc == LOB_ARC_SOONEST || arc == LOB_ARC_EITHER ? LOB_ARC_LOW : arc;
}

LOBI_INLINE bool lobi_is_beam(const lobi_launch *launch, lob_arc arc)
{
    return arc == LOB_ARC_LOW && launch->speed >= LOBI_FLOAT_MAX;
}

/* Returns the wavefront of all shots at full speed, as a ball that moves relative to the target. */
LOBI_INLINE lobi_pair lobi_wavefront(const lobi_launch *launch, const lobi_curve *target)
{
    lobi_pair pair = lobi_pair_of(&launch->drift, target);
    pair.radius = launch->barrel;
    pair.growth = launch->growth;
    pair.thrust = launch->thrust;
    return pair;
}

/* Returns an LOB_OK shot along a unit direction. The caller sets its time, point and miss. */
LOBI_INLINE lob_shot lobi_fire(const lobi_launch *launch, lobi_vec direction, double speed, double barrel)
{
    const lobi_vec inherited = lobi_inherited(launch->launcher);
    return (lob_shot){.status = LOB_OK,
                      .direction = lobi_round(direction),
                      .origin = lobi_to_vec3(lobi_add_scaled(launch->drift.position, direction, barrel)),
                      .velocity = lobi_to_vec3(lobi_add_scaled(inherited, direction, speed)),
                      .delay = lobi_saturate(launch->delay)};
}

/* Checks a shot that the caller passed in. Returns its own status if that is an error. */
lob_status lobi_check_shot(const lob_shot *shot);

/* Whether a result holds a shot that can be fired: it is LOB_OK, or it is a miss that has a direction. */
bool lobi_holds_a_shot(const lob_shot *shot);

/* Returns the shot's delay, but at least the launcher's, since a game that builds a shot by hand may leave it zero. */
static inline float lobi_delay_of_shot(const lob_launcher *launcher, const lob_shot *shot)
{
    return shot->delay > launcher->delay ? shot->delay : launcher->delay;
}

lob_body lobi_body_fired(const lob_launcher *launcher, const lob_shot *shot);

/* Returns the curve that a shot follows from its rounded origin and velocity. Its time 0 is when the shot leaves. */
lobi_curve lobi_fired_curve(const lob_launcher *launcher, const lob_shot *shot);

/* Sets the shot's time, point and miss for a time of flight. The target's time 0 is when the shot leaves. */
void lobi_measure_miss(const lobi_launch *launch, const lobi_curve *target, double flight, lob_shot *shot);

#endif
