#include "draw.h"

int32_t pick(tour *t, uint32_t count) { return (int32_t)(t->draw(t) % count); }

float size_up_to(tour *t, float most)
{
    const uint32_t bits = t->draw(t);
    if (t->wild && bits >> 29U == 7) {
        const uint32_t raw = t->draw(t) & ((bits & 15U) == 0 ? 0xffffffffU : 0x7fffffffU);
        float value;
        memcpy(&value, &raw, sizeof value);
        return value;
    }
    const uint32_t steps = (bits & 0xffffU) & ((bits >> 16U & 7U) == 0 ? 0xe000U : 0xffffU);
    return (float)((bits >> 19U & 7U) == 0 ? 0 : steps) * (most / 65536);
}

float either_sign(tour *t, float most)
{
    const float size = size_up_to(t, most);
    return size != 0 && pick(t, 2) == 0 ? -size : size;
}

float sometimes(tour *t, float most) { return pick(t, 2) == 0 ? 0 : size_up_to(t, most); }

lob_vec3 vector(tour *t, float most)
{
    const float x = either_sign(t, most);
    const float y = either_sign(t, most);
    return lob_v3(x, y, either_sign(t, most));
}

lob_vec3 some_vector(tour *t, float most) { return pick(t, 3) == 0 ? lob_v3(0, 0, 0) : vector(t, most); }

engine_settings draw_engine(tour *t)
{
    engine_settings e = {.dt = t->wild ? size_up_to(t, 0.0625f) : (float)(1 + pick(t, 16)) / 512};
    e.damping = size_up_to(t, 1);
    const int32_t bits = (int32_t)t->draw(t);
    e.substeps = t->wild ? bits >> pick(t, 32) : 1 + pick(t, 8);
    return e;
}

static lob_physics draw_physics(tour *t)
{
    const engine_settings e = draw_engine(t);
    switch (pick(t, 16)) {
    case 0: return lob_physics_drag(e.damping);
    case 1: return lob_physics_physx(e.dt, e.damping);
    case 2: return lob_physics_box2d_v2(e.dt, e.damping);
    case 3: return lob_physics_box2d_v3(e.dt, e.substeps, e.damping);
    case 4: return lob_physics_godot(e.dt, e.damping);
    case 5: return lob_physics_jolt(e.dt, e.substeps, e.damping);
    case 6: return lob_physics_bullet(e.dt, e.damping);
    case 7: return lob_physics_chipmunk(e.dt, e.damping);
    case 8: return lob_physics_ode(e.dt, e.damping / 32);
    case 9: return lob_physics_rapier(e.dt, e.substeps, e.damping);
    case 10: return lob_physics_loop(e.dt, pick(t, 6), t->wild ? e.damping : 1 - e.damping / 32);
    case 11: return lob_physics_havok(e.dt, e.damping);
    default: return (lob_physics){0};
    }
}

lob_body draw_body(tour *t)
{
    lob_body body = {.position = vector(t, 32)};
    body.velocity = some_vector(t, 8);
    body.acceleration = pick(t, 2) == 0 ? lob_v3(0, 0, 0) : vector(t, 8);
    body.physics = draw_physics(t);
    return body;
}

static lob_shape draw_shape(tour *t)
{
    const lob_vec3 axis = vector(t, 1);
    const float size = size_up_to(t, 1);
    switch (pick(t, 3)) {
    case 0: return lob_sphere(size);
    case 1: return lob_capsule(axis, size);
    default: {
        const float height = size_up_to(t, 2);
        const float depth = size_up_to(t, 2);
        return lob_box(lob_v3(size, height, depth), (lob_quat){axis.x, axis.y, axis.z, either_sign(t, 1)});
    }
    }
}

lob_launcher draw_launcher(tour *t)
{
    lob_launcher gun = {.position = vector(t, 32)};
    gun.speed = pick(t, 16) == 0 ? LOB_FOREVER : size_up_to(t, 128);
    gun.acceleration = pick(t, 2) == 0 ? lob_v3(0, -10, 0) : some_vector(t, 16);
    gun.physics = draw_physics(t);
    gun.arc = pick(t, 9);
    gun.arc += gun.arc >= LOB_ARC_SOONEST ? LOB_ARC_RISE - LOB_ARC_SOONEST : 0;
    gun.arc_value = gun.arc == LOB_ARC_ANGLE ? either_sign(t, 1) : size_up_to(t, gun.arc == LOB_ARC_TIME ? 4 : 32);
    gun.velocity = some_vector(t, 8);
    gun.inherit = sometimes(t, 1);
    gun.thrust = gun.arc <= LOB_ARC_HIGH && pick(t, 2) == 0 ? either_sign(t, 16) : 0;
    gun.barrel = sometimes(t, 4);
    gun.delay = sometimes(t, 1);
    gun.lifetime = sometimes(t, 8);
    gun.radius = sometimes(t, 0.5f);
    gun.blast = sometimes(t, 4);
    return gun;
}

lob_collider draw_collider(tour *t)
{
    const lob_body body = draw_body(t);
    return (lob_collider){body, draw_shape(t)};
}

