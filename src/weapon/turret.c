/* Conservative advancement, as physics engines find a time of impact (see dyn4j's ConservativeAdvancement): measure
 * each gap that keeps the turret from firing, and advance by the time that the slowest of them needs to close. The
 * bound on how fast a gap can close is an estimate, so a step across the edge of range is taken back and halved. */
#include "turret.h"

enum { MAX_MOMENTS = 96, MAX_SHORTENINGS = 24, MAX_EDGE_ROUNDS = 4 }; /* each round solves one shot */

/* The search looks ahead by TURRET_LOOK_AHEAD times the turret's longest turn, so that it can start any turn in time.
 * It finds when the target enters or leaves range to within TIME_RESOLUTION of that look-ahead. */
#define TURRET_LOOK_AHEAD 1.125
#define TIME_RESOLUTION LOBI_TINY(14)

/* In radians: the most that the target's bearing may change in one step, so that its rate stays about the same. */
#define MAX_BEARING_STEP 0.375

/* In radians: an upper bound on how far the true flight's angles are from the approximate one's, even in thick air. */
#define MAX_MODEL_ERROR 0.125

/* A wait may exceed the shortest by this x the solver's precision x the time until launch. Less takes more rounds. */
#define WAIT_SLACK 512

/* What the search knows of the shot that leaves after a wait. */
typedef struct turret_moment {
    double wait, time; /* `time` is how long the turret has had to turn, with the delay and the frame */
    lob_status status;
    lobi_angles angles;
    double lateness;       /* how much longer the turret needs to reach the angles; negative if it is early */
    double range_gap;      /* the fraction by which range or lifetime falls short; LOBI_NEVER if unknown */
    lobi_vec bearing_rate; /* the target's velocity relative to the gun, divided by its distance */
} turret_moment;

typedef struct opening_search {
    lobi_solver *solver;
    const lobi_request *request;
    lobi_candidate *candidate; /* the latest moment's shot */
    double horizon;            /* how far ahead to look; 0: only wait for the turret */
    double tick;               /* waits are multiples of this; 0: any wait */
} opening_search;

static bool is_in_range(const turret_moment *m) { return m->status == LOB_OK || m->status == LOB_PAST_LIMITS; }

static bool can_fire(const turret_moment *m) { return m->status == LOB_OK && m->lateness <= 0; }

static double range_gap_of(const lobi_solver *solver, const lobi_candidate *candidate)
{
    const lobi_trial *t = &candidate->trial;
    if (t->target.exists && candidate->status == LOB_TOO_LATE) {
        return 1 - (double)solver->weapon->launcher.lifetime / t->flight;
    }
    return t->target.exists && t->shortfall > 0 ? t->shortfall / (t->size + LOBI_MIN_LENGTH) : LOBI_NEVER;
}

/* Returns an angle to subtract from what the axis still has to turn. If the target's bearing changes (at the rate
 * `swing`) faster than the axis turns, it can cross the barrel between two frames, and the nearer frame should fire. So
 * the current frame accepts a crossing from the middle of the last frame to half a frame ahead. A future frame's length
 * is unknown, so it accepts any crossing within the frame before it. */
static double crossing_allowance(const lobi_turret *turret, const lobi_mount_axis *axis, double angle, double swing,
                                 bool is_now)
{
    const double since = turret->frame_time - (is_now ? 0.5 * lobi_limit(turret->mount->last_dt) : 0);
    const double time = (angle - axis->now) * swing > 0 ? since : is_now ? 0.5 * turret->frame_time : 0;
    return fabs(swing) > axis->rate ? lobi_max(time * fabs(swing) - 0.5 * turret->frame_time * axis->rate, 0) : 0;
}

