/* A conservative sweep. The shot's radius is grown by the error of its legs and chords, so a shot that passes is surely
 * clear. But the muzzle or the target may lie right against a surface, which the grown shot would always strike. A
 * contact with such a surface is checked again, with finer chords and at the shot's own size. */
#include "line_of_fire.h"

#include "../motion/allies.h"
#include "../motion/sweep.h"

enum { MAX_SHOT_LEGS = 48, MAX_WIDENINGS = 12, QUICK_CHECK_CHORDS = 3 }; /* higher: more exact, but slower */

/* Fractions of the tolerance: the legs' error from the true flight, and the chords' sag when one chord or the whole
 * flight is checked again. Smaller values let more grazing shots through, but take more legs or sweeps. */
#define LEG_ERROR 0.125
#define RECHECK_SAG (1.0 / 32)
#define WHOLE_RECHECK_SAG 0.25

/* A sweep that starts in a surface is lifted off it by this many radii. Lifts double, so five clear a whole radius. */
#define FIRST_LIFT (1.0 / 16)

/* A beam is checked as a very fast shot. Its flight lasts this fraction of the launch time, or of 1 if that is more. */
#define BEAM_FLIGHT LOBI_TINY(28)

/* A contact in this last fraction of the flight may be the hit itself, reported early because of rounding. */
#define LAST_MOMENT LOBI_TINY(8)

/* Such a contact counts as arriving if the meeting point is at most this fraction of the radius behind its surface. */
#define ARRIVAL_DEPTH (1.0 / 32)

/* A shot that starts overlapping a solid must leave it at more than this slope, or it counts as blocked. */
#define MIN_ESCAPE_SLOPE LOBI_TINY(10)

/* The shot that is being checked. */
typedef struct checked_shot {
    lobi_line_of_fire *line;
    lobi_path path;
    lobi_window flight;
    double until; /* the end of the flight; checks move it back to any contact that counts as arriving */
    lobi_vec muzzle, meeting;
    double radius, arrival, skin;
    double tolerance, leg_error;
    bool grazes_level; /* somewhere the grown shot touches the level, but the shot itself does not */
} checked_shot;

lobi_line_of_fire lobi_line_of_fire_in(const lob_world *world, lobi_solver *solver, int32_t sweeps)
{
    const lob_weapon *weapon = solver->weapon;
    lobi_line_of_fire line = {lobi_probe_of(world, LOB_SWEEP_SHOT, 0, (double)weapon->dynamics.tolerance, sweeps),
                              .solids = *world, .arrival = (double)weapon->arrival};
    line.probe.steps_left = &solver->ballistics.steps_left;
    line.solids.sweep = NULL;
    line.self = lobi_find_self(world, lobi_widen(weapon->launcher.position));
    return line;
}

static checked_shot checked_shot_of(lobi_line_of_fire *line, const lobi_solver *solver, const lobi_trial *t)
{
    const double start = solver->launch_time;
    const double end = start + lobi_max(t->flight, BEAM_FLIGHT * lobi_max(start, t->flight > 0 ? 0 : 1));
    const lobi_vec meeting = lobi_add(solver->pivot, t->target.position);
    return (checked_shot){.line = line,
                          .flight = {start, end},
                          .until = end,
                          .muzzle = lobi_add(solver->pivot, lobi_muzzle(solver, t)),
                          .meeting = meeting,
                          .radius = (double)solver->weapon->launcher.radius,
                          .arrival = line->arrival,
                          .skin = lobi_skin(meeting, t->size),
                          .tolerance = lobi_tolerance(line->probe.tolerance, meeting, t->size)};
}

static lobi_leg leg_within(const checked_shot *shot, int32_t index, lobi_window window)
{
    const lobi_leg leg = lobi_leg_of(&shot->path, index);
    const lobi_window part = {lobi_max(leg.window.from, window.from), lobi_min(leg.window.until, window.until)};
    return (lobi_leg){lobi_curve_from(&leg, part.from), part, NULL};
}

/* ---- What a contact means ---- */

