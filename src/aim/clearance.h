/* Whether the world lets a shot through. */
#ifndef LOBI_AIM_CLEARANCE_H
#define LOBI_AIM_CLEARANCE_H

#include "passage.h"
#include "trial.h"

/* For a checked world, which may be NULL. */
lobi_lookout lobi_lookout_of(const lob_weapon *weapon, const lob_world *world);

/* These take the trial that the gunner made last. If the probe's status is no longer LOB_OK, the answer is void. */

/* For the whole of the true flight. */
bool lobi_is_shot_clear(lobi_lookout *lookout, lobi_gunner *gunner, const lobi_trial *trial);

/* Only near where the last shot was blocked, and by the model. */
bool lobi_looks_clear(lobi_lookout *lookout, lobi_gunner *gunner, const lobi_trial *trial);

#endif
