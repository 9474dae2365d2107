/* A thousand agents among ten thousand shots, one agent who crosses fire, and one who is trapped. */
#include "bench.h"
#include "field.h"
#include "volley.h"

#include <cmath>

namespace
{

constexpr float DT = 1.0f / 60;
constexpr float HORIZON = 1;

struct walker {
    lob_agent agent;
    lob_mind mind;
    lob_vec3 asked;
};

class swarm
{
public:
    swarm(size_t count, float half_side)
        : edge(half_side), shots(10 * count), ids(shots.size()), walkers(count),
          room(lob_scan_size(static_cast<int32_t>(shots.size())))
    {
        rng source = {11};
        const auto anywhere = [&](float within, double least, double most) {
            const lob_vec3 place = in_cube(&source, within);
            return lob_body{{place.x, place.y, 0}, of_length_between(&source, least, most, true), {}, {}};
        };
        for (size_t i = 0; i < shots.size(); ++i) {
            shots[i] = {anywhere(edge, 10, 30), 0.1f, 0, 0, 0};
            ids[i] = static_cast<uint32_t>(i);
        }
        for (walker &w : walkers) {
            w.agent.self = {anywhere(edge - 50, 1.5, 1.5), lob_sphere(0.4f)};
            w.agent.wish = w.agent.self.body.velocity;
            w.agent.up = {0, 0, 1};
            w.agent.speed = 5;
            w.agent.acceleration = 30;
            w.agent.reach = 2.5f;
            w.agent.margin = 0.1f;
            w.agent.range = 40;
            w.agent.reaction = 0.2f;
        }
    }

    void think()
    {
        lob_scan_build(&scan, room.data(), room.size(), shots.data(), static_cast<int32_t>(shots.size()), HORIZON);
        for (walker &w : walkers) {
            w.asked = lob_steer(&w.agent, &w.mind, &scan, ids.data(), nullptr, DT).velocity;
        }
    }

    void move()
    {
        for (size_t i = 0; i < shots.size(); ++i) {
            lob_vec3 &place = shots[i].body.position;
            place = shifted(place, shots[i].body.velocity, DT);
            if (std::fabs(place.x) > edge || std::fabs(place.y) > edge) {
                place = {std::remainder(place.x, 2 * edge), std::remainder(place.y, 2 * edge), 0};
                ids[i] += static_cast<uint32_t>(shots.size());
            }
        }
        for (walker &w : walkers) {
            lob_body &body = w.agent.self.body;
            const lob_vec3 gap = shifted(w.asked, body.velocity, -1);
            const float most = w.agent.acceleration * DT;
            body.velocity = shifted(body.velocity, gap, most / std::fmax(std::hypot(gap.x, gap.y), most));
            body = lob_advance(&body, DT);
        }
    }

private:
    float edge;
    std::vector<lob_projectile> shots;
    std::vector<uint32_t> ids;
    std::vector<walker> walkers;
    std::vector<char> room;
    lob_scan scan = {};
};

/* One agent that can do everything, in the middle of so many shots that nothing helps. */
struct trap {
    explicit trap(int32_t count, lob_shape shape) : shots(static_cast<size_t>(count)), room(lob_scan_size(count))
    {
        rng source = {12};
        agent.self = {{{}, {2, 0, 0}, {0, -9.81f, 0}, {}}, shape};
        agent.wish = {2, 0, 0};
        agent.up = {0, 1, 0};
        agent.speed = agent.air_acceleration = agent.jump_speed = 5;
        agent.acceleration = 20;
        agent.crouch = 0.4f;
        agent.crouch_speed = 2;
        agent.margin = 0.1f;
        for (lob_projectile &shot : shots) {
            shot = any_threat(&source, &agent.self.body, 5, true, false);
        }
        lob_scan_build(&scan, room.data(), room.size(), shots.data(), count, 2);
        require(think().status == LOB_TRAPPED, "the agent is not trapped");
    }

    lob_steering think(const lob_world *world = nullptr) const
    {
        lob_mind mind = {};
        return lob_steer(&agent, &mind, &scan, nullptr, world, DT);
    }

