/* Dodging with a real body among real walls: notice, plan, commit and steer, in one call a frame. */
#ifndef LOB_AGENT_H
#define LOB_AGENT_H

#include "missile.h"
#include "scan.h"

/* An agent keeps this many projectiles in mind: those that would hit it, and then those that could touch it soonest. */
#define LOB_STEER_MAX_THREATS 112

/* After its scan query, one call of lob_steer makes at most this many sweeps, and steps as lob_predict counts them.
 * Then it goes with the best plan so far. */
#define LOB_STEER_MAX_SWEEPS 1024
#define LOB_STEER_MAX_STEPS 24576

/* An agent has at most this many missiles after it. lob_steer flies each ahead by up to this many seconds. It looks
 * less far if together they would take over 1,440 ticks, where a tick by LOB_GUIDE_INTERCEPT counts three times. */
#define LOB_STEER_MAX_MISSILES 16
#define LOB_STEER_MISSILE_SECONDS 6

/* With any of the first three, the agent is a car, a ship or a plane. In each step its controller:
 * 1. turns its heading towards the velocity asked for, about `up` if it has one, at no more than turn_rate,
 *    speed / turn_radius and grip / speed;
 * 2. moves its speed towards the length asked for, within min_speed and agent.speed, by agent.acceleration or braking;
 * 3. moves along its heading. It never reverses, jumps, crouches or dashes.
 * Its shape turns with it, so lob_steer takes any but an upright capsule as the sphere that holds it. */
typedef struct lob_vehicle {
    float turn_rate;   /* radians a second: a tank, a ship; 0: no such limit */
    float turn_radius; /* its tightest circle: a car */
    float grip;        /* the most sideways acceleration: tyres, or a plane's wings; 0: no such limit */
    float braking;     /* 0: as agent.acceleration */
    float min_speed;   /* a plane cannot stop */
    lob_vec3 heading;  /* read only while it stands, and needed then; otherwise its velocity tells */
} lob_vehicle;

/* A dodge roll or a dash, on the floor or in free flight. It starts in the step in which the steering's `dash` is set.
 * For `duration`, to the nearest whole step, the agent moves at `speed` along that steering's velocity, whatever it is
 * asked. Then its velocity is cut to at most agent.speed. The game keeps the last two fields current, so it may refuse
 * a dash or end one early. */
typedef struct lob_dash {
    float speed; /* 0: it has no dash */
    float duration;
    float invulnerable; /* nothing hurts it for this long from the start */
    float wait;         /* until it may start one; 0: it may now */
    float left;         /* of the dash that it is in; 0: it is in none */
} lob_dash;

/* Set `self`, `speed`, `up` and what else you need; every other zero is a sensible default. */
typedef struct lob_agent {
    lob_collider self;  /* its real velocity, its gravity, and its standing shape and centre, even while it crouches */
    lob_vec3 wish;      /* the velocity that it wants when left in peace */
    lob_vec3 up;        /* it runs square to this; zero: it flies freely, without gravity */
    float speed;        /* the most that a dodge asks for */
    float acceleration; /* towards the velocity asked for; 0 or LOB_FOREVER: at once */
    float air_acceleration; /* the same off the floor, but 0: no control */
    float altitude;         /* how far it can fall; 0 on the floor, or at rest under 2% of its height */
    float jump_speed;       /* upwards; 0: it cannot jump */
    float crouch;           /* how much it can lower its top, at once; 0: it cannot */
    float crouch_speed;     /* 0: it crouches only where it stops */
    float reach;            /* how far a dodge may take it from its spot, or from the line of its wish; 0: no limit */
    float margin;           /* near misses this close are dodged too, where that is possible */
    /* The side to dodge to, such as towards cover. One who stands goes up to three times as far to dodge that way. One
     * who moves takes it if it is about as good. */
    lob_vec3 prefer;
    lob_vec3 facing;        /* zero: it looks all round */
    float field_of_view;    /* the view cone's whole angle, in radians; 0: all round */
    float range;            /* of its sight; 0: no limit */
    float reaction;         /* from first seeing a threat until it may act */
    uint32_t ignore_layers; /* projectiles that share a bit with this are no threat, such as its own side's */
    float step;  /* the highest step that it takes, up or down; 0: a quarter of its height. A deeper drop is a ledge */
    float slope; /* the steepest floor that it walks, in radians; 0: 45 degrees */
    lob_vehicle vehicle;
    const lob_missile *missiles; /* those that home on it, and that it knows of */
    int32_t missile_count;

    /* How far away it means to stop, such as at a post. Leave it 0 for a patrol or a chase. With it, an agent whose
     * goal lies in a fire waits at the edge. */
    float stop_distance;

    /* Per second, for a controller with friction, drag or a lerp. It needs an `acceleration`. With w the velocity asked
     * for, u its direction and h the step, the velocity v on the floor, or in free flight, becomes:
     * 1. v *= 1 - damping x h;
     * 2. v += u x min(acceleration x h x |w| / speed, |w| - v.u), if that is positive.
     * The manual's page on engines says what to set for each controller. A vehicle ignores this and `braking`. */
    float damping;
    /* Asked to stand, it slows by this: on top of any damping, or without damping instead of `acceleration`. 0: no such
     * rule. */
    float braking;

    lob_dash dash;
} lob_agent;

