/* The quick way to a low or high arc: Newton's method on the aim and the time of flight together. */
#ifndef LOBI_AIM_HOMING_H
#define LOBI_AIM_HOMING_H

#include "trial.h"

/* Starts from `trial` if its flight is positive. It fails where it cannot be sure of the meeting, as at the edge of
 * range or against a target that is nearly as fast as the shot. */
bool lobi_home_in(lobi_gunner *gunner, bool high, lobi_trial *trial);

#endif
