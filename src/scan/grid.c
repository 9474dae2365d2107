/* Fits the grid to the bulk of a sample, so that a few huge or far-off projectiles cannot spoil it. */
#include "grid.h"

enum { SAMPLE = 48 };

/* Ascending. */
typedef struct sorted_sample {
    float values[SAMPLE];
    int32_t count;
} sorted_sample;

static void insert_sorted(sorted_sample *sorted, float value)
{
    int32_t place = sorted->count++;
    for (; place > 0 && sorted->values[place - 1] > value; --place) {
        sorted->values[place] = sorted->values[place - 1];
    }
    sorted->values[place] = value;
}

/* The values a tenth of the way in from either end. */
static double low_of(const sorted_sample *sorted) { return (double)sorted->values[sorted->count / 10]; }

static double high_of(const sorted_sample *sorted)
{
    return (double)sorted->values[sorted->count - 1 - sorted->count / 10];
}

static double span_of(const sorted_sample *sorted) { return 1.4 * (high_of(sorted) - low_of(sorted)); }

static lobi_axis axis_of(int32_t world, const sorted_sample *middles, double half, double cell_size, double most_cells)
{
    const double span = lobi_max(span_of(middles), cell_size);
    const int32_t cells = (int32_t)lobi_clamp(span / cell_size, 1, most_cells);
    const double low = 0.5 * (low_of(middles) + high_of(middles) - span);
    return (lobi_axis){world, cells, (float)low, (float)(cells / span), (float)lobi_max(2 * half, span / cells), 0};
}

static void take_sample(const lobi_grid *grid, int32_t count, sorted_sample *middles, sorted_sample *halves)
{
    const int32_t taken = count < SAMPLE ? count : SAMPLE;
    for (int32_t i = 0; i < taken; ++i) {
        /* The offset keeps a pattern in the array from matching the stride. */
        const lob_projectile *projectile = &grid->projectiles[i * count / taken + i % (count / taken)];
        if (lobi_check_projectile(projectile) < 0) {
            continue;
        }
        const double duration = lobi_flight(projectile, 0, (double)grid->horizon).until;
        const lobi_bounds bounds = lobi_bounds_of(&projectile->body, (double)projectile->radius, 0, fabs(duration));
        for (int32_t axis = 0; axis < 3 && duration >= 0 && bounds.fits; ++axis) {
            insert_sorted(&middles[axis], bounds.middle[axis]);
            insert_sorted(&halves[axis], bounds.half[axis]);
        }
    }
}

void lobi_lay_out(lobi_grid *grid, int32_t count)
{
    sorted_sample middles[3] = {{.count = 0}};
    sorted_sample halves[3] = {{.count = 0}};
    take_sample(grid, count, middles, halves);
    if (middles[0].count == 0) {
        grid->along = grid->across = (lobi_axis){.cells = 1};
        return;
    }
    int32_t thinnest = 0;
    for (int32_t axis = 1; axis < 3; ++axis) {
        thinnest = span_of(&middles[axis]) < span_of(&middles[thinnest]) ? axis : thinnest;
    }
    /* Each row that a query reads costs a call, so rows are tall. Narrow cells within a row cost nothing. */
    const int32_t across = (thinnest + 1) % 3;
    const int32_t along = (thinnest + 2) % 3;
    const int32_t most = lobi_most_cells(count);
    const double half = lobi_max(high_of(&halves[across]), high_of(&halves[along]));
    grid->across = axis_of(across, &middles[across], half, half, lobi_sqrt(0.5 * most + 1));
    const int32_t most_in_row = most / grid->across.cells;
    grid->along = axis_of(along, &middles[along], half, half / 4, most_in_row);
}
