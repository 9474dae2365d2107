/* The forces on a body, in flight and on surfaces, and one tick of the game's integrator. */
#ifndef LOBI_MOTION_DYNAMICS_H
#define LOBI_MOTION_DYNAMICS_H

#include "world.h"

typedef struct lobi_state {
    double time;
    lobi_vec position, velocity; /* the velocity is the smooth curve's */
    lobi_vec spin;               /* angular velocity times the radius */
    double travelled;            /* the distance travelled plus the radius: tolerances scale with this */
} lobi_state;

typedef enum lobi_footing_kind { LOBI_FLYING, LOBI_ON_PLANE, LOBI_IN_CREASE, LOBI_PINNED } lobi_footing_kind;

/* How surfaces constrain a ball: to a plane, to the crease between two planes, or completely. Zeroed: in flight. */
typedef struct lobi_footing {
    lobi_footing_kind kind;
    bool rolling;          /* the ball does not slip, so if it cannot spin, it is at rest on the surface */
    lobi_vec normals[2];   /* the second is used only in a crease */
    lobi_vec crease;       /* the unit direction of the crease */
    lobi_vec arm;          /* friction's lever arm, in radii: the normal, but shorter in a crease */
    lobi_vec velocity;     /* the surface's, extrapolated to time 0 */
    lobi_vec acceleration; /* the surface's */
} lobi_footing;

/* Everything that accelerates a body, from a checked lob_body and lob_dynamics. */
typedef struct lobi_forces {
    lob_body body;         /* for its acceleration and physics */
    lobi_vec acceleration; /* this and `drag` are those of the smooth curve */
    double drag;
    double air_drag, drive, top_speed, dt;
    lobi_vec wind, turn;
    bool linear;     /* no air drag, turn, drive, top speed or force, so a flight is one curve */
    double friction; /* of sliding; the bounce's `scrape` if it has no friction, as in Unreal */
    double spin_drag;
    double max_spin;    /* the engine's cap, times the radius; 0: none */
    double inv_inertia; /* 0 for a body that cannot spin */
    double tolerance;   /* as the caller gave it */
    bool rough;         /* take coarse steps, and find only the end state */
    lobi_footing footing;
    double start, burnout; /* the launch time; and when drive and thrust end, or LOBI_NEVER */
    lobi_vec thrust;       /* the part of the body's acceleration that ends at burnout */
    lob_force_fn *force;
    void *context;
    lobi_vec origin;   /* added to a state's position to give the world position for `force` */
    lob_status *fault; /* gets LOB_NOT_FINITE if `force` returns NaN or infinity */
} lobi_forces;

/* Friction, braking and the speed and spin caps switch abruptly, which Runge-Kutta cannot follow. A regime records
 * their state at the start of a step, and holds it for the whole step. */
typedef struct lobi_regime {
    lobi_vec heading, slip; /* the velocity and the slip at the start of the step */
    double lag;             /* backward Euler: friction opposes the slip as predicted this far ahead */
    bool at_max_spin;       /* the body spins as fast as the engine allows */
    bool at_top_speed;      /* the body is at its top speed */
} lobi_regime;

typedef struct lobi_rates {
    lobi_vec acceleration, spin; /* the time derivatives of a state's velocity and spin */
} lobi_rates;

static inline bool lobi_has_top_speed(const lob_dynamics *dynamics)
{
    return dynamics->top_speed > 0 && dynamics->top_speed < LOB_FOREVER;
}

/* Returns whether the dynamics add nothing to the body's constant acceleration and linear drag. */
static inline bool lobi_is_linear(const lob_dynamics *dynamics)
{
    return dynamics->air_drag == 0 && lobi_is_zero(lobi_widen(dynamics->turn)) && dynamics->drive == 0 &&
           !lobi_has_top_speed(dynamics) && dynamics->force == NULL;
}

/* Returns the game's tick, from the physics or else from the dynamics. 0 means continuous time. */
static inline double lobi_tick_of(const lob_dynamics *dynamics, const lob_physics *physics)
{
    return (double)(physics->tick > 0 ? physics->tick : dynamics->dt);
}

/* `dynamics` may be NULL. `physics` is the body's: if both have a tick, the two must agree. */
lob_status lobi_check_dynamics(const lob_dynamics *dynamics, const lob_physics *physics);

/* Returns the forces on a body launched now, without thrust. If there is a force, the caller must then set `fault`. */
lobi_forces lobi_forces_of(const lob_body *body, const lob_dynamics *dynamics);

