/* Prints one hash of every public query's results, after checking each sieve back end against all pairs. */
#define LOB_LINK_CORE
#include "all_pairs.h"
#include "tour.h"

#include <inttypes.h>
#include <stdio.h>

enum { TOURS = 3000, SHOTS = 2000, AGENTS = 100 };

typedef struct hashed {
    tour base;
    rng source;
    uint64_t hash;
} hashed;

static uint32_t draw(tour *self) { return random_bits(&((hashed *)self)->source); }

/* FNV-1a, a word at a time. */
static void see_integer(tour *self, int32_t value)
{
    hashed *h = (hashed *)self;
    h->hash = (h->hash ^ (uint32_t)value) * UINT64_C(0x100000001b3);
}

static void see_floats(tour *self, const char *query, const void *floats, size_t size)
{
    (void)query;
    for (size_t offset = 0; offset < size; offset += sizeof(int32_t)) {
        int32_t bits;
        memcpy(&bits, (const char *)floats + offset, sizeof bits);
        see_integer(self, bits);
    }
}

static bool back_ends_agree(void)
{
    static lob_projectile shots[SHOTS];
    static char memory[SHOTS * 80];
    rng source = {2};
    for (int32_t i = 0; i < SHOTS; ++i) {
        shots[i].body =
            (lob_body){in_cube(&source, 60), in_cube(&source, 30), {0, i % 4 == 0 ? -10 : 0, 0}, {0, 0, 0, 0}};
    }
    lob_scan scan;
    bool agree = lob_scan_build(&scan, memory, sizeof memory, shots, SHOTS, 1) == LOB_OK;
    int32_t hits = 0;
    for (int32_t i = 0; agree && i < AGENTS; ++i) {
        const lob_collider agent = {{.position = in_cube(&source, 60), .velocity = in_cube(&source, 5)}, lob_sphere(1)};
        const int32_t found = compare_with_all_pairs(&scan, shots, SHOTS, 1, &agent, 4, 0, SHOTS);
        agree = found >= 0;
        hits += found;
    }
    return agree && hits > AGENTS;
}

int main(void)
{
    if (!back_ends_agree()) {
        puts("a sieve back end disagrees with all pairs");
        return 1;
    }
    hashed h = {{draw, see_integer, see_floats, false}, {1}, UINT64_C(0xcbf29ce484222325)};
    for (int32_t i = 0; i < TOURS; ++i) {
        take_tour(&h.base);
    }
    printf("%016" PRIx64 " %s\n", h.hash, lobi_back_end_name(lobi_best_back_end()));
    return 0;
}
