/* Tries directions, more of them while none is safe, and offers the best that differ. */
#include "../library.h"

#include "../math/elementary.h"
#include "escape.h"
#include "sidestep.h"

enum { RING = 12, MOST_IN_PLANE = 8 * RING, MOST_IN_FLIGHT = 16 * RING };

/* The cosine of 50 degrees: moves closer together than that would meet the same wall. */
#define ALIKE 0.64

typedef struct compass {
    lobi_vec side, ahead, axis; /* the first ring of directions goes round the axis, starting at the side */
    bool planar;
    lobi_vec prefer; /* unit or zero */
} compass;

typedef struct shortlist {
    lob_move moves[MOST_IN_FLIGHT + 2];
    int32_t count;
    bool safe; /* and then it holds safe moves only */
} shortlist;

static compass compass_for(const lobi_watchlist *watchlist, const lob_agility *agility, const lobi_strike *strike)
{
    const lobi_vec up = lobi_plane_normal(agility->plane_normal);
    const lob_body standing = {.position = lobi_narrow(watchlist->runner.start)};
    compass c = {.side = lobi_escape_side(strike->threat, &standing, &strike->hit, up), .planar = !lobi_is_zero(up)};
    const lobi_vec line_of_fire = lobi_sideways(lobi_widen(strike->hit.velocity), c.side, lobi_zero());
    c.axis = c.planar ? up : line_of_fire;
    c.ahead = lobi_cross(c.axis, c.side);
    const lobi_vec prefer = lobi_flatten(lobi_plane_normal(agility->prefer), up);
    c.prefer = lobi_size(prefer) > LOBI_FLOAT_SLACK ? lobi_unit(prefer) : lobi_zero();
    return c;
}

static double fraction(double value) { return value - (double)(int32_t)value; }

/* First an even ring. Then, in a plane, each round halves the gaps; in flight, two irrational steps spread the rest
 * evenly over the sphere. */
static lob_vec3 direction_at(const compass *c, int32_t index)
{
    double turns = (double)index / RING;
    double height = 0;
    if (index >= RING && c->planar) {
        const int32_t before = index >= 4 * RING ? 4 * RING : index / RING / 2 * RING + RING;
        turns = (index - before + 0.5) / before;
    } else if (index >= RING) {
        turns = fraction(index * 0.7548776662466927);
        height = 2 * fraction(index * 0.5698402909980532) - 1;
    }
    const lobi_sincos turn = lobi_sincos_of(2 * LOBI_PI * (turns > 0.5 ? turns - 1 : turns));
    const lobi_vec level = lobi_add_scaled(lobi_scale(c->side, turn.cosine), c->ahead, turn.sine);
    return lobi_round(lobi_add_scaled(lobi_scale(level, lobi_sqrt(1 - height * height)), c->axis, height));
}

static void consider(shortlist *list, lob_move move)
{
    if (move.status == LOB_OK && !list->safe) {
        list->safe = true;
        list->count = 0;
    }
    if (move.status == LOB_OK || (!list->safe && move.distance > 0)) {
        list->moves[list->count++] = move;
    }
}

static void explore(const lobi_watchlist *watchlist, const compass *c, shortlist *list)
{
    if (!lobi_is_zero(c->prefer)) {
        consider(list, lobi_escape(watchlist, lobi_round(c->prefer), false));
    }
    int32_t round_end = c->planar ? RING : 2 * RING;
    for (int32_t index = 0; index < round_end; ++index) {
        consider(list, lobi_escape(watchlist, direction_at(c, index), list->safe));
        if (index + 1 == round_end && !list->safe && round_end < (c->planar ? MOST_IN_PLANE : MOST_IN_FLIGHT)) {
            round_end *= 2;
        }
    }
}

/* The preferred way may be up to three times as long as the opposite one. */
static double move_cost(const compass *c, const lob_move *move)
{
    return (double)move->distance * (2 - lobi_dot(lobi_widen(move->direction), c->prefer));
}

