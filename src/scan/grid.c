/* Fits the grid's tiers to a sample of the projectiles, by a cost model of a query. It uses percentiles and splits the
 * sample greedily by size, so that neither fast shots nor a few distant ones spoil the grid for the rest. */
#include "grid.h"

/* A larger sample would fit the grid better, but costs stack, and quadratic time to sort. */
enum { GRID_SAMPLE = 48 };

/* Sieving this many projectiles takes about as long as reading a grid. So a scan with no more than this has no tiers,
 * and takes a small sample, only to choose its axes. */
enum { MAX_WITHOUT_GRID = 384, SMALL_SAMPLE = 6 };

/* What a query pays for each tier, and for each row that it reads, in units of one sieved slot. */
#define TIER_COST 200
#define ROW_COST 24

/* A tier accepts bounds up to this factor above its largest in the sample, since the sample misses some. The last tier
 * accepts much more, because the only place after it is the cell that every query reads. */
#define TIER_SLACK 1.05
#define LAST_TIER_SLACK 2

typedef struct sorted_sample {
    float values[GRID_SAMPLE];
    int32_t count;
} sorted_sample;

static void insert_sorted(sorted_sample *sorted, float value)
{
    LOBI_ASSERT(sorted->count < GRID_SAMPLE);
    int32_t place = sorted->count++;
    for (; place > 0 && sorted->values[place - 1] > value; --place) {
        sorted->values[place] = sorted->values[place - 1];
    }
    sorted->values[place] = value;
}

/* The 10th and 90th percentiles, which ignore outliers. */
static double sample_low(const sorted_sample *sorted) { return (double)sorted->values[sorted->count / 10]; }

static double sample_high(const sorted_sample *sorted)
{
    return (double)sorted->values[sorted->count - 1 - sorted->count / 10];
}

/* Estimates the full range from those percentiles. Uniform values need a factor of 1.25; the rest is margin. */
static double sample_range(const sorted_sample *sorted) { return 1.4 * (sample_high(sorted) - sample_low(sorted)); }

typedef struct scene_sample {
    float half_sizes[GRID_SAMPLE][3];    /* of the sampled bounds */
    sorted_sample middles[3];            /* of the same bounds, along each world axis */
    sorted_sample halves;                /* for each of the bounds, its larger half size in the grid's plane */
    const sorted_sample *along, *across; /* the middles on the grid's two axes */
    int32_t projectiles;                 /* in the whole scene */
} scene_sample;

/* Fills in the half sizes and middles, and returns how many bounds it took. It skips bad, expired and huge shots. */
static int32_t sample_projectiles(const lobi_grid *grid, scene_sample *sample)
{
    const int32_t count = grid->count;
    const int32_t tries = count > MAX_WITHOUT_GRID ? GRID_SAMPLE : count < SMALL_SAMPLE ? count : SMALL_SAMPLE;
    int32_t taken = 0;
    sample->projectiles = count;
    sample->middles[0].count = sample->middles[1].count = sample->middles[2].count = sample->halves.count = 0;
    for (int32_t i = 0; i < tries; ++i) {
        /* The second term varies the stride, so that a repeating pattern in the array cannot bias the sample. */
        const lob_projectile *projectile = &grid->projectiles[i * count / tries + i % (count / tries)];
        if (lobi_check_projectile(projectile) < 0) {
            continue;
        }
        const double duration = lobi_flight_window(projectile, 0, (double)grid->horizon).until;
        const lobi_bounds bounds =
            lobi_bounds_of_shot(projectile, projectile->radius + projectile->blast, fabs(duration));
        if (duration >= 0 && bounds.fits) {
            memcpy(sample->half_sizes[taken++], bounds.half_size, sizeof bounds.half_size);
            for (int32_t axis = 0; axis < 3; ++axis) {
                insert_sorted(&sample->middles[axis], bounds.middle[axis]);
            }
        }
    }
    return taken;
}

/* Estimates the fraction of an axis that a query reads, in a tier with this half size. */
static double fraction_read(const sorted_sample *middles, double half)
{
    return 2 * half / (sample_range(middles) + 2 * half);
}

/* Estimates how many slots a query reads in a tier that holds `sampled` of the sample's bounds. */
static double slots_read(const scene_sample *sample, int32_t sampled, double half)
{
    return (double)sample->projectiles * sampled / sample->halves.count * fraction_read(sample->along, half) *
           fraction_read(sample->across, half);
}

