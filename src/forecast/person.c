/* How far a person is likely to stray from a forecast. It is a sum of three signs: how badly a horizontal lead did
 * lately, how fast the target is, and how sharply it is turning. The weights were fitted to the even tracks of two
 * recordings, of Quake players and of Rocket League cars. They hold in any unit of length. */
#include "models.h"

/* In seconds: the lead that is tried, how far apart the tries are, and the time over which a velocity is taken. */
#define TRIAL_LEAD 0.5
#define TRIAL_SPACING 0.125
#define VELOCITY_TIME 0.1

enum { MAX_TRIALS = 16 };

/* Each try counts for this much of the next newer one. */
#define FADING 0.88

#define ERROR_WEIGHT 1.5
#define SPEED_WEIGHT 0.06 /* in seconds, as the next is */
#define TURN_WEIGHT 0.28

/* Before there is anything to try, a lead is taken to be off by this fraction of the way. It counts as one try. */
#define USUAL_ERROR 0.4

static lobi_vec velocity_at(const lobi_history *history, double time)
{
    const double span = lobi_min(VELOCITY_TIME, lobi_history_span(history)) + LOBI_MIN_LENGTH;
    time = lobi_max(time, span - lobi_history_span(history));
    return lobi_scale(lobi_sub(lobi_history_at(history, time), lobi_history_at(history, time - span)), 1 / span);
}

double lobi_person_uncertainty(const lobi_history *history, const lobi_history *heights)
{
    const lobi_vec velocity = velocity_at(history, 0);
    double errors = USUAL_ERROR * TRIAL_LEAD * lobi_length(velocity);
    double weights = 1;
    double weight = 1;
    for (int32_t i = 0; i < MAX_TRIALS && i * TRIAL_SPACING + TRIAL_LEAD < lobi_history_span(history); ++i) {
        const double start = -i * TRIAL_SPACING - TRIAL_LEAD;
        const lobi_vec led = lobi_add_scaled(lobi_history_at(history, start), velocity_at(history, start), TRIAL_LEAD);
        const lobi_vec climb = lobi_sub(lobi_history_at(heights, start + TRIAL_LEAD), lobi_history_at(heights, start));
        const lobi_vec error = lobi_sub(led, lobi_history_at(history, start + TRIAL_LEAD));
        errors += weight * lobi_sqrt(lobi_square(error) + lobi_square(climb));
        weights += weight;
        weight *= FADING;
    }
    const double turn = lobi_length(lobi_sub(velocity, velocity_at(history, -2 * VELOCITY_TIME)));
    return ERROR_WEIGHT * errors / weights + SPEED_WEIGHT * lobi_length(velocity) + TURN_WEIGHT * turn;
}
