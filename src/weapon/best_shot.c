/* lob_best_shot. A best-first search: each target gives a body shot and a spot on the floor, ranked by a cheap
 * estimate (spots.c). Each in turn is aimed by lob_engage and rated by its odds, until no estimate beats the best. */
#include "arguments.h"
#include "exposure.h"
#include "odds.h"
#include "shot_search.h"
#include "spots.h"

/* One call's limits on shots aimed by lob_engage, and on rated shots that do damage. Aiming under a force is costly. */
enum { MAX_AIMS = 96, MAX_AIMS_UNDER_FORCE = 12, MAX_RATINGS = 5 };

/* A rating samples every target, so a large crowd gets fewer: about this many targets in all. */
enum { MAX_TARGETS_RATED = 80, MIN_RATINGS = 2 };

/* A candidate is tried if its estimate, times this, beats the best score. Tuned for the damage to random groups. */
#define ESTIMATE_MARGIN 1.1

/* Waiting for the turret lowers a shot's score, so that a slow turret does not swing between equally good shots. */
#define MAX_WAIT_PENALTY 0.15 /* the fraction that an endless wait takes off */
#define HALF_PENALTY_WAIT 0.5 /* a wait of this many seconds takes off half as much */

/* The estimate ignores air and forces, so a target that seems out of reach still keeps this fraction of its value. */
#define OUT_OF_REACH_WEIGHT (1.0 / 16)

/* Players fall short of a forecast more often than they outrun it. So a blast is placed behind the forecast, by this
 * fraction of the median error. The value was fitted to half of the tracks (the even ones) in a Quake recording. */
#define FORECAST_SHORTFALL 0.3

/* Fractions of the blast radius. */
#define SPOT_TOLERANCE (1.0 / 256)    /* retime_spot stops once a round would move the spot by less */
#define SAME_SPOT (1.0 / 8)           /* spots that are nearer together are tried only once */
#define FIRST_ALLY_MARGIN (1.0 / 128) /* the estimate keeps a blast this far from allies at first */
#define WIDE_ALLY_MARGIN (1.0 / 12)   /* and this far after a spot fails, as lob_engage allows for allies on stairs */

/* Larger counts place a spot more exactly, and each costs a call of lob_engage. */
enum { SPOT_RETIME_ROUNDS = 3, SPOT_SHIFT_STEPS = 4, SPOT_BISECTIONS = 3 };

typedef struct candidate_spot {
    lob_vec3 position;    /* of the burst */
    float time, estimate; /* the estimate is 0 once the spot has been tried */
} candidate_spot;

typedef struct shot_chooser {
    const lob_weapon *weapon;
    const lob_target *targets;
    lobi_sweep_counter counter;
    lob_world world; /* the game's world, with its sweeps counted */
    lobi_crowd crowd;
    float body_estimates[LOB_ODDS_MAX_TARGETS]; /* for a shot at each target's body; 0 once tried */
    candidate_spot spots[LOB_ODDS_MAX_TARGETS];
    int32_t aims_left, ratings_left;
    lob_status failure;
    lob_choice best;
    double score; /* of `best`, which is not set while this is 0 */
} shot_chooser;

static double shot_score(double damage, double wait)
{
    return damage * (1 - MAX_WAIT_PENALTY * wait / (wait + HALF_PENALTY_WAIT));
}

static bool chooser_has_budget(const shot_chooser *c)
{
    return c->aims_left > 0 && c->ratings_left > 0 && c->counter.sweeps_left > LOB_ENGAGE_MAX_SWEEPS / 4 &&
           c->failure == LOB_OK;
}

/* Records an error, unless the sweeps have run out: the invalid answer then came from the counter, not the game. */
static void record_chooser_error(shot_chooser *c, lob_status status)
{
    c->failure = status < 0 && c->counter.sweeps_left >= 0 ? status : c->failure;
}

