/* lob_ricochet, by a multi-start search. It fires a fan of test shots, refines those that pass near the target after
 * each number of bounces, and keeps the soonest hit that a small aiming error does not spoil. */
#include "../math/minima.h"
#include "arguments.h"
#include "shot_search.h"

/* Larger counts find more shots, and cost more predictions. */
enum { FAN_SHOTS = 300, MAX_RICOCHET_SEEDS = 64, RICOCHET_ROUNDS = 5 };
enum { DEFAULT_RICOCHETS = 4, MAX_RICOCHETS = 8 }; /* as <lob/weapon.h> promises */

/* A fan's directions are visited in steps of this, coprime to FAN_SHOTS, so a fan cut short is still evenly spread. */
enum { FAN_STRIDE = 127 };
#define FAN_BUDGET_RESERVE 0.25 /* the fraction of the budget that a fan leaves for refining */

/* A fan's shot becomes a seed if it misses by less than this angle in radians, about twice the fan's spacing. */
#define RING_SEED_ANGLE (2.5 * 2 * LOBI_PI / FAN_SHOTS)
#define SPHERE_SEED_ANGLE 0.3

#define RICOCHET_HORIZON_FACTOR 64      /* a shot is followed for this many times as long as a straight one takes */
#define BOUNCE_VELOCITY_JUMP (1.0 / 32) /* a velocity that jumps by this fraction between two legs has bounced */

/* Fractions of the length of the shot's path. */
#define RICOCHET_HIT_SLOP LOBI_TINY(13)  /* a shot that passes this near to the target's centre hits it */
#define RICOCHET_AIM_ERROR LOBI_TINY(12) /* a shot must tolerate this much error */

/* The most that bounces may magnify RICOCHET_AIM_ERROR. This rejects sharp corners, where engines differ. */
#define MAX_ERROR_GROWTH 24

/* Tolerances of predictions, as fractions of the distance to the target. Coarser ones take fewer sweeps. */
#define FAN_TOLERANCE (1.0 / 16)
#define SEED_TOLERANCE (1.0 / 256)

typedef struct ricochet_search {
    lobi_shot_search search; /* must be first: evaluate_ricochet casts a pointer to it */
    int32_t max_bounces;
    double horizon, distance;                 /* the longest flight; and the distance to the target */
    lobi_seed_shot seeds[MAX_RICOCHET_SEEDS]; /* each cost is an estimated time of the hit */
    int32_t seed_count;
    lobi_test_shot best; /* only its cost is set, to LOBI_NEVER, until a hit is found */
} ricochet_search;

static bool leg_starts_with_bounce(const lobi_path *path, int32_t index)
{
    LOBI_ASSERT(index > 0 && index < path->count);
    const lobi_leg before = lobi_leg_of(path, index - 1);
    const lobi_vec in = lobi_curve_from(&before, before.window.until).velocity;
    return lobi_l1_norm(lobi_sub(lobi_leg_of(path, index).curve.velocity, in)) >
           BOUNCE_VELOCITY_JUMP * lobi_l1_norm(in);
}

/* Returns the time and the distance at which one leg of a shot comes closest to the target's centre. */
static lobi_sample closest_approach_on_leg(const lobi_path *target, const lobi_leg *leg)
{
    lobi_sample nearest = {0, LOBI_NEVER};
    const int32_t last = lobi_leg_index_at(target, leg->window.until);
    for (int32_t i = lobi_leg_index_at(target, leg->window.from); i <= last; ++i) {
        const lobi_leg target_leg = lobi_leg_of(target, i);
        const double from = lobi_max(leg->window.from, target_leg.window.from);
        const double until = lobi_min(leg->window.until, target_leg.window.until);
        const lobi_curve shot_curve = lobi_curve_from(leg, from);
        const lobi_curve target_curve = lobi_curve_from(&target_leg, from);
        const lobi_pair pair = lobi_pair_of(&shot_curve, &target_curve);
        const lobi_sample found = from <= until ? lobi_min_gap(&pair, (lobi_window){0, until - from}) : nearest;
        nearest = found.value < nearest.value ? (lobi_sample){from + found.time, found.value} : nearest;
    }
    return nearest;
}

/* Writes to `test` how near the search's last shot passes after exactly `bounces` bounces. That part of the path is
 * extended through whatever stops it, so the miss says how far the aim is from the target's mirror image. */
