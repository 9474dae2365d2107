/* Aiming with gravity, damping and a moving shooter, in an empty world. */
#ifndef LOB_AIM_H
#define LOB_AIM_H

#include "impact.h"
#include "shot.h"
#include "track.h"

/* Which of the many shots that hit a target you want. "Up" is against the launcher's acceleration, which the apex,
 * angle, ground speed and rise arcs need. Speeds and angles are relative to the barrel: the velocity that the shot
 * inherits from the shooter comes on top. */
typedef int32_t lob_arc;
enum {
    LOB_ARC_LOW = 0,          /* at launcher.speed, the shot that arrives first: a direct shot */
    LOB_ARC_HIGH = 1,         /* at launcher.speed, the shot that arrives last: a mortar */
    LOB_ARC_TIME = 2,         /* the shot whose time of flight is arc_value */
    LOB_ARC_APEX = 3,         /* the shot that peaks arc_value above the muzzle or the target, whichever is higher */
    LOB_ARC_ANGLE = 4,        /* the shot at an elevation of arc_value, from -pi/2 to pi/2 radians */
    LOB_ARC_GROUND_SPEED = 5, /* the shot that leaves with a horizontal speed of arc_value */
    LOB_ARC_SLOWEST = 6,      /* the shot with the least speed; without gravity, the least that its lifetime allows */
    LOB_ARC_SOONEST = 7,      /* the low arc; if that is blocked, the clear shot of any speed that arrives first */
    LOB_ARC_EITHER = 8,       /* the low arc; if that is blocked, another at launcher.speed, such as the high arc */
    LOB_ARC_RISE = 9,         /* the shot that leaves with an upward speed of arc_value, and hits as it falls: a jump */
    LOB_ARC_ARRIVAL = 10      /* the shot that reaches the target with a speed of arc_value: a pass */
};

/* A gun, a bow or a throwing arm, and its projectile. Set `speed` and what else you need, and leave the rest zero. */
typedef struct lob_launcher {
    lob_vec3 position; /* of the pivot, about which the barrel turns */
    /* Of the shot at the muzzle; for an arc that picks its own speed, the most. LOB_FOREVER with the low arc is a
     * hitscan beam, and 0 drops the shot like a bomb. */
    float speed;
    lob_vec3 acceleration; /* of the shot, such as gravity; zero: it flies straight */
    lob_physics physics;   /* of the shot; zeroed: the textbook curve */
    lob_arc arc;           /* 0: the low arc */
    float arc_value;       /* the time, height, angle or speed that the arc asks for */
    lob_vec3 velocity;     /* of the shooter; zero: it stands still */
    float inherit;         /* the fraction of the shooter's velocity that the shot keeps; 0: none */
    /* A rocket's acceleration along the barrel; negative brakes; 0: none. An arc that picks its own speed allows
     * none. */
    float thrust;
    float barrel;   /* the distance from the pivot to the muzzle; 0: shots start at the pivot */
    float delay;    /* the wind-up, from now until the shot leaves; 0 or less: none */
    float lifetime; /* of the shot, such as a fuse; 0: no limit */
    float radius;   /* of the shot; 0: a point */
    float blast;    /* the radius of the shot's explosion; 0: none */
} lob_launcher;

/* Aims a launcher at a moving target's centre. If several shots fit the launcher's arc, it returns the one that arrives
 * first. For walls, air or a turret, see lob_engage.
 *
 * LOB_OK: the shot hits.
 * LOB_TOO_LATE: the shot would hit, but its lifetime ends first.
 * LOB_OUT_OF_REACH: no shot hits. The result is the best miss, and `miss` says how far off it is. */
LOB_API lob_shot lob_aim(const lob_launcher *launcher, const lob_body *target);

/* Aims many shots at once, with SIMD. It is fast for the low arc with no thrust or delay, at targets with zeroed
 * physics. Any other shot costs as much as lob_aim.
 *
 * - `launchers`: one launcher for all the targets, or one for each.
 * - `shots`: gets one result for each target. It is that of lob_aim, up to rounding, but one that is out of reach holds
 *   only its status.
 *
 * LOB_OK: the shots were written, each with its own status. */
LOB_API lob_status lob_aim_batch(const lob_launcher *launchers, int32_t launcher_count, const lob_body *targets,
                                 int32_t count, lob_shot *shots);

/* Finds the lowest throw that clears a wall and hits the target.
 *
 * - `launcher`: needs an acceleration, and no thrust. Its speed is the most to use, and its arc is ignored.
 * - `cover`: a point on top of the wall. The wall is taken to run across the throw, which clears it by launcher.radius.
 *
 * The statuses are those of lob_aim. If no throw clears the wall, the best miss is the highest throw. */
LOB_API lob_shot lob_aim_over(const lob_launcher *launcher, const lob_body *target, lob_vec3 cover);

/* Returns the shot that a launcher fires at full speed along `direction`, as for a trajectory preview. `direction` may
 * have any length. There is no target, so the result's `time` and `point` are when and where the shot leaves. */
LOB_API lob_shot lob_aim_along(const lob_launcher *launcher, lob_vec3 direction);

/* Turns a shot into a projectile, for lob_impact, lob_predict or a scan. If the status says that there is no shot, the
 * projectile hits nothing.
 *
 * lob_impact knows nothing of air drag or forces. To ask whether a shot from lob_engage will hit, call
 * lob_shot_odds. */
LOB_API lob_projectile lob_shot_projectile(const lob_launcher *launcher, const lob_shot *shot);

#endif
