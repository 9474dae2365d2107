/* The shot is grown by all that its legs and chords may stray, so what passes is clear. But a muzzle or a target may
 * lie right against a surface. A contact with such a surface is looked at again, finely and at the shot's own size.
 * Unlike lobi_sweep_leg, this needs no exact contact, so its chords are as long as the path's real sag allows. */
#include "clearance.h"

#include "../motion/sweep.h"

enum { MOST_SHOT_LEGS = 48, MOST_WIDENINGS = 12, MOST_SHRINKS = 16, MOST_SHOT_LIFTS = 12, GLANCE_CHORDS = 3 };

/* Shares of the tolerance: what fitted legs may use, and what a second look sags by. */
#define LEG_SHARE 0.125
#define FINE_SHARE (1.0 / 32)

/* A chord is made for this share of the sag that it may have, since only three of its points are measured. */
#define SAG_MARGIN 0.9

/* A contact within this share of the flight's end may be the meeting itself, but for rounding. */
#define LAST_MOMENT LOBI_TINY(8)

/* A beam stands in as a shot that takes this share of the time until it leaves, or of one unit. */
#define BEAM_FLIGHT LOBI_TINY(28)

typedef struct passage {
    lobi_lookout *lookout;
    lobi_path path;
    lobi_window flight;
    lobi_vec muzzle, meeting;
    double radius, arrival, skin;
    double tolerance, leg_error;
    bool hugs_level; /* somewhere, the grown shot touches it */
    double until;    /* the end of the flight, or an earlier contact by which it has arrived */
} passage;

typedef struct obstacle {
    double time; /* LOBI_NEVER if there is none */
    lobi_vec point, normal, velocity;
} obstacle;

#define NO_OBSTACLE ((obstacle){.time = LOBI_NEVER})

lobi_lookout lobi_lookout_of(const lob_weapon *weapon, const lob_world *world)
{
    return (lobi_lookout){
        lobi_probe_of(world, LOB_SWEEP_SHOT, 0, (double)weapon->dynamics.tolerance, LOB_ENGAGE_MAX_SWEEPS), 0};
}

static passage passage_of(lobi_lookout *lookout, const lobi_gunner *gunner, const lobi_trial *t)
{
    const double start = gunner->launch_time;
    const double end = start + lobi_max(t->flight, BEAM_FLIGHT * lobi_max(start, t->flight > 0 ? 0 : 1));
    const lobi_vec meeting = lobi_add(gunner->pivot, t->mark.position);
    return (passage){.lookout = lookout,
                     .flight = {start, end},
                     .muzzle = lobi_add(gunner->pivot, lobi_muzzle(gunner, t)),
                     .meeting = meeting,
                     .radius = (double)gunner->weapon->launcher.radius,
                     .arrival = (double)gunner->weapon->arrival,
                     .skin = lobi_skin(meeting, t->size),
                     .tolerance = lobi_tolerance(lookout->probe.tolerance, meeting, t->size),
                     .until = end};
}

static bool has_arrived(const passage *p, const obstacle *o)
{
    const lobi_vec rest = lobi_sub(p->meeting, o->point);
    const double left = p->flight.until - o->time;
    const double depth = -lobi_dot(lobi_add_scaled(rest, o->velocity, -left), o->normal); /* of the meeting, then */
    return lobi_length(rest) <= p->arrival + p->skin ||
           (left <= LAST_MOMENT * (p->flight.until - p->flight.from) && depth <= p->skin);
}

/* Whether the muzzle or the meeting point lies against the obstacle's surface, or would if that were flat. */
static bool is_by_an_end(const passage *p, const obstacle *o)
{
    const double margin = 2 * p->tolerance + p->radius;
    const double depth = lobi_dot(lobi_sub(o->point, p->meeting), o->normal);
    return fabs(lobi_dot(lobi_sub(o->point, p->muzzle), o->normal)) <= margin ||
           (depth >= -margin && depth <= margin + p->arrival);
}

/* A contact ends the flight either way. */
static bool blocks(passage *p, const obstacle *o)
{
    if (!(o->time < LOBI_NEVER)) {
        return false;
    }
    if (has_arrived(p, o)) {
        p->until = lobi_min(p->until, o->time);
        return false;
    }
    p->lookout->blocked_at = (o->time - p->flight.from) / (p->flight.until - p->flight.from);
    return true;
}

static obstacle first_solid(const passage *p, const lobi_leg *leg, double growth)
{
    lob_world bare = *p->lookout->probe.world;
    bare.sweep = NULL;
    lobi_probe probe = lobi_probe_of(&bare, LOB_SWEEP_SHOT, p->radius + growth, 0, 0);
    const lobi_surface surface = lobi_first_surface(&probe, leg);
    return (obstacle){surface.time, surface.point, surface.normal, surface.velocity};
}

