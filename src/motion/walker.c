/* Moves as a character controller does (see Godot's CharacterBody3D), but in long strides: sweep ahead for a wall, cast
 * down, and snap to what is there. A stride is halved wherever the floor is not where it was expected. A new leg starts
 * only where the world changes the motion. */
#include "walker.h"

/* In multiples of the walker's `duration`: the usual stride, and how far ahead a walk and a fall are simulated. A fall
 * is simulated further, since the error from a missed landing grows with time squared. */
#define USUAL_STRIDE 0.25
#define LONGEST_WALK 8
#define LONGEST_FALL 512

/* Strides are not halved below this fraction of the longest. Less would place ledges more exactly, with more casts. */
#define SHORTEST_STRIDE_FRACTION (1.0 / 16)

/* A stride may last this fraction of the time so far, so that a long walk or fall takes few casts. */
#define STRIDE_GROWTH 0.5

/* The default tolerance for a floor's height is the greater of these fractions of the distance walked and of the step
 * height. So stairs become a ramp, and on a smooth hill the path is off by about 1/256 of the distance. */
#define HEIGHT_TOLERANCE (1.0 / 32)
#define STEP_TOLERANCE 0.25

/* A point has no height to scale its steps by, so it climbs this fraction of the distance that it walks. */
#define POINT_STEP 0.125

/* Fractions of the half-height: how far above the floor a character still stands, and how far it stays from a wall. */
#define STANDING_GAP 0.125
#define WALL_GAP (1.0 / 64)

/* Walls are found with a ball of this fraction of the body's radius, as many casts skip a wall that they start on. */
#define WALL_BALL_FRACTION 0.75

/* A ball that starts in a wall is halved, down to this fraction of the half-height. Each halving costs a cast. */
#define SMALLEST_BALL (1.0 / 32)

enum { MAX_WALKED_STRIDES = 96 }; /* bounds the casts; after these the character keeps its course */

/* ---- Legs ---- */

static lobi_leg *current_leg(const lobi_walker *w) { return &w->legs[w->count - 1]; }

static lobi_vec horizontal(const lobi_walker *w, lobi_vec v) { return lobi_perp_part(v, w->feet.up); }

/* Returns the part of `v` that slides along the current wall, or along the crease between two. */
static lobi_vec along_walls(const lobi_walker *w, lobi_vec v)
{
    const lobi_vec slid = lobi_perp_part(v, w->walls[0]);
    const lobi_vec crease = lobi_unit_or(lobi_cross(w->walls[0], w->walls[1]), lobi_zero());
    return lobi_is_zero(w->walls[1]) ? slid : lobi_scale(crease, lobi_dot(v, crease));
}

/* Returns the character's motion from now on if it tries to follow `leg`. A fall keeps its current vertical speed. */
static lobi_curve curve_from_here(const lobi_walker *w, const lobi_leg *leg)
{
    const lobi_vec up = w->feet.up;
    const lobi_curve here = lobi_curve_from(current_leg(w), w->time);
    lobi_curve wanted = lobi_curve_from(leg, w->time);
    if (w->stance == LOBI_FLOATING) {
        return (lobi_curve){here.position, along_walls(w, wanted.velocity), along_walls(w, wanted.acceleration),
                            wanted.drag};
    }
    if (w->stance == LOBI_FALLING && w->has_fitted_legs) {
        wanted = (lobi_curve){wanted.position, wanted.velocity, lobi_bend(&wanted), 0};
    }
    const lobi_vec run = horizontal(w, along_walls(w, horizontal(w, wanted.velocity)));
    lobi_vec thrust = horizontal(w, along_walls(w, horizontal(w, wanted.acceleration)));
    thrust = lobi_l1_norm(thrust) > LOBI_FLOAT_SLACK * lobi_l1_norm(wanted.acceleration) ? thrust : lobi_zero();
    const bool falls = w->stance == LOBI_FALLING;
    const double rise = falls ? lobi_dot(here.velocity, up) : lobi_dot(w->floor.gradient, run) + w->floor.rise_speed;
    const double pull =
        falls ? lobi_dot(w->gravity, up) : lobi_dot(w->floor.gradient, thrust) + wanted.drag * w->floor.rise_speed;
    return (lobi_curve){here.position, lobi_add_scaled(run, up, rise), lobi_add_scaled(thrust, up, pull), wanted.drag};
}

