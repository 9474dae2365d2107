/* The complete search for an arc, by bracketing. It strides through ever longer flights and solves the trial for each.
 * A change of sign in the arc's error brackets a root, and a dip towards zero is searched too, since it may hide two.
 * If no root meets the target, it minimises the *cost*: the miss, or for the slowest arc the speed. */
#include "arc_search.h"

#include "../aim/closed_form.h"
#include "../math/roots.h"

/* Iteration limits. Higher ones reach longer flights and refine further, but slow down searches that find nothing. */
enum { MAX_ARC_STRIDES = 160, MAX_MEETINGS = 8, MAX_APEX_ROUNDS = 12, MAX_COST_ROUNDS = 14, MAX_FAILED_STRIDES = 4 };

/* Once a search has a meeting, it spends at most this many steps on later ones. A search under a force has this limit
 * from the start, since its strides may find nothing at great cost. */
enum { SPARE_STEPS = LOB_ENGAGE_MAX_STEPS / 4 };

/* Relative precisions of the aim at each stride, and of the time of flight of the best miss and of the slowest shot. */
#define STRIDE_PRECISION LOBI_TINY(13)
#define MISS_PRECISION LOBI_TINY(10)
#define SLOWEST_PRECISION LOBI_TINY(14)

/* A stride lengthens the flight by between these fractions. Longer strides are quicker, but may step over a dip. The
 * errors of the angle and ground speed arcs have narrower dips, so their longest stride is shorter. */
#define SHORT_STRIDE (1.0 / 16)
#define LONG_STRIDE 0.4
#define NARROW_DIP_STRIDE 0.15

/* A search with a first guess looks within this fraction of the guess, before it strides from the start. */
#define NEARBY 0.125

/* A shortfall that shrinks by less than this fraction in a stride has stopped shrinking. */
#define STALLED_SHORTFALL LOBI_TINY(12)

/* A speed or a length is unrealistic if it is this many times the typical one for this shooter and target. */
#define ABSURD_RATIO 4096

/* A trial that misses by this fraction of its size has found no shot. */
#define FAILED_MISS (1.0 / 64)

/* If dynamics.drive can hold the shot up against gravity, ever longer flights need ever less muzzle speed and finer
 * aim. So the search stops once the muzzle speed is below this fraction of the speed that the drive adds. */
#define LEAST_LAUNCH (1.0 / 4)

/* No shot is assumed to stay up for longer than this many times its speed divided by gravity. */
#define MAX_HANG_TIME 16

typedef struct arc_search {
    lobi_solver *solver;
    const lobi_request *request;
    lobi_throttle throttle;
    lobi_arc_rule arc;
    lobi_trial *trial;      /* every evaluation overwrites this, so it holds the latest */
    lobi_equation equation; /* error_at, for the root finders */
} arc_search;

/* What the search has found. All times are times of flight. */
typedef struct findings {
    double meetings[MAX_MEETINGS];
    lobi_vec aim_biases[MAX_MEETINGS]; /* the solver's at each meeting, so that solving it again is quick */
    int32_t count;
    int32_t failures; /* how many of the last strides found no shot at all */
    double too_fast;  /* the first flight that satisfies the arc but needs more speed, or LOBI_NEVER */
    lobi_dip least;   /* the lowest cost sampled, between its two neighbours */
} findings;

/* Returns the height of the apex above the muzzle, for a shot that leaves upwards at `rise` and ends downwards at
 * `fall`. It uses Newton's method on the vertical speed, kept within a bracket. */
static double apex_height(const arc_search *s, const lobi_trial *t, double speed, double rise, double fall)
{
    lobi_ballistics *ballistics = &s->solver->ballistics;
    lobi_window bracket = {0, t->flight};
    double time = t->flight * rise / (rise + fall);
    time = time >= 0 && time <= t->flight ? time : 0.5 * t->flight; /* huge speeds can overflow */
    double height = 0;
    for (int32_t i = 0; i < MAX_APEX_ROUNDS; ++i) {
        const lobi_flight_end end = lobi_fly(ballistics, t->pose.direction, speed, time);
        const double upward = lobi_dot(end.velocity, s->arc.up);
        const double slowing = -lobi_dot(lobi_shot_acceleration(ballistics, t->pose.direction, time, &end), s->arc.up);
        const double step = upward / lobi_max(slowing, LOBI_MIN_LENGTH);
        height = lobi_dot(end.position, s->arc.up);
        if (fabs(upward * step) <= LOBI_AIM_PRECISION * t->size) {
            return height + 0.5 * upward * step;
        }
        *(upward > 0 ? &bracket.from : &bracket.until) = time;
        time = time + step > bracket.from && time + step < bracket.until ? time + step
                                                                         : 0.5 * (bracket.from + bracket.until);
    }
    return height;
}