static turret_moment latest_moment(const opening_search *s)
{
    const lobi_solver *solver = s->solver;
    const lobi_turret *turret = &solver->turret;
    const lobi_candidate *candidate = s->candidate;
    const lobi_target_state *target = &candidate->trial.target;
    const double per_distance = 1 / (lobi_length(target->position) + (double)FLT_MIN);
    const lobi_vec bearing_rate =
        lobi_scale(lobi_sub(target->velocity, lobi_widen(solver->weapon->launcher.velocity)), per_distance);
    double yaw = lobi_angle_remaining(&turret->yaw, candidate->angles.yaw);
    double pitch = lobi_angle_remaining(&turret->pitch, candidate->angles.pitch);
    if (turret->frame_time > 0) {
        const lobi_vec swing = lobi_sub(lobi_scale(lobi_cross(target->position, bearing_rate), per_distance),
                                        lobi_widen(turret->mount->spin));
        const bool is_now = candidate->wait == 0;
        yaw -= crossing_allowance(turret, &turret->yaw, candidate->angles.yaw, lobi_dot(swing, turret->axes.z), is_now);
        const lobi_vec right = lobi_unit(lobi_cross(target->position, turret->axes.z));
        pitch -= crossing_allowance(turret, &turret->pitch, candidate->angles.pitch, lobi_dot(swing, right), is_now);
    }
    const double time = turret->frame_time + solver->launch_time;
    const double lateness = lobi_time_to_slew(turret, yaw, pitch) - time;
    const double gap = range_gap_of(solver, candidate);
    return (turret_moment){candidate->wait, time, candidate->status, candidate->angles, lateness, gap, bearing_rate};
}

static turret_moment moment_after(const opening_search *s, double wait)
{
    lobi_solve_candidate(s->solver, s->request, wait, s->candidate);
    return latest_moment(s);
}

/* Goes back to an earlier candidate, and puts the solver back to its launch time. */
static void restore_candidate(const opening_search *s, const lobi_candidate *kept)
{
    *s->candidate = *kept;
    lobi_set_wait(s->solver, kept->wait);
}

static double wait_slack(const opening_search *s, double time) { return WAIT_SLACK * s->solver->precision * time; }

/* ---- How long a step is safe ---- */

/* How a gap may change: at about `rate`, give or take `uncertainty`, and accelerating by at most `curvature`. */
typedef struct gap_trend {
    double rate, uncertainty, curvature;
} gap_trend;

/* Estimates a gap's trend from its `change` over the last step, of length `span`. If that is 0, assumes the worst. */
static gap_trend measure_trend(double change, double span, double max_rate, double curvature)
{
    return span > 0 ? (gap_trend){change / span, 0.5 * curvature * span, curvature}
                    : (gap_trend){0, max_rate, curvature};
}

/* Returns the least time for a value with trend `t` to reach a bound, which moves towards it at `edge_rate`. `gap` is
 * the value minus the bound. */
static double time_to_close(double gap, double edge_rate, gap_trend t)
{
    const double closing = edge_rate + t.uncertainty + (gap > 0 ? -t.rate : t.rate);
    return gap != 0 ? lobi_first_root(2 * fabs(gap), -closing, -t.curvature).at : 0;
}

/* Returns the least time until an angle can be both within the axis's limits and within what it can have turned to. */
static double time_to_reach_angle(const lobi_mount_axis *axis, double angle, double time, gap_trend t)
{
    const double past_limits = angle - lobi_clamp(angle, axis->min, axis->max);
    const double travel = axis->rate < LOBI_NEVER ? axis->rate * time : LOBI_NEVER;
    const double past_travel = angle - lobi_clamp(angle, axis->now - travel, axis->now + travel);
    return lobi_max(time_to_close(past_limits, 0, t), time_to_close(past_travel, axis->rate, t));
}

