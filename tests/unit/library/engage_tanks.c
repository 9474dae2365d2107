/* lob_engage among hills and on a turret, against a brute force and in a closed loop. */
#include "check.h"
#include "gunner.h"
#include "oracle.h"

enum { MOST_TICKS = 600, MOST_LEGS = 64 };

/* An enemy who drives round a circle, or straight on. */
typedef struct driver {
    lob_body start;
    real turn;
} driver;

static wide place_of(const void *context, real time)
{
    const driver *d = context;
    const wide velocity = widen(d->start.velocity);
    if (d->turn == 0) {
        return plus(widen(d->start.position), velocity, time);
    }
    const wide ahead = plus(widen(d->start.position), velocity, sinl(d->turn * time) / d->turn);
    return plus(ahead, cross((wide){0, 1, 0}, velocity), (1 - cosl(d->turn * time)) / d->turn);
}

typedef struct tally {
    int32_t calls, possible, found, soon, sweeps, most_sweeps, low_blocked;
} tally;

static void engage_among_hills(tank_scene *scene, tally *t)
{
    const lob_world world = world_of(scene);
    const driver enemy = {scene->enemy.body, 0};
    const lob_solution solution = lob_engage(&scene->weapon, &scene->enemy, 1, &world);
    const round_fired shot = round_of(&scene->weapon, &solution);
    const bool fires = solution.shot.status == LOB_OK;
    if (fires || solution.shot.status == LOB_BLOCKED) {
        assert_at_most(
            miss_of(&scene->weapon, loop_of(&scene->weapon), &solution, place_of(&enemy, solution.shot.time)), 0.005);
    }
    assert_true(!fires || stays_clear(scene, &shot, solution.shot.time));
    const real least = soonest_by_hand(scene, 0, place_of, &enemy, scene->weapon.launcher.arc != LOB_ARC_SOONEST);
    ++t->calls;
    t->possible += least > 0;
    t->found += least > 0 && fires;
    t->soon += least > 0 && fires && solution.shot.time <= 1.03L * least;
    t->sweeps += scene->land.sweeps;
    t->most_sweeps = scene->land.sweeps > t->most_sweeps ? scene->land.sweeps : t->most_sweeps;
    t->low_blocked +=
        !fires || solution.shot.time > 1.001f * lob_engage(&scene->weapon, &scene->enemy, 1, NULL).shot.time;
}

static tally hills_by(lob_arc arc, int32_t count)
{
    rng source = {11};
    tally t = {.calls = 0};
    while (t.calls < count) {
        tank_scene scene = any_tank_scene(&source, arc);
        scene.weapon.launcher.lifetime = arc == LOB_ARC_SOONEST ? 15 : 32;
        engage_among_hills(&scene, &t);
    }
    print_message(
        "arc %d: %d scenes, %d with the low arc barred; found %d of %d, %d within 3%%; %.1f sweeps, at most %d\n", arc,
        t.calls, t.low_blocked, t.found, t.possible, t.soon, (double)t.sweeps / t.calls, t.most_sweeps);
    assert_at_most(0.3 * t.calls, t.low_blocked);
    assert_at_most(t.possible - t.found, ceil(0.005 * t.possible));
    assert_at_most(t.most_sweeps, 200);
    assert_at_most(t.sweeps, 45 * t.calls);
    return t;
}

TEST(the_soonest_arc_clears_hills_buildings_and_an_ally)
{
    const tally t = hills_by(LOB_ARC_SOONEST, scenes(400));
    assert_at_most(0.98 * t.found, t.soon);
}

TEST(the_low_arc_gives_way_to_the_high) { hills_by(LOB_ARC_LOW, scenes(60)); }

/* The scene as the game holds it after a time. */
static tank_scene scene_after(const tank_scene *start, real time)
{
    tank_scene now = *start;
    lob_launcher *gun = &now.weapon.launcher;
    gun->position = shifted(gun->position, gun->velocity, time);
    gun->delay = RANGE_TICK;
    const lob_quat q = now.weapon.mount.rotation;
    const float sine = (float)sinl(now.weapon.mount.spin.y * time / 2);
    const float cosine = (float)cosl(now.weapon.mount.spin.y * time / 2);
    now.weapon.mount.rotation = (lob_quat){cosine * q.x + sine * q.z, cosine * q.y + sine * q.w,
                                           cosine * q.z - sine * q.x, cosine * q.w - sine * q.y};
    for (int32_t i = 0; i < TANK_SOLIDS; ++i) {
        now.solids[i].body.position = shifted(now.solids[i].body.position, now.solids[i].body.velocity, time);
    }
    return now;
}

