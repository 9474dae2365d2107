#include "penetration.h"

/* The least share of its squared speed that a threat is taken to have across the shift, which keeps a time finite. */
#define HEAD_ON LOBI_TINY(30)

/* A ball within the shape, grown by the threat's radius and the margin. Its centre is relative to the shape's. */
typedef struct inner_ball {
    lobi_vec centre;
    double radius;
} inner_ball;

/* The largest such ball that is nearest to `point`. */
static inner_ball ball_near(const lobi_overlap *overlap, lobi_vec point)
{
    const lob_shape *shape = overlap->shape;
    const double radius = (double)shape->radius + (double)overlap->threat->radius + overlap->margin;
    if (lobi_is_sphere(shape)) {
        return (inner_ball){{0, 0, 0}, radius};
    }
    const lobi_frame frame = lobi_frame_of(&shape->rotation);
    const lobi_vec extents = lobi_widen(shape->half_extents);
    const double inner = lobi_min(extents.x, lobi_min(extents.y, extents.z));
    const lobi_vec local = lobi_to_local(&frame, point);
    const lobi_vec outside = lobi_outside(local, lobi_sub(extents, lobi_xyz(inner, inner, inner)));
    return (inner_ball){lobi_to_world(&frame, lobi_sub(local, outside)), radius + inner};
}

/* How long after being at `offset` from the ball's centre a straight threat would push it furthest along `direction`.
 * Seen along that direction, the threat cuts a chord through the ball; the push is greatest past its middle, by as much
 * as the threat moves the same way. */
static double furthest_push(double radius, lobi_vec offset, lobi_vec velocity, lobi_vec direction)
{
    const lobi_vec across = lobi_flatten(velocity, direction);
    const lobi_vec aside = lobi_flatten(offset, direction);
    const double speed2 = lobi_square(velocity);
    const double across2 = lobi_square(across) + HEAD_ON * speed2;
    if (!(across2 > 0)) {
        return 0;
    }
    const double middle = -lobi_dot(aside, across) / across2;
    const double half2 = radius * radius - lobi_square(lobi_add_scaled(aside, across, middle));
    return middle + lobi_dot(velocity, direction) * lobi_sqrt(lobi_max(half2, 0) / (across2 * speed2));
}

/* The straight guess only picks the moment. The distance is measured on the true paths. */
double lobi_penetration_along(const lobi_overlap *overlap, lobi_vec direction)
{
    const lobi_pair pair = lobi_pair_with(overlap->threat, overlap->carrier, overlap->shape);
    const double struck = overlap->time - lobi_delay(overlap->threat);
    const lobi_moment contact = lobi_moment_at(&pair, struck);
    const inner_ball b = ball_near(overlap, contact.position);
    const double push = furthest_push(b.radius, lobi_sub(contact.position, b.centre), contact.velocity, direction);
    double later = lobi_clamp(push, 0, lobi_flight(overlap->threat, 0, overlap->horizon).until - struck);
    for (int32_t tries = 0; tries < 8; ++tries) {
        const lobi_vec offset = lobi_sub(lobi_moment_at(&pair, struck + later).position, b.centre);
        const double depth2 = b.radius * b.radius - lobi_square(lobi_flatten(offset, direction));
        const double depth = depth2 > 0 ? lobi_sqrt(depth2) : 0;
        if (depth2 >= 0 && fabs(lobi_dot(offset, direction)) <= depth + b.radius) {
            return lobi_max(lobi_dot(offset, direction) + depth, 0);
        }
        later *= tries < 4 ? 0.5 : 0.125; /* the path curved away, or went so far along that it may have left a gap */
    }
    return 0;
}
