/* Explains a history as steady motion and then one manoeuvre: a corner, a change of speed, an arc or any acceleration.
 */
#ifndef LOBI_MOTION_MANOEUVRE_H
#define LOBI_MOTION_MANOEUVRE_H

#include "history.h"

/* The motion from the newest snapshot on. */
typedef struct lobi_manoeuvre {
    lobi_vec position, velocity, acceleration;
    lobi_vec axis; /* of an arc, which has no other acceleration */
    double rate;   /* of its turn */
    double stop;   /* when braking ends it, or LOBI_NEVER */
    double error;  /* the sum of the squares that it leaves */
} lobi_manoeuvre;

/* The one with the least error, after a penalty for each number that it takes. */
lobi_manoeuvre lobi_best_manoeuvre(const lobi_history *history);

lobi_vec lobi_manoeuvre_at(const lobi_manoeuvre *manoeuvre, double time);

#endif
