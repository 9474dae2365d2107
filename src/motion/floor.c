/* Finds floors with a downward sphere cast, and shelter from a blast with a ray. */
#include "floor.h"

#include "sweep.h"

/* A normal with a smaller upward component than this (83 degrees) is a wall that the cast has grazed, not a floor. */
#define WALL_GRAZE_COSINE 0.125

lobi_surface lobi_cast_once(lobi_probe *probe, lobi_vec from, lobi_vec to, double time, double time_scale)
{
    const lob_world *world = probe->world;
    lobi_surface first = LOBI_NO_SURFACE;
    const double fraction = world->sweep != NULL ? lobi_sweep_chord(probe, from, to, &first.normal) : 1;
    first.time = fraction < 1 ? fraction : LOBI_NEVER;
    const lob_world without_level = {world->ground_point, world->ground_normal, world->solids, world->solid_count,
                                     .sweep = NULL};
    if (lobi_is_empty_world(&without_level)) {
        return first;
    }
    if (world->solid_count > 0 && lobi_is_out_of_steps(probe)) {
        probe->status = probe->status == LOB_OK ? LOB_CUT_SHORT : probe->status;
        return first;
    }
    lobi_probe inner = lobi_probe_for_world(probe, &without_level, probe->radius);
    const lobi_surface surface = lobi_cast(&inner, from, to, time, time_scale);
    probe->lacks_normal = probe->lacks_normal && !(surface.time < first.time);
    return surface.time < first.time ? surface : first;
}

/* A blast goes off on a surface, where a ray would be stopped at once. So the ray is cast towards the blast, and stops
 * slightly short of it. */
bool lobi_is_sheltered(lobi_probe *probe, lobi_vec burst, lobi_vec place, double time)
{
    if (probe->world->stops_blasts == 0) {
        return false;
    }
    const lobi_vec to_burst = lobi_sub(burst, place);
    const double gap = LOBI_TINY(8) + 4 * lobi_skin(burst, 0) / (lobi_length(to_burst) + LOBI_MIN_LENGTH);
    lobi_set_probe(probe, LOB_SWEEP_BLAST, 0);
    return gap < 1 &&
           lobi_cast_once(probe, place, lobi_add_scaled(place, to_burst, 1 - gap), time, 1).time < LOBI_NEVER;
}

lobi_floor lobi_find_floor(const lobi_feet *feet, lobi_vec position, lobi_window heights, double radius, double time)
{
    const lobi_vec from = lobi_add_scaled(position, feet->up, heights.from - lobi_height_of(feet, position));
    const double drop = heights.from - heights.until;
    lobi_set_probe(feet->probe, LOB_SWEEP_FLOOR, radius);
    const lobi_surface surface =
        lobi_cast_once(feet->probe, from, lobi_add_scaled(from, feet->up, -drop), time, feet->time_scale);
    if (surface.time == LOBI_NEVER) {
        return (lobi_floor){.height = heights.until - radius};
    }
    const double cosine = lobi_dot(surface.normal, feet->up);
    const lobi_vec lean = lobi_perp_part(surface.normal, feet->up);
    const bool is_steep = surface.time == 0 || lobi_length(lean) >= feet->slope * cosine;
    const lobi_vec gradient = is_steep ? lobi_zero() : lobi_scale(lean, -1 / cosine);
    const double height = heights.from - surface.time * drop - radius;
    const double rise_speed = lobi_dot(surface.velocity, lobi_sub(feet->up, gradient));
    const bool is_buried = surface.time == 0 || cosine < WALL_GRAZE_COSINE;
    return (lobi_floor){height, gradient, rise_speed, true, is_steep, is_buried, !lobi_is_zero(surface.acceleration)};
}

double lobi_step_between(const lobi_floor *from, const lobi_floor *to, lobi_vec offset)
{
    const double rise = to->height - from->height;
    return lobi_min(fabs(rise - lobi_dot(from->gradient, offset)), fabs(rise - lobi_dot(to->gradient, offset)));
}

/* One steep floor may be the rounded nose of a stair, but two in a row are a slope. */
bool lobi_can_step(const lobi_feet *feet, const lobi_floor *from, const lobi_floor *to, lobi_vec offset)
{
    if (!to->is_found || !from->is_found) {
        return to->is_found == from->is_found;
    }
    return !(to->is_steep && from->is_steep) && lobi_step_between(from, to, offset) <= feet->step;
}
