/* Any motion as a path: an array of legs in time order. */
#ifndef LOB_PATH_H
#define LOB_PATH_H

#include "track.h"
#include "world.h"

/* One call of lob_predict makes at most this many legs, sweeps and steps. Then it answers LOB_CUT_SHORT. A step is the
 * work of one tick, and all else that it does counts as so many steps. */
#define LOB_PREDICT_MAX_LEGS 1024
#define LOB_PREDICT_MAX_SWEEPS 8192
#define LOB_PREDICT_MAX_STEPS 49152

/* A forecast never has more legs than this. */
#define LOB_FORECAST_MAX_LEGS 32

/* A leg is a stretch of motion under constant acceleration and linear drag. It starts at `delay` in the state
 * `body`, and lasts for `lifetime` (0: for ever) or until the next leg starts. It is a projectile, so the scan takes
 * a path as it is. */
typedef lob_projectile lob_leg;

/* Wholly zeroed: the path ends at its first contact. The manual's page on engines has each engine's numbers.
 * With `scrape` and no `friction`, a body lies still when its hops have died away; one that never hops slides, with
 * `scrape` as its friction. A ball on a level floor rolls for ever, unless it has damping or `spin_drag`. */
typedef struct lob_bounce {
    int32_t limit;      /* the most bounces; the contact after them ends the path. 0: no limit */
    float restitution;  /* the fraction of the speed into the surface that comes back, from 0 to 1 */
    float scrape;       /* the fraction of the speed along the surface that each bounce takes, as in Unreal or Quake */
    float stop_speed;   /* slower than this after a bounce on a slope of up to 78 degrees, it lies still */
    float friction;     /* Coulomb's coefficient, as in a rigid-body engine */
    float inertia;      /* in mass x radius^2: 0.4 for a ball, 0.5 for a disc; 0: it does not spin */
    lob_vec3 spin;      /* at the start, in radians a second */
    float spin_drag;    /* the spin's own damping, per second */
    float settle_speed; /* striking slower than this, it slides or rolls; so does a hop lower than the tolerance */
} lob_bounce;

/* The game's own acceleration, on top of all the rest: a planet's pull, lift from spin, a table of drag, or a field of
 * wind. `time` counts from when the shot leaves. `acceleration` comes in as zero. With ticks, it is asked at each one's
 * start. An answer that is not finite makes the call fail with a status. */
typedef void lob_force_fn(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity,
                          lob_vec3 *acceleration);

/* What moves a body beyond its acceleration and physics. NULL or zeroed is nothing.
 * Each tick turns the velocity, drives it, adds the acceleration, the air's and the force's, and caps the speed. The
 * body's physics then steps that change. The air's drag is taken from the velocity at the tick's start. A body that
 * slides or rolls is followed in continuous time. */
typedef struct lob_dynamics {
    float air_drag;  /* per unit of length: it accelerates by -air_drag |v - wind| (v - wind) */
    lob_vec3 wind;   /* the air's velocity */
    lob_vec3 turn;   /* the velocity turns about this, at its length in radians a second */
    float drive;     /* acceleration along the velocity; negative brakes until it stands */
    float top_speed; /* 0: none */
    float dt;        /* the game's tick; 0: that of the body's physics, if any. Two that differ are refused */
    lob_bounce bounce;
    float tolerance;     /* how far the legs may stray, and an aimed shot keeps from your level; 0: 6 mm in 100 m */
    float burn;          /* how long `drive` and a launcher's thrust last, in whole ticks if any; 0: the whole flight */
    lob_force_fn *force; /* may be NULL */
    void *context;       /* handed to `force` */
} lob_dynamics;

typedef struct lob_prediction {
    lob_status status;    /* LOB_OK; LOB_NONE: it does not exist before the horizon; or LOB_CUT_SHORT */
    int32_t count, total; /* legs written, and needed; a shorter array gets the first of them */
    lob_hit end;          /* the contact that ended the path, or LOB_NONE */
} lob_prediction;

