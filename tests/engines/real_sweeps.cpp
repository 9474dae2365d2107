/* The sweeps that users copy, each in its engine. What stops a real shot there must be what lob calls blocked. */
#include "bullet_world.h"
#include "real_engine.h"
#include "worlds/box2d.h"
#include "worlds/bullet.h"
#include "worlds/chipmunk.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>

#include "check.h"

namespace
{

lob_world world_of(lob_sweep_fn *sweep, void *context)
{
    lob_world world = {};
    world.sweep = sweep;
    world.context = context;
    return world;
}

/* A shot of 10 cm along x, from 0 to 20 m. */
bool is_blocked(const lob_world &world, float metre = 1)
{
    lob_weapon gun = {};
    gun.launcher.speed = 10 * metre;
    gun.launcher.radius = 0.1f * metre;
    lob_leg target = {};
    target.body.position.x = 20 * metre;
    const lob_status status = lob_engage(&gun, &target, 1, &world).shot.status;
    assert_true(status == LOB_OK || status == LOB_BLOCKED);
    return status == LOB_BLOCKED;
}

b2Body *add_ball(b2World &world, b2Vec2 velocity, const b2Filter &filter)
{
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.linearVelocity = velocity;
    b2CircleShape circle;
    circle.m_radius = 0.1f;
    b2Body *ball = world.CreateBody(&definition);
    ball->CreateFixture(&circle, 1)->SetFilterData(filter);
    return ball;
}

b2Filter any_filter(rng &source)
{
    b2Filter filter;
    filter.categoryBits = static_cast<uint16>(1U << static_cast<uint32_t>(random_below(&source, 2)));
    filter.maskBits = one_in(&source, 2) ? 0xffff : static_cast<uint16>(random_below(&source, 4));
    filter.groupIndex = static_cast<int16>(random_below(&source, 3) - 1);
    return filter;
}

/* A box, an edge, a one-sided edge or a chain, facing either way. */
void add_any_wall(rng &source, b2World &world)
{
    const b2Vec2 ends[] = {{0, -3}, {0, 1}, {0, 3}};
    b2PolygonShape box;
    b2EdgeShape edges[2];
    b2ChainShape chain;
    box.SetAsBox(0.5f, 3);
    edges[0].SetTwoSided(ends[0], ends[2]);
    edges[1].SetOneSided({0, -4}, ends[0], ends[2], {0, 4});
    chain.CreateChain(ends, 3, {0, -4}, {0, 4});
    const b2Shape *shapes[] = {&box, &edges[0], &edges[1], &chain};
    b2BodyDef definition;
    definition.position.Set(10, 0);
    definition.angle = one_in(&source, 2) ? b2_pi : 0;
    b2FixtureDef fixture;
    fixture.shape = shapes[random_below(&source, 4)];
    fixture.isSensor = one_in(&source, 4);
    fixture.filter = any_filter(source);
    world.CreateBody(&definition)->CreateFixture(&fixture);
}

TEST(box2d_heeds_filters_sensors_sides_and_pixels)
{
    rng source = {192};
    int32_t stopped = 0;
    for (int32_t i = 0; i < 400; ++i) {
        b2World world({0, 0});
        add_any_wall(source, world);
        box2d_level level = {&world, 32, i % 2 == 0 ? b2Filter() : any_filter(source)};
        const b2Body *ball = add_ball(world, {10, 0}, level.filter);
        const bool blocked = i % 2 == 0 ? is_blocked(world_of(sweep_box2d, &world))
                                        : is_blocked(world_of(sweep_box2d_level, &level), 32);
        for (int32_t tick = 0; tick < 120; ++tick) {
            world.Step(TICK, 8, 3);
        }
        assert_int_equal(blocked, ball->GetPosition().x < 10);
        stopped += blocked ? 1 : 0;
    }
    assert_in_range(stopped, 100, 300);
}

/* One box, tiles, or a chain, with its top at y = 0. */
void add_floor(b2World &world, int32_t kind)
{
    const b2BodyDef definition;
    b2Body *floor = world.CreateBody(&definition);
    std::vector<b2Vec2> points;
    const float half = kind == 0 ? 60 : 0.5f;
    for (int32_t i = 60; i >= -60; --i) {
        b2PolygonShape box;
        points.emplace_back(static_cast<float>(i), 0);
        box.SetAsBox(half, 0.5f, {points.back().x, -0.5f}, 0);
        if (kind == 1 || (kind == 0 && i == 0)) {
            floor->CreateFixture(&box, 0);
        }
    }
    b2ChainShape chain;
    chain.CreateChain(points.data(), static_cast<int32>(points.size()), {61, 0}, {-61, 0});
    if (kind == 2) {
        floor->CreateFixture(&chain, 0);
    }
}

/* Each ball must end where it does on a plane. */
void throw_balls(const lob_world &world, float skin)
{
    rng source = {193};
    lob_world plane = {};
    plane.ground_point.y = skin;
    plane.ground_normal.y = 1;
    for (int32_t i = 0; i < 900; ++i) {
        lob_projectile ball = {};
        const bool rolls = i % 2 == 0;
        ball.radius = 0.1f;
        ball.body.position = lob_v3(uniform(&source, -5, 5), rolls ? 0.1f + skin : 1.5f, 0);
        ball.body.velocity.x = uniform(&source, -10, 10);
        ball.body.velocity.y = rolls ? 0 : uniform(&source, -3, 6);
        ball.body.acceleration.y = GRAVITY;
        lob_dynamics dynamics = {};
        dynamics.bounce = {0, uniform(&source, 0.2, 0.6), 0, 0, 0.5f, 0.5f, {}, 0, 1};
        dynamics.tolerance = std::array<float, 3>{{0, 0.005f, 0.02f}}[static_cast<size_t>(i % 3)];
        lob_leg legs[2][64];
        const lob_prediction path = lob_predict(&ball, &dynamics, &world, 2.5f, legs[0], 64);
        const lob_prediction ideal = lob_predict(&ball, &dynamics, &plane, 2.5f, legs[1], 64);
        assert_int_equal(path.status, LOB_OK);
        const wide end = widen(lob_path_at(legs[0], path.count, 2.5f).position);
        const wide ideal_end = widen(lob_path_at(legs[1], ideal.count, 2.5f).position);
        assert_at_most(distance(end, ideal_end), 0.25);
        assert_at_most(0.09 - end.y, 0);
    }
}

TEST(no_ball_is_lost_on_a_box_on_tiles_or_on_a_chain)
{
    for (int32_t kind = 0; kind < 3; ++kind) {
        b2World world({0, 0});
        add_floor(world, kind);
        throw_balls(world_of(sweep_box2d, &world), b2_linearSlop);
    }
}

TEST(bullet_heeds_filters_and_triggers)
{
    rng source = {194};
    int32_t stopped = 0;
    for (int32_t i = 0; i < 400; ++i) {
        btBoxShape box({0.5f, 3, 3});
        btSphereShape sphere(0.1f);
        btRigidBody wall(0, nullptr, &box);
        btRigidBody ball(1, nullptr, &sphere);
        bullet_world bullet;
        bullet.world.setGravity({0, 0, 0});
        wall.getWorldTransform().setOrigin({10, 0, 0});
        wall.setCollisionFlags(wall.getCollisionFlags() +
                               random_below(&source, 4) / 3 * btCollisionObject::CF_NO_CONTACT_RESPONSE);
        const int32_t groups[] = {btBroadphaseProxy::DefaultFilter, btBroadphaseProxy::StaticFilter, 64, -1, -1};
        const int32_t wall_group = groups[random_below(&source, 3)];
        bullet.world.addRigidBody(&wall, wall_group, groups[random_below(&source, 5)]);
        bullet_level level = {&bullet.world, groups[i % 2 * 2], i % 2 == 0 ? -1 : groups[random_below(&source, 5)]};
        ball.setLinearVelocity({10, 0, 0});
        bullet.world.addRigidBody(&ball, level.group, level.mask);
        const bool blocked =
            is_blocked(i % 2 == 0 ? world_of(sweep_bullet, static_cast<btCollisionWorld *>(&bullet.world))
                                  : world_of(sweep_bullet_level, &level));
        bullet.world.stepSimulation(2, 120, TICK);
        assert_int_equal(blocked, ball.getCenterOfMassPosition().x() < 10);
        stopped += blocked ? 1 : 0;
    }
    assert_in_range(stopped, 100, 300);
}

TEST(bullet_sees_a_plain_object_but_no_ghost_or_kinematic_body)
{
    btBoxShape box({0.5f, 3, 3});
    btCollisionObject plain;
    btGhostObject ghost;
    btRigidBody kinematic(0, nullptr, &box);
    kinematic.setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT | btCollisionObject::CF_KINEMATIC_OBJECT);
    for (btCollisionObject *object : std::array<btCollisionObject *, 3>{{&plain, &ghost, &kinematic}}) {
        bullet_world bullet;
        btCollisionWorld &world = bullet.world;
        object->setCollisionShape(&box);
        object->getWorldTransform().setOrigin({10, 0, 0});
        world.addCollisionObject(object);
        assert_int_equal(is_blocked(world_of(sweep_bullet, &world)), object == &plain);
    }
}

