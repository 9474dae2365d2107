#include "skirmish.h"

#include <stdlib.h>

#define TOUCH 1e-4L

lob_target person_at(float x, float z, lob_vec3 velocity)
{
    return (lob_target){{{x, 0.9f, z}, velocity, {0, -9.81f, 0}}, {{0, 0.5f, 0}, 0.4f}};
}

static lob_target walker_near(rng *source, lob_vec3 centre, double least, double most, lob_vec3 march)
{
    const lob_vec3 place = of_length_between(source, least, most, true);
    const lob_vec3 pace = of_length_between(source, 0, 0.7, true);
    return person_at(centre.x + place.x, centre.y + place.y, lob_v3(march.x + pace.x, 0, march.y + pace.y));
}

void gather_group(skirmish *s, rng *source, int32_t count, int32_t ally_count)
{
    *s = (skirmish){.gun.launcher = {{0, 1, 0}, 30, {0, -9.81f, 0}, .arc = LOB_ARC_HIGH, .radius = 0.1f, .blast = 4}};
    const lob_vec3 centre = of_length_between(source, 25, 55, true);
    const lob_vec3 march = of_length_between(source, 0, 1.2, true);
    for (; s->count < count; ++s->count) {
        s->targets[s->count] = walker_near(source, centre, 0, 4 + sqrt(count), march);
    }
    for (; s->ally_count < ally_count; ++s->ally_count) {
        const lob_target ally = walker_near(source, centre, 4, 9, march);
        s->allies[s->ally_count] = (lob_collider){ally.body, ally.shape};
    }
}

lob_world skirmish_world(skirmish *s, bool by_sweep)
{
    memcpy(s->solids, s->walls, sizeof s->walls);
    s->solids[s->wall_count] = block(-999, -9, -999, 999, 0, 999);
    s->map = (level){s->solids, s->wall_count + 1};
    const lob_world world = {.stops_blasts = s->stops_blasts,
                             .allies = s->allies,
                             .ally_count = s->ally_count,
                             .plane_normal = s->plane_normal};
    lob_world swept = world;
    swept.sweep = sweep_level;
    swept.context = &s->map;
    lob_world solid = world;
    solid.ground_normal.y = 1;
    solid.solids = s->walls;
    solid.solid_count = s->wall_count;
    return by_sweep ? swept : solid;
}

static real gap_to_walls(const skirmish *s, wide point)
{
    real gap = INFINITY;
    for (int32_t i = 0; i < s->wall_count; ++i) {
        gap = fminl(gap, shape_distance(&s->walls[i].shape, minus(point, widen(s->walls[i].body.position))));
    }
    return gap;
}

/* How much of a way a ball can go before it touches a wall. */
static real free_fraction(const skirmish *s, wide from, wide way, real radius)
{
    real fraction = 0;
    for (int32_t i = 0; i < 200 && fraction < 1; ++i) {
        const real gap = gap_to_walls(s, plus(from, way, fraction)) - radius;
        if (gap < TOUCH) {
            return fraction;
        }
        fraction += gap / length(way);
    }
    return 1;
}

/* Targets come first, and then allies. */
static const lob_shape *shape_of(const skirmish *s, int32_t index)
{
    return index < s->count ? &s->targets[index].shape : &s->allies[index - s->count].shape;
}

static wide place_of(const skirmish *s, int32_t index, const wide *strays, real time)
{
    const lob_body *body = index < s->count ? &s->targets[index].body : &s->allies[index - s->count].body;
    const wide on_path = plus(widen(body->position), widen(body->velocity), time);
    if (strays == NULL || index >= s->count || length(strays[index]) * time == 0) {
        return on_path;
    }
    const wide way = times(strays[index], time * sqrtl(time));
    return plus(on_path, way, free_fraction(s, on_path, way, shape_of(s, index)->radius));
}

static aftermath burst_at(const skirmish *s, wide burst, real time, int32_t struck, const wide *strays)
{
    const real blast = s->gun.launcher.blast;
    aftermath a = {.burst = burst};
    for (int32_t i = 0; i < s->count + s->ally_count; ++i) {
        const wide way = minus(burst, place_of(s, i, strays, time));
        const real gap = fmaxl(shape_distance(shape_of(s, i), way), 0);
        const bool is_reached =
            gap < blast && !(s->stops_blasts && free_fraction(s, minus(burst, way), way, 0) < 0.999L);
        if ((i == struck || is_reached) && i < s->count) {
            a.damage += (s->targets[i].worth > 0 ? s->targets[i].worth : 1) *
                        (i == struck ? 1 : 1 - s->gun.falloff * gap / blast);
            a.touches = true;
        }
        a.harms_ally = a.harms_ally || ((i == struck || is_reached) && i >= s->count);
    }
    return a;
}

