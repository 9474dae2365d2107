/* Picks SSE2, NEON or SIMD128, and adds the code that they share. Included by simd_each.h alone. */

enum { LANES = 4 };

#if defined(LOBI_SIMD_SSE2)
#include "simd_sse2.h"
#elif defined(LOBI_SIMD_NEON)
#include "simd_neon.h"
#else
#include "simd_simd128.h"
#endif

SIMD_INLINE void load_records(const char *from, size_t stride, wide *four)
{
    wide rows[4];
    for (size_t i = 0; i < 4; ++i) {
        memcpy(&rows[i], from + i * stride, sizeof *rows);
    }
    SIMD(transpose)(rows, four);
}

SIMD_INLINE void store_records(char *to, size_t stride, const wide *four)
{
    wide rows[4];
    SIMD(transpose)(four, rows);
    for (size_t i = 0; i < 4; ++i) {
        memcpy(to + i * stride, &rows[i], sizeof *rows);
    }
}
