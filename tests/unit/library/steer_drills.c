/* lob_steer in closed loops, against a brute force over held inputs. */
#include "check.h"
#include "drills.h"

typedef drill drill_maker(rng *source, int32_t index);

/* The brute force must clear the shots by this share of a metre, so that luck in the last digit does not count. */
static const real brute_room = 0.01L;

typedef struct tally {
    int32_t survived, lost, hopeless, jumps, crouches, calls, sweeps, broken_promises, walls;
    real path_error;
} tally;

static tally run_drills(const char *name, drill_maker *make, int32_t count)
{
    rng source = {140};
    tally t = {0};
    for (int32_t i = 0; i < count; ++i) {
        const drill d = make(&source, i);
        const real metre = d.agent.speed / 5;
        const outcome o = run_drill(&d);
        const bool lost = o.hit && can_be_survived(&d, brute_room * metre);
        t = (tally){t.survived + !o.hit,           t.lost + lost,
                    t.hopeless + (o.hit && !lost), t.jumps + o.jumped,
                    t.crouches + o.crouched,       t.calls + o.calls,
                    t.sweeps + o.sweeps,           t.broken_promises + o.hit_when_safe,
                    t.walls + o.hit_a_wall,        fmaxl(t.path_error, o.path_error / metre)};
    }
    print_message(
        "%-24s survives %5.1f%% of %4d; %4d hopeless; %3d hit when safe; %4.1f sweeps a call; path within %.1Lf mm\n",
        name, 100.0 * t.survived / (t.survived + t.lost), t.survived + t.lost, t.hopeless, t.broken_promises,
        (double)t.sweeps / t.calls, 1000 * t.path_error);
    return t;
}

static tally judge_allowing(const char *name, drill_maker *make, int32_t most_lost)
{
    const tally t = run_drills(name, make, scenes(100));
    assert_true(t.broken_promises == 0 && t.walls == 0 && t.survived > scenes(100) / 3);
    assert_at_most(t.path_error, 0.01);
    assert_at_most(t.lost, most_lost);
    assert_at_most(t.sweeps, 12.0 * t.calls);
    return t;
}

static tally judge(const char *name, drill_maker *make) { return judge_allowing(name, make, 0); }

static drill running(rng *source, int32_t index)
{
    const float accelerations[] = {10, 20, 50};
    drill d = plain_drill(accelerations[index % 3]);
    d.agent.wish = d.agent.self.body.velocity = level_vector(source, 0, 5);
    add_rockets(source, &d, 1 + index / 3 % 4);
    return d;
}

TEST(running_under_rockets) { judge("running", running); }

static drill airborne(rng *source, int32_t index)
{
    drill d = running(source, index);
    d.agent.air_acceleration = index % 2 == 0 ? 0 : uniform(source, 3, 15);
    d.agent.altitude = uniform(source, 0.05, 2);
    d.agent.self.body.position.y += d.agent.altitude;
    d.agent.self.body.velocity.y = uniform(source, -3, 5);
    for (int32_t i = 0; i < d.shot_count; ++i) {
        d.shots[i].body.position.y = uniform(source, 0.5, 2.5);
    }
    return d;
}

/* A row of shots, too wide to run round, at the ankles or the head. */
static drill under_a_row(rng *source, int32_t index, float height)
{
    drill d = plain_drill(index % 2 == 0 ? 20 : 50);
    d.agent.wish = d.agent.self.body.velocity = level_vector(source, 0, 3);
    d.agent.jump_speed = uniform(source, 4, 6);
    d.agent.crouch = 0.7f;
    const lob_vec3 velocity = level_vector(source, 12, 25);
    const lob_vec3 across = narrow(unit(cross(widen(velocity), (wide){0, 1, 0})));
    const float time = uniform(source, 0.3, 1);
    for (int32_t i = -15; i <= 15; ++i) {
        add_shot(&d, shifted(lob_v3(0, height, 0), across, 0.45L * i), velocity, time, 0.1f);
    }
    return d;
}

