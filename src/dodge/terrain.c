/* Follows an agent over ramps, stairs and ledges, a stride at a time, by casting straight down. The floor under a
 * stride is the plane through the floor at its two ends. A stride that cannot be walked is bisected, until what is left
 * is a ledge or a wall. The casts are rays, because many controllers fall once their centre is over a rim. */
#include "obstacles.h"

/* A walk counts as blocked after this many strides, or once the course has too few spare legs for another stride. */
enum { MAX_WALK_STRIDES = 128, LEGS_PER_STRIDE = 4 };

/* These four are in half-widths. Shorter strides find smaller pits and place a ledge better, but take more casts. */
#define LONGEST_STRIDE 2
#define FINEST_STRIDE 0.25
#define MAX_CRACK_WIDTH 0.5 /* a gap this narrow is no ledge */
#define MAX_OVERHANG 1.5    /* how far an agent that starts on a rim may go with its centre over the drop */

/* In half-widths: a floor this near to the expected height is the same plane. Less splits a course into more legs. */
#define SAME_PLANE_HEIGHT (1.0 / 64)

/* Casts end this many half-heights below the agent. A cast that hits nothing reports a floor at that depth. */
#define FLOOR_CAST_DEPTH 64

static double height_of(const lobi_scene *s, lobi_vec position) { return lobi_height_of(&s->terrain.feet, position); }

/* Casts a ball down through a position, from the height `top`. Heights count from the agent's centre at time 0. */
static lobi_floor cast_for_floor(const lobi_scene *s, lobi_vec position, double top, double radius, double time)
{
    const lobi_window heights = {top, lobi_min(top, 0) - FLOOR_CAST_DEPTH * s->half_height};
    return lobi_find_floor(&s->terrain.feet, position, heights, radius, time);
}

/* ---- Under the agent ---- */

/* Without terrain the floor is the ground plane, or horizontal. But a grounded agent that rises must be on a ramp. */
static lobi_vec gradient_without_terrain(const lobi_scene *s, const lobi_memory *memory)
{
    const lobi_body *body = &s->body;
    const lobi_vec ground = lobi_plane_normal(s->probe.world->ground_normal);
    const lobi_vec lean = lobi_perp_part(ground, s->up);
    if (lobi_length(lean) < s->terrain.feet.slope * lobi_dot(ground, s->up) && !lobi_is_zero(lean)) {
        return lobi_scale(lean, -1 / lobi_dot(ground, s->up));
    }
    const bool climbs = body->altitude == 0 && body->rise > 0 && memory->commands[0].jump == 0 &&
                        body->rise < s->terrain.feet.slope * lobi_length(body->run);
    return climbs ? lobi_scale(body->run, body->rise / lobi_length2(body->run)) : lobi_zero();
}

/* Returns whether the agent stands on a ledge's rim: a ball about as wide as the agent finds a floor well above the one
 * that the ray found. If the agent was on terrain and the ray found nothing, a wider ball looks for a toehold. */
static bool stands_on_a_rim(lobi_scene *s, const lobi_floor *under, bool was_on_terrain)
{
    const double radius = (was_on_terrain && !under->is_found ? MAX_OVERHANG : 0.95) * s->half_width;
    const lobi_floor rim =
        cast_for_floor(s, s->body.position, lobi_max(radius - s->half_height, 0) + s->slop, radius, 0);
    const bool is_wall = rim.height >= -radius && !was_on_terrain && !under->is_found;
    return rim.is_found && !is_wall && rim.height > under->height + s->terrain.feet.step;
}

