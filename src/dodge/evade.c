/* Tries directions, more of them while none clears, and offers the best that differ. */
#include "compass.h"
#include "escape.h"
#include "sidestep.h"

enum { MOST_IN_PLANE = 8 * LOBI_RING, MOST_IN_FLIGHT = 16 * LOBI_RING, MOST_LISTED = MOST_IN_FLIGHT + 2 };

/* The cosine of 50 degrees: moves closer together than that would meet the same wall. */
#define ALIKE 0.64

typedef struct shortlist {
    lobi_escape escapes[MOST_LISTED]; /* in the order tried. Once one is safe, all are. */
    int32_t count;
    lobi_outcome best;
    lobi_compass compass;
    double dead_zone, dead_time; /* a lead of less than these is rounding, and the one tried first wins */
} shortlist;

static void consider(shortlist *list, lobi_escape escape)
{
    if (escape.outcome != LOBI_STRUCK && list->best == LOBI_STRUCK) {
        list->count = 0;
    }
    list->best = escape.outcome > list->best ? escape.outcome : list->best;
    if (escape.outcome != LOBI_STRUCK || (list->best == LOBI_STRUCK && escape.distance > 0)) {
        list->escapes[list->count++] = escape;
    }
}

static void explore(const lobi_watchlist *watchlist, lobi_strike stopped, shortlist *list)
{
    const lobi_compass *compass = &list->compass;
    if (!lobi_is_zero(compass->prefer)) {
        consider(list, lobi_escape_along(watchlist, stopped, lobi_round(compass->prefer), false));
    }
    const int32_t most = compass->planar ? MOST_IN_PLANE : MOST_IN_FLIGHT;
    int32_t round_end = compass->planar ? LOBI_RING : 2 * LOBI_RING;
    for (int32_t index = 0; index < round_end; ++index) {
        const lob_vec3 direction = lobi_round(lobi_compass_point(compass, index));
        consider(list, lobi_escape_along(watchlist, stopped, direction, list->best != LOBI_STRUCK));
        if (index + 1 == round_end && list->best != LOBI_CLEARS && round_end < most) {
            round_end *= 2;
        }
    }
}

/* What can make one escape better than another. */
typedef enum merit { OUTCOME, LATENESS, SEPARATION, SHORTNESS } merit;

static double merit_of(const shortlist *list, const lobi_escape *escape, merit kind)
{
    switch (kind) {
    case OUTCOME: return escape->outcome;
    case LATENESS: return (double)escape->time;
    case SEPARATION: return (double)escape->separation;
    default: /* the preferred way may be up to three times as long as the opposite one */
        return (double)escape->distance * (0.5 * lobi_dot(lobi_widen(escape->direction), list->compass.prefer) - 1);
    }
}

/* Keeps the rivals that are within `tie` of the leader, in their order, and counts them. Ties with each other would
 * chain, and let a clearly worse one win. */
static int32_t keep_leaders(const shortlist *list, merit kind, double tie, const lobi_escape **rivals, int32_t count)
{
    double lead = -DBL_MAX;
    for (int32_t i = 0; i < count; ++i) {
        lead = lobi_max(lead, merit_of(list, rivals[i], kind));
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < count; ++i) {
        if (merit_of(list, rivals[i], kind) >= lead - tie) {
            rivals[kept++] = rivals[i];
        }
    }
    return kept;
}

static lobi_escape best_of(const shortlist *list)
{
    const lobi_escape *rivals[MOST_LISTED];
    int32_t count = 0;
    do {
        rivals[count] = &list->escapes[count];
    } while (++count < list->count);
    if (list->best == LOBI_STRUCK) { /* a tie goes to the preferred way, and then to the way straight out */
        count = keep_leaders(list, LATENESS, list->dead_time, rivals, count);
        keep_leaders(list, SEPARATION, list->dead_zone, rivals, count);
    } else {
        count = keep_leaders(list, OUTCOME, 0, rivals, count);
        keep_leaders(list, SHORTNESS, list->dead_zone, rivals, count);
    }
    return *rivals[0];
}

static bool is_alike(const lobi_escape *a, const lobi_escape *b)
{
    if (a->distance == 0 || b->distance == 0) {
        return a->distance == b->distance;
    }
    return lobi_dot(lobi_widen(a->direction), lobi_widen(b->direction)) > ALIKE;
}

/* Takes the best escape off the list, with all that are like it. */
static lobi_escape take_best(shortlist *list)
{
    const lobi_escape best = best_of(list);
    int32_t kept = 0;
    for (int32_t i = 0; i < list->count; ++i) {
        if (!is_alike(&list->escapes[i], &best)) {
            list->escapes[kept++] = list->escapes[i];
        }
    }
    list->count = kept;
    return best;
}

