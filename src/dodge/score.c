/* Scores a plan in two stages: a cheap estimate in open space, and a verification with the game's sweeps. */
#include "score.h"

/* The loss for each unit of distance that the agent runs off its wish. It makes a swerve cheaper than a stop, and a
 * short step cheaper than a long one. Tuned for the time to cross a minefield. */
#define EFFORT_WEIGHT 0.75

/* The loss for the moves' duration, per unit of distance at top speed. It breaks ties in favour of acting at once. */
#define DURATION_WEIGHT (1.0 / 64)

/* The loss for each unit that the agent runs away from its goal. Tuned so that it seldom turns back in a crossing. */
#define RETREAT_WEIGHT 4

/* A plan is tested against lingering shots past the horizon, until it has made up its lost ground, and for this
 * fraction of a span more. Otherwise a small step aside would seem to get round a whole row of mines. */
#define EXTRA_OVERTIME 0.125

/* The weight of the loss after the goal is reached. It is below 1, so that a dodge there costs less than being late. */
#define ARRIVED_WEIGHT 0.25

/* The loss grows by this fraction for a dodge at right angles to agent.prefer, and by twice that for one opposite. */
#define STANDING_PREFERENCE 1.0
#define MOVING_PREFERENCE 0.25

/* In half-widths: a new plan this near to a ledge or an ally has a near miss. A larger gap shuns more narrow paths. */
#define NEAR_MISS_GAP 0.25

/* In seconds. Running into an ally or a wall does the harm of a hit that is this much later, so that the agent prefers
 * a bump to any direct hit within a usual horizon. */
#define BUMP_DELAY 8.0

/* Two contacts are with the same wall if the dot product of their normals is above this. */
#define SAME_WALL_COSINE 0.9

/* The harm of a plan that jumps or dashes is multiplied by this. Either leaves the agent helpless against the next
 * shot, so a small gain is not worth it. Tuned for the damage that bots take in Quake 3. */
#define COMMITMENT_FACTOR 1.25

/* Under steady fire, lost ground means more shots to come. So a moving agent's harm grows by this fraction for each
 * unit of loss, and it does not turn back only to lessen a graze. Tuned to balance the damage taken while crossing
 * rocket fire against the damage that bots take in Quake 3. */
#define EXPOSURE_WEIGHT 0.5

static void score_allies(const lobi_scene *s, const lobi_course *course, const lobi_score_rules *rules, double until,
                         lobi_score *score)
{
    const double unit = rules->strictness * s->half_width;
    const double near = lobi_first_bump(s, course, rules->yields ? lobi_max(until, s->horizon / 2) : until,
                                        0.5 * NEAR_MISS_GAP * unit, !rules->yields);
    if (near < LOBI_NEVER) {
        const double bump = lobi_first_bump(s, course, until, LOBI_LEDGE_GAP * unit, true);
        lobi_add_hit(score, near, 0, -1);
        score->harm += bump < LOBI_NEVER ? lobi_harm_at(bump + BUMP_DELAY) : 0;
    }
}

void lobi_score_course(lobi_scene *s, const lobi_course *course, const lobi_score_rules *rules, double allies_until,
                       const lobi_score *bound, lobi_score *score)
{
    lobi_score_threats(s, course, rules, bound, score);
    if (s->probe.world->ally_count > 0 && lobi_is_better(score, bound)) {
        score_allies(s, course, rules, allies_until, score);
    }
    if (s->agent->missile_count > 0) {
        lobi_score_missiles(s, course, rules, bound, score);
    }
}

/* ---- The loss, which a plan has even if nothing hits it ---- */

/* Limits a plan's speeds to the agent's. Returns whether the agent can do the plan's jump, crouch and dash. */
static bool fit_plan_to_agent(const lobi_scene *s, const lobi_goal *goal, lobi_plan *plan)
{
    const lobi_controller *c = &s->controller;
    plan->resumes = plan->resumes != 0 && !lobi_is_zero(goal->velocity);
    plan->crouches = plan->crouches != 0 && (plan->count > 0 || !plan->resumes);
    const double top = plan->crouches ? (double)s->agent->crouch_speed : c->top_speed;
    for (lobi_move *move = plan->moves; move < plan->moves + plan->count; ++move) {
        const double speed2 = lobi_length2(lobi_widen(move->velocity));
        if (speed2 > top * top * (1 + LOBI_FLOAT_SLACK) && (plan->crouches || !lobi_is_same(move->velocity, s->wish))) {
            move->velocity = lobi_round(lobi_scale(lobi_widen(move->velocity), top / lobi_sqrt(speed2)));
        }
    }
    if (plan->dash >= 0 && plan->count > 0) { /* make the moves outlast the dash, so that its distance is paid for */
        const double short_by =
            lobi_effective_time(c, (double)plan->dash) + c->dash_steps * c->step - lobi_end_of_moves(c, plan);
        plan->moves[plan->count - 1].duration += short_by > c->dt / 2 ? lobi_saturate(short_by) : 0;
    }
    const bool may_dash = s->body.dash_steps == 0 && (double)plan->dash >= (double)s->agent->dash.wait - c->dt / 64;
    return (plan->jump < 0 || (lobi_can_jump(s) && !plan->crouches)) && (!plan->crouches || lobi_can_crouch(s)) &&
           (plan->dash < 0 || (c->dash_steps > 0 && plan->count > 0 && may_dash && !plan->crouches));
}

