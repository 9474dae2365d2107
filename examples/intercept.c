/* Leads a moving target with a straight shot. */
#include "picture.h"

#include <lob/core.h>

#include <stdio.h>

static void draw(picture *p, const lob_shot *shot, const lob_body *target)
{
    const float time = shot->status == LOB_OK ? shot->time : 1;
    draw_line(p, "line of sight", FAINT_INK, shot->origin, target->position);
    draw_encounter(p, &(lob_projectile){.body = {.position = shot->origin, .velocity = shot->velocity}},
                   &(lob_collider){.body = *target}, time);
    if (shot->status == LOB_OK) {
        draw_shape(p, "meeting point", MEETING_INK, shot->point, lob_sphere(0));
    }
}

int main(int argc, const char **argv)
{
    lob_vec3 from = {0};
    float speed = 0;
    lob_body target = {0};
    const char *svg = NULL;
    flag flags[] = {{"--from", "where the shooter stands", .vector = &from},
                    {"--speed", "the shot's speed", .limit = &speed, .required = true},
                    {"--target", "where the target is", .vector = &target.position, .required = true},
                    {"--target-velocity", "the target's velocity", .vector = &target.velocity},
                    {"--svg", "a file to draw the scene in", .file = &svg},
                    {0}};
    const command program = {"intercept", "Finds where to aim a straight shot at a moving target.",
                             "--speed 20 --target 100,0 --target-velocity -10,10", flags};
    const int exit_code = read_flags(&program, argc, argv);
    if (exit_code != GO_ON) {
        return exit_code;
    }

    const lob_shot shot = lob_intercept(from, speed, target.position, target.velocity);

    if (shot.status == LOB_OK) {
        printf("They meet after %.7g s.\n", shot.time);
        print_vector("point", shot.point);
        print_vector("direction", shot.direction);
        print_vector("velocity", shot.velocity);
    } else {
        printf("No solution: the target is %s.\n", lob_status_text(shot.status));
    }
    static picture scene;
    draw(&scene, &shot, &target);
    return save_picture(&program, &scene, svg, shot.status == LOB_OK ? EXIT_FOUND : EXIT_NO_SOLUTION);
}
