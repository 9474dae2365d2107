/* What the known threats do to an agent on a course, once the world has had its say. */
#ifndef LOBI_DODGE_EXPOSURE_H
#define LOBI_DODGE_EXPOSURE_H

#include "situation.h"

/* When this threat, grown by `margin`, hits by `until`; or LOBI_NEVER. */
double lobi_time_of_hit(lobi_situation *s, lobi_threat *threat, const lobi_course *course, double margin, double until);

/* The time of any one hit: within the horizon, or by a cause at any time; or LOBI_NEVER. The threat that struck moves
 * to the front, where the next course will meet it first. */
double lobi_any_hit(lobi_situation *s, const lobi_course *course, double margin);

/* Makes a cause of each threat that hits this course within the horizon. Returns the index of the first to, or -1. */
int32_t lobi_mark_hits(lobi_situation *s, const lobi_course *course, double margin);

/* Those hits, summed. Sooner is worse, and so is nearer to a blast's centre. It stops counting at `enough`. */
double lobi_harm(lobi_situation *s, const lobi_course *course, double enough);

#endif
