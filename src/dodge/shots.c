/* A scan's projectiles as shots: which legs belong together, and where each may burst. */
#include "perception.h"
#include "sidestep.h"

/* How far the legs of one shot are followed: by their ids, and without. And how many may have ended since the last
 * call. */
enum { MAX_LEGS_A_SHOT = LOB_PREDICT_MAX_LEGS + 1, MAX_UNNAMED_LEGS = 64, MAX_LEGS_GONE = 4 };

/* The game's tick, as this shot's physics has it, or else the agent. */
static double tick_of(const lobi_scene *s, const lob_projectile *shot)
{
    return shot->body.physics.tick > 0 ? (double)shot->body.physics.tick : s->controller.step;
}

/* A game sets a blast off somewhere in the tick of its contact, so it may be this far from the centre at the contact.
 */
static double stray_at(const lobi_scene *s, const lob_projectile *shot, const lobi_curve *then)
{
    const double tick = tick_of(s, shot);
    return lobi_max((lobi_length(then->velocity) + lobi_length(then->acceleration) * tick) * tick,
                    (double)shot->radius);
}

/* If the leg at `before` leads to the start of the one at `index`: how far it may stray there. Otherwise -1. A blast
 * may also cut it short. */
static double stray_into(const lobi_scene *s, int32_t before, int32_t index)
{
    const lob_projectile *next = &s->shots[index];
    if (before < 0 || before >= s->shot_count || !(next->delay > 0)) {
        return -1;
    }
    const lob_projectile *shot = &s->shots[before];
    const double overlap = lobi_delay(shot) + (double)shot->lifetime - (double)next->delay;
    const double slack = tick_of(s, shot);
    const bool is_in_time =
        lobi_is_blast(next) ? shot->lifetime == 0 || overlap >= -slack : shot->lifetime > 0 && fabs(overlap) <= slack;
    if (!is_in_time || shot->delay > next->delay || lobi_is_blast(shot) || lobi_check_projectile(shot) != LOB_OK) {
        return -1;
    }
    const lobi_leg leg = lobi_projectile_leg(shot);
    const lobi_curve then = lobi_curve_from(&leg, (double)next->delay);
    const double stray = stray_at(s, shot, &then);
    const double near = stray + s->half_width / 2;
    return lobi_square(lobi_sub(then.position, lobi_widen(next->body.position))) <= near * near ? stray : -1;
}

static bool goes_on(const lobi_scene *s, int32_t index)
{
    return s->ids != NULL ? s->ids[index - 1] == s->ids[index] : stray_into(s, index - 1, index) >= 0;
}

static int32_t most_legs(const lobi_scene *s) { return s->ids != NULL ? MAX_LEGS_A_SHOT : MAX_UNNAMED_LEGS; }

int32_t lobi_first_leg_of(const lobi_scene *s, int32_t index)
{
    int32_t first = index;
    while (first > 0 && index - first < most_legs(s) && goes_on(s, first)) {
        --first;
    }
    return first;
}

int32_t lobi_end_of_shot(const lobi_scene *s, int32_t index)
{
    int32_t end = index + 1;
    while (end < s->shot_count && end - index < most_legs(s) && goes_on(s, end)) {
        ++end;
    }
    return end;
}

uint32_t lobi_id_of(const lobi_scene *s, int32_t index)
{
    return s->ids != NULL ? s->ids[index] : (uint32_t)lobi_first_leg_of(s, index);
}

/* Without ids, a shot goes by the place of its first leg. Legs that are over may have kept their places before that. */
lobi_id_range lobi_earlier_ids(const lobi_scene *s, int32_t index)
{
    const uint32_t id = lobi_id_of(s, index);
    uint32_t least = id;
    while (s->ids == NULL && least > 0 && id - least < MAX_LEGS_GONE && s->shots[least - 1].lifetime < 0) {
        --least;
    }
    return (lobi_id_range){least, id};
}

/* ---- Bursts ---- */

/* For a lob_blast: that of the shot beside it in the scan, if that leads to it. */
static double stray_of_blast(const lobi_scene *s, int32_t index)
{
    return lobi_max(lobi_max(stray_into(s, index - 1, index), stray_into(s, index + 1, index)), 0);
}

double lobi_reach_of_blast(const lobi_scene *s, int32_t index)
{
    const lob_projectile *shot = &s->shots[index];
    if (shot->blast == 0 && !lobi_is_blast(shot)) {
        return 0;
    }
    const double tick = tick_of(s, shot);
    lobi_curve fastest = lobi_projectile_leg(shot).curve;
    fastest.velocity = lobi_xyz(lobi_length(fastest.velocity) + lobi_length(fastest.acceleration) * s->horizon, 0, 0);
    const double stray = lobi_is_blast(shot) ? stray_of_blast(s, index) : stray_at(s, shot, &fastest);
    return (double)shot->blast + stray + tick * (lobi_length(s->body.run) + (double)s->agent->speed);
}

static lobi_threat burst_at(int32_t index, double time, double radius)
{
    return (lobi_threat){index, lobi_round_down(time), -1, LOB_FOREVER, lobi_saturate(radius)};
}

