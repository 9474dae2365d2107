/* Logarithm, sine and arctangent in plain arithmetic, because the last bits of libm's differ between platforms. */
#ifndef LOBI_MATH_ELEMENTARY_H
#define LOBI_MATH_ELEMENTARY_H

#include "../library.h"

#define LOBI_PI 3.141592653589793

typedef struct lobi_sincos {
    double cosine, sine;
} lobi_sincos;

/* For a number from 0 to 2^31. */
static inline double lobi_fraction(double value) { return value - (double)(int32_t)value; }

/* For a positive, normal number. */
double lobi_log(double value);

/* ln(a / b) for positive, normal numbers: to 13 digits, and quicker. */
LOBI_INLINE double lobi_log_of_ratio(double a, double b)
{
    const double shifted = a * 1.4142135623730951;
    uint64_t bits;
    uint64_t b_bits;
    memcpy(&bits, &shifted, sizeof bits);
    memcpy(&b_bits, &b, sizeof b_bits);
    const uint64_t doublings = (bits - b_bits + (UINT64_C(2048) << 52U)) >> 52U; /* 2048 more than they are */
    b_bits += (doublings - 2048) << 52U;
    double near;
    memcpy(&near, &b_bits, sizeof near);
    const double z = (a - near) / (a + near);
    const double z2 = z * z;
    const double z4 = z2 * z2;
    const double series = (2 + z2 * (2.0 / 3)) + z4 * (2.0 / 5 + z2 * (2.0 / 7)) +
                          z4 * z4 * ((2.0 / 9 + z2 * (2.0 / 11)) + z4 * (2.0 / 13 + z2 * (2.0 / 15)));
    bits = doublings | UINT64_C(0x433) << 52U; /* 2^52 more again: a conversion that SIMD has */
    double biased;
    memcpy(&biased, &bits, sizeof biased);
    return z * series + (biased - (0x1p52 + 2048)) * 0.6931471805599453;
}

/* For an angle from -pi to pi. */
lobi_sincos lobi_sincos_of(double angle);

/* Its inverse, to 12 digits. */
double lobi_angle_of(lobi_sincos turn);

/* The same angle, from -pi to pi. One too large to tell which is taken as 0. */
double lobi_wrap_angle(double angle);

#endif
