/* A bounding sphere that moves in a straight line and contains a body on its curve. The scan sorts and sieves these. */
#ifndef LOBI_SCAN_BOUNDS_H
#define LOBI_SCAN_BOUNDS_H

#include "sieve.h"

/* Within these limits, no square in the sieve overflows or underflows a float. */
#define LOBI_MAX_SIZE 0x1p40
#define LOBI_MAX_SPEED 0x1p30
#define LOBI_MAX_TIME 0x1p24
#define LOBI_MIN_RADIUS 0x1p-30

/* The radius of a sphere that contains all bounds within those limits, and whose square still fits in a float. */
#define LOBI_HUGE_RADIUS 0x1p60f

typedef struct lobi_bounds {
    float fields[LOBI_FIELDS];     /* the sphere, as the sieve reads it */
    float middle[3], half_size[3]; /* the axis-aligned box that the body stays in */
    float padded, sag[3];          /* the body's padded radius, and how far it strays from the centre on each axis */
    bool fits;                     /* false: beyond the limits above, and the other fields are zero */
} lobi_bounds;

/* Returns the bounds of a ball whose curve starts at time `from` and lasts `duration`. The curve lies between its chord
 * and that chord moved by -bend * duration^2 / 8, so the sphere's centre runs halfway between the two. The radius is
 * padded for the sieve's rounding, and for the near misses that lob_impact may report as hits. */
LOBI_INLINE lobi_bounds lobi_bounds_of(lobi_curve curve, double radius, double from, double duration)
{
    lobi_vec velocity = lobi_add_scaled(curve.velocity, curve.acceleration, 0.5 * duration);
    if (curve.drag > 0 && duration > 0) {
        const lobi_decay decay = lobi_decay_after(curve.drag, duration);
        velocity = lobi_add_scaled(lobi_scale(curve.velocity, decay.coast / duration), curve.acceleration,
                                   decay.fall / duration);
    }
    const lobi_vec sag = lobi_scale(lobi_bend(&curve), duration * duration / 16);
    const lobi_vec start = lobi_sub(curve.position, sag);
    const double until = from + duration;
    const double speed = lobi_l1_norm(curve.velocity) + lobi_l1_norm(curve.acceleration) * until;
    const double full_radius = radius + lobi_l1_norm(sag);
    const double size = lobi_l1_norm(start) + speed * until + full_radius;
    if (!(size <= LOBI_MAX_SIZE && speed <= LOBI_MAX_SPEED && until <= LOBI_MAX_TIME)) {
        return (lobi_bounds){.fits = false};
    }
    const double padded = radius + 4 * LOBI_FLOAT_SLACK * size + LOBI_MIN_RADIUS;
    const lobi_vec at_zero = lobi_add_scaled(start, velocity, -from);
    const lobi_vec half = lobi_scale(velocity, 0.5 * duration);
    const lobi_vec middle = lobi_add(start, half);
    return (lobi_bounds){{(float)at_zero.x, (float)at_zero.y, (float)at_zero.z, (float)velocity.x, (float)velocity.y,
                          (float)velocity.z, (float)(padded + lobi_l1_norm(sag))},
                         {(float)middle.x, (float)middle.y, (float)middle.z},
                         {(float)(fabs(half.x) + fabs(sag.x) + padded), (float)(fabs(half.y) + fabs(sag.y) + padded),
                          (float)(fabs(half.z) + fabs(sag.z) + padded)},
                         (float)padded,
                         {(float)fabs(sag.x), (float)fabs(sag.y), (float)fabs(sag.z)},
                         true};
}

/* lobi_bounds_of for a shot that flies straight from time 0, as most do. It computes in floats, which is faster, and
 * the padding covers that rounding too. */
LOBI_INLINE lobi_bounds lobi_bounds_of_line(lob_vec3 p, lob_vec3 v, float radius, float duration)
{
    const float speed = fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
    const float size = fabsf(p.x) + fabsf(p.y) + fabsf(p.z) + speed * duration + radius;
    if (!(size <= (float)LOBI_MAX_SIZE && speed <= (float)LOBI_MAX_SPEED && duration <= (float)LOBI_MAX_TIME)) {
        return (lobi_bounds){.fits = false};
    }
    const float padded = radius + (float)(4 * LOBI_FLOAT_SLACK) * size + (float)LOBI_MIN_RADIUS;
    const lob_vec3 half = {v.x * (0.5f * duration), v.y * (0.5f * duration), v.z * (0.5f * duration)};
    return (lobi_bounds){{p.x, p.y, p.z, v.x, v.y, v.z, padded},
                         {p.x + half.x, p.y + half.y, p.z + half.z},
                         {fabsf(half.x) + padded, fabsf(half.y) + padded, fabsf(half.z) + padded},
                         padded,
                         {0, 0, 0},
                         true};
}

LOBI_INLINE bool lobi_flies_straight(const lob_projectile *shot)
{
    const lob_vec3 *a = &shot->body.acceleration;
    return (lobi_bits(a->x) | lobi_bits(a->y) | lobi_bits(a->z)) << 1U == 0 && lobi_is_vacuum(&shot->body.physics) &&
           shot->delay <= 0;
}

/* Returns the bounds of a projectile with this radius, during its first `duration` of flight. */
LOBI_INLINE lobi_bounds lobi_bounds_of_shot(const lob_projectile *shot, float radius, double duration)
{
    return lobi_flies_straight(shot)
               ? lobi_bounds_of_line(shot->body.position, shot->body.velocity, radius, (float)duration)
               : lobi_bounds_of(lobi_curve_of(&shot->body), (double)radius, lobi_delay(shot), duration);
}

/* Returns the sphere's radius in the grid's plane. For a high arc that is far less than its full radius, because the
 * curve sags vertically and the grid is usually horizontal. */
static inline float lobi_flat_radius(const lobi_bounds *bounds, const lobi_sieve_job *job)
{
    return bounds->padded + bounds->sag[job->along] + bounds->sag[job->across];
}

/* Makes `bounds` the job's probe, and sets the job's time window, widened to allow for rounding. */
LOBI_INLINE void lobi_set_sieve_probe(lobi_sieve_job *job, const lobi_bounds *bounds, lobi_window window)
{
    LOBI_UNROLL
    for (int32_t field = 0; field < LOBI_FIELDS; ++field) {
        job->probe[field] = bounds->fields[field];
    }
    job->flat_radius = lobi_flat_radius(bounds, job);
    job->from = (float)(window.from * (1 - 4 * LOBI_HALF_ULP));
    job->until = (float)(window.until * (1 + 4 * LOBI_HALF_ULP));
}

/* Returns a slot's LOBI_RADIUS field. Bounds that do not fit become a huge sphere, which every probe touches. */
static inline float lobi_slot_radii(const lobi_bounds *bounds, const lobi_sieve_job *job)
{
    return bounds->fits ? lobi_pack_radii(bounds->fields[LOBI_RADIUS], lobi_flat_radius(bounds, job))
                        : lobi_pack_radii(LOBI_HUGE_RADIUS, LOBI_HUGE_RADIUS);
}

#endif
