#include "hashes.h"

#include "random.h"

#include <inttypes.h>
#include <stdio.h>

enum { SCENES = 3000 };

typedef struct hashed {
    tour base;
    rng source;
    uint64_t hash;
} hashed;

static uint32_t draw(tour *self) { return random_bits(&((hashed *)self)->source); }

/* FNV-1a, a word at a time. */
static void see(tour *self, uint32_t bits, bool is_float)
{
    (void)is_float;
    hashed *h = (hashed *)self;
    h->hash = (h->hash ^ bits) * UINT64_C(0x100000001b3);
}

int32_t print_hashes(tour_replay *replayer)
{
    for (int32_t function = 0; function < FUNCTION_COUNT; ++function) {
        /* Each has a stream of its own, so that a new function changes no other's hash. */
        hashed h = {{draw, see, replayer, false}, {1}, UINT64_C(0xcbf29ce484222325)};
        for (int32_t scene = 0; scene < SCENES; ++scene) {
            if (!visit_stop(&h.base, function)) {
                fprintf(stderr, "the stop for %s does not call it\n", function_name(function));
                return 0;
            }
        }
        printf("%016" PRIx64 " %s\n", h.hash, function_name(function));
    }
    return fflush(stdout) == 0;
}
