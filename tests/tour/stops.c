/* One stop for each public function. Arrays that it fills start zeroed, since they are looked at whole. */
#include "draw.h"

#include "watched.h" /* from src/bindings/generator/generate */

static void scan(tour *t)
{
    const ambush a = draw_ambush(t);
    const uint32_t ignore_layers = (uint32_t)pick(t, 3);
    static char memory[4096];
    lob_scan built;
    lob_scan_hit hits[MOST_THREATS] = {{0}};
    lob_scan_build(&built, memory, lob_scan_size(a.count), a.threats, a.count, a.horizon);
    lob_scan_query(&built, &a.self, sometimes(t, 4), ignore_layers, hits, MOST_THREATS);
}

STOP(lob_version) { lob_version(); }

STOP(lob_status_text) { lob_status_text(pick(t, 16) - 7); }

STOP(lob_v3)
{
    const lob_vec3 v = vector(t, 64);
    lob_v3(v.x, v.y, v.z);
}

STOP(lob_solve_quadratic)
{
    const lob_vec3 v = vector(t, 64);
    lob_solve_quadratic(v.x, v.y, v.z);
}

STOP(lob_intercept)
{
    const duel d = draw_duel(t);
    lob_intercept(d.launcher.position, d.launcher.speed, d.target.body.position, d.target.body.velocity);
}

STOP(lob_physics_drag) { lob_physics_drag(either_sign(t, 1)); }

STOP(lob_advance)
{
    const lob_body body = draw_body(t);
    lob_advance(&body, either_sign(t, 8));
}

STOP(lob_body_check)
{
    const lob_body body = draw_body(t);
    lob_body_check(&body);
}

STOP(lob_sphere) { lob_sphere(either_sign(t, 1)); }

STOP(lob_capsule)
{
    const lob_vec3 v = vector(t, 64);
    lob_capsule(v, size_up_to(t, 1));
}

STOP(lob_box)
{
    const duel d = draw_duel(t);
    lob_box(d.point, (lob_quat){d.way.x, d.way.y, d.way.z, either_sign(t, 1)});
}

STOP(lob_blast)
{
    const duel d = draw_duel(t);
    lob_blast(d.point, d.launcher.barrel, d.launcher.delay);
}

STOP(lob_impact)
{
    const ambush a = draw_ambush(t);
    lob_impact(a.threats, &a.self, a.horizon);
}

STOP(lob_impact_plane)
{
    const ambush a = draw_ambush(t);
    lob_impact_plane(a.threats, a.self.body.position, a.normal, a.horizon);
}

STOP(lob_physics_physx)
{
    const engine_settings e = draw_engine(t);
    lob_physics_physx(e.dt, e.damping);
}

STOP(lob_physics_box2d_v2)
{
    const engine_settings e = draw_engine(t);
    lob_physics_box2d_v2(e.dt, e.damping);
}

STOP(lob_physics_box2d_v3)
{
    const engine_settings e = draw_engine(t);
    lob_physics_box2d_v3(e.dt, e.substeps, e.damping);
}

STOP(lob_physics_godot)
{
    const engine_settings e = draw_engine(t);
    lob_physics_godot(e.dt, e.damping);
}

STOP(lob_physics_jolt)
{
    const engine_settings e = draw_engine(t);
    lob_physics_jolt(e.dt, e.substeps, e.damping);
}

STOP(lob_physics_bullet)
{
    const engine_settings e = draw_engine(t);
    lob_physics_bullet(e.dt, e.damping);
}

STOP(lob_physics_chipmunk)
{
    const engine_settings e = draw_engine(t);
    lob_physics_chipmunk(e.dt, e.damping);
}

STOP(lob_physics_ode)
{
    const engine_settings e = draw_engine(t);
    lob_physics_ode(e.dt, e.damping);
}

STOP(lob_physics_havok)
{
    const engine_settings e = draw_engine(t);
    lob_physics_havok(e.dt, e.damping);
}

STOP(lob_physics_rapier)
{
    const engine_settings e = draw_engine(t);
    lob_physics_rapier(e.dt, e.substeps, e.damping);
}

STOP(lob_physics_loop)
{
    const engine_settings e = draw_engine(t);
    lob_physics_loop(e.dt, pick(t, 7), e.damping);
}

STOP(lob_estimate)
{
    lob_waypoint points[MOST_WAYPOINTS];
    const int32_t count = draw_waypoints(t, points, MOST_WAYPOINTS);
    lob_estimate(points, count, pick(t, 2));
}

