/* Where an uncertain target may be: weighted samples of lob_target's law, with walls in the way. */
#ifndef LOBI_WEAPON_STRAY_H
#define LOBI_WEAPON_STRAY_H

#include "../motion/fit.h"
#include "../motion/floor.h"

/* The directions in which a target can stray: all, a plane, or a line. */
typedef struct lobi_stray_space {
    lobi_vec normals[2]; /* that it cannot leave along; perpendicular, and each unit or zero */
    int32_t dimensions;
} lobi_stray_space;

/* Either normal is unit or zero. */
lobi_stray_space lobi_stray_space_of(lobi_vec floor_normal, lobi_vec plane_normal);

static inline lobi_vec lobi_into_space(const lobi_stray_space *space, lobi_vec v)
{
    return lobi_flatten(lobi_flatten(v, space->normals[0]), space->normals[1]);
}

/* The chance that it has strayed by less than a distance. */
double lobi_chance_within(double median, double distance);

/* ---- Walls ---- */

enum { LOBI_MAX_STRAY_WALLS = 14 };

/* What a few casts from the target's place have found. Each wall is a plane that counts near its own cast. */
typedef struct lobi_stray_walls {
    struct {
        lob_vec3 cast, normal;
        float room; /* along the normal, before the target touches it */
    } walls[LOBI_MAX_STRAY_WALLS];
    int32_t count;
} lobi_stray_walls;

/* `up` is the target's, or zero. */
lobi_stray_walls lobi_find_stray_walls(lobi_probe *probe, const lobi_stray_space *space, const lob_shape *shape,
                                       lobi_vec up, lobi_point centre, double median);

/* For when the target's own place has moved by so much. */
void lobi_shift_stray_walls(lobi_stray_walls *walls, lobi_vec shift);

/* ---- Samples ---- */

/* A box that holds all the offsets that matter. Only the first of its axes count, one for each dimension. */
typedef struct lobi_stray_box {
    lobi_vec axes[3];
    double low[3], high[3];
    double nearest, farthest; /* the distances at which offsets matter */
    double widening, sag;     /* at a distance r its sides move out by a factor of 1 + widening r, and by sag r^2 */
} lobi_stray_box;

/* The box round a ball at an offset. Its first axis is the nearest one to `along`. */
lobi_stray_box lobi_stray_box_round(const lobi_stray_space *space, lobi_vec along, lobi_vec offset, double radius);

typedef struct lobi_stray_sample {
    lobi_vec offset;
    double chance;
    bool is_at_wall;
} lobi_stray_sample;

/* It borrows the box and the walls. */
typedef struct lobi_stray_sampler {
    const lobi_stray_box *box;
    const lobi_stray_walls *walls;
    int32_t dimensions, count, next;
    double median;
    double least, most; /* the law's quantiles at the box's nearest and farthest */
} lobi_stray_sampler;

/* It takes fewer than `most` samples where the box has little chance of holding the target. */
lobi_stray_sampler lobi_start_sampling(const lobi_stray_space *space, const lobi_stray_box *box,
                                       const lobi_stray_walls *walls, double median, int32_t most);

/* The samples cover the box, and then the places where walls stop the target. Returns false after the last. */
bool lobi_next_stray(lobi_stray_sampler *sampler, lobi_stray_sample *sample);

#endif
