/* The parts that plans are made of: directions, moves, and the random mutations for hill climbing. */
#include "search.h"

#include "sidestep.h"

/* ---- Directions ---- */

/* Returns the threat's position and velocity when it meets an agent that follows the wish, or at its start if it
 * misses. For a shot or a burst, it also writes the projectile. A missile is taken to come straight at the agent. */
LOBI_NOINLINE lob_hit threat_at_contact(const lobi_scene *s, int32_t threat, lob_projectile *shot)
{
    if (threat >= s->shot_count) {
        const lob_body *missile = &s->agent->missiles[threat - s->shot_count].shot.body;
        const lobi_vec to_agent = lobi_sub(s->body.position, lobi_widen(missile->position));
        return (lob_hit){.position = s->agent->self.body.position, .velocity = lobi_to_vec3(to_agent)};
    }
    const lobi_plan wish = lobi_constant_plan(s->wish);
    lobi_course course;
    lobi_follow_plan(&s->body, &wish, &course);
    lob_hit contact = {.position = s->agent->self.body.position, .velocity = s->wish};
    double soonest = LOBI_NEVER;
    for (const lobi_threat *t = s->threats; t < s->threats + s->count; ++t) {
        if (t->index != threat) {
            continue;
        }
        const lobi_ball ball = lobi_ball_of_threat(s, t, lobi_strict_margin(s));
        const double time = lobi_contact_time(&ball, course.legs, course.count, &s->shape, ball.leg.window);
        if (time <= soonest) {
            const lobi_curve then = lobi_curve_from(&ball.leg, time < LOBI_NEVER ? time : ball.leg.window.from);
            const bool is_still = !lobi_is_burst(t) && lobi_is_zero(then.velocity) && lobi_is_zero(then.acceleration);
            contact = (lob_hit){.position = lobi_to_vec3(then.position),
                                .velocity = is_still ? s->wish : lobi_to_vec3(then.velocity)};
            *shot = lobi_is_burst(t) ? lob_blast(contact.position, t->burst_radius, 0) : s->shots[threat];
            soonest = time;
        }
    }
    return contact;
}

lobi_sampler lobi_sampler_for(const lobi_scene *s, int32_t threat, uint32_t seed)
{
    lob_projectile shot = {.radius = 0};
    const lob_hit contact = threat_at_contact(s, threat, &shot);
    const lobi_vec normal = lobi_is_zero(s->up) ? s->plane : s->up;
    const lobi_vec heading = s->body.heading;
    lobi_vec side = lobi_escape_side(&shot, &contact, s->body.position, lobi_zero(), normal);
    side = s->controller.is_vehicle ? lobi_sideways(side, heading, normal, 0) : side;
    const bool is_side_view = !lobi_is_zero(s->up) && !lobi_is_parallel(s->plane, s->up);
    if (is_side_view) {
        const lobi_vec line = lobi_unit(lobi_cross(s->up, s->plane));
        side = lobi_scale(line, lobi_dot(line, side) < 0 ? -1 : 1);
    }
    const lobi_vec line_of_fire = lobi_sideways(lobi_widen(contact.velocity), side, lobi_zero(), 0);
    const lobi_vec axis = lobi_is_zero(normal) ? lobi_unit_or(heading, line_of_fire) : normal;
    const int32_t dimensions = is_side_view ? 1 : lobi_is_zero(normal) ? 3 : 2;
    return (lobi_sampler){side, lobi_cross(axis, side), axis, dimensions, heading, seed * 0x9e3779b9U};
}

/* Mulberry32, by Tommy Ettinger. */
double lobi_random(lobi_sampler *sampler)
{
    uint32_t bits = sampler->random += 0x6d2b79f5U;
    bits = (bits ^ bits >> 15U) * (bits | 1U);
    bits ^= bits + (bits ^ bits >> 7U) * (bits | 61U);
    return (bits ^ bits >> 14U) * LOBI_TINY(32);
}

