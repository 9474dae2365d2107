/* Seeded random scenes. Draws are sequenced by statements, so that every compiler gets the same ones. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <lob/vec3.h>

#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef struct rng {
    uint64_t state;
} rng;

static inline uint32_t random_bits(rng *source)
{
    source->state = source->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    const uint64_t mixed = (source->state ^ (source->state >> 29U)) * UINT64_C(0xbf58476d1ce4e5b9);
    return (uint32_t)(mixed >> 32U);
}

static inline int32_t random_below(rng *source, int32_t count)
{
    return (int32_t)(random_bits(source) % (uint32_t)count);
}

static inline bool one_in(rng *source, int32_t count) { return random_below(source, count) == 0; }

static inline float uniform(rng *source, double low, double high)
{
    return (float)(low + (high - low) * (random_bits(source) / 4294967296.0));
}

static inline float log_uniform(rng *source, double low, double high)
{
    return (float)exp((double)uniform(source, log(low), log(high)));
}

/* Any finite float, with every exponent as likely as any other. */
static inline float any_float(rng *source)
{
    uint32_t bits = random_bits(source);
    bits ^= (bits & 0x7f800000U) == 0x7f800000U ? 0x00800000U : 0;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline lob_vec3 in_cube(rng *source, double half)
{
    const float x = uniform(source, -half, half);
    const float y = uniform(source, -half, half);
    return lob_v3(x, y, uniform(source, -half, half));
}

/* A vector of this length, in any direction; within z = 0 if `flat`. */
static inline lob_vec3 of_length(rng *source, double size, bool flat)
{
    for (;;) {
        const lob_vec3 v = in_cube(source, 1);
        const double z = flat ? 0 : v.z;
        const double norm = sqrt((double)v.x * v.x + (double)v.y * v.y + z * z);
        if (norm > 0.1 && norm <= 1) {
            return lob_v3((float)(v.x * size / norm), (float)(v.y * size / norm), (float)(z * size / norm));
        }
    }
}

static inline lob_vec3 of_length_between(rng *source, double low, double high, bool flat)
{
    return of_length(source, uniform(source, low, high), flat);
}

/* Not unit, on purpose. */
static inline lob_quat any_rotation(rng *source, bool flat)
{
    const lob_vec3 axis = in_cube(source, 1);
    const lob_quat rotation = {flat ? 0 : axis.x, flat ? 0 : axis.y, axis.z, uniform(source, -1, 1)};
    return rotation;
}

#endif
