/* The shot's radius is grown by all that its legs and chords may stray, so a shot that passes is surely clear. But the
 * muzzle or the target may lie right against a surface, which the grown shot would always strike. A contact with such a
 * surface is checked again, with finer chords and at the shot's own size. */
#include "line_of_fire.h"

#include "../math/geometry.h"
#include "../motion/allies.h"
#include "../motion/sweep.h"

enum { MAX_SHOT_LEGS = 48, MAX_WIDENINGS = 12, GLANCE_CHORDS = 3 };

/* Fractions of the tolerance: what the legs may use; and the sag of a second check, of one chord and of the whole
 * flight. */
#define LEG_ERROR 0.125
#define RECHECK_SAG (1.0 / 32)
#define WHOLE_RECHECK_SAG 0.25

/* A muzzle may lie a whole radius deep in a surface. Lifts double, so from this fraction five of them get it out. */
#define FIRST_LIFT (1.0 / 16)

/* A beam stands in as a shot whose flight takes this fraction of the time until it leaves, or of one unit. */
#define BEAM_FLIGHT LOBI_TINY(28)

/* A contact within this fraction of the flight's end may be the meeting itself, but for rounding. */
#define LAST_MOMENT LOBI_TINY(8)

/* The meeting point may be this fraction of the radius beyond such a contact, and the shot still touches it. */
#define ARRIVAL_DEPTH (1.0 / 32)

/* A muzzle that overlaps a solid must leave it at more than this slope, or the shot grinds on through it. */
#define LEAST_ESCAPE LOBI_TINY(10)

/* The shot that is being checked. */
typedef struct trajectory {
    lobi_line_of_fire *line;
    lobi_path path;
    lobi_window flight;
    double until; /* the end of the flight, or an earlier contact that counts as arriving */
    lobi_vec muzzle, meeting;
    double radius, arrival, skin;
    double tolerance, leg_error;
    bool grazes_level; /* somewhere, only the grown shot touches it */
} trajectory;

lobi_line_of_fire lobi_line_of_fire_in(const lob_world *world, const lob_weapon *weapon)
{
    lobi_line_of_fire line = {
        lobi_probe_of(world, LOB_SWEEP_SHOT, 0, (double)weapon->dynamics.tolerance, LOB_ENGAGE_MAX_SWEEPS),
        .solids = *world, .arrival = (double)weapon->arrival};
    line.solids.sweep = NULL;
    line.self = lobi_self_in(world, lobi_widen(weapon->launcher.position));
    return line;
}

static trajectory trajectory_of(lobi_line_of_fire *line, const lobi_solver *solver, const lobi_trial *t)
{
    const double start = solver->launch_time;
    const double end = start + lobi_max(t->flight, BEAM_FLIGHT * lobi_max(start, t->flight > 0 ? 0 : 1));
    const lobi_vec meeting = lobi_add(solver->pivot, t->target.position);
    return (trajectory){.line = line,
                        .flight = {start, end},
                        .until = end,
                        .muzzle = lobi_add(solver->pivot, lobi_muzzle(solver, t)),
                        .meeting = meeting,
                        .radius = (double)solver->weapon->launcher.radius,
                        .arrival = line->arrival,
                        .skin = lobi_skin(meeting, t->size),
                        .tolerance = lobi_tolerance(line->probe.tolerance, meeting, t->size)};
}

/* The part of one of the shot's legs that lies in a window. */
static lobi_leg leg_within(const trajectory *shot, int32_t index, lobi_window window)
{
    const lobi_leg leg = lobi_leg_of(&shot->path, index);
    const lobi_window part = {lobi_max(leg.window.from, window.from), lobi_min(leg.window.until, window.until)};
    return (lobi_leg){lobi_curve_from(&leg, part.from), part, NULL};
}

/* ---- What a contact means ---- */

