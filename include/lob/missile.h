/* Guided missiles: fly one, and ask whether it will connect. */
#ifndef LOB_MISSILE_H
#define LOB_MISSILE_H

#include "path.h"

/* lob_missile_impact looks this many ticks ahead at 60 Hz, which is 68 s. At faster rates, up to 240 Hz, it also looks
 * 68 s ahead. It makes at most two sweeps for each tick, and far fewer where the missile flies straight. */
#define LOB_MISSILE_MAX_TICKS 4096

/* The law by which a missile steers. Here r is the vector from the missile to its target, v is the missile's velocity,
 * and w is the target's. The aim point is r + lead w |r| / |v|. */
typedef int32_t lob_guidance;
enum {
    LOB_GUIDE_INTERCEPT = 0, /* lob's own: it leads, allows for gravity, and never circles its target */
    LOB_GUIDE_TURN = 1,      /* v turns towards the aim point, as by Unity's RotateTowards */
    LOB_GUIDE_PULL = 2,      /* it accelerates towards the aim point, as in Unreal; this needs an `acceleration` */
    LOB_GUIDE_NAVIGATE = 3   /* proportional navigation: v turns `gain` times as fast as the line of sight does */
};

/* A missile's guidance. */
typedef struct lob_seeker {
    lob_guidance guidance; /* 0: lob's own */
    float turn_rate;       /* its fastest turn, in radians a second; 0: no such limit */
    float acceleration;    /* the most acceleration that steering can give; 0: no such limit */
    float lead;            /* for the turn and pull laws, from 0, at the target, to 1, a full lead */
    float gain;            /* for proportional navigation; 0 means 3 */
    float start;           /* the age at which it starts to steer; 0: at launch */
    float end;             /* the age at which it stops steering; 0: never */
    /* It steers only while the target is inside a cone round its velocity. This is the cone's whole angle, in radians;
     * 0: it sees all round. */
    float field_of_view;
    /* Makes it arc over obstacles; zero: it does not. It steers for the target plus `loft` x its distance from the
     * target, until it is near enough to dive. The length must be at most 1. With y up, try (0, 0.5, 0). */
    lob_vec3 loft;
} lob_seeker;

/* A homing missile. It needs a time step, from shot.body.physics or dynamics.dt. In each tick it first steers and then
 * moves. It does not bounce. */
typedef struct lob_missile {
    lob_projectile shot;   /* its body is as it is now, but its lifetime counts from the launch */
    lob_dynamics dynamics; /* its `burn` counts from the launch too */
    lob_seeker seeker;
    float age; /* the time since the launch */
} lob_missile;

/* Flies a missile for one tick. It changes the missile's position, velocity and age. If the shot still has a delay, the
 * tick only counts that down.
 *
 * - `target`: as it is now. With NULL, the missile does not steer.
 *
 * LOB_OK: the tick was flown.
 * LOB_NONE: the missile's lifetime is over, and it has not moved. */
LOB_API lob_status lob_missile_step(lob_missile *missile, const lob_body *target);

/* Predicts whether a missile will hit its target, by flying it ahead exactly as lob_missile_step would.
 *
 * - `target`, `shape`: the target's path and shape. The path is kept on floors and out of walls, as in lob_engage.
 * - `world`: may be NULL.
 * - `horizon`: how far ahead in time to look. It may be LOB_FOREVER.
 *
 * LOB_OK: it hits.
 * LOB_NONE: it has not hit when its lifetime, the target's path or the horizon ends.
 * LOB_BLOCKED: it first strikes the world, or an ally other than its shooter. The result is that contact.
 * LOB_CUT_SHORT: it is still flying after LOB_MISSILE_MAX_TICKS. */
LOB_API lob_hit lob_missile_impact(const lob_missile *missile, const lob_leg *target, int32_t count,
                                   const lob_shape *shape, const lob_world *world, float horizon);

#endif
