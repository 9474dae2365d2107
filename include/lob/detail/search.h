/* The one contact search. Not API. */
#ifndef LOB_DETAIL_SEARCH_H
#define LOB_DETAIL_SEARCH_H

#include "general_search.h"
#include "sphere_search.h"

/* The first time in the window at which the pair touches, never late; or LOB_DETAIL_NEVER. */
LOB_DETAIL_INLINE double lob_detail_search(const lob_detail_pair *pair, lob_detail_window window)
{
    if (!(window.from <= window.until)) {
        return LOB_DETAIL_NEVER;
    }
    if (lob_detail_in_vacuum(pair) && pair->thrust == 0) {
        lob_detail_pair bare = *pair; /* with its zeros in sight, so that the compiler drops all that they make idle */
        bare.ball.drag = bare.box.drag = bare.thrust = 0;
        return lob_detail_is_zero(pair->extents) ? lob_detail_search_sphere(&bare, window)
                                                 : lob_detail_step_to_contact(&bare, window);
    }
    const lob_detail_pair copy = *pair; /* so that only this branch needs the pair in memory */
    return lob_detail_search_general(&copy, window);
}

/* A path's height above a plane, as a pair on the x axis. The products come before the division, so that a path
 * that is exactly parallel stays so. */
static inline lob_detail_pair lob_detail_height_above(const lob_detail_path *path, lob_detail_vec point,
                                                      lob_detail_vec normal)
{
    const double scale = 1 / lob_detail_length(normal);
    lob_detail_pair pair;
    memset(&pair, 0, sizeof pair);
    pair.ball.position.x = lob_detail_dot(lob_detail_sub(path->position, point), normal) * scale;
    pair.ball.velocity.x = lob_detail_dot(path->velocity, normal) * scale;
    pair.ball.acceleration.x = lob_detail_dot(path->acceleration, normal) * scale;
    pair.ball.drag = path->drag;
    pair.box.drag = path->drag;
    return pair;
}

#endif
