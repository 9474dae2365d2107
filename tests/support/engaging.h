/* Shorthand for small scenes with lob_engage. */
#ifndef TESTS_ENGAGING_H
#define TESTS_ENGAGING_H

#include <lob/lob.h>

#define DEGREE 0.017453292519943295L

static const lob_vec3 gravity = {0, -9.81f, 0};

static inline lob_leg at(float x, float y, float z) { return (lob_leg){.body.position = {x, y, z}}; }

static inline lob_solution engage_one(const lob_weapon *weapon, lob_leg target, const lob_world *world)
{
    return lob_engage(weapon, &target, 1, world);
}

#endif
