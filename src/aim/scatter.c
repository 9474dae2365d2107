/* Shots that are meant to be imperfect. */
#include "../math/elementary.h"
#include "../math/geometry.h"
#include "../math/minima.h"
#include "launcher.h"

/* The `draw`th number in [0, 1) for this seed, by the SplitMix64 mixer, so that seeds 1, 2, 3 are unrelated. */
static double chance(uint32_t seed, uint32_t draw)
{
    uint64_t bits = ((uint64_t)seed << 32U | draw) + UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30U)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27U)) * UINT64_C(0x94d049bb133111eb);
    return (double)(uint32_t)((bits ^ (bits >> 31U)) >> 32U) / ((double)UINT32_MAX + 1);
}

static lobi_vec turn_about(lobi_vec v, lobi_vec axis, double angle)
{
    return lobi_rotate(v, axis, lobi_sincos_of(angle));
}

/* Spread evenly over a fan in a plane, or over a disc otherwise. */
static lobi_vec scatter(lobi_vec direction, const lob_marksman *marksman, uint32_t seed)
{
    const double spread = (1 - (double)marksman->skill) * (double)marksman->spread;
    const double either_way = 2 * chance(seed, 0) - 1;
    const lobi_vec normal = lobi_plane_normal(marksman->plane_normal);
    if (!lobi_is_zero(normal)) {
        return turn_about(direction, normal, spread * either_way);
    }
    const lobi_vec axis = turn_about(lobi_square_to(direction), direction, LOBI_PI * either_way);
    return turn_about(direction, axis, spread * lobi_sqrt(chance(seed, 1)));
}

/* Replaces where the shooter took the target to be with where it is. */
static lob_shot scored(const lob_launcher *launcher, const lob_body *target, lob_shot shot)
{
    const lobi_launch launch = lobi_launch_of(launcher);
    const lobi_curve curve = lobi_curve_of(target);
    const lobi_curve from_launch = lobi_curve_after(&curve, launch.delay);
    lobi_measure_miss(&launch, &from_launch, (double)shot.time - launch.delay, &shot);
    return shot;
}

