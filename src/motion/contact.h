/* The contact search, leg by leg: a ball on one leg against a shape on a row of them. */
#ifndef LOBI_MOTION_CONTACT_H
#define LOBI_MOTION_CONTACT_H

#include "path.h"

typedef struct lobi_ball {
    lobi_leg leg;
    double radius;
} lobi_ball;

/* The projectile, grown by a margin. */
LOBI_INLINE lobi_ball lobi_ball_of(const lob_projectile *projectile, double margin)
{
    return (lobi_ball){lobi_projectile_leg(projectile), (double)projectile->radius + margin};
}

/* The first contact in the window. Its `flight` counts from now. */
lobi_contact lobi_leg_contact(const lobi_ball *ball, const lobi_leg *leg, const lob_shape *shape, lobi_window window);

/* The first time in the window at which they touch, never late; or LOBI_NEVER. */
double lobi_contact_time(const lobi_ball *ball, const lobi_leg *legs, int32_t count, const lob_shape *shape,
                         lobi_window window);

/* The same, as lob_impact would report it. */
lob_hit lobi_contact_hit(const lobi_ball *ball, const lobi_leg *legs, int32_t count, const lob_shape *shape,
                         lobi_window window);

/* Of two results, the one whose contact comes first. LOB_NONE is no contact. */
static inline lob_hit lobi_sooner_hit(lob_hit a, lob_hit b)
{
    return b.status != LOB_NONE && (a.status == LOB_NONE || b.time < a.time) ? b : a;
}

/* When a ball on one path first touches a shape on another, by `until`; or LOBI_NEVER. */
double lobi_first_touch(const lobi_path *ball, double radius, const lobi_path *path, const lob_shape *shape,
                        double until);

#endif
