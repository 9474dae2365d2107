/* Paths: any motion as an array of simple curves, called legs, in time order. */
#ifndef LOB_PATH_H
#define LOB_PATH_H

#include "track.h"
#include "world.h"

/* The budget of one call of lob_predict. Past any of these, it answers LOB_CUT_SHORT. A step is lob's unit of work:
 * about what it takes to simulate one physics tick. */
#define LOB_PREDICT_MAX_LEGS 1024
#define LOB_PREDICT_MAX_SWEEPS 8192
#define LOB_PREDICT_MAX_STEPS 49152

/* A forecast never has more legs than this. */
#define LOB_FORECAST_MAX_LEGS 32

/* One piece of a path: motion under constant acceleration and linear drag. It starts at the time `delay`, in the state
 * `body`. It lasts for `lifetime`, where 0 is for ever, or until the next leg starts. A leg is a projectile, so a path
 * can go straight into a scan. */
typedef lob_projectile lob_leg;

/* How a body bounces, slides and rolls. Wholly zeroed: it does not, and its path ends at the first contact. The
 * manual's page on engines has the numbers that match each engine. */
typedef struct lob_bounce {
    int32_t limit;     /* the most bounces; the next contact ends the path. 0: no limit */
    float restitution; /* the fraction of the speed into a surface that comes back, from 0 to 1 */
    /* The fraction of the speed along a surface that each bounce takes away, as in Unreal or Quake; 0: none. Without
     * `friction`, the body stops when its bounces have died away. */
    float scrape;
    /* The body stops if a bounce on a floor leaves it slower than this; 0: no such rule. */
    float stop_speed;
    float friction; /* the coefficient of friction, as in a rigid-body engine; 0: none */
    /* Its moment of inertia over mass x radius^2: 0.4 for a ball, and 0.5 for a disc; 0: it slides without spinning. */
    float inertia;
    lob_vec3 spin;      /* its angular velocity at the start, in radians a second */
    float spin_drag;    /* its angular damping, per second; 0: a ball may roll for ever */
    float settle_speed; /* a contact that is slower than this gives no rebound; 0: no such rule */
} lob_bounce;

/* Your own force on a projectile, such as a planet's pull, lift from spin, or a wind that varies. Write the
 * acceleration that it causes, which must be finite. That is added to all other accelerations.
 *
 * - `time`: since the shot left. If the game has ticks, lob asks at the start of each.
 * - `acceleration`: is zero when you are called. */
typedef void lob_force_fn(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity,
                          lob_vec3 *acceleration);

/* What moves a body besides its own acceleration and physics. NULL or zeroed: nothing.
 *
 * Each tick applies `turn`, then `drive`, then gravity, air and `force`, and last `top_speed`. */
typedef struct lob_dynamics {
    /* Quadratic drag, per unit of length; 0: no air. The acceleration is -air_drag |v - wind| (v - wind). */
    float air_drag;
    lob_vec3 wind;   /* the air's velocity; zero: still air */
    lob_vec3 turn;   /* an angular velocity that turns the body's velocity, as on a curve; zero: none */
    float drive;     /* an acceleration along the velocity; negative brakes to a stop; 0: none */
    float top_speed; /* 0: no limit */
    /* The game's time step, if the body's physics has none; 0: that of the physics. If both have one, they must
     * agree. */
    float dt;
    lob_bounce bounce;
    /* How far a predicted path may be from the true one, and how much room an aimed shot leaves round your level. A
     * larger one takes fewer sweeps. 0: 6 mm for each 100 m. */
    float tolerance;
    float burn;          /* how long `drive` and a launcher's thrust last; 0: the whole flight */
    lob_force_fn *force; /* may be NULL */
    void *context;       /* is handed to `force` */
} lob_dynamics;

typedef struct lob_prediction {
    lob_status status;
    int32_t count; /* how many legs were written */
    int32_t total; /* how many the whole path has */
    lob_hit end;   /* the contact that ended the path; its status is LOB_NONE if none did */
} lob_prediction;

