/* A target that keeps to its path gets an exact hit test. An uncertain one is tested at samples of its offset from that
 * path (quasi-Monte Carlo; see stray.c). A sample keeps its direction, and its length grows as time^1.5. */
#include "exposure.h"

#include "../math/minima.h"
#include "stray.h"

enum {
    EXPOSURE_SAMPLES = 64, /* enough to find a chance to within 5% of its value; 3D takes twice as many */
    PASS_SEGMENTS = 16,    /* straight segments that stand in for the flight; too few may pick the wrong pass */
    PASS_NEWTON_STEPS = 3, /* Newton steps that then refine the time of the closest approach */
    SAMPLES_PER_RAY = 3    /* to save sweeps, only one in this many samples in a blast is tested for shelter */
};

#define CULL_CHANCE LOBI_TINY(8) /* skip a target with gravity if its chance of straying into the shot is lower */

lobi_path lobi_path_of_target(const lob_target *target, lob_leg *course)
{
    *course = (lob_leg){.body = target->body};
    return target->leg_count > 0 ? lobi_given_path(target->legs, target->leg_count) : lobi_given_path(course, 1);
}

lobi_vec lobi_up_of_target(const lob_target *target)
{
    lob_leg course;
    const lobi_path path = lobi_path_of_target(target, &course);
    const lobi_vec gravity = lobi_gravity_on(&path.given[path.count - 1]);
    return lobi_is_zero(gravity) ? gravity : lobi_likely_up(gravity);
}

/* Returns the parabola that matches a path's position, velocity and acceleration at a time. */
static lobi_curve osculating_parabola(const lobi_path *path, double time)
{
    const lobi_leg leg = lobi_leg_clamping_time(path, &time);
    const lobi_curve curve = lobi_curve_from(&leg, time);
    return (lobi_curve){curve.position, curve.velocity, lobi_bend(&curve), 0};
}

/* ---- The pass: the shot's closest approach to the target's path ---- */

/* Estimates the pass's time and distance; the distance is horizontal if `up` is not zero. With `may_be_stopped`, it is
 * a lower bound that holds even if walls stop or deflect the target: the shot's distance from the target's start, minus
 * how far the target's path has gone by then. */
static lobi_sample estimate_pass(const lobi_flown_shot *shot, const lobi_path *path, lobi_vec up, bool may_be_stopped)
{
    const double step = (shot->flight.until - shot->flight.from) / PASS_SEGMENTS;
    const lobi_vec start = lobi_position_at(path, 0);
    lobi_sample nearest = {shot->flight.from, LOBI_NEVER};
    lobi_vec previous = lobi_zero();
    double travelled = 0;
    for (int32_t i = 0; i <= PASS_SEGMENTS; ++i) {
        const double time = shot->flight.from + i * step;
        const lobi_vec target = lobi_position_at(path, time);
        const lobi_vec offset =
            lobi_perp_part(lobi_sub(lobi_position_at(&shot->path, time), may_be_stopped ? start : target), up);
        const lobi_vec back = i > 0 ? lobi_sub(previous, offset) : lobi_zero();
        const double fraction = lobi_clamp(-lobi_dot(offset, back) / (lobi_length2(back) + LOBI_MIN_LENGTH), 0, 1);
        travelled = may_be_stopped ? lobi_max(travelled, lobi_length(lobi_perp_part(lobi_sub(target, start), up))) : 0;
        const double distance = lobi_length(lobi_add_scaled(offset, back, fraction)) - travelled;
        nearest = distance < nearest.value ? (lobi_sample){time - fraction * step, distance} : nearest;
        previous = offset;
    }
    return nearest;
}

/* Returns the shot's motion relative to the target's path, on a clock that starts at `time`. */
static lobi_curve shot_relative_to_path(const lobi_flown_shot *shot, const lobi_path *path, double time)
{
    const lobi_curve shot_curve = osculating_parabola(&shot->path, time);
    const lobi_curve target = osculating_parabola(path, time);
    return (lobi_curve){lobi_sub(shot_curve.position, target.position), lobi_sub(shot_curve.velocity, target.velocity),
                        lobi_sub(shot_curve.acceleration, target.acceleration), 0};
}

