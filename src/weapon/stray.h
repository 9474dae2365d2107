/* Weighted samples of how far an uncertain target strays from its path, by the distribution in <lob/odds.h>. */
#ifndef LOBI_WEAPON_STRAY_H
#define LOBI_WEAPON_STRAY_H

#include "../motion/fit.h"
#include "../motion/floor.h"

/* The subspace in which a target can stray: all of space, a plane, or a line. */
typedef struct lobi_stray_space {
    lobi_vec plane, up; /* the normals of the 2D game's plane and of the floor; perpendicular, and each unit or zero */
    int32_t dimensions;
} lobi_stray_space;

/* Each normal is unit, or zero if there is no such constraint. */
lobi_stray_space lobi_stray_space_of(lobi_vec floor_normal, lobi_vec plane_normal);

static inline lobi_vec lobi_project_stray(const lobi_stray_space *space, lobi_vec v)
{
    return lobi_perp_part(lobi_perp_part(v, space->plane), space->up);
}

/* Returns the chance that the target has strayed by less than `distance`: the log-logistic distribution function. */
double lobi_chance_within(double median, double distance);

/* ---- Walls ---- */

enum { LOBI_MAX_STRAY_WALLS = 14 }; /* also the number of casts in 3D */

/* The walls round a target. Each is a plane that blocks only directions near that of the cast which found it. */
typedef struct lobi_stray_walls {
    struct {
        lob_vec3 cast_direction, normal;
        float clearance; /* from the target's surface to the wall, along the normal */
    } walls[LOBI_MAX_STRAY_WALLS];
    int32_t count;
} lobi_stray_walls;

/* Casts outwards from the target's centre. `up` is the target's, or zero; it tells floors from walls. */
lobi_stray_walls lobi_find_stray_walls(lobi_probe *probe, const lobi_stray_space *space, const lob_shape *shape,
                                       lobi_vec up, lobi_point centre, double median);

/* Updates the clearances for a target that has moved by `shift`. */
void lobi_shift_stray_walls(lobi_stray_walls *walls, lobi_vec shift);

/* ---- Samples ---- */

/* The region to sample, in offsets from the target's path. It uses one axis for each dimension of the space. */
typedef struct lobi_stray_box {
    lobi_vec axes[3];
    double low[3], high[3];
    double nearest, farthest; /* only offsets with a length in this range are sampled */
    double widening, sag;     /* at a distance r the sides move out by a factor of 1 + widening r, and by sag r^2 */
} lobi_stray_box;

/* Returns the bounding box of a ball at `offset`. The first axis is `along`, projected into the space. */
lobi_stray_box lobi_stray_box_of_ball(const lobi_stray_space *space, lobi_vec along, lobi_vec offset, double radius);

typedef struct lobi_stray_sample {
    lobi_vec offset;
    double chance;   /* the sample's weight */
    bool is_at_wall; /* a wall has stopped the target, so the offset does not grow with time */
} lobi_stray_sample;

/* An iterator over samples. The box and the walls must outlive it. */
typedef struct lobi_stray_sampler {
    const lobi_stray_box *box;
    const lobi_stray_walls *walls;
    int32_t dimensions, count, next; /* `count` leaves out the samples at walls */
    double median;
    double low_quantile, high_quantile; /* of the box's nearest and farthest distances */
} lobi_stray_sampler;

/* The sampler takes fewer than `max_samples` if the box has little chance of holding the target. */
lobi_stray_sampler lobi_start_sampling(const lobi_stray_space *space, const lobi_stray_box *box,
                                       const lobi_stray_walls *walls, double median, int32_t max_samples);

/* Writes the next sample: first those in the box, then those where walls stop the target. Returns false at the end. */
bool lobi_next_stray_sample(lobi_stray_sampler *sampler, lobi_stray_sample *sample);

#endif
