#include "escape.h"

#include "blocker.h"

enum { MOST_JUMPS = 48, MOST_PASSING_STEPS = 8 };

static bool watches_all(const lobi_danger *danger) { return danger->watched_count > LOBI_WATCHED; }

static int32_t watch_length(const lobi_danger *danger)
{
    return watches_all(danger) ? danger->count : danger->watched_count;
}

static lobi_watched watched_at(const lobi_danger *danger, int32_t place)
{
    return watches_all(danger) ? (lobi_watched){place, 0} : danger->watched[place];
}

/* With `any`, the first that is found, which need not be the first in time. */
static lobi_strike first_strike(const lobi_danger *danger, const lobi_run *run, bool any)
{
    lobi_strike first = {.hit = {.status = LOB_NONE}};
    double until = danger->runner.horizon;
    for (int32_t place = 0; place < watch_length(danger); ++place) {
        const lobi_watched watched = watched_at(danger, place);
        if ((double)watched.from > until || (any && first.hit.status == LOB_OK)) {
            break;
        }
        const lob_projectile *threat = &danger->threats[watched.index];
        const lob_hit hit = lobi_run_impact(&danger->runner, run, threat, (double)watched.from, until);
        if (lobi_is_sooner(&hit, &first.hit)) {
            first = (lobi_strike){hit, threat};
            until = (double)hit.time;
        }
    }
    return first;
}

static void add_watched(lobi_danger *danger, lobi_watched threat)
{
    int32_t place = danger->watched_count++;
    if (!watches_all(danger)) {
        for (; place > 0 && danger->watched[place - 1].from > threat.from; --place) {
            danger->watched[place] = danger->watched[place - 1];
        }
        danger->watched[place] = threat;
    }
}

void lobi_watch(lobi_danger *danger, float reach)
{
    const lobi_runner *runner = &danger->runner;
    const double time_to_run = lobi_max(runner->horizon - runner->delay, 0);
    danger->reach = lobi_min(lobi_limit(reach), runner->speed * time_to_run);
    danger->watched_count = 0;
    for (int32_t i = 0; i < danger->count && !watches_all(danger); ++i) {
        const lob_hit entry = lobi_zone_impact(runner, &danger->threats[i], 1.01 * (danger->reach + runner->bound));
        if (entry.status == LOB_OK) {
            add_watched(danger, (lobi_watched){i, entry.time});
        }
    }
    const lobi_run stop = lobi_run_of(runner, lobi_zero(), 0);
    danger->stopped = first_strike(danger, &stop, false);
}

static double last_moment(const lobi_runner *runner, const lob_projectile *threat)
{
    return lobi_delay(threat) + lobi_flight(threat, 0, runner->horizon).until;
}

/* How much further to run from `place`, where it was struck. */
static double way_past(const lobi_runner *runner, lobi_vec place, lobi_vec direction, const lobi_strike *strike)
{
    const lob_shape *shape = &runner->self->shape;
    const lobi_blocker blocker = {strike->threat, &strike->hit,   lobi_line(place, lobi_zero()),
                                  shape,          runner->margin, runner->horizon};
    /* The slack keeps the move safe when it is checked again a frame later. */
    const double slack = ((double)shape->radius + (double)strike->threat->radius + runner->margin) / 64;
    return lobi_blocked_for(&blocker, direction) + slack;
}

/* A sharp corner holds no ball to measure by, so jumps lengthen with their count. An agent of no size takes its scale
 * from the threat's flight. */
static double shortest_jump(const lobi_runner *runner, const lob_hit *hit, int32_t count)
{
    const double sliver = LOBI_TINY(12) * lobi_size(lobi_widen(hit->velocity)) * (double)hit->time;
    return (runner->bound + sliver) * count / 64;
}

lob_move lobi_escape(const lobi_danger *danger, lob_vec3 direction, bool safe_only)
{
    const lobi_runner *runner = &danger->runner;
    const lobi_vec unit = lobi_unit(lobi_widen(direction));
    const float reach = (float)danger->reach;
    lob_move best = {LOB_TRAPPED, direction, 0, -1};
    lobi_strike strike = danger->stopped;
    float distance = 0;
    for (int32_t jumps = 1; jumps <= MOST_JUMPS; ++jumps) {
        const lobi_vec place = lobi_add_scaled(runner->start, unit, (double)distance);
        const double jump = lobi_max(way_past(runner, place, unit, &strike), shortest_jump(runner, &strike.hit, jumps));
        distance = lobi_to_float(lobi_min((double)distance + jump, danger->reach));
        const lobi_run run = lobi_run_of(runner, unit, distance);
        strike = first_strike(danger, &run, safe_only);
        if (strike.hit.status != LOB_OK) {
            return (lob_move){LOB_OK, direction, distance, 0};
        }
        best = strike.hit.time > best.until ? (lob_move){LOB_TRAPPED, direction, distance, strike.hit.time} : best;
        if ((double)strike.hit.time < run.arrival * (1 - LOBI_TINY(22)) || distance >= reach) {
            break; /* a longer run would be hit at the same place */
        }
    }
    return best;
}

/* Goes straight on to the far side of the sphere, and again if the path turns out to lag behind that guess. */
double lobi_gone_by(const lobi_runner *runner, const lob_projectile *threat, double time, double radius)
{
    const lobi_path path = lobi_path_of(&threat->body);
    const double end = last_moment(runner, threat);
    const double width = radius + (double)threat->radius;
    for (int32_t i = 0; i < MOST_PASSING_STEPS && time < end; ++i) {
        const lobi_path now = lobi_path_after(&path, time - lobi_delay(threat));
        const lobi_vec offset = lobi_sub(runner->start, now.position);
        const double ahead = lobi_dot(offset, now.velocity);
        if (ahead < 0 && lobi_square(offset) > width * width) {
            return time;
        }
        const double speed = lobi_length(now.velocity);
        const double bend = lobi_length(lobi_bend(&now));
        const double way = (speed > 0 ? ahead / speed : lobi_length(offset)) + 1.05 * width;
        /* No longer than falling that far from rest would take, for a threat at the top of its arc. */
        time += lobi_min(speed > 0 ? way / speed : end, bend > 0 ? lobi_sqrt(2 * fabs(way) / bend) : end);
    }
    return end;
}

double lobi_all_clear(const lobi_danger *danger, float distance)
{
    const lobi_runner *runner = &danger->runner;
    const double radius = (double)distance + runner->bound;
    double clear = lobi_run_of(runner, lobi_zero(), distance).arrival;
    for (int32_t place = 0; place < watch_length(danger); ++place) {
        const lob_projectile *threat = &danger->threats[watched_at(danger, place).index];
        const lob_hit entry = lobi_zone_impact(runner, threat, radius);
        if (entry.status == LOB_OK) {
            clear = lobi_max(clear, lobi_gone_by(runner, threat, (double)entry.time, radius));
        }
    }
    return clear;
}
