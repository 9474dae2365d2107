/* lob_throw, by a multi-start search. It first refines a few direct throws against a flat floor, which takes no sweeps.
 * If the game's level spoils those, it tries steep lobs, and then fans of throws, of which it refines the nearest. */
#include "arguments.h"
#include "shot_search.h"

/* Larger counts find more throws, and cost more predictions. */
enum { THROWS_PER_FAN = 48, MAX_THROW_FANS = 3, SEEDS_PER_FAN = 4, THROW_ROUNDS = 6, FINAL_THROW_ROUNDS = 3 };

/* Fractions of the distance to the target. */
#define DEFAULT_ARRIVAL (1.0 / 20)         /* as <lob/weapon.h> promises */
#define COARSE_THROW_TOLERANCE (1.0 / 256) /* of a prediction while searching; a coarser one takes fewer sweeps */

#define THROW_ERROR (1.0 / 128) /* a throw's sensitivity is measured for this relative error in its velocity */
#define THROW_HORIZON_FACTOR 64 /* a throw with no lifetime is followed for this many times `flight_time` */

typedef struct throw_search {
    lobi_shot_search search; /* must be first: evaluate_throw casts a pointer to it */
    lobi_vec to_target;      /* from the pivot to about where the target will be */
    lobi_vec up, ahead;      /* unit; `ahead` is horizontal, towards the target */
    double arrival;          /* a throw must end within this distance of the target's shape */
    double flight_time;      /* of the slowest direct throw */
    lob_world coarse;        /* the game's world, with the target's floor as its ground plane */
    lob_world sweepless;     /* `coarse` without the game's level */
    lobi_test_shot best;
    lob_status status; /* of the best throw */
    double error;      /* the best throw's miss; for a hit, plus how far a THROW_ERROR moves its end */
} throw_search;

/* Predicts a throw until its fuse ends or it comes to rest, and measures how far from the target it is then. */
static lobi_test_shot evaluate_throw(lobi_shot_search *search, const lob_world *world, lobi_vec velocity,
                                     int32_t bounces)
{
    const throw_search *t = (const throw_search *)search;
    const lob_weapon *weapon = search->weapon;
    const bool has_fuse = lobi_limit_or_none(weapon->launcher.lifetime) < LOBI_NEVER;
    const double horizon = has_fuse ? (double)weapon->launcher.lifetime : THROW_HORIZON_FACTOR * t->flight_time;
    lob_dynamics dynamics = weapon->dynamics;
    const double tolerance = COARSE_THROW_TOLERANCE * lobi_length(t->to_target) / (world == &t->coarse ? 1 : 8);
    if (world == &t->coarse || (world->sweep != NULL && dynamics.tolerance == 0)) {
        dynamics.tolerance = lobi_saturate(lobi_max(tolerance, (double)dynamics.tolerance));
    }
    lobi_test_shot test;
    (void)bounces;
    if (!lobi_predict_test_shot(search, world, velocity, &dynamics, horizon, &test)) {
        return test;
    }
    const lobi_path path = lobi_last_shot_path(search);
    const lobi_leg last = lobi_leg_of(&path, path.count - 1);
    const bool rests = lobi_is_zero(last.curve.velocity) && lobi_is_zero(last.curve.acceleration);
    const double time = rests && !has_fuse ? last.window.from : last.window.until;
    const lobi_vec end = lobi_curve_from(&last, time).position;
    double target_time = time; /* is clamped to when the target exists */
    const lobi_leg target = lobi_leg_clamping_time(&search->target, &target_time);
    test.miss = lobi_sub(lobi_curve_from(&target, target_time).position, end);
    const double gap = lobi_solid_gap(&(lob_collider){.shape = weapon->target_shape}, lobi_scale(test.miss, -1), 0, 0);
    test.cost = lobi_fits_float(test.miss) ? lobi_length(test.miss) : LOBI_NEVER;
    test.is_valid_end =
        (has_fuse || rests || search->last.end.status == LOB_OK) && fabs(target_time - time) <= LOBI_FLOAT_SLACK * time;
    test.solution.shot.time = lobi_saturate(time);
    test.solution.shot.point = lobi_to_vec3(end);
    test.solution.shot.miss = lobi_saturate(lobi_max(gap, 0));
    return test;
}

/* Refines further in a world without sweeps, where rounds are cheap. The goal includes the ball's radius, because its
 * centre rests that far above a target on the floor. */
