#include "slew.h"

/* An axis that gains on its target at less than this share of its rate gives no useful forecast. */
#define LEAST_GAIN_ON_TARGET 0.25

/* The most, in radians, that the wanted angles may change by from one wait that is tried to the next. */
#define LONGEST_SWING 0.5

static double time_to_turn(double angle, float rate) { return lobi_is_rate(rate) ? angle / (double)rate : 0; }

/* A mount that holds the angle that it was given, as a float, is there. */
static double angle_left(double wanted, float now)
{
    return fabs(wanted - (double)now) <= 4 * LOBI_HALF_ULP * (1 + fabs(wanted)) ? 0 : wanted - (double)now;
}

lobi_slew lobi_slew_of(const lobi_gunner *gunner, const lobi_angles *angles)
{
    const lob_mount *mount = &gunner->weapon->mount;
    return (lobi_slew){gunner->launch_time, time_to_turn(angle_left(angles->yaw, mount->yaw), mount->yaw_rate),
                       time_to_turn(angle_left(angles->pitch, mount->pitch), mount->pitch_rate)};
}

/* How much later one axis catches up, if its need goes on changing at `slope`. One that hardly gains tries again
 * after twice as long as it lacks. */
static double time_to_catch_up(double need, double slope, double time)
{
    const double gain = 1 - (need < 0 ? -slope : slope);
    const double lack = fabs(need) - time;
    return lack / (gain > LEAST_GAIN_ON_TARGET ? gain : LEAST_GAIN_ON_TARGET * (lack > 0 ? 2 : 1));
}

/* The secant method on each axis. Steps are short where the target sweeps past the barrel, so as to catch it then. */
double lobi_slew_step(const lobi_gunner *gunner, const lobi_mark *mark, const lobi_slew *before, const lobi_slew *now)
{
    const lob_mount *mount = &gunner->weapon->mount;
    const double span = now->time - before->time;
    const double yaw_slope = span != 0 ? (now->yaw - before->yaw) / span : 0;
    const double pitch_slope = span != 0 ? (now->pitch - before->pitch) / span : 0;
    const double step = lobi_max(time_to_catch_up(now->yaw, yaw_slope, now->time),
                                 time_to_catch_up(now->pitch, pitch_slope, now->time));
    const lobi_vec passing = lobi_sub(mark->velocity, lobi_widen(gunner->weapon->launcher.velocity));
    const double swing =
        lobi_length(lobi_widen(mount->spin)) + lobi_length(passing) / (lobi_length(mark->position) + LOBI_LEAST_LENGTH);
    const double slowest = lobi_max(time_to_turn(swing, mount->yaw_rate), time_to_turn(swing, mount->pitch_rate));
    const double wary = span == 0 && slowest > 1 ? step / (1 + slowest) : step;
    return wary * swing > LONGEST_SWING ? LONGEST_SWING / swing : wary;
}