/* Returns the time of the pass. It is kept a little after the window's start, since at time 0 no target has strayed. */
static double time_of_pass(const lobi_flown_shot *shot, const lobi_path *path, lobi_window window)
{
    double time = estimate_pass(shot, path, lobi_zero(), false).time;
    for (int32_t i = 0; i < PASS_NEWTON_STEPS; ++i) {
        const lobi_curve motion = shot_relative_to_path(shot, path, lobi_clamp(time, window.from, window.until));
        time -= lobi_dot(motion.position, motion.velocity) / (lobi_length2(motion.velocity) + LOBI_MIN_LENGTH);
        time = lobi_clamp(time, window.from + LOBI_TINY(12) * (window.until - window.from), window.until);
    }
    return time;
}

/* ---- An uncertain target ---- */

typedef struct stray_test {
    const lobi_flown_shot *shot;
    const lob_shape *shape;
    lobi_stray_space space;
    lobi_stray_walls walls;
    double pass_time;   /* 0 if only splash is sampled; the fields below are then not used */
    lobi_window window; /* while both the shot and the target exist, counted from the pass */
    lobi_curve motion;  /* the shot's motion relative to the target's path, counted from the pass */
} stray_test;

/* Returns the tangent to the shot's motion relative to a sample, `after` the pass. `offset` is the sample's at the
 * pass, and `grows` is false if a wall holds the sample. */
static lobi_curve shot_relative_to_sample(const stray_test *t, lobi_vec offset, bool grows, double after)
{
    const double root = grows ? lobi_sqrt(lobi_max(1 + after / t->pass_time, 0)) : 1;
    const lobi_vec velocity = lobi_add_scaled(t->motion.velocity, t->motion.acceleration, after);
    const lobi_vec position = lobi_add_scaled(t->motion.position, lobi_add(t->motion.velocity, velocity), after / 2);
    return lobi_line(lobi_add_scaled(position, offset, -root * root * root),
                     lobi_add_scaled(velocity, offset, grows ? -1.5 * root / t->pass_time : 0));
}

/* Returns when the shot hits a sample, counted from the pass; or LOBI_NEVER. Two Newton steps find the closest
 * approach, and the hit test takes the motion there to be straight. */
static double sample_hit_time(const stray_test *t, lobi_vec offset, bool grows)
{
    double after = 0;
    lobi_curve line = shot_relative_to_sample(t, offset, grows, after);
    for (int32_t i = 0; i < 2; ++i) {
        after -= lobi_dot(line.position, line.velocity) / (lobi_length2(line.velocity) + LOBI_MIN_LENGTH);
        after = lobi_clamp(after, t->window.from, t->window.until);
        line = shot_relative_to_sample(t, offset, grows, after);
    }
    const double half_span =
        2 * (lobi_bounding_radius(t->shape) + t->shot->radius) / (lobi_length(line.velocity) + LOBI_MIN_LENGTH);
    const double from = lobi_max(after - half_span, t->window.from);
    const lobi_window window = {0, lobi_min(after + half_span, t->window.until) - from};
    const lobi_ball ball = {
        lobi_straight_leg(lobi_add_scaled(line.position, line.velocity, from - after), line.velocity, 0, window.until),
        t->shot->radius};
    const lobi_leg still = lobi_straight_leg(lobi_zero(), lobi_zero(), 0, window.until);
    return from + lobi_contact_time(&ball, &still, 1, t->shape, window);
}

/* Returns when the shot may be at the target's height, counted from the pass. For a shallow shot, that is any time. */
static lobi_window times_at_target_height(const stray_test *t)
{
    const lobi_vec up = t->space.up;
    const double rise = lobi_dot(t->motion.velocity, up);
    const double height = lobi_dot(t->motion.position, up);
    const double reach = lobi_extent_along(t->shape, up) + t->shot->radius;
    if (rise * rise <= 8 * fabs(lobi_dot(t->motion.acceleration, up)) * (reach + fabs(height)) + LOBI_MIN_LENGTH) {
        return t->window;
    }
    const double margin = (1.25 * reach + 0.25 * fabs(height)) / fabs(rise); /* padded for the shot's curvature */
    return (lobi_window){lobi_max(-height / rise - margin, t->window.from),
                         lobi_min(-height / rise + margin, t->window.until)};
}

