#ifndef ARENA_DRAW_H
#define ARENA_DRAW_H

#include "world.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

enum { PIXELS_PER_METRE = 20, PANEL_HEIGHT = 76 };
enum { SCREEN_WIDTH = ARENA_WIDTH * PIXELS_PER_METRE, SCREEN_HEIGHT = ARENA_HEIGHT * PIXELS_PER_METRE + PANEL_HEIGHT };

lob_vec3 from_screen(int32_t x, int32_t y);

void draw_world(SDL_Renderer *renderer, const world *w, lob_vec3 cursor);

/* Capitals, digits and a little punctuation, in the renderer's colour. */
void draw_text(SDL_Renderer *renderer, int32_t x, int32_t y, const char *text);

#endif
