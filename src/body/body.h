/* The body model: where a character's controller takes it on a plan, as legs that pass through each of its steps. */
#ifndef LOBI_BODY_BODY_H
#define LOBI_BODY_BODY_H

#include "../motion/path.h"

/* On a flat floor each move takes two or three legs, and a jump four more. Stairs and turns take the rest. */
enum { LOBI_COURSE_LEGS = 24, LOBI_MAX_MOVES = 6 };

/* In seconds. A shorter tick, as in a paused game, is planned as this one, so that turns stay cheap to step. */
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
    int32_t crouches; /* nonzero: until it resumes */
    float jump, dash; /* when each starts, or LOBI_NOT_PLANNED */
} lobi_plan;

/* What one call asks of the controller. */
typedef struct lobi_command {
    lob_vec3 velocity;
    int32_t jump, dash;
} lobi_command;

/* When a controller acts on a command. A tick is the time from one call to the next. */
typedef struct lobi_timing {
    int32_t substeps; /* in each tick */
    int32_t is_late;  /* by one tick */
} lobi_timing;

#define LOBI_PROMPT ((lobi_timing){1, 0})

/* A checked vehicle. A turn rate or a grip that it lacks is LOBI_NEVER. */
typedef struct lobi_vehicle {
    double turn_rate, turn_radius, grip;
    double acceleration, braking, min_speed, top_speed;
    double tolerance; /* how far its legs may stray in a turn */
} lobi_vehicle;

/* The rules by which a checked agent moves. */
typedef struct lobi_controller {
    lobi_vec up; /* unit or zero */
    double gravity, jump_speed, top_speed;
    double floor_change, stop_change, air_change; /* the most that a step adds to its horizontal velocity */
    double keep, drag; /* the fraction of that velocity that a step keeps, and the same decay per second */
    double settled;    /* a damped velocity that is this near to its limit has reached it */
    double dash_speed, dash_steps, invulnerable;
    double dt, step;      /* a tick, and a step */
    double substeps, lag; /* steps in a tick; and steps before a plan takes effect, */
    lobi_command pending; /* in which it obeys this */
    bool is_vehicle;
    lobi_vehicle vehicle;
} lobi_controller;

/* An agent at some step of a plan. */
typedef struct lobi_body {
    const lobi_controller *controller;
    lobi_vec position, run;                  /* `run` is its horizontal velocity, or all of it for a flyer */
    lobi_vec heading;                        /* a vehicle's; unit */
    lobi_vec gradient;                       /* horizontal: the floor rises by this, dotted with the way gone */
    double rise, altitude;                   /* along up, and relative to that floor */
    double steps, turning_steps, dash_steps; /* so far; of those, in a turn; and left of its dash */
    double steady;                           /* when `run` last changed */
    lobi_window invulnerable;
    double doubt, doubt_from; /* see lobi_course */
} lobi_body;

/* The path of its standing centre, from now on. The last leg has no end. */
typedef struct lobi_course {
    lobi_leg legs[LOBI_COURSE_LEGS];
    int32_t count;
    double steady;   /* when its horizontal velocity stops changing */
    double landed;   /* when it is first on the floor */
    double crouched; /* until this time */
    lobi_window invulnerable;
    double blur;              /* how far above or below the legs an uneven floor may have it */
    double doubt, doubt_from; /* how far from the legs a real controller may have it, from a time on */
} lobi_course;

/* ---- agent.c ---- */

lob_status lobi_check_agent(const lob_agent *agent);

lob_status lobi_check_tick(float dt);

/* ---- body.c ---- */

lobi_controller lobi_controller_of(const lob_agent *agent, double dt, lobi_timing timing);

/* The agent as it is now. It borrows the controller. */
lobi_body lobi_body_of(const lob_agent *agent, const lobi_controller *controller);

/* Puts a floor with this gradient under the body, this far down. Its true velocity stays the same. */
void lobi_set_floor(lobi_body *body, lobi_vec gradient, double altitude);

/* A plan of no moves, which only stands. */
static inline lobi_plan lobi_empty_plan(void)
{
    return (lobi_plan){.jump = LOBI_NOT_PLANNED, .dash = LOBI_NOT_PLANNED};
}

