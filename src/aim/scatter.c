/* Deliberately imperfect shots: random spread, a marksman who leads too little, and a near miss found by search. */
#include "../math/geometry.h"
#include "../math/minima.h"
#include "launcher.h"

/* Returns the `draw`th random number in [0, 1) for a seed. It hashes by SplitMix64, so seeds 1, 2, 3 are unrelated. */
static double seeded_uniform(uint32_t seed, uint32_t draw)
{
    uint64_t bits = ((uint64_t)seed << 32U | draw) + UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30U)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27U)) * UINT64_C(0x94d049bb133111eb);
    return (double)(uint32_t)((bits ^ (bits >> 31U)) >> 32U) / ((double)UINT32_MAX + 1);
}

static lobi_vec rotate_by_angle(lobi_vec v, lobi_vec axis, double angle)
{
    return lobi_rotate(v, axis, lobi_sincos_of(angle));
}

/* Rotates a direction at random within the marksman's spread: evenly over a fan in a 2D game, or else over a disc. */
static lobi_vec scatter_direction(lobi_vec direction, const lob_marksman *marksman, uint32_t seed)
{
    const double spread = (1 - (double)marksman->skill) * (double)marksman->spread;
    const double signed_draw = 2 * seeded_uniform(seed, 0) - 1;
    const lobi_vec normal = lobi_plane_normal(marksman->plane_normal);
    if (!lobi_is_zero(normal)) {
        return rotate_by_angle(direction, normal, spread * signed_draw);
    }
    const lobi_vec axis = rotate_by_angle(lobi_perpendicular(direction), direction, LOBI_PI * signed_draw);
    return rotate_by_angle(direction, axis, spread * lobi_sqrt(seeded_uniform(seed, 1)));
}

/* Sets the shot's point and miss from the real target, in place of the one that the shot was aimed at. */
static lob_shot measured_against_target(const lob_launcher *launcher, const lob_body *target, lob_shot shot)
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
    const lob_status status = lobi_first_error(lobi_check_body(target), check_marksman(marksman));
    if (status < 0) {
        return lobi_no_shot(status);
    }
    lob_body believed = *target;
    believed.velocity = lobi_round(lobi_scale(lobi_widen(target->velocity), (double)marksman->skill));
    believed.acceleration = lobi_round(lobi_scale(lobi_widen(target->acceleration), (double)marksman->skill));
    const lob_shot intended = lob_aim(launcher, &believed);
    if (intended.status < 0 || marksman->skill == 1) {
        return intended;
    }
    const lobi_launch launch = lobi_launch_of(launcher);
    const double speed = lobi_length(lobi_sub(lobi_widen(intended.velocity), lobi_inherited(launcher)));
    const double barrel = lobi_length(lobi_sub(lobi_widen(intended.origin), launch.drift.position));
    const lobi_vec direction = scatter_direction(lobi_unit(lobi_widen(intended.direction)), marksman, seed);
    lob_shot shot = lobi_fire(&launch, direction, lobi_min(speed, launch.speed), lobi_min(barrel, launch.barrel));
    shot.status = intended.status;
    shot.time = intended.time;
    return measured_against_target(launcher, target, shot);
}

/* Returns the distance between two shots from one muzzle, at the time when the first meets its target. */
static double distance_between_shots(const lob_launcher *launcher, const lob_shot *shot, const lob_shot *other)
{
    const lobi_launch launch = lobi_launch_of(launcher);
    if (lobi_is_beam(&launch, lobi_plain_arc(launcher->arc))) {
        const lobi_vec offset = lobi_sub(lobi_widen(shot->point), lobi_widen(shot->origin));
        return lobi_length(lobi_perp_part(offset, lobi_widen(other->direction)));
    }
    const double flight = lobi_max((double)shot->time - lobi_max((double)lobi_delay_of_shot(launcher, shot), 0), 0);
    const lobi_curve first = lobi_fired_curve(launcher, shot);
    const lobi_curve second = lobi_fired_curve(launcher, other);
    return lobi_length(lobi_sub(lobi_curve_after(&first, flight).position, lobi_curve_after(&second, flight).position));
}

