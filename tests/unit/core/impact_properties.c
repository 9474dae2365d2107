/* The promise of lob_impact, against brute force in long double. */
#include "check.h"
#include "oracle.h"

#include <lob/core.h>

typedef struct scene {
    lob_projectile shot;
    lob_collider target;
    float horizon;
} scene;

static real scene_size(const scene *s, real time)
{
    const real flight = time - s->shot.delay;
    const real while_waiting = length(exact_velocity(&s->shot.body, flight)) * s->shot.delay;
    return exact_size(&s->shot.body, flight) + while_waiting + exact_size(&s->target.body, time) +
           length(widen(s->target.shape.half_extents)) + s->target.shape.radius + s->shot.radius;
}

/* Returns whether it hit. */
static bool check_promise(const scene *s)
{
    const lob_hit hit = lob_impact(&s->shot, &s->target, s->horizon);
    assert_in_range(hit.status, LOB_NONE, LOB_OK);
    const real clear_until = hit.status == LOB_OK ? hit.time : s->horizon;
    const real size = scene_size(s, fmaxl(clear_until, s->shot.delay));
    if (hit.status == LOB_NONE || hit.time > s->shot.delay) {
        assert_at_most(-least_gap(&s->shot, &s->target, clear_until), 0x1p-58L * size);
    }
    if (hit.status == LOB_OK) {
        assert_at_most(exact_gap(&s->shot, &s->target, hit.time), 0x1p-20L * size);
        assert_at_most(distance(widen(hit.position), exact_position(&s->shot.body, (real)hit.time - s->shot.delay)),
                       0x1p-20L * size);
        assert_near(length(widen(hit.normal)), 1, 2e-7);
    }
    return hit.status == LOB_OK;
}

static lob_body any_motion(rng *source, double speed, bool flat)
{
    lob_body body = {.velocity = of_length_between(source, 0, speed, flat)};
    if (!one_in(source, 3)) {
        body.acceleration = one_in(source, 2) ? lob_v3(0, -10, 0) : of_length_between(source, 0, 20, flat);
    }
    body.physics = lob_physics_drag(one_in(source, 2) ? 0 : log_uniform(source, 1e-4, 2));
    return body;
}

static scene any_scene(rng *source, bool flat)
{
    scene s = {.target.body = any_motion(source, 10, flat)};
    s.target.shape = any_shape(source, 2, flat);
    s.shot.body = any_motion(source, one_in(source, 4) ? 300 : 30, flat);
    s.shot.radius = one_in(source, 2) ? 0 : uniform(source, 0, 0.5);
    s.shot.delay = one_in(source, 4) ? uniform(source, 0, 1) : 0;
    s.shot.lifetime = one_in(source, 8) ? uniform(source, 0, 4) : 0;
    s.horizon = uniform(source, 2, 6);
    return s;
}

/* Starts the shot so that after `flight` it has this state, relative to the target. */
static void arrange(scene *s, real flight, wide offset, wide velocity)
{
    const real time = flight + s->shot.delay;
    lob_body then = s->shot.body;
    then.position = narrow(plus(exact_position(&s->target.body, time), offset, 1));
    then.velocity = narrow(plus(exact_velocity(&s->target.body, time), velocity, 1));
    s->shot.body.position = narrow(exact_position(&then, -flight));
    s->shot.body.velocity = narrow(exact_velocity(&then, -flight));
}

static scene near_shot(rng *source)
{
    const bool flat = one_in(source, 3);
    scene s = any_scene(source, flat);
    const wide offset = widen(of_length_between(source, 0, 2.5, flat));
    arrange(&s, uniform(source, 0, 2), offset, widen(s.shot.body.velocity));
    return s;
}

