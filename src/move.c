#include "move.h"

static lob_status check_agility(const lob_agility *agility)
{
    if (agility == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    lob_agility bounded = *agility;
    bounded.reach = 0;
    if (!lob_detail_all_finite(&bounded, sizeof bounded)) {
        return LOB_NOT_FINITE;
    }
    return agility->speed < 0 || agility->margin < 0 ? LOB_NEGATIVE : lob_detail_check_limit(agility->reach);
}

lob_status lob_detail_check_evasion(const lob_collider *self, const lob_agility *agility, const lob_projectile *threats,
                                    int32_t count, float horizon)
{
    lob_status status =
        lob_detail_both(lob_detail_both(lob_detail_check_collider(self), check_agility(agility)),
                        lob_detail_both(lob_detail_check_array(threats, count), lob_detail_check_limit(horizon)));
    for (int32_t i = 0; status == LOB_OK && i < count; ++i) {
        status = lob_detail_check_projectile(&threats[i]);
    }
    return status;
}

lob_detail_runner lob_detail_runner_of(const lob_collider *self, const lob_agility *agility, float horizon)
{
    const lob_detail_path course = lob_detail_path_of(&self->body);
    const double delay = lob_detail_max((double)agility->delay, 0);
    return (lob_detail_runner){self,
                               course,
                               lob_detail_path_after(&course, delay).position,
                               delay,
                               (double)agility->speed,
                               (double)agility->margin,
                               lob_detail_limit(horizon),
                               lob_detail_bound(&self->shape) + (double)agility->margin};
}

lob_detail_run lob_detail_run_of(const lob_detail_runner *runner, lob_detail_vec direction, float distance)
{
    const double way = runner->speed > 0 ? (double)distance : 0;
    /* The run's line is drawn back to now, so one that is all but instant would be lost in rounding. */
    const double duration = way > 0 ? lob_detail_max(way / runner->speed, LOB_DETAIL_TINY(20) * runner->delay) : 0;
    const lob_detail_vec velocity = lob_detail_scale(direction, way > 0 ? way / duration : 0);
    return (lob_detail_run){lob_detail_line(lob_detail_add_scaled(runner->start, velocity, -runner->delay), velocity),
                            lob_detail_line(lob_detail_add_scaled(runner->start, direction, way), lob_detail_zero()),
                            runner->delay + duration};
}

/* One function serves every leg, with a copy of the inline search for the common case. A leg without a
 * body is a straight line. */
static lob_hit leg_impact(const lob_projectile *threat, const lob_detail_path *leg, const lob_body *body,
                          const lob_shape *shape, double margin, lob_detail_window window)
{
    if (body == NULL && lob_detail_is_sphere(shape) && lob_detail_is_vacuum(&threat->body.physics)) {
        const lob_projectile bare = {lob_detail_in_a_vacuum(&threat->body), threat->radius, threat->delay,
                                     threat->lifetime, 0};
        const lob_detail_path line = lob_detail_line(leg->position, leg->velocity);
        return lob_detail_impact(&bare, &line, NULL, &(lob_shape){.radius = shape->radius}, margin, window);
    }
    return lob_detail_impact(threat, leg, body, shape, margin, window);
}

lob_hit lob_detail_course_impact(const lob_detail_runner *runner, const lob_projectile *threat, double until)
{
    const lob_collider *self = runner->self;
    return leg_impact(threat, &runner->course, &self->body, &self->shape, runner->margin,
                      (lob_detail_window){0, until});
}

lob_hit lob_detail_run_impact(const lob_detail_runner *runner, const lob_detail_run *run, const lob_projectile *threat,
                              double from, double until)
{
    const lob_shape *shape = &runner->self->shape;
    if (from <= run->arrival && runner->delay < run->arrival) {
        const lob_detail_window running = {runner->delay, lob_detail_min(run->arrival, until)};
        const lob_hit hit = leg_impact(threat, &run->running, NULL, shape, runner->margin, running);
        if (hit.status == LOB_OK) {
            return hit;
        }
    }
    return leg_impact(threat, &run->standing, NULL, shape, runner->margin, (lob_detail_window){run->arrival, until});
}

lob_hit lob_detail_zone_impact(const lob_detail_runner *runner, const lob_projectile *threat, double radius)
{
    const lob_detail_path centre = lob_detail_line(runner->start, lob_detail_zero());
    const lob_shape point = {.radius = 0};
    return leg_impact(threat, &centre, NULL, &point, radius, (lob_detail_window){runner->delay, runner->horizon});
}

static lob_status check_move(const lob_move *move)
{
    if (move == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    const lob_status direction = lob_detail_check_direction(move->direction);
    const bool stops = move->distance == 0 && direction == LOB_BAD_ARGUMENT;
    return lob_detail_both(lob_detail_check_limit(move->distance), stops ? LOB_OK : direction);
}

lob_hit lob_move_impact(const lob_collider *self, const lob_agility *agility, const lob_move *move,
                        const lob_projectile *threats, int32_t count, float horizon)
{
    const lob_status status =
        lob_detail_both(lob_detail_check_evasion(self, agility, threats, count, horizon), check_move(move));
    if (status < 0) {
        return lob_detail_no_hit(status);
    }
    const lob_detail_runner runner = lob_detail_runner_of(self, agility, horizon);
    const lob_detail_run run = lob_detail_run_of(&runner, lob_detail_unit(lob_detail_widen(move->direction)),
                                                 (float)lob_detail_limit(move->distance));
    lob_hit first = lob_detail_no_hit(LOB_NONE);
    for (int32_t i = 0; i < count; ++i) {
        lob_hit hit = lob_detail_course_impact(&runner, &threats[i], lob_detail_min(runner.delay, runner.horizon));
        hit = hit.status == LOB_OK ? hit : lob_detail_run_impact(&runner, &run, &threats[i], 0, runner.horizon);
        first = lob_detail_is_sooner(&hit, &first) ? hit : first;
    }
    return first;
}