static double action_penalty(const lobi_plan *plan)
{
    return (plan->crouches ? LOBI_CROUCH_PENALTY : 0) + (plan->jump >= 0 ? LOBI_JUMP_PENALTY : 0) +
           (plan->dash >= 0 ? LOBI_DASH_PENALTY : 0);
}

static double harm_factor(const lobi_goal *goal, const lobi_plan *plan, double loss)
{
    const double commitment = plan->jump >= 0 || plan->dash >= 0 ? COMMITMENT_FACTOR : 1;
    return commitment * (1 + (goal->pace > 0 && goal->is_under_fire ? EXPOSURE_WEIGHT * loss : 0));
}

/* Returns the loss for each second of a move. A velocity that is off the one wanted by d costs in proportion to d for a
 * standing agent, and to about d^2 / (2 x pace) for a moving one. Retreat costs extra, since players notice it. */
static double effort_rate(const lobi_scene *s, lobi_vec velocity, lobi_vec wanted)
{
    const double pace = lobi_length(wanted) + LOBI_MIN_LENGTH;
    const double d = lobi_length(lobi_sub(velocity, wanted));
    return EFFORT_WEIGHT * d * d / (d + 2 * pace) + DURATION_WEIGHT * s->controller.top_speed +
           RETREAT_WEIGHT * lobi_max(-lobi_dot(velocity, wanted) / pace, 0);
}

/* Returns the distance to the goal once a body has changed to `velocity`. Without an end, only differences matter. */
static double distance_to_goal(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body, lobi_vec velocity)
{
    const lobi_vec place = lobi_equivalent_start(body, velocity);
    return goal->has_end ? lobi_length(lobi_horizontal(s, lobi_sub(goal->end, place)))
                         : lobi_dot(lobi_sub(s->body.position, place), goal->velocity) / goal->pace;
}

/* Returns how far a body has fallen behind the wish. If it does not resume, it stands for the longest plan's time. */
static double progress_lost(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body, bool resumes)
{
    const double time = resumes ? body->steps * s->controller.step : LOBI_MAX_PLAN_SPANS * goal->span;
    const double left = distance_to_goal(s, goal, body, resumes ? goal->velocity : lobi_zero());
    return lobi_max(goal->pace * time + left - distance_to_goal(s, goal, &s->body, goal->velocity), 0);
}

/* Advances the body and the course through a plan's moves, and adds their loss to the score. Returns false if the moves
 * are impossible or too long, or once the score is no better than the bound. */
static bool simulate_moves(const lobi_scene *s, const lobi_goal *goal, const lobi_plan *plan, const lobi_score *bound,
                           lobi_body *body, lobi_course *course, lobi_score *score)
{
    bool has_arrived = goal->pace == 0;
    double weight = 1 / goal->loss_unit;
    double time = 0;
    lobi_vec aside = lobi_zero();
    for (const lobi_move *move = plan->moves; move < plan->moves + plan->count; ++move) {
        const lobi_vec velocity = lobi_perp_part(lobi_widen(move->velocity), s->up);
        const lobi_vec wanted = has_arrived ? lobi_zero() : lobi_velocity_to_goal(s, goal, body);
        score->loss += weight * effort_rate(s, velocity, wanted) * (double)move->duration;
        aside = lobi_add_scaled(aside, lobi_sub(velocity, wanted), (double)move->duration);
        time += (double)move->duration;
        if (time > LOBI_MAX_PLAN_SPANS * goal->span || !lobi_is_better(score, bound) ||
            !lobi_extend_course(body, plan, lobi_effective_time(&s->controller, time), course)) {
            return false;
        }
        if (!has_arrived && goal->has_end && distance_to_goal(s, goal, body, lobi_zero()) <= s->half_width / 2) {
            score->loss += weight * progress_lost(s, goal, body, true);
            weight *= ARRIVED_WEIGHT;
            has_arrived = true;
        } else if (!has_arrived && goal->has_end) { /* an agent that overshoots the end will have to turn back */
            const double past =
                lobi_dot(lobi_sub(lobi_equivalent_start(body, lobi_zero()), goal->end), wanted) / goal->pace;
            score->loss += weight * RETREAT_WEIGHT * lobi_max(past, 0);
        }
    }
    const double lost =
        has_arrived ? distance_to_goal(s, goal, body, lobi_zero()) : progress_lost(s, goal, body, plan->resumes);
    score->loss += weight * lost;
    score->overtime =
        has_arrived || !plan->resumes ? 0 : lobi_saturate(lost / goal->pace + EXTRA_OVERTIME * goal->span);
    score->penalty += has_arrived || plan->resumes ? 0 : LOBI_GIVE_UP_PENALTY;
    const double away = lobi_is_zero(goal->prefer) ? 0 : 1 - lobi_dot(lobi_unit_or(aside, goal->prefer), goal->prefer);
    score->loss *= 1 + away * (goal->pace > 0 ? MOVING_PREFERENCE : STANDING_PREFERENCE);
    return lobi_is_better(score, bound);
}

