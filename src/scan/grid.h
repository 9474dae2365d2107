/* The scan's index: a few loose 2D grids over the scene's two widest axes. Each is a tier, for bounds up to some size.
 *
 * A projectile is stored only in the cell that holds the middle of its bounds, so memory is linear. To make up for
 * that, a query widens its box by the tier's largest half size. Bounds too large for every tier go in one extra cell,
 * which every query reads. Slots are sorted by cell, so a row of cells is one range of slots for the sieve. */
#ifndef LOBI_SCAN_GRID_H
#define LOBI_SCAN_GRID_H

#include "bounds.h"

enum { LOBI_MAX_TIERS = 6 };

typedef struct lobi_grid_axis {
    int32_t cells;
    float low, cells_per_unit;
    float max_half; /* on this axis, of all the bounds in the tier */
} lobi_grid_axis;

typedef struct lobi_tier {
    lobi_grid_axis along, across; /* along a row, and from row to row */
    float half_limit;             /* larger bounds go in a later tier */
    int32_t first_cell;
} lobi_tier;

typedef struct lobi_grid {
    const lob_projectile *projectiles;
    int32_t count;
    float horizon;

    lobi_tier tiers[LOBI_MAX_TIERS]; /* the smallest bounds first */
    int32_t tier_count, oversize_cell;
    int32_t *starts;    /* each cell's first slot, and then the total number of slots */
    lobi_sieve_job job; /* each query copies this and sets the probe; `until` is the latest end of any flight */
    lobi_sieve *sieve;
} lobi_grid;

/* Returns the cell that holds a coordinate. Coordinates outside the grid belong to the cells at its edge. */
static inline int32_t lobi_cell_of(const lobi_grid_axis *axis, float coordinate)
{
    const float cell = (coordinate - axis->low) * axis->cells_per_unit;
    const float last = (float)(axis->cells - 1);
    const float not_below = cell > 0 ? cell : 0;
    return (int32_t)(not_below < last ? not_below : last);
}

/* Returns the index of the projectile in a slot. */
static inline int32_t lobi_index_in_slot(const lobi_grid *grid, int32_t slot)
{
    return grid->job.blocks[(uint32_t)slot / LOBI_BLOCK].indices[(uint32_t)slot % LOBI_BLOCK];
}

/* Returns the most cells that lobi_fit_grid makes for this many projectiles. */
static inline int32_t lobi_max_grid_cells(int32_t count) { return count / 2 + LOBI_MAX_TIERS; }

/* Chooses the axes and tiers of an empty grid, from a sample of its projectiles. The choice affects only speed. */
void lobi_fit_grid(lobi_grid *grid);

#endif