/* The first hit on the agent's present course; and in `passed`, when all that would hit it have gone by its start. */
static lobi_strike strike_on_course(const lobi_watchlist *watchlist, double *passed)
{
    const lobi_runner *runner = &watchlist->runner;
    lobi_strike first = {NULL, LOBI_NEVER};
    for (int32_t i = 0; i < watchlist->count; ++i) {
        const lob_projectile *threat = &watchlist->threats[i];
        const double time = lobi_course_contact(runner, threat);
        if (time < LOBI_NEVER) {
            *passed = lobi_clamp(lobi_gone_by(runner, threat, time, runner->bound), *passed, runner->horizon);
            first = time < first.time ? (lobi_strike){threat, time} : first;
        }
    }
    return first;
}

/* Turns the compass to the way out of a strike on an agent that is on this leg. */
static void face_strike(shortlist *list, const lobi_runner *runner, const lob_agility *agility, const lobi_leg *leg,
                        lobi_strike strike)
{
    const lobi_ball ball = lobi_ball_of(strike.threat, runner->margin);
    const lob_hit hit = lobi_contact_hit(&ball, leg, 1, runner->shape, (lobi_window){0, LOBI_FLOAT_MAX});
    const lobi_vec up = lobi_plane_normal(agility->plane_normal);
    const lobi_way_out out = lobi_escape_side(strike.threat, &hit, runner->start, lobi_zero(), up);
    list->compass = lobi_compass_of(out.direction, lobi_widen(hit.velocity), up, agility->prefer);
    list->dead_zone = 3 * out.dead_zone; /* an offset within it makes two opposite ways differ by twice as much */
    list->dead_time = list->dead_zone / (lobi_max(lobi_length(lobi_widen(hit.velocity)), runner->speed) + DBL_MIN);
}

/* Stopping is the one move if it clears, or if the hit comes before any reaction. */
static void shortlist_moves(const lobi_watchlist *watchlist, const lob_agility *agility, lobi_strike on_course,
                            shortlist *list)
{
    const lobi_runner *runner = &watchlist->runner;
    const lobi_run stop = lobi_run_of(runner, lobi_zero(), 0);
    const bool too_soon = on_course.time < runner->delay;
    const lobi_strike stopped = too_soon ? on_course : lobi_first_strike(watchlist, &stop, false);
    const bool must_run = !too_soon && stopped.time < LOBI_NEVER;
    face_strike(list, runner, agility, must_run ? &stop.legs[LOBI_STANDING] : &runner->course,
                must_run ? stopped : on_course);
    list->escapes[0] = lobi_judge_run(runner, lobi_round(list->compass.side), 0, stopped);
    list->count = 1;
    list->best = list->escapes[0].outcome;
    if (must_run && runner->reach > 0) {
        explore(watchlist, stopped, list);
    }
}

static lob_move move_of(const lobi_watchlist *watchlist, const lobi_escape *escape, double passed)
{
    if (escape->outcome == LOBI_STRUCK) {
        return (lob_move){LOB_TRAPPED, escape->direction, escape->distance, escape->time};
    }
    const double until = escape->outcome == LOBI_POSTPONES
                             ? watchlist->runner.horizon
                             : lobi_max(passed, lobi_all_clear(watchlist, escape->distance));
    return (lob_move){LOB_OK, escape->direction, escape->distance, lobi_saturate(until)};
}

lob_list lob_evade(const lob_collider *self, const lob_agility *agility, const lob_projectile *threats, int32_t count,
                   float horizon, lob_move *moves, int32_t capacity)
{
    const lob_status status =
        lobi_both(lobi_check_evasion(self, agility, threats, count, horizon), lobi_check_array(moves, capacity));
    if (status < 0) {
        return lobi_no_list(status);
    }
    lobi_watchlist watchlist;
    watchlist.runner = lobi_runner_of(self, agility, horizon);
    watchlist.threats = threats;
    watchlist.count = count;
    double passed = 0;
    const lobi_strike on_course = strike_on_course(&watchlist, &passed);
    if (on_course.threat == NULL) {
        return lobi_no_list(LOB_NONE);
    }
    lobi_watch(&watchlist);
    shortlist list;
    shortlist_moves(&watchlist, agility, on_course, &list);
    lob_list offered = {list.best == LOBI_STRUCK ? LOB_TRAPPED : LOB_OK, 0, 0};
    for (; list.count > 0; ++offered.total) {
        const lobi_escape best = take_best(&list);
        if (offered.count < capacity) {
            moves[offered.count++] = move_of(&watchlist, &best, passed);
        }
    }
    return offered;
}
