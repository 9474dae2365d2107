/* Shots that are meant to be imperfect. */
#include "library.h"

#include "elementary.h"
#include "gun.h"
#include "sideways.h"

/* The `draw`th number in [0, 1) for this seed, by the SplitMix64 mixer, so that seeds 1, 2, 3 are unrelated. */
static double chance(uint32_t seed, uint32_t draw)
{
    uint64_t bits = ((uint64_t)seed << 32U | draw) + UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30U)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27U)) * UINT64_C(0x94d049bb133111eb);
    return (double)(uint32_t)((bits ^ (bits >> 31U)) >> 32U) * LOB_DETAIL_TINY(32);
}

static lob_detail_vec turn_about(lob_detail_vec v, lob_detail_vec axis, double angle)
{
    const lob_detail_turn turn = lob_detail_turn_by(angle);
    const lob_detail_vec level = lob_detail_add_scaled(v, lob_detail_flatten(v, axis), turn.cosine - 1);
    return lob_detail_add_scaled(level, lob_detail_cross(axis, v), turn.sine);
}

/* Spread evenly over a fan in a plane, or over a disc otherwise. */
static lob_detail_vec scatter(lob_detail_vec direction, const lob_marksman *marksman, uint32_t seed)
{
    const double spread = (1 - (double)marksman->skill) * (double)marksman->spread;
    const double either_way = 2 * chance(seed, 0) - 1;
    const lob_detail_vec normal = lob_detail_plane_normal(marksman->plane_normal);
    if (!lob_detail_is_zero(normal)) {
        return turn_about(direction, normal, spread * either_way);
    }
    const lob_detail_vec axis = turn_about(lob_detail_square_to(direction), direction, LOB_DETAIL_PI * either_way);
    return turn_about(direction, axis, spread * lob_detail_sqrt(chance(seed, 1)));
}

/* Replaces where the shooter took the target to be with where it is. */
static lob_shot scored(const lob_launcher *launcher, const lob_body *target, lob_shot shot)
{
    const lob_detail_gun gun = lob_detail_gun_of(launcher);
    const lob_detail_path path = lob_detail_path_of(target);
    const lob_detail_path from_launch = lob_detail_path_after(&path, gun.delay);
    lob_detail_score(&gun, &from_launch, (double)shot.time - gun.delay, &shot);
    return shot;
}

static lob_status check_marksman(const lob_marksman *marksman)
{
    if (marksman == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    if (!lob_detail_all_finite(marksman, sizeof *marksman)) {
        return LOB_NOT_FINITE;
    }
    if (marksman->skill < 0 || marksman->spread < 0) {
        return LOB_NEGATIVE;
    }
    return marksman->skill > 1 || marksman->spread > (float)LOB_DETAIL_PI ? LOB_BAD_ARGUMENT : LOB_OK;
}

lob_shot lob_aim_skilled(const lob_launcher *launcher, const lob_body *target, const lob_marksman *marksman,
                         uint32_t seed)
{
    const lob_status status = lob_detail_both(lob_detail_check_body(target), check_marksman(marksman));
    if (status < 0) {
        return lob_detail_no_shot(status);
    }
    lob_body believed = *target;
    believed.velocity = lob_detail_round(lob_detail_scale(lob_detail_widen(target->velocity), (double)marksman->skill));
    believed.acceleration =
        lob_detail_round(lob_detail_scale(lob_detail_widen(target->acceleration), (double)marksman->skill));
    const lob_shot meant = lob_aim(launcher, &believed);
    if (meant.status < 0 || marksman->skill == 1) {
        return meant;
    }
    const lob_detail_gun gun = lob_detail_gun_of(launcher);
    const double speed = lob_detail_length(lob_detail_add_scaled(
        lob_detail_widen(meant.velocity), lob_detail_widen(launcher->velocity), -(double)launcher->inherit));
    const double barrel = lob_detail_length(lob_detail_sub(lob_detail_widen(meant.origin), gun.drift.position));
    const lob_detail_vec direction = scatter(lob_detail_unit(lob_detail_widen(meant.direction)), marksman, seed);
    lob_shot shot =
        lob_detail_fire(&gun, direction, lob_detail_min(speed, gun.speed), lob_detail_min(barrel, gun.barrel));
    shot.status = meant.status;
    shot.time = meant.time;
    return scored(launcher, target, shot);
}

typedef struct warning {
    const lob_launcher *launcher;
    lob_collider grown; /* by the clearance */
    lob_detail_vec side;
} warning;

static lob_shot aim_beside(const warning *scene, float distance)
{
    lob_body beside = scene->grown.body;
    beside.position =
        lob_detail_narrow(lob_detail_add_scaled(lob_detail_widen(beside.position), scene->side, (double)distance));
    return lob_aim(scene->launcher, &beside);
}

static lob_hit too_close(const warning *scene, float distance)
{
    const lob_shot shot = aim_beside(scene, distance);
    const lob_projectile projectile = lob_shot_projectile(scene->launcher, &shot);
    return lob_impact(&projectile, &scene->grown, LOB_FOREVER);
}

static double aim_blocked(const void *scene, float distance)
{
    return too_close(scene, distance).status == LOB_NONE ? -1 : 0;
}

lob_shot lob_aim_near_miss(const lob_launcher *launcher, const lob_collider *target, lob_vec3 side, float clearance)
{
    const float numbers[] = {side.x, side.y, side.z, clearance};
    const lob_status status =
        lob_detail_both(lob_detail_check_collider(target), lob_detail_check_finite(numbers, sizeof numbers));
    if (status < 0 || clearance < 0) {
        return lob_detail_no_shot(lob_detail_both(status, LOB_NEGATIVE));
    }
    warning scene = {launcher, *target, {0, 0, 0}};
    scene.grown.shape.radius = lob_detail_saturate((double)target->shape.radius + (double)clearance);
    const lob_hit hit = too_close(&scene, 0);
    if (hit.status != LOB_OK) {
        return aim_beside(&scene, 0); /* refused, or it cannot get that close anyway */
    }
    scene.side = lob_detail_sideways(lob_detail_widen(side), lob_detail_widen(hit.velocity), lob_detail_zero());
    const double width = lob_detail_bound(&scene.grown.shape) + (double)launcher->radius;
    const float distance = lob_detail_least_clearing(aim_blocked, &scene, width);
    return distance < 0 ? lob_detail_no_shot(LOB_TRAPPED)
                        : scored(launcher, &target->body, aim_beside(&scene, distance));
}
