/* The order of the search. It tries the cheap and likely kinds of plan first, and random changes to the best in
 * between. Every plan gets the same score, so whenever the budget ends, the best so far is the answer. */
#include "search.h"

/* Random changes in a round: to mend a plan that is hit, and to polish one that is not. Tuned for the fewest hits in
 * bullet hell, and the time to cross a minefield. */
enum { MENDING_TRIES = 48, POLISHING_TRIES = 16 };

/* A safe weave that loses less than this ends the search. Tuned for the cost of a crossing, against its time. */
#define GOOD_WEAVE 0.3

/* Hill climbing, in batches so that the sweeps go to the best of each. */
static void try_changes(lobi_planner *q)
{
    q->is_polishing = !lobi_is_hurt(q);
    for (int32_t i = 1; i <= (q->is_polishing ? POLISHING_TRIES : MENDING_TRIES) && lobi_has_budget(q); ++i) {
        const lobi_plan plan = lobi_mutate(q->s, q->goal, &q->best, &q->compass);
        lobi_try_plan(q, &plan);
        if (i % POLISHING_TRIES == 0) {
            lobi_verify_shortlist(q);
        }
    }
    q->is_polishing = false;
}

static void try_plans(lobi_planner *q, const lobi_score *wish, bool is_thorough)
{
    const lobi_scene *s = q->s;
    const bool is_dodging = q->memory->status != LOB_NONE;
    const double first_hit = lobi_min(wish->first_hit, lobi_max(q->goal->span, s->missile_time));
    const int32_t reserve = q->reserve;
    if (q->compass.dimensions > 1 && !s->controller.is_vehicle && (is_dodging || !lobi_is_zero(q->goal->velocity))) {
        lobi_try_weaves(q);
        if (!lobi_is_hurt(q) && lobi_price_of(&q->best.score) + q->best.score.loss < GOOD_WEAVE) {
            return;
        }
    }
    if (is_dodging && lobi_is_hurt(q)) { /* a quarter of the budget goes to mending the plan that it has */
        q->reserve = s->steps_left - (s->steps_left - reserve) / 4;
        try_changes(q);
    }
    if (wish->threat >= s->shot_count) { /* and half to a missile; each call starts with another direction */
        q->reserve = (s->steps_left + reserve) / 2;
        lobi_try_breaks(q, first_hit, is_dodging ? 2 * (int32_t)(lobi_random(&q->compass) * LOBI_RING) : 0);
    }
    q->reserve = reserve;
    for (int32_t resumes = q->goal->pace > 0; resumes >= 0; --resumes) {
        lobi_try_simple_plans(q, first_hit, resumes);
    }
    try_changes(q);
    if (is_thorough && lobi_is_hurt(q)) {
        lobi_try_hard_plans(q, first_hit);
        try_changes(q);
    }
    for (int32_t resumes = q->goal->pace > 0; resumes >= 0 && s->controller.dash_steps > 0; --resumes) {
        lobi_try_dashes(q, first_hit, resumes);
    }
}

bool lobi_search_plans(lobi_scene *s, lobi_memory *memory, const lobi_goal *goal, const lobi_score *wish,
                       bool is_thorough, lobi_scored_plan *best)
{
    lobi_planner q; /* set field by field, since it is too large to zero */
    q.s = s;
    q.memory = memory;
    q.goal = goal;
    q.compass = lobi_compass_for(s, wish->threat, memory->searches++);
    q.rules = (lobi_rules){2, LOBI_FLOAT_MAX, .makes_way = true};
    q.reserve = is_thorough ? LOB_STEER_MAX_STEPS / 16 : s->steps_left - LOB_STEER_MAX_STEPS / 4;
    q.has_improved = q.is_polishing = false;
    q.unverified.count = 0;
    lobi_set_best(&q, best);
    try_plans(&q, wish, is_thorough);
    *best = q.best;
    return q.has_improved;
}
