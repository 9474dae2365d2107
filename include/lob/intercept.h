/* Leading a target with a straight shot. */
#ifndef LOB_INTERCEPT_H
#define LOB_INTERCEPT_H

#include "shot.h"

/* The earliest meeting of a shot fired now at `speed` with a target that holds its velocity.
 * LOB_OUT_OF_REACH: the shot points straight at the target, with time 0. A speed of LOB_FOREVER is a beam. */
LOB_CORE lob_shot lob_intercept(lob_vec3 origin, float speed, lob_vec3 target_position, lob_vec3 target_velocity);

#include "detail/intercept.h"

#endif
