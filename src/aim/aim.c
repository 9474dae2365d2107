/* The aiming queries: their checks, and the low arc's fast path. */
#include "../library.h"

#include "../motion/landing.h"
#include "solve.h"

static lobi_arc own_arc(const lob_launcher *launcher)
{
    return (lobi_arc){.kind = lobi_plain_arc(launcher->arc), .value = (double)launcher->arc_value};
}

static lob_shot solve_for_body(const lob_launcher *launcher, const lob_body *body)
{
    const lobi_leg leg = lobi_body_leg(body);
    const lobi_path path = lobi_path_of(&leg, 1);
    return lobi_solve(launcher, &path, own_arc(launcher));
}

/* A low arc that meets one body, inlined whole. `target` is its path from when the shot leaves. */
LOBI_INLINE lob_shot solve_low_arc(const lobi_launch *launch, const lobi_curve *target, const lob_body *body)
{
    if (!lobi_is_met_at_once(launch, LOB_ARC_LOW, target->position)) {
        const lobi_pair wavefront = lobi_wavefront(launch, target);
        const double flight = lobi_wavefront_arrival_inline(&wavefront, (lobi_window){0, LOBI_FLOAT_MAX});
        if (lobi_meeting_fits(launch, target, flight)) {
            return lobi_shot_at(launch, target, flight, true);
        }
    }
    return solve_for_body(launch->launcher, body);
}

LOBI_NOINLINE lob_shot aim_low(const lob_launcher *launcher, const lob_body *body)
{
    const lobi_launch launch = lobi_launch_of(launcher);
    const lobi_curve now = lobi_curve_of(body);
    const lobi_curve target = lobi_curve_after(&now, launch.delay);
    return solve_low_arc(&launch, &target, body);
}

lob_shot lob_aim(const lob_launcher *launcher, const lob_body *target)
{
    const lob_status status = lobi_both(lobi_check_aim(launcher), lobi_check_body(target));
    if (status < 0) {
        return lobi_no_shot(status);
    }
    if (lobi_plain_arc(launcher->arc) != LOB_ARC_LOW) {
        return solve_for_body(launcher, target);
    }
    if (!lobi_is_vacuum(&launcher->physics) || !lobi_is_vacuum(&target->physics) || launcher->delay > 0 ||
        launcher->thrust != 0) {
        return aim_low(launcher, target);
    }
    /* The same code once more, with its zeros in sight, so that the compiler drops all that they make idle. */
    lobi_launch launch = lobi_launch_of(launcher);
    lobi_curve curve = lobi_curve_of(target);
    launch.drift.drag = curve.drag = launch.delay = launch.thrust = 0;
    return solve_low_arc(&launch, &curve, target);
}

lob_shot lob_aim_route(const lob_launcher *launcher, const lob_waypoint *route, int32_t count)
{
    const bool countable = count != 0 && count != INT32_MAX; /* there is one leg more than there are waypoints */
    const lob_status status =
        lobi_both(lobi_check_aim(launcher), countable ? lobi_check_waypoints(route, count) : LOB_BAD_ARGUMENT);
    if (status < 0) {
        return lobi_no_shot(status);
    }
    const lobi_path path = {.count = count + 1, .route = route};
    return lobi_solve(launcher, &path, own_arc(launcher));
}

lob_shot lob_aim_landing(const lob_launcher *launcher, const lob_body *target, lob_vec3 ground_point,
                         lob_vec3 ground_normal)
{
    const lob_status status = lobi_both(lobi_both(lobi_check_aim(launcher), lobi_check_body(target)),
                                        lobi_check_plane(ground_point, ground_normal));
    if (status < 0) {
        return lobi_no_shot(status);
    }
    lobi_leg legs[2];
    const lobi_path path = lobi_landing_path(target, lobi_widen(ground_point), lobi_widen(ground_normal), legs);
    return lobi_solve(launcher, &path, own_arc(launcher));
}

lob_shot lob_aim_over(const lob_launcher *launcher, const lob_body *target, lob_vec3 cover)
{
    lob_status status = lobi_both(lobi_both(lobi_check_launcher(launcher), lobi_check_body(target)),
                                  lobi_check_finite(&cover, sizeof cover));
    status = status < 0 ? status : lobi_check_arc(launcher, LOBI_ARC_OVER);
    if (status < 0) {
        return lobi_no_shot(status);
    }
    const lobi_leg leg = lobi_body_leg(target);
    const lobi_path path = lobi_path_of(&leg, 1);
    return lobi_solve(launcher, &path, (lobi_arc){LOBI_ARC_OVER, 0, lobi_widen(cover)});
}
