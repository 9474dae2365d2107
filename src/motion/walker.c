/* Moves as a character controller does (see Godot's CharacterBody3D), but in long strides: sweep ahead for a wall, cast
 * down, and snap to what is there. A stride is halved wherever the floor is not where it was expected. A new leg starts
 * only where the world changes the motion. */
#include "walker.h"

/* As fractions of the walker's duration: its usual stride, and how long a fall is followed. A missed landing costs more
 * than a missed slope, since its error grows with time squared. */
#define USUAL_STRIDE 0.25
#define LONGEST_WALK 8
#define LONGEST_FALL 512

/* The shortest stride, as a fraction of the longest. */
#define FINEST_FRACTION (1.0 / 16)

/* By default, a floor may be off by this fraction of the way walked, or of a step. So stairs are walked as a ramp, and
 * on a smooth hill the path strays by an eighth of the first. */
#define HEIGHT_TOLERANCE (1.0 / 32)
#define STEP_TOLERANCE 0.25

/* A body without a size takes steps of this fraction of the way that it walks. */
#define POINT_STEP 0.125

/* Fractions of its half-height: how near the floor it counts as standing, and how far it stays from a wall. */
#define STANDING_GAP 0.125
#define WALL_GAP (1.0 / 64)

/* The ball that looks for walls is this fraction of the body, since many casts skip a wall that they start on. */
#define GIRTH 0.75

/* A ball that starts in a wall is halved, down to this fraction of the body's half-height. */
#define SMALLEST_BALL (1.0 / 32)

enum { MAX_WALKED_STRIDES = 96 };

/* ---- Legs ---- */

static lobi_leg *current_leg(const lobi_walker *w) { return &w->legs[w->count - 1]; }

static lobi_vec horizontal(const lobi_walker *w, lobi_vec v) { return lobi_flatten(v, w->feet.up); }

/* What its walls leave of a velocity. */
static lobi_vec along_walls(const lobi_walker *w, lobi_vec v)
{
    const lobi_vec slid = lobi_flatten(v, w->walls[0]);
    const lobi_vec crease = lobi_unit_or(lobi_cross(w->walls[0], w->walls[1]), lobi_zero());
    return lobi_is_zero(w->walls[1]) ? slid : lobi_scale(crease, lobi_dot(v, crease));
}

/* How it goes on from where it is, if it means to follow `leg`. In a fall it keeps the vertical speed that it has. */
static lobi_curve curve_from_here(const lobi_walker *w, const lobi_leg *leg)
{
    const lobi_vec up = w->feet.up;
    const lobi_curve here = lobi_curve_from(current_leg(w), w->time);
    lobi_curve meant = lobi_curve_from(leg, w->time);
    if (w->stance == LOBI_FLYER) {
        return (lobi_curve){here.position, along_walls(w, meant.velocity), along_walls(w, meant.acceleration),
                            meant.drag};
    }
    if (w->stance == LOBI_FALLING && w->has_fitted_legs) {
        meant = (lobi_curve){meant.position, meant.velocity, lobi_bend(&meant), 0};
    }
    const lobi_vec run = horizontal(w, along_walls(w, horizontal(w, meant.velocity)));
    lobi_vec engine = horizontal(w, along_walls(w, horizontal(w, meant.acceleration)));
    engine = lobi_size(engine) > LOBI_FLOAT_SLACK * lobi_size(meant.acceleration) ? engine : lobi_zero();
    const bool falls = w->stance == LOBI_FALLING;
    const double rise = falls ? lobi_dot(here.velocity, up) : lobi_dot(w->floor.gradient, run) + w->floor.lift;
    const double pull =
        falls ? lobi_dot(w->gravity, up) : lobi_dot(w->floor.gradient, engine) + meant.drag * w->floor.lift;
    return (lobi_curve){here.position, lobi_add_scaled(run, up, rise), lobi_add_scaled(engine, up, pull), meant.drag};
}

