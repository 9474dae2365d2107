/* What the agent is trying to do, and what would come of simply following its wish. */
#include "score.h"

/* In seconds: the shortest and the longest span. Outside these, a horizon says little about how long a dodge takes. */
#define SHORTEST_SPAN 0.5
#define LONGEST_SPAN 6.0

/* An agent that can run to its goal in this many seconds is at its post. It then makes the least dodge, and waits. */
#define AT_POST 0.3

/* A shot that is being dodged keeps the agent from its wish if it would hit within this many horizons. With only one,
 * the agent would start and stop by turns. */
enum { DODGED_HORIZONS = 4 };

/* ---- The goal ---- */

/* The radius of the widest threat that is being dodged, or its blast's. */
static double widest_dodged(const lobi_scene *s)
{
    double widest = 0;
    for (int32_t i = 0; i < s->count; ++i) {
        const lobi_threat *t = &s->threats[i];
        widest = lobi_is_in_set(&s->dodged, i)
                     ? lobi_max(widest, (double)(t->blast < 0 ? s->shots[t->index].radius : t->blast))
                     : widest;
    }
    return widest;
}

/* The agent is at its post if it has been there, and is still near. So is one that is as near as a wide threat lets it.
 */
static void set_end(const lobi_scene *s, lobi_vec end, bool has_been_there, lobi_goal *goal)
{
    const double left = lobi_length(lobi_horizontal(s, lobi_sub(end, s->body.position)));
    const double widest = widest_dodged(s);
    const double near = AT_POST * s->controller.top_speed + s->half_width + widest;
    goal->has_end = true;
    goal->end = end;
    goal->pace = left <= near && (has_been_there || widest > 2 * s->half_width) ? 0 : goal->pace;
}

/* Whether the wish still points at the post that the mind has learnt. */
static bool heads_for_post(const lobi_scene *s, const lobi_memory *memory, lobi_vec heading)
{
    const lobi_vec way = lobi_horizontal(s, lobi_sub(lobi_widen(memory->post), s->body.position));
    return memory->has_post != 0 &&
           lobi_length(lobi_flatten(way, heading)) <= s->half_width + lobi_dot(way, heading) / 8;
}

static double stop_distance(const lobi_scene *s) { return lobi_limit_or_none(s->agent->stop_distance); }

/* All but the start and the reach, which only a dodge needs. */
static lobi_goal goal_of(const lobi_scene *s, const lobi_memory *memory)
{
    const lobi_vec wish = lobi_horizontal(s, lobi_widen(s->wish));
    const double pace = lobi_length(wish);
    const double span =
        lobi_clamp(s->foresight, lobi_max(SHORTEST_SPAN, s->controller.dt), lobi_max(LONGEST_SPAN, s->controller.dt));
    lobi_goal goal = {wish, .pace = pace, .span = span, .swept = s->foresight,
                      .unit = lobi_max(s->controller.top_speed, pace) * span + LOBI_MIN_LENGTH};
    const lobi_vec prefer = lobi_flatten(lobi_widen(s->agent->prefer), s->plane);
    goal.prefer = lobi_is_along(prefer, s->up) ? lobi_zero() : lobi_unit(lobi_flatten(prefer, s->up));
    if (s->has_walls && s->agent->missile_count == 0) {
        goal.swept = lobi_end_of_danger(s, memory);
    }
    if (pace <= LOBI_STANDING * s->controller.top_speed) {
        goal.velocity = lobi_zero();
        goal.pace = 0;
        goal.has_end = true;
        goal.end = lobi_drift_point(&s->body, lobi_zero());
        return goal;
    }
    const bool has_post = heads_for_post(s, memory, lobi_scale(wish, 1 / pace));
    if (stop_distance(s) < LOBI_NEVER || has_post) {
        const lobi_vec end = stop_distance(s) < LOBI_NEVER
                                 ? lobi_add_scaled(s->body.position, wish, stop_distance(s) / pace)
                                 : lobi_widen(memory->post);
        set_end(s, end, has_post && memory->has_stood != 0, &goal);
    }
    return goal;
}

lobi_vec lobi_velocity_to_goal(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body)
{
    const lobi_vec way = lobi_horizontal(s, lobi_sub(goal->end, body->position));
    return goal->has_end ? lobi_scale(lobi_unit_or(way, lobi_zero()), goal->pace) : goal->velocity;
}

lobi_move lobi_move_to_goal(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body)
{
    if (!goal->has_end || lobi_is_zero(goal->velocity)) {
        return (lobi_move){s->wish, LOB_FOREVER};
    }
    const lobi_vec way = lobi_horizontal(s, lobi_sub(goal->end, lobi_drift_point(body, lobi_zero())));
    const double dt = s->controller.dt;
    const double duration = dt * (lobi_whole_part(lobi_length(way) / (lobi_length(goal->velocity) * dt)) + 1);
    return (lobi_move){lobi_narrow(lobi_scale(way, 1 / duration)), lobi_saturate(duration)};
}

/* The wish, and then a stop at the goal. */
static lobi_plan wish_until_goal(const lobi_scene *s, const lobi_goal *goal)
{
    lobi_plan plan = lobi_steady_plan(s->wish);
    const lobi_vec way = lobi_sub(goal->end, lobi_drift_point(&s->body, lobi_zero()));
    plan.moves->duration = lobi_saturate(lobi_max(lobi_dot(way, goal->velocity) / lobi_square(goal->velocity), 0));
    return plan;
}

