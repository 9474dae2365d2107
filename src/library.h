/* Every source file includes this before any public header, so that it calls the one compiled copy of the core. */
#ifndef LOBI_LIBRARY_H
#define LOBI_LIBRARY_H

/* Before Visual Studio 2022, MSVC fuses multiplies and adds even under /fp:precise, which would change the results. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#endif

#if !defined(LOB_LINK_CORE) && !defined(LOBI_EXPORT_CORE)
#define LOB_LINK_CORE
#endif
#include <lob/lob.h>

/* A private precondition. Only a build that defines LOBI_ASSERTS checks it, as the sanitized tests do. */
#ifdef LOBI_ASSERTS
#include <assert.h>
#define LOBI_ASSERT(condition) assert(condition)
#else
#define LOBI_ASSERT(condition) ((void)0)
#endif

/* Added to a divisor that may be zero. It is negligible beside a product of floats, yet no quotient overflows. */
#define LOBI_MIN_LENGTH 1e-150

/* 2 pi, rounded up generously. A larger angle is refused, because it must have been given in degrees. */
#define LOBI_WHOLE_TURN 6.3f

/* Converts a checked limit for which 0 and LOB_FOREVER mean "no limit". Both become LOBI_NEVER. */
static inline double lobi_limit_or_none(float limit)
{
    return limit > 0 && limit < LOB_FOREVER ? (double)limit : LOBI_NEVER;
}

static inline lob_list lobi_no_list(lob_status status)
{
    const lob_list list = {status, 0, 0};
    return list;
}

static inline lob_status lobi_check_finite(const void *floats, size_t size)
{
    return lobi_all_finite(floats, size) ? LOB_OK : LOB_NOT_FINITE;
}

/* Checks an array argument. An empty array may be NULL. */
static inline lob_status lobi_check_array(const void *items, int32_t count)
{
    if (count < 0) {
        return LOB_NEGATIVE;
    }
    return items == NULL && count > 0 ? LOB_BAD_ARGUMENT : LOB_OK;
}

#endif
