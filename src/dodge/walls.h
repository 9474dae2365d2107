/* Where an agent's course meets a wall or a ledge. */
#ifndef LOBI_DODGE_WALLS_H
#define LOBI_DODGE_WALLS_H

#include "situation.h"

/* A plan stays this share of the agent's half-width short of a wall, so that its controller's rounding never matters.
 */
#define LOBI_WALL_GAP 0.05

typedef struct lobi_wall {
    double time; /* LOBI_NEVER if it meets none */
    lobi_vec normal;
} lobi_wall;

/* The first solid by `until`, or in flight the ground, that a stack of balls with this radius meets. */
lobi_wall lobi_first_solid(lobi_situation *s, const lobi_course *course, double until, double radius);

/* The same for the game's level, by sweeps that are `gap` too long. If they run out, the way counts as blocked. */
lobi_wall lobi_first_level_wall(lobi_situation *s, const lobi_course *course, double until, double gap);

#endif
