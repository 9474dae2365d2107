#include "bot.h"

#include <stdlib.h>

enum { PATH_ROOM = 32, DIRECTIONS = 48 };

typedef struct body {
    wide position, level;
    real rise, altitude;
    bool crouched;
} body;

typedef struct game {
    const drill *d;
    wide up;
    level walls;
    real room;
    real ends[MOST_SHOTS]; /* when each shot is spent, or meets a wall */
} game;

static wide wall_offset(const drill *d, int32_t wall, wide point, real time)
{
    return minus(point, plus(widen(d->walls[wall].body.position), widen(d->walls[wall].body.velocity), time));
}

static real wall_distance(const drill *d, wide point, real time)
{
    real least = INFINITY;
    for (int32_t i = 0; i < d->wall_count; ++i) {
        least = fminl(least, shape_distance(&d->walls[i].shape, wall_offset(d, i, point, time)));
    }
    return least;
}

static wide shot_at(const lob_projectile *shot, real time) { return exact_position(&shot->body, time - shot->delay); }

static bool is_blast(const lob_projectile *shot) { return shot->lifetime == FLT_MIN; }

static game start_game(const drill *d, real room)
{
    const wide up = widen(d->agent.up);
    game g = {d, length(up) > 0 ? unit(up) : up, {d->walls, d->wall_count, 0, d->overlaps, 0}, room, {0}};
    for (int32_t i = 0; i < d->shot_count; ++i) {
        const lob_projectile *shot = &d->shots[i];
        g.ends[i] = shot->lifetime > 0 ? (real)shot->delay + shot->lifetime : INFINITY;
        const real step = d->dt / 16;
        for (real time = shot->delay; d->wall_count > 0 && time < fminl(g.ends[i], d->duration); time += step) {
            g.ends[i] =
                wall_distance(d, shot_at(shot, time), time) <= shot->radius && shot->lifetime == 0 ? time : g.ends[i];
        }
    }
    return g;
}

static body first_body(const game *g)
{
    const wide velocity = widen(g->d->agent.self.body.velocity);
    return (body){widen(g->d->agent.self.body.position), plus(velocity, g->up, -dot(velocity, g->up)),
                  dot(velocity, g->up), g->d->agent.altitude, false};
}

static void control(const game *g, const lob_steering *order, body *b)
{
    const lob_agent *agent = &g->d->agent;
    const real dt = g->d->dt;
    const real rate = b->altitude > 0           ? agent->air_acceleration
                      : agent->acceleration > 0 ? agent->acceleration
                                                : INFINITY;
    const wide gap = minus(plus(widen(order->velocity), g->up, -dot(widen(order->velocity), g->up)), b->level);
    b->level = plus(b->level, gap, length(gap) > rate * dt ? rate * dt / length(gap) : 1);
    b->rise = (order->jump && b->altitude == 0 ? agent->jump_speed : b->rise) +
              dot(widen(agent->self.body.acceleration), g->up) * dt;
    const real climb = fmaxl(b->rise * dt, -b->altitude);
    b->position = plus(plus(b->position, b->level, dt), g->up, climb);
    b->altitude += climb;
    b->rise = b->altitude > 0 ? b->rise : 0;
    b->crouched = order->crouch != 0;
}

static bool is_in_cover(const game *g, wide blast, wide centre)
{
    level walls = g->walls;
    const wide side = unit(cross(g->up, minus(centre, blast)));
    lob_vec3 normal;
    return sweep_level(&walls, &(lob_sweep){LOB_SWEEP_BLAST, narrow(blast), narrow(plus(centre, side, g->room)), 0},
                       &normal) < 1 &&
           sweep_level(&walls, &(lob_sweep){LOB_SWEEP_BLAST, narrow(blast), narrow(plus(centre, side, -g->room)), 0},
                       &normal) < 1;
}

/* During the frame from `time` on, in which it goes straight from one body to the other. */
static bool is_hit_by(game *g, int32_t index, const body *from, const body *to, real time)
{
    const lob_projectile *shot = &g->d->shots[index];
    const real crouch = to->crouched ? g->d->agent.crouch / 2 : 0;
    lob_shape shape = g->d->agent.self.shape;
    shape.half_extents.y -= (float)crouch;
    const real start = fmaxl(time, shot->delay);
    const real end = fminl(time + g->d->dt, g->ends[index]);
    const real pace =
        (distance(shot_at(shot, start), shot_at(shot, start + g->d->dt)) + distance(from->position, to->position)) /
        g->d->dt;
    for (real t = start; t <= end;) {
        const wide centre =
            plus(plus(from->position, minus(to->position, from->position), (t - time) / g->d->dt), g->up, -crouch);
        const real gap = shape_distance(&shape, minus(shot_at(shot, t), centre)) - shot->radius - g->room;
        if (gap <= 0) {
            return !(is_blast(shot) && g->d->stops_blasts && is_in_cover(g, widen(shot->body.position), centre));
        }
        t += fmaxl(gap / (1.1L * pace + 1e-30L), g->d->dt / 256);
    }
    return false;
}

