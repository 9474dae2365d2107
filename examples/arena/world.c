#include "world.h"

#include <math.h>

enum { WALL_BIT = 1, PLAYER_BIT = 2, GUARD_BIT = 4, SHOT_BIT = 8 };
enum { BALL_TYPE = 1, SHOT_TYPE = 2 };

static const float gravity = -9.81f;
static const float damping = 0.9f;

const cpBB pillar = {23, 0, 25, 5};

static lob_vec3 to_lob(cpVect v) { return lob_v3((float)v.x, (float)v.y, 0); }

static cpVect to_chipmunk(lob_vec3 v) { return cpv(v.x, v.y); }

static void hover(cpBody *body, cpVect ignored_gravity, cpFloat ignored_damping, cpFloat dt)
{
    (void)ignored_gravity;
    (void)ignored_damping;
    cpBodyUpdateVelocity(body, cpvzero, 1, dt);
}

static void add_wall(const world *w, cpBB box)
{
    cpShape *wall = cpSpaceAddShape(w->space, cpBoxShapeNew2(cpSpaceGetStaticBody(w->space), box, 0));
    cpShapeSetFilter(wall, cpShapeFilterNew(CP_NO_GROUP, WALL_BIT, CP_ALL_CATEGORIES));
}

static void add_ball(const world *w, ball *b, cpVect position, cpBitmask bit)
{
    b->body = cpSpaceAddBody(w->space, cpBodyNew(1, INFINITY));
    cpBodySetPosition(b->body, position);
    cpBodySetVelocityUpdateFunc(b->body, hover);
    cpShape *shape = cpSpaceAddShape(w->space, cpCircleShapeNew(b->body, BALL_RADIUS, cpvzero));
    cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, bit, CP_ALL_CATEGORIES));
    cpShapeSetCollisionType(shape, BALL_TYPE);
    cpShapeSetUserData(shape, b);
}

static void hurt(ball *b)
{
    ++b->hits;
    b->flash = 0.3f;
}

static cpBool on_shot_contact(cpArbiter *arbiter, cpSpace *space, void *data)
{
    (void)space;
    (void)data;
    CP_ARBITER_GET_SHAPES(arbiter, projectile, other);
    shot *s = cpShapeGetUserData(projectile);
    if (!s->spent && s->kind != GRENADE && cpShapeGetCollisionType(other) == BALL_TYPE) {
        hurt(cpShapeGetUserData(other));
    }
    s->spent = true;
    return cpFalse;
}

void open_world(world *w)
{
    *w = (world){
        .space = cpSpaceNew(), .settings = {1, 0.25f, 0.3f, true}, .reload = 1.5f, .cannon_direction = {0, -1, 0}};
    cpSpaceSetGravity(w->space, cpv(0, gravity));
    cpSpaceSetDamping(w->space, damping);
    cpSpaceAddWildcardHandler(w->space, SHOT_TYPE)->beginFunc = on_shot_contact;
    add_wall(w, pillar);
    add_wall(w, cpBBNew(-5, -5, ARENA_WIDTH + 5, 0));
    add_wall(w, cpBBNew(-5, ARENA_HEIGHT, ARENA_WIDTH + 5, ARENA_HEIGHT + 5));
    add_wall(w, cpBBNew(-5, 0, 0, ARENA_HEIGHT));
    add_wall(w, cpBBNew(ARENA_WIDTH, 0, ARENA_WIDTH + 5, ARENA_HEIGHT));
    add_ball(w, &w->player, cpv(4, 7), PLAYER_BIT);
    for (int32_t i = 0; i < GUARDS; ++i) {
        w->guards[i] = (guard){.post = 31 + 6 * (float)i, .heading = i % 2 == 0 ? 1 : -1};
        add_ball(w, &w->guards[i].ball, cpv(w->guards[i].post, 6 + 4 * i), GUARD_BIT);
    }
}

static void free_shape(cpSpace *space, void *shape, void *data)
{
    (void)data;
    cpBody *body = cpShapeGetBody(shape);
    cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
    if (body != cpSpaceGetStaticBody(space)) {
        cpSpaceRemoveBody(space, body);
        cpBodyFree(body);
    }
}

static void free_shape_later(cpShape *shape, void *space)
{
    cpSpaceAddPostStepCallback(space, free_shape, shape, NULL);
}

void close_world(world *w)
{
    cpSpaceEachShape(w->space, free_shape_later, w->space);
    cpSpaceFree(w->space);
}