/* Returns a box round the target's offsets that the shot can hit during `times`: a strip along the shot's path. Samples
 * give the offset at the pass, but it is smaller before then and larger after, so the strip widens with distance. If
 * the path curves slightly, the strip is padded; if it curves strongly, the box's `sag` covers that. */
static lobi_stray_box bound_hit_offsets(const stray_test *t, lobi_window times)
{
    lobi_stray_box box = lobi_stray_box_of_ball(&t->space, t->motion.velocity, t->motion.position, 0);
    const double speed = lobi_dot(t->motion.velocity, box.axes[0]);
    const double longest = lobi_max(-times.from, times.until);
    double nearest2 = 0;
    double farthest2 = 0;
    for (int32_t i = 0; i < t->space.dimensions; ++i) {
        const double bend = fabs(lobi_dot(t->motion.acceleration, box.axes[i])) / 2;
        const bool is_slight = i == 0 || bend * longest * longest < lobi_bounding_radius(t->shape);
        const double half =
            lobi_extent_along(t->shape, box.axes[i]) + t->shot->radius + (is_slight ? bend * longest * longest : 0);
        box.low[i] += (i == 0 ? lobi_min(speed * times.from, speed * times.until) : 0) - half;
        box.high[i] += (i == 0 ? lobi_max(speed * times.from, speed * times.until) : 0) + half;
        box.sag = lobi_max(box.sag, is_slight ? 0 : bend / (speed * speed + LOBI_MIN_LENGTH));
        const double nearest = is_slight ? lobi_max(lobi_max(box.low[i], -box.high[i]), 0) : 0;
        nearest2 += nearest * nearest;
        farthest2 += lobi_max(box.low[i] * box.low[i], box.high[i] * box.high[i]);
    }
    const double least_growth = lobi_median_stray(1, lobi_max(1 + times.from / t->pass_time, LOBI_TINY(8)));
    const double most_growth = lobi_median_stray(1, 1 + times.until / t->pass_time);
    box.nearest = lobi_sqrt(nearest2) / lobi_max(most_growth, 1);
    box.farthest = lobi_sqrt(farthest2) / lobi_min(least_growth, 1);
    box.widening = 1.5 / (lobi_length(t->motion.velocity) * t->pass_time + LOBI_MIN_LENGTH);
    return box;
}

/* Writes the chance and the mean time of a direct hit in each of the exposure's bins. */
static void sample_direct_hits(const stray_test *t, double median, int32_t samples, lobi_exposure *e)
{
    const lobi_window times = times_at_target_height(t);
    if (times.from > times.until) {
        return;
    }
    const lobi_stray_box box = bound_hit_offsets(t, times);
    const double on_time =
        (2 * lobi_bounding_radius(t->shape) + t->shot->blast / 4) / (lobi_length(t->motion.velocity) + LOBI_MIN_LENGTH);
    double chances[LOBI_HIT_BINS] = {0};
    double sums[LOBI_HIT_BINS] = {0};
    lobi_stray_sampler sampler = lobi_start_sampling(&t->space, &box, &t->walls, median, samples);
    for (lobi_stray_sample sample; lobi_next_stray_sample(&sampler, &sample);) {
        const double after = sample_hit_time(t, sample.offset, !sample.is_at_wall);
        if (after <= t->window.until) {
            const int32_t bin = 1 + (after > on_time / 2) - (after < -on_time);
            chances[bin] += sample.chance;
            sums[bin] += sample.chance * after;
        }
    }
    const double scale = 1 / lobi_max(chances[0] + chances[1] + chances[2], 1);
    for (int32_t i = 0; i < LOBI_HIT_BINS; ++i) {
        e->chances[i] = (float)(chances[i] * scale);
        e->times[i] = lobi_saturate(t->pass_time + sums[i] / (chances[i] + LOBI_MIN_LENGTH));
    }
}

/* Returns the fraction of a full hit that a burst at `offset` from the shape's centre does; or -1 if out of reach. */
static double splash_fraction(const lobi_flown_shot *shot, const lob_shape *shape, lobi_vec offset)
{
    const double gap = lobi_max(lobi_shape_gap(shape, offset), 0);
    return gap <= shot->blast ? 1 - shot->falloff * gap / shot->blast : -1;
}

