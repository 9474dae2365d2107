#include "bench.h"
#include "skirmish.h"

#include <deque>

namespace
{

/* The level's answers are kept, so that the race times lob and not the benchmark's own sphere cast. */
struct fight {
    skirmish scene;
    lob_world world;
    std::vector<std::pair<float, lob_vec3>> answers;
    size_t next;
};

float answer(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    fight &f = *static_cast<fight *>(context);
    if (f.next == f.answers.size()) {
        const float share = sweep_level(&f.scene.map, sweep, normal);
        f.answers.emplace_back(share, *normal);
    }
    *normal = f.answers[f.next].second;
    return f.answers[f.next++].first;
}

/* A mortar and a group; or for one target, a rocket in a corridor. */
std::deque<fight> fights(int32_t count, float uncertainty, bool by_sweep)
{
    rng source = {29};
    std::deque<fight> all(32);
    for (fight &f : all) {
        skirmish &s = f.scene;
        gather_group(&s, &source, count, count > 1 ? 2 : 0);
        if (count == 1) {
            s.gun.launcher = {{0, 1.6f, 0}, 28};
            s.gun.launcher.blast = 3.75f;
            s.targets[0] = person_at(uniform(&source, 6, 16), 0, {uniform(&source, -8, 8), 0, 3});
            s.walls[s.wall_count++] = block(-9, 0, 3, 40, 4, 4);
            s.walls[s.wall_count++] = block(-9, 0, -4, 40, 4, -3);
            s.stops_blasts = true;
        }
        for (lob_target &target : s.targets) {
            target.uncertainty = uncertainty;
        }
        s.gun.falloff = 1;
        s.gun.target_shape = s.targets->shape;
        f.world = skirmish_world(&s, by_sweep);
        f.world.sweep = by_sweep ? answer : nullptr;
        f.world.context = &f;
    }
    return all;
}

/* The worst case: rockets into a crowd that stands a metre apart, so that any of them may take the direct hit. */
void pack_tightly(std::deque<fight> &all)
{
    for (fight &f : all) {
        f.scene.gun.launcher = {{0, 1.6f, 0}, 25};
        f.scene.gun.launcher.blast = 3;
        f.world.ally_count = 0;
        for (int32_t i = 0; i < f.scene.count; ++i) {
            const int32_t rank = i / 8;
            f.scene.targets[i].body.position = {static_cast<float>(15 + rank), 0.9f, static_cast<float>(i % 8 - 4)};
            f.scene.targets[i].body.velocity = {};
        }
    }
}

contender choosing(const std::string &name, std::deque<fight> &all, bool engages)
{
    return {name, all.size(), [&all, engages] {
                for (fight &f : all) {
                    const skirmish &s = f.scene;
                    const lob_leg first = {s.targets->body};
                    f.next = 0;
                    const lob_solution found = engages ? lob_engage(&s.gun, &first, 1, &f.world)
                                                       : lob_best_shot(&s.gun, s.targets, s.count, &f.world).solution;
                    require(found.shot.status == LOB_OK, "there is no shot");
                }
            }};
}

double mean_sweeps(const std::deque<fight> &all)
{
    size_t sweeps = 0;
    for (const fight &f : all) {
        sweeps += f.answers.size();
    }
    return static_cast<double>(sweeps) / static_cast<double>(all.size());
}

} // namespace

void bench_odds()
{
    std::deque<fight> sets[] = {fights(1, 5, true),      fights(1, 5, true),   fights(12, 0, false),
                                fights(12, 0.2f, false), fights(64, 0, false), fights(64, 0.2f, false),
                                fights(64, 1, false)};
    pack_tightly(sets[6]);
    const std::vector<double> ns =
        race({choosing("lob_engage in a corridor", sets[0], true),
              choosing("lob_best_shot at one who may swerve", sets[1], false),
              choosing("a mortar and 12 sure targets", sets[2], false), choosing("12 that stray", sets[3], false),
              choosing("64 sure ones", sets[4], false), choosing("64 that stray", sets[5], false),
              choosing("64 within a few blasts", sets[6], false)},
             15);
    report("one uncertain target: time against lob_engage", ns[1] / ns[0]);
    report("the same: sweeps against lob_engage", mean_sweeps(sets[1]) / mean_sweeps(sets[0]));
    report("the same: sweeps", mean_sweeps(sets[1]));
    report("64 sure targets: time against 12", ns[4] / ns[2]);
    report("64 that stray: time against 12", ns[5] / ns[3]);
}
