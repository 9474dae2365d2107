/* An anytime search for a plan: when the budget ends, the best plan so far is the answer. This file sets the order in
 * which plans are made up: the cheap and likely kinds first (weave.c, maneuvers.c), with random hill climbing between
 * them (candidates.c). All are scored alike (score.h), and shortlist.c keeps the best. */
#include "search.h"

/* Mutations in one hill climb: to mend a plan that is hit, and to polish a safe plan. Tuned for the fewest hits in
 * bullet hell, and the time to cross a minefield. */
enum { MENDING_TRIES = 48, POLISHING_TRIES = 16 };

/* A safe weave with less total loss than this ends the search. Tuned for CPU time against the time to cross fire. */
#define GOOD_WEAVE_LOSS 0.3

/* Mutates the best plan. Mutations are verified in batches, so that the sweeps go to the best of each batch. */
static void hill_climb_plan(lobi_planner *p)
{
    const bool is_mending = lobi_best_is_hit(p);
    for (int32_t i = 1; i <= (is_mending ? MENDING_TRIES : POLISHING_TRIES) && lobi_has_budget(p); ++i) {
        const lobi_plan plan = lobi_mutate_plan(p->s, p->goal, &p->best, &p->sampler);
        lobi_try_plan(p, &plan);
        if (i % POLISHING_TRIES == 0 || !lobi_has_budget(p)) {
            /* Polishing is not worth the sweeps that a repair takes. */
            lobi_verify_shortlist(p, is_mending ? LOBI_MAX_REPAIRS : 0);
        }
    }
}

static void try_plans_without_dash(lobi_planner *p, const lobi_score *wish, double first_hit, bool is_thorough)
{
    const lobi_scene *s = p->s;
    const bool is_dodging = p->memory->status != LOB_NONE;
    const int32_t reserve = p->reserve;
    if (p->sampler.dimensions > 1 && !s->controller.is_vehicle && (is_dodging || !lobi_is_zero(p->goal->velocity))) {
        lobi_try_weaves(p);
        if (!lobi_best_is_hit(p) && lobi_total_loss(&p->best.score) < GOOD_WEAVE_LOSS) {
            return;
        }
    }
    if (is_dodging && lobi_best_is_hit(p)) { /* mending the plan in hand gets a quarter of the remaining budget */
        p->reserve = s->steps_left - (s->steps_left - reserve) / 4;
        hill_climb_plan(p);
    }
    if (wish->threat >= s->shot_count) { /* breaks get half of the remaining budget; mid-dodge, vary the start */
        p->reserve = (s->steps_left + reserve) / 2;
        lobi_try_breaks(p, first_hit, is_dodging ? 2 * (int32_t)(lobi_random(&p->sampler) * LOBI_RING) : 0);
    }
    p->reserve = reserve;
    if (wish->threat >= s->shot_count && s->controller.is_vehicle) {
        lobi_try_hard_turns(p, first_hit);
    }
    for (int32_t resumes = p->goal->pace > 0; resumes >= 0; --resumes) { /* plans that go on, then plans that stand */
        lobi_try_simple_plans(p, first_hit, resumes);
    }
    hill_climb_plan(p);
    if (is_thorough && lobi_best_is_hit(p)) {
        lobi_try_hard_plans(p, first_hit);
        hill_climb_plan(p);
    }
}

/* A dash is the last resort, so it is tried last. A third of the budget is kept for it. */
static void try_plans_in_order(lobi_planner *p, const lobi_score *wish, bool is_thorough)
{
    const lobi_scene *s = p->s;
    const double first_hit = lobi_min(wish->first_hit, lobi_max(p->goal->span, s->missile_time));
    const bool may_dash = s->controller.dash_steps > 0 && (double)s->agent->dash.wait <= first_hit;
    const int32_t reserve = p->reserve;
    p->reserve += may_dash ? (s->steps_left - reserve) / 3 : 0;
    p->sweep_reserve = may_dash ? s->probe.sweeps_left / 3 : 0;
    try_plans_without_dash(p, wish, first_hit, is_thorough);
    p->reserve = reserve;
    p->sweep_reserve = 0;
    for (int32_t resumes = p->goal->pace > 0; resumes >= 0 && may_dash; --resumes) {
        lobi_try_dashes(p, first_hit, resumes);
    }
}

bool lobi_search_plans(lobi_scene *s, lobi_memory *memory, const lobi_goal *goal, const lobi_score *wish,
                       bool is_thorough, lobi_scored_plan *best)
{
    lobi_planner p; /* set field by field, since it is too large to zero */
    p.s = s;
    p.memory = memory;
    p.goal = goal;
    p.sampler = lobi_sampler_for(s, wish->threat, memory->search_count++);
    p.rules = (lobi_score_rules){LOBI_STRICT, LOBI_FLOAT_MAX, .yields = true};
    p.reserve = is_thorough ? LOB_STEER_MAX_STEPS / 16 : s->steps_left - LOB_STEER_MAX_STEPS / 4;
    p.has_improved = false;
    p.unverified.count = 0;
    lobi_set_best(&p, best);
    try_plans_in_order(&p, wish, is_thorough);
    *best = p.best;
    return p.has_improved;
}
