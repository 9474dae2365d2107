/* A turret's geometry: where its barrel lies for a direction, and how long it takes to turn there. */
#ifndef LOBI_WEAPON_MOUNT_H
#define LOBI_WEAPON_MOUNT_H

#include "../math/geometry.h"

/* The yaw or the pitch axis. A missing limit or rate has the magnitude LOBI_NEVER. */
typedef struct lobi_mount_axis {
    double now, min, max, rate;
} lobi_mount_axis;

/* A checked mount. Its local axes x, y and z are forward, left and up. */
typedef struct lobi_turret {
    const lob_mount *mount;
    bool has_axes, has_offsets;
    lobi_frame axes_now, axes; /* in the world: now, and as the shot leaves */
    lobi_vec trunnion, bore;   /* in its local axes */
    lobi_mount_axis yaw, pitch;
    double frame_time; /* lob_turret_step's `dt`, or 0: extra time to turn, and the time between chances to fire */
} lobi_turret;

/* The barrel, pointed at a place. All positions are relative to the pivot. */
typedef struct lobi_pose {
    lobi_vec start, direction;
    double range;   /* from the barrel's start to the place */
    bool reachable; /* false if the place is so near an axis that the offsets carry the barrel past it */
} lobi_pose;

typedef struct lobi_angles {
    double yaw, pitch;           /* within the limits */
    double free_yaw, free_pitch; /* as they would be without limits */
    bool clamped;                /* the barrel cannot point there */
} lobi_angles;

lob_status lobi_check_mount(const lob_mount *mount);

/* Returns how far the axis must still turn to reach an angle. A difference within a float's rounding counts as 0. */
static inline double lobi_angle_remaining(const lobi_mount_axis *axis, double angle)
{
    const double left = fabs(angle - axis->now);
    return left <= 4 * LOBI_HALF_ULP * (1 + fabs(angle)) ? 0 : left;
}

/* Returns the time to turn through an angle, with that angle's sign. */
static inline double lobi_time_to_turn(const lobi_mount_axis *axis, double angle)
{
    return axis->rate < LOBI_NEVER ? angle / axis->rate : 0;
}

/* Returns the time to turn through both angles. The axes turn at the same time. */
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

/* Sets `axes` to the hull's orientation at a time from now. */
void lobi_turn_hull(lobi_turret *turret, double time);

/* lobi_pose_towards for a turret with offsets. `place` is where the barrel must point. `target` matters only when it is
 * near the yaw axis: the turret then keeps its yaw towards it, and pitches past vertical if `place` is behind. */
lobi_pose lobi_offset_pose(const lobi_turret *turret, lobi_vec place, lobi_vec target);

LOBI_INLINE lobi_pose lobi_pose_towards(const lobi_turret *turret, lobi_vec place, lobi_vec target)
{
    if (turret->has_offsets) {
        return lobi_offset_pose(turret, place, target);
    }
    return (lobi_pose){{0, 0, 0}, lobi_unit(place), lobi_length(place), true};
}

/* To pose the barrel along a direction, aim this many times its offsets away, where parallax is negligible. */
#define LOBI_FAR_AWAY 0x1p30

/* Returns the barrel's direction in the world, at these angles. */
lobi_vec lobi_direction_at(const lobi_turret *turret, double yaw, double pitch);

/* Returns the axis's angle after it has turned towards an angle for a time. */
float lobi_turn_axis(const lobi_mount_axis *axis, float towards, double time);

lobi_angles lobi_within_limits(const lobi_turret *turret, double yaw, double pitch);

/* Returns the angles of lobi_pose_towards. The yaw is the one that the turret reaches soonest within its limits. */
lobi_angles lobi_angles_towards(const lobi_turret *turret, lobi_vec place, lobi_vec target);

#endif
