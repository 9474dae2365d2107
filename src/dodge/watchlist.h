/* The threats that a move must be tested against: those that come within the agent's reach, or cross its course. */
#ifndef LOBI_DODGE_WATCHLIST_H
#define LOBI_DODGE_WATCHLIST_H

#include "move.h"

enum { LOBI_SORTED = 64, LOBI_OVERFLOW_WORDS = 128 };

typedef struct lobi_watched {
    int32_t index;
    float from;      /* it cannot hit before this */
    float clearance; /* nor a run that is shorter than this */
} lobi_watched;

/* The soonest are sorted, so that a test can stop early. The rest cost a bit each, or among thousands, a bit for a few
 * neighbours: there is no count at which the work jumps. */
typedef struct lobi_watchlist {
    lobi_runner runner;
    const lob_projectile *threats;
    int32_t count;
    lobi_watched sorted[LOBI_SORTED];
    int32_t sorted_count;
    int32_t threats_per_bit; /* 0: nothing has overflowed, and the bits are unset */
    uint32_t overflow[LOBI_OVERFLOW_WORDS];
} lobi_watchlist;

typedef struct lobi_strike {
    const lob_projectile *threat;
    double time; /* LOBI_NEVER if there is none */
} lobi_strike;

/* Fills in the rest from runner, threats and count. */
void lobi_watch(lobi_watchlist *watchlist);

/* When a threat hits the agent's present course, within the horizon; or LOBI_NEVER. */
double lobi_course_contact(const lobi_runner *runner, const lob_projectile *threat);

/* The first hit on a run by a watched threat, however late. With `any`, one within the horizon need not be the first.
 */
lobi_strike lobi_first_strike(const lobi_watchlist *watchlist, const lobi_run *run, bool any);

/* When a threat, seen from `time` on, has gone by a sphere of this radius about the agent's start. */
double lobi_gone_by(const lobi_runner *runner, const lob_projectile *threat, double time, double radius);

/* When the run has ended, and the threats that cross the ground within its distance have gone by for good. */
double lobi_all_clear(const lobi_watchlist *watchlist, float distance);

#endif