/* Tangent to a face, an edge or a corner, and a hair inside or outside. One that hugs also bends with the surface. */
static scene graze(rng *source, bool hug)
{
    scene s = any_scene(source, false);
    const lob_shape *shape = &s.target.shape;
    const lob_vec3 e = shape->half_extents;
    const wide probe = widen(of_length(source, 4, false));
    const wide foot = {fminl(fmaxl(probe.x, -e.x), e.x), fminl(fmaxl(probe.y, -e.y), e.y),
                       fminl(fmaxl(probe.z, -e.z), e.z)};
    const wide normal = unit(minus(probe, foot));
    const wide tangent = unit(cross(normal, widen(of_length(source, 1, false))));
    const real radius = shape->radius + s.shot.radius;
    const real hair = log_uniform(source, 1e-9, 1e-3);
    const real speed = uniform(source, 0.1, hug ? 5 : 60);
    if (hug) {
        const wide round = {foot.x != probe.x ? tangent.x : 0, foot.y != probe.y ? tangent.y : 0,
                            foot.z != probe.z ? tangent.z : 0};
        const real pull = radius > 0 ? dot(round, round) * speed * speed / radius : 0;
        s.shot.body.acceleration =
            narrow(plus(widen(s.target.body.acceleration), rotate(shape->rotation, normal), -pull));
        s.shot.body.physics = lob_physics_drag(s.target.body.physics.drag * (one_in(source, 2) ? 1 : 1.001f));
    }
    const wide offset = rotate(shape->rotation, plus(foot, normal, radius + (one_in(source, 2) ? hair : -hair)));
    arrange(&s, uniform(source, 0, hug ? 0.5 : 2), offset, times(rotate(shape->rotation, tangent), speed));
    return s;
}

static void expect_hits_and_misses(int32_t hits, int32_t count)
{
    assert_in_range(hits, count / 10, count - count / 10);
}

TEST(near_shots)
{
    rng source = {6};
    int32_t hits = 0;
    for (int32_t i = 0; i < scenes(6000); ++i) {
        const scene s = near_shot(&source);
        hits += check_promise(&s);
    }
    expect_hits_and_misses(hits, scenes(6000));
}

TEST(grazes_and_paths_that_hug_the_shape)
{
    rng source = {7};
    int32_t hits = 0;
    for (int32_t i = 0; i < scenes(8000); ++i) {
        const scene s = graze(&source, i % 2 == 0);
        hits += check_promise(&s);
    }
    expect_hits_and_misses(hits, scenes(8000));
}

static lob_vec3 on_lattice(rng *source, double half)
{
    const lob_vec3 v = in_cube(source, half);
    return lob_v3(roundf(v.x), roundf(v.y), roundf(v.z));
}

/* Small integers make the touch exact: a point meets a point, a segment's end, or a sharp corner. */
TEST(exact_touches_without_any_radius)
{
    rng source = {8};
    for (int32_t i = 0; i < scenes(20000); ++i) {
        const lob_vec3 corner = on_lattice(&source, i % 2);
        scene s = {.target.shape.half_extents = {fabsf(corner.x), fabsf(corner.y), fabsf(corner.z)}};
        s.shot.body.acceleration = on_lattice(&source, i % 3 * 5);
        s.target.body.velocity = on_lattice(&source, 4);
        const real flight = (1 + random_below(&source, 32)) / 8.0L;
        arrange(&s, flight, widen(corner), widen(on_lattice(&source, i % 5 * 10)));
        s.horizon = i % 7 == 0 ? (float)flight : LOB_FOREVER;
        const lob_hit hit = lob_impact(&s.shot, &s.target, s.horizon);
        assert_int_equal(hit.status, LOB_OK);
        assert_at_most(hit.time, flight);
        assert_at_most(exact_gap(&s.shot, &s.target, hit.time), 0x1p-20L * scene_size(&s, hit.time));
    }
}

static void restate(lob_body *body, lob_quat turn, wide origin, real metre, real second)
{
    body->position = narrow(times(plus(origin, rotate(turn, widen(body->position)), 1), metre));
    body->velocity = narrow(times(rotate(turn, widen(body->velocity)), metre / second));
    body->acceleration = narrow(times(rotate(turn, widen(body->acceleration)), metre / second / second));
    body->physics = lob_physics_drag((float)(body->physics.drag / second));
}

static lob_quat compose(lob_quat a, lob_quat b)
{
    const wide u = {a.x, a.y, a.z};
    const wide v = {b.x, b.y, b.z};
    const lob_vec3 axis = narrow(plus(plus(cross(u, v), u, b.w), v, a.w));
    return b.w == 0 ? a : (lob_quat){axis.x, axis.y, axis.z, (float)((real)a.w * b.w - dot(u, v))};
}

