/* Dodging for a character or a vehicle, with its own controller, among walls and ledges. */
#ifndef LOB_AGENT_H
#define LOB_AGENT_H

#include "missile.h"
#include "scan.h"

/* An agent considers at most this many projectiles at once: first those that would hit it, then those that could reach
 * it soonest. */
#define LOB_STEER_MAX_THREATS 112

/* The budget of one call of lob_steer, beyond its query of the scan. When it runs out, the call returns the best plan
 * so far. A step is about the work of simulating one physics tick. */
#define LOB_STEER_MAX_SWEEPS 1024
#define LOB_STEER_MAX_STEPS 24576

/* The most missiles that may home on one agent, and how many seconds lob_steer simulates each ahead. It looks less far
 * if all of them together would take over 1,440 ticks. A tick by LOB_GUIDE_INTERCEPT counts as three. */
#define LOB_STEER_MAX_MISSILES 16
#define LOB_STEER_MISSILE_SECONDS 6

/* Makes an agent a car, a ship or a plane, if turn_rate, turn_radius or grip is set. In each time step, lob expects
 * your controller to:
 * 1. turn its heading towards the velocity asked for, as fast as those three allow, about `up` if the agent has one;
 * 2. change its speed towards that velocity's length, by agent.acceleration or `braking`;
 * 3. move along its heading.
 *
 * A vehicle never reverses, jumps, crouches or dashes. Its shape turns with it, so lob_steer uses the shape's bounding
 * sphere, unless it is an upright capsule. */
typedef struct lob_vehicle {
    float turn_rate;   /* its fastest turn, in radians a second, as for a tank; 0: no such limit */
    float turn_radius; /* of its tightest circle, as for a car; 0: no such limit */
    float grip;        /* the most sideways acceleration, from tyres or wings; 0: no such limit */
    float braking;     /* how fast it slows down; 0: by agent.acceleration */
    float min_speed;   /* its slowest, as for a plane; 0: it can stop */
    lob_vec3 heading;  /* where it faces; needed only while it stands still */
} lob_vehicle;

/* A dodge roll or a dash, on the floor or in free flight. It starts in the frame in which lob_steer sets `dash`, and
 * goes along that frame's `velocity`, which cannot be changed until it is over. Afterwards the agent slows at once to
 * at most agent.speed.
 *
 * Update `wait` and `left` every frame. So your game may refuse a dash, or end one early. */
typedef struct lob_dash {
    float speed;        /* during the dash; 0: the agent has no dash */
    float duration;     /* rounded to whole time steps */
    float invulnerable; /* how long nothing can hurt it, from the start; 0: no invulnerability */
    float wait;         /* the cooldown that is left; 0: it may dash now */
    float left;         /* the time left of the dash that it is in; 0: it is not dashing */
} lob_dash;

/* A character or a vehicle: what it wants, how it moves, and what it can see. Set `self`, `speed`, `up` and what else
 * you need. */
typedef struct lob_agent {
    /* Its position, velocity, gravity and shape. Give the centre and the shape that it has when standing, even while it
     * crouches. */
    lob_collider self;
    lob_vec3 wish;          /* the desired velocity, which it takes if nothing threatens it; zero: to stand */
    lob_vec3 up;            /* it moves perpendicular to this; zero: it flies freely, without gravity */
    float speed;            /* its top speed */
    float acceleration;     /* towards the velocity asked for; 0 or LOB_FOREVER: instant */
    float air_acceleration; /* the same while it is in the air; 0: it has no air control */
    float altitude;         /* the height of its feet above the floor; 0: it is on the floor */
    float jump_speed;       /* its upward speed as it jumps; 0: it cannot jump */
    float crouch;           /* how much shorter it gets by crouching, which is instant; 0: it cannot */
    float crouch_speed;     /* its top speed while it crouches; 0: it cannot move then */
    /* How far a dodge may take it from where it stood, or from the line that it was moving along; 0: no limit. */
    float reach;
    float margin; /* it also avoids near misses of this distance, where it can; 0: only hits */
    /* A direction that it would rather dodge in, such as towards cover; zero: none. A standing agent goes up to three
     * times as far to dodge that way. A moving agent picks that side if the detour is only slightly longer. */
    lob_vec3 prefer;
    lob_vec3 facing;        /* where it looks; zero: it sees all round */
    float field_of_view;    /* the whole angle of its view cone, in radians; 0: it sees all round */
    float range;            /* how far it sees; 0: no limit */
    float reaction;         /* the time from first seeing a threat until it can act; 0: none */
    uint32_t ignore_layers; /* it ignores projectiles whose `layers` share a bit with this; 0: none */
    /* The highest step that it can walk up or down; 0: a quarter of its height. A deeper drop is a ledge, which a dodge
     * keeps away from. */
    float step;
    float slope;                 /* the steepest slope that it can walk, in radians; 0: 45 degrees */
    lob_vehicle vehicle;         /* zeroed: it is a character */
    const lob_missile *missiles; /* the missiles that are homing on it, as far as it knows; may be NULL */
    int32_t missile_count;
    /* The distance to where it means to stop; 0: it keeps going, as on a patrol. With it, an agent whose goal lies in a
     * fire waits at the fire's edge. */
    float stop_distance;

    /* Per second, for a controller with friction, drag or a lerp; 0: none. It needs an `acceleration`, and a vehicle
     * ignores it. The manual's page on engines gives the rule, and the values for common controllers. */
    float damping;
    /* How fast it slows when it is asked to stand, on top of any damping. 0: by damping alone, or without damping by
     * `acceleration`. A vehicle ignores it. */
    float braking;

    lob_dash dash; /* zeroed: it has no dash */
} lob_agent;

