/* lob_steer, a receding-horizon planner. Start reading at choose_dodge(). Each call:
 * 1. ages the agent's memory (mind.c), and lists the threats that the agent knows of (perception.c);
 * 2. scores the wish, which is the velocity that the game wants (wish.c), and follows the wish if it is safe;
 * 3. otherwise scores the last call's plan again (score.h), and may search for a better plan (search.c);
 * 4. returns the first tick of the best plan, and keeps that plan for the next call.
 *
 * A plan is a few moves, each a velocity held for a time, and perhaps a jump, a crouch or a dash. A course is the path
 * that a plan gives the agent. Both are in body/body.h. All work spends from the call's budget: see motion/work.h. */
#include "search.h"
#include "sidestep.h"

/* In seconds: the least and the most time between two thorough searches, unless the plan gets worse. */
#define MIN_REPLAN_TIME 0.1
#define MAX_REPLAN_TIME 1.0

/* In seconds. The time between thorough searches is this divided by the time that the plan loses against the wish, so a
 * worse plan is replanned sooner. Tuned for the time to cross a minefield, against the CPU time in a swarm. */
#define LOSS_PER_REPLAN 0.1

/* Fills in the scene's floor and threats. Returns false if there is no threat, and no dodge to finish. */
LOBI_NOINLINE bool perceive_scene(lobi_scene *s, lobi_memory *memory)
{
    lob_scan_hit nearby[LOB_STEER_MAX_THREATS];
    const int32_t count = lobi_gather_shots(s, memory, nearby);
    if (count == 0 && s->agent->missile_count == 0 && memory->status == LOB_NONE) {
        return false;
    }
    s->self = lobi_find_self(s->probe.world, s->body.position);
    lobi_survey_floor(s, memory); /* before the shots, which may burst on the floor */
    lobi_notice_shots(s, memory, nearby, count);
    return s->count > 0 || s->has_overflow || s->agent->missile_count > 0 || memory->status != LOB_NONE;
}

/* Sets where the dodge began (the anchor), and how far a plan may stray from there (the reach). If the agent cannot
 * brake within agent.reach, the reach grows to fit the stop. */
LOBI_NOINLINE void set_goal_reach(const lobi_scene *s, lobi_memory *memory, lobi_goal *goal)
{
    const lobi_vec start = memory->status == LOB_NONE ? s->body.position : lobi_widen(memory->anchor);
    const lobi_vec heading = lobi_goal_heading(goal);
    goal->anchor = lobi_add_scaled(start, heading, lobi_dot(lobi_sub(s->body.position, start), heading));
    goal->reach = lobi_limit_or_none(s->agent->reach);
    memory->anchor = lobi_to_vec3(goal->anchor);
    const double braking =
        lobi_length(s->body.run) * (lobi_time_to_reach(&s->body, lobi_zero()) + 2 * s->controller.dt);
    if (lobi_length(lobi_sub(s->body.position, goal->anchor)) + braking > goal->reach) {
        const lobi_plan stop = lobi_empty_plan();
        lobi_course course;
        lobi_follow_plan(&s->body, &stop, &course);
        goal->reach = lobi_max(goal->reach, lobi_reach_of_course(s, goal, &course) * (1 + LOBI_FLOAT_SLACK));
    }
}

/* Scores the last call's plan again. Threats that hit it join s->dodged, so new plans must clear them for good. */
LOBI_NOINLINE lobi_scored_plan rescore_kept_plan(lobi_scene *s, lobi_memory *memory, const lobi_goal *goal)
{
    const lobi_score_rules rules = {LOBI_LENIENT,         LOBI_FLOAT_MAX,    .marks_dodged = true,
                                    .checks_cover = true, .may_slide = true, .yields = true};
    lobi_course course;
    lobi_scored_plan kept = {.plan = memory->plan};
    kept.score = lobi_estimate_plan(s, goal, &kept.plan, rules, &LOBI_WORST_SCORE, &course);
    if (kept.score.harm < LOBI_NEVER && lobi_needs_verifying(s)) {
        /* The level stands still, so the moves are swept again only if the agent has strayed from them. */
        const lobi_vec end = lobi_centre_at(&course, lobi_plan_end_time(s, &kept.plan, &course));
        const double strayed = lobi_length(lobi_perp_part(lobi_sub(end, lobi_widen(memory->swept_to)), s->up));
        const bool is_swept = memory->is_swept != 0 && strayed <= LOBI_WALL_GAP * s->half_width / 2;
        memory->swept_to = is_swept ? memory->swept_to : lobi_to_vec3(end);
        lobi_verify_plan(s, memory, goal, rules, is_swept, &kept, &course);
    }
    return kept;
}

static float time_until_replan(const lobi_goal *goal, const lobi_score *score)
{
    const double seconds_lost = (score->loss + lobi_total_penalty(score) / 16) * goal->span;
    const double time = score->harm > 0 ? 0 : LOSS_PER_REPLAN / (seconds_lost + LOBI_MIN_LENGTH);
    return (float)lobi_clamp(time, MIN_REPLAN_TIME, MAX_REPLAN_TIME);
}

/* Takes the better of the wish and the kept plan, tries to improve on it, and stores the result in the memory. The
 * search is thorough if that plan has just got worse or the timer has run out. Otherwise a plan that is hit gets a
 * quick search, and a safe plan gets none. */
