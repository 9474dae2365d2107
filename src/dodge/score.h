/* How good a plan is. Less harm always wins. At equal harm, less total loss wins: lost progress, plus penalties. */
#ifndef LOBI_DODGE_SCORE_H
#define LOBI_DODGE_SCORE_H

#include "obstacles.h"
#include "perception.h"

typedef struct lobi_score {
    double harm;                 /* the sum over the hits, of which sooner ones weigh more */
    double near_misses, penalty; /* the penalties for near misses, and for crouching, jumping, dashing and giving up */
    double loss;                 /* lost progress plus effort, in units of lobi_goal.loss_unit */
    double first_hit, last_hit;  /* the times of hits and near misses; LOBI_NEVER and -1 if there are none */
    int32_t threat;              /* the first threat that hits, as in lob_steering; or -1 */
    int32_t slot;                /* the first shot that hits, in the scene's threat list; or -1 */
    float overtime;              /* how long past the horizon near-still shots, such as mines, still count */
    bool postpones;              /* such a shot hits during `overtime`, so the plan only delays the hit */
    bool slides;                 /* the plan runs into a wall, and slides along it */
} lobi_score;

#define LOBI_WORST_SCORE                                                                                               \
    ((lobi_score){.harm = LOBI_NEVER, .first_hit = LOBI_NEVER, .last_hit = -1, .threat = -1, .slot = -1})
#define LOBI_PERFECT_SCORE ((lobi_score){.first_hit = LOBI_NEVER, .last_hit = -1, .threat = -1, .slot = -1})

/* Penalties, in the unit of `loss`. They only set the order in which the agent resorts to each: a run loses less than a
 * crouch, and any number of near misses less than a dash. */
#define LOBI_CROUCH_PENALTY 0.875
#define LOBI_JUMP_PENALTY 1.25
#define LOBI_NEAR_MISS_PENALTY 1.5
#define LOBI_DASH_PENALTY 4.0
#define LOBI_GIVE_UP_PENALTY 6.0 /* for standing for ever, short of the goal */
#define LOBI_POSTPONE_PENALTY 12.0

static inline double lobi_total_penalty(const lobi_score *score)
{
    return score->near_misses + score->penalty + (score->postpones ? LOBI_POSTPONE_PENALTY : 0);
}

static inline double lobi_total_loss(const lobi_score *score) { return lobi_total_penalty(score) + score->loss; }

/* Returns whether no hit or near miss has been found. */
static inline bool lobi_is_untouched(const lobi_score *score) { return score->last_hit < 0; }

static inline bool lobi_is_better(const lobi_score *a, const lobi_score *b)
{
    const bool does_less_harm = a->harm < b->harm * (1 - LOBI_TINY(10));
    return does_less_harm || (a->harm <= b->harm && lobi_total_loss(a) < lobi_total_loss(b));
}

/* A new plan must leave twice the room for error that a kept plan must, so that rounding never changes the choice. */
enum { LOBI_LENIENT = 1, LOBI_STRICT = 2 };

typedef struct lobi_score_rules {
    double strictness;   /* LOBI_LENIENT or LOBI_STRICT */
    double dodged_until; /* hits by the scene's dodged threats count until this time */
    bool marks_dodged;   /* add each threat that hits to the scene's dodged set */
    bool checks_cover;   /* cast rays to see whether a wall stops a blast */
    bool finds_first;    /* do not stop early for a losing score until the earliest hit is known */
    bool may_slide;      /* let a plan that meets a wall slide along it, rather than reject the plan */
    bool yields;         /* count an ally who walks into the agent as a near miss too */
    double wish_until;   /* the course is the same as the wish's until this time */
} lobi_score_rules;

/* ---- Shots and blasts: hits.c ---- */

/* Returns when a ball first touches the agent within a window, or LOBI_NEVER. */
double lobi_course_contact(lobi_scene *s, const lobi_ball *ball, const lobi_course *course, lobi_window window);

/* Returns the damage from a blast that touches the agent at `time`, where a direct hit does 1. It is 0 in cover. */
double lobi_blast_damage(lobi_scene *s, const lobi_ball *blast, const lobi_course *course, double time,
                         bool checks_cover);

/* Returns the harm of a direct hit at this time. */
double lobi_harm_at(double time);

/* Adds a hit to a score. A damage of 1 is a direct hit, and 0 is a near miss. */
void lobi_add_hit(lobi_score *score, double time, double damage, int32_t threat);

