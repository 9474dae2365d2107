/* A thousand agents among ten thousand projectiles. The recipe to copy is think(): scan, notice, evade, commit. */
#include "flags.h"

#include <lob/lob.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SHOTS = 10000, AGENTS = 1000, NEARBY = 16, MEMORIES = 24, MOVES = 4, FRAMES = 300, WARM_UP = 60 };

typedef enum tactic { IGNORE, DODGE, EVADE } tactic;

typedef struct agent {
    lob_collider self;
    lob_vec3 patrol; /* its velocity when left in peace */
    lob_sighting memory[MEMORIES];
    lob_move move; /* what it is committed to while move.until > 0 */
} agent;

typedef struct world {
    lob_projectile shots[SHOTS];
    uint32_t ids[SHOTS];
    agent agents[AGENTS];
    int32_t hits, reversals;
} world;

static const float dt = 1.0f / 60;
static const float horizon = 1;
static const float edge = 250;
static const lob_agility agility = {.speed = 5, .reach = 2.5f, .margin = 0.1f, .plane_normal = {0, 0, 1}};

static lob_vec3 scaled(lob_vec3 v, float factor) { return lob_v3(v.x * factor, v.y * factor, v.z * factor); }

/* Scan and notice: the shots that come within its reach, and that it has had time to react to. */
static int32_t known_threats(const world *w, const lob_scan *scan, agent *a, lob_projectile *threats)
{
    /* These agents look all round. Give them a facing and a field of view, and shots from behind will hit. */
    const lob_senses senses = {.position = a->self.body.position, .range = 40, .reaction = 0.2f};
    const lob_collider here = {.body.position = senses.position, .shape = a->self.shape};
    static lob_scan_hit nearby[SHOTS]; /* room for all: those already within reach tie, so none may be left out */
    const lob_list found = lob_scan_query(scan, &here, agility.reach + agility.margin, 0, nearby, SHOTS);
    int32_t count = 0;
    lob_sightings_tick(a->memory, MEMORIES, dt);
    for (int32_t i = 0; i < found.count; ++i) {
        const lob_projectile *shot = &w->shots[nearby[i].index];
        const lob_awareness aware =
            lob_notice(&senses, a->memory, MEMORIES, w->ids[nearby[i].index], shot->body.position);
        if (aware.status == LOB_NO_ROOM || (aware.status == LOB_OK && aware.delay == 0)) {
            threats[count++] = *shot;
        }
    }
    return count;
}

/* The first of the offered moves that the game's walls allow. Here the only walls are the field's edges. */
static lob_move first_allowed(const agent *a, const lob_move *moves, int32_t count)
{
    for (int32_t i = 0; i < count; ++i) {
        const lob_vec3 way = scaled(moves[i].direction, moves[i].distance);
        if (fabsf(a->self.body.position.x + way.x) < edge && fabsf(a->self.body.position.y + way.y) < edge) {
            return moves[i];
        }
    }
    return (lob_move){0};
}

/* Commit and evade: keep a move for as long as it is safe, and plan only when it is not. */
static void think(agent *a, const lob_projectile *threats, int32_t count)
{
    const bool committed = a->move.until > 0;
    if (committed && lob_move_impact(&a->self, &agility, &a->move, threats, count, horizon).status == LOB_NONE) {
        return;
    }
    lob_collider intent = a->self;
    intent.body.velocity = a->patrol;
    lob_move moves[MOVES];
    lob_list offered = lob_evade(&intent, &agility, threats, count, horizon, moves, MOVES);
    if (offered.status == LOB_TRAPPED) { /* a close shave beats a hit */
        lob_agility desperate = agility;
        desperate.margin = 0;
        offered = lob_evade(&intent, &desperate, threats, count, horizon, moves, MOVES);
    }
    a->move = first_allowed(a, moves, offered.count);
}

