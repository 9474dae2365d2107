/* Every public query: no crash, no result that is not finite, and no step cap on scenes of game size. */
#include "random.h"
#include "steps.h"
#include "tour.h"

#include <stdio.h>
#include <stdlib.h>

/* The input's bytes, and after them a stream that they seed, so that a short input is still a whole scene. */
typedef struct fuzzed {
    tour base;
    const uint8_t *data;
    size_t size;
    rng rest;
} fuzzed;

static uint32_t draw(tour *self)
{
    fuzzed *f = (fuzzed *)self;
    uint32_t bits = random_bits(&f->rest);
    if (f->size >= sizeof bits) {
        memcpy(&bits, f->data, sizeof bits);
        f->data += sizeof bits;
        f->size -= sizeof bits;
        f->rest.state ^= bits;
    }
    return bits;
}

static void see_integer(tour *self, int32_t value)
{
    (void)self;
    (void)value;
}

static void see_floats(tour *self, const char *query, const void *floats, size_t size)
{
    (void)self;
    for (size_t i = 0; i < size / sizeof(float); ++i) {
        if (!isfinite(((const float *)floats)[i])) {
            fprintf(stderr, "float %zu of %s is not finite\n", i, query);
            abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzzed f = {{draw, see_integer, see_floats, false}, data, size, {size}};
    f.base.wild = draw(&f.base) % 2 == 1;
    step_cap_allowed = f.base.wild;
    take_tour(&f.base);
    return 0;
}