static bool is_hit(game *g, const body *from, const body *to, real time)
{
    bool hit = false;
    for (int32_t i = 0; i < g->d->shot_count && !hit; ++i) {
        hit = is_hit_by(g, i, from, to, time);
    }
    return hit;
}

static bool is_in_a_wall(const game *g, const body *b, real time)
{
    const drill *d = g->d;
    return wall_distance(d, b->position, time) <
               d->agent.self.shape.radius + g->room - 1e-4L * d->agent.self.shape.radius ||
           (d->ledge > 0 && fabsl(b->position.z) > d->ledge * 1.0001L - g->room);
}

static float sweep_game(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    game *g = context;
    level none = {NULL, 0, 0};
    float share = sweep_level(g->d->by_sweep ? &g->walls : &none, sweep, normal);
    g->walls.sweeps += none.sweeps;
    if (sweep->kind == LOB_SWEEP_MOVE && g->d->ledge > 0 && fabsf(sweep->to.z) > g->d->ledge) {
        share = fminf(share,
                      fmaxf((copysignf(g->d->ledge, sweep->to.z) - sweep->from.z) / (sweep->to.z - sweep->from.z), 0));
        share = fminf(share, 0.999f);
    }
    return share;
}

static lob_agent agent_now(const game *g, const body *b)
{
    lob_agent agent = g->d->agent;
    agent.self.body.position = narrow(b->position);
    agent.self.body.velocity = narrow(plus(b->level, g->up, b->rise));
    agent.altitude = (float)b->altitude;
    if (g->d->guards) {
        const wide back = times(minus(widen(g->d->agent.self.body.position), b->position), 4);
        agent.wish = narrow(length(back) > 2 ? times(unit(back), 2) : back);
    }
    return agent;
}

static lob_steering think(game *g, const lob_agent *agent, lob_mind *mind, real time)
{
    const drill *d = g->d;
    lob_projectile shots[MOST_SHOTS];
    lob_collider walls[4];
    for (int32_t i = 0; i < d->shot_count; ++i) {
        const real age = fmaxl(time - d->shots[i].delay, 0);
        shots[i] = d->shots[i];
        shots[i].body.position = narrow(exact_position(&d->shots[i].body, age));
        shots[i].body.velocity = narrow(exact_velocity(&d->shots[i].body, age));
        shots[i].delay = (float)(d->shots[i].delay - time);
        shots[i].lifetime = time > g->ends[i]       ? -1
                            : shots[i].lifetime > 0 ? fmaxf((float)(shots[i].lifetime - age), FLT_MIN)
                                                    : 0;
    }
    for (int32_t i = 0; i < d->wall_count; ++i) {
        walls[i] = d->walls[i];
        walls[i].body.position = shifted(walls[i].body.position, walls[i].body.velocity, time);
    }
    char memory[MOST_SHOTS * 66 + 2048];
    lob_scan scan;
    lob_scan_build(&scan, memory, sizeof memory, shots, d->shot_count, d->horizon);
    const lob_world world = {.solids = walls,
                             .solid_count = d->by_sweep ? 0 : d->wall_count,
                             .stops_blasts = d->stops_blasts,
                             .sweep = d->by_sweep || d->ledge > 0 ? sweep_game : NULL,
                             .context = g,
                             .plane_normal.z = d->is_side_view};
    const bool has_ids = d->ids[0] != 0;
    return lob_steer(agent, mind, &scan, has_ids ? d->ids : NULL, &world,
                     d->dt * (float)(d->think_every > 1 ? d->think_every : 1));
}

/* The path that it was given when it last thought. */
typedef struct kept_path {
    lob_leg legs[PATH_ROOM];
    int32_t count;
    real since;
} kept_path;

static wide on_kept_path(const kept_path *path, real time)
{
    int32_t i = path->count - 1;
    while (i > 0 && path->legs[i].delay > time - path->since) {
        --i;
    }
    return exact_position(&path->legs[i].body, time - path->since - path->legs[i].delay);
}

static void note_order(outcome *o, const lob_steering *order, const lob_steering *before, int32_t frame)
{
    ++o->calls;
    o->first_reaction = o->first_reaction < 0 && order->status != LOB_NONE ? frame : o->first_reaction;
    o->dodges += order->status != LOB_NONE && before->status == LOB_NONE;
    o->was_trapped = o->was_trapped || order->status == LOB_TRAPPED;
    o->jumped = o->jumped || order->jump;
    o->crouched = o->crouched || order->crouch;
    if (order->status < 0) {
        abort();
    }
}