static bool is_better(const compass *c, const lob_move *a, const lob_move *b)
{
    return a->until != b->until ? a->until > b->until : move_cost(c, a) < move_cost(c, b);
}

static bool is_alike(const lob_move *a, const lob_move *b)
{
    if (a->distance == 0 || b->distance == 0) {
        return a->distance == b->distance;
    }
    return lobi_dot(lobi_widen(a->direction), lobi_widen(b->direction)) > ALIKE;
}

/* Takes the best move off the list, with all that are like it. */
static lob_move take_best(const compass *c, shortlist *list)
{
    lob_move best = list->moves[0];
    for (int32_t i = 1; i < list->count; ++i) {
        best = is_better(c, &list->moves[i], &best) ? list->moves[i] : best;
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < list->count; ++i) {
        if (!is_alike(&list->moves[i], &best)) {
            list->moves[kept++] = list->moves[i];
        }
    }
    list->count = kept;
    return best;
}

/* The first hit on the agent's present course; and in `passed`, when all that would hit it have gone by its start. */
static lobi_strike strike_on_course(const lobi_watchlist *watchlist, double *passed)
{
    const lobi_runner *runner = &watchlist->runner;
    lobi_strike first = {.hit = {.status = LOB_NONE}};
    for (int32_t i = 0; i < watchlist->count; ++i) {
        const lob_projectile *threat = &watchlist->threats[i];
        const lob_hit hit = lobi_course_impact(runner, threat, runner->horizon);
        if (hit.status == LOB_OK) {
            *passed = lobi_max(*passed, lobi_gone_by(runner, threat, (double)hit.time, runner->bound));
            first = lobi_is_sooner(&hit, &first.hit) ? (lobi_strike){hit, threat} : first;
        }
    }
    return first;
}

/* Stopping is the one move if it is enough, or if the hit comes before any reaction. */
static compass shortlist_moves(const lobi_watchlist *watchlist, const lob_agility *agility,
                               const lobi_strike *on_course, shortlist *list)
{
    const bool too_soon = (double)on_course->hit.time < watchlist->runner.delay;
    const bool must_run = !too_soon && watchlist->stopped.hit.status == LOB_OK;
    const lobi_strike *strike = must_run ? &watchlist->stopped : on_course;
    const compass c = compass_for(watchlist, agility, strike);
    list->safe = !too_soon && !must_run;
    list->count = 1;
    list->moves[0] = (lob_move){list->safe ? LOB_OK : LOB_TRAPPED, lobi_round(c.side), 0, strike->hit.time};
    if (must_run && watchlist->reach > 0) {
        explore(watchlist, &c, list);
    }
    return c;
}

lob_list lob_evade(const lob_collider *self, const lob_agility *agility, const lob_projectile *threats, int32_t count,
                   float horizon, lob_move *moves, int32_t capacity)
{
    const lob_status status =
        lobi_both(lobi_check_evasion(self, agility, threats, count, horizon), lobi_check_array(moves, capacity));
    if (status < 0) {
        return lobi_no_list(status);
    }
    lobi_watchlist watchlist = {.runner = lobi_runner_of(self, agility, horizon), .threats = threats, .count = count};
    double passed = 0;
    const lobi_strike on_course = strike_on_course(&watchlist, &passed);
    if (on_course.hit.status != LOB_OK) {
        return lobi_no_list(LOB_NONE);
    }
    lobi_watch(&watchlist, agility->reach);
    shortlist list;
    const compass c = shortlist_moves(&watchlist, agility, &on_course, &list);
    lob_list offered = {list.safe ? LOB_OK : LOB_TRAPPED, 0, 0};
    for (; list.count > 0; ++offered.total) {
        lob_move move = take_best(&c, &list);
        if (offered.count < capacity) {
            move.until =
                list.safe ? lobi_saturate(lobi_max(passed, lobi_all_clear(&watchlist, move.distance))) : move.until;
            moves[offered.count++] = move;
        }
    }
    return offered;
}