/* One agent's memory from frame to frame: the threats that it has seen, and its plan. Zero it before the first call. It
 * holds no pointers, so a rollback may copy it. Do not save it: its layout changes between versions. */
typedef struct lob_mind {
    uint32_t opaque[384];
} lob_mind;

/* What an agent should do in this frame. */
typedef struct lob_steering {
    lob_status status;
    lob_vec3 velocity; /* ask the character's controller for this */
    int32_t jump;      /* nonzero: jump now */
    int32_t crouch;    /* nonzero: be crouched */
    /* The index in the scan of the projectile that it is dodging; -1: none. For a missile, it is the scan's count plus
     * the index in agent.missiles. */
    int32_t threat;
    int32_t dash; /* nonzero: start the dash now, at dash.speed, in the direction of `velocity` */
} lob_steering;

/* Dodges projectiles, blasts and missiles, while keeping as close to the agent's wish as it can. Call it once a frame,
 * and hand the result to the character's controller.
 *
 * A standing agent makes the smallest dodge. A moving agent keeps going: it weaves through fire and goes round mines.
 * It runs if that is enough; or else it crouches, or else jumps, or else dashes. It does no pathfinding, so a wall in
 * the way of the wish is for your game to handle.
 *
 * - `mind`: keep one for each agent.
 * - `threats`: a scan of the projectiles; may be NULL. A horizon of 1 to 2 s suits most games. If a projectile is a
 *   path, put its legs next to each other.
 * - `ids`: a number for each projectile in the scan, which stays the same from frame to frame. All legs of one path
 *   share a number. It may be NULL if each projectile keeps its index.
 * - `world`: may be NULL. Its solids and its sweep stop shots, sight and the agent. A dodge follows their ramps and
 *   stairs, and keeps away from ledges and allies. Where they hold no floor, the floor is the ground plane, or else
 *   flat.
 * - `dt`: the time until the next call, or 0 in a paused game. The manual's page on engines says how lob expects the
 *   controller to move in that time.
 *
 * LOB_NONE: there is nothing to dodge, and `velocity` is the wish. No threat that the agent knows of hits it within the
 * horizon, whether the agent gets on or is stopped by a wall or a ledge. LOB_OK: the agent is dodging, and no threat
 * that it knows of hits its plan within the horizon. LOB_TRAPPED: no safe plan was found, so this is the one with the
 * least harm. The next call searches again. */
LOB_API lob_steering lob_steer(const lob_agent *agent, lob_mind *mind, const lob_scan *threats, const uint32_t *ids,
                               const lob_world *world, float dt);

/* Returns the path that the last call of lob_steer planned for the agent's centre, to draw it or to share it. The path
 * assumes that the floor goes on at its present slope. If the agent knows of no threat, the path is its wish, and
 * ignores walls.
 *
 * LOB_OK: the path was written.
 * LOB_NONE: this mind has not been used in lob_steer yet.
 * LOB_CUT_SHORT: the array holds only the first legs. */
LOB_API lob_list lob_steer_path(const lob_agent *agent, const lob_mind *mind, lob_leg *legs, int32_t capacity);

#endif
