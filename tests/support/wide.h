/* Vectors in long double, for oracles that share no code with the library. */
#ifndef TESTS_WIDE_H
#define TESTS_WIDE_H

#include <lob/vec3.h>

#include <math.h>

typedef long double real;

typedef struct wide {
    real x, y, z;
} wide;

static inline wide widen(lob_vec3 v)
{
    const wide result = {v.x, v.y, v.z};
    return result;
}

static inline lob_vec3 narrow(wide v) { return lob_v3((float)v.x, (float)v.y, (float)v.z); }

static inline wide times(wide v, real factor)
{
    const wide result = {v.x * factor, v.y * factor, v.z * factor};
    return result;
}

/* a + b * factor */
static inline wide plus(wide a, wide b, real factor)
{
    const wide result = {a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
    return result;
}

static inline wide minus(wide a, wide b) { return plus(a, b, -1); }

static inline real dot(wide a, wide b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline wide cross(wide a, wide b)
{
    const wide result = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return result;
}

static inline real length(wide v) { return sqrtl(dot(v, v)); }

static inline wide unit(wide v) { return times(v, 1 / length(v)); }

static inline real distance(wide a, wide b) { return length(minus(a, b)); }

/* a + b * factor, rounded once */
static inline lob_vec3 shifted(lob_vec3 a, lob_vec3 b, real factor) { return narrow(plus(widen(a), widen(b), factor)); }

static inline lob_vec3 scaled(lob_vec3 v, real factor) { return narrow(times(widen(v), factor)); }

#endif
