#include "landing.h"

static double landing_time(lobi_pair height)
{
    const double rise = height.ball.velocity.x;
    const double lift = height.ball.acceleration.x;
    if (rise >= 0 && lift >= 0) {
        return LOBI_NEVER;
    }
    height.ball.position.x = lobi_max(height.ball.position.x, 0);
    /* A jump starts on the ground, and that is not its landing. */
    const double take_off = rise > 0 ? LOBI_FLOAT_SLACK * rise / -lobi_bend(&height.ball).x : 0;
    return lobi_search_general(&height, (lobi_window){take_off, LOBI_FLOAT_MAX});
}

lobi_path lobi_landing_path(const lob_body *body, lobi_vec ground_point, lobi_vec ground_normal, lobi_leg *legs)
{
    legs[0] = lobi_body_leg(body);
    const double landing = landing_time(lobi_height_above(&legs[0].curve, ground_point, ground_normal));
    if (!(landing < LOBI_FLOAT_MAX)) {
        return lobi_path_of(legs, 1);
    }
    const lobi_decay decay = lobi_decay_after(legs[0].curve.drag, landing);
    const lobi_vec run = lobi_flatten(lobi_engine_velocity(body, decay), lobi_unit(ground_normal));
    legs[0].window.until = landing;
    legs[1] = lobi_straight_leg(lobi_position(&legs[0].curve, decay), run, landing, LOBI_FLOAT_MAX);
    return lobi_path_of(legs, 2);
}
