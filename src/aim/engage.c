/* lob_engage: its checks, and which shot to try when one fails. */
#include "../library.h"

#include "../motion/forces.h"
#include "clearance.h"
#include "opening.h"
#include "solve.h"

enum { MOST_OTHER_MEETINGS = 4, MOST_SLOWER_SHOTS = 72, SOONER_HALVINGS = 3, EDGE_HALVINGS = 5, PATIENT_SWEEPS = 50 };

/* The soonest arc tries flights that are this much longer each time. */
#define SLOWER 1.08

/* A slower shot differs from a very fast one only once it, or the target, has moved aside by this share of the scene.
 */
#define LEAST_USEFUL (1.0 / 64)

/* Enough to tell whether a shot is worth a closer look. */
#define ROUGH_PRECISION LOBI_TINY(13)

typedef struct engagement {
    lobi_gunner gunner;
    lobi_lookout lookout;
    bool has_world;
    lobi_lay lay;              /* the latest, from which the next starts */
    lob_solution best;         /* a shot that hits; or else the first that was blocked; or else the first of all */
    lobi_shot_opening opening; /* of the first arc tried that has no shot yet, but will */
} engagement;

static lob_status check_weapon(const lob_weapon *weapon)
{
    if (weapon == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    lob_status status = lobi_check_aim(&weapon->launcher);
    status = status < 0 ? status : lobi_check_dynamics(&weapon->dynamics, &weapon->launcher.physics);
    status = lobi_both(lobi_both(status, lobi_check_mount(&weapon->mount)),
                       lobi_both(lobi_check_limit(weapon->arrival), LOBI_CHECK_RESERVED(weapon)));
    return status < 0 || lobi_is_zero(lobi_widen(weapon->dynamics.turn)) ? status : LOB_BAD_ARGUMENT;
}

/* Why the search must stop, or LOB_OK. */
static lob_status failure_of(const engagement *e)
{
    if (e->has_world && e->lookout.probe.status != LOB_OK) {
        return e->lookout.probe.status;
    }
    const bool spent = e->gunner.ballistics.steps_left < 0 || (e->has_world && e->lookout.probe.sweeps_left < 0);
    return spent ? LOB_CUT_SHORT : LOB_OK;
}

static bool is_over(const engagement *e) { return e->best.shot.status == LOB_OK || failure_of(e) != LOB_OK; }

/* Tries the corrected lay against the world, and keeps it if it is the best so far. */
static lob_status try_lay(engagement *e)
{
    if (e->lay.status == LOB_OK && e->has_world && !lobi_is_shot_clear(&e->lookout, &e->gunner, &e->lay.trial)) {
        e->lay.status = LOB_BLOCKED;
    }
    const lob_status status = e->lay.status;
    const lob_status so_far = e->best.shot.status;
    if (so_far == LOB_NONE || status == LOB_OK ||
        (status == LOB_BLOCKED && so_far != LOB_BLOCKED && so_far != LOB_OK) ||
        (status == LOB_PAST_LIMITS && so_far == LOB_OUT_OF_REACH)) {
        e->best = lobi_solution_of(&e->gunner, &e->lay);
    }
    return status;
}

static void settle(engagement *e, const lobi_rule *rule)
{
    lobi_await_mount(&e->gunner, rule, &e->lay);
    lobi_correct_lay(&e->gunner, rule, &e->lay);
}

static lob_status attempt_flight(engagement *e, double flight)
{
    const lobi_rule rule = {.arc = LOB_ARC_TIME, .value = flight};
    e->gunner.precision = LOBI_AIM_PRECISION;
    lobi_lay_after(&e->gunner, &rule, e->lay.wait, &e->lay);
    settle(e, &rule);
    return try_lay(e);
}

static void lay_afresh(engagement *e, const lobi_rule *rule)
{
    e->lay.trial.flight = 0;
    e->gunner.lesson = e->gunner.ballistics.defect = lobi_zero();
    e->gunner.precision = LOBI_AIM_PRECISION;
    lobi_lay_after(&e->gunner, rule, rule->least_wait, &e->lay);
}

/* A ticked game cannot fire between two ticks, so turning to a lay that leaves then may lose the opening after it. */
static bool falls_between_ticks(const engagement *e, const lobi_shot_opening *opening)
{
    return e->lay.status == LOB_OK && e->lay.wait > 0 && e->gunner.weapon->dynamics.dt > 0 &&
           lobi_time_to_spare(&e->gunner.turret, &e->lay.angles, e->lay.wait, opening) < 0;
}

static lob_status attempt_afresh(engagement *e, lobi_rule rule)
{
    lay_afresh(e, &rule);
    const double yaw_now = e->lay.angles.yaw;
    const bool looks_ahead = e->gunner.turret.has_axes && rule.skip == 0;
    const lobi_shot_opening opening = looks_ahead ? lobi_first_opening(&e->gunner, &rule, &e->lay) : LOBI_NO_OPENING;
    settle(e, &rule);
    if (falls_between_ticks(e, &opening)) {
        lobi_lay_after(&e->gunner, &opening.rule, opening.rule.least_wait, &e->lay);
        settle(e, &opening.rule);
    }
    if (e->lay.status != LOB_OK && e->lay.angles.yaw != e->lay.angles.free_yaw) {
        e->lay.angles.yaw =
            yaw_now; /* which limit is nearer after the wait changes as the mount turns: it would dither */
    }
    const lob_status status = try_lay(e);
    if (status != LOB_OK && status != LOB_BLOCKED && !lobi_is_opening(&e->opening)) {
        e->opening = opening;
    }
    return status;
}

/* The arc that was asked for takes over as soon as only the mount is late for it. So it is no use turning to another
 * shot that leaves too little time to come back. */
static bool is_worth_waiting(const engagement *e)
{
    const lobi_angles angles = {.yaw = (double)e->best.yaw, .pitch = (double)e->best.pitch};
    return e->best.wait > 0 && lobi_time_to_spare(&e->gunner.turret, &angles, (double)e->best.wait, &e->opening) <
                                   (double)e->gunner.weapon->dynamics.dt;
}

/* An arc that has no shot yet has one later, and the mount turns to that. */
static void turn_to_opening(engagement *e)
{
    if (e->best.shot.status != LOB_OK) {
        e->best.yaw = lobi_saturate(e->opening.angles.yaw);
        e->best.pitch = lobi_saturate(e->opening.angles.pitch);
    } else if (is_worth_waiting(e)) {
        lay_afresh(e, &e->opening.rule);
        settle(e, &e->opening.rule);
        try_lay(e);
    }
}

/* The arc from the other end comes first: finding it is quick, and mostly there are only the two. */
static void try_other_meetings(engagement *e, lob_arc arc)
{
    attempt_afresh(e, (lobi_rule){.arc = arc == LOB_ARC_LOW ? LOB_ARC_HIGH : LOB_ARC_LOW, .in_time = true});
    for (int32_t skip = 1; skip <= MOST_OTHER_MEETINGS && !is_over(e) && e->gunner.surveyed; ++skip) {
        if (attempt_afresh(e, (lobi_rule){.arc = arc, .skip = skip, .in_time = true}) == LOB_OUT_OF_REACH) {
            break;
        }
    }
}

/* What would probably come of this time of flight. */
static lob_status glance(engagement *e, double flight)
{
    e->gunner.precision = ROUGH_PRECISION;
    const lobi_rule rule = {.arc = LOB_ARC_TIME, .value = flight};
    lobi_lay_after(&e->gunner, &rule, e->lay.wait, &e->lay);
    lobi_await_mount(&e->gunner, &rule, &e->lay);
    const bool worth_a_look = e->lay.status == LOB_OK && e->has_world;
    return worth_a_look && !lobi_looks_clear(&e->lookout, &e->gunner, &e->lay.trial) ? LOB_BLOCKED : e->lay.status;
}

/* What bars the latest lay: its status, and which limits it is past. */
typedef struct bar {
    lob_status status;
    int32_t yaw_side, pitch_side;
} bar;

static int32_t side_of(double wanted, double limited) { return (wanted > limited) - (wanted < limited); }

static bar bar_of(const engagement *e, lob_status status)
{
    const lobi_angles *a = &e->lay.angles;
    return status == LOB_PAST_LIMITS ? (bar){status, side_of(a->free_yaw, a->yaw), side_of(a->free_pitch, a->pitch)}
                                     : (bar){status, 0, 0};
}

static bool is_same_bar(bar a, bar b)
{
    return a.status == b.status && a.yaw_side == b.yaw_side && a.pitch_side == b.pitch_side;
}

/* Between two flights that are barred in different ways, there may be a few that are not. */
static void attempt_between_bars(engagement *e, lobi_window window, bar first)
{
    for (int32_t i = 0; i < EDGE_HALVINGS; ++i) {
        const double middle = 0.5 * (window.from + window.until);
        const lob_status status = glance(e, middle);
        if (status == LOB_OK) {
            attempt_flight(e, middle);
            return;
        }
        *(is_same_bar(bar_of(e, status), first) ? &window.from : &window.until) = middle;
    }
}

/* The window's end looks clear, and its start does not. Returns the flight that it tried. */
static double attempt_soonest_within(engagement *e, lobi_window window)
{
    for (int32_t i = 0; i < SOONER_HALVINGS; ++i) {
        const double middle = 0.5 * (window.from + window.until);
        *(glance(e, middle) == LOB_OK ? &window.until : &window.from) = middle;
    }
    attempt_flight(e, window.until);
    return window.until;
}

static double least_useful_flight(const engagement *e)
{
    const lobi_trial *t = &e->lay.trial;
    const double pace =
        lobi_sqrt(t->size * lobi_size(e->gunner.ballistics.launch.drift.acceleration)) + lobi_size(t->mark.velocity);
    return pace > 0 ? LEAST_USEFUL * t->size / pace : 0;
}

static void march_slower(engagement *e, lobi_window window, bar before)
{
    const double calm = lobi_calm_time(&e->gunner);
    for (int32_t i = 0; i < MOST_SLOWER_SHOTS && !is_over(e) && window.until > 0 && window.until < LOBI_FLOAT_MAX;
         ++i) {
        lob_status status = glance(e, window.until);
        if (status == LOB_BLOCKED && e->best.shot.status != LOB_BLOCKED) {
            status = attempt_flight(e, window.until); /* to hold a blocked shot */
        } else if (status == LOB_OK) {
            window.until = attempt_soonest_within(e, window);
            status = e->lay.status;
        }
        const bar now = bar_of(e, status);
        const bool was_barred = before.status == LOB_BLOCKED || before.status == LOB_PAST_LIMITS;
        if (was_barred && status != LOB_OK && status != LOB_BLOCKED && !is_same_bar(now, before)) {
            attempt_between_bars(e, window, before);
        }
        if (status == LOB_TOO_LATE || (status == LOB_OUT_OF_REACH && before.status == status && window.until > calm)) {
            break;
        }
        before = now;
        window = (lobi_window){window.until, SLOWER * window.until};
    }
}

/* If all are blocked, it looks once more between them, for a gap. */
static void try_slower_shots(engagement *e, lob_status status)
{
    const lobi_window first = {e->lay.trial.flight, lobi_max(SLOWER * e->lay.trial.flight, least_useful_flight(e))};
    const bar low = bar_of(e, status);
    march_slower(e, first, low);
    if (e->best.shot.status == LOB_BLOCKED && LOB_ENGAGE_MAX_SWEEPS - e->lookout.probe.sweeps_left < PATIENT_SWEEPS) {
        march_slower(e, (lobi_window){first.from, 0.5 * (first.from + first.until)}, low);
    }
}

LOBI_NOINLINE lob_solution engage(const lob_weapon *weapon, const lob_leg *target, int32_t count,
                                  const lob_world *world)
{
    const lob_launcher *launcher = &weapon->launcher;
    engagement e;
    lobi_prepare_gunner(weapon, target, count, &e.gunner);
    e.has_world = !lobi_is_empty_world(world);
    if (e.has_world) {
        e.lookout = lobi_lookout_of(weapon, world);
    }
    e.best.shot.status = LOB_NONE;
    e.opening = LOBI_NO_OPENING;
    const lob_arc arc = lobi_plain_arc(launcher->arc);
    const lob_status status = attempt_afresh(&e, (lobi_rule){.arc = arc, .value = (double)launcher->arc_value});
    const bool is_barred =
        status == LOB_TOO_LATE ? arc == LOB_ARC_HIGH && e.lay.angles.clamped : status != LOB_OUT_OF_REACH;
    const bool gives_way = is_barred && !is_over(&e);
    if (gives_way && launcher->arc == LOB_ARC_SOONEST && launcher->thrust == 0) {
        try_slower_shots(&e, status);
    } else if (gives_way && !lobi_chooses_speed(arc) && !lobi_is_beam(&e.gunner.ballistics.launch, arc)) {
        try_other_meetings(&e, arc);
    }
    if (lobi_is_opening(&e.opening)) {
        turn_to_opening(&e);
    }
    const lob_status failure = failure_of(&e);
    return failure == LOB_OK ? e.best : lobi_no_solution(&e.gunner, failure);
}

static bool is_one_body(const lob_leg *target, int32_t count)
{
    return count == 1 && target->delay <= 0 && (target->lifetime == 0 || target->lifetime >= LOB_FOREVER);
}

/* Whether all but the launcher is zeroed, which is quicker to see than that it is valid. */
static bool is_bare(const lob_weapon *weapon)
{
    uint32_t bits = 0;
    LOBI_UNROLL
    for (size_t offset = offsetof(lob_weapon, dynamics); offset < sizeof *weapon; offset += sizeof bits) {
        uint32_t word;
        memcpy(&word, (const char *)weapon + offset, sizeof word);
        bits |= word;
    }
    return bits == 0;
}

lob_solution lob_engage(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world)
{
    if (world == NULL && count == 1 && weapon != NULL && is_bare(weapon) && lobi_check_projectile(target) == LOB_OK &&
        is_one_body(target, count)) {
        return (lob_solution){.shot = lob_aim(&weapon->launcher, &target->body)};
    }
    const lob_status status =
        lobi_both(check_weapon(weapon),
                  lobi_both(count != 0 ? lobi_check_legs(target, count) : LOB_BAD_ARGUMENT, lobi_check_world(world)));
    if (status < 0) {
        return (lob_solution){.shot.status = status};
    }
    if (is_one_body(target, count) && lobi_is_linear(&weapon->dynamics) && lobi_lacks_axes(&weapon->mount) &&
        lobi_is_empty_world(world)) {
        return (lob_solution){.shot = lob_aim(&weapon->launcher, &target->body)};
    }
    return engage(weapon, target, count, world);
}