/* Returns the splash on an uncertain target whose path is at `centre` at the burst. If `t` has a pass_time, samples
 * that the shot has hit directly are left out. */
static lobi_splash sample_splash(lobi_probe *probe, const stray_test *t, lobi_point burst, lobi_vec centre,
                                 double median, int32_t samples)
{
    const bool passes = t->pass_time > 0;
    const lobi_vec offset = lobi_sub(burst.position, centre);
    const double reach = t->shot->blast + lobi_bounding_radius(t->shape);
    const double height2 = lobi_length2(lobi_sub(offset, lobi_project_stray(&t->space, offset)));
    if (height2 > reach * reach) {
        return (lobi_splash){0, 0};
    }
    const lobi_stray_box box = lobi_stray_box_of_ball(&t->space, offset, offset, lobi_sqrt(reach * reach - height2));
    const double growth = passes ? lobi_median_stray(1, burst.time / t->pass_time) : 0;
    lobi_stray_sampler sampler = lobi_start_sampling(&t->space, &box, &t->walls, median, samples);
    double chance = 0;
    double damage = 0;
    int32_t reached = 0;
    double rays[2] = {0, 0}; /* the weights of the tested samples that are in the open, and sheltered */
    for (lobi_stray_sample sample; lobi_next_stray_sample(&sampler, &sample);) {
        const double share = splash_fraction(t->shot, t->shape, lobi_sub(offset, sample.offset));
        const lobi_vec at_pass =
            sample.is_at_wall ? sample.offset : lobi_scale(sample.offset, 1 / (growth + LOBI_MIN_LENGTH));
        if (share < 0 || (passes && sample_hit_time(t, at_pass, !sample.is_at_wall) <= t->window.until)) {
            continue;
        }
        if (reached++ % SAMPLES_PER_RAY == 0) {
            rays[lobi_is_sheltered(probe, burst.position, lobi_add(centre, sample.offset), burst.time)] +=
                sample.chance;
        }
        chance += sample.chance;
        damage += sample.chance * share;
    }
    const double in_sight = rays[0] / (rays[0] + rays[1] + LOBI_MIN_LENGTH);
    return (lobi_splash){(float)(in_sight * chance), (float)(in_sight * damage)};
}

static lobi_splash exact_splash(lobi_probe *probe, const lobi_flown_shot *shot, const lob_shape *shape,
                                lobi_point burst, lobi_vec centre)
{
    const double damage = splash_fraction(shot, shape, lobi_sub(burst.position, centre));
    const bool reaches = damage >= 0 && !lobi_is_sheltered(probe, burst.position, centre, burst.time);
    return reaches ? (lobi_splash){1, (float)damage} : (lobi_splash){0, 0};
}

/* Returns the normal of the floor that a target stands on, or `up` if it stands on none. */
static lobi_vec normal_underfoot(lobi_probe *probe, const lob_shape *shape, lobi_vec up, lobi_point centre)
{
    if (lobi_is_zero(up) || !lobi_has_surfaces(probe->world)) {
        return up;
    }
    const lobi_vec below = lobi_add_scaled(centre.position, up, -2 * lobi_extent_along(shape, up));
    lobi_set_probe(probe, LOB_SWEEP_FLOOR, 0);
    const lobi_surface floor = lobi_cast_once(probe, centre.position, below, centre.time, 1);
    return floor.time < LOBI_NEVER && lobi_dot(floor.normal, up) >= LOBI_FLOOR_COSINE ? floor.normal : up;
}

