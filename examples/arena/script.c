/* Plays set scenes without a display, and checks what Chipmunk2D's collisions made of them. */
#include "world.h"

#include <math.h>
#include <stdio.h>

static world w;

static bool expect(const char *outcome, bool holds)
{
    printf("%-80s %s\n", outcome, holds ? "yes" : "NO");
    return holds;
}

static void play_a_tick(void)
{
    think(&w);
    step_world(&w);
}

/* One who darts turns back each time that a shell leaves. */
static bool turret_scene(bool darts)
{
    open_world(&w);
    float first_shot = 0;
    bool kept_its_rate = true;
    for (int32_t tick = 0; tick < 580; ++tick) {
        const float yaw = w.turret.weapon.mount.yaw;
        fly_player(&w, 0, !darts ? 0.2f : w.turret.fired % 2 == 0 ? 0 : 2);
        play_a_tick();
        kept_its_rate =
            kept_its_rate && fabsf(w.turret.weapon.mount.yaw - yaw) <= 1.01f * w.turret.weapon.mount.yaw_rate * TICK;
        first_shot = w.turret.fired == 0 ? (float)tick * TICK : first_shot;
    }
    const bool good =
        darts ? expect("A player who changes course after each shell is never hit",
                       w.turret.fired >= 3 && w.player.hits == 0)
              : expect("The turret turns for over a second before it fires", kept_its_rate && first_shot > 1) &&
                    expect("It lobs three shells over the wall, and all hit", w.player.hits == 3);
    close_world(&w);
    return good;
}

typedef struct outcome {
    int32_t hits, player_hits;
    bool jumped, crouched, rolled;
    float from_blast; /* the guard's distance as a grenade went off */
    float preview_error;
    int32_t legs;
} outcome;

static outcome attack(shot_kind kind, cpVect from, lob_vec3 at, int32_t victim, float reaction)
{
    open_world(&w);
    w.settings.reaction = reaction;
    w.turret.reload = INFINITY;
    w.guards[0].advances = false;
    cpBodySetPosition(w.player.body, from);
    const lob_shot aimed = player_aim(&w, kind, at);
    spawn(&w, kind, &aimed);
    lob_leg preview[MOST_LEGS];
    outcome o = {.legs = path_of(&w, kind, projectile_of(&w, w.shots), 0, preview)};
    const guard *g = &w.guards[victim];
    for (int32_t tick = 0; tick < 200 && w.blast_flash <= 0; ++tick) {
        play_a_tick();
        o.jumped = o.jumped || g->steering.jump;
        o.rolled = o.rolled || g->steering.dash;
        o.crouched = o.crouched || g->steering.crouch;
    }
    const lob_vec3 foreseen = preview[o.legs > 0 ? o.legs - 1 : 0].body.position;
    o.hits = g->actor.hits;
    o.player_hits = w.player.hits;
    o.from_blast = (float)cpvdist(cpBodyGetPosition(g->actor.body), cpv(w.blast.x, w.blast.y));
    o.preview_error = hypotf(foreseen.x - w.blast.x, foreseen.y - w.blast.y);
    close_world(&w);
    return o;
}

static bool bullet_scenes(void)
{
    const cpVect low = {11, 0.6};
    const outcome feet = attack(BULLET, low, lob_v3(21, 0.25f, 0), 0, 0.1f);
    const outcome head = attack(BULLET, low, lob_v3(21, 1.55f, 0), 0, 0.3f);
    const outcome above = attack(BULLET, cpv(20, 16), lob_v3(21, 0.9f, 0), 0, 0.1f);
    bool all = expect("A guard jumps over a bullet at its feet", feet.hits == 0 && feet.jumped);
    all = expect("It crouches under one at its head", head.hits == 0 && head.crouched) && all;
    all = expect("It runs from one from above", above.hits == 0 && !above.jumped && !above.crouched) && all;
    const outcome late = attack(BULLET, low, lob_v3(21, 0.7f, 0), 0, 0.42f);
    all = expect("It rolls through one that it sees too late, and through none of those",
                 late.hits == 0 && late.rolled && !feet.rolled && !head.rolled && !above.rolled) &&
          all;
    return expect("One who reacts in 2 s is hit", attack(BULLET, low, lob_v3(21, 0.25f, 0), 0, 2).hits == 1) && all;
}

static bool grenade_scenes(void)
{
    const cpVect from = {19, 4};
    const lob_vec3 at = {23, 0.3f, 0};
    const outcome quick = attack(GRENADE, from, at, 1, 0.6f);
    bool all = expect("A grenade bounces, and goes off within 30 cm of its preview",
                      quick.legs > 3 && quick.preview_error < 0.3f);
    all = expect("A guard within its reach runs behind the sandbags, and is unhurt",
                 quick.hits == 0 && quick.from_blast < BLAST_RADIUS) &&
          all;
    const outcome caught = attack(GRENADE, cpv(13, 3), lob_v3(21, 1, 0), 0, 0.8f);
    all = expect("A guard who can reach a grenade throws it back, and it goes off at the player",
                 caught.hits == 0 && caught.player_hits == 1) &&
          all;
    return expect("One who reacts in 3 s is hit", attack(GRENADE, from, at, 1, 3).hits == 1) && all;
}

static bool advance_scene(void)
{
    open_world(&w);
    w.turret.reload = INFINITY;
    cpBodySetPosition(w.player.body, cpv(12, 15));
    const guard *g = w.guards;
    for (int32_t tick = 0; tick < 600 && cpBodyGetPosition(g->actor.body).x > 12.5; ++tick) {
        if (tick % 30 == 0) {
            const lob_launcher gun = launcher_for(&w, BULLET);
            const lob_body target = state_of(g->actor.body);
            const lob_shot aimed = lob_aim(&gun, &target);
            spawn(&w, BULLET, &aimed);
        }
        play_a_tick();
    }
    const bool good = expect("A guard advances under fire to below the player, unhurt",
                             cpBodyGetPosition(g->actor.body).x <= 12.5 && g->actor.hits == 0 && w.shots_fired > 5);
    close_world(&w);
    return good;
}

bool run_script(void)
{
    bool all = turret_scene(false);
    all = turret_scene(true) && all;
    all = bullet_scenes() && all;
    all = advance_scene() && all;
    return grenade_scenes() && all;
}
