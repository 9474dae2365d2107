/* Weaves through fire by a best-first search, as on a visibility graph. A plan that a shot hits leads to the plans that
 * just clear that shot on either side. Those moves are the edges of its velocity obstacle: Fiorini and Shiller, "Motion
 * Planning in Dynamic Environments Using Velocity Obstacles". The shot is taken as straight and the agent as a ball, so
 * each move is only a guess, which is then scored like any other. */
#include "search.h"

/* Beyond its margin, it aims to pass by this fraction of its half-width, so that a wish that turns a little does not
 * spoil the plan. */
#define CLEARANCE (1.0 / 16)

/* The velocity and the drift that it causes depend on each other. This many rounds settle both. */
enum { DRIFT_ROUNDS = 3 };

/* It goes round at most this many shots, each in up to four ways. More did not shorten a crossing. */
enum { MAX_EXPANSIONS = 32, MAX_TANGENTS = 4 };

/* The loss that a whole span of fire is guessed to add to a plan. Tuned for the fewest expansions in a crossing. */
#define LOSS_TO_COME 0.2

/* ---- The moves that clear one shot ---- */

/* A threat as seen from the agent when the move starts. */
typedef struct obstacle {
    lobi_vec offset, velocity;
    double radius; /* with the agent's */
} obstacle;

static obstacle obstacle_of(const lobi_scene *s, const lobi_score *hit, const lobi_body *body)
{
    const double room = (double)s->agent->margin + 2 * s->slop + (1 + CLEARANCE) * s->half_width;
    const lobi_ball ball = lobi_ball_of_threat(s, &s->threats[hit->place], room);
    const lobi_curve then = lobi_curve_from(&ball.leg, hit->first_hit);
    const lobi_vec position =
        lobi_add_scaled(then.position, then.velocity, body->steps * s->controller.step - hit->first_hit);
    return (obstacle){lobi_horizontal(s, lobi_sub(position, body->position)), lobi_horizontal(s, then.velocity),
                      ball.radius};
}

/* The unit direction in which the agent must move, as the threat sees it, to graze it on the side that `axis` turns
 * towards. From inside it, that is round it. */
static lobi_vec grazing_direction(lobi_vec offset, double radius, lobi_vec axis)
{
    const double distance = lobi_length(offset) + LOBI_MIN_LENGTH;
    const double sine = lobi_min(radius / distance, 1);
    return lobi_add_scaled(lobi_scale(offset, lobi_sqrt(1 - sine * sine) / distance), lobi_cross(axis, offset),
                           sine / distance);
}

/* How fast to go in that direction: as near to the velocity wanted as the agent's speed allows. One who moves keeps its
 * pace if it can. Negative if the agent is too slow. */
static double grazing_speed(const obstacle *o, lobi_vec direction, lobi_vec wanted, double top_speed)
{
    const double along = lobi_dot(o->velocity, direction);
    const double room2 = top_speed * top_speed - lobi_square(o->velocity) + along * along;
    const double room = lobi_sqrt(lobi_max(room2, 0));
    const double ahead = lobi_dot(wanted, direction);
    return room2 < 0 ? -1 : lobi_clamp(2 * ahead, -room, room) - along;
}

static bool covers_goal(const lobi_goal *goal, const lobi_body *body, const obstacle *o)
{
    return goal->has_end && lobi_length(lobi_sub(lobi_add(body->position, o->offset), goal->end)) < o->radius;
}

