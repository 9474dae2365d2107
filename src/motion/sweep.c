/* Sweeps a leg chord by chord. A chord that hits is subdivided until the contact is within the tolerance. */
#include "sweep.h"

enum {
    MAX_LIFTS = 24,        /* lifts double, so this many reach from a float's rounding to the size of the scene */
    CHORD_PARTS = 4,       /* a chord that hits is split into this many, which divides its sag by 16 */
    MAX_STANDOFF_TRIES = 3 /* bounds the sweeps wasted on a game whose standoff cannot be measured */
};

/* A shot's sweep overshoots its chord by the greater of these fractions of the chord and of the radius, so that a
 * surface just beyond the end is found before the next chord starts too near to see it. */
#define OVERSHOOT_BY_LENGTH (1.0 / 16)
#define OVERSHOOT_BY_RADIUS 0.5

/* An endless straight leg is swept in chords that grow by this factor, so that a near wall gets a short one. */
#define CHORD_GROWTH 64

/* An exact sweep subdivides a hit until the sag is below this fraction of the tolerance. Less costs more sweeps. */
#define FINE_SAG (1.0 / 200)

static lob_status check_sweep_answer(lob_sweep_kind kind, float fraction, lob_vec3 normal)
{
    if (!lobi_finite(fraction)) {
        return LOB_NOT_FINITE;
    }
    if (fraction < 0 || fraction > 1) {
        return LOB_BAD_ARGUMENT;
    }
    if (fraction == 1 || kind != LOB_SWEEP_SHOT) {
        return LOB_OK;
    }
    return fraction > 0 ? lobi_check_direction(normal) : lobi_check_finite(&normal, sizeof normal);
}

double lobi_sweep_chord(lobi_probe *probe, lobi_vec from, lobi_vec to, lobi_vec *normal)
{
    LOBI_ASSERT(probe->world->sweep != NULL);
    const lob_sweep sweep = {probe->kind, lobi_to_vec3(from), lobi_to_vec3(to), lobi_saturate(probe->radius)};
    if (probe->status != LOB_OK || lobi_is_zero(lobi_sub(lobi_widen(sweep.to), lobi_widen(sweep.from)))) {
        return 1;
    }
    lobi_charge(probe, LOBI_CHORD_COST);
    if (probe->sweeps_left-- <= 0 || lobi_is_out_of_steps(probe)) {
        probe->status = LOB_CUT_SHORT;
        return 1;
    }
    lob_vec3 answer = {0, 0, 0};
    const float fraction = probe->world->sweep(probe->world->context, &sweep, &answer);
    probe->status = check_sweep_answer(probe->kind, fraction, answer);
    if (probe->status != LOB_OK || fraction == 1) {
        return 1;
    }
    probe->lacks_normal = lobi_check_direction(answer) != LOB_OK;
    const lobi_vec given = probe->lacks_normal ? lobi_sub(from, to) : lobi_widen(answer);
    *normal = lobi_unit_or(lobi_perp_part(given, lobi_plane_normal(probe->world->plane_normal)), lobi_unit(given));
    return (double)fraction;
}

/* Box2D's casts stop anywhere in a thin band round a surface, and miss the surface if they start in that band. To
 * measure it, cast through the contact, doubling the length until it hits. That cast spans at least half the band. */
void lobi_measure_standoff(lobi_probe *probe, lobi_vec point, lobi_vec normal, double limit)
{
    if (probe->standoff > 0 || probe->standoff_tries++ >= MAX_STANDOFF_TRIES) {
        return;
    }
    double reach = 2 * lobi_skin(point, probe->travelled) + (double)FLT_MIN;
    for (int32_t i = 0; i < MAX_LIFTS && reach <= limit; ++i, reach *= 2) {
        lobi_vec found;
        const double fraction = lobi_sweep_chord(probe, lobi_add_scaled(point, normal, reach),
                                                 lobi_add_scaled(point, normal, -reach), &found);
        if (fraction > 0 && fraction < 1) {
            probe->standoff = i > 0 ? 3 * reach : reach;
            return;
        }
    }
}

