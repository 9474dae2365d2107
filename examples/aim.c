/* Aims a launcher: on any arc, under any engine's physics, through air and past a wall. */
#include "picture.h"
#include "scene_flags.h"

#include <math.h>
#include <stdio.h>

static const char *const arcs[] = {"low",     "high",    "time",   "apex", "angle",   "ground-speed",
                                   "slowest", "soonest", "either", "rise", "arrival", NULL};

static int check_arc(const command *program, lob_launcher *gun)
{
    const bool takes_value = (gun->arc >= LOB_ARC_TIME && gun->arc < LOB_ARC_SLOWEST) || gun->arc >= LOB_ARC_RISE;
    if (takes_value == (isnan(gun->arc_value) != 0)) {
        return complain(program, "--arc-value", takes_value ? "this --arc needs it" : "this --arc takes none");
    }
    gun->arc_value = takes_value ? gun->arc_value : 0;
    if (gun->arc == LOB_ARC_ANGLE) {
        gun->arc_value = (float)(gun->arc_value * 0.017453292519943295);
    }
    const lob_status status = lob_aim(gun, &(lob_body){.position = gun->position}).status;
    if (status == LOB_NEGATIVE) {
        return complain(program, "--arc-value", "it must not be negative");
    }
    return status < 0
               ? complain(program, "--arc",
                          "apex, angle, ground-speed and rise need --gravity, an angle lies within 90 degrees, and "
                          "only low, high, soonest and either take --thrust")
               : GO_ON;
}

static void draw_shot(picture *scene, const char *label, ink colour, const lob_weapon *weapon, const lob_shot *shot)
{
    static lob_leg legs[LOB_PREDICT_MAX_LEGS];
    const lob_projectile shell = lob_shot_projectile(&weapon->launcher, shot);
    const lob_prediction path = lob_predict(&shell, &weapon->dynamics, NULL, shot->time, legs, LOB_PREDICT_MAX_LEGS);
    if (path.count > 0) {
        draw_legs(scene, label, colour, legs, path.count, shot->time);
    }
}

/* The wind, as the way that the air makes during the flight. In a vacuum, the same shot would go elsewhere. */
static void draw_air(picture *scene, const lob_weapon *weapon, const lob_shot *shot)
{
    const lob_body air = {.position = shot->origin, .velocity = weapon->dynamics.wind};
    draw_shot(scene, "the same shot without air", FAINT_INK, &(lob_weapon){.launcher = weapon->launcher}, shot);
    if (air.velocity.x != 0 || air.velocity.y != 0 || air.velocity.z != 0) {
        draw_path(scene, "wind", DODGE_INK, &air, shot->time);
    }
}

static int report(const command *program, const lob_weapon *weapon, const lob_leg *target, const lob_world *world,
                  picture *scene)
{
    const lob_shot shot = lob_engage(weapon, target, 1, world).shot;
    if (shot.status < 0 || shot.status == LOB_CUT_SHORT) {
        return complain(program, "the scene", lob_status_text(shot.status));
    }
    if (shot.status == LOB_OK) {
        printf("They meet after %.7g s.\n", shot.time);
    } else if (shot.status == LOB_BLOCKED) {
        printf("No solution: %s. Without it they would meet after %.7g s.\n", lob_status_text(shot.status), shot.time);
    } else {
        printf("No solution: %s. After %.7g s this shot is %.4g from the target.\n", lob_status_text(shot.status),
               shot.time, shot.miss);
    }
    print_vector("point", shot.point);
    print_vector("direction", shot.direction);
    print_vector("origin", shot.origin);
    print_vector("velocity", shot.velocity);

    draw_shot(scene, "shot", SHOT_INK, weapon, &shot);
    if (weapon->dynamics.air_drag > 0) {
        draw_air(scene, weapon, &shot);
    }
    draw_path(scene, "target", TARGET_INK, &target->body, shot.time);
    draw_shape(scene, shot.status == LOB_OUT_OF_REACH ? "the target then" : "meeting point", MEETING_INK, shot.point,
               lob_sphere(0));
    draw_scenery(scene, world);
    return shot.status == LOB_OK ? EXIT_FOUND : EXIT_NO_SOLUTION;
}

