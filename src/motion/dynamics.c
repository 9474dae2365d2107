#include "dynamics.h"

/* Two ticks that differ by this fraction are the same, as 0.01667 and 1 / 60 are. */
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
        lobi_both(lobi_both(lobi_check_limit(dynamics->top_speed), lobi_check_limit(dynamics->burn)),
                  check_bounce(&dynamics->bounce));
    if (status < 0 || dynamics->air_drag < 0 || dynamics->tolerance < 0) {
        return lobi_both(status, LOB_NEGATIVE);
    }
    const double difference = fabs((double)dynamics->dt - (double)physics->tick);
    const bool disagrees = dynamics->dt > 0 && physics->tick > 0 && difference > SAME_TICK * (double)physics->tick;
    return dynamics->dt < 0 || physics->tick < 0 || disagrees ? LOB_BAD_PHYSICS : LOB_OK;
}

/* A tick that starts within the burn is driven. */
static double time_of_burnout(const lob_dynamics *dynamics, double dt)
{
    const double burn = lobi_limit_or_none(dynamics->burn);
    return burn < dt * INT32_MAX / 2 ? dt * (int32_t)(burn / dt + 1 - LOBI_TINY(7)) : burn;
}

lobi_forces lobi_forces_of(const lob_body *body, const lob_dynamics *dynamics)
{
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
                         .mobility = bounce->inertia > 0 ? 1 / (double)bounce->inertia : 0,
                         .tolerance = (double)dynamics->tolerance,
                         .burnout = time_of_burnout(dynamics, lobi_tick_of(dynamics, &body->physics)),
                         .force = dynamics->force,
                         .context = dynamics->context};
}

void lobi_spend_burn(lobi_forces *forces, lobi_state *state)
{
    if (state->time < forces->burnout * (1 - LOBI_SKIN)) {
        return;
    }
    lob_body *body = &forces->body;
    body->acceleration = lobi_narrow(lobi_sub(lobi_widen(body->acceleration), forces->thrust));
    state->velocity = lobi_add_scaled(state->velocity, forces->thrust, -(double)body->physics.head_start);
    forces->acceleration = lobi_curve_of(body).acceleration;
    forces->drive = 0;
    forces->burnout = LOBI_NEVER;
    forces->linear =
        forces->air_drag == 0 && lobi_is_zero(forces->turn) && forces->top_speed == 0 && forces->force == NULL;
}

lobi_vec lobi_ask_force(const lobi_forces *forces, double time, lobi_vec position, lobi_vec velocity)
{
    const lob_vec3 place = lobi_narrow(lobi_add(forces->origin, position));
    const lob_vec3 pace = lobi_narrow(velocity);
    lob_vec3 answer = {0, 0, 0};
    forces->force(forces->context, lobi_saturate(time - forces->start), &place, &pace, &answer);
    if (!lobi_all_finite(&answer, sizeof answer)) {
        *forces->fault = LOB_NOT_FINITE;
        return lobi_zero();
    }
    return lobi_widen(answer);
}

void lobi_loads(const lobi_footing *footing, lobi_vec acceleration, double *loads)
{
    const lobi_vec press = lobi_sub(footing->acceleration, acceleration);
    const double first = lobi_dot(press, footing->normals[0]);
    const double second = lobi_dot(press, footing->normals[1]);
    const double cosine = lobi_dot(footing->normals[0], footing->normals[1]);
    loads[1] = footing->hold == LOBI_IN_CREASE ? (second - cosine * first) / (1 - cosine * cosine) : 0;
    loads[0] = first - cosine * loads[1];
}

LOBI_INLINE double grip_under(const lobi_forces *forces, lobi_vec free)
{
    double loads[2];
    lobi_loads(&forces->footing, free, loads);
    return forces->friction * (lobi_max(loads[0], 0) + lobi_max(loads[1], 0));
}

double lobi_grip(const lobi_forces *forces, const lobi_state *state)
{
    return grip_under(forces, lobi_free_acceleration(forces, state));
}

lobi_vec lobi_slip(const lobi_footing *footing, const lobi_state *state)
{
    const lobi_vec over = lobi_sub(state->velocity, lobi_footing_velocity(footing, state->time));
    return lobi_along_footing(footing, lobi_add(over, lobi_cross(footing->arm, state->spin)));
}

double lobi_negligible_speed2(const lobi_forces *forces, const lobi_state *state, double slowing)
{
    return LOBI_HALF_ULP * slowing * lobi_tolerance(forces->tolerance, state->position, state->travelled);
}

