/* The search for a better plan. */
#ifndef LOBI_DODGE_SEARCH_H
#define LOBI_DODGE_SEARCH_H

#include "score.h"

/* ---- What to try: candidates.c ---- */

/* The ring of directions that is tried first. It starts and is halved by the two sides of the line of fire. */
enum { LOBI_RING = 12 };

/* The directions that the agent can move in, and random numbers to pick among them. */
typedef struct lobi_compass {
    lobi_vec side, ahead, axis; /* the ring goes round the axis, starting at the side */
    int32_t dimensions;
    lobi_vec heading; /* a vehicle's; otherwise zero */
    uint32_t random;
} lobi_compass;

/* The first side is that of the shot at this index, or -1, on which the agent already is. */
lobi_compass lobi_compass_for(const lobi_scene *s, int32_t threat, uint32_t seed);

/* From 0 to below 1. */
double lobi_random(lobi_compass *compass);

/* A unit vector. The first are the ring, from the two sides round to along the line of fire. Later ones fill the gaps.
 */
lobi_vec lobi_direction(const lobi_compass *compass, int32_t index);

/* Adds a move of whole ticks, in place of the last if there is no room. */
void lobi_add_move(const lobi_scene *s, lobi_plan *plan, lobi_vec velocity, double duration);

/* Makes the plan's moves end at a time. Until then it does just what it did, and afterwards it stands. */
void lobi_cut_plan(const lobi_scene *s, lobi_plan *plan, double time);

/* The plan with one random change, which is likely to come before its first hit. */
lobi_plan lobi_mutate(const lobi_scene *s, const lobi_goal *goal, const lobi_scored_plan *from, lobi_compass *compass);

/* ---- The best plan so far: shortlist.c ---- */

enum { LOBI_SHORTLIST = 6 };

typedef struct lobi_listed {
    lobi_scored_plan candidate;
    int32_t repairs; /* how often it has been changed to get it past a wall */
} lobi_listed;

/* The best few of some plans, with the best last. */
typedef struct lobi_shortlist {
    lobi_listed plans[LOBI_SHORTLIST];
    int32_t count;
} lobi_shortlist;

void lobi_add_to_shortlist(lobi_shortlist *list, const lobi_scored_plan *candidate, int32_t repairs);

typedef struct lobi_planner {
    lobi_scene *s;
    lobi_memory *memory;
    const lobi_goal *goal;
    lobi_compass compass;
    lobi_rules rules;
    int32_t reserve; /* it stops trying plans when no more steps than this are left */
    lobi_scored_plan best;
    lobi_score bound; /* what a plan must beat to replace that */
    bool has_improved, is_polishing;
    lobi_shortlist unverified;
    lobi_course course; /* scratch space, since it is large */
} lobi_planner;

static inline bool lobi_has_budget(const lobi_planner *q)
{
    return q->s->steps_left > q->reserve && q->s->probe.status == LOB_OK;
}

static inline bool lobi_is_hurt(const lobi_planner *q) { return q->best.score.harm > 0; }

/* Whether a plan with this price could be better than the best. */
static inline bool lobi_can_afford(const lobi_planner *q, double price)
{
    return lobi_is_hurt(q) || lobi_price_of(&q->bound) + q->bound.loss > price;
}

/* To stop at a place on its way, the agent must ask to this long before it would get there. */
static inline double lobi_braking_lead(const lobi_planner *q)
{
    const lobi_controller *c = &q->s->controller;
    return 0.5 * q->goal->pace * c->step / c->floor_change + c->dt;
}

void lobi_set_best(lobi_planner *q, const lobi_scored_plan *best);

/* Scores a candidate's plan by lobi_estimate, if there is budget left. */
static inline void lobi_estimate_within(lobi_planner *q, lobi_scored_plan *candidate, const lobi_score *bound)
{
    candidate->score = lobi_has_budget(q) ? lobi_estimate(q->s, q->goal, &candidate->plan, q->rules, bound, &q->course)
                                          : LOBI_NO_SCORE;
}

/* An estimated plan that beats the best replaces it; or waits to be verified, if there are walls or forgotten shots. */
void lobi_offer(lobi_planner *q, const lobi_scored_plan *candidate);

/* Estimates a plan, and offers it. */
void lobi_try_plan(lobi_planner *q, const lobi_plan *plan);

/* Spends sweeps on the plans that wait, from the best down, until the rest cannot win. */
void lobi_verify_shortlist(lobi_planner *q);

/* ---- Kinds of plan: maneuvers.c. Each takes the time at which the wish is first hit. ---- */

/* One run, a crouch, or one jump. With `resumes`, the agent then goes back to its wish; otherwise it stands. */
void lobi_try_simple_plans(lobi_planner *q, double first_hit, int32_t resumes);

/* Narrow gaps, cover and doorways, which take many tries and many sweeps. */
void lobi_try_hard_plans(lobi_planner *q, double first_hit);

/* Late breaks from a missile. It starts with this direction of the ring. */
void lobi_try_breaks(lobi_planner *q, double first_hit, int32_t first_direction);

void lobi_try_dashes(lobi_planner *q, double first_hit, int32_t resumes);

/* ---- weave.c ---- */

/* Plans that keep going, and swerve round one shot after another. */
void lobi_try_weaves(lobi_planner *q);

/* ---- search.c ---- */

/* Replaces `best` with any better plan that it finds, and returns whether it did. A thorough search may spend the whole
 * budget, and also tries the hard plans. */
bool lobi_search_plans(lobi_scene *s, lobi_memory *memory, const lobi_goal *goal, const lobi_score *wish,
                       bool is_thorough, lobi_scored_plan *best);

#endif
