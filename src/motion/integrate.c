#include "integrate.h"

/* A velocity is steady once its change is below this fraction. A larger value would freeze it while it still drifts. */
#define STEADY_CHANGE LOBI_TINY(36)

/* Times that differ by this fraction of a step or a flight are the same, so that no sliver of a step is left. */
#define STEP_END_SLACK LOBI_TINY(24)

/* The fraction of the tolerance that one backward Euler step of friction may lose. More gives fewer, longer steps. */
#define IMPLICIT_STEP_ERROR (1.0 / 256)

/* The step factor is a step's duration times the stiffness. Halving it doubles the work, and divides error by 16. */
#define FINEST_STEP 0.02
#define FINEST_FORCE_STEP 0.06 /* with a force callback, which has only float precision and its own error control */
#define COARSEST_STEP 0.1
#define ROUGH_STEP 0.4

/* With a game's force, a flight takes at least MIN_FORCE_STEPS, so that it cannot skip a local change in the force.
 * Error control gives a rough flight at most MAX_ROUGH_STEPS, so that a bad guess through a planet's core is cheap. */
enum { MIN_FORCE_STEPS = 11, MAX_ROUGH_STEPS = 24 };

/* Sample times, in 48ths of the duration: at the thirds and the middle, which the fit uses; where the fit's error
 * peaks; and near the ends, where a brief change would otherwise be missed. */
enum { SAMPLE_GRID = 48 };
static const int32_t sample_times[LOBI_SAMPLE_GAPS + 1] = {0, 2, 5, 10, 16, 20, 24, 28, 32, 38, 43, 46, 48};

static lobi_vec to_curve_velocity(const lobi_forces *forces, lobi_vec stored)
{
    const lobi_curve state = {lobi_zero(), stored, lobi_widen(forces->body.acceleration), 0};
    return lobi_smooth_curve(state, &forces->body.physics).velocity;
}

/* Returns whether the velocity's change per tick has jumped, as at top speed, by enough to matter between samples. */
static bool is_kink(lobi_vec change, lobi_vec change_before, double min_jump)
{
    return lobi_l1_norm(lobi_sub(change, change_before)) > lobi_max(0.5 * lobi_l1_norm(change_before), min_jump);
}

static bool run_ticks(const lobi_forces *forces, const lobi_state *start, double duration, int32_t *steps_left,
                      lobi_samples *samples)
{
    const double exact_ticks = duration / forces->dt;
    if (!(lobi_cost_of_ticks(forces, exact_ticks) < *steps_left)) {
        return false;
    }
    const int32_t ticks = (int32_t)(exact_ticks * (1 - STEP_END_SLACK)) + 1;
    const bool may_kink = ticks > 2 && (forces->top_speed > 0 || forces->drive < 0);
    const double min_kink = lobi_tolerance(forces->tolerance, start->position, start->travelled) / duration;
    const lobi_ticker ticker = lobi_ticker_of(forces);
    lobi_state state = *start;
    state.velocity = lobi_stored_velocity(&forces->body, start->velocity);
    lobi_vec change = lobi_zero();
    for (int32_t i = 0, done = 0; i <= LOBI_SAMPLE_GAPS; ++i) {
        for (; done < (sample_times[i] * ticks + SAMPLE_GRID / 2) / SAMPLE_GRID; ++done) {
            const lobi_vec before = state.velocity;
            lobi_tick(&ticker, &state);
            if (may_kink && done > 0 && is_kink(lobi_sub(state.velocity, before), change, min_kink)) {
                *steps_left -= (int32_t)lobi_cost_of_ticks(forces, done);
                samples->end.time = start->time + done * forces->dt;
                return samples->halted = true;
            }
            change = lobi_sub(state.velocity, before);
        }
        samples->points[i] = (lobi_point){start->time + done * forces->dt, state.position};
    }
    *steps_left -= (int32_t)lobi_cost_of_ticks(forces, ticks);
    const lobi_vec velocity = lobi_add_scaled(state.velocity, change, exact_ticks - ticks);
    samples->end = (lobi_state){start->time + duration, state.position, to_curve_velocity(forces, velocity),
                                lobi_scale(start->spin, lobi_exp(-forces->spin_drag * duration)), start->travelled};
    return lobi_fits_float(velocity);
}