/* Predicts a projectile's or a vehicle's path: through air, off surfaces, and to rest. The body is a ball, and spin
 * gives no lift. Touching a surface is no contact unless the body moves into it. A body that comes to rest ends in a
 * still leg, which lasts the rest of its lifetime. A body with no lifetime, blast or bounce that starts on a floor,
 * moving along it, is a character: it follows floors and stairs, until it meets a wall.
 *
 * The path ends at `horizon`, at the lifetime, or at the contact in `end`. If the start has a `blast`, the last leg
 * is that explosion, unless the horizon comes first. `dynamics` and `world` may be NULL. The other legs have the
 * start's radius and layers; add the tolerance to that radius, and lob_path_impact reports every hit that the true
 * path makes. With no array, it only counts.
 *
 * LOB_OK.
 * LOB_NONE: the body does not exist before the horizon.
 * LOB_CUT_SHORT: the array is too short, or it reached a limit above. The legs so far are right. */
LOB_API lob_prediction lob_predict(const lob_projectile *start, const lob_dynamics *dynamics, const lob_world *world,
                                   float horizon, lob_leg *legs, int32_t capacity);

/* Turns waypoints into a path: a patrol, or the steps of your own simulation. The legs start now, and the last
 * stands still for ever.
 *
 * Waypoints come in time order, and may lie in the past. With a `tolerance` of 0 the path is straight between them.
 * Otherwise it is a few curved legs that pass within the tolerance of each, and between two bulge by at most a
 * sixteenth of their distance more.
 *
 * LOB_OK. LOB_NONE: there are no waypoints. LOB_CUT_SHORT: the array holds only the first legs. */
LOB_API lob_list lob_path_through(const lob_waypoint *waypoints, int32_t count, float tolerance, lob_leg *legs,
                                  int32_t capacity);

/* The path to aim at, for a target that is known only by where it has been. A target that keeps a rule is followed
 * exactly: steady, speeding up, braking, turning, weaving in a rhythm, or falling. Any other, such as a person, is
 * expected to go on for about as long as it has kept a course so far.
 *
 * `snapshots` come oldest first, at negative times. About 3 s of them, 10 to 60 a second, is best. The newest 192
 * are used, and under 8 give a line. Pass `gravity` for a walker or a ball, and zero for a flyer. The path lasts
 * until `horizon`. By itself it lands a jump at the height that it started from. Calls that take a world keep it on
 * the real floors, and out of walls.
 *
 * LOB_OK. LOB_NONE: there are no snapshots. LOB_CUT_SHORT: the array holds only the first legs. */
LOB_API lob_list lob_forecast(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity, float horizon,
                              lob_leg *legs, int32_t capacity);

/* How far a target is likely to stray from lob_forecast's path for the same snapshots: the median error after one
 * second. It is a lob_target's `uncertainty`.
 *
 * It is 0, or as small as the noise allows, for a target that has shown that it keeps a rule. One that has only just
 * been seen counts as a person at its speed. For bad input it is -1, which lob_target refuses. */
LOB_API float lob_forecast_uncertainty(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity);

/* The body on a path at a time. Before the path starts or after it ends, the body at that end. */
LOB_API lob_body lob_path_at(const lob_leg *legs, int32_t count, float time);

/* Ages a path that you keep by `dt`, in place, and drops the legs that are over, a blast that has gone off too. Each
 * call adds a float's rounding; to avoid that, leave the path as it is and add its age to the times that you ask
 * about.
 *
 * LOB_OK. LOB_NONE: no leg is left. */
LOB_API lob_list lob_path_advance(lob_leg *legs, int32_t count, float dt);

/* lob_impact for a shot on one path and `shape` on another. Each exists only during its legs. The radius of the
 * target's legs plays no part. */
LOB_API lob_hit lob_path_impact(const lob_leg *shot, int32_t shot_count, const lob_leg *target, int32_t target_count,
                                const lob_shape *shape, float horizon);

#endif
