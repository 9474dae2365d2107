/* What the contact search works on: a ball, which may grow, against a box. Not API. */
#ifndef LOBI_PAIR_H
#define LOBI_PAIR_H

#include "path.h"

/* The ball's centre, relative to the box, is ball(t) - box(t). With equal drags, all of the motion is in `ball`. */
typedef struct lobi_pair {
    lobi_curve ball;
    lobi_curve box;   /* starts at zero, and stays there unless its drag differs from the ball's */
    lobi_vec extents; /* the box's half extents, along the axes */
    /* The ball's radius is radius + growth * coast(t) + thrust * fall(t), under the ball's drag. A growing ball is a
     * wavefront: its surface is every position that a launcher's shot can have at that time. */
    double radius, growth, thrust;
} lobi_pair;

/* A pair's state at one time. The position and velocity are the ball's, relative to the box. */
typedef struct lobi_moment {
    double time;
    lobi_vec position, velocity;
    double radius, growth;
    double size; /* the summed magnitudes of the terms of position and radius, which scales their rounding error */
    lobi_decay ball, box;
} lobi_moment;

/* Returns the pair for two moving points. The caller then sets the extents, radius and growth. */
LOBI_INLINE lobi_pair lobi_pair_of(const lobi_curve *ball, const lobi_curve *box)
{
    lobi_pair pair = {*ball, *box, {0, 0, 0}, 0, 0, 0};
    pair.ball.position = lobi_sub(ball->position, box->position);
    pair.box.position = lobi_zero();
    if (ball->drag == box->drag) {
        pair.ball.velocity = lobi_sub(ball->velocity, box->velocity);
        pair.ball.acceleration = lobi_sub(ball->acceleration, box->acceleration);
        pair.box.velocity = lobi_zero();
        pair.box.acceleration = lobi_zero();
    }
    return pair;
}

/* Whether neither body has drag. The relative motion is then a parabola, and all of it is in `ball`. */
LOBI_INLINE bool lobi_is_drag_free(const lobi_pair *pair) { return pair->ball.drag + pair->box.drag == 0; }

/* Returns an upper bound on the distance that a curve travels during `decay`. */
LOBI_INLINE double lobi_travel_bound(const lobi_curve *curve, lobi_decay decay)
{
    return lobi_l1_norm(curve->velocity) * decay.coast + lobi_l1_norm(curve->acceleration) * decay.fall;
}

LOBI_INLINE lobi_moment lobi_moment_at(const lobi_pair *pair, double time)
{
    lobi_moment now;
    now.time = time;
    now.ball = lobi_decay_after(pair->ball.drag, time);
    now.box = now.ball;
    now.position = lobi_position(&pair->ball, now.ball);
    now.velocity = lobi_velocity(&pair->ball, now.ball);
    now.radius = pair->radius + pair->growth * now.ball.coast + pair->thrust * now.ball.fall;
    now.growth = pair->growth * now.ball.kept + pair->thrust * now.ball.coast;
    now.size = lobi_l1_norm(pair->ball.position) + lobi_travel_bound(&pair->ball, now.ball) + fabs(now.radius);
    if (pair->box.drag != pair->ball.drag) {
        now.box = lobi_decay_after(pair->box.drag, time);
        now.position = lobi_sub(now.position, lobi_position(&pair->box, now.box));
        now.velocity = lobi_sub(now.velocity, lobi_velocity(&pair->box, now.box));
        now.size += lobi_travel_bound(&pair->box, now.box);
    }
    return now;
}

/* Returns the offset from the box's nearest point to `point`. It is zero inside the box. */
LOBI_INLINE lobi_vec lobi_offset_from_box(lobi_vec point, lobi_vec extents)
{
    return lobi_xyz(point.x - lobi_clamp(point.x, -extents.x, extents.x),
                    point.y - lobi_clamp(point.y, -extents.y, extents.y),
                    point.z - lobi_clamp(point.z, -extents.z, extents.z));
}

#endif