/* Returns a straight leg to aim at, which is at the point's position at the point's time. */
static lob_leg spot_leg(lobi_point point, lobi_vec velocity)
{
    const lob_body body = {lobi_to_vec3(lobi_add_scaled(point.position, velocity, -point.time)), lobi_to_vec3(velocity),
                           .physics = {0}};
    return (lob_leg){.body = body, .kind = LOB_LEG_SPOT};
}

/* ---- Listing the candidates ---- */

/* Returns where the shot's centre is when it hits the floor within `depth` below a point. No floor: time LOBI_NEVER. */
static lobi_point burst_under(shot_chooser *c, lobi_point from, double depth)
{
    const lobi_vec below = lobi_add_scaled(from.position, c->crowd.up, -depth);
    lobi_probe probe = lobi_probe_of(&c->world, LOB_SWEEP_FLOOR, 0, 0, 1);
    const lobi_surface floor = lobi_cast_once(&probe, from.position, below, from.time, 1);
    record_chooser_error(c, probe.status);
    if (floor.time == 0 || floor.time == LOBI_NEVER) {
        return (lobi_point){LOBI_NEVER, from.position};
    }
    const lobi_vec point = lobi_add_scaled(from.position, c->crowd.up, -depth * floor.time);
    return (lobi_point){from.time, lobi_add_scaled(point, floor.normal, (double)c->weapon->launcher.radius)};
}

/* Aims at a fixed point cheaply: with no world, air or forces. */
static lob_solution aim_in_vacuum(const shot_chooser *c, lobi_vec point)
{
    lob_weapon plain = *c->weapon;
    plain.dynamics = (lob_dynamics){.air_drag = 0};
    const lob_leg leg = spot_leg((lobi_point){0, point}, lobi_zero());
    return lob_engage(&plain, &leg, 1, NULL);
}

/* Writes a target's proxy, placed where a shot would meet the target. Returns a weight for the target's estimates,
 * which is below 1 if the turret must turn first or the target seems out of reach. */
LOBI_NOINLINE double place_proxy(shot_chooser *c, int32_t index)
{
    const lob_target *target = &c->targets[index];
    lob_leg course;
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS];
    lobi_path path = lobi_path_of_target(target, &course);
    lob_solution rough = aim_in_vacuum(c, lobi_position_at(&path, 0));
    lobi_probe probe = lobi_probe_of(&c->world, LOB_SWEEP_FLOOR, 0, 0, LOB_ENGAGE_MAX_SWEEPS / (2 * c->crowd.count));
    lobi_keep_in_world(&probe, &target->shape, (double)rough.shot.time / 2, &path, walked_legs);
    record_chooser_error(c, probe.status);
    for (int32_t i = 0; i < 2; ++i) {
        rough = aim_in_vacuum(c, lobi_position_at(&path, (double)rough.shot.time));
    }
    double time = (double)rough.shot.time;
    const lobi_leg leg = lobi_leg_clamping_time(&path, &time);
    lobi_curve motion = lobi_curve_from(&leg, time);
    if (path.given[target->leg_count > 0 ? target->leg_count - 1 : 0].kind == LOB_LEG_FORECAST) {
        const lobi_vec travel = lobi_perp_part(lobi_sub(motion.position, lobi_position_at(&path, 0)), c->crowd.up);
        const double stray = lobi_min(lobi_median_stray((double)target->uncertainty, time), lobi_length(travel));
        motion.position = lobi_add_scaled(motion.position, lobi_unit(travel), -FORECAST_SHORTFALL * stray);
    }
    c->crowd.proxies[index] = lobi_proxy_of(&c->crowd, target, motion, time);
    return shot_score(rough.shot.status == LOB_OK ? 1 : OUT_OF_REACH_WEIGHT, (double)rough.wait);
}

static double centre_height(const lobi_proxy *proxy) { return (double)proxy->half_height + (double)proxy->rounding; }