double lobi_stiffness(const lobi_forces *forces, const lobi_state *state)
{
    const double air =
        forces->air_drag * lobi_length(lobi_sub(state->velocity, forces->wind)) +
        lobi_sqrt(forces->air_drag * lobi_l1_norm(lobi_along_footing(&forces->footing, forces->acceleration)));
    const bool spins = !lobi_is_zero(state->spin) || forces->footing.kind != LOBI_FLYING;
    return air + lobi_l1_norm(forces->turn) + forces->drag + (spins ? forces->spin_drag : 0);
}

/* Returns the longest step that neither carries `v` through zero nor turns it far. `v` is the velocity or slip that a
 * drive or friction acts along, `rate` is its derivative, and `own` is that force's signed part of the rate. */
static double max_step_along(lobi_vec v, lobi_vec rate, double own, double factor)
{
    const double size = lobi_length(v);
    if (size == 0) {
        return LOBI_NEVER;
    }
    const lobi_vec direction = lobi_scale(v, 1 / size);
    const double slowing = -lobi_dot(rate, direction);
    const double to_zero = slowing > 0 ? size / slowing : LOBI_NEVER;
    if (lobi_l1_norm(lobi_perp_part(rate, direction)) <= LOBI_FLOAT_SLACK * lobi_l1_norm(rate)) {
        return to_zero;
    }
    return factor * size /
           lobi_max(lobi_length(lobi_add_scaled(rate, direction, -own)), lobi_length(rate) * (own > 0 ? 2 : 0.5));
}

static double step_to_cap(double cap, lobi_vec v, lobi_vec rate)
{
    return lobi_first_root(cap * cap - lobi_length2(v), -lobi_dot(v, rate), -lobi_length2(rate)).at;
}

/* Returns a step factor for which the whole flight's error, about length x factor^4, is well within the tolerance. */
static double step_factor_for(const lobi_forces *forces, const lobi_state *state)
{
    if (forces->tolerance == 0) {
        return forces->rough ? ROUGH_STEP : COARSEST_STEP;
    }
    const double speed = lobi_l1_norm(state->velocity);
    const double length =
        state->travelled + speed / (lobi_stiffness(forces, state) + LOBI_MIN_LENGTH) + LOBI_MIN_LENGTH;
    const double leeway = forces->drive == 0 && forces->footing.kind == LOBI_FLYING ? 8 : 1; /* drive adds error */
    return lobi_clamp(lobi_sqrt(lobi_sqrt(leeway * forces->tolerance / length)),
                      forces->force != NULL ? FINEST_FORCE_STEP : FINEST_STEP, COARSEST_STEP);
}

typedef struct integration_step {
    double duration, lag; /* `lag` is for the lobi_regime: the duration for a backward Euler step, and otherwise 0 */
} integration_step;

/* Picks the step for a sliding ball. Friction is stiff: it turns a small slip towards the other forces (`push`) very
 * fast. Once little of that turn is left (`swing`), one backward Euler step replaces many tiny explicit steps. */
static integration_step step_while_slipping(const lobi_forces *forces, const lobi_regime *regime,
                                            const lobi_state *state, double longest, double factor)
{
    const lobi_vec push = lobi_slip_rate(forces, regime, state);
    const double friction = lobi_max_friction(forces, state) * (regime->at_max_spin ? 1 : lobi_slip_response(forces));
    const lobi_vec direction = lobi_unit(regime->slip);
    const lobi_vec rate = lobi_add_scaled(push, direction, -friction);
    const double tolerance = lobi_tolerance(forces->tolerance, state->position, state->travelled);
    /* A step's error is proportional to the slip, and builds up for about as long as the body moves. */
    const double error_scale =
        lobi_length(regime->slip) *
        (state->time - forces->start + lobi_l1_norm(state->velocity) / (friction + LOBI_MIN_LENGTH));
    const double coarse = lobi_min(0.5 * lobi_sqrt(lobi_sqrt(tolerance / (error_scale + LOBI_MIN_LENGTH))), ROUGH_STEP);
    const double explicit_dt =
        lobi_min(max_step_along(regime->slip, rate, -friction, lobi_max(factor, coarse)), longest);
    const double swing = lobi_length(lobi_perp_part(regime->slip, lobi_unit(push))) + LOBI_MIN_LENGTH;
    const double safe_step = IMPLICIT_STEP_ERROR * tolerance / swing;
    const double to_zero = lobi_length(regime->slip) / lobi_max(-lobi_dot(rate, direction), LOBI_MIN_LENGTH);
    const double implicit_dt = lobi_min(lobi_min(safe_step, to_zero), longest);
    const bool is_longer = implicit_dt > lobi_max(explicit_dt, lobi_length(regime->slip) / friction);
    const double lag = lobi_dot(push, direction) > 0 && is_longer ? implicit_dt : 0;
    return (integration_step){lag > 0 ? implicit_dt : explicit_dt, lag};
}

