/* How good a plan is: first by the harm that it takes, and then by the ground that it loses. */
#ifndef LOBI_DODGE_SCORE_H
#define LOBI_DODGE_SCORE_H

#include "obstacles.h"
#include "perception.h"

typedef struct lobi_score {
    double harm;                 /* of its hits */
    double near_misses, penalty; /* by the prices below: for those, and for all else */
    double loss;                 /* the ground that it gives up, as a fraction of what the agent can run in a horizon */
    double first_hit, last_hit;  /* the times of hits and near misses; LOBI_NEVER and -1 if there are none */
    int32_t threat;              /* whose the first is, as lob_steering counts; or -1 */
    int32_t place;               /* the same among the scene's threats; or -1 */
    float delay;                 /* how long after the horizon it has covered as much ground as its wish */
    bool postpones;              /* it is safe within the horizon only by that delay */
} lobi_score;

#define LOBI_NO_SCORE                                                                                                  \
    ((lobi_score){.harm = LOBI_NEVER, .first_hit = LOBI_NEVER, .last_hit = -1, .threat = -1, .place = -1})
#define LOBI_PERFECT_SCORE ((lobi_score){.first_hit = LOBI_NEVER, .last_hit = -1, .threat = -1, .place = -1})

/* Prices, in the unit of `loss`. They only set the order in which the agent turns to each: every run costs less than a
 * crouch, and any number of near misses less than a dash. */
#define LOBI_CROUCH_PRICE 0.875
#define LOBI_JUMP_PRICE 1.25
#define LOBI_NEAR_MISS_PRICE 1.5
#define LOBI_DASH_PRICE 4.0
#define LOBI_GIVING_UP_PRICE 6.0 /* for standing for ever, short of a goal */
#define LOBI_POSTPONING_PRICE 12.0

static inline double lobi_price_of(const lobi_score *score)
{
    return score->near_misses + score->penalty + (score->postpones ? LOBI_POSTPONING_PRICE : 0);
}

static inline bool lobi_is_better(const lobi_score *a, const lobi_score *b)
{
    const bool does_less_harm = a->harm < b->harm * (1 - LOBI_TINY(10));
    return does_less_harm || (a->harm <= b->harm && lobi_price_of(a) + a->loss < lobi_price_of(b) + b->loss);
}

/* How strictly a course is judged. */
typedef struct lobi_rules {
    /* 2 for a new plan, and 1 for one that is kept. It scales the room that the agent leaves for error, so that
     * rounding never makes it change its mind. */
    double strictness;
    double dodged_until; /* how long hits by dodged threats count */
    bool marks_dodged;   /* each threat that hits within the horizon is dodged from now on */
    bool seeks_cover;    /* rays are cast to see whether a wall stops a blast */
    bool finds_first;    /* it goes on until it knows which hit comes first */
    bool may_slide;      /* a plan that meets a wall is not barred, but slides along it */
    bool makes_way;      /* an ally that comes at the agent is a near miss too */
    double follows_wish; /* the course is that of the wish until this time */
} lobi_rules;

/* ---- Shots and blasts: hits.c ---- */

/* When a ball first touches the agent, within a window; or LOBI_NEVER. */
double lobi_time_of_contact(lobi_scene *s, const lobi_ball *ball, const lobi_course *course, lobi_window window);

/* The share of a full hit that a blast does to the agent at a time, if the two touch. It is 0 in cover. */
double lobi_blast_damage(lobi_scene *s, const lobi_ball *blast, const lobi_course *course, double time,
                         bool seeks_cover);

/* Of a full hit at this time. */
double lobi_harm_at(double time);

/* Adds a hit that does this share of a full one. With a share of 0 it is a near miss. */
void lobi_add_hit(lobi_score *score, double time, double damage, int32_t threat);

/* Adds the hits of the scene's threats. It stops once the score is no better than `bound`. */
void lobi_score_threats(lobi_scene *s, const lobi_course *course, const lobi_rules *rules, const lobi_score *bound,
                        lobi_score *score);

/* ---- Missiles: missiles.c ---- */

/* Sets how far ahead the agent's missiles are flown, and their checkpoints. */
void lobi_prepare_missiles(lobi_scene *s);

void lobi_score_missiles(lobi_scene *s, const lobi_course *course, const lobi_rules *rules, const lobi_score *bound,
                         lobi_score *score);

/* ---- The wish: wish.c ---- */

/* What the agent is trying to do. */
typedef struct lobi_goal {
    lobi_vec velocity; /* its horizontal wish; zero if that is to stand */
    bool has_end;
    lobi_vec end;    /* where it means to stop */
    double pace;     /* the ground that a second of waiting loses; 0 at its post */
    lobi_vec prefer; /* horizontal, and unit or zero */
    lobi_vec start;  /* of the dodge, or for one who moves the nearest point of its wish's line */
    double reach;    /* from there; no less than it takes to stop */
    double span;     /* the time that plans are measured by: the foresight, within reason */
    double unit;     /* of a score's loss */
    double swept;    /* walls and ledges matter until this time */
} lobi_goal;

/* Scores the worst that may come of following the wish. It also finds the goal, and marks what hits as dodged. */
lobi_score lobi_score_wish(lobi_scene *s, lobi_memory *memory, lobi_goal *goal);

/* At its pace, straight from the body to the goal. */
lobi_vec lobi_velocity_to_goal(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body);

/* The move that takes a body on to the goal. */
lobi_move lobi_move_to_goal(const lobi_scene *s, const lobi_goal *goal, const lobi_body *body);

/* ---- Plans: score.c ---- */

typedef struct lobi_scored_plan {
    lobi_plan plan;
    lobi_score score;
} lobi_scored_plan;

/* A plan's moves last for no more than this many spans. */
enum { LOBI_LONGEST_PLAN = 4 };

/* Adds all that may hurt the agent on a course. Allies count until a time. */
void lobi_score_course(lobi_scene *s, const lobi_course *course, const lobi_rules *rules, double allies_until,
                       const lobi_score *bound, lobi_score *score);

/* How far a course gets from the start of the dodge, or from the line of the wish. */
double lobi_reach_of_course(const lobi_scene *s, const lobi_goal *goal, const lobi_course *course);

/* Scores a plan on a flat floor without walls, which takes next to no sweeps. It sets the move with which the plan
 * resumes. It stops once the score is no better than `bound`, and a plan that cannot be made has LOBI_NO_SCORE. */
lobi_score lobi_estimate(lobi_scene *s, const lobi_goal *goal, lobi_plan *plan, lobi_rules rules,
                         const lobi_score *bound, lobi_course *course);

/* Plays an estimated plan, whose course is given, among the world's floors and walls and the forgotten threats. That
 * may change its course and its score. Returns the first wall or ledge that it meets, if any. With `skips_moves`, only
 * what comes after its moves is swept. */
lobi_wall lobi_verify(lobi_scene *s, lobi_memory *memory, const lobi_goal *goal, lobi_rules rules, bool skips_moves,
                      lobi_scored_plan *candidate, lobi_course *course);

/* Where a plan's moves end. */
static inline lobi_vec lobi_end_of_plan(const lobi_scene *s, const lobi_plan *plan, const lobi_course *course)
{
    return lobi_centre_at(course, plan->resumes ? lobi_end_of_moves(&s->controller, plan) : course->steady);
}

#endif
