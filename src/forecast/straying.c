/* Two habits: a target "pauses" if it follows a line but stops now and then, and "shuffles" if it moves about one spot.
 * Either soon returns to its line or spot, which a critically damped spring models. The numbers were tuned for such
 * targets, at the least cost in hits on recorded players. */
#include "models.h"

enum { STRAYING_INTERVALS = 24 }; /* more would see shorter pauses, and more noise */

/* Thresholds on how much the target oscillates: its angular frequency times the history's span, in radians. Confidence
 * rises from 0 at _FROM to 1 at _SURELY. That takes about two cycles for pausing, and one and a half for shuffling. */
#define PAUSES_FROM 12
#define PAUSES_SURELY 15
#define SHUFFLES_FROM 8
#define SHUFFLES_SURELY 11

/* A target that moves perpendicular to its line at this fraction of the line's speed is turning, and not pausing. */
#define TURNING_FRACTION 0.3

/* The forecast pulls the target only this fraction of the way to its line, since the line is fitted to past positions
 * and may not hold. */
#define RETURN_FRACTION 0.3

/* A shuffling target finishes its present step before it turns back. So its return is blended in between these two
 * values of the spring's phase, which is rate * time. */
#define TURNS_BACK_FROM 2.5
#define TURNS_BACK_BY 4.5

/* Returns 0 at `from` and 1 at `until`: linear between them, and clamped beyond. */
static double linear_step(double value, double from, double until)
{
    return lobi_clamp((value - from) / (until - from), 0, 1);
}

/* Returns the mean squared speed relative to `line`. Writes the target's own speed in each interval to `speeds`. */
static double speed2_about_line(const lobi_history *history, const lobi_trend *line, double speeds[STRAYING_INTERVALS])
{
    const double duration = lobi_history_span(history) / STRAYING_INTERVALS;
    double speed2 = 0;
    for (int32_t i = 0; i < STRAYING_INTERVALS; ++i) {
        const lobi_vec chord = lobi_history_chord(history, i, duration);
        speeds[i] = lobi_length(chord) / duration;
        speed2 += lobi_length2(lobi_add_scaled(line->velocity, chord, -1 / duration)) / STRAYING_INTERVALS;
    }
    return speed2;
}

lobi_straying lobi_straying_of(const lobi_history *history, const lobi_roaming *roaming)
{
    const double span = lobi_history_span(history);
    const double duration = span / STRAYING_INTERVALS;
    const lobi_trend line = lobi_trend_through(history, history->count, lobi_zero());
    double speeds[STRAYING_INTERVALS];
    const double speed2 = speed2_about_line(history, &line, speeds);
    /* A top speed far above the usual running speed is a teleport, which rules out the habit. A shuffling target may
     * stand still for most of the time, so its running speed is taken at a higher quantile. */
    const double fastest = lobi_quantile(speeds, STRAYING_INTERVALS, 1);
    const bool may_pause = fastest <= 2 * lobi_quantile(speeds, STRAYING_INTERVALS, 0.75);
    const bool may_shuffle = fastest <= 2 * lobi_quantile(speeds, STRAYING_INTERVALS, 0.9);
    const double deviation2 = lobi_max(line.error, 0) / history->count + history->variance / 64;
    const double travel2 = lobi_length2(line.velocity) * span * span;
    const double rate = lobi_sqrt(speed2 / deviation2); /* a sine wave's frequency: RMS speed over RMS deviation */
    const double rate_about_spot = lobi_sqrt((speed2 + lobi_length2(line.velocity)) / (deviation2 + travel2 / 12));
    const lobi_vec latest = lobi_history_chord(history, 0, duration);
    const double turning = lobi_length(lobi_perp_part(latest, lobi_unit(line.velocity))) /
                           (lobi_length(line.velocity) * duration + LOBI_MIN_LENGTH);
    /* A drift that is small beside the deviation from the line is mostly chance. */
    const double trust = travel2 / (travel2 + LOBI_SIGNIFICANT * deviation2);
    const lobi_vec on_line = lobi_add_scaled(line.mean, lobi_sub(line.position, line.mean), trust * trust);
    const lobi_vec home = lobi_add_scaled(roaming->position, lobi_sub(on_line, roaming->position), RETURN_FRACTION);
    const double on_course = linear_step(turning, TURNING_FRACTION, TURNING_FRACTION / 2);
    const double pauses = may_pause ? linear_step(rate * span, PAUSES_FROM, PAUSES_SURELY) * on_course : 0;
    const double shuffles = may_shuffle ? linear_step(rate_about_spot * span, SHUFFLES_FROM, SHUFFLES_SURELY) : 0;
    return (lobi_straying){home, lobi_scale(line.velocity, trust * trust), 2 * rate, pauses, shuffles};
}

lobi_vec lobi_straying_at(const lobi_straying *straying, const lobi_roaming *roaming, double time)
{
    const double phase = lobi_clamp(time * straying->rate, 0, 64);
    const lobi_vec strayed = lobi_add_scaled(lobi_scale(lobi_sub(roaming->position, straying->home), 1 + phase),
                                             lobi_sub(roaming->velocity, straying->drift), time);
    const lobi_vec homed = lobi_add_scaled(lobi_add_scaled(straying->home, straying->drift, time), strayed,
                                           phase < 64 ? lobi_exp(-phase) : 0);
    const double weight = lobi_max(straying->pauses * phase * phase / (phase * phase + 1),
                                   straying->shuffles * linear_step(phase, TURNS_BACK_FROM, TURNS_BACK_BY));
    const lobi_vec roamed = lobi_roaming_at(roaming, time);
    return lobi_add_scaled(roamed, lobi_sub(homed, roamed), weight);
}
