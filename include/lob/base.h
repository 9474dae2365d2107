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

/* The outcome of a call. Compare it by name, never as true or false.
 *
 * A negative status means bad input, and the rest of the result is then zero. Any call can return one, so each function
 * lists only its other statuses. */
typedef int32_t lob_status;
enum {
    LOB_NONE = 0,          /* nothing was found: no root, no contact, nothing to dodge. A zeroed result has this */
    LOB_OK = 1,            /* the answer was found */
    LOB_OUT_OF_REACH = 2,  /* the target is too far away, or too fast */
    LOB_TOO_LATE = 3,      /* the shot would hit, but its lifetime or the target's path ends first */
    LOB_TRAPPED = 4,       /* no move escapes every threat */
    LOB_EVERY_X = 5,       /* every x solves the quadratic, since a, b and c are all 0 */
    LOB_BLOCKED = 6,       /* the world or an ally is in the way */
    LOB_PAST_LIMITS = 7,   /* the turret cannot point where the shot must go */
    LOB_CUT_SHORT = 8,     /* the array or the work allowed ran out; the legs that were written are right */
    LOB_NOT_FINITE = -1,   /* an input is NaN or infinite; only a limit, such as a horizon, may be +infinity */
    LOB_NEGATIVE = -2,     /* a speed, size, count or horizon is negative */
    LOB_BAD_PHYSICS = -3,  /* a time step or a damping is impossible */
    LOB_BAD_ARGUMENT = -4, /* NULL, an unknown arc, a zero normal, unsorted times, or a value out of range */
    LOB_NO_ROOM = -5       /* the caller's memory is too small */
};

/* The result of a call that fills your array. */
typedef struct lob_list {
    lob_status status;
    int32_t count; /* how many items it wrote */
    int32_t total; /* how many it found; more than `count` if the array is too short */
} lob_list;

/* Describes a status in a few words, for a log. The text is never NULL, and is not to be freed. */
LOB_CORE const char *lob_status_text(lob_status status);

#include "detail/base.h"

#endif
