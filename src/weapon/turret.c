/* Conservative advancement, as physics engines find a time of impact (see dyn4j's ConservativeAdvancement): measure
 * each gap that keeps the turret from firing, and step on by the time that the slowest of them needs to close. The
 * bound on how fast a gap can close is an estimate, so a step across the edge of range is taken back and halved. */
#include "turret.h"

enum { MAX_MOMENTS = 96, MAX_SHORTENINGS = 24, MAX_EDGE_ROUNDS = 4 };

/* The look ahead is a little longer than the turret's longest turn, so as to start that in time. It resolves moments no
 * finer than this fraction of itself. */
#define LOOK_AHEAD 1.125
#define TIME_RESOLUTION LOBI_TINY(14)

/* In radians: the most that the target's bearing may swing in one step, so that its rate stays about the same. */
#define LONGEST_SWING 0.375

/* In radians: more than a true flight changes the approximate one's angles by, even in thick air. */
#define MAX_MODEL_ERROR 0.125

/* A wait may be too long by this many times the solver's precision, as a fraction of the time until the shot leaves. */
#define WAIT_SLACK 512

/* What the search knows of the shot that leaves after a wait. */
typedef struct moment {
    double wait, time; /* the time is all that the turret has had to turn */
    lob_status status;
    lobi_angles angles;
    double lateness;  /* how much longer the turret needs to reach those angles; negative if it has time to spare */
    double range_gap; /* by what fraction range or lifetime falls short; LOBI_NEVER if there is no telling */
    lobi_vec bearing_rate; /* the target's velocity past the gun, over its distance */
} moment;

typedef struct opening_search {
    lobi_solver *solver;
    const lobi_request *request;
    lobi_candidate *candidate; /* the latest moment's shot */
    double horizon;            /* how far it looks ahead; 0: not at all */
    double tick;               /* waits are whole numbers of this; 0: any */
} opening_search;

static bool is_in_range(const moment *m) { return m->status == LOB_OK || m->status == LOB_PAST_LIMITS; }

static bool can_fire(const moment *m) { return m->status == LOB_OK && m->lateness <= 0; }

static double range_gap_of(const lobi_solver *solver, const lobi_candidate *candidate)
{
    const lobi_trial *t = &candidate->trial;
    if (t->target.exists && candidate->status == LOB_TOO_LATE) {
        return 1 - (double)solver->weapon->launcher.lifetime / t->flight;
    }
    return t->target.exists && t->shortfall > 0 ? t->shortfall / (t->size + LOBI_MIN_LENGTH) : LOBI_NEVER;
}

/* A target that swings faster than an axis turns may cross the barrel between two frames. This frame fires at one that
 * will do so within half its length, or that has done so since the last frame's half ended. The lengths of later frames
 * are not known, so any crossing there counts. */
static double forgiven_angle(const lobi_turret *turret, const lobi_mount_axis *axis, double angle, double swing,
                             bool is_now)
{
    const double since = turret->frame - (is_now ? 0.5 * lobi_limit(turret->mount->last_dt) : 0);
    const double time = (angle - axis->now) * swing > 0 ? since : is_now ? 0.5 * turret->frame : 0;
    return fabs(swing) > axis->rate ? lobi_max(time * fabs(swing) - 0.5 * turret->frame * axis->rate, 0) : 0;
}

static moment latest_moment(const opening_search *s)
{
    const lobi_solver *solver = s->solver;
    const lobi_turret *turret = &solver->turret;
    const lobi_candidate *candidate = s->candidate;
    const lobi_target_state *target = &candidate->trial.target;
    const double per_distance = 1 / (lobi_length(target->position) + (double)FLT_MIN);
    const lobi_vec bearing_rate =
        lobi_scale(lobi_sub(target->velocity, lobi_widen(solver->weapon->launcher.velocity)), per_distance);
    double yaw = lobi_angle_left(&turret->yaw, candidate->angles.yaw);
    double pitch = lobi_angle_left(&turret->pitch, candidate->angles.pitch);
    if (turret->frame > 0) {
        const lobi_vec swing = lobi_sub(lobi_scale(lobi_cross(target->position, bearing_rate), per_distance),
                                        lobi_widen(turret->mount->spin));
        yaw -= forgiven_angle(turret, &turret->yaw, candidate->angles.yaw, lobi_dot(swing, turret->axes.z),
                              candidate->wait == 0);
        const lobi_vec right = lobi_unit(lobi_cross(target->position, turret->axes.z));
        pitch -= forgiven_angle(turret, &turret->pitch, candidate->angles.pitch, lobi_dot(swing, right),
                                candidate->wait == 0);
    }
    const double time = turret->frame + solver->launch_time;
    return (moment){candidate->wait,
                    time,
                    candidate->status,
                    candidate->angles,
                    lobi_time_to_slew(turret, yaw, pitch) - time,
                    range_gap_of(solver, candidate),
                    bearing_rate};
}

