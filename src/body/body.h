/* The body model: predicts where an agent's controller takes it when it follows a plan of moves. The result is a
 * "course": legs that pass through the agent's position after each step. A tick is the time from one call to the next,
 * and holds one or more controller steps. Counts of steps are doubles, so that they can be LOBI_NEVER. */
#ifndef LOBI_BODY_BODY_H
#define LOBI_BODY_BODY_H

#include "../motion/path.h"

/* On a flat floor each move takes two or three legs, and a jump four more. Stairs and turns take the rest. */
enum { LOBI_COURSE_LEGS = 24, LOBI_MAX_MOVES = 6 };

/* In seconds. A shorter tick, as in a paused game, is raised to this, so that turns stay cheap to step through. */
#define LOBI_SHORTEST_TICK (1.0 / 1024)

#define LOBI_NOT_PLANNED (-1.0f)

/* The controller is asked for one velocity, for a duration that is rounded to whole ticks. */
typedef struct lobi_move {
    lob_vec3 velocity;
    float duration;
} lobi_move;

/* A few moves, after which the agent stands, or resumes its wish. Every field is four bytes wide. */
typedef struct lobi_plan {
    lobi_move moves[LOBI_MAX_MOVES + 1];
    int32_t count;
    int32_t resumes;  /* nonzero: moves[count] is the wish, and follows the others */
    int32_t crouches; /* nonzero: the agent crouches until it resumes its wish */
    float jump, dash; /* when each starts, or LOBI_NOT_PLANNED */
} lobi_plan;

/* What one call asks of the controller. */
typedef struct lobi_command {
    lob_vec3 velocity;
    int32_t jump, dash;
} lobi_command;

typedef struct lobi_timing {
    int32_t substeps; /* controller steps in each tick */
    int32_t is_late;  /* 1 if the controller gets each command a tick late */
} lobi_timing;

#define LOBI_IMMEDIATE_TIMING ((lobi_timing){1, 0})

/* The limits of a validated lob_vehicle. An unlimited turn rate or grip is LOBI_NEVER. */
typedef struct lobi_vehicle {
    double turn_rate, turn_radius, grip;
    double acceleration, braking, min_speed, top_speed;
    double tolerance; /* how far a turn's legs may be from the stepped positions */
} lobi_vehicle;

/* The rules by which a validated agent moves. */
typedef struct lobi_controller {
    lobi_vec up; /* unit, or zero for a flyer */
    double gravity, jump_speed, top_speed;
    double floor_change, stop_change, air_change; /* the most that a step changes the horizontal velocity by */
    double keep, drag; /* damping: the fraction of that velocity that a step keeps, and the decay rate per second */
    double settled;    /* a damped velocity snaps to its final value once it is this close */
    double dash_speed, dash_steps, invulnerable;
    double dt, step;      /* the durations of a tick and of a step */
    double substeps, lag; /* steps in a tick, and steps before a plan takes effect */
    lobi_command pending; /* the earlier command, which the controller obeys during the lag */
    bool is_vehicle;
    lobi_vehicle vehicle;
} lobi_controller;

/* An agent's state at some step of a plan. */
typedef struct lobi_body {
    const lobi_controller *controller;
    lobi_vec position, run;                  /* `run` is the horizontal velocity, or a flyer's whole velocity */
    lobi_vec heading;                        /* a vehicle's unit forward direction */
    lobi_vec gradient;                       /* the floor rises by dot(gradient, horizontal displacement) */
    double rise, altitude;                   /* upward speed and height, both relative to the floor */
    double steps, turning_steps, dash_steps; /* steps taken, steps spent turning, and steps left in the dash */
    double steady;                           /* when `run` last changed */
    lobi_window invulnerable;
    double doubt, doubt_from; /* a bound on the position's error, and when it starts: see lobi_course */
} lobi_body;

/* The predicted path of the agent's standing centre, from now on. The last leg has no end. */
typedef struct lobi_course {
    lobi_leg legs[LOBI_COURSE_LEGS];
    int32_t count;
    double steady;   /* when the horizontal velocity stops changing */
    double landed;   /* when the agent is first on the floor */
    double crouched; /* when the agent stops crouching */
    lobi_window invulnerable;
    double blur;              /* how far an uneven floor may put the agent above or below the legs */
    double doubt, doubt_from; /* how far a real controller may put the agent from the legs, and from when */
} lobi_course;

/* ---- agent.c ---- */

lob_status lobi_check_agent(const lob_agent *agent);

lob_status lobi_check_tick(float dt);

/* ---- body.c ---- */

lobi_controller lobi_controller_of(const lob_agent *agent, double dt, lobi_timing timing);

/* Returns the agent's present state, which points to `controller`. */
lobi_body lobi_body_of(const lob_agent *agent, const lobi_controller *controller);

/* Puts a floor `altitude` below the body. A standing body follows the new slope; any other keeps its world velocity. */
void lobi_set_floor(lobi_body *body, lobi_vec gradient, double altitude);

/* Returns a plan with no moves: the agent stands. */
static inline lobi_plan lobi_empty_plan(void)
{
    return (lobi_plan){.jump = LOBI_NOT_PLANNED, .dash = LOBI_NOT_PLANNED};
}