/* A shot may leave a surface that it touches, but not come out of the inside. What moves may be an ally, and must not
 * even be grazed. */
static bool starts_in_a_solid(const passage *p)
{
    const lob_world *world = p->lookout->probe.world;
    const lobi_vec up = lobi_plane_normal(world->ground_normal);
    bool inside = lobi_dot(lobi_sub(lobi_widen(world->ground_point), p->muzzle), up) > p->radius + p->tolerance;
    for (int32_t i = 0; i < world->solid_count && !inside; ++i) {
        const bool moves = !lobi_is_zero(lobi_widen(world->solids[i].body.velocity));
        inside = lobi_solid_gap(&world->solids[i], p->muzzle, moves ? p->radius : 0, p->flight.from) < -p->skin;
    }
    p->lookout->blocked_at = inside ? 0 : p->lookout->blocked_at;
    return inside;
}

static bool solids_block(passage *p)
{
    if (starts_in_a_solid(p)) {
        return true;
    }
    for (int32_t i = 0; i < p->path.count; ++i) {
        lobi_leg leg = lobi_leg_of(&p->path, i);
        leg.window.until = lobi_min(leg.window.until, p->until);
        if (leg.window.from > leg.window.until) {
            break;
        }
        obstacle o = first_solid(p, &leg, p->leg_error);
        if (o.time < LOBI_NEVER && p->leg_error > 0 && is_by_an_end(p, &o)) {
            o = first_solid(p, &leg, 0);
        }
        if (blocks(p, &o)) {
            return true;
        }
    }
    return false;
}

typedef struct shot_chord {
    lobi_window window;
    lobi_vec from, to;
    double next_duration;
} shot_chord;

static double squared_sag(const passage *p, const shot_chord *c)
{
    const lobi_vec along = lobi_sub(c->to, c->from);
    const double per_length2 = 1 / (lobi_square(along) + DBL_MIN);
    double worst = 0;
    for (int32_t quarter = 1; quarter < 4; ++quarter) {
        const double time = c->window.from + 0.25 * quarter * (c->window.until - c->window.from);
        const lobi_vec offset = lobi_sub(lobi_position_at(&p->path, time), c->from);
        const double share = lobi_clamp(lobi_dot(offset, along) * per_length2, 0, 1);
        worst = lobi_max(worst, lobi_square(lobi_add_scaled(offset, along, -share)));
    }
    return worst;
}

/* The chord that follows one, and strays from the path by at most `sag`. That goes with the square of its duration. */
static shot_chord next_chord(const passage *p, const shot_chord *before, double until, double sag)
{
    shot_chord c = {{before->window.until, 0}, before->to, before->to, before->next_duration};
    for (int32_t i = 0; i < MOST_SHRINKS; ++i) {
        c.window.until = lobi_min(c.window.from + lobi_max(c.next_duration, LOBI_SKIN * until), until);
        c.to = lobi_position_at(&p->path, c.window.until);
        const double used = lobi_sqrt(squared_sag(p, &c)) / sag;
        c.next_duration = (c.window.until - c.window.from) * lobi_sqrt(SAG_MARGIN / lobi_max(used, 0.25));
        if (used <= 0.5 * (1 + SAG_MARGIN)) {
            break;
        }
    }
    return c;
}

static shot_chord chord_before(const passage *p, lobi_window window)
{
    const lobi_vec start = lobi_position_at(&p->path, window.from);
    return (shot_chord){{window.from, window.from}, start, start, window.until - window.from};
}

static obstacle sweep_along(const passage *p, const shot_chord *c, lobi_vec lift, double growth)
{
    lobi_probe *probe = &p->lookout->probe;
    obstacle o = NO_OBSTACLE;
    lobi_aim_probe(probe, LOB_SWEEP_SHOT, p->radius + growth);
    const double share = lobi_sweep_chord(probe, lobi_add(c->from, lift), lobi_add(c->to, lift), &o.normal);
    if (share < 1) {
        o.time = c->window.from + share * (c->window.until - c->window.from);
        o.point = lobi_add_scaled(c->from, lobi_sub(c->to, c->from), share);
    }
    return o;
}

