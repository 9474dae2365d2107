#include "clearing.h"

enum { MOST_SHIFTS = 80 };

/* The first shift of something that has no width to measure by. */
#define POINT_SHIFT 0x1p-60

/* Works outwards, because a lob passes twice and there may be room between the passes. Where little is known to be
 * blocked, as at a sharp corner, the steps grow instead. */
float lobi_min_clearing(lobi_blocked *blocked, const void *scene, double width)
{
    double step = width > 0 ? width / 1024 : POINT_SHIFT;
    double struck = 0;
    double clear = 0;
    double further = blocked(scene, 0);
    for (int32_t count = 0; further >= 0; ++count) {
        if (count == MOST_SHIFTS) {
            return -1;
        }
        struck = clear + further;
        clear = struck * (1 + 1.0 / 128) + step;
        step *= count < MOST_SHIFTS / 2 ? 1.3 : 16;
        further = blocked(scene, lobi_saturate(clear));
    }
    for (int32_t halvings = 0; halvings < 24 && clear - struck > clear / 64; ++halvings) {
        const double middle = 0.5 * (struck + clear);
        *(blocked(scene, lobi_saturate(middle)) < 0 ? &clear : &struck) = middle;
    }
    /* A little more, so that the caller's own rounding cannot undo it. */
    const float padded = lobi_saturate(1.01 * clear);
    return blocked(scene, padded) < 0 ? padded : lobi_saturate(clear);
}
