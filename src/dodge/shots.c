/* Groups a scan's projectiles into shots, and turns each leg into threats: the leg itself, and where it may explode. */
#include "perception.h"
#include "sidestep.h"

/* The most legs that are grouped into one shot; fewer without ids, since each link then takes a geometric test. And the
 * most legs that a shot without an id may lose between calls, and still be recognised. */
enum { MAX_LEGS_WITH_IDS = LOB_PREDICT_MAX_LEGS + 1, MAX_LEGS_WITHOUT_IDS = 64, MAX_EXPIRED_LEGS = 4 };

/* Returns the game's tick: that of the shot's physics, or else the agent's step. */
static double game_tick_for(const lobi_scene *s, const lob_projectile *shot)
{
    return shot->body.physics.tick > 0 ? (double)shot->body.physics.tick : s->controller.step;
}

/* Returns the blast's drift: how far from the true contact a game may set it off, as it tests only once a tick. */
static double blast_drift_at(const lobi_scene *s, const lob_projectile *shot, const lobi_curve *then)
{
    const double tick = game_tick_for(s, shot);
    return lobi_max((lobi_length(then->velocity) + lobi_length(then->acceleration) * tick) * tick,
                    (double)shot->radius);
}

/* If the leg at `index` starts where and when the leg at `before` ends, returns the blast drift there. Otherwise it
 * returns -1. A lob_blast may also start before the leg ends. */
static double drift_if_linked(const lobi_scene *s, int32_t before, int32_t index)
{
    const lob_projectile *next = &s->shots[index];
    if (before < 0 || before >= s->shot_count || !(next->delay > 0)) {
        return -1;
    }
    const lob_projectile *shot = &s->shots[before];
    const double overlap = lobi_delay(shot) + (double)shot->lifetime - (double)next->delay;
    const double slack = game_tick_for(s, shot);
    const bool is_in_time =
        lobi_is_blast(next) ? shot->lifetime == 0 || overlap >= -slack : shot->lifetime > 0 && fabs(overlap) <= slack;
    if (!is_in_time || shot->delay > next->delay || lobi_is_blast(shot) || lobi_check_projectile(shot) != LOB_OK) {
        return -1;
    }
    const lobi_leg leg = lobi_projectile_leg(shot);
    const lobi_curve then = lobi_curve_from(&leg, (double)next->delay);
    const double drift = blast_drift_at(s, shot, &then);
    const double near = drift + s->half_width / 2;
    return lobi_length2(lobi_sub(then.position, lobi_widen(next->body.position))) <= near * near ? drift : -1;
}

static bool continues_shot(const lobi_scene *s, int32_t index)
{
    return s->ids != NULL ? s->ids[index - 1] == s->ids[index] : drift_if_linked(s, index - 1, index) >= 0;
}

static int32_t max_legs_of_shot(const lobi_scene *s)
{
    return s->ids != NULL ? MAX_LEGS_WITH_IDS : MAX_LEGS_WITHOUT_IDS;
}

int32_t lobi_first_leg_of(const lobi_scene *s, int32_t index)
{
    int32_t first = index;
    while (first > 0 && index - first < max_legs_of_shot(s) && continues_shot(s, first)) {
        --first;
    }
    return first;
}

int32_t lobi_end_of_shot(const lobi_scene *s, int32_t index)
{
    int32_t end = index + 1;
    while (end < s->shot_count && end - index < max_legs_of_shot(s) && continues_shot(s, end)) {
        ++end;
    }
    return end;
}

uint32_t lobi_shot_id(const lobi_scene *s, int32_t index)
{
    return s->ids != NULL ? s->ids[index] : (uint32_t)lobi_first_leg_of(s, index);
}

