/* The parts that plans are made of: directions, moves, and random changes to a plan. */
#include "search.h"

#include "sidestep.h"

/* ---- Directions ---- */

/* How the threat meets an agent that follows its wish, or else how it is at its start. */
LOBI_NOINLINE lob_hit pass_of(const lobi_scene *s, int32_t threat, lob_projectile *shot)
{
    if (threat >= s->shot_count) {
        const lob_body *missile = &s->agent->missiles[threat - s->shot_count].shot.body;
        const lobi_vec way = lobi_sub(s->body.position, lobi_widen(missile->position));
        return (lob_hit){.position = s->agent->self.body.position, .velocity = lobi_narrow(way)};
    }
    const lobi_plan wish = lobi_steady_plan(s->wish);
    lobi_course course;
    lobi_follow_plan(&s->body, &wish, &course);
    lob_hit pass = {.position = s->agent->self.body.position, .velocity = s->wish};
    double soonest = LOBI_NEVER;
    for (const lobi_threat *t = s->threats; t < s->threats + s->count; ++t) {
        if (t->index != threat) {
            continue;
        }
        const lobi_ball ball = lobi_ball_of_threat(s, t, (double)s->agent->margin + 2 * s->slop);
        const double time = lobi_contact_time(&ball, course.legs, course.count, &s->shape, ball.leg.window);
        if (time <= soonest) {
            const lobi_curve then = lobi_curve_from(&ball.leg, time < LOBI_NEVER ? time : ball.leg.window.from);
            const bool is_still = t->blast < 0 && lobi_is_zero(then.velocity) && lobi_is_zero(then.acceleration);
            pass = (lob_hit){.position = lobi_narrow(then.position),
                             .velocity = is_still ? s->wish : lobi_narrow(then.velocity)};
            *shot = t->blast < 0 ? s->shots[threat] : lob_blast(pass.position, t->blast, 0);
            soonest = time;
        }
    }
    return pass;
}

lobi_compass lobi_compass_for(const lobi_scene *s, int32_t threat, uint32_t seed)
{
    lob_projectile shot = {.radius = 0};
    const lob_hit pass = pass_of(s, threat, &shot);
    const lobi_vec normal = lobi_is_zero(s->up) ? s->plane : s->up;
    const lobi_vec heading = s->body.heading;
    lobi_vec side = lobi_escape_side(&shot, &pass, s->body.position, lobi_zero(), normal).direction;
    side = s->controller.is_vehicle ? lobi_sideways(side, heading, normal, 0) : side;
    const bool is_side_view = !lobi_is_zero(s->up) && !lobi_is_along(s->plane, s->up);
    if (is_side_view) {
        const lobi_vec line = lobi_unit(lobi_cross(s->up, s->plane));
        side = lobi_scale(line, lobi_dot(line, side) < 0 ? -1 : 1);
    }
    const lobi_vec line_of_fire = lobi_sideways(lobi_widen(pass.velocity), side, lobi_zero(), 0);
    const lobi_vec axis = lobi_is_zero(normal) ? lobi_unit_or(heading, line_of_fire) : normal;
    const int32_t dimensions = is_side_view ? 1 : lobi_is_zero(normal) ? 3 : 2;
    return (lobi_compass){side, lobi_cross(axis, side), axis, dimensions, heading, seed * 0x9e3779b9U};
}

/* Mulberry32, by Tommy Ettinger. */
double lobi_random(lobi_compass *compass)
{
    uint32_t bits = compass->random += 0x6d2b79f5U;
    bits = (bits ^ bits >> 15U) * (bits | 1U);
    bits ^= bits + (bits ^ bits >> 7U) * (bits | 61U);
    return (bits ^ bits >> 14U) * LOBI_TINY(32);
}

static lobi_vec point_on_sphere(const lobi_compass *c, double turns, double height)
{
    if (c->dimensions == 1) {
        return lobi_scale(c->side, turns < 0.5 ? 1 : -1);
    }
    const lobi_sincos angle = lobi_sincos_of(2 * LOBI_PI * (turns > 0.5 ? turns - 1 : turns));
    const lobi_vec round = lobi_add_scaled(lobi_scale(c->side, angle.cosine), c->ahead, angle.sine);
    const lobi_vec point = c->dimensions == 2
                               ? round
                               : lobi_add_scaled(lobi_scale(round, lobi_sqrt(1 - height * height)), c->axis, height);
    /* Straight back would leave it to a vehicle's controller which way to turn. */
    return lobi_dot(point, c->heading) < -0.999 ? lobi_unit(lobi_add_scaled(point, c->side, 0.1)) : point;
}

/* In a plane, each doubling of the count halves the gaps. A flyer's later directions spread over the sphere by the R2
 * sequence: Roberts, "The Unreasonable Effectiveness of Quasirandom Sequences". */
lobi_vec lobi_direction(const lobi_compass *c, int32_t index)
{
    static const int32_t ring_order[LOBI_RING] = {0, 6, 1, 11, 5, 7, 2, 10, 4, 8, 3, 9};
    if (index < LOBI_RING) {
        return point_on_sphere(c, (double)ring_order[index] / LOBI_RING, 0);
    }
    if (c->dimensions == 3) {
        return point_on_sphere(c, lobi_fraction(index * 0.7548776662466927),
                               2 * lobi_fraction(index * 0.5698402909980532) - 1);
    }
    int32_t before = LOBI_RING;
    while (2 * before <= index) {
        before *= 2;
    }
    return point_on_sphere(c, (index - before + 0.5) / before, 0);
}

static lobi_vec any_direction(lobi_compass *c)
{
    const double turns = lobi_random(c);
    return point_on_sphere(c, turns, 2 * lobi_random(c) - 1);
}

