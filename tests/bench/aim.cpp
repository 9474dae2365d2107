#include "orders.h"

namespace
{

lob_shot by_lob(const aim_order &o) { return lob_aim(&o.launcher, &o.target); }

double by_gsl(const aim_order &o)
{
    return gsl_first_root(o.target.position, o.target.velocity, {0, 9.81f, 0}, 0, o.launcher.speed);
}

contender aims(const std::string &name, const std::vector<aim_order> &all)
{
    const auto met =
        std::count_if(all.begin(), all.end(), [](const aim_order &o) { return by_lob(o).status == LOB_OK; });
    return over(name + " (" + std::to_string(100 * met / static_cast<long>(all.size())) + "% in reach)", all, by_lob);
}

} // namespace

contender low_arcs()
{
    static const std::vector<aim_order> all = aim_orders(LOB_ARC_LOW, 0, 0, false);
    return over("lob_aim, low arc", all, by_lob);
}

void bench_aim()
{
    const char *const names[] = {"low arc",      "low arc with engine damping",
                                 "high arc",     "time",
                                 "apex",         "angle",
                                 "ground speed", "slowest",
                                 "out of reach", "out of reach with engine damping"};
    const std::vector<std::vector<aim_order>> sets = {aim_orders(LOB_ARC_LOW, 0, 0, false),
                                                      aim_orders(LOB_ARC_LOW, 0, 0, true),
                                                      aim_orders(LOB_ARC_HIGH, 0, 0, false),
                                                      aim_orders(LOB_ARC_TIME, 1.5, 4, false),
                                                      aim_orders(LOB_ARC_APEX, 2, 15, false),
                                                      aim_orders(LOB_ARC_ANGLE, 0.5, 1.2, false),
                                                      aim_orders(LOB_ARC_GROUND_SPEED, 15, 35, false),
                                                      aim_orders(LOB_ARC_SLOWEST, 0, 0, false),
                                                      out_of_reach(aim_orders(LOB_ARC_LOW, 0, 0, false), 1),
                                                      out_of_reach(aim_orders(LOB_ARC_LOW, 0, 0, true), 1)};
    for (const aim_order &o : sets[0]) {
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
