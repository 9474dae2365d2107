/* The shooting method, for where no arc can be solved for: lob_throw, lob_ricochet and strong forces. Test shots are
 * predicted, and the nearest misses are refined by damped Gauss-Newton (Levenberg) on the muzzle velocity. */
#ifndef LOBI_WEAPON_SHOT_SEARCH_H
#define LOBI_WEAPON_SHOT_SEARCH_H

#include "../aim/launcher.h"
#include "../motion/dynamics.h"
#include "../motion/walker.h"
#include "mount.h"

enum { LOBI_TEST_SHOT_LEGS = 48 }; /* a test shot that needs more is discarded; more legs take more stack */

typedef struct lobi_sweep_counter {
    const lob_world *given; /* the game's world; not NULL */
    int32_t sweeps_left;    /* negative once a sweep has been refused */
} lobi_sweep_counter;

/* Returns a copy of `world` whose sweeps count down in `counter`, from LOB_SEARCH_MAX_SWEEPS. */
lob_world lobi_count_sweeps(lobi_sweep_counter *counter, const lob_world *world);

/* One search's inputs, budget and last test shot. Do not copy this struct: it points into itself. */
typedef struct lobi_shot_search {
    const lob_weapon *weapon;
    lobi_turret turret;
    bool obeys_limits; /* test shots are clamped to the mount's yaw and pitch limits */
    lobi_vec plane;    /* the normal of the plane that test shots are fired in; or zero */
    double least_speed;
    lobi_sweep_counter counter;
    lob_world world; /* the game's world, with its sweeps counted */
    int32_t steps_left;
    lob_status failure; /* LOB_OK until a callback of the game's gives an invalid answer */
    lobi_path target;
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS]; /* storage for `target` */
    lob_leg legs[LOBI_TEST_SHOT_LEGS];          /* each lobi_predict_test_shot overwrites these and `last` */
    lob_prediction last;
} lobi_shot_search;

typedef struct lobi_test_shot {
    lobi_vec muzzle_velocity;
    lob_solution solution; /* its time and point are those of the shot's end, or of its closest approach */
    lobi_vec miss;         /* from the shot to the target's centre at that time */
    double cost;           /* the distance to minimise; LOBI_NEVER if the shot could not be evaluated */
    int32_t bounces;       /* for a ricochet: the number of bounces before the hit */
    bool is_valid_end;     /* a throw really ends at that time, while the target exists; a ricochet gets that far */
} lobi_test_shot;

/* The objective function: fires a test shot in `world`, and measures its miss. */
typedef lobi_test_shot lobi_shot_evaluator(lobi_shot_search *search, const lob_world *world, lobi_vec muzzle_velocity,
                                           int32_t bounces);

/* The arguments must have been checked. `duration` is about how far ahead the target's path matters. */
void lobi_start_shot_search(lobi_shot_search *search, const lob_weapon *weapon, lobi_path target,
                            const lob_world *world, double duration);

/* Returns whether the search has not failed, and has more than the fraction `reserve` of its sweeps and steps left. */
bool lobi_has_shot_budget(const lobi_shot_search *search, double reserve);

/* Clamps a muzzle velocity to the allowed speeds, the plane and the mount's limits, and predicts the shot. It becomes
 * the search's last shot. Fills `test`, except for the miss. Returns false if the prediction fails or is cut short. */
bool lobi_predict_test_shot(lobi_shot_search *search, const lob_world *world, lobi_vec muzzle_velocity,
                            const lob_dynamics *dynamics, double horizon, lobi_test_shot *test);

static inline lobi_path lobi_last_shot_path(const lobi_shot_search *search)
{
    return lobi_given_path(search->legs, search->last.count);
}

/* Returns when the last shot first touches the target's shape, or LOBI_NEVER. */
double lobi_last_shot_hit_time(const lobi_shot_search *search);

/* Returns whether the last shot, which `test` describes, or its blast touches an ally. Also true if a sweep fails. */
bool lobi_last_shot_harms_ally(lobi_shot_search *search, const lobi_test_shot *test);

typedef struct lobi_refine_options {
    lobi_shot_evaluator *evaluate;
    const lob_world *world;
    bool varies_direction, varies_speed;
    double nudge;     /* the finite difference for the Jacobian, as a fraction of the speed */
    double goal_cost; /* refining stops at this cost */
    int32_t max_rounds;
} lobi_refine_options;

/* Writes the unit vectors along which `velocity` may vary, and returns their count. */
int32_t lobi_list_free_axes(const lobi_shot_search *search, const lobi_refine_options *options, lobi_vec velocity,
                            lobi_vec axes[3]);

/* Replaces `test` with the best shot found near it, which need not be the search's last shot. Returns the sensitivity:
 * the furthest that a nudge moved the miss in the last round. */
double lobi_refine(lobi_shot_search *search, const lobi_refine_options *options, lobi_test_shot *test);

/* A starting point for lobi_refine. */
typedef struct lobi_seed_shot {
    lob_vec3 muzzle_velocity;
    float cost;
    int32_t bounces;
} lobi_seed_shot;

/* Inserts a seed into a list sorted by cost. A full list drops its costliest seed. Returns the new count. */
int32_t lobi_insert_seed(lobi_seed_shot *seeds, int32_t count, int32_t capacity, lobi_seed_shot seed);

/* Returns a test shot as the public answer with this status; or only the search's failure, if it has one. */
lob_solution lobi_finish_shot_search(const lobi_shot_search *search, const lobi_test_shot *test, lob_status status);

#endif
