#ifndef LOBI_MOTION_PREDICT_H
#define LOBI_MOTION_PREDICT_H

#include "../library.h"

typedef struct lobi_prediction_budget {
    int32_t max_legs;
    int32_t steps_left; /* reduced by the steps that the prediction takes */
} lobi_prediction_budget;

/* Like lob_predict, but within the caller's budget. */
lob_prediction lobi_predict(const lob_projectile *start, const lob_dynamics *dynamics, const lob_world *world,
                            float horizon, lob_leg *legs, int32_t capacity, lobi_prediction_budget *budget);

#endif
