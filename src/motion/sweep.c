#include "sweep.h"

/* Lifts double, so this many reach from a float's rounding to the size of the scene. */
enum { MAX_LIFTS = 24, PARTS = 4, MAX_STANDOFF_TRIES = 3 };

/* A shot's chord is swept further than it goes, by the greater of these fractions of its length and of the radius. */
#define OVERSHOOT_BY_LENGTH (1.0 / 16)
#define OVERSHOOT_BY_RADIUS 0.5

/* A straight leg without end is swept in chords that grow by this factor, so that a near wall gets a short one. */
#define CHORD_GROWTH 64

/* In an exact sweep, a chord that hits is swept again in parts, until it sags by less than this fraction of the
 * tolerance.
 */
#define FINE_SAG (1.0 / 200)

static lob_status check_answer(lob_sweep_kind kind, float fraction, lob_vec3 normal)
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
    const lob_sweep sweep = {probe->kind, lobi_narrow(from), lobi_narrow(to), lobi_saturate(probe->radius)};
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
    probe->status = check_answer(probe->kind, fraction, answer);
    if (probe->status != LOB_OK || fraction == 1) {
        return 1;
    }
    probe->lacks_normal = lobi_check_direction(answer) != LOB_OK;
    const lobi_vec given = probe->lacks_normal ? lobi_sub(from, to) : lobi_widen(answer);
    *normal = lobi_unit_or(lobi_flatten(given, lobi_plane_normal(probe->world->plane_normal)), lobi_unit(given));
    return (double)fraction;
}

/* Box2D's casts stop anywhere within a band, and cannot start in it. The shortest cast through the contact that finds
 * it again spans that band, or at least half of it. */
void lobi_measure_standoff(lobi_probe *probe, lobi_vec point, lobi_vec normal, double most)
{
    if (probe->standoff > 0 || probe->standoff_tries++ >= MAX_STANDOFF_TRIES) {
        return;
    }
    double reach = 2 * lobi_skin(point, probe->travelled) + (double)FLT_MIN;
    for (int32_t i = 0; i < MAX_LIFTS && reach <= most; ++i, reach *= 2) {
        lobi_vec found;
        const double fraction = lobi_sweep_chord(probe, lobi_add_scaled(point, normal, reach),
                                                 lobi_add_scaled(point, normal, -reach), &found);
        if (fraction > 0 && fraction < 1) {
            probe->standoff = i > 0 ? 3 * reach : reach;
            return;
        }
    }
}

/* The query is lifted off the surfaces that the ball touches; its path never is. */
typedef struct sweeper {
    lobi_probe *probe;
    const lobi_leg *leg;
    const lobi_sweep_style *style;
    double time;
    lobi_curve here;        /* the leg from `time` on */
    lobi_vec lift, off;     /* for every chord; and for the start of the next alone */
    lobi_vec extra;         /* for a ball that lies sunk, or a game whose shapes have a margin */
    double extra_step;      /* how much to add to that next */
    double part, part_ends; /* the duration of a chord's parts, and when the last of them ends */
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
            s.off = lobi_add_scaled(s.off, surface->normal, skin);
        }
    }
    return s;
}

static double tolerance_here(const sweeper *s)
{
    const double way = s->probe->travelled + lobi_length(lobi_sub(s->here.position, s->leg->curve.position));
    return lobi_tolerance(s->probe->tolerance, s->here.position, way);
}

/* Over a time h, a parabola strays from its chord by bend h^2 / 8. Until it turns back, only the part of the bend that
 * lies across the chord counts, so a steep or a straight flight needs few chords. */
static double time_to_sag(lobi_vec velocity, lobi_vec bend, double sag, double longest)
{
    const double safe = lobi_sqrt(8 * sag / lobi_length(bend));
    const double slowing = -lobi_dot(velocity, bend);
    const double across = lobi_length(lobi_cross(velocity, bend)) + DBL_MIN;
    const double until_slowest = slowing > 0 ? slowing / lobi_square(bend) : LOBI_NEVER;
    double time = lobi_min(lobi_min(longest, until_slowest), lobi_sqrt(8 * sag * lobi_length(velocity) / across));
    if (slowing > 0) { /* the chord runs along the velocity at its middle, which is slower */
        const double speed = lobi_length(lobi_add_scaled(velocity, bend, 0.5 * time));
        time = lobi_min(time, lobi_sqrt(8 * sag * speed / across));
    }
    return lobi_is_zero(velocity) ? longest : lobi_max(time, safe);
}

