/* Aiming with everything at once: air, a target on any path, the world, and a turret that has to turn. */
#ifndef LOB_WEAPON_H
#define LOB_WEAPON_H

#include "path.h"
#include "senses.h"

/* The budget of one call of lob_engage. Past either of these, it answers LOB_CUT_SHORT. A step is about the work of
 * simulating one physics tick. Under a `force` or a `turn`, it may take four times as many steps in all. */
#define LOB_ENGAGE_MAX_SWEEPS 4096
#define LOB_ENGAGE_MAX_STEPS 49152

/* lob_engage simulates a shot through air or under a force tick by tick, for at most this many ticks. */
#define LOB_ENGAGE_MAX_TICKS 65536

/* The budget of one call of lob_throw or lob_ricochet. When it runs out, the call returns the best shot so far. */
#define LOB_SEARCH_MAX_SWEEPS 16384
#define LOB_SEARCH_MAX_STEPS 1048576

/* A turret on a hull; the guide has a picture. Zeroed: the weapon points anywhere at once.
 *
 * Angles are in radians. Positive yaw turns the barrel from `forward` towards the cross product of `up` and `forward`.
 * Positive pitch raises it towards `up`. Offsets, limits and rates all need both `forward` and `up`. */
typedef struct lob_mount {
    lob_quat rotation; /* of the hull, now; zero: not rotated */
    /* The hull's angular velocity, in world space; the shot gains no velocity from it. */
    lob_vec3 spin;
    lob_vec3 forward; /* where the barrel points at zero yaw and pitch, in the hull's space */
    /* The yaw axis, in the hull's space. It passes through launcher.position. In 2D it is the screen's normal. */
    lob_vec3 up;
    lob_vec3 trunnion;          /* the offset from launcher.position to the pitch axis, at zero yaw; zero: none */
    lob_vec3 bore;              /* the offset from the pitch axis to the barrel, at zero yaw and pitch */
    float yaw, pitch;           /* where the turret points now */
    float yaw_min, yaw_max;     /* both 0: no limit. They may pass pi, such as 2.5 to 3.8 for a rear gun */
    float pitch_min, pitch_max; /* both 0: from straight down to straight up */
    float yaw_rate, pitch_rate; /* how fast it turns, per second; 0 or LOB_FOREVER: at once */
    float last_dt;              /* set by lob_turret_step: the length of the last frame */
} lob_mount;

/* A launcher, with all else that decides where it can hit. Set `launcher`, and what else you need. */
typedef struct lob_weapon {
    lob_launcher launcher;
    lob_dynamics dynamics; /* of the shot; only lob_throw and lob_ricochet use its `bounce` */
    lob_mount mount;       /* zeroed: there is no turret to wait for */
    /* How near is near enough: a shot that strikes the world within this distance of the target counts as a hit. 0: it
     * must reach the target. */
    float arrival;
    lob_shape target_shape; /* a shot needs a clear line only until it touches this; zeroed: a point */
    /* The fraction of a blast's damage that is lost at its edge; 0: none. With 1, the damage falls linearly to
     * nothing. */
    float falloff;
    /* The slowest throw that lob_throw may choose; 0: any. For a grenade launcher, set it to launcher.speed. */
    float least_speed;
    /* The velocity of lob_throw's last answer, to start its search from; zero: it searches afresh. */
    lob_vec3 last_throw;
} lob_weapon;

/* A shot, and where the turret must turn to fire it.
 *
 * Turn to `yaw` and `pitch` whatever the status, unless it is negative. If the turret cannot fire yet, they point to
 * where it first can, such as where the target will come into range. If there is no such place, they follow the
 * target. */
typedef struct lob_solution {
    lob_shot shot; /* its `time` and `delay` include the wait */
    float wait;    /* the time that the turret needs to turn, on top of launcher.delay */
    /* Where to turn, within the mount's limits. Turn by yaw - mount.yaw as it is: wrapping that angle may send the
     * turret through a limit. */
    float yaw, pitch;
    int32_t fire; /* nonzero: fire now. The status is LOB_OK, and there is no wait */
} lob_solution;

