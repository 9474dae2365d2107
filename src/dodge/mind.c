/* Reads and ages an agent's memory. It also learns the controller's timing, by testing each possible timing against the
 * agent's last move, and where the agent's post is, by triangulating its wishes. */
#include "mind.h"

#include "../math/geometry.h"

/* Marks a mind that lob has written. Any word would do that is unlikely to be there by accident. */
#define MIND_MAGIC 0x6c6f6234U

/* The most controller steps in a tick that can be learnt. Each one more adds two timings to test. */
enum { MAX_SUBSTEPS = 16 };

typedef char memory_fits_in_a_mind[sizeof(lobi_memory) <= sizeof(lob_mind) ? 1 : -1];

static bool is_valid_plan(const lobi_plan *plan)
{
    bool is_valid =
        plan->count >= 0 && plan->count <= LOBI_MAX_MOVES && lobi_all_finite(plan->moves, sizeof plan->moves);
    for (int32_t i = 0; is_valid && i <= LOBI_MAX_MOVES; ++i) {
        is_valid = plan->moves[i].duration >= 0;
    }
    return is_valid;
}

static bool is_valid_memory(const lobi_memory *m)
{
    const lob_vec3 points[] = {m->anchor, m->swept_to, m->post, m->crossing, m->position};
    const lob_vec3 vectors[] = {m->velocity, m->wish, m->gradient, m->commands[0].velocity, m->commands[1].velocity};
    const float scalars[] = {m->dt,        m->wall_time,    m->invulnerable, m->plan.jump,
                             m->plan.dash, m->replan_timer, m->penalty,      m->under_fire};
    const lobi_timing *t = &m->timing;
    return m->magic == MIND_MAGIC && lobi_all_finite(points, sizeof points) &&
           lobi_all_finite(vectors, sizeof vectors) && lobi_all_finite(scalars, sizeof scalars) && m->dt >= 0 &&
           t->substeps > 0 && t->substeps <= MAX_SUBSTEPS && (t->is_late == 0 || t->is_late == 1) &&
           (m->status == LOB_NONE || m->status == LOB_OK || m->status == LOB_TRAPPED) && is_valid_plan(&m->plan) &&
           m->count >= 0 && m->count <= LOBI_MAX_SIGHTINGS;
}

void lobi_read_mind(const lob_mind *mind, lobi_memory *memory)
{
    const size_t head = offsetof(lobi_memory, sightings);
    memcpy(memory, mind, head);
    if (!is_valid_memory(memory)) {
        memset(memory, 0, head);
        memory->magic = MIND_MAGIC;
        memory->dt = -1;
        memory->dodged_index = -1;
        memory->timing = LOBI_IMMEDIATE_TIMING;
    }
    memcpy(memory->sightings, (const char *)mind + head, (size_t)memory->count * sizeof(lobi_sighting));
    memory->seen = 0;
}

void lobi_write_mind(lobi_memory *memory, lob_mind *mind)
{
    memory->count = memory->seen;
    memcpy(mind, memory, offsetof(lobi_memory, sightings) + (size_t)memory->count * sizeof(lobi_sighting));
}

/* ---- The controller's timing ---- */

/* Another timing is adopted only if it cuts the prediction error to this fraction. The test is strict, so that an error
 * from a shove, a wall, or a controller that lob only approximates is not mistaken for a change of timing. */
#define TIMING_RESIDUAL (1.0 / 32)

/* Returns how far the agent is from where a controller with this timing would have put it since the last call. An error
 * of velocity counts as the distance that it covers in a tick. */
static double timing_error(const lobi_memory *memory, const lob_agent *agent, lobi_timing timing)
{
    lobi_controller controller = lobi_controller_of(agent, (double)memory->dt, (lobi_timing){timing.substeps, 0});
    lobi_body body = lobi_body_of(agent, &controller);
    const lobi_vec run = body.run;
    body.position = lobi_sub(lobi_widen(memory->position), body.position);
    body.run = lobi_perp_part(lobi_widen(memory->velocity), controller.up);
    body.heading = lobi_unit_or(body.run, body.heading);
    body.rise = body.altitude = controller.gravity = 0;
    const lobi_plan plan = lobi_constant_plan(memory->commands[timing.is_late].velocity);
    for (int32_t i = 0; i < timing.substeps && body.steps < controller.substeps; ++i) {
        lobi_leg leg;
        lobi_take_leg(&body, &plan, controller.substeps - body.steps, &leg);
    }
    return lobi_length(lobi_perp_part(body.position, controller.up)) +
           lobi_length(lobi_sub(body.run, run)) * controller.dt;
}

