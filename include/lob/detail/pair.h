/* What the contact search works on: a ball, which may grow, against a box. Not API. */
#ifndef LOB_DETAIL_PAIR_H
#define LOB_DETAIL_PAIR_H

#include "path.h"

/* The ball's centre, seen from the box, is ball(t) - box(t). */
typedef struct lob_detail_pair {
    lob_detail_path ball;
    lob_detail_path box;    /* starts at zero, and stays there unless its drag differs from the ball's */
    lob_detail_vec extents; /* the box's half extents, along the axes */
    /* The ball's radius is radius + growth * coast(t) + thrust * fall(t), under the ball's drag.
     * A ball that grows is every place that a launcher's shot can have reached. */
    double radius, growth, thrust;
} lob_detail_pair;

/* A pair at one time. */
typedef struct lob_detail_moment {
    double time;
    lob_detail_vec position, velocity;
    double radius, growth;
    double size; /* of all the terms summed for position and radius: the scale of their rounding */
    lob_detail_decay ball, box;
} lob_detail_moment;

/* Two points; the caller adds the sizes. */
LOB_DETAIL_INLINE lob_detail_pair lob_detail_pair_of(const lob_detail_path *ball, const lob_detail_path *box)
{
    lob_detail_pair pair = {*ball, *box, {0, 0, 0}, 0, 0, 0};
    pair.ball.position = lob_detail_sub(ball->position, box->position);
    pair.box.position = lob_detail_zero();
    if (ball->drag == box->drag) {
        pair.ball.velocity = lob_detail_sub(ball->velocity, box->velocity);
        pair.ball.acceleration = lob_detail_sub(ball->acceleration, box->acceleration);
        pair.box.velocity = lob_detail_zero();
        pair.box.acceleration = lob_detail_zero();
    }
    return pair;
}

/* Whether the ball's own path is all the motion there is, and a parabola. */
LOB_DETAIL_INLINE bool lob_detail_in_vacuum(const lob_detail_pair *pair)
{
    return pair->ball.drag + pair->box.drag == 0;
}

LOB_DETAIL_INLINE double lob_detail_travel(const lob_detail_path *path, lob_detail_decay decay)
{
    return lob_detail_size(path->velocity) * decay.coast + lob_detail_size(path->acceleration) * decay.fall;
}

LOB_DETAIL_INLINE lob_detail_moment lob_detail_moment_at(const lob_detail_pair *pair, double time)
{
    lob_detail_moment now;
    now.time = time;
    now.ball = lob_detail_decay_after(pair->ball.drag, time);
    now.box = now.ball;
    now.position = lob_detail_position(&pair->ball, now.ball);
    now.velocity = lob_detail_velocity(&pair->ball, now.ball);
    now.radius = pair->radius + pair->growth * now.ball.coast + pair->thrust * now.ball.fall;
    now.growth = pair->growth * now.ball.kept + pair->thrust * now.ball.coast;
    now.size = lob_detail_size(pair->ball.position) + lob_detail_travel(&pair->ball, now.ball) + fabs(now.radius);
    if (pair->box.drag != pair->ball.drag) {
        now.box = lob_detail_decay_after(pair->box.drag, time);
        now.position = lob_detail_sub(now.position, lob_detail_position(&pair->box, now.box));
        now.velocity = lob_detail_sub(now.velocity, lob_detail_velocity(&pair->box, now.box));
        now.size += lob_detail_travel(&pair->box, now.box);
    }
    return now;
}

/* From the nearest point of the box to `point`. */
LOB_DETAIL_INLINE lob_detail_vec lob_detail_outside(lob_detail_vec point, lob_detail_vec extents)
{
    return lob_detail_xyz(point.x - lob_detail_clamp(point.x, -extents.x, extents.x),
                          point.y - lob_detail_clamp(point.y, -extents.y, extents.y),
                          point.z - lob_detail_clamp(point.z, -extents.z, extents.z));
}

#endif
