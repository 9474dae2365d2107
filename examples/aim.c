/* Aims a launcher, on any arc and under any engine's physics. */
#include "picture.h"
#include "scene_flags.h"

#include <math.h>
#include <stdio.h>

static const char *const arcs[] = {"low", "high", "time", "apex", "angle", "ground-speed", "slowest", NULL};

static int check_arc(const command *program, lob_launcher *gun)
{
    const bool takes_value = gun->arc >= LOB_ARC_TIME && gun->arc != LOB_ARC_SLOWEST;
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
    return status < 0 ? complain(program, "--arc",
                                 "apex, angle and ground-speed need --gravity, an angle lies within 90 degrees, and "
                                 "only low and high take --thrust")
                      : GO_ON;
}

static int report(const lob_launcher *gun, const lob_body *target, picture *scene)
{
    const lob_shot shot = lob_aim(gun, target);
    if (shot.status == LOB_OK) {
        printf("They meet after %.7g s.\n", shot.time);
    } else {
        printf("No solution: %s. After %.7g s this shot is %.4g from the target.\n", lob_status_text(shot.status),
               shot.time, shot.miss);
    }
    print_vector("point", shot.point);
    print_vector("direction", shot.direction);
    print_vector("origin", shot.origin);
    print_vector("velocity", shot.velocity);

    const lob_projectile shell = lob_shot_projectile(gun, &shot);
    draw_encounter(scene, &shell, &(lob_collider){.body = *target}, shot.time);
    draw_shape(scene, shot.status == LOB_OUT_OF_REACH ? "the target then" : "meeting point", MEETING_INK, shot.point,
               lob_sphere(0));
    return shot.status == LOB_OK ? EXIT_FOUND : EXIT_NO_SOLUTION;
}

int main(int argc, const char **argv)
{
    lob_launcher gun = {.arc_value = NAN};
    lob_body target = {0};
    engine_choice engine = no_engine;
    const char *svg = NULL;
    flag flags[] = {
        {"--from", "the launcher's pivot", .vector = &gun.position},
        {"--speed", "the muzzle speed, or the most that the arc may choose", .limit = &gun.speed, .required = true},
        {"--gravity", "the shot's acceleration, such as 0,-9.81", .vector = &gun.acceleration},
        {"--arc", "low by default", .choice = &gun.arc, .choices = arcs},
        {"--arc-value", "the arc's time, height, degrees or ground speed", .number = &gun.arc_value},
        ENGINE_FLAGS(engine),
        {"--shooter-velocity", "the pivot's velocity; it counts through --inherit and --delay",
         .vector = &gun.velocity},
        {"--inherit", "the share of it that the shot keeps", .number = &gun.inherit},
        {"--thrust", "the shot's acceleration along the barrel", .number = &gun.thrust},
        {"--barrel", "from pivot to muzzle", .size = &gun.barrel},
        {"--delay", "until the shot leaves", .size = &gun.delay},
        {"--lifetime", "of the shot; no limit by default", .limit = &gun.lifetime},
        {"--target", "where the target is", .vector = &target.position, .required = true},
        TARGET_FLAGS(target),
        {"--svg", "a file to draw the scene in", .file = &svg},
        {0}};
    const command program = {"aim", "Finds the shot that meets a moving target.",
                             "--speed 30 --gravity 0,-9.81 --arc apex --arc-value 8 --engine godot --damping 0.1 "
                             "--target 35,2 --target-velocity -2,0,4",
                             flags};
    int exit_code = read_flags(&program, argc, argv);
    exit_code = exit_code == GO_ON ? choose_physics(&program, engine, &gun.physics) : exit_code;
    exit_code = exit_code == GO_ON ? check_arc(&program, &gun) : exit_code;
    if (exit_code != GO_ON) {
        return exit_code;
    }
    static picture scene;
    return save_picture(&program, &scene, svg, report(&gun, &target, &scene));
}
