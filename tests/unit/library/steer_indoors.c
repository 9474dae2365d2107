/* Dodging among walls that lob knows only by the game's sweep. */
#include "check.h"
#include "drills.h"

static lob_steering first_steering(const lob_agent *agent, lob_mind *mind, lob_projectile shot, const lob_world *world,
                                   float dt)
{
    char memory[4096];
    lob_scan scan;
    lob_scan_build(&scan, memory, sizeof memory, &shot, 1, 1.5f);
    return lob_steer(agent, mind, &scan, NULL, world, dt);
}

TEST(it_runs_along_a_corridor_and_then_into_a_doorway)
{
    rng source = {278};
    int32_t hits = 0;
    for (int32_t i = 0; i < scenes(40); ++i) {
        drill d = plain_drill(30);
        d.agent.self = (lob_collider){.shape = lob_sphere(0.4f)};
        d.agent.margin = 0;
        d.horizon = 1.5f;
        d.duration = 2;
        d.by_sweep = i % 4 != 3;
        const float side = one_in(&source, 2) ? 1 : -1;
        const float door = uniform(&source, 2, 3) * (i % 2 == 0 ? 1.0f : -1.0f);
        d.walls[d.wall_count++] = block(-60, -3, -1.5f * side - 0.5f, 60, 3, -1.5f * side + 0.5f);
        d.walls[d.wall_count++] = block(-60, -3, 3 * side - 2, door - 0.75f, 3, 3 * side + 2);
        d.walls[d.wall_count++] = block(door + 0.75f, -3, 3 * side - 2, 60, 3, 3 * side + 2);
        add_shot(&d, lob_v3(0, 0, 0), lob_v3(-20, 0, 0), 1.4f, 0.8f);
        const outcome o = run_drill(&d);
        hits += o.hit;
        assert_true(!o.hit_when_safe && !o.hit_a_wall);
    }
    assert_int_equal(hits, 0);
}

TEST(a_cube_runs_along_a_corridor_that_is_narrower_than_its_diagonal)
{
    rng source = {279};
    for (int32_t i = 0; i < scenes(40); ++i) {
        drill d = plain_drill(30);
        d.agent.self =
            (lob_collider){.body.position.z = uniform(&source, -0.07, 0.07), .shape.half_extents = {0.4f, 0.4f, 0.4f}};
        d.by_sweep = i % 4 != 3;
        d.overlaps = (overlap_rule)(i % 3);
        d.walls[d.wall_count++] = block(-60, -3, 0.5f, 60, 3, 2);
        d.walls[d.wall_count++] = block(-60, -3, -2, 60, 3, -0.5f);
        d.shots[d.shot_count++] =
            lob_blast(shifted(d.agent.self.body.position, level_vector(&source, 0, 0.3), 1), 1.5f, 1);
        const outcome o = run_drill(&d);
        assert_true(!o.hit && !o.was_trapped);
        assert_at_most(fabsl(o.end.z), 0.1);
    }
}

TEST(a_blast_on_a_wall_is_not_stopped_by_that_wall)
{
    const lob_collider wall = {{{10.5f, 0, 0}}, {{0.5f, 6, 30}}};
    lob_agent agent = plain_drill(30).agent;
    agent.self.body.position = lob_v3(9, 0.9f, 1.5f);
    for (int32_t i = 0; i < 9; ++i) {
        level walls = {&wall, 1, 0, (overlap_rule)(i % 3)};
        const lob_world world = {.ground_normal.y = 1, .stops_blasts = 1, .sweep = sweep_level, .context = &walls};
        const lob_projectile rocket = {{{-11, 1, 0}, {20, 0, 0}}, i < 6 ? 0 : 0.05f, .blast = 3};
        agent.self.body.position.x = i < 3 ? 9 : 9.59f;
        assert_int_equal(first_steering(&agent, &(lob_mind){{0}}, rocket, &world, 1.0f / 60).status, LOB_OK);
        agent.self.body.position.x = 11.6f;
        assert_int_equal(first_steering(&agent, &(lob_mind){{0}}, rocket, &world, 1.0f / 60).status, LOB_NONE);
    }
}