/* The shot goes on by as long as it surely can without touching anything. */
aftermath play_shot(const skirmish *s, const lob_shot *shot, const wide *strays)
{
    const lob_launcher *gun = &s->gun.launcher;
    const lob_body shell = {shot->origin, shot->velocity, gun->acceleration};
    const real life = gun->lifetime > 0 ? gun->lifetime : 20;
    for (real flight = 0;;) {
        const real time = shot->delay + flight;
        const wide place = exact_position(&shell, flight);
        const real speed = length(exact_velocity(&shell, flight)) + 0.25L * length(widen(gun->acceleration));
        real gap = fminl(place.y, gap_to_walls(s, place)) - gun->radius;
        real step = fminl(gap / speed, 0.25L);
        int32_t struck = -1;
        for (int32_t i = 0; i < s->count + s->ally_count && gap > TOUCH; ++i) {
            gap = shape_distance(shape_of(s, i), minus(place, place_of(s, i, strays, time))) - gun->radius;
            const real straying = strays != NULL && i < s->count ? 1.5L * length(strays[i]) * sqrtl(time + 0.25L) : 0;
            step = fminl(step, gap / (speed + 10 + straying));
            struck = gap > TOUCH ? -1 : i;
        }
        if (gap <= TOUCH || flight >= life) {
            return burst_at(s, place, time, struck, strays);
        }
        flight = fminl(flight + fmaxl(step, 1e-5L), life);
    }
}

static wide any_stray(const skirmish *s, const lob_target *target, rng *source)
{
    const real quantile = uniform(source, 0, 0.99999);
    wide way = widen(of_length(source, 1, false));
    way.y *= target->body.acceleration.y == 0;
    way = plus(way, widen(s->plane_normal), -dot(way, widen(s->plane_normal)));
    return times(unit(way), target->uncertainty * powl(quantile / (1 - quantile), 1 / 2.3L));
}

lob_odds simulate_odds(const skirmish *s, const lob_shot *shot, rng *source, int32_t plays)
{
    real sums[3] = {0};
    for (int32_t play = 0; play < plays; ++play) {
        wide strays[MOST_PEOPLE];
        for (int32_t i = 0; i < s->count; ++i) {
            strays[i] = any_stray(s, &s->targets[i], source);
        }
        const aftermath a = play_shot(s, shot, strays);
        sums[0] += a.touches;
        sums[1] += a.damage;
        sums[2] += a.harms_ally;
    }
    return (lob_odds){LOB_OK, (float)(sums[0] / plays), (float)(sums[1] / plays), (float)(sums[2] / plays)};
}

/* The textbook high arc to a point on the ground, from when it has come down to head height. */
static lob_shot last_of_lob(const lob_launcher *gun, real x, real z)
{
    const real g = -gun->acceleration.y;
    const real v2 = gun->speed * gun->speed;
    const real range = hypotl(x, z);
    const real drop = gun->radius - gun->position.y;
    const real slope = (v2 + sqrtl(v2 * v2 - g * (g * range * range + 2 * drop * v2))) / (g * range);
    const real level_speed = gun->speed / hypotl(1, slope);
    const lob_body shell = {gun->position,
                            narrow((wide){level_speed * x / range, level_speed * slope, level_speed * z / range}),
                            gun->acceleration};
    const real late = range / level_speed - 0.09L;
    return (lob_shot){.origin = narrow(exact_position(&shell, late)),
                      .velocity = narrow(exact_velocity(&shell, late)),
                      .delay = (float)late};
}

real best_on_grid(const skirmish *s, real spacing)
{
    const wide start = widen(s->targets->body.position);
    const wide centre = place_of(s, 0, NULL, last_of_lob(&s->gun.launcher, start.x, start.z).delay);
    const int32_t half = (int32_t)(22 / spacing);
    real best = 0;
    for (int32_t i = 0; i < 4 * half * half; ++i) {
        const div_t cell = div(i, 2 * half);
        const lob_shot shot = last_of_lob(&s->gun.launcher, centre.x + spacing * (cell.quot - half),
                                          centre.z + spacing * (cell.rem - half));
        const wide end = plus(widen(shot.origin), widen(shot.velocity), 0.09L);
        real most = 0; /* to pass over the spots that cannot win */
        for (int32_t k = 0; k < s->count; ++k) {
            const lob_body *body = &s->targets[k].body;
            const double x = (double)end.x - body->position.x - body->velocity.x * shot.delay;
            const double z = (double)end.z - body->position.z - body->velocity.z * shot.delay;
            const double gap = fmax(sqrt(x * x + z * z) - 1.3, 0) / s->gun.launcher.blast;
            most += gap < 1 ? 1 - s->gun.falloff * gap : 0;
        }
        const aftermath a = most > best ? play_shot(s, &shot, NULL) : (aftermath){0};
        best = a.harms_ally ? best : fmaxl(best, a.damage);
    }
    return best;
}
