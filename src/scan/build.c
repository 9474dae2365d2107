/* lob_scan_build: builds the grid in the caller's memory, and sorts the projectiles into its cells by counting sort. */
#include "grid.h"

enum { SCAN_ALIGNMENT = 64, NO_CELL = -1 };

/* A projectile's bounding sphere and its cell, before it is sorted into a slot. */
typedef struct slot_entry {
    float fields[LOBI_FIELDS];
    int32_t cell;
} slot_entry;

/* Byte offsets of the arrays from the aligned start of the memory, which holds the lobi_grid itself. */
typedef struct scan_layout {
    size_t starts, blocks, entries, end;
} scan_layout;

static size_t align_scan_size(size_t size) { return (size + SCAN_ALIGNMENT - 1) / SCAN_ALIGNMENT * SCAN_ALIGNMENT; }

static scan_layout scan_layout_for(int32_t count)
{
    scan_layout layout;
    layout.starts = align_scan_size(sizeof(lobi_grid));
    layout.blocks = layout.starts + align_scan_size(((size_t)lobi_max_grid_cells(count) + 3) * sizeof(int32_t));
    layout.entries = layout.blocks + ((size_t)count / LOBI_BLOCK + 1) * sizeof(lobi_block);
    layout.end = layout.entries + (size_t)count * sizeof(slot_entry);
    return layout;
}

size_t lob_scan_size(int32_t count)
{
    return count < 0 || count > LOB_SCAN_MAX_COUNT ? 0 : scan_layout_for(count).end + SCAN_ALIGNMENT;
}

static float larger_float(float a, float b) { return a > b ? a : b; }

/* Returns the cell for these bounds, in the first tier that accepts them. Updates that tier's largest half sizes. */
static int32_t assign_cell(lobi_grid *grid, const lobi_bounds *bounds)
{
    const float along = bounds->half_size[grid->job.along];
    const float across = bounds->half_size[grid->job.across];
    lobi_tier *tier = grid->tiers;
    while (tier < grid->tiers + grid->tier_count && larger_float(along, across) > tier->half_limit) {
        ++tier;
    }
    if (tier == grid->tiers + grid->tier_count) {
        return grid->oversize_cell;
    }
    /* This is rarely true, so a branch is faster than a store that the next projectile would have to wait for. */
    if (along > tier->along.max_half || across > tier->across.max_half) {
        tier->along.max_half = larger_float(along, tier->along.max_half);
        tier->across.max_half = larger_float(across, tier->across.max_half);
    }
    return tier->first_cell + lobi_cell_of(&tier->across, bounds->middle[grid->job.across]) * tier->along.cells +
           lobi_cell_of(&tier->along, bounds->middle[grid->job.along]);
}

static void make_entry(lobi_grid *grid, const lob_projectile *projectile, slot_entry *entry)
{
    const double from = lobi_delay(projectile);
    const double duration = lobi_flight_window(projectile, 0, (double)grid->horizon).until;
    if (duration < 0) {
        entry->cell = NO_CELL;
        return;
    }
    const lobi_bounds bounds = lobi_bounds_of_shot(projectile, projectile->radius + projectile->blast, duration);
    if (!bounds.fits) {
        *entry = (slot_entry){.fields[LOBI_RADIUS] = lobi_slot_radii(&bounds, &grid->job), .cell = grid->oversize_cell};
        return;
    }
    /* Copy float by float: a wider load would stall until the separate stores to `bounds` had finished. */
    LOBI_UNROLL
    for (int32_t field = 0; field < LOBI_RADIUS; ++field) {
        entry->fields[field] = bounds.fields[field];
    }
    entry->fields[LOBI_RADIUS] = lobi_slot_radii(&bounds, &grid->job);
    entry->cell = assign_cell(grid, &bounds);
    grid->job.until = larger_float((float)((from + duration) * (1 + 4 * LOBI_HALF_ULP)), grid->job.until);
}

/* Makes the entries, and returns how many projectiles are bad. Each cell's count goes in starts[cell + 2]. fill_slots
 * sums these, and uses starts[cell + 1] as the cell's cursor, which ends at the next cell's first slot. */
static int32_t make_entries(lobi_grid *grid, slot_entry *entries, int32_t count)
{
    int32_t skipped = 0;
    memset(grid->starts, 0, ((size_t)grid->oversize_cell + 3) * sizeof *grid->starts);
    for (int32_t i = 0; i < count; ++i) {
        if (lobi_check_projectile(&grid->projectiles[i]) < 0) {
            entries[i].cell = NO_CELL;
            ++skipped;
            continue;
        }
        make_entry(grid, &grid->projectiles[i], &entries[i]);
    }
    for (int32_t i = 0; i < count; ++i) {
        grid->starts[entries[i].cell + 2] += entries[i].cell != NO_CELL;
    }
    return skipped;
}

static void fill_slots(const lobi_grid *grid, const slot_entry *entries, int32_t count)
{
    const int32_t last = grid->oversize_cell + 2;
    for (int32_t cell = 1; cell <= last; ++cell) {
        grid->starts[cell] += grid->starts[cell - 1];
    }
    /* Zero the last block, because the sieve also reads its unused slots. */
    grid->job.blocks[grid->starts[last] / LOBI_BLOCK] = (lobi_block){.indices = {0}};
    for (int32_t i = 0; i < count; ++i) {
        if (entries[i].cell != NO_CELL) {
            const uint32_t slot = (uint32_t)grid->starts[entries[i].cell + 1]++;
            lobi_block *block = &grid->job.blocks[slot / LOBI_BLOCK];
            for (int32_t field = 0; field < LOBI_FIELDS; ++field) {
                block->fields[field][slot % LOBI_BLOCK] = entries[i].fields[field];
            }
            block->indices[slot % LOBI_BLOCK] = i;
        }
    }
}

static lob_status check_build(const void *memory, size_t size, const lob_projectile *projectiles, int32_t count,
                              float horizon)
{
    const lob_status status = lobi_first_error(lobi_check_array(projectiles, count), lobi_check_limit(horizon));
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
    *scan = (lob_scan){.count = status < 0 ? 0 : count, .refusal = lobi_first_error(status, LOB_NONE)};
    if (status < 0 || count == 0) {
        return status;
    }
    const scan_layout layout = scan_layout_for(count);
    char *base = (char *)memory + (SCAN_ALIGNMENT - (uintptr_t)memory % SCAN_ALIGNMENT) % SCAN_ALIGNMENT;
    lobi_grid *grid = (void *)base;
    *grid = (lobi_grid){.projectiles = projectiles,
                        .count = count,
                        .horizon = (float)lobi_limit(horizon),
                        .starts = (void *)(base + layout.starts),
                        .job.blocks = (void *)(base + layout.blocks),
                        .sieve = lobi_sieve_for(lobi_best_back_end())};
    slot_entry *entries = (void *)(base + layout.entries);
    lobi_fit_grid(grid);

    scan->skipped = make_entries(grid, entries, count);
    fill_slots(grid, entries, count);
    scan->grid = grid;
    return LOB_OK;
}
