/* A sphere on a straight line that holds a body on its curved path: what the scan sorts and sieves. */
#ifndef LOBI_SCAN_BOUNDS_H
#define LOBI_SCAN_BOUNDS_H

#include "../library.h"

#include "sieve.h"

/* Within these, no square in the sieve overflows a float or sinks below its range. */
#define LOBI_MAX_SIZE 0x1p40
#define LOBI_MAX_SPEED 0x1p30
#define LOBI_MAX_TIME 0x1p24
#define LOBI_MIN_RADIUS 0x1p-30

/* A sphere that holds all such bounds, and whose square is still a float. */
#define LOBI_HUGE_RADIUS 0x1p60f

typedef struct lobi_bounds {
    float fields[LOBI_FIELDS];
    float middle[3], half[3]; /* the box that it stays in */
    float slim, sag[3];       /* along each axis, the radius need only be their sum */
    bool fits;                /* false: too large for the sieve's floats, and the rest is zero */
} lobi_bounds;

/* For a curve that starts at time `from` and lasts `duration`.
 * The path lies between its chord and that chord moved by -bend * duration^2 / 8, so the line runs half way between.
 * The padding outweighs the rounding of the sieve and the band in which lob_impact may call a graze a hit. */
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
    const double speed = lobi_size(curve.velocity) + lobi_size(curve.acceleration) * until;
    const double loose = radius + lobi_size(sag);
    const double size = lobi_size(start) + speed * until + loose;
    if (!(size <= LOBI_MAX_SIZE && speed <= LOBI_MAX_SPEED && until <= LOBI_MAX_TIME)) {
        return (lobi_bounds){.fits = false};
    }
    const double slim = radius + 4 * LOBI_FLOAT_SLACK * size + LOBI_MIN_RADIUS;
    const lobi_vec at_zero = lobi_add_scaled(start, velocity, -from);
    const lobi_vec way = lobi_scale(velocity, 0.5 * duration);
    const lobi_vec middle = lobi_add(start, way);
    return (lobi_bounds){{(float)at_zero.x, (float)at_zero.y, (float)at_zero.z, (float)velocity.x, (float)velocity.y,
                          (float)velocity.z, (float)(slim + lobi_size(sag))},
                         {(float)middle.x, (float)middle.y, (float)middle.z},
                         {(float)(fabs(way.x) + fabs(sag.x) + slim), (float)(fabs(way.y) + fabs(sag.y) + slim),
                          (float)(fabs(way.z) + fabs(sag.z) + slim)},
                         (float)slim,
                         {(float)fabs(sag.x), (float)fabs(sag.y), (float)fabs(sag.z)},
                         true};
}

/* The same for a shot that flies straight from now on, as most do. Floats are quicker, and the padding covers their
 * rounding too. */
LOBI_INLINE lobi_bounds lobi_bounds_of_line(lob_vec3 p, lob_vec3 v, float radius, float duration)
{
    const float speed = fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
    const float size = fabsf(p.x) + fabsf(p.y) + fabsf(p.z) + speed * duration + radius;
    if (!(size <= (float)LOBI_MAX_SIZE && speed <= (float)LOBI_MAX_SPEED && duration <= (float)LOBI_MAX_TIME)) {
        return (lobi_bounds){.fits = false};
    }
    const float slim = radius + (float)(4 * LOBI_FLOAT_SLACK) * size + (float)LOBI_MIN_RADIUS;
    const lob_vec3 way = {v.x * (0.5f * duration), v.y * (0.5f * duration), v.z * (0.5f * duration)};
    return (lobi_bounds){{p.x, p.y, p.z, v.x, v.y, v.z, slim},
                         {p.x + way.x, p.y + way.y, p.z + way.z},
                         {fabsf(way.x) + slim, fabsf(way.y) + slim, fabsf(way.z) + slim},
                         slim,
                         {0, 0, 0},
                         true};
}

LOBI_INLINE bool lobi_flies_straight(const lob_projectile *shot)
{
    const lob_vec3 *a = &shot->body.acceleration;
    return (lobi_bits(a->x) | lobi_bits(a->y) | lobi_bits(a->z)) << 1U == 0 && lobi_is_vacuum(&shot->body.physics) &&
           shot->delay <= 0;
}

/* For a projectile that exists for this long, and reaches this far from its centre. */
LOBI_INLINE lobi_bounds lobi_bounds_of_shot(const lob_projectile *shot, float radius, double duration)
{
    return lobi_flies_straight(shot)
               ? lobi_bounds_of_line(shot->body.position, shot->body.velocity, radius, (float)duration)
               : lobi_bounds_of(lobi_curve_of(&shot->body), (double)radius, lobi_delay(shot), duration);
}

/* Its radius as seen along the third axis. A lob sags a long way, but mostly along that one. */
static inline float lobi_flat_radius(const lobi_bounds *bounds, const lobi_sieve_job *job)
{
    return bounds->slim + bounds->sag[job->along] + bounds->sag[job->across];
}

/* Makes these bounds the job's probe, for a window of time. */
LOBI_INLINE void lobi_aim_sieve(lobi_sieve_job *job, const lobi_bounds *bounds, lobi_window window)
{
    LOBI_UNROLL
    for (int32_t field = 0; field < LOBI_FIELDS; ++field) {
        job->probe[field] = bounds->fields[field];
    }
    job->flat_radius = lobi_flat_radius(bounds, job);
    job->from = (float)(window.from * (1 - 4 * LOBI_HALF_ULP));
    job->duration = (float)(window.until * (1 + 4 * LOBI_HALF_ULP));
}

/* A slot's LOBI_RADIUS. Bounds that do not fit are a sphere that every ordinary probe touches. */
static inline float lobi_slot_radii(const lobi_bounds *bounds, const lobi_sieve_job *job)
{
    return bounds->fits ? lobi_both_radii(bounds->fields[LOBI_RADIUS], lobi_flat_radius(bounds, job))
                        : lobi_both_radii(LOBI_HUGE_RADIUS, LOBI_HUGE_RADIUS);
}

#endif
