/* lob_engage with the game's own force, a turn, and a motor that burns out. The target is put where a known shot
 * arrives, and lob's shot is flown by small steps. */
#include "check.h"
#include "engaging.h"
#include "oracle.h"
#include "powered.h"

/* The context is the spin, scaled so that its cross product with the velocity is the lift. */
static void magnus(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity, lob_vec3 *out)
{
    (void)position;
    *out = narrow(times(cross(widen(*(const lob_vec3 *)context), widen(*velocity)), expl(-0.05L * time)));
}

/* The context is GM, of a planet at the origin. */
static void planet(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity, lob_vec3 *out)
{
    (void)time;
    (void)velocity;
    *out = scaled(*position, -*(const real *)context / powl(length(widen(*position)), 3));
}

typedef struct trial {
    lob_weapon weapon;
    lob_vec3 spin, direction, target_velocity;
    real pull, flight;
    lob_collider ground;
} trial;

typedef void draw_fn(rng *source, trial *t);

static lob_vec3 any_heading(rng *source, double lowest, double highest)
{
    const float pitch = uniform(source, lowest, highest);
    const lob_vec3 level = of_length(source, cosf(pitch), true);
    return lob_v3(level.x, sinf(pitch), level.y);
}

static void spinning_ball(rng *source, trial *t)
{
    t->spin = of_length_between(source, 0.02, 0.3, false);
    t->weapon = (lob_weapon){.launcher = {.speed = uniform(source, 20, 70), .acceleration = gravity},
                             .dynamics = {.air_drag = 0.005f, .force = magnus, .context = &t->spin}};
    t->direction = any_heading(source, 0, 0.6);
    t->flight = uniform(source, 0.3, 3);
    t->target_velocity = of_length_between(source, 0, 5, false);
}

static void curling_ball(rng *source, trial *t)
{
    spinning_ball(source, t);
    t->weapon.dynamics = (lob_dynamics){.turn = of_length_between(source, 0.05, 0.8, false)};
}

static void rocket(rng *source, trial *t)
{
    t->weapon = (lob_weapon){.launcher = {.speed = uniform(source, 0, 40), .acceleration = gravity, .lifetime = 15},
                             .dynamics.air_drag = 0.0004f};
    t->weapon.dynamics.burn = (float)(10 + random_below(source, 110)) / 60;
    *(one_in(source, 3) ? &t->weapon.dynamics.drive : &t->weapon.launcher.thrust) = uniform(source, 60, 250);
    t->weapon.launcher.speed += t->weapon.dynamics.drive > 0 ? 20 : 0;
    t->direction = any_heading(source, 0, 0.7);
    t->flight = uniform(source, 0.5, 8);
    t->target_velocity = of_length_between(source, 0, 10, false);
}

/* 400 km above the Earth. */
static void in_orbit(rng *source, trial *t)
{
    t->pull = 3.986e14L;
    t->weapon = (lob_weapon){.launcher = {{6.771e6f, 0, 0}, 1000, .velocity = {0, 0, 7672.6f}, .inherit = 1},
                             .dynamics = {.force = planet, .context = &t->pull}};
    t->direction = of_length(source, 1, false);
    t->flight = uniform(source, 5, 70);
    t->target_velocity = shifted(t->weapon.launcher.velocity, of_length(source, 50, false), 1);
}

static void on_a_small_planet(rng *source, trial *t)
{
    t->pull = 9.81L * 400;
    t->weapon = (lob_weapon){.launcher = {{0, 21, 0}, uniform(source, 8, 15)},
                             .dynamics = {.force = planet, .context = &t->pull}};
    t->ground.shape.radius = 20;
    t->direction = any_heading(source, 0.05, 1.3);
    t->flight = uniform(source, 1, 9);
}

static lob_leg target_of(rng *source, draw_fn *draw, const engine *model, trial *t)
{
    for (;;) {
        *t = (trial){.flight = 0};
        draw(source, t);
        t->weapon.launcher.physics = model != NULL ? physics_of(model) : t->weapon.launcher.physics;
        const lob_launcher *gun = &t->weapon.launcher;
        const lob_shot known = {.direction = t->direction,
                                .origin = gun->position,
                                .velocity = shifted(gun->velocity, t->direction, gun->speed)};
        real lowest;
        const wide end = fly_shot(&t->weapon, model, &known, t->flight, &lowest).position;
        if (t->ground.shape.radius == 0 || (lowest > 20.3 && length(end) < 24)) {
            return (lob_leg){.body = {narrow(plus(end, widen(t->target_velocity), -t->flight)), t->target_velocity}};
        }
    }
}

/* The fraction of the scenes with a shot. Each shot passes within `slack` of the way, and clear of the ground. */
static real hits_in(draw_fn *draw, real slack, const char *name)
{
    rng source = {240};
    const int32_t count = scenes(100);
    int32_t hits = 0;
    real worst = 0;
    for (int32_t i = 0; i < count; ++i) {
        const engine ticks = {.kind = PHYSX, .dt = 1.0f / 60, .substeps = 1};
        const engine *model = i % 3 == 0 ? &ticks : NULL;
        trial t;
        const lob_leg target = target_of(&source, draw, model, &t);
        const lob_world world = {.solids = &t.ground, .solid_count = t.ground.shape.radius > 0};
        const lob_shot shot = lob_engage(&t.weapon, &target, 1, &world).shot;
        if (shot.status == LOB_OK) {
            real lowest;
            const wide end = fly_shot(&t.weapon, model, &shot, shot.time, &lowest).position;
            const real miss = distance(end, exact_position(&target.body, shot.time));
            assert_at_most(miss, slack * distance(end, widen(shot.origin)) + 1e-3);
            assert_at_most(t.ground.shape.radius, lowest);
            worst = fmaxl(worst, miss);
            ++hits;
        }
    }
    print_message("%s: %d of %d hit, at worst %.4Lf m off\n", name, hits, count, worst);
    return (real)hits / count;
}

