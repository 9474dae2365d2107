/* What homing missiles do to an agent on a course. Each answers the agent's move, so it is flown against that course
 * tick by tick. The world is asked about its flight only where that matters. */
#include "score.h"

#include "../motion/fit.h"

/* A missile's flight is kept as at most this many chords, before the world is asked about them. */
enum { MAX_CHORDS = 6 };

/* All the missiles together are flown for at most this many ticks against one course. A tick by lob's own law counts
 * several times. */
enum { MAX_TICKS = 1440, OWN_LAW_TICKS = 3 };

/* To be no near miss, a missile must pass by this fraction of the agent's half-width more than the margin, for a small
 * error of timing moves it far. */
#define MISSILE_ROOM 0.5

typedef struct pursuit {
    lobi_scene *s;
    const lobi_course *course;
    lobi_flyer flyer;
    lobi_homing now;
    double time;
    double room, margin;                /* within the first it hits, and within both it is a near miss */
    double near_miss;                   /* when that first was; or LOBI_NEVER */
    int32_t leg;                        /* of the course */
    lobi_point corners[MAX_CHORDS + 1]; /* of the flight that the world has not been asked about */
    int32_t corner_count;
    lobi_vec chord_velocity; /* at the last corner */
    lobi_surface wall;       /* that stops it */
} pursuit;

static int32_t weight_of_tick(const lob_missile *missile)
{
    return missile->seeker.guidance == LOB_GUIDE_INTERCEPT ? OWN_LAW_TICKS : 1;
}

static lobi_vec agent_at(pursuit *p, double time)
{
    while (p->leg + 1 < p->course->count && p->course->legs[p->leg + 1].window.from <= time) {
        ++p->leg;
    }
    return lobi_curve_from(&p->course->legs[p->leg], time).position;
}

/* Asks the world about the chords so far, if that leaves enough sweeps for the agent's own way. Returns whether one is
 * stopped. Without a blast it asks about the centre, which is stopped no sooner than the surface. */
static bool is_stopped(pursuit *p)
{
    lobi_scene *s = p->s;
    const lob_projectile *shot = &p->flyer.missile->shot;
    const lobi_point end = {p->time, lobi_widen(p->now.state.position)};
    p->corners[p->corner_count] = end;
    lobi_set_probe(&s->probe, LOB_SWEEP_SHOT, shot->blast > 0 ? (double)shot->radius : 0);
    const bool may_ask = s->has_world && s->probe.sweeps_left > LOB_STEER_MAX_SWEEPS / 8 && lobi_may_ask_solids(s);
    for (int32_t i = 0; i < p->corner_count && may_ask && !(p->wall.time < LOBI_NEVER); ++i) {
        const lobi_point *from = &p->corners[i];
        const lobi_vec velocity =
            lobi_scale(lobi_sub(from[1].position, from->position), 1 / (from[1].time - from->time + LOBI_MIN_LENGTH));
        const lobi_leg chord = lobi_straight_leg(from->position, velocity, from->time, from[1].time);
        p->wall = lobi_first_surface(&s->probe, &chord);
        s->steps_left -= LOBI_CONTACT_COST;
    }
    p->corners[0] = end;
    p->corner_count = 1;
    return p->wall.time < LOBI_NEVER;
}

/* A chord ends where it would stray from the flight by more than the missile's radius. */
static void note_flight(pursuit *p)
{
    const lobi_vec velocity = lobi_widen(p->now.state.velocity);
    const double span = p->time - p->corners[p->corner_count - 1].time;
    const double sag = lobi_max((double)p->flyer.missile->shot.radius, p->s->slop);
    if (lobi_square(lobi_sub(velocity, p->chord_velocity)) * span * span < 16 * sag * sag) {
        return;
    }
    p->chord_velocity = velocity;
    if (p->corner_count == MAX_CHORDS) {
        is_stopped(p);
    } else {
        p->corners[p->corner_count++] = (lobi_point){p->time, lobi_widen(p->now.state.position)};
    }
}

