/* The parts of a drill, in metres with y up. */
#ifndef TESTS_DRILLS_H
#define TESTS_DRILLS_H

#include "bot.h"

/* A capsule 1.8 high that stands on y = 0, at 60 Hz. */
static inline drill plain_drill(float acceleration)
{
    return (drill){.agent = {.self = {{.position = {0, 0.9f, 0}, .acceleration = {0, -9.81f, 0}},
                                      {{0, 0.5f, 0}, 0.4f, {0, 0, 0, 0}}},
                             .up = {0, 1, 0},
                             .speed = 5,
                             .acceleration = acceleration,
                             .margin = 0.1f},
                   .dt = 1.0f / 60,
                   .horizon = 2,
                   .duration = 1.6f};
}

/* It passes `point` after `time`. */
static inline void add_shot(drill *d, lob_vec3 point, lob_vec3 velocity, float time, float radius)
{
    d->shots[d->shot_count++] =
        (lob_projectile){.body = {.position = shifted(point, velocity, -time), .velocity = velocity}, .radius = radius};
}

static inline lob_vec3 level_vector(rng *source, double least, double most)
{
    const lob_vec3 v = of_length_between(source, least, most, true);
    return lob_v3(v.x, 0, v.y);
}

/* Level rockets: the first at the agent's course, and the rest round it. */
static inline void add_rockets(rng *source, drill *d, int32_t count)
{
    for (int32_t i = 0; i < count; ++i) {
        const float time = uniform(source, 0.25, 1.2);
        const lob_vec3 aside = level_vector(source, 0, i == 0 ? 0.3 : 1.5);
        const lob_vec3 velocity = level_vector(source, 15, 40);
        add_shot(d, shifted(shifted(d->agent.self.body.position, d->agent.self.body.velocity, time), aside, 1),
                 velocity, time, uniform(source, 0.1, 0.4));
    }
}

#endif