/* The progress of a sweep along one leg. Only the casts are lifted off surfaces, never the ball's own path. */
typedef struct sweeper {
    lobi_probe *probe;
    const lobi_leg *leg;
    const lobi_sweep_style *style;
    double time;
    lobi_curve here;        /* the leg from `time` on */
    lobi_vec lift;          /* moves every chord off the surfaces that the ball slides along */
    lobi_vec start_offset;  /* moves only the start of the next chord */
    lobi_vec extra_lift;    /* more lift, for a sunken ball or a game whose shapes have a margin */
    double extra_step;      /* the last increase of `extra_lift`; the next is twice as much */
    double part, part_ends; /* while subdividing: the duration of a part, and when to stop */
} sweeper;

static sweeper start_sweeping(lobi_probe *probe, const lobi_leg *leg, const lobi_sweep_style *style)
{
    sweeper s = {probe, leg, style, leg->window.from, leg->curve, .part_ends = -1};
    probe->swept_until = s.time;
    const double skin = lobi_skin(leg->curve.position, probe->travelled);
    for (int32_t i = 0; i < probe->touching_count; ++i) {
        const lobi_surface *surface = &probe->touching[i];
        if (surface->supports || surface->glides) {
            s.lift = lobi_add_scaled(s.lift, surface->normal, lobi_support_lift(probe, leg->curve.position));
        } else {
            s.start_offset = lobi_add_scaled(s.start_offset, surface->normal, skin);
        }
    }
    return s;
}

static double sweep_tolerance(const sweeper *s)
{
    const double travelled = s->probe->travelled + lobi_length(lobi_sub(s->here.position, s->leg->curve.position));
    return lobi_tolerance(s->probe->tolerance, s->here.position, travelled);
}

/* Returns the duration of the longest chord with at most this sag. Over a time h, a parabola with acceleration `bend`
 * sags by bend h^2 / 8. Before the body's slowest point, only the part of `bend` across the chord counts, so a steep
 * or straight flight needs few chords. */
static double time_to_sag(lobi_vec velocity, lobi_vec bend, double sag, double longest)
{
    const double safe = lobi_sqrt(8 * sag / lobi_length(bend));
    const double slowing = -lobi_dot(velocity, bend);
    const double lateral = lobi_length(lobi_cross(velocity, bend)) + DBL_MIN;
    const double until_slowest = slowing > 0 ? slowing / lobi_length2(bend) : LOBI_NEVER;
    double time = lobi_min(lobi_min(longest, until_slowest), lobi_sqrt(8 * sag * lobi_length(velocity) / lateral));
    if (slowing > 0) { /* the chord runs along the velocity at its middle, which is slower */
        const double speed = lobi_length(lobi_add_scaled(velocity, bend, 0.5 * time));
        time = lobi_min(time, lobi_sqrt(8 * sag * speed / lateral));
    }
    return lobi_is_zero(velocity) ? longest : lobi_max(time, safe);
}

static double chord_duration(const sweeper *s, lobi_vec bend)
{
    const double left = lobi_min(s->leg->window.until - s->time, CHORD_GROWTH * (1 + s->time));
    if (s->time < s->part_ends) {
        return lobi_min(s->part, left);
    }
    const double bend_size = lobi_length(bend);
    const double asked = s->style->sag > 0 ? lobi_tolerance(s->style->sag, s->here.position, 0)
                                           : lobi_max(sweep_tolerance(s), s->probe->min_sag);
    /* A point at rest at the origin has a tolerance of 0, so the distance that it falls sets a minimum. */
    const double sag = lobi_max(asked, LOBI_HALF_ULP * bend_size * lobi_min(left * left, 1));
    return bend_size * left * left <= 8 * sag ? left : time_to_sag(s->here.velocity, bend, sag, left);
}

/* Returns whether a hit needs no more subdivision. The game's fraction is a float, so the chord must be short too. */
static bool is_hit_precise(const sweeper *s, double sag, lobi_vec chord, lobi_vec point)
{
    const double skin = lobi_skin(point, s->probe->travelled);
    const double noise = lobi_max(skin, s->probe->standoff / 8); /* the precision of the game's own cast */
    return sag <= lobi_max(FINE_SAG * sweep_tolerance(s), noise) &&
           LOBI_HALF_ULP * lobi_l1_norm(chord) <= skin + DBL_MIN;
}

