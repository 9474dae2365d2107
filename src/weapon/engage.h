#ifndef LOBI_AIM_ENGAGE_H
#define LOBI_AIM_ENGAGE_H

#include "../library.h"

/* LOB_OK, or what is wrong with the arguments that all aiming with a weapon takes. */
lob_status lobi_check_engagement(const lob_weapon *weapon, bool has_arc, const lob_leg *target, int32_t count,
                                 const lob_world *world);

#endif
