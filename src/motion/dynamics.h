/* What accelerates a body: in the air, and while surfaces hold it. */
#ifndef LOBI_MOTION_DYNAMICS_H
#define LOBI_MOTION_DYNAMICS_H

#include "../math/elementary.h"
#include "../math/geometry.h"
#include "path.h"
#include "world.h"

typedef struct lobi_state {
    double time;
    lobi_vec position, velocity; /* the velocity is the smooth curve's */
    lobi_vec spin;               /* times the radius: the speed of its surface */
    double travelled;            /* its radius, and the length of its path so far */
} lobi_state;

typedef enum lobi_hold { LOBI_FLYING, LOBI_ON_PLANE, LOBI_IN_CREASE, LOBI_HELD } lobi_hold;

/* How surfaces hold it. Zeroed: it flies. */
typedef struct lobi_footing {
    lobi_hold hold;
    bool rolling;          /* it does not slip; without spin, that is lying still */
    lobi_vec normals[2];   /* the second for a crease */
    lobi_vec crease;       /* unit */
    lobi_vec arm;          /* from where friction acts to the centre, in radii: the normal, but shorter in a crease */
    lobi_vec velocity;     /* the surface's, drawn back to now */
    lobi_vec acceleration; /* the surface's */
} lobi_footing;

/* A checked body and its dynamics. */
typedef struct lobi_forces {
    lob_body body;         /* for its acceleration and physics */
    lobi_vec acceleration; /* the smooth curve's, as is the drag */
    double drag;
    double air_drag, drive, top_speed, dt;
    lobi_vec wind, turn;
    bool linear;     /* none of air, turn, drive, top speed and force: a flight is one curve */
    double friction; /* while it slides. Without one of its own, the scrape stands in, as in Unreal. */
    double spin_drag;
    double max_spin;  /* the engine's cap, times the radius; 0: none */
    double mobility;  /* 1 / inertia: how readily it takes up spin */
    double tolerance; /* as the caller gave it */
    bool rough;       /* a first guess at its end is all that is wanted */
    lobi_footing footing;
    double start, burnout; /* when it leaves; and when its drive and its thrust end, or LOBI_NEVER */
    lobi_vec thrust;       /* the part of the body's acceleration that ends then */
    lob_force_fn *force;
    void *context;
    lobi_vec origin;   /* the place in the world that its position counts from */
    lob_status *fault; /* is set if the force answers nonsense */
} lobi_forces;

/* Friction, a brake and a top speed switch suddenly. Within one step they stay as they were at its start. */
typedef struct lobi_regime {
    lobi_vec heading, slip; /* the velocity and the slip then */
    double lag;             /* friction opposes the slip as it would be this much later without it: backward Euler */
    bool spin_capped;       /* it spins as fast as the engine allows */
    bool capped;            /* it is at its top speed */
} lobi_regime;

typedef struct lobi_rates {
    lobi_vec acceleration, spin;
} lobi_rates;

static inline bool lobi_has_top_speed(const lob_dynamics *dynamics)
{
    return dynamics->top_speed > 0 && dynamics->top_speed < LOB_FOREVER;
}

/* Whether there is none of air, turn, drive, top speed and force. */
static inline bool lobi_is_linear(const lob_dynamics *dynamics)
{
    return dynamics->air_drag == 0 && lobi_is_zero(lobi_widen(dynamics->turn)) && dynamics->drive == 0 &&
           !lobi_has_top_speed(dynamics) && dynamics->force == NULL;
}

/* The game's tick, from whichever of the two has it; 0: continuous time. */
static inline double lobi_tick_of(const lob_dynamics *dynamics, const lob_physics *physics)
{
    return (double)(physics->tick > 0 ? physics->tick : dynamics->dt);
}

/* NULL is fine. The physics is the body's. */
lob_status lobi_check_dynamics(const lob_dynamics *dynamics, const lob_physics *physics);

/* For a body that leaves now, without thrust. `dynamics` is not NULL. With a force, set `fault`. */
lobi_forces lobi_forces_of(const lob_body *body, const lob_dynamics *dynamics);

/* Moves the start, and with it the burn's end. */
static inline void lobi_start_at(lobi_forces *forces, double time)
{
    forces->burnout += time - forces->start;
    forces->start = time;
}