/* Returns how much too high the apex is. Without an apex, the error is more negative the further the shot is from
 * having one. A shot that lacks speed is measured as if it had enough, since that gives the best miss's direction. */
static double apex_error(const arc_search *s, const lobi_trial *t)
{
    if (!lobi_has_flight(t)) {
        return -t->size - s->request->value;
    }
    lobi_ballistics *ballistics = &s->solver->ballistics;
    const lobi_launch *launch = &ballistics->launch;
    const double speed = lobi_min(t->speed + lobi_max(t->shortfall, 0) / t->unit_reach, LOBI_FLOAT_MAX);
    const lobi_vec end_velocity =
        speed > t->speed ? lobi_fly(ballistics, t->pose.direction, speed, t->flight).velocity : t->velocity;
    const double rise =
        lobi_dot(lobi_add_scaled(launch->drift.velocity, t->pose.direction, launch->gain * speed), s->arc.up);
    const double fall = -lobi_dot(end_velocity, s->arc.up);
    if (rise <= 0 || fall <= 0) {
        return lobi_min(rise, fall) * t->flight - s->request->value;
    }
    const double target_height = lobi_dot(lobi_sub(t->target.position, lobi_muzzle(s->solver, t)), s->arc.up);
    const double excess = apex_height(s, t, speed, rise, fall) - s->request->value;
    return lobi_apex_error(excess, excess - target_height);
}

/* Returns a length that is zero where the trial satisfies the arc. For the low and high arcs, that is the shortfall. */
static double arc_error(const arc_search *s, const lobi_trial *t)
{
    const lobi_vec direction = t->pose.direction;
    const double distance = t->pose.range - s->solver->ballistics.launch.barrel;
    const lobi_vec displacement = lobi_scale(direction, lobi_max(distance, 0));
    switch (s->request->arc) {
    case LOB_ARC_APEX: return apex_error(s, t);
    case LOB_ARC_ANGLE: return lobi_angle_error(&s->arc, lobi_scale(direction, t->pose.range));
    case LOB_ARC_GROUND_SPEED: return lobi_ground_speed_error(&s->arc, displacement, t->unit_reach);
    case LOB_ARC_RISE: return lobi_rise_error(&s->arc, displacement, t->unit_reach);
    case LOB_ARC_ARRIVAL: {
        const lobi_vec arriving =
            lobi_add_scaled(lobi_scale(t->velocity, t->unit_reach), direction, lobi_max(t->shortfall, 0));
        return lobi_arrival_error(&s->arc, &s->solver->ballistics.launch, arriving, t->unit_reach);
    }
    case LOB_ARC_SLOWEST: return distance; /* a target that drifts into the barrel needs no speed at all */
    default: return t->shortfall;
    }
}

/* Solves the trial for a time of flight, and returns its error, or 0 if that is within the precision. */
static double error_at(const void *context, const lobi_moment *now)
{
    const arc_search *s = context;
    lobi_solve_trial(s->solver, s->throttle, now->time, s->trial);
    const double error = arc_error(s, s->trial);
    return fabs(error) <= s->solver->precision * s->trial->size ? 0 : error;
}

/* Samples the error at one stride. Its sign and rough size are enough, so it is solved precisely only near zero. */
static lobi_sample stride_to(const arc_search *s, double flight)
{
    const double precision = s->solver->precision;
    s->solver->precision =
        s->solver->ballistics.model == LOBI_RUNGE_KUTTA ? lobi_max(precision, STRIDE_PRECISION) : precision;
    const lobi_sample rough = lobi_evaluate(&s->equation, flight);
    const bool is_sure =
        s->solver->precision == precision || fabs(rough.value) > 64 * STRIDE_PRECISION * s->trial->size;
    s->solver->precision = precision;
    return is_sure ? rough : lobi_evaluate(&s->equation, flight);
}

/* Whether the trial roughly hits. One that needs an absurd speed, as it may in thick air, does not count. */
static bool is_roughly_solved(const lobi_trial *t)
{
    const double shortfall = fabs(t->shortfall) < t->size * ABSURD_RATIO ? fabs(t->shortfall) : 0;
    return lobi_l1_norm(t->miss) <= FAILED_MISS * t->size + shortfall / 8 &&
           t->speed * t->unit_reach < t->size * ABSURD_RATIO;
}

