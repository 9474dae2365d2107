/* lob_engage on a turret, in a closed loop, against a brute force over the ticks. */
#include "check.h"
#include "gunner.h"
#include "oracle.h"

enum { MOST_TICKS = 600, MOST_LEGS = 64 };

/* The brute force aims to 2 mm. A chance with less room than this, in radians, may be that error. */
#define LEAST_ROOM 5e-4f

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
    round_fired shot = fire_at_angles(weapon, time, weapon->mount.yaw, weapon->mount.pitch, speed);
    const real flight = solution->shot.time - RANGE_TICK;
    const wide place = place_of(enemy, time + flight);
    assert_at_most(distance(flown(weapon, loop_of(weapon), &shot, flight, NULL), place),
                   0.02 + (in_hills ? lift_onto_hills(start, place) : 0));
    /* A hull keeps its height, so it may have driven into a hill. A muzzle just under the surface counts as on it. */
    const real depth = height_of(&start->land, (double)shot.origin.x, (double)shot.origin.z) - shot.origin.y;
    const real allowed = 1.08L * weapon->dynamics.tolerance; /* straight down, on the steepest slope */
    shot.origin.y += depth > 0 && depth <= allowed ? 1.001L * depth : 0;
    assert_true(!in_hills || stays_clear(start, &shot, flight));
}

