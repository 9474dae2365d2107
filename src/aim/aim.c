/* lob_aim and lob_aim_over. lob_aim tries the float kernel for the low arc first, then the solver in closed_form.c. */
#include "closed_form.h"
#include "low_arc.h"

#define SIMD_SINGLE
#define SIMD_KERNEL "../aim/low_arc_kernel.h"
#include "../math/simd_each.h"

/* The kernel gets this many refinements to prove a shot. More would delay every shot that it cannot prove. */
enum { MAX_KERNEL_REFINEMENTS = 3 };

static lob_shot solve_for_body(const lob_launcher *launcher, const lob_body *body)
{
    const lobi_leg leg = lobi_body_leg(body);
    const lobi_path path = lobi_path_of(&leg, 1);
    const lobi_launch launch = lobi_launch_of(launcher);
    const lobi_arc arc = {.kind = lobi_plain_arc(launcher->arc), .value = (double)launcher->arc_value};
    return lobi_solve(&launch, &path, arc);
}

/* Solves any low arc by an inlined contact search. Misses and meetings at time 0 go on to lobi_solve. */
static lob_shot search_low_arc(const lob_launcher *launcher, const lob_body *body)
{
    const lobi_launch launch = lobi_launch_of(launcher);
    const lobi_curve now = lobi_curve_of(body);
    const lobi_curve target = lobi_curve_after(&now, launch.delay);
    if (!lobi_is_met_at_once(&launch, LOB_ARC_LOW, target.position)) {
        const lobi_pair wavefront = lobi_wavefront(&launch, &target);
        const double flight = lobi_wavefront_arrival_inline(&wavefront, (lobi_window){0, LOBI_FLOAT_MAX});
        if (lobi_meeting_fits(&launch, &target, flight)) {
            return lobi_shot_at(&launch, &target, flight, true);
        }
    }
    return solve_for_body(launcher, body);
}

/* lob_aim for any input. `is_simple` says that the input suits the kernel, which failed to prove a meeting. */
LOBI_NOINLINE lob_shot aim_general(const lob_launcher *launcher, const lob_body *target, bool is_simple)
{
    const lob_status status = lobi_first_error(lobi_check_aim(launcher), lobi_check_body(target));
    if (status < 0) {
        return lobi_no_shot(status);
    }
    if (lobi_plain_arc(launcher->arc) != LOB_ARC_LOW) {
        return solve_for_body(launcher, target);
    }
    lob_shot closest;
    return is_simple && lobi_prove_out_of_reach(launcher, target, &closest) ? closest
                                                                            : search_low_arc(launcher, target);
}

LOBI_INLINE lob_vec3 vec3_from_row(const float *three) { return (lob_vec3){three[0], three[1], three[2]}; }

/* Runs lob_aim_batch's kernel on one lane, and falls back on aim_general if the kernel cannot prove its answer. */
LOBI_INLINE lob_shot aim_by_kernel(const lob_launcher *launcher, const lob_body *target, bool has_physics)
{
    float gun[LOBI_LAUNCHER_FLOATS];
    float body[LOBI_BODY_FLOATS];
    memcpy(gun, launcher, sizeof gun);
    memcpy(body, target, sizeof body);
    if (!single_accepts_launcher(gun) || !single_accepts_target(gun, body, has_physics)) {
        return aim_general(launcher, target, false);
    }
    single_problem problem = single_problem_of(gun, body, has_physics);
    for (int32_t i = 0; i < MAX_KERNEL_REFINEMENTS && single_refine(&problem, has_physics); ++i) {
        float row[LOBI_SHOT_FLOATS];
        if (single_write_shot(gun, body, &problem, has_physics, row)) {
            return (lob_shot){LOB_OK,
                              row[LOBI_SHOT(time)],
                              vec3_from_row(&row[LOBI_SHOT(point)]),
                              vec3_from_row(&row[LOBI_SHOT(direction)]),
                              vec3_from_row(&row[LOBI_SHOT(origin)]),
                              vec3_from_row(&row[LOBI_SHOT(velocity)]),
                              0,
                              0};
        }
    }
    return aim_general(launcher, target, true);
}

LOBI_NOINLINE lob_shot aim_with_physics(const lob_launcher *launcher, const lob_body *target)
{
    return aim_by_kernel(launcher, target, true);
}

lob_shot lob_aim(const lob_launcher *launcher, const lob_body *target)
{
    if (launcher == NULL || target == NULL) {
        return aim_general(launcher, target, false);
    }
    return lobi_is_vacuum(&launcher->physics) ? aim_by_kernel(launcher, target, false)
                                              : aim_with_physics(launcher, target);
}

lob_shot lob_aim_over(const lob_launcher *launcher, const lob_body *target, lob_vec3 cover)
{
    lob_status status = lobi_first_error(lobi_first_error(lobi_check_launcher(launcher), lobi_check_body(target)),
                                         lobi_check_finite(&cover, sizeof cover));
    status = status < 0 ? status : lobi_check_arc(launcher, LOBI_ARC_OVER);
    if (status < 0) {
        return lobi_no_shot(status);
    }
    const lobi_leg leg = lobi_body_leg(target);
    const lobi_path path = lobi_path_of(&leg, 1);
    const lobi_launch launch = lobi_launch_of(launcher);
    return lobi_solve(&launch, &path, (lobi_arc){LOBI_ARC_OVER, 0, lobi_widen(cover)});
}
