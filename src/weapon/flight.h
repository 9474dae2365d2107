/* Where a weapon's shot is after a time. The searches use a quick, approximate flight, and defect correction makes that
 * agree with the true one, which may take a step for each of the game's ticks. */
#ifndef LOBI_WEAPON_FLIGHT_H
#define LOBI_WEAPON_FLIGHT_H

#include "../aim/launcher.h"
#include "../math/geometry.h"
#include "../motion/dynamics.h"

/* A shot at the end of its flight. */
typedef struct lobi_flight_end {
    lobi_vec position; /* from its start */
    lobi_vec velocity;
    lobi_matrix jacobian; /* of the position, by the first velocity */
} lobi_flight_end;

/* A flight through still air, by quadrature: air.c. It takes a step from `steps_left` for each panel. */
lobi_flight_end lobi_fly_in_air(double drag, lobi_vec gravity, lobi_vec velocity, double time, int32_t *steps_left);

typedef enum lobi_model {
    LOBI_CURVE,      /* no dynamics: exact */
    LOBI_QUADRATURE, /* air and wind alone: exact, unless it is ticked */
    LOBI_STEPS       /* anything else: coarse Runge-Kutta steps, without a Jacobian */
} lobi_model;

/* The true position less the approximate one, per second of flight, as it was last measured. Zeroed: not yet. */
typedef struct lobi_defect {
    lobi_vec value;
    lobi_vec slope;             /* by the time of flight, from the last two measurements */
    double flight, launch_time; /* of the last */
} lobi_defect;

typedef struct lobi_ballistics {
    const lob_launcher *launcher;
    const lob_dynamics *dynamics;
    lobi_launch launch;
    double tick; /* the game's, or 0 */
    lobi_model model;
    bool exact, flies_truly;
    bool powered; /* it has thrust, a drive or a top speed, so its range is not in proportion to its muzzle speed */
    lobi_defect defect;     /* lobi_fly adds it */
    double pull;            /* the size of gravity and of the game's force, at the pivot */
    lobi_vec pivot, breech; /* where the latest shot leaves from: in the world, and from there */
    lob_status fault;       /* of the game's force */
    int32_t steps_left;     /* once negative, every flight is void */
} lobi_ballistics;

/* Whether the shot's flight is one curve. */
static inline bool lobi_flies_on_a_curve(const lob_weapon *weapon)
{
    return lobi_is_linear(&weapon->dynamics) &&
           (weapon->launcher.thrust == 0 || lobi_limit_or_none(weapon->dynamics.burn) == LOBI_NEVER);
}

/* For a checked weapon, which it borrows. */
void lobi_prepare_ballistics(const lob_weapon *weapon, lobi_ballistics *ballistics);

/* The slope holds only within this fraction of the flight at which it was measured. */
#define LOBI_DEFECT_REACH 0.125

static inline lobi_vec lobi_defect_at(const lobi_defect *defect, double flight)
{
    const double near = LOBI_DEFECT_REACH * defect->flight;
    return lobi_add_scaled(defect->value, defect->slope, lobi_clamp(flight - defect->flight, -near, near));
}

/* The approximate flight. */
lobi_flight_end lobi_fly(lobi_ballistics *ballistics, lobi_vec direction, double speed, double time);

/* From now on the approximate flight is the true one. */
static inline void lobi_make_flights_true(lobi_ballistics *ballistics)
{
    ballistics->exact = ballistics->flies_truly = true;
}

/* The true position. Between two ticks, a shot is on the straight line that joins them. */
lobi_vec lobi_fly_truly(lobi_ballistics *ballistics, lobi_vec direction, double speed, double time);

typedef struct lobi_leg_request {
    lobi_vec direction;
    double speed, until, tolerance;
    int32_t capacity;
} lobi_leg_request;

/* The true flight from the time and place in `state`. Returns the count of legs; or 0 if they, or the steps, run out.
 */
int32_t lobi_fly_in_legs(lobi_ballistics *ballistics, lobi_state state, const lobi_leg_request *request,
                         lobi_leg *legs);

/* How far a shot at full speed would get without gravity, wind or inherited velocity. */
double lobi_straight_way(lobi_ballistics *ballistics, double time);

/* The shot's acceleration after a time, leaving a drive and a top speed aside. */
lobi_vec lobi_shot_acceleration(lobi_ballistics *ballistics, lobi_vec direction, double time,
                                const lobi_flight_end *flight);

/* The greatest muzzle speed in this direction that a top speed does not cut. */
double lobi_useful_speed(const lobi_ballistics *ballistics, lobi_vec direction);

#endif
