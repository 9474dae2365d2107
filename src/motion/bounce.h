/* A ball among the surfaces that it touches: the impulse of a strike, and which surfaces then hold it. */
#ifndef LOBI_MOTION_BOUNCE_H
#define LOBI_MOTION_BOUNCE_H

#include "dynamics.h"
#include "world.h"

enum { LOBI_MAX_TOUCHING = 4 };

typedef struct lobi_bouncer {
    lobi_forces forces;
    const lob_bounce *bounce;
    lobi_state state;
    lobi_surface touching[LOBI_MAX_TOUCHING]; /* the newest first */
    int32_t touching_count;
    double standoff; /* the probe's: the game's casts cannot tell a lower hop */
    bool hopping;    /* it is on a hop from the newest surface, which ends in a bounce however low it is */
    bool asleep;     /* the bounce's rules have laid it down on the newest surface */
} lobi_bouncer;

/* The tolerance for what counts as a hop, or as near a surface. */
static inline double lobi_hop_tolerance(const lobi_bouncer *ball)
{
    const lobi_state *state = &ball->state;
    return lobi_max(lobi_tolerance(ball->forces.tolerance, state->position, state->travelled),
                    lobi_max(2 * lobi_skin(state->position, state->travelled), ball->standoff));
}

/* How far the ball is above a surface's plane. */
static inline double lobi_height_over(const lobi_surface *surface, lobi_vec position, double time)
{
    const lobi_curve plane = {surface->point, surface->velocity, surface->acceleration, 0};
    return lobi_dot(lobi_sub(position, lobi_curve_after(&plane, time - surface->time).position), surface->normal);
}

/* Whether meeting this surface is a bounce, and not a slide onto it or a fall of less than the tolerance. */
bool lobi_is_bounce(const lobi_bouncer *ball, const lobi_surface *surface);

/* Applies the impulse, and remembers the surface. */
void lobi_strike_surface(lobi_bouncer *ball, const lobi_surface *surface);

/* Forgets the surfaces that it has left, and the one at `lost`, which may be -1. */
void lobi_leave_surfaces(lobi_bouncer *ball, int32_t lost);

/* Sets the footing for the next leg. A ball that is `jammed` is held by all that it touches. */
void lobi_find_footing(lobi_bouncer *ball, bool jammed);

/* When the ball on this leg loses a support, or LOBI_NEVER. `press` is the acceleration that holds it there. */
double lobi_ledge_time(lobi_probe *probe, const lobi_surface *surface, const lobi_leg *leg, double press);

#endif
