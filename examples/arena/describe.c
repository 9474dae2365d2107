/* The arena as lob sees it. */
#include "world.h"

#include "../worlds/chipmunk.h"

#include <math.h>

lob_body state_of(const cpBody *body)
{
    const cpVect position = cpBodyGetPosition(body);
    const cpVect velocity = cpBodyGetVelocity(body);
    return (lob_body){.position = {(float)position.x, (float)position.y, 0},
                      .velocity = {(float)velocity.x, (float)velocity.y, 0}};
}

lob_launcher launcher_for(const world *w, shot_kind kind)
{
    const lob_vec3 player = state_of(w->player.body).position;
    const lob_launcher guns[] = {
        [SHELL] = {.position = {37.5f, 2.6f, 0}, .speed = 27, .arc = LOB_ARC_SOONEST, .barrel = 1.6f, .radius = 0.2f},
        [BULLET] = {.position = player, .speed = 20, .barrel = 0.3f, .radius = 0.12f},
        [GRENADE] = {.position = player,
                     .speed = 16,
                     .arc = LOB_ARC_TIME,
                     .arc_value = 1,
                     .radius = 0.22f,
                     .blast = BLAST_RADIUS}};
    lob_launcher gun = guns[kind];
    gun.acceleration.y = GRAVITY;
    gun.physics = lob_physics_chipmunk(TICK, DAMPING);
    return gun;
}

/* In 2D the turret yaws about the screen's normal. */
lob_weapon turret_weapon(const world *w)
{
    return (lob_weapon){
        .launcher = launcher_for(w, SHELL),
        .dynamics.tolerance = 0.1f,
        .mount = {.forward.x = 1, .up.z = 1, .yaw = 1.57f, .yaw_min = 1.2f, .yaw_max = 3.25f, .yaw_rate = 0.6f},
        .target_shape = lob_sphere(PLAYER_RADIUS)};
}

void describe_guards(world *w)
{
    for (int32_t i = 0; i < GUARDS; ++i) {
        w->allies[i] = agent_of(w, &w->guards[i]).self;
    }
}

lob_agent agent_of(const world *w, const guard *g)
{
    lob_agent agent = {
        .self = {state_of(g->actor.body), lob_capsule(lob_v3(0, GUARD_HALF_AXIS, 0), GUARD_RADIUS)},
        .up.y = 1,
        .speed = 4,
        .acceleration = 12,
        .air_acceleration = 3,
        .jump_speed = 5.5f,
        .crouch = 0.75f,
        .margin = w->settings.margin,
        .reaction = w->settings.reaction,
        .dash = {.speed = 8, .duration = 0.3f, .invulnerable = 0.3f, .wait = g->roll_wait, .left = g->roll_left}};
    if (g->roll_left < TICK / 2) { /* a roll's extra speed ends with it */
        agent.self.body.velocity.x = fmaxf(-agent.speed, fminf(agent.speed, agent.self.body.velocity.x));
    }
    const float altitude = agent.self.body.position.y - GUARD_HALF_AXIS - GUARD_RADIUS;
    agent.self.body.acceleration.y = GRAVITY;
    agent.altitude = altitude > 1e-3f ? altitude : 0;
    const float post = g->advances ? fmaxf(12, fminf(g->post, state_of(w->player.body).position.x)) : g->post;
    agent.wish.x = fmaxf(-1.5f, fminf(1.5f, 2 * (post - agent.self.body.position.x)));
    agent.stop_distance = fabsf(post - agent.self.body.position.x);
    return agent;
}

lob_projectile projectile_of(const world *w, const shot *s)
{
    const lob_launcher gun = launcher_for(w, s->kind);
    lob_projectile projectile = {.body = state_of(s->body),
                                 .radius = gun.radius,
                                 .lifetime = s->kind == GRENADE ? s->fuse : 0,
                                 .blast = gun.blast};
    projectile.body.acceleration = gun.acceleration;
    projectile.body.physics = gun.physics;
    return projectile;
}

float sweep_arena(void *space, const lob_sweep *sweep, lob_vec3 *normal)
{
    const bool meets_sandbags = sweep->kind == LOB_SWEEP_SHOT || sweep->kind == LOB_SWEEP_BLAST;
    chipmunk_level level = {
        space, cpShapeFilterNew(CP_NO_GROUP, CP_ALL_CATEGORIES, meets_sandbags ? WALL_BIT + SANDBAG_BIT : WALL_BIT)};
    return sweep_chipmunk(&level, sweep, normal);
}
