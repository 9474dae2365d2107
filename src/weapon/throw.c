/* lob_throw. It refines a few direct throws on a plain floor, which takes no sweeps. If the real world spoils those, it
 * tries a fan of throws there, and refines the nearest. */
#include "arguments.h"
#include "range.h"

enum { FAN_THROWS = 48, FANS = 3, LEADS_A_FAN = 4, THROW_ROUNDS = 6, FINAL_ROUNDS = 3 };

/* Fractions of the distance: how near is near enough by default; and the tolerance of a rough prediction. */
#define USUAL_ARRIVAL (1.0 / 20)
#define ROUGH_TOLERANCE (1.0 / 256)

/* A throw is steady if an error of this fraction in its velocity moves its end by less than is usually near enough. */
#define SMALL_ERROR (1.0 / 128)

/* Without a lifetime, a throw is followed for this many times as long as the slowest direct one flies. */
#define LONGEST_ROLL 64

typedef struct thrower {
    lobi_range range;
    lobi_vec up, ahead, offset; /* `offset` runs to about where the target will be */
    double near, flight;        /* how near is enough; and the slowest direct throw's time */
    lob_world plain, rough;     /* the floor as a plane: without the game's level, and with it */
    lobi_attempt best;
    lob_status status;
    double risk; /* the best's miss, and how far a small error moves it */
} thrower;

static lobi_attempt judge_throw(lobi_range *range, const lob_world *world, lobi_vec velocity, int32_t bounces)
{
    const thrower *t = (const thrower *)range;
    const lob_weapon *weapon = range->weapon;
    const bool has_fuse = lobi_limit_or_none(weapon->launcher.lifetime) < LOBI_NEVER;
    lob_dynamics dynamics = weapon->dynamics;
    const double rough = ROUGH_TOLERANCE * lobi_length(t->offset) / (world == &t->rough ? 1 : 8);
    dynamics.tolerance = world == &t->rough || (world->sweep != NULL && dynamics.tolerance == 0)
                             ? lobi_saturate(lobi_max(rough, (double)dynamics.tolerance))
                             : dynamics.tolerance;
    lobi_attempt a;
    (void)bounces;
    if (!lobi_try_shot(range, world, velocity, &dynamics,
                       has_fuse ? (double)weapon->launcher.lifetime : LONGEST_ROLL * t->flight, &a)) {
        return a;
    }
    const lobi_path path = lobi_given_path(range->legs, range->path.count);
    const lobi_leg last = lobi_leg_of(&path, path.count - 1);
    const bool rests = lobi_is_zero(last.curve.velocity) && lobi_is_zero(last.curve.acceleration);
    const double time = rests && !has_fuse ? last.window.from : last.window.until;
    const lobi_vec end = lobi_curve_from(&last, time).position;
    double held = time;
    const lobi_leg target = lobi_leg_holding(&range->target, &held);
    a.miss = lobi_sub(lobi_curve_from(&target, held).position, end);
    const double gap = lobi_solid_gap(&(lob_collider){.shape = weapon->target_shape}, lobi_scale(a.miss, -1), 0, 0);
    a.cost = lobi_fits_float(a.miss) ? lobi_length(a.miss) : LOBI_NEVER;
    a.ends_well =
        (has_fuse || rests || range->path.end.status == LOB_OK) && fabs(held - time) <= LOBI_FLOAT_SLACK * time;
    a.solution.shot.time = lobi_saturate(time);
    a.solution.shot.point = lobi_narrow(end);
    a.solution.shot.miss = lobi_saturate(lobi_max(gap, 0));
    return a;
}

static lobi_refinement refinement_in(const thrower *t, const lob_world *world, int32_t rounds)
{
    /* Its centre ends a radius above a spot on the floor. */
    const double enough = t->near / (world->sweep != NULL ? 4 : 64) + (double)t->range.weapon->launcher.radius;
    return (lobi_refinement){
        judge_throw, world,  true,   t->range.least_speed < (double)t->range.weapon->launcher.speed,
        SMALL_ERROR, enough, rounds, 0};
}