/* Whether a contact is within `arrival` of the meeting point, or is the meeting itself but for rounding. */
static bool has_arrived(const checked_shot *shot, const lobi_surface *contact)
{
    const lobi_vec to_meeting = lobi_sub(shot->meeting, contact->point);
    const double time_left = shot->flight.until - contact->time;
    const double meeting_depth = -lobi_dot(lobi_add_scaled(to_meeting, contact->velocity, -time_left), contact->normal);
    return lobi_length(to_meeting) <= shot->arrival + shot->skin ||
           (time_left <= LAST_MOMENT * (shot->flight.until - shot->flight.from) &&
            meeting_depth <= shot->skin + shot->line->probe.standoff + ARRIVAL_DEPTH * shot->radius);
}

/* Whether the muzzle or the meeting point lies against the contact's tangent plane. */
static bool is_near_either_end(const checked_shot *shot, const lobi_surface *contact)
{
    const double margin = 2 * shot->tolerance + shot->radius;
    const double depth = lobi_dot(lobi_sub(contact->point, shot->meeting), contact->normal);
    return fabs(lobi_dot(lobi_sub(contact->point, shot->muzzle), contact->normal)) <= margin ||
           (depth >= -margin && depth <= margin + shot->arrival);
}

/* Whether a contact blocks the shot; if so, it records where. A contact that counts as arriving shortens the shot. */
static bool contact_blocks_shot(checked_shot *shot, const lobi_surface *contact)
{
    if (!(contact->time < LOBI_NEVER)) {
        return false;
    }
    if (has_arrived(shot, contact)) {
        shot->until = lobi_min(shot->until, contact->time);
        return false;
    }
    shot->line->blocked_at = (contact->time - shot->flight.from) / (shot->flight.until - shot->flight.from);
    shot->line->blocked_by_level = contact->owner == LOBI_LEVEL;
    shot->line->blocked_normal = contact->normal;
    return true;
}

/* ---- The ground and the solids ---- */

static lobi_surface first_solid(const checked_shot *shot, const lobi_leg *leg, double radius)
{
    lobi_probe probe = lobi_probe_for_world(&shot->line->probe, &shot->line->solids, radius);
    return lobi_first_surface(&probe, leg);
}

/* Whether a shot that starts overlapping a solid fails to move away from it, over the first radius of its flight. */
static bool fails_to_leave_solid(const checked_shot *shot, const lob_collider *solid)
{
    const lobi_leg first = lobi_leg_of(&shot->path, 0);
    const double gap = lobi_solid_gap(solid, shot->muzzle, shot->radius, shot->flight.from);
    const double step =
        lobi_min(shot->radius / (lobi_length(first.curve.velocity) + DBL_MIN), shot->until - shot->flight.from);
    const double time = shot->flight.from + step;
    return lobi_solid_gap(solid, lobi_curve_from(&first, time).position, shot->radius, time) <
           gap + MIN_ESCAPE_SLOPE * shot->radius;
}

/* A shot may leave a surface that it overlaps, but its centre must not start inside. A solid that moves may be a
 * character, so the shot must not overlap that at all. */
static bool starts_in_a_solid(const checked_shot *shot)
{
    const lob_world *world = shot->line->probe.world;
    const lobi_vec up = lobi_plane_normal(world->ground_normal);
    bool inside = lobi_dot(lobi_sub(lobi_widen(world->ground_point), shot->muzzle), up) > shot->tolerance + shot->skin;
    for (int32_t i = 0; i < world->solid_count && !inside; ++i) {
        const bool moves = !lobi_is_zero(lobi_widen(world->solids[i].body.velocity));
        const lob_collider *solid = &world->solids[i];
        inside = lobi_is_in_solid(solid, shot->muzzle, shot->radius - shot->skin, shot->flight.from) &&
                 (moves || lobi_is_in_solid(solid, shot->muzzle, -shot->skin, shot->flight.from) ||
                  (lobi_leg_of(&shot->path, 0).window.from == shot->flight.from && fails_to_leave_solid(shot, solid)));
    }
    return inside;
}

static bool solids_block(checked_shot *shot)
{
    if (starts_in_a_solid(shot)) {
        shot->line->blocked_at = 0;
        return true;
    }
    for (int32_t i = 0; i < shot->path.count; ++i) {
        const lobi_leg leg = leg_within(shot, i, (lobi_window){0, shot->until});
        if (leg.window.from > leg.window.until) {
            break;
        }
        lobi_surface contact = first_solid(shot, &leg, shot->radius + shot->leg_error);
        if (contact.time < LOBI_NEVER && shot->leg_error > 0 && is_near_either_end(shot, &contact)) {
            contact = first_solid(shot, &leg, shot->radius);
        }
        if (contact_blocks_shot(shot, &contact)) {
            return true;
        }
    }
    return false;
}

