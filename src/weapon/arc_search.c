/* The complete search for an arc. It steps through ever longer flights and solves the shot for each. A change of sign
 * in the arc's error brackets a root, and a dip towards zero is looked into, since it may hide two. */
#include "arc_search.h"

#include "../aim/closed_form.h"
#include "../math/roots.h"

enum { MAX_ARC_STRIDES = 160, MAX_MEETINGS = 8, APEX_STEPS = 12, MINIMUM_STEPS = 14, MAX_FAILURES = 4 };

/* A search that has found a meeting looks for later ones for only this many steps. So does any under a force, whose
 * strides may find nothing at great cost. */
enum { SPARE_STEPS = LOB_ENGAGE_MAX_STEPS / 4 };

/* The flights of the best miss and of the slowest shot are found to these fractions. */
#define STRIDE_PRECISION LOBI_TINY(13)
#define MISS_PRECISION LOBI_TINY(10)
#define SLOWEST_PRECISION LOBI_TINY(14)

/* A stride adds between these fractions of the time so far. The errors of the angle and ground speed arcs have narrower
 * dips, so their strides are shorter. */
#define SHORT_STRIDE (1.0 / 16)
#define LONG_STRIDE 0.4
#define LONG_STRIDE_BY_RULE 0.15

/* The fraction of the last flight within which the next is first looked for. */
#define NEARBY 0.125

/* A shortfall that a stride changes by less than this fraction has levelled out. */
#define STALLED LOBI_TINY(12)

/* A speed or a length that is this many times the scene's own belongs to no game. */
#define ABSURD 4096

/* A trial that misses by this fraction of the scene has found no shot. */
#define FAILED (1.0 / 64)

/* A drive that holds a shot up needs ever less muzzle speed, and ever finer aim. No arc goes below this fraction of
 * what the drive adds. */
#define LEAST_LAUNCH (1.0 / 4)

/* No shot stays up for longer than this many times its speed over gravity. */
#define LONGEST_HANG 16

typedef struct arc_search {
    lobi_solver *solver;
    const lobi_request *request;
    lobi_throttle throttle;
    lobi_arc_rule arc;
    lobi_trial *trial; /* the latest */
} arc_search;

/* What the strides have found. */
typedef struct findings {
    double meetings[MAX_MEETINGS];
    lobi_vec aim_biases[MAX_MEETINGS]; /* with which each is found again at once */
    int32_t count;
    int32_t failures; /* how many of the last strides found no shot at all */
    double too_fast;  /* the first flight that keeps the rule, but needs more speed */
    lobi_dip least;   /* about the least shortfall, or for the slowest arc the least speed */
} findings;

/* For a shot that rises at first and falls at the end. Newton's method on its upward speed, kept within a bracket. */
static double apex_height(const arc_search *s, const lobi_trial *t, double speed, double rise, double fall)
{
    lobi_ballistics *ballistics = &s->solver->ballistics;
    lobi_window bracket = {0, t->flight};
    double time = t->flight * rise / (rise + fall);
    double height = 0;
    for (int32_t i = 0; i < APEX_STEPS; ++i) {
        const lobi_flight_end flight = lobi_fly(ballistics, t->pose.direction, speed, time);
        const double upward = lobi_dot(flight.velocity, s->arc.up);
        const double slowing =
            -lobi_dot(lobi_shot_acceleration(ballistics, t->pose.direction, time, &flight), s->arc.up);
        const double step = upward / lobi_max(slowing, LOBI_MIN_LENGTH);
        height = lobi_dot(flight.position, s->arc.up);
        if (fabs(upward * step) <= LOBI_AIM_PRECISION * t->size) {
            return height + 0.5 * upward * step;
        }
        *(upward > 0 ? &bracket.from : &bracket.until) = time;
        time = time + step > bracket.from && time + step < bracket.until ? time + step
                                                                         : 0.5 * (bracket.from + bracket.until);
    }
    return height;
}

/* Without an apex, a length that grows with how far the shot is from having one. A shot that lacks speed is measured as
 * if it had it, since that is the direction of the best miss. */
