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
    const lobi_leg course = lobi_body_leg(&self->body);
    const double delay = lobi_max((double)agility->delay, 0);
    return (lobi_runner){.shape = &self->shape,
                         .course = course,
                         .start = lobi_curve_from(&course, delay).position,
                         .delay = delay,
                         .speed = (double)agility->speed,
                         .reach = agility->speed > 0 ? lobi_limit(agility->reach) : 0,
                         .margin = (double)agility->margin,
                         .horizon = lobi_limit(horizon),
                         .bound = lobi_bounding_radius(&self->shape) + (double)agility->margin};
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
    const lobi_run run = lobi_run_of(&runner, lobi_unit(lobi_widen(move->direction)), lobi_limit(move->distance));
    lobi_leg legs[] = {runner.course, run.legs[LOBI_RUNNING], run.legs[LOBI_STANDING]};
    legs[0].window.until = runner.delay;
    lob_hit first = lobi_no_hit(LOB_NONE);
    for (int32_t i = 0; i < count; ++i) {
        const lobi_ball ball = lobi_ball_of(&threats[i], runner.margin);
        const lob_hit hit =
            lobi_contact_hit(&ball, legs, 1 + LOBI_RUN_LEGS, runner.shape, (lobi_window){0, runner.horizon});
        first = lobi_is_sooner(&hit, &first) ? hit : first;
    }
    return first;
}
