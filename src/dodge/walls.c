/* Finds where a course meets a wall or an ally. Against solids the agent is a stack of balls, and against the game's
 * level it is one ball, swept along chords. The game's sweep may report a ledge as a wall. */
#include "obstacles.h"

#include "../motion/sweep.h"

/* The most balls in the stack. More would leave smaller notches in a tall shape, but each is tested separately. */
enum { MAX_STACKED_BALLS = 5 };

/* In seconds. The level is swept no further ahead, so that an endless fall cannot use up the sweeps. */
#define MAX_SWEEP_TIME 32.0

/* In half-widths: how far a swept chord may stray from the course. Less takes more sweeps on a curve. */
#define MOVE_SAG 0.025

/* Returns whether a ball's contact is only the agent's feet touching the floor that it stands on. */
static bool is_own_floor(const lobi_scene *s, const lobi_surface *surface, lobi_vec offset)
{
    const lobi_vec centre = lobi_sub(surface->point, offset);
    const double height = lobi_dot(lobi_sub(centre, s->body.position), s->up) + s->body.altitude;
    return lobi_dot(surface->normal, s->up) > LOBI_FLOOR_COSINE && height <= 4 * LOBI_WALL_GAP * s->half_width;
}

/* Returns a ball's offset from the agent's centre, raised on terrain to clear the steps that the agent can climb. */
static lobi_vec raised_above_steps(const lobi_scene *s, lobi_vec offset, double radius)
{
    const double shortfall = s->terrain.feet.step + radius - s->terrain.depth - lobi_dot(offset, s->up);
    return lobi_add_scaled(offset, s->up, s->terrain.exists ? lobi_max(shortfall, 0) : 0);
}

/* Returns the number of balls in the stack, less one. They are about a radius apart, up to MAX_STACKED_BALLS. */
static int32_t gaps_in_stack(const lobi_scene *s, double radius)
{
    return (int32_t)lobi_min(2 * lobi_length(s->spine) / (radius + LOBI_MIN_LENGTH) + 0.99, MAX_STACKED_BALLS - 1);
}

static lobi_vec ball_in_stack(const lobi_scene *s, int32_t index, int32_t gaps)
{
    return lobi_scale(s->spine, gaps > 0 ? 2.0 * index / gaps - 1 : 0);
}

/* Returns whether a collider is too far away to meet by `until`, for an agent that is no faster than `speed`. */
static bool is_too_far_to_meet(const lobi_scene *s, const lob_collider *other, double speed, double until,
                               double radius)
{
    const lobi_curve curve = lobi_curve_of(&other->body);
    const double closing = speed + lobi_l1_norm(curve.velocity) + 0.5 * lobi_l1_norm(curve.acceleration) * until;
    const double reach = lobi_l1_norm(s->spine) + s->terrain.feet.step + 2 * radius +
                         lobi_bounding_radius(&other->shape) + closing * until;
    return lobi_length2(lobi_sub(curve.position, s->body.position)) > reach * reach;
}

static double top_speed_on_course(const lobi_course *course, double until)
{
    double speed2 = 0;
    for (int32_t i = 0; i < course->count && course->legs[i].window.from <= until; ++i) {
        const lobi_leg *leg = &course->legs[i];
        const lobi_vec last = lobi_curve_from(leg, lobi_min(leg->window.until, until)).velocity;
        speed2 = lobi_max(speed2, lobi_max(lobi_length2(leg->curve.velocity), lobi_length2(last)));
    }
    return lobi_sqrt(speed2);
}

/* Casts one ball, at `offset` from the agent's centre, along the course. Returns the sooner of its wall and `first`. */
static lobi_wall first_wall_of_ball(const lobi_scene *s, lobi_probe *probe, const lobi_course *course, lobi_vec offset,
                                    lobi_wall first)
{
    for (int32_t i = 0; i < course->count && course->legs[i].window.from <= first.time; ++i) {
        lobi_leg leg = course->legs[i];
        leg.curve.position = lobi_add(leg.curve.position, offset);
        leg.window.until = lobi_min(leg.window.until, first.time);
        const lobi_surface surface = lobi_first_surface(probe, &leg);
        if (surface.time < LOBI_NEVER && !is_own_floor(s, &surface, offset)) {
            return (lobi_wall){surface.time, surface.normal};
        }
    }
    return first;
}

/* Each solid is tested alone, so that a contact with the floor cannot hide a wall that comes later. */
static lobi_wall first_solid_wall(lobi_scene *s, const lobi_course *course, double until, double radius)
{
    const lob_world *world = s->probe.world;
    if (world->solid_count == 0 && !lobi_is_zero(s->up)) {
        return LOBI_NO_WALL;
    }
    if (!lobi_may_test_solids(s)) {
        return (lobi_wall){0, {0, 0, 0}};
    }
    const int32_t gaps = gaps_in_stack(s, radius);
    const double speed = top_speed_on_course(course, until);
    lobi_wall first = {until, {0, 0, 0}};
    const double reach = lobi_l1_norm(s->spine) + s->terrain.feet.step + 2 * radius + speed * until;
    const lobi_aabb region = {s->body.position, {reach, reach, reach}};
    lobi_charge(&s->probe, world->solid_count / LOBI_FAR_SOLIDS_PER_STEP);
    for (int32_t i = lobi_is_zero(s->up) ? LOBI_GROUND : 0; i < world->solid_count; ++i) {
        if (i != LOBI_GROUND && (!lobi_aabb_may_touch(&region, &world->solids[i]) ||
                                 is_too_far_to_meet(s, &world->solids[i], speed, first.time, radius))) {
            continue;
        }
        const lob_world one =
            i == LOBI_GROUND ? (lob_world){.ground_point = world->ground_point, .ground_normal = world->ground_normal}
                             : (lob_world){.solids = &world->solids[i], .solid_count = 1};
        lobi_probe probe = lobi_probe_for_world(&s->probe, &one, radius);
        for (int32_t k = 0; k <= gaps; ++k) {
            first =
                first_wall_of_ball(s, &probe, course, raised_above_steps(s, ball_in_stack(s, k, gaps), radius), first);
        }
    }
    return lobi_is_zero(first.normal) ? LOBI_NO_WALL : first;
}

