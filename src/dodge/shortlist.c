/* Keeps the search's best plan, by branch and bound. A plan is first estimated without the game's sweeps, and dropped
 * as soon as it is no better than the best. The rest wait on a shortlist, and the sweeps go to the best of them first.
 */
#include "search.h"

/* A plan replaces the best only if it loses this fraction less ground, or as much less as the agent runs in this many
 * seconds. That keeps the agent from changing its mind for nothing. */
#define REAL_GAIN 0.05
#define REAL_GAIN_TIME 0.02

/* A plan that fails when it is verified is mended at most this many times. */
enum { MAX_REPAIRS = 2 };

void lobi_add_to_shortlist(lobi_shortlist *list, const lobi_scored_plan *candidate, int32_t repairs)
{
    if (list->count == LOBI_SHORTLIST) {
        if (!lobi_is_better(&candidate->score, &list->plans->candidate.score)) {
            return;
        }
        memmove(list->plans, list->plans + 1, (size_t)--list->count * sizeof *list->plans);
    }
    int32_t place = list->count++;
    for (; place > 0 && !lobi_is_better(&candidate->score, &list->plans[place - 1].candidate.score); --place) {
        list->plans[place] = list->plans[place - 1];
    }
    list->plans[place] = (lobi_listed){*candidate, repairs};
}

void lobi_set_best(lobi_planner *q, const lobi_scored_plan *best)
{
    q->best = *best;
    q->bound = best->score;
    q->bound.loss -= lobi_min(REAL_GAIN * best->score.loss, REAL_GAIN_TIME / q->goal->span);
}

void lobi_offer(lobi_planner *q, const lobi_scored_plan *candidate)
{
    if (!lobi_is_better(&candidate->score, &q->bound)) {
        return;
    }
    if (q->s->has_walls || q->s->has_forgotten) {
        lobi_add_to_shortlist(&q->unverified, candidate, 0);
    } else {
        lobi_set_best(q, candidate);
        q->has_improved = true;
    }
}

void lobi_try_plan(lobi_planner *q, const lobi_plan *plan)
{
    lobi_scored_plan candidate = {.plan = *plan};
    lobi_estimate_within(q, &candidate, &q->bound);
    lobi_offer(q, &candidate);
}

LOBI_NOINLINE void try_repair(lobi_planner *q, const lobi_plan *plan, int32_t repairs)
{
    lobi_scored_plan candidate = {.plan = *plan};
    lobi_estimate_within(q, &candidate, &q->bound);
    if (lobi_is_better(&candidate.score, &q->bound)) {
        lobi_add_to_shortlist(&q->unverified, &candidate, repairs);
    }
}

/* A plan that meets a wall may do if it stops short of that, or turns to run along it. */
LOBI_NOINLINE void repair_at_wall(lobi_planner *q, lobi_plan plan, lobi_wall wall, int32_t repairs)
{
    const lobi_scene *s = q->s;
    const lobi_path path = lobi_path_of(q->course.legs, q->course.count);
    lobi_body there = s->body;
    there.run = lobi_horizontal(s, lobi_leg_velocity(&q->course.legs[lobi_leg_at(&path, wall.time)], wall.time));
    const double lag = s->controller.lag * s->controller.step + s->controller.dt;
    const double turn = lobi_max(wall.time - 0.5 * lobi_time_to_reach(&there, lobi_zero()) - lag, 0);
    const double left = lobi_end_of_moves(&s->controller, &plan) - turn;
    const lobi_vec along = lobi_flatten(there.run, lobi_unit_or(lobi_horizontal(s, wall.normal), lobi_unit(there.run)));
    const int32_t resumes = plan.resumes;
    lobi_cut_plan(s, &plan, turn);
    try_repair(q, &plan, repairs);
    if (left > 0 && lobi_square(along) > lobi_square(there.run) / 16) {
        lobi_add_move(s, &plan, lobi_scale(lobi_unit(along), s->controller.top_speed), left);
        plan.resumes = resumes;
        try_repair(q, &plan, repairs);
    }
}

void lobi_verify_shortlist(lobi_planner *q)
{
    while (q->unverified.count > 0 && q->s->steps_left > 0 && q->s->probe.status == LOB_OK) {
        lobi_listed next = q->unverified.plans[--q->unverified.count];
        lobi_scored_plan *candidate = &next.candidate;
        if (!lobi_is_better(&candidate->score, &q->bound)) {
            break;
        }
        /* To polish a safe plan is not worth the sweeps that a repair takes. */
        const bool may_repair = next.repairs < MAX_REPAIRS && !q->is_polishing;
        q->rules.may_slide = lobi_is_hurt(q);
        lobi_follow_plan(&q->s->body, &candidate->plan, &q->course);
        const lobi_wall wall = lobi_verify(q->s, q->memory, q->goal, q->rules, false, candidate, &q->course);
        const bool is_best = lobi_is_better(&candidate->score, &q->bound);
        if (is_best) {
            lobi_set_best(q, candidate);
            q->has_improved = true;
            q->memory->swept_to = lobi_narrow(lobi_end_of_plan(q->s, &candidate->plan, &q->course));
        }
        if (may_repair && wall.time < LOBI_NEVER) {
            lobi_follow_plan(&q->s->body, &candidate->plan, &q->course);
            repair_at_wall(q, candidate->plan, wall, next.repairs + 1);
        } else if (may_repair && !is_best && candidate->score.last_hit >= 0 && candidate->plan.count > 0) {
            /* The floor or a forgotten shot spoilt it, so it may need to go further. */
            candidate->plan.moves[candidate->plan.count - 1].duration *= 1.5f;
            try_repair(q, &candidate->plan, next.repairs + 1);
        }
    }
    q->unverified.count = 0;
}
