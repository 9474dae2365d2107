#include "integrate.h"

#include "dynamics.h"
#include "world.h"

/* A velocity that changes by less than this fraction in a step has reached its end. */
#define SETTLED LOBI_TINY(36)

/* A step that ends within this fraction of the time that is left has reached the end. */
#define ROUNDING_OF_TIME LOBI_TINY(24)

/* The fraction of the tolerance that a step may lose by letting friction lag. */
#define SWING_FRACTION (1.0 / 256)

/* A step times the stiffness lies between these. The error of a whole flight goes with the fourth power of that. */
#define FINEST_STEP 0.02
#define FINEST_FORCE_STEP 0.06 /* a force comes in floats, and its steps measure their own error */
#define COARSEST_STEP 0.1
#define ROUGH_STEP 0.4

/* So that no step leaps over a region in which the game's force differs; and so that a first guess that leads through
 * the middle of a planet costs little. */
enum { FEWEST_FORCE_STEPS = 11, MOST_ROUGH_STEPS = 24 };

/* Where samples lie, in 48ths: at a fit's thirds and middle, where its error peaks, and near the ends, where a change
 * that is quickly over would hide. */
enum { SAMPLE_GRID = 48 };
static const int32_t sample_places[LOBI_SAMPLE_GAPS + 1] = {0, 2, 5, 10, 16, 20, 24, 28, 32, 38, 43, 46, 48};

static lobi_vec smooth_velocity(const lobi_forces *forces, lobi_vec held)
{
    const lobi_curve state = {lobi_zero(), held, lobi_widen(forces->body.acceleration), 0};
    return lobi_stepped(state, &forces->body.physics).velocity;
}

/* Whether the change of velocity has jumped, as when a cap sets in, by enough to stray between two samples. */
static bool is_kink(lobi_vec change, lobi_vec change_before, double least)
{
    return lobi_size(lobi_sub(change, change_before)) > lobi_max(0.5 * lobi_size(change_before), least);
}

static bool run_ticks(const lobi_forces *forces, const lobi_state *start, double duration, int32_t *steps_left,
                      lobi_samples *samples)
{
    const double exact = duration / forces->dt;
    if (!(lobi_cost_of_ticks(forces, exact) < *steps_left)) {
        return false;
    }
    const int32_t ticks = (int32_t)(exact * (1 - ROUNDING_OF_TIME)) + 1;
    const bool may_kink = ticks > 2 && (forces->top_speed > 0 || forces->drive < 0);
    const double least_kink = lobi_tolerance(forces->tolerance, start->position, start->travelled) / duration;
    const lobi_ticker ticker = lobi_ticker_of(forces);
    lobi_state state = *start;
    state.velocity = lobi_held_velocity(&forces->body, start->velocity);
    lobi_vec change = lobi_zero();
    for (int32_t i = 0, done = 0; i <= LOBI_SAMPLE_GAPS; ++i) {
        for (; done < (sample_places[i] * ticks + SAMPLE_GRID / 2) / SAMPLE_GRID; ++done) {
            const lobi_vec before = state.velocity;
            lobi_tick(&ticker, &state);
            if (may_kink && done > 0 && is_kink(lobi_sub(state.velocity, before), change, least_kink)) {
                *steps_left -= (int32_t)lobi_cost_of_ticks(forces, done);
                samples->end.time = start->time + done * forces->dt;
                return samples->halted = true;
            }
            change = lobi_sub(state.velocity, before);
        }
        samples->points[i] = (lobi_point){start->time + done * forces->dt, state.position};
    }
    *steps_left -= (int32_t)lobi_cost_of_ticks(forces, ticks);
    const lobi_vec velocity = lobi_add_scaled(state.velocity, change, exact - ticks);
    samples->end = (lobi_state){start->time + duration, state.position, smooth_velocity(forces, velocity),
                                lobi_scale(start->spin, lobi_exp(-forces->spin_drag * duration)), start->travelled};
    return lobi_fits_float(velocity);
}

double lobi_stiffness(const lobi_forces *forces, const lobi_state *state)
{
    const double air =
        forces->air_drag * lobi_length(lobi_sub(state->velocity, forces->wind)) +
        lobi_sqrt(forces->air_drag * lobi_size(lobi_along_footing(&forces->footing, forces->acceleration)));
    const bool spins = !lobi_is_zero(state->spin) || forces->footing.hold != LOBI_FLYING;
    return air + lobi_size(forces->turn) + forces->drag + (spins ? forces->spin_drag : 0);
}

/* A drive or a friction acts along a vector, which changes at `rate`, `own` of it by that force. A step must neither
 * carry the vector through zero nor turn it far. */