static drill low_row(rng *source, int32_t index) { return under_a_row(source, index, uniform(source, 0.2, 0.5)); }

static drill high_row(rng *source, int32_t index) { return under_a_row(source, index, uniform(source, 1.35, 1.6)); }

/* The row is at its head, and a rocket comes for where it would duck. */
static drill crouched_run(rng *source, int32_t index)
{
    drill d = high_row(source, index);
    d.agent.crouch_speed = 2.5f;
    d.agent.jump_speed = 0;
    d.agent.wish = d.agent.self.body.velocity = lob_v3(0, 0, 0);
    add_shot(&d, lob_v3(0, 0.6f, 0), level_vector(source, 15, 30), uniform(source, 0.5, 1), 0.1f);
    return d;
}

TEST(in_the_air_jumping_and_crouching)
{
    judge("in the air", airborne);
    const tally low = judge("only a jump escapes", low_row);
    const tally high = judge("only a crouch escapes", high_row);
    const tally ducking = judge("a run, crouched", crouched_run);
    assert_true(low.jumps >= 0.9 * low.survived && high.crouches >= 0.9 * high.survived &&
                ducking.crouches >= 0.9 * ducking.survived);
}

static drill along_x(rng *source, int32_t index, float half_width, double slant)
{
    drill d = plain_drill(index % 2 == 0 ? 20 : 50);
    d.agent.self.body.position.z = uniform(source, -half_width, half_width);
    d.agent.wish.x = d.agent.self.body.velocity.x = uniform(source, -3, 3);
    for (int32_t i = 0; i <= index / 2 % 2; ++i) {
        const float time = uniform(source, 0.35, 1.2);
        const lob_vec3 point = shifted(d.agent.self.body.position, d.agent.wish, time);
        const float speed = one_in(source, 2) ? 20 : -20;
        const float miss = uniform(source, -0.3, 0.3);
        add_shot(&d, lob_v3(point.x, point.y, point.z + miss), lob_v3(speed, 0, speed * uniform(source, -slant, slant)),
                 time, 0.1f);
    }
    return d;
}

static drill corridor(rng *source, int32_t index)
{
    drill d = along_x(source, index, 0.55f, 0.015);
    d.walls[d.wall_count++] = block(-60, 0, 1, 60, 3, 2);
    d.walls[d.wall_count++] = block(-60, 0, -2, 60, 3, -1);
    return d;
}

static drill swept_corridor(rng *source, int32_t index)
{
    drill d = corridor(source, index);
    d.by_sweep = true;
    return d;
}

static drill ledge(rng *source, int32_t index)
{
    drill d = along_x(source, index, 0.35f, 0.6);
    d.ledge = 0.4f;
    return d;
}

static drill side_view(rng *source, int32_t index)
{
    drill d = along_x(source, index, 0, 0);
    d.ledge = 1e-3f;
    d.agent.jump_speed = 6;
    d.agent.air_acceleration = 10;
    d.agent.crouch = 0.7f;
    for (int32_t i = 0; i < d.shot_count; ++i) { /* each falls through its point */
        lob_body *shot = &d.shots[i].body;
        const float time = (d.agent.self.body.position.x - shot->position.x) / (shot->velocity.x - d.agent.wish.x);
        shot->acceleration.y = one_in(source, 2) ? 0 : -9.81f;
        shot->velocity.y =
            uniform(source, -1, 0) * (shot->acceleration.y == 0 ? 0.0f : 15.0f) - shot->acceleration.y * time;
        shot->position =
            lob_v3(shot->position.x,
                   uniform(source, 0.2, 1.7) - (shot->velocity.y + shot->acceleration.y * time / 2) * time, 0);
    }
    return d;
}