STOP(lob_trace)
{
    const duel d = draw_duel(t);
    lob_waypoint points[MOST_WAYPOINTS] = {{0}};
    lob_trace(&d.target.body, d.launcher.lifetime, size_up_to(t, 1), points, MOST_WAYPOINTS);
}

STOP(lob_closest_approach)
{
    const ambush a = draw_ambush(t);
    lob_closest_approach(&a.threats[0].body, &a.self.body, a.horizon);
}

STOP(lob_aim)
{
    const duel d = draw_duel(t);
    lob_aim(&d.launcher, &d.target.body);
}

STOP(lob_aim_over)
{
    const duel d = draw_duel(t);
    lob_aim_over(&d.launcher, &d.target.body, d.point);
}

STOP(lob_aim_along)
{
    const duel d = draw_duel(t);
    lob_aim_along(&d.launcher, d.way);
}

STOP(lob_aim_skilled)
{
    const duel d = draw_duel(t);
    lob_marksman marksman = {.skill = size_up_to(t, 1)};
    marksman.spread = size_up_to(t, 1);
    marksman.plane_normal = some_vector(t, 1);
    lob_aim_skilled(&d.launcher, &d.target.body, &marksman, t->draw(t));
}

STOP(lob_aim_near_miss)
{
    const duel d = draw_duel(t);
    lob_aim_near_miss(&d.launcher, &d.target, d.launcher.velocity, size_up_to(t, 1));
}

STOP(lob_shot_projectile)
{
    const duel d = draw_duel(t);
    const lob_shot shot = {
        .status = pick(t, 7) - 1, .direction = d.way, .origin = d.point, .velocity = d.target.body.velocity};
    lob_shot_projectile(&d.launcher, &shot);
}

STOP(lob_dodge)
{
    const ambush a = draw_ambush(t);
    lob_dodge(a.threats, &a.self, a.normal, a.horizon);
}

STOP(lob_scan_size) { lob_scan_size((int32_t)t->draw(t) / 64); }

STOP(lob_scan_build) { scan(t); }

STOP(lob_scan_query) { scan(t); }

STOP(lob_predict)
{
    const ambush a = draw_ambush(t);
    const lob_dynamics dynamics = draw_dynamics(t, &a.threats[0].body.physics);
    stage s;
    draw_stage(t, &s);
    lob_leg legs[MOST_LEGS] = {{.radius = 0}};
    lob_predict(a.threats, &dynamics, &s.world, pick(t, 64) == 0 ? LOB_FOREVER : size_up_to(t, 8), legs, MOST_LEGS);
}

STOP(lob_path_through)
{
    lob_waypoint points[64];
    const int32_t count = pick(t, 2) == 0 ? draw_waypoints(t, points, MOST_WAYPOINTS) : draw_snapshots(t, points, 64);
    for (int32_t i = 0; i < count; ++i) {
        points[i].time += 1;
    }
    lob_leg legs[MOST_LEGS] = {{.radius = 0}};
    lob_path_through(points, count, sometimes(t, 1), legs, MOST_LEGS);
}

STOP(lob_forecast)
{
    lob_waypoint seen[200];
    const int32_t count = pick(t, 4) == 0 ? draw_waypoints(t, seen, 16) : draw_snapshots(t, seen, 200);
    const lob_vec3 gravity = pick(t, 2) == 0 ? lob_v3(0, -10, 0) : some_vector(t, 16);
    lob_leg legs[MOST_LEGS] = {{.radius = 0}};
    lob_forecast(seen, count, gravity, pick(t, 8) == 0 ? LOB_FOREVER : size_up_to(t, 4), legs, MOST_LEGS);
}

STOP(lob_forecast_uncertainty)
{
    lob_waypoint seen[200];
    const int32_t count = pick(t, 4) == 0 ? draw_waypoints(t, seen, 16) : draw_snapshots(t, seen, 200);
    lob_forecast_uncertainty(seen, count, pick(t, 2) == 0 ? lob_v3(0, -10, 0) : some_vector(t, 16));
}

STOP(lob_path_at)
{
    lob_leg legs[MOST_LEGS];
    const int32_t count = draw_legs(t, legs);
    lob_path_at(legs, count, either_sign(t, 8));
}