/* Returns the value of a body shot that misses, but bursts on a wall within the blast radius behind the target. */
static double value_of_miss(shot_chooser *c, const lobi_proxy *proxy)
{
    if (proxy->uncertainty == 0 || c->crowd.blast == 0 || !lobi_has_surfaces(&c->world)) {
        return 0;
    }
    const lobi_vec centre = lobi_widen(proxy->position);
    const lobi_vec behind =
        lobi_scale(lobi_unit(lobi_sub(centre, lobi_widen(c->weapon->launcher.position))), c->crowd.blast);
    lobi_probe probe = lobi_probe_of(&c->world, LOB_SWEEP_SHOT, 0, 0, 1);
    const lobi_surface wall = lobi_cast_once(&probe, centre, lobi_add(centre, behind), (double)proxy->time, 1);
    record_chooser_error(c, probe.status);
    const lobi_point burst = {(double)proxy->time, lobi_add_scaled(centre, behind, lobi_min(wall.time, 1))};
    return wall.time < LOBI_NEVER ? lobi_max(lobi_burst_value(&c->crowd, burst), 0) : 0;
}

static void list_shot_candidates(shot_chooser *c)
{
    const lobi_crowd *crowd = &c->crowd;
    for (int32_t i = 0; i < crowd->count; ++i) {
        c->body_estimates[i] = (float)place_proxy(c, i); /* only the weight, until all proxies exist */
    }
    const bool has_floors =
        crowd->blast > 0 && !lobi_is_parallel(crowd->up, crowd->plane) && lobi_has_surfaces(&c->world);
    for (int32_t i = 0; i < crowd->count; ++i) {
        const lobi_proxy *proxy = &crowd->proxies[i];
        const lobi_point centre = {(double)proxy->time, lobi_widen(proxy->position)};
        const double weight = (double)c->body_estimates[i];
        const double depth = centre_height(proxy) + crowd->blast; /* a lower burst would not reach the target */
        const lobi_point under = has_floors ? burst_under(c, centre, depth) : (lobi_point){.time = LOBI_NEVER};
        lobi_spot spot = under.time < LOBI_NEVER ? lobi_best_spot_near(crowd, i, under) : (lobi_spot){.value = 0};
        spot = spot.value < 0 ? lobi_optimise_spot(crowd, spot.burst) : spot; /* move it clear of the allies */
        c->spots[i] =
            (candidate_spot){lobi_to_vec3(spot.burst.position), proxy->time, lobi_saturate(spot.value * weight)};
        c->body_estimates[i] = lobi_saturate(lobi_body_shot_value(crowd, i, value_of_miss(c, proxy)) * weight);
    }
}

/* ---- Aiming and rating ---- */

typedef struct aimed_shot {
    lob_solution solution;
    lob_leg aim; /* the point that it aims at */
} aimed_shot;

static lob_solution aim_candidate(shot_chooser *c, const lob_leg *legs, int32_t count, const lob_shape *shape)
{
    lob_weapon weapon = *c->weapon;
    weapon.target_shape = *shape;
    const lob_solution solution = lob_engage(&weapon, legs, count, &c->world);
    record_chooser_error(c, solution.shot.status);
    --c->aims_left;
    return solution;
}

/* Rates a shot, and keeps it if it is the best so far. Returns false if aiming failed, or if it would be the best but
 * harms an ally even when no target strays. lob_engage cannot see that if the shot bursts early on another target. */
static bool rate_candidate(shot_chooser *c, const aimed_shot *aimed)
{
    const lob_shot *shot = &aimed->solution.shot;
    if (shot->status != LOB_OK) {
        return false;
    }
    const lobi_rating rating = lobi_rate_shot(c->weapon, shot, c->targets, c->crowd.count, &c->world, false);
    const double score = shot_score((double)rating.odds.damage, (double)aimed->solution.wait);
    record_chooser_error(c, rating.odds.status);
    if (score > c->score && rating.odds.risk != 0) {
        const lob_odds as_planned = lobi_rate_shot(c->weapon, shot, c->targets, c->crowd.count, &c->world, true).odds;
        if (as_planned.status != LOB_OK || as_planned.risk != 0) {
            return false;
        }
    }
    c->ratings_left -= score > 0;
    if (score > c->score && c->counter.sweeps_left >= 0) {
        c->best = (lob_choice){aimed->solution, rating.odds, rating.target, aimed->aim};
        c->score = score;
    }
    return true;
}

