/* A game's file that calls each query of the core, for measuring compile time. */
#include <lob/core.h>

float use_the_core(const lob_projectile *shot, const lob_collider *target, float speed)
{
    const lob_body later = lob_advance(&target->body, speed);
    return lob_solve_quadratic(speed, shot->radius, shot->delay).x[0] +
           lob_intercept(shot->body.position, speed, later.position, later.velocity).time +
           lob_impact(shot, target, speed).time + lob_impact_plane(shot, later.position, later.velocity, speed).time;
}
