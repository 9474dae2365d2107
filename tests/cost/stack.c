/* Takes each stop of the tour on a thread of 48 KB, and measures how much of it the call itself uses. */
#include "tour.h"

#include "random.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>

enum { STACK = 48 * 1024, GUARD = 64 * 1024, SCENES = 2000, PAINT = 0xa5 };

/* What the measurements promise. lob_best_shot holds its 64 targets while it calls lob_engage. */
static size_t most_stack(int32_t function)
{
    return (size_t)1024 * (strcmp(function_name(function), "lob_best_shot") == 0 ? 32 : 24);
}

typedef struct measured {
    tour base;
    rng source;
    int32_t function;
    uintptr_t call; /* where the stack stands as the call is made */
} measured;

static uint32_t draw(tour *self) { return random_bits(&((measured *)self)->source); }

static void begin(tour *self) { ((measured *)self)->call = (uintptr_t)__builtin_frame_address(0); }

static void see(tour *self, uint32_t bits, bool is_float)
{
    (void)self;
    (void)bits;
    (void)is_float;
}

static void *visit(void *context)
{
    measured *m = context;
    for (int32_t i = 0; i < SCENES; ++i) {
        visit_stop(&m->base, m->function);
    }
    return NULL;
}

/* In bytes; or more than there are, if the thread cannot be made. */
static size_t stack_used(int32_t function, unsigned char *stack)
{
    measured m = {{draw, see, .begin = begin}, {2}, function, 0};
    pthread_attr_t attributes;
    pthread_t thread;
    memset(stack, PAINT, STACK);
    if (pthread_attr_init(&attributes) != 0 || pthread_attr_setstack(&attributes, stack, STACK) != 0 ||
        pthread_create(&thread, &attributes, visit, &m) != 0 || pthread_join(thread, NULL) != 0) {
        return SIZE_MAX;
    }
    while (*stack == PAINT) {
        ++stack;
    }
    return m.call > (uintptr_t)stack ? m.call - (uintptr_t)stack : 0;
}

int main(void)
{
    unsigned char *memory = mmap(NULL, GUARD + STACK, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory + GUARD, STACK, PROT_READ | PROT_WRITE) != 0) {
        return 1;
    }
    bool all_fit = true;
    for (int32_t function = 0; function < FUNCTION_COUNT; ++function) {
        const size_t used = stack_used(function, memory + GUARD);
        if (used > STACK / 12) {
            printf("  %-24s %5.1f KB of stack\n", function_name(function), (double)used / 1024);
        }
        all_fit = all_fit && used <= most_stack(function);
    }
    return all_fit ? 0 : 1;
}
