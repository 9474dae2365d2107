/* Builds the grid in the caller's memory, by a counting sort. */
#include "library.h"

#include "grid.h"

enum { ALIGNMENT = 64, LEFT_OUT = -1 };

/* A projectile on its way to a slot. */
typedef struct entry {
    float fields[LOB_DETAIL_FIELDS];
    int32_t cell;
} entry;

/* Offsets from the aligned start, where the grid itself is. */
typedef struct layout {
    size_t starts, blocks, entries, end;
} layout;

static size_t aligned(size_t size) { return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

static layout layout_for(int32_t count)
{
    layout l;
    l.starts = aligned(sizeof(lob_detail_grid));
    l.blocks = l.starts + aligned(((size_t)lob_detail_most_cells(count) + 3) * sizeof(int32_t));
    l.entries = l.blocks + ((size_t)count / LOB_DETAIL_BLOCK + 1) * sizeof(lob_detail_block);
    l.end = l.entries + (size_t)count * sizeof(entry);
    return l;
}

size_t lob_scan_size(int32_t count)
{
    return count < 0 || count > LOB_SCAN_MAX_COUNT ? 0 : layout_for(count).end + ALIGNMENT;
}

static float larger(float a, float b) { return a > b ? a : b; }

static int32_t place_sweep(lob_detail_grid *grid, const lob_detail_sweep *sweep)
{
    lob_detail_axis *along = &grid->along;
    lob_detail_axis *across = &grid->across;
    if (sweep->half[along->world] > along->half_limit || sweep->half[across->world] > across->half_limit) {
        return lob_detail_oversize_cell(grid);
    }
    along->half_most = larger(sweep->half[along->world], along->half_most);
    across->half_most = larger(sweep->half[across->world], across->half_most);
    return lob_detail_cell_of(across, sweep->middle[across->world]) * along->cells +
           lob_detail_cell_of(along, sweep->middle[along->world]);
}

static void make_entry(lob_detail_grid *grid, const lob_projectile *projectile, entry *made)
{
    const double from = lob_detail_delay(projectile);
    const double duration = lob_detail_flight(projectile, 0, (double)grid->horizon).until;
    if (duration < 0) {
        made->cell = LEFT_OUT;
        return;
    }
    const lob_detail_sweep sweep = lob_detail_sweep_of(&projectile->body, (double)projectile->radius, from, duration);
    if (!sweep.tame) { /* a sphere that every tame probe touches */
        *made = (entry){.fields[LOB_DETAIL_RADIUS] = 0x1p60f, .cell = lob_detail_oversize_cell(grid)};
        return;
    }
    /* A block copy would wait for the single floats to be stored first. */
    LOB_DETAIL_UNROLL
    for (int32_t field = 0; field < LOB_DETAIL_FIELDS; ++field) {
        made->fields[field] = sweep.fields[field];
    }
    made->cell = place_sweep(grid, &sweep);
    grid->job.duration = larger((float)((from + duration) * (1 + 0x1p-22)), grid->job.duration);
}

/* Counts each cell two places up, so that summing and then filling leaves `starts` as it should be.
 * Returns how many projectiles are bad. */
static int32_t make_entries(lob_detail_grid *grid, entry *entries, int32_t count)
{
    int32_t skipped = 0;
    memset(grid->starts, 0, ((size_t)lob_detail_oversize_cell(grid) + 3) * sizeof *grid->starts);
    for (int32_t i = 0; i < count; ++i) {
        if (lob_detail_check_projectile(&grid->projectiles[i]) < 0) {
            entries[i].cell = LEFT_OUT;
            ++skipped;
            continue;
        }
        make_entry(grid, &grid->projectiles[i], &entries[i]);
        grid->starts[entries[i].cell + 2] += entries[i].cell != LEFT_OUT;
    }
    return skipped;
}

static void fill_slots(const lob_detail_grid *grid, const entry *entries, int32_t count)
{
    const int32_t last = lob_detail_oversize_cell(grid) + 2;
    for (int32_t cell = 1; cell <= last; ++cell) {
        grid->starts[cell] += grid->starts[cell - 1];
    }
    /* The sieve reads the last block whole. */
    grid->job.blocks[grid->starts[last] / LOB_DETAIL_BLOCK] = (lob_detail_block){.indices = {0}};
    for (int32_t i = 0; i < count; ++i) {
        if (entries[i].cell != LEFT_OUT) {
            const uint32_t slot = (uint32_t)grid->starts[entries[i].cell + 1]++;
            lob_detail_block *block = &grid->job.blocks[slot / LOB_DETAIL_BLOCK];
            for (int32_t field = 0; field < LOB_DETAIL_FIELDS; ++field) {
                block->fields[field][slot % LOB_DETAIL_BLOCK] = entries[i].fields[field];
            }
            block->indices[slot % LOB_DETAIL_BLOCK] = i;
        }
    }
}

static lob_detail_grid *empty_grid(char *base, const layout *l, const lob_projectile *projectiles, float horizon)
{
    lob_detail_back_end back_ends[LOB_DETAIL_MOST_BACK_ENDS];
    lob_detail_grid *grid = (void *)base;
    *grid = (lob_detail_grid){.projectiles = projectiles,
                              .horizon = (float)lob_detail_limit(horizon),
                              .starts = (void *)(base + l->starts),
                              .job.blocks = (void *)(base + l->blocks),
                              .sieve = back_ends[lob_detail_back_ends(back_ends) - 1].sieve};
    return grid;
}

static lob_status check_build(const void *memory, size_t size, const lob_projectile *projectiles, int32_t count,
                              float horizon)
{
    const lob_status status =
        lob_detail_both(lob_detail_check_array(projectiles, count), lob_detail_check_limit(horizon));
    if (status < 0 || count == 0) {
        return status;
    }
    if (count > LOB_SCAN_MAX_COUNT || memory == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    return size < lob_scan_size(count) ? LOB_NO_ROOM : LOB_OK;
}

lob_status lob_scan_build(lob_scan *scan, void *memory, size_t size, const lob_projectile *projectiles, int32_t count,
                          float horizon)
{
    if (scan == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    const lob_status status = check_build(memory, size, projectiles, count, horizon);
    *scan = (lob_scan){.refusal = lob_detail_both(status, LOB_NONE)};
    if (status < 0 || count == 0) {
        return status;
    }
    const layout l = layout_for(count);
    char *base = (char *)memory + (ALIGNMENT - (uintptr_t)memory % ALIGNMENT) % ALIGNMENT;
    lob_detail_grid *grid = empty_grid(base, &l, projectiles, horizon);
    entry *entries = (void *)(base + l.entries);
    lob_detail_lay_out(grid, count);
    scan->skipped = make_entries(grid, entries, count);
    fill_slots(grid, entries, count);
    scan->grid = grid;
    return LOB_OK;
}
