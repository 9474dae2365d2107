/* Each engine's tick, written out as a loop: the oracle for the closed form. */
#ifndef TESTS_STEPPER_H
#define TESTS_STEPPER_H

#include "random.h"
#include "wide.h"

#include <lob/engines.h>

typedef enum engine_kind { PHYSX, BOX2D_V2, BOX2D_V3, GODOT, JOLT, BULLET, CHIPMUNK, ODE, RAPIER, LOOP } engine_kind;

typedef struct engine {
    engine_kind kind;
    float dt, damping;
    int32_t substeps;
    lob_step_order order; /* of a LOOP */
} engine;

typedef struct stepped {
    wide position, velocity, acceleration;
} stepped;

/* Any engine, damped by up to `drag` a second, and sometimes not at all. */
engine any_engine(rng *source, float dt, double drag);

lob_physics physics_of(const engine *model);

stepped start_stepping(const lob_body *body);

void step_once(const engine *model, stepped *body);

/* Where the body is drawn at `time`: on the chord between two ticks. */
wide stepped_position(const engine *model, const lob_body *body, real time);

#endif