int32_t draw_waypoints(tour *t, lob_waypoint *waypoints, int32_t most)
{
    const int32_t count = pick(t, (uint32_t)most + 1);
    float time = either_sign(t, 2);
    for (int32_t i = 0; i < count; ++i) {
        waypoints[i] = (lob_waypoint){time, vector(t, 32)};
        time += size_up_to(t, 2);
    }
    return count;
}

duel draw_duel(tour *t)
{
    duel d = {.launcher = draw_launcher(t)};
    d.target = draw_collider(t);
    d.point = vector(t, 16);
    d.way = vector(t, 1);
    return d;
}

/* Where a body starts that is at `place` after `time`. With times in 64ths, every step is exact in double. */
static float start_for(double place, float velocity, float acceleration, double time)
{
    const double start = place - (velocity + acceleration * time / 2) * time;
    return (float)(fabs(start) < FLT_MAX ? start : 0);
}

static lob_projectile draw_threat(tour *t, const lob_body *target)
{
    const lob_vec3 miss = some_vector(t, 1);
    lob_projectile threat = {.delay = pick(t, 2) == 0 ? 0 : (float)pick(t, 64) / 64};
    const bool blast = pick(t, 8) == 0;
    const double flight = blast ? 0 : pick(t, 192) / 64.0;
    const double back = -(threat.delay + flight);
    if (!blast) {
        threat.body = draw_body(t);
        threat.body.velocity = vector(t, 32);
    }
    const lob_vec3 v = target->velocity;
    const lob_vec3 a = target->acceleration;
    const lob_vec3 place = {start_for((double)target->position.x + miss.x, v.x, -a.x, back),
                            start_for((double)target->position.y + miss.y, v.y, -a.y, back),
                            start_for((double)target->position.z + miss.z, v.z, -a.z, back)};
    threat.body.position = lob_v3(start_for(place.x, threat.body.velocity.x, threat.body.acceleration.x, flight),
                                  start_for(place.y, threat.body.velocity.y, threat.body.acceleration.y, flight),
                                  start_for(place.z, threat.body.velocity.z, threat.body.acceleration.z, flight));
    threat.radius = blast ? size_up_to(t, 4) : sometimes(t, 0.5f);
    threat.lifetime = blast ? FLT_MIN : sometimes(t, 8);
    threat.layers = (uint32_t)pick(t, 4);
    return threat;
}

ambush draw_ambush(tour *t)
{
    ambush a = {.self = draw_collider(t)};
    a.normal = some_vector(t, 1);
    a.horizon = pick(t, 4) == 0 ? LOB_FOREVER : size_up_to(t, 8);
    a.count = 1 + pick(t, pick(t, 4) == 0 ? MOST_THREATS : 2);
    for (int32_t i = 0; i < a.count; ++i) {
        a.threats[i] = draw_threat(t, &a.self.body);
    }
    for (int32_t i = 0; i < a.count; ++i) {
        a.threats[i].blast = pick(t, 4) == 0 ? size_up_to(t, 4) : 0;
    }
    return a;
}

lob_agent draw_agent(tour *t, const ambush *a)
{
    lob_agent agent = {.self = a->self, .wish = a->self.body.velocity, .up = a->normal};
    agent.speed = size_up_to(t, 8);
    agent.acceleration = sometimes(t, 64);
    agent.air_acceleration = sometimes(t, 16);
    agent.altitude = sometimes(t, 4);
    agent.jump_speed = sometimes(t, 8);
    agent.crouch = sometimes(t, 1);
    agent.crouch_speed = sometimes(t, 4);
    agent.reach = sometimes(t, 8);
    agent.margin = sometimes(t, 0.5f);
    agent.prefer = some_vector(t, 1);
    agent.facing = some_vector(t, 1);
    agent.field_of_view = sometimes(t, 4);
    agent.range = sometimes(t, 128);
    agent.reaction = sometimes(t, 0.125f);
    agent.ignore_layers = (uint32_t)(pick(t, 4) == 0);
    agent.step = sometimes(t, 1);
    agent.slope = sometimes(t, 1);
    if (pick(t, 4) == 0) {
        agent.vehicle.turn_rate = sometimes(t, 4);
        agent.vehicle.turn_radius = sometimes(t, 16);
        agent.vehicle.grip = sometimes(t, 32);
        agent.vehicle.braking = sometimes(t, 16);
        agent.vehicle.min_speed = sometimes(t, 2);
        agent.vehicle.heading = vector(t, 1);
    }
    agent.stop_distance = sometimes(t, 16);
    agent.damping = sometimes(t, 16);
    agent.braking = sometimes(t, 64);
    if (pick(t, 4) == 0) {
        agent.dash.speed = size_up_to(t, 16);
        agent.dash.duration = size_up_to(t, 0.5f);
        agent.dash.invulnerable = sometimes(t, 0.5f);
        agent.dash.wait = sometimes(t, 0.5f);
        agent.dash.left = sometimes(t, 0.25f);
    }
    return agent;
}
