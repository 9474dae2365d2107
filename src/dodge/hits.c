/* Scores the hits of the listed threats on a course. For each leg, the scan's sieve is the broad phase, and the contact
 * search is the narrow phase. The world may stop a shot first, or shelter the agent from a blast. */
#include "score.h"

/* In seconds. A hit's harm is 1 / (its time + this)^4. That falls so steeply that the agent accepts a late hit, which
 * it may yet avoid, to escape an early one. */
#define HARM_TIME_OFFSET 0.1

/* In seconds: a shot that already touches the agent, such as a gas cloud, is scored by the overlap this much later. */
#define CLOUD_ESCAPE_TIME 0.8

/* The damage at the very edge of a blast. It is above 0, so that a graze counts as a hit and not a near miss. */
#define BLAST_EDGE_DAMAGE 0.05

/* The fraction of a blast that counts if a wall hides only part of the agent. Lower values favour such cover more. */
#define PARTIAL_COVER 0.75

/* Crouching shortens the shape's most upright axis. If that is too short, the whole shape is lowered by the rest. */
static lob_shape crouched_shape(const lobi_scene *s, double *sink)
{
    lob_shape shape = s->shape;
    const lobi_frame frame = lobi_frame_of(&shape.rotation);
    const lobi_vec up = lobi_to_local(&frame, s->up);
    const lobi_vec axis = {fabs(up.x), fabs(up.y), fabs(up.z)};
    const double most = lobi_max(axis.x, lobi_max(axis.y, axis.z));
    float *extent = axis.y == most   ? &shape.half_extents.y
                    : axis.z == most ? &shape.half_extents.z
                                     : &shape.half_extents.x;
    const double shortened = lobi_min((double)*extent, (double)s->agent->crouch / 2);
    *extent = lobi_to_float((double)*extent - shortened);
    *sink = (double)s->agent->crouch - shortened * most;
    return shape;
}

static double doubt_on(const lobi_course *course, const lobi_leg *leg)
{
    return leg->window.until > course->doubt_from ? course->doubt : 0;
}

/* Returns when a ball first touches the agent on one leg, outside the time for which a dash protects the agent. */
static double contact_on_leg(lobi_scene *s, lobi_ball ball, const lobi_course *course, const lobi_leg *leg,
                             lobi_window window)
{
    double sink = 0;
    lob_shape shape = leg->window.until <= course->crouched ? crouched_shape(s, &sink) : s->shape;
    shape = course->blur > 0 ? lobi_extruded_shape(shape, s->up, course->blur) : shape; /* an uneven floor */
    ball.leg.curve.position = lobi_add_scaled(ball.leg.curve.position, s->up, sink);    /* as if the agent were lower */
    ball.radius += doubt_on(course, leg);
    s->steps_left -= lobi_contact_cost(&ball, leg, &shape);
    const double time = lobi_contact_time(&ball, leg, 1, &shape, window);
    if (time < course->invulnerable.from || time >= course->invulnerable.until) {
        return time;
    }
    return lobi_contact_time(&ball, leg, 1, &shape, (lobi_window){course->invulnerable.until, window.until});
}

double lobi_course_contact(lobi_scene *s, const lobi_ball *ball, const lobi_course *course, lobi_window window)
{
    window =
        (lobi_window){lobi_max(window.from, ball->leg.window.from), lobi_min(window.until, ball->leg.window.until)};
    double time = LOBI_NEVER;
    for (const lobi_leg *leg = course->legs; leg < course->legs + course->count && time == LOBI_NEVER; ++leg) {
        if (leg->window.until >= window.from && leg->window.from <= window.until) {
            time = contact_on_leg(s, *ball, course, leg, window);
        }
    }
    return time;
}

/* ---- Blasts ---- */

/* A blast on a wall lies in its surface, where a ray would be stopped at once. So the ray starts a little off it. */
static bool can_blast_see(lobi_scene *s, lobi_vec blast, lobi_vec place, double time)
{
    const lobi_vec offset = lobi_sub(place, blast);
    const double out = lobi_min(s->half_width / 16 + s->slop, lobi_length(offset));
    return lobi_is_ray_free(s, LOB_SWEEP_BLAST, lobi_add_scaled(blast, lobi_unit(offset), out), place, time, true);
}

