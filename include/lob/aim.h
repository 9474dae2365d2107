/* Aiming a launcher: gravity, drag, a moving shooter, wind-up and a real target, in one call. */
#ifndef LOB_AIM_H
#define LOB_AIM_H

#include "impact.h"
#include "shot.h"
#include "track.h"

/* Many shots meet the same target, and the arc says which one you want.
 * "Up" is against the launcher's acceleration, so wind in that tilts it. The apex, angle, ground speed and rise arcs
 * need an acceleration. Speeds and angles are the barrel's: what the shot inherits from the shooter is added
 * afterwards. */
typedef int32_t lob_arc;
enum {
    /* At launcher.speed: */
    LOB_ARC_LOW = 0,  /* the first meeting */
    LOB_ARC_HIGH = 1, /* the last */
    /* At the speed that it takes, up to launcher.speed, and without thrust. arc_value is: */
    LOB_ARC_TIME = 2,         /* the time of flight */
    LOB_ARC_APEX = 3,         /* the apex's height above the higher of muzzle and meeting point */
    LOB_ARC_ANGLE = 4,        /* the barrel's elevation, from -pi/2 to pi/2 radians */
    LOB_ARC_GROUND_SPEED = 5, /* the horizontal part of the muzzle speed */
    LOB_ARC_SLOWEST = 6, /* ignored: the least speed. Without gravity, the least that arrives within the lifetime */
    /* With a second choice: */
    /* The low arc; but where lob_engage finds that barred, the least time of flight at up to launcher.speed. */
    LOB_ARC_SOONEST = 7,
    /* The low arc; but where lob_engage finds that barred, another at launcher.speed, such as the high one. */
    LOB_ARC_EITHER = 8,
    /* At the speed that it takes, as above. arc_value is: */
    LOB_ARC_RISE = 9,    /* the upward part of the muzzle speed; it hits on its way down: a jump to a ledge */
    LOB_ARC_ARRIVAL = 10 /* the shot's speed as it meets the target: a pass */
};

/* Set `speed` and what else you need, and leave the rest zero. */
typedef struct lob_launcher {
    lob_vec3 position;     /* the pivot */
    float speed;           /* at the muzzle; LOB_FOREVER with the low arc is a beam, and 0 drops the shot */
    lob_vec3 acceleration; /* the shot's: gravity, wind */
    lob_physics physics;   /* the shot's */
    lob_arc arc;
    float arc_value;
    lob_vec3 velocity; /* the pivot's; it carries the pivot during delay */
    float inherit;     /* the fraction of velocity that the shot keeps */
    float thrust;      /* the shot's acceleration along the barrel, as for a rocket; negative brakes */
    float barrel;      /* pivot to muzzle */
    float delay;       /* until the shot leaves; negative counts as 0 */
    float lifetime;    /* of flight; 0: no limit */
    float radius;      /* the shot's; handed on by lob_shot_projectile */
    float blast;       /* the radius of its explosion; handed on too, and lob_engage keeps it off allies */
} lob_launcher;

/* Aims a launcher at a target's centre, by the launcher's arc. Of several shots that keep the arc's rule, it returns
 * the earliest. A target inside the barrel is met as the shot leaves, with `origin` at the target.
 *
 * LOB_OK: they meet.
 * LOB_TOO_LATE: they would, but after the shot's lifetime. It holds that shot.
 * LOB_OUT_OF_REACH: it holds the best miss, and `miss` says how far off that is.
 * - For the low and high arcs, that is the shot that comes closest within its lifetime.
 * - An arc that needs more speed keeps its direction, at full speed.
 * - If no speed keeps the arc's rule, it is aimed as if the target stood still. */
LOB_API lob_shot lob_aim(const lob_launcher *launcher, const lob_body *target);

/* lob_aim for many pairs at once, on SIMD. It is fast for the low arc without thrust or delay, at targets with
 * zeroed physics; other pairs cost what lob_aim does. A pair's result never depends on its neighbours.
 *
 * `launcher_count` is 1, for one launcher at all targets, or `count`, for one each.
 *
 * LOB_OK: each of `shots` has its own status, and is lob_aim's but for its last bits. One that is out of reach is
 * zero but for its status. */
LOB_API lob_status lob_aim_batch(const lob_launcher *launchers, int32_t launcher_count, const lob_body *targets,
                                 int32_t count, lob_shot *shots);

/* The lowest throw, at up to launcher.speed, that clears a wall and meets the target.
 *
 * `cover` is a point on top of the wall, which stands square across the throw. The throw clears it by
 * launcher.radius. The launcher needs an acceleration and no thrust. Its arc is ignored.
 *
 * The statuses are lob_aim's. If no throw clears the wall, LOB_OUT_OF_REACH holds the highest. */
LOB_API lob_shot lob_aim_over(const lob_launcher *launcher, const lob_body *target, lob_vec3 cover);

/* The shot that leaves at full speed if the barrel points along `direction`, which may have any length. Use it for a
 * preview. Its `time` and `point` are when and where it leaves. */
LOB_API lob_shot lob_aim_along(const lob_launcher *launcher, lob_vec3 direction);

/* The projectile that a shot becomes, for lob_impact, lob_predict and the scan. A result that holds no shot, such as
 * LOB_TRAPPED, gives one that hits nothing.
 *
 * A projectile holds no lob_dynamics, so lob_impact flies it without air. To ask whether a weapon's shot will hit,
 * call lob_shot_odds. */
LOB_API lob_projectile lob_shot_projectile(const lob_launcher *launcher, const lob_shot *shot);

#endif
