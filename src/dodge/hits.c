/* What the known threats do to an agent on a course. For each leg, the scan's sieve picks the threats that come near,
 * and only those get an exact test. The world may stop a shot first, or shelter the agent from a blast. */
#include "score.h"

/* In seconds. A hit's harm falls as 1 / (its time + this)^4: so steeply that the agent gives up a far threat, which it
 * may yet find a way round, to escape a near one. */
#define HARM_TIME 0.1

/* In seconds: how far ahead it looks to see how well the agent gets out of a cloud. */
#define CLOUD_TIME 0.8

/* The share of a full hit at the very edge of a blast. */
#define EDGE_DAMAGE 0.05

/* The share of a blast that counts where a wall hides the agent's centre, but not all of its body. */
#define HALF_COVER 0.75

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

/* An uneven floor makes the agent taller both ways. */
static lob_shape blurred(const lobi_scene *s, lob_shape shape, double blur)
{
    const lobi_frame frame = lobi_frame_of(&shape.rotation);
    const lobi_vec up = lobi_to_local(&frame, s->up);
    shape.half_extents = lobi_narrow(
        lobi_add_scaled(lobi_widen(shape.half_extents), lobi_xyz(fabs(up.x), fabs(up.y), fabs(up.z)), blur));
    return shape;
}

static double doubt_on(const lobi_course *course, const lobi_leg *leg)
{
    return leg->window.until > course->doubt_from ? course->doubt : 0;
}

static double contact_on_leg(lobi_scene *s, lobi_ball ball, const lobi_course *course, const lobi_leg *leg,
                             lobi_window window)
{
    double sink = 0;
    lob_shape shape = leg->window.until <= course->crouched ? crouched_shape(s, &sink) : s->shape;
    shape = course->blur > 0 ? blurred(s, shape, course->blur) : shape;
    ball.leg.curve.position = lobi_add_scaled(ball.leg.curve.position, s->up, sink); /* as if the agent were lower */
    ball.radius += doubt_on(course, leg);
    s->steps_left -= lobi_contact_cost(&ball, leg, &shape);
    const double time = lobi_contact_time(&ball, leg, 1, &shape, window);
    if (time < course->invulnerable.from || time >= course->invulnerable.until) {
        return time;
    }
    return lobi_contact_time(&ball, leg, 1, &shape, (lobi_window){course->invulnerable.until, window.until});
}

double lobi_time_of_contact(lobi_scene *s, const lobi_ball *ball, const lobi_course *course, lobi_window window)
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

/* A blast on a wall lies in its surface, where a ray would be stopped at once. So the ray starts a little way out. */
static bool can_blast_see(lobi_scene *s, lobi_vec blast, lobi_vec place, double time)
{
    const lobi_vec way = lobi_sub(place, blast);
    const double out = lobi_min(s->half_width / 16 + s->slop, lobi_length(way));
    return lobi_is_ray_free(s, LOB_SWEEP_BLAST, lobi_add_scaled(blast, lobi_unit(way), out), place, time, true);
}

/* The fraction of a blast that gets past the walls to the agent. Some games test its centre, and others its corners
 * too. So it is in full cover only if its sides, its top and the side that faces the blast are all hidden. */
static double exposure_to(lobi_scene *s, lobi_vec blast, lobi_vec centre, double time)
{
    if (can_blast_see(s, blast, centre, time)) {
        return 1;
    }
    const lobi_vec back = lobi_unit(lobi_sub(blast, centre));
    const lobi_vec side = lobi_sideways(lobi_zero(), back, s->up, 0);
    const lobi_vec above = lobi_is_zero(s->up) ? lobi_cross(back, side) : s->up;
    const lobi_vec last = lobi_is_zero(s->up) ? lobi_scale(above, -1) : lobi_sideways(back, s->up, lobi_zero(), 0);
    const lobi_vec edges[] = {side, lobi_scale(side, -1), above, last};
    for (size_t i = 0; i < sizeof edges / sizeof *edges; ++i) {
        const lobi_vec place = lobi_add_scaled(centre, lobi_flatten(edges[i], s->plane), s->half_width + s->slop);
        if (can_blast_see(s, blast, place, time)) {
            return HALF_COVER;
        }
    }
    return 0;
}

/* From 1 if the agent's centre is at the ball's, to 0 if they only touch. */
static double depth_in(const lobi_scene *s, const lobi_ball *ball, const lobi_course *course, double time)
{
    time = lobi_min(time, ball->leg.window.until);
    const lobi_vec offset = lobi_sub(lobi_centre_at(course, time), lobi_curve_from(&ball->leg, time).position);
    return lobi_max(1 - lobi_length(offset) / (ball->radius + s->size + LOBI_MIN_LENGTH), 0);
}

