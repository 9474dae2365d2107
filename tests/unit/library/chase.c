/* lob_chase and lob_arrive in closed loops, against a brute force and a plain rule. */
#include "check.h"
#include "flight.h"
#include "level.h"
#include "pilot.h"

enum { MOST_LEGS = 16 };

typedef struct hunt {
    lob_agent agent;
    lob_leg legs[MOST_LEGS];
    int32_t count;
    real dt, limit;
    const lob_world *world;
} hunt;

static hunt any_hunt(rng *source, craft_kind kind, bool is_still)
{
    hunt h = {any_craft(source, kind), .count = 1, .dt = 1.0L / 60, .limit = 20};
    const lob_vec3 place = of_length_between(source, 0.5 * h.agent.speed, 3.5 * h.agent.speed, true);
    const lob_vec3 pace = of_length_between(source, 0.1 * h.agent.speed, 0.6 * h.agent.speed, true);
    h.legs[0] = (lob_leg){{{place.x, 0, place.y}, scaled(lob_v3(pace.x, 0, pace.y), !is_still)}, 0.3f};
    return h;
}

static wide target_at(const hunt *h, real time) { return on_legs(h->legs, h->count, time); }

static wide target_velocity(const hunt *h, real time)
{
    return times(minus(target_at(h, time + 1e-3L), target_at(h, time)), 1e3L);
}

static lob_pursuit ask_lob(const hunt *h, const craft *c, real time, bool arrives)
{
    lob_leg legs[MOST_LEGS];
    memcpy(legs, h->legs, sizeof legs);
    const int32_t count = lob_path_advance(legs, h->count, (float)time).count;
    const lob_agent agent = agent_in(&h->agent, c);
    const lob_pursuit p = (arrives ? lob_arrive : lob_chase)(&agent, legs, count, h->world, (float)h->dt);
    assert_true(p.status > LOB_NONE && length(widen(p.velocity)) <= 1.0001L * agent.speed);
    return p;
}

/* Steps it, and returns whether they touched on the way. */
static bool step_touches(const hunt *h, craft *c, lob_vec3 ask, real time)
{
    const wide before = minus(target_at(h, time), c->position);
    drive(&h->agent, ask, h->dt, c);
    return nearest_pass(before, minus(target_at(h, time + h->dt), c->position)) <=
           h->agent.self.shape.radius + h->legs->radius;
}

static real time_by_lob(const hunt *h, real *first_estimate)
{
    craft c = craft_of(&h->agent);
    *first_estimate = ask_lob(h, &c, 0, false).time;
    for (int32_t tick = 0; tick * h->dt < h->limit; ++tick) {
        const real time = tick * h->dt;
        if (step_touches(h, &c, ask_lob(h, &c, time, false).velocity, time)) {
            return time + h->dt;
        }
    }
    return INFINITY;
}

static lob_vec3 plain_lead(const hunt *h, const craft *c, real time)
{
    const wide range = minus(target_at(h, time), c->position);
    const wide velocity = target_velocity(h, time);
    const wide across = plus(velocity, unit(range), -dot(velocity, unit(range)));
    return narrow(plus(across, unit(range), sqrtl(fmaxl(h->agent.speed * h->agent.speed - dot(across, across), 0))));
}

/* It holds one move for a while, and then leads. */
static real time_by_brute_force(const hunt *h)
{
    real best = h->limit;
    for (int32_t move = 0; move < count_moves(&h->agent); ++move) {
        craft opening = craft_of(&h->agent);
        for (int32_t tick = 0; tick * h->dt < fminl(best, 4); ++tick) {
            const real span = tick * h->dt;
            craft c = opening;
            for (int32_t later = tick; later * h->dt < best && tick % 15 == 0 && tick + (move == 0) > 0; ++later) {
                const real time = later * h->dt;
                best = step_touches(h, &c, plain_lead(h, &c, time), time) ? time + h->dt : best;
            }
            best = step_touches(h, &opening, ask_for_move(&h->agent, &opening, move), span) ? span + h->dt : best;
        }
    }
    return best < h->limit ? best : INFINITY;
}

static hunt plain_hunt(rng *source, craft_kind kind, int32_t index) { return any_hunt(source, kind, index % 4 == 0); }