/* Adds the hits of the scene's threats. It stops once the score is no better than `bound`. */
void lobi_score_threats(lobi_scene *s, const lobi_course *course, const lobi_score_rules *rules,
                        const lobi_score *bound, lobi_score *score);

/* ---- Missiles: missiles.c ---- */

/* Sets the scene's missile_time, and clears its checkpoints. */
void lobi_prepare_missiles(lobi_scene *s);

void lobi_score_missiles(lobi_scene *s, const lobi_course *course, const lobi_score_rules *rules,
                         const lobi_score *bound, lobi_score *score);

/* ---- The wish: wish.c ---- */

/* What the agent is trying to do. Loss is measured against this. */
typedef struct lobi_goal {
    lobi_vec velocity; /* the horizontal wish; zero for an agent that wishes to stand */
    bool has_end;
    lobi_vec end;       /* where the agent means to stop */
    double pace;        /* the speed of progress towards the goal: the wish's speed, or 0 at or near the end */
    lobi_vec prefer;    /* agent.prefer: horizontal, and unit or zero */
    lobi_vec anchor;    /* where the dodge began; it slides along the line of the wish, beside a moving agent */
    double reach;       /* how far a plan may stray from the anchor, or from that line */
    double span;        /* the time that a plan is measured over: the scene's lookahead, clamped */
    double loss_unit;   /* the distance that counts as a loss of 1 */
    double sweep_until; /* walls and ledges matter until this time */
    bool is_under_fire; /* the agent has just dodged several blasts, so more are likely to come */
} lobi_goal;

/* Returns the wish's unit direction, or zero if the pace is 0. */
static inline lobi_vec lobi_goal_heading(const lobi_goal *goal)
{
    return goal->pace > 0 ? lobi_scale(goal->velocity, 1 / goal->pace) : lobi_zero();
}

/* Returns the score of the worst outcome of following the wish, and marks the threats that hit it as dodged. It writes
 * all of the goal but the anchor and the reach, which only a dodge needs. */
lobi_score lobi_score_wish(lobi_scene *s, lobi_memory *memory, lobi_goal *goal);

/* Returns the velocity that takes a body straight to the goal's end at its pace. Without an end, that is the wish. */
lobi_vec lobi_velocity_to_goal(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body);

/* Returns the move with which a body resumes: to the goal's end in whole ticks, or else the wish for ever. */
lobi_move lobi_move_to_goal(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body);

/* ---- Plans: score.c ---- */

typedef struct lobi_scored_plan {
    lobi_plan plan;
    int32_t repairs; /* how often the search has changed this plan after it failed verification */
    lobi_score score;
} lobi_scored_plan;

/* A plan's moves last for at most this many spans. */
enum { LOBI_MAX_PLAN_SPANS = 4 };

/* Adds the hits of shots, allies and missiles on a course. Bumps into allies count until `allies_until`. */
void lobi_score_course(lobi_scene *s, const lobi_course *course, const lobi_score_rules *rules, double allies_until,
                       const lobi_score *bound, lobi_score *score);

/* Returns how far a course strays from the goal's anchor, or for a moving agent from the line of its wish. */
double lobi_reach_of_course(const lobi_scene *s, const lobi_goal *goal, const lobi_course *course);

/* The first stage of scoring, which ignores walls and ledges and so takes few sweeps. It limits the plan's speeds, sets
 * the move with which it resumes, and writes its course. It stops once the score is no better than `bound`. A plan that
 * the agent cannot carry out gets LOBI_WORST_SCORE. */
lobi_score lobi_estimate_plan(lobi_scene *s, const lobi_goal *goal, lobi_plan *plan, lobi_score_rules rules,
                              const lobi_score *bound, lobi_course *course);

static inline bool lobi_needs_verifying(const lobi_scene *s) { return s->has_walls || s->has_overflow; }

/* The second stage, which tests an estimated plan and its course against floors, walls and dropped threats. It may
 * change the course and the score. Returns the first wall or ledge that the plan meets. With `is_swept`, the moves are
 * known to be clear of the game's level, and only what follows them is swept. */
lobi_wall lobi_verify_plan(lobi_scene *s, lobi_memory *memory, const lobi_goal *goal, lobi_score_rules rules,
                           bool is_swept, lobi_scored_plan *candidate, lobi_course *course);

/* Returns when the agent resumes its wish or, if the plan does not resume, when it comes to rest. */
static inline double lobi_plan_end_time(const lobi_scene *s, const lobi_plan *plan, const lobi_course *course)
{
    return plan->resumes ? lobi_end_of_moves(&s->controller, plan) : course->steady;
}

#endif
