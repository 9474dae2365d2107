/* A target that keeps to its path gets an exact test. For one that strays, the same test is made on samples of where
 * it may be. A sample keeps its direction, and its distance grows with time as the law says. */
#include "exposure.h"

#include "stray.h"

/* Enough for a chance to be within a twentieth of itself. Straying in space takes twice as many. */
enum { SAMPLES = 64 };

enum { PASS_STRETCHES = 16, PASS_ROUNDS = 3 };

/* A ray for shelter is cast to one in so many of the samples that a blast reaches. */
enum { SAMPLES_A_RAY = 3 };

/* A target is left out if it strays as far as the shot in fewer cases than this. */
#define TOO_FAR LOBI_TINY(8)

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

static lobi_curve curve_at(const lobi_path *path, double time)
{
    const lobi_leg leg = lobi_leg_holding(path, &time);
    const lobi_curve curve = lobi_curve_from(&leg, time);
    return (lobi_curve){curve.position, curve.velocity, lobi_bend(&curve), 0};
}

/* ---- Where the shot passes ---- */

typedef struct flyby {
    double time, distance;
} flyby;

/* The shot's nearest pass by a path, by straight stretches. With an `up`, it is as seen from above, and less the way
 * that the target has gone: a wall may stop it anywhere, or turn it aside. */
static flyby nearest_pass(const lobi_flown_shot *shot, const lobi_path *path, lobi_vec up, bool may_be_stopped)
{
    const double stretch = (shot->flight.until - shot->flight.from) / PASS_STRETCHES;
    const lobi_vec start = lobi_position_at(path, 0);
    flyby nearest = {shot->flight.from, LOBI_NEVER};
    lobi_vec before = lobi_zero();
    double gone = 0;
    for (int32_t i = 0; i <= PASS_STRETCHES; ++i) {
        const double time = shot->flight.from + i * stretch;
        const lobi_vec place = lobi_position_at(path, time);
        const lobi_vec offset =
            lobi_flatten(lobi_sub(lobi_position_at(&shot->path, time), may_be_stopped ? start : place), up);
        const lobi_vec back = i > 0 ? lobi_sub(before, offset) : lobi_zero();
        const double fraction = lobi_clamp(-lobi_dot(offset, back) / (lobi_square(back) + LOBI_MIN_LENGTH), 0, 1);
        gone = may_be_stopped ? lobi_max(gone, lobi_length(lobi_flatten(lobi_sub(place, start), up))) : 0;
        const double distance = lobi_length(lobi_add_scaled(offset, back, fraction)) - gone;
        nearest = distance < nearest.distance ? (flyby){time - fraction * stretch, distance} : nearest;
        before = offset;
    }
    return nearest;
}

/* The shot's motion as the target sees it, from a time on. */
static lobi_curve relative_curve(const lobi_flown_shot *shot, const lobi_path *path, double time)
{
    const lobi_curve own = curve_at(&shot->path, time);
    const lobi_curve other = curve_at(path, time);
    return (lobi_curve){lobi_sub(own.position, other.position), lobi_sub(own.velocity, other.velocity),
                        lobi_sub(own.acceleration, other.acceleration), 0};
}

/* It is never quite now, when nobody has strayed at all. */
static double time_of_pass(const lobi_flown_shot *shot, const lobi_path *path, lobi_window window)
{
    double time = nearest_pass(shot, path, lobi_zero(), false).time;
    for (int32_t i = 0; i < PASS_ROUNDS; ++i) {
        const lobi_curve seen = relative_curve(shot, path, lobi_clamp(time, window.from, window.until));
        time -= lobi_dot(seen.position, seen.velocity) / (lobi_square(seen.velocity) + LOBI_MIN_LENGTH);
        time = lobi_clamp(time, window.from + LOBI_TINY(12) * (window.until - window.from), window.until);
    }
    return time;
}

/* ---- A target that strays ---- */

typedef struct stray_test {
    const lobi_flown_shot *shot;
    const lob_shape *shape;
    lobi_stray_space space;
    lobi_stray_walls walls;
    double time;       /* of the pass */
    lobi_window ahead; /* from then, while both exist */
    lobi_curve seen;   /* the shot from the target's path, from then on */
} stray_test;

/* The shot as seen from a sample, so long after the pass. `offset` is the sample's at the pass. */
static lobi_curve seen_from_sample(const stray_test *t, lobi_vec offset, bool grows, double after)
{
    const double root = grows ? lobi_sqrt(lobi_max(1 + after / t->time, 0)) : 1;
    const lobi_vec velocity = lobi_add_scaled(t->seen.velocity, t->seen.acceleration, after);
    const lobi_vec position = lobi_add_scaled(t->seen.position, lobi_add(t->seen.velocity, velocity), after / 2);
    return lobi_line(lobi_add_scaled(position, offset, -root * root * root),
                     lobi_add_scaled(velocity, offset, grows ? -1.5 * root / t->time : 0));
}