/* Balls as wide as its diagonal start in both walls, and many casts then give no normal. */
TEST(a_cube_runs_out_of_a_corner)
{
    rng source = {281};
    for (int32_t i = 0; i < scenes(30); ++i) {
        drill d = plain_drill(30);
        d.agent.self = (lob_collider){.shape.half_extents = {0.4f, 0.4f, 0.4f}};
        d.by_sweep = true;
        d.overlaps = (overlap_rule)(i % 3);
        d.walls[d.wall_count++] = block(-60, -3, -2, 60, 3, -0.405f);
        d.walls[d.wall_count++] = block(-2, -3, -60, -0.405f, 3, 60);
        d.walls[d.wall_count++] = block(1.5f, -3, -1, 2, 3, 0);
        d.walls[d.wall_count++] = block(-1, -3, 1.5f, 0, 3, 2);
        d.shots[d.shot_count++] = lob_blast(level_vector(&source, 0, 0.2), 1.5f, 0.6f);
        assert_false(run_drill(&d).hit);
    }
}

/* Quake's blasts, for one, reach a player if they can see any corner of its box. */
TEST(cover_must_hide_the_whole_body)
{
    const lob_collider wall = block(-1.1f, 0, -9, -1, 3, 0);
    const lob_world world = {.ground_normal.y = 1, .solids = &wall, .solid_count = 1, .stops_blasts = 1};
    const lob_projectile blast = lob_blast(lob_v3(-3, 0.9f, 0), 9, 0.5f);
    lob_agent agent = plain_drill(30).agent;
    for (int32_t is_hidden = 0; is_hidden <= 1; ++is_hidden) {
        lob_mind mind = {{0}};
        agent.self.body.position.z = 0.5f; /* where it sees the blast */
        first_steering(&agent, &mind, blast, &world, 1.0f / 60);
        agent.self.body.position.z = is_hidden ? -0.6f : -0.2f;
        const lob_steering steering = first_steering(&agent, &mind, blast, &world, 1.0f / 60);
        assert_true(is_hidden ? steering.status == LOB_NONE : steering.status == LOB_OK && steering.velocity.z < 0);
    }
}

TEST(a_trapped_agent_that_must_strike_a_wall_slides_away_along_it)
{
    const lob_collider wall = block(0.45f, 0, -60, 2, 3, 60);
    level walls = {&wall, 1, .overlaps = HITS_AT_ONCE};
    const lob_world world = {.ground_normal.y = 1, .sweep = sweep_level, .context = &walls};
    lob_agent agent = plain_drill(15).agent;
    agent.self.body.velocity.x = 5;
    const lob_steering steering =
        first_steering(&agent, &(lob_mind){{0}}, lob_blast(lob_v3(0, 0, 0.5f), 4, 0.5f), &world, 1.0f / 60);
    assert_true(steering.status == LOB_TRAPPED && steering.velocity.z < -3);
}

TEST(a_trapped_agent_does_not_jump_to_gain_a_hair)
{
    lob_agent agent = plain_drill(30).agent;
    agent.jump_speed = 5;
    const lob_steering steering =
        first_steering(&agent, &(lob_mind){{0}}, lob_blast(lob_v3(1, 0, 0), 5, 0.1f), NULL, 1.0f / 60);
    assert_true(steering.status == LOB_TRAPPED && steering.velocity.x < 0 && !steering.jump);
}