/* ---- The game's level ---- */

/* Returns the shot's first contact with the level in a window. `chord` gets the times of the chord that hit. */
static lobi_surface sweep_shot(const checked_shot *shot, lobi_window window, double radius,
                               const lobi_sweep_style *style, lobi_window *chord)
{
    lobi_surface contact = LOBI_NO_SURFACE;
    lobi_set_probe(&shot->line->probe, LOB_SWEEP_SHOT, radius);
    for (int32_t i = lobi_leg_index_at(&shot->path, window.from); i < shot->path.count && !(contact.time < LOBI_NEVER);
         ++i) {
        const lobi_leg leg = leg_within(shot, i, window);
        if (leg.window.from >= window.until) {
            break;
        }
        contact = lobi_sweep_leg(&shot->line->probe, &leg, style, chord);
    }
    return contact;
}

/* Sweeps the shot at its true radius. It is lifted off any surface that it is leaving, unless its centre is inside. */
static lobi_surface recheck_at_own_size(const checked_shot *shot, lobi_window window, double sag)
{
    const lobi_sweep_style style = {lobi_max(sag * shot->tolerance, shot->skin), FIRST_LIFT * shot->radius,
                                    .max_lift = shot->radius + shot->tolerance + shot->skin};
    lobi_window chord;
    return sweep_shot(shot, window, shot->radius, &style, &chord);
}

static bool level_blocks(checked_shot *shot, lobi_window window)
{
    const lobi_sweep_style style = {.sag = shot->tolerance - shot->leg_error};
    while (window.from < window.until) {
        lobi_window chord = window;
        lobi_surface contact = sweep_shot(shot, window, shot->radius + shot->tolerance, &style, &chord);
        if (!(contact.time < LOBI_NEVER)) {
            break;
        }
        if (!has_arrived(shot, &contact) && is_near_either_end(shot, &contact)) {
            contact = recheck_at_own_size(shot, chord, RECHECK_SAG);
            shot->grazes_level = shot->grazes_level || (!(contact.time < LOBI_NEVER) && chord.until < shot->until);
        }
        if (contact_blocks_shot(shot, &contact)) {
            return true;
        }
        window = (lobi_window){chord.until, lobi_min(window.until, shot->until)};
    }
    return false;
}

/* Whether the level is just beside the muzzle. The casts tilt forwards, so that none is normal to a 2D game's plane. */
static bool is_muzzle_near_level(const checked_shot *shot, lobi_vec direction)
{
    const lobi_vec side = lobi_perpendicular(direction);
    const lobi_vec other = lobi_cross(direction, side);
    const lobi_vec sides[] = {side, lobi_scale(side, -1), other, lobi_scale(other, -1)};
    const lobi_vec ahead = lobi_add_scaled(shot->muzzle, direction, 1.5 * shot->tolerance);
    lobi_set_probe(&shot->line->probe, LOB_SWEEP_SHOT, shot->radius);
    bool found = false;
    for (size_t i = 0; i < sizeof sides / sizeof *sides && !found; ++i) {
        lobi_vec normal;
        const lobi_vec end = lobi_add_scaled(ahead, sides[i], 2 * shot->tolerance);
        found = lobi_sweep_chord(&shot->line->probe, shot->muzzle, end, &normal) < 1;
    }
    return found;
}

/* Many engines' casts ignore a collider that they start in. If the grown shot may have started in one, this sweeps the
 * whole flight again at the true radius. */
static bool skipped_collider_blocks(checked_shot *shot, lobi_vec direction)
{
    if (!shot->grazes_level && !is_muzzle_near_level(shot, direction)) {
        return false;
    }
    const lobi_window flight = {shot->flight.from, shot->until};
    const lobi_surface contact = recheck_at_own_size(shot, flight, WHOLE_RECHECK_SAG);
    return contact_blocks_shot(shot, &contact);
}

