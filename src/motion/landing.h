/* A body that falls to a plane and runs on. */
#ifndef LOBI_MOTION_LANDING_H
#define LOBI_MOTION_LANDING_H

#include "path.h"

/* Writes one leg or two. */
lobi_path lobi_landing_path(const lob_body *body, lobi_vec ground_point, lobi_vec ground_normal, lobi_leg *legs);

#endif
