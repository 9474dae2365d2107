/* The constants of low_arc_kernel.h, kept here because that file is included once for each SIMD back end. The kernel
 * treats each public struct as an array of floats. */
#ifndef LOBI_AIM_LOW_ARC_H
#define LOBI_AIM_LOW_ARC_H

#include "../library.h"

enum {
    LOBI_LAUNCHER_FLOATS = sizeof(lob_launcher) / sizeof(float),
    LOBI_BODY_FLOATS = sizeof(lob_body) / sizeof(float),
    LOBI_SHOT_FLOATS = sizeof(lob_shot) / sizeof(float)
};

/* The index of a field in such an array. */
#define LOBI_GUN(field) (offsetof(lob_launcher, field) / sizeof(float))
#define LOBI_BODY(field) (offsetof(lob_body, field) / sizeof(float))
#define LOBI_SHOT(field) (offsetof(lob_shot, field) / sizeof(float))

/* Within these limits on speed, squared range and small terms, nothing in the kernel overflows or underflows. */
#define LOBI_SLOWEST_SHOT 0x1p-10f
#define LOBI_FASTEST_SHOT 0x1p16f
#define LOBI_MIN_RANGE2 0x1p-30f
#define LOBI_MAX_RANGE2 0x1p40f
#define LOBI_MIN_TERM 0x1p-60f

/* The largest fraction of its velocity that a shot may lose to drag. Beyond it, the kernel's series is not accurate. */
#define LOBI_MAX_LOSS 0.6f

/* The largest relative size of the last Newton step. The error left is about its square, below a float's precision. */
#define LOBI_MAX_LAST_STEP 0x1p-13f

/* If the gap closes at under this fraction of the shot's speed, the root is too near the edge of range to trust. */
#define LOBI_MIN_CLOSING 0x1p-5f

/* The limit on (any other speed in the problem / the muzzle speed)^2. Beyond it, float rounding spoils the aim. */
#define LOBI_MAX_EXCESS2 9.0f

/* A proof must hold by this relative margin, so that rounding cannot have decided it. */
#define LOBI_PROOF_MARGIN 0x1p-10f

#endif
