/* lob_engage against Bullet: its own heightfield and sphere cast, and the air's drag as a force on each tick. */
#include "bullet_world.h"
#include "check.h"
#include "range.h"
#include "worlds/bullet.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <vector>

namespace
{

constexpr int32_t SIDE = 257;
constexpr float CELL = 5;
constexpr float TARGET_RADIUS = 0.05f;

std::vector<float> heights_of(const hills &land)
{
    std::vector<float> heights;
    for (int32_t row = -SIDE / 2; row <= SIDE / 2; ++row) {
        for (int32_t column = -SIDE / 2; column <= SIDE / 2; ++column) {
            heights.push_back(static_cast<float>(height_of(&land, 1.0 * column * CELL, 1.0 * row * CELL)));
        }
    }
    return heights;
}

struct battlefield {
    explicit battlefield(const hills &land) : heights(heights_of(land))
    {
        shape.setLocalScaling({CELL, 1, CELL});
        bullet.world.addRigidBody(&ground);
        bullet.world.setGravity({0, -9.81f, 0});
    }

    std::vector<float> heights;
    btHeightfieldTerrainShape shape{SIDE, SIDE, heights.data(), -16.0f, 16.0f, 1, false};
    btRigidBody ground{0, nullptr, &shape};
    bullet_world bullet;
};

bool crosses_ground(const battlefield &field, const btVector3 &from, const btVector3 &to)
{
    btCollisionWorld::ClosestRayResultCallback ray(from, to);
    ray.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
    field.bullet.world.rayTest(from, to, ray);
    return ray.hasHit();
}

float ground_under(const battlefield &field, float x, float z)
{
    btCollisionWorld::ClosestRayResultCallback ray({x, 99, z}, {x, -99, z});
    field.bullet.world.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    return ray.m_hitPointWorld.y();
}

/* Steps the shell until its chord over a tick passes through the target. The ground may deflect it, and a ray along
 * each chord makes sure that it has not tunnelled. */
bool hits(battlefield &field, const tank_scene &scene, const lob_shot &shot, float damping)
{
    btSphereShape ball(scene.weapon.launcher.radius);
    btRigidBody shell(1, nullptr, &ball);
    shell.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), to_bullet(shot.origin)));
    shell.setLinearVelocity(to_bullet(shot.velocity));
    shell.setDamping(damping, 0);
    field.bullet.world.addRigidBody(&shell);
    btVector3 target = to_bullet(scene.enemy.body.position);
    bool hit = false;
    bool buried = false;
    for (int32_t tick = 0; !hit && !buried && tick < static_cast<int32_t>(shot.time / RANGE_TICK) + 2; ++tick) {
        const btVector3 start = shell.getCenterOfMassPosition();
        const btVector3 before = start - target;
        const btVector3 through_air = shell.getLinearVelocity() - to_bullet(scene.weapon.dynamics.wind);
        shell.applyCentralForce(-scene.weapon.dynamics.air_drag * through_air.length() * through_air);
        field.bullet.world.stepSimulation(RANGE_TICK, 0);
        target = to_bullet(shifted(scene.enemy.body.position, scene.enemy.body.velocity, (tick + 1.0L) * RANGE_TICK));
        const btVector3 way = shell.getCenterOfMassPosition() - target - before;
        const float nearest = btClamped(-before.dot(way) / way.length2(), 0.0f, 1.0f);
        buried = crosses_ground(field, start, start.lerp(shell.getCenterOfMassPosition(), nearest));
        hit = !buried && (before + way * nearest).length() <= TARGET_RADIUS;
    }
    field.bullet.world.removeRigidBody(&shell);
    return hit;
}

TEST(every_shot_called_ok_hits_in_bullet)
{
    rng source = {31};
    int32_t fired = 0;
    int32_t struck = 0;
    int32_t struck_blind = 0;
    while (fired < 1000) {
        tank_scene scene = any_tank_scene(&source, LOB_ARC_SOONEST);
        const float damping = fired % 2 == 0 ? 0 : 0.02f;
        scene.weapon.launcher.physics = lob_physics_bullet(RANGE_TICK, damping);
        battlefield field(scene.land);
        lob_world world = {};
        world.sweep = sweep_bullet;
        world.context = static_cast<btCollisionWorld *>(&field.bullet.world);
        const lob_shot shot = lob_engage(&scene.weapon, &scene.enemy, 1, &world).shot;
        assert_true(shot.status > LOB_NONE);
        if (shot.status == LOB_OK) {
            ++fired;
            struck += hits(field, scene, shot, damping) ? 1 : 0;
            struck_blind +=
                hits(field, scene, lob_engage(&scene.weapon, &scene.enemy, 1, nullptr).shot, damping) ? 1 : 0;
        }
    }
    print_message("%d of %d hit; aimed without the world, %d\n", struck, fired, struck_blind);
    assert_int_equal(struck, fired);
    assert_at_most(struck_blind, 0.9 * fired);
}

