/* Following a body: its motion from snapshots, its path as points, and how near two bodies come. */
#ifndef LOB_TRACK_H
#define LOB_TRACK_H

#include "body.h"

/* A position at a time. */
typedef struct lob_waypoint {
    float time; /* from now; negative: in the past */
    lob_vec3 position;
} lob_waypoint;

/* What lob_estimate fits to the snapshots. */
typedef int32_t lob_fit;
enum {
    LOB_FIT_LINEAR = 0,   /* a position and a velocity; noise disturbs this less */
    LOB_FIT_QUADRATIC = 1 /* an acceleration too */
};

typedef struct lob_motion {
    lob_status status;
    lob_body body; /* as it is now, with zeroed physics */
} lob_motion;

/* Estimates where a body is now and how it moves, from its past positions, by least squares.
 *
 * - `snapshots`: oldest first, at any intervals. A velocity needs two different times, and an acceleration three. With
 *   fewer, each is left zero.
 *
 * LOB_OK: the body was estimated.
 * LOB_NONE: there are no snapshots. */
LOB_API lob_motion lob_estimate(const lob_waypoint *snapshots, int32_t count, lob_fit fit);

/* Lists points along a body's trajectory, to draw it. They are evenly spaced in time, from now to `duration`.
 *
 * - `tolerance`: how far the lines between the points may be from the true curve.
 * - `points`: gets the points. If it is too short, it still gets the whole curve, more coarsely. With no array, the
 *   call only counts.
 *
 * LOB_OK: the points were written. */
LOB_API lob_list lob_trace(const lob_body *body, float duration, float tolerance, lob_waypoint *points,
                           int32_t capacity);

typedef struct lob_approach {
    lob_status status;
    float time;     /* from now until they are first that close */
    float distance; /* between the two centres */
} lob_approach;

/* Finds how close two bodies come between now and `horizon`, which may be LOB_FOREVER. */
LOB_API lob_approach lob_closest_approach(const lob_body *a, const lob_body *b, float horizon);

#endif