/* At 30 Hz, after a target on patrol. */
static hunt winding_hunt(rng *source, craft_kind kind, int32_t index)
{
    hunt h = any_hunt(source, kind, false);
    lob_waypoint route[12] = {{0, h.legs->body.position}};
    for (int32_t i = 1; i < COUNT_OF(route); ++i) {
        const lob_vec3 way = of_length(source, h.agent.speed, true);
        route[i] = (lob_waypoint){2.0f * (float)i, shifted(route[i - 1].position, lob_v3(way.x, 0, way.y), 1)};
    }
    h.count = lob_path_through(route, COUNT_OF(route), 0, h.legs, MOST_LEGS).count;
    h.dt = index % 2 == 0 ? 1.0L / 30 : h.dt;
    return h;
}

static hunt mixed_hunt(rng *source, craft_kind kind, int32_t index)
{
    return index % 3 == 0 ? winding_hunt(source, kind, index) : plain_hunt(source, kind, index);
}

static void judge_hunts(craft_kind kind, int32_t count)
{
    rng source = {212};
    int32_t possible = 0;
    int32_t caught = 0;
    int32_t slow = 0;
    int32_t well_estimated = 0;
    real ratios = 0;
    for (int32_t i = 0; i < count; ++i) {
        const hunt h = mixed_hunt(&source, kind, i);
        real estimate;
        const real brute = time_by_brute_force(&h);
        const real time = time_by_lob(&h, &estimate);
        possible += brute < 0.8L * h.limit;
        if (brute < 0.8L * h.limit && time < INFINITY) {
            ++caught;
            ratios += time / brute;
            slow += time > 1.25L * brute;
            well_estimated += fabsl(estimate - time) <= 0.1L * time;
        }
    }
    print_message("%-9s catches %d of %d, in %.3Lf of the time; %d slow; %d estimated within 10%%\n", craft_names[kind],
                  caught, possible, ratios / caught, slow, well_estimated);
    assert_true(caught == possible && ratios <= 1.05L * caught && slow <= ceil(0.05 * caught) &&
                4 * well_estimated >= 3 * caught);
}

TEST(each_body_catches_as_quickly_as_a_brute_force)
{
    for (craft_kind kind = RUNNER; kind < CRAFT_KINDS; ++kind) {
        judge_hunts(kind, scenes(36));
    }
}

TEST(it_chases_in_any_units_and_axes)
{
    rng source = {213};
    for (int32_t i = 0; i < scenes(25); ++i) {
        const hunt h = any_hunt(&source, (craft_kind)(i % CRAFT_KINDS), false);
        hunt other = h;
        const lob_quat turn = any_rotation(&source, false);
        const float metre = log_uniform(&source, 1e-3, 1e3);
        lob_agent *a = &other.agent;
        lob_vec3 *const vectors[] = {&a->self.body.velocity, &a->up, &a->vehicle.heading, &other.legs->body.position,
                                     &other.legs->body.velocity};
        float *const lengths[] = {&a->self.shape.radius,   &a->speed,          &a->acceleration,
                                  &a->vehicle.turn_radius, &a->vehicle.grip,   &a->vehicle.braking,
                                  &a->vehicle.min_speed,   &other.legs->radius};
        for (int32_t k = 0; k < COUNT_OF(lengths); ++k) {
            *lengths[k] *= metre;
        }
        for (int32_t k = 0; k < COUNT_OF(vectors); ++k) {
            *vectors[k] = narrow(times(rotate(turn, widen(*vectors[k])), metre));
        }
        real estimate;
        const real time = time_by_lob(&h, &estimate);
        assert_near(time_by_lob(&other, &estimate), time, 0.05 * time);
    }
}

TEST(a_fielder_runs_to_where_a_high_ball_comes_down)
{
    rng source = {214};
    for (int32_t i = 0; i < scenes(100); ++i) {
        hunt h = any_hunt(&source, RUNNER, false);
        const float flight = uniform(&source, 2, 4);
        const lob_vec3 spot = of_length_between(&source, 0, 7 * (flight - 0.8), true);
        const lob_vec3 velocity = of_length_between(&source, 5, 15, true);
        h.legs[0] = (lob_leg){{{spot.x - velocity.x * flight, 0, spot.y - velocity.y * flight},
                               {velocity.x, 4.905f * flight, velocity.y},
                               {0, -9.81f, 0}},
                              0.05f,
                              0,
                              i % 2 == 0 ? 0 : 9};
        h.world = i % 4 == 0 ? &(lob_world){.ground_point.y = -0.5f, .ground_normal.y = 1} : NULL;
        real estimate;
        assert_at_most(time_by_lob(&h, &estimate), flight + 0.04);
        assert_at_most(estimate, flight + 0.02);
    }
}