/* A surface that the shot is leaving hides what lies beyond it, so lift the query off that, unless it is buried. */
static obstacle sweep_at_own_size(const passage *p, const shot_chord *c)
{
    const lobi_vec along = lobi_sub(c->to, c->from);
    lobi_vec lift = lobi_zero();
    double step = lobi_max(p->skin, p->radius / 16);
    obstacle o = sweep_along(p, c, lift, 0);
    for (int32_t i = 0; i < MOST_SHOT_LIFTS && o.time < LOBI_NEVER && lobi_is_leaving(along, o.normal) &&
                        step <= p->radius + p->tolerance + p->skin;
         ++i) {
        lift = lobi_add_scaled(lift, o.normal, step);
        step = lobi_length(lift);
        o = sweep_along(p, c, lift, 0);
    }
    return o;
}

static obstacle look_again(const passage *p, lobi_window window, double share)
{
    obstacle o = NO_OBSTACLE;
    shot_chord c = chord_before(p, window);
    while (c.window.until < window.until && !(o.time < LOBI_NEVER) && p->lookout->probe.sweeps_left-- > 0) {
        c = next_chord(p, &c, window.until, lobi_max(share * p->tolerance, p->skin));
        o = sweep_at_own_size(p, &c);
    }
    return o;
}

static bool level_blocks(passage *p, lobi_window window, int32_t most_chords)
{
    const lobi_probe *probe = &p->lookout->probe;
    shot_chord c = chord_before(p, window);
    for (int32_t i = 0; i < most_chords && c.window.until < lobi_min(window.until, p->until) && probe->status == LOB_OK;
         ++i) {
        c = next_chord(p, &c, lobi_min(window.until, p->until), p->tolerance - p->leg_error);
        obstacle o = sweep_along(p, &c, lobi_zero(), p->tolerance);
        if (o.time < LOBI_NEVER && !has_arrived(p, &o) && is_by_an_end(p, &o)) {
            o = look_again(p, c.window, FINE_SHARE);
            p->hugs_level = p->hugs_level || (!(o.time < LOBI_NEVER) && c.window.until < p->until);
        }
        if (blocks(p, &o)) {
            return true;
        }
    }
    return false;
}

/* Looks ahead and to four sides. */
static bool is_muzzle_by_level(const passage *p, lobi_vec direction)
{
    const lobi_vec side = lobi_square_to(direction);
    const lobi_vec other = lobi_cross(direction, side);
    const lobi_vec ways[] = {direction, side, lobi_scale(side, -1), other, lobi_scale(other, -1)};
    bool found = false;
    for (size_t i = 0; i < sizeof ways / sizeof *ways && !found; ++i) {
        const shot_chord feeler = {p->flight, p->muzzle, lobi_add_scaled(p->muzzle, ways[i], 2 * p->tolerance), 0};
        found = sweep_along(p, &feeler, lobi_zero(), 0).time < LOBI_NEVER;
    }
    return found;
}

/* Many casts skip a collider that they start in. So if the grown shot may have started in one, sweep the shot itself.
 */
static bool is_blocked_unseen(passage *p, lobi_vec direction)
{
    if (!p->hugs_level && !is_muzzle_by_level(p, direction)) {
        return false;
    }
    const obstacle o = look_again(p, (lobi_window){p->flight.from, p->until}, 2 * LEG_SHARE);
    return blocks(p, &o);
}

/* A barrel that pokes into a wall, or through it, would put the shot where no sweep from the muzzle looks. What it
 * starts in is the weapon's own emplacement. */
static bool is_barrel_blocked(const passage *whole, lobi_vec breech)
{
    const lobi_vec barrel = lobi_sub(whole->muzzle, breech);
    const double length = lobi_length(barrel);
    if (length <= 4 * whole->skin) {
        return false;
    }
    passage p = *whole;
    p.radius = 0;
    const lobi_window instant = {p.flight.from, p.flight.from + BEAM_FLIGHT * p.flight.until};
    const lobi_vec way = lobi_scale(barrel, 1 - 2 * p.skin / length);
    const lobi_leg leg =
        lobi_straight_leg(breech, lobi_scale(way, 1 / (instant.until - instant.from)), instant.from, instant.until);
    obstacle o = first_solid(&p, &leg, 0);
    if (!(o.time > instant.from && o.time < LOBI_NEVER) && p.lookout->probe.world->sweep != NULL) {
        o = sweep_along(&p, &(shot_chord){instant, breech, lobi_add(breech, way), 0}, lobi_zero(), 0);
    }
    const bool blocked = o.time > instant.from && o.time < LOBI_NEVER && !lobi_is_leaving(way, o.normal);
    p.lookout->blocked_at = blocked ? 0 : p.lookout->blocked_at;
    return blocked;
}

