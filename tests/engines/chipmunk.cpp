#include "worlds/chipmunk.h"
#include "real_engine.h"

#include <chipmunk/chipmunk.h>

#include <algorithm>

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

lob_vec3 throw_in_chipmunk(const grenade_throw &given)
{
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, GRAVITY));
    cpSpaceSetDamping(space, given.damping);
    cpSpaceSetCollisionSlop(space, 0.005); /* the default of 0.1 is meant for pixels */
    cpBody *ball = cpSpaceAddBody(space, cpBodyNew(1, cpMomentForCircle(1, 0, given.ball.radius, cpvzero)));
    cpBodySetPosition(ball, cpv(given.ball.body.position.x, given.ball.body.position.y));
    cpBodySetVelocity(ball, cpv(given.ball.body.velocity.x, given.ball.body.velocity.y));
    std::vector<cpShape *> shapes = {cpCircleShapeNew(ball, given.ball.radius, cpvzero)};
    for (const lob_collider &wall : given.walls) {
        const cpBB box = cpBBNewForExtents(cpv(wall.body.position.x, wall.body.position.y), wall.shape.half_extents.x,
                                           wall.shape.half_extents.y);
        shapes.push_back(cpBoxShapeNew2(cpSpaceGetStaticBody(space), box, 0));
    }
    for (cpShape *shape : shapes) {
        cpShapeSetElasticity(shape, given.restitution);
        cpShapeSetFriction(shape, given.friction);
        cpSpaceAddShape(space, shape);
    }
    chipmunk_level level = {space, CP_SHAPE_FILTER_ALL};
    given.look(sweep_chipmunk, &level);
    for (int32_t tick = 0; tick < given.ticks; ++tick) {
        cpSpaceStep(space, given.dt);
    }
    const cpVect end = cpBodyGetPosition(ball);
    cpSpaceFree(space);
    std::for_each(shapes.begin(), shapes.end(), cpShapeFree);
    cpBodyFree(ball);
    return {static_cast<float>(end.x), static_cast<float>(end.y), 0};
}