/* A plan that asks for one velocity for ever. */
static inline lobi_plan lobi_steady_plan(lob_vec3 velocity)
{
    return (lobi_plan){{{velocity, LOB_FOREVER}}, 0, 1, 0, LOBI_NOT_PLANNED, LOBI_NOT_PLANNED};
}

/* When the body acts on what a plan has for a time. */
double lobi_acted_time(const lobi_controller *controller, double time);

/* The same for the end of a plan's moves. */
double lobi_end_of_moves(const lobi_controller *controller, const lobi_plan *plan);

/* What the plan asks for in this tick. */
lobi_command lobi_first_command(const lobi_controller *controller, const lobi_plan *plan);

/* Moves the body on by one leg of at most so many steps. Fails if the plan jumps or dashes when the body cannot. */
bool lobi_take_leg(lobi_body *body, const lobi_plan *plan, double most_steps, lobi_leg *leg);

void lobi_start_course(const lobi_body *body, const lobi_plan *plan, lobi_course *course);

/* Adds legs on the floor that the body has now, until the end of a move or, with LOBI_NEVER, for ever. Fails as above,
 * or if the course is full. */
bool lobi_extend_course(lobi_body *body, const lobi_plan *plan, double until, lobi_course *course);

/* The whole course, on the floor that the body has now. Fails as above, but the course can still be read. */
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

/* From this time on, the course slides along a wall with this normal. With a zero normal it stops, and only falls. */
void lobi_block_course(lobi_vec up, double time, lobi_vec normal, lobi_course *course);

/* About how long the body takes to change to a horizontal velocity. */
double lobi_time_to_reach(const lobi_body *body, lobi_vec velocity);

/* Where the body would have to start, to end up in the same place if it changed to that velocity at once. */
static inline lobi_vec lobi_drift_point(const lobi_body *body, lobi_vec velocity)
{
    return lobi_add_scaled(body->position, lobi_sub(body->run, velocity), 0.5 * lobi_time_to_reach(body, velocity));
}

/* ---- ramp.c ---- */

/* So many steps, each of which does run = keep x run + change. */
typedef struct lobi_ramp {
    lobi_vec change;
    double keep, steps;
} lobi_ramp;

/* What the controller does next with a horizontal velocity that it is asked for. If the body reaches its last velocity
 * in the first step, this sets that at once, and the ramp has no end. */
lobi_ramp lobi_next_ramp(lobi_body *body, lobi_vec asked);

/* Beyond 10^15 a count of steps need not be whole. */
static inline double lobi_whole_part(double value) { return value < 1e15 ? (double)(int64_t)value : value; }

/* With damping and no push, the body goes as far in `time` as it would at its present velocity in this time. */
static inline double lobi_coasting_time(const lobi_controller *c, double time)
{
    return c->step * c->keep / (1 - c->keep) * (1 - lobi_decay_after(c->drag, time).kept);
}

/* Whether damping alone limits its speed, as with a lerp or a force. */
static inline bool lobi_is_lerp(const lobi_controller *c)
{
    return c->keep < 1 && c->floor_change <= 1.05 * (1 - c->keep) * c->top_speed;
}

/* ---- vehicle.c ---- */

/* A course turns for at most this many steps. */
enum { LOBI_MAX_TURNING_STEPS = 2048 };

/* To brake in a turn, a vehicle asks for this fraction of its top speed. */
#define LOBI_CRAWL LOBI_TINY(10)

bool lobi_is_vehicle(const lob_vehicle *vehicle);

lobi_vehicle lobi_vehicle_of(const lob_agent *agent, double speed);

double lobi_turn_rate_at(const lobi_vehicle *vehicle, double speed);

/* The greatest speed at which it turns on its tightest circle. */
double lobi_cornering_speed(const lobi_vehicle *vehicle);

/* After asking for a speed for a time. */
double lobi_speed_after(const lobi_vehicle *vehicle, double speed, double asked, double time);

bool lobi_is_turning(const lobi_body *body, lobi_vec asked);

/* Moves a vehicle that is turning on by one leg of at most so many steps. */
lobi_leg lobi_take_turn(lobi_body *body, lobi_vec asked, double most_steps);

#endif
