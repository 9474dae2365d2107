/* Works out the agent's goal from its wish, and scores what would happen if it simply followed the wish. */
#include "score.h"

/* In seconds: the shortest and the longest span. Outside these, a horizon says little about how long a dodge takes. */
#define MIN_PLAN_SPAN 0.5
#define MAX_PLAN_SPAN 6.0

/* In seconds at top speed: an agent this near its goal's end may count as arrived, and then dodges as if standing. */
#define AT_POST_TIME 0.3

/* The agent does not resume its wish while a shot that it is dodging would hit within this many horizons. With 1, it
 * would resume as soon as the hit slipped past the horizon, and so stop and start over and over. */
enum { DODGED_HORIZONS = 4 };

/* ---- The goal ---- */

static double widest_dodged_radius(const lobi_scene *s)
{
    double widest = 0;
    for (int32_t i = 0; i < s->count; ++i) {
        const lobi_threat *t = &s->threats[i];
        widest = lobi_is_in_set(&s->dodged, i)
                     ? lobi_max(widest, (double)(lobi_is_burst(t) ? t->burst_radius : s->shots[t->index].radius))
                     : widest;
    }
    return widest;
}

/* Gives the goal an end. The pace becomes 0 if the agent is near the end, and has either been there before or is kept
 * out by a threat wider than itself. */
static void set_goal_end(const lobi_scene *s, lobi_vec end, bool has_been_there, lobi_goal *goal)
{
    const double left = lobi_length(lobi_horizontal(s, lobi_sub(end, s->body.position)));
    const double widest = widest_dodged_radius(s);
    const double near = AT_POST_TIME * s->controller.top_speed + s->half_width + widest;
    goal->has_end = true;
    goal->end = end;
    goal->pace = left <= near && (has_been_there || widest > 2 * s->half_width) ? 0 : goal->pace;
}

/* Returns whether the wish still points at the post that the mind has learnt, to within about 7 degrees. */
static bool heads_for_post(const lobi_scene *s, const lobi_memory *memory, lobi_vec heading)
{
    const lobi_vec to_post = lobi_horizontal(s, lobi_sub(lobi_widen(memory->post), s->body.position));
    return memory->has_post != 0 &&
           lobi_length(lobi_perp_part(to_post, heading)) <= s->half_width + lobi_dot(to_post, heading) / 8;
}

static double stop_distance(const lobi_scene *s) { return lobi_limit_or_none(s->agent->stop_distance); }

static lobi_goal goal_of_wish(const lobi_scene *s, const lobi_memory *memory)
{
    const lobi_vec wish = lobi_horizontal(s, lobi_widen(s->wish));
    const double pace = lobi_length(wish);
    const double span =
        lobi_clamp(s->lookahead, lobi_max(MIN_PLAN_SPAN, s->controller.dt), lobi_max(MAX_PLAN_SPAN, s->controller.dt));
    lobi_goal goal = {wish,
                      .pace = pace,
                      .span = span,
                      .sweep_until = s->lookahead,
                      .is_under_fire = memory->under_fire > LOBI_FIRE_MEMORY,
                      .loss_unit = lobi_max(s->controller.top_speed, pace) * span + LOBI_MIN_LENGTH};
    const lobi_vec prefer = lobi_perp_part(lobi_widen(s->agent->prefer), s->plane);
    goal.prefer = lobi_is_parallel(prefer, s->up) ? lobi_zero() : lobi_unit(lobi_perp_part(prefer, s->up));
    if (s->has_walls && s->agent->missile_count == 0) {
        goal.sweep_until = lobi_end_of_danger(s, memory);
    }
    if (pace <= LOBI_STANDING_WISH * s->controller.top_speed) {
        goal.velocity = lobi_zero();
        goal.pace = 0;
        goal.has_end = true;
        goal.end = lobi_equivalent_start(&s->body, lobi_zero());
        return goal;
    }
    const bool has_post = heads_for_post(s, memory, lobi_scale(wish, 1 / pace));
    if (stop_distance(s) < LOBI_NEVER || has_post) {
        const lobi_vec end = stop_distance(s) < LOBI_NEVER
                                 ? lobi_add_scaled(s->body.position, wish, stop_distance(s) / pace)
                                 : lobi_widen(memory->post);
        set_goal_end(s, end, has_post && memory->has_visited != 0, &goal);
    }
    return goal;
}

