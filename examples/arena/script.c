/* Plays set scenes without a display, and checks what Chipmunk's collisions made of them. */
#include "world.h"

#include <stdio.h>

static bool expect(const char *scene, int32_t hits, int32_t wanted)
{
    printf("%-58s %d hits: %s\n", scene, hits, hits == wanted ? "as expected" : "WRONG");
    return hits == wanted;
}

/* The player flies right under three shells. One who swerves turns half a second after each is fired. */
static int32_t hits_on_player(bool swerves)
{
    static world w;
    open_world(&w);
    float climb = 0;
    for (int32_t tick = 0; tick < 430; ++tick) {
        if (swerves && tick % 120 == 0 && tick > 0) {
            climb = climb > 0 ? -3 : 3;
        }
        set_velocity(&w.player, swerves && tick / 120 % 2 == 1 ? -3 : 3, climb);
        think(&w);
        step_world(&w);
    }
    const int32_t hits = w.shells_fired == 3 ? w.player.hits : -1;
    close_world(&w);
    return hits;
}

/* The player leads the first guard perfectly with one shot. */
static int32_t hits_on_guard(shot_kind kind, float reaction)
{
    static world w;
    open_world(&w);
    w.settings.reaction = reaction;
    think(&w);
    const lob_launcher gun = launcher_for(&w, kind);
    const lob_body target = collider_of(&w.guards[0].ball).body;
    const lob_shot aimed = lob_aim(&gun, &target);
    spawn(&w, kind, &aimed);
    for (int32_t tick = 0; tick < 180; ++tick) {
        step_world(&w);
        think(&w);
    }
    const int32_t hits = w.guards[0].ball.hits;
    close_world(&w);
    return hits;
}

bool run_script(void)
{
    bool all = expect("The player holds a course", hits_on_player(false), 3);
    all = expect("The player changes course after each shot", hits_on_player(true), 0) && all;
    all = expect("A bullet at a guard who reacts in 0.25 s", hits_on_guard(BULLET, 0.25f), 0) && all;
    all = expect("A bullet at a guard who reacts in 2 s", hits_on_guard(BULLET, 2), 1) && all;
    all = expect("A grenade at a guard who reacts in 0.25 s", hits_on_guard(GRENADE, 0.25f), 0) && all;
    return expect("A grenade at a guard who reacts in 2 s", hits_on_guard(GRENADE, 2), 1) && all;
}
