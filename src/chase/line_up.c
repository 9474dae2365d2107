/* A car that is to follow a slow leader must arrive on the leader's heading, since it is then too slow to steer. It
 * takes the shortest way of a turn, a straight and a turn: Dubins, "On Curves of Minimal Length". The way is found anew
 * each frame, in a plane whose x is the car's heading and whose y is to its left. */
#include "pursuit.h"

/* In radians. A turn that has gone this much too far is put right, and not made again as a whole circle. There is
 * no time for that after the last turn, so that may go only a little too far. */
#define OVERTURN 0.25
#define LAST_OVERTURN 0.05

/* It plans wider turns than it can make, by this fraction, so that it can correct an error by tightening one. It tries
 * this many radii. A tighter turn saves less length than this price, so it is taken only to save a loop. */
#define WIDENING 0.25
#define TIGHTENING_PRICE 12
enum { RADII = 4 };

typedef struct route {
    double first_turn; /* its angle, positive to the left */
    double straight, length;
} route;

/* The angle from one heading to another, turning left for a `side` of 1 and right for -1. */
static double turn_between(lobi_sincos from, lobi_sincos to, double side, double overturn)
{
    const double angle = side * lobi_angle_of(lobi_add_angles(to, (lobi_sincos){from.cosine, -from.sine}));
    return angle < -overturn ? angle + 2 * LOBI_PI : angle;
}

/* Turning first to one side and last to another. Circles that turn opposite ways may overlap by `slack`. */
static route route_by(lobi_vec place, lobi_sincos heading, double radius, double slack, double first, double last)
{
    const double x = place.x - last * radius * heading.sine;
    const double y = place.y + last * radius * heading.cosine - first * radius;
    const double apart = lobi_sqrt(x * x + y * y) + LOBI_MIN_LENGTH;
    const double across = (first - last) * radius;
    if (apart < fabs(across) - slack) {
        return (route){.length = LOBI_NEVER};
    }
    const double sine = lobi_clamp(across / apart, -1, 1);
    const lobi_sincos slant = {lobi_sqrt(1 - sine * sine), sine};
    const lobi_sincos tangent = lobi_add_angles((lobi_sincos){x / apart, y / apart}, slant);
    const double opening = turn_between((lobi_sincos){1, 0}, tangent, first, OVERTURN);
    const double closing = turn_between(tangent, heading, last, LAST_OVERTURN);
    const double straight = apart * slant.cosine;
    return (route){first * opening, straight, straight + radius * (fabs(opening) + fabs(closing))};
}

lobi_approach lobi_line_up(const lobi_pursuer *p, lobi_vec normal, lobi_vec offset, lobi_vec course, double radius,
                           double slack)
{
    const lobi_vec ahead = p->body.heading;
    const lobi_vec left = lobi_cross(normal, ahead);
    const lobi_vec place = {lobi_dot(offset, ahead), lobi_dot(offset, left), 0};
    const lobi_sincos heading = {lobi_dot(course, ahead), lobi_dot(course, left)};
    route best = {.length = LOBI_NEVER};
    double least = LOBI_NEVER;
    for (int32_t i = 0; i < 4 * RADII; ++i) {
        const int32_t tightening = i / 4;
        const double spent = WIDENING * radius * tightening / (RADII - 1);
        const route other =
            route_by(place, heading, (1 + WIDENING) * radius - spent, slack, i % 4 < 2 ? 1 : -1, i % 2 == 0 ? 1 : -1);
        const double cost = other.length + TIGHTENING_PRICE * spent;
        best = cost < least ? other : best;
        least = lobi_min(cost, least);
    }
    const lobi_sincos turn = lobi_sincos_of(lobi_clamp(best.first_turn, -LOBI_PI / 2, LOBI_PI / 2));
    return (lobi_approach){lobi_add_scaled(lobi_scale(ahead, turn.cosine), left, turn.sine),
                           fabs(best.first_turn) < OVERTURN ? best.straight : 0, best.length};
}