static int32_t path_from(const driver *enemy, real time, lob_leg *legs)
{
    const wide velocity = times(minus(place_of(enemy, time + 1e-4L), place_of(enemy, time - 1e-4L)), 5e3L);
    const lob_projectile now = {.body = {.position = narrow(place_of(enemy, time)), .velocity = narrow(velocity)}};
    const lob_dynamics turning = {.turn = {0, (float)enemy->turn, 0}, .tolerance = 0.005f};
    const lob_prediction path = lob_predict(&now, &turning, NULL, 24, legs, MOST_LEGS);
    assert_int_equal(path.count, path.total);
    return path.count;
}

static float turn_towards(float angle, float wanted, float rate)
{
    return fabsf(wanted - angle) <= rate * RANGE_TICK * 1.001f ? wanted
                                                               : angle + copysignf(rate * RANGE_TICK, wanted - angle);
}

/* It fires along the barrel as that really lies, not as lob says. */
static void check_round(const tank_scene *start, const driver *enemy, const lob_solution *solution, real time,
                        bool in_hills)
{
    const lob_weapon *weapon = &start->weapon;
    const real speed = length(minus(widen(solution->shot.velocity), widen(weapon->launcher.velocity)));
    const round_fired shot = fire_at_angles(weapon, time, weapon->mount.yaw, weapon->mount.pitch, speed);
    const real flight = solution->shot.time - RANGE_TICK;
    assert_at_most(distance(flown(weapon, loop_of(weapon), &shot, flight, NULL), place_of(enemy, time + flight)), 0.02);
    assert_true(!in_hills || stays_clear(start, &shot, flight));
}

/* Ask, turn, step, fire. Returns the tick after which the first shot left, or 0. */
static int32_t fight(tank_scene scene, const driver *enemy, bool in_hills)
{
    lob_mount *mount = &scene.weapon.mount;
    int32_t first = 0;
    for (int32_t tick = 1; tick <= MOST_TICKS && (first == 0 || tick < first + 30); ++tick) {
        tank_scene now = scene_after(&scene, (tick - 1) * (real)RANGE_TICK);
        const lob_world world = world_of(&now);
        lob_leg legs[MOST_LEGS];
        const int32_t count = path_from(enemy, (tick - 1) * (real)RANGE_TICK, legs);
        const lob_solution solution = lob_engage(&now.weapon, legs, count, in_hills ? &world : NULL);
        assert_true(solution.shot.status > LOB_NONE && solution.shot.status != LOB_CUT_SHORT);
        assert_true(solution.pitch >= mount->pitch_min && solution.pitch <= mount->pitch_max);
        /* It never wraps, so a yaw that starts and ends within the limits crosses no forbidden sector. */
        assert_true(mount->yaw_max == 0 || (solution.yaw >= mount->yaw_min && solution.yaw <= mount->yaw_max));
        mount->yaw = turn_towards(mount->yaw, solution.yaw, mount->yaw_rate);
        mount->pitch = turn_towards(mount->pitch, solution.pitch, mount->pitch_rate);
        if (solution.shot.status == LOB_OK && solution.wait == 0) {
            first = first > 0 ? first : tick;
            if ((tick - first) % 5 == 0) {
                check_round(&scene, enemy, &solution, tick * (real)RANGE_TICK, in_hills);
            }
        }
    }
    return first;
}

/* The first tick by which the turret could have come round to a low arc; or 0. */
static int32_t earliest_tick(const tank_scene *scene, const driver *enemy)
{
    const lob_weapon *weapon = &scene->weapon;
    laid shot = {.speed = 0};
    real flight = distance(place_of(enemy, 0), widen(weapon->launcher.position)) / weapon->launcher.speed;
    for (int32_t tick = 1; tick <= MOST_TICKS; ++tick) {
        const real time = tick * (real)RANGE_TICK;
        do {
            shot = lay_by_hand(weapon, time, place_of(enemy, time + flight), flight, shot);
            flight *= shot.speed / weapon->launcher.speed;
        } while (fabsl(shot.speed / weapon->launcher.speed - 1) > 1e-4L);
        if (fits_mount(&weapon->mount, &shot) && fabsl(shot.yaw - weapon->mount.yaw) <= weapon->mount.yaw_rate * time &&
            fabsl(shot.pitch - weapon->mount.pitch) <= weapon->mount.pitch_rate * time) {
            return tick;
        }
    }
    return 0;
}

