#include "fixed_gun.h"

#include "range.h"

/* A beam stands in as a shot that covers the distance in this time. */
#define BEAM_TIME LOBI_TINY(20)

lob_solution lobi_fire_along_barrel(const lob_weapon *weapon, lobi_path target, const lob_world *world,
                                    lob_solution barred)
{
    const lob_shot *aimed = &barred.shot;
    const double distance = lobi_length(lobi_sub(lobi_widen(aimed->point), lobi_widen(aimed->origin)));
    const double speed = lobi_min(lobi_length(lobi_sub(lobi_widen(aimed->velocity), lobi_inherited(&weapon->launcher))),
                                  distance / BEAM_TIME);
    const double flight =
        lobi_clamp(lobi_max((double)aimed->time - (double)aimed->delay, BEAM_TIME), 0, LOBI_FLOAT_MAX / 4);
    const double horizon = lobi_min(2 * flight, lobi_limit_or_none(weapon->launcher.lifetime));
    lob_dynamics dynamics = weapon->dynamics;
    dynamics.bounce = (lob_bounce){0};
    lobi_range range;
    lobi_open_range(&range, weapon, target, world, (double)weapon->launcher.delay + flight);
    range.counter.sweeps_left = LOB_ENGAGE_MAX_SWEEPS;
    lobi_turn_hull(&range.turret, lobi_max((double)weapon->launcher.delay, 0));
    const lobi_vec velocity =
        lobi_scale(lobi_direction_at(&range.turret, range.turret.yaw.now, range.turret.pitch.now), speed);
    lobi_attempt a;
    /* Most such shots miss, which takes no sweeps to see. */
    const bool strikes = lobi_try_shot(&range, NULL, velocity, &dynamics, horizon, &a) &&
                         lobi_time_of_strike(&range) < LOBI_NEVER &&
                         lobi_try_shot(&range, &range.world, velocity, &dynamics, horizon, &a);
    const double time = strikes ? lobi_time_of_strike(&range) : LOBI_NEVER;
    a.solution.shot.time = lobi_saturate(time);
    if (time == LOBI_NEVER || lobi_attempt_harms_an_ally(&range, &a)) {
        return range.failure < 0 ? (lob_solution){.shot.status = range.failure} : barred;
    }
    a.solution.shot.point = lobi_narrow(lobi_position_at(&range.target, time));
    return (lob_solution){a.solution.shot, 0, barred.yaw, barred.pitch, 1};
}