/* Returns the trial's flight and its cost: the muzzle speed for the slowest arc, and otherwise about the miss. */
static lobi_sample trial_cost(const arc_search *s, const lobi_trial *t)
{
    const double distance = t->pose.range - s->solver->ballistics.launch.barrel;
    if (s->request->arc == LOB_ARC_SLOWEST) {
        /* A shot that has braked to a stop got there sooner at the same muzzle speed, so this flight does not count. */
        const bool stopped =
            s->solver->weapon->dynamics.drive < 0 && lobi_l1_norm(t->velocity) <= LOBI_TINY(16) * t->speed;
        const bool solved = lobi_l1_norm(t->miss) <= FAILED_MISS * FAILED_MISS * t->size && t->flight > 0 && !stopped;
        return (lobi_sample){t->flight, solved ? fabs(distance) / t->unit_reach : LOBI_NEVER};
    }
    /* The solver may leave a miss of LOBI_ROUGH_MISS x the shortfall, so only the miss beyond that is penalised. */
    const double unsolved = lobi_max(lobi_length(t->miss) - LOBI_ROUGH_MISS * fabs(t->shortfall), 0);
    return (lobi_sample){t->flight, fabs(t->shortfall + lobi_dot(t->miss, t->pose.direction)) + 2 * unsolved};
}

double lobi_settled_time(const lobi_solver *solver)
{
    const lobi_leg last = lobi_leg_of(&solver->path, solver->path.count - 1);
    const lobi_launch *launch = &solver->ballistics.launch;
    const double speed = lobi_l1_norm(last.curve.velocity) + lobi_l1_norm(launch->drift.velocity);
    const double pulls[] = {lobi_l1_norm(last.curve.acceleration), solver->ballistics.pull,
                            launch->thrust + (double)solver->weapon->dynamics.drive};
    double turning = 0;
    for (size_t i = 0; i < sizeof pulls / sizeof *pulls; ++i) {
        turning = pulls[i] > 0 ? lobi_max(turning, 2 * speed / pulls[i]) : turning;
    }
    return lobi_max(last.window.from - solver->launch_time, 0) + turning;
}

/* Returns the next time of flight to sample after `t`. For a target with several legs, the stride shortens towards the
 * time that the target needs to move by `error`. The first sample is at about half a direct shot's time. */
static double next_stride(const arc_search *s, const lobi_trial *t, double error)
{
    const lobi_solver *solver = s->solver;
    const lobi_launch *launch = &solver->ballistics.launch;
    const double scene_speed = lobi_l1_norm(t->target.velocity) + lobi_l1_norm(launch->drift.velocity);
    if (t->flight > 0) {
        const double closing = solver->path.count > 1 ? fabs(error) / (scene_speed + LOBI_MIN_LENGTH) : LOBI_NEVER;
        const bool has_narrow_dips = s->request->arc == LOB_ARC_GROUND_SPEED || s->request->arc == LOB_ARC_ANGLE;
        return t->flight + lobi_clamp(closing, SHORT_STRIDE * t->flight,
                                      (has_narrow_dips ? NARROW_DIP_STRIDE : LONG_STRIDE) * t->flight);
    }
    const double pull = solver->ballistics.pull + fabs(launch->thrust) + fabs((double)solver->weapon->dynamics.drive);
    const double fall_speed = lobi_sqrt(pull * t->size);
    /* The launcher's speed may be unlimited, so start from a speed that the scene could call for. */
    const bool is_free = pull > 0 && (lobi_chooses_speed(s->request->arc) || launch->speed >= LOBI_FLOAT_MAX);
    const double speed = is_free ? lobi_min(launch->growth, (scene_speed + fall_speed) * ABSURD_RATIO) : launch->growth;
    return lobi_min(0.5 * t->size / (fabs(speed) + scene_speed + fall_speed + LOBI_MIN_LENGTH), LOBI_FLOAT_MAX);
}

/* Whether the drive does nearly all the work in the latest trial. See LEAST_LAUNCH. */
static bool is_barely_launched(const arc_search *s)
{
    const lobi_trial *t = s->trial;
    const lob_dynamics *dynamics = &s->solver->weapon->dynamics;
    const double boost = (double)dynamics->drive * lobi_min(t->flight, lobi_limit_or_none(dynamics->burn));
    const bool holds_itself_up = (double)dynamics->drive > 0.75 * s->solver->ballistics.pull;
    return s->throttle != LOBI_FULL_SPEED && holds_itself_up && t->speed < LEAST_LAUNCH * boost && t->shortfall <= 0;
}