/* Shortens `step` until it is accurate, and does not pass a cap, a stop or the end of a slip. */
static integration_step limit_step_size(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state,
                                        const lobi_rates *rates, double step, double factor)
{
    const double stiffness = lobi_stiffness(forces, state);
    step = stiffness * step > factor ? factor / stiffness : step;
    if (forces->drive != 0 || regime->at_top_speed) {
        step = lobi_min(step,
                        max_step_along(state->velocity, rates->acceleration, regime->at_top_speed ? 0 : forces->drive,
                                       forces->rough && forces->drive > 0 ? 2 * factor : factor));
    }
    if (regime->at_top_speed) { /* the speed cap is as stiff as the acceleration that it cancels */
        const double push = lobi_l1_norm(forces->acceleration);
        step = lobi_min(step, factor * forces->top_speed / (push + LOBI_MIN_LENGTH));
    } else if (forces->top_speed > 0) {
        step = lobi_min(step, step_to_cap(forces->top_speed, state->velocity, rates->acceleration));
    }
    if (forces->max_spin > 0 && !regime->at_max_spin) {
        step = lobi_min(step, step_to_cap(forces->max_spin, state->spin, rates->spin));
    }
    return lobi_is_zero(regime->slip) ? (integration_step){step, 0}
                                      : step_while_slipping(forces, regime, state, step, factor);
}

/* Like lobi_rates_of, with the common case inline: a body in flight that is not about to stop. */
LOBI_INLINE lobi_rates rates_at(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state)
{
    const bool is_moving = forces->drive == 0 || lobi_dot(state->velocity, regime->heading) >
                                                     LOBI_FLOAT_SLACK * lobi_length2(regime->heading);
    if (forces->footing.kind == LOBI_FLYING && is_moving) {
        const lobi_vec free = lobi_free_acceleration(forces, state);
        const lobi_vec driven =
            forces->drive == 0 ? free
                               : lobi_add_scaled(free, state->velocity, forces->drive / lobi_length(state->velocity));
        return (lobi_rates){lobi_limit_speedup(regime, state, driven), lobi_scale(state->spin, -forces->spin_drag)};
    }
    const lobi_state copy = *state; /* so that only this branch needs the state in memory */
    return lobi_rates_of(forces, regime, &copy);
}

LOBI_INLINE lobi_state state_moved_by(const lobi_state *state, lobi_vec velocity, const lobi_rates *rates, double time)
{
    return (lobi_state){state->time + time, lobi_add_scaled(state->position, velocity, time),
                        lobi_add_scaled(state->velocity, rates->acceleration, time),
                        lobi_add_scaled(state->spin, rates->spin, time), state->travelled};
}

LOBI_INLINE lobi_vec rk4_mean(lobi_vec first, lobi_vec second, lobi_vec third, lobi_vec fourth)
{
    return lobi_scale(lobi_add_scaled(lobi_add(first, fourth), lobi_add(second, third), 2), 1.0 / 6);
}