/* Whether the barrel pokes through a wall, which sweeps from the muzzle would miss. A collider that contains the breech
 * is taken to be the gun's own housing, and ignored. */
static bool is_barrel_blocked(const checked_shot *shot, lobi_vec breech)
{
    const lobi_vec barrel = lobi_sub(shot->muzzle, breech);
    const double length = lobi_length(barrel);
    if (length <= 4 * shot->skin) {
        return false;
    }
    const lobi_vec cast = lobi_scale(barrel, 1 - 2 * shot->skin / length);
    lobi_probe solids = lobi_probe_for_world(&shot->line->probe, &shot->line->solids, 0);
    lobi_surface contact = lobi_cast(&solids, breech, lobi_add(breech, cast), shot->flight.from, shot->flight.until);
    bool strikes = contact.time > 0 && contact.time < LOBI_NEVER;
    if (!strikes && shot->line->probe.world->sweep != NULL) {
        lobi_set_probe(&shot->line->probe, LOB_SWEEP_SHOT, 0);
        const double fraction = lobi_sweep_chord(&shot->line->probe, breech, lobi_add(breech, cast), &contact.normal);
        strikes = fraction > 0 && fraction < 1;
    }
    const bool blocked = strikes && !lobi_is_leaving(cast, contact.normal);
    shot->line->blocked_at = blocked ? 0 : shot->line->blocked_at;
    return blocked;
}

/* ---- The target and the allies ---- */

/* Ends the shot where it first touches the target's shape, since it needs a clear path only that far. */
static void end_at_target(checked_shot *shot, const lobi_solver *solver)
{
    const lob_shape *shape = &solver->weapon->target_shape;
    if (!lobi_is_point(shape)) {
        const double radius = lobi_max(shot->radius - shot->leg_error, 0);
        shot->until = lobi_min(shot->until, lobi_first_touch(&shot->path, radius, &solver->path, shape, shot->until));
    }
}

/* Whether the shot or its blast touches an ally. The blast may go off anywhere from the shot's end to the meeting. */
static bool allies_block(const checked_shot *shot, const lobi_solver *solver)
{
    const lobi_window end = {shot->until, shot->flight.until};
    if (shot->line->probe.world->ally_count == 0 && shot->line->self == NULL) {
        return false;
    }
    const lobi_vec start = end.from < end.until ? lobi_position_at(&shot->path, end.from) : shot->meeting;
    const lobi_vec velocity = lobi_scale(lobi_sub(shot->meeting, start), 1 / (end.until - end.from + DBL_MIN));
    const double slop = shot->leg_error + shot->skin;
    const float blast = solver->weapon->launcher.blast;
    const lobi_danger danger = {&shot->path,
                                shot->radius + slop,
                                shot->until,
                                lobi_straight_leg(start, velocity, end.from, end.until),
                                blast > 0 ? (double)blast + slop : 0,
                                NULL};
    return lobi_harms_an_ally(&shot->line->probe, shot->line->self, &danger);
}

/* ---- The shot's path ---- */

/* Sets the shot's path to the true flight, widening the tolerance until the legs fit. Returns whether they do. */
static bool fly_in_legs(checked_shot *shot, lobi_ballistics *ballistics, const lobi_trial *t, lobi_leg *legs)
{
    const lobi_state start = {shot->flight.from, shot->muzzle, .travelled = shot->radius};
    for (int32_t i = 0; i < MAX_WIDENINGS && ballistics->steps_left >= 0; ++i, shot->tolerance *= 4) {
        shot->leg_error = LEG_ERROR * shot->tolerance;
        const lobi_leg_request request = {t->pose.direction, t->speed, shot->flight.until, shot->leg_error,
                                          MAX_SHOT_LEGS};
        shot->path = lobi_path_of(legs, lobi_fly_in_legs(ballistics, start, &request, legs));
        if (shot->path.count > 0) {
            return true;
        }
    }
    return false;
}

