/* The search by trying shots, for lob_throw, lob_ricochet and strong forces, where no arc can be solved for. Each
 * shot is predicted, and the best are refined by damped Gauss-Newton. */
#ifndef LOBI_WEAPON_RANGE_H
#define LOBI_WEAPON_RANGE_H

#include "../aim/launcher.h"
#include "../motion/dynamics.h"
#include "../motion/walker.h"
#include "mount.h"

enum { LOBI_ATTEMPT_LEGS = 48 };

typedef struct lobi_sweep_counter {
    const lob_world *given; /* not NULL */
    int32_t sweeps_left;
} lobi_sweep_counter;

/* The same world, but its sweep counts down from LOB_SEARCH_MAX_SWEEPS. */
lob_world lobi_count_sweeps(lobi_sweep_counter *counter, const lob_world *world);

/* It points into itself, so it is not to be copied. */
typedef struct lobi_range {
    const lob_weapon *weapon;
    lobi_turret turret;
    bool keeps_limits;
    lobi_vec plane;
    double least_speed;
    lobi_sweep_counter counter;
    lob_world world; /* that counts */
    int32_t steps_left;
    lob_status failure; /* LOB_OK until the game answers nonsense */
    lobi_path target;
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS];
    lob_leg legs[LOBI_ATTEMPT_LEGS]; /* of the latest shot */
    lob_prediction path;
} lobi_range;

/* A shot, and what came of it. */
typedef struct lobi_attempt {
    lobi_vec muzzle_velocity;
    lob_solution solution; /* with the time and the point of its end */
    lobi_vec miss;         /* from that to the target */
    double cost;           /* what is to be least; LOBI_NEVER if the shot cannot be judged */
    int32_t bounces;       /* after which a ricochet is to strike */
    bool ends_well;        /* it comes to its end while the target exists */
} lobi_attempt;

/* Fires a shot in a world, and judges it. */
typedef lobi_attempt lobi_judge_fn(lobi_range *range, const lob_world *world, lobi_vec muzzle_velocity,
                                   int32_t bounces);

/* For a checked call. `duration` is about how long the target's path matters. */
void lobi_open_range(lobi_range *range, const lob_weapon *weapon, lobi_path target, const lob_world *world,
                     double duration);

/* Whether the search may go on, and still leave a fraction of its sweeps and steps. */
bool lobi_may_try(const lobi_range *range, double reserve);

/* Keeps a shot within the launcher's speed, the plane and the mount's limits, and predicts it into the range's legs.
 * The attempt is not judged yet. Fails if the path is cut short. */
bool lobi_try_shot(lobi_range *range, const lob_world *world, lobi_vec muzzle_velocity, const lob_dynamics *dynamics,
                   double horizon, lobi_attempt *attempt);

typedef struct lobi_refinement {
    lobi_judge_fn *judge;
    const lob_world *world;
    bool turns, throttles; /* which of the direction and the speed may change */
    double nudge;          /* by which the Jacobian is measured, as a fraction of the speed */
    double enough;
    int32_t rounds;
    double spread; /* comes out as the most that a nudge moved the end */
} lobi_refinement;

/* The unit vectors along which the muzzle velocity may change. */
int32_t lobi_list_freedoms(const lobi_range *range, const lobi_refinement *how, lobi_vec velocity,
                           lobi_vec freedoms[3]);

lobi_attempt lobi_refine(lobi_range *range, lobi_refinement *how, lobi_attempt start);

/* Whether the range's latest shot, until its attempt's time, or its blast then, touches an ally. */
bool lobi_attempt_harms_an_ally(lobi_range *range, const lobi_attempt *attempt);

/* A shot that is worth refining. */
typedef struct lobi_lead {
    lob_vec3 muzzle_velocity;
    float cost;
    int32_t bounces;
} lobi_lead;

/* Keeps the `most` with the least cost, in order. Returns the new count. */
int32_t lobi_keep_lead(lobi_lead *leads, int32_t count, int32_t most, lobi_lead lead);

/* When the range's latest shot first touches target_shape; or LOBI_NEVER. */
double lobi_time_of_strike(const lobi_range *range);

lob_solution lobi_finish_attempt(const lobi_range *range, const lobi_attempt *attempt, lob_status status);

#endif
