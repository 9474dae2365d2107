/* A 3 by 5 font, so that the demo needs no more than SDL2 itself. */
#include "draw.h"

#include <string.h>

enum { DOT = 3 };

static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:/!";

/* One octal digit for each row, from the top. */
static const uint16_t glyphs[] = {025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
                                  055655, 044447, 057755, 065555, 025552, 065644, 025573, 065655, 034216, 072222,
                                  055557, 055552, 055775, 055255, 055222, 071247, 075557, 026227, 061247, 061216,
                                  055711, 074616, 034757, 071222, 075757, 075716, 000002, 002020, 011244, 022202};

void draw_text(SDL_Renderer *renderer, int32_t x, int32_t y, const char *text)
{
    for (; *text != '\0'; ++text, x += 4 * DOT) {
        const char *letter = strchr(letters, *text);
        const uint32_t glyph = letter != NULL ? glyphs[letter - letters] : 0;
        for (int32_t dot = 0; dot < 15; ++dot) {
            if ((glyph >> (uint32_t)(14 - dot) & 1U) != 0) {
                SDL_RenderFillRect(renderer, &(SDL_Rect){x + dot % 3 * DOT, y + dot / 3 * DOT, DOT, DOT});
            }
        }
    }
}