static double chord_duration(const sweeper *s, lobi_vec bend)
{
    const double left = lobi_min(s->leg->window.until - s->time, CHORD_GROWTH * (1 + s->time));
    if (s->time < s->part_ends) {
        return lobi_min(s->part, left);
    }
    const double size = lobi_length(bend);
    const double asked = s->style->sag > 0 ? lobi_tolerance(s->style->sag, s->here.position, 0)
                                           : lobi_max(tolerance_here(s), s->probe->least_sag);
    /* A point that starts from rest at the origin has no length of its own yet, so take one from its fall. */
    const double sag = lobi_max(asked, LOBI_HALF_ULP * size * lobi_min(left * left, 1));
    return size * left * left <= 8 * sag ? left : time_to_sag(s->here.velocity, bend, sag, left);
}

/* Whether a hit at `point` on this chord is as exact as it need be. A fraction is a float, so length counts too. */
static bool is_fine(const sweeper *s, double sag, lobi_vec chord, lobi_vec point)
{
    const double skin = lobi_skin(point, s->probe->travelled);
    const double blur = lobi_max(skin, s->probe->standoff / 8); /* the game's own cast is no finer */
    return sag <= lobi_max(FINE_SAG * tolerance_here(s), blur) && LOBI_HALF_ULP * lobi_size(chord) <= skin + DBL_MIN;
}

static bool is_leaving(const sweeper *s, lobi_vec chord, lobi_vec normal, double fraction)
{
    return lobi_is_leaving(chord, normal) || (fraction == 0 && lobi_is_supporting(s->probe, normal, LOBI_SAME_FLOOR));
}

/* Returns whether the style allows it. */
static bool lift_further(sweeper *s, lobi_vec normal, lobi_vec chord)
{
    const double skin = lobi_skin(s->here.position, s->probe->travelled + lobi_size(chord));
    const double room = s->style->max_lift - lobi_dot(s->extra, normal);
    if (room < 0.5 * skin) {
        return false;
    }
    s->extra_step = lobi_min(lobi_max(2 * s->extra_step, lobi_max(skin, s->style->first_lift)), room);
    s->extra = lobi_add_scaled(s->extra, normal, s->extra_step);
    return true;
}

static void pass_chord(sweeper *s, double end, const lobi_curve *there)
{
    const bool flying = lobi_is_zero(s->lift);
    s->off = flying && s->style->sag == 0 ? s->extra : lobi_zero();
    s->extra = flying ? lobi_zero() : s->extra;
    s->extra_step /= 2;
    s->time = end;
    s->here = *there;
}

/* The lifted query meets a surface at `point` a little late. Newton's method goes back to when the ball itself did, and
 * what depth is left then is pushed out. */
static lobi_surface level_surface(const sweeper *s, double time, lobi_vec point, lobi_vec normal)
{
    lobi_curve ball = lobi_curve_from(s->leg, time);
    const double depth = lobi_dot(lobi_sub(point, ball.position), normal);
    const double speed = -lobi_dot(ball.velocity, normal);
    if (depth > 0 && speed * speed > 4 * depth * fabs(lobi_dot(lobi_bend(&ball), normal)) && speed > 0) {
        time = lobi_max(time - depth / speed, s->leg->window.from);
        ball = lobi_curve_from(s->leg, time);
    }
    const double left = lobi_max(lobi_dot(lobi_sub(point, ball.position), normal), 0);
    return (lobi_surface){
        .time = time, .point = lobi_add_scaled(ball.position, normal, left), .normal = normal, .owner = LOBI_LEVEL};
}

/* A hit on a chord that is not refined. Its time is when the leg has gone as far along the chord. */
static lobi_surface rough_surface(const sweeper *s, double duration, lobi_vec chord, double fraction, lobi_vec normal)
{
    const double time = lobi_first_root(2 * fraction * lobi_square(chord), -lobi_dot(s->here.velocity, chord),
                                        -lobi_dot(lobi_bend(&s->here), chord))
                            .at;
    return (lobi_surface){.time = s->time + (fraction > 0 ? lobi_min(time, duration) : 0),
                          .point = lobi_add_scaled(s->here.position, chord, fraction),
                          .normal = normal,
                          .owner = LOBI_LEVEL};
}

/* What takes a chord's start out of the standoff of one surface. */
static lobi_vec standoff_from(const sweeper *s, const lobi_surface *surface, lobi_vec start)
{
    const double height = lobi_dot(lobi_sub(start, surface->point), surface->normal);
    const bool is_near = surface->owner == LOBI_LEVEL && fabs(height) < s->probe->standoff;
    return lobi_scale(surface->normal, is_near ? s->probe->standoff - height : 0);
}