/* Returns a leg over `window` that matches the approximate flight at `time`. Without dynamics, the leg is exact. */
static lobi_leg fit_shot_leg(const checked_shot *shot, lobi_solver *solver, const lobi_trial *t, double time,
                             lobi_window window)
{
    if (!lobi_has_flight(t)) {
        const lobi_window flight = shot->flight;
        const lobi_vec velocity = lobi_scale(lobi_sub(shot->meeting, shot->muzzle), 1 / (flight.until - flight.from));
        return lobi_straight_leg(shot->muzzle, velocity, flight.from, flight.until);
    }
    lobi_ballistics *ballistics = &solver->ballistics;
    const double flown = lobi_max(time - shot->flight.from, LOBI_SKIN * t->flight);
    const lobi_flight_end flight = lobi_fly(ballistics, t->pose.direction, t->speed, flown);
    const double drag = ballistics->model == LOBI_CURVE ? ballistics->launch.drift.drag : 0;
    const lobi_vec bend = lobi_shot_acceleration(ballistics, t->pose.direction, flown, &flight);
    const lobi_curve there = {lobi_add_scaled(lobi_add(shot->muzzle, flight.position), t->miss, flown / t->flight),
                              flight.velocity, lobi_add_scaled(bend, flight.velocity, drag), drag};
    return (lobi_leg){lobi_curve_after(&there, window.from - shot->flight.from - flown), window, NULL};
}

bool lobi_is_shot_clear(lobi_line_of_fire *line, lobi_solver *solver, const lobi_trial *trial)
{
    checked_shot shot = checked_shot_of(line, solver, trial);
    lobi_leg legs[MAX_SHOT_LEGS];
    if (solver->ballistics.model == LOBI_CURVE || !lobi_has_flight(trial)) {
        legs[0] = fit_shot_leg(&shot, solver, trial, shot.flight.from, shot.flight);
        shot.path = lobi_path_of(legs, 1);
    } else if (!fly_in_legs(&shot, &solver->ballistics, trial, legs)) {
        line->probe.status = LOB_CUT_SHORT;
        return false;
    }
    end_at_target(&shot, solver);
    if (solids_block(&shot) || is_barrel_blocked(&shot, lobi_add(solver->pivot, trial->pose.start))) {
        return false;
    }
    /* Each attempt is usually higher than the last, and is blocked further on. So sweep from the last block first. */
    const double split =
        lobi_min(shot.flight.from + line->blocked_at * (shot.flight.until - shot.flight.from), shot.until);
    const bool is_stopped = line->probe.world->sweep != NULL &&
                            (level_blocks(&shot, (lobi_window){split, shot.until}) ||
                             level_blocks(&shot, (lobi_window){shot.flight.from, lobi_min(split, shot.until)}) ||
                             skipped_collider_blocks(&shot, trial->pose.direction));
    return !is_stopped && !allies_block(&shot, solver);
}

bool lobi_looks_clear(lobi_line_of_fire *line, lobi_solver *solver, const lobi_trial *trial)
{
    checked_shot shot = checked_shot_of(line, solver, trial);
    shot.leg_error = solver->ballistics.model == LOBI_CURVE ? 0 : LEG_ERROR * shot.tolerance;
    const double gravity = lobi_length(solver->ballistics.launch.drift.acceleration) + LOBI_MIN_LENGTH;
    const double chord =
        lobi_min(lobi_sqrt(8 * (shot.tolerance - shot.leg_error) / gravity), trial->flight / QUICK_CHECK_CHORDS);
    const double blocked = shot.flight.from + line->blocked_at * trial->flight;
    lobi_window window = {lobi_max(blocked - 0.5 * chord, shot.flight.from),
                          lobi_min(blocked + (QUICK_CHECK_CHORDS - 0.5) * chord, shot.flight.until)};
    const lobi_leg leg = fit_shot_leg(&shot, solver, trial, 0.5 * (window.from + window.until), window);
    shot.path = lobi_path_of(&leg, 1);
    end_at_target(&shot, solver);
    window.until = lobi_min(window.until, shot.until);
    const bool at_muzzle =
        line->blocked_at == 0 && is_barrel_blocked(&shot, lobi_add(solver->pivot, trial->pose.start));
    if (at_muzzle || line->probe.world->sweep == NULL) {
        return !at_muzzle && !solids_block(&shot);
    }
    /* What blocked the last shot usually blocks this one too, so check that first. */
    return line->blocked_by_level ? !level_blocks(&shot, window) && !solids_block(&shot)
                                  : !solids_block(&shot) && !level_blocks(&shot, window);
}