/* Steps back over the expired legs (negative lifetime) that the game has left in the scan, just before the shot. */
uint32_t lobi_lowest_past_id(const lobi_scene *s, uint32_t id)
{
    uint32_t lowest = id;
    while (s->ids == NULL && lowest > 0 && id - lowest < MAX_EXPIRED_LEGS && s->shots[lowest - 1].lifetime < 0) {
        --lowest;
    }
    return lowest;
}

/* ---- Bursts ---- */

/* Returns a lob_blast's drift: that of the leg next to it in the scan that leads to it, or 0 if there is none. */
static double drift_of_blast(const lobi_scene *s, int32_t index)
{
    return lobi_max(lobi_max(drift_if_linked(s, index - 1, index), drift_if_linked(s, index + 1, index)), 0);
}

double lobi_reach_of_blast(const lobi_scene *s, int32_t index)
{
    const lob_projectile *shot = &s->shots[index];
    if (shot->blast == 0 && !lobi_is_blast(shot)) {
        return 0;
    }
    const double tick = game_tick_for(s, shot);
    lobi_curve fastest = lobi_projectile_leg(shot).curve;
    fastest.velocity = lobi_xyz(lobi_length(fastest.velocity) + lobi_length(fastest.acceleration) * s->horizon, 0, 0);
    const double drift = lobi_is_blast(shot) ? drift_of_blast(s, index) : blast_drift_at(s, shot, &fastest);
    return (double)shot->blast + drift + tick * (lobi_length(s->body.run) + (double)s->agent->speed);
}

static lobi_threat burst_threat(int32_t index, double time, double radius)
{
    return (lobi_threat){index, lobi_round_down(time), -1, LOB_FOREVER, lobi_saturate(radius)};
}

lobi_ball lobi_ball_of_threat(const lobi_scene *s, const lobi_threat *threat, double margin)
{
    const lob_projectile *shot = &s->shots[threat->index];
    const lobi_ball ball = lobi_ball_of(shot, margin);
    if (!lobi_is_burst(threat)) {
        return ball;
    }
    const double time = (double)threat->earliest;
    return (lobi_ball){
        lobi_straight_leg(lobi_curve_from(&ball.leg, time).position, lobi_zero(), time, time + game_tick_for(s, shot)),
        (double)threat->burst_radius + margin};
}

/* If the world has no floor, a shot may still burst on the plane that the agent stands on. Returns when it would. */
static double time_to_own_floor(const lobi_scene *s, const lobi_ball *ball)
{
    const lobi_body *body = &s->body;
    if (s->terrain.exists || lobi_is_zero(s->up) || !lobi_is_zero(lobi_widen(s->probe.world->ground_normal))) {
        return LOBI_NEVER;
    }
    const lob_world floor = {lobi_to_vec3(lobi_add_scaled(body->position, s->up, -s->terrain.depth - body->altitude)),
                             lobi_to_vec3(lobi_sub(s->up, body->gradient)), .solid_count = 0};
    lobi_probe probe = lobi_probe_of(&floor, LOB_SWEEP_SHOT, ball->radius, 0, 0);
    return lobi_first_surface(&probe, &ball->leg).time;
}

