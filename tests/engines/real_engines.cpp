/* lob's predictions against what real engines then do. */
#include "real_engine.h"

#include <algorithm>

#include "check.h"

namespace
{

constexpr int32_t SHOTS = 1000;
constexpr int32_t LAST_TICK = 240;
constexpr int32_t NEVER = INT32_MAX;
constexpr float BAND = 0.002f;

lob_body falling(const real_engine &engine, lob_vec3 velocity, float damping)
{
    return {{0, 0, 0}, velocity, {0, GRAVITY, 0}, engine.physics(TICK, damping)};
}

/* A shot that passes within 2.5 m of a sphere or a turned box, which flies level or falls. */
two_bodies near_shot(rng &source, const real_engine &engine, float damping)
{
    two_bodies both = {};
    both[0] = {falling(engine, of_length_between(&source, 5, 30, engine.flat), damping), lob_sphere(0.5f)};
    const lob_vec3 run = of_length_between(&source, 0, 6, engine.flat);
    both[1].body = one_in(&source, 2) ? falling(engine, run, damping) : lob_body{{}, run, {}, {}};
    const lob_vec3 half = {uniform(&source, 0.3, 1), uniform(&source, 0.3, 1), engine.flat ? 0 : 0.5f};
    both[1].shape = lob_box(half, any_rotation(&source, engine.flat));
    both[1].shape.radius = engine.box_skin;
    both[1].shape = one_in(&source, 2) ? both[1].shape : lob_sphere(half.x);
    const float flight = uniform(&source, 1, 3);
    const lob_vec3 aim =
        shifted(lob_advance(&both[0].body, flight).position, of_length_between(&source, 0, 2.5, engine.flat), 1);
    both[1].body.position = shifted(aim, lob_advance(&both[1].body, flight).position, -1);
    return both;
}

int32_t predicted_tick(const two_bodies &both, float grown_by)
{
    const lob_projectile shot = {both[0].body, both[0].shape.radius + grown_by, 0, 0, 0};
    const lob_hit hit = lob_impact(&shot, &both[1], LAST_TICK * TICK);
    assert_true(hit.status >= 0);
    return hit.status == LOB_OK ? std::max(static_cast<int32_t>(ceilf(hit.time / TICK)), 1) : NEVER;
}

int32_t engine_tick(simulation &world)
{
    for (int32_t tick = 1; tick <= LAST_TICK; ++tick) {
        world.step();
        if (world.overlapping()) {
            return tick;
        }
    }
    return NEVER;
}

/* An engine looks only at its ticks, so it cannot see a graze that is shallower than half a tick's travel. */
bool falls_between_ticks(const two_bodies &both, int32_t seen)
{
    const float time = static_cast<float>(predicted_tick(both, 0) + 1) * TICK;
    const real speed =
        distance(widen(lob_advance(&both[0].body, time).velocity), widen(lob_advance(&both[1].body, time).velocity));
    return predicted_tick(both, -static_cast<float>(speed) * TICK / 2) >= seen;
}

void check_impacts(const real_engine &engine)
{
    rng source = {80};
    int32_t hits = 0;
    int32_t same = 0;
    int32_t unseen = 0;
    for (int32_t i = 0; i < SHOTS; ++i) {
        const float damping = engine.damping_for(i % 4 == 0 ? 0 : uniform(&source, 0, 1));
        const two_bodies both = near_shot(source, engine, damping);
        const int32_t seen = engine_tick(*engine.start(both, damping));
        assert_true(predicted_tick(both, BAND) <= seen);
        if (seen > predicted_tick(both, -BAND)) {
            assert_true(falls_between_ticks(both, seen));
            ++unseen;
        }
        hits += seen != NEVER ? 1 : 0;
        same += seen == predicted_tick(both, 0) ? 1 : 0;
    }
    print_message("%s: %d of %d shots hit. lob has the same verdict and tick for %d; %d graze between ticks; %d differ "
                  "within 2 mm\n",
                  engine.name, hits, SHOTS, same, unseen, SHOTS - same - unseen);
    assert_in_range(hits, SHOTS / 4, SHOTS - SHOTS / 10);
    assert_true(same >= SHOTS - 2);
}

/* How near the two centres come on the chords between the engine's ticks. */
real nearest_pass(const real_engine &engine, const lob_shot &shot, const lob_body &target, float damping)
{
    two_bodies both = {{{falling(engine, shot.velocity, damping), lob_sphere(0.01f)}, {target, lob_sphere(0.05f)}}};
    both[0].body.position = shot.origin;
    const std::unique_ptr<simulation> world = engine.start(both, damping);
    wide before = minus(widen(shot.origin), widen(target.position));
    real nearest = INFINITY;
    for (int32_t tick = 0; static_cast<float>(tick) * TICK < shot.time + 1; ++tick) {
        world->step();
        const wide now = minus(widen(world->position(0)), widen(world->position(1)));
        const wide chord = minus(now, before);
        nearest =
            fminl(nearest, length(plus(before, chord, fminl(fmaxl(-dot(before, chord) / dot(chord, chord), 0), 1))));
        before = now;
    }
    return nearest;
}

void check_aim(const real_engine &engine)
{
    const float arc_values[] = {0, 0, 2, 5, 0.8f, 25, 0};
    rng source = {81};
    int32_t ours = 0;
    int32_t textbook = 0;
    real worst = 0;
    for (int32_t i = 0; i < SHOTS; ++i) {
        const float damping = engine.damping_for(uniform(&source, 0.02, 0.3));
        const lob_body target = {{uniform(&source, 15, 40), uniform(&source, -3, 3), 0},
                                 of_length_between(&source, 0.5, 3, engine.flat),
                                 {},
                                 {}};
        lob_launcher gun = {
            {}, 50, {0, GRAVITY, 0}, engine.physics(TICK, damping), i % 7, arc_values[i % 7], {1, 0, 0}, 1, 0, 1, 0,
            0,  0};
        const lob_shot shot = lob_aim(&gun, &target);
        assert_int_equal(shot.status, LOB_OK);
        const real miss = nearest_pass(engine, shot, target, damping);
        worst = fmaxl(worst, miss);
        ours += miss <= 0.05L ? 1 : 0;
        gun.physics = lob_physics{};
        textbook += nearest_pass(engine, lob_aim(&gun, &target), target, damping) <= 0.05L ? 1 : 0;
    }
    print_message(
        "%s: lob hits a 5 cm target with %d of %d shots, at worst %.2Lf mm off centre; the textbook parabola with %d\n",
        engine.name, ours, SHOTS, 1000 * worst, textbook);
    assert_int_equal(ours, SHOTS);
}

template <real_engine (*engine)()> TEST(predicted_hits_and_ticks) { check_impacts(engine()); }

template <real_engine (*engine)()> TEST(aimed_shots) { check_aim(engine()); }

} // namespace

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(predicted_hits_and_ticks<box2d>),    cmocka_unit_test(aimed_shots<box2d>),
        cmocka_unit_test(predicted_hits_and_ticks<bullet>),   cmocka_unit_test(aimed_shots<bullet>),
        cmocka_unit_test(predicted_hits_and_ticks<chipmunk>), cmocka_unit_test(aimed_shots<chipmunk>),
        cmocka_unit_test(predicted_hits_and_ticks<ode>),      cmocka_unit_test(aimed_shots<ode>),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