static double apex_error(const arc_search *s, const lobi_trial *t)
{
    if (!(t->lever > LOBI_MIN_LENGTH)) {
        return -t->size - s->request->value;
    }
    lobi_ballistics *ballistics = &s->solver->ballistics;
    const lobi_launch *launch = &ballistics->launch;
    const double speed = lobi_min(t->speed + lobi_max(t->shortfall, 0) / t->lever, LOBI_FLOAT_MAX);
    const lobi_vec last =
        speed > t->speed ? lobi_fly(ballistics, t->pose.direction, speed, t->flight).velocity : t->velocity;
    const double rise =
        lobi_dot(lobi_add_scaled(launch->drift.velocity, t->pose.direction, launch->gain * speed), s->arc.up);
    const double fall = -lobi_dot(last, s->arc.up);
    if (rise <= 0 || fall <= 0) {
        return lobi_min(rise, fall) * t->flight - s->request->value;
    }
    const double meeting = lobi_dot(lobi_sub(t->target.position, lobi_muzzle(s->solver, t)), s->arc.up);
    const double excess = apex_height(s, t, speed, rise, fall) - s->request->value;
    return lobi_apex_error(excess, excess - meeting);
}

/* A length that is zero where the trial keeps the rule. For the arcs at full speed, that is to have just the speed. */
static double rule_error(const arc_search *s, const lobi_trial *t)
{
    const lobi_vec direction = t->pose.direction;
    const double carried = t->pose.range - s->solver->ballistics.launch.barrel;
    switch (s->request->arc) {
    case LOB_ARC_APEX: return apex_error(s, t);
    case LOB_ARC_ANGLE: return lobi_angle_error(&s->arc, lobi_scale(direction, t->pose.range));
    case LOB_ARC_GROUND_SPEED:
        return lobi_ground_speed_error(&s->arc, lobi_scale(direction, lobi_max(carried, 0)), t->lever);
    case LOB_ARC_RISE: return lobi_rise_error(&s->arc, lobi_scale(direction, lobi_max(carried, 0)), t->lever);
    case LOB_ARC_ARRIVAL: {
        const lobi_vec arriving =
            lobi_add_scaled(lobi_scale(t->velocity, t->lever), direction, lobi_max(t->shortfall, 0));
        return lobi_arrival_error(&s->arc, &s->solver->ballistics.launch, arriving, t->lever);
    }
    case LOB_ARC_SLOWEST: return carried; /* a target that drifts into the barrel needs no speed at all */
    default: return t->shortfall;
    }
}

static double error_at(const void *context, const lobi_moment *now)
{
    const arc_search *s = context;
    lobi_solve_trial(s->solver, s->throttle, now->time, s->trial);
    const double error = rule_error(s, s->trial);
    return fabs(error) <= s->solver->precision * s->trial->size ? 0 : error;
}

/* A stride need only tell the error's sign, and about how large it is. */
static lobi_sample stride_to(const arc_search *s, const lobi_equation *equation, double flight)
{
    const double precision = s->solver->precision;
    s->solver->precision =
        s->solver->ballistics.model == LOBI_STEPS ? lobi_max(precision, STRIDE_PRECISION) : precision;
    const lobi_sample rough = lobi_evaluate(equation, flight);
    const bool is_sure =
        s->solver->precision == precision || fabs(rough.value) > 64 * STRIDE_PRECISION * s->trial->size;
    s->solver->precision = precision;
    return is_sure ? rough : lobi_evaluate(equation, flight);
}

/* With no limit on its speed, a shot in air may also need an absurd one. */
static bool is_roughly_solved(const lobi_trial *t)
{
    const double shortfall = fabs(t->shortfall) < t->size * ABSURD ? fabs(t->shortfall) : 0;
    return lobi_size(t->miss) <= FAILED * t->size + shortfall / 8 && t->speed * t->lever < t->size * ABSURD;
}

/* What is least for the slowest arc, or for the shot that comes closest. */
static lobi_sample cost_of(const arc_search *s, const lobi_trial *t)
{
    const lobi_ballistics *ballistics = &s->solver->ballistics;
    const double way = t->pose.range - ballistics->launch.barrel;
    if (s->request->arc == LOB_ARC_SLOWEST) {
        /* A shot that has braked to a stand got there sooner, at the same speed. */
        const bool stands = s->solver->weapon->dynamics.drive < 0 && lobi_size(t->velocity) <= LOBI_TINY(16) * t->speed;
        const bool solved = lobi_size(t->miss) <= FAILED * FAILED * t->size && t->flight > 0 && !stands;
        return (lobi_sample){t->flight, solved ? fabs(way) / t->lever : LOBI_NEVER};
    }
    /* A trial that is far from the wavefront is solved only roughly, and what is left is no sign of trouble. */
    const double unsolved = lobi_max(lobi_length(t->miss) - LOBI_ROUGH_MISS * fabs(t->shortfall), 0);
    return (lobi_sample){t->flight, fabs(t->shortfall + lobi_dot(t->miss, t->pose.direction)) + 2 * unsolved};
}