static bool is_near(const thrower *t, const lobi_attempt *a)
{
    return a->cost < LOBI_NEVER && (double)a->solution.shot.miss <= t->near;
}

static bool is_done(const thrower *t)
{
    const double steady = lobi_max(t->near, USUAL_ARRIVAL * lobi_length(t->offset));
    return (t->status == LOB_OK && t->risk <= steady) || !lobi_may_try(&t->range, 1.0 / 16);
}

static int32_t rank_of(lob_status status) { return status == LOB_OK ? 2 : status == LOB_BLOCKED; }

/* Throws it in the real world, and keeps it if it is the best so far. One that the real world changes only a little is
 * refined there. */
static void check_throw(thrower *t, const lobi_attempt *guess, lobi_refinement how)
{
    lobi_range *range = &t->range;
    lobi_attempt real = judge_throw(range, &range->world, guess->muzzle_velocity, 0);
    const double change = lobi_length(lobi_sub(real.miss, guess->miss));
    double spread = how.spread;
    if (real.cost < LOBI_NEVER && change > t->near / 2 && (change < 3 * t->near || is_near(t, &real))) {
        lobi_refinement again = refinement_in(t, &range->world, FINAL_ROUNDS);
        again.turns = how.turns;
        real = judge_throw(range, &range->world, lobi_refine(range, &again, real).muzzle_velocity, 0);
        spread = again.spread;
    }
    lob_status status = is_near(t, &real) && real.ends_well ? LOB_OK : LOB_OUT_OF_REACH;
    status = status == LOB_OK && lobi_attempt_harms_an_ally(range, &real) ? LOB_BLOCKED : status;
    const double risk =
        real.cost < LOBI_NEVER ? (double)real.solution.shot.miss + (status == LOB_OK ? spread : 0) : LOBI_NEVER;
    if (rank_of(status) > rank_of(t->status) || (rank_of(status) == rank_of(t->status) && risk < t->risk)) {
        t->best = real;
        t->status = status;
        t->risk = risk;
    }
}

/* One that gets nowhere near is checked only if there is nothing to show yet that is nearer. */
static void refine_and_check(thrower *t, lobi_refinement how, lobi_vec velocity)
{
    const lobi_attempt refined = lobi_refine(&t->range, &how, judge_throw(&t->range, how.world, velocity, 0));
    if (is_near(t, &refined) || (t->status == LOB_OUT_OF_REACH && (double)refined.solution.shot.miss < 0.75 * t->risk &&
                                 refined.cost < LOBI_NEVER)) {
        check_throw(t, &refined, how);
    }
}

/* ---- Where to start ---- */

/* The throw that would get a fraction of the way in a time, in a vacuum. */
static lobi_vec direct_throw(const thrower *t, double fraction, double time)
{
    const lob_launcher *launcher = &t->range.weapon->launcher;
    const lobi_vec way = lobi_add_scaled(t->offset, lobi_flatten(t->offset, t->up), fraction - 1);
    return lobi_sub(lobi_add_scaled(lobi_scale(way, 1 / time), lobi_widen(launcher->acceleration), -0.5 * time),
                    lobi_inherited(launcher));
}

/* The throw at this speed that would land a fraction of the way, on the low or the high arc; or else the furthest. */
static lobi_vec throw_at_speed(const thrower *t, double fraction, double speed, bool is_high)
{
    const lobi_vec gravity = lobi_widen(t->range.weapon->launcher.acceleration);
    const lobi_vec way = lobi_add_scaled(t->offset, lobi_flatten(t->offset, t->up), fraction - 1);
    const double half = speed * speed + lobi_dot(way, gravity);
    const double least = lobi_length(way) * lobi_length(gravity);
    const double sum = lobi_max(half, least) + lobi_sqrt(lobi_max(half * half - least * least, 0)) + LOBI_MIN_LENGTH;
    const double time2 = is_high && least > 0 ? 2 * sum / lobi_square(gravity) : 2 * lobi_square(way) / sum;
    return direct_throw(t, fraction, lobi_clamp(lobi_sqrt(time2), (double)FLT_MIN, LOBI_FLOAT_MAX));
}