/* Lifts the chords further along `normal`, by a step that doubles. Returns false once max_lift is used up. */
static bool lift_further(sweeper *s, lobi_vec normal, lobi_vec chord)
{
    const double skin = lobi_skin(s->here.position, s->probe->travelled + lobi_l1_norm(chord));
    const double room = s->style->max_lift - lobi_dot(s->extra_lift, normal);
    if (room < 0.5 * skin) {
        return false;
    }
    s->extra_step = lobi_min(lobi_max(2 * s->extra_step, lobi_max(skin, s->style->first_lift)), room);
    s->extra_lift = lobi_add_scaled(s->extra_lift, normal, s->extra_step);
    return true;
}

/* Moves past a clear chord. A sliding ball keeps its extra lift. A flying ball drops it, except that an exact sweep
 * still lifts the start of the next chord. */
static void pass_chord(sweeper *s, double end, const lobi_curve *there)
{
    const bool flying = lobi_is_zero(s->lift);
    s->start_offset = flying && s->style->sag == 0 ? s->extra_lift : lobi_zero();
    s->extra_lift = flying ? lobi_zero() : s->extra_lift;
    s->extra_step /= 2;
    s->time = end;
    s->here = *there;
}

/* A lifted cast hits at `point` slightly late. One Newton step goes back to when the ball itself hit, and any remaining
 * depth is pushed out along the normal. */
static lobi_surface refined_level_hit(const sweeper *s, double time, lobi_vec point, lobi_vec normal)
{
    lobi_curve ball = lobi_curve_from(s->leg, time);
    const double depth = lobi_dot(lobi_sub(point, ball.position), normal);
    const double speed = -lobi_dot(ball.velocity, normal);
    if (depth > 0 && speed * speed > 4 * depth * fabs(lobi_dot(lobi_bend(&ball), normal)) && speed > 0) {
        time = lobi_max(time - depth / speed, s->leg->window.from);
        ball = lobi_curve_from(s->leg, time);
    }
    const double overlap = lobi_max(lobi_dot(lobi_sub(point, ball.position), normal), 0);
    return (lobi_surface){
        .time = time, .point = lobi_add_scaled(ball.position, normal, overlap), .normal = normal, .owner = LOBI_LEVEL};
}

/* Returns the displacement that moves a chord's start out of one surface's standoff, or zero. */
static lobi_vec standoff_from(const sweeper *s, const lobi_surface *surface, lobi_vec start)
{
    const double height = lobi_dot(lobi_sub(start, surface->point), surface->normal);
    const bool is_near = surface->owner == LOBI_LEVEL && fabs(height) < s->probe->standoff;
    return lobi_scale(surface->normal, is_near ? s->probe->standoff - height : 0);
}

static lobi_vec chord_start(const sweeper *s, lobi_vec lift)
{
    lobi_vec start = lobi_add(lobi_add(s->here.position, s->start_offset), lift);
    for (int32_t i = 0; i <= s->probe->touching_count && s->probe->standoff > 0; ++i) {
        start = lobi_add(start, standoff_from(s, i > 0 ? &s->probe->touching[i - 1] : &s->probe->ahead, start));
    }
    return start;
}

/* Finds a normal for a cast that began inside a collider and got none, by casting back to its start from outside. */
static lobi_vec find_missing_normal(const sweeper *s, lobi_vec start, lobi_vec chord, lobi_vec fallback)
{
    const double reach = lobi_max(1.5 * s->probe->radius, 4 * sweep_tolerance(s));
    const lobi_vec sides[] = {s->probe->touching_count > 0 ? s->probe->touching->normal : lobi_zero(),
                              lobi_unit_or(lobi_scale(s->here.acceleration, -1), lobi_zero()), lobi_unit(chord)};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; ++i) {
        lobi_vec found;
        const double fraction = lobi_sweep_chord(s->probe, lobi_add_scaled(start, sides[i], reach), start, &found);
        if (fraction > 0 && fraction < 1) {
            return found;
        }
    }
    return fallback;
}

/* Sweeps one chord with its overshoot, and returns the free fraction of the chord itself. A shot's sweep also records
 * the surface that it finds in probe->ahead, and measures the standoff there. */
