/* Predicting an ally's walk through the world takes sweeps. So a broad phase comes first, which tests the shot against
 * everywhere that the ally could be, as seen from above. */
#include "allies.h"

#include "walker.h"

/* If the world changes an ally's course, its shape is grown by this fraction of its half-height: about as much as
 * character controllers differ on stairs or at a ledge. */
#define ALLY_WALK_MARGIN 0.25

/* An ally that slides along a wall stays within half its unobstructed displacement of that displacement's midpoint.
 * This fraction is a little more than half, to allow for a second wall. */
#define SLIDE_REACH 0.625

/* An ally is walked only until the shot ends, so it needs fewer legs than a target. */
enum { MAX_ALLY_LEGS = 16 };

static lobi_leg seen_from_above(lobi_leg leg, lobi_vec up)
{
    leg.curve = (lobi_curve){lobi_perp_part(leg.curve.position, up), lobi_perp_part(leg.curve.velocity, up),
                             lobi_perp_part(leg.curve.acceleration, up), leg.curve.drag};
    return leg;
}

/* An ally's path and shape. The shot is projected along `up` before it is tested; a zero `up` projects nothing. */
typedef struct ally_view {
    const lobi_leg *legs;
    int32_t count;
    const lob_shape *shape;
    lobi_vec up;
    bool is_bound; /* the shape bounds everywhere that the ally may be, so cover is ignored */
} ally_view;

static lob_hit ball_hit_on_ally(lobi_leg leg, double radius, const ally_view *ally, lobi_window window)
{
    const lobi_ball ball = {seen_from_above(leg, ally->up), radius};
    return lobi_contact_hit(&ball, ally->legs, ally->count, ally->shape, window);
}

static bool is_in_cover(const lobi_danger *danger, const ally_view *ally)
{
    const double time = danger->burst.window.from;
    const lobi_path path = lobi_path_of(ally->legs, ally->count);
    return danger->cover != NULL && !ally->is_bound &&
           lobi_is_sheltered(danger->cover, danger->burst.curve.position, lobi_position_at(&path, time), time);
}

static lob_hit danger_hit(const lobi_danger *danger, const ally_view *ally, double from)
{
    lob_hit hit = lobi_no_hit(LOB_NONE);
    for (int32_t i = 0; i < danger->path->count && hit.status != LOB_OK; ++i) {
        hit = ball_hit_on_ally(lobi_leg_of(danger->path, i), danger->radius, ally, (lobi_window){from, danger->until});
    }
    if (hit.status == LOB_OK || danger->blast == 0) {
        return hit;
    }
    hit = ball_hit_on_ally(danger->burst, danger->blast, ally, danger->burst.window);
    return hit.status == LOB_OK && is_in_cover(danger, ally) ? lobi_no_hit(LOB_NONE) : hit;
}

/* Returns whether the shot or its blast comes near anywhere that the ally may slide to, as seen from above. */
static bool may_reach_ally(const lobi_danger *danger, const lob_collider *ally, lobi_vec up, double from)
{
    const double until = danger->burst.window.until;
    lobi_leg shadow = seen_from_above(lobi_body_leg(&ally->body), up);
    const double distance =
        lobi_length(shadow.curve.velocity) * until + lobi_length(shadow.curve.acceleration) * until * until;
    shadow.curve = lobi_line(shadow.curve.position, lobi_scale(shadow.curve.velocity, 0.5));
    const lob_shape bounds = {
        .radius = lobi_saturate((1 + ALLY_WALK_MARGIN) * lobi_bounding_radius(&ally->shape) + SLIDE_REACH * distance)};
    return danger_hit(danger, &(ally_view){&shadow, 1, &bounds, up, true}, from).status == LOB_OK;
}

/* Returns the first hit on one ally. The shot is harmless before the time `from`. */
static lob_hit ally_hit(lobi_probe *probe, const lobi_danger *danger, const lob_collider *ally, double from)
{
    lobi_leg legs[MAX_ALLY_LEGS];
    const lobi_leg course = lobi_body_leg(&ally->body);
    const lobi_vec gravity = course.curve.acceleration;
    if (lobi_is_zero(gravity) && lobi_is_zero(lobi_widen(probe->world->plane_normal))) {
        return danger_hit(danger, &(ally_view){&course, 1, &ally->shape, .is_bound = false}, from);
    }
    const lobi_vec up = lobi_is_zero(gravity) ? gravity : lobi_likely_up(gravity);
    if (!may_reach_ally(danger, ally, up, from)) {
        return lobi_no_hit(LOB_NONE);
    }
    lobi_walker walker;
    const double until = lobi_max(danger->burst.window.until, (double)FLT_MIN);
    lobi_start_walker(&walker, probe, &course, &ally->shape, gravity, until, legs, MAX_ALLY_LEGS);
    walker.until = until;
    lobi_walk(&walker, &course);
    lob_shape shape = ally->shape;
    shape.radius = lobi_saturate((double)shape.radius + (walker.count > 1 ? ALLY_WALK_MARGIN * walker.depth : 0));
    const lob_hit hit = danger_hit(danger, &(ally_view){legs, walker.count, &shape, .is_bound = false}, from);
    if (hit.status == LOB_OK || walker.count > 1 || walker.stance != LOBI_FALLING) {
        return hit;
    }
    /* The ally found no floor. The game may not have described any, so also test the ally at a constant height. */
    legs[0] = seen_from_above(course, up);
    legs[0].curve.position = course.curve.position;
    return danger_hit(danger, &(ally_view){legs, 1, &ally->shape, .is_bound = false}, from);
}

/* A shot starts in or beside its shooter. Returns a time by which it has surely left; only later contacts do harm. */
static double time_clear_of_shooter(const lobi_danger *danger, const lob_collider *self)
{
    if (danger->path->count == 0) {
        return 0;
    }
    const lobi_leg first = lobi_leg_of(danger->path, 0);
    const double speed = lobi_length(lobi_sub(first.curve.velocity, lobi_widen(self->body.velocity)));
    const double width = 2 * (lobi_bounding_radius(&self->shape) + danger->radius);
    const double acceleration = lobi_length(first.curve.acceleration);
    return first.window.from + 2 * width / (speed + 0.5 * lobi_sqrt(acceleration * width) + DBL_MIN);
}

bool lobi_harms_an_ally(lobi_probe *probe, const lob_collider *self, const lobi_danger *danger)
{
    const lob_world *world = probe->world;
    bool harmed = self != NULL && ally_hit(probe, danger, self, time_clear_of_shooter(danger, self)).status == LOB_OK;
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
