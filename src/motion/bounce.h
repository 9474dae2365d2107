/* Collision response for a ball: the impulse of an impact, and which surfaces support the ball afterwards. */
#ifndef LOBI_MOTION_BOUNCE_H
#define LOBI_MOTION_BOUNCE_H

#include "dynamics.h"

enum { LOBI_MAX_TOUCHING = 4 };

typedef struct lobi_bouncer {
    lobi_forces forces;
    const lob_bounce *bounce;
    lobi_state state;
    lobi_surface touching[LOBI_MAX_TOUCHING]; /* the newest first */
    int32_t touching_count;
    double standoff; /* a copy of the probe's: the game's casts cannot resolve a lower hop */
    bool hopping;    /* in the air after a bounce off touching[0], so the next landing counts as a bounce */
    bool asleep;     /* stop_speed or scrape has brought the ball to rest on touching[0] */
} lobi_bouncer;

/* Returns the height below which the ball counts as touching a surface, and a hop as too low to follow. */
static inline double lobi_hop_tolerance(const lobi_bouncer *ball)
{
    const lobi_state *state = &ball->state;
    return lobi_max(lobi_tolerance(ball->forces.tolerance, state->position, state->travelled),
                    lobi_max(2 * lobi_skin(state->position, state->travelled), ball->standoff));
}

/* Returns how far a ball at `position` is above a surface's plane, which may have moved by `time`. */
static inline double lobi_height_over(const lobi_surface *surface, lobi_vec position, double time)
{
    const lobi_curve plane = {surface->point, surface->velocity, surface->acceleration, 0};
    return lobi_dot(lobi_sub(position, lobi_curve_after(&plane, time - surface->time).position), surface->normal);
}

/* Returns whether hitting this surface is a bounce, and not a slide onto it or a drop of less than the tolerance. */
bool lobi_is_bounce(const lobi_bouncer *ball, const lobi_surface *surface);

/* Applies the impulse of the impact, and makes the surface touching[0]. */
void lobi_strike_surface(lobi_bouncer *ball, const lobi_surface *surface);

/* Forgets the surfaces that the ball has moved away from, and touching[lost]. `lost` may be -1. */
void lobi_leave_surfaces(lobi_bouncer *ball, int32_t lost);

/* Sets forces.footing for the next leg, and removes the velocity into or out of its supports. If the ball is `jammed`
 * (stuck), a surface that it touches may support it even if the ball is not pressed against it. */
void lobi_find_footing(lobi_bouncer *ball, bool jammed);

/* ledge.c: returns when the ball runs off a supporting surface, or LOBI_NEVER. `press` is the acceleration into it. */
double lobi_ledge_time(lobi_probe *probe, const lobi_surface *surface, const lobi_leg *leg, double press);

#endif