/* Many controllers get a command a frame late, and take several steps a tick if the AI runs seldom. If the believed
 * timing mispredicts the last move, this tries the others. Each must halve the best error so far to take over. */
static void learn_timing(lobi_memory *memory, const lob_agent *agent)
{
    const bool was_steady = lobi_is_same(memory->commands[0].velocity, memory->commands[1].velocity) &&
                            lobi_is_same(memory->velocity, agent->self.body.velocity);
    const bool has_dashed = memory->was_dashing != 0 || memory->commands[0].dash != 0 || agent->dash.left > 0;
    /* Real friction differs most from lob's rule in a stop or a crawl, and then looks like a late command. */
    const lobi_vec asked = lobi_widen(memory->commands[memory->timing.is_late].velocity);
    const bool was_coasting = agent->damping > 0 && lobi_length(asked) <= (double)agent->speed / 4;
    if (memory->was_grounded == 0 || was_steady || has_dashed || was_coasting ||
        (double)memory->dt < LOBI_SHORTEST_TICK) {
        return;
    }
    const lobi_timing believed = memory->timing;
    const double distance = lobi_l1_norm(lobi_widen(agent->self.body.velocity)) * (double)memory->dt;
    const double rounding = LOBI_FLOAT_SLACK * (lobi_l1_norm(lobi_widen(memory->position)) + distance) +
                            4 * lobi_controller_of(agent, (double)memory->dt, believed).settled * (double)memory->dt;
    const double error = timing_error(memory, agent, believed);
    double to_beat = error > 4 * rounding ? lobi_max(TIMING_RESIDUAL * error, 1.5 * rounding) : 0;
    for (int32_t i = -1; i < 2 * MAX_SUBSTEPS && to_beat > rounding; ++i) {
        const lobi_timing other = i < 0 ? (lobi_timing){believed.substeps, 1 - believed.is_late}
                                        : (lobi_timing){1 + i / 2, (believed.is_late + i) % 2};
        const double other_error = timing_error(memory, agent, other);
        memory->timing = other_error < to_beat ? other : memory->timing;
        to_beat = lobi_min(other_error / 2, to_beat);
    }
}

/* ---- Where the wish leads ---- */

/* Returns where the lines of this wish and the last intersect, or the agent's position if that point is behind it. */
static lobi_vec crossing_of_wishes(const lobi_memory *memory, const lob_agent *agent)
{
    const lobi_vec up = lobi_plane_normal(agent->up);
    const lobi_vec position = lobi_widen(agent->self.body.position);
    const lobi_vec wish = lobi_perp_part(lobi_widen(agent->wish), up);
    const lobi_vec before = lobi_perp_part(lobi_widen(memory->wish), up);
    const lobi_vec turn = lobi_cross(wish, before);
    const double time = lobi_dot(lobi_cross(lobi_sub(lobi_widen(memory->position), position), before), turn) /
                        (lobi_length2(turn) + LOBI_MIN_LENGTH);
    return lobi_add_scaled(position, wish, lobi_clamp(time, 0, LOBI_FLOAT_MAX));
}

/* Guesses the agent's post: the point where it means to stop. The agent is at its post if the wish is zero or reverses.
 * During a dodge, successive wishes point at the post from different places, so a steady intersection of their lines is
 * the post. The guess is dropped once the wish points away from it. */
