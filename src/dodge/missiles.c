/* Scores the hits of homing missiles on a course. A missile reacts to the agent, so it is simulated against each course
 * tick by tick. Its flight is kept as chords, which are cast against the world only when needed. */
#include "score.h"

#include "../motion/fit.h"

/* The most chords that wait to be cast. More would save sweeps on flights that miss, but take more stack. */
enum { MAX_MISSILE_CHORDS = 6 };

/* The most ticks that all missiles fly against one course, and how many a tick by LOB_GUIDE_INTERCEPT counts as. */
enum { MAX_MISSILE_TICKS = 1440, INTERCEPT_TICK_WEIGHT = 3 };

/* In half-widths: extra margin from a missile for a new plan, since a small error of timing moves a missile far. */
#define MISSILE_MARGIN 0.5

/* The damage of a graze, which may or may not be a hit. It is small, so that an agent that sees no safe plan keeps to
 * its narrowest escape, rather than putting off a sure hit. */
#define GRAZE_DAMAGE (1.0 / 256)

typedef struct missile_chase {
    lobi_scene *s;
    const lobi_course *course;
    lobi_missile_flight flyer;
    lobi_missile_snapshot now;
    double time;
    double slop, margin;                        /* a graze is within `slop`, and a near miss within slop + margin */
    double graze, near_miss;                    /* the time of the first of each, or LOBI_NEVER */
    int32_t leg;                                /* the course's leg at `time` */
    lobi_point corners[MAX_MISSILE_CHORDS + 1]; /* the ends of the chords that wait to be cast */
    int32_t corner_count;
    lobi_vec chord_velocity; /* at the last corner */
    lobi_surface wall;       /* the surface that stops the missile, once a cast finds one */
} missile_chase;

static int32_t missile_tick_weight(const lob_missile *missile)
{
    return missile->seeker.guidance == LOB_GUIDE_INTERCEPT ? INTERCEPT_TICK_WEIGHT : 1;
}

/* Returns the agent's position. It searches only forwards from the current leg. */
static lobi_vec chased_agent_at(missile_chase *m, double time)
{
    while (m->leg + 1 < m->course->count && m->course->legs[m->leg + 1].window.from <= time) {
        ++m->leg;
    }
    return lobi_curve_from(&m->course->legs[m->leg], time).position;
}

/* Casts and clears the waiting chords, unless that would leave too few sweeps for the agent's own path. Returns whether
 * the world stops the missile. Without a blast it casts the centre, which is stopped no sooner than the surface. */
static bool cast_missile_chords(missile_chase *m)
{
    lobi_scene *s = m->s;
    const lob_projectile *shot = &m->flyer.missile->shot;
    const lobi_point end = {m->time, lobi_widen(m->now.state.position)};
    m->corners[m->corner_count] = end;
    lobi_set_probe(&s->probe, LOB_SWEEP_SHOT, shot->blast > 0 ? (double)shot->radius : 0);
    const bool may_cast = s->has_world && s->probe.sweeps_left > LOB_STEER_MAX_SWEEPS / 8 && lobi_may_test_solids(s);
    for (int32_t i = 0; i < m->corner_count && may_cast && !(m->wall.time < LOBI_NEVER); ++i) {
        const lobi_point *from = &m->corners[i];
        const lobi_vec velocity =
            lobi_scale(lobi_sub(from[1].position, from->position), 1 / (from[1].time - from->time + LOBI_MIN_LENGTH));
        const lobi_leg chord = lobi_straight_leg(from->position, velocity, from->time, from[1].time);
        m->wall = lobi_first_surface(&s->probe, &chord);
        s->steps_left -= LOBI_CONTACT_COST;
    }
    m->corners[0] = end;
    m->corner_count = 1;
    return m->wall.time < LOBI_NEVER;
}

/* Ends the current chord if it would stray from the flight by more than about the missile's radius. */
static void record_missile_chord(missile_chase *m)
{
    const lobi_vec velocity = lobi_widen(m->now.state.velocity);
    const double span = m->time - m->corners[m->corner_count - 1].time;
    const double sag = lobi_max((double)m->flyer.missile->shot.radius, m->s->slop);
    if (lobi_length2(lobi_sub(velocity, m->chord_velocity)) * span * span < 16 * sag * sag) {
        return;
    }
    m->chord_velocity = velocity;
    if (m->corner_count == MAX_MISSILE_CHORDS) {
        cast_missile_chords(m);
    } else {
        m->corners[m->corner_count++] = (lobi_point){m->time, lobi_widen(m->now.state.position)};
    }
}

/* Returns when the missile hits in the tick that it has just flown from `from`, or LOBI_NEVER. Records a near miss and
 * a graze. */
