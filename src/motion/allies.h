/* Friendly fire. */
#ifndef LOBI_MOTION_ALLIES_H
#define LOBI_MOTION_ALLIES_H

#include "world.h"

/* A shot until it ends, and its blast. A path with no legs leaves only the blast. */
typedef struct lobi_danger {
    const lobi_path *path;
    double radius, until;
    lobi_leg burst; /* the blast may go off anywhere along this */
    double blast;
    lobi_probe *cover; /* if set, it is asked whether a wall shelters an ally from the blast */
} lobi_danger;

/* `self` may be NULL. */
bool lobi_harms_an_ally(lobi_probe *probe, const lob_collider *self, const lobi_danger *danger);

/* The first contact with an ally other than `self`, or LOB_NONE. */
lob_hit lobi_first_ally_hit(lobi_probe *probe, const lob_collider *self, const lobi_danger *danger);

#endif
