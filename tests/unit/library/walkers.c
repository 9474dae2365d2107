/* Targets, allies and predicted bodies keep to the level. The judge is a game's character controller. */
#include "character.h"
#include "check.h"

enum { STEPS = 24, SNAPSHOTS = 45 };

typedef enum place_kind { WALL, CORNER, LEDGE, UP_STAIRS, DOWN_STAIRS, PLACE_KINDS } place_kind;

static const char *const names[] = {"along a wall", "into a corner", "off a ledge", "up stairs", "down stairs"};

typedef struct scene {
    lob_collider boxes[STEPS + 2];
    level level;
    lob_world world;
    character runner;
    lob_waypoint seen[SNAPSHOTS];
    lob_vec3 gun;
} scene;

static void add(scene *s, lob_collider box) { s->boxes[s->level.count++] = box; }

static void add_stairs(scene *s)
{
    for (int32_t k = 0; k < STEPS; ++k) {
        add(s, block(0.3f * (float)k, -1, -9, k + 1 < STEPS ? 0.3f * (float)(k + 1) : 90, 0.17f * (float)(k + 1), 9));
    }
}

static void open_scene(scene *s, int32_t index)
{
    s->level = (level){s->boxes, 0, 0, (overlap_rule)(index % 3)};
    add(s, block(-200, -1, -200, 200, 0, 200));
}

static void set_world(scene *s, bool by_sweep)
{
    s->world = by_sweep ? (lob_world){.sweep = sweep_level, .context = &s->level}
                        : (lob_world){.solids = s->boxes, .solid_count = s->level.count};
}

/* The runner has run for 1.5 s, and is about to meet the feature, or has just met it. The gun has a clear view. */
static void draw_scene(scene *s, place_kind kind, int32_t index, rng *source)
{
    open_scene(s, index);
    const real speed = uniform(source, 2, kind >= UP_STAIRS ? 4 : 8);
    const real angle = uniform(source, -1, 1) * (kind >= UP_STAIRS ? 0.5 : 1.2);
    const wide run = {speed * cosl(angle) * (kind == DOWN_STAIRS ? -1 : 1), 0, speed * sinl(angle)};
    const real lead = 1.5L + uniform(source, -0.35, 0.6);
    if (kind <= CORNER) {
        add(s, block(0, 0, -90, 1, 4, 90));
    }
    if (kind == CORNER) {
        add(s, run.z > 0 ? block(-9, 0, 2, 0, 4, 3) : block(-9, 0, -3, 0, 4, -2));
    } else if (kind == LEDGE) {
        add(s, block(-90, 0, -90, 0, uniform(source, 1, 4), 90));
    } else if (kind >= UP_STAIRS) {
        add_stairs(s);
    }
    const real start = kind == DOWN_STAIRS ? 0.3L * STEPS : kind == LEDGE ? 0 : -0.4L;
    s->runner = character_at(&s->level, start + (kind >= UP_STAIRS ? run.x * uniform(source, 0, 1) : 0) - run.x * lead,
                             -run.z * lead, run);
    s->runner.snaps = index % 2 == 0;
    for (int32_t tick = 0; tick <= 4 * (SNAPSHOTS - 1); ++tick) {
        step_character(&s->level, &s->runner);
        s->seen[(tick + 3) / 4] =
            (lob_waypoint){(float)((tick - 4 * (SNAPSHOTS - 1)) * CHARACTER_TICK), narrow(s->runner.position)};
    }
    const float side = run.z > 0 ? -1 : 1;
    const float range = uniform(source, 10, 25);
    s->gun = kind == LEDGE ? lob_v3(range, 7, side * 5) : lob_v3(-0.7f * range, 7, side * 0.7f * range);
    set_world(s, index % 4 != 3);
}

