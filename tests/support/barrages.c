/* The fire that a runner has to cross, or to live in. */
#include "field.h"

#define TURN 6.283185307179586

const char *const crossing_names[CROSSING_KINDS] = {"mines", "cross traffic", "a head-on stream", "burning ground",
                                                    "ranks with a gap"};
const char *const hell_names[HELL_KINDS] = {"rain", "spirals", "rings", "fans", "crossfire", "a spiral in rain"};

/* The rates of these two hit a heedless runner 13 times. */
static double cross_traffic(field *f)
{
    const double x = uniform(&f->source, 2, 38);
    const double speed = uniform(&f->source, 6, 12);
    const double side = one_in(&f->source, 2) ? 1 : -1;
    fire(f, x, -25 * side, 0, speed * side, 0.2, 50 / speed);
    return 1 / 47.0;
}

static double head_on(field *f)
{
    const double z = uniform(&f->source, -12, 12);
    const double speed = uniform(&f->source, 6, 12);
    fire(f, 60, z, -speed, 0, 0.2, 70 / speed);
    return 1 / 20.7;
}

/* A rank 24 m wide, with one gap of 2 m, at most 2.5 m to either side. */
static double ranks(field *f)
{
    const double gap = uniform(&f->source, -2.5, 2.5);
    for (int32_t i = 0; i < 40; ++i) {
        fire(f, 60, gap + (i % 2 == 0 ? 1 : -1) * (1.2 + 0.3 * (i - i % 2)), -6, 0, 0.2, 11);
    }
    return 2.5;
}

void open_crossing(field *f, crossing_kind kind, uint64_t seed, float dt)
{
    emitter_fn *const emitters[CROSSING_KINDS] = {
        [CROSS_TRAFFIC] = cross_traffic, [HEAD_ON] = head_on, [RANKS] = ranks};
    const rival_tuning rivals[CROSSING_KINDS] = {{2, 0.05f, 2.46f, 0.32f, 3.98f},
                                                 {2.03f, 0.06f, 1.92f, 0.54f, 1.14f},
                                                 {4.7f, 0.1f, 0.84f, 0.84f, 2.79f},
                                                 {2.31f, 0.01f, 2.47f, 0.52f, 5.06f},
                                                 {1.74f, 0.19f, 1.46f, 0.52f, 2.97f}};
    open_field(f, seed);
    f->rival = rivals[kind];
    f->dt = dt;
    f->goal.x = 40;
    f->emitters[0] = emitters[kind];
    for (int32_t i = 0; kind == MINES && i < 60; ++i) {
        const double x = uniform(&f->source, 3, 37);
        const double z = uniform(&f->source, -6, 6);
        fire(f, x, z, 0, 0, uniform(&f->source, 0.3, 0.7), 0);
    }
    for (int32_t i = 0; kind == FIRES && i < 3; ++i) {
        const double x = uniform(&f->source, -1, 1) + 10.0 * (i + 1);
        const double z = uniform(&f->source, -2, 2);
        fire(f, x, z, 0, 0, uniform(&f->source, 1.5, 3), 0);
    }
    warm_up(f, kind == RANKS ? 7.5 : 10);
}

/* ---- Bullet hell ---- */

static void fire_at_angle(field *f, double x, double z, double angle, double speed)
{
    fire(f, x, z, speed * cos(angle), speed * sin(angle), 0.15, 0);
}

static double angle_to_runner(const field *f, double x, double z)
{
    return atan2(f->agent.self.body.position.z - z, f->agent.self.body.position.x - x);
}

static double rain(field *f)
{
    const double x = uniform(&f->source, -10, 10);
    const double angle = uniform(&f->source, -0.3, 0.3) - TURN / 4;
    fire_at_angle(f, x, 9.9, angle, uniform(&f->source, 3, 7));
    return f->emitters[1] != NULL ? 1 / 30.0 : 1 / 60.0;
}

/* Two emitters of three arms each, which turn opposite ways. */
static double spirals(field *f)
{
    const double jitter = uniform(&f->source, -0.02, 0.02);
    for (int32_t i = 0; i < (f->emitters[1] != NULL ? 3 : 6); ++i) {
        const double side = i < 3 ? 1 : -1;
        fire_at_angle(f, 5 * side, 6, side * 1.7 * f->time + jitter + i * TURN / 3, 4);
    }
    return 0.05;
}

static double rings(field *f)
{
    const double x = uniform(&f->source, -8, 8);
    const double phase = uniform(&f->source, 0, TURN);
    const double speed = uniform(&f->source, 3, 6);
    for (int32_t i = 0; i < 30; ++i) {
        fire_at_angle(f, x, 8, phase + i * TURN / 30, speed);
    }
    return 0.15;
}

static double fans(field *f)
{
    const double x = uniform(&f->source, -9, 9);
    const double speed = uniform(&f->source, 4, 8);
    for (int32_t i = -3; i <= 3; ++i) {
        fire_at_angle(f, x, 9.5, angle_to_runner(f, x, 9.5) + 0.16 * i, speed);
    }
    return 0.15;
}

/* From any wall, roughly at the runner. */
static double crossfire(field *f)
{
    const double along = uniform(&f->source, -9.5, 9.5);
    const int32_t wall = random_below(&f->source, 4);
    const double x = wall < 2 ? along : wall == 2 ? 9.9 : -9.9;
    const double z = wall >= 2 ? along : wall == 0 ? 9.9 : -9.9;
    const double angle = angle_to_runner(f, x, z) + uniform(&f->source, -0.5, 0.5);
    fire_at_angle(f, x, z, angle, uniform(&f->source, 4, 8));
    return 1 / 30.0;
}

void open_hell(field *f, hell_kind kind, uint64_t seed)
{
    emitter_fn *const emitters[HELL_KINDS] = {rain, spirals, rings, fans, crossfire, spirals};
    open_field(f, seed);
    f->rival = (rival_tuning){1.4f, 0.06f, 1.27f, 0.5f, 0.25f};
    f->half_side = 10;
    f->goal.x = uniform(&f->source, -3, 3);
    f->goal.z = uniform(&f->source, -5, -2);
    f->agent.self.body.position = f->goal;
    f->stops_at_goal = f->tells_distance = true;
    f->emitters[0] = emitters[kind];
    f->emitters[1] = kind == SPIRAL_IN_RAIN ? rain : NULL;
    warm_up(f, 0.5);
}
