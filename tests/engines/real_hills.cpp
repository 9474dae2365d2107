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

} // namespace

int main()
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_shot_called_ok_hits_in_bullet)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