/* Whether to stop striding, usually because the shortfall or the spare speed can only grow from here. The factors are
 * safety margins, not proven bounds: the search runs to 1.5 times the flight of the last meeting (or else of the lowest
 * cost), and the slowest arc stops at 4 times the flight of its best shot so far. */
static bool is_last_stride(const arc_search *s, const findings *f, double shortfall_before)
{
    const lobi_trial *t = s->trial;
    const lobi_launch *launch = &s->solver->ballistics.launch;
    const double settled = lobi_settled_time(s->solver);
    const float lifetime = s->solver->weapon->launcher.lifetime;
    if (f->failures == MAX_FAILED_STRIDES || is_barely_launched(s) ||
        (s->request->within_lifetime && lifetime > 0 && t->flight > (double)lifetime) ||
        (s->request->arc == LOB_ARC_SLOWEST && t->flight > 4 * f->least.bottom.time + settled)) {
        return true;
    }
    if (s->request->arc == LOB_ARC_ARRIVAL && s->solver->ballistics.pull == 0 && arc_error(s, t) > 0) {
        return false; /* still arrives too fast, and without gravity a longer flight arrives slower */
    }
    const double growth = (fabs(t->shortfall) - fabs(shortfall_before)) / (fabs(t->shortfall) + LOBI_MIN_LENGTH);
    const double last_event = f->count > 0 ? f->meetings[f->count - 1] : f->least.bottom.time;
    if (t->flight < lobi_max(settled, 1.5 * last_event) || growth < -STALLED_SHORTFALL ||
        (t->shortfall < 0) != (shortfall_before < 0)) {
        return false;
    }
    /* While there is speed to spare, go on until gravity must have brought every shot down. */
    const double gravity = s->solver->ballistics.pull;
    const double fastest = lobi_max(launch->speed, s->solver->ballistics.powered ? lobi_l1_norm(t->velocity) / 4 : 0);
    const bool comes_down = gravity > 0 && (launch->thrust + (double)s->solver->weapon->dynamics.drive < gravity ||
                                            s->solver->weapon->dynamics.burn > 0);
    return t->shortfall > 0 || !comes_down ||
           t->flight * gravity > MAX_HANG_TIME * fastest + 4 * lobi_sqrt(gravity * t->size);
}

/* Records a new root of the arc's error as a meeting, or as too fast. `root` may be LOBI_NEVER. */
static void record_arc_root(const arc_search *s, double root, findings *f)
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
    /* Reject a false root: where the target teleports, the error changes sign without passing zero. */
    if (fabs(arc_error(s, s->trial)) > 64 * s->solver->precision * lobi_max(s->trial->size, s->trial->pose.range)) {
        return;
    }
    if (lobi_meets(s->solver, s->trial, s->throttle)) {
        f->aim_biases[f->count] = s->solver->aim_bias;
        f->meetings[f->count++] = root;
    } else {
        f->too_fast = lobi_min(f->too_fast, root);
    }
}

/* Returns the longest flight that can be the best miss: the lifetime, except for the slowest arc under gravity. */
static double max_miss_flight(const arc_search *s)
{
    const lobi_launch *launch = &s->solver->ballistics.launch;
    const bool unbounded = s->request->arc == LOB_ARC_SLOWEST && !lobi_is_zero(launch->drift.acceleration);
    return launch->launcher->lifetime > 0 && !unbounded ? lobi_limit(launch->launcher->lifetime) : LOBI_NEVER;
}

static void record_cost(const arc_search *s, lobi_sample before, lobi_sample cost, findings *f)
{
    if (cost.time > max_miss_flight(s)) {
        return;
    }
    if (cost.value < f->least.bottom.value) {
        f->least = (lobi_dip){before, cost, cost};
    } else if (f->least.right.time == f->least.bottom.time) {
        f->least.right = cost;
    }
}

/* Strides until it has `wanted` meetings, or no more are likely. To keep to SPARE_STEPS, it withholds the rest of
 * the budget while it strides, and gives that back at the end. */