static bool has_arrived(const trajectory *shot, const lobi_surface *contact)
{
    const lobi_vec rest = lobi_sub(shot->meeting, contact->point);
    const double left = shot->flight.until - contact->time;
    const double meeting_depth = -lobi_dot(lobi_add_scaled(rest, contact->velocity, -left), contact->normal);
    return lobi_length(rest) <= shot->arrival + shot->skin ||
           (left <= LAST_MOMENT * (shot->flight.until - shot->flight.from) &&
            meeting_depth <= shot->skin + shot->line->probe.standoff + ARRIVAL_DEPTH * shot->radius);
}

/* Whether the muzzle or the meeting point lies against the contact's tangent plane. */
static bool is_by_an_end(const trajectory *shot, const lobi_surface *contact)
{
    const double margin = 2 * shot->tolerance + shot->radius;
    const double depth = lobi_dot(lobi_sub(contact->point, shot->meeting), contact->normal);
    return fabs(lobi_dot(lobi_sub(contact->point, shot->muzzle), contact->normal)) <= margin ||
           (depth >= -margin && depth <= margin + shot->arrival);
}

/* A contact ends the flight: the shot has either arrived or been blocked. */
static bool blocks(trajectory *shot, const lobi_surface *contact)
{
    if (!(contact->time < LOBI_NEVER)) {
        return false;
    }
    if (has_arrived(shot, contact)) {
        shot->until = lobi_min(shot->until, contact->time);
        return false;
    }
    shot->line->blocked_at = (contact->time - shot->flight.from) / (shot->flight.until - shot->flight.from);
    shot->line->by_level = contact->owner == LOBI_LEVEL;
    shot->line->blocked_normal = contact->normal;
    return true;
}

/* ---- The ground and the solids ---- */

static lobi_surface first_solid(const trajectory *shot, const lobi_leg *leg, double radius)
{
    lobi_probe probe = lobi_probe_within(&shot->line->probe, &shot->line->solids, radius);
    return lobi_first_surface(&probe, leg);
}

static bool grinds_along(const trajectory *shot, const lob_collider *solid)
{
    const lobi_leg first = lobi_leg_of(&shot->path, 0);
    const double gap = lobi_solid_gap(solid, shot->muzzle, shot->radius, shot->flight.from);
    const double step =
        lobi_min(shot->radius / (lobi_length(first.curve.velocity) + DBL_MIN), shot->until - shot->flight.from);
    const double time = shot->flight.from + step;
    return lobi_solid_gap(solid, lobi_curve_from(&first, time).position, shot->radius, time) <
           gap + LEAST_ESCAPE * shot->radius;
}

/* A shot may leave a surface that it overlaps, but not come out of the inside. A solid that moves may be a character,
 * and must not even be grazed. */
static bool starts_in_a_solid(const trajectory *shot)
{
    const lob_world *world = shot->line->probe.world;
    const lobi_vec up = lobi_plane_normal(world->ground_normal);
    bool inside = lobi_dot(lobi_sub(lobi_widen(world->ground_point), shot->muzzle), up) > shot->tolerance + shot->skin;
    for (int32_t i = 0; i < world->solid_count && !inside; ++i) {
        const bool moves = !lobi_is_zero(lobi_widen(world->solids[i].body.velocity));
        const lob_collider *solid = &world->solids[i];
        inside = lobi_is_in_solid(solid, shot->muzzle, shot->radius - shot->skin, shot->flight.from) &&
                 (moves || lobi_is_in_solid(solid, shot->muzzle, -shot->skin, shot->flight.from) ||
                  (lobi_leg_of(&shot->path, 0).window.from == shot->flight.from && grinds_along(shot, solid)));
    }
    return inside;
}

static bool solids_block(trajectory *shot)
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
        if (contact.time < LOBI_NEVER && shot->leg_error > 0 && is_by_an_end(shot, &contact)) {
            contact = first_solid(shot, &leg, shot->radius);
        }
        if (blocks(shot, &contact)) {
            return true;
        }
    }
    return false;
}

/* ---- The game's level ---- */