static bool is_full(const lobi_walker *w)
{
    return w->count + (w->writer != NULL ? w->writer->total : 0) >= w->capacity;
}

/* If there is no room, the leg that it is on has to do. */
static void start_leg(lobi_walker *w, lobi_curve curve)
{
    lobi_leg *last = current_leg(w);
    if (w->time > last->window.from) {
        if (is_full(w)) {
            return;
        }
        last->window.until = w->time;
        if (w->writer != NULL) {
            lobi_write_leg(w->writer, last, NULL);
        } else {
            ++w->count;
        }
    }
    *current_leg(w) = (lobi_leg){curve, {w->time, LOBI_FLOAT_MAX}, NULL};
}

/* ---- One stride ---- */

/* A stride as the leg that it is on would take it. */
typedef struct walked_stride {
    double duration;
    lobi_curve start, end;
    lobi_vec way;     /* horizontal */
    double tolerance; /* LOBI_NEVER if it is too short to halve */
    lobi_vec wall;    /* the normal of one that it ends at, or zero */
} walked_stride;

static double longest_stride(const lobi_walker *w)
{
    return lobi_max(USUAL_STRIDE * w->duration, (w->stance == LOBI_FALLING ? 0.5 : w->growth) * (w->time - w->start));
}

static walked_stride stride_of(const lobi_walker *w, double duration)
{
    const lobi_curve start = lobi_curve_from(current_leg(w), w->time);
    const lobi_curve end = lobi_curve_after(&start, duration);
    const lobi_vec way = horizontal(w, lobi_sub(end.position, start.position));
    const double walked = lobi_length(way) * lobi_max(w->duration, w->time - w->start) / (duration + DBL_MIN);
    const double tolerance =
        w->tolerance > 0 ? w->tolerance : lobi_max(HEIGHT_TOLERANCE * walked, STEP_TOLERANCE * w->feet.step);
    const bool can_halve = duration > FINEST_FRACTION * longest_stride(w);
    return (walked_stride){duration, start, end, way, can_halve ? tolerance : LOBI_NEVER, {0, 0, 0}};
}

/* The wall's unit normal, or zero if a contact is a floor, a ceiling, or behind it. */
static lobi_vec wall_normal(const lobi_walker *w, const lobi_surface *contact, lobi_vec chord)
{
    const bool is_level = fabs(lobi_dot(contact->normal, w->feet.up)) >= LOBI_FLOOR_COSINE;
    const lobi_vec normal = w->stance == LOBI_FLYER ? contact->normal
                            : is_level              ? lobi_zero()
                                                    : horizontal(w, contact->normal);
    const bool is_ahead = lobi_dot(normal, chord) < -LOBI_TINY(10) * lobi_length(chord);
    return is_ahead ? lobi_unit(normal) : lobi_zero();
}

/* The ball is raised clear of the steps that it takes, and goes on for as far as the body reaches beyond it. If it
 * starts inside something, a smaller one is tried. */
static lobi_surface first_obstacle(lobi_walker *w, const walked_stride *s)
{
    const lobi_vec chord = lobi_sub(s->end.position, s->start.position);
    for (;; w->girth /= 2) {
        const double lift = w->stance == LOBI_GROUNDED ? lobi_max(w->feet.step + w->girth - w->depth, 0) : 0;
        const double scale = 1 + lobi_max(w->radius - w->girth, 0) / lobi_length(chord);
        const lobi_vec from = lobi_add_scaled(s->start.position, w->feet.up, lift);
        lobi_set_probe(w->feet.probe, LOB_SWEEP_MOVE, w->girth);
        lobi_surface contact = lobi_cast_once(w->feet.probe, from, lobi_add_scaled(from, chord, scale),
                                              w->time + s->duration / 2, w->duration);
        if (contact.time > 0 || (!w->feet.probe->lacks_normal && !lobi_is_zero(wall_normal(w, &contact, chord)))) {
            contact.time = contact.time < LOBI_NEVER ? contact.time * scale : LOBI_NEVER;
            return contact;
        }
        if (w->girth <= w->least_radius) {
            return LOBI_NO_SURFACE;
        }
    }
}