static lobi_vec chord_start(const sweeper *s, lobi_vec lift)
{
    lobi_vec start = lobi_add(lobi_add(s->here.position, s->off), lift);
    for (int32_t i = 0; i <= s->probe->touching_count && s->probe->standoff > 0; ++i) {
        start = lobi_add(start, standoff_from(s, i > 0 ? &s->probe->touching[i - 1] : &s->probe->ahead, start));
    }
    return start;
}

/* For a cast that starts in something and gives no normal: comes back to its start from outside, to find one. */
static lobi_vec way_out(const sweeper *s, lobi_vec start, lobi_vec chord, lobi_vec normal)
{
    const double reach = lobi_max(1.5 * s->probe->radius, 4 * tolerance_here(s));
    const lobi_vec sides[] = {s->probe->touching_count > 0 ? s->probe->touching->normal : lobi_zero(),
                              lobi_unit_or(lobi_scale(s->here.acceleration, -1), lobi_zero()), lobi_unit(chord)};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; ++i) {
        lobi_vec found;
        const double fraction = lobi_sweep_chord(s->probe, lobi_add_scaled(start, sides[i], reach), start, &found);
        if (fraction > 0 && fraction < 1) {
            return found;
        }
    }
    return normal;
}

/* Sweeps one chord, and returns the fraction of it that is free. A shot's chord overshoots, so that a surface just
 * beyond its end is known before the next chord starts right at it. */
static double sweep_next_chord(const sweeper *s, lobi_vec from, lobi_vec to, lobi_vec *normal)
{
    lobi_probe *probe = s->probe;
    const lobi_vec chord = lobi_sub(to, from);
    const double length = lobi_length(chord) + DBL_MIN;
    if (probe->kind != LOB_SWEEP_SHOT) {
        const lobi_vec end = lobi_add_scaled(to, lobi_flatten(chord, s->style->up), s->style->overshoot / length);
        return lobi_sweep_chord(probe, from, end, normal);
    }
    const double overshoot = lobi_max(OVERSHOOT_BY_LENGTH * length, OVERSHOOT_BY_RADIUS * probe->radius);
    const double scale = s->time < s->part_ends ? 1 : 1 + overshoot / length;
    const double fraction = lobi_sweep_chord(probe, from, lobi_add_scaled(from, chord, scale), normal);
    if (fraction == 0 && probe->lacks_normal) {
        *normal = way_out(s, from, chord, *normal);
    } else if (fraction > 0 && fraction < 1 && (s->style->sag == 0 || fraction * scale >= 1)) {
        probe->ahead = (lobi_surface){
            .point = lobi_add_scaled(from, chord, fraction * scale), .normal = *normal, .owner = LOBI_LEVEL};
        lobi_measure_standoff(probe, probe->ahead.point, *normal, overshoot);
    }
    return lobi_min(fraction * scale, 1);
}

lobi_surface lobi_sweep_leg(lobi_probe *probe, const lobi_leg *leg, const lobi_sweep_style *style, lobi_window *times)
{
    sweeper s = start_sweeping(probe, leg, style);
    for (int32_t lifts = 0;
         s.time < leg->window.until && probe->status == LOB_OK && lobi_fits_float(s.here.position);) {
        const lobi_vec bend = lobi_bend(&s.here);
        const double duration = lobi_max(chord_duration(&s, bend), LOBI_SKIN * s.time);
        const lobi_curve there = lobi_curve_from(leg, s.time + duration);
        const lobi_vec chord = lobi_sub(there.position, s.here.position);
        const lobi_vec lift = lobi_add(s.lift, s.extra);
        const lobi_vec from = chord_start(&s, lift);
        const lobi_vec to = lobi_add(there.position, lift);
        lobi_vec normal;
        const double fraction = sweep_next_chord(&s, from, to, &normal);
        if (fraction == 1) {
            probe->swept_until = s.time; /* not its end: a sweep that failed also counts as free */
            pass_chord(&s, s.time + duration, &there);
            lifts = 0;
            continue;
        }
        if (is_leaving(&s, chord, normal, fraction) && lifts++ < MAX_LIFTS && lift_further(&s, normal, chord)) {
            continue;
        }
        *times = (lobi_window){s.time, s.time + duration};
        if (style->sag > 0) {
            return rough_surface(&s, duration, chord, fraction, normal);
        }
        const lobi_vec point = lobi_add_scaled(from, lobi_sub(to, from), fraction);
        if (is_fine(&s, lobi_length(bend) * duration * duration / 8, chord, point) ||
            duration <= 2 * LOBI_SKIN * s.time) {
            return level_surface(&s, s.time + fraction * duration, point, normal);
        }
        s.part = duration / PARTS;
        s.part_ends = s.time + duration - s.part / 2;
    }
    return LOBI_NO_SURFACE;
}