static moment moment_after(const opening_search *s, double wait)
{
    lobi_solve_candidate(s->solver, s->request, wait, s->candidate);
    return latest_moment(s);
}

static double wait_slack(const opening_search *s, double time) { return WAIT_SLACK * s->solver->precision * time; }

/* ---- How long a step is safe ---- */

/* How an angle may change: at about `rate`, give or take `doubt`, and speeding up by at most `curvature`. */
typedef struct trend {
    double rate, doubt, curvature;
} trend;

/* `swing` and `curvature` are bounds. After a step that took `span` and changed the angle by `change`, its rate is
 * known more closely. */
static trend trend_of(double change, double span, double swing, double curvature)
{
    return span > 0 ? (trend){change / span, 0.5 * curvature * span, curvature} : (trend){0, swing, curvature};
}

/* The least time in which an angle and an edge that comes at `edge_rate` can meet. The gap is the angle less the edge.
 */
static double time_to_close(double gap, double edge_rate, trend t)
{
    const double closing = edge_rate + t.doubt + (gap > 0 ? -t.rate : t.rate);
    return gap != 0 ? lobi_first_root(2 * fabs(gap), -closing, -t.curvature).at : 0;
}

/* Until an angle can be both within the axis's limits and within its travel. */
static double time_to_bear(const lobi_mount_axis *axis, double angle, double time, trend t)
{
    const double past_limits = angle - lobi_clamp(angle, axis->least, axis->most);
    const double travel = axis->rate < LOBI_NEVER ? axis->rate * time : LOBI_NEVER;
    const double past_travel = angle - lobi_clamp(angle, axis->now - travel, axis->now + travel);
    return lobi_max(time_to_close(past_limits, 0, t), time_to_close(past_travel, axis->rate, t));
}

/* `before` is `now` if there has been no step yet. */
static double safe_step(const opening_search *s, const moment *before, const moment *now)
{
    LOBI_ASSERT(before->wait <= now->wait);
    const lobi_turret *turret = &s->solver->turret;
    const double span = now->wait - before->wait;
    const double passing = lobi_length(now->bearing_rate);
    const double swing = passing + lobi_length(lobi_widen(turret->mount->spin));
    /* A straight pass that swings at w has a curvature below w^2. A swerve shows in the bearing rate. */
    const double swerve = span > 0 ? lobi_length(lobi_sub(now->bearing_rate, before->bearing_rate)) / span : 0;
    const double curvature = swing * swing + swerve;
    /* Near the zenith, a small swing is a large change of yaw. */
    const double zenith = 1 / lobi_clamp(fabs(0.5 * LOBI_PI - fabs(now->angles.free_pitch)), LOBI_FLOAT_SLACK, 1);

    const double yaw_change = lobi_wrap_angle(now->angles.free_yaw - before->angles.free_yaw);
    const trend yaw = trend_of(yaw_change, span, swing * zenith, curvature * zenith * zenith);
    double step = LOBI_NEVER;
    for (int32_t turns = -1; turns <= 1; ++turns) {
        step = lobi_min(step, time_to_bear(&turret->yaw, now->angles.free_yaw + 2 * LOBI_PI * turns, now->time, yaw));
    }
    if (is_in_range(now)) {
        const double change = now->angles.free_pitch - before->angles.free_pitch;
        const trend pitch = trend_of(change, is_in_range(before) ? span : 0, swing, curvature * zenith);
        step = lobi_max(step, time_to_bear(&turret->pitch, now->angles.free_pitch, now->time, pitch));
    } else if (now->range_gap < LOBI_NEVER) {
        const bool has_trend = before->status == now->status && before->range_gap < LOBI_NEVER;
        const trend range =
            trend_of(now->range_gap - before->range_gap, has_trend ? span : 0, 2 * passing, passing * passing + swerve);
        step = lobi_max(step, time_to_close(now->range_gap, 0, range));
    } else {
        step = LOBI_NEVER;
    }
    return lobi_min(step, LONGEST_SWING / (swing + DBL_MIN));
}

