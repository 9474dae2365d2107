/* Calls every public query on a scene drawn from a stream of bits. The fuzzer and the lockstep hash both take it. */
#ifndef TESTS_TOUR_H
#define TESTS_TOUR_H

#include <lob/lob.h>

typedef struct tour {
    uint32_t (*draw)(struct tour *self);
    /* A result's integer fields, such as its status, and its float fields. */
    void (*see_integer)(struct tour *self, int32_t value);
    void (*see_floats)(struct tour *self, const char *query, const void *floats, size_t size);
    bool wild; /* some numbers are any bits at all, and not of game size */
} tour;

/* Scenes of game size are built without rounding, so that the caller's compiler flags cannot change them. */
void take_tour(tour *t);

#endif
