/* What each piece of work costs against a call's budget of steps. One step is the CPU time to simulate a simple physics
 * tick, or about a quarter of a lob_impact on a near target. The game's own callbacks are not charged. */
#ifndef LOBI_MOTION_WORK_H
#define LOBI_MOTION_WORK_H

#include "../library.h"

enum {
    LOBI_DRIVEN_TICK_COST = 2,   /* a tick with a turn, a drive, a top speed or a force */
    LOBI_GUIDED_TICK_COST = 9,   /* a missile's tick and its hit test; LOB_GUIDE_INTERCEPT takes more */
    LOBI_FLYING_STEP_COST = 6,   /* a Runge-Kutta step in flight; twice as much with a force */
    LOBI_SURFACE_STEP_COST = 15, /* a Runge-Kutta step on a surface */
    LOBI_PANEL_COST = 8,         /* one panel of the quadrature of a flight through air */
    LOBI_FLIGHT_COST = 10,       /* setting up a flight, and aiming it */
    LOBI_FIT_COST = 24,          /* fitting a leg to its samples */
    LOBI_LEG_COST = 32,          /* finding what supports a leg, and resolving its contact */
    LOBI_CANDIDATE_COST = 16,    /* finding the turret's angles for a candidate shot */
    LOBI_CLOSED_FORM_COST = 96,
    LOBI_CHORD_COST = 5, /* making one sweep, and checking its answer */
    LOBI_GROUND_COST = 4,
    LOBI_NEAR_SOLID_COST = 16,    /* half as much for a straight leg */
    LOBI_FAR_SOLIDS_PER_STEP = 5, /* solids that a bounding-box test rejects in one step */
    LOBI_PLAN_COST = 4,           /* building a dodge's plan; as much again for every two of its legs */
    LOBI_CONTACT_COST = 2,        /* a straight threat against a straight leg of a sphere */
    LOBI_MISSILE_TICK_COST = 3,   /* a missile's tick against a dodge, where most ticks need no exact test */
    LOBI_REJECTS_PER_STEP = 32    /* threats that a quick rejection test handles in one step */
};

/* Returns the fraction of a tick's cost to charge. A tick shorter than 1/60 s is charged in proportion, down to 1/240
 * s, so that a budget covers the same time of flight at any usual rate. */
static inline double lobi_tick_cost_factor(double dt) { return lobi_clamp(60 * dt, 0.25, 1); }

#endif