static lob_status choose_plan(lobi_scene *s, lobi_memory *memory, const lobi_goal *goal, const lobi_score *wish)
{
    lobi_scored_plan best = {.plan = lobi_constant_plan(s->wish), .score = *wish};
    bool is_wish = true;
    if (memory->status != LOB_NONE) {
        const lobi_scored_plan kept = rescore_kept_plan(s, memory, goal);
        is_wish = !lobi_is_better(&kept.score, wish);
        best = is_wish ? best : kept;
    }
    const bool got_worse = best.score.harm > 0
                               ? memory->status != LOB_TRAPPED
                               : lobi_total_penalty(&best.score) > (double)memory->penalty + LOBI_TINY(8);
    const bool is_thorough = got_worse || memory->replan_timer <= 0;
    if (is_thorough && goal->pace > 0 && wish->slot >= 0 && !s->has_overflow &&
        lobi_is_lingering(s, s->threats[wish->slot].index)) {
        lobi_notice_lingering(s, memory);
    }
    if (is_thorough || best.score.harm > 0) {
        is_wish = !lobi_search_plans(s, memory, goal, wish, is_thorough, &best) && is_wish;
        memory->replan_timer = is_thorough ? time_until_replan(goal, &best.score) : memory->replan_timer;
    }
    memory->plan = best.plan;
    memory->penalty = (float)lobi_total_penalty(&best.score);
    memory->is_swept = !is_wish && !best.score.slides;
    return best.score.harm > 0 ? LOB_TRAPPED : is_wish ? LOB_NONE : LOB_OK;
}

/* Returns lob_steer's status. Unless that is LOB_NONE, it writes the threat to dodge, and the plan is in the memory. */
static lob_status choose_dodge(lobi_scene *s, lobi_memory *memory, int32_t *threat)
{
    if (!perceive_scene(s, memory)) {
        memory->penalty = 0;
        return LOB_NONE;
    }
    const int32_t dodged = lobi_find_dodged(s, memory);
    if (dodged >= 0) { /* before the wish is scored, so that this shot counts even beyond the horizon */
        lobi_mark_dodged(s, dodged);
    }
    lobi_goal goal;
    const lobi_score wish = lobi_score_wish(s, memory, &goal);
    if (lobi_is_untouched(&wish)) {
        memory->penalty = 0;
        return LOB_NONE;
    }
    if (wish.threat >= 0 && wish.threat < s->shot_count && wish.threat != dodged) {
        lobi_mark_dodged(s, wish.threat);
    }
    set_goal_reach(s, memory, &goal);
    const lob_status status = choose_plan(s, memory, &goal, &wish);
    *threat = status == LOB_NONE ? -1 : wish.threat;
    return status;
}

static void attach_threats(lobi_scene *s, const lobi_grid *grid, const uint32_t *ids)
{
    s->grid = grid;
    s->ids = ids;
    s->horizon = grid != NULL ? (double)grid->horizon : 0;
    s->shots = grid != NULL ? grid->projectiles : NULL;
    s->shot_count = grid != NULL ? grid->count : 0;
    lobi_prepare_missiles(s);
    s->lookahead = lobi_max(s->horizon, s->missile_time);
}

/* Records which shot is being dodged. Each new one that explodes adds to the under_fire timer. */
static void remember_dodged(const lobi_scene *s, int32_t threat, lobi_memory *memory)
{
    const bool is_shot = threat >= 0 && threat < s->shot_count;
    const uint32_t id = is_shot ? lobi_shot_id(s, threat) : 0;
    const bool explodes = is_shot && (s->shots[threat].blast > 0 || lobi_is_blast(&s->shots[threat]));
    if (explodes && (memory->dodged_index < 0 || id != memory->dodged_id)) {
        memory->under_fire =
            (float)lobi_min((double)memory->under_fire, 2 * (double)LOBI_FIRE_MEMORY) + LOBI_FIRE_MEMORY;
    }
    memory->dodged_index = is_shot ? threat : -1;
    memory->dodged_id = id;
}

lob_steering lob_steer(const lob_agent *agent, lob_mind *mind, const lob_scan *threats, const uint32_t *ids,
                       const lob_world *world, float dt)
{
    const lob_status refusal = mind == NULL ? LOB_BAD_ARGUMENT : threats != NULL ? threats->refusal : LOB_OK;
    const lob_status checked = lobi_first_error(lobi_first_error(lobi_check_agent(agent), refusal),
                                                lobi_first_error(lobi_check_world(world), lobi_check_tick(dt)));
    if (checked < 0) {
        return (lob_steering){.status = checked};
    }
    lobi_memory memory;
    lobi_scene s;
    lobi_read_mind(mind, &memory);
    lobi_age_memory(&memory, agent, dt);
    lobi_prepare_scene(&s, agent, &memory, world);
    attach_threats(&s, threats != NULL ? threats->grid : NULL, ids);
    int32_t threat = -1;
    const lob_status status = choose_dodge(&s, &memory, &threat);
    if (s.probe.status < 0 || s.force_status < 0) {
        return (lob_steering){.status = lobi_first_error(s.probe.status, s.force_status)};
    }
    const bool is_dodging = status != LOB_NONE;
    const lobi_command command =
        is_dodging ? lobi_first_command(&s.controller, &memory.plan) : (lobi_command){s.wish, 0, 0};
    memory.status = status;
    remember_dodged(&s, threat, &memory);
    lobi_remember_command(&memory, agent, &s.body, command);
    lobi_write_mind(&memory, mind);
    const bool crouches = is_dodging && memory.plan.crouches != 0;
    return (lob_steering){status, command.velocity, command.jump, crouches, threat, command.dash};
}

lob_list lob_steer_path(const lob_agent *agent, const lob_mind *mind, lob_leg *legs, int32_t capacity)
{
    const lob_status status =
        lobi_first_error(lobi_first_error(lobi_check_agent(agent), mind != NULL ? LOB_OK : LOB_BAD_ARGUMENT),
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
    const lobi_plan plan = memory.status != LOB_NONE ? memory.plan : lobi_constant_plan(memory.commands[0].velocity);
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