static void learn_post(lobi_memory *memory, const lob_agent *agent)
{
    const lobi_vec wish = lobi_widen(agent->wish);
    const lobi_vec position = lobi_widen(agent->self.body.position);
    const double pace = lobi_length(wish);
    if (pace <= LOBI_STANDING_WISH * (double)agent->speed) {
        memory->post = agent->self.body.position;
        memory->has_post = memory->has_visited = 1;
    } else if (lobi_dot(wish, lobi_widen(memory->wish)) < 0) {
        memory->post = memory->position;
        memory->has_post = memory->has_visited = 1;
    } else if (memory->has_post != 0) {
        const lobi_vec ahead = lobi_add_scaled(position, lobi_widen(agent->self.body.velocity), (double)memory->dt);
        memory->has_post = lobi_dot(wish, lobi_sub(lobi_widen(memory->post), ahead)) > 0;
    }
    if (memory->status != LOB_NONE && !lobi_is_same(agent->wish, memory->wish)) {
        const lobi_vec crossing = crossing_of_wishes(memory, agent);
        const double step2 = lobi_length2(lobi_sub(position, lobi_widen(memory->position)));
        const bool stays = lobi_length2(lobi_sub(crossing, lobi_widen(memory->crossing))) < step2 / 64;
        memory->crossing = lobi_to_vec3(crossing);
        if (stays) {
            const double moved = lobi_length(lobi_sub(crossing, lobi_widen(memory->post)));
            memory->has_visited =
                memory->has_post != 0 && memory->has_visited != 0 && moved <= lobi_bounding_radius(&agent->self.shape);
            memory->post = memory->crossing;
            memory->has_post = 1;
        }
    }
}

/* ---- Time ---- */

/* Rounds down, and takes a thousandth of a frame as nothing, so that rounding never makes a timer a frame late. */
static float count_down(float time, float dt)
{
    const double left = lobi_finite(time) ? (double)time - (double)dt : 0;
    return left > LOBI_TINY(10) * (double)dt ? lobi_round_down(left) : 0;
}

/* Removes the elapsed time from the start of the plan. A move that followed the old wish follows the new one. */
static void age_plan(lobi_memory *memory, lob_vec3 wish, float dt)
{
    lobi_plan *plan = &memory->plan;
    double elapsed = (double)dt;
    int32_t count = 0;
    /* Once the move to the goal has begun, it becomes a fixed move. Aimed anew at each call, it would curve. */
    plan->count += plan->count == 0 && plan->resumes != 0 && plan->moves->duration < LOB_FOREVER;
    for (int32_t i = 0; i < plan->count; ++i) {
        const lobi_move move = plan->moves[i];
        const double left = (double)move.duration - elapsed;
        const bool follows = lobi_is_same(move.velocity, memory->wish) && !lobi_is_zero(lobi_widen(move.velocity));
        plan->moves[count] = (lobi_move){follows ? wish : move.velocity, lobi_to_float(lobi_max(left, 0))};
        count += left > LOBI_TINY(10) * (double)dt;
        elapsed = lobi_max(-left, 0);
    }
    plan->count = count;
    const bool has_jumped = dt > 0 && memory->commands[0].jump != 0;
    const bool has_dashed = dt > 0 && memory->commands[0].dash != 0;
    plan->jump = plan->jump < 0 || has_jumped ? LOBI_NOT_PLANNED : count_down(plan->jump, dt);
    plan->dash = plan->dash < 0 || has_dashed ? LOBI_NOT_PLANNED : count_down(plan->dash, dt);
}

void lobi_age_memory(lobi_memory *memory, const lob_agent *agent, float dt)
{
    const float elapsed = memory->dt > 0 ? memory->dt : 0;
    learn_timing(memory, agent);
    learn_post(memory, agent);
    if (memory->status != LOB_NONE) {
        age_plan(memory, agent->wish, elapsed);
    }
    for (int32_t i = 0; i < memory->count; ++i) {
        memory->sightings[i].delay = count_down(memory->sightings[i].delay, elapsed);
    }
    memory->replan_timer = count_down(memory->replan_timer, elapsed);
    memory->invulnerable = count_down(memory->invulnerable, elapsed);
    memory->under_fire = count_down(memory->under_fire, elapsed);
    memory->dt = dt;
    memory->wall_time = -1;
}

void lobi_remember_command(lobi_memory *memory, const lob_agent *agent, const lobi_body *body, lobi_command command)
{
    memory->position = agent->self.body.position;
    memory->velocity = agent->self.body.velocity;
    memory->wish = agent->wish;
    memory->gradient = lobi_to_vec3(body->gradient);
    memory->commands[1] = memory->commands[0];
    memory->commands[0] = command;
    memory->was_grounded = body->altitude == 0;
    memory->was_dashing = body->dash_steps > 0;
    /* Invulnerability may outlast a dash. Save it only in the dash's last tick, since the game may cancel both. */
    memory->invulnerable = body->dash_steps <= body->controller->substeps ? lobi_saturate(body->invulnerable.until) : 0;
}
