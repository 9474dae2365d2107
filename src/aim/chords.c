#include "chords.h"

#include "../math/directions.h"

enum { MOST_SHRINKS = 16, MOST_SHOT_LIFTS = 12 };

/* The shares of the tolerance that a second look sags by: at one chord, and at the whole flight. */
#define FINE_SHARE (1.0 / 32)
#define WHOLE_FLIGHT_SHARE 0.25

/* A chord is made for this share of the sag that it may have, since only three of its points are measured. */
#define SAG_MARGIN 0.9

typedef struct shot_chord {
    lobi_window window;
    lobi_vec from, to;
    double next_duration;
} shot_chord;

static double squared_sag(const lobi_passage *p, const shot_chord *c)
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
static shot_chord next_chord(const lobi_passage *p, const shot_chord *before, double until, double sag)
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

static shot_chord chord_before(const lobi_passage *p, lobi_window window)
{
    const lobi_vec start = lobi_position_at(&p->path, window.from);
    return (shot_chord){{window.from, window.from}, start, start, window.until - window.from};
}

static lobi_obstacle sweep_along(const lobi_passage *p, const shot_chord *c, lobi_vec lift, double growth)
{
    lobi_probe *probe = &p->lookout->probe;
    lobi_obstacle o = LOBI_NO_OBSTACLE;
    lobi_aim_probe(probe, LOB_SWEEP_SHOT, p->radius + growth);
    const double share = lobi_sweep_chord(probe, lobi_add(c->from, lift), lobi_add(c->to, lift), &o.normal);
    if (share < 1) {
        o.time = c->window.from + share * (c->window.until - c->window.from);
        o.point = lobi_add_scaled(c->from, lobi_sub(c->to, c->from), share);
    }
    return o;
}

lobi_obstacle lobi_sweep_straight(const lobi_passage *p, lobi_window window, lobi_vec from, lobi_vec to)
{
    return sweep_along(p, &(shot_chord){window, from, to, 0}, lobi_zero(), 0);
}

/* A surface that the shot is leaving hides what lies beyond it, so lift the query off that, unless it is buried. */
static lobi_obstacle sweep_at_own_size(const lobi_passage *p, const shot_chord *c)
{
    const lobi_vec along = lobi_sub(c->to, c->from);
    const double most = p->radius + p->tolerance + p->skin;
    lobi_vec lift = lobi_zero();
    lobi_obstacle o = sweep_along(p, c, lift, 0);
    for (int32_t i = 0; i < MOST_SHOT_LIFTS && o.time < LOBI_NEVER && lobi_is_leaving(along, o.normal); ++i) {
        const double left = most - lobi_dot(lift, o.normal);
        if (left < 0.5 * p->skin) {
            break;
        }
        const double step = lobi_max(lobi_length(lift), lobi_max(p->skin, p->radius / 16));
        lift = lobi_add_scaled(lift, o.normal, lobi_min(step, left));
        o = sweep_along(p, c, lift, 0);
    }
    return o;
}

static lobi_obstacle look_again(const lobi_passage *p, lobi_window window, double share)
{
    lobi_obstacle o = LOBI_NO_OBSTACLE;
    shot_chord c = chord_before(p, window);
    while (c.window.until < window.until && !(o.time < LOBI_NEVER) && p->lookout->probe.sweeps_left-- > 0) {
        c = next_chord(p, &c, window.until, lobi_max(share * p->tolerance, p->skin));
        o = sweep_at_own_size(p, &c);
    }
    return o;
}

bool lobi_level_blocks(lobi_passage *p, lobi_window window, int32_t most_chords)
{
    const lobi_probe *probe = &p->lookout->probe;
    shot_chord c = chord_before(p, window);
    for (int32_t i = 0; i < most_chords && c.window.until < lobi_min(window.until, p->until) && probe->status == LOB_OK;
         ++i) {
        c = next_chord(p, &c, lobi_min(window.until, p->until), p->tolerance - p->leg_error);
        lobi_obstacle o = sweep_along(p, &c, lobi_zero(), p->tolerance);
        if (o.time < LOBI_NEVER && !lobi_has_arrived(p, &o) && lobi_is_by_an_end(p, &o)) {
            o = look_again(p, c.window, FINE_SHARE);
            p->hugs_level = p->hugs_level || (!(o.time < LOBI_NEVER) && c.window.until < p->until);
        }
        if (lobi_blocks(p, &o)) {
            p->lookout->by_level = true;
            return true;
        }
    }
    return false;
}

/* Looks to four sides, and each time a little ahead, so that a 2D game's cast is never asked straight out of its plane.
 */
static bool is_muzzle_by_level(const lobi_passage *p, lobi_vec direction)
{
    const lobi_vec side = lobi_square_to(direction);
    const lobi_vec other = lobi_cross(direction, side);
    const lobi_vec ways[] = {side, lobi_scale(side, -1), other, lobi_scale(other, -1)};
    const lobi_vec ahead = lobi_add_scaled(p->muzzle, direction, 1.5 * p->tolerance);
    bool found = false;
    for (size_t i = 0; i < sizeof ways / sizeof *ways && !found; ++i) {
        found = lobi_sweep_straight(p, p->flight, p->muzzle, lobi_add_scaled(ahead, ways[i], 2 * p->tolerance)).time <
                LOBI_NEVER;
    }
    return found;
}

bool lobi_is_blocked_unseen(lobi_passage *p, lobi_vec direction)
{
    if (!p->hugs_level && !is_muzzle_by_level(p, direction)) {
        return false;
    }
    const lobi_obstacle o = look_again(p, (lobi_window){p->flight.from, p->until}, WHOLE_FLIGHT_SHARE);
    return lobi_blocks(p, &o);
}