/* The next stride, cut short where the body meets anything. */
static walked_stride stride_to_wall(lobi_walker *w, double duration)
{
    const walked_stride whole = stride_of(w, duration);
    const lobi_vec chord = lobi_sub(whole.end.position, whole.start.position);
    const bool moves = !lobi_is_zero(w->stance == LOBI_FLYER ? chord : whole.way);
    const lobi_surface contact = moves ? first_obstacle(w, &whole) : LOBI_NO_SURFACE;
    if (contact.time == LOBI_NEVER) {
        return whole;
    }
    const lobi_vec normal = wall_normal(w, &contact, chord);
    if (lobi_is_zero(normal)) {
        const double shortest = FINEST_FRACTION * longest_stride(w);
        return stride_of(w, lobi_clamp(contact.time * duration, lobi_min(shortest, duration), duration));
    }
    const double gap = w->stops_at_walls ? 0 : WALL_GAP * w->depth + 4 * lobi_skin(whole.end.position, 0);
    const double beyond_ball = lobi_extent_along(w->shape, normal) - w->girth + gap;
    const double fraction = lobi_max(contact.time + beyond_ball / lobi_dot(chord, normal), 0);
    const double time = lobi_first_root(2 * fraction * lobi_square(chord), -lobi_dot(whole.start.velocity, chord),
                                        -lobi_dot(lobi_bend(&whole.start), chord))
                            .at;
    if (fraction >= 1) {
        return whole;
    }
    walked_stride cut = stride_of(w, fraction > 0 ? lobi_min(time, duration) : 0);
    cut.wall = normal;
    return cut;
}

/* Within a distance above and below the feet of a body at this position. */
static lobi_floor floor_near(const lobi_walker *w, lobi_vec position, double above, double below, double time)
{
    const double ball = lobi_height_of(&w->feet, position) - w->depth + w->radius;
    const double rounding = 4 * lobi_skin(position, w->depth);
    return lobi_find_floor(&w->feet, position, (lobi_window){ball + above + rounding, ball - below - rounding},
                           w->radius, time);
}

static double gap_to(const lobi_walker *w, const lobi_floor *floor, lobi_vec position)
{
    return lobi_height_of(&w->feet, position) - w->depth - floor->height;
}

static void land(lobi_walker *w, const lobi_leg *leg, const lobi_floor *floor)
{
    w->stance = LOBI_GROUNDED;
    w->floor = *floor;
    w->slope = floor->gradient;
    w->plane = lobi_zero();
    start_leg(w, curve_from_here(w, leg));
}

/* How long a fall takes to come down on a floor that was found under the end of a stride. A jump starts on the floor,
 * and that is not its landing. */
static double time_to_reach_floor(const lobi_walker *w, const walked_stride *s, const lobi_floor *floor)
{
    const lobi_vec across = lobi_sub(w->feet.up, floor->gradient);
    const double then =
        gap_to(w, floor, s->start.position) + lobi_dot(floor->gradient, s->way) + floor->lift * s->duration;
    const double rise = lobi_dot(s->start.velocity, across) - floor->lift;
    const double pull = lobi_dot(s->start.acceleration, across) - s->start.drag * floor->lift;
    const lobi_pair height = {.ball = {{lobi_max(then, 0), 0, 0}, {rise, 0, 0}, {pull, 0, 0}, s->start.drag}};
    const double take_off = rise > 0 ? LOBI_FLOAT_SLACK * rise / (fabs(pull) + DBL_MIN) : 0;
    return take_off < s->duration
               ? lobi_min(lobi_search_general(&height, (lobi_window){take_off, s->duration}), s->duration)
               : s->duration;
}

