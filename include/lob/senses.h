/* Shooting like a person: with too little lead, with a random error, or to miss on purpose. */
#ifndef LOB_SENSES_H
#define LOB_SENSES_H

#include "aim.h"

/* A shooter who makes mistakes. */
typedef struct lob_marksman {
    float skill;           /* how well it shoots, from 0, the worst, to 1, with no mistakes */
    float spread;          /* the largest aiming error at a skill of 0, in radians up to pi; 0: none */
    lob_vec3 plane_normal; /* in a 2D game, the screen's normal; zero: errors go in any direction */
} lob_marksman;

/* Aims like lob_aim, but with a marksman's two mistakes. It leads the target by only skill x the right lead. And it
 * turns the barrel by a random angle of up to (1 - skill) x spread.
 *
 * - `seed`: picks the random angle. The same seed gives the same shot.
 *
 * The result's `status` and `time` are what the marksman believes. `point` is where the target really is at that time,
 * and `miss` is how far off the shot really is. */
LOB_API lob_shot lob_aim_skilled(const lob_launcher *launcher, const lob_body *target, const lob_marksman *marksman,
                                 uint32_t seed);

/* Aims a warning shot, which passes close by the target.
 *
 * - `side`: points to the side on which the shot should pass. Zero allows any side.
 * - `clearance`: the shot never comes closer to the target than this.
 *
 * The statuses are those of lob_aim, and:
 * LOB_TRAPPED: every shot on that side would come too close, so the result holds none. */
LOB_API lob_shot lob_aim_near_miss(const lob_launcher *launcher, const lob_collider *target, lob_vec3 side,
                                   float clearance);

#endif