static findings stride_through_flights(const arc_search *s, int32_t wanted)
{
    const lobi_sample first = lobi_evaluate(&s->equation, 0);
    lobi_sample cost = trial_cost(s, s->trial);
    lobi_dip errors = {first, first, first};
    findings f = {.too_fast = LOBI_NEVER, .least = {cost, cost, cost}};
    lobi_trial latest = *s->trial;
    int32_t *steps_left = &s->solver->ballistics.steps_left;
    const int32_t reserve = *steps_left - SPARE_STEPS > *steps_left / 2 ? *steps_left - SPARE_STEPS : *steps_left / 2;
    int32_t withheld = 0;
    for (int32_t i = 0; i < MAX_ARC_STRIDES && f.count < wanted && *steps_left >= 0; ++i) {
        if ((f.count > 0 || s->solver->weapon->dynamics.force != NULL) && withheld == 0) {
            withheld = *steps_left < reserve ? *steps_left : reserve;
            *steps_left -= withheld;
        }
        const double stop = latest.flight < max_miss_flight(s) ? max_miss_flight(s) : LOBI_NEVER;
        const double flight = lobi_min(next_stride(s, &latest, errors.right.value), stop);
        if (!(flight < LOBI_FLOAT_MAX) || !lobi_fits_float(latest.target.position)) {
            break;
        }
        errors = (lobi_dip){errors.bottom, errors.right, stride_to(s, flight)};
        if (*steps_left < 0) {
            break;
        }
        const lobi_sample before = cost;
        cost = trial_cost(s, s->trial);
        record_cost(s, before, cost, &f);
        f.failures = is_roughly_solved(s->trial) || flight < lobi_settled_time(s->solver) ? 0 : f.failures + 1;
        const bool is_last = is_last_stride(s, &f, latest.shortfall);
        latest = *s->trial;
        if (s->request->arc != LOB_ARC_SLOWEST || s->solver->ballistics.launch.barrel > 0) {
            const lobi_window roots = lobi_roots_among(&s->equation, errors, s->solver->precision * latest.size);
            record_arc_root(s, roots.from, &f);
            record_arc_root(s, f.count < wanted ? roots.until : LOBI_NEVER, &f);
        }
        if (is_last) {
            f.least = is_barely_launched(s) && f.least.bottom.time == flight ? (lobi_dip){cost, cost, cost} : f.least;
            break;
        }
    }
    *steps_left = withheld > 0 ? withheld + (*steps_left > 0 ? *steps_left : 0) : *steps_left;
    return f;
}

/* Returns where to look next for the bottom of a dip: at the vertex of the parabola through it, or else by golden
 * section. If the lowest sample is at an end, it looks just inside that end. */
static double next_dip_time(const lobi_dip *dip)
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

/* Returns the flight at the bottom of a dip in the cost, by successive parabolic interpolation. */
static double least_cost_flight(const arc_search *s, lobi_dip dip)
{
    const double precision = s->request->arc == LOB_ARC_SLOWEST ? SLOWEST_PRECISION : MISS_PRECISION;
    const int32_t reserve = s->solver->ballistics.steps_left - SPARE_STEPS / 2;
    for (int32_t i = 0;
         i < MAX_COST_ROUNDS && dip.right.time > dip.left.time && s->solver->ballistics.steps_left > reserve; ++i) {
        double time = next_dip_time(&dip);
        const double before = dip.bottom.time - dip.left.time;
        const double after = dip.right.time - dip.bottom.time;
        const bool is_inside = before > 0 && after > 0;
        if (is_inside && fabs(time - dip.bottom.time) <= precision * time) {
            if (lobi_min(before, after) <= 32 * precision * time) {
                break;
            }
            time *= 1 + 16 * precision; /* a fit through distant samples may be off, so test a point close by */
        }
        lobi_solve_trial(s->solver, s->throttle, time, s->trial);
        const lobi_sample cost = trial_cost(s, s->trial);
        if (!is_inside && cost.value >= dip.bottom.value) {
            break;
        }
        dip = lobi_narrow_dip(dip, cost);
    }
    return dip.bottom.time;
}

/* Starts the trial at the guess. Returns whether the target is simple and slow enough to search only near there. */
static bool start_nearby(const arc_search *s, double guess)
{
    lobi_solver *solver = s->solver;
    lobi_trial *t = s->trial;
    if (!(guess > 0 && guess * (1 + NEARBY) < max_miss_flight(s)) || solver->path.count > 1) {
        return false;
    }
    lobi_start_trial(solver, guess, t);
    if (solver->ballistics.powered) { /* keep the last aim, which for a powered shot beats a new guess */
        solver->aim_bias = lobi_scale(lobi_sub(t->aim, lobi_guess_aim(solver, t)), 1 / (guess * guess));
    }
    return (lobi_l1_norm(t->target.velocity) + lobi_l1_norm(solver->ballistics.launch.drift.velocity)) * guess <=
           t->size;
}

