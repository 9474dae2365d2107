/* Textbook motion and brute-force distances, in long double. */
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include "random.h"
#include "wide.h"

#include <lob/impact.h>

/* These take bodies in a vacuum or under lob_physics_drag. */
wide exact_position(const lob_body *body, real time);
wide exact_velocity(const lob_body *body, real time);

/* The sum of the sizes of the terms of exact_position. */
real exact_size(const lob_body *body, real time);

wide rotate(lob_quat rotation, wide v);

/* From the surface of a shape at the origin; negative inside. */
real shape_distance(const lob_shape *shape, wide point);

/* Between the two surfaces, at a time from now. */
real exact_gap(const lob_projectile *projectile, const lob_collider *collider, real time);

typedef real measure(const void *scene, real time);

/* Samples the interval, samples every dip again, and narrows those down by golden section. */
real least_over(measure *value, const void *scene, real from, real until);

/* The least exact_gap while the projectile exists, up to a time from now; infinite if it never does. */
real least_gap(const lob_projectile *projectile, const lob_collider *collider, real until);

/* A sphere, a capsule, a box or a rounded box, about `size` across. */
lob_shape any_shape(rng *source, double size, bool flat);

#endif
