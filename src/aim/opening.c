/* Between two prospects the wanted angles lie near a straight line, and each limit and rate is a half-plane in angle
 * and time. Clipping the line against those, with room for its sag, steps towards an opening without passing one. */
#include "opening.h"

#include "slew.h"

enum { MOST_PROSPECTS = 96, MOST_EDGE_ROUNDS = 4, LOOK_AHEAD_STEPS = 8192 };

/* Without ticks, or with more than these, the horizon is cut into this many. Halving them all fits MOST_PENDING. */
enum { MOST_TICKS_AHEAD = 1 << 14, MOST_PENDING = 16 };

/* In radians: the swing that a stride is made for. One that turns out twice as long is halved. */
#define STRIDE_SWING 0.375

/* In radians: more than a true flight changes the model's angles by, even in thick air. */
#define MOST_MODEL_ERROR 0.125

/* It looks a little further than the mount's longest turn, so as to start that in time. */
#define FORESIGHT 1.125

/* The shot that leaves after some ticks. */
typedef struct prospect {
    int32_t tick;
    lobi_angles angles;
    lob_status status;
    bool met, fires; /* whether a free mount could fire it, and this one */
    double lack;     /* if it is not met: of range or lifetime, as a share */
    double lateness; /* the mount's */
    lobi_vec bearing_rate;
} prospect;

typedef struct lookahead {
    lobi_gunner *gunner;
    const lobi_rule *rule;
    lobi_lay *lay; /* the latest prospect's */
    double dt, spin;
    int32_t last_tick, latest, prospects;
} lookahead;

/* LOBI_NEVER if there is no telling. */
static double lack_of(const lobi_gunner *gunner, const lobi_lay *lay)
{
    const lobi_trial *t = &lay->trial;
    if (t->mark.exists && lay->status == LOB_TOO_LATE) {
        return 1 - (double)gunner->weapon->launcher.lifetime / t->flight;
    }
    return t->mark.exists && t->shortfall > 0 ? t->shortfall / (t->size + LOBI_LEAST_LENGTH) : LOBI_NEVER;
}

static prospect prospect_of(const lookahead *l, int32_t tick)
{
    const lobi_lay *lay = l->lay;
    const lobi_slew slew = lobi_slew_of(l->gunner, &lay->angles);
    const double lateness = lobi_lateness(&slew);
    const bool met = lay->status == LOB_OK || lay->status == LOB_PAST_LIMITS;
    return (prospect){tick,
                      lay->angles,
                      lay->status,
                      met,
                      lay->status == LOB_OK && lateness <= 0,
                      met ? 0 : lack_of(l->gunner, lay),
                      lateness,
                      lobi_bearing_rate(l->gunner, &lay->trial.mark)};
}

static prospect prospect_at(lookahead *l, int32_t tick)
{
    ++l->prospects;
    l->latest = tick;
    lobi_lay_after(l->gunner, l->rule, tick * l->dt, l->lay);
    return prospect_of(l, tick);
}

/* Of a line from 0 to 1, keeps the part on which an excess, less the room that grows along it, is not positive. */
static void clip(double first, double last, double room, lobi_window *part)
{
    const double end = last - room;
    if (first > 0) {
        part->from = lobi_max(part->from, end > 0 ? LOBI_NEVER : first / (first - end));
    } else if (end > 0) {
        part->until = lobi_min(part->until, first / (first - end));
    }
}

static void clip_to_axis(const lobi_mount_axis *axis, lobi_window time, double first, double last, double room,
                         lobi_window *part)
{
    clip(axis->least - first, axis->least - last, room, part);
    clip(first - axis->most, last - axis->most, room, part);
    for (int32_t side = -1; side <= 1 && axis->rate < LOBI_NEVER; side += 2) {
        clip(side * (first - axis->now) - axis->rate * time.from, side * (last - axis->now) - axis->rate * time.until,
             room, part);
    }
}