static lobi_refine_options throw_options(const throw_search *t, const lob_world *world, int32_t rounds)
{
    const lob_launcher *launcher = &t->search.weapon->launcher;
    const double goal = t->arrival / (world->sweep != NULL ? 4 : 64) + (double)launcher->radius;
    const bool varies_speed = t->search.least_speed < (double)launcher->speed;
    return (lobi_refine_options){evaluate_throw, world, true, varies_speed, THROW_ERROR, goal, rounds};
}

static bool throw_arrives(const throw_search *t, const lobi_test_shot *test)
{
    return test->cost < LOBI_NEVER && (double)test->solution.shot.miss <= t->arrival;
}

/* The search ends once the best throw arrives even with a small error, or the budget is nearly spent. */
static bool is_throw_search_done(const throw_search *t)
{
    const double allowed = lobi_max(t->arrival, DEFAULT_ARRIVAL * lobi_length(t->to_target));
    return (t->status == LOB_OK && t->error <= allowed) || !lobi_has_shot_budget(&t->search, 1.0 / 16);
}

static int32_t throw_rank(lob_status status) { return status == LOB_OK ? 2 : status == LOB_BLOCKED; }

/* Predicts in the real world a throw that was found in a simpler one, and keeps it if it is the best so far. If its end
 * moves by over half of `arrival`, it is refined again there, unless it now misses and has moved far. */
static void verify_throw(throw_search *t, const lobi_test_shot *guess, double sensitivity, bool varies_direction)
{
    lobi_shot_search *search = &t->search;
    lobi_test_shot real = evaluate_throw(search, &search->world, guess->muzzle_velocity, 0);
    const double change = lobi_length(lobi_sub(real.miss, guess->miss));
    if (real.cost < LOBI_NEVER && change > t->arrival / 2 && (change < 3 * t->arrival || throw_arrives(t, &real))) {
        lobi_refine_options options = throw_options(t, &search->world, FINAL_THROW_ROUNDS);
        options.varies_direction = varies_direction;
        sensitivity = lobi_refine(search, &options, &real);
        real = evaluate_throw(search, &search->world, real.muzzle_velocity, 0); /* the ally test needs its path */
    }
    lob_status status = throw_arrives(t, &real) && real.is_valid_end ? LOB_OK : LOB_OUT_OF_REACH;
    status = status == LOB_OK && lobi_last_shot_harms_ally(search, &real) ? LOB_BLOCKED : status;
    const double error =
        real.cost < LOBI_NEVER ? (double)real.solution.shot.miss + (status == LOB_OK ? sensitivity : 0) : LOBI_NEVER;
    if (throw_rank(status) > throw_rank(t->status) || (status == t->status && error < t->error)) {
        t->best = real;
        t->status = status;
        t->error = error;
    }
}

/* Refines a throw, and verifies it if it arrives. While no throw has arrived, a clearly better miss is verified too. */
static void try_throw(throw_search *t, lobi_refine_options options, lobi_vec velocity)
{
    lobi_test_shot test = evaluate_throw(&t->search, options.world, velocity, 0);
    const double sensitivity = lobi_refine(&t->search, &options, &test);
    const bool is_better_miss = test.cost < LOBI_NEVER && (double)test.solution.shot.miss < 0.75 * t->error;
    if (throw_arrives(t, &test) || (t->status == LOB_OUT_OF_REACH && is_better_miss)) {
        verify_throw(t, &test, sensitivity, options.varies_direction);
    }
}

/* ---- Starting guesses. Most land short of the target, to leave room for bouncing and rolling. ---- */

/* Returns the displacement to a point at the target's height, at a fraction of its horizontal distance. */
static lobi_vec to_landing_point(const throw_search *t, double fraction)
{
    return lobi_add_scaled(t->to_target, lobi_perp_part(t->to_target, t->up), fraction - 1);
}

/* Returns the muzzle velocity that reaches the landing point after `time`, in a vacuum. */
static lobi_vec throw_for_time(const throw_search *t, double fraction, double time)
{
    const lob_launcher *launcher = &t->search.weapon->launcher;
    const lobi_vec mean = lobi_scale(to_landing_point(t, fraction), 1 / time);
    return lobi_sub(lobi_add_scaled(mean, lobi_widen(launcher->acceleration), -0.5 * time), lobi_inherited(launcher));
}

/* Returns the muzzle velocity that reaches the landing point at `speed` in a vacuum, on the low or the high arc. If
 * that speed is too low, it returns the slowest throw that does reach. The squared time solves a quadratic. */