/* Predicts a projectile's path: through air, bouncing off surfaces, and rolling to rest. The path ends at the horizon,
 * at the end of the projectile's lifetime, or at a contact from which it does not bounce.
 *
 * - `start`: the projectile. If it has a `blast`, the path's last leg is that explosion, unless the horizon comes
 *   first.
 * - `dynamics`, `world`: may be NULL.
 * - `horizon`: how far ahead in time to predict. It may be LOB_FOREVER.
 * - `legs`: gets the path. Each leg has the projectile's radius and layers. With no array, the call only counts.
 *
 * LOB_OK: the whole path was written.
 * LOB_NONE: the projectile does not exist before the horizon.
 * LOB_CUT_SHORT: the array is too short, or the call's budget ran out. The legs that were written are right. */
LOB_API lob_prediction lob_predict(const lob_projectile *start, const lob_dynamics *dynamics, const lob_world *world,
                                   float horizon, lob_leg *legs, int32_t capacity);

/* Makes a path from waypoints, such as a patrol or the steps of your own simulation. The path starts now, and stays at
 * the last waypoint for ever.
 *
 * - `waypoints`: in time order. Some may lie in the past.
 * - `tolerance`: with 0, the path runs straight between the waypoints. Otherwise it is a few curved legs that pass
 *   within this distance of each.
 *
 * LOB_OK: the path was written.
 * LOB_NONE: there are no waypoints.
 * LOB_CUT_SHORT: the array holds only the first legs. */
LOB_API lob_list lob_path_through(const lob_waypoint *waypoints, int32_t count, float tolerance, lob_leg *legs,
                                  int32_t capacity);

/* Predicts a target's path from its past positions alone. It recognises steady motion, speeding up, braking, turning,
 * strafing in a rhythm, and falling. Any other target, such as most players, is expected to keep its course for about
 * as long as it has kept courses so far.
 *
 * - `snapshots`: oldest first, at negative times. The best is about 3 s of them, at 10 to 60 a second. Only the newest
 *   192 are used, and fewer than 8 give a straight line.
 * - `gravity`: pass it for a walker or a ball, and zero for a flyer. A jump is expected to land at the height where it
 *   began. Calls that take a world then move the path onto the real floors, and out of walls.
 * - `horizon`: how long the path lasts.
 *
 * LOB_OK: the path was written.
 * LOB_NONE: there are no snapshots.
 * LOB_CUT_SHORT: the array holds only the first legs. */
LOB_API lob_list lob_forecast(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity, float horizon,
                              lob_leg *legs, int32_t capacity);

/* Estimates how wrong lob_forecast is likely to be, for the same snapshots and gravity. It returns the median distance
 * between the target and the forecast after one second. Use it as a lob_target's `uncertainty`.
 *
 * It is near 0 for a target whose motion the forecast has recognised. A target that has only just been seen is assumed
 * to be as erratic as a player who runs at its speed, so one that stands still gets 0. For bad input it is -1. */
LOB_API float lob_forecast_uncertainty(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity);

/* Returns the body on a path at a time. Before the path starts or after it ends, it returns the body at that end. */
LOB_API lob_body lob_path_at(const lob_leg *legs, int32_t count, float time);

/* Moves a stored path on by `dt`, so that its times count from the new frame. It changes the legs in place, and removes
 * those that are over.
 *
 * Each call rounds the legs a little. To avoid that, keep the path as it is, and add its age to the times that you ask
 * about.
 *
 * LOB_OK: some legs are left.
 * LOB_NONE: the path is over. */
LOB_API lob_list lob_path_advance(lob_leg *legs, int32_t count, float dt);

/* Finds when a shot on one path first touches a target on another. Each exists only while its path lasts.
 *
 * - `shot`: the shot's path. To be sure of every hit that a predicted shot makes, add the prediction's tolerance to the
 *   radius of its legs.
 * - `target`, `shape`: the target's path and shape. The radius of its legs is not used.
 *
 * The horizon and the statuses are those of lob_impact. */
LOB_API lob_hit lob_path_impact(const lob_leg *shot, int32_t shot_count, const lob_leg *target, int32_t target_count,
                                const lob_shape *shape, float horizon);

#endif