lobi_vec lobi_velocity_to_goal(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body)
{
    const lobi_vec to_end = lobi_horizontal(s, lobi_sub(goal->end, body->position));
    return goal->has_end ? lobi_scale(lobi_unit_or(to_end, lobi_zero()), goal->pace) : goal->velocity;
}

lobi_move lobi_move_to_goal(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body)
{
    if (!goal->has_end || lobi_is_zero(goal->velocity)) {
        return (lobi_move){s->wish, LOB_FOREVER};
    }
    const lobi_vec to_end = lobi_horizontal(s, lobi_sub(goal->end, lobi_equivalent_start(body, lobi_zero())));
    const double dt = s->controller.dt;
    const double duration = dt * (lobi_truncate(lobi_length(to_end) / (lobi_length(goal->velocity) * dt)) + 1);
    return (lobi_move){lobi_to_vec3(lobi_scale(to_end, 1 / duration)), lobi_saturate(duration)};
}

/* Returns the plan that follows the wish, and stops abreast of the goal's end. */
static lobi_plan wish_until_goal(const lobi_scene *s, const lobi_goal *goal)
{
    lobi_plan plan = lobi_constant_plan(s->wish);
    const lobi_vec to_end = lobi_sub(goal->end, lobi_equivalent_start(&s->body, lobi_zero()));
    plan.moves->duration = lobi_saturate(lobi_max(lobi_dot(to_end, goal->velocity) / lobi_length2(goal->velocity), 0));
    return plan;
}

/* ---- Where the wish leads ---- */

/* The wish may have several outcomes, such as stopping at a wall or sliding along it. This keeps the worst score. */
typedef struct wish_outcomes {
    lobi_scene *s;
    lobi_memory *memory;
    lobi_score_rules rules;
    double allies_until;
    lobi_score worst;
    bool is_flung; /* the agent is in the air above terrain, in a dodge */
    bool falls;    /* and the wish would take it down past a ledge */
} wish_outcomes;

static void score_outcome(wish_outcomes *o, const lobi_course *course)
{
    lobi_score score = LOBI_PERFECT_SCORE;
    const double unlisted_hit = lobi_add_dropped_threats(o->s, o->memory, course, o->s->agent->reaction);
    if (unlisted_hit < LOBI_NEVER) {
        lobi_add_hit(&score, unlisted_hit, 1, -1);
    }
    lobi_score_course(o->s, course, &o->rules, o->allies_until, &LOBI_WORST_SCORE, &score);
    o->worst = lobi_is_better(&o->worst, &score) ? score : o->worst;
}

/* Scores the outcome in which `wall` blocks the course. Returns where the agent then is at `time`. */
LOBI_NOINLINE lobi_vec score_blocked_outcome(wish_outcomes *o, const lobi_course *course, lobi_wall wall, double time)
{
    lobi_course blocked = *course;
    if (wall.time < LOBI_NEVER) {
        lobi_block_course(o->s->up, (double)lobi_round_down(wall.time), wall.normal, &blocked);
    }
    score_outcome(o, &blocked);
    return lobi_centre_at(&blocked, time);
}

/* Follows the wish over the terrain, and returns when it meets a ledge. If the agent is airborne and the wish drops
 * past a ledge, either the game meant that leap (may_drop), or a dodge caused it and must prevent the fall. */
static double walk_wish(wish_outcomes *o, const lobi_plan *plan, double until, lobi_course *course)
{
    lobi_scene *s = o->s;
    const double gap = 2 * LOBI_LEDGE_GAP * s->half_width;
    const lobi_edges edges = lobi_walk_plan(s, plan, until, gap, true, course);
    const bool is_leap = o->memory->status == LOB_NONE || o->memory->was_leaping != 0 || edges.drop == 0;
    s->terrain.may_drop = edges.drop < LOBI_NEVER && is_leap;
    o->memory->was_leaping = s->terrain.may_drop;
    o->is_flung = !is_leap && s->body.altitude > 0;
    o->falls = o->is_flung && edges.drop < LOBI_NEVER;
    return edges.blocked;
}

/* Scores the outcomes among walls and ledges. At a wall the agent may stop or slide, and a box may slip past. At a
 * ledge it may stop, fall, or hang on to the rim. Returns when the wish is first blocked, or LOBI_NEVER. If it is
 * blocked, a goal without an end gets one, where the wish would leave the agent. */