static drill beside_a_train(rng *source, int32_t index)
{
    drill d = running(source, index);
    d.agent.wish = d.agent.self.body.velocity = lob_v3(0, 0, 0);
    d.walls[0] = block(-8, 0, 0.6f, -4, 0.8f, 3); /* low enough to be seen and shot over */
    d.walls[0].body.velocity.x = uniform(source, 4, 10);
    d.wall_count = 1;
    d.shot_count = 0;
    add_rockets(source, &d, 1 + index % 2);
    for (int32_t i = 0; i < d.shot_count; ++i) {
        d.shots[i].body.position.y = 1.5f;
    }
    return d;
}

TEST(among_walls_and_on_ledges)
{
    judge("a corridor of solids", corridor);
    judge("a corridor by sweep", swept_corridor);
    judge("a ledge", ledge);
    judge("a side view", side_view);
    judge_allowing("a moving solid", beside_a_train, 2); /* as documented; both are among the first 100 of 1,000 */
}

static drill blast_and_cover(rng *source, int32_t index)
{
    drill d = plain_drill(20);
    d.shots[d.shot_count++] = lob_blast(lob_v3(uniform(source, 3, 5), 0.2f, 0), 14, uniform(source, 0.9, 1.5));
    const float x = uniform(source, 0.5, 2);
    const float z = uniform(source, 0.6, 2) * (one_in(source, 2) ? 1.0f : -1.0f);
    d.walls[d.wall_count++] = block(x, 0, fminf(z, z + copysignf(1, z)), x + 0.5f, 3, fmaxf(z, z + copysignf(1, z)));
    d.stops_blasts = true;
    d.by_sweep = index % 2 == 0;
    return d;
}

TEST(it_takes_cover_from_a_blast) { judge("a blast, with cover", blast_and_cover); }

static drill free_flight(rng *source, int32_t index)
{
    drill d = running(source, index);
    d.agent.up = d.agent.self.body.acceleration = lob_v3(0, 0, 0);
    d.agent.self.shape = lob_sphere(0.6f);
    d.agent.wish = d.agent.self.body.velocity = of_length_between(source, 0, 5, false);
    for (int32_t i = 0, count = d.shot_count; i < count; ++i) {
        d.shot_count = i;
        const float time = uniform(source, 0.25, 1.2);
        const lob_vec3 point =
            shifted(shifted(d.agent.self.body.position, d.agent.wish, time), in_cube(source, i == 0 ? 0.2 : 1), 1);
        add_shot(&d, point, of_length_between(source, 15, 40, false), time, 0.3f);
    }
    return d;
}

static lob_vec3 converted(lob_quat turn, float metre, lob_vec3 v)
{
    return narrow(times(rotate(turn, widen(v)), metre));
}

static void convert_body(lob_quat turn, float metre, lob_body *body)
{
    *body = (lob_body){converted(turn, metre, body->position), converted(turn, metre, body->velocity),
                       converted(turn, metre, body->acceleration), body->physics};
}

static drill other_axes_and_units(rng *source, int32_t index)
{
    drill_maker *const makers[] = {running, airborne, low_row, high_row};
    drill d = makers[index % 4](source, index / 4);
    const lob_quat turn = any_rotation(source, false);
    const float metre = log_uniform(source, 1e-3, 1e3);
    lob_agent *a = &d.agent;
    float *const lengths[] = {&a->speed,    &a->acceleration,      &a->air_acceleration,
                              &a->altitude, &a->jump_speed,        &a->crouch,
                              &a->margin,   &a->self.shape.radius, &a->self.shape.half_extents.y};
    for (int32_t i = 0; i < COUNT_OF(lengths); ++i) {
        *lengths[i] *= metre;
    }
    convert_body(turn, metre, &a->self.body);
    a->self.shape.rotation = turn;
    a->wish = converted(turn, metre, a->wish);
    a->up = converted(turn, 3, a->up);
    for (int32_t i = 0; i < d.shot_count; ++i) {
        convert_body(turn, metre, &d.shots[i].body);
        d.shots[i].radius *= metre;
    }
    return d;
}

