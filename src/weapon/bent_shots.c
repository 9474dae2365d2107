/* Under a strong force a shot's arc says little about where it goes. So a ring of shots is fired in the plane of the
 * target and the force, and each that passes nearer than its neighbours is refined. If none hits, a sphere of shots is.
 * The flights are rough: lob_engage then solves the few that it gets exactly. */
#include "bent_shots.h"

#include "../motion/integrate.h"

enum { BENT_RING = 32, BENT_SPHERE = 32, MAX_BENT_LEADS = 8, BENT_ROUNDS = 8, MAX_BENT_LEGS = 64 };

/* A shot is followed for this many times as long as it would take to fly straight there, or for the force to stop it.
 */
#define LONGEST_BEND 14

/* A leg lasts until the velocity has changed by the first of these fractions; but at least and at most for the others,
 * of the time so far or of a straight flight. */
#define LEG_BEND 0.5
#define SHORTEST_LEG (1.0 / 16)
#define LONGEST_LEG 0.25

/* Fractions of the distance: the tolerance of a sweep, and how near is near enough to hand on. */
#define BENT_TOLERANCE (1.0 / 128)
#define BENT_CATCH (1.0 / 32)

/* A leg of more ticks than this is flown in continuous time, which is quicker and differs little. */
enum { MOST_ROUGH_TICKS = 12 };

typedef struct bender {
    lobi_range range; /* first, so that the judge finds the rest */
    lobi_launch launch;
    double distance, straight, horizon; /* to the target; the time of a straight flight there; and of the longest */
    lobi_lead leads[MAX_BENT_LEADS];    /* the nearest first */
    int32_t lead_count;
    lobi_attempt nearest;
    lobi_bent_shots found;
} bender;

/* One Runge-Kutta step, or a few ticks, as a parabola. Fails if the steps run out. */
static bool take_rough_leg(bender *b, lobi_forces forces, lobi_state *state, lobi_leg *leg)
{
    const double scale = lobi_max(state->time - forces.start, b->straight);
    const double turning =
        lobi_length(state->velocity) / (lobi_length(lobi_free_acceleration(&forces, state)) + LOBI_MIN_LENGTH);
    double span = lobi_clamp(LEG_BEND * turning, SHORTEST_LEG * scale, LONGEST_LEG * scale);
    span = span > MOST_ROUGH_TICKS * forces.dt ? span : forces.dt * (int32_t)(span / forces.dt + 1);
    forces.dt = span > (MOST_ROUGH_TICKS + 1) * forces.dt ? 0 : forces.dt;
    span = lobi_min(span, lobi_min(forces.burnout, forces.start + b->horizon) - state->time);
    lobi_samples samples;
    if (!(span > 0) || !lobi_integrate_once(&forces, state, span, &b->range.steps_left, &samples)) {
        return false;
    }
    const lobi_vec mean = lobi_scale(lobi_sub(samples.end.position, state->position), 1 / span);
    const lobi_vec change = lobi_sub(samples.end.velocity, state->velocity);
    *leg = (lobi_leg){{state->position, lobi_add_scaled(mean, change, -0.5), lobi_scale(change, 1 / span), 0},
                      {state->time, state->time + span},
                      NULL};
    *state = samples.end;
    return lobi_fits_float(state->position) && lobi_fits_float(state->velocity);
}

/* Keeps the attempt's nearest pass up to date: two rounds of Newton's method from the leg's middle. */
static void note_pass(const bender *b, const lobi_leg *leg, lobi_attempt *a)
{
    double time = 0.5 * (leg->window.from + leg->window.until);
    for (int32_t i = 0; i < 3; ++i) {
        double held = time;
        const lobi_leg other = lobi_leg_holding(&b->range.target, &held);
        const lobi_curve target = lobi_curve_from(&other, held);
        const lobi_curve shot = lobi_curve_from(leg, time);
        const lobi_vec miss = lobi_sub(target.position, shot.position);
        const lobi_vec closing = lobi_sub(shot.velocity, target.velocity);
        if (lobi_square(miss) < a->cost * a->cost && lobi_fits_float(miss)) {
            a->miss = miss;
            a->cost = lobi_length(miss);
            a->solution.shot.time = lobi_saturate(time);
            a->solution.shot.point = lobi_narrow(target.position);
        }
        time = lobi_clamp(time + lobi_dot(miss, closing) / (lobi_square(closing) + LOBI_MIN_LENGTH), leg->window.from,
                          leg->window.until);
    }
}

