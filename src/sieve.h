/* The scan's hot loop: which of many moving spheres can touch one more? It may pass too many, never too few. */
#ifndef LOB_SRC_SIEVE_H
#define LOB_SRC_SIEVE_H

#include <stdint.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define LOBI_SIEVE_X86
#if !defined(_MSC_VER) || !defined(__clang__) || defined(__AVX2__) /* clang-cl hides AVX2 unless it is switched on */
#define LOBI_SIEVE_AVX2
#endif
#elif defined(__aarch64__) || defined(_M_ARM64)
#define LOBI_SIEVE_NEON
#endif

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

lobi_sieve lobi_sieve_scalar, lobi_sieve_sse2, lobi_sieve_avx2, lobi_sieve_neon;

typedef struct lobi_back_end {
    const char *name;
    lobi_sieve *sieve;
} lobi_back_end;

enum { LOBI_MOST_BACK_ENDS = 3 };

/* Writes those that this processor runs, slowest first, and returns their count. */
int32_t lobi_back_ends(lobi_back_end *found);

#endif