double lobi_settled_time(const lobi_solver *solver)
{
    const lobi_leg last = lobi_leg_of(&solver->path, solver->path.count - 1);
    const lobi_launch *launch = &solver->ballistics.launch;
    const double speed = lobi_size(last.curve.velocity) + lobi_size(launch->drift.velocity);
    const double pulls[] = {lobi_size(last.curve.acceleration), solver->ballistics.pull,
                            launch->thrust + (double)solver->weapon->dynamics.drive};
    double turning = 0;
    for (size_t i = 0; i < sizeof pulls / sizeof *pulls; ++i) {
        turning = pulls[i] > 0 ? lobi_max(turning, 2 * speed / pulls[i]) : turning;
    }
    return lobi_max(last.window.from - solver->launch_time, 0) + turning;
}

/* Strides shorten where the target itself could close the gap within one. */
static double next_flight(const arc_search *s, const lobi_trial *t, double error)
{
    const lobi_solver *solver = s->solver;
    const lobi_launch *launch = &solver->ballistics.launch;
    const double pace = lobi_size(t->target.velocity) + lobi_size(launch->drift.velocity);
    if (t->flight > 0) {
        const double closing = solver->path.count > 1 ? fabs(error) / (pace + LOBI_MIN_LENGTH) : LOBI_NEVER;
        const bool by_rule = s->request->arc == LOB_ARC_GROUND_SPEED || s->request->arc == LOB_ARC_ANGLE;
        return t->flight +
               lobi_clamp(closing, SHORT_STRIDE * t->flight, (by_rule ? LONG_STRIDE_BY_RULE : LONG_STRIDE) * t->flight);
    }
    const double pull = solver->ballistics.pull + fabs(launch->thrust) + fabs((double)solver->weapon->dynamics.drive);
    const double falling = lobi_sqrt(pull * t->size);
    /* An arc that chooses its speed may be allowed any, so start at a speed that the scene could call for. */
    const bool is_free = pull > 0 && (lobi_chooses_speed(s->request->arc) || launch->speed >= LOBI_FLOAT_MAX);
    const double speed = is_free ? lobi_min(launch->growth, (pace + falling) * ABSURD) : launch->growth;
    return lobi_min(0.5 * t->size / (fabs(speed) + pace + falling + LOBI_MIN_LENGTH), LOBI_FLOAT_MAX);
}

static bool is_barely_launched(const arc_search *s)
{
    const lobi_trial *t = s->trial;
    const lob_dynamics *dynamics = &s->solver->weapon->dynamics;
    const double boost = (double)dynamics->drive * lobi_min(t->flight, lobi_limit_or_none(dynamics->burn));
    const bool holds_itself_up = (double)dynamics->drive > 0.75 * s->solver->ballistics.pull;
    return s->throttle != LOBI_FULL_SPEED && holds_itself_up && t->speed < LEAST_LAUNCH * boost && t->shortfall <= 0;
}

/* Whether no later flight can meet the target, because the shortfall, or the speed to spare, now only grows. The
 * factors are margins, not bounds: it looks half as far again as the last meeting or dip, and four times as far as the
 * slowest shot so far. */
static bool is_past_hope(const arc_search *s, const findings *f, double shortfall_before)
{
    const lobi_trial *t = s->trial;
    const lobi_launch *launch = &s->solver->ballistics.launch;
    const double settled = lobi_settled_time(s->solver);
    const float lifetime = s->solver->weapon->launcher.lifetime;
    if (f->failures == MAX_FAILURES || is_barely_launched(s) ||
        (s->request->in_time && lifetime > 0 && t->flight > (double)lifetime) ||
        (s->request->arc == LOB_ARC_SLOWEST && t->flight > 4 * f->least.bottom.time + settled)) {
        return true;
    }
    if (s->request->arc == LOB_ARC_ARRIVAL && s->solver->ballistics.pull == 0 && rule_error(s, t) > 0) {
        return false; /* with nothing to speed it up, a slower shot arrives slower */
    }
    const double gain = (fabs(t->shortfall) - fabs(shortfall_before)) / (fabs(t->shortfall) + LOBI_MIN_LENGTH);
    const double last_event = f->count > 0 ? f->meetings[f->count - 1] : f->least.bottom.time;
    if (t->flight < lobi_max(settled, 1.5 * last_event) || gain < -STALLED ||
        (t->shortfall < 0) != (shortfall_before < 0)) {
        return false;
    }
    /* Inside the wavefront, wait for gravity to bring every shot down. */
    const double gravity = s->solver->ballistics.pull;
    const double fastest = lobi_max(launch->speed, s->solver->ballistics.powered ? lobi_size(t->velocity) / 4 : 0);
    const bool comes_down = gravity > 0 && (launch->thrust + (double)s->solver->weapon->dynamics.drive < gravity ||
                                            s->solver->weapon->dynamics.burn > 0);
    return t->shortfall > 0 || !comes_down ||
           t->flight * gravity > LONGEST_HANG * fastest + 4 * lobi_sqrt(gravity * t->size);
}

