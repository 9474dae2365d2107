#include "draw.h"

#include <math.h>
#include <stdio.h>

enum {
    NIGHT = 0x14181f,
    STONE = 0x39424e,
    CHALK = 0xe8eaed,
    RED = 0xef5b5b,
    BLUE = 0x56a8f5,
    GOLD = 0xf5c542,
    GREEN = 0x58d68d,
    VIOLET = 0xb48cf2
};

static void use(SDL_Renderer *r, uint32_t colour, uint8_t opacity)
{
    SDL_SetRenderDrawColor(r, (uint8_t)(colour >> 16U), (uint8_t)(colour >> 8U), (uint8_t)colour, opacity);
}

static SDL_FPoint to_screen(lob_vec3 p)
{
    return (SDL_FPoint){p.x * PIXELS_PER_METRE, (ARENA_HEIGHT - p.y) * PIXELS_PER_METRE};
}

lob_vec3 from_screen(int32_t x, int32_t y)
{
    return lob_v3((float)x / PIXELS_PER_METRE, ARENA_HEIGHT - (float)y / PIXELS_PER_METRE, 0);
}

static lob_vec3 along(lob_vec3 from, lob_vec3 way, float amount)
{
    return lob_v3(from.x + way.x * amount, from.y + way.y * amount, 0);
}

static lob_vec3 bearing(float angle) { return lob_v3(cosf(angle), sinf(angle), 0); }

static void line(SDL_Renderer *r, lob_vec3 from, lob_vec3 to)
{
    SDL_RenderDrawLinesF(r, (SDL_FPoint[]){to_screen(from), to_screen(to)}, 2);
}

static void ring(SDL_Renderer *r, lob_vec3 centre, float radius)
{
    SDL_FPoint points[33];
    for (int32_t i = 0; i <= 32; ++i) {
        points[i] = to_screen(along(centre, bearing((float)i * 0.19634954f), radius));
    }
    SDL_RenderDrawLinesF(r, points, 33);
}

static void disc(SDL_Renderer *r, lob_vec3 centre, float radius)
{
    const SDL_FPoint middle = to_screen(centre);
    const float pixels = radius * PIXELS_PER_METRE;
    for (int32_t row = -(int32_t)pixels; row <= (int32_t)pixels; ++row) {
        const float half = sqrtf(pixels * pixels - (float)(row * row));
        SDL_RenderFillRectF(r, &(SDL_FRect){middle.x - half, floorf(middle.y) + (float)row, 2 * half, 1});
    }
}

/* Until `duration`, or the floor. */
static void path(SDL_Renderer *r, const lob_projectile *projectile, float duration)
{
    const lob_hit landing = lob_impact_plane(projectile, lob_v3(0, 0, 0), lob_v3(0, 1, 0), duration);
    lob_waypoint points[48];
    const lob_list trace =
        lob_trace(&projectile->body, landing.status == LOB_OK ? landing.time : duration, 0.03f, points, 48);
    for (int32_t i = 1; i < trace.count; ++i) {
        line(r, points[i - 1].position, points[i].position);
    }
}

static void draw_previews(SDL_Renderer *r, const world *w, lob_vec3 cursor)
{
    for (shot_kind kind = BULLET; kind <= GRENADE; ++kind) {
        const lob_launcher gun = launcher_for(w, kind);
        const lob_shot aimed = player_aim(w, kind, cursor);
        const lob_projectile projectile = lob_shot_projectile(&gun, &aimed);
        use(r, kind == BULLET ? BLUE : GOLD, 110);
        path(r, &projectile, aimed.time);
        ring(r, lob_advance(&projectile.body, aimed.time).position, kind == BULLET ? 0.3f : BLAST_RADIUS);
    }
}

static void draw_shot(SDL_Renderer *r, const world *w, const shot *s)
{
    static const uint32_t colours[] = {0, RED, BLUE, GOLD};
    const lob_projectile projectile = projectile_of(w, s);
    use(r, colours[s->kind], 255);
    disc(r, projectile.body.position, projectile.radius);
    if (w->settings.show_plans) {
        use(r, colours[s->kind], 170);
        path(r, &projectile, s->kind == GRENADE ? s->fuse : 3);
        if (s->kind != BULLET) {
            ring(r, s->kind == SHELL ? s->meeting : lob_advance(&projectile.body, s->fuse).position,
                 s->kind == SHELL ? BALL_RADIUS : BLAST_RADIUS);
        }
    }
}

