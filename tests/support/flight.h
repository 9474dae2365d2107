/* A body under lob_dynamics, stepped as a game would or very finely: the oracle for paths through the air. */
#ifndef TESTS_FLIGHT_H
#define TESTS_FLIGHT_H

#include "stepper.h"

#include <lob/path.h>

/* One tick of `model`, or with NULL one Runge-Kutta step of `dt` in a vacuum or under lob_physics_drag. */
void fly(const lob_dynamics *dynamics, const engine *model, const lob_body *start, real dt, stepped *body);

/* Reads legs in a vacuum or under lob_physics_drag, without the library. */
wide on_legs(const lob_leg *legs, int32_t count, real time);

#endif