static double missile_hit_in_tick(missile_chase *m, lobi_vec from, lobi_vec agent_from, lobi_vec agent_to)
{
    const double dt = m->flyer.forces.dt;
    const double radius = (double)m->flyer.missile->shot.radius + m->slop;
    const lobi_vec displacement = lobi_sub(lobi_widen(m->now.state.position), from);
    const double near = radius + m->margin + m->s->size + m->course->blur + m->course->doubt +
                        lobi_l1_norm(displacement) + 2 * lobi_l1_norm(lobi_sub(agent_to, agent_from));
    if (lobi_length2(lobi_sub(from, agent_from)) > near * near) {
        return LOBI_NEVER;
    }
    const lobi_leg chord = lobi_straight_leg(from, lobi_scale(displacement, 1 / dt), m->time - dt, m->time);
    if (m->near_miss == LOBI_NEVER) {
        m->near_miss = lobi_course_contact(m->s, &(lobi_ball){chord, radius + m->margin}, m->course, chord.window);
    }
    if (m->near_miss < LOBI_NEVER && m->graze == LOBI_NEVER) {
        m->graze = lobi_course_contact(m->s, &(lobi_ball){chord, radius}, m->course, chord.window);
    }
    const lobi_ball bare = {chord, (double)m->flyer.missile->shot.radius};
    return m->graze < LOBI_NEVER ? lobi_course_contact(m->s, &bare, m->course, chord.window) : LOBI_NEVER;
}

/* Returns whether the missile cannot come near in the time that is left, whatever it and the agent do. */
static bool is_missile_outrun(const missile_chase *m, lobi_vec agent, double time_left)
{
    const lobi_forces *forces = &m->flyer.forces;
    const lob_missile *missile = m->flyer.missile;
    const double pull = lobi_max(forces->drive, 0) + lobi_l1_norm(forces->acceleration) +
                        (missile->seeker.guidance == LOB_GUIDE_PULL ? m->flyer.steering : 0);
    const double speed =
        lobi_length(lobi_widen(m->now.state.velocity)) + lobi_l1_norm(forces->wind) + 0.5 * pull * time_left;
    const lobi_controller *c = &m->s->controller;
    const double agent_speed = 2 * (lobi_max(c->top_speed, c->dash_speed) + c->jump_speed +
                                    lobi_l1_norm(m->s->body.run) + lobi_l1_norm(lobi_widen(m->s->wish)));
    const double reach = (speed + agent_speed) * time_left + m->s->size + m->slop + m->margin +
                         (double)missile->shot.radius + (double)missile->shot.blast;
    return forces->force == NULL && lobi_length2(lobi_sub(lobi_widen(m->now.state.position), agent)) > reach * reach;
}

/* Flies the missile until a time, or until it expires, is stopped or hits. Returns the hit's time, or LOBI_NEVER. */
static double simulate_missile(missile_chase *m, double until)
{
    const double dt = m->flyer.forces.dt;
    const lobi_vec before = chased_agent_at(m, lobi_max(m->time - dt, 0));
    lobi_missile_target agent = {chased_agent_at(m, m->time), lobi_widen(m->s->agent->self.body.velocity)};
    agent.velocity = m->time > 0 ? lobi_scale(lobi_sub(agent.position, before), 1 / dt) : agent.velocity;
    const int32_t cost = LOBI_MISSILE_TICK_COST * missile_tick_weight(m->flyer.missile);
    while (m->time + 0.5 * dt < until && !lobi_missile_has_expired(&m->flyer, &m->now.state) &&
           m->wall.time == LOBI_NEVER) {
        const lobi_vec from = lobi_widen(m->now.state.position);
        const bool flies = lobi_fly_missile(&m->flyer, &m->now.state, &agent);
        m->time = ++m->now.ticks * dt;
        m->s->steps_left -= cost;
        const lobi_vec to = chased_agent_at(m, m->time);
        const double hit = flies ? missile_hit_in_tick(m, from, agent.position, to) : LOBI_NEVER;
        agent = (lobi_missile_target){to, lobi_scale(lobi_sub(to, agent.position), 1 / dt)};
        if (hit < LOBI_NEVER) {
            return cast_missile_chords(m) && m->wall.time < hit ? LOBI_NEVER : hit;
        }
        if (m->s->has_world) {
            record_missile_chord(m);
        }
        const double life = m->flyer.lifetime - (double)m->now.state.age + (double)m->now.state.delay + dt;
        if (m->now.ticks % 16 == 0 && is_missile_outrun(m, to, lobi_min(life, m->s->missile_time - m->time))) {
            break;
        }
    }
    return LOBI_NEVER;
}

