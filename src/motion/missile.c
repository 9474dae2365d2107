#include "missile.h"

#include "walker.h"

/* An age within this fraction of a tick of a limit has reached it. */
#define AGE_ROUNDING LOBI_TINY(7)

lob_status lobi_check_missile(const lob_missile *missile)
{
    if (missile == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    const lob_seeker *seeker = &missile->seeker;
    const lob_physics *physics = &missile->shot.body.physics;
    const float sizes[] = {seeker->lead, seeker->gain, seeker->field_of_view, missile->age};
    const float limits[] = {seeker->turn_rate, seeker->acceleration, seeker->start, seeker->end};
    lob_status status = lobi_both(lobi_check_projectile(&missile->shot), lobi_check_finite(sizes, sizeof sizes));
    status = status < 0 ? status : lobi_check_dynamics(&missile->dynamics, physics);
    for (size_t i = 0; i < sizeof limits / sizeof *limits; ++i) {
        status = lobi_both(status, lobi_both(lobi_check_limit(limits[i]), lobi_check_limit(sizes[i])));
    }
    if (status < 0 || lobi_tick_of(&missile->dynamics, physics) < (double)FLT_MIN) {
        return lobi_both(status, LOB_BAD_PHYSICS);
    }
    const bool is_known = seeker->guidance >= LOB_GUIDE_INTERCEPT && seeker->guidance <= LOB_GUIDE_NAVIGATE;
    const bool lacks_pull =
        seeker->guidance == LOB_GUIDE_PULL && !(seeker->acceleration > 0 && seeker->acceleration < LOB_FOREVER);
    return is_known && !lacks_pull && seeker->field_of_view <= LOBI_WHOLE_TURN ? LOB_OK : LOB_BAD_ARGUMENT;
}

void lobi_prepare_flyer(const lob_missile *missile, lobi_flyer *flyer)
{
    const lob_seeker *seeker = &missile->seeker;
    flyer->missile = missile;
    flyer->forces = lobi_forces_of(&missile->shot.body, &missile->dynamics);
    flyer->forces.thrust = lobi_widen(missile->shot.thrust);
    flyer->ticker = lobi_ticker_of(&flyer->forces);
    const double early = AGE_ROUNDING * flyer->forces.dt;
    const double half_angle = 0.5 * (double)seeker->field_of_view;
    flyer->start = (double)seeker->start - early;
    flyer->end = lobi_limit_or_none(seeker->end) - early;
    flyer->lifetime = missile->shot.lifetime < 0 ? 0 : lobi_limit_or_none(missile->shot.lifetime) - early;
    flyer->turn_rate = lobi_limit_or_none(seeker->turn_rate);
    flyer->steering = lobi_limit_or_none(seeker->acceleration);
    flyer->cone = half_angle > 0 && half_angle < LOBI_PI ? lobi_sincos_of(half_angle).cosine : -1;
}

static bool is_steering(const lobi_flyer *flyer, const lobi_state *state, const lobi_quarry *target)
{
    if (target == NULL || state->time < flyer->start || state->time >= flyer->end) {
        return false;
    }
    const lobi_vec range = lobi_sub(target->position, state->position);
    return flyer->cone == -1 || lobi_dot(range, state->velocity) >=
                                    flyer->cone * lobi_sqrt(lobi_square(range) * lobi_square(state->velocity));
}

bool lobi_fly_missile(lobi_flyer *flyer, lobi_missile_state *state, const lobi_quarry *target)
{
    const double dt = flyer->forces.dt;
    if ((double)state->delay > 0.5 * dt) {
        state->delay = lobi_to_float(lobi_max((double)state->delay - dt, 0));
        return false;
    }
    lobi_state moving = {(double)state->age, lobi_widen(state->position), lobi_widen(state->velocity), .way = 0};
    lobi_spend_burn_by_tick(&flyer->forces, &flyer->ticker, moving.time);
    const lobi_vec pull = is_steering(flyer, &moving, target) ? lobi_guide(flyer, &moving, target) : lobi_zero();
    const lobi_vec kick = flyer->ticker.kick;
    flyer->ticker.kick = lobi_add_scaled(kick, pull, dt);
    lobi_tick(&flyer->ticker, &moving);
    flyer->ticker.kick = kick;
    *state =
        (lobi_missile_state){lobi_narrow(moving.position), lobi_narrow(moving.velocity), lobi_saturate(moving.time), 0};
    return true;
}

lob_status lob_missile_step(lob_missile *missile, const lob_body *target)
{
    const lob_status status = lobi_both(lobi_check_missile(missile), target != NULL ? lobi_check_body(target) : LOB_OK);
    if (status < 0) {
        return status;
    }
    lobi_flyer flyer;
    lob_status fault = LOB_OK;
    lobi_prepare_flyer(missile, &flyer);
    flyer.forces.fault = &fault;
    lobi_missile_state state = lobi_missile_state_of(missile);
    if (lobi_is_spent(&flyer, &state)) {
        return LOB_NONE;
    }
    lobi_fly_missile(&flyer, &state,
                     target != NULL ? &(lobi_quarry){lobi_widen(target->position), lobi_widen(target->velocity)}
                                    : NULL);
    if (fault == LOB_OK) {
        missile->shot.body.position = state.position;
        missile->shot.body.velocity = state.velocity;
        missile->shot.delay = state.delay;
        missile->age = state.age;
    }
    return fault;
}

/* ---- Will it connect? ---- */

typedef struct homing_run {
    lobi_flyer flyer;
    lobi_path target;
    const lob_shape *shape;
    lobi_probe probe;
    lob_status fault;
    int32_t steps_left;
} homing_run;

/* The first contact during one tick's chord; or LOB_NONE. */
static lob_hit contact_on(homing_run *run, const lobi_ball *chord)
{
    const lobi_window window = chord->leg.window;
    lob_hit hit = lobi_no_hit(LOB_NONE);
    const int32_t last = lobi_leg_at(&run->target, window.until);
    for (int32_t i = lobi_leg_at(&run->target, window.from); i <= last && hit.status == LOB_NONE; ++i) {
        const lobi_leg leg = lobi_leg_of(&run->target, i);
        hit = lobi_contact_hit(chord, &leg, 1, run->shape, window);
    }
    if (lobi_is_empty_world(run->probe.world)) {
        return hit;
    }
    const lobi_surface wall = lobi_first_surface(&run->probe, &chord->leg);
    run->probe.way += lobi_length(chord->leg.curve.velocity) * (window.until - window.from);
    if (wall.time < (hit.status == LOB_OK ? (double)hit.time : LOBI_NEVER)) {
        return (lob_hit){LOB_BLOCKED, lobi_round_down(wall.time), lobi_round(wall.point), lobi_round(wall.normal),
                         lobi_narrow(lobi_sub(chord->leg.curve.velocity, wall.velocity))};
    }
    return hit;
}

static lob_hit fly_until(homing_run *run, double until)
{
    const lob_projectile *shot = &run->flyer.missile->shot;
    const double dt = run->flyer.forces.dt;
    const bool is_own_law = run->flyer.missile->seeker.guidance == LOB_GUIDE_INTERCEPT;
    lobi_missile_state state = lobi_missile_state_of(run->flyer.missile);
    lobi_set_probe(&run->probe, LOB_SWEEP_SHOT, (double)shot->radius);
    for (int32_t tick = 0; tick < LOB_MISSILE_MAX_TICKS && run->steps_left >= 0; ++tick) {
        run->steps_left -= (is_own_law ? 5 : 2) * LOBI_GUIDED_TICK_COST / 2;
        double time = tick * dt;
        if (time > until || lobi_is_spent(&run->flyer, &state)) {
            return lobi_no_hit(LOB_NONE);
        }
        const lobi_vec from = lobi_widen(state.position);
        const lobi_window window = {time, lobi_min(time + dt, until)};
        const lobi_leg leg = lobi_leg_holding(&run->target, &time);
        const lobi_quarry target = {lobi_curve_from(&leg, time).position, lobi_leg_velocity(&leg, time)};
        if (lobi_fly_missile(&run->flyer, &state,
                             lobi_fits_float(target.position) && lobi_fits_float(target.velocity) ? &target : NULL)) {
            const lobi_vec velocity = lobi_scale(lobi_sub(lobi_widen(state.position), from), 1 / dt);
            const lob_hit hit = contact_on(
                run, &(lobi_ball){lobi_straight_leg(from, velocity, window.from, window.until), (double)shot->radius});
            if (hit.status != LOB_NONE || run->fault != LOB_OK || run->probe.status != LOB_OK) {
                return hit;
            }
        }
    }
    return lobi_no_hit(LOB_CUT_SHORT);
}

lob_hit lob_missile_impact(const lob_missile *missile, const lob_leg *target, int32_t count, const lob_shape *shape,
                           const lob_world *world, float horizon)
{
    const lob_status status =
        lobi_both(lobi_both(lobi_both(lobi_check_missile(missile), lobi_check_target(target, count)),
                            shape != NULL ? lobi_check_shape(shape) : LOB_BAD_ARGUMENT),
                  lobi_both(lobi_check_world(world), lobi_check_limit(horizon)));
    if (status < 0) {
        return lobi_no_hit(status);
    }
    homing_run run = {.target = lobi_given_path(target, count),
                      .shape = shape,
                      .fault = LOB_OK,
                      .steps_left = LOBI_GUIDED_TICK_COST * LOB_MISSILE_MAX_TICKS};
    lobi_prepare_flyer(missile, &run.flyer);
    run.flyer.forces.fault = &run.fault;
    run.probe = lobi_probe_of(world, LOB_SWEEP_SHOT, 0, (double)missile->dynamics.tolerance, 2 * LOB_MISSILE_MAX_TICKS);
    run.probe.steps_left = &run.steps_left;
    const double until = lobi_min(lobi_limit(horizon), lobi_leg_of(&run.target, count - 1).window.until);
    const double life =
        lobi_min(run.flyer.lifetime - (double)missile->age, LOB_MISSILE_MAX_TICKS * run.flyer.forces.dt);
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS];
    lobi_keep_in_world(&run.probe, shape, lobi_min(until, life) / 4, &run.target, walked_legs);
    const lob_hit hit = fly_until(&run, until);
    const lob_status failure = run.fault != LOB_OK ? run.fault : run.probe.status;
    return failure == LOB_OK ? hit : lobi_no_hit(failure);
}
