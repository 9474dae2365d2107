#include "character.h"

#define RADIUS 0.4L
#define HALF_AXIS 0.5L
#define STEP 0.4L

const lob_shape person = {{0, 0.5f, 0}, 0.4f};

/* The height of its centre on the highest box that is no more than `above` over its feet; and how far beyond that box's
 * rim it is. */
static real standing_height(const level *world, wide centre, real above, real *beyond)
{
    real highest = -INFINITY;
    for (const lob_collider *box = world->solids; box < world->solids + world->count; ++box) {
        const wide offset = minus(centre, widen(box->body.position));
        const real out = hypotl(fmaxl(fabsl(offset.x) - box->shape.half_extents.x, 0),
                                fmaxl(fabsl(offset.z) - box->shape.half_extents.z, 0));
        const real top = (real)box->body.position.y + box->shape.half_extents.y;
        const real height = out < RADIUS ? top + sqrtl(RADIUS * RADIUS - out * out) + HALF_AXIS : -INFINITY;
        if (top <= centre.y - HALF_AXIS - RADIUS + above && height > highest) {
            highest = height;
            *beyond = out;
        }
    }
    return highest;
}

character character_at(const level *world, real x, real z, wide velocity)
{
    real beyond;
    return (character){{x, standing_height(world, (wide){x, 0, z}, INFINITY, &beyond), z}, velocity, true, false};
}

static void leave_walls(const level *world, character *c)
{
    for (const lob_collider *box = world->solids; box < world->solids + world->count; ++box) {
        const real feet = c->position.y - HALF_AXIS - RADIUS;
        wide offset = minus(c->position, widen(box->body.position));
        const bool is_beside = (real)box->body.position.y + box->shape.half_extents.y > feet + STEP &&
                               (real)box->body.position.y - box->shape.half_extents.y < feet + 2 * (HALF_AXIS + RADIUS);
        offset.y = 0;
        const real depth = RADIUS - shape_distance(&box->shape, offset);
        if (is_beside && depth > 0) {
            const wide normal = shape_normal(&box->shape, offset);
            c->position = plus(c->position, normal, depth);
            c->velocity = plus(c->velocity, normal, -fminl(dot(c->velocity, normal), 0));
        }
    }
}

void step_character(const level *world, character *c)
{
    c->velocity.y -= 9.81L * CHARACTER_TICK;
    c->position = plus(c->position, c->velocity, CHARACTER_TICK);
    leave_walls(world, c);
    real beyond = 0;
    const real floor = standing_height(world, c->position, STEP, &beyond);
    const real lower = standing_height(world, c->position, -RADIUS / 8, &(real){0});
    const bool holds_on = beyond < 0.7L * RADIUS && (c->snaps || beyond == 0);
    const bool has_a_step = c->position.y - fmaxl(lower, holds_on ? floor : -INFINITY) <= STEP;
    c->is_grounded = c->position.y <= floor || (c->is_grounded && has_a_step);
    c->position.y = c->is_grounded ? floor : c->position.y;
    c->velocity.y = c->is_grounded ? 0 : c->velocity.y;
}

lob_body body_of_character(const character *c)
{
    return (lob_body){narrow(c->position), narrow(c->velocity), {0, -9.81f, 0}};
}

bool shot_strikes(const level *world, const lob_shot *shot, character c, real duration)
{
    for (int32_t tick = 0; tick * CHARACTER_TICK < duration; ++tick) {
        const wide before = c.position;
        step_character(world, &c);
        for (int32_t part = 0; part < 4; ++part) {
            const wide place = plus(widen(shot->origin), widen(shot->velocity), (tick + part / 4.0L) * CHARACTER_TICK);
            if (shape_distance(&person, minus(place, plus(before, minus(c.position, before), part / 4.0L))) <= 0) {
                return true;
            }
            for (const lob_collider *box = world->solids; box < world->solids + world->count; ++box) {
                if (shape_distance(&box->shape, minus(place, widen(box->body.position))) < 0) {
                    return false;
                }
            }
        }
    }
    return false;
}