static void note_root(const arc_search *s, double root, findings *f)
{
    if (!(root < LOBI_NEVER) || s->solver->ballistics.steps_left < 0 ||
        (f->count > 0 && root <= f->meetings[f->count - 1] * (1 + LOBI_FLOAT_SLACK))) {
        return;
    }
    if (s->trial->flight != root) {
        lobi_solve_trial(s->solver, s->throttle, root, s->trial);
    }
    if (s->request->arc == LOB_ARC_RISE && (root == 0 || lobi_dot(s->trial->velocity, s->arc.up) > 0)) {
        return;
    }
    /* Where the target jumps, the error changes sign without passing zero. */
    if (fabs(rule_error(s, s->trial)) > 64 * s->solver->precision * lobi_max(s->trial->size, s->trial->pose.range)) {
        return;
    }
    if (lobi_meets(s->solver, s->trial, s->throttle)) {
        f->aim_biases[f->count] = s->solver->aim_bias;
        f->meetings[f->count++] = root;
    } else {
        f->too_fast = lobi_min(f->too_fast, root);
    }
}

/* The longest flight that can be the best miss. The slowest arc under gravity has a best flight of its own. */
static double longest_miss(const arc_search *s)
{
    const lobi_launch *launch = &s->solver->ballistics.launch;
    const bool unbounded = s->request->arc == LOB_ARC_SLOWEST && !lobi_is_zero(launch->drift.acceleration);
    return launch->launcher->lifetime > 0 && !unbounded ? lobi_limit(launch->launcher->lifetime) : LOBI_NEVER;
}

static void note_cost(const arc_search *s, lobi_sample before, lobi_sample cost, findings *f)
{
    if (cost.time > longest_miss(s)) {
        return;
    }
    if (cost.value < f->least.bottom.value) {
        f->least = (lobi_dip){before, cost, cost};
    } else if (f->least.right.time == f->least.bottom.time) {
        f->least.right = cost;
    }
}

static findings stride_through(const arc_search *s, int32_t wanted)
{
    static const lobi_pair nothing = {.radius = 0};
    const lobi_equation equation = {.pair = &nothing, .residual = error_at, .context = s};
    const lobi_sample first = lobi_evaluate(&equation, 0);
    lobi_sample cost = cost_of(s, s->trial);
    lobi_dip last = {first, first, first};
    findings f = {.too_fast = LOBI_NEVER, .least = {cost, cost, cost}};
    lobi_trial latest = *s->trial;
    int32_t *steps_left = &s->solver->ballistics.steps_left;
    const int32_t enough = *steps_left - SPARE_STEPS > *steps_left / 2 ? *steps_left - SPARE_STEPS : *steps_left / 2;
    int32_t set_aside = 0;
    for (int32_t i = 0; i < MAX_ARC_STRIDES && f.count < wanted && *steps_left >= 0; ++i) {
        if ((f.count > 0 || s->solver->weapon->dynamics.force != NULL) && set_aside == 0) {
            set_aside = *steps_left < enough ? *steps_left : enough;
            *steps_left -= set_aside;
        }
        const double stop = latest.flight < longest_miss(s) ? longest_miss(s) : LOBI_NEVER;
        const double flight = lobi_min(next_flight(s, &latest, last.right.value), stop);
        if (!(flight < LOBI_FLOAT_MAX) || !lobi_fits_float(latest.target.position)) {
            break;
        }
        last = (lobi_dip){last.bottom, last.right, stride_to(s, &equation, flight)};
        if (*steps_left < 0) {
            break;
        }
        const lobi_sample before = cost;
        cost = cost_of(s, s->trial);
        note_cost(s, before, cost, &f);
        f.failures = is_roughly_solved(s->trial) || flight < lobi_settled_time(s->solver) ? 0 : f.failures + 1;
        const bool over = is_past_hope(s, &f, latest.shortfall);
        latest = *s->trial;
        if (s->request->arc != LOB_ARC_SLOWEST || s->solver->ballistics.launch.barrel > 0) {
            const lobi_window roots = lobi_roots_among(&equation, last, s->solver->precision * latest.size);
            note_root(s, roots.from, &f);
            note_root(s, f.count < wanted ? roots.until : LOBI_NEVER, &f);
        }
        if (over) {
            f.least = is_barely_launched(s) && f.least.bottom.time == flight ? (lobi_dip){cost, cost, cost} : f.least;
            break;
        }
    }
    *steps_left = set_aside > 0 ? set_aside + (*steps_left > 0 ? *steps_left : 0) : *steps_left;
    return f;
}