/* Fills in the terrain, and returns the floor's gradient. `depth` is measured, as a shape may hover over its floor. */
static lobi_vec find_terrain(lobi_scene *s, lobi_memory *memory)
{
    lobi_terrain *t = &s->terrain;
    const lobi_floor under = cast_for_floor(s, s->body.position, 0, 0, 0);
    const double depth = -under.height - s->body.altitude;
    if (s->body.altitude > 0) {
        t->exists = under.is_found || memory->was_on_terrain != 0;
        t->depth = under.is_found && depth > 0.5 * s->half_height && depth < s->half_height + t->feet.step
                       ? depth
                       : s->half_height;
        lobi_set_floor(&s->body, under.gradient,
                       t->exists ? lobi_max(-under.height - t->depth, s->slop) : s->body.altitude);
        return under.gradient;
    }
    t->overhangs = (!under.is_found || depth > s->half_height + t->feet.step) &&
                   stands_on_a_rim(s, &under, memory->was_on_terrain != 0);
    t->exists = t->overhangs || (under.is_found && depth > 0);
    t->depth = t->exists && !t->overhangs ? depth : s->half_height;
    memory->was_on_terrain = t->exists;
    return t->overhangs ? lobi_zero() : under.gradient;
}

void lobi_survey_floor(lobi_scene *s, lobi_memory *memory)
{
    const lob_world *world = s->probe.world;
    lobi_body *body = &s->body;
    if (lobi_is_zero(s->up) || (!lobi_is_zero(s->plane) && lobi_is_parallel(s->up, s->plane))) {
        return;
    }
    s->terrain.feet = (lobi_feet){
        &s->probe, s->up, body->position, lobi_step_height(s) + s->slop, lobi_max_gradient(s->agent), s->controller.dt};
    const bool may_have_floors = (world->sweep != NULL || world->solid_count > 0) && s->half_width > 0 &&
                                 !(s->controller.is_vehicle && s->controller.gravity >= 0 && s->agent->altitude > 0);
    lobi_vec gradient = may_have_floors ? find_terrain(s, memory) : lobi_zero();
    gradient = s->terrain.exists ? gradient : gradient_without_terrain(s, memory);
    if (body->altitude == 0 && (s->terrain.exists || !lobi_is_zero(gradient))) {
        body->rise = 0;
    }
    lobi_set_floor(body, gradient, body->altitude);
}

/* ---- Along a plan ---- */

typedef struct terrain_walk {
    lobi_scene *s;
    const lobi_plan *plan;
    lobi_course *course;
    double gap;
    lobi_body body;
    lobi_floor floor; /* under the body */
    lobi_vec heading; /* of the last stride, or zero */
    bool overhangs;
    double blocked_at; /* when the body first met a ledge or a wall; or LOBI_NEVER */
    double drop_at;    /* when it flew out over the drop that is under it; or LOBI_NEVER */
    double rim;        /* the height of the floor that it left then, or of the floor at the start if that is lower */
} terrain_walk;

/* A stride, simulated as if the floor went on unchanged, and the floor that is really under its end. */
typedef struct terrain_stride {
    double steps;
    lobi_body end;
    lobi_leg leg;
    lobi_vec offset; /* horizontal */
    lobi_floor floor;
} terrain_stride;

/* Returns the steps in the next stride. A stride is short enough to find a pit, bulges by no more than the gap, and
 * ends where the leg turns back. */
static double steps_in_stride(const terrain_walk *w, const lobi_leg *leg, double until)
{
    const lobi_vec velocity = lobi_perp_part(leg->curve.velocity, w->s->up);
    const lobi_vec bend = lobi_perp_part(lobi_bend(&leg->curve), w->s->up);
    const double length = LONGEST_STRIDE * w->s->half_width;
    const double speed = lobi_length(velocity);
    const double across = lobi_length(lobi_perp_part(bend, lobi_unit_or(velocity, lobi_unit(bend))));
    const double turning = -lobi_dot(velocity, bend) / (lobi_length2(bend) + DBL_MIN);
    double time = lobi_first_root(2 * length, -speed, -lobi_length(bend)).at;
    time = lobi_min(time, across > 0 ? lobi_sqrt(8 * w->gap / across) : LOBI_NEVER);
    time = lobi_min(time, turning > 0.5 * w->s->controller.step ? turning + 0.5 * w->s->controller.step : LOBI_NEVER);
    const double steps = lobi_min(time, until - leg->window.from + w->s->controller.step) / w->s->controller.step;
    return lobi_max((double)(int32_t)lobi_min(steps, INT32_MAX), 1);
}

