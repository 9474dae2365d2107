#include "back_ends.h"
#include "orders.h"

namespace
{

struct volley {
    std::vector<lob_launcher> launchers;
    std::vector<lob_body> targets;
    mutable std::vector<lob_shot> shots;

    int32_t launcher_count() const { return static_cast<int32_t>(launchers.size()); }
    int32_t count() const { return static_cast<int32_t>(targets.size()); }
};

volley volley_of(const std::vector<aim_order> &all, bool shared)
{
    volley v = {{}, {}, std::vector<lob_shot>(all.size())};
    for (const aim_order &o : all) {
        v.launchers.push_back(o.launcher);
        v.targets.push_back(o.target);
    }
    v.launchers[0].speed = 60;
    v.launchers.resize(shared ? 1 : all.size());
    return v;
}

contender looped(const std::string &name, const volley &v)
{
    return {name, v.targets.size(), [&v] {
                const size_t step = v.launchers.size() > 1 ? 1 : 0;
                for (size_t i = 0; i < v.targets.size(); ++i) {
                    v.shots[i] = lob_aim(&v.launchers[i * step], &v.targets[i]);
                }
            }};
}

contender batched(const std::string &name, const volley &v)
{
    lob_aim_batch(v.launchers.data(), v.launcher_count(), v.targets.data(), v.count(), v.shots.data());
    for (size_t i = 0; i < v.targets.size(); ++i) {
        const lob_shot single = lob_aim(&v.launchers[v.launchers.size() > 1 ? i : 0], &v.targets[i]);
        require(single.status == v.shots[i].status, "the batch and lob_aim disagree");
    }
    return {name, v.targets.size(), [&v] {
                lob_aim_batch(v.launchers.data(), v.launcher_count(), v.targets.data(), v.count(), v.shots.data());
            }};
}

void race_loop(const std::string &what, const volley &v)
{
    const std::vector<double> ns = race({looped(what + ": a loop", v), batched(what + ": the batch", v)}, 101);
    report("speed against the loop", ns[0] / ns[1]);
}

void race_batch_back_ends(const volley &v)
{
    std::vector<contender> field;
    for (int32_t i = 0; back_end_name(i) != nullptr; ++i) {
        field.push_back({back_end_name(i), v.targets.size(), [&v, i] {
                             aim_on_back_end(i, v.launchers.data(), v.targets.data(), v.count(), v.shots.data());
                         }});
    }
    const std::vector<double> ns = race(field, 101);
    for (size_t i = 1; i < field.size(); ++i) {
        report(field[i].name + ": speed against scalar", ns[0] / ns[i]);
    }
}

void race_recipe()
{
    volley v = volley_of(aim_orders(LOB_ARC_LOW, 0, 0, false), true);
    v.launchers[0].acceleration = {};
    const contender recipe = {
        "straight shots: the float recipe", v.targets.size(), [&v] {
            const lob_launcher &gun = v.launchers[0];
            for (size_t i = 0; i < v.targets.size(); ++i) {
                v.shots[i] = usual_recipe({gun.position, gun.speed, v.targets[i].position, v.targets[i].velocity});
            }
        }};
    const std::vector<double> ns = race({recipe, batched("straight shots: the batch", v)}, 101);
    report("speed against the recipe", ns[0] / ns[1]);
}

} // namespace

void bench_batch()
{
    const std::vector<aim_order> plain = aim_orders(LOB_ARC_LOW, 0, 0, false);
    const std::vector<aim_order> damped = aim_orders(LOB_ARC_LOW, 0, 0, true);
    race_loop("one launcher", volley_of(plain, true));
    race_loop("one each", volley_of(plain, false));
    race_loop("damped, one launcher", volley_of(damped, true));
    race_loop("damped, one each", volley_of(damped, false));
    race_loop("a fifth out of reach, one each", volley_of(out_of_reach(plain, 5), false));
    std::vector<aim_order> tenfold;
    for (int32_t i = 0; i < 10; ++i) {
        tenfold.insert(tenfold.end(), plain.begin(), plain.end());
    }
    race_loop("ten times as many, one each", volley_of(tenfold, false));
    race_batch_back_ends(volley_of(plain, true));
    race_recipe();
}
