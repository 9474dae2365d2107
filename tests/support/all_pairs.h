/* What a scan must answer, on every back end: lob_impact on every pair. It needs no cmocka, so it runs anywhere. */
#ifndef TESTS_ALL_PAIRS_H
#define TESTS_ALL_PAIRS_H

#include "../../src/scan/grid.h"

#include "random.h"

#include <stdlib.h>

static inline int by_time_then_index(const void *first, const void *second)
{
    const lob_scan_hit *a = first;
    const lob_scan_hit *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time) : a->index - b->index;
}

/* Returns the number of hits, or -1 if any back end disagrees. */
static inline int32_t compare_with_all_pairs(const lob_scan *scan, const lob_projectile *projectiles, int32_t count,
                                             float horizon, const lob_collider *agent, float reach, uint32_t ignore,
                                             int32_t capacity)
{
    lob_scan_hit *expected = calloc((size_t)count + (size_t)capacity + 1, sizeof *expected);
    lob_scan_hit *hits = expected + count + 1;
    lob_collider grown = *agent;
    grown.shape.radius = fminf(grown.shape.radius + reach, FLT_MAX);
    int32_t total = 0;
    for (int32_t i = 0; i < count; ++i) {
        const lob_hit hit = lob_impact(&projectiles[i], &grown, horizon);
        if (hit.status == LOB_OK && (projectiles[i].layers & ignore) == 0) {
            expected[total++] = (lob_scan_hit){i, hit.time};
        }
    }
    qsort(expected, (size_t)total, sizeof *expected, by_time_then_index);
    bool agree = true;
    for (int32_t i = lobi_best_back_end(); i >= 0 && scan->grid != NULL; --i) {
        ((lobi_grid *)scan->grid)->sieve = lobi_sieve_for(i);
        const lob_list list = lob_scan_query(scan, agent, reach, ignore, hits, capacity);
        agree = agree && list.status == (total > 0) && list.total == total &&
                list.count == (total < capacity ? total : capacity);
        for (int32_t k = 0; agree && k < list.count; ++k) {
            agree = by_time_then_index(&hits[k], &expected[k]) == 0;
        }
    }
    free(expected);
    return agree ? total : -1;
}

#endif