/* Aims a weapon at a target on any path: through air, past walls and allies, and with a turret that has to turn. To run
 * a turret from frame to frame, call lob_turret_step instead.
 *
 * - `weapon`: if its arc is blocked, only LOB_ARC_SOONEST, LOB_ARC_EITHER and LOB_ARC_HIGH try other shots. If the
 *   target's centre is hidden, it aims at a part of target_shape that shows.
 * - `target`: a path. A target that keeps its course is one leg. Give a walker or a vehicle its gravity, and it is
 *   expected to land on floors, take stairs and slide along walls. See "Targets in a level" in the guide.
 * - `world`: may be NULL. Neither the shot nor its blast will touch an ally.
 *
 * LOB_OK: the shot hits, if it is fired after `wait`.
 * LOB_OUT_OF_REACH: the target is out of range, or its path has not begun. The shot is the best miss.
 * LOB_TOO_LATE: the shot would hit, but its lifetime or the target's path ends first.
 * LOB_BLOCKED: the world or an ally is in the way. The shot is the one that would hit without them.
 * LOB_PAST_LIMITS: the turret cannot point there, or never catches up. The shot is the one that would hit without it.
 * LOB_CUT_SHORT: the call's budget ran out, and there is no shot. */
LOB_API lob_solution lob_engage(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world);

/* Runs a turret for one frame: aims as lob_engage does, turns weapon->mount as far as it can, and says when to fire. If
 * `fire` is set, spawn the shot at shot.origin with shot.velocity, after launcher.delay if the gun has a wind-up.
 *
 * It also fires a gun that cannot turn to the target's centre, if a shot along the barrel would strike target_shape.
 *
 * - `dt`: the time since the last call. It may vary from frame to frame.
 *
 * The other arguments and the statuses are those of lob_engage. */
LOB_API lob_solution lob_turret_step(lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world,
                                     float dt);

/* Finds a grenade throw that ends at the target, after any bounces. The grenade is there when its lifetime runs out.
 * Without a lifetime, it comes to rest there. Of the throws that end near enough, lob prefers one that a small error
 * does not spoil.
 *
 * This is a search that may take thousands of sweeps. To call it every frame, set last_throw to the last shot's
 * velocity.
 *
 * - `weapon`: the speed may be any from least_speed to launcher.speed. The arc is ignored, and no throw goes steeply
 * down at the floor. A turret is aimed for the target as things stand now, without allowing for the time that it takes
 * to turn.
 * - `target`, `world`: as in lob_engage.
 *
 * The shot's `point` is where the throw ends, and `miss` is how far that is from target_shape.
 *
 * LOB_OK: it ends within `arrival` of the target; or, if that is 0, within a twentieth of the distance.
 * LOB_OUT_OF_REACH: no throw ends near enough. The shot is the nearest that was found.
 * LOB_BLOCKED: every throw that was found harms an ally.
 * LOB_PAST_LIMITS: the turret cannot point along any throw that was found. */
LOB_API lob_solution lob_throw(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world);

/* Finds a bank shot at full speed, which strikes the target after bouncing off walls. If the direct shot is clear, it
 * returns that. Otherwise it searches, as lob_throw does, for the shot that arrives first. It avoids sharp corners,
 * where a tiny error would spoil the shot.
 *
 * - `weapon`: dynamics.bounce.limit is the most bounces, up to 8. Here 0 means 4.
 * - `target`, `world`: as in lob_engage.
 *
 * LOB_OK: the shot hits.
 *
 * If no shot is found, the result is that of lob_engage for the low arc, such as LOB_BLOCKED. */
LOB_API lob_solution lob_ricochet(const lob_weapon *weapon, const lob_leg *target, int32_t count,
                                  const lob_world *world);

/* Adds a marksman's random error to a shot from any call. It turns the shot by up to (1 - skill) x spread, and leaves
 * the lead as it is. `miss` grows by how far that moves the shot, without allowing for air.
 *
 * - `seed`: picks the random angle. The same seed gives the same shot. */
LOB_API lob_shot lob_scatter(const lob_launcher *launcher, const lob_shot *shot, const lob_marksman *marksman,
                             uint32_t seed);

#endif