/* Aims at a target's body. `aimed->aim` is where the shot meets the target, and moves at the target's velocity. */
static void aim_at_body(shot_chooser *c, int32_t index, aimed_shot *aimed)
{
    lob_leg course;
    const lobi_path path = lobi_path_of_target(&c->targets[index], &course);
    aimed->solution = aim_candidate(c, path.given, path.count, &c->targets[index].shape);
    const lobi_point meeting = {(double)aimed->solution.shot.time, lobi_widen(aimed->solution.shot.point)};
    aimed->aim = spot_leg(meeting, lobi_widen(c->crowd.proxies[index].velocity));
}

/* Aims at the floor near a point. The cast starts above the point, so it also finds a floor that is a little higher. */
static aimed_shot aim_at_floor(shot_chooser *c, const lobi_proxy *proxy, lobi_point from)
{
    const double lift = centre_height(proxy) + c->crowd.blast / 8;
    from.position = lobi_add_scaled(from.position, c->crowd.up, lift);
    const lobi_point burst = burst_under(c, from, lift + c->crowd.blast / 2);
    aimed_shot shot = {.solution.shot.status = LOB_BLOCKED,
                       .aim = spot_leg((lobi_point){0, burst.position}, lobi_zero())};
    shot.solution = burst.time < LOBI_NEVER ? aim_candidate(c, &shot.aim, 1, &(lob_shape){.radius = 0}) : shot.solution;
    return shot;
}

/* Returns the best spot for the true time of flight, which differs from the estimate's. This fixed-point iteration
 * aims in an empty world, so it takes no sweeps. */
static lobi_point retime_spot(shot_chooser *c, const lobi_proxy *proxy, lobi_point spot)
{
    const lobi_vec velocity = lobi_perp_part(lobi_widen(proxy->velocity), c->crowd.up);
    spot = lobi_optimise_spot(&c->crowd, spot).burst;
    for (int32_t i = 0; i < SPOT_RETIME_ROUNDS; ++i) {
        const lob_leg leg = spot_leg(spot, lobi_zero());
        const lob_shot shot = lob_engage(c->weapon, &leg, 1, NULL).shot;
        const lobi_vec shift = lobi_scale(velocity, (double)shot.time - spot.time);
        c->aims_left -= c->weapon->dynamics.force != NULL;
        if (shot.status != LOB_OK || lobi_length(shift) <= SPOT_TOLERANCE * c->crowd.blast) {
            break;
        }
        spot = lobi_optimise_spot(&c->crowd, (lobi_point){(double)shot.time, lobi_add(spot.position, shift)}).burst;
    }
    return spot;
}

/* Returns whether a shot at the spot can be fired, and spares the allies. */
static bool try_floor_shot(shot_chooser *c, const lobi_proxy *proxy, lobi_point spot)
{
    const aimed_shot shot = aim_at_floor(c, proxy, spot);
    return rate_candidate(c, &shot);
}

/* Steps away from a blocked spot, by up to `displacement`, until a shot is clear. Then bisects back towards the spot,
 * and rates the nearest clear shot. Gives up if the estimate falls too low to win. */