static lobi_attempt judge_bent_shot(lobi_range *range, const lob_world *world, lobi_vec velocity, int32_t bounces)
{
    bender *b = (bender *)range;
    const lob_weapon *weapon = range->weapon;
    const lobi_vec direction = lobi_unit(lobi_flatten(velocity, range->plane));
    lobi_attempt a = {lobi_scale(direction, b->launch.speed), .cost = LOBI_NEVER, .bounces = bounces};
    a.solution.shot = lobi_fire(&b->launch, direction, b->launch.speed, b->launch.barrel);
    const lob_body body = lobi_body_fired(&weapon->launcher, &a.solution.shot);
    lobi_probe probe =
        lobi_probe_of(world, LOB_SWEEP_SHOT, 0, BENT_TOLERANCE * b->distance, range->counter.sweeps_left);
    probe.steps_left = &range->steps_left;
    lobi_forces forces = lobi_forces_of(&body, &weapon->dynamics);
    forces.thrust = lobi_scale(direction, (double)weapon->launcher.thrust);
    forces.fault = &range->failure;
    lobi_start_at(&forces, b->launch.delay);
    lobi_state state = {b->launch.delay, lobi_widen(body.position), lobi_curve_of(&body).velocity, .travelled = 0};
    lobi_leg leg;
    double end = LOBI_NEVER;
    for (int32_t i = 0;
         i < MAX_BENT_LEGS && end == LOBI_NEVER && probe.status == LOB_OK && take_rough_leg(b, forces, &state, &leg);
         ++i) {
        end = lobi_has_surfaces(probe.world) ? lobi_first_surface(&probe, &leg).time : LOBI_NEVER;
        leg.window.until = lobi_min(leg.window.until, end);
        note_pass(b, &leg, &a);
        lobi_spend_burn(&forces, &state);
        range->steps_left -= LOBI_FLIGHT_COST;
    }
    range->failure = probe.status < 0 ? probe.status : range->failure;
    return a;
}

static lobi_lead lead_along(bender *b, lobi_vec direction)
{
    return (lobi_lead){lobi_narrow(direction),
                       lobi_saturate(judge_bent_shot(&b->range, &b->range.world, direction, 0).cost), 0};
}

static void fire_ring(bender *b, lobi_vec first, lobi_vec axis)
{
    lobi_lead ring[BENT_RING];
    for (int32_t i = 0; i < BENT_RING; ++i) {
        ring[i] = lead_along(b, lobi_ring_direction(first, axis, i, BENT_RING));
    }
    for (int32_t i = 0; i < BENT_RING; ++i) {
        if (ring[i].cost < ring[(i + 1) % BENT_RING].cost &&
            ring[i].cost <= ring[(i + BENT_RING - 1) % BENT_RING].cost) {
            b->lead_count = lobi_keep_lead(b->leads, b->lead_count, MAX_BENT_LEADS, ring[i]);
        }
    }
}

