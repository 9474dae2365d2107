/* Makes a body's next leg. Where the motion has a closed form, the leg is exact. Otherwise it integrates, fits a curve,
 * and adapts the duration until the fit uses most of the tolerance. */
#include "integrate.h"

/* These bound the work for one leg, and how far one error estimate may change its span. */
enum { MAX_FIT_TRIES = 40, MAX_LENGTHENINGS = 3, MAX_SPAN_RATIO = 8, SLIP_HALVINGS = 20 };

/* After this many time constants, what drag has left of a velocity is about a float's rounding. */
#define FULL_DECAY 16

/* A fit aims for an error of TARGET_FIT_ERROR times the tolerance, just under LOBI_FIT_FRACTION. Below MIN_FIT_ERROR, a
 * longer leg is tried. Raising either gives fewer legs, but more tries. */
#define TARGET_FIT_ERROR 0.81
#define MIN_FIT_ERROR 0.6

/* After a failed fit, a hasty stepper scales the span by this / sqrt(error), so the next try almost surely fits. */
#define HASTY_FRACTION 0.8

/* The first try lasts this many time constants (1 / stiffness). A poor guess only costs more tries. */
#define FIRST_SPAN 0.3

/* Returns whether the motion has a closed form: linear forces in flight, in a roll or in a frictionless slide. Drag on
 * a surface that accelerates has none. */
static bool has_closed_form(const lobi_forces *forces, const lobi_state *state)
{
    const lobi_footing *footing = &forces->footing;
    if (footing->kind == LOBI_FLYING || footing->kind == LOBI_PINNED) {
        return forces->linear || footing->kind == LOBI_PINNED;
    }
    /* On a slope, a roll may run into the engine's cap on spin. */
    const lobi_vec downhill = lobi_along_footing(footing, forces->acceleration);
    if (forces->max_spin > 0 && lobi_l1_norm(downhill) > LOBI_FLOAT_SLACK * lobi_l1_norm(forces->acceleration)) {
        return false;
    }
    return forces->linear && (footing->rolling || lobi_max_friction(forces, state) == 0) &&
           (lobi_is_zero(footing->acceleration) || forces->drag + forces->spin_drag == 0);
}

/* Returns the closed form of the motion. A rolling ball's drag is a blend of its linear drag and its spin's. */
static lobi_curve curve_from_state(const lobi_forces *forces, const lobi_state *state)
{
    const lobi_footing *footing = &forces->footing;
    if (footing->kind == LOBI_FLYING) {
        return (lobi_curve){state->position, state->velocity, forces->acceleration, forces->drag};
    }
    lobi_vec bend = lobi_rates_now(forces, state).acceleration;
    double drag = footing->rolling ? forces->drag + (forces->spin_drag - forces->drag) / lobi_slip_response(forces)
                                   : forces->drag;
    drag = footing->kind == LOBI_PINNED || (footing->rolling && forces->inv_inertia == 0) ? 0 : drag;
    bend = lobi_add_scaled(bend, state->velocity, drag);
    /* A horizontal floor cancels gravity except for rounding, which would move a body that is at rest. */
    const bool is_balanced =
        lobi_l1_norm(bend) <= LOBI_SKIN * (lobi_l1_norm(forces->acceleration) + drag * lobi_l1_norm(state->velocity));
    return (lobi_curve){state->position, state->velocity, is_balanced ? lobi_zero() : bend, drag};
}

/* Drag alone never stops a ball. Returns the time until it has an eighth of the tolerance left to go, or LOBI_NEVER. */
static double time_to_roll_out(const lobi_forces *forces, const lobi_state *state, const lobi_curve *curve)
{
    if (forces->footing.kind == LOBI_FLYING || curve->drag == 0 || !lobi_is_zero(curve->acceleration) ||
        lobi_is_zero(curve->velocity)) {
        return LOBI_NEVER;
    }
    const double distance = lobi_length(curve->velocity) / curve->drag;
    const double negligible = lobi_tolerance(forces->tolerance, state->position, state->travelled + distance) / 8;
    return distance > negligible && negligible > LOBI_MIN_LENGTH ? lobi_log(distance / negligible) / curve->drag : 0;
}

