/* A shot that is only dropped: when to let it go. */
#ifndef LOBI_WEAPON_RELEASE_H
#define LOBI_WEAPON_RELEASE_H

#include "arc_search.h"
#include "line_of_fire.h"

static inline bool lobi_drops(const lob_launcher *launcher)
{
    return launcher->speed == 0 && launcher->thrust == 0 && !lobi_chooses_speed(lobi_plain_arc(launcher->arc));
}

/* The release that comes closest. `line` is NULL without a world. */
lob_solution lobi_release(lobi_solver *solver, lobi_line_of_fire *line);

#endif