TEST(it_says_what_it_cannot_catch_and_keeps_to_its_plane)
{
    const lob_agent agent = {.self.shape.radius = 0.5f, .up.y = 1, .speed = 5};
    const lob_pursuit far = lob_chase(&agent, &(lob_leg){{{9, 0, 0}, {6, 0, 0}}}, 1, NULL, 0.02f);
    assert_true(far.status == LOB_OUT_OF_REACH && far.velocity.x == 5);
    const lob_pursuit late = lob_chase(&agent, &(lob_leg){{{9, 0, 0}}, .lifetime = 1}, 1, NULL, 0.02f);
    assert_true(late.status == LOB_TOO_LATE && late.velocity.x == 5 && late.time == 1);
    assert_int_equal(lob_chase(&agent, &(lob_leg){{{9, 5, 0}}}, 1, NULL, 0.02f).status, LOB_OUT_OF_REACH);
    const lob_pursuit walker = lob_chase(&agent, &(lob_leg){{{9, 0, 0}, {1, 0, 0}, {0, -9.81f, 0}}}, 1, NULL, 0.02f);
    assert_int_equal(walker.status, LOB_OK);
    assert_vec(walker.point, 11.14f, 0, 0, 0.02);
    assert_true(lob_chase(&agent, &(lob_leg){{{9, 0, 3}}}, 1, &(lob_world){.plane_normal.z = 1}, 0.02f).velocity.z ==
                0);
    const lob_world hill = {{0, -0.5f, 0}, {-0.3f, 1, 0}};
    assert_near(lob_chase(&agent, &(lob_leg){{{20, 6, 0}, {0, 0, 0}, {0, -9.81f, 0}}, 0.5f}, 1, &hill, 0.02f).time,
                3.82, 0.05);
    assert_refused(lob_chase(&agent, NULL, 0, NULL, 0.02f), LOB_BAD_ARGUMENT);
    assert_refused(lob_arrive(&agent, &(lob_leg){.radius = 0}, 1, NULL, -1), LOB_BAD_PHYSICS);
    assert_refused(lob_chase(&(lob_agent){.vehicle.turn_rate = 1}, &(lob_leg){.radius = 0}, 1, NULL, 1),
                   LOB_BAD_ARGUMENT);
}

/* ---- Arriving ---- */

/* From when it stays within half its radius, at the target's speed; and in `tremble`, its greatest change of velocity
 * in the last second. */
static real time_to_settle(const hunt *h, bool by_lob, real *tremble)
{
    const real braking = h->agent.vehicle.braking > 0 ? h->agent.vehicle.braking : h->agent.acceleration;
    craft c = craft_of(&h->agent);
    real settled = 0;
    *tremble = 0;
    for (int32_t tick = 0; tick * h->dt < h->limit; ++tick) {
        const real time = tick * h->dt;
        const wide range = minus(target_at(h, time), c.position);
        const wide before = c.velocity;
        const wide plain = plus(target_velocity(h, time), range, sqrtl(2 * braking / (length(range) + 1e-9L)));
        drive(&h->agent,
              by_lob ? ask_lob(h, &c, time, true).velocity
                     : narrow(times(plain, fminl(h->agent.speed / length(plain), 1))),
              h->dt, &c);
        const bool is_there = distance(target_at(h, time + h->dt), c.position) <= 0.5L * h->agent.self.shape.radius &&
                              fabsl(length(c.velocity) - length(target_velocity(h, time))) <= 0.1L * h->agent.speed;
        settled = is_there ? settled : time + h->dt;
        *tremble = time > h->limit - 1 ? fmaxl(*tremble, distance(c.velocity, before)) : 0;
    }
    return settled < h->limit - 2 ? settled : INFINITY;
}

