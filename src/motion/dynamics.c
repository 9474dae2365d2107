/* Checks a lob_dynamics, and finds a ball's acceleration under drag, drive and Coulomb friction, sliding or rolling. */
#include "dynamics.h"

/* Two ticks that differ by less than this fraction are the same. It lets 0.01667 pass for 1 / 60. */
#define SAME_TICK LOBI_TINY(11)

static lob_status check_bounce(const lob_bounce *bounce)
{
    if (!lobi_all_finite(&bounce->restitution, sizeof *bounce - offsetof(lob_bounce, restitution))) {
        return LOB_NOT_FINITE;
    }
    if (bounce->limit < 0 || bounce->restitution < 0 || bounce->scrape < 0 || bounce->stop_speed < 0 ||
        bounce->friction < 0 || bounce->inertia < 0 || bounce->spin_drag < 0 || bounce->settle_speed < 0) {
        return LOB_NEGATIVE;
    }
    return bounce->restitution > 1 || bounce->scrape > 1 ? LOB_BAD_ARGUMENT : LOB_OK;
}

lob_status lobi_check_dynamics(const lob_dynamics *dynamics, const lob_physics *physics)
{
    if (dynamics == NULL) {
        return LOB_OK;
    }
    if (!lobi_all_finite(dynamics, offsetof(lob_dynamics, top_speed)) || !lobi_finite(dynamics->dt) ||
        !lobi_finite(dynamics->tolerance)) {
        return LOB_NOT_FINITE;
    }
    const lob_status status =
        lobi_first_error(lobi_first_error(lobi_check_limit(dynamics->top_speed), lobi_check_limit(dynamics->burn)),
                         check_bounce(&dynamics->bounce));
    if (status < 0 || dynamics->air_drag < 0 || dynamics->tolerance < 0) {
        return lobi_first_error(status, LOB_NEGATIVE);
    }
    const double difference = fabs((double)dynamics->dt - (double)physics->tick);
    const bool disagrees = dynamics->dt > 0 && physics->tick > 0 && difference > SAME_TICK * (double)physics->tick;
    return dynamics->dt < 0 || physics->tick < 0 || disagrees ? LOB_BAD_PHYSICS : LOB_OK;
}

/* Rounds the burn up to whole ticks, if there are ticks. An excess of under 1/128 tick is rounding, and is dropped. */
static double time_of_burnout(const lob_dynamics *dynamics, double dt)
{
    const double burn = lobi_limit_or_none(dynamics->burn);
    return burn < dt * INT32_MAX / 2 ? dt * (int32_t)(burn / dt + 1 - LOBI_TINY(7)) : burn;
}

lobi_forces lobi_forces_of(const lob_body *body, const lob_dynamics *dynamics)
{
    LOBI_ASSERT(dynamics != NULL);
    const lobi_curve curve = lobi_curve_of(body);
    const lob_bounce *bounce = &dynamics->bounce;
    return (lobi_forces){.body = *body,
                         .acceleration = curve.acceleration,
                         .drag = curve.drag,
                         .air_drag = (double)dynamics->air_drag,
                         .drive = (double)dynamics->drive,
                         .top_speed = lobi_has_top_speed(dynamics) ? (double)dynamics->top_speed : 0,
                         .dt = lobi_tick_of(dynamics, &body->physics),
                         .wind = lobi_widen(dynamics->wind),
                         .turn = lobi_widen(dynamics->turn),
                         .linear = lobi_is_linear(dynamics),
                         .friction = (double)(bounce->friction > 0 ? bounce->friction : bounce->scrape),
                         .spin_drag = (double)bounce->spin_drag,
                         .inv_inertia = bounce->inertia > 0 ? 1 / (double)bounce->inertia : 0,
                         .tolerance = (double)dynamics->tolerance,
                         .burnout = time_of_burnout(dynamics, lobi_tick_of(dynamics, &body->physics)),
                         .force = dynamics->force,
                         .context = dynamics->context};
}