/* Returns the fraction of a blast that gets past the walls. Some games test a character's centre, and others its
 * corners too. So the agent is in full cover only if its sides, its top and its front are hidden as well. */
static double blast_exposure_at(lobi_scene *s, lobi_vec blast, lobi_vec centre, double time)
{
    if (can_blast_see(s, blast, centre, time)) {
        return 1;
    }
    const lobi_vec to_blast = lobi_unit(lobi_sub(blast, centre));
    const lobi_vec side = lobi_sideways(lobi_zero(), to_blast, s->up, 0);
    const lobi_vec above = lobi_is_zero(s->up) ? lobi_cross(to_blast, side) : s->up;
    const lobi_vec front = lobi_is_zero(s->up) ? lobi_scale(above, -1) : lobi_sideways(to_blast, s->up, lobi_zero(), 0);
    const lobi_vec edges[] = {side, lobi_scale(side, -1), above, front};
    for (size_t i = 0; i < sizeof edges / sizeof *edges; ++i) {
        const lobi_vec place = lobi_add_scaled(centre, lobi_perp_part(edges[i], s->plane), s->half_width + s->slop);
        if (can_blast_see(s, blast, place, time)) {
            return PARTIAL_COVER;
        }
    }
    return 0;
}

/* Returns 1 if the agent's centre is at the ball's, falling to 0 where its bounding sphere only touches the ball. */
static double overlap_depth(const lobi_scene *s, const lobi_ball *ball, const lobi_course *course, double time)
{
    time = lobi_min(time, ball->leg.window.until);
    const lobi_vec offset = lobi_sub(lobi_centre_at(course, time), lobi_curve_from(&ball->leg, time).position);
    return lobi_max(1 - lobi_length(offset) / (ball->radius + s->size + LOBI_MIN_LENGTH), 0);
}

double lobi_blast_damage(lobi_scene *s, const lobi_ball *blast, const lobi_course *course, double time,
                         bool checks_cover)
{
    const double sink = time < course->crouched ? 0.5 * (double)s->agent->crouch : 0;
    const double exposure = checks_cover && s->has_world && s->probe.world->stops_blasts != 0
                                ? blast_exposure_at(s, blast->leg.curve.position,
                                                    lobi_add_scaled(lobi_centre_at(course, time), s->up, -sink), time)
                                : 1;
    /* Many games move characters through the whole step first, so the position at the step's end counts for half. */
    const double step = s->controller.step;
    const double step_end = step * (lobi_truncate(time / step) + 1);
    return exposure * (BLAST_EDGE_DAMAGE +
                       0.5 * (overlap_depth(s, blast, course, time) + overlap_depth(s, blast, course, step_end)));
}

/* ---- Shots ---- */

/* Returns whether the world stops a shot before `time`, on this leg or an earlier one, and caches the cast in the
 * threat. It casts the shot's centre, which is stopped no sooner than its surface. */
static bool is_shot_stopped_before(lobi_scene *s, lobi_threat *threat, double time)
{
    if (s->has_world && time > (double)threat->swept_until) {
        /* Cast further than needed, since the next courses will be hit at about the same time. */
        const double until = lobi_min(1.5 * time + s->controller.dt, LOBI_FLOAT_MAX);
        const int32_t first = threat->swept_until < 0 ? lobi_first_leg_of(s, threat->index) : threat->index;
        lobi_set_probe(&s->probe, LOB_SWEEP_SHOT, 0);
        for (int32_t i = first; i <= threat->index && threat->stopped_at == LOB_FOREVER && s->steps_left >= 0; ++i) {
            s->steps_left -= LOBI_CONTACT_COST;
            if (lobi_check_projectile(&s->shots[i]) == LOB_OK) {
                lobi_leg leg = lobi_projectile_leg(&s->shots[i]);
                const double from = lobi_max(leg.window.from, (double)threat->swept_until);
                leg = (lobi_leg){lobi_curve_from(&leg, from), {from, lobi_min(leg.window.until, until)}, NULL};
                const double end = from < leg.window.until ? lobi_first_surface(&s->probe, &leg).time : LOBI_NEVER;
                threat->stopped_at = lobi_saturate(end * (1 + LOBI_FLOAT_SLACK));
            }
        }
        threat->swept_until = lobi_round_down(until);
    }
    return time > (double)threat->stopped_at;
}

