/* Fits the tiers to a sample, so that neither fast shots nor a few far-off ones spoil the grid of the rest. */
#include "grid.h"

enum { SAMPLE = 48 };

/* A query sieves this many projectiles in about the time that it takes to read a grid. So a scan of no more has no
 * tiers, and a smaller sample chooses its axes. */
enum { MAX_WITHOUT_GRID = 384, SMALL_SAMPLE = 6 };

/* One more tier costs a query about as much as this many slots do. */
#define TIER_COST 200

/* A tier also holds bounds that are this much larger than its largest in the sample; the last, much larger. */
#define TIER_SLACK 1.05
#define LAST_TIER_SLACK 2

/* A row that a query reads costs about as much as this many slots do. */
#define ROW_COST 24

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

typedef struct scene_sample {
    lobi_bounds bounds[SAMPLE];
    sorted_sample middles[3];
    sorted_sample halves; /* the greater of each one's two half sizes */
    int32_t projectiles;  /* in the whole scene */
} scene_sample;

static void take_sample(const lobi_grid *grid, int32_t count, scene_sample *sample)
{
    const int32_t taken = count > MAX_WITHOUT_GRID ? SAMPLE : count < SMALL_SAMPLE ? count : SMALL_SAMPLE;
    sample->projectiles = count;
    sample->middles[0].count = sample->middles[1].count = sample->middles[2].count = sample->halves.count = 0;
    for (int32_t i = 0; i < taken; ++i) {
        /* The offset keeps a pattern in the array from matching the stride. */
        const lob_projectile *projectile = &grid->projectiles[i * count / taken + i % (count / taken)];
        if (lobi_check_projectile(projectile) < 0) {
            continue;
        }
        const double duration = lobi_flight(projectile, 0, (double)grid->horizon).until;
        const lobi_bounds bounds =
            lobi_bounds_of_shot(projectile, projectile->radius + projectile->blast, fabs(duration));
        sample->bounds[sample->middles[0].count] = bounds;
        for (int32_t axis = 0; axis < 3 && duration >= 0 && bounds.fits; ++axis) {
            insert_sorted(&sample->middles[axis], bounds.middle[axis]);
        }
    }
}

/* The fraction of an axis that a query reads, in a tier with this half size. */
static double fraction_read(const sorted_sample *middles, double half)
{
    return 2 * half / (span_of(middles) + 2 * half);
}

static double slots_read(const lobi_grid *grid, const scene_sample *sample, int32_t sampled, double half)
{
    return (double)sample->projectiles * sampled / sample->halves.count *
           fraction_read(&sample->middles[grid->job.along], half) *
           fraction_read(&sample->middles[grid->job.across], half);
}

/* Of the `end` smallest bounds, how many are best given a tier of their own; or 0. */
static int32_t best_split(const lobi_grid *grid, const scene_sample *sample, int32_t end)
{
    const float *halves = sample->halves.values;
    int32_t best = 0;
    double most = TIER_COST;
    for (int32_t split = 1; split < end; ++split) {
        const double saved = slots_read(grid, sample, split, (double)halves[end - 1]) -
                             slots_read(grid, sample, split, TIER_SLACK * (double)halves[split - 1]);
        best = saved > most ? split : best;
        most = lobi_max(saved, most);
    }
    return best;
}

static lobi_axis axis_of(const sorted_sample *middles, double half, double cell_size, double most_cells)
{
    const double span = span_of(middles) + half;
    const int32_t cells = (int32_t)lobi_clamp(span / cell_size, 1, most_cells);
    return (lobi_axis){cells, (float)(0.5 * (low_of(middles) + high_of(middles) - span)), (float)(cells / span), 0};
}

/* For the sample's bounds from `begin` to before `end`. A query reads part of a row too many at each end, so the more
 * slots it reads, the more rows pay. Narrow cells within a row cost nothing. */
static lobi_tier tier_of(const lobi_grid *grid, const scene_sample *sample, int32_t begin, int32_t end)
{
    const double half = (double)sample->halves.values[end - 1];
    const int32_t most = 1 + (int32_t)((int64_t)(sample->projectiles / 2) * (end - begin) / sample->halves.count);
    const double rows_read = lobi_max(lobi_sqrt(slots_read(grid, sample, end - begin, half) / ROW_COST), 1);
    lobi_tier tier = {
        .across = axis_of(&sample->middles[grid->job.across], half, 2 * half / rows_read, lobi_sqrt(0.5 * most + 1))};
    const int32_t most_in_row = most / tier.across.cells;
    tier.along = axis_of(&sample->middles[grid->job.along], half, half / 6, most_in_row);
    const double cell_size = 1 / (double)tier.across.cells_per_unit;
    tier.half_limit =
        (float)(end < sample->halves.count ? TIER_SLACK * half : lobi_max(LAST_TIER_SLACK * half, cell_size));
    return tier;
}

static void add_tiers(lobi_grid *grid, const scene_sample *sample)
{
    int32_t ends[LOBI_MAX_TIERS + 1] = {sample->halves.count};
    for (; ends[grid->tier_count] > 0; ++grid->tier_count) {
        const bool has_room = grid->tier_count + 1 < LOBI_MAX_TIERS;
        ends[grid->tier_count + 1] = has_room ? best_split(grid, sample, ends[grid->tier_count]) : 0;
    }
    for (int32_t i = 0; i < grid->tier_count; ++i) {
        lobi_tier *tier = &grid->tiers[i];
        *tier = tier_of(grid, sample, ends[grid->tier_count - i], ends[grid->tier_count - i - 1]);
        tier->first_cell = grid->oversize_cell;
        grid->oversize_cell += tier->along.cells * tier->across.cells;
    }
}

void lobi_fit_grid(lobi_grid *grid, int32_t count)
{
    scene_sample sample;
    take_sample(grid, count, &sample);
    grid->tier_count = grid->oversize_cell = grid->job.along = 0;
    grid->job.across = 1;
    if (sample.middles[0].count == 0) {
        return;
    }
    int32_t thinnest = 0;
    for (int32_t axis = 1; axis < 3; ++axis) {
        thinnest = span_of(&sample.middles[axis]) < span_of(&sample.middles[thinnest]) ? axis : thinnest;
    }
    grid->job.across = (thinnest + 1) % 3;
    grid->job.along = (thinnest + 2) % 3;
    for (int32_t i = 0; i < sample.middles[0].count && count > MAX_WITHOUT_GRID; ++i) {
        const float *half = sample.bounds[i].half;
        insert_sorted(&sample.halves,
                      half[grid->job.along] > half[grid->job.across] ? half[grid->job.along] : half[grid->job.across]);
    }
    add_tiers(grid, &sample);
}