/* Steps an agent in the air above a platform that ends at z = 0, and returns its z as it comes down to that height. */
static float landing_of(lob_agent agent, lob_projectile blast, const lob_world *world, bool has_wall)
{
    const float dt = 1.0f / 60;
    lob_mind mind = {{0}};
    lob_body *body = &agent.self.body;
    for (; body->position.y > 0.9f; blast.delay -= dt) {
        agent.altitude = body->position.z < 0 ? body->position.y - 0.9f : 50;
        blast.lifetime = blast.delay > 0 ? blast.lifetime : -1;
        const lob_vec3 asked = first_steering(&agent, &mind, blast, world, dt).velocity;
        const wide gap = {asked.x - body->velocity.x, 0, asked.z - body->velocity.z};
        body->velocity = narrow(plus(widen(body->velocity), gap, fminl(agent.air_acceleration * dt / length(gap), 1)));
        body->velocity.y -= 9.81f * dt;
        body->position = shifted(body->position, body->velocity, dt);
        if (has_wall && body->position.x > 0.55f) {
            body->position.x = 0.55f;
            body->velocity.x = 0;
        }
    }
    return body->position.z;
}

TEST(in_the_air_it_does_not_flee_over_a_ledge)
{
    rng source = {281};
    for (int32_t i = 0; i < scenes(120); ++i) {
        const bool has_wall = i % 3 == 2;
        const lob_collider blocks[] = {block(-50, -1, -50, 50, 0, 0),
                                       has_wall ? block(0.96f, -1, -50, 2, 5, 0) : block(-50, -9, -50, 50, -8, 50)};
        level platform = {blocks, i % 3 == 0 ? 1 : 2};
        lob_agent agent = plain_drill(30).agent;
        agent.air_acceleration = 9;
        agent.wish = lob_v3(4, 0, 0);
        agent.self.body.position = lob_v3(0, 1.2f, uniform(&source, -3, -2));
        agent.self.body.velocity = lob_v3(uniform(&source, -2, 2), 3.8f, uniform(&source, 2, 4));
        const lob_projectile blast = lob_blast(lob_v3(-1, 0, -3), 6, uniform(&source, 0.3, 0.9));
        assert_at_most(landing_of(agent, blast, &(lob_world){.sweep = sweep_level, .context = &platform}, has_wall), 0);
    }
}

TEST(only_under_steady_fire_does_a_runner_take_a_graze_rather_than_turn_back)
{
    lob_agent agent = plain_drill(30).agent;
    agent.wish = agent.self.body.velocity = lob_v3(5, 0, 0);
    for (int32_t earlier = 0; earlier <= 2; earlier += 2) {
        lob_mind mind = {{0}};
        for (int32_t i = 0; i < 2 * earlier; ++i) { /* a mine, and then none */
            const lob_projectile mine = {
                .body.position = {4, 0.9f, 0}, .radius = 0.3f, .blast = 1, .lifetime = i % 2 == 0 ? 9 : -1};
            first_steering(&agent, &mind, mine, NULL, 1.0f / 60);
        }
        const lob_steering steering =
            first_steering(&agent, &mind, lob_blast(lob_v3(2, 0.9f, 0), 3.5f, 0.6f), NULL, 1.0f / 60);
        assert_true(steering.status == LOB_TRAPPED && (steering.velocity.x < -1) == (earlier == 0));
    }
}

TEST(a_trapped_agent_thinks_again_at_once)
{
    const lob_collider walls[] = {block(-60, -3, 0.45f, 60, 3, 2), block(-60, -3, -2, 60, 3, -0.45f)};
    const lob_agent agent = {.self.shape.radius = 0.4f, .up.y = 1, .speed = 5, .acceleration = 30};
    const lob_projectile shot = {{{20, 0, 0}, {-20, 0, 0}}, 0.2f};
    lob_mind mind = {{0}};
    assert_int_equal(first_steering(&agent, &mind, shot, &(lob_world){.solids = walls, .solid_count = 2}, 0.05f).status,
                     LOB_TRAPPED);
    assert_int_equal(first_steering(&agent, &mind, shot, &(lob_world){.solids = walls, .solid_count = 1}, 0.05f).status,
                     LOB_OK);
}

/* ---- Rockets at the feet, in Quake's units, with z up, at 20 Hz ---- */

#define TICK 0.05L

enum { HELD_MOVES = 16 };

