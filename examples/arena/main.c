/* The window, the input and the clock. The AI is in ai.c. */
#include "canvas.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void adjust(float *value, float step, float most)
{
    *value = fminf(fmaxf(roundf((*value + step) * 100) / 100, 0), most);
}

static void on_key(settings *s, SDL_Scancode key)
{
    switch (key) {
    case SDL_SCANCODE_1: adjust(&s->skill, -0.1f, 1); break;
    case SDL_SCANCODE_2: adjust(&s->skill, 0.1f, 1); break;
    case SDL_SCANCODE_3: adjust(&s->reaction, -0.05f, 2); break;
    case SDL_SCANCODE_4: adjust(&s->reaction, 0.05f, 2); break;
    case SDL_SCANCODE_5: adjust(&s->margin, -0.1f, 2); break;
    case SDL_SCANCODE_6: adjust(&s->margin, 0.1f, 2); break;
    case SDL_SCANCODE_P: s->show_plans = !s->show_plans; break;
    default: break;
    }
}

/* Returns whether to play on. */
static bool handle_events(world *w, lob_vec3 *cursor)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_ESCAPE)) {
            return false;
        }
        if (event.type == SDL_KEYDOWN) {
            on_key(&w->settings, event.key.keysym.scancode);
        } else if (event.type == SDL_MOUSEMOTION) {
            *cursor = from_screen(event.motion.x, event.motion.y);
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            const shot_kind kind = event.button.button == SDL_BUTTON_LEFT ? BULLET : GRENADE;
            const lob_shot aimed = player_aim(w, kind, from_screen(event.button.x, event.button.y));
            spawn(w, kind, &aimed);
        }
    }
    return true;
}

static void steer_player(const world *w)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    const float x = (float)(held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A]);
    const float y = (float)(held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S]);
    const float speed = PLAYER_SPEED / fmaxf(hypotf(x, y), 1);
    fly_player(w, x * speed, y * speed);
}

static void play(const canvas *c)
{
    static world w;
    open_world(&w);
    lob_vec3 cursor = {14, 4, 0};
    float owed = 0;
    Uint32 before = SDL_GetTicks();
    while (handle_events(&w, &cursor)) {
        const Uint32 now = SDL_GetTicks();
        owed = fminf(owed + (float)(now - before) / 1000, 0.25f);
        before = now;
        while (owed >= TICK) {
            steer_player(&w);
            think(&w);
            step_world(&w);
            owed -= TICK;
        }
        draw_world(c, &w, cursor);
        SDL_Delay(4);
    }
    close_world(&w);
}

static SDL_Renderer *open_window(void)
{
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || TTF_Init() != 0) {
        return NULL;
    }
    if (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) { /* SDL's last resort, in which nobody could play */
        SDL_SetError("there is no display");
        return NULL;
    }
    SDL_Window *window = SDL_CreateWindow("lob arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, SCREEN_WIDTH,
                                          SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE);
    return window != NULL ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--script") == 0) {
        return run_script() ? 0 : 1;
    }
    if (argc > 1) {
        puts(
            "arena            play; the keys are listed on screen\narena --script   play set scenes without a display");
        return strcmp(argv[1], "--help") == 0 ? 0 : 2;
    }
    SDL_Renderer *renderer = open_window();
    if (renderer == NULL) {
        fprintf(stderr, "arena: cannot open a window: %s. Try --script.\n", SDL_GetError());
        return 2;
    }
    const canvas c = {renderer, TTF_OpenFont(ARENA_FONT, 15)};
    if (c.font == NULL) {
        fprintf(stderr, "arena: cannot open the font: %s\n", TTF_GetError());
        return 2;
    }
    SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    play(&c);
    SDL_Quit();
    return 0;
}
