/* A sphere on a straight line that holds a body on its curved path: what the scan sorts and sieves. */
#ifndef LOB_SRC_SWEEP_H
#define LOB_SRC_SWEEP_H

#include "library.h"

#include "sieve.h"

typedef struct lobi_sweep {
    float fields[LOBI_FIELDS];
    float middle[3], half[3]; /* the box that it stays in */
    bool tame;                /* false: too large for the sieve's floats, and the rest is unset */
} lobi_sweep;

/* For a body whose path starts at time `from` and lasts `duration`.
 * The path lies between its chord and that chord moved by -bend * duration^2 / 8, so the line runs half way between.
 * The padding outweighs the rounding of the sieve and the band in which lob_impact may call a graze a hit. */
LOBI_INLINE lobi_sweep lobi_sweep_of(const lob_body *body, double radius, double from, double duration)
{
    const lobi_path path = lobi_path_of(body);
    lobi_vec velocity = lobi_add_scaled(path.velocity, path.acceleration, 0.5 * duration);
    if (path.drag > 0 && duration > 0) {
        const lobi_decay decay = lobi_decay_after(path.drag, duration);
        velocity = lobi_add_scaled(lobi_scale(path.velocity, decay.coast / duration), path.acceleration,
                                   decay.fall / duration);
    }
    const lobi_vec sag = lobi_scale(lobi_bend(&path), duration * duration / 16);
    const lobi_vec start = lobi_sub(path.position, sag);
    const double until = from + duration;
    const double speed = lobi_size(path.velocity) + lobi_size(path.acceleration) * until;
    const double loose = radius + lobi_size(sag);
    const double size = lobi_size(start) + speed * until + loose;
    if (!(size <= 0x1p40 && speed <= 0x1p30 && until <= 0x1p24)) {
        return (lobi_sweep){.tame = false};
    }
    const double padded = loose + 0x1p-18 * size + 0x1p-30;
    const lobi_vec at_zero = lobi_add_scaled(start, velocity, -from);
    const lobi_vec way = lobi_scale(velocity, 0.5 * duration);
    const lobi_vec middle = lobi_add(start, way);
    return (lobi_sweep){{(float)at_zero.x, (float)at_zero.y, (float)at_zero.z, (float)velocity.x, (float)velocity.y,
                         (float)velocity.z, (float)padded},
                        {(float)middle.x, (float)middle.y, (float)middle.z},
                        {(float)(fabs(way.x) + padded), (float)(fabs(way.y) + padded), (float)(fabs(way.z) + padded)},
                        true};
}

#endif
