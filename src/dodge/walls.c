/* Where an agent's course meets a wall or an ally. The game's answer to a move may report a ledge as one. */
#include "obstacles.h"

#include "../motion/sweep.h"

enum { MAX_BALLS = 5 };

/* In seconds. The level is swept no further ahead, so that an endless fall cannot use up the sweeps. */
#define LONGEST_SWEEP 32.0

/* A chord of a move sags by at most this fraction of the agent's half-width. */
#define MOVE_SAG 0.025

/* Whether the ball's contact is only that of its feet with the floor that it plans on. */
static bool is_own_floor(const lobi_scene *s, const lobi_surface *surface, lobi_vec offset)
{
    const lobi_vec centre = lobi_sub(surface->point, offset);
    const double height = lobi_dot(lobi_sub(centre, s->body.position), s->up) + s->body.altitude;
    return lobi_dot(surface->normal, s->up) > LOBI_FLOOR_COSINE && height <= 4 * LOBI_WALL_GAP * s->half_width;
}

/* On terrain, a ball of the agent at this offset is raised clear of the steps that it takes. */
static lobi_vec above_steps(const lobi_scene *s, lobi_vec offset, double radius)
{
    const double lack = s->terrain.feet.step + radius - s->terrain.depth - lobi_dot(offset, s->up);
    return lobi_add_scaled(offset, s->up, s->terrain.exists ? lobi_max(lack, 0) : 0);
}

static int32_t gaps_in_stack(const lobi_scene *s, double radius)
{
    return (int32_t)lobi_min(2 * lobi_length(s->spine) / (radius + LOBI_MIN_LENGTH) + 0.99, MAX_BALLS - 1);
}

static lobi_vec ball_in_stack(const lobi_scene *s, int32_t index, int32_t gaps)
{
    return lobi_scale(s->spine, gaps > 0 ? 2.0 * index / gaps - 1 : 0);
}

/* Whether the agent and a collider are too far apart to meet by a time, at this greatest speed of the agent's. */
static bool is_out_of_reach(const lobi_scene *s, const lob_collider *other, double speed, double until, double radius)
{
    const lobi_curve curve = lobi_curve_of(&other->body);
    const double closing = speed + lobi_size(curve.velocity) + 0.5 * lobi_size(curve.acceleration) * until;
    const double reach =
        lobi_size(s->spine) + s->terrain.feet.step + 2 * radius + lobi_bounding_radius(&other->shape) + closing * until;
    return lobi_square(lobi_sub(curve.position, s->body.position)) > reach * reach;
}

static double greatest_speed(const lobi_course *course, double until)
{
    double speed2 = 0;
    for (int32_t i = 0; i < course->count && course->legs[i].window.from <= until; ++i) {
        const lobi_leg *leg = &course->legs[i];
        const lobi_vec last = lobi_curve_from(leg, lobi_min(leg->window.until, until)).velocity;
        speed2 = lobi_max(speed2, lobi_max(lobi_square(leg->curve.velocity), lobi_square(last)));
    }
    return lobi_sqrt(speed2);
}

