/* The guide's missiles and vehicles, each run in a closed loop and seen from above. */
#include "trail.h"

static void draw_homing(picture *p, const char *label, ink colour, lob_missile missile, lob_body target, float radius)
{
    trail t = {.ticks = 0};
    while (extend(&t, missile.shot.body.position) && gap_between(&missile.shot.body, &target) > radius &&
           lob_missile_step(&missile, &target) == LOB_OK) {
        target = lob_advance(&target, TICK);
    }
    draw_trail(p, label, colour, &t);
}

void draw_missile(picture *p)
{
    lob_missile missile = {
        .shot = {.body.velocity = {20, 0, 0}, .lifetime = 6}, .dynamics.dt = TICK, .seeker.turn_rate = 1.57f};
    const lob_body target = {.position = {0, 0, 8}};
    draw_homing(p, "lob's guidance", SHOT_INK, missile, target, 0.5f);
    missile.seeker.guidance = LOB_GUIDE_TURN;
    draw_homing(p, "turning towards it", FAINT_INK, missile, target, 0.5f);
    draw_shape(p, "target", MEETING_INK, target.position, lob_sphere(0.5f));
}

void draw_launch(picture *p)
{
    const lob_missile missile = {.shot = {.body.velocity = {60, 0, 0}, .lifetime = 3},
                                 .dynamics.dt = TICK,
                                 .seeker = {LOB_GUIDE_TURN, 1.57f, .lead = 1}};
    const lob_body far = {.position = {110, 0, 10}, .velocity = {0, 0, 15}};
    const lob_body near = {.position = {15, 0, 30}, .velocity = {0, 0, 5}};
    draw_homing(p, "connects", SHOT_INK, missile, far, 2);
    draw_homing(p, "cannot turn tightly enough", FAINT_INK, missile, near, 2);
    draw_path(p, "targets", TARGET_INK, &far, 2);
    draw_path(p, NULL, TARGET_INK, &near, 3);
}

void draw_loft(picture *p)
{
    const lob_collider wall = {.body.position = {100, 7, 0}, .shape.half_extents = {1, 7, 0}};
    const lob_world world = {.ground_normal.y = 1, .solids = &wall, .solid_count = 1};
    const lob_leg tank = {.body.position = {200, 1, 0}};
    const lob_shape hull = lob_sphere(1);
    for (int32_t lofted = 0; lofted <= 1; ++lofted) {
        lob_missile missile = {.shot.body = {{0, 2, 0}, {50, 0, 0}},
                               .dynamics.dt = TICK,
                               .seeker = {.turn_rate = 2, .loft.y = 0.5f * (float)lofted}};
        missile.shot.lifetime = lob_missile_impact(&missile, &tank, 1, &hull, &world, 10).time;
        draw_homing(p, lofted ? "a loft of 0.5" : "no loft", lofted ? SHOT_INK : FAINT_INK, missile, tank.body, 1);
    }
    p->from_above_only = false;
    draw_shape(p, "target", MEETING_INK, tank.body.position, hull);
    draw_scenery(p, &world);
}

/* One step of the controller that lob_vehicle describes, on level ground. */
static void drive(lob_agent *agent, lob_vec3 asked)
{
    lob_body *body = &agent->self.body;
    const lob_vehicle *v = &agent->vehicle;
    float speed = length_of(body->velocity);
    const float rate = v->turn_radius > 0 ? speed / v->turn_radius : v->turn_rate;
    const float most = TICK * (v->grip > 0 ? fminf(rate, v->grip / speed) : rate);
    float heading = atan2f(body->velocity.z, body->velocity.x);
    heading += fmaxf(-most, fminf(most, remainderf(atan2f(asked.z, asked.x) - heading, 6.2831853f)));
    const float change = fmaxf(v->min_speed, fminf(length_of(asked), agent->speed)) - speed;
    speed += fmaxf(-agent->acceleration * TICK, fminf(agent->acceleration * TICK, change));
    body->velocity = lob_v3(speed * cosf(heading), 0, speed * sinf(heading));
    body->position = plus(body->position, body->velocity, TICK);
}

void draw_break(picture *p)
{
    lob_missile missile = {.shot = {.body = {{-300, 0, 0}, {200, 0, 0}}, .radius = 1, .lifetime = 6},
                           .dynamics.dt = TICK,
                           .seeker = {LOB_GUIDE_TURN, 0.4f, .lead = 1}};
    lob_agent plane = {.self = {.body.velocity = {100, 0, 0}, .shape.radius = 5},
                       .wish = {100, 0, 0},
                       .up = {0, 1, 0},
                       .speed = 100,
                       .acceleration = 10,
                       .vehicle = {.turn_rate = 0.8f, .min_speed = 60},
                       .missiles = &missile,
                       .missile_count = 1};
    lob_mind mind = {{0}};
    trail trails[2] = {{.ticks = 0}};
    while (extend(&trails[0], plane.self.body.position) && extend(&trails[1], missile.shot.body.position)) {
        const lob_vec3 asked = lob_steer(&plane, &mind, NULL, NULL, NULL, TICK).velocity;
        if (lob_missile_step(&missile, &plane.self.body) != LOB_OK) {
            break;
        }
        drive(&plane, asked);
    }
    draw_trail(p, "plane", DODGE_INK, &trails[0]);
    draw_trail(p, "missile", SHOT_INK, &trails[1]);
}

void draw_chase(picture *p)
{
    lob_agent car = {.self = {.body.velocity = {10, 0, 0}, .shape.radius = 1},
                     .up = {0, 1, 0},
                     .speed = 15,
                     .acceleration = 8,
                     .vehicle = {.turn_radius = 5, .grip = 12}};
    lob_leg ball = {.body = {.position = {-10, 0, 15}, .velocity = {-3, 0, -4}}, .radius = 0.5f};
    trail trails[2] = {{.ticks = 0}};
    while (extend(&trails[0], car.self.body.position) && extend(&trails[1], ball.body.position) &&
           gap_between(&car.self.body, &ball.body) > 1.5f) {
        drive(&car, lob_chase(&car, &ball, 1, NULL, TICK).velocity);
        ball.body = lob_advance(&ball.body, TICK);
    }
    draw_trail(p, "car", DODGE_INK, &trails[0]);
    draw_trail(p, "ball", TARGET_INK, &trails[1]);
}

void draw_dock(picture *p)
{
    lob_agent ship = {.self = {.body.velocity = {0, 0, -40}, .shape.radius = 5}, .speed = 200, .acceleration = 20};
    lob_leg port = {.body = {.position = {500, 0, 0}, .velocity = {0, 0, 10}}};
    trail trails[2] = {{.ticks = 0}};
    lob_body *body = &ship.self.body;
    lob_pursuit way = {.time = 1};
    while (extend(&trails[0], body->position) && extend(&trails[1], port.body.position) && way.time > 0) {
        way = lob_arrive(&ship, &port, 1, NULL, TICK);
        const lob_vec3 change = plus(way.velocity, body->velocity, -1);
        body->velocity = plus(body->velocity, change, fminf(1, ship.acceleration * TICK / length_of(change)));
        body->position = plus(body->position, body->velocity, TICK);
        port.body = lob_advance(&port.body, TICK);
    }
    draw_trail(p, "ship", DODGE_INK, &trails[0]);
    draw_trail(p, "port", TARGET_INK, &trails[1]);
}
