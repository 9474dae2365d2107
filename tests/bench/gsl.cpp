#include "bench.h"

#include <gsl/gsl_poly.h>

double gsl_first_root(lob_vec3 offset, lob_vec3 velocity, lob_vec3 acceleration, double radius, double growth)
{
    static gsl_poly_complex_workspace *const workspace = gsl_poly_complex_workspace_alloc(5);
    const auto dot = [](lob_vec3 a, lob_vec3 b) { return double{a.x} * b.x + double{a.y} * b.y + double{a.z} * b.z; };
    const double quartic[5] = {dot(offset, offset) - radius * radius, 2 * (dot(offset, velocity) - radius * growth),
                               dot(velocity, velocity) + dot(offset, acceleration) - growth * growth,
                               dot(velocity, acceleration), dot(acceleration, acceleration) / 4};
    double roots[8];
    gsl_poly_complex_solve(quartic, 5, workspace, roots);
    double first = -1;
    for (size_t i = 0; i < 8; i += 2) {
        if (roots[i + 1] == 0 && roots[i] >= 0 && (first < 0 || roots[i] < first)) {
            first = roots[i];
        }
    }
    return first;
}