/* A cast down starts at least this high, since many casts skip a stair that they start in. */
static double headroom(const lobi_walker *w, const walked_stride *s)
{
    return w->feet.step + lobi_min(lobi_length(s->way), lobi_max(w->depth / 2, s->tolerance));
}

/* These two return whether the stride stands, or must be halved. */
static bool fall_stride(lobi_walker *w, const lobi_leg *leg, walked_stride *s)
{
    const double drop = lobi_dot(lobi_sub(s->start.position, s->end.position), w->feet.up);
    const double sag = 0.5 * lobi_length(w->gravity) * s->duration * s->duration;
    const double above = 1.25 * lobi_max(drop, sag) + headroom(w, s);
    lobi_floor floor = floor_near(w, s->end.position, above, 0, w->time + s->duration);
    if (!floor.is_found) {
        w->time += s->duration;
        return true;
    }
    const double time = floor.is_buried ? 0 : time_to_reach_floor(w, s, &floor);
    const lobi_vec place = lobi_curve_after(&s->start, time).position;
    const lobi_vec rest = horizontal(w, lobi_sub(s->end.position, place));
    floor.height -= lobi_dot(floor.gradient, rest) + floor.lift * (s->duration - time);
    if (lobi_max(lobi_length(rest), fabs(gap_to(w, &floor, place))) > s->tolerance) {
        return false;
    }
    s->wall = time < s->duration ? lobi_zero() : s->wall;
    w->time += time;
    floor.height += gap_to(w, &floor, place);
    land(w, leg, &floor);
    return true;
}

/* A body that leaves a floor has the vertical speed of that floor's plane, and not of its rounded rim. */
static void step_off(lobi_walker *w, const lobi_leg *leg)
{
    w->floor.gradient = w->plane;
    start_leg(w, curve_from_here(w, leg));
    w->stance = LOBI_FALLING;
    start_leg(w, curve_from_here(w, leg));
}

/* Bends the leg so that the stride ends on this floor, which is `rise` higher than expected. */
static void follow_floor(lobi_walker *w, const lobi_leg *leg, const walked_stride *s, const lobi_floor *floor,
                         double rise)
{
    if (fabs(rise) > 4 * lobi_skin(s->end.position, w->depth + lobi_length(s->way)) && s->duration > 0) {
        const bool is_slope = floor->lift == 0 && !floor->is_swaying && !lobi_is_zero(s->way);
        w->floor.gradient = lobi_add_scaled(w->floor.gradient, s->way, is_slope ? rise / lobi_square(s->way) : 0);
        w->floor.lift += is_slope ? 0 : rise / s->duration;
        start_leg(w, curve_from_here(w, leg));
    }
    const bool is_plane = lobi_size(lobi_sub(floor->gradient, w->slope)) <= LOBI_TINY(3);
    w->plane = is_plane ? floor->gradient : w->plane;
    w->slope = floor->gradient;
    w->floor.height = floor->height;
    w->floor.is_swaying = floor->is_swaying;
}

static bool ground_stride(lobi_walker *w, const lobi_leg *leg, walked_stride *s)
{
    const double sway = w->floor.is_swaying ? lobi_length(w->gravity) * s->duration * s->duration : 0;
    const double reach = lobi_min(s->tolerance, w->feet.step + w->feet.slope * lobi_length(s->way) + sway);
    lobi_floor floor = floor_near(w, s->end.position, lobi_max(reach, headroom(w, s)), reach, w->time + s->duration);
    const double rise = -gap_to(w, &floor, s->end.position);
    if (s->tolerance < LOBI_NEVER && (!floor.is_found || floor.is_buried || rise > s->tolerance)) {
        return false;
    }
    if (!floor.is_found) {
        step_off(w, leg);
    } else if (floor.is_buried) {
        w->radius /= w->radius > w->least_radius ? 2 : 1;
    } else {
        follow_floor(w, leg, s, &floor, rise);
        /* What seemed a wall may be a stair, which it now stands high enough to take. */
        s->wall = rise > STEP_TOLERANCE * w->feet.step ? lobi_zero() : s->wall;
    }
    w->time += s->duration;
    return true;
}

