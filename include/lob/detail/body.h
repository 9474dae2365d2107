/* Checking a body, and the curve that it follows. The rest of <lob/body.h>; not API. */
#ifndef LOBI_BODY_H
#define LOBI_BODY_H

LOBI_BEGIN_C

#include "path.h"

/* Returns physics that every query refuses with `cause`, for functions that have no status to report bad input by. The
 * negative drag marks the physics as bad, and head_start carries the status. */
static inline lob_physics lobi_refused_physics(lob_status cause)
{
    const lob_physics refused = {-1, 0, (float)cause, 0, 0, 0};
    return refused;
}

static inline lob_body lobi_refused_body(lob_status cause)
{
    const lob_body refused = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, lobi_refused_physics(cause)};
    return refused;
}

/* Whether the body follows the textbook parabola: it has no drag, and no correction for an engine's time step. */
LOBI_INLINE bool lobi_is_vacuum(const lob_physics *physics)
{
    return (lobi_bits(physics->drag) | lobi_bits(physics->velocity_gain) | lobi_bits(physics->head_start) |
            lobi_bits(physics->acceleration_gain)) == 0;
}

LOBI_INLINE lob_body lobi_strip_physics(const lob_body *body)
{
    const lob_body bare = {body->position, body->velocity, body->acceleration, {0, 0, 0, 0, 0, 0}};
    return bare;
}

/* Checks physics whose fields are finite. For the result of lobi_refused_physics, it returns the stored cause. */
LOBI_INLINE lob_status lobi_check_physics(const lob_physics *physics)
{
    if (lobi_is_vacuum(physics) ||
        (physics->drag >= 0 && physics->velocity_gain > -1 && physics->acceleration_gain > -1)) {
        return LOB_OK;
    }
    const bool has_cause =
        physics->head_start <= (float)LOB_NOT_FINITE && physics->head_start >= (float)LOB_BAD_ARGUMENT;
    return has_cause ? (lob_status)physics->head_start : LOB_BAD_PHYSICS;
}

LOBI_INLINE lob_status lobi_check_body(const lob_body *body)
{
    if (body == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    return lobi_all_finite(body, sizeof *body) ? lobi_check_physics(&body->physics) : LOB_NOT_FINITE;
}

/* Checks a limit, such as a horizon, a range or a top speed. It may be +infinity, but not negative. */
LOBI_INLINE lob_status lobi_check_limit(float limit)
{
    if (!lobi_is_limit(limit)) {
        return LOB_NOT_FINITE;
    }
    return limit < 0 ? LOB_NEGATIVE : LOB_OK;
}

/* Combines two checks: returns `first` if it is an error, and otherwise `second`. */
LOBI_INLINE lob_status lobi_first_error(lob_status first, lob_status second) { return first < 0 ? first : second; }

/* Returns the smooth curve through a body's positions at its engine's ticks, given the state that the engine holds. */
LOBI_INLINE lobi_curve lobi_smooth_curve(lobi_curve state, const lob_physics *physics)
{
    if (!lobi_is_vacuum(physics)) {
        state.velocity = lobi_add_scaled(lobi_scale(state.velocity, 1 + (double)physics->velocity_gain),
                                         state.acceleration, (double)physics->head_start);
        state.acceleration = lobi_scale(state.acceleration, 1 + (double)physics->acceleration_gain);
        state.drag = (double)physics->drag;
    }
    return state;
}

LOBI_INLINE lobi_curve lobi_curve_of(const lob_body *body)
{
    const lobi_curve state = {lobi_widen(body->position), lobi_widen(body->velocity), lobi_widen(body->acceleration),
                              0};
    return lobi_smooth_curve(state, &body->physics);
}

/* Returns the velocity that the engine holds after `decay`, which differs from the smooth curve's by part of a tick. It
 * is computed from the body's own velocity, so that it is exact at time 0. */
LOBI_INLINE lobi_vec lobi_engine_velocity(const lob_body *body, lobi_decay decay)
{
    const lob_physics *physics = &body->physics;
    double gained = decay.coast;
    if (!lobi_is_vacuum(physics)) {
        gained *= (1 + (double)physics->acceleration_gain - (double)physics->head_start * (double)physics->drag) /
                  (1 + (double)physics->velocity_gain);
    }
    return lobi_add_scaled(lobi_scale(lobi_widen(body->velocity), decay.kept), lobi_widen(body->acceleration), gained);
}

#ifndef LOB_LINK_CORE
LOB_CORE lob_physics lob_physics_drag(float drag)
{
    if (!lobi_finite(drag) || drag < 0) {
        return lobi_refused_physics(LOB_BAD_PHYSICS);
    }
    const lob_physics physics = {drag, 0, 0, 0, 0, 0};
    return physics;
}

LOB_CORE lob_body lob_advance(const lob_body *body, float time)
{
    const lob_status status = lobi_first_error(lobi_check_body(body), lobi_is_limit(time) ? LOB_OK : LOB_NOT_FINITE);
    if (status < 0) {
        return lobi_refused_body(status);
    }
    const lobi_curve curve = lobi_curve_of(body);
    const lobi_decay decay = lobi_decay_after(curve.drag, lobi_limit(time));
    lob_body later = *body;
    later.position = lobi_to_vec3(lobi_position(&curve, decay));
    later.velocity = lobi_to_vec3(lobi_engine_velocity(body, decay));
    return later;
}

LOB_CORE lob_status lob_body_check(const lob_body *body) { return lobi_check_body(body); }
#endif

LOBI_END_C

#endif
