/* The guide's dodges on foot, each run in a closed loop and seen from above. */
#include "trail.h"

enum { MINES = 24, BULLETS = 300 };

static lob_steering steer(const lob_agent *agent, lob_mind *mind, const lob_projectile *shots, int32_t count)
{
    static char memory[32768];
    lob_scan scan;
    lob_scan_build(&scan, memory, sizeof memory, shots, count, 1.5f);
    return lob_steer(agent, mind, &scan, NULL, NULL, TICK);
}

static void move_at(lob_agent *agent, lob_vec3 velocity)
{
    agent->self.body.velocity = velocity;
    agent->self.body = lob_advance(&agent->self.body, TICK);
}

void draw_minefield(picture *p)
{
    lob_projectile mines[MINES];
    for (int32_t i = 0; i < MINES; ++i) {
        mines[i] = (lob_projectile){.body.position = {4 + (float)i, 0, 5 * sinf(2.4f * (float)i)}, .radius = 0.9f};
        draw_shape(p, i == 0 ? "mines" : NULL, SHOT_INK, mines[i].body.position, lob_sphere(mines[i].radius));
    }
    const lob_vec3 goal = {31, 0, 0};
    lob_agent runner = {.self.shape.radius = 0.4f, .up = {0, 1, 0}, .speed = 5};
    lob_mind mind = {{0}};
    trail t = {.ticks = 0};
    for (lob_vec3 way = goal; extend(&t, runner.self.body.position) && length_of(way) > 0.5f;) {
        way = plus(goal, runner.self.body.position, -1);
        runner.wish = plus(lob_v3(0, 0, 0), way, 5 / length_of(way));
        move_at(&runner, steer(&runner, &mind, mines, MINES).velocity);
    }
    draw_trail(p, "runner", DODGE_INK, &t);
    draw_shape(p, "goal", MEETING_INK, goal, lob_sphere(0.5f));
}

void draw_bullet_hell(picture *p)
{
    lob_projectile bullets[BULLETS];
    lob_agent bot = {.self = {.body.position = {6, 0, 0}, .shape.radius = 0.4f}, .up = {0, 1, 0}, .speed = 5};
    lob_mind mind = {{0}};
    trail t = {.ticks = 0};
    for (int32_t frame = 0; frame < BULLETS && extend(&t, bot.self.body.position); ++frame) {
        const float angle = 2.17f * (float)frame;
        bullets[frame] = (lob_projectile){.body.velocity = {4 * cosf(angle), 0, 4 * sinf(angle)}, .radius = 0.15f};
        const lob_vec3 way = plus(lob_v3(6, 0, 0), bot.self.body.position, -1);
        bot.wish = plus(lob_v3(0, 0, 0), way, 2);
        bot.stop_distance = length_of(way);
        move_at(&bot, steer(&bot, &mind, bullets, frame + 1).velocity);
        for (int32_t i = 0; i <= frame; ++i) {
            bullets[i].body = lob_advance(&bullets[i].body, TICK);
        }
    }
    for (int32_t i = BULLETS - 1; i >= 0; --i) {
        const lob_vec3 place = bullets[i].body.position;
        if (fabsf(place.z) < 5 && fabsf(place.x) < 11) {
            draw_shape(p, i == BULLETS - 1 ? "bullets, after 5 s" : NULL, SHOT_INK, place, lob_sphere(0.15f));
        }
    }
    draw_trail(p, "bot", DODGE_INK, &t);
    draw_shape(p, NULL, DODGE_INK, bot.self.body.position, bot.self.shape);
    draw_shape(p, "its post", MEETING_INK, lob_v3(6, 0, 0), lob_sphere(0));
}

static void draw_escape(picture *p, const char *label, ink colour, const lob_agent *agent, const lob_projectile *blast)
{
    lob_mind mind = {{0}};
    lob_leg legs[24];
    steer(agent, &mind, blast, 1);
    const int32_t count = lob_steer_path(agent, &mind, legs, 24).count;
    draw_legs(p, label, colour, legs, count, blast->delay);
    draw_shape(p, NULL, colour, lob_path_at(legs, count, blast->delay).position, agent->self.shape);
}

void draw_roll(picture *p)
{
    const lob_projectile blast = lob_blast(lob_v3(-1, 0, 0), 4, 0.6f);
    lob_agent guard = {.self.shape.radius = 0.4f, .up = {0, 1, 0}, .speed = 5, .acceleration = 20};
    p->from_above_only = true;
    draw_shape(p, "the blast, in 0.6 s", SHOT_INK, blast.body.position, lob_sphere(blast.radius));
    draw_shape(p, NULL, SHOT_INK, blast.body.position, lob_sphere(0));
    draw_escape(p, "a guard who runs", FAINT_INK, &guard, &blast);
    guard.dash = (lob_dash){.speed = 9, .duration = 0.35f};
    draw_escape(p, "one who rolls", DODGE_INK, &guard, &blast);
    draw_shape(p, "where both stood", TARGET_INK, guard.self.body.position, guard.self.shape);
}
