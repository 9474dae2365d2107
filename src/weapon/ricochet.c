/* lob_ricochet. It fires a fan of shots, refines those that pass nearest after each number of bounces, and keeps the
 * soonest that a small error does not spoil. */
#include "../math/minima.h"
#include "arguments.h"
#include "range.h"

/* A fan is fired in steps of FAN_STRIDE, so that one that is cut short is still even. */
enum {
    FAN_STRIDE = 127,
    RING_SHOTS = 300,
    SPHERE_SHOTS = 300,
    MAX_LEADS = 64,
    RICOCHET_ROUNDS = 5,
    USUAL_BOUNCES = 4,
    MAX_BOUNCES = 8
};

/* In radians: a shot of the ring, or of the sphere, is a lead if it passes this near. That is about twice their
 * spacing. */
#define RING_CATCH (2.5 * 2 * LOBI_PI / RING_SHOTS)
#define SPHERE_CATCH 0.3

/* A shot is followed for this many times as long as a straight one to the target would take. */
#define LONGEST_DETOUR 64

/* A velocity that jumps by this fraction between two legs has bounced. */
#define BOUNCE_JUMP (1.0 / 32)

/* Fractions of the way: how near a point counts as struck, and the error of aim that a shot must bear. Off a sharp
 * corner that error grows by far more than the last factor, and no two engines agree on such a bounce. */
#define POINT_BLANK LOBI_TINY(13)
#define AIM_ERROR LOBI_TINY(12)
#define MOST_GROWTH 24

/* Fractions of the distance: the tolerance of the fan's predictions, and of those that refine. */
#define FAN_TOLERANCE (1.0 / 16)
#define LEAD_TOLERANCE (1.0 / 256)

typedef struct banker {
    lobi_range range; /* first, so that the judge finds the rest */
    int32_t most_bounces;
    double horizon, distance;
    double roughness;           /* the tolerance now, as a fraction of the distance; 0: the weapon's */
    lobi_lead leads[MAX_LEADS]; /* the soonest first */
    int32_t lead_count;
    lobi_attempt best;
} banker;

static bool has_bounced(const lobi_path *path, int32_t index)
{
    const lobi_leg before = lobi_leg_of(path, index - 1);
    const lobi_vec in = lobi_curve_from(&before, before.window.until).velocity;
    return lobi_size(lobi_sub(lobi_leg_of(path, index).curve.velocity, in)) > BOUNCE_JUMP * lobi_size(in);
}

static lobi_sample nearest_on_leg(const lobi_path *target, const lobi_leg *leg)
{
    lobi_sample nearest = {0, LOBI_NEVER};
    const int32_t last = lobi_leg_at(target, leg->window.until);
    for (int32_t i = lobi_leg_at(target, leg->window.from); i <= last; ++i) {
        const lobi_leg other = lobi_leg_of(target, i);
        const double from = lobi_max(leg->window.from, other.window.from);
        const double until = lobi_min(leg->window.until, other.window.until);
        const lobi_curve shot = lobi_curve_from(leg, from);
        const lobi_curve quarry = lobi_curve_from(&other, from);
        const lobi_pair pair = lobi_pair_of(&shot, &quarry);
        const lobi_sample found = from <= until ? lobi_min_gap(&pair, (lobi_window){0, until - from}) : nearest;
        nearest = found.value < nearest.value ? (lobi_sample){from + found.time, found.value} : nearest;
    }
    return nearest;
}

/* After a bounce, the shot's way is drawn on past whatever stops it. How near that passes says how far its aim is from
 * the target's mirror image. */
static void judge_pass(const banker *b, int32_t bounces, lobi_attempt *a)
{
    const lobi_path path = lobi_given_path(b->range.legs, b->range.path.count);
    const double end = (double)a->solution.shot.delay + b->horizon;
    a->bounces = bounces;
    a->cost = LOBI_NEVER;
    for (int32_t i = 1, count = 0; i < path.count && count <= bounces; ++i) {
        count += has_bounced(&path, i);
        if (count != bounces) {
            continue;
        }
        lobi_leg leg = lobi_leg_of(&path, i);
        const double real_end = leg.window.until;
        leg.window.until = i + 1 == path.count || has_bounced(&path, i + 1) ? lobi_max(end, real_end) : real_end;
        const lobi_sample pass = nearest_on_leg(&b->range.target, &leg);
        const lobi_vec point = lobi_position_at(&b->range.target, pass.time);
        const lobi_vec miss = lobi_sub(point, lobi_curve_from(&leg, pass.time).position);
        if (pass.value < a->cost && lobi_fits_float(miss)) {
            a->cost = pass.value;
            a->miss = miss;
            a->ends_well = pass.time <= real_end;
            a->solution.shot.time = lobi_saturate(pass.time);
            a->solution.shot.point = lobi_narrow(point);
        }
    }
}