/* The true flight as legs. If they do not fit, they and the shot get a wider tolerance. */
static bool follow_shot(passage *p, lobi_ballistics *ballistics, const lobi_trial *t, lobi_leg *legs)
{
    const lobi_state start = {p->flight.from, p->muzzle, .way = p->radius};
    for (int32_t i = 0; i < MOST_WIDENINGS && ballistics->steps_left >= 0; ++i, p->tolerance *= 4) {
        p->leg_error = LEG_SHARE * p->tolerance;
        const lobi_leg_request request = {t->pose.direction, t->speed, p->flight.until, p->leg_error, MOST_SHOT_LEGS};
        p->path = lobi_path_of(legs, lobi_fly_in_legs(ballistics, start, &request, legs));
        if (p->path.count > 0) {
            return true;
        }
    }
    return false;
}

/* The model's curve that passes through the shot's place at a time. */
static lobi_leg leg_about(const passage *p, lobi_gunner *gunner, const lobi_trial *t, double time, lobi_window window)
{
    if (!(t->lever > LOBI_LEAST_LENGTH)) {
        const lobi_vec velocity = lobi_scale(lobi_sub(p->meeting, p->muzzle), 1 / (p->flight.until - p->flight.from));
        return lobi_straight_leg(p->muzzle, velocity, p->flight.from, p->flight.until);
    }
    lobi_ballistics *ballistics = &gunner->ballistics;
    const double flown = lobi_max(time - p->flight.from, LOBI_SKIN * t->flight);
    const lobi_flight_end flight = lobi_fly(ballistics, t->pose.direction, t->speed, flown);
    const double drag = ballistics->model == LOBI_CURVE ? ballistics->launch.drift.drag : 0;
    const lobi_vec bend = lobi_shot_bend(ballistics, t->pose.direction, flight.velocity);
    const lobi_curve there = {lobi_add_scaled(lobi_add(p->muzzle, flight.position), t->miss, flown / t->flight),
                              flight.velocity, lobi_add_scaled(bend, flight.velocity, drag), drag};
    return (lobi_leg){lobi_curve_after(&there, window.from - p->flight.from - flown), window, NULL};
}

bool lobi_is_shot_clear(lobi_lookout *lookout, lobi_gunner *gunner, const lobi_trial *trial)
{
    passage p = passage_of(lookout, gunner, trial);
    lobi_leg legs[MOST_SHOT_LEGS];
    if (gunner->ballistics.model == LOBI_CURVE || !(trial->lever > LOBI_LEAST_LENGTH)) {
        legs[0] = leg_about(&p, gunner, trial, p.flight.from, p.flight);
        p.path = lobi_path_of(legs, 1);
    } else if (!follow_shot(&p, &gunner->ballistics, trial, legs)) {
        lookout->probe.status = LOB_CUT_SHORT;
        return false;
    }
    if (solids_block(&p) || is_barrel_blocked(&p, lobi_add(gunner->pivot, trial->pose.start))) {
        return false;
    }
    /* What blocks a shot that is higher than the last is mostly further on. */
    const double split = p.flight.from + lookout->blocked_at * (p.flight.until - p.flight.from);
    return lookout->probe.world->sweep == NULL || (!level_blocks(&p, (lobi_window){split, p.until}, INT32_MAX) &&
                                                   !level_blocks(&p, (lobi_window){p.flight.from, split}, INT32_MAX) &&
                                                   !is_blocked_unseen(&p, trial->pose.direction));
}

bool lobi_looks_clear(lobi_lookout *lookout, lobi_gunner *gunner, const lobi_trial *trial)
{
    passage p = passage_of(lookout, gunner, trial);
    const double gravity = lobi_length(gunner->ballistics.launch.drift.acceleration) + LOBI_LEAST_LENGTH;
    const double span = lobi_min(lobi_sqrt(8 * p.tolerance / gravity), trial->flight / GLANCE_CHORDS);
    const double blocked = p.flight.from + lookout->blocked_at * trial->flight;
    const lobi_window window = {lobi_max(blocked - 0.5 * span, p.flight.from),
                                lobi_min(blocked + (GLANCE_CHORDS - 0.5) * span, p.flight.until)};
    const lobi_leg leg = leg_about(&p, gunner, trial, 0.5 * (window.from + window.until), window);
    p.path = lobi_path_of(&leg, 1);
    p.leg_error = gunner->ballistics.model == LOBI_CURVE ? 0 : LEG_SHARE * p.tolerance;
    const bool at_muzzle =
        lookout->blocked_at == 0 && is_barrel_blocked(&p, lobi_add(gunner->pivot, trial->pose.start));
    return !at_muzzle && !solids_block(&p) &&
           (lookout->probe.world->sweep == NULL || !level_blocks(&p, window, GLANCE_CHORDS));
}
