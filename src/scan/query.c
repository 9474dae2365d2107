/* Queries the scan. The broad phase sieves the grid's nearby rows, and the narrow phase is lob_impact. */
#include "query.h"

/* Projectiles that pass the sieve are prefetched, and visited once MAX_WAITING are queued, so that their cache misses
 * overlap. At most PREFETCH_BYTES of each row are prefetched; more could evict what the other rows fetched. */
enum { MAX_WAITING = 32, PREFETCH_BYTES = 2048, CACHE_LINE = 64 };

typedef struct hit_query {
    const lobi_grid *grid;
    lob_collider grown; /* with the query's reach added to its radius */
    lobi_soonest found;
} hit_query;

typedef struct scan_query {
    const lobi_grid *grid;
    uint32_t ignore_layers;
    lobi_sieve_job job;
    lobi_visit_fn *visit;
    void *context;
    int32_t *waiting; /* the queue of projectiles that have passed the sieve */
    int32_t waiting_count;
} scan_query;

static bool hits_later(lob_scan_hit a, lob_scan_hit b)
{
    return a.time != b.time ? a.time > b.time : a.index > b.index;
}

static void replace_heap_top(lob_scan_hit *heap, int32_t count, lob_scan_hit hit)
{
    int32_t place = 0;
    for (int32_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && hits_later(heap[child + 1], heap[child]);
        if (!hits_later(heap[child], hit)) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = hit;
}

void lobi_keep_if_soon(lobi_soonest *found, lob_scan_hit hit)
{
    ++found->total;
    if (found->count < found->capacity) {
        int32_t place = found->count++;
        for (; place > 0 && hits_later(hit, found->hits[(place - 1) / 2]); place = (place - 1) / 2) {
            found->hits[place] = found->hits[(place - 1) / 2];
        }
        found->hits[place] = hit;
    } else if (found->count > 0 && hits_later(found->hits[0], hit)) {
        replace_heap_top(found->hits, found->count, hit);
    }
}

static void sort_heap(lob_scan_hit *heap, int32_t count)
{
    for (int32_t last = count - 1; last > 0; --last) {
        const lob_scan_hit latest = heap[0];
        replace_heap_top(heap, last, heap[last]);
        heap[last] = latest;
    }
}

static void record_exact_hit(void *context, int32_t index)
{
    hit_query *query = context;
    const lob_hit hit = lob_impact(&query->grid->projectiles[index], &query->grown, query->grid->horizon);
    if (hit.status == LOB_OK) {
        lobi_keep_if_soon(&query->found, (lob_scan_hit){index, hit.time});
    }
}

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) (void)(address)
#endif

static void visit_unless_ignored(const scan_query *query, int32_t index)
{
    if ((query->grid->projectiles[index].layers & query->ignore_layers) == 0) {
        query->visit(query->context, index);
    }
}

static void visit_waiting(scan_query *query)
{
    for (int32_t i = 0; i < query->waiting_count; ++i) {
        visit_unless_ignored(query, query->waiting[i]);
    }
    query->waiting_count = 0;
}

static void sieve_cells(scan_query *query, int32_t first, int32_t last)
{
    const int32_t end = query->grid->starts[last + 1];
    for (int32_t begin = query->grid->starts[first]; begin < end; begin += LOBI_SIEVE_BATCH) {
        int32_t *passed = &query->waiting[query->waiting_count];
        const int32_t count = query->grid->sieve(
            &query->job, begin, end - begin > LOBI_SIEVE_BATCH ? begin + LOBI_SIEVE_BATCH : end, passed);
        for (int32_t i = 0; i < count; ++i) {
            passed[i] = lobi_index_in_slot(query->grid, passed[i]);
            PREFETCH(&query->grid->projectiles[passed[i]]);
            PREFETCH(&query->grid->projectiles[passed[i]].layers);
        }
        query->waiting_count += count;
        if (query->waiting_count >= MAX_WAITING) {
            visit_waiting(query);
        }
    }
}