/* What one agent has noticed and decided. Zero it at first. It holds no pointers, so a rollback may copy it; it is no
 * format to save. */
typedef struct lob_mind {
    uint32_t opaque[384];
} lob_mind;

typedef struct lob_steering {
    lob_status status; /* LOB_NONE: follow the wish. LOB_OK: a safe dodge. LOB_TRAPPED: the least harm */
    lob_vec3 velocity; /* ask the character's controller for this */
    int32_t jump;      /* nonzero: jump now */
    int32_t crouch;    /* nonzero: be crouched */
    int32_t threat;    /* what it is dodging: an index into the scan, or on from its end into the missiles; -1: none */
    int32_t dash;      /* nonzero: start the dash now, along `velocity` */
} lob_steering;

/* Does what the agent's wish asks, as nearly as can be done unhurt. Call it once a frame, and hand its answer to the
 * character's controller. It notices threats, waits out the reaction time, plans a few moves ahead, and improves that
 * plan from call to call.
 *
 * An agent that wishes to stand makes the least dodge. One that wishes to move keeps going: it weaves through fire,
 * goes round a mine, and waits only where that gets it on sooner. It runs if that is enough, or else crouches, or else
 * jumps, or else dashes. It finds no routes: a wall in the way of the wish is the game's business.
 *
 * `threats` is a scan that you have built, or NULL. A horizon of 1 to 2 s suits most games. A shot with a `blast` is
 * dodged with its splash, wherever in that tick the game sets it off. One that is inside the agent and leaving it, such
 * as its own, is no threat. Put the legs of one shot next to each other. It also dodges agent.missiles, whatever the
 * horizon. Each of those answers its move, so it may carry on for a while and break late.
 *
 * `ids` names each projectile's shot. It may be NULL if shots keep their places in the scan.
 *
 * `world` may be NULL. Its solids and its sweep stop shots, sight and the agent, and are its floors: a dodge follows
 * ramps and stairs, and keeps off ledges. Where they hold no floor, that is the ground plane, or else flat. It keeps
 * clear of the world's allies.
 *
 * `dt` is the time until the next call, and 0 in a paused game. lob takes each step of the controller to be:
 * 1. move the horizontal velocity towards the one asked for, by at most acceleration x the step; or as `damping` says;
 * 2. if `jump` is set, set the upward speed to jump_speed;
 * 3. add gravity, move by the velocity, and keep to the floor.
 * The mind learns if the controller gets each answer a call late, or takes several steps for each.
 *
 * LOB_NONE: nothing that it has reacted to hits its wish within the horizon, and `velocity` is the wish. If the wish
 * leads into a wall or off a ledge, it is safe whether the agent stops there or not.
 * LOB_OK: it is dodging. Nothing that it has reacted to hits its plan within the horizon, and the shot being dodged
 * misses altogether.
 * LOB_TRAPPED: it found no safe plan, and this one does least harm. Sooner hits are worse, and a blast's harm falls
 * linearly from its centre to its edge. It would rather bump an ally than be hit. It searches again at every call. */
LOB_API lob_steering lob_steer(const lob_agent *agent, lob_mind *mind, const lob_scan *threats, const uint32_t *ids,
                               const lob_world *world, float dt);

/* The path that the last lob_steer planned for this agent's standing centre, to draw or to share. It keeps to the
 * slope that the agent stands on. While it knows of no threat, that is its wish, whatever the walls.
 *
 * LOB_OK. LOB_NONE: the mind has not steered yet. LOB_CUT_SHORT: the array holds only the first legs. */
LOB_API lob_list lob_steer_path(const lob_agent *agent, const lob_mind *mind, lob_leg *legs, int32_t capacity);

#endif