static lobi_vec throw_for_speed(const throw_search *t, double fraction, double speed, bool is_high)
{
    const lobi_vec gravity = lobi_widen(t->search.weapon->launcher.acceleration);
    const lobi_vec landing = to_landing_point(t, fraction);
    const double b = speed * speed + lobi_dot(landing, gravity);
    const double least_b = lobi_length(landing) * lobi_length(gravity);
    const double sum = lobi_max(b, least_b) + lobi_sqrt(lobi_max(b * b - least_b * least_b, 0)) + LOBI_MIN_LENGTH;
    const double time2 = is_high && least_b > 0 ? 2 * sum / lobi_length2(gravity) : 2 * lobi_length2(landing) / sum;
    return throw_for_time(t, fraction, lobi_clamp(lobi_sqrt(time2), (double)FLT_MIN, LOBI_FLOAT_MAX));
}

/* Returns throw_for_time's velocity; or if the weapon cannot throw so slowly, the throw at its least speed. */
static lobi_vec starting_throw(const throw_search *t, double fraction, double time, bool is_high)
{
    const lobi_vec velocity = throw_for_time(t, fraction, time);
    const double least_speed = t->search.least_speed;
    return lobi_length(velocity) < least_speed ? throw_for_speed(t, fraction, least_speed, is_high) : velocity;
}

/* Tries rolling a ball that lies on the floor. In 3D the floor acts as the search's plane; in 2D only speed varies. */
static void try_putt(throw_search *t, lobi_vec velocity)
{
    const lob_launcher *launcher = &t->search.weapon->launcher;
    const lob_world *world = &t->sweepless;
    const lobi_vec normal = lobi_plane_normal(world->ground_normal);
    const double height = lobi_dot(lobi_sub(lobi_widen(launcher->position), lobi_widen(world->ground_point)), normal);
    if (lobi_is_zero(normal) || height > 1.5 * (double)launcher->radius || is_throw_search_done(t)) {
        return;
    }
    const lobi_vec plane = t->search.plane;
    lobi_refine_options options = throw_options(t, world, 2 * THROW_ROUNDS);
    options.varies_direction = lobi_is_zero(plane);
    t->search.plane = options.varies_direction ? normal : plane;
    try_throw(t, options, lobi_perp_part(velocity, normal));
    t->search.plane = plane;
}

static void try_direct_throws(throw_search *t)
{
    static const double starts[][2] = {{0.55, 0.7}, {0.3, 0.25}, {0.95, 1.3}}; /* of the distance, and of flight_time */
    const lobi_turret *turret = &t->search.turret;
    const lobi_vec first = throw_for_time(t, starts[0][0], starts[0][1] * t->flight_time);
    if (turret->has_axes) { /* a throw along the barrel's current direction need not wait for the turret */
        lobi_refine_options options = throw_options(t, &t->coarse, THROW_ROUNDS);
        options.varies_direction = false;
        const lobi_vec barrel = lobi_direction_at(turret, turret->yaw.now, turret->pitch.now);
        try_throw(t, options, lobi_scale(barrel, lobi_length(first)));
    }
    try_putt(t, first);
    for (size_t i = 0; i < sizeof starts / sizeof *starts && !is_throw_search_done(t); ++i) {
        try_throw(t, throw_options(t, &t->sweepless, 2 * THROW_ROUNDS),
                  starting_throw(t, starts[i][0], starts[i][1] * t->flight_time, i == 2));
    }
}

/* A steep lob clears walls, and bounces least. The first is as high as the speed and the fuse allow. */
static void try_steep_lobs(throw_search *t)
{
    static const double starts[][2] = {{1, 1}, {0.94, 0.8}, {0.85, 0.6}}; /* of the distance, and of the longest time */
    const lob_launcher *launcher = &t->search.weapon->launcher;
    const double gravity = lobi_length(lobi_widen(launcher->acceleration));
    const double fastest = lobi_min(lobi_limit(launcher->speed), 2 * gravity * t->flight_time + t->search.least_speed);
    for (size_t i = 0; i < sizeof starts / sizeof *starts && gravity > 0 && !is_throw_search_done(t); ++i) {
        const double rise = lobi_dot(throw_for_speed(t, starts[i][0], fastest, true), t->up);
        const double longest =
            (rise + lobi_sqrt(lobi_max(rise * rise - 2 * gravity * lobi_dot(t->to_target, t->up), 0))) / gravity;
        const double time = starts[i][1] * lobi_min(longest, lobi_limit_or_none(launcher->lifetime));
        try_throw(t, throw_options(t, &t->coarse, THROW_ROUNDS),
                  starting_throw(t, starts[i][0], lobi_clamp(time, (double)FLT_MIN, LOBI_FLOAT_MAX), true));
    }
}