TEST(runners_are_hit_along_walls_off_ledges_and_on_stairs)
{
    for (int32_t k = 0; k < 2 * PLACE_KINDS; ++k) {
        const bool forecasts = k >= PLACE_KINDS;
        const int32_t count = scenes(200);
        rng source = {280};
        int32_t hits[2] = {0, 0};
        int32_t sweeps = 0;
        for (int32_t i = 0; i < count; ++i) {
            scene s;
            draw_scene(&s, (place_kind)(k % PLACE_KINDS), i, &source);
            const lob_weapon gun = {{.position = s.gun, .speed = 28}, .target_shape = person};
            lob_leg legs[LOB_FORECAST_MAX_LEGS] = {{body_of_character(&s.runner)}};
            const int32_t used =
                forecasts
                    ? lob_forecast(s.seen, SNAPSHOTS, lob_v3(0, -9.81f, 0), LOB_FOREVER, legs, COUNT_OF(legs)).count
                    : 1;
            const lob_shot shot = lob_engage(&gun, legs, used, &s.world).shot;
            const lob_shot plain = lob_intercept(s.gun, 28, narrow(s.runner.position), narrow(s.runner.velocity));
            hits[0] += shot.status == LOB_OK && shot_strikes(&s.level, &shot, s.runner, 2);
            hits[1] += shot_strikes(&s.level, &plain, s.runner, 2);
            sweeps += s.level.sweeps;
        }
        print_message("%-13s %s: %d of %d are hit, with %d sweeps a call; by a straight lead, %d\n",
                      names[k % PLACE_KINDS], forecasts ? "by a forecast" : "by one leg   ", hits[0], count,
                      sweeps * 4 / 3 / count, hits[1]);
        assert_at_most(floor(0.98 * count), hits[0]);
    }
}

TEST(no_shot_goes_through_an_ally_there)
{
    for (place_kind kind = WALL; kind < PLACE_KINDS; ++kind) {
        rng source = {281};
        int32_t crossing = 0;
        int32_t needless = 0;
        for (int32_t i = 0; i < scenes(300); ++i) {
            scene s;
            draw_scene(&s, kind, i, &source);
            character later = s.runner;
            const real time = distance(widen(s.gun), later.position) / 20;
            for (int32_t tick = 0; tick * CHARACTER_TICK < time; ++tick) {
                step_character(&s.level, &later);
            }
            const wide way = minus(plus(later.position, widen(in_cube(&source, 1.3)), 1), widen(s.gun));
            const lob_leg mark = {.body.position = narrow(plus(widen(s.gun), way, 1 + 0.7L / length(way)))};
            const lob_weapon gun = {{.position = s.gun, .speed = 20}};
            const lob_shot free = lob_engage(&gun, &mark, 1, &s.world).shot;
            s.world.allies = &(lob_collider){body_of_character(&s.runner), person};
            s.world.ally_count = 1;
            const lob_shot shot = lob_engage(&gun, &mark, 1, &s.world).shot;
            const bool crosses = free.status == LOB_OK && shot_strikes(&s.level, &free, s.runner, free.time);
            assert_true(!crosses || shot.status == LOB_BLOCKED);
            crossing += crosses;
            needless += free.status == LOB_OK && !crosses && shot.status != LOB_OK;
        }
        print_message("%-13s %d shots would strike the ally, and are held; so are %d that would pass\n", names[kind],
                      crossing, needless);
        assert_true(crossing > scenes(300) / 25 && needless <= 2 * crossing);
    }
}

TEST(a_wall_stops_a_runner_and_one_with_a_lifetime_walks_too)
{
    scene s;
    open_scene(&s, 0);
    add(&s, block(0, 0, 2.5f, 40, 4, 3));
    set_world(&s, true);
    lob_weapon gun = {{.position = {0, 1.6f, 0}, .speed = 28}, .target_shape = person};
    lob_leg runner = {{{20, 0.9f, 0}, {0, 0, 8}, {0, -9.81f, 0}}};
    lob_shot shot = lob_engage(&gun, &runner, 1, &s.world).shot;
    assert_int_equal(shot.status, LOB_OK);
    assert_vec(shot.point, 20, 0.9f, 2.1f, 0.03);
    gun.launcher = (lob_launcher){.position = {0, 2, 0}, .speed = 30};
    runner = (lob_leg){{{30, 0.9f, 0}, {0, 0, 3}, {0, -9.81f, 0}}, .lifetime = 5};
    shot = lob_engage(&gun, &runner, 1, &(lob_world){.ground_normal.y = 1}).shot;
    assert_int_equal(shot.status, LOB_OK);
    assert_vec(shot.point, 30, 0.9f, 3.02f, 0.01);
    runner.lifetime = 0.5f;
    assert_int_equal(lob_engage(&gun, &runner, 1, &(lob_world){.ground_normal.y = 1}).shot.status, LOB_TOO_LATE);
}

