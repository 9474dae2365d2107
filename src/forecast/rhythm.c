/* Periodic motion. As in pitch detection, the period is the lag over which the displacement varies least. */
#include "../math/elementary.h"
#include "models.h"

enum { COARSE_PERIODS = 20, PERIOD_REFINEMENTS = 6, LAG_PROBES = 24, MAX_CYCLES = 4 };

/* Periods are sought between these fractions of the history's span. Any shorter one has a multiple among them. */
#define SHORTEST_PERIOD 0.3
#define LONGEST_PERIOD 0.7

/* Beyond the noise, cycles may differ by this fraction of the swing, which is the mismatch at the worst lag. A larger
 * value accepts sloppier weaving, and more chance matches. */
#define RHYTHM_SLACK 0.05

typedef struct period_fit {
    double period;
    double variance; /* of the displacement over one period */
    lobi_vec mean;   /* the mean displacement */
} period_fit;

static period_fit fit_period(const lobi_history *history, double period)
{
    const double overlap = lobi_history_span(history) - period;
    lobi_vec sum = lobi_zero();
    double squares = 0;
    for (int32_t i = 0; i < LAG_PROBES; ++i) {
        const double time = -overlap * i / (LAG_PROBES - 1);
        const lobi_vec moved = lobi_sub(lobi_history_at(history, time), lobi_history_at(history, time - period));
        sum = lobi_add(sum, moved);
        squares += lobi_length2(moved);
    }
    return (period_fit){period, (squares - lobi_length2(sum) / LAG_PROBES) / (LAG_PROBES - 1),
                        lobi_scale(sum, 1.0 / LAG_PROBES)};
}

static period_fit closer(period_fit a, period_fit b) { return b.variance < a.variance ? b : a; }

bool lobi_find_rhythm(const lobi_history *history, lobi_rhythm *rhythm)
{
    const double span = lobi_history_span(history);
    double step = (LONGEST_PERIOD - SHORTEST_PERIOD) * span / COARSE_PERIODS;
    period_fit best = {.variance = LOBI_NEVER};
    double swing2 = 0;
    for (int32_t i = 0; i <= COARSE_PERIODS; ++i) {
        const period_fit trial = fit_period(history, SHORTEST_PERIOD * span + i * step);
        swing2 = lobi_max(swing2, trial.variance);
        best = closer(best, trial);
    }
    for (int32_t i = 0; i < PERIOD_REFINEMENTS; ++i) {
        step /= 2;
        best = closer(best, closer(fit_period(history, best.period - step), fit_period(history, best.period + step)));
    }
    *rhythm = (lobi_rhythm){history, best.period, lobi_scale(best.mean, 1 / best.period)};
    const double noise2 = 3 * history->dimensions * history->variance;
    const bool matches = best.variance < noise2 + RHYTHM_SLACK * RHYTHM_SLACK * swing2;
    /* A target that moved straight, swerved once and went straight again would also match. So the newest straight run
     * must be shorter than the stretch of history that was compared. */
    const int32_t straight = lobi_recent_trend(history, lobi_zero()).count;
    const bool bends = -history->points[history->count - straight].time < span - best.period;
    return matches && bends && LOBI_SIGNIFICANT * best.variance < swing2;
}

/* Averages the positions at the same phase of the last few cycles, each carried forward by the drift. */
lobi_vec lobi_rhythm_at(const lobi_rhythm *rhythm, double time)
{
    const double cycles = time / rhythm->period;
    const double phase = cycles < INT32_MAX ? (lobi_fraction(cycles) - 1) * rhythm->period : 0;
    const double span = lobi_history_span(rhythm->history);
    lobi_vec sum = lobi_zero();
    int32_t count = 0;
    for (; count < MAX_CYCLES && (count == 0 || count * rhythm->period - phase <= span); ++count) {
        const double then = phase - count * rhythm->period;
        sum = lobi_add(sum, lobi_add_scaled(lobi_history_at(rhythm->history, then), rhythm->drift, time - then));
    }
    return lobi_scale(sum, 1.0 / count);
}