/* Sets the launch time, and shifts the burnout with it. */
static inline void lobi_start_at(lobi_forces *forces, double time)
{
    forces->burnout += time - forces->start;
    forces->start = time;
}

/* Switches off the drive and the thrust if the state has reached burnout, and corrects its curve velocity to match. */
void lobi_apply_burnout(lobi_forces *forces, lobi_state *state);

/* Calls the game's force. If the answer is not finite, it sets the fault and returns zero. */
lobi_vec lobi_force_at(const lobi_forces *forces, double time, lobi_vec position, lobi_vec velocity);

lobi_regime lobi_regime_of(const lobi_forces *forces, const lobi_state *state);

lobi_rates lobi_rates_of(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state);

/* Returns the rates at a state, under that state's own regime. */
static inline lobi_rates lobi_rates_now(const lobi_forces *forces, const lobi_state *state)
{
    const lobi_regime regime = lobi_regime_of(forces, state);
    return lobi_rates_of(forces, &regime, state);
}

/* Returns the acceleration from air drag and the game's force. Ticks, Runge-Kutta steps and aiming all call this, so a
 * new force is added in this one place. */
LOBI_INLINE lobi_vec lobi_applied_acceleration(const lobi_forces *forces, const lobi_state *state)
{
    const lobi_vec through_air = lobi_sub(state->velocity, forces->wind);
    const lobi_vec air = forces->air_drag == 0
                             ? lobi_zero()
                             : lobi_scale(lobi_scale(through_air, -forces->air_drag), lobi_length(through_air));
    return forces->force == NULL ? air
                                 : lobi_add(air, lobi_force_at(forces, state->time, state->position, state->velocity));
}

/* Returns the acceleration of a body that touches nothing, in continuous time, without its drive or top speed. */
LOBI_INLINE lobi_vec lobi_free_acceleration(const lobi_forces *forces, const lobi_state *state)
{
    const lobi_vec own = lobi_add_scaled(forces->acceleration, state->velocity, -forces->drag);
    return lobi_add(lobi_add(own, lobi_cross(forces->turn, state->velocity)), lobi_applied_acceleration(forces, state));
}

/* Shortens `v` to at most `cap`. A cap of 0 is no limit. */
static inline lobi_vec lobi_cap_rate(lobi_vec v, double cap)
{
    return cap > 0 && lobi_length2(v) > cap * cap ? lobi_scale(v, cap / lobi_length(v)) : v;
}

static inline lobi_vec lobi_cap_velocity(const lobi_forces *forces, lobi_vec velocity)
{
    return lobi_cap_rate(velocity, forces->top_speed);
}

/* At top speed a body can only turn or slow down, so this removes any acceleration that would speed it up. */
LOBI_INLINE lobi_vec lobi_limit_speedup(const lobi_regime *regime, const lobi_state *state, lobi_vec acceleration)
{
    const double gain = regime->at_top_speed ? lobi_dot(acceleration, state->velocity) : 0;
    return gain > 0 ? lobi_add_scaled(acceleration, state->velocity, -gain / lobi_length2(state->velocity))
                    : acceleration;
}

/* Projects a vector onto the directions in which the footing lets the ball move. */
LOBI_INLINE lobi_vec lobi_along_footing(const lobi_footing *footing, lobi_vec v)
{
    switch (footing->kind) {
    case LOBI_FLYING: return v;
    case LOBI_ON_PLANE: return lobi_perp_part(v, footing->normals[0]);
    case LOBI_IN_CREASE: return lobi_scale(footing->crease, lobi_dot(v, footing->crease));
    default: return lobi_zero();
    }
}

/* Writes the normal force per unit mass on each of the footing's two surfaces: negative if the ball pulls away. */
void lobi_normal_forces(const lobi_footing *footing, lobi_vec acceleration, double *loads);

/* Returns the greatest acceleration that friction can give: the coefficient times the normal forces. */
double lobi_max_friction(const lobi_forces *forces, const lobi_state *state);

/* Returns the slip: the velocity of the ball's contact point relative to the surface. */
lobi_vec lobi_slip(const lobi_footing *footing, const lobi_state *state);

/* Returns how fast the slip would change without friction. */
lobi_vec lobi_slip_rate(const lobi_forces *forces, const lobi_regime *regime, const lobi_state *state);

