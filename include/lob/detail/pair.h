/* What the contact search works on: a ball, which may grow, against a box. Not API. */
#ifndef LOBI_PAIR_H
#define LOBI_PAIR_H

#include "path.h"

/* The ball's centre, seen from the box, is ball(t) - box(t). */
typedef struct lobi_pair {
    lobi_curve ball;
    lobi_curve box;   /* starts at zero, and stays there unless its drag differs from the ball's */
    lobi_vec extents; /* the box's half extents, along the axes */
    /* The ball's radius is radius + growth * coast(t) + thrust * fall(t), under the ball's drag.
     * A ball that grows is every place that a launcher's shot can have reached. */
    double radius, growth, thrust;
} lobi_pair;

/* A pair at one time. */
typedef struct lobi_moment {
    double time;
    lobi_vec position, velocity;
    double radius, growth;
    double size; /* of all the terms summed for position and radius: the scale of their rounding */
    lobi_decay ball, box;
} lobi_moment;

/* Two points; the caller adds the sizes. */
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

/* Whether the ball's own path is all the motion there is, and a parabola. */
LOBI_INLINE bool lobi_in_vacuum(const lobi_pair *pair) { return pair->ball.drag + pair->box.drag == 0; }

LOBI_INLINE double lobi_travel(const lobi_curve *curve, lobi_decay decay)
{
    return lobi_size(curve->velocity) * decay.coast + lobi_size(curve->acceleration) * decay.fall;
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
    now.size = lobi_size(pair->ball.position) + lobi_travel(&pair->ball, now.ball) + fabs(now.radius);
    if (pair->box.drag != pair->ball.drag) {
        now.box = lobi_decay_after(pair->box.drag, time);
        now.position = lobi_sub(now.position, lobi_position(&pair->box, now.box));
        now.velocity = lobi_sub(now.velocity, lobi_velocity(&pair->box, now.box));
        now.size += lobi_travel(&pair->box, now.box);
    }
    return now;
}

/* From the nearest point of the box to `point`. */
LOBI_INLINE lobi_vec lobi_outside(lobi_vec point, lobi_vec extents)
{
    return lobi_xyz(point.x - lobi_clamp(point.x, -extents.x, extents.x),
                    point.y - lobi_clamp(point.y, -extents.y, extents.y),
                    point.z - lobi_clamp(point.z, -extents.z, extents.z));
}

#endif
