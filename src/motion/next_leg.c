/* Makes a body's next leg: the motion itself where that is one curve, and otherwise the longest fit that keeps the
 * tolerance. */
#include "../math/elementary.h"
#include "integrate.h"
#include "world.h"

enum { MAX_TRIES = 40, MAX_LENGTHENINGS = 3, MAX_GROWTH = 8, SLIP_HALVINGS = 20 };

/* After this many time constants, drag has no more to change. */
#define DECAYED 16

/* A leg aims to use the first of these fractions of its tolerance, and is lengthened if it uses less than the second.
 */
#define WANTED_ERROR 0.81
#define WASTEFUL_ERROR 0.6

/* When steps cost more than legs, a leg that did not fit is cut to this fraction of what an error that goes with the
 * square would allow, so that the next try surely fits. */
#define HASTY_FRACTION 0.8

/* The first leg is tried for this long, over the stiffness. */
#define FIRST_SPAN 0.3

/* Flying, rolling and gliding are one curve each, unless the dynamics, or drag on a surface that speeds up, bend it. */
static bool is_one_curve(const lobi_forces *forces, const lobi_state *state)
{
    const lobi_footing *footing = &forces->footing;
    if (footing->hold == LOBI_FLYING || footing->hold == LOBI_HELD) {
        return forces->linear || footing->hold == LOBI_HELD;
    }
    /* On a slope, a roll may run into the engine's cap on spin. */
    const lobi_vec downhill = lobi_along_footing(footing, forces->acceleration);
    if (forces->max_spin > 0 && lobi_size(downhill) > LOBI_FLOAT_SLACK * lobi_size(forces->acceleration)) {
        return false;
    }
    return forces->linear && (footing->rolling || lobi_grip(forces, state) == 0) &&
           (lobi_is_zero(footing->acceleration) || forces->drag + forces->spin_drag == 0);
}

static lobi_curve curve_from_state(const lobi_forces *forces, const lobi_state *state)
{
    const lobi_footing *footing = &forces->footing;
    if (footing->hold == LOBI_FLYING) {
        return (lobi_curve){state->position, state->velocity, forces->acceleration, forces->drag};
    }
    const lobi_regime regime = lobi_regime_of(forces, state);
    lobi_vec bend = lobi_rates_of(forces, &regime, state).acceleration;
    double drag = footing->rolling ? forces->drag + (forces->spin_drag - forces->drag) / lobi_slip_response(forces)
                                   : forces->drag;
    drag = footing->hold == LOBI_HELD || (footing->rolling && forces->mobility == 0) ? 0 : drag;
    bend = lobi_add_scaled(bend, state->velocity, drag);
    /* A level floor cancels gravity but for rounding, which would move a body that is at rest. */
    const bool level =
        lobi_size(bend) <= LOBI_SKIN * (lobi_size(forces->acceleration) + drag * lobi_size(state->velocity));
    return (lobi_curve){state->position, state->velocity, level ? lobi_zero() : bend, drag};
}

/* Drag alone never quite stops it, so it lies still once the rest of its way is a small part of the tolerance. */
static double time_to_roll_out(const lobi_forces *forces, const lobi_state *state, const lobi_curve *curve)
{
    if (forces->footing.hold == LOBI_FLYING || curve->drag == 0 || !lobi_is_zero(curve->acceleration) ||
        lobi_is_zero(curve->velocity)) {
        return LOBI_NEVER;
    }
    const double way = lobi_length(curve->velocity) / curve->drag;
    const double rest = lobi_tolerance(forces->tolerance, state->position, state->travelled + way) / 8;
    return way > rest && rest > LOBI_MIN_LENGTH ? lobi_log(way / rest) / curve->drag : 0;
}

static lobi_state state_on_curve(const lobi_forces *forces, const lobi_state *start, const lobi_leg *leg, double time)
{
    const lobi_footing *footing = &forces->footing;
    const lobi_curve there = lobi_curve_from(leg, time);
    const double kept = forces->spin_drag > 0 ? lobi_exp(-forces->spin_drag * (time - start->time)) : 1;
    lobi_state state = {time, there.position, there.velocity, lobi_scale(start->spin, kept), start->travelled};
    if (footing->rolling && forces->mobility > 0) {
        const lobi_vec slip = lobi_slip(footing, &state);
        state.spin = lobi_add_scaled(state.spin, lobi_cross(footing->arm, slip), 1 / lobi_square(footing->arm));
    }
    return state;
}

/* Drag on its spin asks more of friction the faster it rolls, so on a slope a roll may end in a slip. */
static double time_of_slip(const lobi_forces *forces, const lobi_state *start, const lobi_leg *leg)
{
    lobi_window window = {start->time, lobi_min(leg->window.until, start->time + DECAYED / leg->curve.drag)};
    lobi_state state = state_on_curve(forces, start, leg, window.until);
    if (lobi_can_roll(forces, &state)) {
        return leg->window.until;
    }
    for (int32_t i = 0; i < SLIP_HALVINGS; ++i) {
        state = state_on_curve(forces, start, leg, 0.5 * (window.from + window.until));
        *(lobi_can_roll(forces, &state) ? &window.from : &window.until) = state.time;
    }
    return window.until;
}

