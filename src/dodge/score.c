/* Scores a plan: cheaply at first, and with the game's sweeps only if it is still worth them. */
#include "score.h"

/* What a plan loses besides ground, for each unit of distance that it runs off its wish. It makes a swerve cheaper than
 * a stop, and a short step cheaper than a long one. Tuned for the time to cross a minefield. */
#define EFFORT 0.75

/* The same for each unit that it could run while it dodges. It only breaks ties, in favour of acting at once. */
#define DAWDLING (1.0 / 64)

/* The same for each unit that it runs away from its goal. Tuned so that it seldom turns back in a crossing. */
#define BACKING 4

/* A plan must clear the mines on as much ground as the wish covers, and on this fraction of a span more. Otherwise a
 * small step aside would seem to get round a whole row of them. */
#define FURTHER 0.125

/* Once a plan has reached the goal, the rest of it counts for only this much. */
#define AFTER_ARRIVAL 0.25

/* For a dodge away from agent.prefer, the loss grows by twice this: for one who stands, and for one who moves. */
#define STANDING_PREFERENCE 1.0
#define MOVING_PREFERENCE 0.25

/* Nearer than this fraction of its half-width to a ledge or an ally is a near miss. */
#define ROOMY_GAP 0.25

/* In seconds. Running into an ally or a wall does as much harm as a hit that is this much later. That is less than any
 * hit within a horizon. */
#define BUMP_DELAY 8.0

/* Two contacts are with the same wall if the dot product of their normals is above this. */
#define SAME_WALL 0.9

/* A plan that jumps or dashes, and is still hit, counts as this many times as harmful. The agent is helpless against
 * the next shot, so a small gain is not worth it. Tuned for the damage that bots take in Quake 3. */
#define COMMITMENT 1.25

static void score_allies(const lobi_scene *s, const lobi_course *course, const lobi_rules *rules, double until,
                         lobi_score *score)
{
    const double unit = rules->strictness * s->half_width;
    const double near = lobi_first_bump(s, course, rules->makes_way ? lobi_max(until, s->horizon / 2) : until,
                                        0.5 * ROOMY_GAP * unit, !rules->makes_way);
    if (near < LOBI_NEVER) {
        const double bump = lobi_first_bump(s, course, until, LOBI_LEDGE_GAP * unit, true);
        lobi_add_hit(score, near, 0, -1);
        score->harm += bump < LOBI_NEVER ? lobi_harm_at(bump + BUMP_DELAY) : 0;
    }
}

