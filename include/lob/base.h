/* Version, linkage and status: what every other header needs. */
#ifndef LOB_BASE_H
#define LOB_BASE_H

#include <stddef.h>
#include <stdint.h>

#define LOB_VERSION_MAJOR 0
#define LOB_VERSION_MINOR 4
#define LOB_VERSION_PATCH 0
#define LOB_VERSION (LOB_VERSION_MAJOR * 10000 + LOB_VERSION_MINOR * 100 + LOB_VERSION_PATCH)

/* "No limit". +infinity is accepted wherever this is. */
#define LOB_FOREVER 3.402823466e+38f

#if !defined(LOB_BUILD_SHARED)
#define LOBI_EXPORT
#elif defined(_WIN32)
#define LOBI_EXPORT __declspec(dllexport)
#else
#define LOBI_EXPORT __attribute__((visibility("default")))
#endif

/* Marks a function of the compiled library. */
#ifdef __cplusplus
#define LOB_API extern "C" LOBI_EXPORT
#else
#define LOB_API LOBI_EXPORT
#endif

/* Marks a function of the core. It is inline, unless you define LOB_LINK_CORE to call the library's copy,
 * which your compiler flags cannot change. */
#if defined(LOB_LINK_CORE) || defined(LOBI_EXPORT_CORE)
#define LOB_CORE LOB_API
#else
#define LOB_CORE static inline
#endif

/* What came of a call. Compare it by name, never as true or false.
 * A negative status means bad input, and the rest of the result is then zero. Any call can return one, so the
 * functions list only their other statuses. A function that has no status returns, for bad input, a value that every
 * later call refuses. An event whose time or place is too large for a float never happens. */
typedef int32_t lob_status;
enum {
    LOB_NONE = 0,          /* no root, no contact, nothing to dodge; so a zeroed result is harmless */
    LOB_OK = 1,            /* found */
    LOB_OUT_OF_REACH = 2,  /* no shot meets the target */
    LOB_TOO_LATE = 3,      /* a shot would, but after its lifetime or the target's path */
    LOB_TRAPPED = 4,       /* no move clears every threat */
    LOB_EVERY_X = 5,       /* 0x^2 + 0x + 0 */
    LOB_BLOCKED = 6,       /* the world is in the way of every shot */
    LOB_PAST_LIMITS = 7,   /* the mount cannot point along any shot */
    LOB_CUT_SHORT = 8,     /* the array or the work allowed ran out; a path's legs so far are right */
    LOB_NOT_FINITE = -1,   /* NaN or infinity; only a limit, such as a horizon or a lifetime, may be +infinity */
    LOB_NEGATIVE = -2,     /* a negative speed, size, count or horizon */
    LOB_BAD_PHYSICS = -3,  /* an impossible tick or damping */
    LOB_BAD_ARGUMENT = -4, /* NULL, an unknown arc, a zero normal, unsorted times, a value out of range */
    LOB_NO_ROOM = -5       /* the caller's memory is too small */
};

/* What a call that fills your array returns. It wrote `count` items, of the `total` that it found. */
typedef struct lob_list {
    lob_status status;
    int32_t count, total;
} lob_list;

/* A few words for a log. Never NULL, and never to be freed. */
LOB_CORE const char *lob_status_text(lob_status status);

#include "detail/base.h"

#endif
