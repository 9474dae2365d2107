#include "real_engine.h"

#include <ode/ode.h>

namespace
{

class ode_simulation : public simulation
{
public:
    ode_simulation(const two_bodies &given, float damping) : shapes{{add(given[0], damping), add(given[1], damping)}}
    {
        dWorldSetGravity(world, 0, GRAVITY, 0);
    }

    ~ode_simulation() override
    {
        dGeomDestroy(shapes[0]);
        dGeomDestroy(shapes[1]);
        dWorldDestroy(world);
    }

    void step() override { dWorldQuickStep(world, TICK); }

    lob_vec3 position(size_t body) const override
    {
        const dReal *place = dGeomGetPosition(shapes[body]);
        return {static_cast<float>(place[0]), static_cast<float>(place[1]), static_cast<float>(place[2])};
    }

    bool overlapping() override
    {
        dContactGeom contact;
        return dCollide(shapes[0], shapes[1], 1, &contact, sizeof contact) > 0;
    }

private:
    dGeomID add(const lob_collider &c, float damping)
    {
        dBodyID body = dBodyCreate(world);
        dBodySetPosition(body, c.body.position.x, c.body.position.y, c.body.position.z);
        dBodySetLinearVel(body, c.body.velocity.x, c.body.velocity.y, c.body.velocity.z);
        const dQuaternion turn = {is_box(c) ? c.shape.rotation.w : 1, c.shape.rotation.x, c.shape.rotation.y,
                                  c.shape.rotation.z};
        dBodySetQuaternion(body, turn);
        dBodySetGravityMode(body, falls(c) ? 1 : 0);
        dBodySetLinearDamping(body, falls(c) ? damping : 0);
        const lob_vec3 half = c.shape.half_extents;
        dGeomID shape = is_box(c) ? dCreateBox(nullptr, 2 * half.x, 2 * half.y, 2 * half.z)
                                  : dCreateSphere(nullptr, c.shape.radius);
        dGeomSetBody(shape, body);
        return shape;
    }

    dWorldID world = dWorldCreate();
    std::array<dGeomID, 2> shapes;
};

} // namespace

real_engine ode()
{
    dInitODE();
    return {"ODE", false, 0, [](float rate) { return rate * TICK; }, lob_physics_ode, start<ode_simulation>};
}