/* When it hits during the tick that has just taken it from `from` to where it is; or LOBI_NEVER. */
static double contact_in_tick(pursuit *p, lobi_vec from, lobi_vec agent_from, lobi_vec agent_to)
{
    const double dt = p->flyer.forces.dt;
    const double radius = (double)p->flyer.missile->shot.radius + p->room;
    const lobi_vec way = lobi_sub(lobi_widen(p->now.state.position), from);
    const double near = radius + p->margin + p->s->size + p->course->blur + p->course->doubt + lobi_size(way) +
                        2 * lobi_size(lobi_sub(agent_to, agent_from));
    if (lobi_square(lobi_sub(from, agent_from)) > near * near) {
        return LOBI_NEVER;
    }
    const lobi_leg chord = lobi_straight_leg(from, lobi_scale(way, 1 / dt), p->time - dt, p->time);
    if (p->near_miss == LOBI_NEVER) {
        p->near_miss = lobi_time_of_contact(p->s, &(lobi_ball){chord, radius + p->margin}, p->course, chord.window);
    }
    return p->near_miss < LOBI_NEVER ? lobi_time_of_contact(p->s, &(lobi_ball){chord, radius}, p->course, chord.window)
                                     : LOBI_NEVER;
}

/* Whether it cannot come near in the time that is left, whatever either does. */
static bool is_shaken_off(const pursuit *p, lobi_vec agent, double left)
{
    const lobi_forces *forces = &p->flyer.forces;
    const lob_missile *missile = p->flyer.missile;
    const double pull = lobi_max(forces->drive, 0) + lobi_size(forces->acceleration) +
                        (missile->seeker.guidance == LOB_GUIDE_PULL ? p->flyer.steering : 0);
    const double speed = lobi_length(lobi_widen(p->now.state.velocity)) + lobi_size(forces->wind) + 0.5 * pull * left;
    const lobi_controller *c = &p->s->controller;
    const double own = 2 * (lobi_max(c->top_speed, c->dash_speed) + c->jump_speed + lobi_size(p->s->body.run) +
                            lobi_size(lobi_widen(p->s->wish)));
    const double reach = (speed + own) * left + p->s->size + p->room + p->margin + (double)missile->shot.radius +
                         (double)missile->shot.blast;
    return forces->force == NULL && lobi_square(lobi_sub(lobi_widen(p->now.state.position), agent)) > reach * reach;
}

/* Flies it on until a time, or until it is spent, is stopped or hits. Returns the time of that hit, or LOBI_NEVER. */
static double pursue(pursuit *p, double until)
{
    const double dt = p->flyer.forces.dt;
    const lobi_vec before = agent_at(p, lobi_max(p->time - dt, 0));
    lobi_quarry agent = {agent_at(p, p->time), lobi_widen(p->s->agent->self.body.velocity)};
    agent.velocity = p->time > 0 ? lobi_scale(lobi_sub(agent.position, before), 1 / dt) : agent.velocity;
    const int32_t cost = LOBI_MISSILE_TICK_COST * weight_of_tick(p->flyer.missile);
    while (p->time + 0.5 * dt < until && !lobi_is_spent(&p->flyer, &p->now.state) && p->wall.time == LOBI_NEVER) {
        const lobi_vec from = lobi_widen(p->now.state.position);
        const bool flies = lobi_fly_missile(&p->flyer, &p->now.state, &agent);
        p->time = ++p->now.ticks * dt;
        p->s->steps_left -= cost;
        const lobi_vec to = agent_at(p, p->time);
        const double hit = flies ? contact_in_tick(p, from, agent.position, to) : LOBI_NEVER;
        agent = (lobi_quarry){to, lobi_scale(lobi_sub(to, agent.position), 1 / dt)};
        if (hit < LOBI_NEVER) {
            return is_stopped(p) && p->wall.time < hit ? LOBI_NEVER : hit;
        }
        if (p->s->has_world) {
            note_flight(p);
        }
        const double life = p->flyer.lifetime - (double)p->now.state.age + (double)p->now.state.delay + dt;
        if (p->now.ticks % 16 == 0 && is_shaken_off(p, to, lobi_min(life, p->s->missile_time - p->time))) {
            break;
        }
    }
    return LOBI_NEVER;
}

