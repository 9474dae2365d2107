/* Keeps the search's best plan, by branch and bound. A plan is first estimated without walls, and dropped as soon as it
 * cannot beat the best. The survivors wait on a shortlist, so that the costly sweeps go to the best of them first. */
#include "search.h"

/* To replace the best, a plan must save this fraction of its loss, or this many seconds of running if that is less.
 * This hysteresis keeps the agent from changing its mind for nothing. */
#define MIN_GAIN_FRACTION 0.05
#define MIN_GAIN_SECONDS 0.02

void lobi_add_to_shortlist(lobi_shortlist *list, const lobi_scored_plan *candidate)
{
    if (list->count == LOBI_SHORTLIST) {
        if (!lobi_is_better(&candidate->score, &list->plans[0].score)) {
            return;
        }
        memmove(list->plans, list->plans + 1, (size_t)--list->count * sizeof *list->plans);
    }
    int32_t rank = list->count++;
    for (; rank > 0 && !lobi_is_better(&candidate->score, &list->plans[rank - 1].score); --rank) {
        list->plans[rank] = list->plans[rank - 1];
    }
    list->plans[rank] = *candidate;
}

void lobi_set_best(lobi_planner *p, const lobi_scored_plan *best)
{
    p->best = *best;
    p->bound = best->score;
    p->bound.loss -= lobi_min(MIN_GAIN_FRACTION * best->score.loss, MIN_GAIN_SECONDS / p->goal->span);
}

void lobi_offer_plan(lobi_planner *p, const lobi_scored_plan *candidate)
{
    if (!lobi_is_better(&candidate->score, &p->bound)) {
        return;
    }
    if (lobi_needs_verifying(p->s)) {
        lobi_add_to_shortlist(&p->unverified, candidate);
    } else {
        lobi_set_best(p, candidate);
        p->has_improved = true;
    }
}

LOBI_NOINLINE void estimate_and_offer(lobi_planner *p, const lobi_plan *plan, int32_t repairs)
{
    lobi_scored_plan candidate = {.plan = *plan, .repairs = repairs};
    lobi_estimate_candidate(p, &candidate, &p->bound);
    lobi_offer_plan(p, &candidate);
}

void lobi_try_plan(lobi_planner *p, const lobi_plan *plan) { estimate_and_offer(p, plan, 0); }

/* Tries two repairs of a plan that meets a wall: to stop short of the wall, and to turn and run along it. */
LOBI_NOINLINE void repair_at_wall(lobi_planner *p, lobi_plan plan, lobi_wall wall, int32_t repairs)
{
    const lobi_scene *s = p->s;
    lobi_follow_plan(&s->body, &plan, &p->course);
    const lobi_path path = lobi_path_of(p->course.legs, p->course.count);
    lobi_body there = s->body;
    there.run = lobi_horizontal(s, lobi_leg_velocity(&p->course.legs[lobi_leg_index_at(&path, wall.time)], wall.time));
    const double lag = s->controller.lag * s->controller.step + s->controller.dt;
    const double turn_time = lobi_max(wall.time - 0.5 * lobi_time_to_reach(&there, lobi_zero()) - lag, 0);
    const double time_left = lobi_end_of_moves(&s->controller, &plan) - turn_time;
    const lobi_vec along =
        lobi_perp_part(there.run, lobi_unit_or(lobi_horizontal(s, wall.normal), lobi_unit(there.run)));
    const int32_t resumes = plan.resumes;
    lobi_cut_plan(s, &plan, turn_time);
    estimate_and_offer(p, &plan, repairs);
    if (time_left > 0 && lobi_length2(along) > lobi_length2(there.run) / 16) { /* not nearly head-on */
        lobi_add_move(s, &plan, lobi_scale(lobi_unit(along), s->controller.top_speed), time_left);
        plan.resumes = resumes;
        estimate_and_offer(p, &plan, repairs);
    }
}

void lobi_verify_shortlist(lobi_planner *p, int32_t max_repairs)
{
    while (p->unverified.count > 0 && p->s->steps_left > 0 && p->s->probe.sweeps_left >= p->sweep_reserve &&
           p->s->probe.status == LOB_OK) {
        lobi_scored_plan next = p->unverified.plans[--p->unverified.count];
        if (!lobi_is_better(&next.score, &p->bound)) {
            break;
        }
        lobi_score_rules rules = p->rules;
        rules.may_slide = lobi_best_is_hit(p);
        lobi_follow_plan(&p->s->body, &next.plan, &p->course);
        const lobi_wall wall = lobi_verify_plan(p->s, p->memory, p->goal, rules, false, &next, &p->course);
        const bool is_best = lobi_is_better(&next.score, &p->bound);
        if (is_best) {
            lobi_set_best(p, &next);
            p->has_improved = true;
            const double end = lobi_plan_end_time(p->s, &next.plan, &p->course);
            p->memory->swept_to = lobi_to_vec3(lobi_centre_at(&p->course, end));
        }
        const bool may_repair = next.repairs < max_repairs;
        if (may_repair && wall.time < LOBI_NEVER) {
            repair_at_wall(p, next.plan, wall, next.repairs + 1);
        } else if (may_repair && !is_best && !lobi_is_untouched(&next.score) && next.plan.count > 0) {
            /* The real floor or a dropped threat spoilt the plan, so its last move may need to go further. */
            next.plan.moves[next.plan.count - 1].duration *= 1.5f;
            estimate_and_offer(p, &next.plan, next.repairs + 1);
        }
    }
    p->unverified.count = 0;
}
