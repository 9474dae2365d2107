/* What the arena looks like, and what lob foresees in it. */
#include "canvas.h"

#include <math.h>
#include <stdio.h>

#define NIGHT 0x14181fffU
#define STONE 0x39424effU
#define SAND 0x8a7b5cffU
#define CHALK 0xe8eaedffU
#define RED 0xef5b5bffU
#define BLUE 0x56a8f5ffU
#define GOLD 0xf5c542ffU
#define GREEN 0x58d68dffU
#define VIOLET 0xb48cf2ffU

static const uint32_t shot_colours[] = {[SHELL] = RED, [BULLET] = BLUE, [GRENADE] = GOLD};

static uint32_t faded(uint32_t colour, float share) { return (colour & ~0xffU) | (uint32_t)(255 * share); }

static lob_vec3 above(lob_vec3 place, float height) { return lob_v3(place.x, place.y + height, 0); }

static void draw_legs(const canvas *c, const lob_leg *legs, int32_t count, float until, uint32_t colour)
{
    for (const lob_leg *leg = legs; leg < legs + count && leg->delay < until; ++leg) {
        lob_waypoint points[48];
        const float duration = fminf(leg->lifetime > 0 ? leg->lifetime : INFINITY, until - leg->delay);
        const lob_list trace = lob_trace(&leg->body, duration, 0.02f, points, 48);
        for (int32_t i = 1; i < trace.count; ++i) {
            paint_line(c, points[i - 1].position, points[i].position, colour);
        }
    }
}

static void draw_path(const canvas *c, const world *w, shot_kind kind, lob_projectile start, float spin, float strength)
{
    lob_leg legs[MOST_LEGS];
    const int32_t count = path_of(w, kind, start, spin, legs);
    const uint32_t colour = faded(shot_colours[kind], strength);
    draw_legs(c, legs, count, kind == GRENADE ? start.lifetime : 5, colour);
    if (kind == GRENADE && count > 0) {
        paint_ring(c, legs[count - 1].body.position, BLAST_RADIUS, colour);
    }
}

static void draw_previews(const canvas *c, const world *w, lob_vec3 cursor)
{
    for (shot_kind kind = BULLET; kind <= GRENADE; ++kind) {
        lob_launcher gun = launcher_for(w, kind);
        const lob_shot aimed = player_aim(w, kind, cursor);
        gun.lifetime = kind == GRENADE ? FUSE : 0;
        draw_path(c, w, kind, lob_shot_projectile(&gun, &aimed), 0, 0.55f);
    }
    paint_ring(c, cursor, 0.2f, CHALK);
}

static void draw_shot(const canvas *c, const world *w, const shot *s)
{
    const lob_projectile projectile = projectile_of(w, s);
    paint_disc(c, projectile.body.position, projectile.radius, shot_colours[s->kind]);
    if (w->settings.show_plans) {
        draw_path(c, w, s->kind, projectile, (float)cpBodyGetAngularVelocity(s->body), 1);
    }
}

static const char *deed_of(const guard *g, const lob_agent *agent)
{
    if (g->actor.is_invulnerable) {
        return "roll";
    }
    if (g->steering.status <= LOB_NONE && agent->altitude == 0) {
        return "";
    }
    if (g->steering.status == LOB_TRAPPED) {
        return "trapped";
    }
    return agent->altitude > 0 ? "jump" : g->steering.crouch ? "crouch" : g->steering.velocity.x != 0 ? "run" : "wait";
}