static lobi_next exact_leg(const lobi_forces *forces, const lobi_state *start, lobi_curve curve, double until)
{
    const double rolled_out = start->time + time_to_roll_out(forces, start, &curve);
    lobi_next next = {.leg = {curve, {start->time, lobi_min(until, rolled_out)}, NULL}, .exact = true};
    if (forces->footing.rolling && curve.drag > 0) {
        next.leg.window.until = time_of_slip(forces, start, &next.leg);
    }
    next.end = state_on_curve(forces, start, &next.leg, next.leg.window.until);
    if (next.leg.window.until == rolled_out) {
        next.end.velocity = next.end.spin = lobi_zero();
    }
    return next;
}

/* Fits a leg to the samples, and returns the greatest fraction of its tolerance that it uses. */
static double fit_samples(const lobi_forces *forces, const lobi_samples *samples, lobi_next *next)
{
    const lobi_point *p = samples->points;
    const lobi_point *last = &p[LOBI_SAMPLE_GAPS];
    const lobi_fit_points points = {p[0], p[LOBI_SAMPLE_GAPS / 3], p[LOBI_SAMPLE_GAPS / 2], p[2 * LOBI_SAMPLE_GAPS / 3],
                                    *last};
    *next = (lobi_next){{lobi_fit_curve(&points), {p->time, samples->end.time}, NULL}, samples->end, false};
    const double way = lobi_length(lobi_sub(last->position, p->position));
    double worst2 = 0;
    for (int32_t i = 1; i < LOBI_SAMPLE_GAPS; ++i) {
        const double so_far = samples->end.travelled +
                              (forces->tolerance > 0 ? 0
                                                     : lobi_max(lobi_length(lobi_sub(p[i].position, p->position)),
                                                                way / (4 * LOBI_SAMPLE_GAPS)));
        const double tolerance = lobi_tolerance(forces->tolerance, p[i].position, so_far) + LOBI_MIN_LENGTH;
        const lobi_vec off = lobi_sub(lobi_curve_from(&next->leg, p[i].time).position, p[i].position);
        const double used2 = lobi_square(off) / (tolerance * tolerance);
        worst2 = used2 <= worst2 ? worst2 : used2;
    }
    return worst2 < LOBI_NEVER ? lobi_sqrt(worst2) : LOBI_NEVER;
}

/* The error goes with about the third or fourth power of the span. Take whichever gives the shorter leg. */
static double better_span(double span, double error)
{
    const double fourth_root = lobi_sqrt(lobi_sqrt(WANTED_ERROR / (error + DBL_MIN)));
    const double factor = fourth_root < 1 ? fourth_root * lobi_sqrt(lobi_sqrt(fourth_root)) : fourth_root;
    return span * lobi_clamp(factor, 1.0 / MAX_GROWTH, MAX_GROWTH);
}

/* A ticked leg lasts whole ticks, unless the path ends first. */
static double whole_ticks(const lobi_forces *forces, double span)
{
    if (!lobi_is_ticked(forces) || span > forces->dt * LOB_PREDICT_MAX_STEPS) {
        return span;
    }
    return forces->dt * lobi_max((int32_t)(span / forces->dt + 0.25), 1);
}

static double first_span(const lobi_forces *forces, const lobi_state *start)
{
    const double stiffness = lobi_stiffness(forces, start);
    const double span = stiffness > 0 ? FIRST_SPAN / stiffness : LOBI_NEVER;
    /* Where steps are needed anyway, a first try that is far too long would waste them. */
    const bool takes_steps =
        lobi_is_ticked(forces) || forces->top_speed > 0 || forces->drive != 0 || forces->force != NULL;
    return takes_steps ? lobi_min(span, lobi_max(64 * forces->dt, 1 + start->time)) : span;
}

/* Steps beyond this are mostly wasted: by then it has settled, or on a surface it has met another. */
static double longest_span(const lobi_forces *forces, const lobi_state *start)
{
    const double time_constant = 1 / (lobi_stiffness(forces, start) + LOBI_MIN_LENGTH);
    return forces->footing.hold == LOBI_FLYING
               ? 2 * DECAYED * time_constant
               : lobi_clamp(2 * (start->time - forces->start), FIRST_SPAN * time_constant, DECAYED * time_constant);
}

