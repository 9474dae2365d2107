#include "target.h"

/* Parts lie at these fractions of the distance from the centre to the outline: first well inside, where a small error
 * still hits, and then at the very edge. */
#define INNER_PART 0.8
#define OUTER_PART 0.98

/* A target lies on a surface if the gap is below this fraction of the shot's radius, plus the default tolerance. */
#define SURFACE_SLOP (1.0 / 16)

/* The height of a path that lobi_keep_in_world put on a floor is good to this fraction of the distance walked. */
#define WALK_ERROR (1.0 / 64)

/* Returns roughly when a shot could arrive, after a turn of one radian. It only sets how finely floors are followed. */
static double rough_arrival_time(const lobi_solver *solver)
{
    const lobi_launch *launch = &solver->ballistics.launch;
    const double distance = lobi_length(lobi_sub(lobi_position_at(&solver->path, 0), launch->drift.position));
    const double gravity = lobi_length(launch->drift.acceleration);
    const double straight = distance / (launch->speed + lobi_sqrt(fabs(launch->thrust) * distance) + DBL_MIN);
    const double lobbed = gravity > 0 ? lobi_max(straight, lobi_sqrt(2 * distance / gravity)) : straight;
    double flight = lobbed;
    switch (lobi_plain_arc(launch->launcher->arc)) {
    case LOB_ARC_LOW: flight = straight; break;
    case LOB_ARC_HIGH: flight = gravity > 0 ? lobi_max(lobbed, launch->speed / gravity) : straight; break;
    case LOB_ARC_TIME: flight = (double)launch->launcher->arc_value; break;
    default: break;
    }
    return launch->delay + flight + lobi_time_to_slew(&solver->turret, 1, 1);
}

void lobi_keep_target_in_world(lobi_solver *solver, lobi_probe *probe, lobi_leg legs[LOBI_MAX_WALKED_LEGS])
{
    lobi_keep_in_world(probe, &solver->weapon->target_shape, rough_arrival_time(solver), &solver->path, legs);
}

/* Sweeps the shot's sphere towards the target's centre from `side`. If a surface stops it while it touches the target,
 * returns its offset from that centre; otherwise zero. */
static lobi_vec resting_offset(const lobi_solver *solver, lobi_probe *probe, const lobi_trial *trial, lobi_vec side)
{
    const lob_shape *shape = &solver->weapon->target_shape;
    const double radius = (double)solver->weapon->launcher.radius;
    const double time = solver->launch_time + trial->flight;
    const bool walks = trial->target.leg >= solver->path.given_count;
    const double slop = SURFACE_SLOP * radius + LOBI_USUAL_TOLERANCE * trial->size +
                        (walks ? WALK_ERROR * lobi_length(trial->target.velocity) * time : 0);
    const lobi_vec centre = lobi_add(solver->pivot, trial->target.position);
    lobi_set_probe(probe, LOB_SWEEP_FLOOR, radius);
    probe->travelled += trial->size;
    const lobi_surface surface = lobi_cast(probe, lobi_add_scaled(centre, side, 2 * (radius + slop)), centre, time, 1);
    const double height = lobi_dot(lobi_sub(surface.point, centre), surface.normal);
    const bool touches = height <= radius + slop + lobi_extent_along(shape, surface.normal);
    const bool rests = surface.time > 0 && surface.time < LOBI_NEVER && height > lobi_skin(centre, trial->size);
    return rests && touches ? lobi_scale(surface.normal, height) : lobi_zero();
}

static lobi_vec shot_up_direction(const lobi_solver *solver, const lob_world *world)
{
    const lobi_vec gravity = solver->ballistics.launch.drift.acceleration;
    return lobi_is_zero(gravity) ? lobi_plane_normal(world->ground_normal) : lobi_unit(lobi_scale(gravity, -1));
}

lobi_vec lobi_offset_from_surface(const lobi_solver *solver, lobi_line_of_fire *line, const lobi_trial *trial)
{
    const lobi_vec sides[] = {shot_up_direction(solver, line->probe.world), line->blocked_normal};
    lobi_vec offset = lobi_zero();
    for (size_t i = 0; i < sizeof sides / sizeof *sides && lobi_is_zero(offset); ++i) {
        offset = lobi_is_zero(sides[i]) ? offset : resting_offset(solver, &line->probe, trial, sides[i]);
    }
    return offset;
}

/* Returns the point of the shape that is nearest to an offset from its centre. */
static lobi_vec nearest_point_in_shape(const lob_shape *shape, lobi_vec offset)
{
    const lobi_frame frame = lobi_frame_of(&shape->rotation);
    const lobi_vec outside =
        lobi_to_world(&frame, lobi_offset_from_box(lobi_to_local(&frame, offset), lobi_widen(shape->half_extents)));
    const double beyond = lobi_max(lobi_length(outside) - (double)shape->radius, 0);
    return lobi_add_scaled(offset, lobi_unit(outside), -beyond);
}

int32_t lobi_list_parts(const lobi_solver *solver, const lob_world *world, const lobi_trial *trial,
                        lobi_vec parts[LOBI_MAX_PARTS])
{
    /* Each direction is {up, sideways}. Cover usually stands on the ground, so the top comes first. */
    static const int8_t directions[LOBI_MAX_PARTS / 2][2] = {{1, 0},  {0, 1},  {0, -1}, {1, 1},
                                                             {1, -1}, {-1, 0}, {-1, 1}, {-1, -1}};
    const lob_shape *shape = &solver->weapon->target_shape;
    const lobi_vec plane = lobi_plane_normal(world->plane_normal);
    const lobi_vec heading = lobi_unit(trial->target.position);
    const lobi_vec up = shot_up_direction(solver, world);
    const lobi_vec top = lobi_sideways(up, heading, plane, 0);
    const lobi_vec side = lobi_cross(heading, top);
    const double height = lobi_extent_along(shape, top);
    const double width = lobi_is_zero(plane) ? lobi_extent_along(shape, side) : 0;
    int32_t count = 0;
    for (int32_t i = 0; i < LOBI_MAX_PARTS; ++i) {
        const int8_t *signs = directions[i % (LOBI_MAX_PARTS / 2)];
        const lobi_vec corner = lobi_add_scaled(lobi_scale(top, signs[0] * height), side, signs[1] * width);
        if ((signs[0] == 0 || height > 0) && (signs[1] == 0 || width > 0)) {
            parts[count++] =
                lobi_scale(nearest_point_in_shape(shape, corner), i < LOBI_MAX_PARTS / 2 ? INNER_PART : OUTER_PART);
        }
    }
    return count;
}