/* Rows lie far apart in memory, so prefetching all of them before sieving any lets their cache misses overlap. */
static void prefetch_cells(const lobi_grid *grid, int32_t first, int32_t last)
{
    const char *begin = (const char *)&grid->job.blocks[grid->starts[first] / LOBI_BLOCK];
    const char *end = (const char *)&grid->job.blocks[grid->starts[last + 1] / LOBI_BLOCK + 1];
    for (ptrdiff_t offset = 0; offset < end - begin && offset < PREFETCH_BYTES; offset += CACHE_LINE) {
        PREFETCH(begin + offset);
    }
}

/* Returns the first (`side` -1) or last (`side` 1) cell on an axis whose projectiles can overlap the bounds' box. */
static int32_t furthest_cell(const lobi_grid_axis *axis, int32_t world_axis, const lobi_bounds *bounds, float side)
{
    return lobi_cell_of(axis, bounds->middle[world_axis] + side * (bounds->half_size[world_axis] + axis->max_half));
}

static void sieve_tier(scan_query *query, const lobi_tier *tier, const lobi_bounds *bounds)
{
    const lobi_grid *grid = query->grid;
    const int32_t first = tier->first_cell + furthest_cell(&tier->along, grid->job.along, bounds, -1);
    const int32_t last = tier->first_cell + furthest_cell(&tier->along, grid->job.along, bounds, 1);
    const int32_t first_row = furthest_cell(&tier->across, grid->job.across, bounds, -1);
    const int32_t last_row = furthest_cell(&tier->across, grid->job.across, bounds, 1);
    for (int32_t row = first_row; row <= last_row; ++row) {
        prefetch_cells(grid, row * tier->along.cells + first, row * tier->along.cells + last);
    }
    for (int32_t row = first_row; row <= last_row; ++row) {
        sieve_cells(query, row * tier->along.cells + first, row * tier->along.cells + last);
    }
}

void lobi_scan_along(const lobi_grid *grid, lobi_curve curve, lobi_window window, double radius, uint32_t ignore_layers,
                     lobi_visit_fn *visit, void *context)
{
    int32_t waiting[MAX_WAITING + LOBI_SIEVE_BATCH];
    scan_query query = {grid, ignore_layers, grid->job, visit, context, waiting, 0};
    const int32_t oversize = grid->oversize_cell;
    const double until = lobi_max(lobi_min(window.until, (double)grid->job.until), window.from);
    const lobi_bounds bounds = lobi_bounds_of(curve, radius, window.from, until - window.from);
    if (!bounds.fits) { /* too large for the sieve, so visit every projectile */
        for (int32_t slot = 0; slot < grid->starts[oversize + 1]; ++slot) {
            visit_unless_ignored(&query, lobi_index_in_slot(grid, slot));
        }
        return;
    }
    lobi_set_sieve_probe(&query.job, &bounds, (lobi_window){window.from, until});
    for (int32_t i = 0; i < grid->tier_count; ++i) {
        sieve_tier(&query, &grid->tiers[i], &bounds);
    }
    sieve_cells(&query, oversize, oversize);
    visit_waiting(&query);
}

lob_list lob_scan_query(const lob_scan *scan, const lob_collider *collider, float reach, uint32_t ignore_layers,
                        lob_scan_hit *hits, int32_t capacity)
{
    const lob_status status = lobi_first_error(
        lobi_first_error(scan != NULL ? scan->refusal : LOB_BAD_ARGUMENT, lobi_check_collider(collider)),
        lobi_first_error(lobi_check_limit(reach), lobi_check_array(hits, capacity)));
    if (status < 0 || scan->grid == NULL) {
        return lobi_no_list(lobi_first_error(status, LOB_NONE));
    }
    hit_query query = {scan->grid, *collider, {hits, capacity, 0, 0}};
    query.grown.shape.radius = (float)lobi_limit(collider->shape.radius + reach);
    lobi_scan_along(query.grid, lobi_curve_of(&collider->body), (lobi_window){0, LOBI_FLOAT_MAX},
                    lobi_bounding_radius(&query.grown.shape), ignore_layers, record_exact_hit, &query);
    sort_heap(hits, query.found.count);
    return (lob_list){query.found.total > 0 ? LOB_OK : LOB_NONE, query.found.count, query.found.total};
}
