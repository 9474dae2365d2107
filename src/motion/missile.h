/* Flies a guided missile one tick at a time. */
#ifndef LOBI_MOTION_MISSILE_H
#define LOBI_MOTION_MISSILE_H

#include "dynamics.h"

/* The part of a missile that changes in flight. It is kept in floats, to round as the game's own missile does. */
typedef struct lobi_missile_state {
    lob_vec3 position, velocity;
    float age, delay;
} lobi_missile_state;

/* A checked missile, prepared for flight. It points to the missile and into itself, so do not copy it. */
typedef struct lobi_missile_flight {
    const lob_missile *missile;
    lobi_forces forces;
    lobi_ticker ticker;
    double start, end, lifetime; /* the ages at which steering starts and ends, and the missile expires */
    double turn_rate, steering;  /* the greatest turn rate and steering acceleration, or LOBI_NEVER */
    double fov_cos;              /* the cosine of half the field of view; -1: all round */
} lobi_missile_flight;

/* The target's position and velocity at the start of a tick. */
typedef struct lobi_missile_target {
    lobi_vec position, velocity;
} lobi_missile_target;

lob_status lobi_check_missile(const lob_missile *missile);

/* Prepare a flyer again for each flight, because burnout changes its forces for good. */
void lobi_prepare_flyer(const lob_missile *missile, lobi_missile_flight *flyer);

static inline lobi_missile_state lobi_missile_state_of(const lob_missile *missile)
{
    const lob_projectile *shot = &missile->shot;
    return (lobi_missile_state){shot->body.position, shot->body.velocity, missile->age, (float)lobi_delay(shot)};
}

static inline bool lobi_missile_has_expired(const lobi_missile_flight *flyer, const lobi_missile_state *state)
{
    return (double)state->age >= flyer->lifetime;
}

/* Flies one tick. `target` may be NULL. Returns false if the missile is not yet launched: only its delay changes. */
bool lobi_fly_missile(lobi_missile_flight *flyer, lobi_missile_state *state, const lobi_missile_target *target);

/* seeker.c: LOB_GUIDE_PULL returns its steering acceleration. The other laws turn state->velocity, and return zero. */
lobi_vec lobi_guide(const lobi_missile_flight *flyer, lobi_state *state, const lobi_missile_target *target);

#endif
