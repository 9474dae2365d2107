#include "pursuit.h"

enum { MAX_PURSUIT_SWEEPS = 128 };

static void prepare_pursuer(lobi_pursuer *p, const lob_agent *agent, lobi_path target, const lob_world *world,
                            double dt, lobi_leg legs[LOBI_MAX_WALKED_LEGS])
{
    const lobi_leg last = lobi_leg_of(&target, target.count - 1);
    p->agent = agent;
    p->controller = lobi_controller_of(agent, dt, LOBI_PROMPT);
    p->body = lobi_body_of(agent, &p->controller);
    p->probe = lobi_probe_of(world, LOB_SWEEP_FLOOR, 0, 0, MAX_PURSUIT_SWEEPS);
    p->plane = lobi_plane_normal(p->probe.world->plane_normal);
    p->body.run = lobi_flatten(p->body.run, p->plane);
    p->acceleration = lobi_min(lobi_limit_or_none(agent->acceleration), LOBI_FLOAT_MAX);
    p->path = target;
    p->last = &target.given[target.count - 1];
    p->end = last.window.until;
    p->looks_left = LOB_CHASE_MAX_LOOKS;
    const lobi_vec offset = lobi_sub(last.curve.position, p->body.position);
    const double duration = lobi_length(lobi_sub(lobi_position_at(&target, 0), p->body.position)) /
                                ((double)agent->speed + LOBI_MIN_LENGTH) +
                            p->controller.dt;
    lobi_keep_in_world(&p->probe, &(lob_shape){.radius = 0}, duration, &p->path, legs);
    p->probe.status = p->probe.status == LOB_CUT_SHORT ? LOB_OK : p->probe.status;
    const bool has_no_floor = lobi_leg_of(&p->path, p->path.count - 1).body != NULL;
    const bool falls = lobi_is_character(p->last) && lobi_dot(last.curve.acceleration, p->controller.up) < 0;
    p->lowest = has_no_floor && falls
                    ? lobi_min(lobi_dot(offset, p->controller.up), -lobi_min(p->body.altitude, LOBI_FLOAT_MAX))
                    : -LOBI_NEVER;
}

lob_status lobi_start_pursuit(lobi_pursuer *p, const lob_agent *agent, const lob_leg *target, int32_t count,
                              const lob_world *world, float dt, lobi_leg legs[LOBI_MAX_WALKED_LEGS])
{
    const lob_status status = lobi_both(lobi_both(lobi_check_agent(agent), lobi_check_target(target, count)),
                                        lobi_both(lobi_check_world(world), lobi_check_tick(dt)));
    if (status >= 0) {
        prepare_pursuer(p, agent, lobi_given_path(target, count), world, (double)dt, legs);
    }
    return status;
}

static lobi_vec along_floor(const lobi_pursuer *p, lobi_vec v)
{
    return lobi_flatten(lobi_flatten(v, p->controller.up), p->plane);
}

lobi_glimpse lobi_glimpse_at(lobi_pursuer *p, double time)
{
    double held = time;
    const int32_t index = p->path.count > 1 ? lobi_leg_at(&p->path, time) : 0;
    const lobi_leg leg = lobi_leg_of(&p->path, index);
    held = lobi_max(lobi_min(held, leg.window.until), leg.window.from);
    const lobi_curve then = lobi_curve_from(&leg, held);
    const bool exists = fabs(held - time) <= LOBI_FLOAT_SLACK * time && lobi_fits_float(then.position);
    const lobi_vec offset = lobi_sub(lobi_widen(lobi_narrow(then.position)), p->body.position);
    const lobi_vec velocity = exists ? lobi_widen(lobi_narrow(then.velocity)) : lobi_zero();
    const lobi_vec level = along_floor(p, offset);
    const double sunk = lobi_max(p->lowest - lobi_dot(offset, p->controller.up), 0);
    --p->looks_left;
    return (lobi_glimpse){level,
                          along_floor(p, velocity),
                          lobi_add_scaled(lobi_sub(offset, level), p->controller.up, sunk),
                          (double)(index < p->path.given_count ? &p->path.given[index] : p->last)->radius,
                          lobi_length(sunk > 0 ? along_floor(p, velocity) : velocity),
                          exists};
}

double lobi_room_to_gain(lobi_vec velocity, lobi_vec direction, double top_speed)
{
    const double along = lobi_dot(velocity, direction);
    return lobi_sqrt(lobi_max(top_speed * top_speed - lobi_square(velocity) + along * along, 0)) - along;
}

lobi_vec lobi_side_of(const lobi_pursuer *p, lobi_vec way)
{
    return lobi_sideways(way, p->body.heading, lobi_is_zero(p->controller.up) ? p->plane : p->controller.up, 0);
}

double lobi_change_to_cover(double distance, double time, double acceleration, double step)
{
    const double span = time + 0.5 * step; /* a step moves at the speed that it ends with */
    const double change = 2 * distance / (span + lobi_sqrt(lobi_max(span * span - 2 * distance / acceleration, 0)));
    return lobi_min(lobi_max(change, distance / lobi_max(time, step)), acceleration * lobi_max(time, step));
}

lob_pursuit lobi_pursuit_of(lobi_pursuer *p, lob_status status, lobi_vec velocity, double time)
{
    const lobi_glimpse target = lobi_glimpse_at(p, time);
    const double excess = lobi_length(velocity) / ((double)p->agent->speed + LOBI_MIN_LENGTH);
    if (p->probe.status < 0) {
        return (lob_pursuit){.status = p->probe.status};
    }
    return (lob_pursuit){status, lobi_narrow(lobi_scale(along_floor(p, velocity), 1 / lobi_max(excess, 1))),
                         lobi_saturate(time),
                         lobi_narrow(lobi_add(p->body.position, lobi_add(target.offset, target.rest)))};
}
