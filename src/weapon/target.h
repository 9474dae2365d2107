/* Where to aim on a target: its path along the floor, and its *parts*, which are offsets from its centre. */
#ifndef LOBI_WEAPON_TARGET_H
#define LOBI_WEAPON_TARGET_H

#include "../motion/walker.h"
#include "line_of_fire.h"

enum { LOBI_MAX_PARTS = 16 };

/* Keeps the solver's target on floors and out of walls. The solver's path then points into `legs`. */
void lobi_keep_target_in_world(lobi_solver *solver, lobi_probe *probe, lobi_leg legs[LOBI_MAX_WALKED_LEGS]);

/* A shot with a radius cannot bring its centre to a target that lies on a surface. If this trial's target does, returns
 * the offset at which the shot touches both. Otherwise returns zero. */
lobi_vec lobi_offset_from_surface(const lobi_solver *solver, lobi_line_of_fire *line, const lobi_trial *trial);

/* Writes the parts that may show when the target's centre is hidden, best first. Returns their count. */
int32_t lobi_list_parts(const lobi_solver *solver, const lob_world *world, const lobi_trial *trial,
                        lobi_vec parts[LOBI_MAX_PARTS]);

#endif