typedef struct duel {
    lob_agent agent;
    lob_projectile rocket;
    float half_width; /* of the corridor */
    bool is_quake;    /* otherwise its controller is the one that needs no damping */
    int32_t most_sweeps, sweeps, calls;
} duel;

static wide quake_velocity(wide v, wide wanted, bool is_grounded)
{
    const real speed = length(v);
    v = is_grounded && speed > 0 ? times(v, fmaxl(speed - 6 * TICK * fmaxl(speed, 100), 0) / speed) : v;
    const real gain = length(wanted) > 0 ? length(wanted) - dot(v, unit(wanted)) : 0;
    return gain > 0 ? plus(v, unit(wanted), fminl(gain, (is_grounded ? 10 : 1) * TICK * length(wanted))) : v;
}

static void move_player(const duel *d, const lob_steering *steering, lob_agent *agent)
{
    lob_body *body = &agent->self.body;
    const bool is_grounded = agent->altitude == 0;
    const wide run = {body->velocity.x, body->velocity.y, 0};
    const wide gap = minus(widen(steering->velocity), run);
    const real most = (is_grounded ? 3200 : 320) * TICK;
    wide v = d->is_quake ? quake_velocity(run, widen(steering->velocity), is_grounded)
                         : plus(run, gap, length(gap) > most ? most / length(gap) : 1);
    v.z = (steering->jump && is_grounded ? 270 : body->velocity.z) - 800 * TICK;
    wide p = plus(widen(body->position), v, TICK);
    const real limit = d->half_width - 15.125L;
    v = (wide){v.x, fabsl(p.y) > limit ? 0 : v.y, p.z < 28 ? 0 : v.z};
    p = (wide){p.x, fmaxl(fminl(p.y, limit), -limit), fmaxl(p.z, 28)};
    *body = (lob_body){narrow(p), narrow(v), body->acceleration};
    agent->altitude = (float)(p.z - 28);
}

static lob_steering ask_lob(duel *d, const lob_agent *agent, lob_mind *mind, real time)
{
    const float w = d->half_width;
    const lob_collider walls[] = {block(-4000, -400, -64, 4000, 400, 0), block(-4000, w, 0, 4000, w + 64, 256),
                                  block(-4000, -w - 64, 0, 4000, -w, 256)};
    level corridor = {walls, COUNT_OF(walls)};
    lob_projectile rocket = d->rocket;
    rocket.body.position = narrow(exact_position(&rocket.body, time));
    const lob_world world = {.stops_blasts = 1, .sweep = sweep_level, .context = &corridor};
    const lob_steering steering = first_steering(agent, mind, rocket, &world, (float)TICK);
    d->most_sweeps = corridor.sweeps > d->most_sweeps ? corridor.sweeps : d->most_sweeps;
    d->sweeps += corridor.sweeps;
    ++d->calls;
    return steering;
}

/* The share of a full hit that it takes: on a held move, or with -1 by lob. */
static real damage_taken(duel *d, int32_t move)
{
    const lob_body *rocket = &d->rocket.body;
    const real to_wall = (copysignl(d->half_width, rocket->velocity.y) - rocket->position.y) / rocket->velocity.y;
    const real burst = fminl(-rocket->position.z / rocket->velocity.z, fabsl(to_wall));
    const real angle = 6.28318531L * move / HELD_MOVES;
    lob_agent agent = d->agent;
    lob_mind mind = {{0}};
    for (int32_t tick = 0;; ++tick) {
        const wide from = widen(agent.self.body.position);
        const lob_steering held = {.velocity = narrow((wide){320 * cosl(angle), 320 * sinl(angle), 0})};
        const lob_steering steering = move < 0 ? ask_lob(d, &agent, &mind, tick * TICK) : held;
        move_player(d, &steering, &agent);
        for (int32_t i = 1; i <= 16; ++i) {
            const real time = fminl((tick + i / 16.0L) * TICK, burst);
            const wide centre = plus(from, minus(widen(agent.self.body.position), from), time / TICK - tick);
            const real gap = shape_distance(&agent.self.shape, minus(exact_position(rocket, time), centre));
            if (gap <= 0 || time == burst) {
                return fminl(fmaxl(1 - gap / 120, 0), 1);
            }
        }
    }
}