static double step_along(lobi_vec v, lobi_vec rate, double own, double fineness)
{
    const double size = lobi_length(v);
    if (size == 0) {
        return LOBI_NEVER;
    }
    const lobi_vec direction = lobi_scale(v, 1 / size);
    const double slowing = -lobi_dot(rate, direction);
    const double to_zero = slowing > 0 ? size / slowing : LOBI_NEVER;
    if (lobi_size(lobi_flatten(rate, direction)) <= LOBI_FLOAT_SLACK * lobi_size(rate)) {
        return to_zero;
    }
    return fineness * size /
           lobi_max(lobi_length(lobi_add_scaled(rate, direction, -own)), lobi_length(rate) * (own > 0 ? 2 : 0.5));
}

static double step_to_cap(double cap, lobi_vec v, lobi_vec rate)
{
    return lobi_first_root(cap * cap - lobi_square(v), -lobi_dot(v, rate), -lobi_square(rate)).at;
}

/* Fine enough that the error of the whole flight, about length x fineness^4, is a small part of the tolerance. */
static double fineness_for(const lobi_forces *forces, const lobi_state *state)
{
    if (forces->tolerance == 0) {
        return forces->rough ? ROUGH_STEP : COARSEST_STEP;
    }
    const double speed = lobi_size(state->velocity);
    const double length =
        state->travelled + speed / (lobi_stiffness(forces, state) + LOBI_MIN_LENGTH) + LOBI_MIN_LENGTH;
    const double leeway = forces->drive == 0 && forces->footing.hold == LOBI_FLYING ? 8 : 1; /* a drive grows errors */
    return lobi_clamp(lobi_sqrt(lobi_sqrt(leeway * forces->tolerance / length)),
                      forces->force != NULL ? FINEST_FORCE_STEP : FINEST_STEP, COARSEST_STEP);
}

/* Friction swings a small slip round to the push far faster than anything else happens. Once what is left of that swing
 * cannot matter, a lag takes the place of the tiny steps that would follow it. */
static double step_while_slipping(const lobi_forces *forces, lobi_regime *regime, const lobi_state *state,
                                  double longest, double fineness)
{
    const lobi_vec push = lobi_slip_push(forces, regime, state);
    const double grip = lobi_grip(forces, state) * (regime->spin_capped ? 1 : lobi_slip_response(forces));
    const lobi_vec direction = lobi_unit(regime->slip);
    const lobi_vec rate = lobi_add_scaled(push, direction, -grip);
    const double tolerance = lobi_tolerance(forces->tolerance, state->position, state->travelled);
    /* What a step gets wrong is in proportion to the slip, and counts for about as long as the body has moved. */
    const double at_stake = lobi_length(regime->slip) *
                            (state->time - forces->start + lobi_size(state->velocity) / (grip + LOBI_MIN_LENGTH));
    const double coarse = lobi_min(0.5 * lobi_sqrt(lobi_sqrt(tolerance / (at_stake + LOBI_MIN_LENGTH))), ROUGH_STEP);
    const double exact = lobi_min(step_along(regime->slip, rate, -grip, lobi_max(fineness, coarse)), longest);
    const double swing = lobi_length(lobi_flatten(regime->slip, lobi_unit(push))) + LOBI_MIN_LENGTH;
    const double harmless = SWING_FRACTION * tolerance / swing;
    const double to_zero = lobi_length(regime->slip) / lobi_max(-lobi_dot(rate, direction), LOBI_MIN_LENGTH);
    const double lagging = lobi_min(lobi_min(harmless, to_zero), longest);
    regime->lag =
        lobi_dot(push, direction) > 0 && lagging > lobi_max(exact, lobi_length(regime->slip) / grip) ? lagging : 0;
    return regime->lag > 0 ? lagging : exact;
}

/* At most `step`. It may set the regime's lag. */
static double longest_step(const lobi_forces *forces, lobi_regime *regime, const lobi_state *state,
                           const lobi_rates *rates, double step, double fineness)
{
    const double stiffness = lobi_stiffness(forces, state);

    step = stiffness * step > fineness ? fineness / stiffness : step;
    if (forces->drive != 0 || regime->capped) {
        step = lobi_min(step, step_along(state->velocity, rates->acceleration, regime->capped ? 0 : forces->drive,
                                         forces->rough && forces->drive > 0 ? 2 * fineness : fineness));
    }
    if (regime->capped) { /* what holds it there is as stiff as the force that it cancels */
        const double push = lobi_size(forces->acceleration);
        step = lobi_min(step, fineness * forces->top_speed / (push + LOBI_MIN_LENGTH));
    } else if (forces->top_speed > 0) {
        step = lobi_min(step, step_to_cap(forces->top_speed, state->velocity, rates->acceleration));
    }
    if (forces->max_spin > 0 && !regime->spin_capped) {
        step = lobi_min(step, step_to_cap(forces->max_spin, state->spin, rates->spin));
    }
    return lobi_is_zero(regime->slip) ? step : step_while_slipping(forces, regime, state, step, fineness);
}