/* ---- Walls ---- */

static void meet_wall(lobi_walker *w, const lobi_leg *leg, lobi_vec normal)
{
    if (w->stops_at_walls) {
        w->wall =
            (lobi_surface){w->time, lobi_curve_from(current_leg(w), w->time).position, normal, .owner = LOBI_LEVEL};
        return;
    }
    const lobi_vec meant = lobi_curve_from(leg, w->time).velocity;
    /* In a corner both walls hold it. A wall that the new one turns it away from is left behind. */
    const lobi_vec slid = lobi_flatten(w->stance == LOBI_FLYER ? meant : horizontal(w, meant), normal);
    const bool is_corner = lobi_dot(slid, w->walls[0]) < 0 && lobi_dot(normal, w->walls[0]) < LOBI_SAME_FLOOR;
    w->walls[1] = is_corner ? w->walls[0] : lobi_zero();
    w->walls[0] = normal;
    start_leg(w, curve_from_here(w, leg));
}

/* Forgets the walls that its leg has turned away from, and returns whether there were any. */
static bool leave_walls(lobi_walker *w, const lobi_leg *leg)
{
    const lobi_vec meant = lobi_curve_from(leg, lobi_min(w->time + w->stride / 2, leg->window.until)).velocity;
    const bool leaves = lobi_dot(meant, w->walls[0]) > 0 && lobi_dot(meant, w->walls[1]) >= 0;
    if (leaves) {
        w->walls[0] = w->walls[1] = lobi_zero();
    }
    return leaves;
}

/* ---- The walk ---- */

static bool is_worth_asking(const lobi_walker *w)
{
    const lobi_curve *curve = &current_leg(w)->curve;
    const lob_world *world = w->feet.probe->world;
    const bool is_still = lobi_is_zero(curve->velocity) && lobi_is_zero(curve->acceleration) && !w->floor.is_swaying;
    const bool is_on_a_plane = w->stance == LOBI_GROUNDED && world->sweep == NULL && world->solid_count == 0;
    const double until =
        w->stance == LOBI_FALLING ? w->start + (w->until - w->start) * LONGEST_FALL / LONGEST_WALK : w->until;
    return !is_still && !is_on_a_plane && w->time < until && w->strides_left > 0 && w->feet.probe->status == LOB_OK &&
           !is_full(w) && w->wall.time == LOBI_NEVER;
}

void lobi_walk(lobi_walker *w, const lobi_leg *leg)
{
    if (leg->window.from > w->start || w->has_fitted_legs) {
        w->time = leg->window.from;
        leave_walls(w, leg);
        start_leg(w, curve_from_here(w, leg));
    }
    for (; w->time < leg->window.until && is_worth_asking(w); --w->strides_left) {
        if (leave_walls(w, leg) || (w->stance == LOBI_FALLING && w->has_fitted_legs && leg->curve.drag > 0)) {
            start_leg(w, curve_from_here(w, leg));
        }
        const double duration = lobi_min(w->stride, leg->window.until - w->time);
        if (!lobi_fits_float(lobi_curve_from(current_leg(w), w->time + duration).position)) {
            break;
        }
        walked_stride s = stride_to_wall(w, duration);
        w->time += w->stance == LOBI_FLYER ? s.duration : 0;
        const bool stands =
            w->stance == LOBI_FLYER || (w->stance == LOBI_FALLING ? fall_stride : ground_stride)(w, leg, &s);
        w->stride = stands ? lobi_min(2 * w->stride, longest_stride(w)) : 0.5 * s.duration;
        if (stands && !lobi_is_zero(s.wall)) {
            meet_wall(w, leg, s.wall);
        }
    }
    current_leg(w)->window.until = lobi_min(leg->window.until, w->wall.time);
}