static lobi_attempt judge_ricochet(lobi_range *range, const lob_world *world, lobi_vec velocity, int32_t bounces)
{
    const banker *b = (const banker *)range;
    lob_dynamics dynamics = range->weapon->dynamics;
    dynamics.bounce.limit = bounces;
    if (world->sweep != NULL) {
        dynamics.tolerance = lobi_saturate(lobi_max((double)dynamics.tolerance, b->roughness * b->distance));
    }
    lobi_attempt a;
    if (lobi_try_shot(range, world, lobi_scale(lobi_unit(velocity), lobi_limit(range->weapon->launcher.speed)),
                      &dynamics, b->horizon, &a)) {
        judge_pass(b, bounces, &a);
    }
    return a;
}

static double way_of(const lobi_attempt *a)
{
    return lobi_length(lobi_widen(a->solution.shot.velocity)) *
           (double)(a->solution.shot.time - a->solution.shot.delay);
}

static void try_direction(banker *b, lobi_vec direction, double catch_angle)
{
    b->roughness = FAN_TOLERANCE;
    lobi_attempt a = judge_ricochet(&b->range, &b->range.world, direction, b->most_bounces);
    for (int32_t bounces = b->most_bounces; bounces > 0 && b->range.path.status == LOB_OK; --bounces) {
        if (bounces < b->most_bounces) {
            judge_pass(b, bounces, &a);
        }
        if (a.cost <= catch_angle * way_of(&a)) {
            const lobi_lead lead = {lobi_narrow(a.muzzle_velocity),
                                    lobi_saturate((double)a.solution.shot.time * (1 + a.cost / (way_of(&a) + DBL_MIN))),
                                    bounces};
            b->lead_count = lobi_keep_lead(b->leads, b->lead_count, MAX_LEADS, lead);
        }
    }
}

static double point_blank(const banker *b, const lobi_attempt *a)
{
    return lobi_max(POINT_BLANK * way_of(a), (double)b->range.weapon->arrival);
}

/* When the range's latest shot strikes the target, or LOBI_NEVER. */
static double strike_time(const banker *b, const lobi_attempt *a)
{
    if (a->cost <= point_blank(b, a) && a->ends_well) {
        return (double)a->solution.shot.time;
    }
    return a->cost < LOBI_NEVER ? lobi_time_of_strike(&b->range) : LOBI_NEVER;
}

/* A small error of aim, to any side, must not grow much. A shot that is off centre must still strike. */
static bool bears_an_error(banker *b, const lobi_refinement *how, const lobi_attempt *a)
{
    lobi_vec sides[3];
    const int32_t count = lobi_list_freedoms(&b->range, how, a->muzzle_velocity, sides);
    bool bears = true;
    for (int32_t i = 0; i < 2 * count && bears; ++i) {
        const double error = (i % 2 == 0 ? AIM_ERROR : -AIM_ERROR) * lobi_length(a->muzzle_velocity);
        const lobi_attempt near =
            judge_ricochet(&b->range, how->world, lobi_add_scaled(a->muzzle_velocity, sides[i / 2], error), a->bounces);
        bears = near.cost < LOBI_NEVER &&
                lobi_length(lobi_sub(near.miss, a->miss)) <= MOST_GROWTH * AIM_ERROR * way_of(a) &&
                (a->cost <= point_blank(b, a) || strike_time(b, &near) < LOBI_NEVER);
    }
    return bears;
}

/* Returns whether the shot is a good one, and keeps it if it is the soonest too. */
static bool check_ricochet(banker *b, const lobi_refinement *how, lobi_vec velocity, int32_t bounces)
{
    b->roughness = LEAD_TOLERANCE;
    const lobi_attempt rough = judge_ricochet(&b->range, how->world, velocity, bounces);
    if (!(strike_time(b, &rough) < LOBI_NEVER)) {
        return false;
    }
    b->roughness = 0;
    const lobi_attempt a = judge_ricochet(&b->range, how->world, velocity, bounces);
    const double time = strike_time(b, &a);
    if (!(time < LOBI_NEVER)) {
        return false;
    }
    lobi_attempt struck = a;
    struck.solution.shot.time = lobi_saturate(time);
    struck.solution.shot.point = lobi_narrow(lobi_position_at(&b->range.target, time));
    if (b->best.cost < LOBI_NEVER && time >= (double)b->best.solution.shot.time) {
        return true;
    }
    const bool is_good = !lobi_attempt_harms_an_ally(&b->range, &struck) && bears_an_error(b, how, &a);
    b->best = is_good ? struck : b->best;
    return is_good;
}

