/* lob_steer for vehicles and under missiles, in closed loops, against a brute force over held moves. */
#include "check.h"
#include "level.h"
#include "pilot.h"

enum { MOST_THREATS = 3 };

typedef struct raid {
    lob_agent agent;
    lob_projectile shots[MOST_THREATS];
    lob_missile missiles[MOST_THREATS];
    lob_collider walls[2], allies[2];
    int32_t shot_count, missile_count, wall_count, ally_count, ticks;
    real dt;
    bool is_flat;
} raid;

typedef struct raid_state {
    craft c;
    rocket rockets[MOST_THREATS];
    bool is_spent[MOST_THREATS], is_hit, has_crashed;
    int32_t tick;
} raid_state;

static raid_state start_raid(const raid *r)
{
    raid_state s = {craft_of(&r->agent)};
    for (int32_t i = 0; i < r->missile_count; ++i) {
        s.rockets[i] = (rocket){widen(r->missiles[i].shot.body.position), widen(r->missiles[i].shot.body.velocity), 0};
    }
    return s;
}

static real clearance(const lob_collider *colliders, int32_t count, wide point)
{
    real least = INFINITY;
    for (int32_t i = 0; i < count; ++i) {
        least = fminl(least, shape_distance(&colliders[i].shape, minus(point, widen(colliders[i].body.position))));
    }
    return least;
}

static lob_missile missile_now(const raid *r, const raid_state *s, int32_t index)
{
    lob_missile m = r->missiles[index];
    m.shot.body.position = narrow(s->rockets[index].position);
    m.shot.body.velocity = narrow(s->rockets[index].velocity);
    m.shot.lifetime = s->is_spent[index] ? -1 : m.shot.lifetime;
    m.age = (float)(s->tick * r->dt);
    return m;
}

/* Only lob knows its own law, which the missiles' tests check. */
static void fly(const raid *r, raid_state *s, int32_t index, const craft *target)
{
    lob_missile m = missile_now(r, s, index);
    if (m.seeker.guidance != LOB_GUIDE_INTERCEPT) {
        fly_rocket(&m, target->position, target->velocity, r->dt, &s->rockets[index]);
    } else if (lob_missile_step(&m, &(lob_body){narrow(target->position), narrow(target->velocity)}) == LOB_OK) {
        s->rockets[index] = (rocket){widen(m.shot.body.position), widen(m.shot.body.velocity), 0};
    }
}

static void step_raid(const raid *r, lob_vec3 ask, real room, raid_state *s)
{
    const craft before = s->c;
    const real time = s->tick * r->dt;
    const real size = r->agent.self.shape.radius + room;
    drive(&r->agent, ask, r->dt, &s->c);
    for (int32_t i = 0; i < r->shot_count; ++i) {
        const lob_body *shot = &r->shots[i].body;
        s->is_hit = s->is_hit ||
                    nearest_pass(minus(exact_position(shot, time), before.position),
                                 minus(exact_position(shot, time + r->dt), s->c.position)) <= size + r->shots[i].radius;
    }
    for (int32_t i = 0; i < r->missile_count; ++i) {
        const lob_projectile *shot = &r->missiles[i].shot;
        const wide from = minus(s->rockets[i].position, before.position);
        if (!s->is_spent[i]) {
            fly(r, s, i, &before);
            const wide to = minus(s->rockets[i].position, s->c.position);
            s->is_spent[i] = time + 1.5L * r->dt > shot->lifetime ||
                             clearance(r->walls, r->wall_count, s->rockets[i].position) <= shot->radius;
            s->is_hit = s->is_hit || nearest_pass(from, to) <= size + shot->radius ||
                        (s->is_spent[i] && length(to) <= size + shot->blast);
        }
    }
    s->has_crashed = s->has_crashed || clearance(r->walls, r->wall_count, s->c.position) < size ||
                     clearance(r->allies, r->ally_count, s->c.position) < size;
    ++s->tick;
}

static bool survives_holding(const raid *r, raid_state s, int32_t move, int32_t hold)
{
    for (int32_t tick = 0; s.tick < r->ticks && !s.is_hit && !s.has_crashed; ++tick) {
        step_raid(r, tick < hold ? ask_for_move(&r->agent, &s.c, move) : lob_v3(0, 0, 0),
                  0.05L * r->agent.self.shape.radius, &s);
    }
    return !s.is_hit && !s.has_crashed;
}