static double score_obstacle_outcomes(wish_outcomes *o, const lobi_plan *plan, lobi_course *course, lobi_goal *goal)
{
    lobi_scene *s = o->s;
    const double danger = lobi_min(lobi_max(goal->sweep_until, lobi_min(course->steady, o->allies_until)),
                                   lobi_max(s->lookahead, goal->span));
    const double until = s->terrain.exists ? lobi_until_landed(course, danger) : danger;
    const double ledge = s->terrain.exists ? walk_wish(o, plan, until, course) : LOBI_NEVER;
    lobi_wall wall = lobi_first_wall(s, course, (lobi_window){0, until}, 0);
    if (o->is_flung && wall.time < course->landed && !lobi_coasts_to_floor(s, lobi_min(course->landed, until))) {
        o->falls = true;
    }
    wall.normal = ledge < wall.time ? lobi_zero() : lobi_unit_or(lobi_perp_part(wall.normal, s->up), lobi_zero());
    const double time = lobi_min(wall.time, ledge);
    lobi_vec end = score_blocked_outcome(o, course, (lobi_wall){time, lobi_zero()}, goal->span);
    if (time == LOBI_NEVER) {
        return time;
    }
    if (!lobi_is_zero(wall.normal)) {
        end = score_blocked_outcome(o, course, wall, goal->span);
    }
    if (time == ledge || s->probe.status != LOB_OK) { /* if the sweeps ran out, the wall may not be real */
        score_outcome(o, course);
        lobi_follow_plan(&s->body, plan, course);
        score_outcome(o, course);
    } else if (s->excess_width > s->slop) {
        score_blocked_outcome(o, course, (lobi_wall){lobi_first_sure_wall(s, course, until).time, lobi_zero()}, 0);
    }
    if (!goal->has_end) {
        const lobi_vec back = lobi_unit_or(wall.normal, lobi_unit(lobi_scale(goal->velocity, -1)));
        set_goal_end(s, lobi_add_scaled(end, back, s->half_width / 2), true, goal);
    }
    return time;
}

lobi_score lobi_score_wish(lobi_scene *s, lobi_memory *memory, lobi_goal *goal)
{
    const lobi_controller *c = &s->controller;
    const bool is_dodging = memory->status != LOB_NONE;
    *goal = goal_of_wish(s, memory);
    /* Under fire, allies stop and swerve, so the agent looks ahead for them only as far as it needs to brake. */
    const double braking =
        lobi_time_to_reach(&s->body, lobi_zero()) + (c->lag + s->body.dash_steps) * c->step + 3 * c->dt;
    const double strictness = is_dodging ? LOBI_STRICT : LOBI_LENIENT; /* hysteresis for ending a dodge */
    const double dodged_until = lobi_min(DODGED_HORIZONS * s->horizon, LOBI_FLOAT_MAX);
    const lobi_score_rules rules = {strictness, dodged_until, .marks_dodged = true, .checks_cover = true};
    wish_outcomes o = {s, memory, rules, braking, LOBI_PERFECT_SCORE, false, false};
    const bool may_stop = goal->has_end && !lobi_is_zero(goal->velocity);
    const bool will_stop = may_stop && stop_distance(s) < LOBI_NEVER;
    lobi_plan plan = may_stop ? wish_until_goal(s, goal) : lobi_constant_plan(s->wish);
    lobi_course course;
    lobi_follow_plan(&s->body, &plan, &course);
    if (may_stop && !will_stop) { /* the post is only a guess, so the wish must be safe with and without a stop */
        score_outcome(&o, &course);
        plan = lobi_constant_plan(s->wish);
        lobi_follow_plan(&s->body, &plan, &course);
    }
    if (!s->has_walls) {
        score_outcome(&o, &course);
        return o.worst;
    }
    /* Turning and braking share one acceleration, so returning to the wish can swing wider than the plan would. A wall
     * within that swing counts as a near miss. So does a ledge that the agent would coast to before it stands. */
    const double settling = lobi_is_zero(goal->velocity) ? course.steady : 0;
    const bool swings = is_dodging && lobi_length(s->body.run) > c->floor_change;
    const double swing = swings ? lobi_max(lobi_time_to_reach(&s->body, goal->velocity), settling) : -1;
    const double blocked = score_obstacle_outcomes(&o, &plan, &course, goal);
    memory->wall_time = blocked < LOBI_NEVER ? lobi_round_down(blocked) : -1;
    if (blocked <= swing) {
        lobi_add_hit(&o.worst, blocked, 0, -1);
    }
    if (o.falls) { /* make a fall off a ledge score worse than any hit */
        lobi_add_hit(&o.worst, 0, LOB_STEER_MAX_THREATS, -1);
    }
    return o.worst;
}
