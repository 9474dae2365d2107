/* Builds the grid in the caller's memory, by a counting sort. */
#include "../library.h"

#include "grid.h"

enum { ALIGNMENT = 64, LEFT_OUT = -1 };

/* A projectile on its way to a slot. */
typedef struct slot_entry {
    float fields[LOBI_FIELDS];
    int32_t cell;
} slot_entry;

/* Offsets from the aligned start, where the grid itself is. */
typedef struct memory_layout {
    size_t starts, blocks, entries, end;
} memory_layout;

static size_t aligned(size_t size) { return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

static memory_layout layout_for(int32_t count)
{
    memory_layout l;
    l.starts = aligned(sizeof(lobi_grid));
    l.blocks = l.starts + aligned(((size_t)lobi_most_cells(count) + 3) * sizeof(int32_t));
    l.entries = l.blocks + ((size_t)count / LOBI_BLOCK + 1) * sizeof(lobi_block);
    l.end = l.entries + (size_t)count * sizeof(slot_entry);
    return l;
}

size_t lob_scan_size(int32_t count)
{
    return count < 0 || count > LOB_SCAN_MAX_COUNT ? 0 : layout_for(count).end + ALIGNMENT;
}

static float larger(float a, float b) { return a > b ? a : b; }

static int32_t place_bounds(lobi_grid *grid, const lobi_bounds *bounds)
{
    const float along = bounds->half[grid->job.along];
    const float across = bounds->half[grid->job.across];
    lobi_tier *tier = grid->tiers;
    while (tier < grid->tiers + grid->tier_count && larger(along, across) > tier->half_limit) {
        ++tier;
    }
    if (tier == grid->tiers + grid->tier_count) {
        return grid->oversize_cell;
    }
    if (along > tier->along.half_most || across > tier->across.half_most) { /* seldom, so the next need not wait */
        tier->along.half_most = larger(along, tier->along.half_most);
        tier->across.half_most = larger(across, tier->across.half_most);
    }
    return tier->first_cell + lobi_cell_of(&tier->across, bounds->middle[grid->job.across]) * tier->along.cells +
           lobi_cell_of(&tier->along, bounds->middle[grid->job.along]);
}

static void make_entry(lobi_grid *grid, const lob_projectile *projectile, slot_entry *made)
{
    const double from = lobi_delay(projectile);
    const double duration = lobi_flight(projectile, 0, (double)grid->horizon).until;
    if (duration < 0) {
        made->cell = LEFT_OUT;
        return;
    }
    const lobi_bounds bounds = lobi_bounds_of_shot(projectile, projectile->radius + projectile->blast, duration);
    if (!bounds.fits) {
        *made = (slot_entry){.fields[LOBI_RADIUS] = lobi_slot_radii(&bounds, &grid->job), .cell = grid->oversize_cell};
        return;
    }
    /* A block copy would wait for the single floats to be stored first. */
    LOBI_UNROLL
    for (int32_t field = 0; field < LOBI_RADIUS; ++field) {
        made->fields[field] = bounds.fields[field];
    }
    made->fields[LOBI_RADIUS] = lobi_slot_radii(&bounds, &grid->job);
    made->cell = place_bounds(grid, &bounds);
    grid->job.duration = larger((float)((from + duration) * (1 + 4 * LOBI_HALF_ULP)), grid->job.duration);
}

/* Counts each cell two places up, so that summing and then filling leaves `starts` as it should be.
 * Returns how many projectiles are bad. */
static int32_t make_entries(lobi_grid *grid, slot_entry *entries, int32_t count)
{
    int32_t skipped = 0;
    memset(grid->starts, 0, ((size_t)grid->oversize_cell + 3) * sizeof *grid->starts);
    for (int32_t i = 0; i < count; ++i) {
        if (lobi_check_projectile(&grid->projectiles[i]) < 0) {
            entries[i].cell = LEFT_OUT;
            ++skipped;
            continue;
        }
        make_entry(grid, &grid->projectiles[i], &entries[i]);
    }
    for (int32_t i = 0; i < count; ++i) {
        grid->starts[entries[i].cell + 2] += entries[i].cell != LEFT_OUT;
    }
    return skipped;
}

static void fill_slots(const lobi_grid *grid, const slot_entry *entries, int32_t count)
{
    const int32_t last = grid->oversize_cell + 2;
    for (int32_t cell = 1; cell <= last; ++cell) {
        grid->starts[cell] += grid->starts[cell - 1];
    }
    /* The sieve reads the last block whole. */
    grid->job.blocks[grid->starts[last] / LOBI_BLOCK] = (lobi_block){.indices = {0}};
    for (int32_t i = 0; i < count; ++i) {
        if (entries[i].cell != LEFT_OUT) {
            const uint32_t slot = (uint32_t)grid->starts[entries[i].cell + 1]++;
            lobi_block *block = &grid->job.blocks[slot / LOBI_BLOCK];
            for (int32_t field = 0; field < LOBI_FIELDS; ++field) {
                block->fields[field][slot % LOBI_BLOCK] = entries[i].fields[field];
            }
            block->indices[slot % LOBI_BLOCK] = i;
        }
    }
}

static lobi_grid *empty_grid(char *base, const memory_layout *l, const lob_projectile *projectiles, int32_t count,
                             float horizon)
{
    lobi_grid *grid = (void *)base;
    *grid = (lobi_grid){.projectiles = projectiles,
                        .count = count,
                        .horizon = (float)lobi_limit(horizon),
                        .starts = (void *)(base + l->starts),
                        .job.blocks = (void *)(base + l->blocks),
                        .sieve = lobi_sieve_for(lobi_best_back_end())};
    return grid;
}

static lob_status check_build(const void *memory, size_t size, const lob_projectile *projectiles, int32_t count,
                              float horizon)
{
    const lob_status status = lobi_both(lobi_check_array(projectiles, count), lobi_check_limit(horizon));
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
    *scan = (lob_scan){.refusal = lobi_both(status, LOB_NONE)};
    if (status < 0 || count == 0) {
        return status;
    }
    const memory_layout l = layout_for(count);
    char *base = (char *)memory + (ALIGNMENT - (uintptr_t)memory % ALIGNMENT) % ALIGNMENT;
    lobi_grid *grid = empty_grid(base, &l, projectiles, count, horizon);
    slot_entry *entries = (void *)(base + l.entries);
    lobi_fit_grid(grid, count);

    scan->skipped = make_entries(grid, entries, count);
    fill_slots(grid, entries, count);
    scan->grid = grid;
    return LOB_OK;
}
