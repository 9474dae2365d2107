#include "move.h"

static lob_status check_agility(const lob_agility *agility)
{
    if (agility == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    lob_agility bounded = *agility;
    bounded.reach = 0;
    if (!lobi_all_finite(&bounded, sizeof bounded)) {
        return LOB_NOT_FINITE;
    }
    return agility->speed < 0 || agility->margin < 0 ? LOB_NEGATIVE : lobi_check_limit(agility->reach);
}

lob_status lobi_check_evasion(const lob_collider *self, const lob_agility *agility, const lob_projectile *threats,
                              int32_t count, float horizon)
{
    lob_status status = lobi_both(lobi_both(lobi_check_collider(self), check_agility(agility)),
                                  lobi_both(lobi_check_array(threats, count), lobi_check_limit(horizon)));
    for (int32_t i = 0; status == LOB_OK && i < count; ++i) {
        status = lobi_check_projectile(&threats[i]);
    }
    return status;
}

lobi_runner lobi_runner_of(const lob_collider *self, const lob_agility *agility, float horizon)
{
    const lobi_curve course = lobi_curve_of(&self->body);
    const double delay = lobi_max((double)agility->delay, 0);
    return (lobi_runner){self,
                         course,
                         lobi_curve_after(&course, delay).position,
                         delay,
                         (double)agility->speed,
                         (double)agility->margin,
                         lobi_limit(horizon),
                         lobi_bounding_radius(&self->shape) + (double)agility->margin};
}

lobi_run lobi_run_of(const lobi_runner *runner, lobi_vec direction, float distance)
{
    const double way = runner->speed > 0 ? (double)distance : 0;
    /* The run's line is drawn back to now, so one that is all but instant would be lost in rounding. */
    const double duration = way > 0 ? lobi_max(way / runner->speed, LOBI_FLOAT_SLACK * runner->delay) : 0;
    const lobi_vec velocity = lobi_scale(direction, way > 0 ? way / duration : 0);
    return (lobi_run){lobi_line(lobi_add_scaled(runner->start, velocity, -runner->delay), velocity),
                      lobi_line(lobi_add_scaled(runner->start, direction, way), lobi_zero()), runner->delay + duration};
}

/* One function serves every leg, with a copy of the inline search for the common case. A leg without a
 * body is a straight line. */
static lob_hit leg_impact(const lob_projectile *threat, const lobi_curve *leg, const lob_body *body,
                          const lob_shape *shape, double margin, lobi_window window)
{
    if (body == NULL && lobi_is_sphere(shape) && lobi_is_vacuum(&threat->body.physics)) {
        const lob_projectile bare = {lobi_in_a_vacuum(&threat->body), threat->radius, threat->delay, threat->lifetime,
                                     0};
        const lobi_curve line = lobi_line(leg->position, leg->velocity);
        return lobi_impact(&bare, &line, NULL, &(lob_shape){.radius = shape->radius}, margin, window);
    }
    return lobi_impact(threat, leg, body, shape, margin, window);
}

lob_hit lobi_course_impact(const lobi_runner *runner, const lob_projectile *threat, double until)
{
    const lob_collider *self = runner->self;
    return leg_impact(threat, &runner->course, &self->body, &self->shape, runner->margin, (lobi_window){0, until});
}

lob_hit lobi_run_impact(const lobi_runner *runner, const lobi_run *run, const lob_projectile *threat, double from,
                        double until)
{
    const lob_shape *shape = &runner->self->shape;
    if (from <= run->arrival && runner->delay < run->arrival) {
        const lobi_window running = {runner->delay, lobi_min(run->arrival, until)};
        const lob_hit hit = leg_impact(threat, &run->running, NULL, shape, runner->margin, running);
        if (hit.status == LOB_OK) {
            return hit;
        }
    }
    return leg_impact(threat, &run->standing, NULL, shape, runner->margin, (lobi_window){run->arrival, until});
}

lob_hit lobi_zone_impact(const lobi_runner *runner, const lob_projectile *threat, double radius)
{
    const lobi_curve centre = lobi_line(runner->start, lobi_zero());
    const lob_shape point = {.radius = 0};
    return leg_impact(threat, &centre, NULL, &point, radius, (lobi_window){runner->delay, runner->horizon});
}

static lob_status check_move(const lob_move *move)
{
    if (move == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    const lob_status direction = lobi_check_direction(move->direction);
    const bool stops = move->distance == 0 && direction == LOB_BAD_ARGUMENT;
    return lobi_both(lobi_check_limit(move->distance), stops ? LOB_OK : direction);
}

lob_hit lob_move_impact(const lob_collider *self, const lob_agility *agility, const lob_move *move,
                        const lob_projectile *threats, int32_t count, float horizon)
{
    const lob_status status = lobi_both(lobi_check_evasion(self, agility, threats, count, horizon), check_move(move));
    if (status < 0) {
        return lobi_no_hit(status);
    }
    const lobi_runner runner = lobi_runner_of(self, agility, horizon);
    const lobi_run run =
        lobi_run_of(&runner, lobi_unit(lobi_widen(move->direction)), (float)lobi_limit(move->distance));
    lob_hit first = lobi_no_hit(LOB_NONE);
    for (int32_t i = 0; i < count; ++i) {
        lob_hit hit = lobi_course_impact(&runner, &threats[i], lobi_min(runner.delay, runner.horizon));
        hit = hit.status == LOB_OK ? hit : lobi_run_impact(&runner, &run, &threats[i], 0, runner.horizon);
        first = lobi_is_sooner(&hit, &first) ? hit : first;
    }
    return first;
}