static double sweep_next_chord(const sweeper *s, lobi_vec from, lobi_vec to, lobi_vec *normal)
{
    lobi_probe *probe = s->probe;
    const lobi_vec chord = lobi_sub(to, from);
    const double length = lobi_length(chord) + DBL_MIN;
    if (probe->kind != LOB_SWEEP_SHOT) {
        const lobi_vec end = lobi_add_scaled(to, lobi_perp_part(chord, s->style->up), s->style->overshoot / length);
        return lobi_sweep_chord(probe, from, end, normal);
    }
    const double overshoot = lobi_max(OVERSHOOT_BY_LENGTH * length, OVERSHOOT_BY_RADIUS * probe->radius);
    const double scale = s->time < s->part_ends ? 1 : 1 + overshoot / length;
    const double fraction = lobi_sweep_chord(probe, from, lobi_add_scaled(from, chord, scale), normal);
    if (fraction == 0 && probe->lacks_normal) {
        *normal = find_missing_normal(s, from, chord, *normal);
    } else if (fraction > 0 && fraction < 1 && (s->style->sag == 0 || fraction * scale >= 1)) {
        probe->ahead = (lobi_surface){
            .point = lobi_add_scaled(from, chord, fraction * scale), .normal = *normal, .owner = LOBI_LEVEL};
        lobi_measure_standoff(probe, probe->ahead.point, *normal, overshoot);
    }
    return lobi_min(fraction * scale, 1);
}

/* Returns the sideways sag of a turning character's path. It is added to the chord's end, so that the sweep finds a
 * ledge that the curve crosses but the plain chord would miss. */
static lobi_vec sideways_bulge(const sweeper *s, lobi_vec chord, double duration)
{
    if (s->style->overshoot == 0) {
        return lobi_zero();
    }
    const lobi_vec heading = lobi_unit_or(lobi_perp_part(chord, s->style->up), lobi_zero());
    const lobi_vec turn = lobi_perp_part(lobi_perp_part(lobi_bend(&s->here), s->style->up), heading);
    return lobi_scale(turn, -duration * duration / 8);
}

/* Each pass sweeps one chord, and then moves on, lifts the chord and retries, subdivides it, or returns the hit. */
lobi_surface lobi_sweep_leg(lobi_probe *probe, const lobi_leg *leg, const lobi_sweep_style *style, lobi_window *times)
{
    sweeper s = start_sweeping(probe, leg, style);
    for (int32_t lifts = 0;
         s.time < leg->window.until && probe->status == LOB_OK && lobi_fits_float(s.here.position);) {
        const lobi_vec bend = lobi_bend(&s.here);
        const double duration = lobi_max(chord_duration(&s, bend), LOBI_SKIN * s.time);
        const lobi_curve there = lobi_curve_from(leg, s.time + duration);
        const lobi_vec chord = lobi_sub(there.position, s.here.position);
        const lobi_vec lift = lobi_add(s.lift, s.extra_lift);
        const lobi_vec from = chord_start(&s, lift);
        const lobi_vec to = lobi_add(lobi_add(there.position, lift), sideways_bulge(&s, chord, duration));
        lobi_vec normal;
        const double fraction = sweep_next_chord(&s, from, to, &normal);
        if (fraction == 1) {
            probe->swept_until = s.time; /* not the chord's end, because a failed sweep also returns 1 */
            pass_chord(&s, s.time + duration, &there);
            lifts = 0;
            continue;
        }
        const bool supports = fraction == 0 && lobi_is_supporting(probe, normal, LOBI_SAME_FLOOR);
        if ((lobi_is_leaving(chord, normal) || supports) && lifts++ < MAX_LIFTS && lift_further(&s, normal, chord)) {
            continue;
        }
        *times = (lobi_window){s.time, s.time + duration};
        if (style->sag > 0) {
            return (lobi_surface){s.time + lobi_time_along_chord(&s.here, chord, fraction, duration),
                                  lobi_add_scaled(s.here.position, chord, fraction), normal, .owner = LOBI_LEVEL};
        }
        const lobi_vec point = lobi_add_scaled(from, lobi_sub(to, from), fraction);
        if (is_hit_precise(&s, lobi_length(bend) * duration * duration / 8, chord, point) ||
            duration <= 2 * LOBI_SKIN * s.time) {
            return refined_level_hit(&s, s.time + fraction * duration, point, normal);
        }
        s.part = duration / CHORD_PARTS;
        s.part_ends = s.time + duration - s.part / 2;
    }
    return LOBI_NO_SURFACE;
}