static lobi_state state_on_curve(const lobi_forces *forces, const lobi_state *start, const lobi_leg *leg, double time)
{
    const lobi_footing *footing = &forces->footing;
    const lobi_curve there = lobi_curve_from(leg, time);
    const double kept = forces->spin_drag > 0 ? lobi_exp(-forces->spin_drag * (time - start->time)) : 1;
    lobi_state state = {time, there.position, there.velocity, lobi_scale(start->spin, kept), start->travelled};
    if (footing->rolling && forces->inv_inertia > 0) {
        const lobi_vec slip = lobi_slip(footing, &state);
        state.spin = lobi_add_scaled(state.spin, lobi_cross(footing->arm, slip), 1 / lobi_length2(footing->arm));
    }
    return state;
}

/* Spin drag needs more friction at a higher speed, so a roll downhill may start to slip. Bisection finds when. */
static double time_of_slip(const lobi_forces *forces, const lobi_state *start, const lobi_leg *leg)
{
    lobi_window window = {start->time, lobi_min(leg->window.until, start->time + FULL_DECAY / leg->curve.drag)};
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

static lobi_predicted_leg exact_leg(const lobi_forces *forces, const lobi_state *start, lobi_curve curve, double until)
{
    const double rolled_out = start->time + time_to_roll_out(forces, start, &curve);
    lobi_predicted_leg next = {.leg = {curve, {start->time, lobi_min(until, rolled_out)}, NULL}, .exact = true};
    if (forces->footing.rolling && curve.drag > 0) {
        next.leg.window.until = time_of_slip(forces, start, &next.leg);
    }
    next.end = state_on_curve(forces, start, &next.leg, next.leg.window.until);
    if (next.leg.window.until == rolled_out) {
        next.end.velocity = next.end.spin = lobi_zero();
    }
    return next;
}

/* Fits a leg to the samples, and returns its greatest error as a fraction of the tolerance. */
static double fit_samples(const lobi_forces *forces, const lobi_samples *samples, lobi_predicted_leg *next)
{
    const lobi_point *p = samples->points;
    const lobi_point *last = &p[LOBI_SAMPLE_GAPS];
    const lobi_fit_points points = {p[0], p[LOBI_SAMPLE_GAPS / 3], p[LOBI_SAMPLE_GAPS / 2], p[2 * LOBI_SAMPLE_GAPS / 3],
                                    *last};
    *next = (lobi_predicted_leg){{lobi_fit_curve(&points), {p->time, samples->end.time}, NULL}, samples->end, false};
    const double distance = lobi_length(lobi_sub(last->position, p->position));
    double worst2 = 0;
    for (int32_t i = 1; i < LOBI_SAMPLE_GAPS; ++i) {
        const double travelled = samples->end.travelled +
                                 (forces->tolerance > 0 ? 0
                                                        : lobi_max(lobi_length(lobi_sub(p[i].position, p->position)),
                                                                   distance / (4 * LOBI_SAMPLE_GAPS)));
        const double tolerance = lobi_tolerance(forces->tolerance, p[i].position, travelled) + LOBI_MIN_LENGTH;
        const lobi_vec error = lobi_sub(lobi_curve_from(&next->leg, p[i].time).position, p[i].position);
        const double ratio2 = lobi_length2(error) / (tolerance * tolerance);
        worst2 = ratio2 <= worst2 ? worst2 : ratio2;
    }
    return worst2 < LOBI_NEVER ? lobi_sqrt(worst2) : LOBI_NEVER;
}

/* Returns the span to try next. The error grows with about the third or fourth power of the span, so to be safe this
 * assumes the third when shortening, and the fourth when lengthening. */
static double next_trial_span(double span, double error)
{
    const double fourth_root = lobi_sqrt(lobi_sqrt(TARGET_FIT_ERROR / (error + DBL_MIN)));
    const double factor = fourth_root < 1 ? fourth_root * lobi_sqrt(lobi_sqrt(fourth_root)) : fourth_root;
    return span * lobi_clamp(factor, 1.0 / MAX_SPAN_RATIO, MAX_SPAN_RATIO);
}

/* A ticked leg lasts whole ticks, unless the path ends first. */
static double span_in_whole_ticks(const lobi_forces *forces, double span)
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
    /* Ticks, a top speed, a drive and a force all keep the steps short, so a far too long first try would be costly. */
    const bool takes_steps =
        lobi_is_ticked(forces) || forces->top_speed > 0 || forces->drive != 0 || forces->force != NULL;
    return takes_steps ? lobi_min(span, lobi_max(64 * forces->dt, 1 + start->time)) : span;
}

/* Returns the longest span worth trying. After it a flight has become steady, or a slide has likely hit something. */
static double longest_span(const lobi_forces *forces, const lobi_state *start)
{
    const double time_constant = 1 / (lobi_stiffness(forces, start) + LOBI_MIN_LENGTH);
    return forces->footing.kind == LOBI_FLYING
               ? 2 * FULL_DECAY * time_constant
               : lobi_clamp(2 * (start->time - forces->start), FIRST_SPAN * time_constant, FULL_DECAY * time_constant);
}

