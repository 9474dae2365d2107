#include "field.h"

#include <complex.h>
#include <stdlib.h>

typedef double complex planar;

static planar planar_of(lob_vec3 v) { return v.x + v.z * I; }

static lob_vec3 vec3_of(planar v) { return lob_v3((float)creal(v), 0, (float)cimag(v)); }

static double inner(planar a, planar b) { return creal(a) * creal(b) + cimag(a) * cimag(b); }

static planar at_most(planar v, double limit) { return cabs(v) > limit ? v * (limit / cabs(v)) : v; }

/* ---- Controllers ---- */

/* Quake's stop speed is 100 of its 320 units a second. */
#define STOP_SPEED (100.0 / 320)

void describe_controller(controller_kind kind, lob_agent *agent)
{
    const float damping[] = {[LERP] = 10, [FORCE] = 5, [QUAKE] = 6, [SOURCE] = 4};
    if (kind != MOVE_TOWARDS && kind != AS_DOCUMENTED) {
        agent->damping = damping[kind];
        agent->acceleration = agent->speed * (kind >= QUAKE ? 10 : agent->damping);
        agent->braking = kind >= QUAKE ? 0.1f * agent->damping * agent->speed : 0;
    }
}

static planar accelerated(planar v, planar wanted, double most)
{
    const planar direction = wanted != 0 ? wanted / cabs(wanted) : 0;
    return v + direction * fmax(fmin(most, cabs(wanted) - inner(v, direction)), 0);
}

static planar next_velocity(controller_kind kind, const lob_agent *agent, planar wanted, double dt)
{
    const planar v = planar_of(agent->self.body.velocity);
    const double rate = wanted == 0 && agent->braking > 0 ? agent->braking : agent->acceleration;
    const planar damped = v * (1 - agent->damping * dt);
    switch (kind) {
    case LERP: return v + (wanted - v) * 10 * dt;
    case FORCE: return (v + wanted * 5 / (1 - 5 * dt) * dt) * (1 - 5 * dt);
    case QUAKE:
    case SOURCE: {
        const double drop = (kind == QUAKE ? 6 : 4) * dt * fmax(cabs(v), STOP_SPEED * agent->speed);
        return accelerated(v - at_most(v, drop), wanted, 10 * dt * cabs(wanted));
    }
    case AS_DOCUMENTED:
        return wanted == 0 ? damped - at_most(damped, agent->braking * dt)
                           : accelerated(damped, wanted, agent->acceleration * dt * cabs(wanted) / agent->speed);
    default: return rate > 0 ? v + at_most(wanted - v, rate * dt) : wanted;
    }
}

/* After a dash it must wait for half a second. */
void step_runner(controller_kind kind, const lob_steering *steering, float dt, lob_agent *agent)
{
    lob_dash *dash = &agent->dash;
    const planar wanted = planar_of(steering->velocity);
    planar v = planar_of(agent->self.body.velocity);
    if (steering->dash && dash->wait <= 0 && dash->left <= 0) {
        v = wanted / cabs(wanted) * dash->speed;
        dash->left = roundf(dash->duration / dt) * dt;
        dash->wait = dash->left + 0.5f;
    }
    v = dash->left > 0 ? v : next_velocity(kind, agent, wanted, dt);
    agent->self.body.position = vec3_of(planar_of(agent->self.body.position) + v * dt);
    const bool ends = dash->left > 0 && dash->left < 1.5f * dt;
    agent->self.body.velocity = vec3_of(ends ? at_most(v, agent->speed) : v);
    dash->left = ends ? 0 : fmaxf(dash->left - dt, 0);
    dash->wait = fmaxf(dash->wait - dt, 0);
}

/* ---- The field ---- */

void open_field(field *f, uint64_t seed)
{
    memset(f, 0, sizeof *f);
    f->agent = (lob_agent){.self.shape.radius = 0.4f, .up.y = 1, .speed = 5, .acceleration = 30};
    f->dt = 1.0f / 60;
    f->horizon = 1.5f;
    f->source.state = seed;
}

lob_projectile *fire(field *f, double x, double z, double vx, double vz, double radius, double lifetime)
{
    if (f->count == MOST_BULLETS) {
        abort();
    }
    f->ids[f->count] = ++f->fired;
    f->has_hit[f->count] = false;
    f->bullets[f->count] =
        (lob_projectile){{vec3_of(x + z * I), vec3_of(vx + vz * I)}, (float)radius, .lifetime = (float)lifetime};
    return &f->bullets[f->count++];
}

static void remove_bullet(field *f, int32_t index)
{
    --f->count;
    f->bullets[index] = f->bullets[f->count];
    f->ids[index] = f->ids[f->count];
    f->has_hit[index] = f->has_hit[f->count];
}

static void move_bullets(field *f)
{
    for (int32_t i = f->count - 1; i >= 0; --i) {
        lob_projectile *b = &f->bullets[i];
        const bool is_spent = b->lifetime > 0 && b->lifetime + b->delay <= f->dt;
        const float flight = fmaxf(f->dt - b->delay, 0);
        b->body.position = vec3_of(planar_of(b->body.position) + planar_of(b->body.velocity) * flight);
        b->delay = fmaxf(b->delay - f->dt, 0);
        b->lifetime -= b->lifetime > 0 ? flight : 0;
        if (is_spent ||
            (f->half_side > 0 && fmaxf(fabsf(b->body.position.x), fabsf(b->body.position.z)) > f->half_side)) {
            remove_bullet(f, i);
        }
    }
    f->time += f->dt;
    for (int32_t i = 0; i < 2; ++i) {
        while (f->emitters[i] != NULL && f->next_volleys[i] < f->time + 1e-6) {
            f->next_volleys[i] += f->emitters[i](f);
            f->volleys += i == 0;
        }
    }
}

