#include "flight.h"

#include "../motion/integrate.h"

/* A tolerance that makes the integrator take its finest steps. */
#define FINEST_TOLERANCE LOBI_MIN_LENGTH

/* The fewest ticks in extrapolate_ticks's coarsest flight. Fewer are quicker, but fail to converge more often. */
enum { MIN_COARSE_TICKS = 6 };

/* The budget always covers this many ticked flights: the charge for each is capped, so a long one is not refused. */
enum { MIN_TRUE_FLIGHTS = 32 };

void lobi_prepare_ballistics(const lob_weapon *weapon, lobi_ballistics *b)
{
    const lob_dynamics *dynamics = &weapon->dynamics;
    b->launcher = &weapon->launcher;
    b->dynamics = dynamics;
    b->tick = lobi_tick_of(dynamics, &weapon->launcher.physics);
    b->launch = lobi_launch_of(b->launcher);
    b->powered = b->launcher->thrust != 0 || dynamics->drive != 0 || lobi_has_top_speed(dynamics);
    const bool only_air = !b->powered && !lobi_bends_shots(dynamics) && !(b->launch.drift.drag > 0);
    b->model = lobi_flies_on_a_curve(weapon) ? LOBI_CURVE : only_air ? LOBI_QUADRATURE : LOBI_RUNGE_KUTTA;
    b->exact = b->model == LOBI_CURVE || (b->model == LOBI_QUADRATURE && b->tick == 0);
    b->defect = (lobi_defect){.flight = 0};
    b->steps_left = LOB_ENGAGE_MAX_STEPS;
    b->pivot = b->launch.drift.position;
    b->breech = lobi_zero();
    b->fault = LOB_OK;
    b->pull = lobi_l1_norm(b->launch.drift.acceleration);
    if (dynamics->force != NULL) {
        b->pull = lobi_l1_norm(
            lobi_shot_acceleration(b, lobi_zero(), 0, &(lobi_flight_end){.velocity = lobi_widen(dynamics->wind)}));
    }
}

/* Returns the smooth curve that the shot starts on, relative to the muzzle. */
LOBI_INLINE lobi_curve muzzle_curve(const lobi_ballistics *b, lobi_vec direction, double speed)
{
    const lobi_launch *launch = &b->launch;
    const double growth = launch->growth + launch->gain * (speed - launch->speed);
    return (lobi_curve){
        lobi_zero(),
        lobi_add_scaled(launch->drift.velocity, direction, b->launcher->thrust != 0 ? growth : launch->gain * speed),
        lobi_add_scaled(launch->drift.acceleration, direction, launch->thrust), launch->drift.drag};
}

/* Integrates in continuous time by Runge-Kutta, and restarts where the burn ends. */
static lobi_flight_end fly_smoothly(lobi_ballistics *b, lobi_forces forces, const lobi_curve *start, double time)
{
    forces.acceleration = start->acceleration;
    forces.dt = 0;
    b->steps_left -= LOBI_FLIGHT_COST / 2;
    lobi_samples samples = {.end = {.velocity = lobi_cap_velocity(&forces, start->velocity)}};
    while (samples.end.time < time) {
        lobi_state state = samples.end;
        lobi_apply_burnout(&forces, &state);
        const double until = lobi_min(time, forces.burnout);
        if (!lobi_integrate(&forces, &state, until - state.time, &b->steps_left, &samples)) {
            b->steps_left = -1;
            return (lobi_flight_end){.position = lobi_zero()};
        }
        samples.end.time = samples.halted ? samples.end.time : until;
    }
    return (lobi_flight_end){.position = samples.end.position, .velocity = samples.end.velocity};
}

/* A `tolerance` of 0 asks the integrator for a rough flight. */
static lobi_forces shot_forces(lobi_ballistics *b, lobi_vec direction, double tolerance)
{
    const lob_shot shot = {.direction = lobi_round(direction)};
    const lob_body body = lobi_body_fired(b->launcher, &shot);
    lobi_forces forces = lobi_forces_of(&body, b->dynamics);
    forces.tolerance = tolerance;
    forces.rough = tolerance == 0;
    forces.spin_drag = 0;
    forces.thrust = lobi_scale(lobi_widen(shot.direction), (double)b->launcher->thrust);
    forces.origin = lobi_add_scaled(lobi_add(b->pivot, b->breech), direction, b->launch.barrel);
    forces.fault = &b->fault;
    return forces;
}