static void draw_ball(SDL_Renderer *r, const ball *b, uint32_t colour)
{
    use(r, b->flash > 0 ? CHALK : colour, 255);
    disc(r, collider_of(b).body.position, BALL_RADIUS);
}

static void draw_guard(SDL_Renderer *r, const world *w, const guard *g)
{
    const lob_senses senses = senses_of(w, g);
    const SDL_FPoint head = to_screen(senses.position);
    draw_ball(r, &g->ball, VIOLET);
    draw_text(r, (int32_t)head.x - 4, (int32_t)head.y - 32, g->alarmed ? "!" : "");
    if (!w->settings.show_plans) {
        return;
    }
    use(r, VIOLET, 120);
    for (int32_t side = -1; side <= 1; side += 2) {
        const float angle = atan2f(senses.facing.y, senses.facing.x) + (float)side * senses.field_of_view / 2;
        line(r, senses.position, along(senses.position, bearing(angle), 1.6f));
    }
    if (g->move.until > 0) {
        const lob_vec3 goal = along(senses.position, g->move.direction, g->move.distance);
        use(r, g->move.status == LOB_OK ? GREEN : RED, 255);
        line(r, senses.position, goal);
        ring(r, goal, BALL_RADIUS + w->settings.margin);
    }
}

static void draw_scenery(SDL_Renderer *r, const world *w)
{
    const SDL_FPoint corner = to_screen(lob_v3((float)pillar.l, (float)pillar.t, 0));
    const lob_launcher cannon = launcher_for(w, SHELL);
    use(r, STONE, 255);
    SDL_RenderFillRectF(r, &(SDL_FRect){corner.x, corner.y, (float)(pillar.r - pillar.l) * PIXELS_PER_METRE,
                                        (float)(pillar.t - pillar.b) * PIXELS_PER_METRE});
    use(r, RED, 255);
    disc(r, cannon.position, 0.8f);
    for (int32_t i = 0; i <= 16; ++i) {
        disc(r, along(cannon.position, w->cannon_direction, cannon.barrel * (float)i / 16), 0.3f);
    }
}

static void draw_panel(SDL_Renderer *r, const world *w)
{
    const int32_t top = SCREEN_HEIGHT - PANEL_HEIGHT;
    int32_t guard_hits = 0;
    for (int32_t i = 0; i < GUARDS; ++i) {
        guard_hits += w->guards[i].ball.hits;
    }
    char text[128];
    use(r, STONE, 255);
    SDL_RenderFillRect(r, &(SDL_Rect){0, top, SCREEN_WIDTH, PANEL_HEIGHT});
    use(r, CHALK, 255);
    draw_text(r, 12, top + 8, "WASD: MOVE   LEFT CLICK: SHOOT   RIGHT CLICK: GRENADE   ESC: QUIT");
    snprintf(text, sizeof text, "1/2: SKILL %.1f   3/4: REACTION %.2f S   5/6: MARGIN %.1f M   P: PLANS %s",
             w->settings.skill, w->settings.reaction, w->settings.margin, w->settings.show_plans ? "ON" : "OFF");
    draw_text(r, 12, top + 30, text);
    use(r, GOLD, 255);
    snprintf(text, sizeof text, "SHELLS THAT HIT YOU: %d/%d   HITS ON GUARDS: %d", w->player.hits, w->shells_fired,
             guard_hits);
    draw_text(r, 12, top + 52, text);
}

void draw_world(SDL_Renderer *renderer, const world *w, lob_vec3 cursor)
{
    use(renderer, NIGHT, 255);
    SDL_RenderClear(renderer);
    draw_scenery(renderer, w);
    draw_previews(renderer, w, cursor);
    if (w->blast_flash > 0) {
        use(renderer, GOLD, (uint8_t)(600 * w->blast_flash));
        disc(renderer, w->blast, BLAST_RADIUS);
    }
    for (const shot *s = w->shots; s < w->shots + MOST_SHOTS; ++s) {
        if (s->kind != NO_SHOT) {
            draw_shot(renderer, w, s);
        }
    }
    for (const guard *g = w->guards; g < w->guards + GUARDS; ++g) {
        draw_guard(renderer, w, g);
    }
    draw_ball(renderer, &w->player, BLUE);
    draw_panel(renderer, w);
    SDL_RenderPresent(renderer);
}
