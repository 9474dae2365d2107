/* Catching things, and getting to places: for a runner, a thruster or a vehicle. */
#ifndef LOB_CHASE_H
#define LOB_CHASE_H

#include "agent.h"

/* One call of lob_chase samples the target's path at most this many times, and makes at most 128 sweeps. lob_arrive may
 * take twice as many of each, for a target that it cannot keep up with. */
#define LOB_CHASE_MAX_LOOKS 4096

typedef struct lob_pursuit {
    lob_status status;
    lob_vec3 velocity; /* ask your controller for this, or make it the agent's wish for lob_steer */
    float time;        /* from now until the agent gets there */
    lob_vec3 point;    /* where the target is at that time */
} lob_pursuit;

/* Steers an agent to touch a moving target as soon as it can. Call it once a frame. It does no pathfinding, and ignores
 * walls in the agent's way.
 *
 * - `agent`: one with `up` stays on its floor, so a fielder runs to where the ball will come down.
 * - `target`: its path. The target is a sphere with the radius of its legs.
 * - `world`: keeps the target on floors and out of walls, and gives a 2D game's plane. It may be NULL; a target that
 *   walks then lands at the agent's own height.
 * - `dt`: the controller's time step, or 0 in a paused game.
 *
 * LOB_OK: the agent gets there.
 * LOB_OUT_OF_REACH: it cannot. `velocity` takes it as near as it can get, and `time` is when it is nearest.
 * LOB_TOO_LATE: the target's path ends first. The result is as for LOB_OUT_OF_REACH. */
LOB_API lob_pursuit lob_chase(const lob_agent *agent, const lob_leg *target, int32_t count, const lob_world *world,
                              float dt);

/* Steers an agent to a target's centre, and then to move along with it. Use it to stop at a waypoint, to dock, or to
 * keep formation. Once the agent is there, `time` is 0, and `velocity` keeps it there.
 *
 * An agent with `up` ignores the target's height. A vehicle matches the target's speed but not its direction, and its
 * `time` is an estimate. A vehicle has arrived within a quarter of its half-width.
 *
 * The arguments and statuses are those of lob_chase. */
LOB_API lob_pursuit lob_arrive(const lob_agent *agent, const lob_leg *target, int32_t count, const lob_world *world,
                               float dt);

#endif
