/* Queries of a built scan, for lob_scan_query and lob_steer. */
#ifndef LOBI_SCAN_QUERY_H
#define LOBI_SCAN_QUERY_H

#include "grid.h"

/* The soonest hits so far, as a max-heap with the latest on top. `total` also counts the hits that did not fit. */
typedef struct lobi_soonest {
    lob_scan_hit *hits;
    int32_t capacity, count, total;
} lobi_soonest;

/* Counts a hit and adds it to the heap. In a full heap it replaces the latest hit, if it is sooner. */
void lobi_keep_if_soon(lobi_soonest *found, lob_scan_hit hit);

typedef void lobi_visit_fn(void *context, int32_t index);

/* Calls `visit` for every projectile that can hit a ball within the window and the horizon, and for a few that cannot.
 * It never visits a bad projectile. The ball's curve has its time 0 at the start of the window. */
void lobi_scan_along(const lobi_grid *grid, lobi_curve curve, lobi_window window, double radius, uint32_t ignore_layers,
                     lobi_visit_fn *visit, void *context);

#endif
