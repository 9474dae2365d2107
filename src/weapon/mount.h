/* A turret's geometry: where its barrel lies for a direction, and how long it takes to turn there. */
#ifndef LOBI_WEAPON_MOUNT_H
#define LOBI_WEAPON_MOUNT_H

#include "../math/geometry.h"

/* Yaw or pitch. A limit or a rate that it lacks has the size LOBI_NEVER. */
typedef struct lobi_mount_axis {
    double now, least, most, rate;
} lobi_mount_axis;

/* A checked mount. Its own axes are forward, left and up. */
typedef struct lobi_turret {
    const lob_mount *mount;
    bool has_axes, has_offsets;
    lobi_frame axes_now, axes; /* in the world: now, and as the shot leaves */
    lobi_vec trunnion, bore;   /* in its own axes */
    lobi_mount_axis yaw, pitch;
    double frame; /* for lob_turret_step: how long it may turn before now, and the time between its chances to fire */
} lobi_turret;

/* The barrel, pointed at a place. Places count from the pivot. */
typedef struct lobi_pose {
    lobi_vec start, direction;
    double range; /* from its start to the place */
    bool on_line; /* false if the place is so near an axis that the offsets carry the barrel past it */
} lobi_pose;

typedef struct lobi_angles {
    double yaw, pitch;           /* within the limits */
    double free_yaw, free_pitch; /* as they would be without */
    bool clamped;
} lobi_angles;

lob_status lobi_check_mount(const lob_mount *mount);

/* A turret that holds the angle that it was given, as a float, is there. */
static inline double lobi_angle_left(const lobi_mount_axis *axis, double angle)
{
    const double left = fabs(angle - axis->now);
    return left <= 4 * LOBI_HALF_ULP * (1 + fabs(angle)) ? 0 : left;
}

/* Signed, as the angle is. */
static inline double lobi_time_to_turn(const lobi_mount_axis *axis, double angle)
{
    return axis->rate < LOBI_NEVER ? angle / axis->rate : 0;
}

/* Through these two angles: the axes turn at the same time. */
static inline double lobi_time_to_slew(const lobi_turret *turret, double yaw, double pitch)
{
    return lobi_max(lobi_time_to_turn(&turret->yaw, yaw), lobi_time_to_turn(&turret->pitch, pitch));
}

/* Whether a checked mount has no axes, and so no angles either. */
static inline bool lobi_lacks_axes(const lob_mount *mount)
{
    return lobi_is_zero(lobi_widen(mount->forward)) || lobi_is_zero(lobi_widen(mount->up));
}

lobi_turret lobi_turret_of(const lob_mount *mount);

/* Turns the hull as it will be at a time from now. */
void lobi_turn_hull(lobi_turret *turret, double time);

/* The target matters only if it lies on the yaw axis, or nearly: the turret then keeps facing it, even if the barrel
 * must lean back past the axis. */
lobi_pose lobi_offset_pose(const lobi_turret *turret, lobi_vec place, lobi_vec target);

LOBI_INLINE lobi_pose lobi_pose_towards(const lobi_turret *turret, lobi_vec place, lobi_vec target)
{
    if (turret->has_offsets) {
        return lobi_offset_pose(turret, place, target);
    }
    return (lobi_pose){{0, 0, 0}, lobi_unit(place), lobi_length(place), true};
}

/* The barrel lies along the way to a place that is this many times its offsets away. */
#define LOBI_FAR_AWAY 0x1p30

/* The barrel's direction at two angles. */
lobi_vec lobi_direction_at(const lobi_turret *turret, double yaw, double pitch);

/* An axis's angle after turning towards another for a time. */
float lobi_turned(const lobi_mount_axis *axis, float towards, double time);

lobi_angles lobi_within_limits(const lobi_turret *turret, double yaw, double pitch);

/* The angles of the pose towards a place. The yaw is the one that the turret reaches soonest without passing a limit.
 */
lobi_angles lobi_angles_towards(const lobi_turret *turret, lobi_vec place, lobi_vec target);

#endif
