#include "worlds/bullet.h"
#include "bullet_world.h"
#include "real_engine.h"

namespace
{

struct overlap_test : btCollisionWorld::ContactResultCallback {
    btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper * /*a*/, int /*part_a*/,
                             int /*index_a*/, const btCollisionObjectWrapper * /*b*/, int /*part_b*/,
                             int /*index_b*/) override
    {
        found = found || point.getDistance() <= 0;
        return 0;
    }

    bool found = false;
};

class bullet_simulation : public simulation
{
public:
    bullet_simulation(const two_bodies &given, float damping)
    {
        add(0, given[0], damping);
        add(1, given[1], damping);
    }

    void step() override { world.stepSimulation(TICK, 0); }

    lob_vec3 position(size_t body) const override
    {
        const btVector3 &place = bodies[body]->getCenterOfMassPosition();
        return {place.x(), place.y(), place.z()};
    }

    bool overlapping() override
    {
        overlap_test test;
        world.contactPairTest(bodies[0].get(), bodies[1].get(), test);
        return test.found;
    }

private:
    void add(size_t index, const lob_collider &c, float damping)
    {
        shapes[index].reset(is_box(c) ? static_cast<btCollisionShape *>(new btBoxShape(to_bullet(c.shape.half_extents)))
                                      : new btSphereShape(c.shape.radius));
        shapes[index]->setMargin(0);
        bodies[index].reset(new btRigidBody(1, nullptr, shapes[index].get()));
        btRigidBody &body = *bodies[index];
        const lob_quat turn = is_box(c) ? c.shape.rotation : lob_quat{0, 0, 0, 1};
        body.setCenterOfMassTransform(
            btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w).normalized(), to_bullet(c.body.position)));
        body.setLinearVelocity(to_bullet(c.body.velocity));
        body.setDamping(falls(c) ? damping : 0, 0);
        body.setActivationState(DISABLE_DEACTIVATION);
        world.addRigidBody(&body, 1, 0);
        body.setGravity(to_bullet(c.body.acceleration));
    }

    std::array<std::unique_ptr<btCollisionShape>, 2> shapes;
    std::array<std::unique_ptr<btRigidBody>, 2> bodies;
    bullet_world bullet;
    btDiscreteDynamicsWorld &world = bullet.world;
};

} // namespace

real_engine bullet()
{
    return {
        "Bullet", false, 0, [](float rate) { return 1 - expf(-rate); }, lob_physics_bullet, start<bullet_simulation>};
}

lob_vec3 throw_in_bullet(const grenade_throw &given)
{
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    bullet_world bullet;
    const auto add = [&](btCollisionShape *shape, float mass, const lob_body &state) {
        btVector3 inertia;
        shape->calculateLocalInertia(mass, inertia);
        shapes.emplace_back(shape);
        bodies.emplace_back(new btRigidBody(mass, nullptr, shape, inertia));
        btRigidBody &body = *bodies.back();
        body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), to_bullet(state.position)));
        body.setLinearVelocity(to_bullet(state.velocity));
        body.setRestitution(given.restitution);
        body.setFriction(given.friction);
        body.setDamping(given.damping, given.angular_damping);
        bullet.world.addRigidBody(&body);
    };
    bullet.world.setGravity({0, GRAVITY, 0});
    for (const lob_collider &wall : given.walls) {
        add(new btBoxShape(to_bullet(wall.shape.half_extents)), 0, wall.body);
    }
    add(new btSphereShape(given.ball.radius), 1, given.ball.body);
    given.look(sweep_bullet, static_cast<btCollisionWorld *>(&bullet.world));
    for (int32_t tick = 0; tick < given.ticks; ++tick) {
        bullet.world.stepSimulation(given.dt, 0);
    }
    const btVector3 &end = bodies.back()->getCenterOfMassPosition();
    return {end.x(), end.y(), end.z()};
}