double lobi_reach_of_course(const lobi_scene *s, const lobi_goal *goal, const lobi_course *course)
{
    const lobi_vec heading = lobi_goal_heading(goal);
    double most2 = 0;
    for (int32_t i = 0; i < course->count; ++i) {
        const lobi_vec offset = lobi_perp_part(lobi_sub(course->legs[i].curve.position, goal->anchor), s->up);
        most2 = lobi_max(most2, lobi_length2(lobi_perp_part(offset, heading)));
    }
    return lobi_sqrt(most2);
}

/* Returns whether a course stays within the goal's reach, and within known_radius, beyond which threats are unknown. */
static bool is_course_within_reach(const lobi_scene *s, const lobi_goal *goal, const lobi_course *course)
{
    const double radius2 = s->known_radius * s->known_radius * (1 + LOBI_TINY(8));
    bool is_within = lobi_reach_of_course(s, goal, course) <= goal->reach;
    for (int32_t i = 0; i < course->count && is_within && course->legs[i].window.from < s->horizon; ++i) {
        const lobi_leg *leg = &course->legs[i];
        const lobi_vec end = lobi_curve_from(leg, lobi_min(leg->window.until, s->horizon)).position;
        is_within = lobi_length2(lobi_perp_part(lobi_sub(end, s->body.position), s->up)) <= radius2;
    }
    return is_within;
}

/* ---- The two stages ---- */

/* Returns when the agent is back at its wish's velocity, or at rest. Bumps after that are not the plan's fault. */
static double end_of_dodge(const lobi_scene *s, const lobi_plan *plan, const lobi_course *course)
{
    const lobi_controller *c = &s->controller;
    const double turning = 2 * c->top_speed * c->step / (c->floor_change + LOBI_MIN_LENGTH) + 3 * c->dt;
    return plan->resumes ? lobi_end_of_moves(c, plan) + turning : course->steady;
}

lobi_score lobi_estimate_plan(lobi_scene *s, const lobi_goal *goal, lobi_plan *plan, lobi_score_rules rules,
                              const lobi_score *bound, lobi_course *course)
{
    s->steps_left -= LOBI_PLAN_COST;
    if (!fit_plan_to_agent(s, goal, plan)) {
        return LOBI_WORST_SCORE;
    }
    lobi_score score = LOBI_PERFECT_SCORE;
    score.penalty = action_penalty(plan);
    lobi_body body = s->body;
    lobi_start_course(&body, plan, course);
    bool is_able = simulate_moves(s, goal, plan, bound, &body, course, &score);
    if (is_able && plan->resumes) {
        plan->moves[plan->count] = lobi_move_to_goal(s, goal, &body);
    }
    is_able = is_able && lobi_extend_course(&body, plan, LOBI_NEVER, course);
    s->steps_left -= LOBI_PLAN_COST * course->count / 2 + (int32_t)body.turning_steps;
    if (!is_able || (goal->reach < LOBI_NEVER && !is_course_within_reach(s, goal, course))) {
        return LOBI_WORST_SCORE;
    }
    const bool starts_on_wish = plan->count > 0 && lobi_is_same(plan->moves->velocity, s->wish) && !plan->crouches;
    const double first_action =
        lobi_min(plan->jump < 0 ? LOBI_NEVER : (double)plan->jump, plan->dash < 0 ? LOBI_NEVER : (double)plan->dash);
    rules.wish_until = starts_on_wish ? lobi_min((double)plan->moves->duration, first_action) : 0;
    lobi_score_course(s, course, &rules, end_of_dodge(s, plan, course), bound, &score);
    score.harm *= harm_factor(goal, plan, score.loss);
    return score;
}

static double first_edge(lobi_scene *s, const lobi_plan *plan, double until, double gap, lobi_course *course)
{
    const lobi_edges edges = lobi_walk_plan(s, plan, until, gap, false, course);
    return s->terrain.may_drop ? edges.blocked : lobi_min(edges.blocked, edges.drop);
}