/* Whether the target stays on one side of a forbidden sector and within the pitch: else only a seer turns in time. */
static bool stays_in_view(const tank_scene *scene, const driver *enemy, int32_t ticks)
{
    lob_weapon quick = scene->weapon;
    quick.mount.yaw_rate = quick.mount.pitch_rate = 1e6f;
    for (int32_t tick = 0; tick <= ticks; tick += 20) {
        tank_scene then = *scene;
        then.weapon = quick;
        then = scene_after(&then, tick * (real)RANGE_TICK);
        const driver later = {
            {.position = narrow(place_of(enemy, tick * (real)RANGE_TICK)), .velocity = enemy->start.velocity}, 0};
        if (earliest_tick(&then, &later) != 1) {
            return false;
        }
    }
    return true;
}

TEST(a_turret_on_a_moving_hull_fires_as_soon_as_it_can_and_hits)
{
    rng source = {12};
    int32_t possible = 0;
    int32_t prompt = 0;
    for (int32_t i = 0; i < scenes(120); ++i) {
        tank_scene scene = any_tank_scene(&source, LOB_ARC_LOW);
        scene.weapon.mount = any_turret(&source);
        const driver enemy = {{.position = scene.enemy.body.position, .velocity = scaled(scene.enemy.body.velocity, 3)},
                              0};
        const int32_t earliest = earliest_tick(&scene, &enemy);
        const int32_t first = fight(scene, &enemy, false);
        const bool in_time = first > 0 && first <= 1.03 * earliest + 1;
        assert_true(earliest == 0 || in_time || !stays_in_view(&scene, &enemy, earliest));
        possible += earliest > 0;
        prompt += earliest > 0 && in_time;
    }
    print_message("%d of %d fired within 3%% and a tick of the earliest time\n", prompt, possible);
    assert_at_most(0.97 * possible, prompt);
}

TEST(all_of_it_together_at_a_turning_target)
{
    rng source = {13};
    int32_t possible = 0;
    int32_t fired = 0;
    for (int32_t i = 0; i < scenes(60); ++i) {
        tank_scene scene = any_tank_scene(&source, LOB_ARC_SOONEST);
        scene.weapon.mount = any_turret(&source);
        const driver enemy = {scene.enemy.body, uniform(&source, 0.1, 0.4) * (i % 2 == 0 ? 1.0f : -1.0f)};
        const bool has_a_shot = soonest_by_hand(&scene, 8, place_of, &enemy, false) > 0;
        const bool fires = fight(scene, &enemy, true) > 0;
        possible += has_a_shot;
        fired += has_a_shot && fires;
    }
    print_message("it fired in %d of the %d scenes that have a shot\n", fired, possible);
    assert_at_most(0.97 * possible, fired);
}

TEST(a_shot_at_a_forecast_meets_that_path)
{
    rng source = {14};
    for (int32_t i = 0; i < scenes(200); ++i) {
        lob_waypoint seen[75];
        const float range = uniform(&source, 10, 100);
        const float rhythm = uniform(&source, 3, 7);
        for (int32_t k = 0; k < COUNT_OF(seen); ++k) {
            seen[k] = (lob_waypoint){(float)(k - 74) / 30, {range, 0, 1.5f * sinf(rhythm * (float)(k + i) / 30)}};
        }
        lob_leg legs[MOST_LEGS];
        const int32_t count = lob_forecast(seen, COUNT_OF(seen), lob_v3(0, 0, 0), 5, legs, MOST_LEGS).count;
        const lob_weapon bow = {.launcher = {.speed = 45,
                                             .acceleration.y = -9.81f,
                                             .arc = i % 2 == 0 ? LOB_ARC_LOW : LOB_ARC_SLOWEST,
                                             .lifetime = 5}};
        const lob_solution solution = lob_engage(&bow, legs, count, NULL);
        assert_true(solution.shot.status == LOB_OK || solution.shot.time > legs[count - 1].delay);
        assert_at_most(solution.shot.status == LOB_OK
                           ? miss_of(&bow, NULL, &solution, on_legs(legs, count, solution.shot.time))
                           : 0,
                       0.001);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_soonest_arc_clears_hills_buildings_and_an_ally),
        cmocka_unit_test(the_low_arc_gives_way_to_the_high),
        cmocka_unit_test(a_turret_on_a_moving_hull_fires_as_soon_as_it_can_and_hits),
        cmocka_unit_test(all_of_it_together_at_a_turning_target),
        cmocka_unit_test(a_shot_at_a_forecast_meets_that_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