static lobi_flight_end fly_ticked(lobi_ballistics *b, lobi_forces *forces, lobi_vec velocity, double time)
{
    const double ticks = time / forces->dt;
    b->steps_left -=
        (int32_t)lobi_min(lobi_cost_of_ticks(forces, ticks), (double)LOB_ENGAGE_MAX_STEPS / MIN_TRUE_FLIGHTS);
    if (!(ticks < LOB_ENGAGE_MAX_TICKS) || b->steps_left < 0) {
        b->steps_left = -1;
        return (lobi_flight_end){.position = lobi_zero()};
    }
    const int32_t whole = (int32_t)ticks;
    lobi_ticker ticker = lobi_ticker_of(forces);
    lobi_vec before = lobi_zero();
    lobi_state state = {.velocity = velocity};
    for (int32_t tick = 0; tick <= whole; ++tick) {
        before = state.position;
        lobi_apply_tick_burnout(forces, &ticker, state.time);
        lobi_tick(&ticker, &state);
    }
    const lobi_vec chord = lobi_sub(state.position, before);
    return (lobi_flight_end){lobi_add_scaled(before, chord, ticks - whole),
                             .velocity = lobi_scale(chord, 1 / forces->dt)};
}

static lobi_flight_end true_flight(lobi_ballistics *b, lobi_vec direction, double speed, double time)
{
    lobi_forces forces = shot_forces(b, direction, FINEST_TOLERANCE);
    const lobi_curve start = muzzle_curve(b, direction, speed);
    return forces.dt > 0 ? fly_ticked(b, &forces, lobi_add_scaled(lobi_inherited(b->launcher), direction, speed), time)
                         : fly_smoothly(b, forces, &start, time);
}

lobi_flight_end lobi_fly(lobi_ballistics *b, lobi_vec direction, double speed, double time)
{
    LOBI_ASSERT(time >= 0);
    const lobi_curve start = muzzle_curve(b, direction, speed);
    const lobi_vec wind = lobi_widen(b->dynamics->wind);
    lobi_vec drift = lobi_defect_at(&b->defect, time);
    lobi_flight_end end;
    b->steps_left -= LOBI_FLIGHT_COST;
    if (b->model == LOBI_QUADRATURE) {
        end = lobi_fly_in_air((double)b->dynamics->air_drag, start.acceleration, lobi_sub(start.velocity, wind), time,
                              &b->steps_left);
        drift = lobi_add(drift, wind);
    } else if (b->model == LOBI_CURVE) {
        const lobi_decay decay = lobi_decay_after(start.drag, time);
        end = (lobi_flight_end){lobi_position(&start, decay), lobi_velocity(&start, decay), lobi_diagonal(decay.coast)};
    } else {
        end = b->exact ? true_flight(b, direction, speed, time)
                       : fly_smoothly(b, shot_forces(b, direction, 0), &start, time);
    }
    end.position = lobi_add_scaled(end.position, drift, time);
    const bool is_sloped = fabs(time - b->defect.flight) < LOBI_DEFECT_REACH * b->defect.flight;
    end.velocity = lobi_add_scaled(lobi_add(end.velocity, drift), b->defect.slope, is_sloped ? time : 0);
    return end;
}

/* Estimates the end of a long ticked flight without running every tick (Richardson extrapolation). With only air and
 * wind, that end is a smooth function of dt. So this fits a cubic through dt = 0 (the quadrature) and three coarse
 * values of dt, and evaluates it at the game's. Returns false unless that halves the work and converges. */