/* Most steps are of a flight that is in no danger of stopping, so that case is inline. */
LOBI_INLINE lobi_rates rates_at(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state)
{
    const bool is_under_way = forces->drive == 0 || lobi_dot(state->velocity, regime->heading) >
                                                        LOBI_FLOAT_SLACK * lobi_square(regime->heading);
    if (forces->footing.hold == LOBI_FLYING && is_under_way) {
        const lobi_vec free = lobi_free_acceleration(forces, state);
        const lobi_vec driven =
            forces->drive == 0 ? free
                               : lobi_add_scaled(free, state->velocity, forces->drive / lobi_length(state->velocity));
        return (lobi_rates){lobi_under_cap(regime, state, driven), lobi_scale(state->spin, -forces->spin_drag)};
    }
    const lobi_state copy = *state; /* so that only this branch needs it in memory */
    return lobi_rates_of(forces, regime, &copy);
}

LOBI_INLINE lobi_state moved_by(const lobi_state *state, lobi_vec velocity, const lobi_rates *rates, double time)
{
    return (lobi_state){state->time + time, lobi_add_scaled(state->position, velocity, time),
                        lobi_add_scaled(state->velocity, rates->acceleration, time),
                        lobi_add_scaled(state->spin, rates->spin, time), state->travelled};
}

LOBI_INLINE lobi_vec weighted(lobi_vec first, lobi_vec second, lobi_vec third, lobi_vec fourth)
{
    return lobi_scale(lobi_add_scaled(lobi_add(first, fourth), lobi_add(second, third), 2), 1.0 / 6);
}

