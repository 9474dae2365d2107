/* Every public query: no crash, no result that is not finite, and no step cap on scenes of game size. */
#include "tour.h"

#include "random.h"
#include "steps.h"

#include <stdio.h>
#include <stdlib.h>

/* The input's bytes, and after them a stream that they seed, so that a short input is still a whole scene. */
typedef struct fuzzed {
    tour base;
    const uint8_t *data;
    size_t size;
    rng rest;
    int32_t function;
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

static void see(tour *self, uint32_t bits, bool is_float)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    if (is_float && !isfinite(value)) {
        fprintf(stderr, "a result of %s is not finite\n", function_name(((fuzzed *)self)->function));
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzzed f = {{draw, see, NULL, false}, data, size, {size}, 0};
    f.base.wild = draw(&f.base) % 2 == 1;
    f.function = (int32_t)(draw(&f.base) % FUNCTION_COUNT);
    step_cap_allowed = f.base.wild;
    /* lob_v3 only hands on what it is given. */
    return f.function == CALL_lob_v3 || visit_stop(&f.base, f.function) ? 0 : -1;
}