    lob_agent agent = {};
    std::vector<lob_projectile> shots;
    std::vector<char> room;
    lob_scan scan = {};
};

/* A blast that the agent cannot escape makes it try every move, each against the crates. */
void bench_crates()
{
    rng source = {13};
    std::vector<lob_collider> crates(1000);
    for (size_t i = 0; i < crates.size(); ++i) {
        const lob_vec3 place = of_length_between(&source, 2, i < 5 ? 4 : 100, true);
        crates[i] = {{{place.x, 0, place.y}, {}, {}, {}}, lob_box({0.5f, 0.5f, 0.5f}, {})};
    }
    trap t(1000, lob_capsule({0, 0.5f, 0}, 0.4f));
    t.shots[0] = lob_blast({1, 0, 0}, 12, 1);
    lob_scan_build(&t.scan, t.room.data(), t.room.size(), t.shots.data(), 1, 2);
    const auto among = [&](int32_t count) {
        const lob_world world = {{}, {}, crates.data(), count};
        return contender{"under a blast among " + std::to_string(count) + " crates", 1,
                         [&t, world] { require(t.think(&world).status == LOB_TRAPPED, "the agent is not trapped"); }};
    };
    const std::vector<double> ns = race({near_shots(), among(5), among(1000)}, 21);
    report("among 5 crates: time in near shots", ns[1] / ns[0]);
    report("among 1000", ns[2] / ns[0]);
}

/* Nanoseconds a frame, for thinking alone. Each driver makes its own crossing. */
double time_a_frame(crossing_kind kind, driver_fn *drive, uint64_t seed)
{
    static field f;
    open_crossing(&f, kind, seed, DT);
    std::chrono::duration<double, std::nano> taken{};
    while (f.time < 10 && f.agent.self.body.position.x < 39.5f) {
        const auto start = std::chrono::steady_clock::now();
        const lob_steering steering = drive(&f);
        taken += std::chrono::steady_clock::now() - start;
        step_field(&f, &steering);
    }
    return taken.count() / f.frames;
}

void bench_crossings()
{
    constexpr uint64_t CROSSINGS = 100;
    for (int32_t kind = 0; kind < CROSSING_KINDS; ++kind) {
        double by_lob = 0;
        double by_hand = 0;
        for (uint64_t seed = 0; seed < CROSSINGS; ++seed) {
            by_lob += time_a_frame(static_cast<crossing_kind>(kind), drive_by_lob, seed) / CROSSINGS;
            by_hand += time_a_frame(static_cast<crossing_kind>(kind), drive_by_hand, seed) / CROSSINGS;
        }
        std::printf("  %-58s %10.1f ns\n", (std::string("a frame with its scan, in ") + crossing_names[kind]).c_str(),
                    by_lob);
        report("time against 50 velocities by hand", by_lob / by_hand);
    }
}

} // namespace

void bench_steer()
{
    swarm steered(1000, 250);
    swarm tenfold(10000, 250 * std::sqrt(10.0f));
    const auto frame = [](swarm &s) { return [&s] { s.think(); }; };
    const auto move = [](swarm &s) { return [&s] { s.move(); }; };
    const std::vector<double> ns = race({near_shots(),
                                         {"a swarm's frame", 1, frame(steered)},
                                         {"(moving it)", 1, move(steered)},
                                         {"the same at ten times the counts", 1, frame(tenfold)},
                                         {"(moving it)", 1, move(tenfold)}},
                                        241);
    report("an agent: time in near shots", ns[1] / 1000 / ns[0]);
    report("ten times the counts: time", ns[3] / ns[1]);
    const trap ball(1000, lob_sphere(0.5f));
    const trap capsule(1000, lob_capsule({0, 0.5f, 0}, 0.4f));
    const trap larger(10000, lob_capsule({0, 0.5f, 0}, 0.4f));
    const auto once = [](const std::string &name, const trap &t) {
        return contender{name, 1, [&t] { keep(t.think()); }};
    };
    const std::vector<contender> traps = {near_shots(), once("a ball, trapped among 1,000", ball),
                                          once("a capsule", capsule), once("among 10,000", larger)};
    const std::vector<double> trapped = race(traps, 21);
    for (size_t i = 1; i < traps.size(); ++i) {
        report(traps[i].name + ": time in near shots", trapped[i] / trapped[0]);
    }
    bench_crates();
    bench_crossings();
}
