/* The sieve, the scan's SIMD hot loop: finds which of many moving spheres can touch one other, the probe. It may pass
 * spheres that miss, but never drops one that touches. */
#ifndef LOBI_SCAN_SIEVE_H
#define LOBI_SCAN_SIEVE_H

#include "../math/simd.h"

/* Added to a relative speed, so that the kernel never divides by zero and no product underflows. */
#define LOBI_MIN_SPEED 0x1p-55f
#define LOBI_MIN_SPEED2 (LOBI_MIN_SPEED * LOBI_MIN_SPEED)

/* The seven floats of a sphere that moves in a straight line: its position at time 0, its velocity and its radius. */
enum { LOBI_X, LOBI_Y, LOBI_Z, LOBI_VX, LOBI_VY, LOBI_VZ, LOBI_RADIUS, LOBI_FIELDS };

/* A slot holds one sphere. Slots come in blocks as wide as the widest back end, so a range of them is contiguous. */
enum { LOBI_BLOCK = 8 };

/* The most slots that one call of the sieve may test. */
enum { LOBI_SIEVE_BATCH = 256 };

/* Packs two radii into one float, each rounded up to 16 bits: `radius` in the high half, and `flat_radius`, for the 2D
 * test, in the low half. The packed float is just above `radius`, so the 3D test uses it without unpacking. */
static inline float lobi_pack_radii(float radius, float flat_radius)
{
    const uint32_t bits = ((lobi_bits(radius) + 0xffffU) & 0xffff0000U) | (lobi_bits(flat_radius) + 0xffffU) >> 16U;
    float packed;
    memcpy(&packed, &bits, sizeof packed);
    return packed;
}

typedef struct lobi_block {
    float fields[LOBI_FIELDS][LOBI_BLOCK];
    int32_t indices[LOBI_BLOCK]; /* the index of each slot's projectile */
} lobi_block;

typedef struct lobi_sieve_job {
    lobi_block *blocks;       /* the spheres to test */
    float probe[LOBI_FIELDS]; /* the sphere to test them against */
    float from, until;        /* the window of time in which a touch counts */
    float flat_radius;        /* the probe's radius in the grid's plane */
    int32_t along, across;    /* the world's axes that the grid's rows run along and across: 0, 1 or 2 for x, y or z */
} lobi_sieve_job;

/* Tests the slots in [begin, end). Writes those that may touch the probe to `passed`, and returns their count. */
typedef int32_t lobi_sieve(const lobi_sieve_job *job, int32_t begin, int32_t end, int32_t *passed);

lobi_sieve *lobi_sieve_for(int32_t back_end);

#endif
