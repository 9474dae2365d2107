/* All the thinking in the arena: the turret's aim, the guards' dodging and throwing, and the player's aim. */
#include "world.h"

#include <math.h>

static void run_turret(world *w)
{
    turret *t = &w->turret;
    const lob_leg player = {.body = state_of(w->player.body)};
    t->solution = lob_turret_step(&t->weapon, &player, 1, &w->level, TICK);
    t->reload -= TICK;
    if (t->solution.fire && t->reload <= 0) {
        const lob_marksman gunner = {w->settings.skill, 0.1f, w->level.plane_normal};
        const lob_shot shell = lob_scatter(&t->weapon.launcher, &t->solution.shot, &gunner, (uint32_t)t->fired++);
        spawn(w, SHELL, &shell);
        t->reload = 2.5f;
    }
}

static lob_dynamics dynamics_of(shot_kind kind, float spin)
{
    const lob_bounce ball = {.restitution = GRENADE_RESTITUTION,
                             .friction = GRENADE_FRICTION,
                             .inertia = 0.5f,
                             .spin.z = spin,
                             .spin_drag = -logf(DAMPING)};
    return (lob_dynamics){.bounce = kind == GRENADE ? ball : (lob_bounce){0}, .tolerance = 0.02f};
}

int32_t path_of(const world *w, shot_kind kind, lob_projectile start, float spin, lob_leg *legs)
{
    const lob_dynamics dynamics = dynamics_of(kind, spin);
    return lob_predict(&start, &dynamics, &w->level, 5, legs, MOST_LEGS).count;
}

/* A guard who can reach a grenade tries once to have it go off at the player, clear of all guards. */
static void throw_back(world *w, shot *s)
{
    const int32_t catcher = guard_in_reach(w, s);
    if (catcher < 0 || s->was_tried || FUSE - s->fuse < w->settings.reaction) {
        return;
    }
    lob_weapon arm = {.launcher = launcher_for(w, GRENADE), .dynamics = dynamics_of(GRENADE, 0), .arrival = 1.5f};
    arm.launcher.position = state_of(s->body).position;
    arm.launcher.lifetime = s->fuse;
    lob_world level = w->level;
    lob_collider thrower = w->allies[catcher];
    thrower.body.velocity = lob_v3(0, 0, 0); /* it will not run after its own throw */
    level.self = &thrower;
    const lob_solution back = lob_throw(&arm, &(lob_leg){.body = state_of(w->player.body)}, 1, &level);
    s->was_tried = true;
    if (back.fire) {
        hurl(s, back.shot.velocity);
    }
}

static void run_guards(world *w)
{
    static lob_leg threats[MOST_SHOTS * MOST_LEGS];
    static uint32_t ids[MOST_SHOTS * MOST_LEGS];
    static char memory[66 * MOST_SHOTS * MOST_LEGS + 2048];
    int32_t count = 0;
    for (const shot *s = w->shots; s < w->shots + MOST_SHOTS; ++s) {
        if (s->kind == BULLET || s->kind == GRENADE) {
            const float spin = (float)cpBodyGetAngularVelocity(s->body);
            for (int32_t legs = path_of(w, s->kind, projectile_of(w, s), spin, &threats[count]); legs > 0; --legs) {
                ids[count++] = s->id;
            }
        }
    }
    lob_scan scan;
    lob_scan_build(&scan, memory, sizeof memory, threats, count, FUSE);
    for (guard *g = w->guards; g < w->guards + GUARDS; ++g) {
        const lob_agent agent = agent_of(w, g);
        obey(g, &agent, lob_steer(&agent, &g->mind, &scan, ids, &w->level, TICK));
    }
}

void think(world *w)
{
    describe_guards(w);
    run_turret(w);
    for (shot *s = w->shots; s < w->shots + MOST_SHOTS; ++s) {
        if (s->kind == GRENADE) {
            throw_back(w, s);
        }
    }
    run_guards(w);
}

lob_shot player_aim(const world *w, shot_kind kind, lob_vec3 cursor)
{
    const lob_launcher gun = launcher_for(w, kind);
    return lob_aim(&gun, &(lob_body){.position = cursor});
}