/* Returns the floor under a position, extrapolated from a cast at the offset `aside`. `length` is the stride's. */
static lobi_floor floor_beside(const terrain_walk *w, lobi_vec position, lobi_vec aside, double length, double time)
{
    lobi_scene *s = w->s;
    const double highest =
        w->floor.height + s->terrain.feet.step + s->terrain.feet.slope * (length + lobi_length(aside));
    const double top = lobi_max(highest + s->slop, lobi_max(height_of(s, w->body.position), height_of(s, position)));
    const lobi_vec off = lobi_perp_part(aside, s->plane);
    lobi_floor floor = cast_for_floor(s, lobi_add(position, off), top, 0, time);
    floor.height -= lobi_dot(floor.gradient, off);
    return floor;
}

/* Simulates a stride, and casts down at its end. To keep the gap from a ledge, the cast is shifted by the gap: to the
 * outside of a turn, or ahead when braking. */
static void measure_stride(const terrain_walk *w, terrain_stride *next)
{
    const lobi_vec up = w->s->up;
    w->s->steps_left -= LOBI_FIT_COST / 2;
    next->end = w->body;
    lobi_take_leg(&next->end, w->plan, next->steps, &next->leg);
    next->steps = next->end.steps - w->body.steps;
    next->offset = lobi_perp_part(lobi_sub(next->end.position, w->body.position), up);
    const lobi_vec heading = lobi_unit_or(next->offset, lobi_zero());
    const lobi_vec bend = lobi_unit_or(lobi_perp_part(lobi_bend(&next->leg.curve), up), lobi_zero());
    const lobi_vec outwards = lobi_add_scaled(lobi_scale(bend, -1), heading, lobi_max(lobi_dot(bend, heading), 0));
    next->floor = lobi_is_zero(next->offset) ? w->floor
                                             : floor_beside(w, next->end.position, lobi_scale(outwards, w->gap),
                                                            lobi_length(next->offset), next->leg.window.until);
}

/* Appends a leg to the course, or extends the last leg if the new one only continues it. */
static void append_walked_leg(terrain_walk *w, const lobi_leg *leg)
{
    lobi_course *course = w->course;
    if (course->count > 0) {
        lobi_leg *last = &course->legs[course->count - 1];
        const lobi_curve on = lobi_curve_from(last, leg->window.from);
        const double change = lobi_l1_norm(lobi_sub(on.velocity, leg->curve.velocity)) +
                              lobi_l1_norm(lobi_sub(lobi_bend(&on), lobi_bend(&leg->curve))) * w->s->controller.step;
        if (change <= LOBI_FLOAT_SLACK * lobi_l1_norm(on.velocity) && last->window.until != course->crouched) {
            last->window.until = leg->window.until;
            return;
        }
    }
    course->legs[course->count++] = *leg;
}

/* Moves the body through a stride, on the plane that leads to the floor under the stride's end. */
static void commit_stride(terrain_walk *w, const terrain_stride *next)
{
    const lobi_scene *s = w->s;
    lobi_body *body = &w->body;
    const double expected = height_of(s, next->end.position) - s->terrain.depth - next->end.altitude;
    const double error = next->floor.is_found && !lobi_is_zero(next->offset) ? next->floor.height - expected : 0;
    const bool bends = fabs(error) > SAME_PLANE_HEIGHT * s->half_width;
    if (bends) {
        lobi_set_floor(body, lobi_add_scaled(body->gradient, next->offset, error / lobi_length2(next->offset)),
                       body->altitude);
    }
    const double blur = bends ? 0.5 * lobi_step_between(&w->floor, &next->floor, next->offset) : fabs(error) - s->slop;
    w->course->blur = lobi_max(w->course->blur, blur);
    for (int32_t i = 0; i < LEGS_PER_STRIDE && body->steps < next->end.steps; ++i) { /* a landing adds legs */
        lobi_leg leg;
        w->course->landed =
            body->altitude == 0 ? lobi_min(w->course->landed, body->steps * s->controller.step) : w->course->landed;
        if (w->course->count == LOBI_COURSE_LEGS - 1 ||
            !lobi_take_leg(body, w->plan, next->end.steps - body->steps, &leg)) {
            break;
        }
        append_walked_leg(w, &leg);
    }
    if (bends) {
        lobi_set_floor(body, next->floor.gradient, body->altitude);
    }
    w->floor = next->floor;
    w->heading = lobi_unit_or(next->offset, w->heading);
}