static bool can_be_survived(const raid *r)
{
    const int32_t holds[] = {999, 60, 30, 15};
    bool found = false;
    for (raid_state s = start_raid(r); s.tick < r->ticks && !s.is_hit && !found; step_raid(r, r->agent.wish, 0, &s)) {
        for (int32_t i = 0; i < count_moves(&r->agent) * (s.tick == 0 ? 4 : 1) && s.tick % 4 == 0 && !found; ++i) {
            found = survives_holding(r, s, i % count_moves(&r->agent), holds[i / count_moves(&r->agent)]);
        }
    }
    return found;
}

typedef struct raid_result {
    bool is_hit, was_trapped, has_crashed;
} raid_result;

static raid_result run_raid(const raid *r)
{
    raid_result result = {false, false, false};
    lob_mind mind = {{0}};
    level walls = {r->walls, r->wall_count};
    const lob_world world = {.sweep = r->wall_count > 0 ? sweep_level : NULL,
                             .context = &walls,
                             .allies = r->allies,
                             .ally_count = r->ally_count,
                             .plane_normal.y = r->is_flat};
    for (raid_state s = start_raid(r); s.tick < r->ticks && !s.is_hit;) {
        lob_projectile shots[MOST_THREATS];
        lob_missile missiles[MOST_THREATS];
        for (int32_t i = 0; i < MOST_THREATS; ++i) {
            shots[i] = r->shots[i];
            shots[i].body.position = narrow(exact_position(&shots[i].body, s.tick * r->dt));
            missiles[i] = missile_now(r, &s, i);
        }
        char memory[4096];
        lob_scan scan;
        lob_scan_build(&scan, memory, sizeof memory, shots, r->shot_count, 3);
        lob_agent agent = agent_in(&r->agent, &s.c);
        agent.missiles = missiles;
        agent.missile_count = r->missile_count;
        const lob_steering order =
            lob_steer(&agent, &mind, r->shot_count > 0 ? &scan : NULL, NULL, &world, (float)r->dt);
        assert_true(order.status >= LOB_NONE && order.threat < r->shot_count + r->missile_count &&
                    !(r->is_flat && order.velocity.y != 0));
        s.has_crashed = false;
        step_raid(r, order.velocity, 0, &s);
        result = (raid_result){s.is_hit, result.was_trapped || order.status == LOB_TRAPPED,
                               result.has_crashed || (s.has_crashed && order.status == LOB_OK && !result.was_trapped)};
    }
    return result;
}

static lob_vec3 any_way(rng *source, const raid *r, double length)
{
    const lob_vec3 way = of_length(source, length, r->agent.up.y != 0 || r->is_flat);
    return lob_v3(way.x, way.z, way.y);
}

static void add_shot(rng *source, raid *r)
{
    const float time = uniform(source, 0.6, 2.2);
    const lob_vec3 point =
        shifted(any_way(source, r, r->agent.self.shape.radius * (r->shot_count > 0 ? 2 : 0.5)), r->agent.wish, time);
    const lob_vec3 velocity = any_way(source, r, 3 * r->agent.speed);
    r->shots[r->shot_count++] = (lob_projectile){{shifted(point, velocity, -time), velocity}, 0.2f};
}

static void add_missile(rng *source, raid *r, lob_guidance guidance)
{
    const float speed = r->agent.speed * uniform(source, 1.6, 2.8);
    const lob_vec3 velocity = any_way(source, r, speed);
    const float rate = uniform(source, 0.4, 1.3) * (r->agent.vehicle.grip + r->agent.vehicle.turn_rate == 0 ? 1.5f : 1);
    const lob_body body = {scaled(velocity, -uniform(source, 1.2, 2.2)), velocity,
                           .physics = lob_physics_loop((float)r->dt, LOB_STEP_ACCELERATE_DAMP_MOVE, 1)};
    const bool pulls = guidance == LOB_GUIDE_PULL;
    r->missiles[r->missile_count++] =
        (lob_missile){{body, 0.15f, 0, 4},
                      {.top_speed = speed},
                      {guidance, pulls ? 0 : rate, pulls ? rate * speed : 0, .lead = (float)random_below(source, 2)}};
}