/* Ends the drive and the thrust, if the state has come to the end of the burn. */
void lobi_spend_burn(lobi_forces *forces, lobi_state *state);

/* The game's force, which is not NULL. */
lobi_vec lobi_ask_force(const lobi_forces *forces, double time, lobi_vec position, lobi_vec velocity);

lobi_regime lobi_regime_of(const lobi_forces *forces, const lobi_state *state);

lobi_rates lobi_rates_of(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state);

/* What the game adds to its body's own acceleration, at the state's time, position and velocity. Ticks, Runge-Kutta
 * steps and aiming all ask here, so a new force is added in this one place. */
LOBI_INLINE lobi_vec lobi_applied_acceleration(const lobi_forces *forces, const lobi_state *state)
{
    const lobi_vec through_air = lobi_sub(state->velocity, forces->wind);
    const lobi_vec air = forces->air_drag == 0
                             ? lobi_zero()
                             : lobi_scale(lobi_scale(through_air, -forces->air_drag), lobi_length(through_air));
    return forces->force == NULL ? air
                                 : lobi_add(air, lobi_ask_force(forces, state->time, state->position, state->velocity));
}

/* In continuous time, for a body that touches nothing: gravity, drag, the turn, and what the game applies. */
LOBI_INLINE lobi_vec lobi_free_acceleration(const lobi_forces *forces, const lobi_state *state)
{
    const lobi_vec own = lobi_add_scaled(forces->acceleration, state->velocity, -forces->drag);
    return lobi_add(lobi_add(own, lobi_cross(forces->turn, state->velocity)), lobi_applied_acceleration(forces, state));
}

static inline lobi_vec lobi_capped(const lobi_forces *forces, lobi_vec velocity)
{
    const double top = forces->top_speed;
    return top > 0 && lobi_square(velocity) > top * top ? lobi_scale(velocity, top / lobi_length(velocity)) : velocity;
}

/* At its top speed, it can only turn or slow down. */
LOBI_INLINE lobi_vec lobi_under_cap(const lobi_regime *regime, const lobi_state *state, lobi_vec acceleration)
{
    const double gain = regime->capped ? lobi_dot(acceleration, state->velocity) : 0;
    return gain > 0 ? lobi_add_scaled(acceleration, state->velocity, -gain / lobi_square(state->velocity))
                    : acceleration;
}

static inline lobi_vec lobi_capped_spin(const lobi_forces *forces, lobi_vec spin)
{
    const double top = forces->max_spin;
    return top > 0 && lobi_square(spin) > top * top ? lobi_scale(spin, top / lobi_length(spin)) : spin;
}

/* The part of a vector that the footing leaves free. */
LOBI_INLINE lobi_vec lobi_along_footing(const lobi_footing *footing, lobi_vec v)
{
    switch (footing->hold) {
    case LOBI_FLYING: return v;
    case LOBI_ON_PLANE: return lobi_flatten(v, footing->normals[0]);
    case LOBI_IN_CREASE: return lobi_scale(footing->crease, lobi_dot(v, footing->crease));
    default: return lobi_zero();
    }
}

/* How hard an acceleration presses on each of the footing's surfaces; negative if it pulls away. */
void lobi_loads(const lobi_footing *footing, lobi_vec acceleration, double *loads);

/* The most that friction can accelerate it by. */
double lobi_grip(const lobi_forces *forces, const lobi_state *state);

/* The velocity over the surface of the point that touches it. */
lobi_vec lobi_slip(const lobi_footing *footing, const lobi_state *state);

/* How fast the slip would change without friction. */
lobi_vec lobi_slip_push(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state);

/* Whether friction is strong enough to keep it from slipping. */
bool lobi_can_roll(const lobi_forces *forces, const lobi_state *state);

/* The squared speed that is as good as zero for something that slows at this rate. */
double lobi_negligible_speed2(const lobi_forces *forces, const lobi_state *state, double slowing);

/* Friction slows a slip by this factor more than it slows the centre. */
static inline double lobi_slip_response(const lobi_forces *forces)
{
    return 1 + forces->mobility * lobi_square(forces->footing.arm);
}

