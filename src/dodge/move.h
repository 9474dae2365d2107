/* A move as three legs, each tested as lob_impact would: carry on, run, stand. */
#ifndef LOBI_DODGE_MOVE_H
#define LOBI_DODGE_MOVE_H

#include "../library.h"

/* A checked agent. */
typedef struct lobi_runner {
    const lob_collider *self;
    lobi_curve course; /* if it does nothing */
    lobi_vec start;    /* where it is when it reacts */
    double delay, speed, margin, horizon;
    double bound; /* the radius that holds its shape and margin */
} lobi_runner;

typedef struct lobi_run {
    lobi_curve running, standing;
    double arrival;
} lobi_run;

lob_status lobi_check_evasion(const lob_collider *self, const lob_agility *agility, const lob_projectile *threats,
                              int32_t count, float horizon);

lobi_runner lobi_runner_of(const lob_collider *self, const lob_agility *agility, float horizon);

/* `direction` is unit. */
lobi_run lobi_run_of(const lobi_runner *runner, lobi_vec direction, float distance);

/* A hit on the agent if it keeps its course until `until`. */
lob_hit lobi_course_impact(const lobi_runner *runner, const lob_projectile *threat, double until);

/* A hit on the run or the stand after it, until `until`. The threat is known to be harmless before `from`. */
lob_hit lobi_run_impact(const lobi_runner *runner, const lobi_run *run, const lob_projectile *threat, double from,
                        double until);

/* A hit on a sphere about the agent's start, from when it reacts. */
lob_hit lobi_zone_impact(const lobi_runner *runner, const lob_projectile *threat, double radius);

static inline bool lobi_is_sooner(const lob_hit *hit, const lob_hit *other)
{
    return hit->status == LOB_OK && (other->status != LOB_OK || hit->time < other->time);
}

#endif