static bool is_walker_full(const lobi_walker *w)
{
    return w->count + (w->writer != NULL ? w->writer->total : 0) >= w->capacity;
}

/* Ends the current leg at w->time, and starts one on `curve`. If the output is full, the current leg carries on. */
static void start_walked_leg(lobi_walker *w, lobi_curve curve)
{
    lobi_leg *last = current_leg(w);
    if (w->time > last->window.from) {
        if (is_walker_full(w)) {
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

/* A trial stride along the current leg, before the floor has been checked. */
typedef struct walked_stride {
    double duration;
    lobi_curve start, end;
    lobi_vec offset;  /* the horizontal displacement */
    double tolerance; /* of the floor's height; LOBI_NEVER if the stride is too short to halve */
    lobi_vec wall;    /* the normal of the wall that ends the stride, or zero */
} walked_stride;

static double longest_stride(const lobi_walker *w)
{
    const double growth = w->stance == LOBI_FALLING ? STRIDE_GROWTH : w->growth;
    return lobi_max(USUAL_STRIDE * w->duration, growth * (w->time - w->start));
}

static walked_stride stride_of(const lobi_walker *w, double duration)
{
    const lobi_curve start = lobi_curve_from(current_leg(w), w->time);
    const lobi_curve end = lobi_curve_after(&start, duration);
    const lobi_vec offset = horizontal(w, lobi_sub(end.position, start.position));
    const double walked = lobi_length(offset) * lobi_max(w->duration, w->time - w->start) / (duration + DBL_MIN);
    const double tolerance =
        w->tolerance > 0 ? w->tolerance : lobi_max(HEIGHT_TOLERANCE * walked, STEP_TOLERANCE * w->feet.step);
    const bool can_halve = duration > SHORTEST_STRIDE_FRACTION * longest_stride(w);
    return (walked_stride){duration, start, end, offset, can_halve ? tolerance : LOBI_NEVER, {0, 0, 0}};
}

/* Returns a wall's unit normal, or zero if the contact is a floor or a ceiling, or does not face the stride. */
static lobi_vec wall_normal(const lobi_walker *w, const lobi_surface *contact, lobi_vec chord)
{
    const bool is_flat = fabs(lobi_dot(contact->normal, w->feet.up)) >= LOBI_FLOOR_COSINE;
    const lobi_vec normal = w->stance == LOBI_FLOATING ? contact->normal
                            : is_flat                  ? lobi_zero()
                                                       : horizontal(w, contact->normal);
    const bool is_ahead = lobi_dot(normal, chord) < -LOBI_TINY(10) * lobi_length(chord);
    return is_ahead ? lobi_unit(normal) : lobi_zero();
}

/* Casts along a stride for walls. The ball is raised above climbable steps, and is thinner than the body, so the cast
 * is longer by the difference. If it starts inside something, wall_radius is halved for good and the cast repeated. */
static lobi_surface first_obstacle(lobi_walker *w, const walked_stride *s)
{
    const lobi_vec chord = lobi_sub(s->end.position, s->start.position);
    for (;; w->wall_radius /= 2) {
        const double lift = w->stance == LOBI_GROUNDED ? lobi_max(w->feet.step + w->wall_radius - w->depth, 0) : 0;
        const double scale = 1 + lobi_max(w->floor_radius - w->wall_radius, 0) / lobi_length(chord);
        const lobi_vec from = lobi_add_scaled(s->start.position, w->feet.up, lift);
        lobi_set_probe(w->feet.probe, LOB_SWEEP_MOVE, w->wall_radius);
        lobi_surface contact = lobi_cast_once(w->feet.probe, from, lobi_add_scaled(from, chord, scale),
                                              w->time + s->duration / 2, w->duration);
        if (contact.time > 0 || (!w->feet.probe->lacks_normal && !lobi_is_zero(wall_normal(w, &contact, chord)))) {
            contact.time = contact.time < LOBI_NEVER ? contact.time * scale : LOBI_NEVER;
            return contact;
        }
        if (w->wall_radius <= w->min_radius) {
            return LOBI_NO_SURFACE;
        }
    }
}

/* Returns the next stride, cut short where the body hits anything. */
static walked_stride stride_to_wall(lobi_walker *w, double duration)
{
    const walked_stride whole = stride_of(w, duration);
    const lobi_vec chord = lobi_sub(whole.end.position, whole.start.position);
    const bool moves = !lobi_is_zero(w->stance == LOBI_FLOATING ? chord : whole.offset);
    const lobi_surface contact = moves ? first_obstacle(w, &whole) : LOBI_NO_SURFACE;
    if (contact.time == LOBI_NEVER) {
        return whole;
    }
    const lobi_vec normal = wall_normal(w, &contact, chord);
    if (lobi_is_zero(normal)) {
        const double shortest = SHORTEST_STRIDE_FRACTION * longest_stride(w);
        return stride_of(w, lobi_clamp(contact.time * duration, lobi_min(shortest, duration), duration));
    }
    const double gap = w->stops_at_walls ? 0 : WALL_GAP * w->depth + 4 * lobi_skin(whole.end.position, 0);
    const double beyond_ball = lobi_extent_along(w->shape, normal) - w->wall_radius + gap;
    const double fraction = lobi_max(contact.time + beyond_ball / lobi_dot(chord, normal), 0);
    if (fraction >= 1) {
        return whole;
    }
    walked_stride cut = stride_of(w, lobi_time_along_chord(&whole.start, chord, fraction, duration));
    cut.wall = normal;
    return cut;
}

/* Looks for a floor between `above` higher and `below` lower than the feet of a character at `position`. */
static lobi_floor floor_near(const lobi_walker *w, lobi_vec position, double above, double below, double time)
{
    const double ball = lobi_height_of(&w->feet, position) - w->depth + w->floor_radius;
    const double rounding = 4 * lobi_skin(position, w->depth);
    return lobi_find_floor(&w->feet, position, (lobi_window){ball + above + rounding, ball - below - rounding},
                           w->floor_radius, time);
}

static double feet_above(const lobi_walker *w, const lobi_floor *floor, lobi_vec position)
{
    return lobi_height_of(&w->feet, position) - w->depth - floor->height;
}

static void land_on_floor(lobi_walker *w, const lobi_leg *leg, const lobi_floor *floor)
{
    w->stance = LOBI_GROUNDED;
    w->floor = *floor;
    w->last_gradient = floor->gradient;
    w->steady_gradient = lobi_zero();
    start_walked_leg(w, curve_from_here(w, leg));
}

/* Returns the time in which a fall reaches the floor that was found under the stride's end. A jump starts on the floor,
 * so the search skips the take-off. */
static double time_to_reach_floor(const lobi_walker *w, const walked_stride *s, const lobi_floor *floor)
{
    const lobi_vec normal = lobi_sub(w->feet.up, floor->gradient);
    const double start_height = feet_above(w, floor, s->start.position) + lobi_dot(floor->gradient, s->offset) +
                                floor->rise_speed * s->duration;
    const double rise = lobi_dot(s->start.velocity, normal) - floor->rise_speed;
    const double pull = lobi_dot(s->start.acceleration, normal) - s->start.drag * floor->rise_speed;
    const lobi_pair height = {.ball = {{lobi_max(start_height, 0), 0, 0}, {rise, 0, 0}, {pull, 0, 0}, s->start.drag}};
    const double take_off = rise > 0 ? LOBI_FLOAT_SLACK * rise / (fabs(pull) + DBL_MIN) : 0;
    return take_off < s->duration
               ? lobi_min(lobi_search_general(&height, (lobi_window){take_off, s->duration}), s->duration)
               : s->duration;
}

/* Returns how far above the feet a downward cast must start, since many casts skip a stair that they start in. */
static double headroom(const lobi_walker *w, const walked_stride *s)
{
    return w->feet.step + lobi_min(lobi_length(s->offset), lobi_max(w->depth / 2, s->tolerance));
}

/* Takes a stride through the air, and lands if it meets a floor. Returns false if the stride must be halved. */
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
    const lobi_vec remaining = horizontal(w, lobi_sub(s->end.position, place));
    floor.height -= lobi_dot(floor.gradient, remaining) + floor.rise_speed * (s->duration - time);
    if (lobi_max(lobi_length(remaining), fabs(feet_above(w, &floor, place))) > s->tolerance) {
        return false;
    }
    s->wall = time < s->duration ? lobi_zero() : s->wall;
    w->time += time;
    floor.height += feet_above(w, &floor, place);
    land_on_floor(w, leg, &floor);
    return true;
}

/* Starts a fall off an edge, with the vertical speed of the floor's plane, not of its rounded edge. The first
 * start_walked_leg sets that speed; the second reads it, and replaces that leg with the fall. */
static void step_off(lobi_walker *w, const lobi_leg *leg)
{
    w->floor.gradient = w->steady_gradient;
    start_walked_leg(w, curve_from_here(w, leg));
    w->stance = LOBI_FALLING;
    start_walked_leg(w, curve_from_here(w, leg));
}

/* Tilts the leg so that the stride ends on this floor, which is `rise` higher than expected. */
static void follow_floor(lobi_walker *w, const lobi_leg *leg, const walked_stride *s, const lobi_floor *floor,
                         double rise)
{
    if (fabs(rise) > 4 * lobi_skin(s->end.position, w->depth + lobi_length(s->offset)) && s->duration > 0) {
        const bool is_slope = floor->rise_speed == 0 && !floor->is_accelerating && !lobi_is_zero(s->offset);
        w->floor.gradient =
            lobi_add_scaled(w->floor.gradient, s->offset, is_slope ? rise / lobi_length2(s->offset) : 0);
        w->floor.rise_speed += is_slope ? 0 : rise / s->duration;
        start_walked_leg(w, curve_from_here(w, leg));
    }
    const bool is_plane = lobi_l1_norm(lobi_sub(floor->gradient, w->last_gradient)) <= LOBI_TINY(3);
    w->steady_gradient = is_plane ? floor->gradient : w->steady_gradient;
    w->last_gradient = floor->gradient;
    w->floor.height = floor->height;
    w->floor.is_accelerating = floor->is_accelerating;
}

/* Takes a stride along the floor, and falls if there is none. Returns false if the stride must be halved. */
static bool ground_stride(lobi_walker *w, const lobi_leg *leg, walked_stride *s)
{
    const double sway = w->floor.is_accelerating ? lobi_length(w->gravity) * s->duration * s->duration : 0;
    const double reach = lobi_min(s->tolerance, w->feet.step + w->feet.slope * lobi_length(s->offset) + sway);
    lobi_floor floor = floor_near(w, s->end.position, lobi_max(reach, headroom(w, s)), reach, w->time + s->duration);
    const double rise = -feet_above(w, &floor, s->end.position);
    if (s->tolerance < LOBI_NEVER && (!floor.is_found || floor.is_buried || rise > s->tolerance)) {
        return false;
    }
    if (!floor.is_found) {
        step_off(w, leg);
    } else if (floor.is_buried) {
        w->floor_radius /= w->floor_radius > w->min_radius ? 2 : 1;
    } else {
        follow_floor(w, leg, s, &floor, rise);
        /* What seemed a wall may be a stair, which the character has now risen enough to climb. */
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
    const lobi_vec wanted = lobi_curve_from(leg, w->time).velocity;
    /* In a corner both walls hold the character. Otherwise it slides away from the old wall, which is dropped. */
    const lobi_vec slid = lobi_perp_part(w->stance == LOBI_FLOATING ? wanted : horizontal(w, wanted), normal);
    const bool is_corner = lobi_dot(slid, w->walls[0]) < 0 && lobi_dot(normal, w->walls[0]) < LOBI_SAME_FLOOR;
    w->walls[1] = is_corner ? w->walls[0] : lobi_zero();
    w->walls[0] = normal;
    start_walked_leg(w, curve_from_here(w, leg));
}

/* Forgets the walls if `leg` has turned away from them, and returns whether it did. */
static bool leave_walls(lobi_walker *w, const lobi_leg *leg)
{
    const lobi_vec wanted = lobi_curve_from(leg, lobi_min(w->time + w->stride / 2, leg->window.until)).velocity;
    const bool leaves = lobi_dot(wanted, w->walls[0]) > 0 && lobi_dot(wanted, w->walls[1]) >= 0;
    if (leaves) {
        w->walls[0] = w->walls[1] = lobi_zero();
    }
    return leaves;
}

/* ---- The walk ---- */

/* Returns false once the world can no longer change the path, or a limit on time, casts or legs is reached. */
static bool needs_more_strides(const lobi_walker *w)
{
    const lobi_curve *curve = &current_leg(w)->curve;
    const lob_world *world = w->feet.probe->world;
    const bool is_still =
        lobi_is_zero(curve->velocity) && lobi_is_zero(curve->acceleration) && !w->floor.is_accelerating;
    const bool is_on_a_plane = w->stance == LOBI_GROUNDED && world->sweep == NULL && world->solid_count == 0;
    const double until =
        w->stance == LOBI_FALLING ? w->start + (w->until - w->start) * LONGEST_FALL / LONGEST_WALK : w->until;
    return !is_still && !is_on_a_plane && w->time < until && w->strides_left > 0 && w->feet.probe->status == LOB_OK &&
           !is_walker_full(w) && w->wall.time == LOBI_NEVER;
}

/* A stride that is taken advances w->time and doubles the next. One that is refused is retried at half the duration. */
void lobi_walk(lobi_walker *w, const lobi_leg *leg)
{
    if (leg->window.from > w->start || w->has_fitted_legs) {
        w->time = leg->window.from;
        leave_walls(w, leg);
        start_walked_leg(w, curve_from_here(w, leg));
    }
    for (; w->time < leg->window.until && needs_more_strides(w); --w->strides_left) {
        if (leave_walls(w, leg) || (w->stance == LOBI_FALLING && w->has_fitted_legs && leg->curve.drag > 0)) {
            start_walked_leg(w, curve_from_here(w, leg));
        }
        const double duration = lobi_min(w->stride, leg->window.until - w->time);
        if (!lobi_fits_float(lobi_curve_from(current_leg(w), w->time + duration).position)) {
            break;
        }
        walked_stride s = stride_to_wall(w, duration);
        w->time += w->stance == LOBI_FLOATING ? s.duration : 0;
        const bool is_taken =
            w->stance == LOBI_FLOATING || (w->stance == LOBI_FALLING ? fall_stride : ground_stride)(w, leg, &s);
        w->stride = is_taken ? lobi_min(2 * w->stride, longest_stride(w)) : 0.5 * s.duration;
        if (is_taken && !lobi_is_zero(s.wall)) {
            meet_wall(w, leg, s.wall);
        }
    }
    current_leg(w)->window.until = lobi_min(leg->window.until, w->wall.time);
}

/* ---- The start ---- */

/* A 2D shape has no thickness, so there the smallest extent is ignored. */
double lobi_inner_radius(const lob_shape *shape, const lob_world *world)
{
    const lobi_vec e = lobi_widen(shape->half_extents);
    const double smallest = lobi_min(e.x, lobi_min(e.y, e.z));
    const double middle = e.x + e.y + e.z - smallest - lobi_max(e.x, lobi_max(e.y, e.z));
    return (double)shape->radius + (lobi_is_zero(lobi_widen(world->plane_normal)) ? smallest : middle);
}

/* Looks for a floor down to `below` under the feet. If the cast starts in a wall, floor_radius shrinks for good. */
static lobi_floor floor_at_start(lobi_walker *w, lobi_vec position, double below)
{
    const double above = lobi_max(w->depth - w->floor_radius, w->feet.step / 2);
    lobi_floor floor = floor_near(w, position, above, below, w->time);
    while (floor.is_buried && w->floor_radius > w->min_radius) {
        w->floor_radius /= 2;
        floor = floor_near(w, position, above, below, w->time);
    }
    return floor;
}

/* Grounds a character that is near the floor and moves along it, or moves horizontally as on stairs. One that has sunk
 * into the floor stays sunk. */
static void find_stance(lobi_walker *w, const lobi_leg *first)
{
    const lobi_curve *curve = &first->curve;
    const double gap = lobi_max(STANDING_GAP * w->depth, w->feet.step / 64);
    lobi_floor floor = floor_at_start(w, curve->position, gap);
    if (!floor.is_found || floor.is_buried) {
        return;
    }
    const double rise = lobi_dot(lobi_leg_velocity(first, w->time), w->feet.up) - floor.rise_speed;
    const double leaving = lobi_min(fabs(rise), fabs(rise - lobi_dot(floor.gradient, curve->velocity)));
    const bool stands = !(floor.is_steep && rise < 0) &&
                        leaving <= lobi_sqrt(2 * lobi_length(w->gravity) * gap) + lobi_length(curve->velocity) / 32;
    const double height = feet_above(w, &floor, curve->position);
    w->depth += stands && !floor.is_steep ? height : lobi_min(height, 0);
    if (stands) {
        land_on_floor(w, first, &floor);
        w->steady_gradient = floor.gradient;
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
                                  : POINT_STEP * lobi_length(lobi_perp_part(first->curve.velocity, up)) * duration;
    *w = (lobi_walker){.duration = duration,
                       .growth = STRIDE_GROWTH,
                       .until = start + LONGEST_WALK * duration,
                       .strides_left = MAX_WALKED_STRIDES,
                       .legs = legs,
                       .count = 1,
                       .capacity = capacity,
                       .wall = LOBI_NO_SURFACE,
                       .feet = {probe, up, first->curve.position, step, LOBI_USUAL_SLOPE, duration},
                       .shape = shape,
                       .gravity = gravity,
                       .floor_radius = radius,
                       .wall_radius = WALL_BALL_FRACTION * radius,
                       .min_radius = SMALLEST_BALL * depth,
                       .depth = depth,
                       .stance = lobi_is_zero(up) ? LOBI_FLOATING : LOBI_FALLING,
                       .start = start,
                       .time = start,
                       .stride = USUAL_STRIDE * duration};
    legs[0] = *first;
    if (w->stance == LOBI_FALLING) {
        find_stance(w, first);
    }
}

/* ---- Guessed paths ---- */

/* A forecast is less certain than a steady course, so it is followed for only this many durations. */
#define LONGEST_FORECAST 3

/* A forecast takes this many times sqrt(half-height / gravity) to notice a fall: 0.3 s for a person. So a target in
 * mid-air that was over a floor that long ago has just walked off a ledge, and is not hovering. */
#define FALL_DETECTION_TIME 1.0

/* Sets the stance from the forecast, which knows whether the target is airborne. A grounded target keeps its height
 * above the floor. If the world has no floor for it, the forecast's own heights are used. */
static void find_forecast_stance(lobi_walker *w, const lobi_path *path, int32_t first)
{
    const lobi_leg leg = lobi_leg_of(path, first);
    const lobi_vec up = w->feet.up;
    const double gravity = lobi_length(w->gravity);
    const double fall = w->until - w->start;
    const lobi_floor floor = floor_at_start(w, leg.curve.position, 0.5 * gravity * fall * fall + 4 * w->depth);
    const double gap = feet_above(w, &floor, leg.curve.position);
    const bool is_in_the_air = -lobi_dot(lobi_bend(&leg.curve), up) > gravity / 2;
    const lobi_vec before = lobi_add_scaled(leg.curve.position, horizontal(w, leg.curve.velocity),
                                            -FALL_DETECTION_TIME * lobi_sqrt(w->depth / gravity));
    const bool hovers = !is_in_the_air && w->depth > 0 && gap > w->feet.step;
    if (!floor.is_found || floor.is_buried || (hovers && !floor_at_start(w, before, w->feet.step).is_found)) {
        w->stance = LOBI_FLOATING;
    } else if (!is_in_the_air && !hovers) {
        w->depth += gap;
        land_on_floor(w, &leg, &floor);
    } else if (lobi_is_point(w->shape)) { /* a point's height is known only from where the forecast lands it */
        w->depth = lobi_max(feet_above(w, &floor, lobi_position_at(path, w->until)) + w->depth, 0);
    }
}

void lobi_keep_in_world(lobi_probe *probe, const lob_shape *shape, double duration, lobi_path *path,
                        lobi_leg legs[LOBI_MAX_WALKED_LEGS])
{
    LOBI_ASSERT(path->count > 0 && path->given != NULL);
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
    /* A beam's duration is 0, but the walker needs a positive one to find that the character stands. */
    lobi_start_walker(&w, probe, &leg, lobi_is_point(shape) ? &ball : shape, gravity,
                      lobi_clamp(duration, (double)FLT_MIN, LOBI_FLOAT_MAX), legs, LOBI_MAX_WALKED_LEGS);
    if (is_forecast) {
        w.has_fitted_legs = true;
        w.until = w.start + LONGEST_FORECAST * w.duration;
        if (w.stance == LOBI_FALLING) {
            find_forecast_stance(&w, path, first);
        }
    } else if (!lobi_is_character(last) && w.stance != LOBI_GROUNDED) { /* a projectile, which is left as it is */
        return;
    }
    for (int32_t i = first; i < path->count; ++i) {
        const lobi_leg next = lobi_leg_of(path, i);
        lobi_walk(&w, &next);
    }
    *path = (lobi_path){first + w.count, first, path->given, legs};
}
