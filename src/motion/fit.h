/* Fits one curve to a run of samples in closed form: estimate the drag, then interpolate three points. */
#ifndef LOBI_MOTION_FIT_H
#define LOBI_MOTION_FIT_H

#include "path.h"

/* A fit may use this fraction of a tolerance. The rest is for what lies between the samples, and for rounding. */
#define LOBI_FIT_FRACTION 0.88

typedef struct lobi_point {
    double time;
    lobi_vec position;
} lobi_point;

typedef struct lobi_fit_points {
    lobi_point start, third, middle, two_thirds, end; /* in time order; some may be the same */
} lobi_fit_points;

/* Returns a curve through the start, middle and end points, with time 0 at the start. The thirds give its drag. */
lobi_curve lobi_fit_curve(const lobi_fit_points *points);

/* Writes legs that pass within `tolerance` of the waypoints. The part that lies in the past is left out. */
void lobi_fit_waypoints(lobi_leg_writer *writer, const lob_waypoint *waypoints, int32_t count, double tolerance);

#endif
