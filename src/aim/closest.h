/* The quick way to the closest shot at a target that is out of reach. */
#ifndef LOBI_AIM_CLOSEST_H
#define LOBI_AIM_CLOSEST_H

#include "../library.h"

/* For a checked launcher without thrust or delay, and a target without physics, which under drag has no acceleration.
 * Returns whether it has proved both that no shot meets the target and that `shot` comes closest. */
bool lobi_falls_short(const lob_launcher *launcher, const lob_body *target, lob_shot *shot);

#endif
