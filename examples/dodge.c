/* Finds the sidestep that makes a projectile miss. */
#include "picture.h"
#include "scene_flags.h"

#include <stdio.h>

static int report(const encounter *e, lob_vec3 up, picture *scene)
{
    const lob_sidestep step = lob_dodge(&e->shot, &e->target, up, e->horizon);
    if (step.status != LOB_OK) {
        puts(step.status == LOB_NONE ? "Nothing to dodge: it misses anyway." : "No sidestep clears it.");
        draw_encounter(scene, &e->shot, &e->target,
                       lob_closest_approach(&e->shot.body, &e->target.body, e->horizon).time);
        return EXIT_NO_SOLUTION;
    }
    printf("It would hit after %.7g s. Step %.4g aside.\n", step.time, step.distance);
    print_vector("direction", step.direction);

    const lob_vec3 struck = lob_advance(&e->target.body, step.time).position;
    const lob_vec3 safe = {struck.x + step.direction.x * step.distance, struck.y + step.direction.y * step.distance,
                           struck.z + step.direction.z * step.distance};
    draw_path(scene, NULL, FAINT_INK, &e->shot.body, 1.15f * step.time);
    draw_encounter(scene, &e->shot, &e->target, step.time);
    draw_line(scene, "sidestep", DODGE_INK, struck, safe);
    draw_shape(scene, NULL, DODGE_INK, safe, e->target.shape);
    return EXIT_FOUND;
}

int main(int argc, const char **argv)
{
    encounter e = default_encounter();
    lob_vec3 up = {0};
    const char *svg = NULL;
    flag flags[] = {
        ENCOUNTER_FLAGS(e),
        {"--up", "the normal of the plane that the target moves in; by default it flies freely", .vector = &up},
        {"--svg", "a file to draw the scene in", .file = &svg},
        {0}};
    const command program = {"dodge", "Finds the sidestep with which a target escapes a projectile.",
                             "--velocity 10,6 --gravity 0,-9.81 --shot-radius 0.2 --target 11,1,-2 --target-velocity "
                             "0,0,2 --capsule 0,0.5 --up 0,1,0",
                             flags};
    int exit_code = read_flags(&program, argc, argv);
    exit_code = exit_code == GO_ON ? finish_encounter(&program, &e) : exit_code;
    if (exit_code != GO_ON) {
        return exit_code;
    }
    static picture scene;
    return save_picture(&program, &scene, svg, report(&e, up, &scene));
}