TEST(no_ball_is_lost_in_bullet)
{
    btBoxShape box({60, 0.5f, 60});
    btRigidBody floor(0, nullptr, &box);
    bullet_world bullet;
    floor.getWorldTransform().setOrigin({0, -0.5f, 0});
    bullet.world.addRigidBody(&floor);
    throw_balls(world_of(sweep_bullet, static_cast<btCollisionWorld *>(&bullet.world)), 0);
}

TEST(a_point_bounces_truly_off_a_triangle_mesh_in_bullet)
{
    btTriangleMesh mesh;
    mesh.addTriangle({-60, 0, -60}, {-60, 0, 60}, {60, 0, 60});
    mesh.addTriangle({-60, 0, -60}, {60, 0, 60}, {60, 0, -60});
    btBvhTriangleMeshShape shape(&mesh, true);
    btRigidBody floor(0, nullptr, &shape);
    bullet_world bullet;
    bullet.world.addRigidBody(&floor);
    rng source = {195};
    for (int32_t i = 0; i < 500; ++i) {
        const float height = uniform(&source, 1, 5);
        const lob_sweep ray = {LOB_SWEEP_SHOT, lob_v3(uniform(&source, -9, 9), height, uniform(&source, -9, 9)),
                               lob_v3(uniform(&source, -9, 9), -height, uniform(&source, -9, 9)), 0};
        lob_vec3 normal = {};
        assert_near(sweep_bullet(static_cast<btCollisionWorld *>(&bullet.world), &ray, &normal), 0.5, 1e-4);
        assert_near(normal.y, 1, 1e-6);
    }
}