/* ---- The start ---- */

/* Of the largest ball inside the shape. A 2D shape has no depth to count. */
double lobi_inner_radius(const lob_shape *shape, const lob_world *world)
{
    const lobi_vec e = lobi_widen(shape->half_extents);
    const double least = lobi_min(e.x, lobi_min(e.y, e.z));
    const double middle = e.x + e.y + e.z - least - lobi_max(e.x, lobi_max(e.y, e.z));
    return (double)shape->radius + (lobi_is_zero(lobi_widen(world->plane_normal)) ? least : middle);
}

/* From a little above its centre to a distance below its feet. A ball that starts in a wall is made smaller. */
static lobi_floor floor_at_start(lobi_walker *w, lobi_vec position, double below)
{
    const double above = lobi_max(w->depth - w->radius, w->feet.step / 2);
    lobi_floor floor = floor_near(w, position, above, below, w->time);
    for (; floor.is_buried && w->radius > w->least_radius; floor = floor_near(w, position, above, below, w->time)) {
        w->radius /= 2;
    }
    return floor;
}

/* It stands if it is near the floor and moves along it, or horizontally as on stairs. If it has sunk in, it stays so.
 */
static void find_stance(lobi_walker *w, const lobi_leg *first)
{
    const lobi_curve *curve = &first->curve;
    const double gap = lobi_max(STANDING_GAP * w->depth, w->feet.step / 64);
    lobi_floor floor = floor_at_start(w, curve->position, gap);
    if (!floor.is_found || floor.is_buried) {
        return;
    }
    const double rise = lobi_dot(lobi_leg_velocity(first, w->time), w->feet.up) - floor.lift;
    const double leaving = lobi_min(fabs(rise), fabs(rise - lobi_dot(floor.gradient, curve->velocity)));
    const bool stands = !(floor.is_steep && rise < 0) &&
                        leaving <= lobi_sqrt(2 * lobi_length(w->gravity) * gap) + lobi_length(curve->velocity) / 32;
    const double height = gap_to(w, &floor, curve->position);
    w->depth += stands && !floor.is_steep ? height : lobi_min(height, 0);
    if (stands) {
        land(w, first, &floor);
        w->plane = floor.gradient;
    }
}

void lobi_start_walker(lobi_walker *w, lobi_probe *probe, const lobi_leg *first, const lob_shape *shape,
                       lobi_vec gravity, double duration, lobi_leg *legs, int32_t capacity)
{
    LOBI_ASSERT(duration > 0 && capacity > 0);
    const double start = first->window.from;
    const lobi_vec up = lobi_is_zero(gravity) ? gravity : lobi_likely_up(gravity);
    const double radius = lobi_inner_radius(shape, probe->world);
    const double depth = lobi_is_zero(up) ? radius : lobi_extent_along(shape, up);
    const double step = depth > 0 ? LOBI_USUAL_STEP * depth
                                  : POINT_STEP * lobi_length(lobi_flatten(first->curve.velocity, up)) * duration;
    *w = (lobi_walker){duration,
                       0.5,
                       0,
                       start + LONGEST_WALK * duration,
                       MAX_WALKED_STRIDES,
                       .legs = legs,
                       .count = 1,
                       .capacity = capacity,
                       .wall = LOBI_NO_SURFACE,
                       .feet = {probe, up, first->curve.position, step, LOBI_USUAL_SLOPE, duration},
                       .shape = shape,
                       .gravity = gravity,
                       .radius = radius,
                       .girth = GIRTH * radius,
                       .least_radius = SMALLEST_BALL * depth,
                       .depth = depth,
                       .stance = lobi_is_zero(up) ? LOBI_FLYER : LOBI_FALLING,
                       .start = start,
                       .time = start,
                       .stride = USUAL_STRIDE * duration};
    legs[0] = *first;
    if (w->stance == LOBI_FALLING) {
        find_stance(w, first);
    }
}