TEST(seen_from_above_a_target_without_gravity_slides_along_walls)
{
    const lob_collider wall = {{{20, 4, 0}}, {{30, 1, 0}}};
    const lob_world world = {.solids = &wall, .solid_count = 1, .plane_normal.z = 1};
    const lob_weapon gun = {{.speed = 20}, .target_shape.radius = 0.5f};
    lob_leg runner = {{{20, 0, 0}, {-3, 6, 0}}};
    const lob_shot shot = lob_engage(&gun, &runner, 1, &world).shot;
    assert_int_equal(shot.status, LOB_OK);
    assert_vec(shot.point, 20 - 3 * shot.time, 2.5f, 0, 0.02);
    runner.lifetime = 9; /* a shot, which goes its own way */
    assert_true(lob_engage(&gun, &runner, 1, &world).shot.point.y > 5);
}

TEST(a_forecast_keeps_its_own_heights_where_the_world_has_no_floor_for_it)
{
    lob_waypoint seen[SNAPSHOTS];
    for (int32_t i = 0; i < SNAPSHOTS; ++i) {
        const float time = (float)(i + 1 - SNAPSHOTS) / 30;
        seen[i] = (lob_waypoint){time, {20, 6, 4 * time}};
    }
    lob_leg legs[LOB_FORECAST_MAX_LEGS];
    int32_t count = lob_forecast(seen, SNAPSHOTS, lob_v3(0, -9.81f, 0), LOB_FOREVER, legs, COUNT_OF(legs)).count;
    count = lob_path_advance(legs, count, 0.25f).count;
    const lob_collider wall = block(10, 0, 3, 30, 20, 4);
    for (int32_t i = 0; i < 4; ++i) {
        const lob_weapon gun = {{.position.y = 2, .speed = 20},
                                .target_shape = i % 2 == 0 ? person : (lob_shape){.radius = 0}};
        const lob_shot shot =
            lob_engage(&gun, legs, count,
                       &(lob_world){.ground_normal.y = i < 2 ? 0 : 1, .solids = &wall, .solid_count = 1})
                .shot;
        assert_int_equal(shot.status, LOB_OK);
        assert_vec(shot.point, 20, 6, i % 2 == 0 ? 2.6f : 3, 0.1);
    }
}

TEST(a_predicted_character_takes_stairs_and_ends_at_a_wall)
{
    rng source = {282};
    for (int32_t i = 0; i < scenes(60); ++i) {
        scene s;
        open_scene(&s, i);
        add_stairs(&s);
        add(&s, block(12, 0, -9, 13, 9, 9));
        set_world(&s, i % 2 == 0);
        const float speed = uniform(&source, 1, 6);
        character c = character_at(&s.level, uniform(&source, -2, 5), 0, (wide){speed, 0, 0});
        lob_projectile ball = {body_of_character(&c), 0.4f};
        ball.body.position.y -= 0.5f;
        lob_leg legs[256];
        const lob_prediction path =
            lob_predict(&ball, &(lob_dynamics){.tolerance = 0.02f}, &s.world, 20, legs, COUNT_OF(legs));
        assert_true(path.status == LOB_OK && path.end.status == LOB_OK);
        assert_vec(path.end.position, 11.6f, 0.17f * STEPS + 0.4f, 0, 0.02);
        for (int32_t tick = 1; tick * CHARACTER_TICK < path.end.time; ++tick) {
            step_character(&s.level, &c);
            const lob_vec3 place = lob_path_at(legs, path.count, (float)(tick * CHARACTER_TICK)).position;
            assert_at_most(distance(widen(place), plus(c.position, (wide){0, 1, 0}, -0.5L)), 0.15);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runners_are_hit_along_walls_off_ledges_and_on_stairs),
        cmocka_unit_test(no_shot_goes_through_an_ally_there),
        cmocka_unit_test(a_wall_stops_a_runner_and_one_with_a_lifetime_walks_too),
        cmocka_unit_test(seen_from_above_a_target_without_gravity_slides_along_walls),
        cmocka_unit_test(a_forecast_keeps_its_own_heights_where_the_world_has_no_floor_for_it),
        cmocka_unit_test(a_predicted_character_takes_stairs_and_ends_at_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
