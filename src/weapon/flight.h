/* Where a weapon's shot is after a time. The *true* flight is the game's own, and may take a step for each tick. The
 * searches use a quick *approximate* flight, which defect correction brings into agreement with the true one. */
#ifndef LOBI_WEAPON_FLIGHT_H
#define LOBI_WEAPON_FLIGHT_H

#include "../aim/launcher.h"
#include "../math/geometry.h"
#include "../motion/dynamics.h"

/* A shot at the end of its flight. */
typedef struct lobi_flight_end {
    lobi_vec position; /* relative to the muzzle */
    lobi_vec velocity;
    lobi_matrix jacobian; /* of the position, with respect to the launch velocity */
} lobi_flight_end;

/* A flight through still air, by quadrature (air.c). It charges `steps_left` for each panel. */
lobi_flight_end lobi_fly_in_air(double drag, lobi_vec gravity, lobi_vec velocity, double time, int32_t *steps_left);

/* How the approximate flight is computed. */
typedef enum lobi_flight_model {
    LOBI_CURVE,      /* no dynamics: exact */
    LOBI_QUADRATURE, /* air and wind alone: exact, unless the game has a tick */
    LOBI_RUNGE_KUTTA /* anything else: coarse Runge-Kutta steps, without a Jacobian */
} lobi_flight_model;

/* The approximate flight's measured error: the true position minus the approximate one, divided by the time of flight.
 * Zeroed: not measured yet. */
typedef struct lobi_defect {
    lobi_vec value;
    lobi_vec slope;             /* of `value` against the time of flight, from the last two measurements */
    double flight, launch_time; /* of the last measurement */
} lobi_defect;

typedef struct lobi_ballistics {
    const lob_launcher *launcher;
    const lob_dynamics *dynamics;
    lobi_launch launch;
    double tick; /* the game's, or 0 */
    lobi_flight_model model;
    bool exact;             /* lobi_fly gives the true flight. Callers may set it for the Runge-Kutta model */
    bool powered;           /* has thrust, a drive or a top speed, so range is not proportional to muzzle speed */
    lobi_defect defect;     /* lobi_fly adds this to the approximate flight */
    double pull;            /* the magnitude of gravity plus the game's force, at the pivot */
    lobi_vec pivot, breech; /* for the latest shot: the pivot in the world, and the barrel's start relative to it */
    lob_status fault;       /* LOB_OK until the game's force gives a bad answer */
    int32_t steps_left;     /* the call's budget; once it is negative, flights are meaningless */
} lobi_ballistics;

/* Whether the shot's whole flight is one lobi_curve, and so has a closed form. */
static inline bool lobi_flies_on_a_curve(const lob_weapon *weapon)
{
    return lobi_is_linear(&weapon->dynamics) &&
           (weapon->launcher.thrust == 0 || lobi_limit_or_none(weapon->dynamics.burn) == LOBI_NEVER);
}

static inline bool lobi_bends_shots(const lob_dynamics *dynamics)
{
    return dynamics->force != NULL || !lobi_is_zero(lobi_widen(dynamics->turn));
}

/* The weapon must have been checked, and must outlive `ballistics`. */
void lobi_prepare_ballistics(const lob_weapon *weapon, lobi_ballistics *ballistics);

/* A defect's slope is trusted only within this fraction of the time of flight at which it was measured. */
#define LOBI_DEFECT_REACH 0.125

static inline lobi_vec lobi_defect_at(const lobi_defect *defect, double flight)
{
    const double reach = LOBI_DEFECT_REACH * defect->flight;
    return lobi_add_scaled(defect->value, defect->slope, lobi_clamp(flight - defect->flight, -reach, reach));
}

/* Returns the end of the approximate flight, with the defect added. */
lobi_flight_end lobi_fly(lobi_ballistics *ballistics, lobi_vec direction, double speed, double time);

/* Returns the end of the true flight, relative to the muzzle. Between two ticks, a shot moves in a straight line. */
lobi_vec lobi_true_position(lobi_ballistics *ballistics, lobi_vec direction, double speed, double time);

typedef struct lobi_leg_request {
    lobi_vec direction;
    double speed, until, tolerance;
    int32_t capacity;
} lobi_leg_request;

/* Writes the true flight as legs, from `state`. Returns their count, or 0 if the capacity or the budget runs out. */
int32_t lobi_fly_in_legs(lobi_ballistics *ballistics, lobi_state state, const lobi_leg_request *request,
                         lobi_leg *legs);

/* Returns how far a shot at full speed would fly without gravity, wind, turn, force or inherited velocity. */
double lobi_straight_reach(lobi_ballistics *ballistics, double time);

/* Returns the shot's acceleration at the end of a flight, ignoring any drive and top speed. */
lobi_vec lobi_shot_acceleration(lobi_ballistics *ballistics, lobi_vec direction, double time,
                                const lobi_flight_end *end);

/* Returns the launcher's speed, lowered if needed so that muzzle plus inherited velocity stays within top_speed. */
double lobi_max_muzzle_speed(const lobi_ballistics *ballistics, lobi_vec direction);

#endif
