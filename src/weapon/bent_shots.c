/* A multi-start search, since under a strong force a shot's arc says little about where it goes. A ring of test shots
 * is fired in the plane of the target and the force, and each local minimum of the miss is refined. If none hits, shots
 * are fired over the whole sphere. The flights are coarse, since lob_engage solves the results again exactly. */
#include "bent_shots.h"

#include "../motion/integrate.h"

/* Larger counts find more shots, and cost more flights. */
enum { BENT_RING_SHOTS = 32, BENT_SPHERE_SHOTS = 32, MAX_BENT_SEEDS = 8, BENT_ROUNDS = 8, MAX_BENT_LEGS = 64 };

/* A shot is followed for this many times the longer of a straight flight and the time for the force to stop it. */
#define BENT_HORIZON_FACTOR 14

/* The length of a coarse leg; longer is cheaper and less exact. The minimum and the maximum are fractions of the time
 * flown so far, or of a straight shot's time if that is longer. */
#define BENT_LEG_CHANGE 0.5 /* a leg lasts until the velocity has changed by this fraction */
#define MIN_BENT_LEG (1.0 / 16)
#define MAX_BENT_LEG 0.25

/* Fractions of the distance to the target. */
#define BENT_TOLERANCE (1.0 / 128) /* of a sweep; also lobi_refine's nudge */
#define BENT_NEAR_HIT (1.0 / 32)   /* a shot that passes this near is worth an exact solve */

enum { MAX_BENT_LEG_TICKS = 12 }; /* a longer leg is flown in continuous time, which is quicker and differs little */
enum { BENT_SWEEP_RESERVE = LOB_ENGAGE_MAX_SWEEPS / 8 }; /* left for lob_engage's exact solves */

typedef struct bent_search {
    lobi_shot_search search; /* must be first: evaluate_bent_shot casts a pointer to it */
    lobi_launch launch;
    double distance, straight_time;       /* to the target; and how long a straight shot would take */
    double horizon;                       /* the longest flight */
    lobi_seed_shot seeds[MAX_BENT_SEEDS]; /* the nearest miss first */
    lobi_test_shot nearest;
    lobi_bent_shots found;
} bent_search;

/* Advances `state` by one Runge-Kutta step or a few ticks, and writes that motion to `leg` as a parabola. A leg stops
 * at the burn's end. Returns false at the horizon, if the steps run out, or if the motion overflows. */
static bool fly_coarse_leg(bent_search *b, lobi_forces forces, lobi_state *state, lobi_leg *leg)
{
    const double time_scale = lobi_max(state->time - forces.start, b->straight_time);
    const double turn_time =
        lobi_length(state->velocity) / (lobi_length(lobi_free_acceleration(&forces, state)) + LOBI_MIN_LENGTH);
    double span = lobi_clamp(BENT_LEG_CHANGE * turn_time, MIN_BENT_LEG * time_scale, MAX_BENT_LEG * time_scale);
    span = span > MAX_BENT_LEG_TICKS * forces.dt ? span : forces.dt * (int32_t)(span / forces.dt + 1);
    forces.dt = span > (MAX_BENT_LEG_TICKS + 1) * forces.dt ? 0 : forces.dt;
    span = lobi_min(span, lobi_min(forces.burnout, forces.start + b->horizon) - state->time);
    lobi_samples samples;
    if (!(span > 0) || !lobi_integrate_once(&forces, state, span, &b->search.steps_left, &samples)) {
        return false;
    }
    const lobi_vec mean_velocity = lobi_scale(lobi_sub(samples.end.position, state->position), 1 / span);
    const lobi_vec change = lobi_sub(samples.end.velocity, state->velocity);
    *leg = (lobi_leg){{state->position, lobi_add_scaled(mean_velocity, change, -0.5), lobi_scale(change, 1 / span), 0},
                      {state->time, state->time + span},
                      NULL};
    *state = samples.end;
    return lobi_fits_float(state->position) && lobi_fits_float(state->velocity);
}