/* When the shot strikes a sample, counted from the pass; or LOBI_NEVER. Where they are nearest, both go about straight.
 */
static double strike_on_sample(const stray_test *t, lobi_vec offset, bool grows)
{
    double after = 0;
    lobi_curve line = seen_from_sample(t, offset, grows, after);
    for (int32_t i = 0; i < 2; ++i) {
        after -= lobi_dot(line.position, line.velocity) / (lobi_square(line.velocity) + LOBI_MIN_LENGTH);
        after = lobi_clamp(after, t->ahead.from, t->ahead.until);
        line = seen_from_sample(t, offset, grows, after);
    }
    const double near =
        2 * (lobi_bounding_radius(t->shape) + t->shot->radius) / (lobi_length(line.velocity) + LOBI_MIN_LENGTH);
    const double from = lobi_max(after - near, t->ahead.from);
    const lobi_window window = {0, lobi_min(after + near, t->ahead.until) - from};
    const lobi_ball ball = {
        lobi_straight_leg(lobi_add_scaled(line.position, line.velocity, from - after), line.velocity, 0, window.until),
        t->shot->radius};
    const lobi_leg still = lobi_straight_leg(lobi_zero(), lobi_zero(), 0, window.until);
    return from + lobi_contact_time(&ball, &still, 1, t->shape, window);
}

/* When the shot is at the target's height, counted from the pass. One that is not steep may be so at any time. */
static lobi_window time_at_height(const stray_test *t)
{
    const lobi_vec up = t->space.normals[1];
    const double rise = lobi_dot(t->seen.velocity, up);
    const double height = lobi_dot(t->seen.position, up);
    const double half = lobi_extent_along(t->shape, up) + t->shot->radius;
    if (rise * rise <= 8 * fabs(lobi_dot(t->seen.acceleration, up)) * (half + fabs(height)) + LOBI_MIN_LENGTH) {
        return t->ahead;
    }
    const double spare = (1.25 * half + 0.25 * fabs(height)) / fabs(rise); /* for its curve */
    return (lobi_window){lobi_max(-height / rise - spare, t->ahead.from),
                         lobi_min(-height / rise + spare, t->ahead.until)};
}

/* The offsets at which the shot may strike: a strip along its way. A sample that is struck early must stray faster,
 * so the strip widens with the distance. */
static lobi_stray_box strip_of_shot(const stray_test *t, lobi_window times)
{
    lobi_stray_box box = lobi_stray_box_round(&t->space, t->seen.velocity, t->seen.position, 0);
    const double speed = lobi_dot(t->seen.velocity, box.axes[0]);
    const double longest = lobi_max(-times.from, times.until);
    double nearest2 = 0;
    double farthest2 = 0;
    for (int32_t i = 0; i < t->space.dimensions; ++i) {
        const double bend = fabs(lobi_dot(t->seen.acceleration, box.axes[i])) / 2;
        const bool is_short = i == 0 || bend * longest * longest < lobi_bounding_radius(t->shape);
        const double half =
            lobi_extent_along(t->shape, box.axes[i]) + t->shot->radius + (is_short ? bend * longest * longest : 0);
        box.low[i] += (i == 0 ? lobi_min(speed * times.from, speed * times.until) : 0) - half;
        box.high[i] += (i == 0 ? lobi_max(speed * times.from, speed * times.until) : 0) + half;
        box.sag = lobi_max(box.sag, is_short ? 0 : bend / (speed * speed + LOBI_MIN_LENGTH));
        const double nearest = is_short ? lobi_max(lobi_max(box.low[i], -box.high[i]), 0) : 0;
        nearest2 += nearest * nearest;
        farthest2 += lobi_max(box.low[i] * box.low[i], box.high[i] * box.high[i]);
    }
    const double earliest = lobi_median_stray(1, lobi_max(1 + times.from / t->time, LOBI_TINY(8)));
    const double latest = lobi_median_stray(1, 1 + times.until / t->time);
    box.nearest = lobi_sqrt(nearest2) / lobi_max(latest, 1);
    box.farthest = lobi_sqrt(farthest2) / lobi_min(earliest, 1);
    box.widening = 1.5 / (lobi_length(t->seen.velocity) * t->time + LOBI_MIN_LENGTH);
    return box;
}

static int32_t samples_in(const lobi_stray_space *space) { return space->dimensions == 3 ? 2 * SAMPLES : SAMPLES; }

