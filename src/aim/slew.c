#include "slew.h"

/* An axis that gains on its target at less than this share of its rate gives no useful forecast. */
#define LEAST_GAIN_ON_TARGET (1.0 / 32)

/* The most, in radians, that the wanted angles may change by from one wait that is tried to the next. */
#define LONGEST_SWING 0.5

/* A mount that holds the angle that it was given, as a float, is there. */
static double time_to_reach(const lobi_mount_axis *axis, double angle)
{
    const double left = angle - axis->now;
    return fabs(left) <= 4 * LOBI_HALF_ULP * (1 + fabs(angle)) ? 0 : lobi_time_to_turn(axis, left);
}

lobi_slew lobi_slew_of(const lobi_gunner *gunner, const lobi_angles *angles)
{
    return (lobi_slew){gunner->launch_time, time_to_reach(&gunner->turret.yaw, angles->yaw),
                       time_to_reach(&gunner->turret.pitch, angles->pitch)};
}

lobi_vec lobi_bearing_rate(const lobi_gunner *gunner, const lobi_mark *mark)
{
    return lobi_scale(lobi_sub(mark->velocity, lobi_widen(gunner->weapon->launcher.velocity)),
                      1 / (lobi_length(mark->position) + (double)FLT_MIN));
}

/* How much later one axis is there by a time, if its need goes on changing at `slope`. One that hardly gains tries
 * again after a few times as long as it lacks. */
static double time_to_catch_up(double need, double slope, double time)
{
    const double gain = 1 - (need < 0 ? -slope : slope);
    const double lack = fabs(need) - time;
    return gain > LEAST_GAIN_ON_TARGET ? lack / gain : lack * (lack > 0 ? 2 : 4);
}

/* The secant method on each axis. Steps are short where the target sweeps past the barrel, so as to catch it then. */
double lobi_slew_step(const lobi_gunner *gunner, const lobi_mark *mark, const lobi_slew *before, const lobi_slew *now,
                      double spare)
{
    const lobi_turret *turret = &gunner->turret;
    const double span = now->time - before->time;
    const double yaw_slope = span != 0 ? (now->yaw - before->yaw) / span : 0;
    const double pitch_slope = span != 0 ? (now->pitch - before->pitch) / span : 0;
    const double step = lobi_max(time_to_catch_up(now->yaw, yaw_slope, now->time - spare),
                                 time_to_catch_up(now->pitch, pitch_slope, now->time - spare));
    const double swing = lobi_length(lobi_widen(turret->mount->spin)) + lobi_length(lobi_bearing_rate(gunner, mark));
    const double slowest = lobi_time_to_slew(turret, swing, swing);
    const double wary = span == 0 && slowest > 1 ? step / (1 + slowest) : step;
    return wary * swing > LONGEST_SWING ? LONGEST_SWING / swing : wary;
}