/* A ball that lies on the floor is first rolled along it. */
static void try_putt(thrower *t, lobi_vec velocity)
{
    const lob_launcher *launcher = &t->range.weapon->launcher;
    const lobi_vec floor = lobi_unit_or(lobi_widen(t->plain.ground_normal), lobi_zero());
    const double height = lobi_dot(lobi_sub(lobi_widen(launcher->position), lobi_widen(t->plain.ground_point)), floor);
    if (lobi_is_zero(floor) || height > 1.5 * (double)launcher->radius || is_done(t)) {
        return;
    }
    const lobi_vec plane = t->range.plane;
    lobi_refinement how = refinement_in(t, &t->plain, 2 * THROW_ROUNDS);
    how.turns = lobi_is_zero(plane);
    t->range.plane = how.turns ? floor : plane;
    refine_and_check(t, how, lobi_flatten(velocity, floor));
    t->range.plane = plane;
}

static void try_direct_throws(thrower *t)
{
    static const double starts[][2] = {{0.55, 0.7}, {0.3, 0.25}, {0.95, 1.3}}; /* of the way, and of the time */
    const lobi_turret *turret = &t->range.turret;
    const lobi_vec first = direct_throw(t, starts[0][0], starts[0][1] * t->flight);
    if (turret->has_axes) { /* where it points already, it need not wait */
        lobi_refinement how = refinement_in(t, &t->rough, THROW_ROUNDS);
        how.turns = false;
        refine_and_check(t, how,
                         lobi_scale(lobi_direction_at(turret, turret->yaw.now, turret->pitch.now), lobi_length(first)));
    }
    try_putt(t, first);
    for (size_t i = 0; i < sizeof starts / sizeof *starts && !is_done(t); ++i) {
        const lobi_vec direct = direct_throw(t, starts[i][0], starts[i][1] * t->flight);
        const bool is_too_slow = lobi_length(direct) < t->range.least_speed;
        refine_and_check(t, refinement_in(t, &t->plain, 2 * THROW_ROUNDS),
                         is_too_slow ? throw_at_speed(t, starts[i][0], t->range.least_speed, i == 2) : direct);
    }
}

/* A steep lob clears a wall, and bounces least. The first lands just as its fuse ends. */
static void try_lobs(thrower *t)
{
    static const double starts[][2] = {{1, 1}, {0.94, 0.8}, {0.85, 0.6}}; /* of the way, and of the longest flight */
    const lob_launcher *launcher = &t->range.weapon->launcher;
    const double gravity = lobi_length(lobi_widen(launcher->acceleration));
    for (size_t i = 0; i < sizeof starts / sizeof *starts && gravity > 0 && !is_done(t); ++i) {
        const double fastest = lobi_min(lobi_limit(launcher->speed), 2 * gravity * t->flight + t->range.least_speed);
        const double rise = lobi_dot(throw_at_speed(t, starts[i][0], fastest, true), t->up);
        const double longest =
            (rise + lobi_sqrt(lobi_max(rise * rise - 2 * gravity * lobi_dot(t->offset, t->up), 0))) / gravity;
        const double time = starts[i][1] * lobi_min(longest, lobi_limit_or_none(launcher->lifetime));
        const lobi_vec lob = direct_throw(t, starts[i][0], lobi_clamp(time, (double)FLT_MIN, LOBI_FLOAT_MAX));
        refine_and_check(t, refinement_in(t, &t->rough, THROW_ROUNDS),
                         lobi_length(lob) < t->range.least_speed
                             ? throw_at_speed(t, starts[i][0], t->range.least_speed, true)
                             : lob);
    }
}