static void sample_strikes(const stray_test *t, double median, lobi_exposure *e)
{
    const lobi_window times = time_at_height(t);
    if (times.from > times.until) {
        return;
    }
    const lobi_stray_box box = strip_of_shot(t, times);
    const double on_time =
        (2 * lobi_bounding_radius(t->shape) + t->shot->blast / 4) / (lobi_length(t->seen.velocity) + LOBI_MIN_LENGTH);
    double chances[LOBI_STRIKE_LOTS] = {0};
    double sums[LOBI_STRIKE_LOTS] = {0};
    lobi_stray_sampler sampler = lobi_start_sampling(&t->space, &box, &t->walls, median, samples_in(&t->space));
    for (lobi_stray_sample sample; lobi_next_stray(&sampler, &sample);) {
        const double after = strike_on_sample(t, sample.offset, !sample.is_at_wall);
        if (after <= t->ahead.until) {
            const int32_t lot = 1 + (after > on_time / 2) - (after < -on_time);
            chances[lot] += sample.chance;
            sums[lot] += sample.chance * after;
        }
    }
    const double scale = 1 / lobi_max(chances[0] + chances[1] + chances[2], 1);
    for (int32_t i = 0; i < LOBI_STRIKE_LOTS; ++i) {
        e->chances[i] = (float)(chances[i] * scale);
        e->times[i] = lobi_saturate(t->time + sums[i] / (chances[i] + LOBI_MIN_LENGTH));
    }
}

/* The fraction of a full hit that a burst at this offset does; or -1 if it does not reach. */
static double blast_damage(const lobi_flown_shot *shot, const lob_shape *shape, lobi_vec offset)
{
    const double gap = lobi_max(lobi_shape_gap(shape, offset), 0);
    return gap <= shot->blast ? 1 - shot->falloff * gap / shot->blast : -1;
}

/* `centre` is the target's path at the burst. If `t->time` is set, it leaves out those whom the shot has struck. */
static lobi_splash sample_splash(lobi_probe *probe, const stray_test *t, lobi_point burst, lobi_vec centre,
                                 double median, int32_t samples)
{
    const lobi_vec offset = lobi_sub(burst.position, centre);
    const double reach = t->shot->blast + lobi_bounding_radius(t->shape);
    const double height2 = lobi_square(lobi_sub(offset, lobi_into_space(&t->space, offset)));
    if (height2 > reach * reach) {
        return (lobi_splash){0, 0};
    }
    const lobi_stray_box box = lobi_stray_box_round(&t->space, offset, offset, lobi_sqrt(reach * reach - height2));
    const double growth = t->time > 0 ? lobi_median_stray(1, burst.time / t->time) : 0;
    lobi_stray_sampler sampler = lobi_start_sampling(&t->space, &box, &t->walls, median, samples);
    double chance = 0;
    double damage = 0;
    int32_t reached = 0;
    bool is_sheltered = false;
    double rays[2] = {0, 0};
    for (lobi_stray_sample sample; lobi_next_stray(&sampler, &sample);) {
        const double share = blast_damage(t->shot, t->shape, lobi_sub(offset, sample.offset));
        const lobi_vec at_pass =
            sample.is_at_wall ? sample.offset : lobi_scale(sample.offset, 1 / (growth + LOBI_MIN_LENGTH));
        if (share < 0 || (t->time > 0 && strike_on_sample(t, at_pass, !sample.is_at_wall) <= t->ahead.until)) {
            continue;
        }
        if (reached++ % SAMPLES_A_RAY == 0) {
            is_sheltered = lobi_is_sheltered(probe, burst.position, lobi_add(centre, sample.offset), burst.time);
            rays[is_sheltered] += sample.chance;
        }
        chance += sample.chance;
        damage += sample.chance * share;
    }
    const double in_sight = rays[0] / (rays[0] + rays[1] + LOBI_MIN_LENGTH);
    return (lobi_splash){(float)(in_sight * chance), (float)(in_sight * damage)};
}

static lobi_splash sure_splash(lobi_probe *probe, const lobi_flown_shot *shot, const lob_shape *shape, lobi_point burst,
                               lobi_vec centre)
{
    const double damage = blast_damage(shot, shape, lobi_sub(burst.position, centre));
    const bool reaches = damage >= 0 && !lobi_is_sheltered(probe, burst.position, centre, burst.time);
    return reaches ? (lobi_splash){1, (float)damage} : (lobi_splash){0, 0};
}

/* The normal of the floor that a walker stands on, or else its `up`. */
static lobi_vec floor_normal(lobi_probe *probe, const lob_shape *shape, lobi_vec up, lobi_point centre)
{
    if (lobi_is_zero(up) || !lobi_has_surfaces(probe->world)) {
        return up;
    }
    const lobi_vec below = lobi_add_scaled(centre.position, up, -2 * lobi_extent_along(shape, up));
    lobi_set_probe(probe, LOB_SWEEP_FLOOR, 0);
    const lobi_surface floor = lobi_cast_once(probe, centre.position, below, centre.time, 1);
    return floor.time < LOBI_NEVER && lobi_dot(floor.normal, up) >= LOBI_FLOOR_COSINE ? floor.normal : up;
}