/* Updates `test` if the shot passes nearer to the target on this leg, by two Newton steps from the leg's middle. */
static void update_bent_miss(const bent_search *b, const lobi_leg *leg, lobi_test_shot *test)
{
    double time = 0.5 * (leg->window.from + leg->window.until);
    for (int32_t i = 0; i < 3; ++i) {
        double target_time = time;
        const lobi_leg target_leg = lobi_leg_clamping_time(&b->search.target, &target_time);
        const lobi_curve target = lobi_curve_from(&target_leg, target_time);
        const lobi_curve shot = lobi_curve_from(leg, time);
        const lobi_vec miss = lobi_sub(target.position, shot.position);
        const lobi_vec closing = lobi_sub(shot.velocity, target.velocity);
        if (lobi_length2(miss) < test->cost * test->cost && lobi_fits_float(miss)) {
            test->miss = miss;
            test->cost = lobi_length(miss);
            test->solution.shot.time = lobi_saturate(time);
            test->solution.shot.point = lobi_to_vec3(target.position);
        }
        time = lobi_clamp(time + lobi_dot(miss, closing) / (lobi_length2(closing) + LOBI_MIN_LENGTH), leg->window.from,
                          leg->window.until);
    }
}

/* Flies a shot at full speed along `velocity` until it hits a surface, and measures its closest approach. */
static lobi_test_shot evaluate_bent_shot(lobi_shot_search *search, const lob_world *world, lobi_vec velocity,
                                         int32_t bounces)
{
    bent_search *b = (bent_search *)search;
    const lob_weapon *weapon = search->weapon;
    const lobi_vec direction = lobi_unit(lobi_perp_part(velocity, search->plane));
    lobi_test_shot test = {lobi_scale(direction, b->launch.speed), .cost = LOBI_NEVER, .bounces = bounces};
    test.solution.shot = lobi_fire(&b->launch, direction, b->launch.speed, b->launch.barrel);
    const lob_body body = lobi_body_fired(&weapon->launcher, &test.solution.shot);
    lobi_probe probe =
        lobi_probe_of(world, LOB_SWEEP_SHOT, 0, BENT_TOLERANCE * b->distance, search->counter.sweeps_left);
    probe.steps_left = &search->steps_left;
    lobi_forces forces = lobi_forces_of(&body, &weapon->dynamics);
    forces.thrust = lobi_scale(direction, (double)weapon->launcher.thrust);
    forces.fault = &search->failure;
    lobi_start_at(&forces, b->launch.delay);
    lobi_state state = {b->launch.delay, lobi_widen(body.position), lobi_curve_of(&body).velocity, .travelled = 0};
    lobi_leg leg;
    double impact = LOBI_NEVER;
    for (int32_t i = 0;
         i < MAX_BENT_LEGS && impact == LOBI_NEVER && probe.status == LOB_OK && fly_coarse_leg(b, forces, &state, &leg);
         ++i) {
        impact = lobi_has_surfaces(probe.world) ? lobi_first_surface(&probe, &leg).time : LOBI_NEVER;
        leg.window.until = lobi_min(leg.window.until, impact);
        update_bent_miss(b, &leg, &test);
        lobi_apply_burnout(&forces, &state);
        search->steps_left -= LOBI_FLIGHT_COST;
    }
    search->failure = probe.status < 0 ? probe.status : search->failure;
    return test;
}

static lobi_seed_shot bent_seed_along(bent_search *b, lobi_vec direction)
{
    const double miss = evaluate_bent_shot(&b->search, &b->search.world, direction, 0).cost;
    return (lobi_seed_shot){lobi_to_vec3(direction), lobi_saturate(miss), 0};
}

/* Refines the first `count` seeds, and adds those that nearly hit to `found`. */
static void refine_bent_seeds(bent_search *b, int32_t count)
{
    lobi_shot_search *search = &b->search;
    const double near = BENT_NEAR_HIT * b->distance;
    const double size = lobi_bounding_radius(&search->weapon->target_shape) + (double)search->weapon->launcher.radius;
    const lobi_refine_options options = {evaluate_bent_shot,      &search->world,        .varies_direction = true,
                                         .nudge = BENT_TOLERANCE, .goal_cost = near / 8, .max_rounds = BENT_ROUNDS};
    for (int32_t i = 0; i < count && lobi_has_shot_budget(search, 0); ++i) {
        lobi_test_shot test = evaluate_bent_shot(search, &search->world, lobi_widen(b->seeds[i].muzzle_velocity), 0);
        lobi_refine(search, &options, &test);
        b->nearest = test.cost < b->nearest.cost ? test : b->nearest;
        if (test.cost <= near + size) {
            const float flight_time = test.solution.shot.time - test.solution.shot.delay;
            b->found.count = lobi_insert_seed(b->found.shots, b->found.count, LOBI_MAX_BENT_SHOTS,
                                              (lobi_seed_shot){lobi_to_vec3(test.muzzle_velocity), flight_time, 0});
        }
    }
}

