/* Watches the contact search in builds with LOBI_COUNT_STEPS. */
#ifndef TESTS_STEPS_H
#define TESTS_STEPS_H

#include <stdbool.h>

/* Reaching the step cap aborts, unless it is allowed: for input of absurd sizes. */
extern bool step_cap_allowed;

#endif