/* `lives` is when both exist. */
LOBI_NOINLINE void expose_stray(lobi_probe *probe, const lobi_flown_shot *shot, const lob_target *target,
                                const lobi_path *path, double uncertainty, lobi_window lives, lobi_exposure *e)
{
    const lobi_vec up = lobi_up_of_target(target);
    const lobi_point centre = {time_of_pass(shot, path, lives), lobi_widen(e->position)};
    const lobi_point burst = {shot->flight.until, lobi_position_at(&shot->path, shot->flight.until)};
    const double median = lobi_median_stray(uncertainty, centre.time);
    stray_test t = {shot,
                    &target->shape,
                    lobi_stray_space_of(floor_normal(probe, &target->shape, up, centre),
                                        lobi_plane_normal(probe->world->plane_normal)),
                    .time = centre.time,
                    .ahead = {lives.from - centre.time, lives.until - centre.time},
                    .seen = relative_curve(shot, path, centre.time)};
    t.walls = lobi_find_stray_walls(probe, &t.space, &target->shape, up, centre, median);
    sample_strikes(&t, median, e);
    if (shot->bursts && shot->blast > 0 && lives.until == burst.time) {
        const lobi_vec last = lobi_position_at(path, burst.time);
        lobi_shift_stray_walls(&t.walls, lobi_sub(last, centre.position));
        e->last_splash =
            sample_splash(probe, &t, burst, last, lobi_median_stray(uncertainty, burst.time), samples_in(&t.space));
    }
}

/* ---- Any target ---- */

lobi_exposure lobi_expose(lobi_probe *probe, const lobi_flown_shot *shot, const lob_target *target, double uncertainty)
{
    lob_leg course;
    lobi_path path = lobi_path_of_target(target, &course);
    lobi_exposure e = {.is_near = false};
    const lobi_window lives = {lobi_max(shot->flight.from, lobi_leg_of(&path, 0).window.from),
                               lobi_min(shot->flight.until, lobi_leg_of(&path, path.count - 1).window.until)};
    const lobi_vec up = lobi_up_of_target(target);
    const flyby rough = nearest_pass(shot, &path, up, true);
    const double gap = rough.distance - 2 * lobi_bounding_radius(&target->shape) - shot->radius - shot->blast;
    const bool may_stray_near =
        uncertainty > 0 && lobi_chance_within(lobi_median_stray(uncertainty, lives.until), gap) < 1 - TOO_FAR;
    if (lives.from > lives.until || (gap > 0 && !lobi_is_zero(up) && !may_stray_near)) {
        return e;
    }
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS];
    const double duration = lobi_max(nearest_pass(shot, &path, up, false).time, lives.until / 3);
    lobi_keep_in_world(probe, &target->shape, duration, &path, walked_legs);
    const double time = time_of_pass(shot, &path, lives);
    const lobi_curve then = curve_at(&path, time);
    e = (lobi_exposure){.is_near = true,
                        .time = lobi_saturate(time),
                        .position = lobi_narrow(then.position),
                        .velocity = lobi_narrow(then.velocity)};
    if (uncertainty > 0 && time > 0) {
        expose_stray(probe, shot, target, &path, uncertainty, lives, &e);
        return e;
    }
    const double strike = lobi_first_touch(&shot->path, shot->radius, &path, &target->shape, lives.until);
    e.chances[0] = strike < LOBI_NEVER ? 1 : 0;
    e.times[0] = lobi_round_down(lobi_min(strike, lives.until));
    if (strike == LOBI_NEVER && shot->bursts && shot->blast > 0 && lives.until == shot->flight.until) {
        const lobi_point burst = {lives.until, lobi_position_at(&shot->path, lives.until)};
        e.last_splash = sure_splash(probe, shot, &target->shape, burst, lobi_position_at(&path, lives.until));
    }
    return e;
}

lobi_splash lobi_splash_on(lobi_probe *probe, const lobi_flown_shot *shot, const lob_target *target,
                           const lobi_exposure *e, double uncertainty, lobi_point burst, int32_t samples)
{
    const lobi_vec centre =
        lobi_add_scaled(lobi_widen(e->position), lobi_widen(e->velocity), burst.time - (double)e->time);
    if (uncertainty == 0 || burst.time == 0) {
        return sure_splash(probe, shot, &target->shape, burst, centre);
    }
    stray_test t;
    t.shot = shot;
    t.shape = &target->shape;
    t.space = lobi_stray_space_of(lobi_up_of_target(target), lobi_plane_normal(probe->world->plane_normal));
    t.walls.count = 0;
    t.time = 0;
    return sample_splash(probe, &t, burst, centre, lobi_median_stray(uncertainty, burst.time), samples);
}