static void measure_ricochet_miss(const ricochet_search *r, int32_t bounces, lobi_test_shot *test)
{
    const lobi_path path = lobi_last_shot_path(&r->search);
    const double horizon = (double)test->solution.shot.delay + r->horizon;
    test->bounces = bounces;
    test->cost = LOBI_NEVER;
    for (int32_t i = 1, count = 0; i < path.count && count <= bounces; ++i) {
        count += leg_starts_with_bounce(&path, i);
        if (count != bounces) {
            continue;
        }
        lobi_leg leg = lobi_leg_of(&path, i);
        const double end = leg.window.until;
        leg.window.until = i + 1 == path.count || leg_starts_with_bounce(&path, i + 1) ? lobi_max(horizon, end) : end;
        const lobi_sample closest = closest_approach_on_leg(&r->search.target, &leg);
        const lobi_vec point = lobi_position_at(&r->search.target, closest.time);
        const lobi_vec miss = lobi_sub(point, lobi_curve_from(&leg, closest.time).position);
        if (closest.value < test->cost && lobi_fits_float(miss)) {
            test->cost = closest.value;
            test->miss = miss;
            test->is_valid_end = closest.time <= end;
            test->solution.shot.time = lobi_saturate(closest.time);
            test->solution.shot.point = lobi_to_vec3(point);
        }
    }
}

/* Fires at full speed along `aim`. `tolerance` is a fraction of the distance; 0 keeps the weapon's own. */
static lobi_test_shot fire_ricochet(ricochet_search *r, lobi_vec aim, int32_t bounces, double tolerance)
{
    lobi_shot_search *search = &r->search;
    lob_dynamics dynamics = search->weapon->dynamics;
    dynamics.bounce.limit = bounces;
    if (search->world.sweep != NULL) {
        dynamics.tolerance = lobi_saturate(lobi_max((double)dynamics.tolerance, tolerance * r->distance));
    }
    const lobi_vec velocity = lobi_scale(lobi_unit(aim), lobi_limit(search->weapon->launcher.speed));
    lobi_test_shot test;
    if (lobi_predict_test_shot(search, &search->world, velocity, &dynamics, r->horizon, &test)) {
        measure_ricochet_miss(r, bounces, &test);
    }
    return test;
}

static lobi_test_shot evaluate_ricochet(lobi_shot_search *search, const lob_world *world, lobi_vec aim, int32_t bounces)
{
    (void)world; /* always the search's own */
    return fire_ricochet((ricochet_search *)search, aim, bounces, SEED_TOLERANCE);
}

/* Estimates the length of the path to the closest approach, as if the shot kept its speed. */
static double ricochet_length(const lobi_test_shot *test)
{
    const lob_shot *shot = &test->solution.shot;
    return lobi_length(lobi_widen(shot->velocity)) * (double)(shot->time - shot->delay);
}

/* Fires one shot of a fan, and adds a seed for each number of bounces after which it passes within `seed_angle`. */
static void seed_from_fan_shot(ricochet_search *r, lobi_vec direction, double seed_angle)
{
    lobi_test_shot test = fire_ricochet(r, direction, r->max_bounces, FAN_TOLERANCE);
    for (int32_t bounces = r->max_bounces; bounces > 0 && r->search.last.status == LOB_OK; --bounces) {
        if (bounces < r->max_bounces) {
            measure_ricochet_miss(r, bounces, &test);
        }
        if (test.cost <= seed_angle * ricochet_length(&test)) {
            const double time = (double)test.solution.shot.time * (1 + test.cost / (ricochet_length(&test) + DBL_MIN));
            const lobi_seed_shot seed = {lobi_to_vec3(test.muzzle_velocity), lobi_saturate(time), bounces};
            r->seed_count = lobi_insert_seed(r->seeds, r->seed_count, MAX_RICOCHET_SEEDS, seed);
        }
    }
}

/* Returns how near to the target's centre a shot must pass to hit it, whatever the target's shape. */
static double centre_hit_slop(const ricochet_search *r, const lobi_test_shot *test)
{
    return lobi_max(RICOCHET_HIT_SLOP * ricochet_length(test), (double)r->search.weapon->arrival);
}

/* Returns when `test`, which must be the search's last shot, hits the target; or LOBI_NEVER. */
static double ricochet_hit_time(const ricochet_search *r, const lobi_test_shot *test)
{
    if (test->cost <= centre_hit_slop(r, test) && test->is_valid_end) {
        return (double)test->solution.shot.time;
    }
    return test->cost < LOBI_NEVER ? lobi_last_shot_hit_time(&r->search) : LOBI_NEVER;
}