/* Returns how many of the `end` smallest bounds to split off as a tier of their own, or 0 if no split saves time. */
static int32_t best_tier_split(const scene_sample *sample, int32_t end)
{
    const float *halves = sample->halves.values;
    int32_t best = 0;
    double most_saved = TIER_COST;
    for (int32_t split = 1; split < end; ++split) {
        const double saved = slots_read(sample, split, (double)halves[end - 1]) -
                             slots_read(sample, split, TIER_SLACK * (double)halves[split - 1]);
        best = saved > most_saved ? split : best;
        most_saved = lobi_max(saved, most_saved);
    }
    return best;
}

static lobi_grid_axis fit_axis(const sorted_sample *middles, double half, double cell_size, double max_cells)
{
    const double span = sample_range(middles) + half;
    const int32_t cells = (int32_t)lobi_clamp(span / cell_size, 1, max_cells);
    return (lobi_grid_axis){cells, (float)(0.5 * (sample_low(middles) + sample_high(middles) - span)),
                            (float)(cells / span), 0};
}

/* Lays out the tier for the sorted sample's bounds in [begin, end). More rows fit a query's box more tightly, but each
 * costs ROW_COST, so the best number grows as the square root of the slots read. Narrow cells in a row cost nothing. */
static lobi_tier fit_tier(const scene_sample *sample, int32_t begin, int32_t end)
{
    const double half = (double)sample->halves.values[end - 1];
    const int32_t max_cells = 1 + (int32_t)((int64_t)(sample->projectiles / 2) * (end - begin) / sample->halves.count);
    const double rows_read = lobi_max(lobi_sqrt(slots_read(sample, end - begin, half) / ROW_COST), 1);
    lobi_tier tier = {.across = fit_axis(sample->across, half, 2 * half / rows_read, lobi_sqrt(0.5 * max_cells + 1))};
    const int32_t max_in_row = max_cells / tier.across.cells;
    tier.along = fit_axis(sample->along, half, half / 6, max_in_row);
    const double cell_size = 1 / (double)tier.across.cells_per_unit;
    tier.half_limit =
        (float)(end < sample->halves.count ? TIER_SLACK * half : lobi_max(LAST_TIER_SLACK * half, cell_size));
    return tier;
}

/* Keeps splitting off the smallest bounds while that saves time, then lays out the tiers from small to large. */
static void add_tiers(lobi_grid *grid, const scene_sample *sample)
{
    int32_t ends[LOBI_MAX_TIERS + 1] = {sample->halves.count};
    for (; ends[grid->tier_count] > 0; ++grid->tier_count) {
        const bool has_room = grid->tier_count + 1 < LOBI_MAX_TIERS;
        ends[grid->tier_count + 1] = has_room ? best_tier_split(sample, ends[grid->tier_count]) : 0;
    }
    for (int32_t i = 0; i < grid->tier_count; ++i) {
        lobi_tier *tier = &grid->tiers[i];
        *tier = fit_tier(sample, ends[grid->tier_count - i], ends[grid->tier_count - i - 1]);
        tier->first_cell = grid->oversize_cell;
        grid->oversize_cell += tier->along.cells * tier->across.cells;
    }
}

void lobi_fit_grid(lobi_grid *grid)
{
    LOBI_ASSERT(grid->tier_count == 0 && grid->oversize_cell == 0);
    scene_sample sample;
    const int32_t taken = sample_projectiles(grid, &sample);
    if (taken == 0) {
        grid->job.across = 1; /* any two different axes will do, and `along` is 0 */
        return;
    }
    int32_t thinnest = 0;
    for (int32_t axis = 1; axis < 3; ++axis) {
        thinnest = sample_range(&sample.middles[axis]) < sample_range(&sample.middles[thinnest]) ? axis : thinnest;
    }
    const int32_t across = grid->job.across = (thinnest + 1) % 3;
    const int32_t along = grid->job.along = (thinnest + 2) % 3;
    sample.along = &sample.middles[along];
    sample.across = &sample.middles[across];
    for (int32_t i = 0; i < taken && grid->count > MAX_WITHOUT_GRID; ++i) {
        const float *half = sample.half_sizes[i];
        insert_sorted(&sample.halves, half[along] > half[across] ? half[along] : half[across]);
    }
    add_tiers(grid, &sample);
}