/* Notes that a body in the air passes over an edge. It may fly across a pit, so a floor at the rim's height ends a
 * drop. */
static void fly_over_edge(terrain_walk *w, const terrain_stride *next)
{
    w->rim = w->drop_at == LOBI_NEVER ? lobi_min(w->rim, w->floor.height) : w->rim;
    const bool is_over_drop = !next->floor.is_found || next->floor.height < w->rim - w->s->terrain.feet.step;
    w->drop_at = is_over_drop ? lobi_min(w->drop_at, next->leg.window.from) : LOBI_NEVER;
}

/* Handles a stride that is too short to halve and still cannot be walked: the body steps over a crack, or falls off a
 * ledge. Returns false if it meets a wall instead. */
static bool cross_edge(terrain_walk *w, terrain_stride *next)
{
    lobi_scene *s = w->s;
    const lobi_vec beyond = lobi_scale(lobi_unit(next->offset), MAX_CRACK_WIDTH * s->half_width);
    const lobi_floor further =
        floor_beside(w, next->end.position, beyond, lobi_length(next->offset), next->leg.window.until);
    if (next->floor.height < w->floor.height && further.is_found && !further.is_steep &&
        lobi_can_step(&s->terrain.feet, &w->floor, &further, next->offset)) {
        next->floor = further;
        return true;
    }
    const double altitude = w->body.altitude + w->floor.height - next->floor.height;
    const bool is_wall = altitude < -s->terrain.feet.step || (w->body.altitude == 0 && altitude <= 0);
    if (is_wall || w->body.altitude == 0 || s->body.altitude == 0) {
        w->blocked_at = lobi_min(w->blocked_at, next->leg.window.from);
    } else {
        fly_over_edge(w, next);
    }
    if (is_wall) {
        return false;
    }
    lobi_set_floor(&w->body, lobi_zero(), lobi_max(altitude, 0));
    w->floor = (lobi_floor){next->floor.height, .is_found = next->floor.is_found};
    next->end = w->body;
    lobi_take_leg(&next->end, w->plan, next->steps, &next->leg);
    return true;
}

/* Takes a stride of at most `steps`, halving it until it can be walked. Returns false at a wall. */
static bool walk_one_stride(terrain_walk *w, double steps)
{
    const lobi_scene *s = w->s;
    terrain_stride next = {.steps = steps};
    for (measure_stride(w, &next); !lobi_can_step(&s->terrain.feet, &w->floor, &next.floor, next.offset);
         measure_stride(w, &next)) {
        const double distance = lobi_length(lobi_perp_part(lobi_sub(next.end.position, s->body.position), s->up));
        if (w->overhangs && next.floor.height < w->floor.height && distance <= MAX_OVERHANG * s->half_width) {
            next.floor = w->floor;
            commit_stride(w, &next);
            return true;
        }
        if (next.steps < 2 || lobi_length(next.offset) <= FINEST_STRIDE * s->half_width || s->probe.status != LOB_OK) {
            if (!cross_edge(w, &next)) {
                return false;
            }
            break;
        }
        next.steps = (double)(int32_t)(next.steps / 2);
    }
    w->overhangs = w->overhangs && lobi_is_zero(next.offset);
    commit_stride(w, &next);
    return true;
}

/* Returns whether a body that has come to rest has floor ahead of it, on both sides. */
static bool rests_clear_of_the_rim(const terrain_walk *w, double time)
{
    const lobi_vec side = lobi_perp_part(lobi_cross(w->s->up, w->heading), w->s->plane);
    bool is_clear = !w->overhangs && w->floor.is_found;
    for (int32_t sign = lobi_is_zero(side) ? 1 : -1; sign <= 1 && is_clear; sign += 2) {
        const lobi_vec aside = lobi_scale(lobi_add_scaled(w->heading, side, sign), w->gap);
        const lobi_floor floor = floor_beside(w, w->body.position, aside, 0, time);
        is_clear = floor.is_found && floor.height >= w->floor.height - w->s->terrain.feet.step - w->s->slop;
    }
    return is_clear;
}

