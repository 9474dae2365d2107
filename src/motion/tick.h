/* One tick of a game that adds air, a turn, a drive or a top speed to its engine's step. */
#ifndef LOBI_MOTION_TICK_H
#define LOBI_MOTION_TICK_H

#include "../math/directions.h"
#include "../math/elementary.h"
#include "forces.h"

/* With `change` what the game adds to the velocity v: v' = keep v + gain change, and p' = p + coast v + fall change. */
typedef struct lobi_ticker {
    const lobi_forces *forces;
    double keep, gain, coast, fall;
    lobi_vec kick; /* the acceleration's share of the change */
    lobi_vec axis; /* of the turn, or zero */
    lobi_sincos turn;
} lobi_ticker;

static inline lobi_ticker lobi_ticker_of(const lobi_forces *forces)
{
    const double dt = forces->dt;
    const lobi_decay decay = lobi_decay_after(forces->drag, dt);
    /* A step is linear, so one body shows it all: a unit velocity along x, and a unit acceleration along y. */
    const lob_body unit = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, forces->body->physics};
    const lobi_curve curve = lobi_curve_of(&unit);
    const lobi_vec velocity = lobi_engine_velocity(&unit, decay);
    const lobi_vec way = lobi_position(&curve, decay);
    const double rate = lobi_length(forces->turn);
    return (lobi_ticker){forces,
                         velocity.x,
                         velocity.y / dt,
                         way.x,
                         way.y / dt,
                         lobi_scale(lobi_widen(forces->body->acceleration), dt),
                         lobi_unit_or(forces->turn, lobi_zero()),
                         rate > 0 ? lobi_sincos_of(lobi_wrap_angle(rate * dt)) : (lobi_sincos){1, 0}};
}

/* `velocity` is the one that the engine holds. */
LOBI_INLINE void lobi_tick(const lobi_ticker *ticker, lobi_vec *position, lobi_vec *velocity)
{
    const lobi_forces *forces = ticker->forces;
    lobi_vec wanted = ticker->turn.sine != 0 || ticker->turn.cosine != 1
                          ? lobi_rotate(*velocity, ticker->axis, ticker->turn)
                          : *velocity;
    if (forces->drive != 0) {
        wanted =
            lobi_scale(wanted, lobi_max(1 + forces->drive * forces->dt / (lobi_length(wanted) + LOBI_LEAST_LENGTH), 0));
    }
    const lobi_vec through_air = lobi_sub(*velocity, forces->wind);
    const lobi_vec air = lobi_scale(through_air, -forces->air_drag * forces->dt);
    double airspeed = lobi_length(through_air);
    wanted = lobi_add(wanted, ticker->kick);
    if (forces->top_speed > 0) {
        wanted = lobi_capped(forces, lobi_add_scaled(wanted, air, airspeed));
        airspeed = 0;
    }
    /* Each tick waits for the last one's square root, so the air's part comes in as late as it can. */
    const lobi_vec change = lobi_sub(wanted, *velocity);
    *position = lobi_add_scaled(lobi_add_scaled(*position, *velocity, ticker->coast),
                                lobi_add_scaled(change, air, airspeed), ticker->fall);
    *velocity = lobi_add_scaled(lobi_add_scaled(lobi_scale(*velocity, ticker->keep), change, ticker->gain),
                                lobi_scale(air, ticker->gain), airspeed);
}

#endif
