/* Predicts where a projectile first strikes a sphere, a capsule or a box. */
#include "picture.h"
#include "scene_flags.h"

#include <stdio.h>

static int report(const encounter *e, picture *scene)
{
    const lob_hit hit = lob_impact(&e->shot, &e->target, e->horizon);
    if (hit.status != LOB_OK) {
        const lob_approach pass = lob_closest_approach(&e->shot.body, &e->target.body, e->horizon);
        printf("It misses. The centres are nearest after %.7g s, %.7g apart.\n", pass.time, pass.distance);
        draw_encounter(scene, &e->shot, &e->target, pass.time);
        return EXIT_NO_SOLUTION;
    }
    printf("It hits after %.7g s.\n", hit.time);
    print_vector("position", hit.position);
    print_vector("normal", hit.normal);
    print_vector("velocity", hit.velocity);
    draw_encounter(scene, &e->shot, &e->target, hit.time);
    draw_shape(scene, "first contact", MEETING_INK, hit.position, lob_sphere(0));
    return EXIT_FOUND;
}

int main(int argc, const char **argv)
{
    encounter e = default_encounter();
    const char *svg = NULL;
    flag flags[] = {ENCOUNTER_FLAGS(e), {"--svg", "a file to draw the scene in", .file = &svg}, {0}};
    const command program = {
        "impact", "Predicts where and when a projectile first strikes a target.",
        "--velocity 12,12 --gravity 0,-9.81 --target 28,1,-4 --target-velocity 0,0,2 --box 1,1,2 --yaw 30", flags};
    int exit_code = read_flags(&program, argc, argv);
    exit_code = exit_code == GO_ON ? finish_encounter(&program, &e) : exit_code;
    if (exit_code != GO_ON) {
        return exit_code;
    }
    static picture scene;
    return save_picture(&program, &scene, svg, report(&e, &scene));
}
