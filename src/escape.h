/* The shortest safe run in one direction, and how long to wait there. */
#ifndef LOB_SRC_ESCAPE_H
#define LOB_SRC_ESCAPE_H

#include "move.h"

enum { LOB_DETAIL_WATCHED = 64 };

/* A threat that comes within the agent's reach, and not before `from`. */
typedef struct lob_detail_watched {
    int32_t index;
    float from;
} lob_detail_watched;

typedef struct lob_detail_strike {
    lob_hit hit;
    const lob_projectile *threat;
} lob_detail_strike;

typedef struct lob_detail_danger {
    lob_detail_runner runner;
    const lob_projectile *threats;
    int32_t count;
    double reach;
    int32_t watched_count;                          /* beyond LOB_DETAIL_WATCHED, every threat is tested instead */
    lob_detail_watched watched[LOB_DETAIL_WATCHED]; /* soonest first */
    lob_detail_strike stopped;                      /* the first hit if it just stops */
} lob_detail_danger;

/* Fills in the rest from runner, threats and count. */
void lob_detail_watch(lob_detail_danger *danger, float reach);

/* For an agent that is hit if it stops. LOB_OK, with `until` left to lob_detail_all_clear; or else LOB_TRAPPED, with
 * the distance that puts the hit off longest. `safe_only` saves time, and leaves a trapped move inexact. */
lob_move lob_detail_escape(const lob_detail_danger *danger, lob_vec3 direction, bool safe_only);

/* When a threat, known at some hit, has gone by a sphere of this radius about the agent's start. */
double lob_detail_gone_by(const lob_detail_runner *runner, const lob_projectile *threat, double time, double radius);

/* When the run has ended, and the threats that cross the ground within its distance have gone by. */
double lob_detail_all_clear(const lob_detail_danger *danger, float distance);

#endif