TEST(each_body_arrives_and_stays)
{
    for (craft_kind kind = RUNNER; kind < CRAFT_KINDS; ++kind) {
        rng source = {215};
        int32_t failed = 0;
        int32_t compared = 0;
        real ratios = 0;
        for (int32_t i = 0; i < scenes(30); ++i) {
            hunt h = any_hunt(&source, kind, i % 2 == 0 && kind != PLANE);
            h.limit = kind == PLANE ? 60 : 30;
            h.legs->body.position = scaled(h.legs->body.position, i % 3 == 0 ? 0.2 : 1);
            h.legs->body.velocity = kind == PLANE
                                        ? narrow(times(unit(widen(h.legs->body.velocity)), uniform(&source, 36, 48)))
                                        : h.legs->body.velocity;
            real tremble;
            const real plain = time_to_settle(&h, false, &tremble);
            const real time = time_to_settle(&h, true, &tremble);
            failed += time == INFINITY || tremble > 1e-3L * h.agent.speed;
            compared += plain < INFINITY;
            ratios += plain < INFINITY ? time / plain : 0;
        }
        print_message(
            "%-9s fails to settle in %d of %d; in the %d where a plain rule does, it takes %.2Lf of the time\n",
            craft_names[kind], failed, scenes(30), compared, ratios / compared);
        assert_int_equal(failed, 0);
        assert_at_most(ratios, 1.02 * compared);
    }
}

TEST(a_car_joins_a_slow_leader)
{
    rng source = {283};
    int32_t failed = 0;
    real slowest = 0;
    for (int32_t i = 0; i < scenes(100); ++i) {
        hunt h = {{.self.shape.radius = 1.5f,
                   .up.y = 1,
                   .speed = 20,
                   .acceleration = 8,
                   .vehicle = {.heading.x = 1, .turn_radius = 6, .grip = 12, .braking = 14}},
                  {{{{20, 0, 0}, {-0.15f, 0, 0}}}},
                  1,
                  1.0L / 60,
                  32};
        if (i > 0) {
            const lob_vec3 place = of_length_between(&source, 3, 40, true);
            const lob_vec3 pace = of_length(&source, log_uniform(&source, 0.03, 5), true);
            h.legs->body = (lob_body){{place.x, 0, place.y}, {pace.x, 0, pace.y}};
        }
        real tremble;
        const real time = time_to_settle(&h, true, &tremble);
        failed += time == INFINITY;
        slowest = fmaxl(slowest, time < INFINITY ? time : 0);
    }
    print_message("%d of %d fail; the slowest takes %.1Lf s\n", failed, scenes(100), slowest);
    assert_true(failed == 0 && slowest < 25);
}

/* How far the car turns one way before it touches a ball that bounces and rolls out. Its true turning circle is wider
 * than it was told by a factor, and its wheels take a time to follow. */
static real turn_before_catch(rng *source, real wider, real lag)
{
    lob_agent car = any_craft(source, CAR);
    lob_agent truth = car;
    truth.vehicle.turn_radius *= (float)wider;
    const lob_vec3 place = of_length_between(source, 3, 30, true);
    const lob_vec3 pace = of_length_between(source, 0, 10, true);
    lob_projectile ball = {{{place.x, 0, place.y}, {pace.x, uniform(source, 0, 14), pace.y}, {0, -9.81f, 0}}, 1};
    ball.body.physics.drag = uniform(source, 0.2, 1);
    const lob_dynamics bounce = {.bounce = {.restitution = 0.75f, .friction = 0.5f, .inertia = 0.4f},
                                 .tolerance = 0.05f};
    const lob_world pitch = {.ground_point.y = -1, .ground_normal.y = 1};
    lob_leg legs[64];
    int32_t count = lob_predict(&ball, &bounce, &pitch, 60, legs, COUNT_OF(legs)).count;
    craft c = craft_of(&car);
    real turn = 0;
    real rate = 0;
    for (int32_t tick = 0; tick < 30 * 60; ++tick) {
        if (distance(on_legs(legs, count, 0), c.position) <= 2.02L) {
            return fabsl(turn);
        }
        const lob_agent now = agent_in(&car, &c);
        const craft before = c;
        drive(&truth, lob_chase(&now, legs, count, &pitch, 1.0f / 60).velocity, 1.0L / 60, &c);
        rate += (asinl(cross(before.heading, c.heading).y) - rate) / (1 + 60 * lag);
        c.heading = plus(times(before.heading, cosl(rate)), cross((wide){0, 1, 0}, before.heading), sinl(rate));
        c.velocity = times(c.heading, length(c.velocity));
        c.position = plus(before.position, c.velocity, 1.0L / 60);
        turn += rate;
        count = lob_path_advance(legs, count, 1.0f / 60).count;
    }
    return INFINITY;
}

