/* Prints a hash of each public function's results, after checking each sieve back end against all pairs. */
#include "hashes.h"

#include "all_pairs.h"

#include <stdio.h>

enum { SHOTS = 2000, AGENTS = 100 };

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
    fprintf(stderr, "%s\n", lobi_back_end_name(lobi_best_back_end()));
    return print_hashes(NULL) ? 0 : 1;
}
