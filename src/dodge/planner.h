/* Finds a plan: the shortest that is safe, or else the one that does least harm. */
#ifndef LOBI_DODGE_PLANNER_H
#define LOBI_DODGE_PLANNER_H

#include "compass.h"
#include "situation.h"

typedef struct lobi_search_area {
    lobi_compass compass;
    lobi_vec start; /* of the dodge, relative to the agent and along the floor */
} lobi_search_area;

/* Whether a course keeps out of the walls and off the ledges. */
bool lobi_is_way_free(lobi_situation *s, const lobi_course *course);

/* Fails if there is none with this margin, or if no more than `reserve` tests are left. */
bool lobi_find_safe_plan(lobi_situation *s, const lobi_search_area *area, double margin, int32_t reserve,
                         lobi_plan *plan);

lobi_plan lobi_least_harmful_plan(lobi_situation *s, const lobi_search_area *area);

#endif
