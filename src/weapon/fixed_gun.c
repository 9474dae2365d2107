#include "fixed_gun.h"

#include "shot_search.h"

/* A beam has no finite speed, so it is predicted as a shot that reaches the target in this many seconds. */
#define BEAM_TIME LOBI_TINY(20)

lob_solution lobi_fire_along_barrel(const lob_weapon *weapon, lobi_path target, const lob_world *world,
                                    lob_solution past_limits)
{
    const lob_shot *aimed = &past_limits.shot;
    const double distance = lobi_length(lobi_sub(lobi_widen(aimed->point), lobi_widen(aimed->origin)));
    const double speed = lobi_min(lobi_length(lobi_sub(lobi_widen(aimed->velocity), lobi_inherited(&weapon->launcher))),
                                  distance / BEAM_TIME);
    const double flight_time =
        lobi_clamp(lobi_max((double)aimed->time - (double)aimed->delay, BEAM_TIME), 0, LOBI_FLOAT_MAX / 4);
    const double horizon = lobi_min(2 * flight_time, lobi_limit_or_none(weapon->launcher.lifetime));
    lob_dynamics dynamics = weapon->dynamics;
    dynamics.bounce = (lob_bounce){0};
    lobi_shot_search search;
    lobi_start_shot_search(&search, weapon, target, world, (double)weapon->launcher.delay + flight_time);
    search.counter.sweeps_left -= LOB_SEARCH_MAX_SWEEPS - LOB_ENGAGE_MAX_SWEEPS;
    lobi_turn_hull(&search.turret, lobi_max((double)weapon->launcher.delay, 0));
    const lobi_vec velocity =
        lobi_scale(lobi_direction_at(&search.turret, search.turret.yaw.now, search.turret.pitch.now), speed);
    lobi_test_shot test;
    /* Most of these shots miss, so predict first in an empty world, which takes no sweeps. */
    const bool may_hit = lobi_predict_test_shot(&search, NULL, velocity, &dynamics, horizon, &test) &&
                         lobi_last_shot_hit_time(&search) < LOBI_NEVER &&
                         lobi_predict_test_shot(&search, &search.world, velocity, &dynamics, horizon, &test);
    const double time = may_hit ? lobi_last_shot_hit_time(&search) : LOBI_NEVER;
    test.solution.shot.time = lobi_saturate(time);
    if (time == LOBI_NEVER || lobi_last_shot_harms_ally(&search, &test)) {
        return search.failure < 0 ? (lob_solution){.shot.status = search.failure} : past_limits;
    }
    test.solution.shot.point = lobi_to_vec3(lobi_position_at(&search.target, time));
    return (lob_solution){test.solution.shot, 0, past_limits.yaw, past_limits.pitch, 1};
}
