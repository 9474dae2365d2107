/* The one motion model: constant acceleration under linear drag. Not API. */
#ifndef LOB_DETAIL_PATH_H
#define LOB_DETAIL_PATH_H

#include "decay.h"
#include "vector.h"

/* x(t) = position + velocity * coast(t) + acceleration * fall(t) */
typedef struct lob_detail_path {
    lob_detail_vec position, velocity, acceleration;
    double drag;
} lob_detail_path;

LOB_DETAIL_INLINE lob_detail_path lob_detail_line(lob_detail_vec position, lob_detail_vec velocity)
{
    const lob_detail_path line = {position, velocity, {0, 0, 0}, 0};
    return line;
}

LOB_DETAIL_INLINE lob_detail_vec lob_detail_position(const lob_detail_path *path, lob_detail_decay decay)
{
    return lob_detail_add_scaled(lob_detail_add_scaled(path->position, path->velocity, decay.coast), path->acceleration,
                                 decay.fall);
}

LOB_DETAIL_INLINE lob_detail_vec lob_detail_velocity(const lob_detail_path *path, lob_detail_decay decay)
{
    return lob_detail_add_scaled(lob_detail_scale(path->velocity, decay.kept), path->acceleration, decay.coast);
}

/* x''(0). Later it keeps its direction and fades: x''(t) = bend * kept(t). */
LOB_DETAIL_INLINE lob_detail_vec lob_detail_bend(const lob_detail_path *path)
{
    return lob_detail_add_scaled(path->acceleration, path->velocity, -path->drag);
}

/* The same path, on a clock that starts `time` later. */
LOB_DETAIL_INLINE lob_detail_path lob_detail_path_after(const lob_detail_path *path, double time)
{
    const lob_detail_decay decay = lob_detail_decay_after(path->drag, time);
    const lob_detail_path later = {lob_detail_position(path, decay), lob_detail_velocity(path, decay),
                                   path->acceleration, path->drag};
    return later;
}

#endif
