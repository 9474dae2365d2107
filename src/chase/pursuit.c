/* Sets up a lobi_pursuer, samples its target, and builds the result of lob_chase and lob_arrive. */
#include "pursuit.h"

enum { MAX_PURSUIT_SWEEPS = 128 }; /* as lob/chase.h promises */

lob_status lobi_start_pursuit(lobi_pursuer *p, const lob_agent *agent, const lob_leg *target, int32_t count,
                              const lob_world *world, float dt, lobi_leg legs[LOBI_MAX_WALKED_LEGS])
{
    const lob_status status =
        lobi_first_error(lobi_first_error(lobi_check_agent(agent), lobi_check_target(target, count)),
                         lobi_first_error(lobi_check_world(world), lobi_check_tick(dt)));
    if (status < 0) {
        return status;
    }
    p->path = lobi_given_path(target, count);
    const lobi_leg last = lobi_leg_of(&p->path, count - 1);
    p->agent = agent;
    p->controller = lobi_controller_of(agent, (double)dt, LOBI_IMMEDIATE_TIMING);
    p->body = lobi_body_of(agent, &p->controller);
    p->probe = lobi_probe_of(world, LOB_SWEEP_FLOOR, 0, 0, MAX_PURSUIT_SWEEPS);
    p->plane_normal = lobi_plane_normal(p->probe.world->plane_normal);
    p->turn_axis = lobi_is_zero(p->controller.up) ? p->plane_normal : p->controller.up;
    p->body.run = lobi_perp_part(p->body.run, p->plane_normal);
    p->acceleration = lobi_min(lobi_limit_or_none(agent->acceleration), LOBI_FLOAT_MAX);
    p->last_leg = &target[count - 1];
    p->path_end = last.window.until;
    p->looks_left = LOB_CHASE_MAX_LOOKS;
    const lobi_vec offset = lobi_sub(last.curve.position, p->body.position);
    const double duration = lobi_length(lobi_sub(lobi_position_at(&p->path, 0), p->body.position)) /
                                ((double)agent->speed + LOBI_MIN_LENGTH) +
                            p->controller.dt;
    lobi_keep_in_world(&p->probe, &(lob_shape){.radius = 0}, duration, &p->path, legs);
    p->probe.status = p->probe.status == LOB_CUT_SHORT ? LOB_OK : p->probe.status;
    const bool has_no_floor = lobi_leg_of(&p->path, p->path.count - 1).body != NULL;
    const bool falls = lobi_is_character(p->last_leg) && lobi_dot(last.curve.acceleration, p->controller.up) < 0;
    /* A falling character with no floor in the world is taken to land at the agent's level, or its own if lower. */
    p->min_height = has_no_floor && falls
                        ? lobi_min(lobi_dot(offset, p->controller.up), -lobi_min(p->body.altitude, LOBI_FLOAT_MAX))
                        : -LOBI_NEVER;
    return status;
}

static lobi_vec flatten_for_agent(const lobi_pursuer *p, lobi_vec v)
{
    return lobi_perp_part(lobi_perp_part(v, p->controller.up), p->plane_normal);
}

lobi_chase_target lobi_chase_target_at(lobi_pursuer *p, double time)
{
    const int32_t index = p->path.count > 1 ? lobi_leg_index_at(&p->path, time) : 0;
    const lobi_leg leg = lobi_leg_of(&p->path, index);
    const double clamped_time = lobi_max(lobi_min(time, leg.window.until), leg.window.from);
    const lobi_curve then = lobi_curve_from(&leg, clamped_time);
    const bool exists = fabs(clamped_time - time) <= LOBI_FLOAT_SLACK * time && lobi_fits_float(then.position);
    const lobi_vec offset = lobi_sub(lobi_widen(lobi_to_vec3(then.position)), p->body.position);
    const lobi_vec velocity = exists ? lobi_widen(lobi_to_vec3(then.velocity)) : lobi_zero();
    const lobi_vec horizontal = flatten_for_agent(p, offset);
    const double below_floor = lobi_max(p->min_height - lobi_dot(offset, p->controller.up), 0);
    --p->looks_left;
    const lobi_vec vertical = lobi_add_scaled(lobi_sub(offset, horizontal), p->controller.up, below_floor);
    const lob_leg *given = index < p->path.given_count ? &p->path.given[index] : p->last_leg;
    return (lobi_chase_target){horizontal, flatten_for_agent(p, velocity), vertical, (double)given->radius, exists};
}

double lobi_speed_headroom(lobi_vec velocity, lobi_vec direction, double top_speed)
{
    const double along = lobi_dot(velocity, direction);
    return lobi_sqrt(lobi_max(top_speed * top_speed - lobi_length2(velocity) + along * along, 0)) - along;
}

double lobi_change_to_cover(double distance, double time, double acceleration, double step)
{
    const double span = time + 0.5 * step; /* a step moves at the speed that it ends with */
    const double change = 2 * distance / (span + lobi_sqrt(lobi_max(span * span - 2 * distance / acceleration, 0)));
    return lobi_min(lobi_max(change, distance / lobi_max(time, step)), acceleration * lobi_max(time, step));
}

lob_pursuit lobi_pursuit_of(lobi_pursuer *p, lob_status status, lobi_vec velocity, double time)
{
    const lobi_chase_target target = lobi_chase_target_at(p, time);
    const double excess = lobi_length(velocity) / ((double)p->agent->speed + LOBI_MIN_LENGTH);
    if (p->probe.status < 0) {
        return (lob_pursuit){.status = p->probe.status};
    }
    return (lob_pursuit){status, lobi_to_vec3(lobi_scale(flatten_for_agent(p, velocity), 1 / lobi_max(excess, 1))),
                         lobi_saturate(time),
                         lobi_to_vec3(lobi_add(p->body.position, lobi_add(target.offset, target.vertical)))};
}
