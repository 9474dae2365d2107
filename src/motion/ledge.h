/* Where the surface under a sliding or rolling ball falls away. */
#ifndef LOBI_MOTION_LEDGE_H
#define LOBI_MOTION_LEDGE_H

#include "bounce.h"

/* When the ball on this leg loses a support, or LOBI_NEVER. `press` is the acceleration that holds it there. */
double lobi_ledge_time(lobi_probe *probe, const lobi_surface *surface, const lobi_leg *leg, double press);

#endif
