#include "shot_search.h"

#include "../motion/allies.h"
#include "../motion/predict.h"

enum { TEST_SHOT_STEPS = 128 }; /* charged on top of each prediction, for aiming the barrel and measuring the miss */
enum { LINE_SEARCH_TRIES = 3 }; /* step lengths to try in each round; each costs a prediction */

#define LEVENBERG_DAMPING LOBI_TINY(14) /* times the trace of J^T J; keeps an axis with no effect from moving */
#define MAX_VELOCITY_STEP 0.35          /* of the speed; the linear model is not trusted further */
#define LINE_SEARCH_SHRINK 0.4          /* scales a step that failed, for the next try */
#define REQUIRED_COST_RATIO 0.98        /* stop unless a step cuts the cost to this fraction of what it was */

/* Forwards a sweep to the game. Once the budget is spent it returns -1, an invalid answer that aborts the caller. */
static float counted_sweep(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    lobi_sweep_counter *counter = context;
    return counter->sweeps_left-- > 0 ? counter->given->sweep(counter->given->context, sweep, normal) : -1;
}

lob_world lobi_count_sweeps(lobi_sweep_counter *counter, const lob_world *world)
{
    *counter = (lobi_sweep_counter){lobi_probe_of(world, LOB_SWEEP_SHOT, 0, 0, 0).world, LOB_SEARCH_MAX_SWEEPS};
    lob_world counted = *counter->given;
    counted.sweep = counted.sweep != NULL ? counted_sweep : NULL;
    counted.context = counter;
    return counted;
}

void lobi_start_shot_search(lobi_shot_search *search, const lob_weapon *weapon, lobi_path target,
                            const lob_world *world, double duration)
{
    search->weapon = weapon;
    search->turret =
        lobi_lacks_axes(&weapon->mount) ? (lobi_turret){.mount = &weapon->mount} : lobi_turret_of(&weapon->mount);
    search->obeys_limits = true;
    search->least_speed = 0;
    search->world = lobi_count_sweeps(&search->counter, world);
    search->plane = lobi_plane_normal(search->world.plane_normal);
    search->steps_left = LOB_SEARCH_MAX_STEPS;
    search->target = target;
    lobi_probe probe = lobi_probe_of(&search->world, LOB_SWEEP_FLOOR, 0, 0, LOB_SEARCH_MAX_SWEEPS);
    lobi_keep_in_world(&probe, &weapon->target_shape, duration, &search->target, search->walked_legs);
    search->failure = probe.status;
}

bool lobi_has_shot_budget(const lobi_shot_search *search, double reserve)
{
    return search->failure == LOB_OK && search->counter.sweeps_left > reserve * LOB_SEARCH_MAX_SWEEPS &&
           search->steps_left > reserve * LOB_SEARCH_MAX_STEPS;
}

/* Returns the barrel's pose along a direction, and writes the angles and the wait to `solution`. A spinning hull turns
 * during the wait, which changes the angles, so the wait is then found by fixed-point iteration. */
static lobi_pose point_test_barrel(lobi_shot_search *search, lobi_vec direction, lob_solution *solution)
{
    lobi_turret *turret = &search->turret;
    const double delay = lobi_max((double)search->weapon->launcher.delay, 0);
    const double far = LOBI_FAR_AWAY * (lobi_l1_norm(turret->trunnion) + lobi_l1_norm(turret->bore)) + 1;
    lobi_angles angles = {.clamped = false};
    double wait = 0;
    for (int32_t i = 0; i < (lobi_is_zero(lobi_widen(turret->mount->spin)) ? 1 : 3); ++i) {
        lobi_turn_hull(turret, delay + wait);
        angles = lobi_angles_towards(turret, lobi_scale(direction, far), lobi_scale(direction, far));
        const double yaw = lobi_angle_remaining(&turret->yaw, angles.yaw);
        wait = lobi_clamp(lobi_time_to_slew(turret, yaw, lobi_angle_remaining(&turret->pitch, angles.pitch)) - delay, 0,
                          LOBI_FLOAT_MAX);
    }
    if (angles.clamped && search->obeys_limits) {
        direction = lobi_direction_at(turret, angles.yaw, angles.pitch);
    }
    *solution = (lob_solution){
        .wait = lobi_saturate(wait), .yaw = lobi_saturate(angles.yaw), .pitch = lobi_saturate(angles.pitch)};
    return lobi_pose_towards(turret, lobi_scale(direction, far), lobi_scale(direction, far));
}