/* Returns whether a small aiming error to each side moves the shot little. An off-centre shot must also still hit. */
static bool tolerates_aim_error(ricochet_search *r, const lobi_refine_options *options, const lobi_test_shot *test)
{
    lobi_vec sides[3];
    const int32_t count = lobi_list_free_axes(&r->search, options, test->muzzle_velocity, sides);
    const double max_shift = MAX_ERROR_GROWTH * RICOCHET_AIM_ERROR * ricochet_length(test);
    const double error = RICOCHET_AIM_ERROR * lobi_length(test->muzzle_velocity);
    bool tolerates = true;
    for (int32_t i = 0; i < 2 * count && tolerates; ++i) {
        const lobi_vec aim = lobi_add_scaled(test->muzzle_velocity, sides[i / 2], i % 2 == 0 ? error : -error);
        const lobi_test_shot nudged = fire_ricochet(r, aim, test->bounces, 0);
        tolerates = nudged.cost < LOBI_NEVER && lobi_length(lobi_sub(nudged.miss, test->miss)) <= max_shift &&
                    (test->cost <= centre_hit_slop(r, test) || ricochet_hit_time(r, &nudged) < LOBI_NEVER);
    }
    return tolerates;
}

/* Checks a shot coarsely and then exactly, and keeps it if it is the soonest hit, spares the allies and tolerates an
 * error. Returns true if the shot is kept, or hits no sooner than the best: nearby aims are then not worth trying. */
static bool verify_ricochet(ricochet_search *r, const lobi_refine_options *options, lobi_vec aim, int32_t bounces)
{
    const lobi_test_shot coarse = fire_ricochet(r, aim, bounces, SEED_TOLERANCE);
    if (!(ricochet_hit_time(r, &coarse) < LOBI_NEVER)) {
        return false;
    }
    const lobi_test_shot exact = fire_ricochet(r, aim, bounces, 0);
    const double time = ricochet_hit_time(r, &exact);
    if (!(time < LOBI_NEVER)) {
        return false;
    }
    if (r->best.cost < LOBI_NEVER && time >= (double)r->best.solution.shot.time) {
        return true;
    }
    lobi_test_shot hit = exact;
    hit.solution.shot.time = lobi_saturate(time);
    hit.solution.shot.point = lobi_to_vec3(lobi_position_at(&r->search.target, time));
    const bool is_good = !lobi_last_shot_harms_ally(&r->search, &hit) && tolerates_aim_error(r, options, &exact);
    r->best = is_good ? hit : r->best;
    return is_good;
}

/* Refines a seed towards the target's centre. If that shot comes near but fails, as when the centre is hidden, this
 * aims ever nearer to the target's rim, and at last tries the seed itself. */
static void refine_ricochet_seed(ricochet_search *r, const lobi_seed_shot *seed)
{
    static const double rims[] = {0.5, -0.5, 0.8, -0.8, 0.95, -0.95}; /* fractions of `size` */
    lobi_shot_search *search = &r->search;
    lobi_test_shot test = fire_ricochet(r, lobi_widen(seed->muzzle_velocity), seed->bounces, SEED_TOLERANCE);
    const lobi_vec unrefined = test.muzzle_velocity;
    const double goal = RICOCHET_HIT_SLOP * ricochet_length(&test) / 4;
    const lobi_refine_options options = {evaluate_ricochet,           &search->world,    .varies_direction = true,
                                         .nudge = RICOCHET_AIM_ERROR, .goal_cost = goal, .max_rounds = RICOCHET_ROUNDS};
    lobi_refine(search, &options, &test);
    const double size = lobi_bounding_radius(&search->weapon->target_shape) + (double)search->weapon->launcher.radius;
    if (!(test.cost <= 2 * size + centre_hit_slop(r, &test)) ||
        verify_ricochet(r, &options, test.muzzle_velocity, seed->bounces)) {
        return;
    }
    lobi_vec sides[3];
    const int32_t count = size > 0 ? lobi_list_free_axes(search, &options, test.muzzle_velocity, sides) : 0;
    const double to_rim = size * lobi_length(test.muzzle_velocity) / (ricochet_length(&test) + size + DBL_MIN);
    for (int32_t i = 0; i < count * (int32_t)(sizeof rims / sizeof *rims) && lobi_has_shot_budget(search, 0); ++i) {
        const lobi_vec aim = lobi_add_scaled(test.muzzle_velocity, sides[i % count], rims[i / count] * to_rim);
        if (verify_ricochet(r, &options, aim, seed->bounces)) {
            return;
        }
    }
    verify_ricochet(r, &options, unrefined, seed->bounces);
}

