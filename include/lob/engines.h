/* Physics that steps a body exactly as your engine does. `dt` is the engine's whole time step, and `damping` is the
 * body's linear damping, as you give it to that engine. Other calls answer LOB_BAD_PHYSICS unless dt > 0, substeps >=
 * 1, and one step keeps between 1/1024 and all of the velocity. */
#ifndef LOB_ENGINES_H
#define LOB_ENGINES_H

#include "body.h"

/* Matches PhysX 4 and 5, and so Unity's 3D physics. */
LOB_API lob_physics lob_physics_physx(float dt, float damping);

/* Matches Box2D 2.4, and so Unity's Rigidbody2D. */
LOB_API lob_physics lob_physics_box2d_v2(float dt, float damping);

/* Matches Box2D 3. `substeps` is usually 4. */
LOB_API lob_physics lob_physics_box2d_v3(float dt, int32_t substeps, float damping);

/* Matches Godot 3 and 4. In Godot 4, `damping` is by default the body's own plus the project's 0.1. The manual's page
 * on engines has the other cases. */
LOB_API lob_physics lob_physics_godot(float dt, float damping);

/* Matches Jolt. `substeps` is its number of collision steps. */
LOB_API lob_physics lob_physics_jolt(float dt, int32_t substeps, float damping);

/* Matches Bullet. `damping` is the fraction of the velocity that is lost in a second. */
LOB_API lob_physics lob_physics_bullet(float dt, float damping);

/* Matches Chipmunk2D. `damping` is the fraction of the velocity that is kept in a second, so 1 is none. */
LOB_API lob_physics lob_physics_chipmunk(float dt, float damping);

/* Matches ODE. `damping` is the fraction of the velocity that is lost in a step. */
LOB_API lob_physics lob_physics_ode(float dt, float damping);

/* Matches Rapier. `dt` is the world's timestep, and `substeps` its solver iterations, usually 4. */
LOB_API lob_physics lob_physics_rapier(float dt, int32_t substeps, float damping);

/* Matches Havok, and so Babylon.js. */
LOB_API lob_physics lob_physics_havok(float dt, float damping);

/* The order in which a game's own loop does its three jobs. To accelerate is v += a * dt, to damp is v *= keep, and to
 * move is p += v * dt. */
typedef int32_t lob_step_order;
enum {
    LOB_STEP_ACCELERATE_DAMP_MOVE = 0,
    LOB_STEP_DAMP_ACCELERATE_MOVE = 1,
    LOB_STEP_ACCELERATE_MOVE_DAMP = 2,
    LOB_STEP_DAMP_MOVE_ACCELERATE = 3,
    LOB_STEP_MOVE_ACCELERATE_DAMP = 4,
    LOB_STEP_MOVE_DAMP_ACCELERATE = 5
};

/* Matches a game's own loop. `keep` is the fraction of the velocity that each step keeps: 1 without damping. */
LOB_API lob_physics lob_physics_loop(float dt, lob_step_order order, float keep);

#endif