static void draw_guard(const canvas *c, const world *w, const guard *g)
{
    const lob_agent agent = agent_of(w, g);
    const lob_vec3 centre = agent.self.body.position;
    const lob_vec3 head = above(centre, GUARD_HALF_AXIS - (g->steering.crouch ? agent.crouch : 0));
    const uint32_t verdict = g->steering.status == LOB_TRAPPED ? RED : GREEN;
    if (g->actor.is_invulnerable) {
        paint_disc(c, above(centre, -GUARD_RADIUS), GUARD_HALF_AXIS, faded(VIOLET, 0.6f));
    } else {
        paint_capsule(c, above(centre, -GUARD_HALF_AXIS), head, GUARD_RADIUS, g->actor.flash > 0 ? CHALK : VIOLET);
    }
    paint_text(c, to_screen(above(centre, 2.1f)), 0.5f, deed_of(g, &agent), verdict);
    if (w->settings.show_plans && g->steering.status > LOB_NONE) {
        lob_leg legs[MOST_LEGS];
        draw_legs(c, legs, lob_steer_path(&agent, &g->mind, legs, MOST_LEGS).count, FUSE, verdict);
    }
}

static void draw_turret(const canvas *c, const world *w)
{
    const lob_launcher gun = launcher_for(w, SHELL);
    const lob_solution *s = &w->turret.solution;
    const lob_vec3 muzzle = {gun.position.x + gun.barrel * cosf(w->turret.weapon.mount.yaw),
                             gun.position.y + gun.barrel * sinf(w->turret.weapon.mount.yaw), 0};
    const char *deed = s->shot.status == LOB_OK ? (s->wait > 0 ? "turning" : "on target") : "no shot";
    paint_capsule(c, gun.position, muzzle, 0.22f, RED);
    paint_disc(c, gun.position, 0.7f, RED);
    paint_text(c, to_screen(above(gun.position, -1.1f)), 0.5f, deed, CHALK);
    if (w->settings.show_plans && s->shot.status == LOB_OK) {
        const lob_projectile shell = lob_shot_projectile(&gun, &s->shot);
        draw_legs(c, &shell, 1, s->shot.time - s->wait, faded(RED, 0.45f));
    }
}

static void draw_panel(const canvas *c, const world *w)
{
    const int32_t top = SCREEN_HEIGHT - PANEL_HEIGHT;
    int32_t guard_hits = 0;
    for (int32_t i = 0; i < GUARDS; ++i) {
        guard_hits += w->guards[i].actor.hits;
    }
    char text[160];
    paint_text(c, (SDL_Point){12, top + 8}, 0, "WASD: fly     Left click: shoot     Right click: grenade     Esc: quit",
               CHALK);
    snprintf(text, sizeof text,
             "1/2: turret's skill %.1f     3/4: guards' reaction %.2f s     5/6: their margin %.1f m     P: plans %s",
             w->settings.skill, w->settings.reaction, w->settings.margin, w->settings.show_plans ? "on" : "off");
    paint_text(c, (SDL_Point){12, top + 29}, 0, text, CHALK);
    snprintf(text, sizeof text, "Shells that hit you: %d of %d     Hits on guards: %d", w->player.hits, w->turret.fired,
             guard_hits);
    paint_text(c, (SDL_Point){12, top + 50}, 0, text, GOLD);
}

void draw_world(const canvas *c, const world *w, lob_vec3 cursor)
{
    SDL_SetRenderDrawColor(c->renderer, 0, 0, 0, 255);
    SDL_RenderClear(c->renderer);
    paint_box(c, cpBBNew(0, 0, ARENA_WIDTH, ARENA_HEIGHT), NIGHT);
    draw_previews(c, w, cursor);
    if (w->blast_flash > 0) {
        paint_disc(c, w->blast, BLAST_RADIUS, faded(GOLD, 2 * w->blast_flash));
    }
    for (const shot *s = w->shots; s < w->shots + MOST_SHOTS; ++s) {
        if (s->kind != NO_SHOT) {
            draw_shot(c, w, s);
        }
    }
    for (const guard *g = w->guards; g < w->guards + GUARDS; ++g) {
        draw_guard(c, w, g);
    }
    for (const block *b = blocks; b < blocks + BLOCKS; ++b) {
        paint_box(c, b->box, b->is_sandbags ? faded(SAND, 0.8f) : STONE);
    }
    draw_turret(c, w);
    paint_disc(c, state_of(w->player.body).position, PLAYER_RADIUS, w->player.flash > 0 ? CHALK : BLUE);
    draw_panel(c, w);
    SDL_RenderPresent(c->renderer);
}