static outcome run_with_mind(const drill *d, lob_mind *mind, lob_vec3 last_ask)
{
    game g = start_game(d, 0);
    body b = first_body(&g);
    outcome o = {.first_reaction = -1};
    lob_steering order = {.velocity = last_ask};
    kept_path path = {.count = 0};
    wide heading = b.level;
    bool was_safe = false;
    for (int32_t frame = 0; (float)frame * d->dt < d->duration && !o.hit; ++frame) {
        const real time = frame * (real)d->dt;
        const lob_steering before = order;
        if (d->think_every <= 1 || frame % d->think_every == 0) {
            const lob_agent agent = agent_now(&g, &b);
            order = think(&g, &agent, mind, time);
            note_order(&o, &order, &before, frame);
            path.since = time;
            path.count = lob_steer_path(&agent, mind, path.legs, PATH_ROOM).count;
            was_safe = was_safe || order.status != LOB_TRAPPED;
        }
        const body from = b;
        control(&g, d->lag > 0 ? &before : &order, &b);
        o.hit = is_hit(&g, &from, &b, time);
        o.hit_when_safe = o.hit && was_safe;
        o.hit_a_wall = o.hit_a_wall || (order.status != LOB_NONE && is_in_a_wall(&g, &b, time + d->dt));
        o.path_error = fmaxl(o.path_error, distance(on_kept_path(&path, time + d->dt), b.position));
        o.run += length(b.level) * d->dt;
        const bool moves = length(b.level) > 0.05L * d->agent.speed;
        o.reversals += moves && dot(b.level, heading) < 0;
        heading = moves ? b.level : heading;
    }
    o.sweeps = g.walls.sweeps;
    o.end = b.position;
    return o;
}

outcome run_drill(const drill *d)
{
    lob_mind mind = {{0}};
    for (int32_t lap = 0; lap < 2 && d->has_run_before; ++lap) {
        drill stroll = *d;
        stroll.shot_count = 0;
        stroll.duration = lap == 0 ? 2.5f : 0.5f;
        stroll.guards = lap == 0;
        stroll.agent.self.body.velocity = lob_v3(d->agent.speed, 0, 0);
        run_with_mind(&stroll, &mind, lob_v3(0, 0, 0));
    }
    return run_with_mind(d, &mind, d->agent.wish);
}

static bool survives(game *g, lob_steering order, int32_t hold, int32_t jump)
{
    body b = first_body(g);
    const wide start = b.position;
    for (int32_t frame = 0; (float)frame * g->d->dt < g->d->duration; ++frame) {
        const body from = b;
        order.velocity = frame < hold ? order.velocity : lob_v3(0, 0, 0);
        order.jump = frame == jump;
        control(g, &order, &b);
        const wide way = minus(b.position, start);
        const bool too_far = g->d->agent.reach > 0 && length(plus(way, g->up, -dot(way, g->up))) > g->d->agent.reach;
        if (too_far || is_hit(g, &from, &b, frame * (real)g->d->dt) ||
            is_in_a_wall(g, &b, (frame + 1) * (real)g->d->dt)) {
            return false;
        }
    }
    return true;
}

static wide any_direction(const game *g, int32_t index)
{
    const bool flies = length(g->up) == 0;
    const wide up = flies ? (wide){0, 1, 0} : g->up;
    const wide first = unit(cross(up, fabsl(up.z) < 0.9L ? (wide){0, 0, 1} : (wide){1, 0, 0}));
    const real angle = index * (flies ? 2.39996323L : 6.28318531L / DIRECTIONS);
    const real height = flies ? (2 * index + 1.0L) / DIRECTIONS - 1 : 0;
    return plus(times(plus(times(first, cosl(angle)), cross(up, first), sinl(angle)), sqrtl(1 - height * height)), up,
                height);
}

bool can_be_survived(const drill *d, real room)
{
    game g = start_game(d, room);
    const real holds[] = {0.1L, 0.15L, 0.2L, 0.3L, 0.45L, 0.7L, 1, 99};
    bool found = survives(&g, (lob_steering){.crouch = 0}, 0, -1) ||
                 (d->agent.crouch > 0 && survives(&g, (lob_steering){.crouch = 1}, 0, -1));
    for (int32_t frame = 0; !found && d->agent.jump_speed > 0 && (float)frame * d->dt < d->duration; frame += 2) {
        found = survives(&g, (lob_steering){.crouch = 0}, 0, frame);
    }
    for (int32_t i = 0; !found && i < DIRECTIONS * 8; ++i) {
        const wide direction = any_direction(&g, i / 8);
        const int32_t hold = (int32_t)(holds[i % 8] / d->dt);
        found = survives(&g, (lob_steering){.velocity = narrow(times(direction, d->agent.speed))}, hold, -1) ||
                (d->agent.crouch_speed > 0 &&
                 survives(&g, (lob_steering){.velocity = narrow(times(direction, d->agent.crouch_speed)), .crouch = 1},
                          hold, -1));
    }
    return found;
}
