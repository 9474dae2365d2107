/* The bodies, their collisions, and the guards' controller. None of this asks lob anything. */
#include "world.h"

#include <chipmunk/chipmunk_unsafe.h>

#include <math.h>

enum { ACTOR_TYPE = 1, SHOT_TYPE = 2 };

const block blocks[BLOCKS] = {{{-5, -5, ARENA_WIDTH + 5, 0}, false},
                              {{-5, ARENA_HEIGHT, ARENA_WIDTH + 5, ARENA_HEIGHT + 5}, false},
                              {{-5, 0, 0, ARENA_HEIGHT}, false},
                              {{ARENA_WIDTH, 0, ARENA_WIDTH + 5, ARENA_HEIGHT}, false},
                              {{9, 0, 10, 7}, false},
                              {{35.5, 0, ARENA_WIDTH, 2}, false},
                              {{26, 0, 26.8, 2}, true}};

static cpVect to_chipmunk(lob_vec3 v) { return cpv(v.x, v.y); }

/* The player flies, and the guards' controller applies their gravity. */
static void keep_velocity(cpBody *body, cpVect ignored_gravity, cpFloat ignored_damping, cpFloat dt)
{
    (void)ignored_gravity;
    (void)ignored_damping;
    cpBodyUpdateVelocity(body, cpvzero, 1, dt);
}

static void add_block(const world *w, const block *b)
{
    cpShape *shape = cpSpaceAddShape(w->space, cpBoxShapeNew2(cpSpaceGetStaticBody(w->space), b->box, 0));
    cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, b->is_sandbags ? SANDBAG_BIT : WALL_BIT, CP_ALL_CATEGORIES));
    cpShapeSetElasticity(shape, 1); /* Chipmunk2D multiplies the two surfaces' numbers */
    cpShapeSetFriction(shape, 1);
}

static void add_actor(const world *w, actor *a, cpVect position, bool is_guard)
{
    a->body = cpSpaceAddBody(w->space, cpBodyNew(1, INFINITY));
    cpBodySetPosition(a->body, position);
    cpBodySetVelocityUpdateFunc(a->body, keep_velocity);
    a->shape = cpSpaceAddShape(
        w->space, is_guard ? cpSegmentShapeNew(a->body, cpv(0, -GUARD_HALF_AXIS), cpv(0, GUARD_HALF_AXIS), GUARD_RADIUS)
                           : cpCircleShapeNew(a->body, PLAYER_RADIUS, cpvzero));
    cpShapeSetFilter(a->shape, cpShapeFilterNew(CP_NO_GROUP, is_guard ? GUARD_BIT : PLAYER_BIT,
                                                WALL_BIT + SHOT_BIT + (is_guard ? 0 : SANDBAG_BIT)));
    cpShapeSetCollisionType(a->shape, ACTOR_TYPE);
    cpShapeSetUserData(a->shape, a);
}

/* Returns whether it could be hurt. */
static bool hurt(actor *a)
{
    if (!a->is_invulnerable) {
        ++a->hits;
        a->flash = 0.3f;
    }
    return !a->is_invulnerable;
}

static cpBool on_shot_contact(cpArbiter *arbiter, cpSpace *space, void *data)
{
    (void)space;
    (void)data;
    CP_ARBITER_GET_SHAPES(arbiter, projectile, other);
    shot *s = cpShapeGetUserData(projectile);
    if (s->kind == GRENADE) {
        return cpTrue;
    }
    s->spent = s->spent || cpShapeGetCollisionType(other) != ACTOR_TYPE || hurt(cpShapeGetUserData(other));
    return cpFalse;
}