lobi_edges lobi_walk_plan(lobi_scene *s, const lobi_plan *plan, double until, double gap, bool falls,
                          lobi_course *course)
{
    LOBI_ASSERT(s->terrain.exists);
    const double height = -s->terrain.depth - s->body.altitude;
    const lobi_floor floor = {height, s->body.gradient, .is_found = height > -0.99 * FLOOR_CAST_DEPTH * s->half_height};
    terrain_walk w = {s,
                      plan,
                      course,
                      gap,
                      s->body,
                      floor,
                      .overhangs = s->terrain.overhangs,
                      .blocked_at = LOBI_NEVER,
                      .drop_at = floor.is_found ? LOBI_NEVER : 0,
                      .rim = height};
    lobi_start_course(&s->body, plan, course);
    for (int32_t i = 0; w.body.steps * s->controller.step < until && (falls || w.blocked_at == LOBI_NEVER); ++i) {
        lobi_body ahead = w.body;
        lobi_leg leg;
        if (!lobi_take_leg(&ahead, plan, LOBI_NEVER, &leg)) {
            w.blocked_at = 0;
            break;
        }
        if (leg.window.until == LOBI_FLOAT_MAX && lobi_is_zero(leg.curve.velocity)) {
            const bool is_clear =
                lobi_is_zero(w.heading) || w.blocked_at < LOBI_NEVER || rests_clear_of_the_rim(&w, leg.window.from);
            w.blocked_at = is_clear ? w.blocked_at : lobi_min(leg.window.from, w.body.steady);
            break;
        }
        const bool is_exhausted =
            i == MAX_WALK_STRIDES || course->count >= LOBI_COURSE_LEGS - LEGS_PER_STRIDE || s->probe.status != LOB_OK;
        if (is_exhausted || !walk_one_stride(&w, steps_in_stride(&w, &leg, until))) {
            w.blocked_at = lobi_min(w.blocked_at, leg.window.from);
            break;
        }
    }
    const bool is_possible = lobi_extend_course(&w.body, plan, LOBI_NEVER, course) || w.blocked_at < LOBI_NEVER;
    return (lobi_edges){is_possible ? w.blocked_at : 0, w.drop_at};
}

bool lobi_has_floor_along(const lobi_scene *s, const lobi_course *course, double until)
{
    const lobi_feet *feet = &s->terrain.feet;
    const double speed = lobi_max(s->controller.top_speed, lobi_length(s->body.run)) + LOBI_MIN_LENGTH;
    const double interval = s->half_width / speed;
    lobi_vec from = s->body.position;
    double height = -s->terrain.depth - s->body.altitude;
    for (int32_t i = 1; (i - 1) * interval < until; ++i) {
        const lobi_vec to = lobi_centre_at(course, i * interval);
        const double distance = lobi_length(lobi_perp_part(lobi_sub(to, from), s->up));
        const double most = feet->step + feet->slope * distance;
        const lobi_floor floor = distance > 0 ? cast_for_floor(s, to, height + most, 0, i * interval)
                                              : (lobi_floor){height, .is_found = true};
        if (i == MAX_WALK_STRIDES || !floor.is_found || floor.height < height - most) {
            return false;
        }
        from = to;
        height = floor.height;
    }
    return true;
}

bool lobi_coasts_to_floor(const lobi_scene *s, double time)
{
    const lobi_feet *feet = &s->terrain.feet;
    const lobi_vec offset = lobi_scale(s->body.run, time);
    const lobi_floor floor = cast_for_floor(s, lobi_add(s->body.position, offset), 0, 0, time);
    const double slope = lobi_min(lobi_dot(s->body.gradient, offset), 0);
    return floor.is_found && floor.height >= slope - s->terrain.depth - s->body.altitude - feet->step;
}
