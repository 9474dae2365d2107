/* Reads and ages an agent's memory. From one call to the next it also learns how the controller is timed, and where the
 * agent's post is. */
#include "mind.h"

#include "../math/geometry.h"

/* Any word would do that is unlikely to be there by accident. */
#define SEAL 0x6c6f6234U

enum { MAX_SUBSTEPS = 16 };

typedef char memory_fits_in_a_mind[sizeof(lobi_memory) <= sizeof(lob_mind) ? 1 : -1];

static bool is_sound_plan(const lobi_plan *plan)
{
    bool is_sound =
        plan->count >= 0 && plan->count <= LOBI_MAX_MOVES && lobi_all_finite(plan->moves, sizeof plan->moves);
    for (int32_t i = 0; is_sound && i <= LOBI_MAX_MOVES; ++i) {
        is_sound = plan->moves[i].duration >= 0;
    }
    return is_sound;
}

static bool makes_sense(const lobi_memory *m)
{
    const lob_vec3 floats[] = {m->start,
                               m->swept_to,
                               m->post,
                               m->crossing,
                               m->position,
                               m->velocity,
                               m->wish,
                               m->gradient,
                               m->commands[0].velocity,
                               m->commands[1].velocity,
                               {m->dt, m->wall_time, m->invulnerable},
                               {m->plan.jump, m->plan.dash, m->review},
                               {m->price, 0, 0}};
    const lobi_timing *t = &m->timing;
    return m->seal == SEAL && lobi_all_finite(floats, sizeof floats) && m->dt >= 0 && t->substeps > 0 &&
           t->substeps <= MAX_SUBSTEPS && (t->is_late == 0 || t->is_late == 1) &&
           (m->status == LOB_NONE || m->status == LOB_OK || m->status == LOB_TRAPPED) && is_sound_plan(&m->plan) &&
           m->count >= 0 && m->count <= LOBI_MAX_SIGHTINGS;
}

