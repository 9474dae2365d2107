/* The shortest safe run in one direction. */
#ifndef LOBI_DODGE_ESCAPE_H
#define LOBI_DODGE_ESCAPE_H

#include "watchlist.h"

/* Worst first. A run that postpones is safe until the horizon, but a threat that is already near hits it after. */
typedef enum lobi_outcome { LOBI_STRUCK, LOBI_POSTPONES, LOBI_CLEARS } lobi_outcome;

typedef struct lobi_escape {
    lobi_outcome outcome;
    lob_vec3 direction;
    float distance;
    float time;       /* if it is struck: when */
    float separation; /* and how far from the threat's centre it gets */
} lobi_escape;

/* What a run comes to, given its first strike. */
lobi_escape lobi_judge_run(const lobi_runner *runner, lob_vec3 direction, float distance, lobi_strike strike);

/* For an agent that suffers `stopped` if it stops: the shortest run with the best outcome, or if all are struck, the
 * one that puts that off longest. `safe_only` saves time, and leaves a struck run inexact. */
lobi_escape lobi_escape_along(const lobi_watchlist *watchlist, lobi_strike stopped, lob_vec3 direction, bool safe_only);

#endif
