/* All the thinking in the arena: the cannon's lead, the guards' dodging and the player's aim. */
#include "world.h"

#include <math.h>

enum { MOVES = 6 };

static const float horizon = 2;
static const float patrol_speed = 2;
static const lob_vec3 out_of_the_screen = {0, 0, 1};

static void run_cannon(world *w)
{
    const lob_launcher cannon = launcher_for(w, SHELL);
    const lob_body player = collider_of(&w->player).body;
    const lob_marksman gunner = {w->settings.skill, 0.25f, out_of_the_screen};
    const lob_shot aimed = lob_aim_skilled(&cannon, &player, &gunner, (uint32_t)w->shells_fired);
    w->cannon_direction = aimed.direction;
    w->reload -= TICK;
    if (w->reload <= 0 && aimed.status == LOB_OK) {
        spawn(w, SHELL, &aimed);
        w->reload = 2;
        ++w->shells_fired;
    }
}

lob_senses senses_of(const world *w, const guard *g)
{
    return (lob_senses){collider_of(&g->ball).body.position, {-1, 0.3f * g->heading, 0}, 3, 30, w->settings.reaction};
}

/* The player's shots that this guard has seen and had time to react to. A grenade is two threats: it and its blast. */
static int32_t known_threats(const world *w, guard *g, lob_projectile *threats)
{
    const lob_senses senses = senses_of(w, g);
    int32_t count = 0;
    g->alarmed = false;
    lob_sightings_tick(g->memory, MEMORIES, TICK);
    for (const shot *s = w->shots; s < w->shots + MOST_SHOTS; ++s) {
        if (s->kind != BULLET && s->kind != GRENADE) {
            continue;
        }
        lob_projectile threat = projectile_of(w, s);
        const lob_awareness aware = lob_notice(&senses, g->memory, MEMORIES, s->id, threat.body.position);
        g->alarmed = g->alarmed || aware.status == LOB_OK;
        if (aware.status == LOB_OK && aware.delay == 0) {
            if (s->kind == GRENADE) {
                threat.lifetime = s->fuse;
                threats[count++] = lob_blast(lob_advance(&threat.body, s->fuse).position, BLAST_RADIUS, s->fuse);
            }
            threats[count++] = threat;
        }
    }
    return count;
}

static lob_move plan(const world *w, const lob_collider *self, const lob_agility *agility,
                     const lob_projectile *threats, int32_t count)
{
    lob_move moves[MOVES];
    const lob_list offered = lob_evade(self, agility, threats, count, horizon, moves, MOVES);
    const lob_vec3 from = self->body.position;
    for (const lob_move *m = moves; m < moves + offered.count; ++m) {
        if (is_way_clear(w, from,
                         lob_v3(from.x + m->direction.x * m->distance, from.y + m->direction.y * m->distance, 0))) {
            return *m;
        }
    }
    return (lob_move){0};
}

static lob_vec3 patrol(guard *g, lob_vec3 position)
{
    if (position.y < 4 || position.y > ARENA_HEIGHT - 6) {
        g->heading = position.y < 4 ? 1 : -1;
    }
    return lob_v3(fmaxf(-1, fminf(1, g->post - position.x)), patrol_speed * g->heading, 0);
}

static void run_guard(const world *w, guard *g)
{
    lob_projectile threats[2 * MOST_SHOTS];
    const int32_t count = known_threats(w, g, threats);
    const lob_agility agility = {
        .speed = 6, .reach = 6, .margin = w->settings.margin, .plane_normal = out_of_the_screen};
    lob_collider self = collider_of(&g->ball);
    self.body.velocity = patrol(g, self.body.position);

    /* Keeping a move for as long as it is safe is what stops dithering. */
    if (g->move.until <= 0 || lob_move_impact(&self, &agility, &g->move, threats, count, horizon).status != LOB_NONE) {
        g->move = plan(w, &self, &agility, threats, count);
    }
    if (g->move.until > 0) {
        const float stride = fminf(g->move.distance, agility.speed * TICK);
        self.body.velocity = lob_v3(g->move.direction.x * stride / TICK, g->move.direction.y * stride / TICK, 0);
        g->move.distance -= stride;
        g->move.until -= TICK;
    }
    set_velocity(&g->ball, self.body.velocity.x, self.body.velocity.y);
}

void think(world *w)
{
    run_cannon(w);
    for (guard *g = w->guards; g < w->guards + GUARDS; ++g) {
        run_guard(w, g);
    }
}

lob_shot player_aim(const world *w, shot_kind kind, lob_vec3 cursor)
{
    const lob_launcher gun = launcher_for(w, kind);
    return lob_aim(&gun, &(lob_body){.position = cursor});
}
