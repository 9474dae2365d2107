#ifndef LOBI_SCAN_QUERY_H
#define LOBI_SCAN_QUERY_H

#include "grid.h"

typedef void lobi_visitor(void *context, int32_t index);

/* Visits every projectile that can hit the collider within the horizon, and a few that cannot. All are valid. */
void lobi_scan_nearby(const lobi_grid *grid, const lob_collider *collider, uint32_t ignore_layers, lobi_visitor *visit,
                      void *context);

#endif
