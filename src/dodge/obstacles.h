/* What can block an agent: walls, ledges and allies. */
#ifndef LOBI_DODGE_OBSTACLES_H
#define LOBI_DODGE_OBSTACLES_H

#include "scene.h"

/* In the agent's half-widths: the clearance kept from a wall, and from a ledge or an ally, to absorb rounding. */
#define LOBI_WALL_GAP 0.05
#define LOBI_LEDGE_GAP (1.0 / 32)

typedef struct lobi_wall {
    double time;     /* when the agent meets the wall; LOBI_NEVER if there is none */
    lobi_vec normal; /* zero if unknown */
} lobi_wall;

#define LOBI_NO_WALL ((lobi_wall){LOBI_NEVER, {0, 0, 0}})

/* ---- Floors: terrain.c ---- */

/* Casts down from the agent, fills in the scene's terrain, and puts the body on its floor. */
void lobi_survey_floor(lobi_scene *s, lobi_memory *memory);

/* What a course meets on the terrain. Each time is LOBI_NEVER if that does not happen. */
typedef struct lobi_edges {
    /* When the agent comes within a gap of a ledge, or meets a rise that it cannot climb. It is 0 if the plan is
     * impossible, such as a jump in mid-air. */
    double blocked;
    double drop; /* when an agent that starts in the air flies over a ledge, and does not get across */
} lobi_edges;

/* Writes a plan's course, which follows the terrain up to `until`. Only with `falls` does it follow the terrain on over
 * a ledge. */
lobi_edges lobi_walk_plan(lobi_scene *s, const lobi_plan *plan, double until, double gap, bool falls,
                          lobi_course *course);

/* Returns how far ahead to follow a course on the terrain: up to `until`, or else until it lands. */
static inline double lobi_until_landed(const lobi_course *course, double until)
{
    return course->landed < LOBI_NEVER ? lobi_max(until, course->landed) : until;
}

/* Returns whether a course has floor under it up to `until`, with no drop that the agent cannot walk down. */
bool lobi_has_floor_along(const lobi_scene *s, const lobi_course *course, double until);

/* Returns whether an agent in the air is over a floor, no lower than a step below its own, if it keeps its horizontal
 * velocity for this long. A wall can rob the agent of its air control, so this is the test before it may touch one. */
bool lobi_coasts_to_floor(const lobi_scene *s, double time);

/* ---- Walls and allies: walls.c ---- */

/* Returns the first wall that a course comes within `gap` of, by the end of the window. Solids may move, so they are
 * tested from time 0, but the game's level only from the window's start. Running out of budget counts as a wall. */
lobi_wall lobi_first_wall(lobi_scene *s, const lobi_course *course, lobi_window window, double gap);

/* Returns the first wall that surely stops the agent, because it stops even a box's narrowest width. */
lobi_wall lobi_first_sure_wall(lobi_scene *s, const lobi_course *course, double until);

/* Returns when the agent first comes within `gap` of an ally, by `until`; or LOBI_NEVER. With `only_own_fault`, a
 * contact counts only if the agent is moving towards the ally. */
double lobi_first_bump(const lobi_scene *s, const lobi_course *course, double until, double gap, bool only_own_fault);

#endif
