/* A turret shoots at a runner: straight at it, then with lead, then with lead while the runner dodges. */
#include "picture.h"

#include <math.h>
#include <stdio.h>

enum { SHOTS = 20, TICKS = 120 };

typedef enum tactic { DIRECT, LEAD, LEAD_AND_DODGE } tactic;

static const float dt = 1.0f / 60;
static const float reaction = 0.25f;
static const float sidestep_speed = 3;
static const lob_vec3 up = {0, 1, 0};

static lob_vec3 moved(lob_vec3 from, lob_vec3 way, float amount)
{
    return lob_v3(from.x + way.x * amount, from.y + way.y * amount, from.z + way.z * amount);
}

/* The game's own physics. The turret's `physics` tells lob about this order. */
static void step(lob_body *body)
{
    body->velocity = moved(body->velocity, body->acceleration, dt);
    body->position = moved(body->position, body->velocity, dt);
}

static lob_projectile fire(const lob_body *runner, tactic plan, picture *log)
{
    const lob_launcher turret = {.position = {0, 1, 0},
                                 .speed = 22,
                                 .acceleration = {0, -9.81f, 0},
                                 .physics = lob_physics_loop(dt, LOB_STEP_ACCELERATE_DAMP_MOVE, 1),
                                 .radius = 0.15f};
    const lob_body as_if_standing = {.position = runner->position};
    const lob_shot shot = lob_aim(&turret, plan == DIRECT ? &as_if_standing : runner);
    const lob_projectile shell = lob_shot_projectile(&turret, &shot);
    if (log != NULL) {
        printf("  0.00 s  The runner is at (%.1f, %.1f). The turret leads it, and fires at (%.1f, %.1f).\n",
               runner->position.x, runner->position.z, shot.point.x, shot.point.z);
        draw_line(log, "direct aim", FAINT_INK, shot.origin, runner->position);
        draw_path(log, "led shot", SHOT_INK, &shell.body, 1.15f * shot.time);
        draw_path(log, "runner's course", TARGET_INK, runner, shot.time);
        draw_shape(log, NULL, TARGET_INK, runner->position, lob_sphere(0.4f));
        draw_shape(log, "meeting point", MEETING_INK, shot.point, lob_sphere(0.4f));
    }
    return shell;
}

static lob_sidestep react(const lob_projectile *shell, lob_collider runner, picture *log)
{
    runner.shape.radius += 0.3f; /* a margin, so that it does not cut things fine */
    const lob_sidestep sidestep = lob_dodge(shell, &runner, up, 2);
    if (log != NULL) {
        const lob_vec3 struck = lob_advance(&runner.body, sidestep.time).position;
        const lob_vec3 safe = moved(struck, sidestep.direction, sidestep.distance);
        printf("  %.2f s  The runner sees the shell %.2f s away, and steps %.2f m aside.\n", reaction, sidestep.time,
               sidestep.distance);
        draw_line(log, "sidestep", DODGE_INK, struck, safe);
        draw_shape(log, NULL, DODGE_INK, safe, lob_sphere(0.4f));
    }
    return sidestep;
}

/* One shot, tick by tick. Returns whether it hit. `log` may be NULL. */
static bool exchange(int32_t round, tactic plan, picture *log)
{
    const float heading = 1.3f + 2.4f * (float)round;
    lob_collider runner = {
        .body = {.position = {16 + 0.4f * (float)round, 1, -4}, .velocity = {4 * cosf(heading), 0, 4 * sinf(heading)}},
        .shape = lob_capsule(lob_v3(0, 0.5f, 0), 0.4f)};
    lob_projectile shell = fire(&runner.body, plan, log);
    lob_sidestep sidestep = {0};
    for (int32_t tick = 0; tick < TICKS && shell.body.position.y > 0; ++tick) {
        if (plan == LEAD_AND_DODGE && tick == (int32_t)(reaction / dt + 0.5f)) {
            sidestep = react(&shell, runner, log);
        }
        const float stride = fminf(sidestep.distance, sidestep_speed * dt);
        runner.body.position = moved(runner.body.position, sidestep.direction, stride);
        sidestep.distance -= stride;
        if (lob_impact(&shell, &runner, dt).status == LOB_OK) {
            return true;
        }
        step(&shell.body);
        step(&runner.body);
    }
    return false;
}

int main(int argc, const char **argv)
{
    const char *svg = NULL;
    flag flags[] = {{"--svg", "a file to draw the first exchange in", .file = &svg}, {0}};
    const command program = {"duel", "Steps a small fight between a turret and a runner.", "--svg duel.svg", flags};
    const int exit_code = read_flags(&program, argc, argv);
    if (exit_code != GO_ON) {
        return exit_code;
    }

    static picture scene = {.from_above_only = true};
    puts("One exchange:");
    puts(exchange(0, LEAD_AND_DODGE, &scene) ? "          The shell hits.\n" : "          The shell flies past.\n");

    const char *const names[] = {"direct aim", "lead", "lead, runner dodges"};
    for (tactic plan = DIRECT; plan <= LEAD_AND_DODGE; ++plan) {
        int32_t hits = 0;
        printf("%-21s", names[plan]);
        for (int32_t round = 0; round < SHOTS; ++round) {
            const bool hit = exchange(round, plan, NULL);
            putchar(hit ? 'X' : '.');
            hits += hit;
        }
        printf("  %2d of %d hit\n", hits, SHOTS);
    }
    return save_picture(&program, &scene, svg, EXIT_FOUND);
}