/* For a missile that has not hit. It bursts where the world or its lifetime ends it. */
static void add_splash(pursuit *p, int32_t threat, lobi_score *score)
{
    const lob_projectile *shot = &p->flyer.missile->shot;
    if (shot->blast == 0 || !(is_stopped(p) || (lobi_is_spent(&p->flyer, &p->now.state) && p->now.ticks > 0))) {
        return;
    }
    const double dt = p->flyer.forces.dt;
    const bool strikes = p->wall.time < LOBI_NEVER;
    const double time = strikes ? p->wall.time : p->time;
    const double stray = lobi_length(lobi_widen(p->now.state.velocity)) * dt + 2 * (double)shot->radius;
    const lobi_vec centre = strikes ? p->wall.point : lobi_widen(p->now.state.position);
    const lobi_ball blast = {lobi_straight_leg(centre, lobi_zero(), time, time + dt),
                             (double)shot->blast + stray + p->room};
    const bool touches = lobi_time_of_contact(p->s, &blast, p->course, blast.leg.window) < LOBI_NEVER;
    const double damage = touches ? lobi_blast_damage(p->s, &blast, p->course, time, true) : 0;
    if (damage > 0) {
        lobi_add_hit(score, time, damage, threat);
    }
}

/* It starts from its checkpoint, if the course follows the wish for that long. */
static void start_pursuit(pursuit *p, int32_t index, double follows_wish)
{
    const lob_missile *missile = &p->s->agent->missiles[index];
    const lobi_homing *checkpoint = &p->s->checkpoints[index];
    lobi_prepare_flyer(missile, &p->flyer);
    p->flyer.forces.fault = &p->s->fault;
    p->s->steps_left -= LOBI_FLIGHT_COST;
    const bool goes_on = checkpoint->ticks > 0 && checkpoint->ticks * p->flyer.forces.dt <= follows_wish;
    p->now = goes_on ? *checkpoint : (lobi_homing){lobi_missile_state_of(missile), 0};
    p->time = p->now.ticks * p->flyer.forces.dt;
    p->near_miss = LOBI_NEVER;
    p->leg = 0;
    p->corners[0] = (lobi_point){p->time, lobi_widen(p->now.state.position)};
    p->corner_count = 1;
    p->chord_velocity = lobi_widen(p->now.state.velocity);
    p->wall = LOBI_NO_SURFACE;
}

/* Flies it for as long as the course follows the wish. If nothing has happened by then, that is its new checkpoint. */
static double pursue_wish(pursuit *p, int32_t index, double follows_wish)
{
    const int32_t ticks = p->now.ticks;
    const double hit = pursue(p, lobi_min(follows_wish, p->s->missile_time) - 0.5 * p->flyer.forces.dt);
    if (p->now.ticks > ticks && p->near_miss == LOBI_NEVER && !is_stopped(p)) {
        p->s->checkpoints[index] = p->now;
    }
    return hit;
}

void lobi_score_missiles(lobi_scene *s, const lobi_course *course, const lobi_rules *rules, const lobi_score *bound,
                         lobi_score *score)
{
    pursuit p;
    p.s = s;
    p.course = course;
    p.room = s->slop;
    p.margin = (double)s->agent->margin + (rules->strictness - 1) * (s->slop + MISSILE_ROOM * s->half_width);
    for (int32_t i = 0; i < s->agent->missile_count && lobi_is_better(score, bound); ++i) {
        start_pursuit(&p, i, rules->follows_wish);
        double hit = pursue_wish(&p, i, rules->follows_wish);
        hit = hit < LOBI_NEVER ? hit : pursue(&p, s->missile_time);
        if (hit < LOBI_NEVER) {
            lobi_add_hit(score, hit, 1, s->shot_count + i);
            continue;
        }
        if (p.near_miss < LOBI_NEVER && !(is_stopped(&p) && p.wall.time < p.near_miss)) {
            lobi_add_hit(score, p.near_miss, 0, s->shot_count + i);
        }
        add_splash(&p, s->shot_count + i, score);
    }
}

void lobi_prepare_missiles(lobi_scene *s)
{
    double longest = 0;
    double ticks_a_second = LOBI_MIN_LENGTH;
    for (int32_t i = 0; i < s->agent->missile_count; ++i) {
        const lob_missile *missile = &s->agent->missiles[i];
        const double tick = lobi_tick_of(&missile->dynamics, &missile->shot.body.physics);
        if (missile->shot.lifetime >= 0) {
            const double life = lobi_limit_or_none(missile->shot.lifetime) - (double)missile->age;
            longest = lobi_max(longest, life + lobi_delay(&missile->shot) + 2 * tick);
            ticks_a_second += weight_of_tick(missile) / tick;
        }
        s->checkpoints[i].ticks = 0;
    }
    s->missile_time = lobi_min(lobi_min(longest, LOB_STEER_MISSILE_SECONDS), MAX_TICKS / ticks_a_second);
}