/* The target and four people who walk with it, up to `spread` away. */
static int report_group(const command *program, const lob_weapon *weapon, const lob_leg *target, float spread,
                        const lob_world *world, picture *scene)
{
    static const float places[][2] = {{0, 0}, {1, 0.1f}, {0.4f, 0.8f}, {0.7f, -0.5f}, {-0.9f, 0.6f}};
    enum { PEOPLE = sizeof places / sizeof *places };
    lob_target group[PEOPLE];
    for (int32_t i = 0; i < PEOPLE; ++i) {
        group[i] = (lob_target){.body = target->body, .shape = lob_capsule(lob_v3(0, 0.5f, 0), 0.4f)};
        group[i].body.position.x += spread * places[i][0];
        group[i].body.position.z += spread * places[i][1];
    }
    const lob_choice best = lob_best_shot(weapon, group, PEOPLE, world);
    const lob_shot *shot = &best.solution.shot;
    if (shot->status < 0 || shot->status == LOB_CUT_SHORT) {
        return complain(program, "the scene", lob_status_text(shot->status));
    }
    if (shot->status == LOB_OK) {
        printf("The best shot does %.3g full hits, after %.7g s.\n", best.odds.damage, shot->time);
    } else {
        printf("No solution: %s.\n", lob_status_text(shot->status));
    }
    print_vector("point", shot->point);
    print_vector("velocity", shot->velocity);
    draw_shot(scene, "shot", SHOT_INK, weapon, shot);
    draw_shape(scene, "blast", MEETING_INK, shot->point, lob_sphere(weapon->launcher.blast));
    for (int32_t i = 0; i < PEOPLE; ++i) {
        lob_body walker = group[i].body;
        walker.acceleration = lob_v3(0, 0, 0);
        draw_path(scene, NULL, FAINT_INK, &walker, shot->time);
        draw_shape(scene, i == 0 ? "the group then" : NULL, TARGET_INK, lob_advance(&walker, shot->time).position,
                   group[i].shape);
    }
    draw_scenery(scene, world);
    return shot->status == LOB_OK ? EXIT_FOUND : EXIT_NO_SOLUTION;
}

static int run(const command *program, lob_weapon *weapon, const lob_leg *target, float spread, scenery *around,
               const char *svg)
{
    int exit_code = check_arc(program, &weapon->launcher);
    exit_code = exit_code == GO_ON ? check_scenery(program, around) : exit_code;
    if (exit_code != GO_ON) {
        return exit_code;
    }
    static picture scene;
    const lob_world world = world_of(around);
    exit_code = spread > 0 ? report_group(program, weapon, target, spread, &world, &scene)
                           : report(program, weapon, target, &world, &scene);
    return save_picture(program, &scene, svg, exit_code);
}

int main(int argc, const char **argv)
{
    lob_weapon weapon = {.launcher.arc_value = NAN};
    lob_launcher *gun = &weapon.launcher;
    lob_leg target = {0};
    scenery around = no_scenery;
    engine_choice engine = no_engine;
    float spread = 0;
    const char *svg = NULL;
    flag flags[] = {
        {"--from", "the launcher's pivot", .vector = &gun->position},
        {"--speed", "the muzzle speed, or the most that the arc may choose", .limit = &gun->speed, .required = true},
        {"--gravity", "the shot's acceleration, such as 0,-9.81", .vector = &gun->acceleration},
        {"--arc", "low by default", .choice = &gun->arc, .choices = arcs},
        {"--arc-value", "the arc's time, height, degrees or speed", .number = &gun->arc_value},
        ENGINE_FLAGS(engine),
        AIR_FLAGS(weapon.dynamics),
        {"--shooter-velocity", "the pivot's velocity; it counts through --inherit and --delay",
         .vector = &gun->velocity},
        {"--inherit", "the share of it that the shot keeps", .number = &gun->inherit},
        {"--thrust", "the shot's acceleration along the barrel", .number = &gun->thrust},
        {"--barrel", "from pivot to muzzle", .size = &gun->barrel},
        {"--delay", "until the shot leaves", .size = &gun->delay},
        {"--lifetime", "of the shot; no limit by default", .limit = &gun->lifetime},
        {"--target", "where the target is", .vector = &target.body.position, .required = true},
        TARGET_FLAGS(target.body),
        {"--group", "adds four people within this distance of the target, and finds the best shot", .size = &spread},
        {"--blast", "the radius of the shot's explosion", .size = &gun->blast},
        SCENERY_FLAGS(around),
        {"--svg", "a file to draw the scene in", .file = &svg},
        {0}};
    const command program = {
        "aim", "Finds the shot that meets a moving target.",
        "--speed 30 --gravity 0,-9.81 --arc soonest --engine godot --air-drag 0.01 --wind -4,0,3 --target 35,2 "
        "--target-velocity -2,0,2 --ground 0 --wall 24,4 --wall-size 1,8,16",
        flags};
    int exit_code = read_flags(&program, argc, argv);
    exit_code = exit_code == GO_ON ? choose_physics(&program, engine, &gun->physics) : exit_code;
    return exit_code == GO_ON ? run(&program, &weapon, &target, spread, &around, svg) : exit_code;
}