/* Walks the plan over the terrain, and returns when it meets a ledge. A new plan that comes close has a near miss. */
static double first_ledge(lobi_scene *s, const lobi_plan *plan, const lobi_score_rules *rules, double until,
                          lobi_course *course, lobi_score *score)
{
    if (rules->strictness > LOBI_LENIENT) {
        const double near = first_edge(s, plan, until, NEAR_MISS_GAP * s->half_width, course);
        if (near == LOBI_NEVER) {
            return near;
        }
        lobi_add_hit(score, near, 0, -1);
    }
    return first_edge(s, plan, until, rules->strictness * LOBI_LEDGE_GAP * s->half_width, course);
}

/* A trapped agent may do best to run into a wall and slide along it. This rebuilds the course to slide, and to stop at
 * any second wall. Returns false if the slide may lead off a ledge. */
static bool slide_along_wall(lobi_scene *s, const lobi_plan *plan, lobi_wall wall, double until, lobi_course *course)
{
    const lobi_vec normal = lobi_unit_or(lobi_perp_part(wall.normal, s->up), lobi_zero());
    /* A navigation mesh reports a ledge as a wall. Only a wall that also stops a shot is safe to run into. */
    const lobi_vec contact = lobi_centre_at(course, wall.time);
    if (lobi_is_ray_free(s, LOB_SWEEP_SHOT, contact, lobi_add_scaled(contact, wall.normal, -2 * s->size), wall.time,
                         true)) {
        return false;
    }
    lobi_follow_plan(&s->body, plan, course);
    lobi_block_course(s->up, (double)lobi_round_down(wall.time), normal, course);
    const lobi_wall second = lobi_first_wall(s, course, (lobi_window){wall.time, until}, 0);
    if (second.time < LOBI_NEVER && lobi_dot(second.normal, wall.normal) < SAME_WALL_COSINE) {
        lobi_block_course(s->up, (double)lobi_round_down(lobi_max(second.time, wall.time)), lobi_zero(), course);
    }
    if (!s->terrain.exists || s->terrain.may_drop) {
        return true;
    }
    const bool only_brakes = plan->count == 0 && !plan->resumes;
    return (s->body.altitude == 0 || only_brakes || lobi_coasts_to_floor(s, lobi_min(course->landed, until))) &&
           lobi_has_floor_along(s, course, until);
}

lobi_wall lobi_verify_plan(lobi_scene *s, lobi_memory *memory, const lobi_goal *goal, lobi_score_rules rules,
                           bool is_swept, lobi_scored_plan *candidate, lobi_course *course)
{
    const lobi_plan *plan = &candidate->plan;
    lobi_score score = LOBI_PERFECT_SCORE;
    score.penalty = candidate->score.penalty;
    score.loss = candidate->score.loss;
    score.overtime = candidate->score.overtime;
    const double dodge_end = end_of_dodge(s, plan, course);
    const double until =
        lobi_until_landed(course, lobi_max(plan->resumes ? goal->sweep_until : s->lookahead, dodge_end));
    const double ledge = s->terrain.exists ? first_ledge(s, plan, &rules, until, course, &score) : LOBI_NEVER;
    const lobi_window window = {is_swept ? lobi_plan_end_time(s, plan, course) : 0, lobi_min(until, ledge)};
    const double gap = 0.5 * rules.strictness * LOBI_WALL_GAP * s->half_width;
    const lobi_wall wall = s->has_walls ? lobi_first_wall(s, course, window, gap) : LOBI_NO_WALL;
    const bool slides = rules.may_slide && wall.time < ledge && !lobi_is_zero(wall.normal) &&
                        slide_along_wall(s, plan, wall, until, course);
    if (lobi_min(wall.time, ledge) < LOBI_NEVER && !slides) {
        candidate->score = LOBI_WORST_SCORE;
        return wall.time < ledge ? wall : (lobi_wall){ledge, lobi_zero()};
    }
    score.slides = slides;
    score.harm += slides ? lobi_harm_at(BUMP_DELAY) : 0;
    const double unlisted_hit = lobi_add_dropped_threats(s, memory, course, 0);
    const bool may_be_in_cover =
        !rules.checks_cover && s->probe.world->stops_blasts != 0 && !lobi_is_untouched(&candidate->score);
    if (slides || s->has_overflow || may_be_in_cover || s->terrain.exists) { /* else the estimate stands */
        rules.checks_cover = true;
        lobi_score_course(s, course, &rules, dodge_end, &LOBI_WORST_SCORE, &score);
        if (unlisted_hit < LOBI_NEVER) {
            lobi_add_hit(&score, unlisted_hit, 1, -1);
        }
        score.harm *= harm_factor(goal, plan, score.loss);
        candidate->score = score;
    }
    return wall;
}
