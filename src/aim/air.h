/* A flight under constant acceleration and quadratic drag in still air, by quadrature instead of steps. */
#ifndef LOBI_AIM_AIR_H
#define LOBI_AIM_AIR_H

#include "../math/matrix.h"

/* A shot at the end of its flight. */
typedef struct lobi_flight_end {
    lobi_vec position; /* from its start */
    lobi_vec velocity;
    lobi_matrix jacobian; /* of the position, by the first velocity */
} lobi_flight_end;

/* For a positive drag and time. It takes a step from `steps_left` for each panel. */
lobi_flight_end lobi_fly_in_air(double drag, lobi_vec gravity, lobi_vec velocity, double time, int32_t *steps_left);

#endif
