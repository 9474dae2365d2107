/* The track that a body leaves in a closed loop, seen from above. */
#ifndef EXAMPLES_TRAIL_H
#define EXAMPLES_TRAIL_H

#include "figures.h"

#include <math.h>

#define TICK (1.0f / 60)

enum { TICKS_A_POINT = 4 };

typedef struct trail {
    lob_vec3 points[MOST_POINTS];
    int32_t ticks;
} trail;

/* Returns whether there is room for more. */
static inline bool extend(trail *t, lob_vec3 place)
{
    t->points[(t->ticks + TICKS_A_POINT - 1) / TICKS_A_POINT] = place;
    return ++t->ticks < (MOST_POINTS - 1) * TICKS_A_POINT;
}

static inline void draw_trail(picture *p, const char *label, ink colour, const trail *t)
{
    p->from_above_only = true;
    draw_points(p, label, colour, t->points, (t->ticks + 2 * TICKS_A_POINT - 2) / TICKS_A_POINT);
    draw_shape(p, NULL, colour, t->points[0], lob_sphere(0));
}

static inline float length_of(lob_vec3 v) { return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z); }

static inline float gap_between(const lob_body *a, const lob_body *b)
{
    return length_of(plus(a->position, b->position, -1));
}

#endif