static void check_command(const lob_mount *mount, const lob_solution *solution)
{
    assert_true(solution->shot.status > LOB_NONE && solution->shot.status != LOB_CUT_SHORT);
    assert_true(solution->pitch >= mount->pitch_min && solution->pitch <= mount->pitch_max);
    /* It never wraps, so a yaw that starts and ends within the limits crosses no forbidden sector. */
    assert_true(mount->yaw_max == 0 || (solution->yaw >= mount->yaw_min && solution->yaw <= mount->yaw_max));
    if (solution->shot.status == LOB_OK) {
        assert_at_most(fabsf(solution->yaw - mount->yaw), mount->yaw_rate * (RANGE_TICK + solution->wait) + 2e-6L);
        assert_at_most(fabsf(solution->pitch - mount->pitch),
                       mount->pitch_rate * (RANGE_TICK + solution->wait) + 2e-6L);
    }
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
        check_command(mount, &solution);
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

/* From a flight that is too short, it climbs to the first that the speed allows. Returns false if there is none. */
static bool lay_low(const lob_weapon *weapon, const driver *enemy, real time, real *flight, laid *shot)
{
    for (int32_t i = 0; i < 60 && *flight < weapon->launcher.lifetime; ++i) {
        *shot = lay_by_hand(weapon, time, place_of(enemy, time + *flight), *flight, *shot);
        const real share = shot->speed / weapon->launcher.speed;
        if (fabsl(share - 1) <= 1e-4L) { /* too near the yaw axis, the barrel's offset leaves no shot at all */
            return shot->pitch < 1.5L || distance(flown(weapon, loop_of(weapon), &shot->shot, *flight, NULL),
                                                  place_of(enemy, time + *flight)) < 0.005L;
        }
        *flight *= share;
    }
    return false;
}

/* The first tick by which the turret could have come round to a low arc; or 0. */
static int32_t earliest_tick(const lob_weapon *weapon, const driver *enemy)
{
    lob_mount mount = weapon->mount;
    mount.yaw_min += mount.yaw_max != 0 ? LEAST_ROOM : 0;
    mount.yaw_max -= mount.yaw_max != 0 ? LEAST_ROOM : 0;
    mount.pitch_min += LEAST_ROOM;
    mount.pitch_max -= LEAST_ROOM;
    laid shot = {.speed = 0};
    real flight = 0;
    for (int32_t tick = 1; tick <= MOST_TICKS; ++tick) {
        const real time = tick * (real)RANGE_TICK;
        if (flight == 0) {
            shot.speed = 0;
            flight = 0.7L * distance(place_of(enemy, time), widen(weapon->launcher.position)) / weapon->launcher.speed;
        }
        if (!lay_low(weapon, enemy, time, &flight, &shot)) {
            flight = 0;
        } else if (fits_mount(&mount, &shot) && fabsl(shot.yaw - mount.yaw) + LEAST_ROOM <= mount.yaw_rate * time &&
                   fabsl(shot.pitch - mount.pitch) + LEAST_ROOM <= mount.pitch_rate * time) {
            return tick;
        }
    }
    return 0;
}

/* Changes a tank on a turret, and its enemy, into another kind of fight. */
typedef void staging(rng *source, lob_weapon *weapon, driver *enemy);

/* Returns whether there was a shot to be had. */
static bool check_prompt(rng *source, staging *stage)
{
    tank_scene scene = any_tank_scene(source, LOB_ARC_LOW);
    scene.weapon.mount = any_turret(source);
    driver enemy = {scene.enemy.body, 0};
    stage(source, &scene.weapon, &enemy);
    const int32_t earliest = earliest_tick(&scene.weapon, &enemy);
    const int32_t first = fight(scene, &enemy, false);
    if (earliest > 0) {
        assert_in_range(first, 1, 1.03 * earliest);
    }
    return earliest > 0;
}

static void assert_prompt(const char *name, uint64_t seed, int32_t count, staging *stage)
{
    rng source = {seed};
    int32_t possible = 0;
    for (int32_t i = 0; i < count; ++i) {
        possible += check_prompt(&source, stage);
    }
    print_message("%s: all %d that could fired within 3%% of the earliest time\n", name, possible);
    assert_at_most(0.2 * count, possible);
}

static void open_field(rng *source, lob_weapon *weapon, driver *enemy)
{
    (void)source;
    (void)weapon;
    enemy->start.velocity = scaled(enemy->start.velocity, 3);
}

TEST(a_turret_on_a_moving_hull_fires_as_soon_as_it_can_and_hits)
{
    assert_prompt("tanks", 12, scenes(120), open_field);
}

/* This puts lob's quick model furthest from the ticks. */
static void thicken_air(lob_weapon *weapon)
{
    weapon->launcher.speed = 400;
    weapon->dynamics.air_drag = 0.004f;
}

/* The soonest arc may only fire earlier. */
static void vary_gun(rng *source, lob_weapon *weapon)
{
    weapon->launcher.arc = one_in(source, 4) ? LOB_ARC_SOONEST : LOB_ARC_LOW;
    if (one_in(source, 4)) {
        thicken_air(weapon);
    } else if (one_in(source, 3)) {
        weapon->dynamics.air_drag = 0;
    }
}

static void narrow_arc(rng *source, lob_weapon *weapon, driver *enemy)
{
    vary_gun(source, weapon);
    open_field(source, weapon, enemy);
    lob_mount *mount = &weapon->mount;
    mount->yaw_max = uniform(source, 0.2, 3.1);
    mount->yaw_min = -mount->yaw_max;
    mount->yaw = uniform(source, mount->yaw_min, mount->yaw_max);
    mount->spin.y = uniform(source, -0.9, 0.9);
}

TEST(it_swings_round_early_for_a_target_in_a_forbidden_sector) { assert_prompt("sectors", 15, scenes(60), narrow_arc); }

/* It passes the gun, at a distance aside and a height above, within the next few seconds. */
static void pass_by(rng *source, const lob_weapon *weapon, real aside, real above, real speed, driver *enemy)
{
    const real bearing = uniform(source, -3.2, 3.2);
    const wide ahead = {cosl(bearing), 0, sinl(bearing)};
    const wide side = times(cross(ahead, (wide){0, 1, 0}), one_in(source, 2) ? aside : -aside);
    const wide nearest = plus(plus(widen(weapon->launcher.position), side, 1), (wide){0, 1, 0}, above);
    enemy->start.velocity = narrow(plus(widen(weapon->launcher.velocity), ahead, speed));
    enemy->start.position = narrow(plus(nearest, ahead, -speed * uniform(source, 0.3, 4)));
}

static void drive_by(rng *source, lob_weapon *weapon, driver *enemy)
{
    vary_gun(source, weapon);
    const real aside = uniform(source, 8, 30);
    pass_by(source, weapon, aside, 1, uniform(source, 15, 40), enemy);
    weapon->mount.yaw_rate = uniform(source, 0.2, 1);
}

TEST(it_catches_a_target_that_passes_faster_than_it_turns) { assert_prompt("drive-bys", 16, scenes(60), drive_by); }

static void fly_over(rng *source, lob_weapon *weapon, driver *enemy)
{
    vary_gun(source, weapon);
    const real aside = uniform(source, 0, 40);
    const real above = uniform(source, 30, 100);
    pass_by(source, weapon, aside, above, uniform(source, 25, 50), enemy);
    weapon->mount.pitch_max = uniform(source, 0.6, 1.5);
}

TEST(it_turns_to_where_an_aircraft_comes_down_from_overhead) { assert_prompt("aircraft", 17, scenes(60), fly_over); }

static void short_range(rng *source, lob_weapon *weapon, driver *enemy)
{
    vary_gun(source, weapon);
    const real aside = uniform(source, 10, 50);
    pass_by(source, weapon, aside, 1, uniform(source, 20, 45), enemy);
    weapon->launcher.lifetime = uniform(source, 0.15, 0.6);
    weapon->mount.yaw_rate = uniform(source, 0.3, 1);
}

TEST(it_is_ready_for_a_target_that_comes_into_range) { assert_prompt("short range", 18, scenes(60), short_range); }

/* The brute force does not know a target inside the barrel. */
static bool rams(const lob_launcher *gun, const driver *enemy)
{
    bool near = false;
    for (int32_t tick = 0; tick <= MOST_TICKS; ++tick) {
        const real time = tick * (real)RANGE_TICK;
        near = near || distance(place_of(enemy, time), plus(widen(gun->position), widen(gun->velocity), time)) < 6;
    }
    return near;
}

static void circling(rng *source, lob_weapon *weapon, driver *enemy)
{
    narrow_arc(source, weapon, enemy);
    do {
        const real aside = uniform(source, 15, 60);
        pass_by(source, weapon, aside, 1, uniform(source, 10, 25), enemy);
        enemy->turn = uniform(source, -0.3, 0.3);
    } while (rams(&weapon->launcher, enemy));
}

TEST(it_is_as_prompt_at_a_turning_target) { assert_prompt("turning", 19, scenes(60), circling); }

static void by_the_zenith(rng *source, lob_weapon *weapon, driver *enemy)
{
    const real aside = uniform(source, 2, 8);
    pass_by(source, weapon, aside, 60, uniform(source, 25, 50), enemy);
    weapon->mount.pitch_max = 1.55f;
    weapon->mount.pitch = uniform(source, 0.5, 1.5);
}

static void narrow_arc_in_thick_air(rng *source, lob_weapon *weapon, driver *enemy)
{
    narrow_arc(source, weapon, enemy);
    thicken_air(weapon);
}

TEST(openings_that_are_easy_to_overlook)
{
    assert_true(check_prompt(&(rng){10}, by_the_zenith));
    assert_true(check_prompt(&(rng){69}, by_the_zenith));
    assert_true(check_prompt(&(rng){1266}, narrow_arc));                             /* the quick model hides it */
    assert_true(check_prompt(&(rng){0x699de189e74316ebU}, narrow_arc_in_thick_air)); /* at the edge of range */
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
        const bool has_a_shot = soonest_by_hand(&scene, 8, &enemy, false) > 0;
        const bool fires = fight(scene, &enemy, true) > 0;
        possible += has_a_shot;
        fired += has_a_shot && fires;
    }
    print_message("it fired in %d of the %d scenes that have a shot\n", fired, possible);
    assert_at_most(possible, fired);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turret_on_a_moving_hull_fires_as_soon_as_it_can_and_hits),
        cmocka_unit_test(it_swings_round_early_for_a_target_in_a_forbidden_sector),
        cmocka_unit_test(it_catches_a_target_that_passes_faster_than_it_turns),
        cmocka_unit_test(it_turns_to_where_an_aircraft_comes_down_from_overhead),
        cmocka_unit_test(it_is_ready_for_a_target_that_comes_into_range),
        cmocka_unit_test(it_is_as_prompt_at_a_turning_target),
        cmocka_unit_test(openings_that_are_easy_to_overlook),
        cmocka_unit_test(all_of_it_together_at_a_turning_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