/* Returns the direction at this fraction of a turn from `side`. In free flight, `height` is its part along the axis. */
static lobi_vec sampler_direction(const lobi_sampler *sampler, double turns, double height)
{
    if (sampler->dimensions == 1) {
        return lobi_scale(sampler->side, turns < 0.5 ? 1 : -1);
    }
    const lobi_sincos angle = lobi_sincos_of(2 * LOBI_PI * (turns > 0.5 ? turns - 1 : turns));
    const lobi_vec on_ring = lobi_add_scaled(lobi_scale(sampler->side, angle.cosine), sampler->ahead, angle.sine);
    const lobi_vec point =
        sampler->dimensions == 2
            ? on_ring
            : lobi_add_scaled(lobi_scale(on_ring, lobi_sqrt(1 - height * height)), sampler->axis, height);
    /* A vehicle that is asked to go straight back could turn to either side, so pick the side for it. */
    return lobi_dot(point, sampler->heading) < -0.999 ? lobi_unit(lobi_add_scaled(point, sampler->side, 0.1)) : point;
}

/* In a plane, each doubling of the count halves the gaps. A flyer's later directions spread over the sphere by the R2
 * sequence: Roberts, "The Unreasonable Effectiveness of Quasirandom Sequences". */
lobi_vec lobi_nth_direction(const lobi_sampler *sampler, int32_t index)
{
    static const int32_t ring_order[LOBI_RING] = {0, 6, 1, 11, 5, 7, 2, 10, 4, 8, 3, 9};
    if (index < LOBI_RING) {
        return sampler_direction(sampler, (double)ring_order[index] / LOBI_RING, 0);
    }
    if (sampler->dimensions == 3) {
        return sampler_direction(sampler, lobi_fraction(index * 0.7548776662466927),
                                 2 * lobi_fraction(index * 0.5698402909980532) - 1);
    }
    int32_t gaps = LOBI_RING;
    while (2 * gaps <= index) {
        gaps *= 2;
    }
    return sampler_direction(sampler, (index - gaps + 0.5) / gaps, 0);
}

static lobi_vec random_heading(lobi_sampler *sampler)
{
    const double turns = lobi_random(sampler);
    return sampler_direction(sampler, turns, 2 * lobi_random(sampler) - 1);
}

/* ---- Moves ---- */

static float rounded_to_ticks(const lobi_scene *s, double time)
{
    return lobi_saturate(lobi_truncate(lobi_max(time, 0) / s->controller.dt + 0.5) * s->controller.dt);
}

void lobi_add_move(const lobi_scene *s, lobi_plan *plan, lobi_vec velocity, double duration)
{
    const lobi_move move = {lobi_to_vec3(velocity), rounded_to_ticks(s, duration)};
    if (move.duration > 0) {
        plan->count -= plan->count == LOBI_MAX_MOVES;
        plan->moves[plan->count++] = move;
    }
}

void lobi_cut_plan(const lobi_scene *s, lobi_plan *plan, double time)
{
    const lobi_plan whole = *plan;
    plan->count = plan->resumes = 0;
    plan->jump = (double)whole.jump < time ? whole.jump : LOBI_NOT_PLANNED;
    plan->dash = (double)whole.dash < time ? whole.dash : LOBI_NOT_PLANNED;
    for (int32_t i = 0; i < whole.count + whole.resumes && time > 0 && plan->count < LOBI_MAX_MOVES; ++i) {
        lobi_add_move(s, plan, lobi_widen(whole.moves[i].velocity), lobi_min((double)whole.moves[i].duration, time));
        time -= (double)whole.moves[i].duration;
    }
    if (plan->count < LOBI_MAX_MOVES) {
        lobi_add_move(s, plan, lobi_zero(), time);
    }
}

/* ---- Mutations. Their odds were tuned for the fewest hits in bullet hell. ---- */

/* Returns a log-uniform size from `most` down to a sixteenth of it, since exp(-2.77) is 1/16. */
static double random_size(lobi_sampler *sampler, double most) { return most * lobi_exp(-2.77 * lobi_random(sampler)); }

static lobi_vec nudged_velocity(const lobi_scene *s, lobi_vec velocity, lobi_sampler *sampler)
{
    const lobi_vec direction = random_heading(sampler);
    const lobi_vec sum = lobi_add_scaled(velocity, direction, random_size(sampler, s->controller.top_speed));
    const bool only_turns = lobi_random(sampler) < 0.5 && sampler->dimensions > 1 && !lobi_is_zero(velocity);
    return only_turns ? lobi_scale(lobi_unit(sum), lobi_length(velocity)) : sum;
}

static lobi_vec random_velocity(const lobi_scene *s, const lobi_goal *goal, lobi_sampler *sampler)
{
    const double pick = lobi_random(sampler);
    if (pick < 0.125) {
        return lobi_zero();
    }
    return pick < 0.5 && goal->pace > 0 ? nudged_velocity(s, goal->velocity, sampler)
                                        : lobi_scale(random_heading(sampler), s->controller.top_speed);
}

