/* Smooth shapes in metres, and text in pixels, by SDL2_gfx and SDL2_ttf. A colour is 0xRRGGBBAA. */
#ifndef ARENA_CANVAS_H
#define ARENA_CANVAS_H

#include "world.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_ttf.h>

enum { PIXELS_PER_METRE = 24, PANEL_HEIGHT = 76 };
enum { SCREEN_WIDTH = ARENA_WIDTH * PIXELS_PER_METRE, SCREEN_HEIGHT = ARENA_HEIGHT * PIXELS_PER_METRE + PANEL_HEIGHT };

typedef struct canvas {
    SDL_Renderer *renderer;
    TTF_Font *font;
} canvas;

SDL_Point to_screen(lob_vec3 place);
lob_vec3 from_screen(int32_t x, int32_t y);

void paint_line(const canvas *c, lob_vec3 from, lob_vec3 to, uint32_t colour);
void paint_ring(const canvas *c, lob_vec3 centre, float radius, uint32_t colour);
void paint_disc(const canvas *c, lob_vec3 centre, float radius, uint32_t colour);
void paint_capsule(const canvas *c, lob_vec3 from, lob_vec3 to, float radius, uint32_t colour);
void paint_box(const canvas *c, cpBB box, uint32_t colour);

/* `anchor` is the share of its width that lies left of the place. */
void paint_text(const canvas *c, SDL_Point place, float anchor, const char *text, uint32_t colour);

/* draw.c */
void draw_world(const canvas *c, const world *w, lob_vec3 cursor);

#endif