/* ---- Where the wish leads ---- */

/* Scores each thing that may come of the wish, and keeps the worst. */
typedef struct wish_judge {
    lobi_scene *s;
    lobi_memory *memory;
    lobi_rules rules;
    double allies_until;
    lobi_score worst;
} wish_judge;

static void judge_outcome(wish_judge *j, const lobi_course *course)
{
    lobi_score score = LOBI_PERFECT_SCORE;
    const double unplaced_hit = lobi_recall_threats(j->s, j->memory, course, j->s->agent->reaction);
    if (unplaced_hit < LOBI_NEVER) {
        lobi_add_hit(&score, unplaced_hit, 1, -1);
    }
    lobi_score_course(j->s, course, &j->rules, j->allies_until, &LOBI_NO_SCORE, &score);
    j->worst = lobi_is_better(&j->worst, &score) ? score : j->worst;
}

/* Returns where the course then has the agent after a time. */
LOBI_NOINLINE lobi_vec judge_blocked(wish_judge *j, const lobi_course *course, lobi_wall wall, double time)
{
    lobi_course blocked = *course;
    if (wall.time < LOBI_NEVER) {
        lobi_block_course(j->s->up, (double)lobi_round_down(wall.time), wall.normal, &blocked);
    }
    judge_outcome(j, &blocked);
    return lobi_centre_at(&blocked, time);
}

/* At a wall, a controller may stop or slide along it, and a box may slip past. At a ledge it may stop, fall, or hang on
 * to the rim. Returns when it is first blocked. If so, the goal is to get as far as the wish would. */
static double judge_obstacles(wish_judge *j, const lobi_plan *plan, lobi_course *course, lobi_goal *goal)
{
    lobi_scene *s = j->s;
    const double until = lobi_min(lobi_max(goal->swept, lobi_min(course->steady, j->allies_until)), s->foresight);
    const double ledge = s->terrain.exists
                             ? lobi_walk_plan(s, plan, until, 2 * LOBI_LEDGE_GAP * s->half_width, true, course)
                             : LOBI_NEVER;
    lobi_wall wall = lobi_first_wall(s, course, (lobi_window){0, until}, 0);
    wall.normal = ledge < wall.time ? lobi_zero() : lobi_unit_or(lobi_flatten(wall.normal, s->up), lobi_zero());
    const double time = lobi_min(wall.time, ledge);
    lobi_vec end = judge_blocked(j, course, (lobi_wall){time, lobi_zero()}, goal->span);
    if (time == LOBI_NEVER) {
        return time;
    }
    if (!lobi_is_zero(wall.normal)) {
        end = judge_blocked(j, course, wall, goal->span);
    }
    if (time == ledge || s->probe.status != LOB_OK) { /* a sweep that was not made may have been free */
        judge_outcome(j, course);
        lobi_follow_plan(&s->body, plan, course);
        judge_outcome(j, course);
    } else if (s->slimming > s->slop) {
        judge_blocked(j, course, (lobi_wall){lobi_first_sure_wall(s, course, until).time, lobi_zero()}, 0);
    }
    if (!goal->has_end) {
        const lobi_vec back = lobi_unit_or(wall.normal, lobi_unit(lobi_scale(goal->velocity, -1)));
        set_end(s, lobi_add_scaled(end, back, s->half_width / 2), true, goal);
    }
    return time;
}

lobi_score lobi_score_wish(lobi_scene *s, lobi_memory *memory, lobi_goal *goal)
{
    const lobi_controller *c = &s->controller;
    const bool is_dodging = memory->status != LOB_NONE;
    *goal = goal_of(s, memory);
    /* While shots are about, allies stop and swerve, so it looks for them only as far as it needs to brake. */
    const double braking = lobi_time_to_reach(&s->body, lobi_zero()) + c->lag * c->step + 3 * c->dt;
    const lobi_rules rules = {is_dodging ? 2 : 1, lobi_min(DODGED_HORIZONS * s->horizon, LOBI_FLOAT_MAX),
                              .marks_dodged = true, .seeks_cover = true};
    wish_judge j = {s, memory, rules, braking, LOBI_PERFECT_SCORE};
    const bool may_stop = goal->has_end && !lobi_is_zero(goal->velocity);
    const bool will_stop = may_stop && stop_distance(s) < LOBI_NEVER;
    lobi_plan plan = may_stop ? wish_until_goal(s, goal) : lobi_steady_plan(s->wish);
    lobi_course course;
    lobi_follow_plan(&s->body, &plan, &course);
    if (may_stop && !will_stop) { /* its post is only a guess, so the wish must also be safe if it goes on */
        judge_outcome(&j, &course);
        plan = lobi_steady_plan(s->wish);
        lobi_follow_plan(&s->body, &plan, &course);
    }
    if (!s->has_walls) {
        judge_outcome(&j, &course);
        return j.worst;
    }
    /* Turning and braking share one acceleration, so the way back to the wish can swing wider than the plan would. */
    const double swing =
        is_dodging && lobi_length(s->body.run) > c->floor_change ? lobi_time_to_reach(&s->body, goal->velocity) : -1;
    const double blocked = judge_obstacles(&j, &plan, &course, goal);
    memory->wall_time = blocked < LOBI_NEVER ? lobi_round_down(blocked) : -1;
    if (blocked <= swing) {
        lobi_add_hit(&j.worst, blocked, 0, -1);
    }
    return j.worst;
}
