/* The aiming benchmarks' inputs, and the recipe that lob replaces. */
#ifndef TESTS_ORDERS_H
#define TESTS_ORDERS_H

#include "bench.h"

#include <cmath>

struct aim_order {
    lob_launcher launcher;
    lob_body target;
};

/* Moving targets 10 to 80 m away, nearly all within reach. */
inline std::vector<aim_order> aim_orders(lob_arc arc, double least_value, double most_value, bool damped)
{
    rng source = {4};
    std::vector<aim_order> all(INPUTS);
    for (aim_order &o : all) {
        const lob_vec3 range = of_length_between(&source, 10, 80, true);
        const lob_vec3 run = of_length_between(&source, 0, 8, true);
        const float damping = uniform(&source, 0.05, 0.3);
        o.target = {{range.x, uniform(&source, -5, 5), range.y}, {run.x, 0, run.y}, {}, {}};
        o.launcher.speed = uniform(&source, 40, 80);
        o.launcher.acceleration.y = -9.81f;
        o.launcher.physics = damped ? lob_physics_physx(0.02f, damping) : lob_physics{};
        o.launcher.arc = arc;
        o.launcher.arc_value = uniform(&source, least_value, most_value);
    }
    return all;
}

/* About one target in `every` is moved to between 1.2 and 4 times the range in a vacuum. */
inline std::vector<aim_order> out_of_reach(std::vector<aim_order> all, int32_t every)
{
    rng source = {6};
    for (aim_order &o : all) {
        const real range = uniform(&source, 1.2, 4) * (o.launcher.speed + 12) * (o.launcher.speed + 12) / 9.81L;
        const lob_vec3 far = of_length(&source, static_cast<double>(range), true);
        o.target.position = one_in(&source, every) ? lob_v3(far.x, o.target.position.y, far.y) : o.target.position;
    }
    return all;
}

struct chase {
    lob_vec3 origin;
    float speed;
    lob_vec3 position, velocity;
};

/* The quadratic formula in float, carried on to a launch velocity, with no check of its input. */
inline lob_shot usual_recipe(const chase &c)
{
    const lob_vec3 p = {c.position.x - c.origin.x, c.position.y - c.origin.y, c.position.z - c.origin.z};
    const lob_vec3 v = c.velocity;
    const float a = v.x * v.x + v.y * v.y + v.z * v.z - c.speed * c.speed;
    const float b = 2 * (p.x * v.x + p.y * v.y + p.z * v.z);
    const float discriminant = b * b - 4 * a * (p.x * p.x + p.y * p.y + p.z * p.z);
    if (discriminant < 0) {
        return lob_shot{};
    }
    const float first = (-b - std::sqrt(discriminant)) / (2 * a);
    const float second = (-b + std::sqrt(discriminant)) / (2 * a);
    const float time = first > 0 && (first < second || second < 0) ? first : second;
    if (time < 0) {
        return lob_shot{};
    }
    const lob_vec3 way = {p.x + v.x * time, p.y + v.y * time, p.z + v.z * time};
    const float scale = 1 / std::sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
    const lob_vec3 unit = {way.x * scale, way.y * scale, way.z * scale};
    return {LOB_OK, time,     {c.origin.x + way.x, c.origin.y + way.y, c.origin.z + way.z},
            unit,   c.origin, {unit.x * c.speed, unit.y * c.speed, unit.z * c.speed},
            0};
}

#endif
