/* Aiming with everything at once: air, a target on any path, the world, and a turret that has to turn. */
#ifndef LOB_WEAPON_H
#define LOB_WEAPON_H

#include "path.h"
#include "senses.h"

/* One call of lob_engage makes at most this many sweeps, and steps as lob_predict counts them. Then it answers
 * LOB_CUT_SHORT. */
#define LOB_ENGAGE_MAX_SWEEPS 4096
#define LOB_ENGAGE_MAX_STEPS 49152

/* A shot through air or under a force is flown tick by tick, for at most this many. */
#define LOB_ENGAGE_MAX_TICKS 65536

/* One call of lob_throw or lob_ricochet makes at most this many sweeps and steps. Then it goes with the best
 * so far. */
#define LOB_SEARCH_MAX_SWEEPS 16384
#define LOB_SEARCH_MAX_STEPS 1048576

/* A turret whose yaw axis passes through launcher.position; the guide has a picture. Zeroed: it points anywhere at
 * once.
 * Angles are in radians, and limits that can only be degrees are refused. Yaw turns `forward` towards up x forward, and
 * pitch turns it towards `up`. In 2D, `up` is the screen's normal. Offsets, limits and rates need both `forward` and
 * `up`. For a gun that faces backwards, give yaw limits such as 2.5 to 3.8. To lock an axis, give it a tiny range. The
 * barrel never pitches over backwards. */
typedef struct lob_mount {
    lob_quat rotation; /* the hull's, now */
    lob_vec3 spin;     /* the hull's, in the world, in radians a second; it adds nothing to the shot's velocity */
    lob_vec3 forward;  /* where the barrel points at zero yaw and pitch, in the hull's axes */
    lob_vec3 up;       /* the yaw axis, in the hull's axes */
    lob_vec3 trunnion; /* from the pivot to the pitch axis, in the hull's axes at zero yaw */
    lob_vec3 bore;     /* from there to the barrel's start, at zero yaw and pitch */
    float yaw, pitch;  /* now */
    float yaw_min, yaw_max, pitch_min, pitch_max; /* a pair that is both zero: no limit. Yaw's may pass pi */
    float yaw_rate, pitch_rate;                   /* per second; 0 or LOB_FOREVER: at once */
    float last_dt; /* lob_turret_step keeps this, so that just one frame fires at a target that flashes past */
} lob_mount;

typedef struct lob_weapon {
    lob_launcher launcher;
    lob_dynamics dynamics; /* the shot's; only lob_throw and lob_ricochet read `bounce` */
    lob_mount mount;
    float arrival;          /* a shot that strikes the world this near the meeting point has arrived */
    lob_shape target_shape; /* a shot needs a clear way only until it touches this; zeroed: a point */
    float falloff;          /* the fraction of a blast's damage that is lost at its edge; 0: none; 1: all, linearly */
    float least_speed;      /* lob_throw throws no slower; for a grenade launcher, set it to launcher.speed */
    lob_vec3 last_throw;    /* an earlier answer's velocity, which lob_throw starts from: a steady, cheap preview */
} lob_weapon;

/* The angles are worth turning to with any status but bad input. They point to where the turret can first fire, such
 * as where the target will leave a forbidden sector or come into range. With no such moment in sight, they follow
 * the target. */
typedef struct lob_solution {
    lob_shot shot;    /* its time includes the wait */
    float wait;       /* for the mount to come round, on top of launcher.delay */
    float yaw, pitch; /* where to turn, always within the limits. yaw - mount.yaw is the way round: never wrap it */
    int32_t fire;     /* nonzero: the status is LOB_OK and `wait` is 0, so pull the trigger */
} lob_solution;

/* Aims a weapon at a target on any path: through air, past walls and allies, and with a turret that has to turn. It
 * says where to turn, and how long that takes. To run a turret, call lob_turret_step.
 *
 * `target` is a path of `count` legs. A target that keeps its course is one leg. Pass a walker or a vehicle as its
 * engine holds it, with its gravity. lob then keeps it in the world, with target_shape or else the leg's radius: it
 * lands, takes stairs and slides along walls. The guide's "Targets in a level" says which paths are treated so.
 *
 * `world` may be NULL. Neither the shot nor its blast touches an ally. If the target's centre is hidden, lob aims at a
 * part of target_shape that shows. If the launcher's arc is still barred, only LOB_ARC_SOONEST, LOB_ARC_EITHER and
 * LOB_ARC_HIGH try other shots.
 *
 * A launcher with no speed and no thrust drops its shot. `wait` is then the time until the release that comes closest.
 *
 * LOB_OK: it hits, after `wait`.
 * LOB_OUT_OF_REACH: it is out of range, or the path has not begun. The shot is the best miss, as from lob_aim.
 * LOB_TOO_LATE: the shot's lifetime or the target's path would end first. The shot is the one that would hit.
 * LOB_BLOCKED: the world or an ally is in the way. The shot is the one for an empty world.
 * LOB_PAST_LIMITS: the mount cannot point there, or never catches up. The shot is the one for a free mount.
 * LOB_CUT_SHORT: it reached a limit above, and has no shot. */
LOB_API lob_solution lob_engage(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world);

/* A turret's whole job, once a frame, with the target and the hull as they are now. It turns weapon->mount as far as
 * its rates allow in `dt`, the time since the last call, which may vary.
 *
 * If `fire` is set, spawn the shot at shot.origin with shot.velocity: at once, or after launcher.delay if the gun
 * has a wind-up. If the moment falls between two frames, as a bomb's release does, the nearer frame fires.
 *
 * A gun that cannot turn to the target's centre still fires if a shot along its barrel would strike target_shape.
 *
 * The arguments and statuses are lob_engage's. */
LOB_API lob_solution lob_turret_step(lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world,
                                     float dt);

/* Finds a throw that ends at the target, after any bounces: it is there when its lifetime runs out, or without one it
 * comes to rest there. It takes any speed from least_speed to launcher.speed, and ignores the arc. Of the throws that
 * end near enough, it prefers one that a small error does not spoil.
 *
 * It is a search. To call it every frame, as for a preview, hand each answer's velocity back as `last_throw`.
 *
 * The arguments are lob_engage's, but the turret does not look ahead. The shot's `point` is where it ends, and `miss`
 * how far that is from target_shape.
 *
 * LOB_OK: it ends within `arrival`, or if that is 0 within a twentieth of the distance.
 * LOB_OUT_OF_REACH: the shot is the nearest found.
 * LOB_BLOCKED: every throw found harms an ally.
 * LOB_PAST_LIMITS: the mount can make no throw that was found. */
LOB_API lob_solution lob_throw(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world);

/* The soonest shot found, at full speed, that strikes the target in flight after at most dynamics.bounce.limit bounces;
 * or 4 if that is 0, and never over 8. That is the low arc, if it is clear. It is a search, as lob_throw is, and passes
 * over shots off sharp corners, which a tiny error would spoil.
 *
 * LOB_OK. If none is found, the answer is lob_engage's for the low arc, such as LOB_BLOCKED. */
LOB_API lob_solution lob_ricochet(const lob_weapon *weapon, const lob_leg *target, int32_t count,
                                  const lob_world *world);

/* Adds a marksman's random error to any shot: it turns about its muzzle by up to (1 - skill) x spread. The same seed
 * gives the same turn. `miss` grows by how far that moves the shot, leaving air aside. */
LOB_API lob_shot lob_scatter(const lob_launcher *launcher, const lob_shot *shot, const lob_marksman *marksman,
                             uint32_t seed);

#endif
