#include "tour.h"

enum { THREATS = 12, WAYPOINTS = 4, MOVES = 4 };

#define SEE(t, value) (t)->see_floats(t, #value, &(value), sizeof(value))
#define SEE_RESULT(t, type, call)                                                                                      \
    do {                                                                                                               \
        const type result = call;                                                                                      \
        see_result(t, #call, &result, sizeof result);                                                                  \
    } while (0)

/* For a record that is a status and then floats. */
static void see_result(tour *t, const char *query, const void *result, size_t size)
{
    t->see_integer(t, *(const lob_status *)result);
    t->see_floats(t, query, (const char *)result + sizeof(lob_status), size - sizeof(lob_status));
}

static void see_list(tour *t, lob_list list)
{
    t->see_integer(t, list.status);
    t->see_integer(t, list.count);
    t->see_integer(t, list.total);
}

static int32_t pick(tour *t, uint32_t count) { return (int32_t)(t->draw(t) % count); }

/* From 0 to `most`, which is a power of two; often exactly 0 or a round number. */
static float size_up_to(tour *t, float most)
{
    const uint32_t bits = t->draw(t);
    if (t->wild && bits >> 29U == 7) {
        const uint32_t raw = t->draw(t) & ((bits & 15U) == 0 ? 0xffffffffU : 0x7fffffffU);
        float value;
        memcpy(&value, &raw, sizeof value);
        return value;
    }
    const uint32_t steps = (bits & 0xffffU) & ((bits >> 16U & 7U) == 0 ? 0xe000U : 0xffffU);
    return (float)((bits >> 19U & 7U) == 0 ? 0 : steps) * (most / 65536);
}

static float either_sign(tour *t, float most)
{
    const float size = size_up_to(t, most);
    return size != 0 && pick(t, 2) == 0 ? -size : size;
}

static float sometimes(tour *t, float most) { return pick(t, 2) == 0 ? 0 : size_up_to(t, most); }

static lob_vec3 vector(tour *t, float most)
{
    const float x = either_sign(t, most);
    const float y = either_sign(t, most);
    return lob_v3(x, y, either_sign(t, most));
}

static lob_vec3 some_vector(tour *t, float most) { return pick(t, 3) == 0 ? lob_v3(0, 0, 0) : vector(t, most); }

static lob_physics draw_physics(tour *t)
{
    const float dt = t->wild ? size_up_to(t, 0.0625f) : (float)(1 + pick(t, 16)) / 512;
    const float damping = size_up_to(t, 1);
    const int32_t substeps = t->wild ? (int32_t)t->draw(t) >> pick(t, 32) : 1 + pick(t, 8);
    switch (pick(t, 16)) {
    case 0: return lob_physics_drag(damping);
    case 1: return lob_physics_physx(dt, damping);
    case 2: return lob_physics_box2d_v2(dt, damping);
    case 3: return lob_physics_box2d_v3(dt, substeps, damping);
    case 4: return lob_physics_godot(dt, damping);
    case 5: return lob_physics_jolt(dt, substeps, damping);
    case 6: return lob_physics_bullet(dt, damping);
    case 7: return lob_physics_chipmunk(dt, damping);
    case 8: return lob_physics_ode(dt, damping / 32);
    case 9: return lob_physics_rapier(dt, substeps, damping);
    case 10: return lob_physics_loop(dt, pick(t, 6), t->wild ? damping : 1 - damping / 32);
    default: return (lob_physics){0};
    }
}

static lob_body draw_body(tour *t)
{
    lob_body body = {.position = vector(t, 32)};
    body.velocity = some_vector(t, 8);
    body.acceleration = pick(t, 2) == 0 ? lob_v3(0, 0, 0) : vector(t, 8);
    body.physics = draw_physics(t);
    SEE(t, body.physics);
    return body;
}

static lob_shape draw_shape(tour *t)
{
    const lob_vec3 axis = vector(t, 1);
    const float size = size_up_to(t, 1);
    switch (pick(t, 3)) {
    case 0: return lob_sphere(size);
    case 1: return lob_capsule(axis, size);
    default: {
        const float height = size_up_to(t, 2);
        const float depth = size_up_to(t, 2);
        return lob_box(lob_v3(size, height, depth), (lob_quat){axis.x, axis.y, axis.z, either_sign(t, 1)});
    }
    }
}

static lob_launcher draw_launcher(tour *t)
{
    lob_launcher gun = {.position = vector(t, 32)};
    gun.speed = pick(t, 16) == 0 ? LOB_FOREVER : size_up_to(t, 128);
    gun.acceleration = pick(t, 2) == 0 ? lob_v3(0, -10, 0) : some_vector(t, 16);
    gun.physics = draw_physics(t);
    gun.arc = pick(t, 7);
    gun.arc_value = gun.arc == LOB_ARC_ANGLE ? either_sign(t, 1) : size_up_to(t, gun.arc == LOB_ARC_TIME ? 4 : 32);
    gun.velocity = some_vector(t, 8);
    gun.inherit = sometimes(t, 1);
    gun.thrust = gun.arc <= LOB_ARC_HIGH && pick(t, 2) == 0 ? either_sign(t, 16) : 0;
    gun.barrel = sometimes(t, 4);
    gun.delay = sometimes(t, 1);
    gun.lifetime = sometimes(t, 8);
    gun.radius = sometimes(t, 0.5f);
    return gun;
}

static void tour_core(tour *t, const lob_launcher *gun, const lob_collider *target)
{
    const lob_vec3 terms = vector(t, 64);
    const lob_roots roots = lob_solve_quadratic(terms.x, terms.y, terms.z);
    see_list(t, (lob_list){roots.status, roots.count, lob_status_text(roots.status)[0]});
    SEE(t, roots.x);
    SEE_RESULT(t, lob_shot, lob_intercept(gun->position, gun->speed, target->body.position, target->body.velocity));
    const lob_body later = lob_advance(&target->body, either_sign(t, 8));
    SEE(t, later);
    SEE(t, target->shape);
    t->see_integer(t, lob_body_check(&later));
}

static void tour_tracks(tour *t, const lob_launcher *gun, const lob_body *target)
{
    lob_waypoint points[WAYPOINTS];
    const float duration = size_up_to(t, 8);
    const lob_list trace = lob_trace(target, duration, size_up_to(t, 1), points, WAYPOINTS);
    see_list(t, trace);
    t->see_floats(t, "lob_trace", points, (size_t)trace.count * sizeof *points);
    for (int32_t i = 0; i < trace.count; ++i) {
        points[i].position = pick(t, 2) == 0 ? points[i].position : vector(t, 32);
        points[i].time = i > 0 && pick(t, 8) == 0 ? points[i - 1].time : points[i].time;
    }
    SEE_RESULT(t, lob_motion, lob_estimate(points, trace.count, pick(t, 2)));
    SEE_RESULT(t, lob_shot, lob_aim_route(gun, points, trace.count));
}

static void tour_aim(tour *t, const lob_launcher *gun, const lob_collider *target)
{
    const lob_vec3 point = vector(t, 16);
    const lob_vec3 way = vector(t, 1);
    lob_marksman marksman = {.skill = size_up_to(t, 1)};
    marksman.spread = size_up_to(t, 1);
    marksman.plane_normal = some_vector(t, 1);
    SEE_RESULT(t, lob_shot, lob_aim(gun, &target->body));
    SEE_RESULT(t, lob_shot, lob_aim_landing(gun, &target->body, point, way));
    SEE_RESULT(t, lob_shot, lob_aim_over(gun, &target->body, point));
    SEE_RESULT(t, lob_shot, lob_aim_along(gun, way));
    SEE_RESULT(t, lob_shot, lob_aim_skilled(gun, &target->body, &marksman, t->draw(t)));
    SEE_RESULT(t, lob_shot, lob_aim_near_miss(gun, target, way, size_up_to(t, 1)));
}

/* Aimed at the target, so that the queries that follow have contacts to find. */
static lob_projectile draw_threat(tour *t, const lob_collider *target)
{
    lob_launcher gun = draw_launcher(t);
    if (pick(t, 8) == 0) {
        return lob_blast(lob_advance(&target->body, gun.delay).position, gun.barrel, gun.delay);
    }
    gun.speed = gun.speed == LOB_FOREVER && !t->wild ? 256 : gun.speed;
    const lob_shot shot =
        pick(t, 2) == 0 ? lob_aim(&gun, &target->body) : lob_aim_near_miss(&gun, target, gun.velocity, 0);
    return lob_shot_projectile(&gun, &shot);
}

static void tour_impacts(tour *t, const lob_projectile *threat, const lob_collider *target, float horizon)
{
    const lob_vec3 normal = some_vector(t, 1);
    t->see_floats(t, "a projectile", threat, offsetof(lob_projectile, layers));
    SEE_RESULT(t, lob_hit, lob_impact(threat, target, horizon));
    SEE_RESULT(t, lob_hit, lob_impact_plane(threat, target->body.position, normal, horizon));
    SEE_RESULT(t, lob_sidestep, lob_dodge(threat, target, normal, horizon));
    SEE_RESULT(t, lob_approach, lob_closest_approach(&threat->body, &target->body, horizon));
}

static void tour_evasion(tour *t, const lob_projectile *threats, int32_t count, const lob_collider *self, float horizon)
{
    lob_agility agility = {.speed = size_up_to(t, 8)};
    agility.reach = pick(t, 8) == 0 ? LOB_FOREVER : size_up_to(t, 8);
    agility.delay = sometimes(t, 0.5f);
    agility.margin = sometimes(t, 0.5f);
    agility.plane_normal = some_vector(t, 1);
    agility.prefer = some_vector(t, 1);
    lob_move moves[MOVES];
    const lob_list list = lob_evade(self, &agility, threats, count, horizon, moves, MOVES);
    see_list(t, list);
    for (int32_t i = 0; i < list.count; ++i) {
        SEE_RESULT(t, lob_move, moves[i]);
        SEE_RESULT(t, lob_hit, lob_move_impact(self, &agility, &moves[i], threats, count, horizon));
    }
}

static void tour_senses(tour *t, const lob_projectile *threats, int32_t count)
{
    lob_senses senses = {.position = vector(t, 32)};
    senses.facing = some_vector(t, 1);
    senses.field_of_view = size_up_to(t, 8);
    senses.range = size_up_to(t, 128);
    senses.reaction = size_up_to(t, 1);
    lob_sighting memory[2] = {{0}};
    for (int32_t i = 0; i < count; ++i) {
        t->see_integer(t, lob_sees(&senses, threats[i].body.position));
        SEE_RESULT(t, lob_awareness, lob_notice(&senses, memory, 2, (uint32_t)pick(t, 3), threats[i].body.position));
        t->see_integer(t, lob_sightings_tick(memory, 2, size_up_to(t, 0.25f)));
    }
}

static void tour_scan(tour *t, const lob_projectile *threats, int32_t count, const lob_collider *self, float horizon)
{
    char memory[4096];
    lob_scan scan;
    lob_scan_hit hits[THREATS];
    t->see_integer(t, lob_scan_build(&scan, memory, lob_scan_size(count), threats, count, horizon));
    t->see_integer(t, scan.skipped);
    const lob_list list = lob_scan_query(&scan, self, sometimes(t, 4), 0, hits, THREATS);
    see_list(t, list);
    for (int32_t i = 0; i < list.count; ++i) {
        t->see_integer(t, hits[i].index);
        SEE(t, hits[i].time);
    }
}

void take_tour(tour *t)
{
    const lob_launcher gun = draw_launcher(t);
    lob_collider target = {.body = draw_body(t)};
    target.shape = draw_shape(t);
    tour_core(t, &gun, &target);
    tour_tracks(t, &gun, &target.body);
    tour_aim(t, &gun, &target);

    const float horizon = pick(t, 4) == 0 ? LOB_FOREVER : size_up_to(t, 8);
    const int32_t count = 1 + pick(t, pick(t, 4) == 0 ? THREATS : 2);
    lob_projectile threats[THREATS];
    for (int32_t i = 0; i < count; ++i) {
        threats[i] = draw_threat(t, &target);
        tour_impacts(t, &threats[i], &target, horizon);
    }
    tour_evasion(t, threats, count, &target, horizon);
    tour_senses(t, threats, count);
    tour_scan(t, threats, count, &target, horizon);
}