/* Tries to skip the full search. After a change of wait or a defect correction, the answer is usually near the trial's
 * last time of flight, unless the target is fast. So this samples on both sides of that time, at two distances, for a
 * root or else a minimum of the cost. Returns whether `f` holds the answer. */
static bool find_nearby(const arc_search *s, findings *f)
{
    const double guess = s->trial->flight;
    if (!start_nearby(s, guess)) {
        return false;
    }
    const lobi_sample error = lobi_evaluate(&s->equation, guess);
    lobi_dip costs = {.bottom = trial_cost(s, s->trial)};
    const bool has_rule = s->request->arc != LOB_ARC_SLOWEST;
    if (!has_rule && is_barely_launched(s)) {
        *f = (findings){.too_fast = LOBI_NEVER, .least = {costs.bottom, costs.bottom, costs.bottom}};
        return costs.bottom.value < LOBI_NEVER;
    }
    double root = has_rule && error.value == 0 ? guess : LOBI_NEVER;
    for (int32_t i = has_rule ? 0 : 2; i < 4 && root == LOBI_NEVER; ++i) {
        const bool is_later = i % 2 == 0;
        const lobi_sample near =
            lobi_evaluate(&s->equation, guess * (1 + (is_later ? NEARBY : -NEARBY) / (i < 2 ? 8 : 1)));
        *(is_later ? &costs.right : &costs.left) = trial_cost(s, s->trial);
        /* The shortfall falls through a low arc's root, and rises through a high one's. */
        const bool is_low = (is_later == (error.value > 0)) == (s->request->skip % 2 == 0);
        if (has_rule && (near.value < 0) != (error.value < 0) &&
            (s->throttle != LOBI_FULL_SPEED || is_low == (s->request->arc == LOB_ARC_LOW))) {
            root = lobi_refine_root(&s->equation, is_later ? error : near, is_later ? near : error);
        }
    }
    *f = (findings){.too_fast = LOBI_NEVER, .least = costs};
    record_arc_root(s, root, f);
    if (root < LOBI_NEVER) {
        return f->count > 0 || (f->too_fast < LOBI_NEVER && !lobi_has_top_speed(&s->solver->weapon->dynamics));
    }
    const double rise = lobi_max(costs.left.value, costs.right.value) - costs.bottom.value;
    return !lobi_is_shaped(s->request->arc) && costs.bottom.value <= lobi_min(costs.left.value, costs.right.value) &&
           (!has_rule || error.value > rise);
}

/* For when no speed gives the arc's shape (apex, angle, etc.): sets the trial to lob_aim's best miss, ignoring air. */
static void use_closed_form_miss(const arc_search *s)
{
    s->solver->ballistics.steps_left -= 4 * LOBI_CLOSED_FORM_COST;
    const lobi_launch launch = lobi_closed_form_launch(s->solver);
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
    static const lobi_pair no_pair = {.radius = 0};
    const lobi_throttle throttle = lobi_throttle_of(request->arc);
    arc_search s = {solver, request, throttle, .trial = trial};
    s.arc = lobi_rule_of(&solver->ballistics.launch, (lobi_arc){.kind = request->arc, .value = request->value});
    s.equation = (lobi_equation){.pair = &no_pair, .residual = error_at, .context = &s};
    solver->may_meet_often = true;
    findings f;
    const bool is_nearby = find_nearby(&s, &f);
    const int32_t skip = is_nearby ? 0 : request->skip;
    if (!is_nearby) {
        solver->aim_bias = lobi_zero();
        f = stride_through_flights(&s, request->arc == LOB_ARC_HIGH ? MAX_MEETINGS : skip + 1);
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
        use_closed_form_miss(&s);
        return false;
    } else if (!(flight < LOBI_NEVER)) {
        solver->aim_bias = lobi_zero();
        flight = least_cost_flight(&s, f.least);
    }
    if (trial->flight != flight || solver->ballistics.model == LOBI_RUNGE_KUTTA) { /* a stride is only rough */
        lobi_solve_trial(solver, throttle, flight, trial);
    }
    return (found || request->arc == LOB_ARC_SLOWEST) && lobi_meets(solver, trial, throttle);
}