/* Where to look next for the bottom of a dip: the vertex of the parabola through it, or else by golden section. If the
 * lowest sample is at an end, just inside that end. */
static double next_probe(const lobi_dip *dip)
{
    const double before = dip->bottom.time - dip->left.time;
    const double after = dip->right.time - dip->bottom.time;
    if (before == 0 || after == 0) {
        return dip->bottom.time + 4 * MISS_PRECISION * (after - before);
    }
    const double descent = (dip->left.value - dip->bottom.value) * after;
    const double ascent = (dip->right.value - dip->bottom.value) * before;
    const bool has_vertex = descent + ascent > 0 && lobi_max(dip->left.value, dip->right.value) < LOBI_NEVER;
    return has_vertex ? dip->bottom.time + 0.5 * (descent * after - ascent * before) / (descent + ascent)
                      : lobi_golden_time(dip);
}

/* Successive parabolic interpolation. */
static double least_cost(const arc_search *s, lobi_dip dip)
{
    const double precision = s->request->arc == LOB_ARC_SLOWEST ? SLOWEST_PRECISION : MISS_PRECISION;
    const int32_t enough = s->solver->ballistics.steps_left - SPARE_STEPS / 2;
    for (int32_t i = 0;
         i < MINIMUM_STEPS && dip.right.time > dip.left.time && s->solver->ballistics.steps_left > enough; ++i) {
        double time = next_probe(&dip);
        const double before = dip.bottom.time - dip.left.time;
        const double after = dip.right.time - dip.bottom.time;
        const bool is_inside = before > 0 && after > 0;
        if (is_inside && fabs(time - dip.bottom.time) <= precision * time) {
            if (lobi_min(before, after) <= 32 * precision * time) {
                break;
            }
            time *= 1 + 16 * precision; /* a wide parabola may agree by chance, so check it close by */
        }
        lobi_solve_trial(s->solver, s->throttle, time, s->trial);
        const lobi_sample cost = cost_of(s, s->trial);
        if (!is_inside && cost.value >= dip.bottom.value) {
            break;
        }
        dip = lobi_narrowed(dip, cost);
    }
    return dip.bottom.time;
}

/* Returns whether the target is slow enough for a search near the guess. */
static bool start_nearby(const arc_search *s, double guess)
{
    lobi_solver *solver = s->solver;
    lobi_trial *t = s->trial;
    if (!(guess > 0 && guess * (1 + NEARBY) < longest_miss(s)) || solver->path.count > 1) {
        return false;
    }
    lobi_start_trial(solver, guess, t);
    if (solver->ballistics.powered) { /* its aim follows its target far less than a guess would have it */
        solver->aim_bias = lobi_scale(lobi_sub(t->aim, lobi_guess_aim(solver, t)), 1 / (guess * guess));
    }
    return (lobi_size(t->target.velocity) + lobi_size(solver->ballistics.launch.drift.velocity)) * guess <= t->size;
}

/* After another wait or a correction, the flight is mostly near the last one. If the target is too slow to bring a new
 * meeting, it is enough to look there: for a root, or for the bottom of a dip that has none. */
