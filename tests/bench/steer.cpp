/* A thousand agents among ten thousand shots: lob_steer against scan, notice, evade and commit written out by hand. */
#include "bench.h"
#include "volley.h"

#include <cmath>

namespace
{

constexpr float DT = 1.0f / 60;
constexpr float HORIZON = 1;
constexpr int32_t NEARBY = 16;
constexpr int32_t MEMORIES = 24;
constexpr lob_agility AGILITY = {5, 2.5f, 0, 0.1f, {0, 0, 1}, {}};

struct walker {
    lob_agent agent;
    lob_mind mind;
    lob_sighting memory[MEMORIES];
    lob_move move;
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
            w.agent.up = AGILITY.plane_normal;
            w.agent.speed = AGILITY.speed;
            w.agent.reach = AGILITY.reach;
            w.agent.margin = AGILITY.margin;
            w.agent.range = 40;
            w.agent.reaction = 0.2f;
        }
    }

    void think(bool by_hand)
    {
        lob_scan_build(&scan, room.data(), room.size(), shots.data(), static_cast<int32_t>(shots.size()), HORIZON);
        for (walker &w : walkers) {
            w.agent.self.body.velocity =
                by_hand ? recipe(w) : lob_steer(&w.agent, &w.mind, &scan, ids.data(), nullptr, DT).velocity;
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
            w.agent.self.body = lob_advance(&w.agent.self.body, DT);
        }
    }

private:
    int32_t notice(walker &w, lob_projectile *threats) const
    {
        const lob_senses senses = {w.agent.self.body.position, {}, 0, w.agent.range, w.agent.reaction};
        const lob_collider here = {{senses.position, {}, {}, {}}, w.agent.self.shape};
        lob_scan_hit nearby[NEARBY];
        const lob_list found = lob_scan_query(&scan, &here, AGILITY.reach + AGILITY.margin, 0, nearby, NEARBY);
        int32_t count = 0;
        lob_sightings_tick(w.memory, MEMORIES, DT);
        for (int32_t i = 0; i < found.count; ++i) {
            const auto index = static_cast<size_t>(nearby[i].index);
            const lob_awareness aware = lob_notice(&senses, w.memory, MEMORIES, ids[index], shots[index].body.position);
            if (aware.status == LOB_OK && aware.delay == 0) {
                threats[count++] = shots[index];
            }
        }
        return count;
    }

    lob_vec3 recipe(walker &w) const
    {
        lob_projectile threats[NEARBY];
        const int32_t count = notice(w, threats);
        if (w.move.until <= 0 ||
            lob_move_impact(&w.agent.self, &AGILITY, &w.move, threats, count, HORIZON).status != LOB_NONE) {
            lob_collider intent = w.agent.self;
            intent.body.velocity = w.agent.wish;
            lob_agility desperate = AGILITY;
            desperate.margin = 0;
            lob_move moves[4] = {};
            if (lob_evade(&intent, &AGILITY, threats, count, HORIZON, moves, 4).status == LOB_TRAPPED) {
                lob_evade(&intent, &desperate, threats, count, HORIZON, moves, 4);
            }
            w.move = moves[0];
        }
        const float stride = std::min(w.move.distance, AGILITY.speed * DT);
        const lob_vec3 velocity = w.move.until > 0 ? scaled(w.move.direction, stride / DT) : w.agent.wish;
        w.move.distance -= stride;
        w.move.until -= DT;
        return velocity;
    }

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
        agent = {{{{}, {2, 0, 0}, {0, -9.81f, 0}, {}}, shape},
                 {2, 0, 0},
                 {0, 1, 0},
                 5,
                 20,
                 5,
                 0,
                 5,
                 0.4f,
                 2,
                 0,
                 0.1f,
                 {},
                 {},
                 0,
                 0,
                 0,
                 0,
                 {}};
        for (lob_projectile &shot : shots) {
            shot = any_threat(&source, &agent.self.body, 5, true, false);
        }
        lob_scan_build(&scan, room.data(), room.size(), shots.data(), count, 2);
        require(think().status == LOB_TRAPPED, "the agent is not trapped");
    }

    lob_steering think() const
    {
        lob_mind mind = {};
        return lob_steer(&agent, &mind, &scan, nullptr, nullptr, DT);
    }

    lob_agent agent = {};
    std::vector<lob_projectile> shots;
    std::vector<char> room;
    lob_scan scan = {};
};

} // namespace

void bench_steer()
{
    swarm by_hand(1000, 250);
    swarm steered(1000, 250);
    swarm tenfold(10000, 250 * std::sqrt(10.0f));
    const auto frame = [](swarm &s, bool hand) { return [&s, hand] { s.think(hand); }; };
    const auto move = [](swarm &s) { return [&s] { s.move(); }; };
    const std::vector<double> ns = race({{"a swarm's frame, by hand", 1, frame(by_hand, true)},
                                         {"(moving it)", 1, move(by_hand)},
                                         {"with lob_steer", 1, frame(steered, false)},
                                         {"(moving it)", 1, move(steered)},
                                         {"the same at ten times the counts", 1, frame(tenfold, false)},
                                         {"(moving it)", 1, move(tenfold)}},
                                        241);
    report("lob_steer: time against the recipe", ns[2] / ns[0]);
    report("ten times the counts: time", ns[4] / ns[2]);
    const trap ball(1000, lob_sphere(0.5f));
    const trap capsule(1000, lob_capsule({0, 0.5f, 0}, 0.4f));
    const trap larger(10000, lob_capsule({0, 0.5f, 0}, 0.4f));
    const auto once = [](const std::string &name, const trap &t) {
        return contender{name, 1, [&t] { keep(t.think()); }};
    };
    const std::vector<contender> field = {near_shots(), once("a ball, trapped among 1,000", ball),
                                          once("a capsule", capsule), once("among 10,000", larger)};
    const std::vector<double> trapped = race(field, 21);
    for (size_t i = 1; i < field.size(); ++i) {
        report(field[i].name + ": time in near shots", trapped[i] / trapped[0]);
    }
}
