/* A car can barely steer at low speed, so it must reach a slow target (its "leader") already on that target's heading.
 * It takes the shortest turn-straight-turn path: Dubins, "On Curves of Minimal Length". The path is planned again every
 * frame, in 2D: x is the car's heading, and y points to its left. */
#include "pursuit.h"

/* In radians. A car that has turned at most this much too far steers back, instead of driving another whole circle. The
 * last turn leaves no time to steer back, so its limit is smaller. */
#define MAX_OVERTURN 0.25
#define MAX_LAST_OVERTURN 0.05

/* The car plans turns wider than its tightest by this fraction, so that it can correct an error by tightening one. A
 * tighter path is charged TIGHTENING_COST per unit of radius given up, so it wins only if it avoids a whole loop. */
#define TURN_WIDENING 0.25
#define TIGHTENING_COST 12
enum { LINE_UP_RADII = 4 }; /* tried from the widest to the tightest */

typedef struct dubins_path {
    double first_turn; /* in radians, positive to the left */
    double straight, length;
} dubins_path;

/* Returns the angle from one heading to another, turning left for a `side` of 1 and right for -1. */
static double turn_angle_between(lobi_sincos from, lobi_sincos to, double side, double overturn)
{
    const double angle = side * lobi_angle_of(lobi_add_angles(to, (lobi_sincos){from.cosine, -from.sine}));
    return angle < -overturn ? angle + 2 * LOBI_PI : angle;
}

/* Returns the path that turns to side `first`, follows the two circles' common tangent, and turns to side `last`. Its
 * length is LOBI_NEVER if circles of opposite sides overlap by more than `slack`. */
static dubins_path dubins_path_of(lobi_vec goal, lobi_sincos heading, double radius, double slack, double first,
                                  double last)
{
    const double x = goal.x - last * radius * heading.sine;
    const double y = goal.y + last * radius * heading.cosine - first * radius;
    const double apart = lobi_sqrt(x * x + y * y) + LOBI_MIN_LENGTH;
    const double across = (first - last) * radius;
    if (apart < fabs(across) - slack) {
        return (dubins_path){.length = LOBI_NEVER};
    }
    const double sine = lobi_clamp(across / apart, -1, 1);
    const lobi_sincos slant = {lobi_sqrt(1 - sine * sine), sine};
    const lobi_sincos tangent = lobi_add_angles((lobi_sincos){x / apart, y / apart}, slant);
    const double first_turn = turn_angle_between((lobi_sincos){1, 0}, tangent, first, MAX_OVERTURN);
    const double last_turn = turn_angle_between(tangent, heading, last, MAX_LAST_OVERTURN);
    const double straight = apart * slant.cosine;
    return (dubins_path){first * first_turn, straight, straight + radius * (fabs(first_turn) + fabs(last_turn))};
}

lobi_car_path lobi_line_up(const lobi_pursuer *p, lobi_vec offset, lobi_vec end_heading, double radius, double slack)
{
    const lobi_vec ahead = p->body.heading;
    const lobi_vec left = lobi_cross(p->turn_axis, ahead);
    const lobi_vec goal = {lobi_dot(offset, ahead), lobi_dot(offset, left), 0};
    const lobi_sincos heading = {lobi_dot(end_heading, ahead), lobi_dot(end_heading, left)};
    dubins_path best = {.length = LOBI_NEVER};
    double best_cost = LOBI_NEVER;
    for (int32_t i = 0; i < 4 * LINE_UP_RADII; ++i) {
        const int32_t tightening = i / 4;
        const double shrink = TURN_WIDENING * radius * tightening / (LINE_UP_RADII - 1);
        const dubins_path path = dubins_path_of(goal, heading, (1 + TURN_WIDENING) * radius - shrink, slack,
                                                i % 4 < 2 ? 1 : -1, i % 2 == 0 ? 1 : -1);
        const double cost = path.length + TIGHTENING_COST * shrink;
        best = cost < best_cost ? path : best;
        best_cost = lobi_min(cost, best_cost);
    }
    const lobi_sincos turn = lobi_sincos_of(lobi_clamp(best.first_turn, -LOBI_PI / 2, LOBI_PI / 2));
    return (lobi_car_path){lobi_add_scaled(lobi_scale(ahead, turn.cosine), left, turn.sine),
                           fabs(best.first_turn) < MAX_OVERTURN ? best.straight : 0, best.length};
}
