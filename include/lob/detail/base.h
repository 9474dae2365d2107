/* The text of each status. The rest of <lob/base.h>; not API. */
#ifndef LOBI_BASE_H
#define LOBI_BASE_H

/* These wrap the core's C code, so that a C++ game that includes it gets no warnings about C casts and NULL. */
#if defined(__cplusplus) && (defined(__GNUC__) || defined(__clang__))
#define LOBI_BEGIN_C                                                                                                   \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wold-style-cast\"")                              \
        _Pragma("GCC diagnostic ignored \"-Wzero-as-null-pointer-constant\"")
#define LOBI_END_C _Pragma("GCC diagnostic pop")
#else
#define LOBI_BEGIN_C
#define LOBI_END_C
#endif

#ifndef LOB_LINK_CORE
LOB_CORE const char *lob_status_text(lob_status status)
{
    switch (status) {
    case LOB_NONE: return "none";
    case LOB_OK: return "ok";
    case LOB_OUT_OF_REACH: return "out of reach";
    case LOB_TOO_LATE: return "too late: the shot expires first";
    case LOB_TRAPPED: return "trapped";
    case LOB_EVERY_X: return "every x is a root";
    case LOB_BLOCKED: return "blocked: the world is in the way";
    case LOB_PAST_LIMITS: return "past the mount's limits";
    case LOB_CUT_SHORT: return "cut short: it needs too many legs, steps or sweeps";
    case LOB_NOT_FINITE: return "an input is NaN or infinite";
    case LOB_NEGATIVE: return "a speed, size, count or horizon is negative";
    case LOB_BAD_PHYSICS: return "impossible physics: check the tick and the damping";
    case LOB_BAD_ARGUMENT: return "an argument is NULL, out of range or unfit for this query";
    case LOB_NO_ROOM: return "the memory given is too small";
    default: return "unknown status";
    }
}
#endif

#endif
