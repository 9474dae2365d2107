/* A sphere on a straight line that holds a body on its curved path: what the scan sorts and sieves. */
#ifndef LOB_SRC_SWEEP_H
#define LOB_SRC_SWEEP_H

#include "library.h"

#include "sieve.h"

typedef struct lob_detail_sweep {
    float fields[LOB_DETAIL_FIELDS];
    float middle[3], half[3]; /* the box that it stays in */
    bool tame;                /* false: too large for the sieve's floats, and the rest is unset */
} lob_detail_sweep;

/* For a body whose path starts at time `from` and lasts `duration`.
 * The path lies between its chord and that chord moved by -bend * duration^2 / 8, so the line runs half way between.
 * The padding outweighs the rounding of the sieve and the band in which lob_impact may call a graze a hit. */
LOB_DETAIL_INLINE lob_detail_sweep lob_detail_sweep_of(const lob_body *body, double radius, double from,
                                                       double duration)
{
    const lob_detail_path path = lob_detail_path_of(body);
    lob_detail_vec velocity = lob_detail_add_scaled(path.velocity, path.acceleration, 0.5 * duration);
    if (path.drag > 0 && duration > 0) {
        const lob_detail_decay decay = lob_detail_decay_after(path.drag, duration);
        velocity = lob_detail_add_scaled(lob_detail_scale(path.velocity, decay.coast / duration), path.acceleration,
                                         decay.fall / duration);
    }
    const lob_detail_vec sag = lob_detail_scale(lob_detail_bend(&path), duration * duration / 16);
    const lob_detail_vec start = lob_detail_sub(path.position, sag);
    const double until = from + duration;
    const double speed = lob_detail_size(path.velocity) + lob_detail_size(path.acceleration) * until;
    const double loose = radius + lob_detail_size(sag);
    const double size = lob_detail_size(start) + speed * until + loose;
    if (!(size <= 0x1p40 && speed <= 0x1p30 && until <= 0x1p24)) {
        return (lob_detail_sweep){.tame = false};
    }
    const double padded = loose + 0x1p-18 * size + 0x1p-30;
    const lob_detail_vec at_zero = lob_detail_add_scaled(start, velocity, -from);
    const lob_detail_vec way = lob_detail_scale(velocity, 0.5 * duration);
    const lob_detail_vec middle = lob_detail_add(start, way);
    return (lob_detail_sweep){
        {(float)at_zero.x, (float)at_zero.y, (float)at_zero.z, (float)velocity.x, (float)velocity.y, (float)velocity.z,
         (float)padded},
        {(float)middle.x, (float)middle.y, (float)middle.z},
        {(float)(fabs(way.x) + padded), (float)(fabs(way.y) + padded), (float)(fabs(way.z) + padded)},
        true};
}

#endif
