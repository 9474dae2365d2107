/* Looks ahead for the first moment at which a mount can fire: the target is in range and within the limits, and the
 * mount can be there by then. Following the target is not enough, since it may come out of a forbidden sector on the
 * far side, or pass faster than the mount turns. */
#ifndef LOBI_AIM_CHANCE_H
#define LOBI_AIM_CHANCE_H

#include "laying.h"

typedef struct lobi_chance {
    lobi_rule rule; /* whose least wait is the chance's */
    lobi_angles angles;
    double time; /* of the meeting, from now */
} lobi_chance;

/* There is none so soon that the mount need turn for it yet. */
#define LOBI_NO_CHANCE ((lobi_chance){.rule.least_wait = LOBI_NEVER})

static inline bool lobi_is_chance(const lobi_chance *chance) { return chance->rule.least_wait < LOBI_NEVER; }

/* `lay` is the one for no wait. It ends as the chance's, or without one as it was. With ticks, a chance is on one. */
lobi_chance lobi_first_chance(lobi_gunner *gunner, const lobi_rule *rule, lobi_lay *lay);

/* Whether a mount that turned to this lay first would be too late for the chance. Only ticks part the two. */
bool lobi_forfeits(const lobi_gunner *gunner, const lobi_lay *lay, const lobi_chance *chance);

#endif