/* An ally in the shot's path may dodge, so each ally gives a burst, and the shot also flies on. */
int32_t lobi_list_bursts(lobi_scene *s, int32_t index, lobi_threat bursts[LOBI_MAX_BURSTS])
{
    const lob_projectile *shot = &s->shots[index];
    if (shot->blast == 0) {
        return 0;
    }
    lobi_ball ball = lobi_ball_of(shot, 0);
    const double expiry = ball.leg.window.until < LOBI_FLOAT_MAX ? ball.leg.window.until : LOBI_NEVER;
    ball.leg.window.until = lobi_min(expiry, lobi_max(s->horizon, ball.leg.window.from));
    lobi_set_probe(&s->probe, LOB_SWEEP_SHOT, ball.radius);
    const double strike =
        s->has_world && lobi_may_test_solids(s) ? lobi_first_surface(&s->probe, &ball.leg).time : LOBI_NEVER;
    ball.leg.window.until = lobi_min(ball.leg.window.until, strike);
    double times[LOBI_MAX_BURSTS] = {lobi_min(strike, expiry), time_to_own_floor(s, &ball)};
    int32_t candidates = 2;
    for (int32_t i = 0; i < s->probe.world->ally_count && candidates < LOBI_MAX_BURSTS; ++i) {
        lob_collider ally;
        if (lobi_predict_ally(s, i, &ally)) {
            const lobi_leg leg = lobi_body_leg(&ally.body);
            times[candidates] = lobi_contact_time(&ball, &leg, 1, &ally.shape, ball.leg.window);
            candidates += times[candidates] > 0 && times[candidates] < LOBI_NEVER; /* an ally hit at 0 is the shooter */
        }
    }
    int32_t count = 0;
    for (int32_t i = 0; i < candidates; ++i) {
        if (times[i] < LOBI_FLOAT_MAX) {
            const lobi_curve then = lobi_curve_from(&ball.leg, times[i]);
            bursts[count++] = burst_threat(index, times[i], (double)shot->blast + blast_drift_at(s, shot, &then));
        }
    }
    return count;
}

/* ---- A shot that the agent has just fired ---- */

/* Returns whether a shot that touches the agent is flying out of it, as its own shot does, and so is no threat. That
 * excludes a slow cloud, a slow shot that only passes close, and a shot that the agent is ducking under. */
static bool is_leaving_agent(const lobi_scene *s, const lob_projectile *shot, lobi_vec velocity, double room)
{
    const lob_agent *agent = s->agent;
    const lobi_vec position = lobi_widen(shot->body.position);
    const double radius = (double)shot->radius;
    const double gap = lobi_solid_gap(&agent->self, position, 0, 0);
    const double speed = lobi_length(lobi_widen(shot->body.velocity));
    const bool is_quick = speed > 2 * (double)agent->speed;
    const bool is_inside = gap <= radius && speed > 0 && radius <= lobi_bounding_radius(&agent->self.shape);
    const double bottom = lobi_dot(lobi_sub(position, s->body.position), s->up) - radius;
    if (!(is_inside || (is_quick && gap <= radius + room)) ||
        (s->is_crouched && bottom > s->half_height - (double)agent->crouch)) {
        return false;
    }
    return gap <= 0 ||
           lobi_solid_gap(&agent->self, lobi_add_scaled(position, lobi_unit(velocity), s->slop), 0, 0) > gap;
}

/* If a shot touches the agent and is leaving it, returns when the shot is surely clear. Otherwise it returns 0. */
static double time_to_leave(const lobi_scene *s, const lob_projectile *shot)
{
    const lob_collider *self = &s->agent->self;
    const double room = lobi_strict_margin(s);
    const double size = lobi_bounding_radius(&self->shape) + (double)shot->radius + room;
    const lobi_vec velocity = lobi_sub(lobi_widen(shot->body.velocity), lobi_widen(self->body.velocity));
    const bool is_near = lobi_length2(lobi_sub(lobi_widen(shot->body.position), s->body.position)) <= size * size;
    return shot->delay <= 0 && is_near && is_leaving_agent(s, shot, velocity, room)
               ? 4 * size / (lobi_length(velocity) + LOBI_MIN_LENGTH)
               : 0;
}

lobi_threat lobi_threat_of(const lobi_scene *s, int32_t index, double earliest)
{
    const lob_projectile *shot = &s->shots[index];
    if (lobi_is_blast(shot)) {
        return burst_threat(index, lobi_delay(shot), (double)shot->radius + drift_of_blast(s, index));
    }
    const double from =
        earliest > 0 ? earliest * (1 - LOBI_FLOAT_SLACK) : lobi_min(time_to_leave(s, shot), LOBI_FLOAT_MAX);
    return (lobi_threat){index, lobi_round_down(from), -1, LOB_FOREVER, -1};
}