static lobi_surface sweep_shot(const trajectory *shot, lobi_window window, double radius, const lobi_sweep_style *style,
                               lobi_window *chord)
{
    lobi_surface contact = LOBI_NO_SURFACE;
    lobi_set_probe(&shot->line->probe, LOB_SWEEP_SHOT, radius);
    for (int32_t i = lobi_leg_at(&shot->path, window.from); i < shot->path.count && !(contact.time < LOBI_NEVER); ++i) {
        const lobi_leg leg = leg_within(shot, i, window);
        if (leg.window.from >= window.until) {
            break;
        }
        contact = lobi_sweep_leg(&shot->line->probe, &leg, style, chord);
    }
    return contact;
}

/* The shot is lifted off a surface that it is leaving, unless it lies buried in it. */
static lobi_surface recheck_at_own_size(const trajectory *shot, lobi_window window, double sag)
{
    const lobi_sweep_style style = {lobi_max(sag * shot->tolerance, shot->skin), FIRST_LIFT * shot->radius,
                                    .max_lift = shot->radius + shot->tolerance + shot->skin};
    lobi_window chord;
    return sweep_shot(shot, window, shot->radius, &style, &chord);
}

static bool level_blocks(trajectory *shot, lobi_window window)
{
    const lobi_sweep_style style = {.sag = shot->tolerance - shot->leg_error};
    while (window.from < window.until) {
        lobi_window chord = window;
        lobi_surface contact = sweep_shot(shot, window, shot->radius + shot->tolerance, &style, &chord);
        if (!(contact.time < LOBI_NEVER)) {
            break;
        }
        if (!has_arrived(shot, &contact) && is_by_an_end(shot, &contact)) {
            contact = recheck_at_own_size(shot, chord, RECHECK_SAG);
            shot->grazes_level = shot->grazes_level || (!(contact.time < LOBI_NEVER) && chord.until < shot->until);
        }
        if (blocks(shot, &contact)) {
            return true;
        }
        window = (lobi_window){chord.until, lobi_min(window.until, shot->until)};
    }
    return false;
}

/* Casts to four sides, and each time a little ahead, so that a 2D game is never asked straight out of its plane. */
static bool is_muzzle_by_level(const trajectory *shot, lobi_vec direction)
{
    const lobi_vec side = lobi_square_to(direction);
    const lobi_vec other = lobi_cross(direction, side);
    const lobi_vec ways[] = {side, lobi_scale(side, -1), other, lobi_scale(other, -1)};
    const lobi_vec ahead = lobi_add_scaled(shot->muzzle, direction, 1.5 * shot->tolerance);
    lobi_set_probe(&shot->line->probe, LOB_SWEEP_SHOT, shot->radius);
    bool found = false;
    for (size_t i = 0; i < sizeof ways / sizeof *ways && !found; ++i) {
        lobi_vec normal;
        const lobi_vec end = lobi_add_scaled(ahead, ways[i], 2 * shot->tolerance);
        found = lobi_sweep_chord(&shot->line->probe, shot->muzzle, end, &normal) < 1;
    }
    return found;
}

/* Many casts skip a collider that they start in. If the grown shot may have started in one, sweep the shot itself. */
static bool skipped_collider_blocks(trajectory *shot, lobi_vec direction)
{
    if (!shot->grazes_level && !is_muzzle_by_level(shot, direction)) {
        return false;
    }
    const lobi_window flight = {shot->flight.from, shot->until};
    const lobi_surface contact = recheck_at_own_size(shot, flight, WHOLE_RECHECK_SAG);
    return blocks(shot, &contact);
}

/* A barrel that pokes into a wall, or through it, would put the shot where no sweep from the muzzle looks. Whatever the
 * barrel starts in is the weapon's own housing. */
static bool is_barrel_blocked(const trajectory *shot, lobi_vec breech)
{
    const lobi_vec barrel = lobi_sub(shot->muzzle, breech);
    const double length = lobi_length(barrel);
    if (length <= 4 * shot->skin) {
        return false;
    }
    const lobi_vec way = lobi_scale(barrel, 1 - 2 * shot->skin / length);
    lobi_probe solids = lobi_probe_within(&shot->line->probe, &shot->line->solids, 0);
    lobi_surface contact = lobi_cast(&solids, breech, lobi_add(breech, way), shot->flight.from, shot->flight.until);
    bool strikes = contact.time > 0 && contact.time < LOBI_NEVER;
    if (!strikes && shot->line->probe.world->sweep != NULL) {
        lobi_set_probe(&shot->line->probe, LOB_SWEEP_SHOT, 0);
        const double fraction = lobi_sweep_chord(&shot->line->probe, breech, lobi_add(breech, way), &contact.normal);
        strikes = fraction > 0 && fraction < 1;
    }
    const bool blocked = strikes && !lobi_is_leaving(way, contact.normal);
    shot->line->blocked_at = blocked ? 0 : shot->line->blocked_at;
    return blocked;
}

