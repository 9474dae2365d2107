/* lob_estimate: least squares in polynomials that are orthogonal over the snapshots' times. That needs no matrix, and
 * loses no precision when the times are close together or long ago. */
#include "../motion/path.h"

/* The basis is 1, x and x^2 - skew * x - variance, where x is the time minus the mean time. */
typedef struct polynomial_basis {
    double mean, skew, variance;
    int32_t distinct_times; /* only this many of the polynomials are independent */
} polynomial_basis;

static polynomial_basis basis_for(const lob_waypoint *snapshots, int32_t count)
{
    double sum = 0;
    int32_t distinct = 0;
    for (int32_t i = 0; i < count; ++i) {
        sum += (double)snapshots[i].time;
        distinct += i == 0 || snapshots[i].time > snapshots[i - 1].time;
    }
    const double mean = sum / count;
    double squares = 0;
    double cubes = 0;
    for (int32_t i = 0; i < count; ++i) {
        const double x = (double)snapshots[i].time - mean;
        squares += x * x;
        cubes += x * x * x;
    }
    return (polynomial_basis){mean, cubes / (squares + DBL_MIN), squares / count, distinct};
}

static double basis_polynomial(const polynomial_basis *b, int32_t degree, double time)
{
    const double x = time - b->mean;
    if (degree == 2) {
        return x * (x - b->skew) - b->variance;
    }
    return degree == 1 ? x : 1;
}

/* Returns one polynomial's coefficient. Positions count from the first, so that a far-off target loses no digits. */
static lobi_vec coefficient(const polynomial_basis *b, int32_t degree, const lob_waypoint *snapshots, int32_t count)
{
    lobi_vec sum = lobi_zero();
    double norm = DBL_MIN;
    for (int32_t i = 0; i < count; ++i) {
        const double weight = basis_polynomial(b, degree, (double)snapshots[i].time);
        const lobi_vec moved = lobi_sub(lobi_widen(snapshots[i].position), lobi_widen(snapshots[0].position));
        sum = lobi_add_scaled(sum, moved, weight);
        norm += weight * weight;
    }
    return lobi_scale(sum, 1 / norm);
}

lob_motion lob_estimate(const lob_waypoint *snapshots, int32_t count, lob_fit fit)
{
    const bool known_fit = fit == LOB_FIT_LINEAR || fit == LOB_FIT_QUADRATIC;
    const lob_status status = known_fit ? lobi_check_waypoints(snapshots, count) : LOB_BAD_ARGUMENT;
    if (status < 0 || count == 0) {
        return (lob_motion){.status = lobi_first_error(status, LOB_NONE)};
    }
    const polynomial_basis b = basis_for(snapshots, count);
    lobi_vec terms[3] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    lobi_vec position = lobi_widen(snapshots[0].position);
    for (int32_t degree = 0; degree < b.distinct_times && degree <= (fit == LOB_FIT_QUADRATIC ? 2 : 1); ++degree) {
        terms[degree] = coefficient(&b, degree, snapshots, count);
        position = lobi_add_scaled(position, terms[degree], basis_polynomial(&b, degree, 0));
    }
    const lobi_vec velocity = lobi_add_scaled(terms[1], terms[2], -2 * b.mean - b.skew);
    const lob_vec3 acceleration = lobi_to_vec3(lobi_scale(terms[2], 2));
    return (lob_motion){LOB_OK, {lobi_to_vec3(position), lobi_to_vec3(velocity), .acceleration = acceleration}};
}
