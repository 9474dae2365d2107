/* Weaves through fire by a best-first search, as on a visibility graph. A plan that a shot hits expands into the plans
 * that just clear that shot on either side. Those moves are the edges of the shot's velocity obstacle: Fiorini and
 * Shiller, "Motion Planning in Dynamic Environments Using Velocity Obstacles". The shot is taken as straight and the
 * agent as a ball, so each move is only a guess, which is then scored like any other plan. */
#include "search.h"

/* In half-widths: clearance beyond the agent's margin, so that a slight turn of the wish does not spoil the plan. */
#define WEAVE_CLEARANCE (1.0 / 16)

/* A move's velocity depends on the agent's drift while it accelerates, and the drift on the velocity. This many rounds
 * of fixed-point iteration settle both. */
enum { DRIFT_ROUNDS = 3 };

/* The search expands at most this many plans, each into up to four. More did not get an agent across fire sooner. */
enum { MAX_EXPANSIONS = 32, MAX_TANGENTS = 4 };

/* The A* heuristic: the loss still to come for a plan that is hit at once. It falls to 0 for one that is first hit
 * after a whole span. Tuned for the fewest expansions while crossing fire. */
#define WEAVE_HEURISTIC 0.2

/* ---- The moves that clear one shot ---- */

/* A threat as a disc on a straight path. Its offset is from the agent, when the move starts. */
typedef struct weave_obstacle {
    lobi_vec offset, velocity;
    double radius; /* includes the agent's half-width and margin */
} weave_obstacle;

static weave_obstacle weave_obstacle_of(const lobi_scene *s, const lobi_score *hit, const lobi_body *body)
{
    const double room = lobi_strict_margin(s) + (1 + WEAVE_CLEARANCE) * s->half_width;
    const lobi_ball ball = lobi_ball_of_threat(s, &s->threats[hit->slot], room);
    const lobi_curve then = lobi_curve_from(&ball.leg, hit->first_hit);
    const lobi_vec position =
        lobi_add_scaled(then.position, then.velocity, body->steps * s->controller.step - hit->first_hit);
    return (weave_obstacle){lobi_horizontal(s, lobi_sub(position, body->position)), lobi_horizontal(s, then.velocity),
                            ball.radius};
}

/* Returns the unit direction, relative to the obstacle, that grazes it on the side that `axis` turns towards. From
 * inside the obstacle, the direction is perpendicular to the offset. */
static lobi_vec grazing_direction(lobi_vec offset, double radius, lobi_vec axis)
{
    const double distance = lobi_length(offset) + LOBI_MIN_LENGTH;
    const double sine = lobi_min(radius / distance, 1);
    return lobi_add_scaled(lobi_scale(offset, lobi_sqrt(1 - sine * sine) / distance), lobi_cross(axis, offset),
                           sine / distance);
}

/* Returns the speed along `direction`, relative to the obstacle; negative if the agent is too slow to pass that way.
 * The agent's own speed along `direction` is twice that of `wanted`, to make up ground, within `top_speed`. */
static double grazing_speed(const weave_obstacle *o, lobi_vec direction, lobi_vec wanted, double top_speed)
{
    const double along = lobi_dot(o->velocity, direction);
    const double room2 = top_speed * top_speed - lobi_length2(o->velocity) + along * along;
    const double room = lobi_sqrt(lobi_max(room2, 0));
    const double ahead = lobi_dot(wanted, direction);
    return room2 < 0 ? -1 : lobi_clamp(2 * ahead, -room, room) - along;
}

static bool covers_goal(const lobi_goal *goal, const lobi_body *body, const weave_obstacle *o)
{
    return goal->has_end && lobi_length(lobi_sub(lobi_add(body->position, o->offset), goal->end)) < o->radius;
}

/* Appends the move that grazes the obstacle on one side, held until the agent is abreast of it and clear to go on as it
 * wants. Returns false if there is no such move. */
static bool add_tangent(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body, const weave_obstacle *o,
                        lobi_vec wanted, lobi_vec axis, lobi_plan *plan)
{
    const double top_speed = lobi_min(s->controller.top_speed, goal->pace > 0 ? 1.25 * goal->pace : LOBI_NEVER);
    lobi_vec offset = o->offset;
    lobi_vec relative = lobi_zero();
    for (int32_t i = 0; i < DRIFT_ROUNDS; ++i) {
        const lobi_vec direction = grazing_direction(offset, o->radius, axis);
        double speed = grazing_speed(o, direction, wanted, top_speed);
        speed = speed > 0 ? speed : grazing_speed(o, direction, wanted, s->controller.top_speed);
        /* The only path out of a pocket of mines may lead backwards. */
        speed = speed <= 0 && lobi_is_zero(o->velocity) && !covers_goal(goal, body, o) ? goal->pace : speed;
        if (speed <= 0) {
            return false;
        }
        relative = lobi_scale(direction, speed);
        offset =
            lobi_sub(o->offset, lobi_sub(lobi_equivalent_start(body, lobi_add(o->velocity, relative)), body->position));
    }
    const lobi_vec onward = lobi_unit_or(lobi_cross(axis, lobi_sub(wanted, o->velocity)), lobi_zero());
    const double sideways = lobi_dot(relative, onward);
    const double abreast = lobi_dot(offset, relative) / lobi_length2(relative);
    const double clear = sideways > 0 ? (o->radius + lobi_dot(offset, onward)) / sideways : 0;
    const double duration =
        lobi_max(lobi_max(abreast, lobi_min(clear, abreast + goal->span)), 0) + 0.5 * s->controller.dt;
    lobi_add_move(s, plan, lobi_add(o->velocity, relative), duration);
    return true;
}

