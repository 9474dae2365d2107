/* Two bodies in a real physics engine. They pass through each other, and the engine says when they overlap. */
#ifndef TESTS_REAL_ENGINE_H
#define TESTS_REAL_ENGINE_H

#include <lob/lob.h>

#include <array>
#include <functional>
#include <memory>
#include <vector>

constexpr float TICK = 1.0f / 60;
constexpr float GRAVITY = -9.81f;

/* The shot, then the target. A shape is a sphere or a box. A body that has acceleration gets the engine's gravity and
 * damping; one that has none gets neither. */
using two_bodies = std::array<lob_collider, 2>;

inline bool falls(const lob_collider &c) { return c.body.acceleration.y != 0; }

inline bool is_box(const lob_collider &c) { return c.shape.half_extents.x > 0; }

/* Of a rotation about z. */
inline float angle_of(const lob_collider &c) { return 2 * atan2f(c.shape.rotation.z, c.shape.rotation.w); }

class simulation
{
public:
    virtual ~simulation() = default;
    virtual void step() = 0;
    virtual lob_vec3 position(size_t body) const = 0;
    virtual bool overlapping() = 0;
};

/* A ball thrown among still boxes. Both have the same restitution and friction, in the engine's own sense. */
struct grenade_throw {
    lob_projectile ball;
    std::vector<lob_collider> walls;
    float restitution, friction;
    float damping, angular_damping; /* in the engine's own numbers */
    float dt;
    int32_t ticks;
    std::function<void(lob_sweep_fn *sweep, void *context)> look; /* is shown the engine's level before the throw */
};

struct real_engine {
    const char *name;
    bool flat;
    float box_skin;                   /* the radius that it adds to a box */
    float (*damping_for)(float rate); /* its own number for losing about `rate` of the velocity in a second */
    lob_physics (*physics)(float dt, float damping);
    std::unique_ptr<simulation> (*start)(const two_bodies &bodies, float damping);
};

template <typename Simulation> std::unique_ptr<simulation> start(const two_bodies &bodies, float damping)
{
    return std::unique_ptr<simulation>(new Simulation(bodies, damping));
}

/* Where the grenade is after its ticks. */
lob_vec3 throw_in_box2d(const grenade_throw &given);
lob_vec3 throw_in_bullet(const grenade_throw &given);
lob_vec3 throw_in_chipmunk(const grenade_throw &given);

real_engine box2d();
real_engine bullet();
real_engine chipmunk();
real_engine ode();

#endif