/* Returns whether friction is strong enough to keep the ball from slipping. */
bool lobi_can_roll(const lobi_forces *forces, const lobi_state *state);

/* Returns the squared speed below which a body that decelerates by `slowing` stops within a negligible distance. */
double lobi_negligible_speed2(const lobi_forces *forces, const lobi_state *state, double slowing);

/* Friction also changes the spin, so it changes the slip this many times as fast as the centre's velocity. */
static inline double lobi_slip_response(const lobi_forces *forces)
{
    return 1 + forces->inv_inertia * lobi_length2(forces->footing.arm);
}

static inline lobi_vec lobi_footing_velocity(const lobi_footing *footing, double time)
{
    return lobi_add_scaled(footing->velocity, footing->acceleration, time);
}

/* ---- One tick of a game that adds air, a turn, a drive or a top speed to its engine's step ---- */

/* If the game adds `change` to v, a tick gives v' = keep v + gain change and p' = p + coast v + fall change. */
typedef struct lobi_ticker {
    const lobi_forces *forces;
    double keep, gain, coast, fall;
    lobi_vec delta_v; /* the body's acceleration times dt: its part of `change` */
    lobi_vec axis;    /* of the turn, or zero */
    lobi_sincos turn; /* the angle that the velocity turns by in a tick */
} lobi_ticker;

static inline lobi_ticker lobi_ticker_of(const lobi_forces *forces)
{
    LOBI_ASSERT(forces->dt > 0);
    const double dt = forces->dt;
    const lobi_decay decay = lobi_decay_after(forces->drag, dt);
    /* A tick is linear, so one test body gives all four coefficients: unit velocity on x, unit acceleration on y. */
    const lob_body unit = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, forces->body.physics};
    const lobi_curve curve = lobi_curve_of(&unit);
    const lobi_vec velocity = lobi_engine_velocity(&unit, decay);
    const lobi_vec displacement = lobi_position(&curve, decay);
    const double rate = lobi_length(forces->turn);
    const lobi_sincos turn = rate > 0 ? lobi_sincos_of(lobi_wrap_angle(rate * dt)) : (lobi_sincos){1, 0};
    const lobi_vec delta_v = lobi_scale(lobi_widen(forces->body.acceleration), dt);
    const lobi_vec axis = lobi_unit_or(forces->turn, lobi_zero());
    return (lobi_ticker){forces, velocity.x, velocity.y / dt, displacement.x, displacement.y / dt, delta_v, axis, turn};
}

/* Returns the cost of some ticks, in budget steps. A second of flight costs the same at any rate from 60 to 240 Hz. */
static inline double lobi_cost_of_ticks(const lobi_forces *forces, double ticks)
{
    const bool is_plain =
        forces->drive == 0 && forces->top_speed == 0 && forces->force == NULL && lobi_is_zero(forces->turn);
    return ticks * (is_plain ? 1 : LOBI_DRIVEN_TICK_COST) * lobi_tick_cost_factor(forces->dt) + 1;
}

/* Call this before the tick that starts at `time`. At burnout it ends the burn and rebuilds the ticker. */
LOBI_INLINE void lobi_apply_tick_burnout(lobi_forces *forces, lobi_ticker *ticker, double time)
{
    if (time + 0.5 * forces->dt > forces->burnout) {
        lobi_apply_burnout(forces, &(lobi_state){.time = forces->burnout});
        *ticker = lobi_ticker_of(forces);
    }
}

/* Advances a state by one tick. Here the state's velocity is the one that the engine stores, not the curve's. */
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
    wanted = lobi_add(wanted, ticker->delta_v);
    lobi_vec applied = lobi_applied_acceleration(forces, state);
    if (forces->top_speed > 0) {
        wanted = lobi_cap_velocity(forces, lobi_add_scaled(wanted, applied, forces->dt));
        applied = lobi_zero();
    }
    /* `applied` needs a square root, which is slow. Adding it last shortens the dependency chain from tick to tick. */
    const lobi_vec change = lobi_sub(wanted, velocity);
    state->time += forces->dt;
    state->position = lobi_add_scaled(lobi_add_scaled(state->position, velocity, ticker->coast),
                                      lobi_add_scaled(change, applied, forces->dt), ticker->fall);
    state->velocity = lobi_add_scaled(lobi_add_scaled(lobi_scale(velocity, ticker->keep), change, ticker->gain),
                                      applied, ticker->gain * forces->dt);
}

#endif