static scene restated(scene s, rng *source)
{
    const lob_quat turn = any_rotation(source, false);
    const wide origin = widen(in_cube(source, 1000));
    const float metre = log_uniform(source, 1e-12, 1e12);
    const float second = log_uniform(source, 1e-8, 1e8);
    restate(&s.shot.body, turn, origin, metre, second);
    restate(&s.target.body, turn, origin, metre, second);
    s.target.shape = (lob_shape){scaled(s.target.shape.half_extents, metre), s.target.shape.radius * metre,
                                 compose(turn, s.target.shape.rotation)};
    s.shot = (lob_projectile){s.shot.body, s.shot.radius * metre, s.shot.delay * second, s.shot.lifetime * second, 0};
    s.horizon *= second;
    return s;
}

TEST(the_same_scene_in_other_units_axes_and_places)
{
    rng source = {9};
    for (int32_t i = 0; i < scenes(3000); ++i) {
        const scene s = near_shot(&source);
        const scene other = restated(s, &source);
        const bool hit = lob_impact(&s.shot, &s.target, s.horizon).status == LOB_OK;
        if (check_promise(&other) != hit) {
            assert_near(least_gap(&s.shot, &s.target, s.horizon), 0, 2e-3);
        }
    }
}

TEST(an_endless_horizon_changes_no_hit)
{
    rng source = {10};
    for (int32_t i = 0; i < scenes(20000); ++i) {
        const scene s = i % 2 == 0 ? near_shot(&source) : graze(&source, i % 4 == 1);
        const lob_hit endless = lob_impact(&s.shot, &s.target, LOB_FOREVER);
        if (endless.status == LOB_OK) {
            assert_at_most(exact_gap(&s.shot, &s.target, endless.time), 0x1p-20L * scene_size(&s, endless.time));
        } else if (lob_impact(&s.shot, &s.target, s.horizon).status == LOB_OK) {
            assert_at_most(-least_gap(&s.shot, &s.target, s.horizon), 0);
        }
    }
}

TEST(the_normal_and_velocity_are_those_at_contact)
{
    rng source = {11};
    for (int32_t i = 0; i < scenes(10000); ++i) {
        scene s = near_shot(&source);
        s.shot.radius += 0.2f;
        const lob_hit hit = lob_impact(&s.shot, &s.target, s.horizon);
        if (hit.status == LOB_OK && hit.time > s.shot.delay) {
            const wide offset = minus(widen(hit.position), exact_position(&s.target.body, hit.time));
            const wide velocity =
                minus(exact_velocity(&s.shot.body, hit.time - s.shot.delay), exact_velocity(&s.target.body, hit.time));
            assert_near(shape_distance(&s.target.shape, plus(offset, widen(hit.normal), 1)), s.shot.radius + 1, 1e-3);
            assert_at_most(distance(widen(hit.velocity), velocity), 1e-3);
        }
    }
}

typedef struct ground {
    lob_projectile shot;
    lob_vec3 point, normal;
} ground;

static real height(const void *context, real time)
{
    const ground *g = context;
    return dot(minus(exact_position(&g->shot.body, time), widen(g->point)), unit(widen(g->normal))) - g->shot.radius;
}

TEST(any_plane)
{
    rng source = {12};
    int32_t hits = 0;
    for (int32_t i = 0; i < scenes(5000); ++i) {
        ground g = {.shot = {.body = any_motion(&source, 30, false), .radius = i % 2 == 0 ? 0 : 0.3f}};
        g.normal = in_cube(&source, 5);
        g.point = scaled(g.normal, -log_uniform(&source, 1e-3, 10));
        const lob_hit hit = lob_impact_plane(&g.shot, g.point, g.normal, 5);
        if (hit.status == LOB_NONE || hit.time > 0) {
            assert_at_most(-least_over(height, &g, 0, hit.status == LOB_OK ? hit.time : 5), 0);
        }
        if (hit.status == LOB_OK) {
            assert_at_most(height(&g, hit.time),
                           0x1p-20L * (exact_size(&g.shot.body, hit.time) + length(widen(g.point))));
            ++hits;
        }
    }
    expect_hits_and_misses(hits, scenes(5000));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(near_shots),
        cmocka_unit_test(grazes_and_paths_that_hug_the_shape),
        cmocka_unit_test(exact_touches_without_any_radius),
        cmocka_unit_test(the_same_scene_in_other_units_axes_and_places),
        cmocka_unit_test(an_endless_horizon_changes_no_hit),
        cmocka_unit_test(the_normal_and_velocity_are_those_at_contact),
        cmocka_unit_test(any_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