lob_shot lob_scatter(const lob_launcher *launcher, const lob_shot *shot, const lob_marksman *marksman, uint32_t seed)
{
    lob_status status = lobi_first_error(lobi_first_error(lobi_check_launcher(launcher), lobi_check_shot(shot)),
                                         check_marksman(marksman));
    status = status < 0 ? status : lobi_check_finite(&shot->time, sizeof *shot - offsetof(lob_shot, time));
    if (status < 0) {
        return lobi_no_shot(status);
    }
    if (!lobi_holds_a_shot(shot) || marksman->skill == 1 || marksman->spread == 0) {
        return *shot;
    }
    const lobi_vec inherited = lobi_inherited(launcher);
    const lobi_vec direction = scatter_direction(lobi_unit(lobi_widen(shot->direction)), marksman, seed);
    const double speed = lobi_length(lobi_sub(lobi_widen(shot->velocity), inherited));
    lob_shot turned = *shot;
    turned.direction = lobi_round(direction);
    turned.velocity = lobi_to_vec3(lobi_add_scaled(inherited, direction, speed));
    turned.miss = lobi_saturate((double)shot->miss + distance_between_shots(launcher, shot, &turned));
    return turned;
}

/* The search for a near miss gives up when it aims this far to the side, in units of contact_radius_of. The second
 * limit applies to a shot that is out of reach. */
enum { MAX_RADII_ASIDE = 64, MAX_RADII_OUT_OF_REACH = 4 };

typedef struct near_miss {
    const lob_launcher *launcher;
    lob_collider grown; /* the target, with the clearance added to its radius */
    lobi_vec side;      /* the unit direction in which the aim is shifted */
} near_miss;

static lob_shot aim_beside(const near_miss *scene, float distance)
{
    lob_body beside = scene->grown.body;
    beside.position = lobi_to_vec3(lobi_add_scaled(lobi_widen(beside.position), scene->side, (double)distance));
    return lob_aim(scene->launcher, &beside);
}

static lob_hit hit_on_grown_target(const near_miss *scene, const lob_shot *shot)
{
    const lob_projectile projectile = lob_shot_projectile(scene->launcher, shot);
    return lob_impact(&projectile, &scene->grown, LOB_FOREVER);
}

static double contact_radius_of(const near_miss *scene)
{
    return lobi_bounding_radius(&scene->grown.shape) + (double)scene->launcher->radius;
}

/* The lobi_blocked_fn of a near miss: returns -1 if a shot aimed `distance` to the side misses, and otherwise how much
 * further to move the aim. Any aim inside the target must hit, so those are skipped. A shot that is out of reach
 * follows its aim only roughly, so its distance is doubled each time. */
static double near_miss_blocked(const void *context, float distance)
{
    const near_miss *scene = context;
    const lob_shot shot = aim_beside(scene, distance);
    if (hit_on_grown_target(scene, &shot).status == LOB_NONE) {
        return -1;
    }
    const lob_shape *shape = &scene->grown.shape;
    const double min_extent =
        lobi_min((double)shape->half_extents.x, lobi_min((double)shape->half_extents.y, (double)shape->half_extents.z));
    const double inside =
        0.98 * (min_extent + (double)shape->radius + (double)scene->launcher->radius) - (double)distance;
    const int32_t max_radii = shot.status == LOB_OK ? MAX_RADII_ASIDE : MAX_RADII_OUT_OF_REACH;
    if ((double)distance > max_radii * contact_radius_of(scene) && contact_radius_of(scene) > 0) {
        return LOBI_NEVER;
    }
    return lobi_max(inside, shot.status == LOB_OK ? 0 : (double)distance);
}

static lob_shot pass_on_side(const near_miss *scene)
{
    const float distance = lobi_min_clearing(near_miss_blocked, scene, contact_radius_of(scene));
    return distance < 0 ? lobi_no_shot(LOB_TRAPPED) : aim_beside(scene, distance);
}

/* Tries four sides, since an arc's rule may forbid some. The opposite side is second, as it keeps a 2D game's plane. */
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
    const lob_status status = lobi_first_error(lobi_check_collider(target), lobi_check_finite(numbers, sizeof numbers));
    if (status < 0 || clearance < 0) {
        return lobi_no_shot(lobi_first_error(status, LOB_NEGATIVE));
    }
    near_miss scene = {launcher, *target, {0, 0, 0}};
    scene.grown.shape.radius = lobi_saturate((double)target->shape.radius + (double)clearance);
    const lob_shot direct = aim_beside(&scene, 0);
    const lob_hit hit = hit_on_grown_target(&scene, &direct);
    if (hit.status != LOB_OK) {
        return direct; /* the input is bad, or even the direct shot misses by the clearance */
    }
    const lobi_vec heading = lobi_unit_or(lobi_widen(hit.velocity), lobi_zero());
    scene.side = lobi_sideways(lobi_widen(side), heading, lobi_zero(), 0);
    const lob_shot shot =
        lobi_is_parallel(lobi_widen(side), heading) ? pass_on_any_side(scene, heading) : pass_on_side(&scene);
    return shot.status == LOB_TRAPPED ? shot : measured_against_target(launcher, &target->body, shot);
}
