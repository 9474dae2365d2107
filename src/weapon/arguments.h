/* Checks and completes the arguments of the calls that aim a weapon. */
#ifndef LOBI_WEAPON_ARGUMENTS_H
#define LOBI_WEAPON_ARGUMENTS_H

#include "../library.h"

/* Both return LOB_OK, or what is wrong. Without `has_arc`, the launcher's arc is not checked. */
lob_status lobi_check_weapon(const lob_weapon *weapon, bool has_arc);
lob_status lobi_check_engagement(const lob_weapon *weapon, bool has_arc, const lob_leg *target, int32_t count,
                                 const lob_world *world);

/* Detects a 2D game that gave no plane_normal: the shooter, the target and a flat solid all lie in one plane. Returns
 * `copy`, filled with the world and that plane's normal; or else `world` itself. */
const lob_world *lobi_infer_plane(const lob_weapon *weapon, const lob_leg *target, int32_t count,
                                  const lob_world *world, lob_world *copy);

#endif
