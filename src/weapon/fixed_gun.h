/* A gun that cannot turn to its target's centre, such as a fighter's. */
#ifndef LOBI_WEAPON_FIXED_GUN_H
#define LOBI_WEAPON_FIXED_GUN_H

#include "../motion/path.h"

/* `barred` is the answer for that centre. If a shot along the barrel as it stands would strike the target all the same,
 * this returns that shot instead. */
lob_solution lobi_fire_along_barrel(const lob_weapon *weapon, lobi_path target, const lob_world *world,
                                    lob_solution barred);

#endif
