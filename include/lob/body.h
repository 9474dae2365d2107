/* A moving point, and the physics that moves it. */
#ifndef LOB_BODY_H
#define LOB_BODY_H

#include "vec3.h"

/* How your physics engine steps and damps a body. Zeroed: the textbook curve, with no damping. Otherwise get one from
 * lob_physics_drag or <lob/engines.h>. The fields are private. */
typedef struct lob_physics {
    /* A stepped body lies on a smooth curve with this linear drag. For a body with velocity v and acceleration a, the
     * curve's velocity is v (1 + velocity_gain) + a head_start, and its acceleration is a (1 + acceleration_gain). */
    float drag, velocity_gain, head_start, acceleration_gain;
    float tick; /* the engine's time step; 0: none */
    /* The engine's limit on spin, in radians a second; 0: none. A negative sign marks an engine that works out a
     * bounce's friction before its rebound. */
    float max_spin;
} lob_physics;

/* A moving point, as your engine holds it now. */
typedef struct lob_body {
    lob_vec3 position, velocity;
    lob_vec3 acceleration; /* that stays the same, such as gravity; zero: none */
    lob_physics physics;   /* zeroed: the textbook curve */
} lob_body;

/* Makes the physics of smooth linear drag, where dv/dt = acceleration - drag x v. `drag` must not be negative. */
LOB_CORE lob_physics lob_physics_drag(float drag);

/* Moves a body on by `time`, as its engine would. A negative time moves it back. */
LOB_CORE lob_body lob_advance(const lob_body *body, float time);

/* Checks a body's numbers. It returns LOB_OK, or the status with which other calls would refuse the body. */
LOB_CORE lob_status lob_body_check(const lob_body *body);

#include "detail/body.h"

#endif
