/* The scan's hot loop: which of many moving spheres can touch one more? It may pass too many, never too few. */
#ifndef LOBI_SCAN_SIEVE_H
#define LOBI_SCAN_SIEVE_H

#include "../math/simd.h"

/* Added to a speed, it spares the kernel a division by zero and a product that underflows. */
#define LOBI_MIN_SPEED 0x1p-55f
#define LOBI_MIN_SPEED2 (LOBI_MIN_SPEED * LOBI_MIN_SPEED)

/* A sphere on a straight line is seven floats. */
enum { LOBI_X, LOBI_Y, LOBI_Z, LOBI_VX, LOBI_VY, LOBI_VZ, LOBI_RADIUS, LOBI_FIELDS };

/* Slots are stored in blocks as wide as the widest back end, so that a run of them is one run of memory. */
enum { LOBI_BLOCK = 8 };

/* The most slots in one call. */
enum { LOBI_SIEVE_BATCH = 256 };

/* A slot holds both of its radii in one float, each rounded up to half of the bits. */
static inline float lobi_both_radii(float radius, float flat_radius)
{
    const uint32_t bits = ((lobi_bits(radius) + 0xffffU) & 0xffff0000U) | (lobi_bits(flat_radius) + 0xffffU) >> 16U;
    float both;
    memcpy(&both, &bits, sizeof both);
    return both;
}

typedef struct lobi_block {
    float fields[LOBI_FIELDS][LOBI_BLOCK];
    int32_t indices[LOBI_BLOCK]; /* each slot's projectile */
} lobi_block;

typedef struct lobi_sieve_job {
    lobi_block *blocks;       /* the many */
    float probe[LOBI_FIELDS]; /* the one */
    float from, duration;     /* they are compared from the first time until the second */
    float flat_radius;        /* the probe's */
    int32_t along, across;    /* the world's axes that the grid's rows run along and across: 0, 1 or 2 for x, y or z */
} lobi_sieve_job;

/* Writes those of the slots from `begin` to before `end` that pass, and returns their count. */
typedef int32_t lobi_sieve(const lobi_sieve_job *job, int32_t begin, int32_t end, int32_t *passed);

lobi_sieve *lobi_sieve_for(int32_t back_end);

#endif
