/* The manual's pictures, each drawn from lob's own answers. */
#ifndef EXAMPLES_FIGURES_H
#define EXAMPLES_FIGURES_H

#include "picture.h"

static const lob_vec3 gravity = {0, -9.81f, 0};

static inline lob_vec3 plus(lob_vec3 a, lob_vec3 b, float factor)
{
    return lob_v3(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

typedef void figure_fn(picture *p);

figure_fn draw_arcs, draw_mount;                                                          /* aiming.c */
figure_fn draw_corner, draw_bank, draw_free_kick, draw_planet, draw_bomb_run, draw_ledge; /* flights.c */
figure_fn draw_missile, draw_launch, draw_loft, draw_break, draw_chase, draw_dock;        /* vehicles.c */
figure_fn draw_minefield, draw_bullet_hell, draw_roll;                                    /* dodges.c */

#endif
