/* lob_missile_impact: flies a missile tick by tick, and asks the world about a batch of ticks at a time. */
#include "allies.h"
#include "missile.h"
#include "walker.h"

enum { BATCH_TICKS = 32 }; /* a larger batch needs fewer sweeps on a straight flight, but more stack */

typedef struct homing_run {
    lobi_missile_flight flyer;
    lobi_missile_state state;
    lobi_path target;
    const lob_shape *shape;
    const lob_collider *shooter;
    lobi_probe probe;
    lob_status fault;
    int32_t tick, max_ticks, steps_left;
    double radius, until;
} homing_run;

static lob_hit missile_target_hit(const homing_run *run, const lobi_leg *chord)
{
    lob_hit hit = lobi_no_hit(LOB_NONE);
    const int32_t last = lobi_leg_index_at(&run->target, chord->window.until);
    for (int32_t i = lobi_leg_index_at(&run->target, chord->window.from); i <= last && hit.status == LOB_NONE; ++i) {
        const lobi_leg leg = lobi_leg_of(&run->target, i);
        hit = lobi_contact_hit(&(lobi_ball){*chord, run->radius}, &leg, 1, run->shape, chord->window);
    }
    return hit;
}

/* Returns whether the chords lie on one line, within the tolerance, and that line hits nothing. */
static bool is_straight_and_clear(homing_run *run, const lobi_leg *chords, int32_t count)
{
    const lobi_window window = {chords->window.from, chords[count - 1].window.until};
    const lobi_vec offset =
        lobi_sub(lobi_curve_from(&chords[count - 1], window.until).position, chords->curve.position);
    const lobi_leg line = lobi_straight_leg(
        chords->curve.position, lobi_scale(offset, 1 / (window.until - window.from)), window.from, window.until);
    double sag = 0;
    for (int32_t i = 1; i < count; ++i) {
        const lobi_vec on_line = lobi_curve_from(&line, chords[i].window.from).position;
        sag = lobi_max(sag, lobi_length(lobi_sub(chords[i].curve.position, on_line)));
    }
    return sag <= lobi_tolerance(run->probe.tolerance, line.curve.position, run->probe.travelled) &&
           lobi_first_surface(&run->probe, &line).time == LOBI_NEVER;
}

/* Returns the first hit on the world. It tests many chords as one line, and halves the run when that fails. */
static lob_hit missile_world_hit(homing_run *run, const lobi_leg *chords, int32_t count)
{
    for (int32_t first = 0, span = count; first < count && run->probe.status == LOB_OK;) {
        lobi_set_probe(&run->probe, LOB_SWEEP_SHOT, run->radius);
        run->probe.travelled += lobi_length(chords[first].curve.velocity) * chords[first].window.from;
        if (span > 1 && !is_straight_and_clear(run, &chords[first], span)) {
            span /= 2;
            continue;
        }
        const lobi_surface wall = span == 1 ? lobi_first_surface(&run->probe, &chords[first]) : LOBI_NO_SURFACE;
        if (wall.time < LOBI_NEVER) {
            return (lob_hit){LOB_BLOCKED, lobi_round_down(wall.time), lobi_round(wall.point), lobi_round(wall.normal),
                             lobi_to_vec3(lobi_sub(chords[first].curve.velocity, wall.velocity))};
        }
        first += span;
        span = span < count - first ? span : count - first;
    }
    return lobi_no_hit(LOB_NONE);
}

static lob_hit missile_ally_hit(homing_run *run, const lobi_leg *chords, int32_t count)
{
    const lobi_path path = lobi_path_of(chords, count);
    const lobi_danger danger = {&path, run->radius, chords[count - 1].window.until, chords[count - 1], .blast = 0};
    lob_hit hit = lobi_first_ally_hit(&run->probe, run->shooter, &danger);
    hit.status = hit.status == LOB_OK ? LOB_BLOCKED : hit.status;
    return hit;
}

static bool is_flight_over(const homing_run *run)
{
    return run->tick * run->flyer.forces.dt >= run->until || lobi_missile_has_expired(&run->flyer, &run->state);
}