/* ---- The search ---- */

/* The latest moment by the true flight. One round of correction will do, but at the edge of range it may overshoot. */
static moment corrected_moment(const opening_search *s)
{
    bool settled = false;
    for (int32_t i = 0; i < MAX_EDGE_ROUNDS && !settled && lobi_correct_model(s->solver, s->request, s->candidate);
         ++i) {
        settled = moment_after(s, s->candidate->wait).status != LOB_OUT_OF_REACH;
    }
    return latest_moment(s);
}

/* If the approximate flight hid a shot right now, the turret would for ever turn to the next tick's. */
static moment first_moment(const opening_search *s)
{
    const lobi_turret *turret = &s->solver->turret;
    const lobi_angles *angles = &s->candidate->angles;
    const double turn = lobi_time_to_slew(turret, fabs(angles->free_yaw - turret->yaw.now) - MAX_MODEL_ERROR,
                                          fabs(angles->free_pitch - turret->pitch.now) - MAX_MODEL_ERROR);
    return s->horizon > 0 && turn <= turret->frame + s->solver->launch_time ? corrected_moment(s) : latest_moment(s);
}

static double next_wait(const opening_search *s, double wait, double step)
{
    const double next = wait + step + 0.5 * wait_slack(s, s->solver->ballistics.launch.delay + wait + step);
    return s->tick > 0
               ? s->tick *
                     (1 + (double)(int32_t)lobi_min((wait + lobi_max(step, 0.5 * s->tick)) / s->tick, INT32_MAX - 1))
               : next;
}

/* Steps on from `*now` until the turret can fire, or there is no hope. Leaves the moment before that in `*before`. */
static void advance_to_opening(const opening_search *s, moment *before, moment *now)
{
    const int32_t enough = s->solver->ballistics.steps_left / 3 * 2; /* other arcs may need their turn */
    const double finest = lobi_max(1.5 * s->tick, TIME_RESOLUTION * s->horizon);
    double edge = LOBI_NEVER; /* a wait that lies beyond the edge of range */
    for (int32_t i = 0; i < MAX_MOMENTS && !can_fire(now); ++i) {
        const bool is_turning = is_in_range(now) && now->lateness > 0;
        if (is_turning ? s->solver->ballistics.steps_left < 0
                       : now->wait >= s->horizon || s->solver->ballistics.steps_left < enough) {
            break;
        }
        const double longest =
            lobi_max(s->horizon - now->wait, is_turning ? now->lateness * (now->status == LOB_OK ? 2 : 1) : 0);
        const double step = lobi_min(lobi_min(safe_step(s, before, now), longest), 0.5 * (edge - now->wait));
        moment next = moment_after(s, next_wait(s, now->wait, step));
        const bool crosses_edge = next.status != now->status && !(is_in_range(&next) && is_in_range(now));
        if (s->horizon > 0 && crosses_edge && next.wait - now->wait > finest && next.wait < edge) {
            edge = next.wait;
            continue;
        }
        edge = next.wait >= edge || crosses_edge ? LOBI_NEVER : edge;
        *before = *now;
        *now = next;
        if (s->horizon > 0 && can_fire(now)) { /* an opening by a hair may be the approximate flight's error */
            *now = corrected_moment(s);
            *before = can_fire(now) ? *before : *now;
        }
    }
}

/* Goes back from a moment at which the turret is there, to when it has just arrived: the secant method on its lateness,
 * kept within a bracket. If the shot is barred then, the turret has to wait for its target, and it stops there. */