TEST(chipmunk_heeds_filters_and_sensors)
{
    rng source = {195};
    const auto any_filter = [&]() {
        const auto group = static_cast<cpGroup>(random_below(&source, 3));
        const auto categories = static_cast<cpBitmask>(1 + random_below(&source, 3));
        return cpShapeFilterNew(group, categories, static_cast<cpBitmask>(1 + random_below(&source, 3)));
    };
    for (int32_t i = 0; i < 100; ++i) {
        chipmunk_level level = {cpSpaceNew(), any_filter()};
        cpShape *wall =
            cpSpaceAddShape(level.space, cpBoxShapeNew2(cpSpaceGetStaticBody(level.space), {9, -3, 10, 3}, 0));
        cpBody *ball = cpSpaceAddBody(level.space, cpBodyNew(1, 1));
        cpShape *circle = cpSpaceAddShape(level.space, cpCircleShapeNew(ball, 0.1, cpvzero));
        cpShapeSetSensor(wall, one_in(&source, 4) ? cpTrue : cpFalse);
        cpShapeSetFilter(wall, any_filter());
        cpShapeSetFilter(circle, level.filter);
        cpBodySetVelocity(ball, cpv(10, 0));
        const bool blocked = is_blocked(world_of(sweep_chipmunk, &level));
        for (int32_t tick = 0; tick < 120; ++tick) {
            cpSpaceStep(level.space, TICK);
        }
        assert_int_equal(blocked, cpBodyGetPosition(ball).x < 10);
        cpSpaceFree(level.space);
        cpShapeFree(wall);
        cpShapeFree(circle);
        cpBodyFree(ball);
    }
}

} // namespace

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(box2d_heeds_filters_sensors_sides_and_pixels),
        cmocka_unit_test(no_ball_is_lost_on_a_box_on_tiles_or_on_a_chain),
        cmocka_unit_test(bullet_heeds_filters_and_triggers),
        cmocka_unit_test(bullet_sees_a_plain_object_but_no_ghost_or_kinematic_body),
        cmocka_unit_test(no_ball_is_lost_in_bullet),
        cmocka_unit_test(a_point_bounces_truly_off_a_triangle_mesh_in_bullet),
        cmocka_unit_test(chipmunk_heeds_filters_and_sensors),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
