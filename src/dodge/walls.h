/* Where an agent's course meets a wall or a ledge. */
#ifndef LOBI_DODGE_WALLS_H
#define LOBI_DODGE_WALLS_H

#include "situation.h"

/* A plan stays this share of the agent's half-width short of a wall, so that its controller's rounding never matters.
 */
#define LOBI_WALL_GAP 0.05

/* When it meets a solid by `until`, or in flight the ground; or LOBI_NEVER. The solids are grown by `gap`. */
double lobi_solid_time(lobi_situation *s, const lobi_course *course, double until, double gap);

/* The same for the game's level, by sweeps that are `gap` too long. If they run out, the way counts as blocked. */
double lobi_level_time(lobi_situation *s, const lobi_course *course, double until, double gap);

#endif
