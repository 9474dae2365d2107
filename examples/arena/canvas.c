#include "canvas.h"

#include <SDL2_gfxPrimitives.h>

#include <math.h>

#define CHANNELS(colour) (Uint8)((colour) >> 24U), (Uint8)((colour) >> 16U), (Uint8)((colour) >> 8U), (Uint8)(colour)

static Sint16 pixels(float metres) { return (Sint16)lroundf(fmaxf(-1000, fminf(1000, metres)) * PIXELS_PER_METRE); }

static Sint16 column(lob_vec3 place) { return pixels(place.x); }

static Sint16 row(lob_vec3 place) { return pixels(ARENA_HEIGHT - place.y); }

SDL_Point to_screen(lob_vec3 place) { return (SDL_Point){column(place), row(place)}; }

lob_vec3 from_screen(int32_t x, int32_t y)
{
    return lob_v3((float)x / PIXELS_PER_METRE, ARENA_HEIGHT - (float)y / PIXELS_PER_METRE, 0);
}

void paint_line(const canvas *c, lob_vec3 from, lob_vec3 to, uint32_t colour)
{
    aalineRGBA(c->renderer, column(from), row(from), column(to), row(to), CHANNELS(colour));
}

void paint_ring(const canvas *c, lob_vec3 centre, float radius, uint32_t colour)
{
    aacircleRGBA(c->renderer, column(centre), row(centre), pixels(radius), CHANNELS(colour));
}

void paint_disc(const canvas *c, lob_vec3 centre, float radius, uint32_t colour)
{
    filledCircleRGBA(c->renderer, column(centre), row(centre), pixels(radius), CHANNELS(colour));
    paint_ring(c, centre, radius, colour);
}

void paint_capsule(const canvas *c, lob_vec3 from, lob_vec3 to, float radius, uint32_t colour)
{
    const float angle = atan2f(to.y - from.y, to.x - from.x);
    const float x = radius * sinf(angle);
    const float y = -radius * cosf(angle);
    const lob_vec3 corners[] = {
        {from.x + x, from.y + y, 0}, {to.x + x, to.y + y, 0}, {to.x - x, to.y - y, 0}, {from.x - x, from.y - y, 0}};
    const Sint16 columns[] = {column(corners[0]), column(corners[1]), column(corners[2]), column(corners[3])};
    const Sint16 rows[] = {row(corners[0]), row(corners[1]), row(corners[2]), row(corners[3])};
    filledPolygonRGBA(c->renderer, columns, rows, 4, CHANNELS(colour));
    aapolygonRGBA(c->renderer, columns, rows, 4, CHANNELS(colour));
    paint_disc(c, from, radius, colour);
    paint_disc(c, to, radius, colour);
}

void paint_box(const canvas *c, cpBB box, uint32_t colour)
{
    const lob_vec3 low = {(float)box.l, (float)box.b, 0};
    const lob_vec3 high = {(float)box.r, (float)box.t, 0};
    boxRGBA(c->renderer, column(low), row(high), column(high), row(low), CHANNELS(colour));
}

void paint_text(const canvas *c, SDL_Point place, float anchor, const char *text, uint32_t colour)
{
    SDL_Surface *letters = TTF_RenderUTF8_Blended(c->font, text, (SDL_Color){CHANNELS(colour)});
    if (letters != NULL) {
        SDL_Texture *texture = SDL_CreateTextureFromSurface(c->renderer, letters);
        SDL_RenderCopy(c->renderer, texture, NULL,
                       &(SDL_Rect){place.x - (int32_t)(anchor * (float)letters->w), place.y, letters->w, letters->h});
        SDL_DestroyTexture(texture);
        SDL_FreeSurface(letters);
    }
}
