/* Inverse kinematics in closed form: first the yaw joint, then the pitch joint. */
#include "mount.h"

/* Angles this close count as equal, because the game passes and gets them as floats. */
#define ANGLE_SLACK LOBI_TINY(22)

/* A larger yaw limit is rejected as degrees passed by mistake. It allows the 1.5 turns of a cable-limited turret. */
#define WIDEST_YAW 9.5f

static bool is_in_degrees(float limit, float widest)
{
    const float size = limit < 0 ? -limit : limit;
    return size > widest && size < LOB_FOREVER;
}

static bool has_limits(float min, float max) { return min != 0 || max != 0; }

static bool is_finite_rate(float rate) { return rate > 0 && rate < LOB_FOREVER; }

static lobi_mount_axis mount_axis_of(float now, float min, float max, float rate)
{
    const bool is_limited = has_limits(min, max);
    return (lobi_mount_axis){(double)now, is_limited ? (double)min : -LOBI_NEVER, is_limited ? (double)max : LOBI_NEVER,
                             is_finite_rate(rate) ? (double)rate : LOBI_NEVER};
}

static double limited(const lobi_mount_axis *axis, double angle) { return lobi_clamp(angle, axis->min, axis->max); }

static bool has_offsets(const lob_mount *mount)
{
    return !lobi_is_zero(lobi_widen(mount->trunnion)) || !lobi_is_zero(lobi_widen(mount->bore));
}

lob_status lobi_check_mount(const lob_mount *mount)
{
    const lob_status status = lobi_first_error(
        lobi_first_error(lobi_check_finite(mount, offsetof(lob_mount, yaw_rate)), lobi_check_limit(mount->last_dt)),
        lobi_first_error(lobi_check_limit(mount->yaw_rate), lobi_check_limit(mount->pitch_rate)));
    if (status < 0) {
        return status;
    }
    if (lobi_lacks_axes(mount)) {
        const bool needs_axes = has_offsets(mount) || has_limits(mount->yaw_min, mount->yaw_max) ||
                                has_limits(mount->pitch_min, mount->pitch_max) || is_finite_rate(mount->yaw_rate) ||
                                is_finite_rate(mount->pitch_rate) || !lobi_is_zero(lobi_widen(mount->forward)) ||
                                !lobi_is_zero(lobi_widen(mount->up));
        return needs_axes ? LOB_BAD_ARGUMENT : LOB_OK;
    }
    const bool parallel = lobi_is_parallel(lobi_widen(mount->forward), lobi_plane_normal(mount->up));
    const bool reversed = mount->yaw_min > mount->yaw_max || mount->pitch_min > mount->pitch_max;
    const bool degrees = is_in_degrees(mount->yaw_min, WIDEST_YAW) || is_in_degrees(mount->yaw_max, WIDEST_YAW) ||
                         is_in_degrees(mount->pitch_min, LOBI_WHOLE_TURN) ||
                         is_in_degrees(mount->pitch_max, LOBI_WHOLE_TURN);
    return parallel || reversed || degrees ? LOB_BAD_ARGUMENT : LOB_OK;
}

lobi_turret lobi_turret_of(const lob_mount *mount)
{
    LOBI_ASSERT(!lobi_lacks_axes(mount));
    const lobi_vec up = lobi_plane_normal(mount->up);
    const lobi_vec forward = lobi_unit(lobi_perp_part(lobi_widen(mount->forward), up));
    const lobi_frame own = {forward, lobi_cross(up, forward), up};
    const lobi_frame hull = lobi_frame_of(&mount->rotation);
    const lobi_frame axes = {lobi_to_world(&hull, own.x), lobi_to_world(&hull, own.y), lobi_to_world(&hull, own.z)};
    return (lobi_turret){.mount = mount,
                         .has_axes = true,
                         .has_offsets = has_offsets(mount),
                         .axes_now = axes,
                         .axes = axes,
                         .trunnion = lobi_to_local(&own, lobi_widen(mount->trunnion)),
                         .bore = lobi_to_local(&own, lobi_widen(mount->bore)),
                         .yaw = mount_axis_of(mount->yaw, mount->yaw_min, mount->yaw_max, mount->yaw_rate),
                         .pitch = mount_axis_of(mount->pitch, mount->pitch_min, mount->pitch_max, mount->pitch_rate)};
}

void lobi_turn_hull(lobi_turret *turret, double time)
{
    const lobi_vec spin = lobi_widen(turret->mount->spin);
    if (!lobi_is_zero(spin)) {
        const lobi_vec axis = lobi_unit(spin);
        const lobi_sincos angle = lobi_sincos_of(lobi_wrap_angle(lobi_dot(spin, axis) * time));
        const lobi_frame *now = &turret->axes_now;
        turret->axes = (lobi_frame){lobi_rotate(now->x, axis, angle), lobi_rotate(now->y, axis, angle),
                                    lobi_rotate(now->z, axis, angle)};
    }
}

/* One joint's solution: the angle that turns a line, which passes the axis at `offset`, through (ahead, aside). */
typedef struct joint_solution {
    lobi_sincos angle;
    double range; /* along the line, to that point */
    bool reachable;
} joint_solution;

static joint_solution solve_joint(double ahead, double aside, double offset, bool backwards)
{
    const double range2 = ahead * ahead + aside * aside - offset * offset;
    const double range = lobi_sqrt(lobi_max(range2, 0)) * (backwards ? -1 : 1);
    const lobi_vec turn = lobi_unit(lobi_xyz(ahead * range + aside * offset, aside * range - ahead * offset, 0));
    return (joint_solution){{turn.x, turn.y}, range, range2 >= 0};
}

