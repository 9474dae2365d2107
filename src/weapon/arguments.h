/* The arguments that all aiming with a weapon takes. */
#ifndef LOBI_WEAPON_ARGUMENTS_H
#define LOBI_WEAPON_ARGUMENTS_H

#include "../library.h"

/* LOB_OK, or what is wrong with them. */
lob_status lobi_check_weapon(const lob_weapon *weapon, bool has_arc);
lob_status lobi_check_engagement(const lob_weapon *weapon, bool has_arc, const lob_leg *target, int32_t count,
                                 const lob_world *world);

/* The world; or if it is that of a 2D game that gave no plane_normal, `copy` with one. That is so if the shooter, the
 * target and a solid without depth all lie in one plane. */
const lob_world *lobi_infer_plane(const lob_weapon *weapon, const lob_leg *target, int32_t count,
                                  const lob_world *world, lob_world *copy);

#endif
