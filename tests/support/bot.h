/* A character in a closed loop with lob_steer. Its controller and its hit test share no code with the library. */
#ifndef TESTS_BOT_H
#define TESTS_BOT_H

#include "level.h"

#include <lob/lob.h>

enum { MOST_SHOTS = 48 };

/* What stays the same through a run. Shots fly in a vacuum. */
typedef struct drill {
    lob_agent agent; /* at the start. A shape that crouches stands along its own y. */
    lob_projectile shots[MOST_SHOTS];
    uint32_t ids[MOST_SHOTS];
    int32_t shot_count;
    lob_collider walls[4];
    int32_t wall_count;
    bool by_sweep, stops_blasts, is_side_view;
    overlap_rule overlaps;
    float ledge; /* if not 0, its centre must keep this near to z = 0 */
    float dt, horizon, duration;
    bool guards;         /* it always wishes to be back where it started */
    int32_t lag;         /* frames until its controller hears an order: 0 or 1 */
    int32_t think_every; /* frames; 0 is 1 */
    bool has_run_before; /* so its mind has seen how its controller obeys */
} drill;

typedef struct outcome {
    bool hit, hit_when_safe, hit_a_wall, was_trapped, jumped, crouched;
    int32_t first_reaction; /* frame, or -1 */
    int32_t dodges, reversals, calls, sweeps;
    real run;        /* the way that it has gone along the floor */
    real path_error; /* the most that it strayed from a lob_steer_path before it thought again */
    wide end;
} outcome;

outcome run_drill(const drill *d);

/* Whether any held input survives: 48 directions and standing, each for ever or for one of a few times, and where it
 * can, crouched or with a jump at any other frame. The shots are grown by `room`. */
bool can_be_survived(const drill *d, real room);

#endif
