/* The thorough way to an arc: stride through the times of flight, and look into every dip. */
#ifndef LOBI_AIM_SURVEY_H
#define LOBI_AIM_SURVEY_H

#include "trial.h"

/* Which shot is wanted. */
typedef struct lobi_rule {
    lob_arc arc;
    double value;      /* the arc's */
    int32_t skip;      /* for the low arc, how many of the first meetings to pass over; for the high arc, of the last */
    bool in_time;      /* a meeting after the lifetime is of no interest */
    double least_wait; /* for the mount, even if it needs less */
} lobi_rule;

/* For any arc but the time arc. It returns whether the trial meets the target; if not, that comes about closest. */
bool lobi_survey(lobi_gunner *gunner, const lobi_rule *rule, lobi_trial *trial);

/* The time of flight after which the target's motion holds no more surprises. */
double lobi_calm_time(const lobi_gunner *gunner);

#endif
