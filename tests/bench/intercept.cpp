#include "bench.h"

#include <cmath>

namespace
{

struct chase {
    lob_vec3 origin;
    float speed;
    lob_vec3 position, velocity;
};

/* The quadratic formula in float, carried on to a launch velocity, with no check of its input. */
lob_shot usual_recipe(const chase &c)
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

std::vector<chase> chases(double fastest_target)
{
    rng source = {1};
    std::vector<chase> all(INPUTS);
    for (chase &c : all) {
        c = {in_cube(&source, 50), uniform(&source, 20, 100), in_cube(&source, 50),
             of_length_between(&source, 0, fastest_target, false)};
    }
    return all;
}

} // namespace

void bench_intercept()
{
    const std::vector<chase> mixed = chases(100);
    const std::vector<chase> slow = chases(15);
    const auto ours = [](const chase &c) { return lob_intercept(c.origin, c.speed, c.position, c.velocity); };
    const auto usual = [](const chase &c) { return usual_recipe(c); };
    const std::vector<double> ns =
        race({over("float recipe, targets of any speed", mixed, usual), over("lob_intercept", mixed, ours),
              over("float recipe, targets slower than the shot", slow, usual), over("lob_intercept", slow, ours)},
             301);
    report("speed against the recipe, any targets", ns[0] / ns[1]);
    report("speed against the recipe, slower targets", ns[2] / ns[3]);
}