void lobi_apply_burnout(lobi_forces *forces, lobi_state *state)
{
    if (state->time < forces->burnout * (1 - LOBI_SKIN)) {
        return;
    }
    lob_body *body = &forces->body;
    body->acceleration = lobi_to_vec3(lobi_sub(lobi_widen(body->acceleration), forces->thrust));
    state->velocity = lobi_add_scaled(state->velocity, forces->thrust, -(double)body->physics.head_start);
    forces->acceleration = lobi_curve_of(body).acceleration;
    forces->drive = 0;
    forces->burnout = LOBI_NEVER;
    forces->linear =
        forces->air_drag == 0 && lobi_is_zero(forces->turn) && forces->top_speed == 0 && forces->force == NULL;
}

lobi_vec lobi_force_at(const lobi_forces *forces, double time, lobi_vec position, lobi_vec velocity)
{
    LOBI_ASSERT(forces->force != NULL && forces->fault != NULL);
    const lob_vec3 world_position = lobi_to_vec3(lobi_add(forces->origin, position));
    const lob_vec3 world_velocity = lobi_to_vec3(velocity);
    lob_vec3 answer = {0, 0, 0};
    forces->force(forces->context, lobi_saturate(time - forces->start), &world_position, &world_velocity, &answer);
    if (!lobi_all_finite(&answer, sizeof answer)) {
        *forces->fault = LOB_NOT_FINITE;
        return lobi_zero();
    }
    return lobi_widen(answer);
}

void lobi_normal_forces(const lobi_footing *footing, lobi_vec acceleration, double *loads)
{
    const lobi_vec press = lobi_sub(footing->acceleration, acceleration);
    const double first = lobi_dot(press, footing->normals[0]);
    const double second = lobi_dot(press, footing->normals[1]);
    const double cosine = lobi_dot(footing->normals[0], footing->normals[1]);
    loads[1] = footing->kind == LOBI_IN_CREASE ? (second - cosine * first) / (1 - cosine * cosine) : 0;
    loads[0] = first - cosine * loads[1];
}

LOBI_INLINE double max_friction_under(const lobi_forces *forces, lobi_vec free)
{
    double loads[2];
    lobi_normal_forces(&forces->footing, free, loads);
    return forces->friction * (lobi_max(loads[0], 0) + lobi_max(loads[1], 0));
}

double lobi_max_friction(const lobi_forces *forces, const lobi_state *state)
{
    return max_friction_under(forces, lobi_free_acceleration(forces, state));
}

lobi_vec lobi_slip(const lobi_footing *footing, const lobi_state *state)
{
    const lobi_vec relative = lobi_sub(state->velocity, lobi_footing_velocity(footing, state->time));
    return lobi_along_footing(footing, lobi_add(relative, lobi_cross(footing->arm, state->spin)));
}

double lobi_negligible_speed2(const lobi_forces *forces, const lobi_state *state, double slowing)
{
    return LOBI_HALF_ULP * slowing * lobi_tolerance(forces->tolerance, state->position, state->travelled);
}

lobi_regime lobi_regime_of(const lobi_forces *forces, const lobi_state *state)
{
    const double top = forces->top_speed * (1 - LOBI_FLOAT_SLACK);
    lobi_vec slip = lobi_zero();
    if (forces->footing.kind != LOBI_FLYING && !forces->footing.rolling) {
        slip = lobi_slip(&forces->footing, state);
        const double negligible2 = lobi_negligible_speed2(forces, state, lobi_max_friction(forces, state));
        slip = lobi_length2(slip) > negligible2 ? slip : lobi_zero();
    }
    const double top_spin = forces->max_spin * (1 - LOBI_FLOAT_SLACK);
    return (lobi_regime){state->velocity, slip, 0, top_spin > 0 && lobi_length2(state->spin) >= top_spin * top_spin,
                         top > 0 && lobi_length2(state->velocity) >= top * top};
}

/* Returns the direction of a velocity or slip within a step. If it has stopped or reversed since `at_start`, it keeps
 * that direction, so friction or a brake cannot flip mid-step. From zero, it follows the acceleration `push`. */
