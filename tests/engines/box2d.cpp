#include "worlds/box2d.h"
#include "real_engine.h"

#include <box2d/box2d.h>

namespace
{

class box2d_simulation : public simulation
{
public:
    box2d_simulation(const two_bodies &given, float damping) : bodies{{add(given[0], damping), add(given[1], damping)}}
    {
    }

    void step() override { world.Step(TICK, 8, 3); }

    lob_vec3 position(size_t body) const override
    {
        return {bodies[body]->GetPosition().x, bodies[body]->GetPosition().y, 0};
    }

    bool overlapping() override
    {
        return b2TestOverlap(bodies[0]->GetFixtureList()->GetShape(), 0, bodies[1]->GetFixtureList()->GetShape(), 0,
                             bodies[0]->GetTransform(), bodies[1]->GetTransform());
    }

private:
    b2Body *add(const lob_collider &c, float damping)
    {
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.position.Set(c.body.position.x, c.body.position.y);
        definition.linearVelocity.Set(c.body.velocity.x, c.body.velocity.y);
        definition.angle = angle_of(c);
        definition.gravityScale = falls(c) ? 1 : 0;
        definition.linearDamping = falls(c) ? damping : 0;
        definition.allowSleep = false;
        b2Body *body = world.CreateBody(&definition);
        b2CircleShape circle;
        circle.m_radius = c.shape.radius;
        b2PolygonShape box;
        box.SetAsBox(c.shape.half_extents.x, c.shape.half_extents.y);
        body->CreateFixture(is_box(c) ? static_cast<b2Shape *>(&box) : &circle, 1)->SetSensor(true);
        return body;
    }

    b2World world{b2Vec2(0, GRAVITY)};
    std::array<b2Body *, 2> bodies;
};

} // namespace

real_engine box2d()
{
    return {"Box2D",
            true,
            b2_polygonRadius,
            [](float rate) { return rate; },
            lob_physics_box2d_v2,
            start<box2d_simulation>};
}

lob_vec3 throw_in_box2d(const grenade_throw &given)
{
    b2World world(b2Vec2(0, GRAVITY));
    b2BodyDef definition;
    b2FixtureDef fixture;
    fixture.restitution = given.restitution;
    fixture.friction = given.friction;
    fixture.density = 1;
    for (const lob_collider &wall : given.walls) {
        b2PolygonShape box;
        box.SetAsBox(wall.shape.half_extents.x, wall.shape.half_extents.y, {wall.body.position.x, wall.body.position.y},
                     0);
        fixture.shape = &box;
        world.CreateBody(&definition)->CreateFixture(&fixture);
    }
    definition.type = b2_dynamicBody;
    definition.position.Set(given.ball.body.position.x, given.ball.body.position.y);
    definition.linearVelocity.Set(given.ball.body.velocity.x, given.ball.body.velocity.y);
    definition.linearDamping = given.damping;
    definition.angularDamping = given.angular_damping;
    b2CircleShape circle;
    circle.m_radius = given.ball.radius;
    fixture.shape = &circle;
    b2Body *ball = world.CreateBody(&definition);
    ball->CreateFixture(&fixture);
    given.look(sweep_box2d, &world);
    for (int32_t tick = 0; tick < given.ticks; ++tick) {
        world.Step(given.dt, 8, 3);
    }
    return {ball->GetPosition().x, ball->GetPosition().y, 0};
}
