/* Finds the sieve back ends that this processor runs. */
#include "sieve.h"

#include <stdbool.h>

#if defined(LOBI_SIEVE_AVX2) && defined(__GNUC__)
static bool has_avx2(void) { return __builtin_cpu_supports("avx2") != 0; }
#elif defined(LOBI_SIEVE_AVX2)
#include <intrin.h>

/* The processor must have AVX and AVX2, and the system must save their registers. */
static bool has_avx2(void)
{
    int registers[4];
    __cpuid(registers, 1);
    const int avx_and_xsave = 3 << 27;
    if ((registers[2] & avx_and_xsave) != avx_and_xsave || (_xgetbv(0) & 6) != 6) {
        return false;
    }
    __cpuidex(registers, 7, 0);
    return (registers[1] & (1 << 5)) != 0;
}
#endif

int32_t lobi_back_ends(lobi_back_end *found)
{
    int32_t count = 0;
    found[count++] = (lobi_back_end){"scalar", lobi_sieve_scalar};
#if defined(LOBI_SIEVE_X86)
    found[count++] = (lobi_back_end){"SSE2", lobi_sieve_sse2};
#endif
#if defined(LOBI_SIEVE_AVX2)
    if (has_avx2()) {
        found[count++] = (lobi_back_end){"AVX2", lobi_sieve_avx2};
    }
#elif defined(LOBI_SIEVE_NEON)
    found[count++] = (lobi_back_end){"NEON", lobi_sieve_neon};
#endif
    return count;
}