/* A cloud that already holds the agent hits every course, so its damage depends on how soon the agent gets out. */
static double cloud_damage(const lobi_scene *s, const lobi_ball *cloud, const lobi_course *course)
{
    return BLAST_EDGE_DAMAGE + 0.5 * (overlap_depth(s, cloud, course, CLOUD_ESCAPE_TIME / 4) +
                                      overlap_depth(s, cloud, course, CLOUD_ESCAPE_TIME));
}

double lobi_harm_at(double time)
{
    const double squared = (time + HARM_TIME_OFFSET) * (time + HARM_TIME_OFFSET);
    return 1 / (squared * squared);
}

void lobi_add_hit(lobi_score *score, double time, double damage, int32_t threat)
{
    score->harm += damage * lobi_harm_at(time);
    /* Each near miss adds half as much as the one before, so the sum stays below twice the penalty. */
    score->near_misses += damage == 0 ? LOBI_NEAR_MISS_PENALTY - 0.5 * score->near_misses : 0;
    score->threat = (time < score->first_hit || score->threat < 0) && threat >= 0 ? threat : score->threat;
    score->first_hit = lobi_min(time, score->first_hit);
    score->last_hit = lobi_max(time > 0 ? time : CLOUD_ESCAPE_TIME, score->last_hit);
}

typedef struct threat_contact {
    double time;   /* LOBI_NEVER if the threat misses by more than the agent's margin */
    double damage; /* 0 for a near miss */
} threat_contact;

/* Tests a threat for a near miss on one leg of the course. If there is one, it looks on for a real hit, on any leg. */
static threat_contact find_threat_contact(lobi_scene *s, lobi_threat *threat, const lobi_course *course,
                                          const lobi_leg *leg, const lobi_score_rules *rules, lobi_window window)
{
    const threat_contact miss = {LOBI_NEVER, 0};
    window.from = lobi_max(window.from, (double)threat->earliest);
    window.until = lobi_min(window.until, (double)threat->stopped_at);
    if (window.from > lobi_min(leg->window.until, window.until)) {
        return miss;
    }
    const double margin = (double)s->agent->margin + (rules->strictness - 1) * s->slop;
    lobi_ball ball = lobi_ball_of_threat(s, threat, margin + s->slop);
    const double near = contact_on_leg(s, ball, course, leg, window);
    if (near == LOBI_NEVER || (!lobi_is_burst(threat) && is_shot_stopped_before(s, threat, near))) {
        return miss;
    }
    ball.radius -= margin;
    double hit = margin > 0 ? lobi_course_contact(s, &ball, course, (lobi_window){near, window.until}) : near;
    if (lobi_is_burst(threat)) {
        const double damage = lobi_blast_damage(s, &ball, course, (double)threat->earliest, rules->checks_cover);
        return damage > 0 ? (threat_contact){near, hit < LOBI_NEVER ? damage : 0} : miss;
    }
    if (hit == LOBI_NEVER || is_shot_stopped_before(s, threat, hit)) {
        return (threat_contact){near, 0};
    }
    return (threat_contact){hit, hit > 0 ? 1 : cloud_damage(s, &ball, course)};
}

/* Writes the slots of the threats that may come within `room` of the agent on this leg. Returns their count. */
static int32_t sieve_threats(lobi_scene *s, const lobi_leg *leg, double until, double room, int32_t *passed)
{
    LOBI_ASSERT(s->grid != NULL);
    until = lobi_min(leg->window.until, until);
    const lobi_bounds bounds = lobi_bounds_of(leg->curve, s->size + room, leg->window.from, until - leg->window.from);
    s->steps_left -= 1 + s->count / LOBI_REJECTS_PER_STEP;
    if (!bounds.fits) {
        for (int32_t i = 0; i < s->count; ++i) {
            passed[i] = i;
        }
        return s->count;
    }
    lobi_sieve_job job = {.blocks = s->bounds, .along = s->grid->job.along, .across = s->grid->job.across};
    lobi_set_sieve_probe(&job, &bounds, (lobi_window){leg->window.from, until});
    return s->grid->sieve(&job, 0, s->count, passed);
}