/* The classical fourth-order Runge-Kutta step. `roughness` gets the acceleration's second difference over it. */
static lobi_state runge_kutta(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state,
                              const lobi_rates *first, double step, lobi_vec *roughness)
{
    const lobi_state early = moved_by(state, state->velocity, first, step / 2);
    const lobi_rates second = rates_at(forces, regime, &early);
    const lobi_state middle = moved_by(state, early.velocity, &second, step / 2);
    const lobi_rates third = rates_at(forces, regime, &middle);
    const lobi_state late = moved_by(state, middle.velocity, &third, step);
    const lobi_rates fourth = rates_at(forces, regime, &late);
    const lobi_rates mean = {
        weighted(first->acceleration, second.acceleration, third.acceleration, fourth.acceleration),
        weighted(first->spin, second.spin, third.spin, fourth.spin)};
    *roughness =
        lobi_sub(lobi_add(first->acceleration, fourth.acceleration), lobi_add(second.acceleration, third.acceleration));
    lobi_state next =
        moved_by(state, weighted(state->velocity, early.velocity, middle.velocity, late.velocity), &mean, step);
    next.velocity = lobi_capped(forces, next.velocity);
    next.spin = lobi_capped_spin(forces, next.spin);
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

static bool has_vanished(lobi_vec before, lobi_vec now, double negligible2)
{
    return !lobi_is_zero(before) &&
           (lobi_dot(before, now) <= 0 || (lobi_square(now) <= negligible2 && lobi_square(now) < lobi_square(before)));
}

/* Whether the step ended a braking, a slip or a roll, where the forces jump. */
static bool halts(const lobi_forces *forces, const lobi_regime *regime, lobi_state *state)
{
    if (forces->drive < 0 &&
        has_vanished(regime->heading, state->velocity, lobi_negligible_speed2(forces, state, -forces->drive))) {
        state->velocity = lobi_zero();
        return true;
    }
    if (forces->footing.rolling) {
        return !lobi_can_roll(forces, state);
    }
    return !lobi_is_zero(regime->slip) && has_vanished(regime->slip, lobi_slip(&forces->footing, state),
                                                       lobi_negligible_speed2(forces, state, lobi_grip(forces, state)));
}

/* How quickly the game's force changes is not known, so each step measures it. Returns by what factor the step could be
 * longer. It is continuous, so that a flight stays a smooth function of its aim. */
static double leeway_of_step(const lobi_state *from, const lobi_rates *rates, lobi_vec roughness, double step,
                             double fineness)
{
    const double pace = lobi_length(from->velocity) + lobi_length(rates->acceleration) * step;
    const double error = lobi_length(roughness) * step / (pace + LOBI_MIN_LENGTH) + LOBI_MIN_LENGTH;
    const double fourth_root = lobi_sqrt(lobi_sqrt(fineness * fineness * fineness / (4 * error)));
    return lobi_clamp(fourth_root, 1.0 / 8, 2);
}

/* One step towards `end`, of at most `*longest`, which it updates. */
static lobi_state take_step(const lobi_forces *forces, const lobi_state *state, double end, double fineness,
                            double *longest, bool *halted)
{
    lobi_regime regime = lobi_regime_of(forces, state);
    lobi_rates rates = rates_at(forces, &regime, state);
    const double step = longest_step(forces, &regime, state, &rates, lobi_min(end - state->time, *longest), fineness);
    rates = regime.lag > 0 ? rates_at(forces, &regime, state) : rates;
    lobi_vec roughness;
    lobi_state after = runge_kutta(forces, &regime, state, &rates, step, &roughness);
    if (forces->force != NULL) {
        const double leeway = leeway_of_step(state, &rates, roughness, step, fineness);
        *longest = lobi_max(step * leeway,
                            (forces->rough ? 1.0 / MOST_ROUGH_STEPS : ROUNDING_OF_TIME) * (end - forces->start));
        if (leeway < 0.5 && *longest < 0.5 * step) {
            return *state;
        }
    }
    after.time = end - after.time <= ROUNDING_OF_TIME * step + LOBI_SKIN * end ? end : after.time;
    *halted = halts(forces, &regime, &after) && after.time < end;
    return after;
}

static int32_t step_cost(const lobi_forces *forces)
{
    const int32_t held = forces->drive != 0 ? 3 * LOBI_HELD_STEP_COST / 2 : LOBI_HELD_STEP_COST;
    return (forces->footing.hold == LOBI_FLYING ? LOBI_FLYING_STEP_COST : held) * (forces->force != NULL ? 2 : 1);
}

bool lobi_integrate(const lobi_forces *forces, const lobi_state *start, double duration, int32_t *steps_left,
                    lobi_samples *samples)
{
    samples->halted = false;
    if (lobi_is_ticked(forces)) {
        return run_ticks(forces, start, duration, steps_left, samples);
    }
    const double end = start->time + duration;
    const double fineness = fineness_for(forces, start);
    double longest = duration;
    lobi_state state = *start;
    samples->points[0] = (lobi_point){start->time, start->position};
    for (int32_t next = forces->rough ? LOBI_SAMPLE_GAPS : 1; next <= LOBI_SAMPLE_GAPS && !samples->halted;) {
        longest = forces->force != NULL ? lobi_min(longest, (end - forces->start) / FEWEST_FORCE_STEPS) : LOBI_NEVER;
        const lobi_state after = take_step(forces, &state, end, fineness, &longest, &samples->halted);
        *steps_left -= step_cost(forces);
        if (*steps_left < 0 || !(lobi_size(after.velocity) + lobi_size(after.spin) < LOBI_FLOAT_MAX * LOBI_FLOAT_MAX)) {
            return false;
        }
        for (; next <= LOBI_SAMPLE_GAPS; ++next) {
            const double time =
                next < LOBI_SAMPLE_GAPS ? start->time + duration * sample_places[next] / SAMPLE_GRID : end;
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
        smooth.tolerance = LOBI_NEVER; /* so that it does not halt at a kink */
        return run_ticks(&smooth, start, duration, steps_left, samples);
    }
    const lobi_regime regime = lobi_regime_of(forces, start);
    const lobi_rates rates = rates_at(forces, &regime, start);
    lobi_vec roughness;
    samples->end = runge_kutta(forces, &regime, start, &rates, duration, &roughness);
    *steps_left -= step_cost(forces);
    return *steps_left >= 0;
}

bool lobi_is_steady(const lobi_forces *forces, const lobi_state *state, lobi_vec *velocity)
{
    if (forces->force != NULL) {
        *velocity = state->velocity;
        return false;
    }
    if (lobi_is_ticked(forces)) {
        const lobi_ticker ticker = lobi_ticker_of(forces);
        const lobi_vec before = lobi_held_velocity(&forces->body, state->velocity);
        lobi_state after = {state->time, state->position, before, .travelled = state->travelled};
        lobi_tick(&ticker, &after);
        *velocity = lobi_scale(lobi_sub(after.position, state->position), 1 / forces->dt);
        return lobi_size(lobi_sub(after.velocity, before)) <= SETTLED * lobi_size(before);
    }
    const lobi_regime regime = lobi_regime_of(forces, state);
    const double change = lobi_size(lobi_rates_of(forces, &regime, state).acceleration);
    *velocity = state->velocity;
    return change <= SETTLED * (lobi_size(forces->acceleration) + fabs(forces->drive) +
                                forces->air_drag * lobi_square(forces->wind));
}