void lobi_read_mind(const lob_mind *mind, lobi_memory *memory)
{
    const size_t head = offsetof(lobi_memory, sightings);
    memcpy(memory, mind, head);
    if (!makes_sense(memory)) {
        memset(memory, 0, head);
        memory->seal = SEAL;
        memory->dt = -1;
        memory->timing = LOBI_PROMPT;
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

/* Another timing is believed if it leaves only this fraction of the error. A shove, a wall, or a controller that lob
 * only approximates fits none so well. */
#define UNEXPLAINED (1.0 / 32)

/* How far the agent is from where such a controller would have put it since the last call. A wrong velocity counts as
 * the distance that it makes in a tick. */
static double prediction_error(const lobi_memory *memory, const lob_agent *agent, lobi_timing timing)
{
    lobi_controller controller = lobi_controller_of(agent, (double)memory->dt, (lobi_timing){timing.substeps, 0});
    lobi_body body = lobi_body_of(agent, &controller);
    const lobi_vec run = body.run;
    body.position = lobi_sub(lobi_widen(memory->position), body.position);
    body.run = lobi_flatten(lobi_widen(memory->velocity), controller.up);
    body.heading = lobi_unit_or(body.run, body.heading);
    body.rise = body.altitude = controller.gravity = 0;
    const lobi_plan plan = lobi_steady_plan(memory->commands[timing.is_late].velocity);
    for (int32_t i = 0; i < timing.substeps && body.steps < controller.substeps; ++i) {
        lobi_leg leg;
        lobi_take_leg(&body, &plan, controller.substeps - body.steps, &leg);
    }
    return lobi_length(lobi_flatten(body.position, controller.up)) +
           lobi_length(lobi_sub(body.run, run)) * controller.dt;
}

/* Many controllers get a command a frame late, and an AI that thinks seldom has its controller take several steps a
 * tick. */
static void learn_timing(lobi_memory *memory, const lob_agent *agent)
{
    const bool was_steady = lobi_is_same(memory->commands[0].velocity, memory->commands[1].velocity) &&
                            lobi_is_same(memory->velocity, agent->self.body.velocity);
    const bool has_dashed = memory->was_dashing != 0 || memory->commands[0].dash != 0 || agent->dash.left > 0;
    /* Real friction differs most from lob's rule in a stop or a crawl, and then looks like a late answer. */
    const lobi_vec asked = lobi_widen(memory->commands[memory->timing.is_late].velocity);
    const bool was_coasting = agent->damping > 0 && lobi_length(asked) <= (double)agent->speed / 4;
    if (memory->was_grounded == 0 || was_steady || has_dashed || was_coasting ||
        (double)memory->dt < LOBI_SHORTEST_TICK) {
        return;
    }
    const lobi_timing believed = memory->timing;
    const double way = lobi_size(lobi_widen(agent->self.body.velocity)) * (double)memory->dt;
    const double rounding = LOBI_FLOAT_SLACK * (lobi_size(lobi_widen(memory->position)) + way) +
                            4 * lobi_controller_of(agent, (double)memory->dt, believed).settled * (double)memory->dt;
    const double error = prediction_error(memory, agent, believed);
    double least = error > 4 * rounding ? lobi_max(UNEXPLAINED * error, 1.5 * rounding) : 0;
    for (int32_t i = -1; i < 2 * MAX_SUBSTEPS && least > rounding; ++i) {
        const lobi_timing other = i < 0 ? (lobi_timing){believed.substeps, 1 - believed.is_late}
                                        : (lobi_timing){1 + i / 2, (believed.is_late + i) % 2};
        const double left = prediction_error(memory, agent, other);
        memory->timing = left < least ? other : memory->timing;
        least = lobi_min(left / 2, least);
    }
}

/* ---- Where the wish leads ---- */

/* Where the wish of this call crosses that of the last. If they do not, that is the agent's own place. */
static lobi_vec crossing_of_wishes(const lobi_memory *memory, const lob_agent *agent)
{
    const lobi_vec up = lobi_plane_normal(agent->up);
    const lobi_vec position = lobi_widen(agent->self.body.position);
    const lobi_vec wish = lobi_flatten(lobi_widen(agent->wish), up);
    const lobi_vec before = lobi_flatten(lobi_widen(memory->wish), up);
    const lobi_vec turn = lobi_cross(wish, before);
    const double time = lobi_dot(lobi_cross(lobi_sub(lobi_widen(memory->position), position), before), turn) /
                        (lobi_square(turn) + LOBI_MIN_LENGTH);
    return lobi_add_scaled(position, wish, lobi_clamp(time, 0, LOBI_FLOAT_MAX));
}

/* The wish is zero at a guard's post, or turns round there. And while the agent dodges, each wish points at the same
 * place from a new angle. A post is left for good once the wish leads on past it. */
static void learn_post(lobi_memory *memory, const lob_agent *agent)
{
    const lobi_vec wish = lobi_widen(agent->wish);
    const lobi_vec position = lobi_widen(agent->self.body.position);
    const double pace = lobi_length(wish);
    if (pace <= LOBI_STANDING * (double)agent->speed) {
        memory->post = agent->self.body.position;
        memory->has_post = memory->has_stood = 1;
    } else if (lobi_dot(wish, lobi_widen(memory->wish)) < 0) {
        memory->post = memory->position;
        memory->has_post = memory->has_stood = 1;
    } else if (memory->has_post != 0) {
        const lobi_vec ahead = lobi_add_scaled(position, lobi_widen(agent->self.body.velocity), (double)memory->dt);
        memory->has_post = lobi_dot(wish, lobi_sub(lobi_widen(memory->post), ahead)) > 0;
    }
    if (memory->status != LOB_NONE && !lobi_is_same(agent->wish, memory->wish)) {
        const lobi_vec crossing = crossing_of_wishes(memory, agent);
        const double step2 = lobi_square(lobi_sub(position, lobi_widen(memory->position)));
        const bool stays = lobi_square(lobi_sub(crossing, lobi_widen(memory->crossing))) < step2 / 64;
        memory->crossing = lobi_narrow(crossing);
        if (stays) {
            const double moved = lobi_length(lobi_sub(crossing, lobi_widen(memory->post)));
            memory->has_stood =
                memory->has_post != 0 && memory->has_stood != 0 && moved <= lobi_bounding_radius(&agent->self.shape);
            memory->post = memory->crossing;
            memory->has_post = 1;
        }
    }
}

/* ---- Time ---- */

/* Rounding never makes a reaction a frame late: each step rounds down, and a thousandth of a frame counts as nothing.
 */
static float count_down(float time, float dt)
{
    const double left = lobi_finite(time) ? (double)time - (double)dt : 0;
    return left > LOBI_TINY(10) * (double)dt ? lobi_round_down(left) : 0;
}

/* A move that followed the wish goes on following it. */
static void age_plan(lobi_memory *memory, lob_vec3 wish, float dt)
{
    lobi_plan *plan = &memory->plan;
    double elapsed = (double)dt;
    int32_t count = 0;
    /* A last move to the goal, once begun, is kept as it was tested. Aimed anew at each call, it would curve. */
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
    memory->review = count_down(memory->review, elapsed);
    memory->invulnerable = count_down(memory->invulnerable, elapsed);
    memory->dt = dt;
    memory->wall_time = -1;
}

void lobi_remember_command(lobi_memory *memory, const lob_agent *agent, const lobi_body *body, lobi_command command)
{
    memory->position = agent->self.body.position;
    memory->velocity = agent->self.body.velocity;
    memory->wish = agent->wish;
    memory->gradient = lobi_narrow(body->gradient);
    memory->commands[1] = memory->commands[0];
    memory->commands[0] = command;
    memory->was_grounded = body->altitude == 0;
    memory->was_dashing = body->dash_steps > 0;
    /* A dash that the game ends early protects no longer, so only one in its last tick is remembered. */
    memory->invulnerable = body->dash_steps <= body->controller->substeps ? lobi_saturate(body->invulnerable.until) : 0;
}
