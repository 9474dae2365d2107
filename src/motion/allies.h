/* Friendly fire: tests a shot and its blast against the world's allies. */
#ifndef LOBI_MOTION_ALLIES_H
#define LOBI_MOTION_ALLIES_H

#include "world.h"

/* A shot that follows `path` up to `until`, and its blast. With an empty path, only the blast is tested. */
typedef struct lobi_danger {
    const lobi_path *path;
    double radius, until;
    lobi_leg burst; /* the blast may go off anywhere along this leg */
    double blast;
    lobi_probe *cover; /* if not NULL, used to test whether a wall shelters an ally from the blast */
} lobi_danger;

/* Returns whether the shot or its blast touches any ally, or comes back to the shooter `self`, which may be NULL. */
bool lobi_harms_an_ally(lobi_probe *probe, const lob_collider *self, const lobi_danger *danger);

/* Returns the first contact with an ally other than `self`, or LOB_NONE. */
lob_hit lobi_first_ally_hit(lobi_probe *probe, const lob_collider *self, const lobi_danger *danger);

#endif