lobi_ball lobi_ball_of_threat(const lobi_scene *s, const lobi_threat *threat, double margin)
{
    const lob_projectile *shot = &s->shots[threat->index];
    const lobi_ball ball = lobi_ball_of(shot, margin);
    if (threat->blast < 0) {
        return ball;
    }
    const double time = (double)threat->soon;
    return (lobi_ball){
        lobi_straight_leg(lobi_curve_from(&ball.leg, time).position, lobi_zero(), time, time + tick_of(s, shot)),
        (double)threat->blast + margin};
}

/* Where the agent knows of no floor but the one that it stands on, a shot may burst on that. */
static double time_to_own_floor(const lobi_scene *s, const lobi_ball *ball)
{
    const lobi_body *body = &s->body;
    if (s->terrain.exists || lobi_is_zero(s->up) || !lobi_is_zero(lobi_widen(s->probe.world->ground_normal))) {
        return LOBI_NEVER;
    }
    const lob_world floor = {lobi_narrow(lobi_add_scaled(body->position, s->up, -s->terrain.depth - body->altitude)),
                             lobi_narrow(lobi_sub(s->up, body->gradient)), .solid_count = 0};
    lobi_probe probe = lobi_probe_of(&floor, LOB_SWEEP_SHOT, ball->radius, 0, 0);
    return lobi_first_surface(&probe, &ball->leg).time;
}

/* An ally may dodge, so the shot may burst on it or fly on. */
int32_t lobi_list_bursts(lobi_scene *s, int32_t index, lobi_threat bursts[LOBI_MAX_BURSTS])
{
    const lob_projectile *shot = &s->shots[index];
    if (shot->blast == 0) {
        return 0;
    }
    lobi_ball ball = lobi_ball_of(shot, 0);
    const double death = ball.leg.window.until < LOBI_FLOAT_MAX ? ball.leg.window.until : LOBI_NEVER;
    ball.leg.window.until = lobi_min(death, lobi_max(s->horizon, ball.leg.window.from));
    lobi_set_probe(&s->probe, LOB_SWEEP_SHOT, ball.radius);
    const double strike =
        s->has_world && lobi_may_ask_solids(s) ? lobi_first_surface(&s->probe, &ball.leg).time : LOBI_NEVER;
    ball.leg.window.until = lobi_min(ball.leg.window.until, strike);
    double times[LOBI_MAX_BURSTS] = {lobi_min(strike, death), time_to_own_floor(s, &ball)};
    int32_t candidates = 2;
    for (int32_t i = 0; i < s->probe.world->ally_count && candidates < LOBI_MAX_BURSTS; ++i) {
        lob_collider ally;
        if (lobi_expect_ally(s, i, &ally)) {
            const lobi_leg leg = lobi_body_leg(&ally.body);
            times[candidates] = lobi_contact_time(&ball, &leg, 1, &ally.shape, ball.leg.window);
            candidates += times[candidates] > 0 && times[candidates] < LOBI_NEVER; /* at 0 it is the shooter */
        }
    }
    int32_t count = 0;
    for (int32_t i = 0; i < candidates; ++i) {
        if (times[i] < LOBI_FLOAT_MAX) {
            const lobi_curve then = lobi_curve_from(&ball.leg, times[i]);
            bursts[count++] = burst_at(index, times[i], (double)shot->blast + stray_at(s, shot, &then));
        }
    }
    return count;
}

/* ---- A shot that the agent has just fired ---- */

/* A slow cloud is not leaving, nor is a slow shot that the agent only skirts, nor one that it is ducking. */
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

/* When a shot that touches the agent now, and is leaving it, has surely got clear; or 0. */
static double time_to_leave(const lobi_scene *s, const lob_projectile *shot)
{
    const lob_collider *self = &s->agent->self;
    const double room = (double)s->agent->margin + 2 * s->slop;
    const double size = lobi_bounding_radius(&self->shape) + (double)shot->radius + room;
    const lobi_vec velocity = lobi_sub(lobi_widen(shot->body.velocity), lobi_widen(self->body.velocity));
    const bool is_near = lobi_square(lobi_sub(lobi_widen(shot->body.position), s->body.position)) <= size * size;
    return shot->delay <= 0 && is_near && is_leaving_agent(s, shot, velocity, room)
               ? 4 * size / (lobi_length(velocity) + LOBI_MIN_LENGTH)
               : 0;
}

lobi_threat lobi_threat_of(const lobi_scene *s, int32_t index, double soon)
{
    const lob_projectile *shot = &s->shots[index];
    if (lobi_is_blast(shot)) {
        return burst_at(index, lobi_delay(shot), (double)shot->radius + stray_of_blast(s, index));
    }
    const double from = soon > 0 ? soon * (1 - LOBI_FLOAT_SLACK) : lobi_min(time_to_leave(s, shot), LOBI_FLOAT_MAX);
    return (lobi_threat){index, lobi_round_down(from), -1, LOB_FOREVER, -1};
}