STOP(lob_path_advance)
{
    lob_leg legs[MOST_LEGS];
    const int32_t count = draw_legs(t, legs);
    /* Bad legs are left as they are, and those are not its results. */
    const lob_body check = lob_path_at(legs, count, 0);
    lob_path_advance(legs, lob_body_check(&check) == LOB_OK ? count : 0, (float)pick(t, 1024) / 256);
}

STOP(lob_path_impact)
{
    lob_leg shot[MOST_LEGS];
    lob_leg target[MOST_LEGS];
    const int32_t shot_count = draw_legs(t, shot);
    const int32_t target_count = draw_legs(t, target);
    const lob_collider collider = draw_collider(t);
    lob_path_impact(shot, shot_count, target, target_count, &collider.shape, size_up_to(t, 16));
}

/* Mostly pairs that the kernel takes, and more than one block of them. */
STOP(lob_aim_batch)
{
    enum { MOST_PAIRS = 40 };
    lob_launcher guns[MOST_PAIRS];
    lob_body targets[MOST_PAIRS];
    lob_shot shots[MOST_PAIRS] = {{.miss = 0}};
    const int32_t count = pick(t, MOST_PAIRS + 1);
    for (int32_t i = 0; i < MOST_PAIRS; ++i) {
        guns[i] = draw_launcher(t);
        targets[i] = draw_body(t);
        if (pick(t, 8) != 0) {
            guns[i].arc = LOB_ARC_LOW;
            guns[i].thrust = guns[i].delay = 0;
            targets[i].physics = (lob_physics){0};
        }
    }
    lob_aim_batch(guns, pick(t, 2) == 0 ? 1 : count, targets, count, shots);
}

/* A weapon, a target and a world. */
typedef struct mission {
    lob_weapon weapon;
    lob_leg legs[MOST_LEGS];
    int32_t count;
    stage s;
} mission;

static void draw_mission(tour *t, mission *m)
{
    m->weapon = draw_weapon(t);
    m->legs[0] = (lob_leg){.body = draw_body(t)};
    m->count = pick(t, 2) == 0 ? 1 : draw_legs(t, m->legs);
    draw_stage(t, &m->s);
}

STOP(lob_engage)
{
    mission m;
    draw_mission(t, &m);
    const lob_world empty = {.solid_count = 0};
    lob_engage(&m.weapon, m.legs, m.count, pick(t, 2) == 0 ? &m.s.world : &empty);
}

STOP(lob_turret_step)
{
    mission m;
    draw_mission(t, &m);
    lob_turret_step(&m.weapon, m.legs, m.count, &m.s.world, size_up_to(t, 0.25f));
}

/* A search costs as much as a thousand other calls, so most visits leave it no target. */
STOP(lob_throw)
{
    mission m;
    draw_mission(t, &m);
    lob_throw(&m.weapon, m.legs, pick(t, 16) == 0 ? m.count : 0, &m.s.world);
}

STOP(lob_ricochet)
{
    mission m;
    draw_mission(t, &m);
    lob_ricochet(&m.weapon, m.legs, pick(t, 16) == 0 ? m.count : 0, &m.s.world);
}

enum { MOST_TARGETS = 6 };

/* The first target is on the mission's path, and the others are near where that starts. Returns the count. */
static int32_t draw_targets(tour *t, const mission *m, lob_target targets[MOST_TARGETS])
{
    const int32_t count = pick(t, 2) == 0 ? 1 : pick(t, MOST_TARGETS + 1);
    for (int32_t i = 0; i < count; ++i) {
        const lob_collider collider = draw_collider(t);
        const lob_vec3 start = m->legs->body.position;
        const lob_vec3 offset = vector(t, 4);
        targets[i] = (lob_target){collider.body, collider.shape, i == 0 ? m->legs : NULL, i == 0 ? m->count : 0};
        targets[i].body.position =
            t->wild ? collider.body.position : lob_v3(start.x + offset.x, start.y, start.z + offset.z);
        targets[i].uncertainty = sometimes(t, 8);
        targets[i].worth = sometimes(t, 4);
    }
    return count;
}

STOP(lob_shot_odds)
{
    mission m;
    draw_mission(t, &m);
    lob_target targets[MOST_TARGETS];
    const int32_t count = draw_targets(t, &m, targets);
    lob_shot shot = lob_aim(&m.weapon.launcher, &m.legs->body);
    shot.velocity = t->wild && pick(t, 4) == 0 ? vector(t, 64) : shot.velocity;
    lob_shot_odds(&m.weapon, &shot, targets, count, &m.s.world);
}