/* Sweeps the course through the game's level, with each chord made longer by `overshoot`. */
static lobi_wall first_level_wall(lobi_scene *s, const lobi_course *course, lobi_window window, double radius,
                                  double overshoot)
{
    /* A chord that starts on a wall is lifted off it, so that an agent can leave that wall or walk along it. */
    const double lift = LOBI_WALL_GAP * s->half_width / 2;
    const lobi_sweep_style style = {MOVE_SAG * s->half_width + s->slop + DBL_MIN, lift, lift, overshoot, s->up};
    lobi_set_probe(&s->probe, LOB_SWEEP_MOVE, radius);
    for (int32_t i = 0; s->probe.world->sweep != NULL && i < course->count; ++i) {
        lobi_leg leg = course->legs[i];
        if (leg.window.until <= window.from ||
            lobi_l1_norm(leg.curve.velocity) + lobi_l1_norm(leg.curve.acceleration) == 0) {
            continue;
        }
        leg.window.until = lobi_min(leg.window.until, lobi_min(window.until, MAX_SWEEP_TIME));
        leg.curve.position = lobi_add(leg.curve.position, raised_above_steps(s, lobi_zero(), radius));
        lobi_window chord;
        const lobi_surface wall = lobi_sweep_leg(&s->probe, &leg, &style, &chord);
        if (s->probe.status != LOB_OK) {
            return (lobi_wall){s->probe.swept_until, lobi_zero()};
        }
        if (wall.time < LOBI_NEVER) {
            return (lobi_wall){wall.time, s->probe.lacks_normal ? lobi_zero() : wall.normal};
        }
    }
    return LOBI_NO_WALL;
}

/* Tests both the solids and the level. The balls are narrower by `shrink`, and level sweeps longer by `overshoot`. */
static lobi_wall first_wall_at_width(lobi_scene *s, const lobi_course *course, lobi_window window, double gap,
                                     double shrink, double overshoot)
{
    const double radius = lobi_max(s->outer_radius - shrink, s->inner_radius) + gap;
    const lobi_wall solid = first_solid_wall(s, course, window.until, radius);
    window.until = lobi_min(window.until, solid.time);
    const lobi_wall level = first_level_wall(s, course, window, s->half_width - shrink, gap + overshoot);
    return solid.time < level.time ? solid : level;
}

lobi_wall lobi_first_sure_wall(lobi_scene *s, const lobi_course *course, double until)
{
    return first_wall_at_width(s, course, (lobi_window){0, until}, 0, s->excess_width, 0);
}

/* A box is first swept as balls as wide as its diagonal. If those meet a wall with a known normal, it is swept again at
 * its real width along that normal. With no hit or no normal, it is swept again at its narrowest: the wide balls may
 * have started inside a wall, which the game's cast either skips or reports without a normal. */
lobi_wall lobi_first_wall(lobi_scene *s, const lobi_course *course, lobi_window window, double gap)
{
    const lobi_wall wall = first_wall_at_width(s, course, window, gap, 0, 0);
    if (s->excess_width <= s->slop || (wall.time == LOBI_NEVER && s->probe.world->sweep == NULL)) {
        return wall;
    }
    double shrink = s->excess_width;
    if (wall.time < LOBI_NEVER && !lobi_is_zero(wall.normal)) {
        const lobi_vec across = lobi_unit_or(lobi_perp_part(wall.normal, s->up), wall.normal);
        shrink = s->half_width - lobi_extent_along(&s->shape, across);
    }
    return shrink > s->slop ? first_wall_at_width(s, course, window, gap, shrink, wall.time < LOBI_NEVER ? shrink : 0)
                            : wall;
}

double lobi_first_bump(const lobi_scene *s, const lobi_course *course, double until, double gap, bool only_own_fault)
{
    const lobi_path path = lobi_path_of(course->legs, course->count);
    const double radius = s->outer_radius + gap;
    const double speed = s->probe.world->ally_count > 0 ? top_speed_on_course(course, until) : 0;
    double first = LOBI_NEVER;
    lobi_charge(&s->probe, s->probe.world->ally_count);
    for (int32_t i = 0; i < s->probe.world->ally_count; ++i) {
        lob_collider ally;
        lobi_wall bump = {lobi_min(first, until), {0, 0, 0}};
        if (!lobi_predict_ally(s, i, &ally) || is_too_far_to_meet(s, &ally, speed, bump.time, radius)) {
            continue;
        }
        ally.shape = lobi_extruded_shape(ally.shape, s->spine, 1); /* so the middle ball stands for the whole stack */
        const lob_world one = {.solids = &ally, .solid_count = 1};
        lobi_probe probe = lobi_probe_for_world(&s->probe, &one, radius);
        bump = first_wall_of_ball(s, &probe, course, lobi_zero(), bump);
        const lobi_leg leg = lobi_leg_clamping_time(&path, &bump.time);
        const bool is_own_fault = lobi_dot(lobi_curve_from(&leg, bump.time).velocity, bump.normal) < 0;
        first = !lobi_is_zero(bump.normal) && (is_own_fault || !only_own_fault) ? bump.time : first;
    }
    return first;
}
