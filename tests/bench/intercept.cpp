#include "orders.h"

#include <cmath>

namespace
{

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