/* It costs as much as a hundred other calls, so most visits leave it no target. */
STOP(lob_best_shot)
{
    mission m;
    draw_mission(t, &m);
    lob_target targets[MOST_TARGETS];
    const int32_t count = draw_targets(t, &m, targets);
    lob_best_shot(&m.weapon, targets, pick(t, 4) == 0 ? count : 0, &m.s.world);
}

STOP(lob_missile_step)
{
    const ambush a = draw_ambush(t);
    lob_missile missile = draw_missile(t, a.threats);
    lob_missile_step(&missile, &a.self.body);
}

STOP(lob_missile_impact)
{
    const ambush a = draw_ambush(t);
    const lob_missile missile = draw_missile(t, a.threats);
    lob_leg legs[MOST_LEGS] = {{.body = a.self.body}};
    const int32_t count = pick(t, 2) == 0 ? 1 : draw_legs(t, legs);
    stage s;
    draw_stage(t, &s);
    lob_missile_impact(&missile, legs, count, &a.self.shape, &s.world, pick(t, 8) == 0 ? a.horizon : 2);
}

/* The visit looks only at the results of its own function. */
static void pursue(tour *t)
{
    const ambush a = draw_ambush(t);
    const lob_agent agent = draw_agent(t, &a);
    lob_leg legs[MOST_LEGS] = {{.body = draw_body(t)}};
    const int32_t count = pick(t, 2) == 0 ? 1 : draw_legs(t, legs);
    stage s;
    draw_stage(t, &s);
    const float dt = t->wild ? size_up_to(t, 0.25f) : (float)(1 + pick(t, 8)) / 64;
    lob_chase(&agent, legs, count, &s.world, dt);
    lob_arrive(&agent, legs, count, &s.world, dt);
}

STOP(lob_chase) { pursue(t); }

STOP(lob_arrive) { pursue(t); }

STOP(lob_scatter)
{
    const duel d = draw_duel(t);
    lob_marksman marksman = {.skill = size_up_to(t, 1), .plane_normal = d.way};
    marksman.spread = size_up_to(t, 2);
    lob_shot shot = lob_aim(&d.launcher, &d.target.body);
    shot.velocity = t->wild && pick(t, 4) == 0 ? vector(t, 64) : shot.velocity;
    lob_scatter(&d.launcher, &shot, &marksman, t->draw(t));
}

/* Three calls, so that the mind is used: the agent stands still, which also makes it stray from its plans. */
static void steer(tour *t)
{
    const ambush a = draw_ambush(t);
    lob_agent agent = draw_agent(t, &a);
    static lob_missile missiles[MOST_THREATS];
    agent.missiles = missiles;
    agent.missile_count = pick(t, 8) == 0 ? a.count : 0;
    for (int32_t i = 0; i < agent.missile_count; ++i) {
        missiles[i] = draw_missile(t, &a.threats[i]);
    }
    stage s;
    draw_stage(t, &s);
    if (pick(t, 2) == 0) { /* a slab under its feet, and an ally at its side */
        s.solids->body = s.allies->body = (lob_body){.position = a.self.body.position};
        s.solids->body.position.y -= 2;
        s.solids->shape.rotation = (lob_quat){0, 0, either_sign(t, 0.125f), 1};
        s.allies->body.position.x += 2;
    }
    const bool has_ids = pick(t, 2) == 0;
    uint32_t ids[MOST_THREATS];
    for (int32_t i = 0; i < MOST_THREATS; ++i) {
        ids[i] = (i > 0 ? ids[i - 1] : 0) + (uint32_t)(pick(t, 4) != 0);
    }
    static char memory[4096];
    lob_scan built;
    lob_scan_build(&built, memory, sizeof memory, a.threats, a.count, a.horizon);
    lob_mind mind = {{0}};
    const float dt = t->wild ? size_up_to(t, 0.25f) : (float)pick(t, 9) / 64;
    for (int32_t call = 0; call < 3; ++call) {
        lob_leg legs[MOST_LEGS] = {{.radius = 0}};
        lob_steer(&agent, &mind, &built, has_ids ? ids : NULL, &s.world, dt);
        lob_steer_path(&agent, &mind, legs, MOST_LEGS);
        const int32_t word = pick(t, 128);
        mind.opaque[word] = t->wild && pick(t, 2) == 0 ? t->draw(t) : mind.opaque[word];
    }
}

STOP(lob_steer) { steer(t); }

STOP(lob_steer_path) { steer(t); }
