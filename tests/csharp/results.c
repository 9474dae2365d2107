/* Prints the bytes that each function returns for one scene. Results.cs must print the same. */
#include <lob/lob.h>

#include <stdio.h>

#define SHOW(type, call)                                                                                               \
    do {                                                                                                               \
        const type result = (call);                                                                                    \
        show(&result, sizeof result);                                                                                  \
    } while (0)

static const lob_vec3 up = {0, 1, 0};

static void show(const void *value, size_t size)
{
    uint8_t bytes[128];
    memcpy(bytes, value, size);
    for (size_t i = 0; i < size; ++i) {
        printf("%02X", bytes[i]);
    }
    putchar('\n');
}

static void show_constructors(void)
{
    SHOW(int32_t, lob_version());
    SHOW(char, lob_status_text(LOB_TRAPPED)[0]);
    SHOW(lob_vec3, lob_v3(1, 2, 3));
    SHOW(lob_roots, lob_solve_quadratic(1, -3, 1));
    SHOW(lob_shape, lob_capsule(lob_v3(1, 2, 3), 0.5f));
    SHOW(lob_shape, lob_box(lob_v3(1, 2, 3), (lob_quat){4, 5, 6, 7}));
    SHOW(lob_projectile, lob_blast(up, 2, 3));
    SHOW(lob_physics, lob_physics_drag(0.3f));
    SHOW(lob_physics, lob_physics_box2d_v2(0.02f, 0.3f));
    SHOW(lob_physics, lob_physics_box2d_v3(0.02f, 4, 0.3f));
    SHOW(lob_physics, lob_physics_godot(0.02f, 0.3f));
    SHOW(lob_physics, lob_physics_jolt(0.02f, 2, 0.3f));
    SHOW(lob_physics, lob_physics_bullet(0.02f, 0.3f));
    SHOW(lob_physics, lob_physics_chipmunk(0.02f, 0.3f));
    SHOW(lob_physics, lob_physics_ode(0.02f, 0.3f));
    SHOW(lob_physics, lob_physics_rapier(0.02f, 4, 0.3f));
    SHOW(lob_physics, lob_physics_loop(0.02f, LOB_STEP_DAMP_MOVE_ACCELERATE, 0.9f));
}

static void show_aiming(const lob_launcher *gun, const lob_collider *self)
{
    lob_waypoint points[3];
    SHOW(lob_list, lob_trace(&self->body, 2, 0.001f, points, 3));
    show(&points[1], sizeof points[1]);
    SHOW(lob_motion, lob_estimate(points, 2, LOB_FIT_LINEAR));
    SHOW(lob_body, lob_advance(&self->body, 2));
    SHOW(lob_status, lob_body_check(&self->body));
    SHOW(lob_shot, lob_intercept(up, 30, self->body.position, self->body.velocity));
    SHOW(lob_shot, lob_aim_route(gun, points, 2));
    SHOW(lob_shot, lob_aim_landing(gun, &self->body, lob_v3(0, 0, 1), lob_v3(0, 0, -1)));
    SHOW(lob_shot, lob_aim_over(gun, &self->body, lob_v3(9, 6, 0)));
    SHOW(lob_shot, lob_aim_along(gun, lob_v3(1, 2, 3)));
    SHOW(lob_shot, lob_aim_skilled(gun, &self->body, &(lob_marksman){.skill = 0.5f, .spread = 0.2f}, 7));
    SHOW(lob_shot, lob_aim_near_miss(gun, self, up, 0.5f));
}

static void show_dodging(const lob_projectile *threat, const lob_collider *self)
{
    const lob_agility agility = {.speed = 5, .reach = 3, .plane_normal = up};
    lob_move moves[2];
    SHOW(lob_hit, lob_impact(threat, self, LOB_FOREVER));
    SHOW(lob_hit, lob_impact_plane(threat, lob_v3(0, -1, 0), up, 9));
    SHOW(lob_approach, lob_closest_approach(&threat->body, &self->body, 9));
    SHOW(lob_sidestep, lob_dodge(threat, self, up, 9));
    SHOW(lob_list, lob_evade(self, &agility, threat, 1, 9, moves, 2));
    show(&moves[0], sizeof moves[0]);
    moves[0] = (lob_move){.direction = self->body.velocity, .distance = 3};
    SHOW(lob_hit, lob_move_impact(self, &(lob_agility){.speed = 2, .margin = 1}, &moves[0], threat, 1, 9));

    const lob_senses senses = {.range = 9, .reaction = 0.5f};
    lob_sighting memory[2] = {{0}};
    SHOW(lob_status, lob_sees(&senses, up));
    SHOW(lob_awareness, lob_notice(&senses, memory, 2, 7, up));
    SHOW(lob_status, lob_sightings_tick(memory, 2, 0.125f));
    show(&memory[0], sizeof memory[0]);

    char room[4096];
    lob_scan scan;
    lob_scan_hit hits[2];
    SHOW(lob_status, lob_scan_build(&scan, room, lob_scan_size(1), threat, 1, 9));
    SHOW(lob_list, lob_scan_query(&scan, self, 1, 0, hits, 2));
    show(&hits[0], sizeof hits[0]);
}

int main(void)
{
    const lob_launcher gun = {
        .speed = 30, .acceleration = {0, -10, 0}, .physics = lob_physics_physx(0.02f, 0.1f), .barrel = 1};
    const lob_collider self = {{.position = {25, 0, 0}, .velocity = {0, 0, 2}}, lob_sphere(0.5f)};
    const lob_shot shot = lob_aim(&gun, &self.body);
    const lob_projectile threat = lob_shot_projectile(&gun, &shot);
    show_constructors();
    show_aiming(&gun, &self);
    show_dodging(&threat, &self);
    return 0;
}