/* Fires a fan, and refines its seeds unless they are clearly later than the best hit. A ring lies in the plane of a 2D
 * game, or else in the axis plane that `to_target` is nearest to. Any other fan covers the sphere. */
static void search_ricochet_fan(ricochet_search *r, lobi_vec to_target, bool is_ring)
{
    const lobi_vec axis = lobi_unit_or(r->search.plane, lobi_flattest_axis(to_target));
    const lobi_vec first = lobi_sideways(to_target, lobi_zero(), axis, 0);
    r->seed_count = 0;
    for (int32_t i = 0; i < FAN_SHOTS && lobi_has_shot_budget(&r->search, FAN_BUDGET_RESERVE); ++i) {
        const int32_t index = i * FAN_STRIDE % FAN_SHOTS;
        const lobi_vec direction =
            is_ring ? lobi_ring_direction(first, axis, index, FAN_SHOTS) : lobi_sphere_direction(index, FAN_SHOTS);
        seed_from_fan_shot(r, direction, is_ring ? RING_SEED_ANGLE : SPHERE_SEED_ANGLE);
    }
    const double slack = is_ring ? RING_SEED_ANGLE : SPHERE_SEED_ANGLE / 4;
    for (int32_t i = 0; i < r->seed_count && lobi_has_shot_budget(&r->search, 0); ++i) {
        if (r->best.cost == LOBI_NEVER ||
            (double)r->seeds[i].cost <= (1 + slack) * (double)r->best.solution.shot.time) {
            refine_ricochet_seed(r, &r->seeds[i]);
        }
    }
}

/* Returns the soonest bank shot found; or `direct`, lob_engage's answer, if there is none. */
LOBI_NOINLINE lob_solution find_bank_shot(const lob_weapon *weapon, lobi_path target, const lob_world *world,
                                          lob_solution direct, int32_t sweeps_left)
{
    const lob_launcher *launcher = &weapon->launcher;
    const int32_t limit = weapon->dynamics.bounce.limit;
    const lobi_vec to_target = lobi_sub(lobi_position_at(&target, 0), lobi_widen(launcher->position));
    const double straight_time =
        lobi_min((lobi_length(to_target) + (double)launcher->radius) / (lobi_limit(launcher->speed) + LOBI_MIN_LENGTH),
                 LOBI_FLOAT_MAX);
    ricochet_search r;
    lobi_start_shot_search(&r.search, weapon, target, world, 4 * straight_time);
    r.search.counter.sweeps_left -= LOB_SEARCH_MAX_SWEEPS - sweeps_left;
    r.max_bounces = limit == 0 ? DEFAULT_RICOCHETS : limit < MAX_RICOCHETS ? limit : MAX_RICOCHETS;
    r.horizon = lobi_min(lobi_limit_or_none(launcher->lifetime), RICOCHET_HORIZON_FACTOR * straight_time);
    r.best.cost = LOBI_NEVER;
    r.distance = lobi_length(to_target);
    if (!lobi_is_zero(r.search.plane) || lobi_is_zero(lobi_widen(launcher->acceleration))) {
        search_ricochet_fan(&r, to_target, true); /* a game without gravity may be 2D without saying so */
    }
    if (lobi_is_zero(r.search.plane)) {
        search_ricochet_fan(&r, to_target, false);
    }
    const bool has_answer = r.best.cost < LOBI_NEVER || r.search.failure != LOB_OK;
    return has_answer ? lobi_finish_shot_search(&r.search, &r.best, LOB_OK) : direct;
}

lob_solution lob_ricochet(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world)
{
    const lob_status status = lobi_check_engagement(weapon, false, target, count, world);
    if (status < 0) {
        return (lob_solution){.shot.status = status};
    }
    lob_world flat;
    world = lobi_infer_plane(weapon, target, count, world, &flat);
    lob_weapon low_arc = *weapon;
    low_arc.launcher.arc = LOB_ARC_LOW;
    lobi_sweep_counter counter;
    const lob_world counted = lobi_count_sweeps(&counter, world);
    const lob_solution direct = lob_engage(&low_arc, target, count, &counted);
    const bool may_bounce =
        weapon->dynamics.bounce.restitution > 0 && weapon->launcher.speed < LOB_FOREVER && !lobi_is_empty_world(world);
    return direct.shot.status > LOB_OK && may_bounce
               ? find_bank_shot(weapon, lobi_given_path(target, count), world, direct, counter.sweeps_left)
               : direct;
}