/* The share of the way from one prospect to the next before which the mount cannot bear, or LOBI_NEVER. */
static double first_bearing(const lookahead *l, const prospect *a, const prospect *b, double room)
{
    const lobi_turret *turret = &l->gunner->turret;
    const double delay = l->gunner->ballistics.launch.delay;
    const lobi_window time = {delay + a->tick * l->dt, delay + b->tick * l->dt};
    const double swing = lobi_wrap_angle(b->angles.free_yaw - a->angles.free_yaw);
    lobi_window pitched = {0, 1};
    clip_to_axis(&turret->pitch, time, a->angles.free_pitch, b->angles.free_pitch, room, &pitched);
    double first = LOBI_NEVER;
    for (int32_t turns = -1; turns <= 1; ++turns) {
        const double yaw = a->angles.free_yaw + 2 * LOBI_PI * turns;
        lobi_window part = pitched;
        clip_to_axis(&turret->yaw, time, yaw, yaw + swing, room, &part);
        first = part.from <= part.until ? lobi_min(first, part.from) : first;
    }
    return first;
}

/* Near the zenith, a small change of pitch goes with a sharp bend in the yaw. */
static double swing_between(const lobi_angles *a, const lobi_angles *b)
{
    const double to_zenith = fabs(0.5 * LOBI_PI - lobi_max(fabs(a->free_pitch), fabs(b->free_pitch)));
    return lobi_max(fabs(lobi_wrap_angle(b->free_yaw - a->free_yaw)),
                    fabs(b->free_pitch - a->free_pitch) / lobi_clamp(to_zenith, LOBI_FLOAT_SLACK, 1));
}

enum { LOOK_CLOSER = -1 };

/* The first tick after `a` that may be an opening, up to b's; or LOOK_CLOSER if the two are too unlike to tell. */
static int32_t next_tick(const lookahead *l, const prospect *a, const prospect *b)
{
    const int32_t ticks = b->tick - a->tick;
    if (ticks == 1) {
        return b->tick;
    }
    const double time = ticks * l->dt;
    const double passed = time * lobi_sqrt(lobi_max(lobi_square(a->bearing_rate), lobi_square(b->bearing_rate)));
    const double swerved = 0.5 * time * lobi_length(lobi_sub(b->bearing_rate, a->bearing_rate));
    /* A line that swings through s radians sags by less than s^2 / 4, in angle and as a share of its distance. Room
     * that grows to four times that covers it. A target that swerves sags by more. */
    if (!a->met && a->status == b->status && lobi_min(a->lack, b->lack) > passed * passed + swerved) {
        return b->tick;
    }
    const double swing = lobi_max(swing_between(&a->angles, &b->angles), passed + time * l->spin);
    if (!(swing <= 2 * STRIDE_SWING)) {
        return LOOK_CLOSER;
    }
    /* At the edge of range the pitch goes with a square root, and may sag by its whole swing. */
    const bool smooth = a->met && b->met;
    const double share = first_bearing(l, a, b, (smooth ? swing * swing : 4 * swing) + swerved);
    if (!(share < 1)) {
        return b->tick;
    }
    return smooth ? a->tick + 1 + (int32_t)(share * ticks) : LOOK_CLOSER;
}

/* Where only the mount is late, a stride ends a little after it would arrive, but does not creep. */
static int32_t stride_end(const lookahead *l, const prospect *a)
{
    const double pace = lobi_length(a->bearing_rate) + (a->met ? l->spin : 0);
    double time = STRIDE_SWING / (pace + DBL_MIN);
    if (a->met && !a->angles.clamped) {
        time = lobi_min(time, lobi_max(1.5 * a->lateness, time / 16));
    }
    const double ticks = time / l->dt;
    return ticks < l->last_tick - a->tick ? a->tick + 1 + (int32_t)ticks : l->last_tick;
}