/* Adds the move round one side, held until the agent can go on as it wants. Fails if there is none. */
static bool add_tangent(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body, const obstacle *o,
                        lobi_vec wanted, lobi_vec axis, lobi_plan *plan)
{
    const double top_speed = lobi_min(s->controller.top_speed, goal->pace > 0 ? 1.25 * goal->pace : LOBI_NEVER);
    lobi_vec offset = o->offset;
    lobi_vec relative = lobi_zero();
    for (int32_t i = 0; i < DRIFT_ROUNDS; ++i) {
        const lobi_vec direction = grazing_direction(offset, o->radius, axis);
        double speed = grazing_speed(o, direction, wanted, top_speed);
        speed = speed > 0 ? speed : grazing_speed(o, direction, wanted, s->controller.top_speed);
        /* Out of a pocket of mines, the only way round may lead backwards. */
        speed = speed <= 0 && lobi_is_zero(o->velocity) && !covers_goal(goal, body, o) ? goal->pace : speed;
        if (speed <= 0) {
            return false;
        }
        relative = lobi_scale(direction, speed);
        offset = lobi_sub(o->offset, lobi_sub(lobi_drift_point(body, lobi_add(o->velocity, relative)), body->position));
    }
    const lobi_vec onward = lobi_unit_or(lobi_cross(axis, lobi_sub(wanted, o->velocity)), lobi_zero());
    const double sideways = lobi_dot(relative, onward);
    const double abreast = lobi_dot(offset, relative) / lobi_square(relative);
    const double clear = sideways > 0 ? (o->radius + lobi_dot(offset, onward)) / sideways : 0;
    const double duration =
        lobi_max(lobi_max(abreast, lobi_min(clear, abreast + goal->span)), 0) + 0.5 * s->controller.dt;
    lobi_add_move(s, plan, lobi_add(o->velocity, relative), duration);
    return true;
}

/* The moves that are over before a time. */
static int32_t moves_before(const lobi_plan *plan, double time)
{
    int32_t count = 0;
    for (; count < plan->count + plan->resumes && (double)plan->moves[count].duration < time; ++count) {
        time -= (double)plan->moves[count].duration;
    }
    return count < LOBI_MAX_MOVES ? count : LOBI_MAX_MOVES - 1;
}

/* Writes the plans that start like one that is hit, and swerve at its last turn or the one before. Returns the count.
 */
LOBI_NOINLINE int32_t list_tangents(lobi_scene *s, const lobi_goal *goal, const lobi_scored_plan *hit,
                                    lobi_course *scratch, lobi_plan tangents[MAX_TANGENTS])
{
    if (hit->score.place < 0 || s->threats[hit->score.place].blast >= 0) {
        return 0;
    }
    const lobi_vec normal = lobi_is_zero(s->up) ? s->plane : s->up;
    const int32_t before = moves_before(&hit->plan, hit->score.first_hit);
    int32_t count = 0;
    for (int32_t kept = before; kept >= 0 && kept >= before - 1; --kept) {
        lobi_plan plan = lobi_empty_plan();
        memcpy(plan.moves, hit->plan.moves, (size_t)kept * sizeof *plan.moves);
        plan.count = kept;
        plan.resumes = 1;
        lobi_body body = s->body;
        lobi_start_course(&body, &plan, scratch);
        lobi_extend_course(&body, &plan, lobi_end_of_moves(&s->controller, &plan), scratch);
        s->steps_left -= LOBI_PLAN_COST * (2 + kept);
        const obstacle o = obstacle_of(s, &hit->score, &body);
        const lobi_move onward = lobi_move_to_goal(s, goal, &body);
        const double left = hit->score.first_hit - body.steps * s->controller.step;
        const lobi_vec wanted = lobi_scale(lobi_horizontal(s, lobi_widen(onward.velocity)),
                                           lobi_min((double)onward.duration / (left + s->controller.dt), 1));
        const lobi_vec axis = lobi_is_zero(normal) ? lobi_sideways(lobi_cross(o.offset, lobi_sub(wanted, o.velocity)),
                                                                   o.offset, lobi_zero(), 0)
                                                   : normal;
        for (int32_t side = -1; side <= 1; side += 2) {
            tangents[count] = plan;
            count += add_tangent(s, goal, &body, &o, wanted, lobi_scale(axis, side), &tangents[count]);
        }
    }
    return count;
}

/* ---- The search ---- */