static lob_status check_marksman(const lob_marksman *marksman)
{
    if (marksman == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    if (!lobi_all_finite(marksman, sizeof *marksman)) {
        return LOB_NOT_FINITE;
    }
    if (marksman->skill < 0 || marksman->spread < 0) {
        return LOB_NEGATIVE;
    }
    return marksman->skill > 1 || marksman->spread > (float)LOBI_PI ? LOB_BAD_ARGUMENT : LOB_OK;
}

lob_shot lob_aim_skilled(const lob_launcher *launcher, const lob_body *target, const lob_marksman *marksman,
                         uint32_t seed)
{
    const lob_status status = lobi_both(lobi_check_body(target), check_marksman(marksman));
    if (status < 0) {
        return lobi_no_shot(status);
    }
    lob_body believed = *target;
    believed.velocity = lobi_round(lobi_scale(lobi_widen(target->velocity), (double)marksman->skill));
    believed.acceleration = lobi_round(lobi_scale(lobi_widen(target->acceleration), (double)marksman->skill));
    const lob_shot meant = lob_aim(launcher, &believed);
    if (meant.status < 0 || marksman->skill == 1) {
        return meant;
    }
    const lobi_launch launch = lobi_launch_of(launcher);
    const double speed = lobi_length(lobi_sub(lobi_widen(meant.velocity), lobi_inherited(launcher)));
    const double barrel = lobi_length(lobi_sub(lobi_widen(meant.origin), launch.drift.position));
    const lobi_vec direction = scatter(lobi_unit(lobi_widen(meant.direction)), marksman, seed);
    lob_shot shot = lobi_fire(&launch, direction, lobi_min(speed, launch.speed), lobi_min(barrel, launch.barrel));
    shot.status = meant.status;
    shot.time = meant.time;
    return scored(launcher, target, shot);
}

/* How far apart two shots from one muzzle are at the first one's time. */
static double parting(const lob_launcher *launcher, const lob_shot *shot, const lob_shot *other)
{
    const lobi_launch launch = lobi_launch_of(launcher);
    if (lobi_is_beam(&launch, lobi_plain_arc(launcher->arc))) {
        const lobi_vec way = lobi_sub(lobi_widen(shot->point), lobi_widen(shot->origin));
        return lobi_length(lobi_flatten(way, lobi_widen(other->direction)));
    }
    const double flight = lobi_max((double)shot->time - lobi_max((double)lobi_delay_of(launcher, shot), 0), 0);
    const lobi_curve first = lobi_flown(launcher, shot);
    const lobi_curve second = lobi_flown(launcher, other);
    return lobi_length(lobi_sub(lobi_curve_after(&first, flight).position, lobi_curve_after(&second, flight).position));
}

lob_shot lob_scatter(const lob_launcher *launcher, const lob_shot *shot, const lob_marksman *marksman, uint32_t seed)
{
    lob_status status =
        lobi_both(lobi_both(lobi_check_launcher(launcher), lobi_check_shot(shot)), check_marksman(marksman));
    status = status < 0 ? status : lobi_check_finite(&shot->time, sizeof *shot - offsetof(lob_shot, time));
    if (status < 0) {
        return lobi_no_shot(status);
    }
    if (!lobi_holds_a_shot(shot) || marksman->skill == 1 || marksman->spread == 0) {
        return *shot;
    }
    const lobi_vec inherited = lobi_inherited(launcher);
    const lobi_vec direction = scatter(lobi_unit(lobi_widen(shot->direction)), marksman, seed);
    const double speed = lobi_length(lobi_sub(lobi_widen(shot->velocity), inherited));
    lob_shot turned = *shot;
    turned.direction = lobi_round(direction);
    turned.velocity = lobi_narrow(lobi_add_scaled(inherited, direction, speed));
    turned.miss = lobi_saturate((double)shot->miss + parting(launcher, shot, &turned));
    return turned;
}

/* In widths of the target. */
enum { FAR_ASIDE = 64 };

typedef struct near_miss {
    const lob_launcher *launcher;
    lob_collider grown; /* by the clearance */
    lobi_vec side;
} near_miss;

static lob_shot aim_beside(const near_miss *scene, float distance)
{
    lob_body beside = scene->grown.body;
    beside.position = lobi_narrow(lobi_add_scaled(lobi_widen(beside.position), scene->side, (double)distance));
    return lob_aim(scene->launcher, &beside);
}

static lob_hit too_close(const near_miss *scene, const lob_shot *shot)
{
    const lob_projectile projectile = lob_shot_projectile(scene->launcher, shot);
    return lob_impact(&projectile, &scene->grown, LOB_FOREVER);
}

static double width_of(const near_miss *scene)
{
    return lobi_bounding_radius(&scene->grown.shape) + (double)scene->launcher->radius;
}

/* A shot at a point inside the target surely strikes. One that is out of reach follows its aim only roughly, so the
 * search hurries, and soon gives up. */
static double aim_blocked(const void *context, float distance)
{
    const near_miss *scene = context;
    const lob_shot shot = aim_beside(scene, distance);
    if (too_close(scene, &shot).status == LOB_NONE) {
        return -1;
    }
    const lob_shape *shape = &scene->grown.shape;
    const double core =
        lobi_min((double)shape->half_extents.x, lobi_min((double)shape->half_extents.y, (double)shape->half_extents.z));
    const double inside = 0.98 * (core + (double)shape->radius + (double)scene->launcher->radius) - (double)distance;
    if ((double)distance > (shot.status == LOB_OK ? FAR_ASIDE : 4) * width_of(scene) && width_of(scene) > 0) {
        return LOBI_NEVER;
    }
    return lobi_max(inside, shot.status == LOB_OK ? 0 : (double)distance);
}

static lob_shot pass_on_side(const near_miss *scene)
{
    const float distance = lobi_min_clearing(aim_blocked, scene, width_of(scene));
    return distance < 0 ? lobi_no_shot(LOB_TRAPPED) : aim_beside(scene, distance);
}

/* An arc's rule may forbid one side and allow another. The opposite comes second, since it keeps a 2D game's plane. */
static lob_shot pass_on_any_side(near_miss scene, lobi_vec heading)
{
    const lobi_vec first = scene.side;
    const lobi_vec across = lobi_cross(heading, first);
    lob_shot best = pass_on_side(&scene);
    for (int32_t i = 1; i < 4 && best.status != LOB_OK; ++i) {
        scene.side = lobi_scale(i == 1 ? first : across, i == 2 ? 1 : -1);
        const lob_shot shot = pass_on_side(&scene);
        best = shot.status == LOB_OK || best.status == LOB_TRAPPED ? shot : best;
    }
    return best;
}

lob_shot lob_aim_near_miss(const lob_launcher *launcher, const lob_collider *target, lob_vec3 side, float clearance)
{
    const float numbers[] = {side.x, side.y, side.z, clearance};
    const lob_status status = lobi_both(lobi_check_collider(target), lobi_check_finite(numbers, sizeof numbers));
    if (status < 0 || clearance < 0) {
        return lobi_no_shot(lobi_both(status, LOB_NEGATIVE));
    }
    near_miss scene = {launcher, *target, {0, 0, 0}};
    scene.grown.shape.radius = lobi_saturate((double)target->shape.radius + (double)clearance);
    const lob_shot direct = aim_beside(&scene, 0);
    const lob_hit hit = too_close(&scene, &direct);
    if (hit.status != LOB_OK) {
        return direct; /* refused, or it cannot get that close anyway */
    }
    const lobi_vec heading = lobi_unit_or(lobi_widen(hit.velocity), lobi_zero());
    scene.side = lobi_sideways(lobi_widen(side), heading, lobi_zero(), 0);
    const lob_shot shot =
        lobi_is_along(lobi_widen(side), heading) ? pass_on_any_side(scene, heading) : pass_on_side(&scene);
    return shot.status == LOB_TRAPPED ? shot : scored(launcher, &target->body, shot);
}
