#include "real_engine.h"

#include <chipmunk/chipmunk.h>

namespace
{

class chipmunk_simulation : public simulation
{
public:
    chipmunk_simulation(const two_bodies &given, float damping) : shapes{{add(given[0]), add(given[1])}}
    {
        cpSpaceSetGravity(space, cpv(0, GRAVITY));
        cpSpaceSetDamping(space, damping);
    }

    ~chipmunk_simulation() override
    {
        cpSpaceFree(space);
        for (cpShape *shape : shapes) {
            cpBodyFree(cpShapeGetBody(shape));
            cpShapeFree(shape);
        }
    }

    void step() override { cpSpaceStep(space, TICK); }

    lob_vec3 position(size_t body) const override
    {
        const cpVect place = cpBodyGetPosition(cpShapeGetBody(shapes[body]));
        return {static_cast<float>(place.x), static_cast<float>(place.y), 0};
    }

    bool overlapping() override { return cpShapesCollide(shapes[0], shapes[1]).count > 0; }

private:
    cpShape *add(const lob_collider &c)
    {
        cpBody *body = cpSpaceAddBody(space, falls(c) ? cpBodyNew(1, INFINITY) : cpBodyNewKinematic());
        cpBodySetPosition(body, cpv(c.body.position.x, c.body.position.y));
        cpBodySetVelocity(body, cpv(c.body.velocity.x, c.body.velocity.y));
        cpBodySetAngle(body, angle_of(c));
        cpShape *shape = is_box(c) ? cpBoxShapeNew(body, 2 * c.shape.half_extents.x, 2 * c.shape.half_extents.y, 0)
                                   : cpCircleShapeNew(body, c.shape.radius, cpvzero);
        cpShapeSetSensor(shape, cpTrue);
        return cpSpaceAddShape(space, shape);
    }

    cpSpace *space = cpSpaceNew();
    std::array<cpShape *, 2> shapes;
};

} // namespace

real_engine chipmunk()
{
    return {"Chipmunk2D",
            true,
            0,
            [](float rate) { return expf(-rate); },
            lob_physics_chipmunk,
            start<chipmunk_simulation>};
}
