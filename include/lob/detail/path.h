/* The one motion model: constant acceleration under linear drag. Not API. */
#ifndef LOBI_PATH_H
#define LOBI_PATH_H

#include "decay.h"
#include "vector.h"

/* x(t) = position + velocity * coast(t) + acceleration * fall(t) */
typedef struct lobi_path {
    lobi_vec position, velocity, acceleration;
    double drag;
} lobi_path;

LOBI_INLINE lobi_path lobi_line(lobi_vec position, lobi_vec velocity)
{
    const lobi_path line = {position, velocity, {0, 0, 0}, 0};
    return line;
}

LOBI_INLINE lobi_vec lobi_position(const lobi_path *path, lobi_decay decay)
{
    return lobi_add_scaled(lobi_add_scaled(path->position, path->velocity, decay.coast), path->acceleration,
                           decay.fall);
}

LOBI_INLINE lobi_vec lobi_velocity(const lobi_path *path, lobi_decay decay)
{
    return lobi_add_scaled(lobi_scale(path->velocity, decay.kept), path->acceleration, decay.coast);
}

/* x''(0). Later it keeps its direction and fades: x''(t) = bend * kept(t). */
LOBI_INLINE lobi_vec lobi_bend(const lobi_path *path)
{
    return lobi_add_scaled(path->acceleration, path->velocity, -path->drag);
}

/* The same path, on a clock that starts `time` later. */
LOBI_INLINE lobi_path lobi_path_after(const lobi_path *path, double time)
{
    const lobi_decay decay = lobi_decay_after(path->drag, time);
    const lobi_path later = {lobi_position(path, decay), lobi_velocity(path, decay), path->acceleration, path->drag};
    return later;
}

#endif
