#include "oracle.h"

enum { SAMPLES = 96, CLOSER_SAMPLES = 24, NARROWINGS = 70 };

static real coasted(real drag, real time) { return drag == 0 ? time : -expm1l(-drag * time) / drag; }

static real fallen(real drag, real time)
{
    const real y = drag * time;
    if (fabsl(y) < 1e-3L) {
        return time * time * (0.5L - y / 6 + y * y / 24 - y * y * y / 120 + y * y * y * y / 720);
    }
    return (time - coasted(drag, time)) / drag;
}

wide exact_position(const lob_body *body, real time)
{
    const wide coasting = plus(widen(body->position), widen(body->velocity), coasted(body->physics.drag, time));
    return plus(coasting, widen(body->acceleration), fallen(body->physics.drag, time));
}

wide exact_velocity(const lob_body *body, real time)
{
    const real drag = body->physics.drag;
    return plus(times(widen(body->velocity), expl(-drag * time)), widen(body->acceleration), coasted(drag, time));
}

real exact_size(const lob_body *body, real time)
{
    return length(widen(body->position)) + length(widen(body->velocity)) * fabsl(coasted(body->physics.drag, time)) +
           length(widen(body->acceleration)) * fallen(body->physics.drag, time);
}

wide rotate(lob_quat rotation, wide v)
{
    const wide axis = {rotation.x, rotation.y, rotation.z};
    const real norm = dot(axis, axis) + (real)rotation.w * rotation.w;
    return norm == 0 ? v : plus(v, cross(axis, plus(cross(axis, v), v, rotation.w)), 2 / norm);
}

real shape_distance(const lob_shape *shape, wide point)
{
    lob_quat inverse = shape->rotation;
    inverse.w = -inverse.w;
    const wide local = rotate(inverse, point);
    const wide beyond = minus((wide){fabsl(local.x), fabsl(local.y), fabsl(local.z)}, widen(shape->half_extents));
    const real outside =
        length((wide){beyond.x > 0 ? beyond.x : 0, beyond.y > 0 ? beyond.y : 0, beyond.z > 0 ? beyond.z : 0});
    return (outside > 0 ? outside : fmaxl(beyond.x, fmaxl(beyond.y, beyond.z))) - shape->radius;
}

real exact_gap(const lob_projectile *projectile, const lob_collider *collider, real time)
{
    const wide centre = exact_position(&projectile->body, projectile->delay > 0 ? time - projectile->delay : time);
    return shape_distance(&collider->shape, minus(centre, exact_position(&collider->body, time))) - projectile->radius;
}

static real bottom_of_dip(measure *value, const void *scene, real low, real high)
{
    const real golden = 0.3819660112501051L;
    real best = low + golden * (high - low);
    real least = value(scene, best);
    for (int32_t i = 0; i < NARROWINGS; ++i) {
        const bool right = high - best > best - low;
        const real trial = best + golden * ((right ? high : low) - best);
        const real there = value(scene, trial);
        if (there < least) {
            *(right ? &low : &high) = best;
            best = trial;
            least = there;
        } else {
            *(right ? &high : &low) = trial;
        }
    }
    return least;
}

typedef real dip_search(measure *value, const void *scene, real from, real until);

static real least_of_dips(measure *value, const void *scene, real from, real until, int32_t samples, dip_search *search)
{
    const real step = (until - from) / samples;
    real before = INFINITY;
    real here = value(scene, from);
    real least = here;
    for (int32_t i = 0; i <= samples; ++i) {
        const real time = from + i * step;
        const real after = i < samples ? value(scene, fminl(time + step, until)) : INFINITY;
        if (here < before && here <= after) {
            const real bottom = search(value, scene, fmaxl(time - 2 * step, from), fminl(time + 2 * step, until));
            least = fminl(least, fminl(here, bottom));
        }
        before = here;
        here = after;
    }
    return least;
}

/* A path that runs along a box has a dip at each end, and the first samples see the two as one. */
static real look_closer(measure *value, const void *scene, real from, real until)
{
    return least_of_dips(value, scene, from, until, CLOSER_SAMPLES, bottom_of_dip);
}

real least_over(measure *value, const void *scene, real from, real until)
{
    return least_of_dips(value, scene, from, until, SAMPLES, look_closer);
}

typedef struct encounter {
    const lob_projectile *projectile;
    const lob_collider *collider;
} encounter;

static real encounter_gap(const void *scene, real time)
{
    const encounter *both = scene;
    return exact_gap(both->projectile, both->collider, time);
}

real least_gap(const lob_projectile *projectile, const lob_collider *collider, real until)
{
    const encounter both = {projectile, collider};
    const real from = fmaxl(projectile->delay, 0);
    const real end = projectile->lifetime == 0 ? until : fminl(until, from + projectile->lifetime);
    return end < from ? INFINITY : least_over(encounter_gap, &both, from, end);
}

lob_shape any_shape(rng *source, double size, bool flat)
{
    const int32_t kind = random_below(source, 4);
    const float radius = uniform(source, 0.1 * size, 0.6 * size);
    if (kind < 2) {
        return kind == 0 ? lob_sphere(radius) : lob_capsule(of_length_between(source, 0, size, flat), radius);
    }
    const lob_vec3 corner = in_cube(source, size);
    lob_shape box =
        lob_box(lob_v3(fabsf(corner.x), fabsf(corner.y), flat ? 0 : fabsf(corner.z)), any_rotation(source, flat));
    box.radius = kind == 2 ? 0 : 0.5f * radius;
    return box;
}