static bool find_nearby(const arc_search *s, findings *f)
{
    const lobi_solver *solver = s->solver;
    const double guess = s->trial->flight;
    if (!start_nearby(s, guess)) {
        return false;
    }
    static const lobi_pair nothing = {.radius = 0};
    const lobi_equation equation = {.pair = &nothing, .residual = error_at, .context = s};
    const lobi_sample error = lobi_evaluate(&equation, guess);
    lobi_dip costs = {.bottom = cost_of(s, s->trial)};
    const bool has_rule = s->request->arc != LOB_ARC_SLOWEST;
    if (!has_rule && is_barely_launched(s)) {
        *f = (findings){.too_fast = LOBI_NEVER, .least = {costs.bottom, costs.bottom, costs.bottom}};
        return costs.bottom.value < LOBI_NEVER;
    }
    double root = has_rule && error.value == 0 ? guess : LOBI_NEVER;
    for (int32_t i = has_rule ? 0 : 2; i < 4 && root == LOBI_NEVER; ++i) {
        const lobi_sample near =
            lobi_evaluate(&equation, guess * (1 + (i % 2 == 0 ? NEARBY : -NEARBY) / (i < 2 ? 8 : 1)));
        *(i % 2 == 0 ? &costs.right : &costs.left) = cost_of(s, s->trial);
        /* The shortfall falls through a low arc's root, and rises through a high one's. */
        const bool is_low = ((i % 2 == 0) == (error.value > 0)) == (s->request->skip % 2 == 0);
        if (has_rule && (near.value < 0) != (error.value < 0) &&
            (s->throttle != LOBI_FULL_SPEED || is_low == (s->request->arc == LOB_ARC_LOW))) {
            root = lobi_refine_root(&equation, i % 2 == 0 ? error : near, i % 2 == 0 ? near : error);
        }
    }
    *f = (findings){.too_fast = LOBI_NEVER, .least = costs};
    note_root(s, root, f);
    if (root < LOBI_NEVER) {
        return f->count > 0 || (f->too_fast < LOBI_NEVER && !lobi_has_top_speed(&solver->weapon->dynamics));
    }
    const double rise = lobi_max(costs.left.value, costs.right.value) - costs.bottom.value;
    return !lobi_is_shaped(s->request->arc) && costs.bottom.value <= lobi_min(costs.left.value, costs.right.value) &&
           (!has_rule || error.value > rise);
}

/* A shaped arc that keeps its rule at no speed has the same best miss as in a vacuum. */
static void miss_as_in_a_vacuum(const arc_search *s)
{
    s->solver->ballistics.steps_left -= 4 * LOBI_CLOSED_FORM_COST;
    const lobi_launch launch = lobi_launch_then(s->solver);
    const lob_shot shot = lobi_solve(&launch, &s->solver->path, s->arc.arc);
    const lobi_vec direction = lobi_widen(shot.direction);
    lobi_trial *t = s->trial;
    lobi_start_trial(s->solver, lobi_max((double)shot.time - launch.delay, 0), t);
    t->aim = lobi_scale(direction, t->size + LOBI_MIN_LENGTH);
    t->pose = lobi_pose_towards(&s->solver->turret, t->aim, t->target.position);
    t->speed = lobi_length(lobi_sub(lobi_widen(shot.velocity), lobi_inherited(launch.launcher)));
    t->shortfall = t->size;
}

bool lobi_search_arc(lobi_solver *solver, const lobi_request *request, lobi_trial *trial)
{
    LOBI_ASSERT(request->arc != LOB_ARC_TIME && request->skip < MAX_MEETINGS);
    const arc_search s = {
        solver, request, lobi_throttle_of(request->arc),
        lobi_rule_of(&solver->ballistics.launch, (lobi_arc){.kind = request->arc, .value = request->value}), trial};
    solver->may_meet_often = true;
    findings f;
    const bool is_nearby = find_nearby(&s, &f);
    const int32_t skip = is_nearby ? 0 : request->skip;
    if (!is_nearby) {
        solver->aim_bias = lobi_zero();
        f = stride_through(&s, request->arc == LOB_ARC_HIGH ? MAX_MEETINGS : skip + 1);
    }
    const bool found = f.count > skip;
    double flight = f.too_fast;
    if (found) {
        const int32_t index = request->arc == LOB_ARC_HIGH ? f.count - 1 - skip : skip;
        flight = f.meetings[index];
        solver->aim_bias = f.aim_biases[index];
    } else if (request->skip > 0) {
        return false;
    } else if (!(flight < LOBI_NEVER) && lobi_is_shaped(request->arc)) {
        miss_as_in_a_vacuum(&s);
        return false;
    } else if (!(flight < LOBI_NEVER)) {
        solver->aim_bias = lobi_zero();
        flight = least_cost(&s, f.least);
    }
    if (trial->flight != flight || solver->ballistics.model == LOBI_STEPS) { /* a stride is only rough */
        lobi_solve_trial(solver, s.throttle, flight, trial);
    }
    return (found || request->arc == LOB_ARC_SLOWEST) && lobi_meets(solver, trial, s.throttle);
}
