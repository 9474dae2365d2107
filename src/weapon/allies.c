/* Whether a shot or its blast would touch an ally. An ally with gravity is followed along the floor, which takes
 * sweeps, so each is first checked as seen from above. */
#include "allies.h"

#include "../motion/floor.h"

static lobi_leg seen_from_above(lobi_leg leg, lobi_vec up)
{
    leg.curve = (lobi_curve){lobi_flatten(leg.curve.position, up), lobi_flatten(leg.curve.velocity, up),
                             lobi_flatten(leg.curve.acceleration, up), leg.curve.drag};
    return leg;
}

/* An ally's path and shape. With a zero `up`, the view is the true one. */
typedef struct ally_view {
    const lobi_leg *legs;
    int32_t count;
    const lob_shape *shape;
    lobi_vec up;
} ally_view;

static bool ball_touches(lobi_leg leg, double radius, const ally_view *ally, lobi_window window)
{
    const lobi_ball ball = {seen_from_above(leg, ally->up), radius};
    return lobi_contact_time(&ball, ally->legs, ally->count, ally->shape, window) < LOBI_NEVER;
}

static bool touches(const lobi_danger *danger, const ally_view *ally, double from)
{
    bool found = danger->blast > 0 && ball_touches(danger->burst, danger->blast, ally, danger->burst.window);
    for (int32_t i = 0; i < danger->path->count && !found; ++i) {
        found = ball_touches(lobi_leg_of(danger->path, i), danger->radius, ally, (lobi_window){from, danger->until});
    }
    return found;
}

/* The shot counts from the time `from` on. */
static bool is_harmed(lobi_probe *probe, const lobi_danger *danger, const lob_collider *ally, double from)
{
    lobi_leg legs[LOBI_MAX_FLOOR_LEGS];
    legs[0] = lobi_body_leg(&ally->body);
    if (lobi_is_zero(legs[0].curve.acceleration)) {
        return touches(danger, &(ally_view){legs, 1, &ally->shape, {0, 0, 0}}, from);
    }
    const lobi_walker walker = {legs[0], &ally->shape, danger->burst.window.until, danger->burst.window.until};
    const lobi_vec up = lobi_likely_up(walker.leg.curve.acceleration);
    const lobi_leg shadow = seen_from_above(walker.leg, up);
    const lob_shape outline = {.radius = lobi_saturate(lobi_bounding_radius(&ally->shape))};
    if (!touches(danger, &(ally_view){&shadow, 1, &outline, up}, from)) {
        return false;
    }
    const int32_t count = lobi_follow_floor(probe, &walker, legs);
    if (touches(danger, &(ally_view){legs, count, &ally->shape, {0, 0, 0}}, from)) {
        return true;
    }
    /* It found no floor. The game may have told of none, so it may as well keep its height. */
    const bool falls = count == 1 && legs[0].body != NULL;
    legs[0] = shadow;
    legs[0].curve.position = walker.leg.curve.position;
    return falls && touches(danger, &(ally_view){legs, 1, &ally->shape, {0, 0, 0}}, from);
}

/* A shot starts in its shooter, or right by it. It can harm it only on coming back, once it has surely got clear. */
static double time_clear_of(const lobi_danger *danger, const lob_collider *self)
{
    const lobi_leg first = lobi_leg_of(danger->path, 0);
    const double speed = lobi_length(lobi_sub(first.curve.velocity, lobi_widen(self->body.velocity)));
    const double width = 2 * (lobi_bounding_radius(&self->shape) + danger->radius);
    const double pull = lobi_length(first.curve.acceleration);
    return first.window.from + 2 * width / (speed + 0.5 * lobi_sqrt(pull * width) + DBL_MIN);
}

bool lobi_harms_an_ally(lobi_probe *probe, const lob_collider *self, const lobi_danger *danger)
{
    const lob_world *world = probe->world;
    bool harmed = self != NULL && is_harmed(probe, danger, self, time_clear_of(danger, self));
    for (int32_t i = 0; i < world->ally_count && !harmed; ++i) {
        harmed = !lobi_is_self(&world->allies[i], self) && is_harmed(probe, danger, &world->allies[i], 0);
    }
    return harmed;
}