/* Returns how much longer the wait can be without passing an opening. `before` is `now` if there has been no step. */
static double safe_wait_step(const opening_search *s, const turret_moment *before, const turret_moment *now)
{
    LOBI_ASSERT(before->wait <= now->wait);
    const lobi_turret *turret = &s->solver->turret;
    const double span = now->wait - before->wait;
    const double passing = lobi_length(now->bearing_rate);
    const double swing = passing + lobi_length(lobi_widen(turret->mount->spin));
    /* On a straight pass, a bearing that turns at w accelerates by less than w^2. A swerve adds to that. */
    const double swerve = span > 0 ? lobi_length(lobi_sub(now->bearing_rate, before->bearing_rate)) / span : 0;
    const double curvature = swing * swing + swerve;
    /* Near the zenith, a small change of bearing is a large change of yaw. */
    const double zenith = 1 / lobi_clamp(fabs(0.5 * LOBI_PI - fabs(now->angles.free_pitch)), LOBI_FLOAT_SLACK, 1);

    const double yaw_change = lobi_wrap_angle(now->angles.free_yaw - before->angles.free_yaw);
    const gap_trend yaw = measure_trend(yaw_change, span, swing * zenith, curvature * zenith * zenith);
    double step = LOBI_NEVER;
    for (int32_t turns = -1; turns <= 1; ++turns) {
        step = lobi_min(step,
                        time_to_reach_angle(&turret->yaw, now->angles.free_yaw + 2 * LOBI_PI * turns, now->time, yaw));
    }
    if (is_in_range(now)) {
        const double change = now->angles.free_pitch - before->angles.free_pitch;
        const gap_trend pitch = measure_trend(change, is_in_range(before) ? span : 0, swing, curvature * zenith);
        step = lobi_max(step, time_to_reach_angle(&turret->pitch, now->angles.free_pitch, now->time, pitch));
    } else if (now->range_gap < LOBI_NEVER) {
        const bool has_trend = before->status == now->status && before->range_gap < LOBI_NEVER;
        const gap_trend range = measure_trend(now->range_gap - before->range_gap, has_trend ? span : 0, 2 * passing,
                                              passing * passing + swerve);
        step = lobi_max(step, time_to_close(now->range_gap, 0, range));
    } else {
        step = LOBI_NEVER;
    }
    return lobi_min(step, MAX_BEARING_STEP / (swing + DBL_MIN));
}

/* ---- The search ---- */

/* Corrects the current shot by the true flight, and returns its moment. Repeats only if that puts it out of range. */
static turret_moment corrected_moment(const opening_search *s)
{
    bool settled = false;
    for (int32_t i = 0; i < MAX_EDGE_ROUNDS && !settled && lobi_correct_model(s->solver, s->request, s->candidate);
         ++i) {
        settled = moment_after(s, s->candidate->wait).status != LOB_OUT_OF_REACH;
    }
    return latest_moment(s);
}

/* Returns the search's first moment, corrected by the true flight if the turret is nearly on target. Otherwise the
 * approximate flight's error could hide a shot that is possible now, and the turret would always wait one more tick. */
static turret_moment first_moment(const opening_search *s)
{
    const lobi_turret *turret = &s->solver->turret;
    const lobi_angles *angles = &s->candidate->angles;
    const double turn = lobi_time_to_slew(turret, fabs(angles->free_yaw - turret->yaw.now) - MAX_MODEL_ERROR,
                                          fabs(angles->free_pitch - turret->pitch.now) - MAX_MODEL_ERROR);
    return s->horizon > 0 && turn <= turret->frame_time + s->solver->launch_time ? corrected_moment(s)
                                                                                 : latest_moment(s);
}

/* Returns the wait after a step: the next whole tick, or without ticks just past the step, so that a gap does close. */
static double next_wait(const opening_search *s, double wait, double step)
{
    if (s->tick > 0) {
        const int32_t ticks = (int32_t)lobi_min((wait + lobi_max(step, 0.5 * s->tick)) / s->tick, INT32_MAX - 1);
        return s->tick * (1 + (double)ticks);
    }
    return wait + step + 0.5 * wait_slack(s, s->solver->ballistics.launch.delay + wait + step);
}

