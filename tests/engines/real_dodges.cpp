/* lob_steer on Bullet's character controller and on a Box2D body, with the sweeps that the examples ship. */
#include "bullet_world.h"
#include "worlds/box2d.h"
#include "worlds/bullet.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <deque>
#include <memory>
#include <vector>

#include "check.h"
#include "squad.h"

namespace
{

struct rockets_in_flight {
    rockets_in_flight(const std::vector<lob_projectile> &fired, real time) : shots(fired)
    {
        for (lob_projectile &shot : shots) {
            shot.body.position = narrow(exact_position(&shot.body, time));
        }
        lob_scan_build(&scan, memory, sizeof memory, shots.data(), static_cast<int32_t>(shots.size()), 2);
    }

    /* During one tick. */
    bool strike(const lob_shape &shape, wide from, wide to) const
    {
        bool hit = false;
        for (const lob_projectile &shot : shots) {
            for (int32_t i = 0; i <= 32; ++i) {
                const wide offset =
                    minus(exact_position(&shot.body, SQUAD_TICK * (i / 32.0L)), plus(from, minus(to, from), i / 32.0L));
                hit = hit || (shot.lifetime == 0 && shape_distance(&shape, offset) <= shot.radius);
            }
        }
        return hit;
    }

    std::vector<lob_projectile> shots;
    char memory[4096];
    lob_scan scan;
};

/* Bullet's controller has no inertia, so the game keeps the velocity that it walks with. */
struct character {
    character(btDiscreteDynamicsWorld &world, const lob_agent &given) : agent(given), run(to_bullet(given.wish))
    {
        ghost.getWorldTransform().setOrigin(to_bullet(agent.self.body.position) + btVector3(0, 0.05f, 0));
        ghost.setCollisionShape(&capsule);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        controller.reset(new btKinematicCharacterController(&ghost, &capsule, 0.35f, {0, 1, 0}));
        controller->setUseGhostSweepTest(false);
        ghost.getWorldTransform().setRotation(btQuaternion::getIdentity());
        world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter,
                                 btBroadphaseProxy::StaticFilter | btBroadphaseProxy::DefaultFilter);
        world.addAction(controller.get());
    }

    void walk(lob_vec3 ask)
    {
        const btVector3 gap = to_bullet(ask) - run;
        run += gap * btMin(1.0f, agent.acceleration * SQUAD_TICK / (gap.length() + 1e-9f));
        controller->setWalkDirection(run * SQUAD_TICK);
    }

    lob_collider state() const
    {
        lob_collider now = agent.self;
        now.body.position = from_bullet(ghost.getWorldTransform().getOrigin());
        now.body.velocity = from_bullet(run);
        return now;
    }

    lob_agent agent;
    btVector3 run;
    lob_mind mind = {{0}};
    btCapsuleShape capsule{0.4f, 1};
    btPairCachingGhostObject ghost;
    std::unique_ptr<btKinematicCharacterController> controller;
};

struct bullet_skirmish {
    explicit bullet_skirmish(const skirmish &s)
    {
        std::vector<lob_collider> blocks(s.blocks, s.blocks + s.block_count);
        if (blocks.empty()) {
            blocks.push_back(block(-30, -1, -30, 30, 0, 30));
        }
        for (const lob_collider &b : blocks) {
            const lob_quat turn = b.shape.rotation;
            shapes.emplace_back(to_bullet(b.shape.half_extents));
            floors.emplace_back(0, nullptr, &shapes.back());
            floors.back().setWorldTransform(
                btTransform({turn.x, turn.y, turn.z, turn.z != 0 ? turn.w : 1}, to_bullet(b.body.position)));
            bullet.world.addRigidBody(&floors.back());
        }
        for (int32_t i = 0; i < s.member_count; ++i) {
            squad.emplace_back(bullet.world, s.members[i]);
        }
        bullet.world.stepSimulation(10 * SQUAD_TICK, 10, SQUAD_TICK); /* to settle */
    }

    std::vector<lob_collider> states() const
    {
        std::vector<lob_collider> all;
        for (const character &c : squad) {
            all.push_back(c.state());
        }
        return all;
    }

    std::deque<btBoxShape> shapes;
    std::deque<btRigidBody> floors;
    std::deque<character> squad;
    bullet_world bullet;
};

skirmish_result run_in_bullet(const skirmish &s)
{
    bullet_skirmish game(s);
    skirmish_result result = {};
    for (int32_t frame = 0; static_cast<float>(frame) * SQUAD_TICK < s.duration; ++frame) {
        const real time = 1.0L * frame * SQUAD_TICK;
        std::vector<lob_projectile> flying(s.rockets, s.rockets + s.rocket_count);
        for (lob_projectile &rocket : flying) {
            rocket.lifetime = time < end_of_rocket(&s, &rocket) ? 0 : -1;
        }
        const rockets_in_flight rockets(flying, time);
        const std::vector<lob_collider> before = game.states();
        const lob_world world = {{},
                                 {},
                                 nullptr,
                                 0,
                                 0,
                                 sweep_bullet,
                                 static_cast<btCollisionWorld *>(&game.bullet.world),
                                 before.data(),
                                 s.member_count};
        for (character &c : game.squad) {
            c.agent.self = c.state();
            c.walk(lob_steer(&c.agent, &c.mind, &rockets.scan, nullptr, &world, SQUAD_TICK).velocity);
        }
        game.bullet.world.stepSimulation(SQUAD_TICK, 0);
        const std::vector<lob_collider> after = game.states();
        for (size_t i = 0; i < after.size(); ++i) {
            const wide place = widen(after[i].body.position);
            result.hit = result.hit || rockets.strike(after[i].shape, widen(before[i].body.position), place);
            result.fell = result.fell || (s.block_count > 0 && fabsl(place.z) > 1.7L);
            for (size_t k = 0; k < i; ++k) {
                result.bumped = result.bumped || distance(place, widen(after[k].body.position)) < 0.8L;
            }
        }
    }
    return result;
}