bool lobi_predict_test_shot(lobi_shot_search *search, const lob_world *world, lobi_vec muzzle_velocity,
                            const lob_dynamics *dynamics, double horizon, lobi_test_shot *test)
{
    const lob_launcher *launcher = &search->weapon->launcher;
    const lobi_vec wanted = lobi_perp_part(muzzle_velocity, search->plane);
    const double speed = lobi_min(lobi_max(lobi_length(wanted), search->least_speed), lobi_limit(launcher->speed));
    *test = (lobi_test_shot){.cost = LOBI_NEVER};
    const lobi_pose pose = search->turret.has_axes ? point_test_barrel(search, lobi_unit(wanted), &test->solution)
                                                   : (lobi_pose){.direction = lobi_unit(wanted)};
    const double wait = (double)test->solution.wait;
    lobi_launch launch = lobi_launch_of(launcher);
    launch.delay += wait;
    launch.drift.position =
        lobi_add(lobi_add_scaled(launch.drift.position, lobi_widen(launcher->velocity), wait), pose.start);
    test->muzzle_velocity = lobi_scale(pose.direction, speed);
    test->solution.shot = lobi_fire(&launch, pose.direction, speed, launch.barrel);
    lob_projectile shot = lob_shot_projectile(launcher, &test->solution.shot);
    shot.blast = 0;
    /* Without a lifetime, lobi_predict might take the shot for a character, and walk it. */
    shot.lifetime = shot.lifetime != 0 ? shot.lifetime : lobi_saturate(2 * horizon);
    lobi_prediction_budget budget = {
        LOBI_TEST_SHOT_LEGS, search->steps_left < LOB_PREDICT_MAX_STEPS ? search->steps_left : LOB_PREDICT_MAX_STEPS};
    search->steps_left -= budget.steps_left + TEST_SHOT_STEPS;
    search->last = lobi_predict(&shot, dynamics, world, lobi_saturate(launch.delay + horizon), search->legs,
                                LOBI_TEST_SHOT_LEGS, &budget);
    search->steps_left += budget.steps_left;
    const lob_status status = search->last.status;
    search->failure = status < 0 && search->counter.sweeps_left >= 0 ? status : search->failure;
    return status == LOB_OK;
}

double lobi_last_shot_hit_time(const lobi_shot_search *search)
{
    const lob_weapon *weapon = search->weapon;
    const lobi_path path = lobi_last_shot_path(search);
    return lobi_first_touch(&path, (double)weapon->launcher.radius, &search->target, &weapon->target_shape, LOBI_NEVER);
}

bool lobi_last_shot_harms_ally(lobi_shot_search *search, const lobi_test_shot *test)
{
    const lob_launcher *launcher = &search->weapon->launcher;
    const lobi_path path = lobi_last_shot_path(search);
    const double end = (double)test->solution.shot.time;
    const lobi_vec burst = lobi_position_at(&path, end);
    const double slop =
        lobi_tolerance((double)search->weapon->dynamics.tolerance, burst, lobi_length(test->muzzle_velocity) * end);
    const double blast = launcher->blast > 0 ? (double)launcher->blast + slop : 0;
    const lobi_danger danger = {
        &path, (double)launcher->radius + slop, end, lobi_straight_leg(burst, lobi_zero(), end, end), blast, NULL};
    lobi_probe probe = lobi_probe_of(&search->world, LOB_SWEEP_FLOOR, 0, 0, LOB_SEARCH_MAX_SWEEPS);
    return lobi_harms_an_ally(&probe, lobi_find_self(&search->world, lobi_widen(launcher->position)), &danger) ||
           probe.status != LOB_OK;
}

int32_t lobi_list_free_axes(const lobi_shot_search *search, const lobi_refine_options *options, lobi_vec velocity,
                            lobi_vec axes[3])
{
    const lobi_vec along = lobi_unit(velocity);
    const lobi_vec side = lobi_sideways(lobi_zero(), along, search->plane, 0);
    int32_t count = 0;
    if (options->varies_speed) {
        axes[count++] = lobi_scale(along, -1); /* slower first, since the shot may be at full speed */
    }
    if (options->varies_direction) {
        axes[count++] = side;
    }
    if (options->varies_direction && lobi_is_zero(search->plane)) {
        axes[count++] = lobi_cross(along, side);
    }
    return count;
}

/* Returns Levenberg's change of the muzzle velocity. Each column of the Jacobian is a finite difference. A nudge that
 * has no effect, cannot be evaluated, or is mostly undone by a limit is tried again in the opposite direction. */