/* ---- Moves ---- */

static float rounded_to_ticks(const lobi_scene *s, double time)
{
    return lobi_saturate(lobi_whole_part(lobi_max(time, 0) / s->controller.dt + 0.5) * s->controller.dt);
}

void lobi_add_move(const lobi_scene *s, lobi_plan *plan, lobi_vec velocity, double duration)
{
    const lobi_move move = {lobi_narrow(velocity), rounded_to_ticks(s, duration)};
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

/* ---- Random changes. Their odds were tuned for the fewest hits in bullet hell. ---- */

/* From `most` down to a sixteenth of that, with small ones as likely as large ones. */
static double any_size(lobi_compass *c, double most) { return most * lobi_exp(-2.77 * lobi_random(c)); }

static lobi_vec nudged(const lobi_scene *s, lobi_vec velocity, lobi_compass *c)
{
    const lobi_vec direction = any_direction(c);
    const lobi_vec sum = lobi_add_scaled(velocity, direction, any_size(c, s->controller.top_speed));
    const bool only_turns = lobi_random(c) < 0.5 && c->dimensions > 1 && !lobi_is_zero(velocity);
    return only_turns ? lobi_scale(lobi_unit(sum), lobi_length(velocity)) : sum;
}

static lobi_vec any_velocity(const lobi_scene *s, const lobi_goal *goal, lobi_compass *c)
{
    const double pick = lobi_random(c);
    if (pick < 0.125) {
        return lobi_zero();
    }
    return pick < 0.5 && goal->pace > 0 ? nudged(s, goal->velocity, c)
                                        : lobi_scale(any_direction(c), s->controller.top_speed);
}

/* Keeps the plan until some time before its first hit, and then does something else. */
static void branch(const lobi_scene *s, const lobi_goal *goal, double first_hit, lobi_plan *plan, lobi_compass *c)
{
    const double time = lobi_max(1.25 * lobi_random(c) - 0.25, 0) * lobi_min(first_hit, goal->span);
    lobi_cut_plan(s, plan, time);
    for (int32_t moves = lobi_random(c) < 0.25 ? 2 : 1; moves > 0; --moves) {
        const lobi_vec velocity = any_velocity(s, goal, c);
        lobi_add_move(s, plan, velocity, any_size(c, 0.75 * goal->span));
    }
    plan->resumes = lobi_random(c) < (goal->pace > 0 ? 0.875 : 0.25);
}

/* The same sidestep, made more gently or more sharply. */
static void stretch(const lobi_scene *s, const lobi_goal *goal, lobi_move *move, lobi_compass *c)
{
    const double factor = 0.75 + 1.5 * lobi_random(c);
    const lobi_vec wanted = goal->pace > 0 ? goal->velocity : lobi_zero();
    const lobi_vec velocity = lobi_add_scaled(wanted, lobi_sub(lobi_widen(move->velocity), wanted), 1 / factor);
    const bool keeps_pace = goal->pace > 0 && lobi_random(c) < 0.5;
    *move =
        (lobi_move){lobi_narrow(keeps_pace ? lobi_scale(lobi_unit_or(velocity, lobi_zero()), goal->pace) : velocity),
                    rounded_to_ticks(s, (double)move->duration * factor)};
}

static float shifted_time(const lobi_scene *s, float time, lobi_compass *c)
{
    const double change = any_size(c, 0.5 * (double)time) + s->controller.dt;
    return rounded_to_ticks(s, (double)time + (lobi_random(c) < 0.6 ? -change : change));
}

/* Changes when it jumps or dashes, or whether it does. */
static void change_actions(const lobi_scene *s, double first_hit, lobi_plan *plan, lobi_compass *c)
{
    const double pick = lobi_random(c);
    if (pick < 0.25) {
        plan->crouches = 0;
        plan->jump = plan->dash = LOBI_NOT_PLANNED;
    } else if (plan->dash >= 0) {
        plan->dash = shifted_time(s, plan->dash, c);
    } else if (plan->jump >= 0) {
        plan->jump = shifted_time(s, plan->jump, c);
    } else if (lobi_can_jump(s) && first_hit < LOBI_NEVER) {
        plan->jump = rounded_to_ticks(s, lobi_random(c) * first_hit);
    } else {
        plan->resumes = !plan->resumes;
    }
}

lobi_plan lobi_mutate(const lobi_scene *s, const lobi_goal *goal, const lobi_scored_plan *from, lobi_compass *c)
{
    lobi_plan plan = from->plan;
    const double first_hit = from->score.first_hit;
    const bool branches = lobi_random(c) < (first_hit < LOBI_NEVER ? 0.5 : 0.2);
    const double pick = lobi_random(c);
    lobi_move *move = &plan.moves[(int32_t)(lobi_random(c) * plan.count)];
    if (branches || (plan.count == 0 && pick < 0.5)) {
        branch(s, goal, first_hit, &plan, c);
    } else if (plan.count == 0 || pick < 0.1) {
        change_actions(s, first_hit, &plan, c);
    } else if (pick < 0.35) {
        move->duration = shifted_time(s, move->duration, c);
    } else if (pick < 0.6) {
        move->velocity = lobi_narrow(nudged(s, lobi_widen(move->velocity), c));
    } else if (pick < 0.8) {
        stretch(s, goal, move, c);
    } else if (pick < 0.9) {
        move->velocity = lobi_narrow(any_velocity(s, goal, c));
    } else {
        memmove(move, move + 1, (size_t)(plan.moves + --plan.count - move) * sizeof *move);
    }
    return plan;
}