void lobi_score_course(lobi_scene *s, const lobi_course *course, const lobi_rules *rules, double allies_until,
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

/* ---- What a plan costs, even if nothing hits it ---- */

static bool is_wish(const lobi_scene *s, lob_vec3 velocity) { return lobi_is_same(velocity, s->wish); }

/* Cuts a plan's moves to what the agent can ask for. Returns whether it can do the rest of the plan. */
static bool fit_to_agent(const lobi_scene *s, const lobi_goal *goal, lobi_plan *plan)
{
    const lobi_controller *c = &s->controller;
    plan->resumes = plan->resumes != 0 && !lobi_is_zero(goal->velocity);
    plan->crouches = plan->crouches != 0 && (plan->count > 0 || !plan->resumes);
    const double top = plan->crouches ? (double)s->agent->crouch_speed : c->top_speed;
    for (lobi_move *move = plan->moves; move < plan->moves + plan->count; ++move) {
        const double speed2 = lobi_square(lobi_widen(move->velocity));
        if (speed2 > top * top * (1 + LOBI_FLOAT_SLACK) && (plan->crouches || !is_wish(s, move->velocity))) {
            move->velocity = lobi_round(lobi_scale(lobi_widen(move->velocity), top / lobi_sqrt(speed2)));
        }
    }
    if (plan->dash >= 0 && plan->count > 0) { /* the moves last until the dash is over, so that its way is paid for */
        const double short_by =
            lobi_acted_time(c, (double)plan->dash) + c->dash_steps * c->step - lobi_end_of_moves(c, plan);
        plan->moves[plan->count - 1].duration += short_by > c->dt / 2 ? lobi_saturate(short_by) : 0;
    }
    const bool may_dash = s->body.dash_steps == 0 && (double)plan->dash >= (double)s->agent->dash.wait - c->dt / 64;
    return (plan->jump < 0 || (lobi_can_jump(s) && !plan->crouches)) && (!plan->crouches || lobi_can_crouch(s)) &&
           (plan->dash < 0 || (c->dash_steps > 0 && plan->count > 0 && may_dash && !plan->crouches));
}

static double penalty_of(const lobi_plan *plan)
{
    return (plan->crouches ? LOBI_CROUCH_PRICE : 0) + (plan->jump >= 0 ? LOBI_JUMP_PRICE : 0) +
           (plan->dash >= 0 ? LOBI_DASH_PRICE : 0);
}

static double commitment_of(const lobi_plan *plan) { return plan->jump >= 0 || plan->dash >= 0 ? COMMITMENT : 1; }

/* A velocity that is off the one wanted by d costs d for one who stands, and about d^2 / twice its pace for one who
 * moves. Going backwards costs more, since players notice it. */
static double effort_of(const lobi_scene *s, lobi_vec velocity, lobi_vec wanted)
{
    const double pace = lobi_length(wanted) + LOBI_MIN_LENGTH;
    const double d = lobi_length(lobi_sub(velocity, wanted));
    return EFFORT * d * d / (d + 2 * pace) + DAWDLING * s->controller.top_speed +
           BACKING * lobi_max(-lobi_dot(velocity, wanted) / pace, 0);
}

/* How far a body has to go, if it now changes to a velocity. For a goal without an end, only differences matter. */
static double distance_left(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body, lobi_vec velocity)
{
    const lobi_vec place = lobi_drift_point(body, velocity);
    return goal->has_end ? lobi_length(lobi_horizontal(s, lobi_sub(goal->end, place)))
                         : lobi_dot(lobi_sub(s->body.position, place), goal->velocity) / goal->pace;
}

/* How far behind its wish a body is, or would be if it stood for ever. */
static double ground_lost(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body, bool goes_on)
{
    const double time = goes_on ? body->steps * s->controller.step : LOBI_LONGEST_PLAN * goal->span;
    const double left = distance_left(s, goal, body, goes_on ? goal->velocity : lobi_zero());
    return lobi_max(goal->pace * time + left - distance_left(s, goal, &s->body, goal->velocity), 0);
}

/* Plays a plan's moves, and adds what they cost to its score. Fails once that is no better than the bound. */
static bool play_moves(const lobi_scene *s, const lobi_goal *goal, const lobi_plan *plan, const lobi_score *bound,
                       lobi_body *body, lobi_course *course, lobi_score *score)
{
    bool is_there = goal->pace == 0;
    double weight = 1 / goal->unit;
    double time = 0;
    lobi_vec aside = lobi_zero();
    for (const lobi_move *move = plan->moves; move < plan->moves + plan->count; ++move) {
        const lobi_vec velocity = lobi_flatten(lobi_widen(move->velocity), s->up);
        const lobi_vec wanted = is_there ? lobi_zero() : lobi_velocity_to_goal(s, goal, body);
        score->loss += weight * effort_of(s, velocity, wanted) * (double)move->duration;
        aside = lobi_add_scaled(aside, lobi_sub(velocity, wanted), (double)move->duration);
        time += (double)move->duration;
        if (time > LOBI_LONGEST_PLAN * goal->span || !lobi_is_better(score, bound) ||
            !lobi_extend_course(body, plan, lobi_acted_time(&s->controller, time), course)) {
            return false;
        }
        if (!is_there && goal->has_end && distance_left(s, goal, body, lobi_zero()) <= s->half_width / 2) {
            score->loss += weight * ground_lost(s, goal, body, true);
            weight *= AFTER_ARRIVAL;
            is_there = true;
        } else if (!is_there && goal->has_end) { /* past its goal, it will have to turn back */
            const double past = lobi_dot(lobi_sub(lobi_drift_point(body, lobi_zero()), goal->end), wanted) / goal->pace;
            score->loss += weight * BACKING * lobi_max(past, 0);
        }
    }
    const double lost =
        is_there ? distance_left(s, goal, body, lobi_zero()) : ground_lost(s, goal, body, plan->resumes);
    score->loss += weight * lost;
    score->delay = is_there || !plan->resumes ? 0 : lobi_saturate(lost / goal->pace + FURTHER * goal->span);
    score->penalty += is_there || plan->resumes ? 0 : LOBI_GIVING_UP_PRICE;
    const double away = lobi_is_zero(goal->prefer) ? 0 : 1 - lobi_dot(lobi_unit_or(aside, goal->prefer), goal->prefer);
    score->loss *= 1 + away * (goal->pace > 0 ? MOVING_PREFERENCE : STANDING_PREFERENCE);
    return lobi_is_better(score, bound);
}

double lobi_reach_of_course(const lobi_scene *s, const lobi_goal *goal, const lobi_course *course)
{
    const lobi_vec line = goal->pace > 0 ? lobi_scale(goal->velocity, 1 / goal->pace) : lobi_zero();
    double most2 = 0;
    for (int32_t i = 0; i < course->count; ++i) {
        const lobi_vec offset = lobi_flatten(lobi_sub(course->legs[i].curve.position, goal->start), s->up);
        most2 = lobi_max(most2, lobi_square(lobi_flatten(offset, line)));
    }
    return lobi_sqrt(most2);
}

/* It must also stay where it knows the threats, which for an agent with a reach is less far than it can run. */
static bool is_within_reach(const lobi_scene *s, const lobi_goal *goal, const lobi_course *course)
{
    const double zone2 = s->zone * s->zone * (1 + LOBI_TINY(8));
    bool is_within = lobi_reach_of_course(s, goal, course) <= goal->reach;
    for (int32_t i = 0; i < course->count && is_within && course->legs[i].window.from < s->horizon; ++i) {
        const lobi_leg *leg = &course->legs[i];
        const lobi_vec end = lobi_curve_from(leg, lobi_min(leg->window.until, s->horizon)).position;
        is_within = lobi_square(lobi_flatten(lobi_sub(end, s->body.position), s->up)) <= zone2;
    }
    return is_within;
}

/* ---- The two stages ---- */

/* A plan that resumes the wish answers for allies only until it has done so. */
static double end_of_dodge(const lobi_scene *s, const lobi_plan *plan, const lobi_course *course)
{
    const lobi_controller *c = &s->controller;
    const double turning = 2 * c->top_speed * c->step / (c->floor_change + LOBI_MIN_LENGTH) + 3 * c->dt;
    return plan->resumes ? lobi_end_of_moves(c, plan) + turning : course->steady;
}

lobi_score lobi_estimate(lobi_scene *s, const lobi_goal *goal, lobi_plan *plan, lobi_rules rules,
                         const lobi_score *bound, lobi_course *course)
{
    s->steps_left -= LOBI_PLAN_COST;
    if (!fit_to_agent(s, goal, plan)) {
        return LOBI_NO_SCORE;
    }
    lobi_score score = LOBI_PERFECT_SCORE;
    score.penalty = penalty_of(plan);
    lobi_body body = s->body;
    lobi_start_course(&body, plan, course);
    bool is_able = play_moves(s, goal, plan, bound, &body, course, &score);
    if (is_able && plan->resumes) {
        plan->moves[plan->count] = lobi_move_to_goal(s, goal, &body);
    }
    is_able = is_able && lobi_extend_course(&body, plan, LOBI_NEVER, course);
    s->steps_left -= LOBI_PLAN_COST * course->count / 2 + (int32_t)body.turning_steps;
    if (!is_able || (goal->reach < LOBI_NEVER && !is_within_reach(s, goal, course))) {
        return LOBI_NO_SCORE;
    }
    rules.follows_wish =
        plan->count > 0 && is_wish(s, plan->moves->velocity) && !plan->crouches
            ? lobi_min((double)plan->moves->duration, lobi_min(plan->jump < 0 ? LOBI_NEVER : (double)plan->jump,
                                                               plan->dash < 0 ? LOBI_NEVER : (double)plan->dash))
            : 0;
    lobi_score_course(s, course, &rules, end_of_dodge(s, plan, course), bound, &score);
    score.harm *= commitment_of(plan);
    return score;
}

/* Plays the plan over the terrain. A new plan that only just keeps off a ledge has a near miss. */
static double first_ledge(lobi_scene *s, const lobi_plan *plan, const lobi_rules *rules, double until,
                          lobi_course *course, lobi_score *score)
{
    if (rules->strictness > 1) {
        const double near = lobi_walk_plan(s, plan, until, ROOMY_GAP * s->half_width, false, course);
        if (near == LOBI_NEVER) {
            return near;
        }
        lobi_add_hit(score, near, 0, -1);
    }
    return lobi_walk_plan(s, plan, until, rules->strictness * LOBI_LEDGE_GAP * s->half_width, false, course);
}

/* A trapped agent may do best to run into a wall and slide along it. This makes the course do that, and stop at any
 * second wall. Fails if the slide may lead off a ledge. */
static bool slide_along(lobi_scene *s, const lobi_plan *plan, lobi_wall wall, double until, lobi_course *course)
{
    const lobi_vec normal = lobi_unit_or(lobi_flatten(wall.normal, s->up), lobi_zero());
    lobi_follow_plan(&s->body, plan, course);
    lobi_block_course(s->up, (double)lobi_round_down(wall.time), normal, course);
    const lobi_wall second = lobi_first_wall(s, course, (lobi_window){wall.time, until}, 0);
    if (second.time < LOBI_NEVER && lobi_dot(second.normal, wall.normal) < SAME_WALL) {
        lobi_block_course(s->up, (double)lobi_round_down(lobi_max(second.time, wall.time)), lobi_zero(), course);
    }
    return !s->terrain.exists || s->body.altitude > 0 || lobi_has_floor_along(s, course, until);
}

lobi_wall lobi_verify(lobi_scene *s, lobi_memory *memory, const lobi_goal *goal, lobi_rules rules, bool skips_moves,
                      lobi_scored_plan *candidate, lobi_course *course)
{
    const lobi_plan *plan = &candidate->plan;
    lobi_score score = LOBI_PERFECT_SCORE;
    score.penalty = candidate->score.penalty;
    score.loss = candidate->score.loss;
    score.delay = candidate->score.delay;
    const double dodge_end = end_of_dodge(s, plan, course);
    const double until = lobi_max(plan->resumes ? goal->swept : s->foresight, dodge_end);
    const double ledge = s->terrain.exists ? first_ledge(s, plan, &rules, until, course, &score) : LOBI_NEVER;
    const double moves_end = plan->resumes ? lobi_end_of_moves(&s->controller, plan) : course->steady;
    const lobi_window window = {skips_moves ? moves_end : 0, lobi_min(until, ledge)};
    const double gap = 0.5 * rules.strictness * LOBI_WALL_GAP * s->half_width;
    const lobi_wall wall = s->has_walls ? lobi_first_wall(s, course, window, gap) : LOBI_NO_WALL;
    const bool slides =
        rules.may_slide && wall.time < ledge && !lobi_is_zero(wall.normal) && slide_along(s, plan, wall, until, course);
    if (lobi_min(wall.time, ledge) < LOBI_NEVER && !slides) {
        candidate->score = LOBI_NO_SCORE;
        return wall.time < ledge ? wall : (lobi_wall){ledge, lobi_zero()};
    }
    score.harm += slides ? lobi_harm_at(BUMP_DELAY) : 0;
    const double unplaced_hit = lobi_recall_threats(s, memory, course, 0);
    const bool may_be_in_cover =
        !rules.seeks_cover && s->probe.world->stops_blasts != 0 && candidate->score.last_hit >= 0;
    if (slides || s->has_forgotten || may_be_in_cover || s->terrain.exists) {
        rules.seeks_cover = true;
        lobi_score_course(s, course, &rules, dodge_end, &LOBI_NO_SCORE, &score);
        if (unplaced_hit < LOBI_NEVER) {
            lobi_add_hit(&score, unplaced_hit, 1, -1);
        }
        score.harm *= commitment_of(plan);
        candidate->score = score;
    }
    return wall;
}
