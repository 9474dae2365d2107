/* The aiming queries: their checks, and the low arc's fast path. */
#include "library.h"

#include "solve.h"

static lob_status check_arc(const lob_launcher *launcher, lob_arc arc)
{
    if (!chooses_speed(arc)) {
        return LOB_OK;
    }
    const bool needs_up = arc != LOB_ARC_TIME && arc != LOB_ARC_SLOWEST;
    if (launcher->thrust != 0 || (needs_up && lob_detail_is_zero(lob_detail_widen(launcher->acceleration)))) {
        return LOB_BAD_ARGUMENT;
    }
    switch (arc) {
    case LOB_ARC_TIME:
    case LOB_ARC_APEX:
    case LOB_ARC_GROUND_SPEED: return launcher->arc_value < 0 ? LOB_NEGATIVE : LOB_OK;
    case LOB_ARC_ANGLE:
        return fabs((double)launcher->arc_value) > (double)(float)(LOB_DETAIL_PI / 2) ? LOB_BAD_ARGUMENT : LOB_OK;
    default: return LOB_OK;
    }
}

LOB_DETAIL_INLINE lob_status check_aim(const lob_launcher *launcher)
{
    const lob_status status = lob_detail_check_launcher(launcher);
    if (status < 0) {
        return status;
    }
    return launcher->arc < LOB_ARC_LOW || launcher->arc > LOB_ARC_SLOWEST ? LOB_BAD_ARGUMENT
                                                                          : check_arc(launcher, launcher->arc);
}

static lob_detail_arc own_arc(const lob_launcher *launcher)
{
    return (lob_detail_arc){.kind = launcher->arc, .value = (double)launcher->arc_value};
}

static lob_shot solve_for_body(const lob_launcher *launcher, const lob_body *body)
{
    lob_detail_course course = lob_detail_course_along(lob_detail_path_of(body));
    return lob_detail_solve(launcher, &course, own_arc(launcher));
}

/* A low arc that meets one body, inlined whole. `target` is its path from when the shot leaves. */
LOB_DETAIL_INLINE lob_shot solve_low_arc(const lob_detail_gun *gun, const lob_detail_path *target, const lob_body *body)
{
    if (!is_met_at_once(gun, LOB_ARC_LOW, target->position)) {
        const lob_detail_pair reach = lob_detail_reach(gun, target);
        const double flight = lob_detail_enter_reach(&reach, (lob_detail_window){0, LOB_DETAIL_FLOAT_MAX});
        if (happens(gun, target, flight)) {
            return shot_at(gun, target, flight, true);
        }
    }
    return solve_for_body(gun->launcher, body);
}

LOB_DETAIL_APART lob_shot aim_low(const lob_launcher *launcher, const lob_body *body)
{
    const lob_detail_gun gun = lob_detail_gun_of(launcher);
    const lob_detail_path now = lob_detail_path_of(body);
    const lob_detail_path target = lob_detail_path_after(&now, gun.delay);
    return solve_low_arc(&gun, &target, body);
}

lob_shot lob_aim(const lob_launcher *launcher, const lob_body *target)
{
    const lob_status status = lob_detail_both(check_aim(launcher), lob_detail_check_body(target));
    if (status < 0) {
        return lob_detail_no_shot(status);
    }
    if (launcher->arc != LOB_ARC_LOW) {
        return solve_for_body(launcher, target);
    }
    if (!lob_detail_is_vacuum(&launcher->physics) || !lob_detail_is_vacuum(&target->physics) || launcher->delay > 0 ||
        launcher->thrust != 0) {
        return aim_low(launcher, target);
    }
    /* The same code once more, with its zeros in sight, so that the compiler drops all that they make idle. */
    lob_detail_gun gun = lob_detail_gun_of(launcher);
    lob_detail_path path = lob_detail_path_of(target);
    gun.drift.drag = path.drag = gun.delay = gun.thrust = 0;
    return solve_low_arc(&gun, &path, target);
}

lob_shot lob_aim_route(const lob_launcher *launcher, const lob_waypoint *route, int32_t count)
{
    const bool countable = count != 0 && count != INT32_MAX; /* there is one leg more than there are waypoints */
    const lob_status status =
        lob_detail_both(check_aim(launcher), countable ? lob_detail_check_waypoints(route, count) : LOB_BAD_ARGUMENT);
    if (status < 0) {
        return lob_detail_no_shot(status);
    }
    lob_detail_course course = {.route = route, .last_leg = count};
    return lob_detail_solve(launcher, &course, own_arc(launcher));
}

lob_shot lob_aim_landing(const lob_launcher *launcher, const lob_body *target, lob_vec3 ground_point,
                         lob_vec3 ground_normal)
{
    const lob_status status = lob_detail_both(lob_detail_both(check_aim(launcher), lob_detail_check_body(target)),
                                              lob_detail_check_plane(ground_point, ground_normal));
    if (status < 0) {
        return lob_detail_no_shot(status);
    }
    lob_detail_course course = lob_detail_landing_course(target, ground_point, ground_normal);
    return lob_detail_solve(launcher, &course, own_arc(launcher));
}

lob_shot lob_aim_over(const lob_launcher *launcher, const lob_body *target, lob_vec3 cover)
{
    lob_status status =
        lob_detail_both(lob_detail_both(lob_detail_check_launcher(launcher), lob_detail_check_body(target)),
                        lob_detail_check_finite(&cover, sizeof cover));
    status = status < 0 ? status : check_arc(launcher, LOB_DETAIL_ARC_OVER);
    if (status < 0) {
        return lob_detail_no_shot(status);
    }
    lob_detail_course course = lob_detail_course_along(lob_detail_path_of(target));
    return lob_detail_solve(launcher, &course, (lob_detail_arc){LOB_DETAIL_ARC_OVER, 0, lob_detail_widen(cover)});
}