double lobi_blast_damage(lobi_scene *s, const lobi_ball *blast, const lobi_course *course, double time,
                         bool seeks_cover)
{
    const double sink = time < course->crouched ? 0.5 * (double)s->agent->crouch : 0;
    const double exposure = seeks_cover && s->has_world && s->probe.world->stops_blasts != 0
                                ? exposure_to(s, blast->leg.curve.position,
                                              lobi_add_scaled(lobi_centre_at(course, time), s->up, -sink), time)
                                : 1;
    /* Many games move their characters for the whole step first, so running on until its end still counts. */
    const double step = s->controller.step;
    const double step_end = step * (lobi_whole_part(time / step) + 1);
    return exposure * (EDGE_DAMAGE + 0.5 * (depth_in(s, blast, course, time) + depth_in(s, blast, course, step_end)));
}

/* ---- Shots ---- */

/* Whether the world stops a threat before a time. It is asked about the shot's centre, which is stopped no sooner than
 * its surface, and about the legs before this one too. */
static bool is_stopped_by(lobi_scene *s, lobi_threat *threat, double time)
{
    if (s->has_world && time > (double)threat->checked) {
        /* Further than needed, since the next courses will be hit at about the same time. */
        const double until = lobi_min(1.5 * time + s->controller.dt, LOBI_FLOAT_MAX);
        const int32_t first = threat->checked < 0 ? lobi_first_leg_of(s, threat->index) : threat->index;
        lobi_set_probe(&s->probe, LOB_SWEEP_SHOT, 0);
        for (int32_t i = first; i <= threat->index && threat->end == LOB_FOREVER && s->steps_left >= 0; ++i) {
            s->steps_left -= LOBI_CONTACT_COST;
            if (lobi_check_projectile(&s->shots[i]) == LOB_OK) {
                lobi_leg leg = lobi_projectile_leg(&s->shots[i]);
                const double from = lobi_max(leg.window.from, (double)threat->checked);
                leg = (lobi_leg){lobi_curve_from(&leg, from), {from, lobi_min(leg.window.until, until)}, NULL};
                const double end = from < leg.window.until ? lobi_first_surface(&s->probe, &leg).time : LOBI_NEVER;
                threat->end = lobi_saturate(end * (1 + LOBI_FLOAT_SLACK));
            }
        }
        threat->checked = lobi_round_down(until);
    }
    return time > (double)threat->end;
}

/* A cloud that already holds the agent hits on every course. What differs is how soon the agent gets out. */
static double cloud_damage(const lobi_scene *s, const lobi_ball *cloud, const lobi_course *course)
{
    return EDGE_DAMAGE + 0.5 * (depth_in(s, cloud, course, CLOUD_TIME / 4) + depth_in(s, cloud, course, CLOUD_TIME));
}

double lobi_harm_at(double time)
{
    const double squared = (time + HARM_TIME) * (time + HARM_TIME);
    return 1 / (squared * squared);
}

void lobi_add_hit(lobi_score *score, double time, double damage, int32_t threat)
{
    score->harm += damage * lobi_harm_at(time);
    /* The first near miss has its full price, and each further one makes up half of what is left of twice that. */
    score->near_misses += damage == 0 ? LOBI_NEAR_MISS_PRICE - 0.5 * score->near_misses : 0;
    score->threat = (time < score->first_hit || score->threat < 0) && threat >= 0 ? threat : score->threat;
    score->first_hit = lobi_min(time, score->first_hit);
    score->last_hit = lobi_max(time > 0 ? time : CLOUD_TIME, score->last_hit);
}

/* One threat against one course. */
typedef struct encounter {
    double time;   /* LOBI_NEVER if it misses by the agent's margin */
    double damage; /* 0 for a near miss */
} encounter;

/* Looks for a near miss on one leg, within a window. From then on it looks for a hit, on any leg. */
static encounter meet(lobi_scene *s, lobi_threat *threat, const lobi_course *course, const lobi_leg *leg,
                      const lobi_rules *rules, lobi_window window)
{
    const encounter miss = {LOBI_NEVER, 0};
    window.from = lobi_max(window.from, (double)threat->soon);
    window.until = lobi_min(window.until, (double)threat->end);
    if (window.from > lobi_min(leg->window.until, window.until)) {
        return miss;
    }
    const double margin = (double)s->agent->margin + (rules->strictness - 1) * s->slop;
    lobi_ball ball = lobi_ball_of_threat(s, threat, margin + s->slop);
    const double near = contact_on_leg(s, ball, course, leg, window);
    if (near == LOBI_NEVER || (threat->blast < 0 && is_stopped_by(s, threat, near))) {
        return miss;
    }
    ball.radius -= margin;
    double hit = margin > 0 ? lobi_time_of_contact(s, &ball, course, (lobi_window){near, window.until}) : near;
    if (threat->blast >= 0) {
        const double damage = lobi_blast_damage(s, &ball, course, (double)threat->soon, rules->seeks_cover);
        return damage > 0 ? (encounter){near, hit < LOBI_NEVER ? damage : 0} : miss;
    }
    if (hit == LOBI_NEVER || is_stopped_by(s, threat, hit)) {
        return (encounter){near, 0};
    }
    return (encounter){hit, hit > 0 ? 1 : cloud_damage(s, &ball, course)};
}

