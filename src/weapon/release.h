/* When to release a shot that is only dropped, such as a bomb. */
#ifndef LOBI_WEAPON_RELEASE_H
#define LOBI_WEAPON_RELEASE_H

#include "arc_search.h"
#include "line_of_fire.h"

static inline bool lobi_drops_its_shot(const lob_launcher *launcher)
{
    return launcher->speed == 0 && launcher->thrust == 0 && !lobi_chooses_speed(lobi_plain_arc(launcher->arc));
}

/* Returns the release that comes closest to the target. `line` is NULL if the world is empty. */
lob_solution lobi_release(lobi_solver *solver, lobi_line_of_fire *line);

#endif
