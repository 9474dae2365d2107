/* lob_steer. Each call scores the wish, then the plan that it kept, and searches for a better one if that is worth it.
 */
#include "search.h"

/* In seconds: the least and the most time between two thorough searches, while nothing new goes wrong. */
#define SOONEST_REVIEW 0.1
#define LATEST_REVIEW 1.0

/* A plan that gives up this many seconds of running is reviewed once a second, and a costlier one more often. Tuned for
 * the time to cross a minefield, against the cost in a swarm. */
#define LOSS_A_REVIEW 0.1

typedef struct decision {
    lob_status status;
    int32_t threat;
} decision;

/* Returns whether there is anything to think about. */
LOBI_NOINLINE bool look_around(lobi_scene *s, lobi_memory *memory)
{
    lob_scan_hit nearby[LOB_STEER_MAX_THREATS];
    const int32_t count = lobi_gather_shots(s, memory, nearby);
    if (count == 0 && s->agent->missile_count == 0 && memory->status == LOB_NONE) {
        return false;
    }
    s->self = lobi_self_in(s->probe.world, s->body.position);
    lobi_survey_floor(s, memory);
    lobi_notice_shots(s, memory, nearby, count);
    return s->count > 0 || s->has_forgotten || s->agent->missile_count > 0 || memory->status != LOB_NONE;
}

/* The reach counts from where the dodge began. For one who moves, that place slides along with it. */
LOBI_NOINLINE void set_reach(const lobi_scene *s, lobi_memory *memory, lobi_goal *goal)
{
    const lobi_vec start = memory->status == LOB_NONE ? s->body.position : lobi_widen(memory->start);
    const lobi_vec line = goal->pace > 0 ? lobi_scale(goal->velocity, 1 / goal->pace) : lobi_zero();
    goal->start = lobi_add_scaled(start, line, lobi_dot(lobi_sub(s->body.position, start), line));
    goal->reach = lobi_limit_or_none(s->agent->reach);
    memory->start = lobi_narrow(goal->start);
    const double braking =
        lobi_length(s->body.run) * (lobi_time_to_reach(&s->body, lobi_zero()) + 2 * s->controller.dt);
    if (lobi_length(lobi_sub(s->body.position, goal->start)) + braking > goal->reach) {
        const lobi_plan stop = lobi_empty_plan();
        lobi_course course;
        lobi_follow_plan(&s->body, &stop, &course);
        goal->reach = lobi_max(goal->reach, lobi_reach_of_course(s, goal, &course) * (1 + LOBI_FLOAT_SLACK));
    }
}

/* Scores the last call's plan again, and marks what now hits it as dodged. */
LOBI_NOINLINE lobi_scored_plan kept_plan(lobi_scene *s, lobi_memory *memory, const lobi_goal *goal)
{
    const lobi_rules rules = {
        1, LOBI_FLOAT_MAX, .marks_dodged = true, .seeks_cover = true, .may_slide = true, .makes_way = true};
    lobi_course course;
    lobi_scored_plan kept = {memory->plan, LOBI_NO_SCORE};
    kept.score = lobi_estimate(s, goal, &kept.plan, rules, &LOBI_NO_SCORE, &course);
    if (kept.score.harm < LOBI_NEVER && (s->has_walls || s->has_forgotten)) {
        /* The level stands still, so the moves are swept again only if the agent has strayed from them. */
        const lobi_vec end = lobi_end_of_plan(s, &kept.plan, &course);
        const double strayed = lobi_length(lobi_flatten(lobi_sub(end, lobi_widen(memory->swept_to)), s->up));
        const bool is_swept = memory->is_swept != 0 && strayed <= LOBI_WALL_GAP * s->half_width / 2;
        memory->swept_to = is_swept ? memory->swept_to : lobi_narrow(end);
        lobi_verify(s, memory, goal, rules, is_swept, &kept, &course);
    }
    return kept;
}

static float time_to_review(const lobi_goal *goal, const lobi_score *score)
{
    const double seconds_lost = (score->loss + lobi_price_of(score) / 16) * goal->span;
    const double time = score->harm > 0 ? 0 : LOSS_A_REVIEW / (seconds_lost + LOBI_MIN_LENGTH);
    return (float)lobi_clamp(time, SOONEST_REVIEW, LATEST_REVIEW);
}

/* For an agent whose wish is not clear of all threats. It leaves the best plan in the memory. */
static lob_status choose_plan(lobi_scene *s, lobi_memory *memory, const lobi_goal *goal, const lobi_score *wish)
{
    lobi_scored_plan best = {lobi_steady_plan(s->wish), *wish};
    bool is_wish = true;
    if (memory->status != LOB_NONE) {
        const lobi_scored_plan kept = kept_plan(s, memory, goal);
        is_wish = !lobi_is_better(&kept.score, wish);
        best = is_wish ? best : kept;
    }
    const bool is_worse = best.score.harm > 0 ? memory->status != LOB_TRAPPED
                                              : lobi_price_of(&best.score) > (double)memory->price + LOBI_TINY(8);
    const bool is_thorough = is_worse || memory->review <= 0;
    if (is_thorough && goal->pace > 0 && wish->place >= 0 && !s->has_forgotten &&
        lobi_lingers(s, s->threats[wish->place].index)) {
        lobi_notice_lingering(s, memory);
    }
    if (is_thorough || best.score.harm > 0) {
        is_wish = !lobi_search_plans(s, memory, goal, wish, is_thorough, &best) && is_wish;
        memory->review = is_thorough ? time_to_review(goal, &best.score) : memory->review;
    }
    memory->plan = best.plan;
    memory->price = (float)lobi_price_of(&best.score);
    memory->is_swept = !is_wish && best.score.harm == 0; /* one that is harmed may slide along a wall */
    return best.score.harm > 0 ? LOB_TRAPPED : is_wish ? LOB_NONE : LOB_OK;
}