/* One ball of the stack that stands in for the agent, at `offset` from its centre. Returns the sooner wall. */
static lobi_wall ball_wall(const lobi_scene *s, lobi_probe *probe, const lobi_course *course, lobi_vec offset,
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

/* Each solid is asked alone, so that the floor cannot hide a wall that comes after it. */
static lobi_wall first_solid_wall(lobi_scene *s, const lobi_course *course, double until, double radius)
{
    const lob_world *world = s->probe.world;
    if (world->solid_count == 0 && !lobi_is_zero(s->up)) {
        return LOBI_NO_WALL;
    }
    if (!lobi_may_ask_solids(s)) {
        return (lobi_wall){0, {0, 0, 0}};
    }
    const int32_t gaps = gaps_in_stack(s, radius);
    const double speed = greatest_speed(course, until);
    lobi_wall first = {until, {0, 0, 0}};
    const double reach = lobi_size(s->spine) + s->terrain.feet.step + 2 * radius + speed * until;
    const lobi_region region = {s->body.position, {reach, reach, reach}};
    lobi_charge(&s->probe, world->solid_count / LOBI_FAR_SOLIDS_A_STEP);
    for (int32_t i = lobi_is_zero(s->up) ? LOBI_GROUND : 0; i < world->solid_count; ++i) {
        if (i != LOBI_GROUND && (!lobi_may_reach(&region, &world->solids[i]) ||
                                 is_out_of_reach(s, &world->solids[i], speed, first.time, radius))) {
            continue;
        }
        const lob_world one =
            i == LOBI_GROUND ? (lob_world){.ground_point = world->ground_point, .ground_normal = world->ground_normal}
                             : (lob_world){.solids = &world->solids[i], .solid_count = 1};
        lobi_probe probe = lobi_probe_within(&s->probe, &one, radius);
        for (int32_t k = 0; k <= gaps; ++k) {
            first = ball_wall(s, &probe, course, above_steps(s, ball_in_stack(s, k, gaps), radius), first);
        }
    }
    return lobi_is_zero(first.normal) ? LOBI_NO_WALL : first;
}

/* The sweeps have this radius, and are `overshoot` too long. */
static lobi_wall first_level_wall(lobi_scene *s, const lobi_course *course, lobi_window window, double radius,
                                  double overshoot)
{
    /* An agent that leans on a wall may still leave it, or walk along it. */
    const double lift = LOBI_WALL_GAP * s->half_width / 2;
    const lobi_sweep_style style = {MOVE_SAG * s->half_width + s->slop + DBL_MIN, lift, lift, overshoot, s->up};
    lobi_set_probe(&s->probe, LOB_SWEEP_MOVE, radius);
    for (int32_t i = 0; s->probe.world->sweep != NULL && i < course->count; ++i) {
        lobi_leg leg = course->legs[i];
        if (leg.window.until <= window.from || lobi_size(leg.curve.velocity) + lobi_size(leg.curve.acceleration) == 0) {
            continue;
        }
        leg.window.until = lobi_min(leg.window.until, lobi_min(window.until, LONGEST_SWEEP));
        leg.curve.position = lobi_add(leg.curve.position, above_steps(s, lobi_zero(), radius));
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

/* The agent's balls are made narrower by `slimming`, and reach `overshoot` further ahead. */
static lobi_wall first_wall(lobi_scene *s, const lobi_course *course, lobi_window window, double gap, double slimming,
                            double overshoot)
{
    const double radius = lobi_max(s->outer_radius - slimming, s->inner_radius) + gap;
    const lobi_wall solid = first_solid_wall(s, course, window.until, radius);
    window.until = lobi_min(window.until, solid.time);
    const lobi_wall level = first_level_wall(s, course, window, s->half_width - slimming, gap + overshoot);
    return solid.time < level.time ? solid : level;
}

lobi_wall lobi_first_sure_wall(lobi_scene *s, const lobi_course *course, double until)
{
    return first_wall(s, course, (lobi_window){0, until}, 0, s->slimming, 0);
}

/* A box is first swept as balls that are as wide as its diagonal. If those meet a wall, it gets a second try with its
 * real width across that wall. Otherwise it is tried at its narrowest: the wide balls may have started in a wall, which
 * a cast either skips or reports without a normal. */
lobi_wall lobi_first_wall(lobi_scene *s, const lobi_course *course, lobi_window window, double gap)
{
    const lobi_wall wall = first_wall(s, course, window, gap, 0, 0);
    if (s->slimming <= s->slop || (wall.time == LOBI_NEVER && s->probe.world->sweep == NULL)) {
        return wall;
    }
    double slimming = s->slimming;
    if (wall.time < LOBI_NEVER && !lobi_is_zero(wall.normal)) {
        const lobi_vec across = lobi_unit_or(lobi_flatten(wall.normal, s->up), wall.normal);
        slimming = s->half_width - lobi_extent_along(&s->shape, across);
    }
    return slimming > s->slop ? first_wall(s, course, window, gap, slimming, wall.time < LOBI_NEVER ? slimming : 0)
                              : wall;
}

/* A capsule touches a shape where its middle ball touches this. It is exact if the spine lies along one of its axes. */
static lob_shape lengthened(lob_shape shape, lobi_vec spine)
{
    const lobi_frame frame = lobi_frame_of(&shape.rotation);
    const lobi_vec local = lobi_to_local(&frame, spine);
    shape.half_extents =
        lobi_narrow(lobi_add(lobi_widen(shape.half_extents), lobi_xyz(fabs(local.x), fabs(local.y), fabs(local.z))));
    return shape;
}

double lobi_first_bump(const lobi_scene *s, const lobi_course *course, double until, double gap, bool only_mine)
{
    const lobi_path path = lobi_path_of(course->legs, course->count);
    const double radius = s->outer_radius + gap;
    const double speed = s->probe.world->ally_count > 0 ? greatest_speed(course, until) : 0;
    double first = LOBI_NEVER;
    lobi_charge(&s->probe, s->probe.world->ally_count);
    for (int32_t i = 0; i < s->probe.world->ally_count; ++i) {
        lob_collider ally;
        lobi_wall bump = {lobi_min(first, until), {0, 0, 0}};
        if (!lobi_expect_ally(s, i, &ally) || is_out_of_reach(s, &ally, speed, bump.time, radius)) {
            continue;
        }
        ally.shape = lengthened(ally.shape, s->spine);
        const lob_world one = {.solids = &ally, .solid_count = 1};
        lobi_probe probe = lobi_probe_within(&s->probe, &one, radius);
        bump = ball_wall(s, &probe, course, lobi_zero(), bump);
        const lobi_leg leg = lobi_leg_holding(&path, &bump.time);
        const bool is_mine = lobi_dot(lobi_curve_from(&leg, bump.time).velocity, bump.normal) < 0;
        first = !lobi_is_zero(bump.normal) && (is_mine || !only_mine) ? bump.time : first;
    }
    return first;
}