static bool extrapolate_ticks(lobi_ballistics *b, const lobi_forces *forces, lobi_vec velocity, double time,
                              lobi_vec *end)
{
    const double ticks = time / forces->dt;
    const double stiffness = forces->air_drag * lobi_length(lobi_sub(velocity, forces->wind)) +
                             lobi_sqrt(forces->air_drag * lobi_l1_norm(forces->acceleration));
    const double coarse_ticks = (int32_t)lobi_min(MIN_COARSE_TICKS * (1 + stiffness * time / 2), LOB_ENGAGE_MAX_STEPS);
    const lob_physics *physics = &forces->body.physics;
    if (12 * coarse_ticks > ticks || physics->velocity_gain != 0 || physics->acceleration_gain != 0) {
        return false;
    }
    const lobi_flight_end smooth = lobi_fly_in_air(forces->air_drag, lobi_widen(forces->body.acceleration),
                                                   lobi_sub(velocity, forces->wind), time, &b->steps_left);
    double dts[4] = {0};
    lobi_vec ends[4] = {lobi_add_scaled(smooth.position, forces->wind, time)};
    lobi_forces longer = *forces;
    for (int32_t i = 1; i < 4; ++i) {
        longer.dt = dts[i] = time / (coarse_ticks * (4 - i));
        longer.body.physics.head_start = (float)((double)physics->head_start * longer.dt / forces->dt);
        ends[i] = fly_ticked(b, &longer, velocity, time).position;
    }
    lobi_vec last_term = lobi_zero();
    double product = 1;
    *end = ends[0];
    for (int32_t order = 1; order < 4; ++order) {
        for (int32_t i = 3; i >= order; --i) {
            ends[i] = lobi_scale(lobi_sub(ends[i], ends[i - 1]), 1 / (dts[i] - dts[i - order]));
        }
        product *= forces->dt - dts[order - 1];
        last_term = lobi_scale(ends[order], product);
        *end = lobi_add(*end, last_term);
    }
    const double part = ticks < INT32_MAX ? lobi_fraction(ticks) : 0; /* ticks are joined by straight chords */
    const lobi_state last = {time, *end, lobi_add(smooth.velocity, forces->wind), .travelled = 0};
    *end =
        lobi_add_scaled(*end, lobi_free_acceleration(forces, &last), 0.5 * part * (1 - part) * forces->dt * forces->dt);
    return lobi_l1_norm(last_term) <= LOBI_TINY(19) * lobi_l1_norm(*end);
}

lobi_vec lobi_true_position(lobi_ballistics *b, lobi_vec direction, double speed, double time)
{
    if (b->model == LOBI_QUADRATURE && b->tick > 0) {
        const lobi_forces forces = shot_forces(b, direction, FINEST_TOLERANCE);
        lobi_vec end;
        if (extrapolate_ticks(b, &forces, lobi_add_scaled(lobi_inherited(b->launcher), direction, speed), time, &end)) {
            return end;
        }
    }
    return true_flight(b, direction, speed, time).position;
}

int32_t lobi_fly_in_legs(lobi_ballistics *b, lobi_state state, const lobi_leg_request *request, lobi_leg *legs)
{
    lobi_forces forces = shot_forces(b, request->direction, request->tolerance);
    forces.origin = lobi_zero();
    lobi_start_at(&forces, state.time);
    const lobi_vec velocity = muzzle_curve(b, request->direction, request->speed).velocity;
    state.velocity = forces.dt == 0 ? lobi_cap_velocity(&forces, velocity) : velocity;
    lobi_stepper stepper = {.steps_left = b->steps_left, .hasty = true};
    int32_t count = 0;
    lobi_predicted_leg next;
    while (state.time < request->until && count < request->capacity &&
           lobi_next_leg(&forces, &state, request->until, &stepper, &next)) {
        legs[count++] = next.leg;
        stepper.steps_left -= LOBI_LEG_COST / 2;
        state = lobi_state_on(&forces, &state, &next, next.leg.window.until, lobi_zero(), &stepper);
        lobi_apply_burnout(&forces, &state);
    }
    b->steps_left = stepper.steps_left;
    return state.time < request->until ? 0 : count;
}

double lobi_straight_reach(lobi_ballistics *b, double time)
{
    const lobi_curve start = {{0, 0, 0}, {b->launch.growth, 0, 0}, {b->launch.thrust, 0, 0}, b->launch.drift.drag};
    if (b->model == LOBI_CURVE) {
        return lobi_curve_after(&start, time).position.x;
    }
    lobi_forces forces = shot_forces(b, lobi_xyz(1, 0, 0), 0);
    forces.body.acceleration = lobi_to_vec3(forces.thrust);
    forces.wind = forces.turn = lobi_zero();
    forces.force = NULL;
    return fly_smoothly(b, forces, &start, time).position.x;
}

lobi_vec lobi_shot_acceleration(lobi_ballistics *b, lobi_vec direction, double time, const lobi_flight_end *end)
{
    lobi_forces forces = shot_forces(b, direction, 0);
    lobi_apply_burnout(&forces, &(lobi_state){.time = time});
    return lobi_free_acceleration(&forces, &(lobi_state){time, end->position, .velocity = end->velocity});
}

double lobi_max_muzzle_speed(const lobi_ballistics *b, lobi_vec direction)
{
    if (!lobi_has_top_speed(b->dynamics)) {
        return b->launch.speed;
    }
    const lobi_vec inherited = lobi_inherited(b->launcher);
    const double top = (double)b->dynamics->top_speed;
    const double along = lobi_sqrt(lobi_max(top * top - lobi_length2(lobi_perp_part(inherited, direction)), 0));
    return lobi_clamp(along - lobi_dot(inherited, direction), 0, b->launch.speed);
}
