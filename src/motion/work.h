/* What things cost against a call's budget of steps. A step is one plain tick, about a quarter of a near lob_impact.
 * The game's own callbacks are not charged. */
#ifndef LOBI_MOTION_WORK_H
#define LOBI_MOTION_WORK_H

#include "../library.h"

enum {
    LOBI_DRIVEN_TICK_COST = 2, /* with a turn, a drive, a top speed or a force */
    LOBI_GUIDED_TICK_COST = 9, /* a missile's, with its test for a hit; more by lob's own law */
    LOBI_FLYING_STEP_COST = 6, /* of Runge-Kutta; twice as much with a force */
    LOBI_HELD_STEP_COST = 15,  /* the same on a surface */
    LOBI_PANEL_COST = 8,       /* of the quadrature through air */
    LOBI_FLIGHT_COST = 10,     /* to set up a flight, and to aim it */
    LOBI_FIT_COST = 24,        /* of a leg, to its samples */
    LOBI_LEG_COST = 32,        /* to find a leg's footing, and to answer its contact */
    LOBI_CANDIDATE_COST = 16,  /* the turret's angles */
    LOBI_CLOSED_FORM_COST = 96,
    LOBI_CHORD_COST = 5, /* to make a sweep, and to check its answer */
    LOBI_GROUND_COST = 4,
    LOBI_NEAR_SOLID_COST = 16, /* half as much for a straight leg */
    LOBI_FAR_SOLIDS_A_STEP = 5,
    LOBI_PLAN_COST = 4,         /* to make up a dodge's plan, and as much again for each two of its legs */
    LOBI_CONTACT_COST = 2,      /* a straight threat against a straight leg of a sphere */
    LOBI_MISSILE_TICK_COST = 3, /* against a dodge, which needs no exact test at most ticks */
    LOBI_SIEVED_A_STEP = 32
};

/* A tick that is shorter than 1/60 s is charged in proportion, down to 1/240 s. So a budget lasts for the same flight
 * at any usual rate. */
static inline double lobi_share_of_tick(double dt) { return lobi_clamp(60 * dt, 0.25, 1); }

#endif