TEST(lift_from_spin) { assert_true(hits_in(spinning_ball, 1e-4, "spin") == 1); }

TEST(a_turn) { assert_true(hits_in(curling_ball, 1e-4, "turn") == 1); }

TEST(a_motor_that_burns_out) { assert_true(hits_in(rocket, 1e-4, "burn") == 1); }

TEST(an_orbit) { assert_true(hits_in(in_orbit, 1e-5, "orbit") == 1); }

TEST(round_a_small_planet) { assert_at_most(0.98, hits_in(on_a_small_planet, 1e-3, "planet")); }

TEST(a_rocket_that_burns_out_has_a_range)
{
    const lob_weapon weapon = {.launcher = {.speed = 30, .acceleration = gravity, .thrust = 200, .lifetime = 15},
                               .dynamics = {.air_drag = 0.0004f, .burn = 2}};
    real low = 0;
    real high = 0.7;
    wide end;
    for (int32_t i = 0; i < 20; ++i) { /* the shot that lands as its lifetime ends */
        const real pitch = (low + high) / 2;
        const lob_vec3 direction = narrow((wide){cosl(pitch), sinl(pitch), 0});
        const lob_shot shot = {.direction = direction, .velocity = scaled(direction, 30)};
        end = fly_shot(&weapon, NULL, &shot, 15, NULL).position;
        *(end.y < 0 ? &low : &high) = pitch;
    }
    assert_int_equal(engage_one(&weapon, at((float)end.x - 5, 0, 0), NULL).shot.status, LOB_OK);
    assert_int_equal(engage_one(&weapon, at((float)end.x + 5, 0, 0), NULL).shot.status, LOB_TOO_LATE);
    assert_int_equal(engage_one(&weapon, at(8000, 0, 0), NULL).shot.status, LOB_OUT_OF_REACH);
}

TEST(a_golf_ball_is_predicted_with_its_lift)
{
    lob_vec3 spin = {0, 0, 0.2f};
    const lob_weapon club = {.launcher = {.speed = 70, .acceleration = gravity},
                             .dynamics = {.air_drag = 0.005f, .force = magnus, .context = &spin}};
    const lob_shot shot = lob_aim_along(&club.launcher, lob_v3(1, 0.2f, 0));
    const lob_projectile ball = lob_shot_projectile(&club.launcher, &shot);
    const lob_hit landing = lob_predict(&ball, &club.dynamics, &(lob_world){.ground_normal.y = 1}, 20, NULL, 0).end;
    assert_int_equal(landing.status, LOB_OK);
    assert_at_most(180, landing.position.x);
    assert_at_most(distance(fly_shot(&club, NULL, &shot, landing.time, NULL).position, widen(landing.position)), 0.03);
}

/* Kepler: at a fraction q of the orbital speed squared, a shot at pitch p covers 2 atan(q sin p cos p / (1 - q cos^2
 * p)) of the circle. */
TEST(a_quarter_of_the_way_round_is_a_lob)
{
    real pull = 9.81L * 400;
    const lob_weapon gun = {.launcher = {{0, 20.5f, 0}, 13}, .dynamics = {.force = planet, .context = &pull}};
    const lob_collider ground = {.shape.radius = 20};
    const lob_shot shot = engage_one(&gun, at(20.5f, 0, 0), &(lob_world){.solids = &ground, .solid_count = 1}).shot;
    assert_int_equal(shot.status, LOB_OK);
    const real q = 13 * 13 * 20.5L / pull;
    const wide d = widen(shot.direction);
    assert_near(2 * atan2l(q * d.x * d.y, 1 - q * d.x * d.x), 90 * DEGREE, 1e-3);
}

static void late_nan(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity, lob_vec3 *out)
{
    (void)position;
    (void)velocity;
    out->y = time > 0.2f ? *(const float *)context : 0;
}

TEST(a_force_that_is_not_finite_is_a_status)
{
    float answers[] = {NAN, INFINITY};
    for (int32_t i = 0; i < 4; ++i) {
        const lob_weapon gun = {.launcher = {.speed = 30, .acceleration = gravity},
                                .dynamics = {.dt = i < 2 ? 0 : 0.02f, .force = late_nan, .context = &answers[i % 2]}};
        assert_refused(engage_one(&gun, at(40, 0, 0), NULL).shot, LOB_NOT_FINITE);
        const lob_projectile ball = {.body.velocity = {30, 0, 0}};
        assert_int_equal(lob_predict(&ball, &gun.dynamics, NULL, 2, NULL, 0).status, LOB_NOT_FINITE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lift_from_spin),
        cmocka_unit_test(a_turn),
        cmocka_unit_test(a_motor_that_burns_out),
        cmocka_unit_test(an_orbit),
        cmocka_unit_test(round_a_small_planet),
        cmocka_unit_test(a_rocket_that_burns_out_has_a_range),
        cmocka_unit_test(a_golf_ball_is_predicted_with_its_lift),
        cmocka_unit_test(a_quarter_of_the_way_round_is_a_lob),
        cmocka_unit_test(a_force_that_is_not_finite_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
