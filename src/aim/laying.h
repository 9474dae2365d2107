/* Laying the gun: the shot by a rule, once the mount has come round to it. The world plays no part. */
#ifndef LOBI_AIM_LAYING_H
#define LOBI_AIM_LAYING_H

#include "survey.h"

typedef struct lobi_lay {
    lob_status status; /* LOB_NONE: the target does not exist when the shot arrives, but will */
    lobi_trial trial;
    double wait;
    lobi_angles angles;
} lobi_lay;

/* By the model. The search starts from the wait that `lay` holds, and from its trial if that has a flight. It leaves
 * the gunner at the launch. */
void lobi_lay_roughly(lobi_gunner *gunner, const lobi_rule *rule, lobi_lay *lay);

/* The same, and then corrected until the true flight agrees. */
void lobi_lay_truly(lobi_gunner *gunner, const lobi_rule *rule, lobi_lay *lay);

/* For the lay that the gunner made last. */
lob_solution lobi_solution_of(lobi_gunner *gunner, const lobi_lay *lay);

/* For a search that failed. A mount is told to stay where it is. */
lob_solution lobi_no_solution(const lobi_gunner *gunner, lob_status status);

#endif