/* Returns a plan that asks for one velocity for ever. */
static inline lobi_plan lobi_constant_plan(lob_vec3 velocity)
{
    return (lobi_plan){{{velocity, LOB_FOREVER}}, 0, 1, 0, LOBI_NOT_PLANNED, LOBI_NOT_PLANNED};
}

/* Returns when an action planned for `time` takes effect: rounded to whole ticks, and delayed by the lag. */
double lobi_effective_time(const lobi_controller *controller, double time);

/* Returns when the body finishes the plan's moves, not counting a resumed wish. */
double lobi_end_of_moves(const lobi_controller *controller, const lobi_plan *plan);

/* Returns the plan's command for the present tick. */
lobi_command lobi_first_command(const lobi_controller *controller, const lobi_plan *plan);

/* Advances the body by one leg of at most `max_steps`. Returns false if the plan jumps or dashes when it cannot. */
bool lobi_take_leg(lobi_body *body, const lobi_plan *plan, double max_steps, lobi_leg *leg);

void lobi_start_course(const lobi_body *body, const lobi_plan *plan, lobi_course *course);

/* Advances the body on its present floor and appends the legs, up to `until`: the end of a move, or LOBI_NEVER. Returns
 * false if lobi_take_leg fails, if the course fills up, or if a vehicle uses all of LOBI_MAX_TURNING_STEPS. */
bool lobi_extend_course(lobi_body *body, const lobi_plan *plan, double until, lobi_course *course);

/* Predicts the whole course on the body's present floor. Fails as lobi_extend_course does, but still leaves a path. */
static inline bool lobi_follow_plan(const lobi_body *body, const lobi_plan *plan, lobi_course *course)
{
    lobi_body moved = *body;
    lobi_start_course(body, plan, course);
    return lobi_extend_course(&moved, plan, LOBI_NEVER, course);
}

static inline lobi_vec lobi_centre_at(const lobi_course *course, double time)
{
    const lobi_path path = lobi_path_of(course->legs, course->count);
    return lobi_position_at(&path, time);
}

/* Makes the course slide along a wall from `time` on. With a zero normal the agent stops, and moves only vertically. */
void lobi_block_course(lobi_vec up, double time, lobi_vec normal, lobi_course *course);

/* Estimates how long the body takes to reach a horizontal velocity. */
double lobi_time_to_reach(const lobi_body *body, lobi_vec velocity);

/* Returns the body's position, offset by how far it drifts while it accelerates to `velocity`. Moving from there at
 * `velocity` from now on gives the line that the body ends up on. For a zero velocity, it is where the body stops. */
static inline lobi_vec lobi_equivalent_start(const lobi_body *body, lobi_vec velocity)
{
    return lobi_add_scaled(body->position, lobi_sub(body->run, velocity), 0.5 * lobi_time_to_reach(body, velocity));
}

/* ---- ramp.c ---- */

/* A velocity ramp: `steps` consecutive steps, each of which does run = keep * run + change. */
typedef struct lobi_ramp {
    lobi_vec change;
    double keep, steps;
} lobi_ramp;

/* Returns the next ramp towards the horizontal velocity `asked`. A change that takes at most one step is applied to the
 * body at once. If the velocity is then final, the ramp is constant and has no end. */
lobi_ramp lobi_next_ramp(lobi_body *body, lobi_vec asked);

/* Truncates a count of steps. From 10^15 on it is left as it is, so that the cast cannot overflow. */
static inline double lobi_truncate(double value) { return value < 1e15 ? (double)(int64_t)value : value; }

/* Returns whether damping alone limits the speed, as with a lerp or a force: terminal speed <= 1.05 x top speed. */
static inline bool lobi_is_lerp(const lobi_controller *c)
{
    return c->keep < 1 && c->floor_change <= 1.05 * (1 - c->keep) * c->top_speed;
}

/* ---- vehicle.c ---- */

/* Turns are simulated step by step, so this bounds the cost of one course. */
enum { LOBI_MAX_TURNING_STEPS = 2048 };

/* A zero velocity has no direction, so to brake in a turn a vehicle asks for this fraction of its top speed. */
#define LOBI_CRAWL_FRACTION LOBI_TINY(10)

bool lobi_is_vehicle(const lob_vehicle *vehicle);

lobi_vehicle lobi_vehicle_of(const lob_agent *agent, double speed);

double lobi_turn_rate_at(const lobi_vehicle *vehicle, double speed);

/* Returns the greatest speed at which the turn rate and the grip can hold a circle, or LOBI_NEVER. */
static inline double lobi_max_speed_on_circle(const lobi_vehicle *v, double radius)
{
    return lobi_min(v->turn_rate < LOBI_NEVER ? v->turn_rate * radius : LOBI_NEVER,
                    v->grip < LOBI_NEVER ? lobi_sqrt(v->grip * radius) : LOBI_NEVER);
}

/* Returns the speed to ask for in order to turn on the tightest circle. */
double lobi_cornering_speed(const lobi_vehicle *vehicle);

/* Returns the speed of a vehicle that starts at `speed` and asks for `asked` for `time`. */
double lobi_speed_after(const lobi_vehicle *vehicle, double speed, double asked, double time);

bool lobi_is_turning(const lobi_body *body, lobi_vec asked);

/* Advances a turning vehicle by one leg of at most `max_steps`, and returns the leg. */
lobi_leg lobi_take_turn(lobi_body *body, lobi_vec asked, double max_steps);

#endif