/* Returns how many of a plan's moves end before `time`, but leaves room in the plan for one more. */
static int32_t moves_before(const lobi_plan *plan, double time)
{
    int32_t count = 0;
    for (; count < plan->count + plan->resumes && (double)plan->moves[count].duration < time; ++count) {
        time -= (double)plan->moves[count].duration;
    }
    return count < LOBI_MAX_MOVES ? count : LOBI_MAX_MOVES - 1;
}

/* Writes the plans that start like `hit`, but swerve at the move that is hit or the one before. Returns the count. */
LOBI_NOINLINE int32_t list_tangents(lobi_scene *s, const lobi_goal *goal, const lobi_scored_plan *hit,
                                    lobi_course *scratch, lobi_plan tangents[MAX_TANGENTS])
{
    if (hit->score.slot < 0 || lobi_is_burst(&s->threats[hit->score.slot])) {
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
        const weave_obstacle o = weave_obstacle_of(s, &hit->score, &body);
        const lobi_move onward = lobi_move_to_goal(s, goal, &body);
        const double time_left = hit->score.first_hit - body.steps * s->controller.step;
        const lobi_vec wanted = lobi_scale(lobi_horizontal(s, lobi_widen(onward.velocity)),
                                           lobi_min((double)onward.duration / (time_left + s->controller.dt), 1));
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

typedef struct weave_search {
    lobi_shortlist open;          /* plans that are hit, ranked by their loss plus the heuristic */
    float closed[MAX_EXPANSIONS]; /* the expanded plans, each identified by the time of its first hit */
    int32_t closed_count;
} weave_search;

/* Puts a plan that is hit on the open list, unless it cannot win or is a duplicate. */
LOBI_NOINLINE void open_weave(const lobi_planner *p, weave_search *w, const lobi_scored_plan *hit)
{
    lobi_scored_plan candidate = *hit;
    lobi_score *score = &candidate.score;
    score->harm = score->near_misses = 0;
    score->postpones = false;
    score->loss += WEAVE_HEURISTIC * lobi_max(1 - score->first_hit / p->goal->span, 0);
    bool is_new = lobi_best_is_hit(p) || lobi_is_better(score, &p->bound);
    for (int32_t i = 0; i < w->closed_count && is_new; ++i) {
        is_new = w->closed[i] != lobi_saturate(score->first_hit);
    }
    for (int32_t i = 0; i < w->open.count && is_new; ++i) {
        is_new = w->open.plans[i].score.loss != score->loss;
    }
    if (is_new) {
        lobi_add_to_shortlist(&w->open, &candidate);
    }
}

/* An agent that has found no path through may still get further, by following a plan until just before its hit. */
LOBI_NOINLINE void try_stopping_short(lobi_planner *p, const lobi_scored_plan *hit)
{
    lobi_plan plan = hit->plan;
    lobi_cut_plan(p->s, &plan, hit->score.first_hit - 2 * lobi_braking_lead(p));
    lobi_try_plan(p, &plan);
}

/* Offers a plan with no hit or near miss as the new best, and puts any other on the open list. The estimate stops at
 * the first hit or near miss. A stuck agent, whose best plan is to stand and give up, also tries long detours. */
LOBI_NOINLINE void try_weave(lobi_planner *p, weave_search *w, const lobi_plan *plan)
{
    lobi_score bound = LOBI_PERFECT_SCORE;
    const bool is_stuck =
        p->best.score.penalty >= LOBI_GIVE_UP_PENALTY && p->best.plan.count == 0 && !lobi_best_is_hit(p);
    bound.loss = lobi_min(lobi_best_is_hit(p) ? LOBI_NEVER : lobi_total_loss(&p->bound),
                          is_stuck ? LOBI_GIVE_UP_PENALTY : LOBI_NEAR_MISS_PENALTY);
    lobi_scored_plan candidate = {.plan = *plan};
    lobi_estimate_candidate(p, &candidate, &bound);
    if (lobi_is_untouched(&candidate.score)) {
        lobi_offer_plan(p, &candidate);
        return;
    }
    open_weave(p, w, &candidate);
    if (is_stuck) {
        try_stopping_short(p, &candidate);
    }
}

/* Pops the best open plan, and tries the swerves round its first hit. Returns false if that plan cannot win. */
LOBI_NOINLINE bool expand_weave(lobi_planner *p, weave_search *w)
{
    LOBI_ASSERT(w->open.count > 0 && w->closed_count < MAX_EXPANSIONS);
    const lobi_scored_plan hit = w->open.plans[--w->open.count];
    if (!lobi_could_win(p, hit.score.loss)) {
        return false;
    }
    w->closed[w->closed_count++] = lobi_saturate(hit.score.first_hit);
    lobi_plan tangents[MAX_TANGENTS];
    const int32_t count = list_tangents(p->s, p->goal, &hit, &p->course, tangents);
    for (int32_t i = 0; i < count; ++i) {
        try_weave(p, w, &tangents[i]);
    }
    return true;
}

void lobi_try_weaves(lobi_planner *p)
{
    weave_search w;
    w.open.count = w.closed_count = 0;
    p->rules.finds_first = true;
    lobi_plan straight = lobi_empty_plan();
    straight.resumes = 1;
    try_weave(p, &w, &straight);
    lobi_verify_shortlist(p, LOBI_MAX_REPAIRS);
    if (p->best.score.slot >= 0) {
        open_weave(p, &w, &p->best);
    }
    while (w.closed_count < MAX_EXPANSIONS && w.open.count > 0 && lobi_has_budget(p) && expand_weave(p, &w)) {
        lobi_verify_shortlist(p, LOBI_MAX_REPAIRS);
    }
    p->rules.finds_first = false;
}