static void aim_wish(field *f)
{
    const planar way = planar_of(f->goal) - planar_of(f->agent.self.body.position);
    f->agent.wish = vec3_of(at_most(way * (f->stops_at_goal ? 4 : 1e9), f->agent.speed));
    f->agent.stop_distance = f->tells_distance ? (float)cabs(way) : 0;
}

void warm_up(field *f, double time)
{
    f->time = f->next_volleys[0] = f->next_volleys[1] = -time;
    while (f->time < -f->dt / 2) {
        move_bullets(f);
    }
    for (int32_t i = f->count - 1; i >= 0; --i) {
        const lob_projectile *b = &f->bullets[i];
        const planar offset = planar_of(b->body.position) - planar_of(f->agent.self.body.position);
        if (cabs(offset) < b->radius + 1 + 0.25 * cabs(planar_of(b->body.velocity))) {
            remove_bullet(f, i);
        }
    }
    aim_wish(f);
}

/* During a step in which the runner goes straight from one place to another. */
static bool strikes(const field *f, const lob_projectile *b, planar from, planar to)
{
    const double start = fmax(b->delay, f->invulnerable);
    const double end = fmin(f->dt, b->lifetime > 0 ? (double)b->delay + b->lifetime : INFINITY);
    const planar velocity = planar_of(b->body.velocity) - (to - from) / f->dt;
    const planar offset = planar_of(b->body.position) - planar_of(b->body.velocity) * b->delay - from;
    const double nearest = fmin(fmax(-inner(offset, velocity) / (inner(velocity, velocity) + 1e-30), start), end);
    const planar gap = offset + velocity * nearest;
    const double reach = b->radius + f->agent.self.shape.radius;
    return start <= end && inner(gap, gap) <= reach * reach;
}

static void keep_inside(const field *f, float *place, float *speed)
{
    const float limit = f->half_side - f->agent.self.shape.radius;
    if (f->half_side > 0 && fabsf(*place) > limit) {
        *place = copysignf(limit, *place);
        *speed = 0;
    }
}

void step_field(field *f, const lob_steering *steering)
{
    lob_body *body = &f->agent.self.body;
    const planar from = planar_of(body->position);
    if (steering->dash && f->agent.dash.wait <= 0) {
        ++f->dashes;
        f->invulnerable = f->agent.dash.invulnerable;
    }
    step_runner(f->controller, steering, f->dt, &f->agent);
    keep_inside(f, &body->position.x, &body->velocity.x);
    keep_inside(f, &body->position.z, &body->velocity.z);
    for (int32_t i = 0; i < f->count; ++i) {
        const bool hits = !f->has_hit[i] && strikes(f, &f->bullets[i], from, planar_of(body->position));
        f->hits += hits;
        f->has_hit[i] = f->has_hit[i] || hits;
    }
    const double forwards = inner(planar_of(body->velocity), planar_of(f->goal)) / (cabs(planar_of(f->goal)) + 1e-9);
    f->turns_back += forwards < -0.1 * f->agent.speed && !f->is_going_back;
    f->is_going_back = forwards < (f->is_going_back ? 0 : -0.1 * f->agent.speed);
    f->invulnerable = fmax(f->invulnerable - f->dt, 0);
    f->summed_distance += cabs(planar_of(f->goal) - planar_of(body->position));
    f->trapped_frames += steering->status == LOB_TRAPPED;
    ++f->frames;
    move_bullets(f);
    aim_wish(f);
}

bool run_field(field *f, driver_fn *drive, double near, double most_time)
{
    aim_wish(f);
    while (f->time < most_time && cabs(planar_of(f->goal) - planar_of(f->agent.self.body.position)) >= near) {
        const lob_steering steering = drive(f);
        step_field(f, &steering);
    }
    return f->time < most_time;
}

lob_steering drive_heedlessly(field *f) { return (lob_steering){.velocity = f->agent.wish}; }

lob_steering drive_by_lob(field *f)
{
    static char memory[66 * MOST_BULLETS + 2048];
    const float edge = f->half_side + 1;
    const lob_collider walls[] = {{{{edge, 0, 0}}, {{1, 9, edge}}},
                                  {{{-edge, 0, 0}}, {{1, 9, edge}}},
                                  {{{0, 0, edge}}, {{edge, 9, 1}}},
                                  {{{0, 0, -edge}}, {{edge, 9, 1}}}};
    const lob_world world = {.solids = walls, .solid_count = 4, .plane_normal.y = 1};
    lob_scan scan;
    lob_scan_build(&scan, memory, sizeof memory, f->bullets, f->count, f->horizon);
    const lob_steering steering =
        lob_steer(&f->agent, &f->mind, &scan, f->ids, f->half_side > 0 ? &world : NULL, f->dt);
    if (steering.status < 0) {
        abort();
    }
    return steering;
}
