/* Making, checking and measuring shapes. The rest of <lob/shape.h>; not API. */
#ifndef LOBI_SHAPE_H
#define LOBI_SHAPE_H

LOBI_BEGIN_C

#include "vector.h"

/* Returns the shape that a constructor gives for NaN or infinite input. Its negative radius makes queries refuse it,
 * and its rotation is a marker that makes them report LOB_NOT_FINITE instead of LOB_NEGATIVE. */
static inline lob_shape lobi_refused_shape(void)
{
    const lob_shape refused = {{0, 0, 0}, -1, {0, 0, 0, -LOB_FOREVER}};
    return refused;
}

LOBI_INLINE lob_status lobi_check_shape(const lob_shape *shape)
{
    if (!lobi_all_finite(shape, sizeof *shape)) {
        return LOB_NOT_FINITE;
    }
    if (shape->radius >= 0 && shape->half_extents.x >= 0 && shape->half_extents.y >= 0 && shape->half_extents.z >= 0) {
        return LOB_OK;
    }
    return shape->rotation.w == lobi_refused_shape().rotation.w ? LOB_NOT_FINITE : LOB_NEGATIVE;
}

LOBI_INLINE bool lobi_is_sphere(const lob_shape *shape)
{
    const lob_vec3 extents = shape->half_extents;
    return (lobi_bits(extents.x) | lobi_bits(extents.y) | lobi_bits(extents.z)) == 0;
}

/* Returns the radius of the smallest sphere that contains the shape. */
LOBI_INLINE double lobi_bounding_radius(const lob_shape *shape)
{
    const double corner = lobi_is_sphere(shape) ? 0 : lobi_length(lobi_widen(shape->half_extents));
    return corner + (double)shape->radius;
}

#ifndef LOB_LINK_CORE
static inline lob_shape lobi_refuse_unless_finite(lob_shape shape)
{
    return lobi_all_finite(&shape, sizeof shape) ? shape : lobi_refused_shape();
}

/* Returns the world axis nearest to `v`. Rotating from it keeps an upright capsule exact, and a 2D one in its plane. */
static inline lobi_vec lobi_nearest_axis(lobi_vec v)
{
    if (fabs(v.x) >= lobi_max(fabs(v.y), fabs(v.z))) {
        return lobi_xyz(1, 0, 0);
    }
    return fabs(v.y) >= fabs(v.z) ? lobi_xyz(0, 1, 0) : lobi_xyz(0, 0, 1);
}

LOB_CORE lob_shape lob_sphere(float radius)
{
    const lob_shape sphere = {{0, 0, 0}, radius, {0, 0, 0, 0}};
    return lobi_refuse_unless_finite(sphere);
}

LOB_CORE lob_shape lob_capsule(lob_vec3 half_axis, float radius)
{
    if (!lobi_all_finite(&half_axis, sizeof half_axis)) {
        return lobi_refused_shape();
    }
    const lobi_vec along = lobi_unit(lobi_widen(half_axis));
    const lobi_vec axis = lobi_nearest_axis(along);
    /* The shortest rotation from a to b is (a x b, 1 + a . b), normalised. Either end of the capsule can be b. */
    const double cosine = lobi_dot(axis, along);
    const double norm = lobi_sqrt(2 + 2 * fabs(cosine));
    const lob_vec3 turn = lobi_round(lobi_scale(lobi_cross(axis, along), (cosine < 0 ? -1 : 1) / norm));
    const lob_shape capsule = {lobi_to_vec3(lobi_scale(axis, lobi_length(lobi_widen(half_axis)))),
                               radius,
                               {turn.x, turn.y, turn.z, (float)(0.5 * norm)}};
    return lobi_refuse_unless_finite(capsule);
}

LOB_CORE lob_shape lob_box(lob_vec3 half_extents, lob_quat rotation)
{
    const lob_shape box = {half_extents, 0, rotation};
    return lobi_refuse_unless_finite(box);
}
#endif

LOBI_END_C

#endif
