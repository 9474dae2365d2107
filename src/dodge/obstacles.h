/* What stands in an agent's way: walls, ledges and allies. */
#ifndef LOBI_DODGE_OBSTACLES_H
#define LOBI_DODGE_OBSTACLES_H

#include "scene.h"

/* A plan stays these fractions of the agent's half-width from a wall, and from a ledge or an ally, so that its
 * controller's rounding never matters. */
#define LOBI_WALL_GAP 0.05
#define LOBI_LEDGE_GAP (1.0 / 32)

typedef struct lobi_wall {
    double time;     /* LOBI_NEVER if it meets none */
    lobi_vec normal; /* zero if that is not known */
} lobi_wall;

#define LOBI_NO_WALL ((lobi_wall){LOBI_NEVER, {0, 0, 0}})

/* ---- Floors: terrain.c ---- */

/* Looks down from the agent, fills in the terrain, and puts the body on its floor. */
void lobi_survey_floor(lobi_scene *s, lobi_memory *memory);

/* Plays a plan over the terrain, which is followed until a time. Returns when it first comes within `gap` of a ledge,
 * or meets a rise that it cannot take; or LOBI_NEVER. That is 0 if the plan jumps while it is off the floor. Only with
 * `falls` is the course followed on over a ledge. */
double lobi_walk_plan(lobi_scene *s, const lobi_plan *plan, double until, double gap, bool falls, lobi_course *course);

/* Whether there is floor all along a finished course, until a time, with no drop that the agent cannot walk down. */
bool lobi_has_floor_along(const lobi_scene *s, const lobi_course *course, double until);

/* ---- Walls and allies: walls.c ---- */

/* The first wall that a course comes within `gap` of, by the end of the window. The game's level stands still, so it is
 * swept only from the window's start. If the budget runs out, the way counts as blocked. */
lobi_wall lobi_first_wall(lobi_scene *s, const lobi_course *course, lobi_window window, double gap);

/* The same for the largest balls that fit inside the agent, which any wall that they meet surely stops. */
lobi_wall lobi_first_sure_wall(lobi_scene *s, const lobi_course *course, double until);

/* When it first comes within `gap` of an ally, by `until`; or LOBI_NEVER. With `only_mine`, an ally that comes at it
 * does not count. */
double lobi_first_bump(const lobi_scene *s, const lobi_course *course, double until, double gap, bool only_mine);

#endif
