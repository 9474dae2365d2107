#include "range.h"

#include "../motion/allies.h"
#include "../motion/predict.h"

/* A shot is charged this many steps for laying the barrel, and for being judged. */
enum { SHOT_STEPS = 128, MAX_STEP_HALVINGS = 3 };

/* Against the Jacobian's own size: enough damping for a direction that does nothing to be left alone. */
#define DAMPING LOBI_TINY(14)

/* A step changes the muzzle velocity by at most this fraction. */
#define LONGEST_STEP 0.35

/* Once they have run out it answers nonsense, which ends the call that asked. */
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

void lobi_open_range(lobi_range *range, const lob_weapon *weapon, lobi_path target, const lob_world *world,
                     double duration)
{
    range->weapon = weapon;
    range->turret =
        lobi_lacks_axes(&weapon->mount) ? (lobi_turret){.mount = &weapon->mount} : lobi_turret_of(&weapon->mount);
    range->keeps_limits = true;
    range->least_speed = 0;
    range->world = lobi_count_sweeps(&range->counter, world);
    range->plane = lobi_plane_normal(range->world.plane_normal);
    range->steps_left = LOB_SEARCH_MAX_STEPS;
    range->target = target;
    lobi_probe probe = lobi_probe_of(&range->world, LOB_SWEEP_FLOOR, 0, 0, LOB_SEARCH_MAX_SWEEPS);
    lobi_keep_in_world(&probe, &weapon->target_shape, duration, &range->target, range->walked_legs);
    range->failure = probe.status;
}

bool lobi_may_try(const lobi_range *range, double reserve)
{
    return range->failure == LOB_OK && range->counter.sweeps_left > reserve * LOB_SEARCH_MAX_SWEEPS &&
           range->steps_left > reserve * LOB_SEARCH_MAX_STEPS;
}

/* The turret does not look ahead: it takes the hull as that will be after the turn that it needs now. */
static lobi_pose lay_barrel(lobi_range *range, lobi_vec direction, lob_solution *solution)
{
    lobi_turret *turret = &range->turret;
    const double delay = lobi_max((double)range->weapon->launcher.delay, 0);
    const double far = LOBI_FAR_AWAY * (lobi_size(turret->trunnion) + lobi_size(turret->bore)) + 1;
    lobi_angles angles = {.clamped = false};
    double wait = 0;
    for (int32_t i = 0; i < (lobi_is_zero(lobi_widen(turret->mount->spin)) ? 1 : 3); ++i) {
        lobi_turn_hull(turret, delay + wait);
        angles = lobi_angles_towards(turret, lobi_scale(direction, far), lobi_scale(direction, far));
        const double yaw = lobi_angle_left(&turret->yaw, angles.yaw);
        wait = lobi_clamp(lobi_time_to_slew(turret, yaw, lobi_angle_left(&turret->pitch, angles.pitch)) - delay, 0,
                          LOBI_FLOAT_MAX);
    }
    if (angles.clamped && range->keeps_limits) {
        direction = lobi_direction_at(turret, angles.yaw, angles.pitch);
    }
    *solution = (lob_solution){
        .wait = lobi_saturate(wait), .yaw = lobi_saturate(angles.yaw), .pitch = lobi_saturate(angles.pitch)};
    return lobi_pose_towards(turret, lobi_scale(direction, far), lobi_scale(direction, far));
}

bool lobi_try_shot(lobi_range *range, const lob_world *world, lobi_vec muzzle_velocity, const lob_dynamics *dynamics,
                   double horizon, lobi_attempt *attempt)
{
    const lob_launcher *launcher = &range->weapon->launcher;
    const lobi_vec wanted = lobi_flatten(muzzle_velocity, range->plane);
    const double speed = lobi_min(lobi_max(lobi_length(wanted), range->least_speed), lobi_limit(launcher->speed));
    *attempt = (lobi_attempt){.cost = LOBI_NEVER};
    const lobi_pose pose = range->turret.has_axes ? lay_barrel(range, lobi_unit(wanted), &attempt->solution)
                                                  : (lobi_pose){.direction = lobi_unit(wanted)};
    lobi_launch launch = lobi_launch_of(launcher);
    launch.delay += (double)attempt->solution.wait;
    launch.drift.position =
        lobi_add(lobi_add_scaled(launch.drift.position, lobi_widen(launcher->velocity), (double)attempt->solution.wait),
                 pose.start);
    attempt->muzzle_velocity = lobi_scale(pose.direction, speed);
    attempt->solution.shot = lobi_fire(&launch, pose.direction, speed, launch.barrel);
    lob_projectile shot = lob_shot_projectile(launcher, &attempt->solution.shot);
    shot.blast = 0;
    shot.lifetime = shot.lifetime != 0 ? shot.lifetime : lobi_saturate(2 * horizon); /* so that it is no character */
    lobi_prediction_budget budget = {
        LOBI_ATTEMPT_LEGS, range->steps_left < LOB_PREDICT_MAX_STEPS ? range->steps_left : LOB_PREDICT_MAX_STEPS};
    range->steps_left -= budget.steps_left + SHOT_STEPS;
    range->path = lobi_predict(&shot, dynamics, world, lobi_saturate(launch.delay + horizon), range->legs,
                               LOBI_ATTEMPT_LEGS, &budget);
    range->steps_left += budget.steps_left;
    range->failure = range->path.status < 0 && range->counter.sweeps_left >= 0 ? range->path.status : range->failure;
    return range->path.status == LOB_OK;
}

