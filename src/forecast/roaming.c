/* Forecasts a target that moves irregularly, as people do. It is expected to keep moving for about as long as it has
 * held a course so far, and to straighten out of a turn much sooner. If it keeps reversing, the forecast returns to its
 * present position. Every rate is measured from the history, so no constant is in seconds or metres. */
#include "../math/geometry.h"
#include "models.h"

enum { ROAMING_INTERVALS = 12 }; /* more would see quicker changes, and more noise */

/* How long the target keeps moving, and how long it keeps turning. The unit is its mean speed divided by its median
 * acceleration: the time that it typically takes to change course. */
#define MOVE_PERSISTENCE 3.0
#define TURN_PERSISTENCE (1.0 / 3)

/* A heading that changes by more than 135 degrees, which has this cosine, is a reversal. */
#define REVERSAL_COSINE (-0.7)

/* Returns the angular velocity between the two chords of three points, or zero if they turn by 90 degrees or more. */
static lobi_vec angular_velocity_at(const lobi_point *p)
{
    const lobi_vec early = lobi_unit_or(lobi_sub(p[1].position, p[0].position), lobi_zero());
    const lobi_vec late = lobi_unit_or(lobi_sub(p[2].position, p[1].position), lobi_zero());
    return lobi_scale(lobi_cross(early, late), lobi_dot(early, late) > 0 ? 2 / (p[2].time - p[0].time) : 0);
}

/* A true turn bends the last two corners to the same side. Noise mostly bends them to opposite sides. */
static lobi_vec latest_angular_velocity(const lobi_history *history)
{
    LOBI_ASSERT(history->count >= 4);
    const lobi_vec before = angular_velocity_at(&history->points[history->count - 4]);
    const lobi_vec latest = angular_velocity_at(&history->points[history->count - 3]);
    return lobi_dot(before, latest) > 0 ? latest : lobi_zero();
}

/* Counts reversals of heading. It skips pauses and teleports, which are chords whose length is far from `usual`. */
static int32_t count_reversals(const lobi_vec chords[ROAMING_INTERVALS], double usual)
{
    int32_t count = 0;
    lobi_vec heading = lobi_zero();
    for (int32_t i = 0; i < ROAMING_INTERVALS; ++i) {
        if (fabs(lobi_length(chords[i]) - usual) < 0.5 * usual) {
            count += lobi_dot(lobi_unit(chords[i]), heading) < REVERSAL_COSINE;
            heading = lobi_unit(chords[i]);
        }
    }
    return count;
}

/* Sets the three rates from the chords of equal intervals. The median change ignores a single corner or teleport. */
static void measure_roaming_rates(const lobi_history *history, lobi_roaming *roaming)
{
    const double span = lobi_history_span(history);
    const double duration = span / ROAMING_INTERVALS;
    lobi_vec chords[ROAMING_INTERVALS];
    double lengths[ROAMING_INTERVALS];
    double changes[ROAMING_INTERVALS];
    double mean_length = LOBI_MIN_LENGTH;
    for (int32_t i = 0; i < ROAMING_INTERVALS; ++i) {
        chords[i] = lobi_history_chord(history, i, duration);
        changes[i] = lobi_length(lobi_sub(chords[i], chords[i - (i > 0)]));
        lengths[i] = lobi_length(chords[i]);
        mean_length += lengths[i] / ROAMING_INTERVALS;
    }
    const double change_rate = lobi_quantile(changes + 1, ROAMING_INTERVALS - 1, 0.5) / (mean_length * duration);
    const int32_t reversals = count_reversals(chords, lobi_quantile(lengths, ROAMING_INTERVALS, 0.75));
    roaming->stop_rate = change_rate / MOVE_PERSISTENCE;
    roaming->straighten_rate = change_rate / TURN_PERSISTENCE;
    /* On average, the next reversal is half of the mean time between reversals away. */
    roaming->return_rate = reversals >= 2 ? 2 * reversals / span : 0;
}

/* Jitter in the snapshots' times blurs the speed but not the heading, so each is fitted with its own noise level. */
lobi_roaming lobi_roaming_of(const lobi_history *history)
{
    lobi_history across = *history;
    across.variance = history->variance_across;
    const double speed = lobi_length(lobi_recent_trend(history, lobi_zero()).velocity);
    const lobi_trend heading = lobi_recent_trend(&across, lobi_zero());
    const bool turns = heading.count > 1 && heading.count < LOBI_FEWEST_FOR_NOISE;
    lobi_roaming roaming = {heading.position, lobi_scale(lobi_unit_or(heading.velocity, lobi_zero()), speed),
                            .angular_velocity = turns ? latest_angular_velocity(history) : lobi_zero()};
    measure_roaming_rates(history, &roaming);
    return roaming;
}

lobi_vec lobi_roaming_at(const lobi_roaming *roaming, double time)
{
    /* Hold the speed at first and then drop it quickly. Slowing at once would under-lead a target that keeps going. */
    const double spent = lobi_max(time, 0) * roaming->stop_rate;
    const double back = lobi_max(time, 0) * roaming->return_rate;
    const double moving = time / lobi_sqrt(1 + spent * spent) / (1 + back * back * back * back);
    const double turning = time > 0 ? lobi_decay_after(roaming->straighten_rate, time).fall / time : 0;
    const lobi_vec spin = roaming->angular_velocity;
    const lobi_sincos angle = lobi_sincos_of(lobi_min(lobi_length(spin) * turning, 0.5 * LOBI_PI));
    return lobi_add_scaled(roaming->position, lobi_rotate(roaming->velocity, lobi_unit(spin), angle), moving);
}
