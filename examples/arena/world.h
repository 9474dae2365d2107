/* The arena, seen from the side: hovering balls, and shots that fall. Chipmunk2D moves and collides all of them. */
#ifndef ARENA_WORLD_H
#define ARENA_WORLD_H

#include <lob/lob.h>

#include <chipmunk/chipmunk.h>

#include <stdbool.h>

enum { ARENA_WIDTH = 48, ARENA_HEIGHT = 24, GUARDS = 3, MOST_SHOTS = 48, MEMORIES = 16 };

#define TICK (1.0f / 60)
#define BALL_RADIUS 0.6f
#define PLAYER_SPEED 5.0f
#define BLAST_RADIUS 2.5f
#define FUSE 1.4f

typedef enum shot_kind { NO_SHOT, SHELL, BULLET, GRENADE } shot_kind;

typedef struct ball {
    cpBody *body;
    int32_t hits;
    float flash; /* time left to show the last hit */
} ball;

typedef struct shot {
    shot_kind kind;
    cpBody *body;
    cpShape *shape;
    uint32_t id;
    float fuse; /* a grenade bursts when this runs out, or when it strikes something */
    bool spent;
    lob_vec3 meeting; /* where the cannon expects its shell to meet the player */
} shot;

typedef struct guard {
    ball ball;
    float post;    /* the x of its beat, which runs up and down */
    float heading; /* 1 or -1 */
    lob_sighting memory[MEMORIES];
    lob_move move; /* what it is committed to while move.until > 0 */
    bool alarmed;  /* it has noticed a threat */
} guard;

typedef struct settings {
    float skill, reaction, margin;
    bool show_plans;
} settings;

typedef struct world {
    cpSpace *space;
    settings settings;
    ball player;
    guard guards[GUARDS];
    shot shots[MOST_SHOTS];
    uint32_t shots_fired;
    int32_t shells_fired;
    float reload; /* until the cannon fires */
    lob_vec3 cannon_direction;
    lob_vec3 blast;
    float blast_flash;
} world;

extern const cpBB pillar;

void open_world(world *w);
void close_world(world *w);
void step_world(world *w);

/* Each weapon as lob sees it. */
lob_launcher launcher_for(const world *w, shot_kind kind);

/* Spawns what lob aimed, unless the air is full. */
void spawn(world *w, shot_kind kind, const lob_shot *aimed);

lob_collider collider_of(const ball *b);
lob_projectile projectile_of(const world *w, const shot *s);
bool is_way_clear(const world *w, lob_vec3 from, lob_vec3 to);
void set_velocity(const ball *b, float x, float y);

/* ai.c */
void think(world *w);
lob_senses senses_of(const world *w, const guard *g);
lob_shot player_aim(const world *w, shot_kind kind, lob_vec3 cursor);

/* script.c: plays without a display, and returns whether all went as it should. */
bool run_script(void);

#endif
