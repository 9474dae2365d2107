/* Picks the SIMD back end at run time. Only AVX2 needs detecting, by CPUID. */
#include "simd.h"

#ifdef LOBI_SIMD_AVX2
#if defined(_MSC_VER) && !defined(__clang__)
#define IS_MSVC
#include <intrin.h>
#else
#include <cpuid.h>
#endif

enum { EAX, EBX, ECX, EDX };

/* This replaces __builtin_cpu_supports, which needs a runtime library that some linkers lack. */
static uint32_t cpuid_register(int32_t leaf, int32_t which)
{
#ifdef IS_MSVC
    int registers[4];
    __cpuidex(registers, leaf, 0);
#else
    unsigned registers[4];
    __cpuid_count(leaf, 0, registers[EAX], registers[EBX], registers[ECX], registers[EDX]);
#endif
    return (uint32_t)registers[which];
}

static uint32_t read_xcr0(void)
{
#ifdef IS_MSVC
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
#endif
}

/* The processor must have AVX and AVX2, and the operating system must save their registers. Leaf 7 must exist, because
 * CPUID answers for a missing leaf with another leaf's bits. */
static bool detect_avx2(void)
{
    const uint32_t avx_and_xsave = 3U << 27U;
    return cpuid_register(0, EAX) >= 7 && (cpuid_register(1, ECX) & avx_and_xsave) == avx_and_xsave &&
           (read_xcr0() & 6U) == 6 && (cpuid_register(7, EBX) & 1U << 5U) != 0;
}

/* Caches the answer, because CPUID takes microseconds in a virtual machine. Racing threads all store the same value. */
static bool has_avx2(void)
{
    enum { UNKNOWN, NO, YES };
    static volatile int32_t known;
#ifdef IS_MSVC /* where a volatile word is atomic */
    if (known == UNKNOWN) {
        known = detect_avx2() ? YES : NO;
    }
    return known == YES;
#else
    if (__atomic_load_n(&known, __ATOMIC_RELAXED) == UNKNOWN) {
        __atomic_store_n(&known, detect_avx2() ? YES : NO, __ATOMIC_RELAXED);
    }
    return __atomic_load_n(&known, __ATOMIC_RELAXED) == YES;
#endif
}
#endif

int32_t lobi_best_back_end(void)
{
#if defined(LOBI_SIMD_AVX2)
    return has_avx2() ? 2 : 1;
#elif defined(LOBI_SIMD_FOUR)
    return 1;
#else
    return 0;
#endif
}

const char *lobi_back_end_name(int32_t back_end)
{
#if defined(LOBI_SIMD_NEON)
    static const char names[][8] = {"scalar", "NEON"};
#elif defined(LOBI_SIMD_WASM)
    static const char names[][8] = {"scalar", "SIMD128"};
#else
    static const char names[][8] = {"scalar", "SSE2", "AVX2"};
#endif
    return names[back_end];
}
