/* A target that keeps to a line on the whole, but pauses now and then; or that shuffles about one spot. Whatever it is
 * doing now, it will soon be back to that. A critically damped spring stands for the way back. The numbers were tuned
 * for such targets, at the least cost in hits on recorded players. */
#include "../math/geometry.h"
#include "models.h"

enum { FINE_STRETCHES = 24 };

/* In radians of its straying over the whole history, as if that were a sine wave: from the first of each pair it may be
 * a habit, and by the second it is. That is about two cycles for one who pauses, and one and a half for a shuffler. */
#define PAUSES_FROM 12
#define PAUSES_SURELY 15
#define SHUFFLES_FROM 8
#define SHUFFLES_SURELY 11

/* One who heads off its line at this fraction of its speed is turning, and not pausing. */
#define TURNING 0.3

/* It comes this fraction of the way back to its line, since the line is only where it has been so far. */
#define HOMECOMING 0.3

/* In radians of the spring: a shuffler finishes the step that it is on, and then turns back. */
#define TURNS_BACK_FROM 2.5
#define TURNS_BACK_BY 4.5

/* From 0 at `from` to 1 at `until`. */
static double progress(double value, double from, double until)
{
    return lobi_clamp((value - from) / (until - from), 0, 1);
}

/* The mean square of its speed about a line. `speeds` gets its whole speed in each stretch. */
static double speed2_about(const lobi_history *history, const lobi_trend *line, double speeds[FINE_STRETCHES])
{
    const double duration = lobi_history_span(history) / FINE_STRETCHES;
    double speed2 = 0;
    for (int32_t i = 0; i < FINE_STRETCHES; ++i) {
        const lobi_vec chord =
            lobi_sub(lobi_history_at(history, -i * duration), lobi_history_at(history, -(i + 1) * duration));
        speeds[i] = lobi_length(chord) / duration;
        speed2 += lobi_square(lobi_add_scaled(line->velocity, chord, -1 / duration)) / FINE_STRETCHES;
    }
    return speed2;
}

lobi_straying lobi_straying_of(const lobi_history *history, const lobi_roaming *now)
{
    const double span = lobi_history_span(history);
    const double duration = span / FINE_STRETCHES;
    const lobi_trend line = lobi_trend_through(history, history->count, lobi_zero());
    double speeds[FINE_STRETCHES];
    const double speed2 = speed2_about(history, &line, speeds);
    /* A blink is no habit. One who pauses mostly runs, but a shuffler may mostly stand. */
    const double fastest = lobi_quantile(speeds, FINE_STRETCHES, 1);
    const bool may_pause = fastest <= 2 * lobi_quantile(speeds, FINE_STRETCHES, 0.75);
    const bool may_shuffle = fastest <= 2 * lobi_quantile(speeds, FINE_STRETCHES, 0.9);
    const double distance2 = lobi_max(line.error, 0) / history->count + history->variance / 64;
    const double way2 = lobi_square(line.velocity) * span * span;
    const double rate = lobi_sqrt(speed2 / distance2);
    const double rate_about_spot = lobi_sqrt((speed2 + lobi_square(line.velocity)) / (distance2 + way2 / 12));
    const lobi_vec latest = lobi_sub(lobi_history_at(history, 0), lobi_history_at(history, -duration));
    const double turning = lobi_length(lobi_flatten(latest, lobi_unit(line.velocity))) /
                           (lobi_length(line.velocity) * duration + LOBI_MIN_LENGTH);
    /* A drift that is small beside its straying is mostly chance. */
    const double trust = way2 / (way2 + LOBI_SIGNIFICANT * distance2);
    const lobi_vec on_line = lobi_add_scaled(line.mean, lobi_sub(line.position, line.mean), trust * trust);
    return (lobi_straying){
        lobi_add_scaled(now->position, lobi_sub(on_line, now->position), HOMECOMING),
        lobi_scale(line.velocity, trust * trust), 2 * rate,
        !may_pause ? 0 : progress(rate * span, PAUSES_FROM, PAUSES_SURELY) * progress(turning, TURNING, TURNING / 2),
        !may_shuffle ? 0 : progress(rate_about_spot * span, SHUFFLES_FROM, SHUFFLES_SURELY)};
}

lobi_vec lobi_straying_at(const lobi_straying *straying, const lobi_roaming *now, double time)
{
    const double phase = lobi_clamp(time * straying->rate, 0, 64);
    const lobi_vec strayed = lobi_add_scaled(lobi_scale(lobi_sub(now->position, straying->home), 1 + phase),
                                             lobi_sub(now->velocity, straying->drift), time);
    const lobi_vec homed = lobi_add_scaled(lobi_add_scaled(straying->home, straying->drift, time), strayed,
                                           phase < 64 ? lobi_exp(-phase) : 0);
    const double weight = lobi_max(straying->pauses * phase * phase / (phase * phase + 1),
                                   straying->shuffles * progress(phase, TURNS_BACK_FROM, TURNS_BACK_BY));
    const lobi_vec roamed = lobi_roaming_at(now, time);
    return lobi_add_scaled(roamed, lobi_sub(homed, roamed), weight);
}
