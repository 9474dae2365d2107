/* The least shift that takes something clear of whatever blocks it. */
#ifndef LOBI_MATH_CLEARING_H
#define LOBI_MATH_CLEARING_H

#include "../library.h"

/* Negative if this distance clears. Otherwise, how much further is known not to clear either. */
typedef double lobi_blocked(const void *scene, float distance);

/* The least distance that clears, to within 3%; negative if none is found. `width` is about what must be cleared. */
float lobi_min_clearing(lobi_blocked *blocked, const void *scene, double width);

#endif
