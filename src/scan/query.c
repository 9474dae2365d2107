/* Reads the grid's nearby rows through the sieve, and asks lob_impact about what passes. */
#include "query.h"

enum { MAX_WAITING = 32, PREFETCHED = 2048, CACHE_LINE = 64 };

typedef struct hit_query {
    const lobi_grid *grid;
    lob_collider grown;
    lobi_soonest found;
} hit_query;

typedef struct scan_query {
    const lobi_grid *grid;
    uint32_t ignore_layers;
    lobi_sieve_job job;
    lobi_visitor *visit;
    void *context;
    int32_t *waiting; /* projectiles that have passed the sieve, and are on their way into the cache */
    int32_t waiting_count;
} scan_query;

static bool is_later(lob_scan_hit a, lob_scan_hit b) { return a.time != b.time ? a.time > b.time : a.index > b.index; }

static void replace_top(lob_scan_hit *heap, int32_t count, lob_scan_hit hit)
{
    int32_t place = 0;
    for (int32_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && is_later(heap[child + 1], heap[child]);
        if (!is_later(heap[child], hit)) {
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
        for (; place > 0 && is_later(hit, found->hits[(place - 1) / 2]); place = (place - 1) / 2) {
            found->hits[place] = found->hits[(place - 1) / 2];
        }
        found->hits[place] = hit;
    } else if (found->count > 0 && is_later(found->hits[0], hit)) {
        replace_top(found->hits, found->count, hit);
    }
}

static void sort_heap(lob_scan_hit *heap, int32_t count)
{
    for (int32_t last = count - 1; last > 0; --last) {
        const lob_scan_hit latest = heap[0];
        replace_top(heap, last, heap[last]);
        heap[last] = latest;
    }
}

static void test_exactly(void *context, int32_t index)
{
    hit_query *q = context;
    const lob_hit hit = lob_impact(&q->grid->projectiles[index], &q->grown, q->grid->horizon);
    if (hit.status == LOB_OK) {
        lobi_keep_if_soon(&q->found, (lob_scan_hit){index, hit.time});
    }
}

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) (void)(address)
#endif

static void test_projectile(const scan_query *q, int32_t index)
{
    if ((q->grid->projectiles[index].layers & q->ignore_layers) == 0) {
        q->visit(q->context, index);
    }
}

static void test_waiting(scan_query *q)
{
    for (int32_t i = 0; i < q->waiting_count; ++i) {
        test_projectile(q, q->waiting[i]);
    }
    q->waiting_count = 0;
}

static void test_cells(scan_query *q, int32_t first, int32_t last)
{
    const int32_t end = q->grid->starts[last + 1];
    for (int32_t begin = q->grid->starts[first]; begin < end; begin += LOBI_SIEVE_BATCH) {
        int32_t *passed = &q->waiting[q->waiting_count];
        const int32_t count =
            q->grid->sieve(&q->job, begin, end - begin > LOBI_SIEVE_BATCH ? begin + LOBI_SIEVE_BATCH : end, passed);
        for (int32_t i = 0; i < count; ++i) {
            passed[i] = *lobi_index_in(q->grid, passed[i]);
            PREFETCH(&q->grid->projectiles[passed[i]]);
            PREFETCH(&q->grid->projectiles[passed[i]].layers);
        }
        q->waiting_count += count;
        if (q->waiting_count >= MAX_WAITING) {
            test_waiting(q);
        }
    }
}

/* Rows lie far apart in memory. Asking for them all first lets their cache misses overlap. */
static void prefetch_cells(const lobi_grid *grid, int32_t first, int32_t last)
{
    const char *begin = (const char *)&grid->job.blocks[grid->starts[first] / LOBI_BLOCK];
    const char *end = (const char *)&grid->job.blocks[grid->starts[last + 1] / LOBI_BLOCK + 1];
    for (ptrdiff_t offset = 0; offset < end - begin && offset < PREFETCHED; offset += CACHE_LINE) {
        PREFETCH(begin + offset);
    }
}

static int32_t furthest_cell(const lobi_axis *axis, int32_t world, const lobi_bounds *bounds, float side)
{
    return lobi_cell_of(axis, bounds->middle[world] + side * (bounds->half[world] + axis->half_most));
}

static void test_tier(scan_query *q, const lobi_tier *tier, const lobi_bounds *bounds)
{
    const lobi_grid *grid = q->grid;
    const int32_t first = tier->first_cell + furthest_cell(&tier->along, grid->job.along, bounds, -1);
    const int32_t last = tier->first_cell + furthest_cell(&tier->along, grid->job.along, bounds, 1);
    const int32_t first_row = furthest_cell(&tier->across, grid->job.across, bounds, -1);
    const int32_t last_row = furthest_cell(&tier->across, grid->job.across, bounds, 1);
    for (int32_t row = first_row; row <= last_row; ++row) {
        prefetch_cells(grid, row * tier->along.cells + first, row * tier->along.cells + last);
    }
    for (int32_t row = first_row; row <= last_row; ++row) {
        test_cells(q, row * tier->along.cells + first, row * tier->along.cells + last);
    }
}

void lobi_scan_along(const lobi_grid *grid, lobi_curve curve, lobi_window window, double radius, uint32_t ignore_layers,
                     lobi_visitor *visit, void *context)
{
    int32_t waiting[MAX_WAITING + LOBI_SIEVE_BATCH];
    scan_query query = {grid, ignore_layers, grid->job, visit, context, waiting, 0};
    scan_query *q = &query;
    const int32_t oversize = grid->oversize_cell;
    const double until = lobi_max(lobi_min(window.until, (double)grid->job.duration), window.from);
    const lobi_bounds bounds = lobi_bounds_of(curve, radius, window.from, until - window.from);
    if (!bounds.fits) {
        for (int32_t slot = 0; slot < grid->starts[oversize + 1]; ++slot) {
            test_projectile(q, *lobi_index_in(grid, slot));
        }
        return;
    }
    lobi_aim_sieve(&q->job, &bounds, (lobi_window){window.from, until});
    for (int32_t i = 0; i < grid->tier_count; ++i) {
        test_tier(q, &grid->tiers[i], &bounds);
    }
    test_cells(q, oversize, oversize);
    test_waiting(q);
}

lob_list lob_scan_query(const lob_scan *scan, const lob_collider *collider, float reach, uint32_t ignore_layers,
                        lob_scan_hit *hits, int32_t capacity)
{
    const lob_status status =
        lobi_both(lobi_both(scan != NULL ? scan->refusal : LOB_BAD_ARGUMENT, lobi_check_collider(collider)),
                  lobi_both(lobi_check_limit(reach), lobi_check_array(hits, capacity)));
    if (status < 0 || scan->grid == NULL) {
        return lobi_no_list(lobi_both(status, LOB_NONE));
    }
    hit_query q = {scan->grid, *collider, {hits, capacity, 0, 0}};
    q.grown.shape.radius = (float)lobi_limit(collider->shape.radius + reach);
    lobi_scan_along(q.grid, lobi_curve_of(&collider->body), (lobi_window){0, LOBI_FLOAT_MAX},
                    lobi_bounding_radius(&q.grown.shape), ignore_layers, test_exactly, &q);
    sort_heap(hits, q.found.count);
    return (lob_list){q.found.total > 0 ? LOB_OK : LOB_NONE, q.found.count, q.found.total};
}
