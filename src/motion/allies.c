/* Whether a shot or its blast would touch an ally. An ally is walked through the world, which takes
 * sweeps, so each is first checked as seen from above. */
#include "allies.h"

#include "walker.h"

/* Where the world changes an ally's course, the ally is grown by this fraction of its half-height: about as much as one
 * character controller differs from another on stairs or at a rim. */
#define WALK_DOUBT 0.25

/* One who slides along a wall stays within half its way of the middle of that way. This allows for a second wall. */
#define SLIDE_REACH 0.625

/* An ally is walked only until the shot ends, so it needs fewer legs than a target. */
enum { MAX_ALLY_LEGS = 16 };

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
    bool is_outline; /* of all the places where it may be */
} ally_view;

static lob_hit ball_hit(lobi_leg leg, double radius, const ally_view *ally, lobi_window window)
{
    const lobi_ball ball = {seen_from_above(leg, ally->up), radius};
    return lobi_contact_hit(&ball, ally->legs, ally->count, ally->shape, window);
}

static bool is_in_cover(const lobi_danger *danger, const ally_view *ally)
{
    const double time = danger->burst.window.from;
    const lobi_path path = lobi_path_of(ally->legs, ally->count);
    return danger->cover != NULL && !ally->is_outline &&
           lobi_is_sheltered(danger->cover, danger->burst.curve.position, lobi_position_at(&path, time), time);
}

static lob_hit danger_hit(const lobi_danger *danger, const ally_view *ally, double from)
{
    lob_hit hit = lobi_no_hit(LOB_NONE);
    for (int32_t i = 0; i < danger->path->count && hit.status != LOB_OK; ++i) {
        hit = ball_hit(lobi_leg_of(danger->path, i), danger->radius, ally, (lobi_window){from, danger->until});
    }
    if (hit.status == LOB_OK || danger->blast == 0) {
        return hit;
    }
    hit = ball_hit(danger->burst, danger->blast, ally, danger->burst.window);
    return hit.status == LOB_OK && is_in_cover(danger, ally) ? lobi_no_hit(LOB_NONE) : hit;
}

/* Whether the danger comes anywhere near the places that an ally may slide to, as seen from above. */
static bool may_reach(const lobi_danger *danger, const lob_collider *ally, lobi_vec up, double from)
{
    const double until = danger->burst.window.until;
    lobi_leg shadow = seen_from_above(lobi_body_leg(&ally->body), up);
    const double way =
        lobi_length(shadow.curve.velocity) * until + lobi_length(shadow.curve.acceleration) * until * until;
    shadow.curve = lobi_line(shadow.curve.position, lobi_scale(shadow.curve.velocity, 0.5));
    const lob_shape outline = {
        .radius = lobi_saturate((1 + WALK_DOUBT) * lobi_bounding_radius(&ally->shape) + SLIDE_REACH * way)};
    return danger_hit(danger, &(ally_view){&shadow, 1, &outline, up, true}, from).status == LOB_OK;
}

/* The shot counts from the time `from` on. */
static lob_hit ally_hit(lobi_probe *probe, const lobi_danger *danger, const lob_collider *ally, double from)
{
    lobi_leg legs[MAX_ALLY_LEGS];
    const lobi_leg course = lobi_body_leg(&ally->body);
    const lobi_vec gravity = course.curve.acceleration;
    if (lobi_is_zero(gravity) && lobi_is_zero(lobi_widen(probe->world->plane_normal))) {
        return danger_hit(danger, &(ally_view){&course, 1, &ally->shape, .is_outline = false}, from);
    }
    const lobi_vec up = lobi_is_zero(gravity) ? gravity : lobi_likely_up(gravity);
    if (!may_reach(danger, ally, up, from)) {
        return lobi_no_hit(LOB_NONE);
    }
    lobi_walker walker;
    const double until = lobi_max(danger->burst.window.until, (double)FLT_MIN);
    lobi_start_walker(&walker, probe, &course, &ally->shape, gravity, until, legs, MAX_ALLY_LEGS);
    walker.until = until;
    lobi_walk(&walker, &course);
    lob_shape shape = ally->shape;
    shape.radius = lobi_saturate((double)shape.radius + (walker.count > 1 ? WALK_DOUBT * walker.depth : 0));
    const lob_hit hit = danger_hit(danger, &(ally_view){legs, walker.count, &shape, .is_outline = false}, from);
    if (hit.status == LOB_OK || walker.count > 1 || walker.stance != LOBI_FALLING) {
        return hit;
    }
    /* It found no floor. The game may have told of none, so it may as well keep its height. */
    legs[0] = seen_from_above(course, up);
    legs[0].curve.position = course.curve.position;
    return danger_hit(danger, &(ally_view){legs, 1, &ally->shape, .is_outline = false}, from);
}

/* A shot starts in its shooter, or right by it. It can harm it only on coming back, once it has surely got clear. */
static double time_clear_of(const lobi_danger *danger, const lob_collider *self)
{
    if (danger->path->count == 0) {
        return 0;
    }
    const lobi_leg first = lobi_leg_of(danger->path, 0);
    const double speed = lobi_length(lobi_sub(first.curve.velocity, lobi_widen(self->body.velocity)));
    const double width = 2 * (lobi_bounding_radius(&self->shape) + danger->radius);
    const double pull = lobi_length(first.curve.acceleration);
    return first.window.from + 2 * width / (speed + 0.5 * lobi_sqrt(pull * width) + DBL_MIN);
}

bool lobi_harms_an_ally(lobi_probe *probe, const lob_collider *self, const lobi_danger *danger)
{
    const lob_world *world = probe->world;
    bool harmed = self != NULL && ally_hit(probe, danger, self, time_clear_of(danger, self)).status == LOB_OK;
    for (int32_t i = 0; i < world->ally_count && !harmed; ++i) {
        harmed =
            !lobi_is_self(&world->allies[i], self) && ally_hit(probe, danger, &world->allies[i], 0).status == LOB_OK;
    }
    return harmed;
}

lob_hit lobi_first_ally_hit(lobi_probe *probe, const lob_collider *self, const lobi_danger *danger)
{
    const lob_world *world = probe->world;
    lob_hit first = lobi_no_hit(LOB_NONE);
    for (int32_t i = 0; i < world->ally_count; ++i) {
        const lob_hit hit =
            lobi_is_self(&world->allies[i], self) ? first : ally_hit(probe, danger, &world->allies[i], 0);
        first = lobi_sooner_hit(first, hit);
    }
    return first;
}
