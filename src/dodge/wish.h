/* Where the agent's wish takes it, and whether the threats allow that. */
#ifndef LOBI_DODGE_WISH_H
#define LOBI_DODGE_WISH_H

#include "situation.h"

enum { LOBI_MOST_OUTCOMES = 3 };

/* At a wall it stops, and that is the first course. But a controller may slide on, and a box may slip past where its
 * stand-in is blocked, so the wish is safe only if those courses are too. */
typedef struct lobi_wish {
    lobi_course courses[LOBI_MOST_OUTCOMES];
    int32_t count;
    double wall_time; /* LOBI_NEVER if it meets none */
} lobi_wish;

static inline lobi_plan lobi_wish_plan(const lob_agent *agent)
{
    return (lobi_plan){agent->wish, LOBI_HOLD_FOR_EVER, LOBI_NO_JUMP, 0};
}

void lobi_follow_wish(lobi_situation *s, lobi_wish *wish);

/* Makes a cause of each threat that hits it within the horizon. Returns the index of one that does so first, or -1. */
int32_t lobi_mark_wish_hits(lobi_situation *s, const lobi_wish *wish, double margin);

/* Whether a shot that is being dodged still stands in the way of the wish. */
bool lobi_cause_objects(lobi_situation *s, const lobi_wish *wish, double margin);

/* Turning and braking share one acceleration, so the way back to the wish can swing wider than the plan would. */
static inline bool lobi_swings_into_wall(const lobi_situation *s, const lobi_wish *wish)
{
    return wish->wall_time <= wish->courses[0].steady && lobi_length(s->gait.level) > s->gait.floor_rate;
}

#endif
