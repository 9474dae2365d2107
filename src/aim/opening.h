/* Looks ahead for an opening: a moment at which the target is in range and within the limits, and the mount can be
 * there. Following the target is not enough, since it may come out of a forbidden sector on the far side, or pass
 * faster than the mount turns. */
#ifndef LOBI_AIM_OPENING_H
#define LOBI_AIM_OPENING_H

#include "laying.h"

typedef struct lobi_shot_opening {
    lobi_rule rule; /* its least wait is the opening's */
    lobi_angles angles;
} lobi_shot_opening;

/* There is none so soon that the mount need turn for it yet. */
#define LOBI_NO_OPENING ((lobi_shot_opening){.rule.least_wait = LOBI_NEVER})

static inline bool lobi_is_opening(const lobi_shot_opening *opening) { return opening->rule.least_wait < LOBI_NEVER; }

/* It tries waits of whole ticks. `lay` comes in as the one for no wait, and goes out as the opening's if there is one.
 */
lobi_shot_opening lobi_first_opening(lobi_gunner *gunner, const lobi_rule *rule, lobi_lay *lay);

/* For a mount that is at these angles after this wait. Negative if it is then too late for the opening. */
double lobi_time_to_spare(const lobi_turret *turret, const lobi_angles *angles, double wait,
                          const lobi_shot_opening *opening);

#endif
