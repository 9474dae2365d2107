/* Leading a target with a straight shot. */
#ifndef LOB_INTERCEPT_H
#define LOB_INTERCEPT_H

#include "shot.h"

/* Leads a target with a straight shot, so that the two meet as early as they can.
 *
 * - `origin`, `speed`: the shot leaves from there now, at that speed. A speed of LOB_FOREVER is a hitscan beam.
 * - `target_position`, `target_velocity`: the target now. It keeps that velocity.
 *
 * LOB_OK: they meet.
 * LOB_OUT_OF_REACH: the target outruns the shot. The result then points straight at the target, with a time of 0. */
LOB_CORE lob_shot lob_intercept(lob_vec3 origin, float speed, lob_vec3 target_position, lob_vec3 target_velocity);

#include "detail/intercept.h"

#endif