static void try_shifted_spot(shot_chooser *c, const lobi_proxy *proxy, lobi_point spot, lobi_vec displacement)
{
    aimed_shot clear = {.solution.shot.status = LOB_BLOCKED};
    lobi_window gap = {0, LOBI_NEVER}; /* the last blocked and the first clear fraction of the displacement */
    for (int32_t i = 1, halvings = 0;
         i <= SPOT_SHIFT_STEPS + halvings && halvings <= SPOT_BISECTIONS && chooser_has_budget(c); ++i) {
        const double fraction = halvings > 0 ? (gap.from + gap.until) / 2 : (double)i / SPOT_SHIFT_STEPS;
        const lobi_point burst = {spot.time, lobi_add_scaled(spot.position, displacement, fraction)};
        const double value = lobi_burst_value(&c->crowd, burst);
        if (halvings == 0 && value >= 0 && ESTIMATE_MARGIN * value <= c->score) {
            return;
        }
        const aimed_shot shot =
            value > 0 ? aim_at_floor(c, proxy, burst) : (aimed_shot){.solution.shot.status = LOB_BLOCKED};
        clear = shot.solution.shot.status == LOB_OK ? shot : clear;
        *(shot.solution.shot.status == LOB_OK ? &gap.until : &gap.from) = fraction;
        halvings += gap.until < LOBI_NEVER;
    }
    rate_candidate(c, &clear);
}

/* Tries moving a blocked spot to each side (in 3D), then away from the shooter, then towards the shooter. */
static void try_spots_nearby(shot_chooser *c, const lobi_proxy *proxy, lobi_point spot)
{
    const lobi_vec back = lobi_sideways(lobi_sub(lobi_widen(c->weapon->launcher.position), spot.position), c->crowd.up,
                                        c->crowd.plane, 0);
    const lobi_vec side = lobi_cross(c->crowd.up, back);
    const lobi_vec directions[] = {back, lobi_scale(back, -1), side, lobi_scale(side, -1)};
    for (int32_t i = lobi_is_zero(c->crowd.plane) ? 3 : 1; i >= 0; --i) {
        try_shifted_spot(c, proxy, spot, lobi_scale(directions[i], c->crowd.blast + (double)proxy->half_width));
    }
}

/* Tries one target's spot on the floor, and removes it and its duplicates from the list. If the spot is refused, this
 * widens the allies' margin for the rest of the call, and tries spots nearby. */
static void try_spot_candidate(shot_chooser *c, int32_t index)
{
    const lobi_proxy *proxy = &c->crowd.proxies[index];
    const lobi_point start = {(double)c->spots[index].time, lobi_widen(c->spots[index].position)};
    const lobi_point spot = retime_spot(c, proxy, start);
    for (int32_t i = 0; i < c->crowd.count; ++i) {
        const lobi_vec position = lobi_widen(c->spots[i].position);
        const double apart =
            lobi_min(lobi_length(lobi_sub(position, start.position)), lobi_length(lobi_sub(position, spot.position)));
        c->spots[i].estimate = i == index || apart < SAME_SPOT * c->crowd.blast ? 0 : c->spots[i].estimate;
    }
    if (try_floor_shot(c, proxy, spot)) {
        return;
    }
    c->crowd.ally_margin = WIDE_ALLY_MARGIN * c->crowd.blast;
    if (lobi_burst_value(&c->crowd, spot) >= 0 || !try_floor_shot(c, proxy, retime_spot(c, proxy, spot))) {
        try_spots_nearby(c, proxy, spot);
    }
}

/* Tries the candidate with the best estimate. Returns false if no candidate can beat the best score. */
static bool try_best_candidate(shot_chooser *c)
{
    int32_t body = 0;
    int32_t spot = 0;
    for (int32_t i = 1; i < c->crowd.count; ++i) {
        body = c->body_estimates[i] > c->body_estimates[body] ? i : body;
        spot = c->spots[i].estimate > c->spots[spot].estimate ? i : spot;
    }
    if (ESTIMATE_MARGIN * lobi_max((double)c->body_estimates[body], (double)c->spots[spot].estimate) <= c->score) {
        return false;
    }
    if (c->body_estimates[body] >= c->spots[spot].estimate) {
        c->body_estimates[body] = 0;
        aimed_shot aimed;
        aim_at_body(c, body, &aimed);
        rate_candidate(c, &aimed);
    } else {
        try_spot_candidate(c, spot);
    }
    return true;
}