void open_world(world *w)
{
    *w = (world){.space = cpSpaceNew(), .settings = {1, 0.15f, 0.1f, true}};
    w->level = (lob_world){.stops_blasts = 1,
                           .sweep = sweep_arena,
                           .context = w->space,
                           .allies = w->allies,
                           .ally_count = GUARDS,
                           .plane_normal.z = 1};
    cpSpaceSetGravity(w->space, cpv(0, GRAVITY));
    cpSpaceSetDamping(w->space, DAMPING);
    cpSpaceSetCollisionSlop(w->space, 0.005); /* the default is meant for pixels */
    cpSpaceAddWildcardHandler(w->space, SHOT_TYPE)->beginFunc = on_shot_contact;
    for (int32_t i = 0; i < BLOCKS; ++i) {
        add_block(w, &blocks[i]);
    }
    add_actor(w, &w->player, cpv(4, 2), false);
    w->turret.weapon = turret_weapon(w);
    for (int32_t i = 0; i < GUARDS; ++i) {
        w->guards[i].post = (const float[]){21, 25, 31}[i];
        add_actor(w, &w->guards[i].actor, cpv(w->guards[i].post, GUARD_HALF_AXIS + GUARD_RADIUS), true);
    }
    w->guards[0].advances = true;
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

void spawn(world *w, shot_kind kind, const lob_shot *aimed)
{
    static const cpBitmask victims[] = {[SHELL] = PLAYER_BIT, [BULLET] = GUARD_BIT, [GRENADE] = 0};
    shot *s = w->shots;
    while (s < w->shots + MOST_SHOTS && s->kind != NO_SHOT) {
        ++s;
    }
    if (s == w->shots + MOST_SHOTS) {
        return;
    }
    const float radius = launcher_for(w, kind).radius;
    cpBody *body = cpSpaceAddBody(w->space, cpBodyNew(1, cpMomentForCircle(1, 0, radius, cpvzero)));
    cpBodySetPosition(body, to_chipmunk(aimed->origin));
    cpBodySetVelocity(body, to_chipmunk(aimed->velocity));
    *s = (shot){kind, body, cpSpaceAddShape(w->space, cpCircleShapeNew(body, radius, cpvzero)), ++w->shots_fired,
                .fuse = FUSE};
    cpShapeSetFilter(s->shape, cpShapeFilterNew(CP_NO_GROUP, SHOT_BIT, WALL_BIT + SANDBAG_BIT + victims[kind]));
    cpShapeSetElasticity(s->shape, GRENADE_RESTITUTION);
    cpShapeSetFriction(s->shape, GRENADE_FRICTION);
    cpShapeSetCollisionType(s->shape, SHOT_TYPE);
    cpShapeSetUserData(s->shape, s);
}

int32_t guard_in_reach(const world *w, const shot *s)
{
    for (int32_t i = 0; i < GUARDS; ++i) {
        if (cpShapePointQuery(w->guards[i].actor.shape, cpBodyGetPosition(s->body), NULL) <= GUARD_REACH) {
            return i;
        }
    }
    return -1;
}

void hurl(const shot *s, lob_vec3 velocity)
{
    cpBodySetVelocity(s->body, to_chipmunk(velocity));
    cpBodySetAngularVelocity(s->body, 0);
}

static void blast(const world *w, actor *a, cpVect centre)
{
    const cpShapeFilter cover = cpShapeFilterNew(CP_NO_GROUP, CP_ALL_CATEGORIES, WALL_BIT + SANDBAG_BIT);
    if (cpShapePointQuery(a->shape, centre, NULL) <= BLAST_RADIUS &&
        cpSpaceSegmentQueryFirst(w->space, centre, cpBodyGetPosition(a->body), 0, cover, NULL) == NULL) {
        hurt(a);
    }
}

static void burst(world *w, cpVect centre)
{
    w->blast = lob_v3((float)centre.x, (float)centre.y, 0);
    w->blast_flash = 0.3f;
    blast(w, &w->player, centre);
    for (guard *g = w->guards; g < w->guards + GUARDS; ++g) {
        blast(w, &g->actor, centre);
    }
}

void step_world(world *w)
{
    cpSpaceStep(w->space, TICK);
    for (shot *s = w->shots; s < w->shots + MOST_SHOTS; ++s) {
        s->fuse -= TICK;
        if (s->kind == GRENADE && s->fuse < TICK / 2) {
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
        g->actor.flash -= TICK;
    }
}

void fly_player(const world *w, float x, float y) { cpBodySetVelocity(w->player.body, cpv(x, y)); }

/* Returns its speed along the floor in this tick. */
static float run_or_roll(guard *g, const lob_agent *agent, lob_steering steering)
{
    const float speed = agent->self.body.velocity.x;
    if (steering.dash) {
        g->roll_left = agent->dash.duration;
        g->roll_wait = agent->dash.duration + ROLL_COOLDOWN;
    }
    const bool rolls = g->roll_left > TICK / 2;
    g->actor.is_invulnerable = rolls;
    g->roll_left = rolls ? g->roll_left - TICK : 0;
    g->roll_wait = fmaxf(g->roll_wait - TICK, 0);
    if (rolls) {
        return copysignf(agent->dash.speed, steering.dash ? steering.velocity.x : speed);
    }
    const float most = (agent->altitude == 0 ? agent->acceleration : agent->air_acceleration) * TICK;
    return speed + fmaxf(-most, fminf(most, steering.velocity.x - speed));
}

void obey(guard *g, const lob_agent *agent, lob_steering steering)
{
    const float rise = (steering.jump ? agent->jump_speed : agent->self.body.velocity.y) + GRAVITY * TICK;
    cpBodySetVelocity(g->actor.body, cpv(run_or_roll(g, agent, steering), fmaxf(rise, -agent->altitude / TICK)));
    cpSegmentShapeSetEndpoints(g->actor.shape, cpv(0, -GUARD_HALF_AXIS),
                               cpv(0, GUARD_HALF_AXIS - (steering.crouch ? agent->crouch : 0)));
    g->steering = steering;
}