/* The classical fourth-order Runge-Kutta step. `roughness` gets the acceleration's second difference over it. */
static lobi_state runge_kutta(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state,
                              const lobi_rates *first, double step, lobi_vec *roughness)
{
    const lobi_state early = state_moved_by(state, state->velocity, first, step / 2);
    const lobi_rates second = rates_at(forces, regime, &early);
    const lobi_state middle = state_moved_by(state, early.velocity, &second, step / 2);
    const lobi_rates third = rates_at(forces, regime, &middle);
    const lobi_state late = state_moved_by(state, middle.velocity, &third, step);
    const lobi_rates fourth = rates_at(forces, regime, &late);
    const lobi_rates mean = {
        rk4_mean(first->acceleration, second.acceleration, third.acceleration, fourth.acceleration),
        rk4_mean(first->spin, second.spin, third.spin, fourth.spin)};
    *roughness =
        lobi_sub(lobi_add(first->acceleration, fourth.acceleration), lobi_add(second.acceleration, third.acceleration));
    lobi_state next =
        state_moved_by(state, rk4_mean(state->velocity, early.velocity, middle.velocity, late.velocity), &mean, step);
    next.velocity = lobi_cap_velocity(forces, next.velocity);
    next.spin = lobi_cap_rate(next.spin, forces->max_spin);
    return next;
}

/* Cubic Hermite interpolation. */
static lobi_vec position_between(const lobi_state *from, const lobi_state *to, double time)
{
    const double step = to->time - from->time;
    const double fraction = step > 0 ? (time - from->time) / step : 1;
    const double rest = 1 - fraction;
    const lobi_vec chord = lobi_add_scaled(from->position, lobi_sub(to->position, from->position),
                                           fraction * fraction * (3 - 2 * fraction));
    return lobi_add_scaled(chord, lobi_add_scaled(lobi_scale(from->velocity, rest), to->velocity, -fraction),
                           step * fraction * rest);
}

/* Returns whether a velocity or slip has reversed, or shrunk to almost nothing, since `before`. */
static bool has_vanished(lobi_vec before, lobi_vec now, double negligible2)
{
    return !lobi_is_zero(before) && (lobi_dot(before, now) <= 0 ||
                                     (lobi_length2(now) <= negligible2 && lobi_length2(now) < lobi_length2(before)));
}

/* Returns whether the step ended braking, slipping or rolling, where the forces jump. A braked body is set at rest. */
static bool hits_discontinuity(const lobi_forces *forces, const lobi_regime *regime, lobi_state *state)
{
    if (forces->drive < 0 &&
        has_vanished(regime->heading, state->velocity, lobi_negligible_speed2(forces, state, -forces->drive))) {
        state->velocity = lobi_zero();
        return true;
    }
    if (forces->footing.rolling) {
        return !lobi_can_roll(forces, state);
    }
    return !lobi_is_zero(regime->slip) &&
           has_vanished(regime->slip, lobi_slip(&forces->footing, state),
                        lobi_negligible_speed2(forces, state, lobi_max_friction(forces, state)));
}

/* Step size control for the game's force, whose stiffness is unknown. Returns the factor by which the step could be
 * longer. The factor is continuous, so that a flight stays a smooth function of its aim. */
static double adaptive_step_growth(const lobi_state *from, const lobi_rates *rates, lobi_vec roughness, double step,
                                   double factor)
{
    const double speed = lobi_length(from->velocity) + lobi_length(rates->acceleration) * step;
    const double error = lobi_length(roughness) * step / (speed + LOBI_MIN_LENGTH) + LOBI_MIN_LENGTH;
    const double fourth_root = lobi_sqrt(lobi_sqrt(factor * factor * factor / (4 * error)));
    return lobi_clamp(fourth_root, 1.0 / 8, 2);
}

/* Takes one step towards `end`, of at most `*longest`. With a game's force it updates `*longest`, and rejects a step
 * that was far too long by returning the state unchanged. */
static lobi_state take_rk4_step(const lobi_forces *forces, const lobi_state *state, double end, double factor,
                                double *longest, bool *halted)
{
    lobi_regime regime = lobi_regime_of(forces, state);
    lobi_rates rates = rates_at(forces, &regime, state);
    const integration_step chosen =
        limit_step_size(forces, &regime, state, &rates, lobi_min(end - state->time, *longest), factor);
    const double step = chosen.duration;
    regime.lag = chosen.lag;
    rates = regime.lag > 0 ? rates_at(forces, &regime, state) : rates;
    lobi_vec roughness;
    lobi_state after = runge_kutta(forces, &regime, state, &rates, step, &roughness);
    if (forces->force != NULL) {
        const double growth = adaptive_step_growth(state, &rates, roughness, step, factor);
        *longest =
            lobi_max(step * growth, (forces->rough ? 1.0 / MAX_ROUGH_STEPS : STEP_END_SLACK) * (end - forces->start));
        if (growth < 0.5 && *longest < 0.5 * step) {
            return *state;
        }
    }
    after.time = end - after.time <= STEP_END_SLACK * step + LOBI_SKIN * end ? end : after.time;
    *halted = hits_discontinuity(forces, &regime, &after) && after.time < end;
    return after;
}