lob_launcher launcher_for(const world *w, shot_kind kind)
{
    lob_launcher gun = {.position = to_lob(cpBodyGetPosition(w->player.body)),
                        .speed = 30,
                        .acceleration = {0, gravity, 0},
                        .physics = lob_physics_chipmunk(TICK, damping),
                        .barrel = 0.9f,
                        .radius = 0.15f};
    if (kind == SHELL) {
        gun.position = lob_v3(ARENA_WIDTH / 2.0f, ARENA_HEIGHT - 2, 0);
        gun.speed = 18;
        gun.barrel = 1.6f;
        gun.radius = 0.25f;
    } else if (kind == GRENADE) {
        gun.arc = LOB_ARC_TIME;
        gun.arc_value = FUSE;
        gun.radius = 0.3f;
    }
    return gun;
}

void spawn(world *w, shot_kind kind, const lob_shot *aimed)
{
    shot *s = w->shots;
    while (s < w->shots + MOST_SHOTS && s->kind != NO_SHOT) {
        ++s;
    }
    if (s == w->shots + MOST_SHOTS) {
        return;
    }
    *s = (shot){kind,        cpSpaceAddBody(w->space, cpBodyNew(1, INFINITY)), NULL, ++w->shots_fired, FUSE, false,
                aimed->point};
    cpBodySetPosition(s->body, to_chipmunk(aimed->origin));
    cpBodySetVelocity(s->body, to_chipmunk(aimed->velocity));
    s->shape = cpSpaceAddShape(w->space, cpCircleShapeNew(s->body, launcher_for(w, kind).radius, cpvzero));
    cpShapeSetFilter(s->shape,
                     cpShapeFilterNew(CP_NO_GROUP, SHOT_BIT, WALL_BIT + (kind == SHELL ? PLAYER_BIT : GUARD_BIT)));
    cpShapeSetCollisionType(s->shape, SHOT_TYPE);
    cpShapeSetUserData(s->shape, s);
}

static void burst(world *w, cpVect centre)
{
    w->blast = to_lob(centre);
    w->blast_flash = 0.3f;
    for (guard *g = w->guards; g < w->guards + GUARDS; ++g) {
        if (cpvnear(centre, cpBodyGetPosition(g->ball.body), BLAST_RADIUS + BALL_RADIUS)) {
            hurt(&g->ball);
        }
    }
}

void step_world(world *w)
{
    cpSpaceStep(w->space, TICK);
    for (shot *s = w->shots; s < w->shots + MOST_SHOTS; ++s) {
        s->fuse -= TICK;
        if (s->kind == GRENADE && (s->spent || s->fuse < TICK / 2)) {
            burst(w, cpBodyGetPosition(s->body));
            s->spent = true;
        }
        if (s->spent) {
            free_shape(w->space, s->shape, NULL);
            *s = (shot){.kind = NO_SHOT};
        }
    }
    w->blast_flash -= TICK;
    w->player.flash -= TICK;
    for (guard *g = w->guards; g < w->guards + GUARDS; ++g) {
        g->ball.flash -= TICK;
    }
}

static lob_body state_of(const cpBody *body)
{
    return (lob_body){.position = to_lob(cpBodyGetPosition(body)), .velocity = to_lob(cpBodyGetVelocity(body))};
}

lob_collider collider_of(const ball *b) { return (lob_collider){state_of(b->body), lob_sphere(BALL_RADIUS)}; }

lob_projectile projectile_of(const world *w, const shot *s)
{
    const lob_launcher gun = launcher_for(w, s->kind);
    lob_projectile projectile = {.body = state_of(s->body), .radius = gun.radius};
    projectile.body.acceleration = gun.acceleration;
    projectile.body.physics = gun.physics;
    return projectile;
}

bool is_way_clear(const world *w, lob_vec3 from, lob_vec3 to)
{
    const cpShapeFilter walls = cpShapeFilterNew(CP_NO_GROUP, CP_ALL_CATEGORIES, WALL_BIT);
    return cpSpaceSegmentQueryFirst(w->space, to_chipmunk(from), to_chipmunk(to), 0, walls, NULL) == NULL &&
           cpSpacePointQueryNearest(w->space, to_chipmunk(to), 0.8 * BALL_RADIUS, walls, NULL) == NULL;
}

void set_velocity(const ball *b, float x, float y) { cpBodySetVelocity(b->body, cpv(x, y)); }
