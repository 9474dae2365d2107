/* The scan's hot loop: which of many moving spheres can touch one more? It may pass too many, never too few. */
#ifndef LOB_SRC_SIEVE_H
#define LOB_SRC_SIEVE_H

#include <stdint.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define LOB_DETAIL_SIEVE_X86
#if !defined(_MSC_VER) || !defined(__clang__) || defined(__AVX2__) /* clang-cl hides AVX2 unless it is switched on */
#define LOB_DETAIL_SIEVE_AVX2
#endif
#elif defined(__aarch64__) || defined(_M_ARM64)
#define LOB_DETAIL_SIEVE_NEON
#endif

/* A sphere on a straight line is seven floats. */
enum {
    LOB_DETAIL_X,
    LOB_DETAIL_Y,
    LOB_DETAIL_Z,
    LOB_DETAIL_VX,
    LOB_DETAIL_VY,
    LOB_DETAIL_VZ,
    LOB_DETAIL_RADIUS,
    LOB_DETAIL_FIELDS
};

/* Slots are stored in blocks as wide as the widest back end, so that a run of them is one run of memory. */
enum { LOB_DETAIL_BLOCK = 8 };

typedef struct lob_detail_block {
    float fields[LOB_DETAIL_FIELDS][LOB_DETAIL_BLOCK];
    int32_t indices[LOB_DETAIL_BLOCK]; /* each slot's projectile */
} lob_detail_block;

typedef struct lob_detail_sieve_job {
    lob_detail_block *blocks;       /* the many */
    float probe[LOB_DETAIL_FIELDS]; /* the one */
    float duration;
} lob_detail_sieve_job;

/* Writes those of the slots from `begin` to before `end` that pass, and returns their count. */
typedef int32_t lob_detail_sieve(const lob_detail_sieve_job *job, int32_t begin, int32_t end, int32_t *passed);

lob_detail_sieve lob_detail_sieve_scalar, lob_detail_sieve_sse2, lob_detail_sieve_avx2, lob_detail_sieve_neon;

typedef struct lob_detail_back_end {
    const char *name;
    lob_detail_sieve *sieve;
} lob_detail_back_end;

enum { LOB_DETAIL_MOST_BACK_ENDS = 3 };

/* Writes those that this processor runs, slowest first, and returns their count. */
int32_t lob_detail_back_ends(lob_detail_back_end *found);

#endif
