/* The search for a better plan. search.c says how it works. */
#ifndef LOBI_DODGE_SEARCH_H
#define LOBI_DODGE_SEARCH_H

#include "score.h"

/* ---- Directions, moves and mutations: candidates.c ---- */

/* The ring is this many evenly spaced directions, which are tried first. */
enum { LOBI_RING = 12 };

/* The directions that the agent can move in, and a random generator to pick among them. */
typedef struct lobi_sampler {
    lobi_vec side, ahead, axis; /* orthonormal; the ring goes round `axis`, from `side` towards `ahead` */
    int32_t dimensions;         /* 1 in a platformer, 2 on a floor or in a plane, and 3 in free flight */
    lobi_vec heading;           /* a vehicle's; otherwise zero */
    uint32_t random;
} lobi_sampler;

/* Returns a sampler whose `side` leads out of a threat's line of fire. `threat` is as in lob_steering, or -1. */
lobi_sampler lobi_sampler_for(const lobi_scene *s, int32_t threat, uint32_t seed);

/* Returns a number from 0 to below 1. */
double lobi_random(lobi_sampler *sampler);

/* Returns a unit vector. Indices below LOBI_RING are the ring: 0 and 1 are the two sides of the line of fire, and the
 * last two are perpendicular to those. Higher indices fill the gaps. */
lobi_vec lobi_nth_direction(const lobi_sampler *sampler, int32_t index);

/* Appends a move, rounded to whole ticks, unless it rounds to 0. In a full plan it replaces the last move. */
void lobi_add_move(const lobi_scene *s, lobi_plan *plan, lobi_vec velocity, double duration);

/* Truncates the plan at `time`, or pads it with a pause up to then. Afterwards the agent stands. */
void lobi_cut_plan(const lobi_scene *s, lobi_plan *plan, double time);

/* Returns the plan with one random change. */
lobi_plan lobi_mutate_plan(const lobi_scene *s, const lobi_goal *goal, const lobi_scored_plan *from,
                           lobi_sampler *sampler);

/* ---- The best plan so far: shortlist.c ---- */

/* A longer shortlist takes more stack, and more repairs take more sweeps. Both find more plans among walls. */
enum { LOBI_SHORTLIST = 6, LOBI_MAX_REPAIRS = 2 };

/* A small priority queue, sorted with the best plan last. When it is full, it drops the worst. */
typedef struct lobi_shortlist {
    lobi_scored_plan plans[LOBI_SHORTLIST];
    int32_t count;
} lobi_shortlist;

void lobi_add_to_shortlist(lobi_shortlist *list, const lobi_scored_plan *candidate);

typedef struct lobi_planner {
    lobi_scene *s;
    lobi_memory *memory;
    const lobi_goal *goal;
    lobi_sampler sampler;
    lobi_score_rules rules; /* lobi_try_weaves sets finds_first, and lobi_try_hard_plans checks_cover */
    int32_t sweep_reserve;  /* no more plans are verified once only this many sweeps are left */
    int32_t reserve;        /* no more plans are estimated once the budget is down to this many steps */
    lobi_scored_plan best;
    lobi_score bound; /* the score that a plan must beat to replace the best */
    bool has_improved;
    lobi_shortlist unverified; /* plans whose estimates beat the bound, and that wait for lobi_verify_shortlist */
    lobi_course course;        /* scratch space, shared because it is large */
} lobi_planner;

static inline bool lobi_has_budget(const lobi_planner *p)
{
    return p->s->steps_left > p->reserve && p->s->probe.sweeps_left >= p->sweep_reserve && p->s->probe.status == LOB_OK;
}

static inline bool lobi_best_is_hit(const lobi_planner *p) { return p->best.score.harm > 0; }

/* Returns whether a safe plan with this total loss would replace the best. */
static inline bool lobi_could_win(const lobi_planner *p, double loss)
{
    return lobi_best_is_hit(p) || lobi_total_loss(&p->bound) > loss;
}

/* Returns how long before reaching a point the agent must start to brake, to stop there from the goal's pace. */
static inline double lobi_braking_lead(const lobi_planner *p)
{
    const lobi_controller *c = &p->s->controller;
    return 0.5 * p->goal->pace * c->step / c->floor_change + c->dt;
}

void lobi_set_best(lobi_planner *p, const lobi_scored_plan *best);

/* Sets a candidate's score by lobi_estimate_plan, or to the worst if the budget is spent. */
static inline void lobi_estimate_candidate(lobi_planner *p, lobi_scored_plan *candidate, const lobi_score *bound)
{
    candidate->score = lobi_has_budget(p)
                           ? lobi_estimate_plan(p->s, p->goal, &candidate->plan, p->rules, bound, &p->course)
                           : LOBI_WORST_SCORE;
}

/* An estimated plan that beats the bound becomes the best, or joins the shortlist if it needs verifying. */
void lobi_offer_plan(lobi_planner *p, const lobi_scored_plan *candidate);

/* Estimates a plan, and offers it. */
void lobi_try_plan(lobi_planner *p, const lobi_plan *plan);

/* Verifies the shortlist from the best plan down, until the rest cannot win, and empties it. A plan that fails is
 * changed and tried again, up to `max_repairs` times. */
void lobi_verify_shortlist(lobi_planner *p, int32_t max_repairs);

/* ---- Kinds of plan: maneuvers.c and weave.c ---- */
/* `first_hit` is when the wish is first hit. With `resumes` a plan then returns to the wish, and without it stands. */

/* Tries a stop, a single run, a crouch, and a single jump. */
void lobi_try_simple_plans(lobi_planner *p, double first_hit, int32_t resumes);

/* Looks for narrow gaps, cover and doorways, which take many tries and many sweeps. */
void lobi_try_hard_plans(lobi_planner *p, double first_hit);

/* Tries last-moment swerves ("breaks") that a missile cannot follow. `first_direction` is an even ring index. */
void lobi_try_breaks(lobi_planner *p, double first_hit, int32_t first_direction);

/* Tries a vehicle's longest turns away from a missile. */
void lobi_try_hard_turns(lobi_planner *p, double first_hit);

void lobi_try_dashes(lobi_planner *p, double first_hit, int32_t resumes);

/* Tries plans that keep going, and swerve round one shot after another. */
void lobi_try_weaves(lobi_planner *p);

/* ---- The whole search: search.c ---- */

/* Replaces `best` with any better plan that it finds, and returns whether it did. A quick search estimates plans for a
 * quarter of the budget. A thorough one may spend all of it, and also tries the hard plans. */
bool lobi_search_plans(lobi_scene *s, lobi_memory *memory, const lobi_goal *goal, const lobi_score *wish,
                       bool is_thorough, lobi_scored_plan *best);

#endif