/* Keeps a leg's ideal span, and its trend, as the first guess for the next leg. */
static void remember_span(lobi_stepper *stepper, double ideal)
{
    stepper->growth = stepper->span > 0 ? lobi_clamp(ideal / stepper->span, 0.8, 1.5) : 1.1;
    stepper->span = ideal;
}

/* Searches for the longest leg that fits, between the longest span that has fitted and the shortest that has failed. */
static bool fitted_leg(const lobi_forces *forces, const lobi_state *start, double until, lobi_stepper *stepper,
                       lobi_predicted_leg *best)
{
    double longest = lobi_min(until - start->time, longest_span(forces, start));
    longest = stepper->longest > 0 ? lobi_min(stepper->longest, longest) : longest;
    double fitted = 0;
    double failed = LOBI_NEVER;
    double span = stepper->span > 0 ? stepper->span * stepper->growth : first_span(forces, start);
    double ideal = 0;
    for (int32_t tries = 0, fits = 0; tries < MAX_FIT_TRIES; ++tries) {
        span = lobi_min(span_in_whole_ticks(forces, span), longest);
        lobi_samples samples;
        if (span <= 1.04 * fitted || span >= failed ||
            !lobi_integrate(forces, start, span, &stepper->steps_left, &samples)) {
            break;
        }
        if (samples.halted) {
            span = longest = samples.end.time - start->time;
            if (start->time + span <= start->time) { /* the forces jump at once, so return an empty leg */
                *best = (lobi_predicted_leg){
                    lobi_straight_leg(start->position, start->velocity, start->time, start->time), samples.end, false};
                return true;
            }
            continue;
        }
        lobi_predicted_leg trial;
        stepper->steps_left -= LOBI_FIT_COST;
        const double error = fit_samples(forces, &samples, &trial);
        const double tried = span;
        span = lobi_min(next_trial_span(span, error), 0.5 * (span + failed));
        if (error > LOBI_FIT_FRACTION) {
            failed = tried;
            span = stepper->hasty
                       ? lobi_min(span, tried * lobi_max(HASTY_FRACTION / lobi_sqrt(error), 1.0 / MAX_SPAN_RATIO))
                       : span;
            span = lobi_min(span, lobi_is_ticked(forces) ? tried - 0.5 * forces->dt : span);
            continue;
        }
        *best = trial;
        fitted = tried;
        ideal = span;
        if (error >= MIN_FIT_ERROR || stepper->hasty || fits++ == MAX_LENGTHENINGS) {
            break;
        }
    }
    remember_span(stepper, ideal);
    return fitted > 0;
}

/* Applies time_to_roll_out's rule for stopping to a roll that has no closed form, as under air drag. */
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
                   lobi_predicted_leg *next)
{
    lobi_vec velocity;
    until = lobi_min(until, forces->burnout);
    if (has_closed_form(forces, start)) {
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

/* A fitted leg hits a surface slightly before or after the true body does. The velocity at that time could be too high,
 * and a ball that gains speed on every hop never settles. So this takes velocity and spin at the true contact. */
static lobi_state at_true_contact(const lobi_forces *forces, lobi_state state, lobi_vec contact, lobi_vec normal)
{
    const lobi_rates rates = lobi_rates_now(forces, &state);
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

lobi_state lobi_state_on(const lobi_forces *forces, const lobi_state *start, const lobi_predicted_leg *next,
                         double time, lobi_vec normal, lobi_stepper *stepper)
{
    lobi_samples samples;
    lobi_state state = next->end;
    if (time < next->leg.window.until) {
        const bool followed = !next->exact &&
                              lobi_integrate(forces, start, time - start->time, &stepper->steps_left, &samples) &&
                              !samples.halted;
        state = followed ? samples.end : state_on_curve(forces, start, &next->leg, time);
        if (followed && !lobi_is_zero(normal) && !lobi_is_ticked(forces)) {
            state = at_true_contact(forces, state, lobi_curve_from(&next->leg, time).position, normal);
        }
    }
    state.time = time;
    state.position = lobi_curve_from(&next->leg, time).position;
    const lobi_vec middle = lobi_curve_from(&next->leg, 0.5 * (start->time + time)).position;
    state.travelled += lobi_length(lobi_sub(middle, start->position)) + lobi_length(lobi_sub(state.position, middle));
    return state;
}
