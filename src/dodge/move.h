/* A move as three legs: carry on, run, stand. */
#ifndef LOBI_DODGE_MOVE_H
#define LOBI_DODGE_MOVE_H

#include "../motion/contact.h"

/* A checked agent. */
typedef struct lobi_runner {
    const lob_shape *shape;
    lobi_leg course; /* if it does nothing */
    lobi_vec start;  /* where it is when it reacts */
    double delay, speed, reach, margin, horizon;
    double bound; /* the radius that holds its shape and margin */
} lobi_runner;

enum { LOBI_RUNNING, LOBI_STANDING, LOBI_RUN_LEGS };

/* A move from when the agent reacts. */
typedef struct lobi_run {
    lobi_leg legs[LOBI_RUN_LEGS];
    double distance;
} lobi_run;

lob_status lobi_check_evasion(const lob_collider *self, const lob_agility *agility, const lob_projectile *threats,
                              int32_t count, float horizon);

lobi_runner lobi_runner_of(const lob_collider *self, const lob_agility *agility, float horizon);

/* `direction` is unit. */
static inline lobi_run lobi_run_of(const lobi_runner *runner, lobi_vec direction, double distance)
{
    const double way = runner->speed > 0 ? distance : 0;
    const double arrival = runner->delay + (way > 0 ? way / runner->speed : 0);
    const lobi_vec end = lobi_add_scaled(runner->start, direction, way);
    return (lobi_run){
        {lobi_straight_leg(runner->start, lobi_scale(direction, runner->speed), runner->delay, way > 0 ? arrival : -1),
         lobi_straight_leg(end, lobi_zero(), arrival, LOBI_FLOAT_MAX)},
        way};
}

static inline double lobi_arrival(const lobi_run *run) { return run->legs[LOBI_STANDING].window.from; }

#endif