/* ---- The public call ---- */

/* For when no candidate did damage: returns lob_engage's answer for the target of most worth. */
static lob_choice fallback_choice(shot_chooser *c)
{
    int32_t most = 0;
    for (int32_t i = 1; i < c->crowd.count; ++i) {
        most = lobi_worth_of(&c->targets[i]) > lobi_worth_of(&c->targets[most]) ? i : most;
    }
    aimed_shot aimed;
    aim_at_body(c, most, &aimed);
    if (aimed.solution.shot.status == LOB_OK && !rate_candidate(c, &aimed)) {
        aimed.solution.shot.status = LOB_BLOCKED;
        aimed.solution.fire = 0;
    }
    aimed.solution = c->counter.sweeps_left < 0 ? (lob_solution){.shot.status = LOB_CUT_SHORT} : aimed.solution;
    return c->score > 0
               ? c->best
               : (lob_choice){
                     aimed.solution, {.status = LOB_OK}, aimed.solution.shot.status == LOB_OK ? most : -1, aimed.aim};
}

/* Returns the direction against the targets' gravity, or else against the launcher's, or else the ground's normal. */
static lobi_vec up_for_crowd(const lob_weapon *weapon, const lob_target *targets, int32_t count, const lob_world *world)
{
    lobi_vec up = lobi_zero();
    for (int32_t i = 0; i < count && lobi_is_zero(up); ++i) {
        up = lobi_up_of_target(&targets[i]);
    }
    const lobi_vec gravity = lobi_widen(weapon->launcher.acceleration);
    return !lobi_is_zero(up)        ? up
           : !lobi_is_zero(gravity) ? lobi_likely_up(gravity)
                                    : lobi_plane_normal(world->ground_normal);
}

static lob_choice no_choice(lob_status status)
{
    return (lob_choice){.solution.shot.status = status, .odds.status = status, .target = -1};
}

lob_choice lob_best_shot(const lob_weapon *weapon, const lob_target *targets, int32_t count, const lob_world *world)
{
    const lob_status status = lobi_first_error(
        lobi_check_weapon(weapon, true), lobi_first_error(lobi_check_targets(targets, count), lobi_check_world(world)));
    if (status < 0 || count == 0) {
        return no_choice(lobi_first_error(status, LOB_NONE));
    }
    shot_chooser c; /* set field by field, since it is too large to zero */
    lob_world flat;
    c.weapon = weapon;
    c.targets = targets;
    c.world = lobi_count_sweeps(&c.counter, lobi_infer_plane_for(weapon, targets, count, world, &flat));
    c.counter.sweeps_left = LOB_ENGAGE_MAX_SWEEPS;
    c.crowd.count = count;
    c.crowd.up = up_for_crowd(weapon, targets, count, &c.world);
    c.crowd.plane = lobi_plane_normal(c.world.plane_normal);
    c.crowd.blast = (double)weapon->launcher.blast;
    c.crowd.falloff = (double)weapon->falloff;
    c.crowd.ally_margin = FIRST_ALLY_MARGIN * c.crowd.blast;
    c.crowd.world = &c.world;
    c.aims_left = weapon->dynamics.force != NULL ? MAX_AIMS_UNDER_FORCE : MAX_AIMS;
    c.ratings_left = (int32_t)lobi_clamp((double)MAX_TARGETS_RATED / count, MIN_RATINGS, MAX_RATINGS);
    c.failure = LOB_OK;
    c.score = 0;
    list_shot_candidates(&c);
    while (chooser_has_budget(&c) && try_best_candidate(&c)) {
    }
    const lob_choice choice = c.score > 0 ? c.best : fallback_choice(&c);
    return c.failure == LOB_OK ? choice : no_choice(c.failure);
}
