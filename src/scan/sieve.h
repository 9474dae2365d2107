/* The scan's hot loop: which of many moving spheres can touch one more? It may pass too many, never too few. */
#ifndef LOBI_SCAN_SIEVE_H
#define LOBI_SCAN_SIEVE_H

#include "../math/wide.h"

/* Added to a squared speed, it spares the kernel a division by zero. */
#define LOBI_LEAST_SPEED2 0x1p-110f

/* A sphere on a straight line is seven floats. */
enum { LOBI_X, LOBI_Y, LOBI_Z, LOBI_VX, LOBI_VY, LOBI_VZ, LOBI_RADIUS, LOBI_FIELDS };

/* Slots are stored in blocks as wide as the widest back end, so that a run of them is one run of memory. */
enum { LOBI_BLOCK = 8 };

typedef struct lobi_block {
    float fields[LOBI_FIELDS][LOBI_BLOCK];
    int32_t indices[LOBI_BLOCK]; /* each slot's projectile */
} lobi_block;

typedef struct lobi_sieve_job {
    lobi_block *blocks;       /* the many */
    float probe[LOBI_FIELDS]; /* the one */
    float duration;
} lobi_sieve_job;

/* Writes those of the slots from `begin` to before `end` that pass, and returns their count. */
typedef int32_t lobi_sieve(const lobi_sieve_job *job, int32_t begin, int32_t end, int32_t *passed);

lobi_sieve *lobi_sieve_for(int32_t back_end);

#endif
