/* Runs the core's contact search (conservative advancement) leg by leg: a ball on one leg against a shape on a path. */
#ifndef LOBI_MOTION_CONTACT_H
#define LOBI_MOTION_CONTACT_H

#include "path.h"

typedef struct lobi_ball {
    lobi_leg leg;
    double radius;
} lobi_ball;

LOBI_INLINE lobi_ball lobi_ball_of(const lob_projectile *projectile, double margin)
{
    return (lobi_ball){lobi_projectile_leg(projectile), (double)projectile->radius + margin};
}

/* Returns the first contact in the window. Its `flight` is the time from now, or LOBI_NEVER. */
lobi_contact lobi_leg_contact(const lobi_ball *ball, const lobi_leg *leg, const lob_shape *shape, lobi_window window);

/* Returns the first time in the window at which the ball touches the shape, never late; or LOBI_NEVER. */
double lobi_contact_time(const lobi_ball *ball, const lobi_leg *legs, int32_t count, const lob_shape *shape,
                         lobi_window window);

/* Like lobi_contact_time, but returns the whole hit, as lob_impact would report it. */
lob_hit lobi_contact_hit(const lobi_ball *ball, const lobi_leg *legs, int32_t count, const lob_shape *shape,
                         lobi_window window);

/* Returns the earlier of two hits, or `a` on a tie. Any status but LOB_NONE counts as a hit. */
static inline lob_hit lobi_sooner_hit(lob_hit a, lob_hit b)
{
    return b.status != LOB_NONE && (a.status == LOB_NONE || b.time < a.time) ? b : a;
}

/* Returns when a ball on one path first touches a shape on another, up to `until`; or LOBI_NEVER. */
double lobi_first_touch(const lobi_path *ball, double radius, const lobi_path *path, const lob_shape *shape,
                        double until);

#endif