static bool fitted_leg(const lobi_forces *forces, const lobi_state *start, double until, lobi_stepper *stepper,
                       lobi_next *best)
{
    double longest = lobi_min(until - start->time, longest_span(forces, start));
    longest = stepper->longest > 0 ? lobi_min(stepper->longest, longest) : longest;
    double good = 0;
    double bad = LOBI_NEVER;
    double span = stepper->span > 0 ? stepper->span * stepper->growth : first_span(forces, start);
    double ideal = 0;
    for (int32_t tries = 0, fits = 0; tries < MAX_TRIES; ++tries) {
        span = lobi_min(whole_ticks(forces, span), longest);
        lobi_samples samples;
        if (span <= 1.04 * good || span >= bad ||
            !lobi_integrate(forces, start, span, &stepper->steps_left, &samples)) {
            break;
        }
        if (samples.halted) {
            span = longest = samples.end.time - start->time;
            if (start->time + span <= start->time) { /* it halts at once */
                *best = (lobi_next){lobi_straight_leg(start->position, start->velocity, start->time, start->time),
                                    samples.end, false};
                return true;
            }
            continue;
        }
        lobi_next trial;
        stepper->steps_left -= LOBI_FIT_COST;
        const double error = fit_samples(forces, &samples, &trial);
        const double tried = span;
        span = lobi_min(better_span(span, error), 0.5 * (span + bad));
        if (error > LOBI_FIT_FRACTION) {
            bad = tried;
            span = stepper->hasty
                       ? lobi_min(span, tried * lobi_max(HASTY_FRACTION / lobi_sqrt(error), 1.0 / MAX_GROWTH))
                       : span;
            span = lobi_min(span, lobi_is_ticked(forces) ? tried - 0.5 * forces->dt : span);
            continue;
        }
        *best = trial;
        good = tried;
        ideal = span;
        if (error >= WASTEFUL_ERROR || stepper->hasty || fits++ == MAX_LENGTHENINGS) {
            break;
        }
    }
    stepper->growth = stepper->span > 0 ? lobi_clamp(ideal / stepper->span, 0.8, 1.5) : 1.1;
    stepper->span = ideal;
    return good > 0;
}

/* The same end for a roll that is no single curve, as in air. */
static bool has_rolled_out(const lobi_forces *forces, const lobi_state *state)
{
    if (!forces->footing.rolling || forces->drive != 0 || forces->force != NULL) {
        return false;
    }
    lobi_curve curve =
        curve_from_state(forces, &(lobi_state){state->time, state->position, .travelled = state->travelled});
    curve.velocity = state->velocity;
    return time_to_roll_out(forces, state, &curve) == 0;
}

bool lobi_next_leg(const lobi_forces *forces, const lobi_state *start, double until, lobi_stepper *stepper,
                   lobi_next *next)
{
    lobi_vec velocity;
    until = lobi_min(until, forces->burnout);
    if (is_one_curve(forces, start)) {
        *next = exact_leg(forces, start, curve_from_state(forces, start), until);
    } else if (has_rolled_out(forces, start)) {
        *next = exact_leg(forces, start, lobi_line(start->position, lobi_zero()), until);
    } else if (lobi_is_steady(forces, start, &velocity) || until <= start->time) {
        *next = exact_leg(forces, start, lobi_line(start->position, velocity), until);
    } else {
        return fitted_leg(forces, start, until, stepper, next);
    }
    return true;
}

/* A fitted leg meets a surface a little sooner or later than the body does. The body's velocity at that time could be
 * too great, and a ball that gains so at each hop never settles. So this takes the velocity at its own contact. */
static lobi_state at_own_contact(const lobi_forces *forces, lobi_state state, lobi_vec contact, lobi_vec normal)
{
    const lobi_regime regime = lobi_regime_of(forces, &state);
    const lobi_rates rates = lobi_rates_of(forces, &regime, &state);
    const double speed = -lobi_dot(state.velocity, normal);
    const double height = lobi_dot(lobi_sub(state.position, contact), normal);
    const double speed2 = speed * speed - 2 * lobi_dot(rates.acceleration, normal) * height;
    if (speed > 0 && speed2 > 0) {
        const double time = 2 * height / (speed + lobi_sqrt(speed2));
        state.velocity = lobi_add_scaled(state.velocity, rates.acceleration, time);
        state.spin = lobi_add_scaled(state.spin, rates.spin, time);
    }
    return state;
}

lobi_state lobi_state_on(const lobi_forces *forces, const lobi_state *start, const lobi_next *next, double time,
                         lobi_vec normal, lobi_stepper *stepper)
{
    lobi_samples samples;
    lobi_state state = next->end;
    if (time < next->leg.window.until) {
        const bool followed = !next->exact &&
                              lobi_integrate(forces, start, time - start->time, &stepper->steps_left, &samples) &&
                              !samples.halted;
        state = followed ? samples.end : state_on_curve(forces, start, &next->leg, time);
        if (followed && !lobi_is_zero(normal) && !lobi_is_ticked(forces)) {
            state = at_own_contact(forces, state, lobi_curve_from(&next->leg, time).position, normal);
        }
    }
    state.time = time;
    state.position = lobi_curve_from(&next->leg, time).position;
    const lobi_vec middle = lobi_curve_from(&next->leg, 0.5 * (start->time + time)).position;
    state.travelled += lobi_length(lobi_sub(middle, start->position)) + lobi_length(lobi_sub(state.position, middle));
    return state;
}