/* Fires a ring of shots round `axis`. Those that pass nearer than both neighbours become seeds; returns their count. */
static int32_t seed_from_bent_ring(bent_search *b, lobi_vec first, lobi_vec axis)
{
    lobi_seed_shot ring[BENT_RING_SHOTS];
    for (int32_t i = 0; i < BENT_RING_SHOTS; ++i) {
        ring[i] = bent_seed_along(b, lobi_ring_direction(first, axis, i, BENT_RING_SHOTS));
    }
    int32_t count = 0;
    for (int32_t i = 0; i < BENT_RING_SHOTS; ++i) {
        if (ring[i].cost < ring[(i + 1) % BENT_RING_SHOTS].cost &&
            ring[i].cost <= ring[(i + BENT_RING_SHOTS - 1) % BENT_RING_SHOTS].cost) {
            count = lobi_insert_seed(b->seeds, count, MAX_BENT_SEEDS, ring[i]);
        }
    }
    return count;
}

/* Fills `b`. Returns the acceleration, at the muzzle, of a shot fired straight along `to_target`. */
LOBI_NOINLINE lobi_vec start_bent_search(bent_search *b, const lob_weapon *weapon, lobi_path target,
                                         const lob_world *world, lobi_vec to_target)
{
    b->launch = lobi_launch_of(&weapon->launcher);
    b->distance = lobi_length(to_target);
    b->straight_time = lobi_clamp(b->distance / b->launch.speed, (double)FLT_MIN, LOBI_FLOAT_MAX);
    lobi_start_shot_search(&b->search, weapon, target, world, b->straight_time);
    b->search.steps_left = 2 * LOB_ENGAGE_MAX_STEPS;
    lobi_forces forces = lobi_forces_of(&(lob_body){.acceleration = weapon->launcher.acceleration}, &weapon->dynamics);
    forces.fault = &b->search.failure;
    const lobi_state at_muzzle = {0, b->launch.drift.position, lobi_scale(lobi_unit(to_target), b->launch.speed),
                                  .travelled = 0};
    const lobi_vec pull = lobi_free_acceleration(&forces, &at_muzzle);
    const double stop_time = lobi_min(b->launch.speed / (lobi_length(pull) + LOBI_MIN_LENGTH), 8 * b->straight_time);
    b->horizon = lobi_min(lobi_limit_or_none(weapon->launcher.lifetime),
                          BENT_HORIZON_FACTOR * lobi_max(b->straight_time, stop_time));
    b->found.count = 0;
    b->nearest = (lobi_test_shot){.cost = LOBI_NEVER};
    return pull;
}

lobi_bent_shots lobi_find_bent_shots(const lob_weapon *weapon, lobi_path target, const lob_world *world,
                                     int32_t *sweeps_left)
{
    const lobi_vec to_target = lobi_sub(lobi_position_at(&target, 0), lobi_widen(weapon->launcher.position));
    bent_search b;
    const lobi_vec pull = start_bent_search(&b, weapon, target, world, to_target);
    const int32_t spent_on_target = LOB_SEARCH_MAX_SWEEPS - b.search.counter.sweeps_left;
    const int32_t allowed = *sweeps_left - spent_on_target - BENT_SWEEP_RESERVE;
    b.search.counter.sweeps_left = allowed;
    const lobi_vec plane = b.search.plane;
    const lobi_vec axis = lobi_unit_or(plane, lobi_sideways(lobi_cross(to_target, pull), to_target, lobi_zero(), 0));
    refine_bent_seeds(&b, seed_from_bent_ring(&b, lobi_sideways(to_target, lobi_zero(), axis, 0), axis));
    if (b.found.count == 0 && lobi_is_zero(plane)) {
        int32_t count = 0;
        for (int32_t i = 0; i < BENT_SPHERE_SHOTS && lobi_has_shot_budget(&b.search, 0); ++i) {
            const lobi_seed_shot seed = bent_seed_along(&b, lobi_sphere_direction(i, BENT_SPHERE_SHOTS));
            count = lobi_insert_seed(b.seeds, count, MAX_BENT_SEEDS / 2, seed);
        }
        refine_bent_seeds(&b, count);
    }
    b.nearest.solution.shot.miss = lobi_saturate(b.nearest.cost);
    b.found.nearest =
        lobi_finish_shot_search(&b.search, &b.nearest, b.nearest.cost < LOBI_NEVER ? LOB_OUT_OF_REACH : LOB_CUT_SHORT);
    *sweeps_left = BENT_SWEEP_RESERVE + (allowed > 0 ? b.search.counter.sweeps_left : allowed);
    return b.found;
}