/* Advances `*now` until the turret can fire, or the look ahead or budget ends. `*before` gets the moment before. */
static void advance_to_opening(const opening_search *s, turret_moment *before, turret_moment *now)
{
    const int32_t reserve = s->solver->ballistics.steps_left / 3 * 2; /* kept for other arcs */
    const double finest = lobi_max(1.5 * s->tick, TIME_RESOLUTION * s->horizon);
    double edge = LOBI_NEVER; /* a wait that lies beyond the edge of range */
    for (int32_t i = 0; i < MAX_MOMENTS && !can_fire(now); ++i) {
        const bool is_turning = is_in_range(now) && now->lateness > 0;
        if (is_turning ? s->solver->ballistics.steps_left < 0
                       : now->wait >= s->horizon || s->solver->ballistics.steps_left < reserve) {
            break;
        }
        const double longest =
            lobi_max(s->horizon - now->wait, is_turning ? now->lateness * (now->status == LOB_OK ? 2 : 1) : 0);
        const double step = lobi_min(lobi_min(safe_wait_step(s, before, now), longest), 0.5 * (edge - now->wait));
        turret_moment next = moment_after(s, next_wait(s, now->wait, step));
        const bool crosses_edge = next.status != now->status && !(is_in_range(&next) && is_in_range(now));
        if (s->horizon > 0 && crosses_edge && next.wait - now->wait > finest && next.wait < edge) {
            edge = next.wait;
            continue;
        }
        edge = next.wait >= edge || crosses_edge ? LOBI_NEVER : edge;
        *before = *now;
        *now = next;
        if (s->horizon > 0 && can_fire(now)) { /* a narrow opening may be only the approximate flight's error */
            *now = corrected_moment(s);
            *before = can_fire(now) ? *before : *now;
        }
    }
}

/* Moves the candidate back from `there`, when the turret can fire, to when the turret has just arrived: the secant
 * method on the lateness, kept within a bracket. It stops early at a moment when the turret has arrived but the shot is
 * out of range or past the limits, since the turret must then wait for its target. */
static void shorten_wait(const opening_search *s, turret_moment other, turret_moment there)
{
    LOBI_ASSERT(can_fire(&there));
    lobi_candidate kept = *s->candidate;
    turret_moment latest = there;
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
    restore_candidate(s, &kept);
}

static double widest_turn(const lobi_mount_axis *axis)
{
    return axis->max < LOBI_NEVER ? lobi_min(axis->max - axis->min, 2 * LOBI_PI) : LOBI_PI;
}

/* Marks a candidate as failed when no opening was found. A turret that never catches up gets LOB_PAST_LIMITS. */
static void refuse_candidate(lobi_candidate *candidate, const turret_moment *last)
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
    turret_moment now = latest_moment(&s);
    turret_moment before = now;
    advance_to_opening(&s, &before, &now);
    if (can_fire(&now)) {
        shorten_wait(&s, before, now);
    } else {
        refuse_candidate(candidate, &now);
    }
}

lobi_turret_opening lobi_first_opening(lobi_solver *solver, lobi_request *request, lobi_candidate *candidate)
{
    const lobi_turret *turret = &solver->turret;
    if (!turret->has_axes) {
        return LOBI_NO_OPENING;
    }
    const double longest_turn = lobi_time_to_slew(turret, widest_turn(&turret->yaw), widest_turn(&turret->pitch));
    const opening_search s = {solver, request, candidate, TURRET_LOOK_AHEAD * longest_turn,
                              lobi_firing_interval(solver)};
    turret_moment now = first_moment(&s);
    turret_moment before = now;
    const lobi_candidate first = *candidate;
    const lobi_defect defect = solver->ballistics.defect;
    const bool may_meet_often = solver->may_meet_often;
    advance_to_opening(&s, &before, &now);
    solver->may_meet_often = may_meet_often;
    if (!can_fire(&now)) { /* with no shot in sight, the turret follows the target as it is now */
        solver->ballistics.defect = defect;
        restore_candidate(&s, &first);
        refuse_candidate(candidate, &now);
        return LOBI_NO_OPENING;
    }
    lobi_turret_opening opening = {*request, now.angles};
    opening.request.min_wait = now.wait;
    const lobi_candidate on_tick = *candidate;
    shorten_wait(&s, before, now);
    /* A game fires only on a tick. If the turret cannot keep up with its target until then, it aims for the tick. */
    if (s.tick > 0 && candidate->status == LOB_OK &&
        lobi_time_to_spare(turret, &candidate->angles, candidate->wait, &opening) < 0) {
        restore_candidate(&s, &on_tick);
        *request = opening.request;
    }
    return opening;
}

double lobi_time_to_spare(const lobi_turret *turret, const lobi_angles *angles, double wait,
                          const lobi_turret_opening *opening)
{
    const double yaw = fabs(opening->angles.yaw - angles->yaw);
    const double pitch = fabs(opening->angles.pitch - angles->pitch);
    return opening->request.min_wait - wait - lobi_time_to_slew(turret, yaw, pitch);
}