LOBI_INLINE lobi_vec direction_in_step(lobi_vec now, lobi_vec at_start, lobi_vec push)
{
    const bool is_moving = lobi_dot(now, at_start) > LOBI_FLOAT_SLACK * lobi_length2(at_start);
    const lobi_vec fallback = lobi_is_zero(at_start) ? push : at_start;
    return lobi_unit_or(is_moving ? now : fallback, lobi_zero());
}

/* Adds the drive to the acceleration `push`. A brake holds a body that is at rest, but never drives it backwards. */
static lobi_vec with_drive(const lobi_forces *forces, const lobi_regime *regime, lobi_vec velocity, lobi_vec push)
{
    const lobi_vec heading = lobi_along_footing(&forces->footing, direction_in_step(velocity, regime->heading, push));
    const bool holds =
        lobi_is_zero(regime->heading) && forces->drive < 0 && lobi_length2(push) <= forces->drive * forces->drive;
    return holds ? lobi_zero() : lobi_add_scaled(push, heading, forces->drive);
}

/* Returns the acceleration relative to the surface, before friction and top speed. `free` is that of free flight. */
LOBI_INLINE lobi_vec net_push(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state,
                              lobi_vec free)
{
    const lobi_footing *footing = &forces->footing;
    const lobi_vec push =
        footing->kind == LOBI_FLYING ? free : lobi_along_footing(footing, lobi_sub(free, footing->acceleration));
    return forces->drive != 0 ? with_drive(forces, regime, state->velocity, push) : push;
}

LOBI_INLINE lobi_vec slip_rate_from(const lobi_forces *forces, const lobi_state *state, lobi_vec push)
{
    const lobi_vec spin_loss = lobi_scale(lobi_cross(forces->footing.arm, state->spin), -forces->spin_drag);
    return lobi_along_footing(&forces->footing, lobi_add(push, spin_loss));
}

lobi_vec lobi_slip_rate(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state)
{
    return slip_rate_from(forces, state, net_push(forces, regime, state, lobi_free_acceleration(forces, state)));
}

bool lobi_can_roll(const lobi_forces *forces, const lobi_state *state)
{
    const double limit = lobi_max_friction(forces, state) * lobi_slip_response(forces);
    return lobi_length2(lobi_slip_rate(forces, &(lobi_regime){.heading = state->velocity}, state)) <= limit * limit;
}

/* Rolling friction cancels the slip's rate of change, `push`. Sliding friction opposes the slip at full strength. */
LOBI_INLINE lobi_vec friction_acceleration(const lobi_forces *forces, const lobi_regime *regime,
                                           const lobi_state *state, lobi_vec free, lobi_vec push)
{
    if (forces->footing.rolling) {
        const bool spins_up = lobi_dot(lobi_cross(forces->footing.arm, push), state->spin) > 0;
        return lobi_scale(push, regime->at_max_spin && spins_up ? -1 : -1 / lobi_slip_response(forces));
    }
    const lobi_vec slip = lobi_add_scaled(lobi_slip(&forces->footing, state), push, regime->lag);
    return lobi_scale(direction_in_step(slip, regime->slip, push), -max_friction_under(forces, free));
}

lobi_rates lobi_rates_of(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state)
{
    const lobi_footing *footing = &forces->footing;
    const lobi_vec free = lobi_free_acceleration(forces, state);
    lobi_rates rates = {net_push(forces, regime, state, free), lobi_scale(state->spin, -forces->spin_drag)};
    if (footing->kind != LOBI_FLYING) {
        const lobi_vec friction =
            friction_acceleration(forces, regime, state, free, slip_rate_from(forces, state, rates.acceleration));
        rates.acceleration = lobi_add(lobi_add(rates.acceleration, friction), footing->acceleration);
        rates.spin = lobi_add_scaled(rates.spin, lobi_cross(footing->arm, friction), -forces->inv_inertia);
        const double spin_gain = regime->at_max_spin ? lobi_max(lobi_dot(rates.spin, state->spin), 0) : 0;
        rates.spin = lobi_add_scaled(rates.spin, state->spin, -spin_gain / (lobi_length2(state->spin) + DBL_MIN));
    }
    rates.acceleration = lobi_limit_speedup(regime, state, rates.acceleration);
    return rates;
}
