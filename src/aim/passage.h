/* A shot's way through the world, and what a contact on it means.
 *
 * The shot is grown by all that its legs and chords may stray, so what passes is clear. But a muzzle or a target may
 * lie right against a surface. A contact with such a surface is looked at again, finely and at the shot's own size. */
#ifndef LOBI_AIM_PASSAGE_H
#define LOBI_AIM_PASSAGE_H

#include "../motion/world.h"

/* A contact within this share of the flight's end may be the meeting itself, but for rounding. */
#define LOBI_LAST_MOMENT LOBI_TINY(8)

/* One call's dealings with the world. */
typedef struct lobi_lookout {
    lobi_probe probe;
    double blocked_at; /* the share of its flight at which the last shot was blocked */
    bool by_level;     /* and whether by the level, or by the ground or a solid */
} lobi_lookout;

typedef struct lobi_passage {
    lobi_lookout *lookout;
    lobi_path path;
    lobi_window flight;
    lobi_vec muzzle, meeting;
    double radius, arrival, skin;
    double tolerance, leg_error;
    bool hugs_level; /* somewhere, the grown shot touches it */
    double until;    /* the end of the flight, or an earlier contact by which it has arrived */
} lobi_passage;

typedef struct lobi_obstacle {
    double time; /* LOBI_NEVER if there is none */
    lobi_vec point, normal, velocity;
} lobi_obstacle;

#define LOBI_NO_OBSTACLE ((lobi_obstacle){.time = LOBI_NEVER})

static inline bool lobi_has_arrived(const lobi_passage *p, const lobi_obstacle *o)
{
    const lobi_vec rest = lobi_sub(p->meeting, o->point);
    const double left = p->flight.until - o->time;
    const double depth = -lobi_dot(lobi_add_scaled(rest, o->velocity, -left), o->normal); /* of the meeting, then */
    return lobi_length(rest) <= p->arrival + p->skin ||
           (left <= LOBI_LAST_MOMENT * (p->flight.until - p->flight.from) && depth <= p->skin);
}

/* Whether the muzzle or the meeting point lies against the obstacle's surface, or would if that were flat. */
static inline bool lobi_is_by_an_end(const lobi_passage *p, const lobi_obstacle *o)
{
    const double margin = 2 * p->tolerance + p->radius;
    const double depth = lobi_dot(lobi_sub(o->point, p->meeting), o->normal);
    return fabs(lobi_dot(lobi_sub(o->point, p->muzzle), o->normal)) <= margin ||
           (depth >= -margin && depth <= margin + p->arrival);
}

/* A contact ends the flight either way. */
static inline bool lobi_blocks(lobi_passage *p, const lobi_obstacle *o)
{
    if (!(o->time < LOBI_NEVER)) {
        return false;
    }
    if (lobi_has_arrived(p, o)) {
        p->until = lobi_min(p->until, o->time);
        return false;
    }
    p->lookout->blocked_at = (o->time - p->flight.from) / (p->flight.until - p->flight.from);
    return true;
}

#endif
