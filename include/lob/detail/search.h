/* The one contact search. Not API. */
#ifndef LOBI_SEARCH_H
#define LOBI_SEARCH_H

#include "general_search.h"
#include "sphere_search.h"

/* The first time in the window at which the pair touches, never late; or LOBI_NEVER. */
LOBI_INLINE double lobi_search(const lobi_pair *pair, lobi_window window)
{
    if (!(window.from <= window.until)) {
        return LOBI_NEVER;
    }
    if (lobi_in_vacuum(pair) && pair->thrust == 0) {
        lobi_pair bare = *pair; /* with its zeros in sight, so that the compiler drops all that they make idle */
        bare.ball.drag = bare.box.drag = bare.thrust = 0;
        return lobi_is_zero(pair->extents) ? lobi_search_sphere(&bare, window) : lobi_step_to_contact(&bare, window);
    }
    const lobi_pair copy = *pair; /* so that only this branch needs the pair in memory */
    return lobi_search_general(&copy, window);
}

/* A path's height above a plane, as a pair on the x axis. The products come before the division, so that a path
 * that is exactly parallel stays so. */
static inline lobi_pair lobi_height_above(const lobi_curve *curve, lobi_vec point, lobi_vec normal)
{
    const double scale = 1 / lobi_length(normal);
    lobi_pair pair;
    memset(&pair, 0, sizeof pair);
    pair.ball.position.x = lobi_dot(lobi_sub(curve->position, point), normal) * scale;
    pair.ball.velocity.x = lobi_dot(curve->velocity, normal) * scale;
    pair.ball.acceleration.x = lobi_dot(curve->acceleration, normal) * scale;
    pair.ball.drag = curve->drag;
    pair.box.drag = curve->drag;
    return pair;
}

#endif