lobi_regime lobi_regime_of(const lobi_forces *forces, const lobi_state *state)
{
    const double top = forces->top_speed * (1 - LOBI_FLOAT_SLACK);
    lobi_vec slip = lobi_zero();
    if (forces->footing.hold != LOBI_FLYING && !forces->footing.rolling) {
        slip = lobi_slip(&forces->footing, state);
        slip = lobi_square(slip) > lobi_negligible_speed2(forces, state, lobi_grip(forces, state)) ? slip : lobi_zero();
    }
    const double top_spin = forces->max_spin * (1 - LOBI_FLOAT_SLACK);
    return (lobi_regime){state->velocity, slip, 0, top_spin > 0 && lobi_square(state->spin) >= top_spin * top_spin,
                         top > 0 && lobi_square(state->velocity) >= top * top};
}

/* The direction of a vector that was `first` at the step's start. Where the step ends it at zero, that is still its
 * first direction; where it starts at zero, that of whatever pushes it. */
LOBI_INLINE lobi_vec direction_since(lobi_vec now, lobi_vec first, lobi_vec push)
{
    const bool alive = lobi_dot(now, first) > LOBI_FLOAT_SLACK * lobi_square(first);
    const lobi_vec dead = lobi_is_zero(first) ? push : first;
    return lobi_unit_or(alive ? now : dead, lobi_zero());
}

/* A brake holds a body that stands, but never drives it backwards. */
static lobi_vec with_drive(const lobi_forces *forces, const lobi_regime *regime, lobi_vec velocity, lobi_vec push)
{
    const lobi_vec heading = lobi_along_footing(&forces->footing, direction_since(velocity, regime->heading, push));
    const bool holds =
        lobi_is_zero(regime->heading) && forces->drive < 0 && lobi_square(push) <= forces->drive * forces->drive;
    return holds ? lobi_zero() : lobi_add_scaled(push, heading, forces->drive);
}

/* All but friction and the cap, relative to the surface. `free` is its acceleration if it touched nothing. */
LOBI_INLINE lobi_vec push_on(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state,
                             lobi_vec free)
{
    const lobi_footing *footing = &forces->footing;
    const lobi_vec push =
        footing->hold == LOBI_FLYING ? free : lobi_along_footing(footing, lobi_sub(free, footing->acceleration));
    return forces->drive != 0 ? with_drive(forces, regime, state->velocity, push) : push;
}

LOBI_INLINE lobi_vec push_on_slip(const lobi_forces *forces, const lobi_state *state, lobi_vec push)
{
    const lobi_vec spin_loss = lobi_scale(lobi_cross(forces->footing.arm, state->spin), -forces->spin_drag);
    return lobi_along_footing(&forces->footing, lobi_add(push, spin_loss));
}

lobi_vec lobi_slip_push(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state)
{
    return push_on_slip(forces, state, push_on(forces, regime, state, lobi_free_acceleration(forces, state)));
}

bool lobi_can_roll(const lobi_forces *forces, const lobi_state *state)
{
    const double most = lobi_grip(forces, state) * lobi_slip_response(forces);
    return lobi_square(lobi_slip_push(forces, &(lobi_regime){.heading = state->velocity}, state)) <= most * most;
}

LOBI_INLINE lobi_vec friction_on(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state,
                                 lobi_vec free, lobi_vec push)
{
    if (forces->footing.rolling) {
        const bool spins_up = lobi_dot(lobi_cross(forces->footing.arm, push), state->spin) > 0;
        return lobi_scale(push, regime->spin_capped && spins_up ? -1 : -1 / lobi_slip_response(forces));
    }
    const lobi_vec slip = lobi_add_scaled(lobi_slip(&forces->footing, state), push, regime->lag);
    return lobi_scale(direction_since(slip, regime->slip, push), -grip_under(forces, free));
}

lobi_rates lobi_rates_of(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state)
{
    const lobi_footing *footing = &forces->footing;
    const lobi_vec free = lobi_free_acceleration(forces, state);
    lobi_rates rates = {push_on(forces, regime, state, free), lobi_scale(state->spin, -forces->spin_drag)};
    if (footing->hold != LOBI_FLYING) {
        const lobi_vec friction =
            friction_on(forces, regime, state, free, push_on_slip(forces, state, rates.acceleration));
        rates.acceleration = lobi_add(lobi_add(rates.acceleration, friction), footing->acceleration);
        rates.spin = lobi_add_scaled(rates.spin, lobi_cross(footing->arm, friction), -forces->mobility);
        const double spin_gain = regime->spin_capped ? lobi_max(lobi_dot(rates.spin, state->spin), 0) : 0;
        rates.spin = lobi_add_scaled(rates.spin, state->spin, -spin_gain / (lobi_square(state->spin) + DBL_MIN));
    }
    rates.acceleration = lobi_under_cap(regime, state, rates.acceleration);
    return rates;
}