static void shorten_wait(const opening_search *s, moment other, moment there)
{
    LOBI_ASSERT(can_fire(&there));
    lobi_candidate kept = *s->candidate;
    moment latest = there;
    double too_short = other.lateness > 0 && other.wait < there.wait ? other.wait : -1;
    for (int32_t i = 0; i < MAX_SHORTENINGS && there.status == LOB_OK && there.wait > s->request->min_wait; ++i) {
        const double slack = wait_slack(s, there.time);
        if (there.lateness >= -slack || there.wait - too_short <= slack) {
            break;
        }
        const double slope =
            latest.wait != other.wait ? (latest.lateness - other.lateness) / (latest.wait - other.wait) : -1;
        double wait = latest.wait - (latest.lateness + 0.5 * slack) / (slope < 0 ? slope : -1);
        wait = lobi_max(wait, s->request->min_wait);
        wait = wait > too_short && wait < there.wait ? wait
                                                     : 0.5 * (lobi_max(too_short, s->request->min_wait) + there.wait);
        other = latest;
        latest = moment_after(s, wait);
        if (latest.lateness > 0) {
            too_short = wait;
        } else {
            there = latest;
            kept = *s->candidate;
        }
    }
    lobi_restore_candidate(s->solver, &kept, s->candidate);
}

static double widest_turn(const lobi_mount_axis *axis)
{
    return axis->most < LOBI_NEVER ? lobi_min(axis->most - axis->least, 2 * LOBI_PI) : LOBI_PI;
}

/* For a search that has ended at a moment without a shot. A turret that never catches up cannot point along any. */
static void refuse_candidate(lobi_candidate *candidate, const moment *last)
{
    if (candidate->status == LOB_OK) {
        candidate->status = last->status == LOB_OK ? LOB_PAST_LIMITS : last->status;
    }
}

void lobi_await_turret(lobi_solver *solver, const lobi_request *request, lobi_candidate *candidate)
{
    if (!solver->turret.has_axes) {
        return;
    }
    const opening_search s = {solver, request, candidate, .horizon = 0};
    moment now = latest_moment(&s);
    moment before = now;
    advance_to_opening(&s, &before, &now);
    if (can_fire(&now)) {
        shorten_wait(&s, before, now);
    } else {
        refuse_candidate(candidate, &now);
    }
}

lobi_opening_moment lobi_first_opening(lobi_solver *solver, lobi_request *request, lobi_candidate *candidate)
{
    const lobi_turret *turret = &solver->turret;
    if (!turret->has_axes) {
        return LOBI_NO_OPENING;
    }
    const double longest_turn = lobi_time_to_slew(turret, widest_turn(&turret->yaw), widest_turn(&turret->pitch));
    const opening_search s = {solver, request, candidate, LOOK_AHEAD * longest_turn, lobi_firing_interval(solver)};
    moment now = first_moment(&s);
    moment before = now;
    const lobi_candidate first = *candidate;
    const lobi_defect defect = solver->ballistics.defect;
    const bool may_meet_often = solver->may_meet_often;
    advance_to_opening(&s, &before, &now);
    solver->may_meet_often = may_meet_often;
    if (!can_fire(&now)) { /* with no shot in sight, the turret follows the target as it is now */
        solver->ballistics.defect = defect;
        lobi_restore_candidate(solver, &first, candidate);
        refuse_candidate(candidate, &now);
        return LOBI_NO_OPENING;
    }
    lobi_opening_moment opening = {*request, now.angles};
    opening.request.min_wait = now.wait;
    const lobi_candidate on_tick = *candidate;
    shorten_wait(&s, before, now);
    /* A game fires only on a tick. If the turret cannot keep up with its target until then, it aims for the tick. */
    if (s.tick > 0 && candidate->status == LOB_OK &&
        lobi_time_to_spare(turret, &candidate->angles, candidate->wait, &opening) < 0) {
        lobi_restore_candidate(solver, &on_tick, candidate);
        *request = opening.request;
    }
    return opening;
}

double lobi_time_to_spare(const lobi_turret *turret, const lobi_angles *angles, double wait,
                          const lobi_opening_moment *opening)
{
    const double yaw = fabs(opening->angles.yaw - angles->yaw);
    const double pitch = fabs(opening->angles.pitch - angles->pitch);
    return opening->request.min_wait - wait - lobi_time_to_slew(turret, yaw, pitch);
}