static duel any_duel(rng *source, bool is_quake, bool is_the_case)
{
    duel d = {{{{{0, 0, 28}, {0, 0, 0}, {0, 0, -800}}, {{15, 15, 28}}},
               .up.z = 1,
               320,
               3200,
               320,
               .jump_speed = 270,
               .step = 18},
              {{{-370, 0, 40}, {900, 0, -100}}, .blast = 120},
              64,
              is_quake};
    d.agent.damping = is_quake ? 6 : 0;
    d.agent.braking = is_quake ? 190 : 0;
    if (is_the_case) {
        return d;
    }
    d.half_width = uniform(source, 40, 128);
    lob_body *body = &d.agent.self.body;
    body->position.y = uniform(source, -1, 1) * (d.half_width - 16);
    d.agent.wish.x = body->velocity.x = 320 * (float)(random_below(source, 3) - 1);
    const lob_vec3 muzzle = {-uniform(source, 200, 700), uniform(source, -1, 1) * (d.half_width - 16), 40};
    const real time = -muzzle.x / (900 - body->velocity.x);
    const wide feet = {time * body->velocity.x + uniform(source, -30, 30), body->position.y + uniform(source, -14, 14),
                       0};
    d.rocket.body = (lob_body){muzzle, narrow(times(unit(minus(feet, widen(muzzle))), 900))};
    return d;
}

TEST(under_rockets_at_its_feet_it_does_as_well_as_the_best_held_move)
{
    for (int32_t is_quake = 0; is_quake <= 1; ++is_quake) {
        rng source = {280};
        real by_lob = 0;
        real by_best = 0;
        duel total = {.calls = 0};
        for (int32_t i = 0; i < scenes(100); ++i) {
            duel d = any_duel(&source, is_quake, i == 0);
            real least = 1;
            for (int32_t move = 0; move < HELD_MOVES; ++move) {
                least = fminl(least, damage_taken(&d, move));
            }
            const real damage = damage_taken(&d, -1);
            assert_true(i > 0 || damage <= least + 0.03L);
            by_lob += damage / scenes(100);
            by_best += least / scenes(100);
            total = (duel){.most_sweeps = d.most_sweeps > total.most_sweeps ? d.most_sweeps : total.most_sweeps,
                           total.sweeps + d.sweeps,
                           total.calls + d.calls};
        }
        print_message("%s: lob takes %.3Lf of a full hit, and the best held move %.3Lf; %d sweeps a call, at most %d\n",
                      is_quake ? "Quake's controller" : "a plain controller", by_lob, by_best,
                      total.sweeps / (total.calls + (total.calls == 0)), total.most_sweeps);
        assert_at_most(by_lob, by_best + 0.03L);
        assert_at_most(total.most_sweeps, 1024);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_along_a_corridor_and_then_into_a_doorway),
        cmocka_unit_test(a_cube_runs_along_a_corridor_that_is_narrower_than_its_diagonal),
        cmocka_unit_test(a_blast_on_a_wall_is_not_stopped_by_that_wall),
        cmocka_unit_test(a_cube_runs_out_of_a_corner),
        cmocka_unit_test(cover_must_hide_the_whole_body),
        cmocka_unit_test(a_trapped_agent_that_must_strike_a_wall_slides_away_along_it),
        cmocka_unit_test(a_trapped_agent_does_not_jump_to_gain_a_hair),
        cmocka_unit_test(in_the_air_it_does_not_flee_over_a_ledge),
        cmocka_unit_test(only_under_steady_fire_does_a_runner_take_a_graze_rather_than_turn_back),
        cmocka_unit_test(a_trapped_agent_thinks_again_at_once),
        cmocka_unit_test(under_rockets_at_its_feet_it_does_as_well_as_the_best_held_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