static raid empty_raid(rng *source, craft_kind kind)
{
    return (raid){any_craft(source, kind), .ticks = 250, .dt = 1.0L / 60};
}

typedef raid raid_maker(rng *source, craft_kind kind, int32_t index);

static void judge(const char *name, raid_maker *make, craft_kind kind, int32_t count)
{
    rng source = {216};
    int32_t survived = 0;
    int32_t lost = 0;
    int32_t unwarned = 0;
    int32_t crashed = 0;
    for (int32_t i = 0; i < count; ++i) {
        const raid r = make(&source, kind, i);
        const raid_result result = run_raid(&r);
        survived += !result.is_hit;
        lost += result.is_hit && can_be_survived(&r);
        unwarned += result.is_hit && !result.was_trapped;
        crashed += result.has_crashed;
    }
    print_message("%-7s %-22s survives %3d of %3d; %3d hopeless; %d hit unwarned; %d crash\n", craft_names[kind], name,
                  survived, survived + lost, count - survived - lost, unwarned, crashed);
    assert_true(lost == 0 && unwarned == 0 && crashed == 0);
}

static raid under_shots(rng *source, craft_kind kind, int32_t index)
{
    raid r = empty_raid(source, kind);
    r.ticks = 150;
    for (int32_t i = 0; i <= index % MOST_THREATS; ++i) {
        add_shot(source, &r);
    }
    return r;
}

static raid under_a_missile(rng *source, craft_kind kind, int32_t index)
{
    raid r = empty_raid(source, kind);
    add_missile(source, &r, index % 4);
    return r;
}

/* Two missiles, one of them with a blast, and a shot; at 30 Hz, or in 2D. */
static raid under_everything(rng *source, craft_kind kind, int32_t index)
{
    raid r = empty_raid(source, kind);
    r.dt = index % 2 == 0 ? 1.0L / 30 : r.dt;
    r.ticks = index % 2 == 0 ? 125 : r.ticks;
    r.is_flat = index % 2 == 1;
    add_missile(source, &r, 1 + index % 3);
    add_missile(source, &r, LOB_GUIDE_TURN);
    r.missiles->shot.blast = 3 * r.agent.self.shape.radius;
    add_shot(source, &r);
    return r;
}

/* A wall runs along one side of its way, and an ally stands on the other. */
static raid hemmed_in(rng *source, craft_kind kind, int32_t index)
{
    raid r = empty_raid(source, kind);
    const float size = r.agent.self.shape.radius;
    r.agent.wish = r.agent.self.body.velocity = lob_v3((float)length(widen(r.agent.wish)), 0, 0);
    r.agent.vehicle.heading = lob_v3(1, 0, 0);
    r.walls[r.wall_count++] = block(-999, -999, 3 * size, 999, 999, 8 * size);
    r.allies[r.ally_count++] =
        (lob_collider){{{r.agent.wish.x * uniform(source, 0.5, 2), 0, -3 * size}}, r.agent.self.shape};
    if (index % 2 == 0) {
        add_shot(source, &r);
        r.shots->body.position.z = -fabsf(r.shots->body.position.z);
        r.shots->body.velocity.z = fabsf(r.shots->body.velocity.z);
    } else {
        add_missile(source, &r, LOB_GUIDE_TURN);
        r.missiles->shot.body.position.z = -fabsf(r.missiles->shot.body.position.z);
        r.missiles->shot.body.velocity.z = fabsf(r.missiles->shot.body.velocity.z);
    }
    return r;
}