/* Aims at the target's centre; and if that is hidden, ever nearer to its rim. */
static void follow_lead(banker *b, const lobi_lead *lead)
{
    static const double rims[] = {0.5, -0.5, 0.8, -0.8, 0.95, -0.95};
    lobi_range *range = &b->range;
    b->roughness = LEAD_TOLERANCE;
    const lobi_attempt start = judge_ricochet(range, &range->world, lobi_widen(lead->muzzle_velocity), lead->bounces);
    lobi_refinement how = {
        judge_ricochet, &range->world, true, false, AIM_ERROR, POINT_BLANK * way_of(&start) / 4, RICOCHET_ROUNDS, 0};
    const lobi_attempt found = lobi_refine(range, &how, start);
    const double size = lobi_bounding_radius(&range->weapon->target_shape) + (double)range->weapon->launcher.radius;
    if (!(found.cost <= 2 * size + point_blank(b, &found)) ||
        check_ricochet(b, &how, found.muzzle_velocity, lead->bounces)) {
        return;
    }
    lobi_vec sides[3];
    const int32_t count = size > 0 ? lobi_list_freedoms(range, &how, found.muzzle_velocity, sides) : 0;
    const double across = size * lobi_length(found.muzzle_velocity) / (way_of(&found) + size + DBL_MIN);
    for (int32_t i = 0; i < count * (int32_t)(sizeof rims / sizeof *rims) && lobi_may_try(range, 0); ++i) {
        const lobi_vec aside = lobi_add_scaled(found.muzzle_velocity, sides[i % count], rims[i / count] * across);
        if (check_ricochet(b, &how, aside, lead->bounces)) {
            return;
        }
    }
    check_ricochet(b, &how, start.muzzle_velocity, lead->bounces);
}

static void follow_leads(banker *b, double catch_angle)
{
    for (int32_t i = 0; i < b->lead_count && lobi_may_try(&b->range, 0); ++i) {
        if (b->best.cost == LOBI_NEVER ||
            (double)b->leads[i].cost <= (1 + catch_angle) * (double)b->best.solution.shot.time) {
            follow_lead(b, &b->leads[i]);
        }
    }
    b->lead_count = 0;
}

/* A game without gravity that does not name its plane most likely plays in the flattest one. */
static void try_ring(banker *b, lobi_vec offset)
{
    const lobi_vec axis = lobi_unit_or(b->range.plane, lobi_flattest_axis(offset));
    const lobi_vec first = lobi_sideways(offset, lobi_zero(), axis, 0);
    for (int32_t i = 0; i < RING_SHOTS && lobi_may_try(&b->range, 0.25); ++i) {
        try_direction(b, lobi_ring_direction(first, axis, i * FAN_STRIDE % RING_SHOTS, RING_SHOTS), RING_CATCH);
    }
    follow_leads(b, RING_CATCH);
}

static void try_sphere(banker *b)
{
    for (int32_t k = 0; k < SPHERE_SHOTS && lobi_may_try(&b->range, 0.25); ++k) {
        try_direction(b, lobi_sphere_direction(k * FAN_STRIDE % SPHERE_SHOTS, SPHERE_SHOTS), SPHERE_CATCH);
    }
    follow_leads(b, SPHERE_CATCH / 4);
}

LOBI_NOINLINE lob_solution bank(const lob_weapon *weapon, lobi_path target, const lob_world *world, lob_solution direct,
                                int32_t sweeps_left)
{
    const lob_launcher *launcher = &weapon->launcher;
    const int32_t limit = weapon->dynamics.bounce.limit;
    const lobi_vec offset = lobi_sub(lobi_position_at(&target, 0), lobi_widen(launcher->position));
    const double straight =
        lobi_min((lobi_length(offset) + (double)launcher->radius) / (lobi_limit(launcher->speed) + LOBI_MIN_LENGTH),
                 LOBI_FLOAT_MAX);
    banker b;
    lobi_open_range(&b.range, weapon, target, world, 4 * straight);
    b.range.counter.sweeps_left = sweeps_left;
    b.most_bounces = limit == 0 ? USUAL_BOUNCES : limit < MAX_BOUNCES ? limit : MAX_BOUNCES;
    b.horizon = lobi_min(lobi_limit_or_none(launcher->lifetime), LONGEST_DETOUR * straight);
    b.lead_count = 0;
    b.best.cost = LOBI_NEVER;
    b.distance = lobi_length(offset);
    if (!lobi_is_zero(b.range.plane) || lobi_is_zero(lobi_widen(launcher->acceleration))) {
        try_ring(&b, offset);
    }
    if (lobi_is_zero(b.range.plane)) {
        try_sphere(&b);
    }
    return b.best.cost < LOBI_NEVER || b.range.failure != LOB_OK ? lobi_finish_attempt(&b.range, &b.best, LOB_OK)
                                                                 : direct;
}

lob_solution lob_ricochet(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world)
{
    const lob_status status = lobi_check_engagement(weapon, false, target, count, world);
    if (status < 0) {
        return (lob_solution){.shot.status = status};
    }
    lob_world flat;
    world = lobi_infer_plane(weapon, target, count, world, &flat);
    lob_weapon plain = *weapon;
    plain.launcher.arc = LOB_ARC_LOW;
    lobi_sweep_counter counter;
    const lob_world counted = lobi_count_sweeps(&counter, world);
    const lob_solution direct = lob_engage(&plain, target, count, &counted);
    const bool may_bounce =
        weapon->dynamics.bounce.restitution > 0 && weapon->launcher.speed < LOB_FOREVER && !lobi_is_empty_world(world);
    return direct.shot.status > LOB_OK && may_bounce
               ? bank(weapon, lobi_given_path(target, count), world, direct, counter.sweeps_left)
               : direct;
}
