/* Between the walker's legs and the caller's. */
#ifndef LOBI_MOTION_LEGS_H
#define LOBI_MOTION_LEGS_H

#include "path.h"

typedef struct lobi_leg_writer {
    lob_leg *legs;
    int32_t capacity, total;
    float radius;
    uint32_t layers;
} lobi_leg_writer;

/* Rounds a leg to floats, so that it ends where the next will start. One that lasts no time is left out. If `engine` is
 * given, the curve is that of a body with its acceleration and physics, and the leg keeps them. */
void lobi_write_leg(lobi_leg_writer *writer, const lobi_leg *leg, const lob_body *engine);

/* A leg that exists only at `time`. */
void lobi_write_instant(lobi_leg_writer *writer, const lob_body *body, double time);

lob_list lobi_legs_written(const lobi_leg_writer *writer);

/* LOB_OK, or what is wrong with this path. No legs at all is fine. */
lob_status lobi_check_legs(const lob_leg *legs, int32_t count);

/* The velocity that an engine holds for a body whose curve has this one. */
static inline lobi_vec lobi_held_velocity(const lob_body *engine, lobi_vec velocity)
{
    return lobi_scale(lobi_add_scaled(velocity, lobi_widen(engine->acceleration), -(double)engine->physics.head_start),
                      1 / (1 + (double)engine->physics.velocity_gain));
}

#endif