static drill from_above(rng *source, int32_t index)
{
    drill d = running(source, index);
    d.agent.self.body.acceleration = lob_v3(0, 0, 0);
    d.agent.self.shape = lob_sphere(0.5f);
    lob_vec3 *vectors[2 * MOST_SHOTS] = {&d.agent.self.body.position, &d.agent.self.body.velocity, &d.agent.wish};
    for (int32_t i = 0; i < d.shot_count; ++i) {
        vectors[3 + 2 * i] = &d.shots[i].body.position;
        vectors[4 + 2 * i] = &d.shots[i].body.velocity;
    }
    for (int32_t i = 0; vectors[i] != NULL; ++i) {
        *vectors[i] = lob_v3(vectors[i]->x, vectors[i]->z, 0);
    }
    d.agent.up = lob_v3(0, 0, 1);
    return d;
}

static drill box(rng *source, int32_t index)
{
    drill d = running(source, index);
    d.agent.self.shape = lob_box(lob_v3(0.5f, 0.9f, 0.25f), (lob_quat){0, uniform(source, -1, 1), 0, 1});
    return d;
}

static drill tethered(rng *source, int32_t index)
{
    drill d = running(source, index);
    d.agent.wish = d.agent.self.body.velocity = lob_v3(0, 0, 0);
    d.agent.reach = 1;
    d.shot_count = 0;
    add_rockets(source, &d, 1 + index % 2);
    return d;
}

static drill at_30_hz(rng *source, int32_t index)
{
    drill d = index % 2 == 0 ? running(source, index / 2) : low_row(source, index / 2);
    d.dt = 1.0f / 30;
    return d;
}

TEST(in_other_bodies_axes_units_and_rates)
{
    judge("free flight", free_flight);
    judge("other axes and units", other_axes_and_units);
    judge("2D from above", from_above);
    judge("a box", box);
    judge("a reach of 1 m", tethered);
    judge("30 Hz", at_30_hz);
}

static drill unhurried(rng *source, int32_t index, bool is_late, bool has_run_before)
{
    drill d = index % 5 == 4 ? low_row(source, index / 5) : running(source, index);
    d.lag = is_late;
    d.think_every = is_late ? 1 : 6;
    d.agent.margin = 0;
    d.has_run_before = has_run_before;
    return d;
}

static drill lagging_at_first(rng *source, int32_t index) { return unhurried(source, index, true, false); }

static drill lagging(rng *source, int32_t index) { return unhurried(source, index, true, true); }

static drill slow_at_first(rng *source, int32_t index) { return unhurried(source, index, false, false); }

static drill slow(rng *source, int32_t index) { return unhurried(source, index, false, true); }

/* A mind that has seen no order obeyed takes its controller to be prompt, and learns better in its first dodge. */
TEST(it_learns_that_its_controller_is_late_or_takes_several_steps)
{
    const tally late_at_first = run_drills("a frame late, at first", lagging_at_first, scenes(100));
    const tally late = run_drills("a frame late", lagging, scenes(100));
    const tally seldom_at_first = run_drills("10 Hz, at first", slow_at_first, scenes(100));
    const tally seldom = run_drills("10 Hz", slow, scenes(100));
    assert_true(late.broken_promises == 0 && seldom.broken_promises == 0);
    assert_at_most(fmax(late_at_first.lost, seldom_at_first.lost), 0.03 * scenes(100));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_under_rockets),
        cmocka_unit_test(in_the_air_jumping_and_crouching),
        cmocka_unit_test(among_walls_and_on_ledges),
        cmocka_unit_test(it_takes_cover_from_a_blast),
        cmocka_unit_test(in_other_bodies_axes_units_and_rates),
        cmocka_unit_test(it_learns_that_its_controller_is_late_or_takes_several_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
