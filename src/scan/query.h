#ifndef LOBI_SCAN_QUERY_H
#define LOBI_SCAN_QUERY_H

#include "grid.h"

/* The soonest hits so far, as a heap with the latest on top. */
typedef struct lobi_soonest {
    lob_scan_hit *hits;
    int32_t capacity, count, total;
} lobi_soonest;

void lobi_keep_if_soon(lobi_soonest *found, lob_scan_hit hit);

typedef void lobi_visitor(void *context, int32_t index);

/* Visits every projectile that can hit a ball within the horizon, and a few that cannot. All are valid. The ball starts
 * on its curve as the window opens. */
void lobi_scan_along(const lobi_grid *grid, lobi_curve curve, lobi_window window, double radius, uint32_t ignore_layers,
                     lobi_visitor *visit, void *context);

#endif
