/* The arena, seen from the side: a flying player, a turret, and guards on foot. Chipmunk2D moves and collides them. */
#ifndef ARENA_WORLD_H
#define ARENA_WORLD_H

#include <lob/lob.h>

#include <chipmunk/chipmunk.h>

#include <stdbool.h>

enum { ARENA_WIDTH = 40, ARENA_HEIGHT = 18, GUARDS = 3, BLOCKS = 7, MOST_SHOTS = 24, MOST_LEGS = 32 };

#define TICK (1.0f / 60)
#define PLAYER_RADIUS 0.5f
#define PLAYER_SPEED 5.0f
#define BLAST_RADIUS 4.0f
#define FUSE 2.4f

typedef enum shot_kind { NO_SHOT, SHELL, BULLET, GRENADE } shot_kind;

/* A wall stops everything. Sandbags stop shots and blasts, but guards walk behind them and hear through them. */
typedef struct block {
    cpBB box;
    bool is_sandbags;
} block;

typedef struct actor {
    cpBody *body;
    cpShape *shape;
    int32_t hits;
    float flash; /* time left to show the last hit */
    bool is_invulnerable;
} actor;

typedef struct shot {
    shot_kind kind;
    cpBody *body;
    cpShape *shape;
    uint32_t id;
    float fuse; /* a grenade's */
    bool spent;
    bool was_tried; /* a guard has had its chance to throw it back */
} shot;

typedef struct guard {
    actor actor;
    float post;      /* the x that it returns to */
    bool advances;   /* it leaves that to get below the player, as far as the wall allows */
    float roll_left; /* of the roll that it is in */
    float roll_wait; /* until it may roll again */
    lob_mind mind;
    lob_steering steering; /* what it did last */
} guard;

typedef struct turret {
    lob_weapon weapon;
    float reload;
    int32_t fired;
    lob_solution solution; /* the latest */
} turret;

typedef struct settings {
    float skill, reaction, margin;
    bool show_plans;
} settings;

typedef struct world {
    cpSpace *space;
    lob_world level;
    settings settings;
    actor player;
    turret turret;
    guard guards[GUARDS];
    lob_collider allies[GUARDS];
    shot shots[MOST_SHOTS];
    uint32_t shots_fired;
    lob_vec3 blast;
    float blast_flash;
} world;

extern const block blocks[BLOCKS];

/* world.c: the physics. */
void open_world(world *w);
void close_world(world *w);
void step_world(world *w);
void spawn(world *w, shot_kind kind, const lob_shot *aimed); /* unless the air is full */
int32_t guard_in_reach(const world *w, const shot *s);       /* or -1 */
void hurl(const shot *s, lob_vec3 velocity);
void fly_player(const world *w, float x, float y);
void obey(guard *g, const lob_agent *agent, lob_steering steering);

/* describe.c: the arena as lob sees it. */
lob_body state_of(const cpBody *body);
lob_launcher launcher_for(const world *w, shot_kind kind);
lob_weapon turret_weapon(const world *w);
void describe_guards(world *w); /* as the level's allies */
lob_agent agent_of(const world *w, const guard *g);
lob_projectile projectile_of(const world *w, const shot *s);
float sweep_arena(void *space, const lob_sweep *sweep, lob_vec3 *normal);

/* ai.c */
void think(world *w);
lob_shot player_aim(const world *w, shot_kind kind, lob_vec3 cursor);
/* Writes a shot's path, and last a grenade's blast. Returns the count, which is at most MOST_LEGS. */
int32_t path_of(const world *w, shot_kind kind, lob_projectile start, float spin, lob_leg *legs);

/* script.c: plays without a display, and returns whether all went as it should. */
bool run_script(void);

/* What Chipmunk2D and lob must agree on. */
enum { WALL_BIT = 1, SANDBAG_BIT = 2, PLAYER_BIT = 4, GUARD_BIT = 8, SHOT_BIT = 16 };
#define GRAVITY (-9.81f)
#define DAMPING 0.9f
#define GRENADE_RESTITUTION 0.45f
#define GRENADE_FRICTION 0.6f
#define GUARD_REACH 0.6f
#define GUARD_RADIUS 0.35f
#define GUARD_HALF_AXIS 0.5f
#define ROLL_COOLDOWN 1.0f

#endif
