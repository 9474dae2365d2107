#include "back_ends.h"
#include "crowd.h"

#include <cmath>
#include <thread>

namespace
{

/* On a square of ground, with y up. Unless it is `flat`, a quarter of the shots are lobbed. */
crowd make_crowd(size_t shots, size_t agents, double side, double slowest, double fastest, bool flat)
{
    rng source = {5};
    const auto on_ground = [&](double least_speed, double most_speed) {
        const lob_vec3 place = in_cube(&source, side / 2);
        const lob_vec3 run = of_length_between(&source, least_speed, most_speed, true);
        return lob_body{{place.x, flat ? 0.0f : 1.0f, place.z}, {run.x, 0, run.y}, {}, {}};
    };
    crowd scene = {std::vector<lob_projectile>(shots), std::vector<lob_collider>(agents)};
    for (lob_projectile &shot : scene.shots) {
        shot = {on_ground(slowest, fastest), 0.1f, 0, 0, 0};
        if (!flat && one_in(&source, 4)) {
            shot.body.position.y = uniform(&source, 1, 10);
            shot.body.velocity.y = uniform(&source, -8, 8);
            shot.body.acceleration.y = -9.81f;
        }
    }
    for (lob_collider &agent : scene.agents) {
        agent = {on_ground(0, 6), lob_sphere(0.5f)};
    }
    return scene;
}

/* A fifth of the shots become rifle bullets. */
crowd with_bullets(crowd scene)
{
    rng source = {7};
    for (lob_projectile &shot : scene.shots) {
        const lob_vec3 run = of_length_between(&source, 600, 900, true);
        shot.body.velocity = one_in(&source, 5) ? lob_v3(run.x, 0, run.y) : shot.body.velocity;
    }
    return scene;
}

int64_t hits_by_all_pairs(const crowd &scene)
{
    int64_t hits = 0;
    for (const lob_collider &agent : scene.agents) {
        for (const lob_projectile &shot : scene.shots) {
            hits += lob_impact(&shot, &agent, CROWD_HORIZON).status == LOB_OK ? 1 : 0;
        }
    }
    return hits;
}

class scanner
{
public:
    explicit scanner(const crowd &given, float seconds = CROWD_HORIZON)
        : scene(given), horizon(seconds), memory(lob_scan_size(static_cast<int32_t>(given.shots.size())))
    {
        build();
    }

    void build()
    {
        lob_scan_build(&scan, memory.data(), memory.size(), scene.shots.data(),
                       static_cast<int32_t>(scene.shots.size()), horizon);
    }

    int64_t query(size_t first, size_t end) const
    {
        int64_t total = 0;
        for (size_t i = first; i < end; ++i) {
            lob_scan_hit hits[16];
            total += lob_scan_query(&scan, &scene.agents[i], 0, 0, hits, 16).total;
        }
        return total;
    }

    int64_t query_all() const { return query(0, scene.agents.size()); }

    int64_t frame()
    {
        build();
        return query_all();
    }

