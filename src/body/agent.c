/* Validates a lob_agent and a tick. */
#include "../motion/missile.h"
#include "body.h"

static lob_status check_vehicle(const lob_agent *agent)
{
    const lob_vehicle *v = &agent->vehicle;
    const float finite[] = {v->turn_radius, v->min_speed, v->heading.x, v->heading.y, v->heading.z};
    const lob_status status =
        lobi_first_error(lobi_first_error(lobi_check_limit(v->turn_rate), lobi_check_limit(v->grip)),
                         lobi_first_error(lobi_check_limit(v->braking), lobi_check_finite(finite, sizeof finite)));
    if (status < 0 || v->turn_radius < 0 || v->min_speed < 0) {
        return lobi_first_error(status, LOB_NEGATIVE);
    }
    if (!lobi_is_vehicle(v)) {
        return LOB_OK;
    }
    const lobi_vec up = lobi_plane_normal(agent->up);
    const bool has_heading = !lobi_is_zero(lobi_perp_part(lobi_widen(agent->self.body.velocity), up)) ||
                             !lobi_is_parallel(lobi_widen(v->heading), up);
    return has_heading && v->min_speed <= agent->speed ? LOB_OK : LOB_BAD_ARGUMENT;
}

static lob_status check_missiles(const lob_agent *agent)
{
    lob_status status = agent->missile_count > LOB_STEER_MAX_MISSILES
                            ? LOB_BAD_ARGUMENT
                            : lobi_check_array(agent->missiles, agent->missile_count);
    for (int32_t i = 0; status == LOB_OK && i < agent->missile_count; ++i) {
        status = lobi_check_missile(&agent->missiles[i]);
    }
    return status;
}

static lob_status check_agent_basics(const lob_agent *agent)
{
    if (!lobi_finite(agent->step) || !lobi_finite(agent->slope)) {
        return LOB_NOT_FINITE;
    }
    if (!lobi_all_finite(agent, offsetof(lob_agent, ignore_layers))) { /* the limits may be +infinity */
        lob_agent others = *agent;
        others.acceleration = others.air_acceleration = others.altitude = others.reach = others.range = 0;
        if (!lobi_all_finite(&others, offsetof(lob_agent, ignore_layers)) || !lobi_is_limit(agent->acceleration) ||
            !lobi_is_limit(agent->air_acceleration) || !lobi_is_limit(agent->altitude) ||
            !lobi_is_limit(agent->reach) || !lobi_is_limit(agent->range)) {
            return LOB_NOT_FINITE;
        }
    }
    if (agent->speed < 0 || agent->acceleration < 0 || agent->air_acceleration < 0 || agent->altitude < 0 ||
        agent->jump_speed < 0 || agent->crouch < 0 || agent->crouch_speed < 0 || agent->reach < 0 ||
        agent->margin < 0 || agent->field_of_view < 0 || agent->range < 0 || agent->reaction < 0 || agent->step < 0 ||
        agent->slope < 0) {
        return LOB_NEGATIVE;
    }
    return agent->field_of_view > LOBI_WHOLE_TURN || agent->slope > LOBI_WHOLE_TURN / 4
               ? LOB_BAD_ARGUMENT
               : lobi_check_collider(&agent->self);
}

static lob_status check_controller(const lob_agent *agent)
{
    const lob_dash *dash = &agent->dash;
    const float finite[] = {agent->damping, dash->speed, dash->duration, dash->left};
    const float limits[] = {agent->stop_distance, agent->braking, dash->invulnerable, dash->wait};
    lob_status status = lobi_check_finite(finite, sizeof finite);
    for (size_t i = 0; i < sizeof limits / sizeof *limits; ++i) {
        status = lobi_first_error(status, lobi_first_error(lobi_check_limit(limits[i]), lobi_check_limit(finite[i])));
    }
    return status;
}

lob_status lobi_check_agent(const lob_agent *agent)
{
    const lob_status status = agent != NULL ? check_agent_basics(agent) : LOB_BAD_ARGUMENT;
    return status < 0 ? status
                      : lobi_first_error(lobi_first_error(check_vehicle(agent), check_controller(agent)),
                                         check_missiles(agent));
}

lob_status lobi_check_tick(float dt)
{
    if (!lobi_finite(dt)) {
        return LOB_NOT_FINITE;
    }
    return dt >= 0 ? LOB_OK : LOB_BAD_PHYSICS;
}
