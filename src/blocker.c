#include "blocker.h"

/* A ball within the shape, grown by the threat's radius and the margin. Its centre is relative to the shape's. */
typedef struct ball {
    lob_detail_vec centre;
    double radius;
} ball;

/* The largest such ball that is nearest to `point`. */
static ball ball_near(const lob_detail_blocker *blocker, lob_detail_vec point)
{
    const lob_shape *shape = blocker->shape;
    const double radius = (double)shape->radius + (double)blocker->threat->radius + blocker->margin;
    if (lob_detail_is_sphere(shape)) {
        return (ball){{0, 0, 0}, radius};
    }
    const lob_detail_frame frame = lob_detail_frame_of(&shape->rotation);
    const lob_detail_vec extents = lob_detail_widen(shape->half_extents);
    const double inner = lob_detail_min(extents.x, lob_detail_min(extents.y, extents.z));
    const lob_detail_vec local = lob_detail_to_local(&frame, point);
    const lob_detail_vec outside =
        lob_detail_outside(local, lob_detail_sub(extents, lob_detail_xyz(inner, inner, inner)));
    return (ball){lob_detail_to_world(&frame, lob_detail_sub(local, outside)), radius + inner};
}

/* How long after being at `offset` from the ball's centre a straight threat would push it furthest along `direction`.
 * Seen along that direction, the threat cuts a chord through the ball; the push is greatest past its middle, by as much
 * as the threat moves the same way. */
static double furthest_push(double radius, lob_detail_vec offset, lob_detail_vec velocity, lob_detail_vec direction)
{
    const lob_detail_vec across = lob_detail_flatten(velocity, direction);
    const lob_detail_vec aside = lob_detail_flatten(offset, direction);
    const double speed2 = lob_detail_square(velocity);
    const double across2 = lob_detail_square(across) + LOB_DETAIL_TINY(30) * speed2;
    if (!(across2 > 0)) {
        return 0;
    }
    const double middle = -lob_detail_dot(aside, across) / across2;
    const double half2 = radius * radius - lob_detail_square(lob_detail_add_scaled(aside, across, middle));
    return middle +
           lob_detail_dot(velocity, direction) * lob_detail_sqrt(lob_detail_max(half2, 0) / (across2 * speed2));
}

/* The straight guess only picks the moment. The distance is measured on the true paths. */
double lob_detail_blocked_for(const lob_detail_blocker *blocker, lob_detail_vec direction)
{
    const lob_detail_pair pair = lob_detail_face_off(blocker->threat, blocker->carrier, blocker->shape, 0);
    const double struck = (double)blocker->hit->time - lob_detail_delay(blocker->threat);
    const lob_detail_moment contact = lob_detail_moment_at(&pair, struck);
    const ball b = ball_near(blocker, contact.position);
    const double push =
        furthest_push(b.radius, lob_detail_sub(contact.position, b.centre), contact.velocity, direction);
    double later = lob_detail_clamp(push, 0, lob_detail_flight(blocker->threat, 0, blocker->horizon).until - struck);
    for (int32_t tries = 0; tries < 8; ++tries) {
        const lob_detail_vec offset = lob_detail_sub(lob_detail_moment_at(&pair, struck + later).position, b.centre);
        const double depth2 = b.radius * b.radius - lob_detail_square(lob_detail_flatten(offset, direction));
        const double depth = depth2 > 0 ? lob_detail_sqrt(depth2) : 0;
        if (depth2 >= 0 && fabs(lob_detail_dot(offset, direction)) <= depth + b.radius) {
            return lob_detail_max(lob_detail_dot(offset, direction) + depth, 0);
        }
        later *= tries < 4 ? 0.5 : 0.125; /* the path curved away, or went so far along that it may have left a gap */
    }
    return 0;
}
