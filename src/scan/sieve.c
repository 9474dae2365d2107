/* Compiles the sieve's kernel, a closest-approach test of moving spheres, for every SIMD back end. */
#include "sieve.h"

/* A SIMD vector of slots that passed the 2D test: its first slot, and a bit for each lane that passed. */
typedef struct skimmed_vector {
    int32_t slot;
    uint32_t lanes;
} skimmed_vector;

#define SIMD_KERNEL "../scan/sieve_kernel.h"
#include "../math/simd_each.h"

lobi_sieve *lobi_sieve_for(int32_t back_end)
{
    lobi_sieve *const sieves[] = {LOBI_EACH_BACK_END(sieve)};
    return sieves[back_end];
}