typedef struct weaver {
    lobi_shortlist open;          /* plans that are hit, ranked by their loss and a guess at what the rest will add */
    float closed[MAX_EXPANSIONS]; /* the time of a hit tells the plans that have been expanded apart */
    int32_t closed_count;
} weaver;

LOBI_NOINLINE void open_plan(const lobi_planner *q, weaver *w, const lobi_scored_plan *hit)
{
    lobi_scored_plan candidate = *hit;
    lobi_score *score = &candidate.score;
    score->harm = score->near_misses = 0;
    score->postpones = false;
    score->loss += LOSS_TO_COME * lobi_max(1 - score->first_hit / q->goal->span, 0);
    bool is_new = lobi_is_hurt(q) || lobi_is_better(score, &q->bound);
    for (int32_t i = 0; i < w->closed_count && is_new; ++i) {
        is_new = w->closed[i] != lobi_saturate(score->first_hit);
    }
    for (int32_t i = 0; i < w->open.count && is_new; ++i) {
        is_new = w->open.plans[i].candidate.score.loss != score->loss;
    }
    if (is_new) {
        lobi_add_to_shortlist(&w->open, &candidate, 0);
    }
}

/* An agent that has found no way through may still get further, by following a plan until just before its hit. */
LOBI_NOINLINE void try_part_of(lobi_planner *q, const lobi_scored_plan *hit)
{
    lobi_plan plan = hit->plan;
    lobi_cut_plan(q->s, &plan, hit->score.first_hit - 2 * lobi_braking_lead(q));
    lobi_try_plan(q, &plan);
}

/* The bound lets no hit pass, so that the estimate stops at the first. Only an agent that is stuck tries long detours.
 */
LOBI_NOINLINE void try_weave(lobi_planner *q, weaver *w, const lobi_plan *plan)
{
    lobi_score bound = LOBI_PERFECT_SCORE;
    const bool is_stuck = q->best.score.penalty >= LOBI_GIVING_UP_PRICE && q->best.plan.count == 0 && !lobi_is_hurt(q);
    bound.loss = lobi_min(lobi_is_hurt(q) ? LOBI_NEVER : lobi_price_of(&q->bound) + q->bound.loss,
                          is_stuck ? LOBI_GIVING_UP_PRICE : LOBI_NEAR_MISS_PRICE);
    lobi_scored_plan candidate = {.plan = *plan};
    lobi_estimate_within(q, &candidate, &bound);
    if (candidate.score.last_hit < 0) {
        lobi_offer(q, &candidate);
    } else {
        open_plan(q, w, &candidate);
    }
    if (candidate.score.last_hit >= 0 && is_stuck) {
        try_part_of(q, &candidate);
    }
}

/* Tries the ways round the first hit of the best open plan. Fails if that cannot win. */
LOBI_NOINLINE bool expand(lobi_planner *q, weaver *w)
{
    const lobi_scored_plan hit = w->open.plans[--w->open.count].candidate;
    if (!lobi_can_afford(q, hit.score.loss)) {
        return false;
    }
    w->closed[w->closed_count++] = lobi_saturate(hit.score.first_hit);
    lobi_plan tangents[MAX_TANGENTS];
    const int32_t count = list_tangents(q->s, q->goal, &hit, &q->course, tangents);
    for (int32_t i = 0; i < count; ++i) {
        try_weave(q, w, &tangents[i]);
    }
    return true;
}

void lobi_try_weaves(lobi_planner *q)
{
    weaver w;
    w.open.count = w.closed_count = 0;
    q->rules.finds_first = true;
    lobi_plan straight = lobi_empty_plan();
    straight.resumes = 1;
    try_weave(q, &w, &straight);
    lobi_verify_shortlist(q);
    if (q->best.score.place >= 0) {
        open_plan(q, &w, &q->best);
    }
    while (w.closed_count < MAX_EXPANSIONS && w.open.count > 0 && lobi_has_budget(q) && expand(q, &w)) {
        lobi_verify_shortlist(q);
    }
    q->rules.finds_first = false;
}
