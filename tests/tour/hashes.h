#ifndef TESTS_HASHES_H
#define TESTS_HASHES_H

#include "tour.h"

/* Prints a hash of each function's results. Returns 1, or 0 if some stop never calls its function. */
int32_t print_hashes(tour_replay *replayer);

#endif