static inline lobi_vec lobi_footing_velocity(const lobi_footing *footing, double time)
{
    return lobi_add_scaled(footing->velocity, footing->acceleration, time);
}

/* ---- One tick of a game that adds air, a turn, a drive or a top speed to its engine's step ---- */

/* With `change` what the game adds to the velocity v: v' = keep v + gain change, and p' = p + coast v + fall change. */
typedef struct lobi_ticker {
    const lobi_forces *forces;
    double keep, gain, coast, fall;
    lobi_vec kick; /* the acceleration's fraction of the change */
    lobi_vec axis; /* of the turn, or zero */
    lobi_sincos turn;
} lobi_ticker;

static inline lobi_ticker lobi_ticker_of(const lobi_forces *forces)
{
    LOBI_ASSERT(forces->dt > 0);
    const double dt = forces->dt;
    const lobi_decay decay = lobi_decay_after(forces->drag, dt);
    /* A step is linear, so one body shows it all: a unit velocity along x, and a unit acceleration along y. */
    const lob_body unit = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, forces->body.physics};
    const lobi_curve curve = lobi_curve_of(&unit);
    const lobi_vec velocity = lobi_engine_velocity(&unit, decay);
    const lobi_vec way = lobi_position(&curve, decay);
    const double rate = lobi_length(forces->turn);
    return (lobi_ticker){forces,
                         velocity.x,
                         velocity.y / dt,
                         way.x,
                         way.y / dt,
                         lobi_scale(lobi_widen(forces->body.acceleration), dt),
                         lobi_unit_or(forces->turn, lobi_zero()),
                         rate > 0 ? lobi_sincos_of(lobi_wrap_angle(rate * dt)) : (lobi_sincos){1, 0}};
}

/* In steps. Up to 240 Hz a second costs what it does at 60, so that a faster tick never makes a call give up. */
static inline double lobi_cost_of_ticks(const lobi_forces *forces, double ticks)
{
    const bool is_plain =
        forces->drive == 0 && forces->top_speed == 0 && forces->force == NULL && lobi_is_zero(forces->turn);
    return ticks * (is_plain ? 1 : LOBI_DRIVEN_TICK_COST) * lobi_share_of_tick(forces->dt) + 1;
}

/* lobi_spend_burn, before the tick that starts at this time. */
LOBI_INLINE void lobi_spend_burn_by_tick(lobi_forces *forces, lobi_ticker *ticker, double time)
{
    if (time + 0.5 * forces->dt > forces->burnout) {
        lobi_spend_burn(forces, &(lobi_state){.time = forces->burnout});
        *ticker = lobi_ticker_of(forces);
    }
}

/* Moves a state on by one tick. Its velocity is the one that the engine holds. */
LOBI_INLINE void lobi_tick(const lobi_ticker *ticker, lobi_state *state)
{
    const lobi_forces *forces = ticker->forces;
    const lobi_vec velocity = state->velocity;
    const bool turns = ticker->turn.sine != 0 || ticker->turn.cosine != 1;
    lobi_vec wanted = turns ? lobi_rotate(velocity, ticker->axis, ticker->turn) : velocity;
    if (forces->drive != 0) {
        const double speed = lobi_length(wanted) + LOBI_MIN_LENGTH;
        wanted = lobi_scale(wanted, lobi_max(1 + forces->drive * forces->dt / speed, 0));
    }
    wanted = lobi_add(wanted, ticker->kick);
    lobi_vec applied = lobi_applied_acceleration(forces, state);
    if (forces->top_speed > 0) {
        wanted = lobi_capped(forces, lobi_add_scaled(wanted, applied, forces->dt));
        applied = lobi_zero();
    }
    /* The applied part waits for a square root, and the next tick waits for it, so it is added last. */
    const lobi_vec change = lobi_sub(wanted, velocity);
    state->time += forces->dt;
    state->position = lobi_add_scaled(lobi_add_scaled(state->position, velocity, ticker->coast),
                                      lobi_add_scaled(change, applied, forces->dt), ticker->fall);
    state->velocity = lobi_add_scaled(lobi_add_scaled(lobi_scale(velocity, ticker->keep), change, ticker->gain),
                                      applied, ticker->gain * forces->dt);
}

#endif