/* For the latest prospect. One round will do, but at the edge of range it may overshoot. */
static prospect corrected(lookahead *l)
{
    bool settled = false;
    for (int32_t i = 0; i < MOST_EDGE_ROUNDS && !settled && lobi_correct_model(l->gunner, l->rule, l->lay); ++i) {
        settled = prospect_at(l, l->latest).status != LOB_OUT_OF_REACH;
    }
    return prospect_of(l, l->latest);
}

/* An opening by a hair may be the model's error, and waiting for it may lose the next. */
static prospect confirmed(lookahead *l, prospect s)
{
    if (s.fires && l->latest != s.tick) {
        s = prospect_at(l, s.tick);
    }
    return s.fires ? corrected(l) : s;
}

/* If the model's error hid an opening right now, the mount would for ever turn to the next tick's. */
static prospect first_prospect(lookahead *l)
{
    const lobi_turret *turret = &l->gunner->turret;
    const lobi_angles *angles = &l->lay->angles;
    const double time = lobi_time_to_slew(turret, fabs(angles->free_yaw - turret->yaw.now) - MOST_MODEL_ERROR,
                                          fabs(angles->free_pitch - turret->pitch.now) - MOST_MODEL_ERROR);
    return time <= l->gunner->launch_time ? corrected(l) : prospect_of(l, 0);
}

static prospect first_that_fires(lookahead *l, prospect now)
{
    const int32_t enough = l->gunner->ballistics.steps_left - LOOK_AHEAD_STEPS;
    prospect pending[MOST_PENDING]; /* later than `now`, the nearest last */
    int32_t count = 0;
    while (!now.fires && now.tick < l->last_tick && l->prospects < MOST_PROSPECTS &&
           l->gunner->ballistics.steps_left > enough) {
        if (count == 0) {
            pending[count++] = prospect_at(l, stride_end(l, &now));
        }
        const prospect *next = &pending[count - 1];
        const int32_t tick = next_tick(l, &now, next);
        if (tick == LOOK_CLOSER) {
            pending[count++] = prospect_at(l, (now.tick + next->tick) / 2);
        } else {
            now = confirmed(l, tick < next->tick ? prospect_at(l, tick) : pending[--count]);
        }
    }
    return now;
}

static double widest_turn(const lobi_mount_axis *axis)
{
    return axis->most < LOBI_NEVER ? lobi_min(axis->most - axis->least, 2 * LOBI_PI) : LOBI_PI;
}

lobi_shot_opening lobi_first_opening(lobi_gunner *gunner, const lobi_rule *rule, lobi_lay *lay)
{
    const lobi_turret *turret = &gunner->turret;
    const double horizon =
        FORESIGHT * lobi_time_to_slew(turret, widest_turn(&turret->yaw), widest_turn(&turret->pitch));
    if (horizon == 0) {
        return LOBI_NO_OPENING;
    }
    lookahead l = {gunner, rule, lay, .dt = lobi_max((double)gunner->weapon->dynamics.dt, horizon / MOST_TICKS_AHEAD),
                   .spin = lobi_length(lobi_widen(turret->mount->spin))};
    l.last_tick = 1 + (int32_t)(horizon / l.dt);
    const prospect now = first_prospect(&l);
    const lobi_lay at_once = *lay;
    const lobi_vec defect = gunner->ballistics.defect;
    const bool surveyed = gunner->surveyed;
    const prospect first = first_that_fires(&l, now);
    gunner->surveyed = surveyed;
    if (!first.fires) {
        gunner->ballistics.defect = defect;
        lobi_restore_lay(gunner, &at_once, lay);
        return LOBI_NO_OPENING;
    }
    lobi_shot_opening opening = {*rule, first.angles};
    opening.rule.least_wait = lay->wait;
    return opening;
}

double lobi_time_to_spare(const lobi_turret *turret, const lobi_angles *angles, double wait,
                          const lobi_shot_opening *opening)
{
    const double yaw = fabs(opening->angles.yaw - angles->yaw);
    const double pitch = fabs(opening->angles.pitch - angles->pitch);
    return opening->rule.least_wait - wait - lobi_time_to_slew(turret, yaw, pitch);
}