int32_t lobi_list_freedoms(const lobi_range *range, const lobi_refinement *how, lobi_vec velocity, lobi_vec freedoms[3])
{
    const lobi_vec along = lobi_unit(velocity);
    const lobi_vec side = lobi_sideways(lobi_zero(), along, range->plane, 0);
    int32_t count = 0;
    if (how->throttles) {
        freedoms[count++] = lobi_scale(along, -1); /* it may be at full speed */
    }
    if (how->turns) {
        freedoms[count++] = side;
    }
    if (how->turns && lobi_is_zero(range->plane)) {
        freedoms[count++] = lobi_cross(along, side);
    }
    return count;
}

/* Levenberg's step. A nudge that runs into a limit or an edge is tried the other way. */
static lobi_vec damped_step(lobi_range *range, lobi_refinement *how, const lobi_attempt *from)
{
    lobi_vec freedoms[3];
    const int32_t count = lobi_list_freedoms(range, how, from->muzzle_velocity, freedoms);
    const double nudge = how->nudge * lobi_length(from->muzzle_velocity) + LOBI_MIN_LENGTH;
    lobi_vec columns[3] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    lobi_vec moves[3] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    how->spread = 0;
    for (int32_t i = 0; i < 2 * count; i += lobi_is_zero(columns[i / 2]) ? 1 : 2 - i % 2) {
        const lobi_attempt near = how->judge(
            range, how->world, lobi_add_scaled(from->muzzle_velocity, freedoms[i / 2], i % 2 == 0 ? nudge : -nudge),
            from->bounces);
        moves[i / 2] = lobi_sub(near.muzzle_velocity, from->muzzle_velocity);
        columns[i / 2] = near.cost < LOBI_NEVER && lobi_size(moves[i / 2]) > nudge / 8 ? lobi_sub(from->miss, near.miss)
                                                                                       : lobi_zero();
        how->spread = lobi_max(how->spread, near.cost < LOBI_NEVER ? lobi_length(columns[i / 2]) : LOBI_FLOAT_MAX);
    }
    lobi_matrix normal =
        lobi_diagonal(DAMPING * (lobi_square(columns[0]) + lobi_square(columns[1]) + lobi_square(columns[2])));
    const lobi_matrix rows = {{columns[0].x, columns[1].x, columns[2].x},
                              {columns[0].y, columns[1].y, columns[2].y},
                              {columns[0].z, columns[1].z, columns[2].z}};
    normal = lobi_add_outer(&normal, 1, rows.x, rows.x);
    normal = lobi_add_outer(&normal, 1, rows.y, rows.y);
    normal = lobi_add_outer(&normal, 1, rows.z, rows.z);
    const lobi_vec step = lobi_times(&(lobi_matrix){moves[0], moves[1], moves[2]},
                                     lobi_solve_linear(&normal, lobi_times(&rows, from->miss)));
    return lobi_scale(
        step, lobi_min(LONGEST_STEP * lobi_length(from->muzzle_velocity) / (lobi_length(step) + LOBI_MIN_LENGTH), 1));
}

lobi_attempt lobi_refine(lobi_range *range, lobi_refinement *how, lobi_attempt start)
{
    lobi_attempt best = start;
    bool gains = best.cost < LOBI_NEVER;
    for (int32_t round = 0;
         round < how->rounds && gains && (best.cost > how->enough || round == 0) && lobi_may_try(range, 0); ++round) {
        lobi_vec step = damped_step(range, how, &best);
        gains = false;
        for (int32_t i = 0; i < MAX_STEP_HALVINGS && !gains && best.cost > how->enough && !lobi_is_zero(step);
             ++i, step = lobi_scale(step, 0.4)) {
            const lobi_attempt next = how->judge(range, how->world, lobi_add(best.muzzle_velocity, step), best.bounces);
            gains = next.cost < 0.98 * best.cost;
            best = gains ? next : best;
        }
    }
    return best;
}

bool lobi_attempt_harms_an_ally(lobi_range *range, const lobi_attempt *attempt)
{
    const lob_launcher *launcher = &range->weapon->launcher;
    const lobi_path path = lobi_given_path(range->legs, range->path.count);
    const double end = (double)attempt->solution.shot.time;
    const lobi_vec place = lobi_position_at(&path, end);
    const double slop =
        lobi_tolerance((double)range->weapon->dynamics.tolerance, place, lobi_length(attempt->muzzle_velocity) * end);
    const lobi_danger danger = {&path,
                                (double)launcher->radius + slop,
                                end,
                                lobi_straight_leg(place, lobi_zero(), end, end),
                                launcher->blast > 0 ? (double)launcher->blast + slop : 0,
                                NULL};
    lobi_probe probe = lobi_probe_of(&range->world, LOB_SWEEP_FLOOR, 0, 0, LOB_SEARCH_MAX_SWEEPS);
    return lobi_harms_an_ally(&probe, lobi_self_in(&range->world, lobi_widen(launcher->position)), &danger) ||
           probe.status != LOB_OK;
}

int32_t lobi_keep_lead(lobi_lead *leads, int32_t count, int32_t most, lobi_lead lead)
{
    int32_t place = count;
    for (; place > 0 && lead.cost < leads[place - 1].cost; --place) {
        leads[place < most ? place : most - 1] = leads[place - 1];
    }
    if (place < most) {
        leads[place] = lead;
    }
    return count + (count < most);
}

lob_solution lobi_finish_attempt(const lobi_range *range, const lobi_attempt *attempt, lob_status status)
{
    if (range->failure != LOB_OK) {
        return (lob_solution){.shot.status = range->failure};
    }
    lob_solution solution = attempt->solution;
    solution.shot.status = status;
    solution.fire = status == LOB_OK && solution.wait == 0;
    return solution;
}

double lobi_time_of_strike(const lobi_range *range)
{
    const lobi_path path = lobi_given_path(range->legs, range->path.count);
    return lobi_first_touch(&path, (double)range->weapon->launcher.radius, &range->target, &range->weapon->target_shape,
                            LOBI_NEVER);
}