    const crowd &scene;
    float horizon;
    std::vector<char> memory;
    lob_scan scan = {};
};

contender answering(const std::string &name, int64_t expected, const std::function<int64_t()> &answer)
{
    return {name, 1, [=] { require(answer() == expected, "the contenders find different hits"); }};
}

void race_rivals(scanner &ours)
{
    const crowd &scene = ours.scene;
    const int64_t hits = ours.frame();
    std::printf("  %zu projectiles, %zu agents, %ld hits\n", scene.shots.size(), scene.agents.size(),
                static_cast<long>(hits));
    const double all_pairs =
        race({answering("lob_impact on all pairs", hits, [&] { return hits_by_all_pairs(scene); })}, 5)[0];
    const std::vector<double> ns =
        race({answering("scan: build and all queries", hits, [&] { return ours.frame(); }),
              answering("Box2D tree of projectiles", hits, [&] { return hits_by_box2d_tree(scene, false); }),
              answering("Box2D tree of agents", hits, [&] { return hits_by_box2d_tree(scene, true); }),
              answering("Bullet tree of projectiles", hits, [&] { return hits_by_bullet_tree(scene, false); }),
              answering("Bullet tree of agents", hits, [&] { return hits_by_bullet_tree(scene, true); })},
             41);
    const double best_tree = *std::min_element(ns.begin() + 1, ns.end());
    report("speed against all pairs", all_pairs / ns[0]);
    report("speed against the fastest tree", best_tree / ns[0]);
}

void race_back_ends(scanner &ours)
{
    const int64_t hits = ours.frame();
    std::vector<contender> field;
    for (int32_t i = 0; back_end_name(i) != nullptr; ++i) {
        field.push_back(answering(std::string("queries, ") + back_end_name(i), hits, [&ours, i] {
            scan_on_back_end(i, &ours.scan);
            return ours.query_all();
        }));
    }
    const std::vector<double> ns = race(field, 101);
    for (size_t i = 1; i < field.size(); ++i) {
        report(field[i].name + ": speed against scalar", ns[0] / ns[i]);
    }
}

/* Each run is 100 frames' queries, because a game's threads are already running. */
contender in_threads(const std::string &name, const scanner &first, const scanner *second)
{
    const size_t all = first.scene.agents.size();
    const auto work = [](const scanner *scan, size_t begin, size_t end) {
        for (int32_t frame = 0; frame < 100; ++frame) {
            keep(scan->query(begin, end));
        }
    };
    return {name, 100, [=, &first] {
                if (second == nullptr) {
                    work(&first, 0, all);
                    return;
                }
                std::thread other(work, second, 0, all / 2);
                work(&first, all / 2, all);
                other.join();
            }};
}

/* Two threads that share nothing show what the machine's two cores can give just now. */
void race_threads(const scanner &ours)
{
    const crowd copy = ours.scene;
    const scanner separate(copy);
    const std::vector<double> ns =
        race({in_threads("queries, one thread", ours, nullptr), in_threads("queries, two threads", ours, &ours),
              in_threads("queries, two threads with a scan each", ours, &separate)},
             21);
    report("two threads: speed against one", ns[0] / ns[1]);
    report("the same if they share nothing", ns[0] / ns[2]);
}

void race_scenes(scanner &ours, const crowd &larger)
{
    const crowd fast = with_bullets(ours.scene);
    const crowd larger_fast = with_bullets(larger);
    scanner others[] = {scanner(larger), scanner(fast), scanner(larger_fast), scanner(ours.scene, 5)};
    const auto frames = [](const char *name, scanner &s) { return contender{name, 1, [&s] { keep(s.frame()); }}; };
    const std::vector<double> ns = race({{"scan: build alone", 1, [&] { ours.build(); }},
                                         frames("scan: build and all queries", ours),
                                         frames("the same at ten times the counts", others[0]),
                                         frames("a fifth of the shots at 600 to 900 m/s", others[1]),
                                         frames("the same at ten times the counts", others[2]),
                                         frames("a horizon of 5 s", others[3])},
                                        31);
    report("ten times the counts: time", ns[2] / ns[1]);
    report("with bullets: time", ns[3] / ns[1]);
    report("with bullets, ten times the counts: time against that", ns[4] / ns[3]);
    report("a horizon of 5 s: time", ns[5] / ns[1]);
}

} // namespace

void bench_scan()
{
    const crowd field = make_crowd(10000, 1000, 500, 10, 60, false);
    const crowd larger = make_crowd(100000, 10000, 500 * std::sqrt(10.0), 10, 60, false);
    const crowd bullet_hell = make_crowd(10000, 100, 60, 2, 12, true);
    scanner ours(field);

    scanner dense(bullet_hell);
    race_rivals(ours);
    race_scenes(ours, larger);
    race_threads(ours);
    race_back_ends(ours);
    std::printf("scan, dense 2D bullet hell\n");
    race_rivals(dense);
    race_back_ends(dense);
}
