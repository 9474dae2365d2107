/* The shortest safe run in one direction, and how long to wait there. */
#ifndef LOBI_DODGE_ESCAPE_H
#define LOBI_DODGE_ESCAPE_H

#include "move.h"

enum { LOBI_WATCHED = 64 };

/* A threat that comes within the agent's reach, and not before `from`. */
typedef struct lobi_watched {
    int32_t index;
    float from;
} lobi_watched;

typedef struct lobi_strike {
    lob_hit hit;
    const lob_projectile *threat;
} lobi_strike;

typedef struct lobi_watchlist {
    lobi_runner runner;
    const lob_projectile *threats;
    int32_t count;
    double reach;
    int32_t watched_count;              /* beyond LOBI_WATCHED, every threat is tested instead */
    lobi_watched watched[LOBI_WATCHED]; /* soonest first */
    lobi_strike stopped;                /* the first hit if it just stops */
} lobi_watchlist;

/* Fills in the rest from runner, threats and count. */
void lobi_watch(lobi_watchlist *watchlist, float reach);

/* For an agent that is hit if it stops. LOB_OK, with `until` left to lobi_all_clear; or else LOB_TRAPPED, with
 * the distance that puts the hit off longest. `safe_only` saves time, and leaves a trapped move inexact. */
lob_move lobi_escape(const lobi_watchlist *watchlist, lob_vec3 direction, bool safe_only);

/* When a threat, known at some hit, has gone by a sphere of this radius about the agent's start. */
double lobi_gone_by(const lobi_runner *runner, const lob_projectile *threat, double time, double radius);

/* When the run has ended, and the threats that cross the ground within its distance have gone by. */
double lobi_all_clear(const lobi_watchlist *watchlist, float distance);

#endif