TEST(a_car_never_circles_a_ball)
{
    const real cars[][2] = {{1, 0}, {1.1L, 0}, {1, 0.1L}, {1.1L, 0.1L}};
    for (int32_t k = 0; k < COUNT_OF(cars); ++k) {
        rng source = {284};
        int32_t circled = 0;
        for (int32_t i = 0; i < scenes(100); ++i) {
            const real t = turn_before_catch(&source, cars[k][0], cars[k][1]);
            circled += t > 2.5L * 3.1416L;
        }
        print_message("a car %.1Lf times as wide, %.1Lf s late: it circles %d of %d\n", cars[k][0], cars[k][1], circled,
                      scenes(100));
        assert_int_equal(circled, 0);
    }
}

TEST(a_thruster_stops_500_m_away_in_10_s)
{
    hunt h = {{.self.shape.radius = 0.02f, .speed = 1000, .acceleration = 20, .vehicle.heading.x = 1},
              {{.body.position.x = 500}},
              1,
              1.0L / 60,
              14};
    const craft start = craft_of(&h.agent);
    real tremble;
    assert_near(ask_lob(&h, &start, 0, true).time, 10, 0.05);
    assert_near(time_to_settle(&h, true, &tremble), 10, 0.06);
    assert_at_most(tremble, 1e-2);
    const lob_pursuit there = ask_lob(&h, &(craft){{500, 0, 0}}, 0, true);
    assert_true(there.status == LOB_OK && there.time == 0);
    const lob_agent plane = {.self.body.velocity.x = 40, .speed = 60, .vehicle = {.grip = 50, .min_speed = 30}};
    assert_int_equal(lob_arrive(&plane, h.legs, 1, NULL, 0.02f).status, LOB_OUT_OF_REACH);
}

/* Without grip to slow it, and with the target in or near its turning circle. */
static hunt tight_hunt(rng *source, int32_t i)
{
    hunt h = any_hunt(source, (craft_kind)(TANK + i % 3), true);
    lob_vehicle *v = &h.agent.vehicle;
    const float radius = uniform(source, 0.3, 0.8) * h.agent.speed;
    *v = (lob_vehicle){.turn_rate = i % 3 == 1 ? 0 : h.agent.speed / radius,
                       .turn_radius = i % 3 == 1 ? radius : 0,
                       .min_speed = v->min_speed,
                       .heading = v->heading};
    const lob_vec3 place = of_length_between(source, 0.3 * radius, 2.5 * radius, true);
    h.legs->body.position = lob_v3(place.x, 0, place.y);
    h.legs->radius = uniform(source, 0, 0.1) * radius;
    h.agent.self.shape.radius = uniform(source, 0.03, 0.2) * radius;
    h.dt = i % 2 == 0 ? 1.0L / 30 : h.dt;
    return h;
}

/* A turn that only just reaches the target must still do so a tick later. Otherwise it is put off for ever. */
TEST(no_vehicle_circles_a_target_in_or_near_its_turning_circle)
{
    rng source = {218};
    int32_t late = 0;
    for (int32_t i = 0; i < scenes(600); ++i) {
        const hunt h = tight_hunt(&source, i);
        real estimate;
        const real time = time_by_lob(&h, &estimate);
        assert_at_most(time, h.limit);
        late += time > 1.25L * estimate + 0.1L;
    }
    print_message("%d of %d take over 1.25 of the time that was said\n", late, scenes(600));
    assert_at_most(late, 0.01 * scenes(600));
}

TEST(a_vehicle_that_must_go_round_first_still_stops_in_time)
{
    rng source = {218};
    for (int32_t i = 0; i < scenes(600); ++i) {
        hunt h = tight_hunt(&source, i);
        h.limit = 30;
        real tremble;
        const bool can_settle =
            h.agent.vehicle.min_speed == 0 && h.agent.self.shape.radius > 1.1L * h.agent.speed * h.dt;
        assert_true(!can_settle || time_to_settle(&h, true, &tremble) < INFINITY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_body_catches_as_quickly_as_a_brute_force),
        cmocka_unit_test(it_chases_in_any_units_and_axes),
        cmocka_unit_test(a_fielder_runs_to_where_a_high_ball_comes_down),
        cmocka_unit_test(it_says_what_it_cannot_catch_and_keeps_to_its_plane),
        cmocka_unit_test(each_body_arrives_and_stays),
        cmocka_unit_test(a_car_joins_a_slow_leader),
        cmocka_unit_test(a_car_never_circles_a_ball),
        cmocka_unit_test(a_thruster_stops_500_m_away_in_10_s),
        cmocka_unit_test(no_vehicle_circles_a_target_in_or_near_its_turning_circle),
        cmocka_unit_test(a_vehicle_that_must_go_round_first_still_stops_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
