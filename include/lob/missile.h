/* Guided missiles: fly one, and ask whether it will connect. */
#ifndef LOB_MISSILE_H
#define LOB_MISSILE_H

#include "path.h"

/* lob_missile_impact looks this many ticks ahead at 60 Hz, which is 68 s. At a faster tick, up to 240 Hz, it looks as
 * many seconds ahead. It makes at most two sweeps for each tick, and far fewer where the flight is straight. */
#define LOB_MISSILE_MAX_TICKS 4096

/* How a missile steers. At the start of each tick, r runs from it to its target, v is its velocity, and w the target's.
 * Its aim point is at r + lead x w x |r| / |v|. */
typedef int32_t lob_guidance;
enum {
    LOB_GUIDE_INTERCEPT = 0, /* lob's own: it leads, allows for gravity, and makes room to turn instead of circling */
    LOB_GUIDE_TURN = 1,      /* v turns towards the aim point, as by Unity's RotateTowards */
    LOB_GUIDE_PULL = 2,      /* it accelerates towards the aim point, as in Unreal; this needs an `acceleration` */
    LOB_GUIDE_NAVIGATE = 3   /* proportional navigation: v turns about r x (w - v), at gain x |r x (w - v)| / |r|^2 */
};

typedef struct lob_seeker {
    lob_guidance guidance;
    float turn_rate;     /* the most, in radians a second; 0: no such limit */
    float acceleration;  /* the most that steering gives; 0: no such limit */
    float lead;          /* 0: at the target; 1: a full lead */
    float gain;          /* 0: 3 */
    float start, end;    /* the ages between which it steers; an end of 0: never */
    float field_of_view; /* it steers only while the target is in this cone about v; the whole angle; 0: all round */
    lob_vec3 loft; /* it steers for the target + loft x their distance, less and less as it nears: (0, 0.5, 0) clears a
                      wall */
} lob_seeker;

/* Its body is as it is now. Its lifetime, its burn and its seeker's start and end count from the launch, and never
 * change. It needs a tick, from shot.body.physics or dynamics.dt. In each it steers first, and then moves as
 * lob_predict's bodies do. It does not bounce. */
typedef struct lob_missile {
    lob_projectile shot;
    lob_dynamics dynamics;
    lob_seeker seeker;
    float age; /* since the launch */
} lob_missile;

/* Flies a missile for one tick, and adds that to its age. With a NULL target it does not steer. While the shot has a
 * delay, a tick only shortens that.
 *
 * LOB_OK. LOB_NONE: its lifetime is over, and it has not moved. */
LOB_API lob_status lob_missile_step(lob_missile *missile, const lob_body *target);

/* Will it connect? Finds the missile's first contact with `shape` on the target's path, exactly as lob_missile_step
 * would fly it. Between two ticks it flies straight. The target keeps to the world's floors, as for lob_engage. `world`
 * may be NULL.
 *
 * LOB_OK: it hits.
 * LOB_NONE: not within its lifetime, the target's path and `horizon`.
 * LOB_BLOCKED: it strikes the world first, or an ally other than its shooter. This is that contact.
 * LOB_CUT_SHORT: it is still flying after the most ticks. */
LOB_API lob_hit lob_missile_impact(const lob_missile *missile, const lob_leg *target, int32_t count,
                                   const lob_shape *shape, const lob_world *world, float horizon);

#endif
