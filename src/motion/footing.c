/* Which of the surfaces that a ball touches hold it: a greedy active set of at most three. */
#include "bounce.h"

#include "integrator.h"

/* A surface whose normal has less than this sine across the footing adds nothing to it. */
#define INDEPENDENT 0.02

/* A speed or a force into a surface that is below this share of the whole is rounding. */
#define IDLE LOBI_TINY(30)

static lobi_vec surface_velocity(const lobi_surface *surface, double time)
{
    return lobi_add_scaled(surface->velocity, surface->acceleration, time - surface->time);
}

static lobi_vec acceleration_now(const lobi_bouncer *ball)
{
    const lobi_regime regime = lobi_regime_of(&ball->forces, &ball->state);
    return lobi_rates_of(&ball->forces, &regime, &ball->state).acceleration;
}

/* Of the surfaces that the ball is pressed against, and would leave by less than the tolerance, the one that it leaves
 * most slowly; or -1. */
static int32_t next_support(const lobi_bouncer *ball, bool jammed)
{
    const lobi_vec acceleration = acceleration_now(ball);
    const double tolerance = lobi_hop_tolerance(ball);
    int32_t best = -1;
    double slowest = LOBI_NEVER;
    for (int32_t i = ball->scraping && !jammed; i < ball->touching_count; ++i) {
        const lobi_surface *surface = &ball->touching[i];
        const lobi_vec velocity = lobi_sub(ball->state.velocity, surface_velocity(surface, ball->state.time));
        const double rise = lobi_dot(velocity, surface->normal);
        const double press = lobi_dot(lobi_sub(surface->acceleration, acceleration), surface->normal);
        const double freedom = lobi_length(lobi_along_footing(&ball->forces.footing, surface->normal));
        const bool pressed =
            press > IDLE * lobi_size(ball->forces.acceleration) && rise * rise <= 2 * press * tolerance;
        if (!surface->supports && freedom > INDEPENDENT && (pressed || jammed) && fabs(rise) < slowest) {
            best = i;
            slowest = fabs(rise) - IDLE * lobi_size(velocity);
        }
    }
    return best;
}

/* Makes `v` agree with `wanted` along a normal, by changing it in a direction that is still free. */
static lobi_vec matched(lobi_vec v, lobi_vec wanted, lobi_vec normal, lobi_vec free)
{
    return lobi_add_scaled(v, free, lobi_dot(lobi_sub(wanted, v), normal) / lobi_dot(free, normal));
}

/* Friction acts at both sides of a crease, so its arm is the mean of their normals, by load. Spin that would climb a
 * side is ground away. */
static void enter_crease(lobi_bouncer *ball, lobi_vec normal)
{
    lobi_footing *footing = &ball->forces.footing;
    footing->normals[1] = normal;
    footing->crease = lobi_unit(lobi_cross(footing->normals[0], normal));
    double loads[2];
    lobi_loads(footing, ball->forces.acceleration, loads);
    const double second = loads[1] > 0 ? loads[1] / (lobi_max(loads[0], 0) + loads[1]) : 0;
    footing->arm = lobi_add_scaled(footing->arm, lobi_sub(normal, footing->arm), second);
    ball->state.spin = lobi_flatten(ball->state.spin, footing->crease);
}

static void add_support(lobi_bouncer *ball, lobi_surface *surface)
{
    lobi_footing *footing = &ball->forces.footing;
    const lobi_vec free = lobi_along_footing(footing, surface->normal);
    const lobi_vec velocity = surface_velocity(surface, 0);
    surface->supports = true;
    ball->state.velocity =
        matched(ball->state.velocity, surface_velocity(surface, ball->state.time), surface->normal, free);
    if (footing->hold == LOBI_FLYING) {
        *footing = (lobi_footing){LOBI_ON_PLANE, .normals = {surface->normal}, .arm = surface->normal,
                                  .velocity = velocity, .acceleration = surface->acceleration};
        return;
    }
    footing->velocity = matched(footing->velocity, velocity, surface->normal, free);
    footing->acceleration = matched(footing->acceleration, surface->acceleration, surface->normal, free);
    footing->hold = footing->hold == LOBI_ON_PLANE ? LOBI_IN_CREASE : LOBI_HELD;
    if (footing->hold == LOBI_IN_CREASE) {
        enter_crease(ball, surface->normal);
    }
}

/* Once its slip has ended it rolls, if friction is strong enough to keep it so. */
static void try_rolling(lobi_bouncer *ball)
{
    lobi_forces *forces = &ball->forces;
    lobi_state *state = &ball->state;
    const lobi_vec slip = lobi_slip(&forces->footing, state);
    const double grip = lobi_grip(forces, state);
    const double rounding = IDLE * IDLE * (lobi_square(state->velocity) + lobi_square(state->spin));
    forces->footing.rolling = false;
    if (grip == 0 || lobi_square(slip) > 4 * lobi_negligible_speed2(forces, state, grip) + rounding) {
        return;
    }
    const lobi_vec impulse = lobi_scale(slip, -1 / lobi_slip_response(forces));
    state->velocity = forces->mobility > 0 ? lobi_add(state->velocity, impulse)
                                           : lobi_footing_velocity(&forces->footing, state->time);
    state->spin = lobi_add_scaled(state->spin, lobi_cross(forces->footing.arm, impulse), -forces->mobility);
    forces->footing.rolling = lobi_can_roll(forces, state);
}

static void hold_fast(lobi_bouncer *ball)
{
    lobi_footing *footing = &ball->forces.footing;
    footing->hold = LOBI_HELD;
    footing->rolling = false;
    ball->state.velocity = lobi_footing_velocity(footing, ball->state.time);
    ball->state.spin = lobi_zero();
}

void lobi_find_footing(lobi_bouncer *ball, bool jammed)
{
    lobi_footing *footing = &ball->forces.footing;
    *footing = (lobi_footing){.hold = LOBI_FLYING};
    for (int32_t i = 0; i < ball->touching_count; ++i) {
        ball->touching[i].supports = false;
    }
    if (ball->asleep) {
        add_support(ball, ball->touching);
        hold_fast(ball);
    }
    while (ball->touching_count > 0 && footing->hold != LOBI_HELD) {
        const int32_t next = next_support(ball, jammed);
        if (next < 0) {
            return;
        }
        add_support(ball, &ball->touching[next]);
        if (footing->hold == LOBI_HELD) {
            hold_fast(ball);
        } else {
            try_rolling(ball);
        }
    }
}
