#include "gun.h"

static lob_body body_of(const lob_launcher *launcher, const lob_shot *shot)
{
    const lob_detail_vec acceleration = lob_detail_add_scaled(
        lob_detail_widen(launcher->acceleration), lob_detail_widen(shot->direction), (double)launcher->thrust);
    return (lob_body){shot->origin, shot->velocity, lob_detail_narrow(acceleration), launcher->physics};
}

lob_detail_path lob_detail_flown(const lob_launcher *launcher, const lob_shot *shot)
{
    const lob_body body = body_of(launcher, shot);
    return lob_detail_path_of(&body);
}

/* From the shot to a point, after a time of flight. A beam is everywhere along its line at once. */
static lob_detail_vec shortfall(const lob_detail_gun *gun, const lob_shot *shot, lob_detail_vec point, double flight)
{
    if (lob_detail_is_beam(gun, gun->launcher->arc) && flight == 0) {
        const lob_detail_vec offset = lob_detail_sub(point, lob_detail_widen(shot->origin));
        const lob_detail_vec direction = lob_detail_unit(lob_detail_widen(shot->direction));
        return lob_detail_dot(offset, direction) > 0 ? lob_detail_flatten(offset, direction) : offset;
    }
    const lob_detail_path flown = lob_detail_flown(gun->launcher, shot);
    return lob_detail_sub(point, lob_detail_path_after(&flown, flight).position);
}

void lob_detail_score(const lob_detail_gun *gun, const lob_detail_path *target, double flight, lob_shot *shot)
{
    const lob_detail_vec point = lob_detail_path_after(target, flight).position;
    shot->time = lob_detail_saturate(gun->delay + flight);
    shot->point = lob_detail_narrow(point);
    shot->miss = lob_detail_saturate(lob_detail_length(shortfall(gun, shot, point, flight)));
}

lob_shot lob_aim_along(const lob_launcher *launcher, lob_vec3 direction)
{
    const lob_status status =
        lob_detail_both(lob_detail_check_launcher(launcher), lob_detail_check_direction(direction));
    if (status < 0) {
        return lob_detail_no_shot(status);
    }
    const lob_detail_gun gun = lob_detail_gun_of(launcher);
    lob_shot shot = lob_detail_fire(&gun, lob_detail_unit(lob_detail_widen(direction)), gun.speed, gun.barrel);
    shot.time = (float)gun.delay;
    shot.point = shot.origin;
    return shot;
}

static lob_status check_shot(const lob_shot *shot)
{
    if (shot == NULL || shot->status < LOB_BAD_ARGUMENT) {
        return LOB_BAD_ARGUMENT;
    }
    const lob_vec3 used[] = {shot->direction, shot->origin, shot->velocity};
    return lob_detail_both(shot->status, lob_detail_check_finite(used, sizeof used));
}

lob_projectile lob_shot_projectile(const lob_launcher *launcher, const lob_shot *shot)
{
    const lob_status status = lob_detail_both(lob_detail_check_launcher(launcher), check_shot(shot));
    if (status < 0) {
        return (lob_projectile){.body = lob_detail_refused_body(status)};
    }
    if (shot->status == LOB_NONE) {
        return (lob_projectile){.lifetime = -1};
    }
    return (lob_projectile){body_of(launcher, shot), launcher->radius, launcher->delay,
                            (float)lob_detail_limit(launcher->lifetime), 0};
}