TEST(bullets_characters_dodge_on_a_walkway_and_in_a_squad)
{
    const char *const names[] = {"level", "a ramp", "stairs", "in file", "abreast"};
    rng source = {205};
    for (int32_t kind = 0; kind < COUNT_OF(names); ++kind) {
        int32_t count = 0;
        int32_t hit = 0;
        int32_t fell = 0;
        int32_t bumped = 0;
        while (count < scenes(50)) {
            const float angle = kind == 0 ? 0 : uniform(&source, kind == 1 ? 0.1 : 0.4, 0.524);
            skirmish s = kind < 3 ? on_a_walkway(&source, count % 2 == 0 ? angle : -angle, kind == 2)
                                  : in_a_squad(&source, kind == 4);
            s.rests_as_a_ball = true;
            s.members->self.body.position = narrow(place_after(&s, 0, 0));
            const skirmish_result r = run_in_bullet(s);
            const bool counts = !r.hit || can_survive_skirmish(&s, 0, 0.05L);
            count += counts ? 1 : 0;
            hit += counts && r.hit ? 1 : 0;
            fell += r.fell ? 1 : 0;
            bumped += r.bumped ? 1 : 0;
        }
        print_message("%-8s %d scenes: %d hit, %d fell, %d bumped\n", names[kind], count, hit, fell, bumped);
        assert_true(fell == 0 && hit == 0 && bumped == 0);
    }
}

constexpr float PIXELS = 32;

/* A box 24 by 48 pixels on a floor, as Box2D holds it in metres. */
b2Body *add_platformer(b2World &world)
{
    b2BodyDef definition;
    b2PolygonShape box;
    box.SetAsBox(60, 1, {0, -1}, 0);
    world.CreateBody(&definition)->CreateFixture(&box, 0)->SetFriction(0);
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.position.Set(0, 24.5f / PIXELS);
    box.SetAsBox(12 / PIXELS, 24 / PIXELS);
    b2Body *body = world.CreateBody(&definition);
    body->CreateFixture(&box, 1);
    return body;
}

bool is_hit_in_box2d(rng &source)
{
    b2World world({0, -900 / PIXELS});
    b2Body *body = add_platformer(world);
    box2d_level level = {&world, PIXELS, {}};
    const lob_world side_view = {{}, {}, nullptr, 0, 0, sweep_box2d_level, &level, nullptr, 0, nullptr, {0, 0, 1}};
    lob_agent agent = {{{{}, {}, {0, -900, 0}}, {{12, 24, 0}}}, {uniform(&source, -100, 100), 0, 0}, {0, 1, 0}, 160};
    agent.air_acceleration = LOB_FOREVER;
    agent.jump_speed = 400;
    const float time = uniform(&source, 0.35, 1.2);
    const float speed = uniform(&source, 400, 800) * (one_in(&source, 2) ? 1.0f : -1.0f);
    const lob_projectile shot = {{{(agent.wish.x - speed) * time, uniform(&source, 6, 20), 0}, {speed, 0, 0}}, 4};
    lob_mind mind = {{0}};
    bool hit = false;
    for (int32_t frame = 0; frame < 120; ++frame) {
        const rockets_in_flight rockets({shot}, 1.0L * frame * SQUAD_TICK);
        const b2Vec2 place = PIXELS * body->GetPosition();
        const b2Vec2 velocity = PIXELS * body->GetLinearVelocity();
        agent.self.body.position = lob_v3(place.x, place.y, 0);
        agent.self.body.velocity = lob_v3(velocity.x, velocity.y, 0);
        agent.altitude = fmaxf(place.y - 24, 0);
        const lob_steering order = lob_steer(&agent, &mind, &rockets.scan, nullptr, &side_view, SQUAD_TICK);
        assert_true(order.status >= LOB_NONE && order.velocity.z == 0);
        body->SetLinearVelocity(
            {order.velocity.x / PIXELS, (order.jump != 0 ? agent.jump_speed : velocity.y) / PIXELS});
        world.Step(SQUAD_TICK, 8, 3);
        hit = hit || rockets.strike(agent.self.shape, {place.x, place.y, 0},
                                    {PIXELS * body->GetPosition().x, PIXELS * body->GetPosition().y, 0});
    }
    return hit;
}

TEST(a_box2d_platformer_in_pixels_jumps_low_shots)
{
    rng source = {206};
    int32_t hit = 0;
    for (int32_t i = 0; i < scenes(200); ++i) {
        hit += is_hit_in_box2d(source) ? 1 : 0;
    }
    assert_int_equal(hit, 0);
}

} // namespace

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bullets_characters_dodge_on_a_walkway_and_in_a_squad),
        cmocka_unit_test(a_box2d_platformer_in_pixels_jumps_low_shots),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
