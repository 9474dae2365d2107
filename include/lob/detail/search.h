/* The contact search, or time of impact: picks the fastest version that is valid for a pair. Not API. */
#ifndef LOBI_SEARCH_H
#define LOBI_SEARCH_H

#include "general_search.h"
#include "sphere_search.h"

/* Returns the first time in the window at which the pair touches, or LOBI_NEVER. Any error is on the early side. */
LOBI_INLINE double lobi_search(const lobi_pair *pair, lobi_window window)
{
    if (!(window.from <= window.until)) {
        return LOBI_NEVER;
    }
    if (lobi_is_drag_free(pair) && pair->thrust == 0) {
        lobi_pair bare = *pair; /* constant zeros let the compiler drop the code for drag and thrust */
        bare.ball.drag = bare.box.drag = bare.thrust = 0;
        return lobi_is_zero(pair->extents) ? lobi_search_sphere(&bare, window) : lobi_step_to_contact(&bare, window);
    }
    const lobi_pair copy = *pair; /* only the copy's address escapes, so the other branch can use registers */
    return lobi_search_general(&copy, window);
}

/* Returns a curve's height above a plane, as a pair on the x axis. The dot products come before normalising, so that a
 * curve that is exactly parallel to the plane stays so. */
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