static int32_t rk4_step_cost(const lobi_forces *forces)
{
    const int32_t on_surface = forces->drive != 0 ? 3 * LOBI_SURFACE_STEP_COST / 2 : LOBI_SURFACE_STEP_COST;
    return (forces->footing.kind == LOBI_FLYING ? LOBI_FLYING_STEP_COST : on_surface) * (forces->force != NULL ? 2 : 1);
}

bool lobi_integrate(const lobi_forces *forces, const lobi_state *start, double duration, int32_t *steps_left,
                    lobi_samples *samples)
{
    samples->halted = false;
    if (lobi_is_ticked(forces)) {
        return run_ticks(forces, start, duration, steps_left, samples);
    }
    const double end = start->time + duration;
    const double factor = step_factor_for(forces, start);
    double longest = duration;
    lobi_state state = *start;
    samples->points[0] = (lobi_point){start->time, start->position};
    for (int32_t next = forces->rough ? LOBI_SAMPLE_GAPS : 1; next <= LOBI_SAMPLE_GAPS && !samples->halted;) {
        longest = forces->force != NULL ? lobi_min(longest, (end - forces->start) / MIN_FORCE_STEPS) : LOBI_NEVER;
        const lobi_state after = take_rk4_step(forces, &state, end, factor, &longest, &samples->halted);
        *steps_left -= rk4_step_cost(forces);
        if (*steps_left < 0 ||
            !(lobi_l1_norm(after.velocity) + lobi_l1_norm(after.spin) < LOBI_FLOAT_MAX * LOBI_FLOAT_MAX)) {
            return false;
        }
        for (; next <= LOBI_SAMPLE_GAPS; ++next) {
            const double time =
                next < LOBI_SAMPLE_GAPS ? start->time + duration * sample_times[next] / SAMPLE_GRID : end;
            if (time > after.time) {
                break;
            }
            samples->points[next] = (lobi_point){time, position_between(&state, &after, time)};
        }
        state = after;
    }
    samples->end = state;
    return true;
}

bool lobi_integrate_once(const lobi_forces *forces, const lobi_state *start, double duration, int32_t *steps_left,
                         lobi_samples *samples)
{
    if (lobi_is_ticked(forces)) {
        lobi_forces smooth = *forces;
        smooth.tolerance = LOBI_NEVER; /* so that run_ticks does not halt at a kink */
        return run_ticks(&smooth, start, duration, steps_left, samples);
    }
    const lobi_regime regime = lobi_regime_of(forces, start);
    const lobi_rates rates = rates_at(forces, &regime, start);
    lobi_vec roughness;
    samples->end = runge_kutta(forces, &regime, start, &rates, duration, &roughness);
    *steps_left -= rk4_step_cost(forces);
    return *steps_left >= 0;
}

bool lobi_is_steady(const lobi_forces *forces, const lobi_state *state, lobi_vec *velocity)
{
    *velocity = state->velocity;
    if (forces->force != NULL) {
        return false;
    }
    if (lobi_is_ticked(forces)) {
        const lobi_ticker ticker = lobi_ticker_of(forces);
        const lobi_vec before = lobi_stored_velocity(&forces->body, state->velocity);
        lobi_state after = {state->time, state->position, before, .travelled = state->travelled};
        lobi_tick(&ticker, &after);
        *velocity = lobi_scale(lobi_sub(after.position, state->position), 1 / forces->dt);
        return lobi_l1_norm(lobi_sub(after.velocity, before)) <= STEADY_CHANGE * lobi_l1_norm(before);
    }
    const double change = lobi_l1_norm(lobi_rates_now(forces, state).acceleration);
    return change <= STEADY_CHANGE * (lobi_l1_norm(forces->acceleration) + fabs(forces->drive) +
                                      forces->air_drag * lobi_length2(forces->wind));
}