/* Adds the graze or the near miss of a missile that has not hit, unless the world stops the missile first. */
static void add_missile_pass(missile_chase *m, int32_t threat, lobi_score *score)
{
    if (m->near_miss == LOBI_NEVER) {
        return;
    }
    cast_missile_chords(m);
    const bool grazes = m->graze < LOBI_NEVER && m->graze <= m->wall.time;
    if (m->near_miss <= m->wall.time) {
        lobi_add_hit(score, grazes ? m->graze : m->near_miss, grazes ? GRAZE_DAMAGE : 0, threat);
    }
}

/* Adds the blast of a missile that has missed, and explodes on a surface or at the end of its lifetime. */
static void add_missile_blast(missile_chase *m, int32_t threat, lobi_score *score)
{
    const lob_projectile *shot = &m->flyer.missile->shot;
    if (shot->blast == 0 ||
        !(cast_missile_chords(m) || (lobi_missile_has_expired(&m->flyer, &m->now.state) && m->now.ticks > 0))) {
        return;
    }
    const double dt = m->flyer.forces.dt;
    const bool strikes = m->wall.time < LOBI_NEVER;
    const double time = strikes ? m->wall.time : m->time;
    const double stray = lobi_length(lobi_widen(m->now.state.velocity)) * dt + 2 * (double)shot->radius;
    const lobi_vec centre = strikes ? m->wall.point : lobi_widen(m->now.state.position);
    const lobi_ball blast = {lobi_straight_leg(centre, lobi_zero(), time, time + dt),
                             (double)shot->blast + stray + m->slop};
    const bool touches = lobi_course_contact(m->s, &blast, m->course, blast.leg.window) < LOBI_NEVER;
    const double damage = touches ? lobi_blast_damage(m->s, &blast, m->course, time, true) : 0;
    if (damage > 0) {
        lobi_add_hit(score, time, damage, threat);
    }
}

/* Starts a flight from the missile's checkpoint, if the course follows the wish for that long, or else from time 0. */
static void start_missile_chase(missile_chase *m, int32_t index, double wish_until)
{
    const lob_missile *missile = &m->s->agent->missiles[index];
    const lobi_missile_snapshot *checkpoint = &m->s->checkpoints[index];
    lobi_prepare_flyer(missile, &m->flyer);
    m->flyer.forces.fault = &m->s->force_status;
    m->s->steps_left -= LOBI_FLIGHT_COST;
    const bool resumes = checkpoint->ticks > 0 && checkpoint->ticks * m->flyer.forces.dt <= wish_until;
    m->now = resumes ? *checkpoint : (lobi_missile_snapshot){lobi_missile_state_of(missile), 0};
    m->time = m->now.ticks * m->flyer.forces.dt;
    m->graze = m->near_miss = LOBI_NEVER;
    m->leg = 0;
    m->corners[0] = (lobi_point){m->time, lobi_widen(m->now.state.position)};
    m->corner_count = 1;
    m->chord_velocity = lobi_widen(m->now.state.velocity);
    m->wall = LOBI_NO_SURFACE;
}

/* Flies the missile while the course follows the wish, and saves a checkpoint if nothing has happened by then. */
static double simulate_to_checkpoint(missile_chase *m, int32_t index, double wish_until)
{
    const int32_t ticks = m->now.ticks;
    const double hit = simulate_missile(m, lobi_min(wish_until, m->s->missile_time) - 0.5 * m->flyer.forces.dt);
    if (m->now.ticks > ticks && m->near_miss == LOBI_NEVER && !cast_missile_chords(m)) {
        m->s->checkpoints[index] = m->now;
    }
    return hit;
}

void lobi_score_missiles(lobi_scene *s, const lobi_course *course, const lobi_score_rules *rules,
                         const lobi_score *bound, lobi_score *score)
{
    missile_chase m;
    m.s = s;
    m.course = course;
    m.slop = s->slop;
    m.margin = (double)s->agent->margin + (rules->strictness - 1) * (s->slop + MISSILE_MARGIN * s->half_width);
    for (int32_t i = 0; i < s->agent->missile_count && lobi_is_better(score, bound); ++i) {
        start_missile_chase(&m, i, rules->wish_until);
        double hit = simulate_to_checkpoint(&m, i, rules->wish_until);
        hit = hit < LOBI_NEVER ? hit : simulate_missile(&m, s->missile_time);
        if (hit < LOBI_NEVER) {
            lobi_add_hit(score, hit, 1, s->shot_count + i);
            continue;
        }
        add_missile_pass(&m, s->shot_count + i, score);
        add_missile_blast(&m, s->shot_count + i, score);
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
            ticks_a_second += missile_tick_weight(missile) / tick;
        }
        s->checkpoints[i].ticks = 0;
    }
    s->missile_time = lobi_min(lobi_min(longest, LOB_STEER_MISSILE_SECONDS), MAX_MISSILE_TICKS / ticks_a_second);
}