/* A round vehicle of 1 m, which Bullet keeps on the hills while its engine holds its level velocity. */
struct driver {
    driver(battlefield &field, rng &source) : world(field.bullet.world), course(of_length_between(&source, 5, 12, true))
    {
        const lob_vec3 place = of_length_between(&source, 60, 150, true);
        body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), {place.x, 0, place.y}));
        body.translate({0, ground_under(field, place.x, place.y) + 1.5f, 0});
        body.setFriction(0);
        world.addRigidBody(&body);
    }

    ~driver() { world.removeRigidBody(&body); }

    void drive(int32_t ticks)
    {
        for (int32_t tick = 0; tick < ticks; ++tick) {
            body.setLinearVelocity({course.x, body.getLinearVelocity().y(), course.y});
            world.stepSimulation(RANGE_TICK, 0);
        }
    }

    /* As its engine holds it, gravity and all. */
    lob_leg leg() const
    {
        lob_leg now = {};
        now.body = {
            from_bullet(body.getCenterOfMassPosition()), from_bullet(body.getLinearVelocity()), {0, -9.81f, 0}, {}};
        now.radius = 1;
        return now;
    }

    btDiscreteDynamicsWorld &world;
    lob_vec3 course;
    btSphereShape hull{1};
    btRigidBody body{1000, nullptr, &hull};
};

bool passes_through(const lob_shot &shot, real time, const lob_leg &target)
{
    const wide shell = plus(plus(widen(shot.origin), widen(shot.velocity), time), {0, -9.81L, 0}, time * time / 2);
    const wide velocity = plus(minus(widen(shot.velocity), widen(target.body.velocity)), {0, -9.81L, 0}, time);
    const wide offset = minus(shell, widen(target.body.position));
    const real nearest = fmaxl(fminl(-dot(offset, velocity) / dot(velocity, velocity), RANGE_TICK), 0);
    return length(plus(offset, velocity, nearest)) <= target.radius;
}

TEST(targets_that_land_and_drive_over_hills_are_hit)
{
    rng source = {32};
    int32_t fired = 0;
    int32_t struck[2] = {0, 0};
    while (fired < 400) {
        battlefield field(any_tank_scene(&source, LOB_ARC_LOW).land);
        driver enemy(field, source);
        enemy.drive(fired % 4 == 0 ? 5 : 90);
        lob_weapon gun = {};
        gun.launcher = {{0, ground_under(field, 0, 0) + 12, 0}, 90, {0, -9.81f, 0}};
        lob_world world = {};
        world.sweep = sweep_bullet;
        world.context = static_cast<btCollisionWorld *>(&field.bullet.world);
        lob_leg target = enemy.leg();
        const lob_shot followed = lob_engage(&gun, &target, 1, &world).shot;
        target.body.acceleration = {};
        const lob_shot shots[] = {followed, lob_aim(&gun.launcher, &target.body)};
        bool hit[2] = {false, false};
        for (int32_t tick = 0; tick < 150 && followed.status == LOB_OK; ++tick, enemy.drive(1)) {
            for (int32_t k = 0; k < 2; ++k) {
                hit[k] = hit[k] || passes_through(shots[k], 1.0L * tick * RANGE_TICK, enemy.leg());
            }
        }
        fired += followed.status == LOB_OK ? 1 : 0;
        struck[0] += hit[0] ? 1 : 0;
        struck[1] += hit[1] ? 1 : 0;
    }
    print_message("%d of %d hit; with a linear lead, %d\n", struck[0], fired, struck[1]);
    assert_true(struck[0] == fired && struck[1] < struck[0]);
}

} // namespace

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shot_called_ok_hits_in_bullet),
        cmocka_unit_test(targets_that_land_and_drive_over_hills_are_hit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