static void refine_leads(bender *b)
{
    lobi_range *range = &b->range;
    const double near = BENT_CATCH * b->distance;
    const double size = lobi_bounding_radius(&range->weapon->target_shape) + (double)range->weapon->launcher.radius;
    for (int32_t i = 0; i < b->lead_count && lobi_may_try(range, 0); ++i) {
        lobi_refinement how = {judge_bent_shot, &range->world, true, false, BENT_TOLERANCE, near / 8, BENT_ROUNDS, 0};
        const lobi_attempt a =
            lobi_refine(range, &how, judge_bent_shot(range, &range->world, lobi_widen(b->leads[i].muzzle_velocity), 0));
        b->nearest = a.cost < b->nearest.cost ? a : b->nearest;
        if (a.cost <= near + size) {
            const lobi_lead shot = {lobi_narrow(a.muzzle_velocity), a.solution.shot.time - a.solution.shot.delay, 0};
            b->found.count = lobi_keep_lead(b->found.shots, b->found.count, LOBI_MAX_BENT_SHOTS, shot);
        }
    }
    b->lead_count = 0;
}

/* Returns the shot's acceleration as it leaves for the target. */
LOBI_NOINLINE lobi_vec prepare_bender(bender *b, const lob_weapon *weapon, lobi_path target, const lob_world *world,
                                      lobi_vec offset)
{
    b->launch = lobi_launch_of(&weapon->launcher);
    b->distance = lobi_length(offset);
    b->straight = lobi_clamp(b->distance / b->launch.speed, (double)FLT_MIN, LOBI_FLOAT_MAX);
    lobi_open_range(&b->range, weapon, target, world, b->straight);
    b->range.steps_left = 2 * LOB_ENGAGE_MAX_STEPS;
    lobi_forces forces = lobi_forces_of(&(lob_body){.acceleration = weapon->launcher.acceleration}, &weapon->dynamics);
    forces.fault = &b->range.failure;
    const lobi_state leaving = {0, b->launch.drift.position, lobi_scale(lobi_unit(offset), b->launch.speed),
                                .travelled = 0};
    const lobi_vec pull = lobi_free_acceleration(&forces, &leaving);
    const double turning = lobi_min(b->launch.speed / (lobi_length(pull) + LOBI_MIN_LENGTH), 8 * b->straight);
    b->horizon = lobi_min(lobi_limit_or_none(weapon->launcher.lifetime), LONGEST_BEND * lobi_max(b->straight, turning));
    b->lead_count = b->found.count = 0;
    b->nearest = (lobi_attempt){.cost = LOBI_NEVER};
    return pull;
}

lobi_bent_shots lobi_find_bent_shots(const lob_weapon *weapon, lobi_path target, const lob_world *world,
                                     int32_t *sweeps_left)
{
    const lobi_vec offset = lobi_sub(lobi_position_at(&target, 0), lobi_widen(weapon->launcher.position));
    bender b;
    const lobi_vec pull = prepare_bender(&b, weapon, target, world, offset);
    const lobi_vec plane = b.range.plane;
    b.range.counter.sweeps_left =
        *sweeps_left - (LOB_SEARCH_MAX_SWEEPS - b.range.counter.sweeps_left) - LOB_ENGAGE_MAX_SWEEPS / 8;
    const int32_t allowed = b.range.counter.sweeps_left;
    const lobi_vec axis = lobi_unit_or(plane, lobi_sideways(lobi_cross(offset, pull), offset, lobi_zero(), 0));
    fire_ring(&b, lobi_sideways(offset, lobi_zero(), axis, 0), axis);
    refine_leads(&b);
    for (int32_t i = 0; i < BENT_SPHERE && b.found.count == 0 && lobi_is_zero(plane) && lobi_may_try(&b.range, 0);
         ++i) {
        b.lead_count = lobi_keep_lead(b.leads, b.lead_count, MAX_BENT_LEADS / 2,
                                      lead_along(&b, lobi_sphere_direction(i, BENT_SPHERE)));
    }
    refine_leads(&b);
    b.nearest.solution.shot.miss = lobi_saturate(b.nearest.cost);
    b.found.nearest =
        lobi_finish_attempt(&b.range, &b.nearest, b.nearest.cost < LOBI_NEVER ? LOB_OUT_OF_REACH : LOB_CUT_SHORT);
    *sweeps_left = LOB_ENGAGE_MAX_SWEEPS / 8 + (allowed > 0 ? b.range.counter.sweeps_left : allowed);
    return b.found;
}