/* Keeps the plan until a random time before its first hit, and goes on with one or two random moves. */
static void mutate_tail(const lobi_scene *s, const lobi_goal *goal, double first_hit, lobi_plan *plan,
                        lobi_sampler *sampler)
{
    const double time = lobi_max(1.25 * lobi_random(sampler) - 0.25, 0) * lobi_min(first_hit, goal->span);
    lobi_cut_plan(s, plan, time);
    for (int32_t moves = lobi_random(sampler) < 0.25 ? 2 : 1; moves > 0; --moves) {
        const lobi_vec velocity = random_velocity(s, goal, sampler);
        lobi_add_move(s, plan, velocity, random_size(sampler, 0.75 * goal->span));
    }
    plan->resumes = lobi_random(sampler) < (goal->pace > 0 ? 0.875 : 0.25);
}

/* Makes about the same sidestep over a longer or a shorter time. */
static void stretch_move(const lobi_scene *s, const lobi_goal *goal, lobi_move *move, lobi_sampler *sampler)
{
    const double factor = 0.75 + 1.5 * lobi_random(sampler);
    const lobi_vec wanted = goal->pace > 0 ? goal->velocity : lobi_zero();
    const lobi_vec velocity = lobi_add_scaled(wanted, lobi_sub(lobi_widen(move->velocity), wanted), 1 / factor);
    const bool keeps_pace = goal->pace > 0 && lobi_random(sampler) < 0.5;
    move->velocity = lobi_to_vec3(keeps_pace ? lobi_scale(lobi_unit_or(velocity, lobi_zero()), goal->pace) : velocity);
    move->duration = rounded_to_ticks(s, (double)move->duration * factor);
}

static float jittered_time(const lobi_scene *s, float time, lobi_sampler *sampler)
{
    const double change = random_size(sampler, 0.5 * (double)time) + s->controller.dt;
    return rounded_to_ticks(s, (double)time + (lobi_random(sampler) < 0.6 ? -change : change));
}

/* Drops the plan's crouch, jump and dash, or retimes its dash or jump, or adds a jump, or flips `resumes`. */
static void mutate_actions(const lobi_scene *s, double first_hit, lobi_plan *plan, lobi_sampler *sampler)
{
    const double pick = lobi_random(sampler);
    if (pick < 0.25) {
        plan->crouches = 0;
        plan->jump = plan->dash = LOBI_NOT_PLANNED;
    } else if (plan->dash >= 0) {
        plan->dash = jittered_time(s, plan->dash, sampler);
    } else if (plan->jump >= 0) {
        plan->jump = jittered_time(s, plan->jump, sampler);
    } else if (lobi_can_jump(s) && first_hit < LOBI_NEVER) {
        plan->jump = rounded_to_ticks(s, lobi_random(sampler) * first_hit);
    } else {
        plan->resumes = !plan->resumes;
    }
}

lobi_plan lobi_mutate_plan(const lobi_scene *s, const lobi_goal *goal, const lobi_scored_plan *from,
                           lobi_sampler *sampler)
{
    lobi_plan plan = from->plan;
    const double first_hit = from->score.first_hit;
    const bool replaces_tail = lobi_random(sampler) < (first_hit < LOBI_NEVER ? 0.5 : 0.2);
    const double pick = lobi_random(sampler);
    lobi_move *move = &plan.moves[(int32_t)(lobi_random(sampler) * plan.count)];
    if (replaces_tail || (plan.count == 0 && pick < 0.5)) {
        mutate_tail(s, goal, first_hit, &plan, sampler);
    } else if (plan.count == 0 || pick < 0.1) {
        mutate_actions(s, first_hit, &plan, sampler);
    } else if (pick < 0.35) {
        move->duration = jittered_time(s, move->duration, sampler);
    } else if (pick < 0.6) {
        move->velocity = lobi_to_vec3(nudged_velocity(s, lobi_widen(move->velocity), sampler));
    } else if (pick < 0.8) {
        stretch_move(s, goal, move, sampler);
    } else if (pick < 0.9) {
        move->velocity = lobi_to_vec3(random_velocity(s, goal, sampler));
    } else { /* delete the move */
        memmove(move, move + 1, (size_t)(plan.moves + --plan.count - move) * sizeof *move);
    }
    return plan;
}
