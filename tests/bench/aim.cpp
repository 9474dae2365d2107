#include "bench.h"

namespace
{

struct order {
    lob_launcher launcher;
    lob_body target;
};

/* Moving targets 10 to 80 m away, nearly all within reach. */
std::vector<order> orders(lob_arc arc, double least_value, double most_value, bool damped)
{
    rng source = {4};
    std::vector<order> all(INPUTS);
    for (order &o : all) {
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

lob_shot by_lob(const order &o) { return lob_aim(&o.launcher, &o.target); }

double by_gsl(const order &o)
{
    return gsl_first_root(o.target.position, o.target.velocity, {0, 9.81f, 0}, 0, o.launcher.speed);
}

contender aims(const std::string &name, const std::vector<order> &all)
{
    const auto met = std::count_if(all.begin(), all.end(), [](const order &o) { return by_lob(o).status == LOB_OK; });
    return over(name + " (" + std::to_string(100 * met / static_cast<long>(all.size())) + "% in reach)", all, by_lob);
}

} // namespace

contender low_arcs()
{
    static const std::vector<order> all = orders(LOB_ARC_LOW, 0, 0, false);
    return over("lob_aim, low arc", all, by_lob);
}

void bench_aim()
{
    const char *const names[] = {
        "low arc", "low arc with engine damping", "high arc", "time", "apex", "angle", "ground speed", "slowest"};
    const std::vector<std::vector<order>> sets = {orders(LOB_ARC_LOW, 0, 0, false),
                                                  orders(LOB_ARC_LOW, 0, 0, true),
                                                  orders(LOB_ARC_HIGH, 0, 0, false),
                                                  orders(LOB_ARC_TIME, 1.5, 4, false),
                                                  orders(LOB_ARC_APEX, 2, 15, false),
                                                  orders(LOB_ARC_ANGLE, 0.5, 1.2, false),
                                                  orders(LOB_ARC_GROUND_SPEED, 15, 35, false),
                                                  orders(LOB_ARC_SLOWEST, 0, 0, false)};
    for (const order &o : sets[0]) {
        require(by_lob(o).status != LOB_OK || std::fabs(by_lob(o).time - by_gsl(o)) < 1e-5, "GSL and lob_aim disagree");
    }
    std::vector<contender> field = {over("gsl_poly_complex_solve", sets[0], by_gsl)};
    for (size_t i = 0; i < sets.size(); ++i) {
        field.push_back(aims(names[i], sets[i]));
    }
    const std::vector<double> ns = race(field, 61);
    report("low arc: speed against GSL", ns[0] / ns[1]);
    for (size_t i = 1; i < sets.size(); ++i) {
        report(std::string(names[i]) + ": time against the low arc", ns[i + 1] / ns[1]);
    }
}
