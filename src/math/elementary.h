/* Logarithm and sine in plain arithmetic, because the last bits of libm's differ between platforms. */
#ifndef LOBI_MATH_ELEMENTARY_H
#define LOBI_MATH_ELEMENTARY_H

#include "../library.h"

#define LOBI_PI 3.141592653589793

typedef struct lobi_sincos {
    double cosine, sine;
} lobi_sincos;

/* For a positive, normal number. */
double lobi_log(double value);

/* For an angle from -pi to pi. */
lobi_sincos lobi_sincos_of(double angle);

/* The same angle, from -pi to pi. One too large to tell which is taken as 0. */
double lobi_wrap_angle(double angle);

#endif
