/* A gun that cannot turn to its target's centre, such as a fighter's. */
#ifndef LOBI_WEAPON_FIXED_GUN_H
#define LOBI_WEAPON_FIXED_GUN_H

#include "../motion/path.h"

/* Returns the shot along the barrel's current direction, if that hits the target's shape and spares the allies.
 * Otherwise returns `past_limits`, the solution for the target's centre, which the mount cannot point at. */
lob_solution lobi_fire_along_barrel(const lob_weapon *weapon, lobi_path target, const lob_world *world,
                                    lob_solution past_limits);

#endif