/* Adds the direct hits and the final splash to `e`, which holds the pass. Shot and target both exist in `overlap`. */
LOBI_NOINLINE void expose_uncertain_target(lobi_probe *probe, const lobi_flown_shot *shot, const lob_target *target,
                                           const lobi_path *path, double uncertainty, lobi_window overlap,
                                           lobi_exposure *e)
{
    const lobi_vec up = lobi_up_of_target(target);
    const lobi_point centre = {time_of_pass(shot, path, overlap), lobi_widen(e->position)};
    const lobi_point burst = lobi_end_of_flight(shot);
    const double median = lobi_median_stray(uncertainty, centre.time);
    stray_test t = {shot,
                    &target->shape,
                    lobi_stray_space_of(normal_underfoot(probe, &target->shape, up, centre),
                                        lobi_plane_normal(probe->world->plane_normal)),
                    .pass_time = centre.time,
                    .window = {overlap.from - centre.time, overlap.until - centre.time},
                    .motion = shot_relative_to_path(shot, path, centre.time)};
    t.walls = lobi_find_stray_walls(probe, &t.space, &target->shape, up, centre, median);
    const int32_t samples = t.space.dimensions == 3 ? 2 * EXPOSURE_SAMPLES : EXPOSURE_SAMPLES;
    sample_direct_hits(&t, median, samples, e);
    if (shot->bursts && shot->blast > 0 && overlap.until == burst.time) {
        const lobi_vec last = lobi_position_at(path, burst.time);
        lobi_shift_stray_walls(&t.walls, lobi_sub(last, centre.position));
        e->end_splash = sample_splash(probe, &t, burst, last, lobi_median_stray(uncertainty, burst.time), samples);
    }
}

/* ---- Any target ---- */

lobi_exposure lobi_expose(lobi_probe *probe, const lobi_flown_shot *shot, const lob_target *target, double uncertainty)
{
    lob_leg course;
    lobi_path path = lobi_path_of_target(target, &course);
    lobi_exposure e = {.is_near = false};
    const lobi_window overlap = {lobi_max(shot->flight.from, lobi_leg_of(&path, 0).window.from),
                                 lobi_min(shot->flight.until, lobi_leg_of(&path, path.count - 1).window.until)};
    const lobi_vec up = lobi_up_of_target(target);
    const double distance = estimate_pass(shot, &path, up, true).value;
    const double gap = distance - 2 * lobi_bounding_radius(&target->shape) - shot->radius - shot->blast;
    const bool may_stray_near =
        uncertainty > 0 && lobi_chance_within(lobi_median_stray(uncertainty, overlap.until), gap) < 1 - CULL_CHANCE;
    if (overlap.from > overlap.until || (gap > 0 && !lobi_is_zero(up) && !may_stray_near)) {
        return e; /* before any sweeps are spent on walking the target */
    }
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS];
    const double duration = lobi_max(estimate_pass(shot, &path, up, false).time, overlap.until / 3);
    lobi_keep_in_world(probe, &target->shape, duration, &path, walked_legs);
    const double time = time_of_pass(shot, &path, overlap);
    const lobi_curve at_pass = osculating_parabola(&path, time);
    e = (lobi_exposure){.is_near = true,
                        .time = lobi_saturate(time),
                        .position = lobi_to_vec3(at_pass.position),
                        .velocity = lobi_to_vec3(at_pass.velocity)};
    if (uncertainty > 0 && time > 0) {
        expose_uncertain_target(probe, shot, target, &path, uncertainty, overlap, &e);
        return e;
    }
    const double hit_time = lobi_first_touch(&shot->path, shot->radius, &path, &target->shape, overlap.until);
    e.chances[0] = hit_time < LOBI_NEVER ? 1 : 0;
    e.times[0] = lobi_round_down(lobi_min(hit_time, overlap.until));
    if (hit_time == LOBI_NEVER && shot->bursts && shot->blast > 0 && overlap.until == shot->flight.until) {
        const lobi_vec centre = lobi_position_at(&path, overlap.until);
        e.end_splash = exact_splash(probe, shot, &target->shape, lobi_end_of_flight(shot), centre);
    }
    return e;
}

lobi_splash lobi_bystander_splash(lobi_probe *probe, const lobi_flown_shot *shot, const lob_target *target,
                                  const lobi_exposure *e, double uncertainty, lobi_point burst, int32_t samples)
{
    const lobi_vec centre =
        lobi_add_scaled(lobi_widen(e->position), lobi_widen(e->velocity), burst.time - (double)e->time);
    if (uncertainty == 0 || burst.time == 0) {
        return exact_splash(probe, shot, &target->shape, burst, centre);
    }
    const lobi_vec plane = lobi_plane_normal(probe->world->plane_normal);
    const stray_test t = {shot, &target->shape, .space = lobi_stray_space_of(lobi_up_of_target(target), plane)};
    return sample_splash(probe, &t, burst, centre, lobi_median_stray(uncertainty, burst.time), samples);
}