/* Flies one tick, and writes its chord. Returns false if the missile is still waiting for its launch. */
static bool fly_tick(homing_run *run, lobi_leg *chord)
{
    const double dt = run->flyer.forces.dt;
    const double start = run->tick++ * dt;
    const lobi_vec from = lobi_widen(run->state.position);
    double time = start;
    const lobi_leg leg = lobi_leg_clamping_time(&run->target, &time);
    const lobi_missile_target target = {lobi_curve_from(&leg, time).position, lobi_leg_velocity(&leg, time)};
    const bool is_finite = lobi_fits_float(target.position) && lobi_fits_float(target.velocity);
    const bool has_moved = lobi_fly_missile(&run->flyer, &run->state, is_finite ? &target : NULL);
    const lobi_vec velocity = lobi_scale(lobi_sub(lobi_widen(run->state.position), from), 1 / dt);
    *chord = lobi_straight_leg(from, velocity, start, lobi_min(start + dt, run->until));
    return has_moved;
}

/* Flies the next batch of ticks, and returns its first contact, or LOB_NONE. */
static lob_hit fly_batch(homing_run *run)
{
    lobi_leg chords[BATCH_TICKS];
    int32_t count = 0;
    lob_hit hit = lobi_no_hit(LOB_NONE);
    while (count < BATCH_TICKS && hit.status == LOB_NONE && run->tick < run->max_ticks && !is_flight_over(run)) {
        hit = fly_tick(run, &chords[count]) ? missile_target_hit(run, &chords[count++]) : hit;
    }
    if (count > 0 && lobi_has_surfaces(run->probe.world)) {
        hit = lobi_sooner_hit(hit, missile_world_hit(run, chords, count));
    }
    return count > 0 ? lobi_sooner_hit(hit, missile_ally_hit(run, chords, count)) : hit;
}

static lob_hit fly_to_the_end(homing_run *run)
{
    lob_hit hit = lobi_no_hit(LOB_NONE);
    while (hit.status == LOB_NONE && run->fault == LOB_OK && run->probe.status == LOB_OK && !is_flight_over(run)) {
        hit = run->tick < run->max_ticks && run->steps_left >= 0 ? fly_batch(run) : lobi_no_hit(LOB_CUT_SHORT);
    }
    const lob_status failure = run->fault != LOB_OK ? run->fault : run->probe.status;
    return failure == LOB_OK ? hit : lobi_no_hit(failure);
}

lob_hit lob_missile_impact(const lob_missile *missile, const lob_leg *target, int32_t count, const lob_shape *shape,
                           const lob_world *world, float horizon)
{
    const lob_status status = lobi_first_error(
        lobi_first_error(lobi_first_error(lobi_check_missile(missile), lobi_check_target(target, count)),
                         shape != NULL ? lobi_check_shape(shape) : LOB_BAD_ARGUMENT),
        lobi_first_error(lobi_check_world(world), lobi_check_limit(horizon)));
    if (status < 0) {
        return lobi_no_hit(status);
    }
    homing_run run = {.state = lobi_missile_state_of(missile),
                      .target = lobi_given_path(target, count),
                      .shape = shape,
                      .fault = LOB_OK,
                      .radius = (double)missile->shot.radius};
    lobi_prepare_flyer(missile, &run.flyer);
    const double dt = run.flyer.forces.dt;
    run.flyer.forces.fault = &run.fault;
    run.max_ticks = (int32_t)(LOB_MISSILE_MAX_TICKS / lobi_tick_cost_factor(dt));
    run.steps_left = LOBI_GUIDED_TICK_COST * run.max_ticks;
    run.until = lobi_min(lobi_limit(horizon), lobi_leg_of(&run.target, count - 1).window.until);
    run.probe = lobi_probe_of(world, LOB_SWEEP_SHOT, 0, (double)missile->dynamics.tolerance, 2 * run.max_ticks);
    run.probe.steps_left = &run.steps_left;
    run.shooter = lobi_find_self(run.probe.world, lobi_widen(missile->shot.body.position));
    const double life = lobi_min(run.flyer.lifetime - (double)missile->age, run.max_ticks * dt);
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS];
    lobi_keep_in_world(&run.probe, shape, lobi_min(run.until, life) / 4, &run.target, walked_legs);
    return fly_to_the_end(&run);
}
