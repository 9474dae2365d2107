/* How far a person is likely to stray from a forecast. It is a weighted sum of the recent error of linear
 * extrapolation, the target's speed, and the recent change in its velocity. The weights were fitted to the
 * even-numbered tracks of two recordings, of Quake players and of Rocket League cars. They suit any unit of length. */
#include "models.h"

/* In seconds: how far ahead a backtest leads, the time between backtests, and the window for measuring velocity. */
#define BACKTEST_LEAD 0.5
#define BACKTEST_SPACING 0.125
#define VELOCITY_WINDOW 0.1

enum { MAX_BACKTESTS = 16 }; /* older ones would weigh little */

/* Each backtest weighs this fraction of the next newer one. */
#define BACKTEST_DECAY 0.88

#define ERROR_WEIGHT 1.5
#define SPEED_WEIGHT 0.06 /* in seconds, as is the next weight */
#define TURN_WEIGHT 0.28

/* The prior, which counts as one backtest: an extrapolation misses by this fraction of the distance that it covers. */
#define PRIOR_LEAD_ERROR 0.4

static lobi_vec velocity_at(const lobi_history *history, double time)
{
    const double span = lobi_min(VELOCITY_WINDOW, lobi_history_span(history)) + LOBI_MIN_LENGTH;
    time = lobi_max(time, span - lobi_history_span(history));
    return lobi_scale(lobi_sub(lobi_history_at(history, time), lobi_history_at(history, time - span)), 1 / span);
}

double lobi_person_uncertainty(const lobi_history *history, const lobi_history *heights)
{
    const lobi_vec velocity = velocity_at(history, 0);
    double errors = PRIOR_LEAD_ERROR * BACKTEST_LEAD * lobi_length(velocity);
    double weights = 1;
    double weight = 1;
    for (int32_t i = 0; i < MAX_BACKTESTS && i * BACKTEST_SPACING + BACKTEST_LEAD < lobi_history_span(history); ++i) {
        const double from = -i * BACKTEST_SPACING - BACKTEST_LEAD;
        const lobi_vec led = lobi_add_scaled(lobi_history_at(history, from), velocity_at(history, from), BACKTEST_LEAD);
        const double until = from + BACKTEST_LEAD;
        const lobi_vec climb = lobi_sub(lobi_history_at(heights, until), lobi_history_at(heights, from));
        const lobi_vec error = lobi_sub(led, lobi_history_at(history, until));
        errors += weight * lobi_sqrt(lobi_length2(error) + lobi_length2(climb));
        weights += weight;
        weight *= BACKTEST_DECAY;
    }
    const double turn = lobi_length(lobi_sub(velocity, velocity_at(history, -2 * VELOCITY_WINDOW)));
    return ERROR_WEIGHT * errors / weights + SPEED_WEIGHT * lobi_length(velocity) + TURN_WEIGHT * turn;
}
