/* Turns a shot into a body or a projectile, and measures how far it misses. */
#include "launcher.h"

lob_body lobi_body_fired(const lob_launcher *launcher, const lob_shot *shot)
{
    const lobi_vec acceleration =
        lobi_add_scaled(lobi_widen(launcher->acceleration), lobi_widen(shot->direction), (double)launcher->thrust);
    return (lob_body){shot->origin, shot->velocity, lobi_to_vec3(acceleration), launcher->physics};
}

lobi_curve lobi_fired_curve(const lob_launcher *launcher, const lob_shot *shot)
{
    const lob_body body = lobi_body_fired(launcher, shot);
    return lobi_curve_of(&body);
}

/* Returns the offset from the shot to a point, after a time of flight. A beam is everywhere along its ray at once. */
static lobi_vec offset_from_shot(const lobi_launch *launch, const lob_shot *shot, lobi_vec point, double flight)
{
    if (lobi_is_beam(launch, lobi_plain_arc(launch->launcher->arc)) && flight == 0) {
        const lobi_vec offset = lobi_sub(point, lobi_widen(shot->origin));
        const lobi_vec direction = lobi_unit(lobi_widen(shot->direction));
        return lobi_dot(offset, direction) > 0 ? lobi_perp_part(offset, direction) : offset;
    }
    const lobi_curve flown = lobi_fired_curve(launch->launcher, shot);
    return lobi_sub(point, lobi_curve_after(&flown, flight).position);
}

void lobi_measure_miss(const lobi_launch *launch, const lobi_curve *target, double flight, lob_shot *shot)
{
    const lobi_vec point = lobi_curve_after(target, flight).position;
    shot->time = lobi_saturate(launch->delay + flight);
    shot->point = lobi_to_vec3(point);
    shot->miss = lobi_saturate(lobi_length(offset_from_shot(launch, shot, point, flight)));
}

lob_shot lob_aim_along(const lob_launcher *launcher, lob_vec3 direction)
{
    const lob_status status = lobi_first_error(lobi_check_launcher(launcher), lobi_check_direction(direction));
    if (status < 0) {
        return lobi_no_shot(status);
    }
    const lobi_launch launch = lobi_launch_of(launcher);
    lob_shot shot = lobi_fire(&launch, lobi_unit(lobi_widen(direction)), launch.speed, launch.barrel);
    shot.time = (float)launch.delay;
    shot.point = shot.origin;
    return shot;
}

lob_status lobi_check_shot(const lob_shot *shot)
{
    if (shot == NULL || shot->status < LOB_BAD_ARGUMENT) {
        return LOB_BAD_ARGUMENT;
    }
    const lob_vec3 used[] = {shot->direction, shot->origin, shot->velocity};
    return lobi_first_error(shot->status,
                            lobi_finite(shot->delay) ? lobi_check_finite(used, sizeof used) : LOB_NOT_FINITE);
}

bool lobi_holds_a_shot(const lob_shot *shot)
{
    const bool is_miss = shot->status == LOB_OUT_OF_REACH || shot->status == LOB_TOO_LATE ||
                         shot->status == LOB_BLOCKED || shot->status == LOB_PAST_LIMITS;
    return shot->status == LOB_OK || (is_miss && !lobi_is_zero(lobi_widen(shot->direction)));
}

lob_projectile lob_shot_projectile(const lob_launcher *launcher, const lob_shot *shot)
{
    const lob_status status = lobi_first_error(lobi_check_launcher(launcher), lobi_check_shot(shot));
    if (status < 0) {
        return (lob_projectile){.body = lobi_refused_body(status)};
    }
    if (!lobi_holds_a_shot(shot)) {
        return (lob_projectile){.lifetime = -1};
    }
    return (lob_projectile){lobi_body_fired(launcher, shot),
                            launcher->radius,
                            lobi_delay_of_shot(launcher, shot),
                            (float)lobi_limit(launcher->lifetime),
                            0,
                            launcher->blast,
                            .thrust = lobi_to_vec3(lobi_scale(lobi_widen(shot->direction), (double)launcher->thrust))};
}