/* ---- The target and the allies ---- */

/* The shot needs a clear way only until it touches the target's shape. */
static void end_at_target(trajectory *shot, const lobi_solver *solver)
{
    const lob_shape *shape = &solver->weapon->target_shape;
    if (!lobi_is_point(shape)) {
        const double radius = lobi_max(shot->radius - shot->leg_error, 0);
        shot->until = lobi_min(shot->until, lobi_first_touch(&shot->path, radius, &solver->path, shape, shot->until));
    }
}

/* The blast may go off anywhere from where the shot ends to the meeting point. */
static bool allies_block(const trajectory *shot, const lobi_solver *solver)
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

/* The true flight as legs. If they do not fit, they and the shot get a wider tolerance. */
static bool fly_in_legs(trajectory *shot, lobi_ballistics *ballistics, const lobi_trial *t, lobi_leg *legs)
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

/* One leg that agrees with the approximate flight at a time. Without dynamics it is the whole flight. */
static lobi_leg leg_about(const trajectory *shot, lobi_solver *solver, const lobi_trial *t, double time,
                          lobi_window window)
{
    if (!(t->lever > LOBI_MIN_LENGTH)) {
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
    trajectory shot = trajectory_of(line, solver, trial);
    lobi_leg legs[MAX_SHOT_LEGS];
    if (solver->ballistics.model == LOBI_CURVE || !(trial->lever > LOBI_MIN_LENGTH)) {
        legs[0] = leg_about(&shot, solver, trial, shot.flight.from, shot.flight);
        shot.path = lobi_path_of(legs, 1);
    } else if (!fly_in_legs(&shot, &solver->ballistics, trial, legs)) {
        line->probe.status = LOB_CUT_SHORT;
        return false;
    }
    end_at_target(&shot, solver);
    if (solids_block(&shot) || is_barrel_blocked(&shot, lobi_add(solver->pivot, trial->pose.start))) {
        return false;
    }
    /* What blocks a shot that is higher than the last one is mostly further on, so start there. */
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
    trajectory shot = trajectory_of(line, solver, trial);
    shot.leg_error = solver->ballistics.model == LOBI_CURVE ? 0 : LEG_ERROR * shot.tolerance;
    const double gravity = lobi_length(solver->ballistics.launch.drift.acceleration) + LOBI_MIN_LENGTH;
    const double chord =
        lobi_min(lobi_sqrt(8 * (shot.tolerance - shot.leg_error) / gravity), trial->flight / GLANCE_CHORDS);
    const double blocked = shot.flight.from + line->blocked_at * trial->flight;
    lobi_window window = {lobi_max(blocked - 0.5 * chord, shot.flight.from),
                          lobi_min(blocked + (GLANCE_CHORDS - 0.5) * chord, shot.flight.until)};
    const lobi_leg leg = leg_about(&shot, solver, trial, 0.5 * (window.from + window.until), window);
    shot.path = lobi_path_of(&leg, 1);
    end_at_target(&shot, solver);
    window.until = lobi_min(window.until, shot.until);
    const bool at_muzzle =
        line->blocked_at == 0 && is_barrel_blocked(&shot, lobi_add(solver->pivot, trial->pose.start));
    if (at_muzzle || line->probe.world->sweep == NULL) {
        return !at_muzzle && !solids_block(&shot);
    }
    /* What blocked the last shot mostly blocks this one too, and then the other need not be asked. */
    return line->by_level ? !level_blocks(&shot, window) && !solids_block(&shot)
                          : !solids_block(&shot) && !level_blocks(&shot, window);
}
