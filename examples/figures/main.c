/* Draws the manual's pictures. */
#include "figures.h"

#include <stdio.h>

static const struct {
    const char *name;
    figure_fn *draw;
} figures[] = {{"arcs", draw_arcs},
               {"mount", draw_mount},
               {"corner", draw_corner},
               {"bank", draw_bank},
               {"free-kick", draw_free_kick},
               {"planet", draw_planet},
               {"bomb-run", draw_bomb_run},
               {"ledge", draw_ledge},
               {"missile", draw_missile},
               {"launch", draw_launch},
               {"loft", draw_loft},
               {"break", draw_break},
               {"chase", draw_chase},
               {"dock", draw_dock},
               {"minefield", draw_minefield},
               {"bullet-hell", draw_bullet_hell},
               {"roll", draw_roll}};

int main(int argc, const char **argv)
{
    const char *folder = NULL;
    flag flags[] = {{"--folder", "a folder to draw them in", .file = &folder, .required = true}, {0}};
    const command program = {"figures", "Draws the manual's pictures.", "--folder docs", flags};
    const int exit_code = read_flags(&program, argc, argv);
    if (exit_code != GO_ON) {
        return exit_code;
    }
    for (size_t i = 0; i < sizeof figures / sizeof *figures; ++i) {
        static picture p;
        p.count = 0;
        p.from_above_only = false;
        figures[i].draw(&p);
        char file[FILENAME_MAX];
        if (snprintf(file, sizeof file, "%s/%s.svg", folder, figures[i].name) >= FILENAME_MAX) {
            return complain(&program, "--folder", "its name is too long");
        }
        if (save_picture(&program, &p, file, EXIT_FOUND) != EXIT_FOUND) {
            return EXIT_BAD_INPUT;
        }
    }
    return EXIT_FOUND;
}