/* Returns whether weapon.last_throw can be refined to arrive. It then stays the answer, so a preview does not jump. */
static bool try_last_throw(throw_search *t)
{
    const lob_weapon *weapon = t->search.weapon;
    if (lobi_is_zero(lobi_widen(weapon->last_throw))) {
        return false;
    }
    const lobi_refine_options options = throw_options(t, &t->coarse, THROW_ROUNDS);
    const lobi_vec velocity = lobi_sub(lobi_widen(weapon->last_throw), lobi_inherited(&weapon->launcher));
    lobi_test_shot test = evaluate_throw(&t->search, &t->coarse, velocity, 0);
    const double sensitivity = test.cost <= options.goal_cost ? 0 : lobi_refine(&t->search, &options, &test);
    if (throw_arrives(t, &test)) {
        verify_throw(t, &test, sensitivity, true);
    }
    return t->status == LOB_OK;
}

/* Returns one muzzle velocity of a fan, from the low-discrepancy R3 sequence in yaw, pitch and speed. The fan is denser
 * towards the target and at low pitches. In a side view, one throw in eight goes backwards. */
static lobi_vec fan_throw(const throw_search *t, int32_t index)
{
    const lob_launcher *launcher = &t->search.weapon->launcher;
    const double u = 2 * lobi_fraction(0.5 + index * 0.8191725133961645) - 1;
    const double v = lobi_fraction(0.5 + index * 0.6710436067037893);
    const double w = lobi_fraction(0.5 + index * 0.5497004779019703);
    const bool is_side_view = !lobi_is_zero(t->search.plane) && !lobi_is_parallel(t->up, t->search.plane);
    const lobi_sincos yaw = lobi_sincos_of(is_side_view ? (u > 0.75) * LOBI_PI : u * (0.9 + 2.2 * u * u * u * u));
    const lobi_sincos pitch = lobi_sincos_of(lobi_is_zero(lobi_widen(launcher->acceleration)) ? 0 : 1.6 * v * v - 0.3);
    const double direct_speed = lobi_length(throw_for_time(t, 1, t->flight_time));
    const double fastest = lobi_min(lobi_limit(launcher->speed), 3 * direct_speed);
    const double slowest = lobi_max(0.5 * lobi_min(direct_speed, fastest), lobi_min(t->search.least_speed, fastest));
    return lobi_scale(lobi_add_scaled(lobi_scale(lobi_rotate(t->ahead, t->up, yaw), pitch.cosine), t->up, pitch.sine),
                      slowest + w * (fastest - slowest));
}

static void try_throw_fan(throw_search *t, int32_t first)
{
    lobi_seed_shot seeds[SEEDS_PER_FAN];
    int32_t count = 0;
    for (int32_t i = first; i < first + THROWS_PER_FAN && !is_throw_search_done(t); ++i) {
        const lobi_test_shot test = evaluate_throw(&t->search, &t->coarse, fan_throw(t, i), 0);
        const lobi_seed_shot seed = {lobi_to_vec3(test.muzzle_velocity), lobi_saturate(test.cost), 0};
        count = test.cost < LOBI_NEVER ? lobi_insert_seed(seeds, count, SEEDS_PER_FAN, seed) : count;
    }
    for (int32_t i = 0; i < count && !is_throw_search_done(t); ++i) {
        try_throw(t, throw_options(t, &t->coarse, THROW_ROUNDS), lobi_widen(seeds[i].muzzle_velocity));
    }
}

/* ---- Setting up, and the public call ---- */

static lobi_surface floor_under_throw_target(throw_search *t, lobi_vec target)
{
    const double radius = (double)t->search.weapon->launcher.radius;
    const double depth = lobi_length(t->to_target) + radius;
    lobi_probe probe = lobi_probe_of(&t->search.world, LOB_SWEEP_FLOOR, 0, 0, LOB_SEARCH_MAX_SWEEPS);
    probe.travelled = depth;
    const lobi_vec from = lobi_add_scaled(target, t->up, radius + COARSE_THROW_TOLERANCE * depth);
    const lobi_surface floor = lobi_cast(&probe, from, lobi_add_scaled(from, t->up, -depth), 0, t->flight_time);
    t->search.failure = lobi_first_error(t->search.failure, probe.status);
    return floor;
}

/* A ball that rolls on a ground plane needs no sweeps to look for ledges. So the floor under the target becomes the
 * ground plane, unless the thrower is below it. The plane is raised a little, so the ball meets it before the level. */