typedef struct mount_joints {
    joint_solution yaw, pitch;
} mount_joints;

static lobi_sincos current_yaw(const lobi_turret *turret)
{
    return lobi_sincos_of(lobi_wrap_angle(limited(&turret->yaw, turret->yaw.now)));
}

/* Whether a place, in the turret's local axes, is on the yaw axis. Any yaw then points at it. */
static bool is_on_axis(lobi_vec place) { return fabs(place.x) + fabs(place.y) <= ANGLE_SLACK * fabs(place.z); }

/* Whether the target is almost on the yaw axis and `place` is just on the opposite side of it. Both are local. */
static bool leans_back(const lobi_turret *turret, lobi_vec place, lobi_vec target)
{
    const double offset = fabs(turret->trunnion.x) + fabs(turret->bore.z);
    if (fabs(target.x) + fabs(target.y) >= offset / 2 || fabs(place.x) + fabs(place.y) >= 8 * offset) {
        return false;
    }
    const lobi_sincos heading = is_on_axis(target) ? current_yaw(turret) : (lobi_sincos){target.x, target.y};
    return place.x * heading.cosine + place.y * heading.sine < 0;
}

static mount_joints solve_joints(const lobi_turret *turret, lobi_vec place, lobi_vec target)
{
    const lobi_vec local = lobi_to_local(&turret->axes, place);
    const bool backwards = turret->has_offsets && leans_back(turret, local, lobi_to_local(&turret->axes, target));
    joint_solution yaw = solve_joint(local.x, local.y, turret->trunnion.y + turret->bore.y, backwards);
    yaw.angle = is_on_axis(local) ? current_yaw(turret) : yaw.angle;
    return (mount_joints){
        yaw, solve_joint(yaw.range - turret->trunnion.x, local.z - turret->trunnion.z, turret->bore.z, false)};
}

static lobi_vec rotate_by_pitch(lobi_vec v, lobi_sincos pitch)
{
    return lobi_xyz(v.x * pitch.cosine - v.z * pitch.sine, v.y, v.x * pitch.sine + v.z * pitch.cosine);
}

static lobi_vec yaw_into_world(const lobi_turret *turret, lobi_vec v, lobi_sincos yaw)
{
    return lobi_to_world(&turret->axes,
                         lobi_xyz(v.x * yaw.cosine - v.y * yaw.sine, v.x * yaw.sine + v.y * yaw.cosine, v.z));
}

lobi_pose lobi_offset_pose(const lobi_turret *turret, lobi_vec place, lobi_vec target)
{
    const mount_joints j = solve_joints(turret, place, target);
    return (lobi_pose){
        yaw_into_world(turret, lobi_add(turret->trunnion, rotate_by_pitch(turret->bore, j.pitch.angle)), j.yaw.angle),
        yaw_into_world(turret, rotate_by_pitch(lobi_xyz(1, 0, 0), j.pitch.angle), j.yaw.angle),
        j.pitch.range - turret->bore.x, j.yaw.reachable && j.pitch.reachable};
}

/* Adds whole turns to an angle. Of the results within the limits, returns the nearest to the axis's current angle; if
 * there is none, the nearest to the limits. */
static double unwrap_for_axis(const lobi_mount_axis *axis, double angle)
{
    const double middle = 0.5 * (axis->min + axis->max);
    const double leeway = lobi_max(0.5 * (axis->max - axis->min) - LOBI_PI, 0);
    const double near = lobi_clamp(axis->now, middle - leeway, middle + leeway);
    return near + lobi_wrap_angle(angle - near);
}

float lobi_turn_axis(const lobi_mount_axis *axis, float towards, double time)
{
    const double travel = axis->rate < LOBI_NEVER ? axis->rate * time : LOBI_NEVER;
    return (float)lobi_clamp((double)towards, axis->now - travel, axis->now + travel);
}

lobi_angles lobi_within_limits(const lobi_turret *turret, double yaw, double pitch)
{
    lobi_angles angles = {limited(&turret->yaw, yaw), limited(&turret->pitch, pitch), yaw, pitch, false};
    angles.clamped = lobi_max(fabs(angles.yaw - yaw), fabs(angles.pitch - pitch)) > ANGLE_SLACK;
    return angles;
}

lobi_angles lobi_angles_towards(const lobi_turret *turret, lobi_vec place, lobi_vec target)
{
    LOBI_ASSERT(turret->has_axes);
    const mount_joints j = solve_joints(turret, place, target);
    const double yaw = unwrap_for_axis(&turret->yaw, lobi_angle_of(j.yaw.angle));
    lobi_angles angles = lobi_within_limits(turret, yaw, lobi_angle_of(j.pitch.angle));
    angles.clamped = angles.clamped || !j.yaw.reachable || !j.pitch.reachable;
    return angles;
}

lobi_vec lobi_direction_at(const lobi_turret *turret, double yaw, double pitch)
{
    const lobi_sincos y = lobi_sincos_of(lobi_wrap_angle(yaw));
    const lobi_sincos p = lobi_sincos_of(lobi_wrap_angle(pitch));
    return lobi_to_world(&turret->axes, lobi_xyz(p.cosine * y.cosine, p.cosine * y.sine, p.sine));
}
