#include "elementary.h"

/* value = 2^exponent * m with m near 1, and ln m = 2 (z + z^3 / 3 + z^5 / 5 + ...) with z = (m - 1) / (m + 1). */
double lobi_log(double value)
{
    LOBI_ASSERT(value > 0);
    const double shifted = value * 1.4142135623730951;
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    const int32_t exponent = (int32_t)(bits >> 52U) - 1023;
    bits = (uint64_t)(1023 - exponent) << 52U;
    double unscale;
    memcpy(&unscale, &bits, sizeof unscale);

    const double z = (value * unscale - 1) / (value * unscale + 1);
    double series = 0;
    for (int32_t power = 21; power >= 1; power -= 2) {
        series = series * (z * z) + 1.0 / power;
    }
    return 2 * z * series + exponent * 0.6931471805599453;
}

/* Sums the Taylor series for a quarter of the angle, then applies the double-angle formulas twice. */
lobi_sincos lobi_sincos_of(double angle)
{
    LOBI_ASSERT(fabs(angle) <= 1.001 * LOBI_PI);
    const double square = 0.0625 * angle * angle;
    const double x2 = square * square;
    const double x4 = x2 * x2;
    lobi_sincos turn = {(1 - square * (1.0 / 2)) + x2 * (1.0 / 24 - square * (1.0 / 720)) +
                            x4 * ((1.0 / 40320 - square * (1.0 / 3628800)) +
                                  x2 * (1.0 / 479001600 - square * (1.0 / 87178291200.0)) +
                                  x4 * (1.0 / 20922789888000.0)),
                        (1 - square * (1.0 / 6)) + x2 * (1.0 / 120 - square * (1.0 / 5040)) +
                            x4 * ((1.0 / 362880 - square * (1.0 / 39916800)) +
                                  x2 * (1.0 / 6227020800.0 - square * (1.0 / 1307674368000.0)))};
    turn.sine *= 0.25 * angle;
    for (int32_t doubling = 0; doubling < 2; ++doubling) {
        turn = (lobi_sincos){1 - 2 * turn.sine * turn.sine, 2 * turn.sine * turn.cosine};
    }
    return turn;
}

double lobi_wrap_angle(double angle)
{
    const double turns = angle / (2 * LOBI_PI);
    return fabs(turns) < INT32_MAX - 1 ? angle - 2 * LOBI_PI * (int32_t)(turns + (turns < 0 ? -0.5 : 0.5)) : 0;
}

/* Applies the tangent's half-angle formula three times, then sums the arctangent's series. */
double lobi_angle_of(lobi_sincos turn)
{
    const double cosine = fabs(turn.cosine);
    double tangent = turn.sine / (1 + cosine);
    for (int32_t halving = 0; halving < 2; ++halving) {
        tangent /= 1 + lobi_sqrt(1 + tangent * tangent);
    }
    const double x2 = tangent * tangent;
    const double x4 = x2 * x2;
    const double series = (1 - x2 * (1.0 / 3)) + x4 * (1.0 / 5 - x2 * (1.0 / 7)) +
                          x4 * x4 * ((1.0 / 9 - x2 * (1.0 / 11)) + x4 * (1.0 / 13 - x2 * (1.0 / 15)));
    const double acute = 8 * tangent * series;
    return turn.cosine >= 0 ? acute : (turn.sine < 0 ? -LOBI_PI : LOBI_PI) - acute;
}