/* If the last throw can be bent to the target, it stays the answer, so that a preview does not jump. */
static bool try_last_throw(thrower *t)
{
    const lob_weapon *weapon = t->range.weapon;
    if (lobi_is_zero(lobi_widen(weapon->last_throw))) {
        return false;
    }
    lobi_refinement how = refinement_in(t, &t->rough, THROW_ROUNDS);
    const lobi_attempt last = judge_throw(
        &t->range, &t->rough, lobi_sub(lobi_widen(weapon->last_throw), lobi_inherited(&weapon->launcher)), 0);
    const lobi_attempt bent = last.cost <= how.enough ? last : lobi_refine(&t->range, &how, last);
    if (is_near(t, &bent)) {
        check_throw(t, &bent, how);
    }
    return t->status == LOB_OK;
}

/* A low-discrepancy fan in yaw, pitch and speed, which is denser towards the target. */
static lobi_vec throw_of_fan(const thrower *t, int32_t index)
{
    const double across = 2 * lobi_fraction(0.5 + index * 0.8191725133961645) - 1;
    const double rise = lobi_fraction(0.5 + index * 0.6710436067037893);
    const double pace = lobi_fraction(0.5 + index * 0.5497004779019703);
    const bool is_side_view = !lobi_is_zero(t->range.plane) && !lobi_is_along(t->up, t->range.plane);
    const lobi_sincos yaw = lobi_sincos_of(is_side_view ? (across > 0.75) * LOBI_PI
                                                        : across * (0.9 + 2.2 * across * across * across * across));
    const lobi_sincos pitch =
        lobi_sincos_of(lobi_is_zero(lobi_widen(t->range.weapon->launcher.acceleration)) ? 0 : 1.6 * rise * rise - 0.3);
    const double usual = lobi_length(direct_throw(t, 1, t->flight));
    const double fastest = lobi_min(lobi_limit(t->range.weapon->launcher.speed), 3 * usual);
    const double slowest = lobi_max(0.5 * lobi_min(usual, fastest), lobi_min(t->range.least_speed, fastest));
    return lobi_scale(lobi_add_scaled(lobi_scale(lobi_rotate(t->ahead, t->up, yaw), pitch.cosine), t->up, pitch.sine),
                      slowest + pace * (fastest - slowest));
}

static void try_fan(thrower *t, int32_t first)
{
    lobi_lead leads[LEADS_A_FAN];
    int32_t count = 0;
    for (int32_t i = first; i < first + FAN_THROWS && !is_done(t); ++i) {
        const lobi_attempt a = judge_throw(&t->range, &t->rough, throw_of_fan(t, i), 0);
        count = a.cost < LOBI_NEVER
                    ? lobi_keep_lead(leads, count, LEADS_A_FAN,
                                     (lobi_lead){lobi_narrow(a.muzzle_velocity), lobi_saturate(a.cost), 0})
                    : count;
    }
    for (int32_t i = 0; i < count && !is_done(t); ++i) {
        refine_and_check(t, refinement_in(t, &t->rough, THROW_ROUNDS), lobi_widen(leads[i].muzzle_velocity));
    }
}

/* ---- The floor as a plane ---- */

static lobi_surface floor_below(thrower *t, lobi_vec place)
{
    const double radius = (double)t->range.weapon->launcher.radius;
    const double depth = lobi_length(t->offset) + radius;
    lobi_probe probe = lobi_probe_of(&t->range.world, LOB_SWEEP_FLOOR, 0, 0, LOB_SEARCH_MAX_SWEEPS);
    probe.travelled = depth;
    const lobi_vec from = lobi_add_scaled(place, t->up, radius + ROUGH_TOLERANCE * depth);
    const lobi_surface floor = lobi_cast(&probe, from, lobi_add_scaled(from, t->up, -depth), 0, t->flight);
    t->range.failure = lobi_both(t->range.failure, probe.status);
    return floor;
}

/* A ball that rolls on a plane needs no sweeps to look for ledges. So the floor under the target stands in as one, if
 * the thrower is not below it. It lies a little above the real floor, to be met first. */