static lobi_vec levenberg_step(lobi_shot_search *search, const lobi_refine_options *options, const lobi_test_shot *from,
                               double *sensitivity)
{
    lobi_vec axes[3];
    const int32_t count = lobi_list_free_axes(search, options, from->muzzle_velocity, axes);
    const double nudge = options->nudge * lobi_length(from->muzzle_velocity) + LOBI_MIN_LENGTH;
    lobi_vec columns[3] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    lobi_vec moves[3] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}; /* the nudges, after clamping */
    *sensitivity = 0;
    for (int32_t i = 0; i < count; ++i) {
        for (int32_t side = 0; side < 2 && lobi_is_zero(columns[i]); ++side) {
            const lobi_vec velocity = lobi_add_scaled(from->muzzle_velocity, axes[i], side == 0 ? nudge : -nudge);
            const lobi_test_shot nudged = options->evaluate(search, options->world, velocity, from->bounces);
            const bool is_valid = nudged.cost < LOBI_NEVER;
            moves[i] = lobi_sub(nudged.muzzle_velocity, from->muzzle_velocity);
            columns[i] =
                is_valid && lobi_l1_norm(moves[i]) > nudge / 8 ? lobi_sub(from->miss, nudged.miss) : lobi_zero();
            *sensitivity = lobi_max(*sensitivity, is_valid ? lobi_length(columns[i]) : LOBI_FLOAT_MAX);
        }
    }
    const double trace = lobi_length2(columns[0]) + lobi_length2(columns[1]) + lobi_length2(columns[2]);
    const lobi_matrix rows = {{columns[0].x, columns[1].x, columns[2].x},
                              {columns[0].y, columns[1].y, columns[2].y},
                              {columns[0].z, columns[1].z, columns[2].z}};
    lobi_matrix normal = lobi_diagonal(LEVENBERG_DAMPING * trace); /* becomes the normal equations' matrix */
    normal = lobi_add_outer(&normal, 1, rows.x, rows.x);
    normal = lobi_add_outer(&normal, 1, rows.y, rows.y);
    normal = lobi_add_outer(&normal, 1, rows.z, rows.z);
    const lobi_vec step = lobi_matrix_times(&(lobi_matrix){moves[0], moves[1], moves[2]},
                                            lobi_solve_linear(&normal, lobi_matrix_times(&rows, from->miss)));
    const double longest = MAX_VELOCITY_STEP * lobi_length(from->muzzle_velocity);
    return lobi_scale(step, lobi_min(longest / (lobi_length(step) + LOBI_MIN_LENGTH), 1));
}

/* The first round runs even if the shot is good enough already, to measure the sensitivity. */
double lobi_refine(lobi_shot_search *search, const lobi_refine_options *options, lobi_test_shot *test)
{
    const double goal = options->goal_cost;
    bool improved = test->cost < LOBI_NEVER;
    double sensitivity = 0;
    for (int32_t i = 0;
         i < options->max_rounds && improved && (test->cost > goal || i == 0) && lobi_has_shot_budget(search, 0); ++i) {
        lobi_vec step = levenberg_step(search, options, test, &sensitivity);
        improved = false;
        for (int32_t k = 0; k < LINE_SEARCH_TRIES && !improved && test->cost > goal && !lobi_is_zero(step); ++k) {
            const lobi_test_shot next =
                options->evaluate(search, options->world, lobi_add(test->muzzle_velocity, step), test->bounces);
            improved = next.cost < REQUIRED_COST_RATIO * test->cost;
            *test = improved ? next : *test;
            step = lobi_scale(step, LINE_SEARCH_SHRINK);
        }
    }
    return sensitivity;
}

int32_t lobi_insert_seed(lobi_seed_shot *seeds, int32_t count, int32_t capacity, lobi_seed_shot seed)
{
    LOBI_ASSERT(count >= 0 && count <= capacity);
    int32_t slot = count;
    for (; slot > 0 && seed.cost < seeds[slot - 1].cost; --slot) {
        seeds[slot < capacity ? slot : capacity - 1] = seeds[slot - 1];
    }
    if (slot < capacity) {
        seeds[slot] = seed;
    }
    return count + (count < capacity);
}

lob_solution lobi_finish_shot_search(const lobi_shot_search *search, const lobi_test_shot *test, lob_status status)
{
    if (search->failure != LOB_OK) {
        return (lob_solution){.shot.status = search->failure};
    }
    lob_solution solution = test->solution;
    solution.shot.status = status;
    solution.fire = status == LOB_OK && solution.wait == 0;
    return solution;
}
