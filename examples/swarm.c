/* A thousand agents with inertia among ten thousand projectiles. The recipe to copy is think(). */
#include "flags.h"

#include <lob/lob.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SHOTS = 10000, AGENTS = 1000, NEARBY = 16, FRAMES = 300, WARM_UP = 60 };

typedef struct world {
    lob_projectile shots[SHOTS];
    uint32_t ids[SHOTS];
    lob_agent agents[AGENTS];
    lob_mind minds[AGENTS];
    int32_t hits;
} world;

static const float dt = 1.0f / 60;
static const float horizon = 1;
static const float edge = 250;

/* The game's character controller: it changes the velocity towards the one asked for. */
static void control(lob_agent *agent, lob_vec3 asked)
{
    lob_vec3 *velocity = &agent->self.body.velocity;
    const float gap = hypotf(asked.x - velocity->x, asked.y - velocity->y);
    const float share = gap > agent->acceleration * dt ? agent->acceleration * dt / gap : 1;
    velocity->x += (asked.x - velocity->x) * share;
    velocity->y += (asked.y - velocity->y) * share;
}

static void think(world *w, void *memory)
{
    lob_scan scan;
    lob_scan_build(&scan, memory, lob_scan_size(SHOTS), w->shots, SHOTS, horizon);
    for (int32_t i = 0; i < AGENTS; ++i) {
        const lob_steering steering = lob_steer(&w->agents[i], &w->minds[i], &scan, w->ids, NULL, dt);
        control(&w->agents[i], steering.velocity);
    }
}

static float between(float low, float high)
{
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return low + (high - low) * (float)(state >> 8U) / 16777216.0f;
}

static lob_body anywhere(float within, float speed)
{
    const float x = between(-within, within);
    const float y = between(-within, within);
    const float heading = between(0, 6.2831853f);
    return (lob_body){.position = {x, y, 0}, .velocity = {speed * cosf(heading), speed * sinf(heading), 0}};
}

static void populate(world *w)
{
    for (uint32_t i = 0; i < SHOTS; ++i) {
        w->shots[i] = (lob_projectile){.body = anywhere(edge, between(10, 30)), .radius = 0.1f};
        w->ids[i] = i;
    }
    for (int32_t i = 0; i < AGENTS; ++i) {
        const lob_body body = anywhere(edge - 50, 1.5f);
        /* These look all round. Give them a facing and a field of view, and shots from behind will hit. */
        w->agents[i] = (lob_agent){.self = {body, lob_sphere(0.4f)},
                                   .wish = body.velocity,
                                   .up = {0, 0, 1},
                                   .speed = 5,
                                   .acceleration = 30,
                                   .reach = 2.5f,
                                   .margin = 0.1f,
                                   .range = 40,
                                   .reaction = 0.2f};
    }
}

/* A shot that leaves the field comes back on the far side, as a new one. */
static void move_all(world *w)
{
    for (int32_t i = 0; i < SHOTS; ++i) {
        lob_body *body = &w->shots[i].body;
        *body = lob_advance(body, dt);
        if (fabsf(body->position.x) > edge || fabsf(body->position.y) > edge) {
            body->position = lob_v3(remainderf(body->position.x, 2 * edge), remainderf(body->position.y, 2 * edge), 0);
            w->ids[i] += SHOTS;
        }
    }
    for (lob_agent *a = w->agents; a < w->agents + AGENTS; ++a) {
        a->self.body = lob_advance(&a->self.body, dt);
    }
}

/* Counts the shots that enter an agent during this frame. */
static void count_hits(world *w, void *memory)
{
    lob_scan scan;
    lob_scan_build(&scan, memory, lob_scan_size(SHOTS), w->shots, SHOTS, dt);
    for (const lob_agent *a = w->agents; a < w->agents + AGENTS; ++a) {
        lob_scan_hit hits[NEARBY];
        const lob_list found = lob_scan_query(&scan, &a->self, 0, 0, hits, NEARBY);
        for (int32_t i = 0; i < found.count; ++i) {
            w->hits += hits[i].time > 0;
        }
    }
}

/* Returns the milliseconds of thinking in a frame. The first second is not scored: some shots start at point-blank. */
static double simulate(world *w, bool dodges, void *memory)
{
    clock_t thinking = 0;
    for (int32_t frame = -WARM_UP; frame < FRAMES; ++frame) {
        if (frame == 0) {
            w->hits = 0;
            thinking = 0;
        }
        if (dodges) {
            thinking -= clock();
            think(w, memory);
            thinking += clock();
        }
        count_hits(w, memory);
        move_all(w);
    }
    return 1000.0 * (double)thinking / CLOCKS_PER_SEC / FRAMES;
}

int main(int argc, const char **argv)
{
    flag flags[] = {{0}};
    const command program = {
        "swarm", "Counts the hits that agents take in a storm of projectiles, with and without lob_steer.", "", flags};
    const int exit_code = read_flags(&program, argc, argv);
    if (exit_code != GO_ON) {
        return exit_code;
    }
    void *memory = malloc(lob_scan_size(SHOTS));
    if (memory == NULL) {
        return complain(&program, "malloc", "out of memory");
    }
    static world start;
    static world w;
    populate(&start);
    printf("%d agents among %d projectiles for %d s\n%-12s%8s%14s\n", AGENTS, SHOTS, FRAMES / 60, "", "hits",
           "ms a frame");
    for (int32_t dodges = 0; dodges <= 1; ++dodges) {
        w = start;
        const double milliseconds = simulate(&w, dodges, memory);
        printf("%-12s%8d%14.2f\n", dodges ? "lob_steer" : "no dodging", w.hits, milliseconds);
    }
    free(memory);
    return EXIT_FOUND;
}