/* The plane turns more slowly than the missile, which comes from behind. Most escapes are one long turn. */
static raid slow_to_turn(rng *source, craft_kind kind, int32_t index)
{
    (void)kind, (void)index;
    raid r = {{{{.velocity = {25, 0, 0}}, {.radius = 2.2f}}, {25, 0, 0}, {0, 1, 0}, 28, 10}, .ticks = 275};
    r.dt = 1.0L / 60;
    r.agent.vehicle = (lob_vehicle){.turn_rate = 0.6f, .min_speed = 18, .heading.x = 1};
    lob_vec3 velocity = any_way(source, &r, 45);
    velocity.x = fabsf(velocity.x);
    const lob_body body = {scaled(velocity, -1.45f), velocity,
                           .physics = lob_physics_loop((float)r.dt, LOB_STEP_ACCELERATE_DAMP_MOVE, 1)};
    r.missiles[r.missile_count++] = (lob_missile){{body, 0.5f, 0, 4.5f}, .seeker = {LOB_GUIDE_TURN, 0.7f, .lead = 1}};
    return r;
}

TEST(vehicles_dodge_shots)
{
    for (craft_kind kind = TANK; kind <= PLANE; ++kind) {
        judge("under shots", under_shots, kind, scenes(60));
    }
}

TEST(runners_and_vehicles_dodge_missiles)
{
    const craft_kind kinds[] = {RUNNER, TANK, CAR, PLANE};
    for (int32_t i = 0; i < COUNT_OF(kinds); ++i) {
        judge("under a missile", under_a_missile, kinds[i], scenes(16));
        judge("under everything", under_everything, kinds[i], scenes(6));
        judge("by a wall and an ally", hemmed_in, kinds[i], scenes(10));
    }
    judge("that turns slowly", slow_to_turn, PLANE, scenes(40));
}

TEST(it_hides_from_a_missile_that_it_cannot_outturn)
{
    raid r = {{.self.shape.radius = 0.5f, .up.y = 1, .speed = 7, .acceleration = 20, .vehicle.heading.x = 1},
              .ticks = 240,
              .dt = 1.0L / 60};
    const lob_body body = {
        {40, 0, 0}, {-25, 0, 0}, .physics = lob_physics_loop(1.0f / 60, LOB_STEP_ACCELERATE_DAMP_MOVE, 1)};
    r.missiles[r.missile_count++] = (lob_missile){{body, 0.15f, 0, 4}, .seeker = {LOB_GUIDE_TURN, 20}};
    assert_true(run_raid(&r).is_hit && run_raid(&r).was_trapped);
    r.walls[r.wall_count++] = block(2, -2, 1, 3, 2, 6);
    const raid_result result = run_raid(&r);
    assert_true(!result.is_hit && !result.was_trapped && !result.has_crashed);
}

/* At 240 Hz, a missile that is 3 s away takes 720 ticks to arrive. */
TEST(a_faster_tick_does_not_shorten_its_foresight)
{
    const int32_t rates[] = {60, 240};
    int32_t hits[COUNT_OF(rates)] = {0};
    for (int32_t k = 0; k < COUNT_OF(rates); ++k) {
        rng source = {217};
        for (int32_t i = 0; i < scenes(20); ++i) {
            raid r = {{{{.velocity = {100, 0, 0}}, {.radius = 5}}, {100, 0, 0}, {0, 1, 0}, 100, 10},
                      .ticks = 9 * rates[k] / 2,
                      .dt = 1.0L / rates[k]};
            r.agent.vehicle = (lob_vehicle){.turn_rate = 0.7f, .min_speed = 60, .heading.x = 1};
            const lob_vec3 aside = any_way(&source, &r, i == 0 ? 0 : uniform(&source, 0, 60));
            const lob_body body = {shifted(lob_v3(300, 0, 600), aside, 1),
                                   {0, 0, -200},
                                   .physics = lob_physics_loop((float)r.dt, LOB_STEP_ACCELERATE_DAMP_MOVE, 1)};
            r.missiles[r.missile_count++] =
                (lob_missile){{body, 0, 0, 4.5f}, .seeker = {LOB_GUIDE_TURN, 0.5f, .lead = 1}};
            hits[k] += run_raid(&r).is_hit;
        }
    }
    print_message("of %d planes, %d are hit at 60 Hz and %d at 240\n", scenes(20), hits[0], hits[1]);
    assert_true(hits[0] == 0 && hits[1] == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vehicles_dodge_shots),
        cmocka_unit_test(runners_and_vehicles_dodge_missiles),
        cmocka_unit_test(it_hides_from_a_missile_that_it_cannot_outturn),
        cmocka_unit_test(a_faster_tick_does_not_shorten_its_foresight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
