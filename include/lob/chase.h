/* Catching things, and getting to places: for a runner, a thruster or a vehicle. */
#ifndef LOB_CHASE_H
#define LOB_CHASE_H

#include "agent.h"

/* One call looks at the target's path at most this many times, and makes at most 128 sweeps. */
#define LOB_CHASE_MAX_LOOKS 4096

typedef struct lob_pursuit {
    lob_status status;
    lob_vec3 velocity; /* ask the controller for this, or make it the agent's wish for lob_steer */
    float time;        /* until it gets there */
    lob_vec3 point;    /* where the target is then */
} lob_pursuit;

/* Once a frame: the quickest way to touch a target, which is a ball of its legs' radius. It keeps no state, and finds
 * no routes. It heeds the agent's `damping` and `braking`. `dt` is the controller's step, and 0 in a paused game.
 *
 * An agent with `up` stays on its floor, so a fielder runs to where the ball comes down. `world` may be NULL, and gives
 * only the floors and the plane. Without a floor, a walking target lands at the agent's own level.
 *
 * LOB_OK: it gets there.
 * LOB_OUT_OF_REACH: it cannot. `velocity` gets it as near as it can, at `time`.
 * LOB_TOO_LATE: the same, for a path that ends first. */
LOB_API lob_pursuit lob_chase(const lob_agent *agent, const lob_leg *target, int32_t count, const lob_world *world,
                              float dt);

/* The same, to get the agent's centre to the target's and to move with it: to stop at a waypoint, to dock, or to keep
 * formation. An agent with `up` leaves the height aside. Once it is there, `time` is 0, and `velocity` keeps it there.
 *
 * A vehicle matches only the speed, and its `time` is an estimate. Within a quarter of its half-width it is there. */
LOB_API lob_pursuit lob_arrive(const lob_agent *agent, const lob_leg *target, int32_t count, const lob_world *world,
                               float dt);

#endif
