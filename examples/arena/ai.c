/* All the thinking in the arena: the turret's aim, the guards' dodging, and the player's aim. */
#include "world.h"

#include <math.h>

static void run_turret(world *w)
{
    turret *t = &w->turret;
    const lob_weapon weapon = weapon_of(w);
    const lob_leg player = {.body = state_of(w->player.body)};
    const bool was_laid = t->solution.shot.status == LOB_OK && t->solution.wait == 0;
    if (was_laid && t->reload <= 0) {
        const lob_marksman gunner = {w->settings.skill, 0.1f, {0, 0, 1}};
        const lob_shot shell = lob_scatter(&weapon.launcher, &t->solution.shot, &gunner, (uint32_t)t->fired++);
        spawn(w, SHELL, &shell);
        t->reload = 2.5f;
    }
    const float most = weapon.mount.yaw_rate * TICK;
    t->solution = lob_engage(&weapon, &player, 1, &w->level);
    t->yaw += t->solution.shot.status > LOB_NONE ? fmaxf(-most, fminf(most, t->solution.yaw - t->yaw)) : 0;
    t->reload -= TICK;
}

int32_t path_of(const world *w, shot_kind kind, lob_projectile start, float spin, lob_leg *legs)
{
    const lob_bounce ball = {.restitution = GRENADE_RESTITUTION,
                             .friction = GRENADE_FRICTION,
                             .inertia = 0.5f,
                             .spin.z = spin,
                             .spin_drag = -logf(DAMPING)};
    const lob_dynamics dynamics = {.bounce = kind == GRENADE ? ball : (lob_bounce){0}, .tolerance = 0.02f};
    int32_t count = lob_predict(&start, &dynamics, &w->level, 5, legs, MOST_LEGS - 1).count;
    if (kind == GRENADE && count > 0) {
        legs[count] = lob_blast(lob_path_at(legs, count, start.lifetime).position, BLAST_RADIUS, start.lifetime);
        ++count;
    }
    return count;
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
    run_turret(w);
    run_guards(w);
}

lob_shot player_aim(const world *w, shot_kind kind, lob_vec3 cursor)
{
    const lob_launcher gun = launcher_for(w, kind);
    return lob_aim(&gun, &(lob_body){.position = cursor});
}
