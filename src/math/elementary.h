/* Logarithm, sine and arctangent by range reduction and series, because libm's last bits differ between platforms. */
#ifndef LOBI_MATH_ELEMENTARY_H
#define LOBI_MATH_ELEMENTARY_H

#include "../library.h"

#define LOBI_PI 3.141592653589793

typedef struct lobi_sincos {
    double cosine, sine;
} lobi_sincos;

/* Returns the fractional part of a number from 0 to 2^31. */
static inline double lobi_fraction(double value) { return value - (double)(int32_t)value; }

/* Returns the natural logarithm of a positive number that is not subnormal. */
double lobi_log(double value);

/* Returns ln(a / b) to 13 digits, faster than lobi_log. Both must be positive and not subnormal. */
LOBI_INLINE double lobi_log_of_ratio(double a, double b)
{
    /* Scale b by a power of two to within sqrt(2) of a, then sum the same series as lobi_log. */
    const double shifted = a * 1.4142135623730951;
    uint64_t bits;
    uint64_t b_bits;
    memcpy(&bits, &shifted, sizeof bits);
    memcpy(&b_bits, &b, sizeof b_bits);
    const uint64_t doublings = (bits - b_bits + (UINT64_C(2048) << 52U)) >> 52U; /* biased by 2048, to be positive */
    b_bits += (doublings - 2048) << 52U;
    double scaled_b;
    memcpy(&scaled_b, &b_bits, sizeof scaled_b);
    const double z = (a - scaled_b) / (a + scaled_b);
    const double z2 = z * z;
    const double z4 = z2 * z2;
    const double series = (2 + z2 * (2.0 / 3)) + z4 * (2.0 / 5 + z2 * (2.0 / 7)) +
                          z4 * z4 * ((2.0 / 9 + z2 * (2.0 / 11)) + z4 * (2.0 / 13 + z2 * (2.0 / 15)));
    bits = doublings | UINT64_C(0x433) << 52U; /* 2^52 + doublings as a double; an int64 cast would not vectorise */
    double biased;
    memcpy(&biased, &bits, sizeof biased);
    return z * series + (biased - (0x1p52 + 2048)) * 0.6931471805599453;
}

/* Returns the cosine and sine of an angle from -pi to pi. */
lobi_sincos lobi_sincos_of(double angle);

/* lobi_sincos_of for an angle >= 0, capped at pi. It is faster for small angles, such as a tick's turn. */
LOBI_INLINE lobi_sincos lobi_turn_by(double angle)
{
    const double square = angle * angle;
    return angle > 0.125 ? lobi_sincos_of(lobi_min(angle, LOBI_PI))
                         : (lobi_sincos){(1 - square * 0.5) + square * square * (1.0 / 24 - square * (1.0 / 720)),
                                         angle * ((1 - square * (1.0 / 6)) +
                                                  square * square * (1.0 / 120 - square * (1.0 / 5040)))};
}

LOBI_INLINE lobi_sincos lobi_add_angles(lobi_sincos a, lobi_sincos b)
{
    return (lobi_sincos){a.cosine * b.cosine - a.sine * b.sine, a.sine * b.cosine + a.cosine * b.sine};
}

/* Returns the angle, from -pi to pi, that has this cosine and sine: atan2 for a unit vector, to 12 digits. */
double lobi_angle_of(lobi_sincos turn);

/* Wraps an angle into -pi to pi. An angle of about 2^31 turns or more gives 0. */
double lobi_wrap_angle(double angle);

#endif