/* Writes the places of the threats that may come within `room` of the agent on this leg. Returns their count. */
static int32_t sieve_threats(lobi_scene *s, const lobi_leg *leg, double until, double room, int32_t *passed)
{
    until = lobi_min(leg->window.until, until);
    const lobi_bounds bounds = lobi_bounds_of(leg->curve, s->size + room, leg->window.from, until - leg->window.from);
    s->steps_left -= 1 + s->count / LOBI_SIEVED_A_STEP;
    if (!bounds.fits) {
        for (int32_t i = 0; i < s->count; ++i) {
            passed[i] = i;
        }
        return s->count;
    }
    lobi_sieve_job job = {.blocks = s->bounds, .along = s->grid->job.along, .across = s->grid->job.across};
    lobi_aim_sieve(&job, &bounds, (lobi_window){leg->window.from, until});
    return s->grid->sieve(&job, 0, s->count, passed);
}

/* The test of one course against the scene's threats. Each threat counts once, at its first contact. */
typedef struct hit_test {
    lobi_scene *s;
    const lobi_course *course;
    const lobi_rules *rules;
    const lobi_score *bound;
    lobi_score *score;
    lobi_threat_set met;
} hit_test;

/* Returns whether the score may still beat the bound. */
static bool test_threat(hit_test *t, int32_t place, const lobi_leg *leg, lobi_window window)
{
    lobi_scene *s = t->s;
    lobi_score *score = t->score;
    const encounter e = meet(s, &s->threats[place], t->course, leg, t->rules, window);
    if (s->steps_left < 0) { /* a course that was not tested to its end is not safe */
        lobi_add_hit(score, lobi_min(leg->window.from, s->horizon), 1, -1);
        return false;
    }
    if (e.time == LOBI_NEVER) {
        return true;
    }
    lobi_add_to_set(&t->met, place);
    if (e.time > 0 || e.damage > 0) { /* it is too late to dodge a near miss that has begun */
        const lobi_score before = *score;
        score->place = e.time < score->first_hit ? place : score->place;
        lobi_add_hit(score, e.time, e.damage, s->threats[place].index);
        if (e.time > s->horizon && !lobi_is_in_set(&s->dodged, place)) {
            score->harm = before.harm;
            score->near_misses = before.near_misses;
            score->postpones = true;
        }
    }
    return lobi_is_better(score, t->bound);
}

/* Returns whether the score may still beat the bound. */
static bool test_leg(hit_test *t, const lobi_leg *leg)
{
    lobi_scene *s = t->s;
    const double room = (double)s->agent->margin + t->rules->strictness * s->slop + t->course->blur +
                        (t->course->crouched > 0 ? (double)s->agent->crouch : 0) + doubt_on(t->course, leg);
    double until = s->horizon + (double)t->score->delay;
    int32_t passed[LOBI_MAX_KNOWN + 1];
    bool may_win = true;
    for (int32_t i = sieve_threats(s, leg, until, room, passed) - 1; i >= 0 && (may_win || t->rules->finds_first);
         --i) {
        if (!lobi_is_in_set(&t->met, passed[i])) {
            const lobi_window window = {
                0, until > s->horizon && !lobi_lingers(s, s->threats[passed[i]].index) ? s->horizon : until};
            may_win = test_threat(t, passed[i], leg, window) && may_win;
            until = may_win ? until : t->score->first_hit;
        }
    }
    return may_win;
}

/* A threat that is being dodged must also miss beyond the horizon. */
static void test_dodged(hit_test *t)
{
    const lobi_scene *s = t->s;
    const lobi_window later = {s->horizon, t->rules->dodged_until};
    for (int32_t place = 0; place < s->count; ++place) {
        for (int32_t i = t->course->count - 1; lobi_is_in_set(&s->dodged, place) && !lobi_is_in_set(&t->met, place) &&
                                               i >= 0 && t->course->legs[i].window.until > s->horizon;
             --i) {
            if (!test_threat(t, place, &t->course->legs[i], later)) {
                return;
            }
        }
    }
}

void lobi_score_threats(lobi_scene *s, const lobi_course *course, const lobi_rules *rules, const lobi_score *bound,
                        lobi_score *score)
{
    hit_test t = {s, course, rules, bound, score, {{0}}};
    for (int32_t i = 0;
         i < course->count && s->count > 0 && course->legs[i].window.from <= s->horizon + (double)score->delay; ++i) {
        if (!test_leg(&t, &course->legs[i])) {
            return;
        }
    }
    for (size_t i = 0; i < sizeof t.met.words / sizeof *t.met.words && rules->marks_dodged; ++i) {
        s->dodged.words[i] |= t.met.words[i];
    }
    test_dodged(&t);
}