static void make_simpler_worlds(throw_search *t)
{
    const lobi_vec pivot = lobi_widen(t->search.weapon->launcher.position);
    const bool falls = !lobi_is_zero(lobi_widen(t->search.weapon->launcher.acceleration));
    const lobi_surface floor = falls ? floor_under_throw_target(t, lobi_add(pivot, t->to_target)) : LOBI_NO_SURFACE;
    t->coarse = t->search.world;
    if (floor.time > 0 && floor.time < LOBI_NEVER && floor.owner == LOBI_LEVEL &&
        lobi_dot(lobi_sub(pivot, floor.point), floor.normal) > 0) {
        const double lift = COARSE_THROW_TOLERANCE * lobi_length(t->to_target) / 16;
        t->coarse.ground_point = lobi_to_vec3(lobi_add_scaled(floor.point, floor.normal, lift));
        t->coarse.ground_normal = lobi_round(floor.normal);
    }
    t->sweepless = t->coarse;
    t->sweepless.sweep = NULL;
}

static void start_throw_search(throw_search *t, const lob_weapon *weapon, lobi_path target, const lob_world *world)
{
    const lob_launcher *launcher = &weapon->launcher;
    const lobi_vec pivot = lobi_widen(launcher->position);
    const double gravity = lobi_length(lobi_widen(launcher->acceleration));
    const double distance =
        lobi_length(lobi_sub(lobi_position_at(&target, 0), pivot)) + (double)launcher->radius + (double)FLT_MIN;
    const double fuse = lobi_limit_or_none(launcher->lifetime);
    const double slow_time = gravity > 0 ? lobi_sqrt(2 * distance / gravity)
                                         : 2 * distance / (lobi_limit(launcher->speed) + LOBI_MIN_LENGTH);
    const double flight_time = gravity > 0 || fuse == LOBI_NEVER ? lobi_min(slow_time, fuse) : fuse;
    t->flight_time = lobi_clamp(flight_time, (double)FLT_MIN, LOBI_FLOAT_MAX);
    const double end_time = lobi_min(fuse < LOBI_NEVER ? fuse : 2 * t->flight_time, LOBI_FLOAT_MAX);
    lobi_start_shot_search(&t->search, weapon, target, world, end_time);
    t->search.least_speed = lobi_limit(weapon->least_speed);
    t->to_target = lobi_sub(lobi_widen(lobi_to_vec3(lobi_position_at(&t->search.target, end_time))), pivot);
    t->up = lobi_unit_or(lobi_scale(lobi_widen(launcher->acceleration), -1),
                         lobi_unit_or(t->search.plane, lobi_flattest_axis(t->to_target)));
    t->ahead = lobi_sideways(t->to_target, t->search.plane, t->up, 0);
    t->arrival = weapon->arrival > 0 ? lobi_limit(weapon->arrival) : DEFAULT_ARRIVAL * lobi_length(t->to_target);
    t->best = (lobi_test_shot){.cost = LOBI_NEVER};
    t->status = LOB_OUT_OF_REACH;
    t->error = LOBI_NEVER;
    make_simpler_worlds(t);
}

lob_solution lob_throw(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world)
{
    const lob_status status = lobi_check_engagement(weapon, false, target, count, world);
    if (status < 0) {
        return (lob_solution){.shot.status = status};
    }
    throw_search t;
    lob_world flat;
    world = lobi_infer_plane(weapon, target, count, world, &flat);
    start_throw_search(&t, weapon, lobi_given_path(target, count), world);
    if (try_last_throw(&t)) {
        return lobi_finish_shot_search(&t.search, &t.best, t.status);
    }
    try_direct_throws(&t);
    if (t.status != LOB_OK) {
        try_steep_lobs(&t);
    }
    for (int32_t i = 0; i < MAX_THROW_FANS && !is_throw_search_done(&t) && (i == 0 || t.status != LOB_OK); ++i) {
        try_throw_fan(&t, i * THROWS_PER_FAN);
    }
    if (t.status == LOB_OUT_OF_REACH && t.search.turret.has_axes) { /* find out whether the limits are to blame */
        const lob_solution within_limits = lobi_finish_shot_search(&t.search, &t.best, t.status);
        t.search.obeys_limits = false;
        try_direct_throws(&t);
        return t.status == LOB_OK || t.search.failure < 0 ? lobi_finish_shot_search(&t.search, &t.best, LOB_PAST_LIMITS)
                                                          : within_limits;
    }
    return lobi_finish_shot_search(&t.search, &t.best, t.status);
}