static decision decide(lobi_scene *s, lobi_memory *memory)
{
    const decision carry_on = {LOB_NONE, -1};
    if (!look_around(s, memory)) {
        memory->price = 0;
        return carry_on;
    }
    const int32_t dodged = lobi_find_dodged(s, memory);
    if (dodged >= 0) {
        lobi_mark_dodged(s, dodged);
    }
    lobi_goal goal;
    const lobi_score wish = lobi_score_wish(s, memory, &goal);
    if (wish.last_hit < 0) {
        memory->price = 0;
        return carry_on;
    }
    if (wish.threat >= 0 && wish.threat < s->shot_count && wish.threat != dodged) {
        lobi_mark_dodged(s, wish.threat);
    }
    set_reach(s, memory, &goal);
    const lob_status status = choose_plan(s, memory, &goal, &wish);
    return status == LOB_NONE ? carry_on : (decision){status, wish.threat};
}

static void take_threats(lobi_scene *s, const lobi_grid *grid, const uint32_t *ids)
{
    s->grid = grid;
    s->ids = ids;
    s->horizon = grid != NULL ? (double)grid->horizon : 0;
    s->shots = grid != NULL ? grid->projectiles : NULL;
    s->shot_count = grid != NULL ? grid->count : 0;
    lobi_prepare_missiles(s);
    s->foresight = lobi_max(s->horizon, s->missile_time);
}

lob_steering lob_steer(const lob_agent *agent, lob_mind *mind, const lob_scan *threats, const uint32_t *ids,
                       const lob_world *world, float dt)
{
    const lob_status refusal = mind == NULL ? LOB_BAD_ARGUMENT : threats != NULL ? threats->refusal : LOB_OK;
    const lob_status status =
        lobi_both(lobi_both(lobi_check_agent(agent), refusal), lobi_both(lobi_check_world(world), lobi_check_tick(dt)));
    if (status < 0) {
        return (lob_steering){.status = status};
    }
    lobi_memory memory;
    lobi_scene s;
    lobi_read_mind(mind, &memory);
    lobi_age_memory(&memory, agent, dt);
    lobi_prepare_scene(&s, agent, &memory, world);
    take_threats(&s, threats != NULL ? threats->grid : NULL, ids);
    const decision d = decide(&s, &memory);
    if (s.probe.status < 0 || s.fault < 0) {
        return (lob_steering){.status = lobi_both(s.probe.status, s.fault)};
    }
    const bool is_dodging = d.status != LOB_NONE;
    const lobi_command command =
        is_dodging ? lobi_first_command(&s.controller, &memory.plan) : (lobi_command){s.wish, 0, 0};
    memory.status = d.status;
    memory.dodged_index = d.threat < s.shot_count ? d.threat : -1;
    memory.dodged = memory.dodged_index >= 0 ? lobi_id_of(&s, d.threat) : 0;
    lobi_remember_command(&memory, agent, &s.body, command);
    lobi_write_mind(&memory, mind);
    const bool crouches = is_dodging && memory.plan.crouches != 0;
    return (lob_steering){d.status, command.velocity, command.jump, crouches, d.threat, command.dash};
}

lob_list lob_steer_path(const lob_agent *agent, const lob_mind *mind, lob_leg *legs, int32_t capacity)
{
    const lob_status status = lobi_both(lobi_both(lobi_check_agent(agent), mind != NULL ? LOB_OK : LOB_BAD_ARGUMENT),
                                        lobi_check_array(legs, capacity));
    if (status < 0) {
        return lobi_no_list(status);
    }
    lobi_memory memory;
    lobi_read_mind(mind, &memory);
    if (memory.dt < 0) {
        return lobi_no_list(LOB_NONE);
    }
    lobi_controller controller = lobi_controller_of(agent, (double)memory.dt, memory.timing);
    controller.pending = memory.commands[1];
    lobi_body body = lobi_body_of(agent, &controller);
    if (memory.was_grounded != 0 && (body.altitude > 0 || !lobi_is_zero(lobi_widen(memory.gradient)))) {
        body.altitude = body.rise = 0;
    }
    lobi_set_floor(&body, lobi_widen(memory.gradient), body.altitude);
    const lobi_plan plan = memory.status != LOB_NONE ? memory.plan : lobi_steady_plan(memory.commands[0].velocity);
    lobi_course course;
    lobi_follow_plan(&body, &plan, &course);
    if (memory.status == LOB_NONE && memory.wall_time >= 0) {
        lobi_block_course(controller.up, (double)memory.wall_time, lobi_zero(), &course);
    }
    lobi_leg_writer writer = {.legs = legs, .capacity = capacity};
    for (int32_t i = 0; i < course.count; ++i) {
        lobi_write_leg(&writer, &course.legs[i], NULL);
    }
    return lobi_legs_written(&writer);
}