/* For comparison: step aside from whichever shot would hit first, decided anew each frame. */
static void think_simply(agent *a, const lob_projectile *threats, int32_t count)
{
    lob_collider intent = {{.position = a->self.body.position, .velocity = a->patrol},
                           lob_sphere(a->self.shape.radius + agility.margin)};
    float soonest = horizon;
    for (int32_t i = 0; i < count; ++i) {
        const lob_sidestep step = lob_dodge(&threats[i], &intent, agility.plane_normal, soonest);
        if (step.status == LOB_OK) {
            soonest = step.time;
            a->move = (lob_move){LOB_OK, step.direction, agility.reach, dt};
        }
    }
}

/* Returns whether it turned back on itself. */
static bool steer(agent *a)
{
    const lob_vec3 before = a->self.body.velocity;
    const float stride = fminf(a->move.distance, agility.speed * dt);
    const lob_vec3 now = a->move.until > 0 ? scaled(a->move.direction, stride / dt) : a->patrol;
    a->self.body.velocity = now;
    a->move.distance -= stride;
    a->move.until -= dt;
    return before.x * now.x + before.y * now.y < -0.5f * hypotf(before.x, before.y) * hypotf(now.x, now.y);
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
    for (agent *a = w->agents; a < w->agents + AGENTS; ++a) {
        a->self = (lob_collider){anywhere(edge - 50, 1.5f), lob_sphere(0.4f)};
        a->patrol = a->self.body.velocity;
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
    for (agent *a = w->agents; a < w->agents + AGENTS; ++a) {
        a->self.body = lob_advance(&a->self.body, dt);
    }
}

/* Counts the shots that enter an agent during this frame. */
static void count_hits(world *w, void *memory)
{
    lob_scan scan;
    lob_scan_build(&scan, memory, lob_scan_size(SHOTS), w->shots, SHOTS, dt);
    for (const agent *a = w->agents; a < w->agents + AGENTS; ++a) {
        lob_scan_hit hits[NEARBY];
        const lob_list found = lob_scan_query(&scan, &a->self, 0, 0, hits, NEARBY);
        for (int32_t i = 0; i < found.count; ++i) {
            w->hits += hits[i].time > 0;
        }
    }
}

static void think_all(world *w, tactic plan, void *memory)
{
    lob_scan scan;
    lob_scan_build(&scan, memory, lob_scan_size(SHOTS), w->shots, SHOTS, horizon);
    for (agent *a = w->agents; a < w->agents + AGENTS; ++a) {
        static lob_projectile threats[SHOTS];
        const int32_t count = known_threats(w, &scan, a, threats);
        (plan == EVADE ? think : think_simply)(a, threats, count);
        w->reversals += steer(a);
    }
}

/* Returns the milliseconds of thinking in a frame. The first second is not scored: some shots start at point-blank. */
static double simulate(world *w, tactic plan, void *memory)
{
    clock_t thinking = 0;
    for (int32_t frame = -WARM_UP; frame < FRAMES; ++frame) {
        if (frame == 0) {
            w->hits = w->reversals = 0;
            thinking = 0;
        }
        if (plan != IGNORE) {
            thinking -= clock();
            think_all(w, plan, memory);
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
    const command program = {"swarm", "Compares no dodging, lob_dodge and lob_evade in a storm of projectiles.", "",
                             flags};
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
    const char *const names[] = {"no dodging", "lob_dodge", "lob_evade"};
    printf("%d agents among %d projectiles for %d s\n%-12s%8s%12s%14s\n", AGENTS, SHOTS, FRAMES / 60, "", "hits",
           "reversals", "ms a frame");
    for (tactic plan = IGNORE; plan <= EVADE; ++plan) {
        w = start;
        const double milliseconds = simulate(&w, plan, memory);
        printf("%-12s%8d%12d%14.2f\n", names[plan], w.hits, w.reversals, milliseconds);
    }
    free(memory);
    return EXIT_FOUND;
}