static void lay_floor(thrower *t)
{
    const lobi_vec pivot = lobi_widen(t->range.weapon->launcher.position);
    const bool falls = !lobi_is_zero(lobi_widen(t->range.weapon->launcher.acceleration));
    const lobi_surface floor = falls ? floor_below(t, lobi_add(pivot, t->offset)) : LOBI_NO_SURFACE;
    t->rough = t->range.world;
    if (floor.time > 0 && floor.time < LOBI_NEVER && floor.owner == LOBI_LEVEL &&
        lobi_dot(lobi_sub(pivot, floor.point), floor.normal) > 0) {
        const double lift = ROUGH_TOLERANCE * lobi_length(t->offset) / 16;
        t->rough.ground_point = lobi_narrow(lobi_add_scaled(floor.point, floor.normal, lift));
        t->rough.ground_normal = lobi_round(floor.normal);
    }
    t->plain = t->rough;
    t->plain.sweep = NULL;
}

static void prepare_thrower(thrower *t, const lob_weapon *weapon, lobi_path target, const lob_world *world)
{
    const lob_launcher *launcher = &weapon->launcher;
    const lobi_vec pivot = lobi_widen(launcher->position);
    const double gravity = lobi_length(lobi_widen(launcher->acceleration));
    const double distance =
        lobi_length(lobi_sub(lobi_position_at(&target, 0), pivot)) + (double)launcher->radius + (double)FLT_MIN;
    const double fuse = lobi_limit_or_none(launcher->lifetime);
    const double slowest = gravity > 0 ? lobi_sqrt(2 * distance / gravity)
                                       : 2 * distance / (lobi_limit(launcher->speed) + LOBI_MIN_LENGTH);
    t->flight =
        lobi_clamp(gravity > 0 || fuse == LOBI_NEVER ? lobi_min(slowest, fuse) : fuse, (double)FLT_MIN, LOBI_FLOAT_MAX);
    const double time = lobi_min(fuse < LOBI_NEVER ? fuse : 2 * t->flight, LOBI_FLOAT_MAX);
    lobi_open_range(&t->range, weapon, target, world, time);
    t->range.least_speed = lobi_limit(weapon->least_speed);
    t->offset = lobi_sub(lobi_widen(lobi_narrow(lobi_position_at(&t->range.target, time))), pivot);
    t->up = lobi_unit_or(lobi_scale(lobi_widen(launcher->acceleration), -1),
                         lobi_unit_or(t->range.plane, lobi_flattest_axis(t->offset)));
    t->ahead = lobi_sideways(t->offset, t->range.plane, t->up, 0);
    t->near = weapon->arrival > 0 ? lobi_limit(weapon->arrival) : USUAL_ARRIVAL * lobi_length(t->offset);
    t->best = (lobi_attempt){.cost = LOBI_NEVER};
    t->status = LOB_OUT_OF_REACH;
    t->risk = LOBI_NEVER;
    lay_floor(t);
}

lob_solution lob_throw(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world)
{
    const lob_status status = lobi_check_engagement(weapon, false, target, count, world);
    if (status < 0) {
        return (lob_solution){.shot.status = status};
    }
    thrower t;
    lob_world flat;
    prepare_thrower(&t, weapon, lobi_given_path(target, count), lobi_infer_plane(weapon, target, count, world, &flat));
    if (try_last_throw(&t)) {
        return lobi_finish_attempt(&t.range, &t.best, t.status);
    }
    try_direct_throws(&t);
    if (t.status != LOB_OK) {
        try_lobs(&t);
    }
    for (int32_t fan = 0; fan < FANS && !is_done(&t) && (fan == 0 || t.status != LOB_OK); ++fan) {
        try_fan(&t, fan * FAN_THROWS);
    }
    if (t.status == LOB_OUT_OF_REACH && t.range.turret.has_axes) {
        t.range.keeps_limits = false;
        try_direct_throws(&t);
        t.status = t.status == LOB_OK ? LOB_PAST_LIMITS : t.status;
    }
    return lobi_finish_attempt(&t.range, &t.best, t.status);
}