/* ---- Guessed paths ---- */

/* A forecast is less sure than a steady course, so it is followed for only this many durations. */
#define LONGEST_FORECAST 3

/* A fall shows in snapshots only after a while: this many times the root of half-height / gravity, or 0.3 s for a
 * person. One who had a floor that long ago has just walked off it. */
#define JUST_LEFT 1.0

/* The forecast knows whether its target is in the air. One that is not keeps its height over the floor. If the world
 * has no floor for it, the forecast's own heights hold. */
static void trust_forecast(lobi_walker *w, const lobi_path *path, int32_t first)
{
    const lobi_leg leg = lobi_leg_of(path, first);
    const lobi_vec up = w->feet.up;
    const double gravity = lobi_length(w->gravity);
    const double fall = w->until - w->start;
    const lobi_floor floor = floor_at_start(w, leg.curve.position, 0.5 * gravity * fall * fall + 4 * w->depth);
    const double gap = gap_to(w, &floor, leg.curve.position);
    const bool is_in_the_air = -lobi_dot(lobi_bend(&leg.curve), up) > gravity / 2;
    const lobi_vec before = lobi_add_scaled(leg.curve.position, horizontal(w, leg.curve.velocity),
                                            -JUST_LEFT * lobi_sqrt(w->depth / gravity));
    const bool hovers = !is_in_the_air && w->depth > 0 && gap > w->feet.step;
    if (!floor.is_found || floor.is_buried || (hovers && !floor_at_start(w, before, w->feet.step).is_found)) {
        w->stance = LOBI_FLYER;
    } else if (!is_in_the_air && !hovers) {
        w->depth += gap;
        land(w, &leg, &floor);
    } else if (lobi_is_point(w->shape)) { /* only the height at which it is to land tells how tall it is */
        w->depth = lobi_max(gap_to(w, &floor, lobi_position_at(path, w->until)) + w->depth, 0);
    }
}

void lobi_keep_in_world(lobi_probe *probe, const lob_shape *shape, double duration, lobi_path *path,
                        lobi_leg legs[LOBI_MAX_WALKED_LEGS])
{
    const lob_leg *last = &path->given[path->count - 1];
    const bool is_forecast = last->kind == LOB_LEG_FORECAST;
    int32_t first = path->count - 1;
    while (first > 0 && is_forecast && path->given[first - 1].kind == LOB_LEG_FORECAST) {
        --first;
    }
    const lobi_leg leg = lobi_leg_of(path, first);
    const lobi_vec gravity = lobi_gravity_on(last);
    const bool is_2d = !lobi_is_zero(lobi_widen(probe->world->plane_normal));
    const bool is_guess =
        is_forecast || (last->kind != LOB_LEG_SPOT && last->blast == 0 && (is_2d || !lobi_is_zero(gravity)));
    if (!is_guess || !lobi_has_surfaces(probe->world) || leg.window.until < leg.window.from) {
        return;
    }
    const lob_shape ball = {.radius = last->radius};
    lobi_walker w;
    /* A beam needs no time, but a character that stands must still be seen to stand. */
    lobi_start_walker(&w, probe, &leg, lobi_is_point(shape) ? &ball : shape, gravity,
                      lobi_clamp(duration, (double)FLT_MIN, LOBI_FLOAT_MAX), legs, LOBI_MAX_WALKED_LEGS);
    if (is_forecast) {
        w.has_fitted_legs = true;
        w.until = w.start + LONGEST_FORECAST * w.duration;
        if (w.stance == LOBI_FALLING) {
            trust_forecast(&w, path, first);
        }
    } else if (!lobi_is_character(last) && w.stance != LOBI_GROUNDED) { /* a shell */
        return;
    }
    for (int32_t i = first; i < path->count; ++i) {
        const lobi_leg next = lobi_leg_of(path, i);
        lobi_walk(&w, &next);
    }
    *path = (lobi_path){first + w.count, first, path->given, legs};
}