/* The test of one course against the threat list. Each threat counts once, at its first contact. */
typedef struct course_test {
    lobi_scene *s;
    const lobi_course *course;
    const lobi_score_rules *rules;
    const lobi_score *bound;
    lobi_score *score;
    lobi_threat_set met; /* the threats that have been counted */
} course_test;

/* Adds one threat's hit on one leg to the score. Returns whether the score may still beat the bound. */
static bool test_threat_on_leg(course_test *t, int32_t slot, const lobi_leg *leg, lobi_window window)
{
    lobi_scene *s = t->s;
    lobi_score *score = t->score;
    const threat_contact e = find_threat_contact(s, &s->threats[slot], t->course, leg, t->rules, window);
    if (s->steps_left < 0) { /* a course that was not tested to its end is not safe */
        lobi_add_hit(score, lobi_min(leg->window.from, s->horizon), 1, -1);
        return false;
    }
    if (e.time == LOBI_NEVER) {
        return true;
    }
    lobi_add_to_set(&t->met, slot);
    if (e.time > 0 || e.damage > 0) { /* it is too late to dodge a near miss that has begun */
        const lobi_score before = *score;
        score->slot = e.time < score->first_hit ? slot : score->slot;
        lobi_add_hit(score, e.time, e.damage, s->threats[slot].index);
        if (e.time > s->horizon && !lobi_is_in_set(&s->dodged, slot)) { /* in overtime: a penalty, and no harm */
            score->harm = before.harm;
            score->near_misses = before.near_misses;
            score->postpones = true;
        }
    }
    return lobi_is_better(score, t->bound);
}

/* Adds all hits on one leg. Only lingering shots count in the overtime. Returns whether the score may still win. */
static bool test_course_leg(course_test *t, const lobi_leg *leg)
{
    lobi_scene *s = t->s;
    const double room = (double)s->agent->margin + t->rules->strictness * s->slop + t->course->blur +
                        (t->course->crouched > 0 ? (double)s->agent->crouch : 0) + doubt_on(t->course, leg);
    double until = s->horizon + (double)t->score->overtime;
    int32_t passed[LOBI_THREAT_SLOTS + 1];
    bool may_win = true;
    for (int32_t i = sieve_threats(s, leg, until, room, passed) - 1; i >= 0 && (may_win || t->rules->finds_first);
         --i) {
        if (!lobi_is_in_set(&t->met, passed[i])) {
            const lobi_window window = {
                0, until > s->horizon && !lobi_is_lingering(s, s->threats[passed[i]].index) ? s->horizon : until};
            may_win = test_threat_on_leg(t, passed[i], leg, window) && may_win;
            until = may_win ? until : t->score->first_hit;
        }
    }
    return may_win;
}

/* A threat that is being dodged must also miss beyond the horizon. */
static void test_dodged_past_horizon(course_test *t)
{
    const lobi_scene *s = t->s;
    const lobi_window later = {s->horizon, t->rules->dodged_until};
    for (int32_t slot = 0; slot < s->count; ++slot) {
        for (int32_t i = t->course->count - 1; lobi_is_in_set(&s->dodged, slot) && !lobi_is_in_set(&t->met, slot) &&
                                               i >= 0 && t->course->legs[i].window.until > s->horizon;
             --i) {
            if (!test_threat_on_leg(t, slot, &t->course->legs[i], later)) {
                return;
            }
        }
    }
}

void lobi_score_threats(lobi_scene *s, const lobi_course *course, const lobi_score_rules *rules,
                        const lobi_score *bound, lobi_score *score)
{
    course_test t = {s, course, rules, bound, score, {{0}}};
    for (int32_t i = 0;
         i < course->count && s->count > 0 && course->legs[i].window.from <= s->horizon + (double)score->overtime;
         ++i) {
        if (!test_course_leg(&t, &course->legs[i])) {
            return;
        }
    }
    for (size_t i = 0; i < sizeof t.met.words / sizeof *t.met.words && rules->marks_dodged; ++i) {
        s->dodged.words[i] |= t.met.words[i];
    }
    test_dodged_past_horizon(&t);
}
