/* lob_best_shot. It lists a body shot and a spot on the floor for each target, and ranks them by a cheap estimate
 * (spots.c). From the best down, it aims by lob_engage and rates the shot by its odds, until the rest cannot win. */
#include "../aim/launcher.h"
#include "arguments.h"
#include "exposure.h"
#include "odds.h"
#include "range.h"
#include "spots.h"

/* It aims at most this many shots, and rates this many. A shot under a force may take a search of its own. */
enum { MAX_AIMS = 96, MAX_AIMS_UNDER_FORCE = 12, MAX_RATINGS = 5 };

/* A candidate is tried if its estimate, times this, beats the best so far. Tuned for the damage to random groups. */
#define ESTIMATE_DOUBT 1.1

/* A long wait for the turret takes up to this fraction off a shot's score, and half of that at this many seconds. */
#define WAIT_PRICE 0.15
#define LONG_WAIT 0.5

/* The estimate leaves air and forces aside. A target that it cannot reach keeps this much of its value. */
#define UNREACHED (1.0 / 16)

/* People fall short of a forecast more often than they outrun it. So a blast is placed this fraction of their likely
 * error behind. Fitted to the even tracks of recorded Quake players. */
#define SHORTFALL 0.3

/* A spot has settled once its target moves by less than this fraction of the blast between two guesses at the time. */
#define SETTLED_SPOT (1.0 / 256)
enum { SETTLING_ROUNDS = 3 };

/* Spots that are within this fraction of the blast of each other are the same. */
#define SAME_SPOT (1.0 / 8)

/* The estimate keeps a blast off the allies by the first of these fractions of its radius. lob_engage allows more for
 * an ally who may be on stairs, so once it has refused a spot, the second holds. */
#define LEAST_ALLY_ROOM (1.0 / 128)
#define MORE_ALLY_ROOM (1.0 / 12)

/* A barred spot is moved by up to the whole blast, in this many steps. A gap is then bisected. */
enum { DETOUR_STEPS = 4, DETOUR_HALVINGS = 3 };

typedef struct candidate_spot {
    lob_vec3 place; /* of the burst */
    float time, estimate;
} candidate_spot;

typedef struct chooser {
    const lob_weapon *weapon;
    const lob_target *targets;
    lobi_sweep_counter counter;
    lob_world world; /* that counts its sweeps */
    lobi_crowd crowd;
    float strikes[LOB_ODDS_MAX_TARGETS]; /* the estimates of the body shots; 0 once tried */
    candidate_spot spots[LOB_ODDS_MAX_TARGETS];
    int32_t aims_left, ratings_left;
    lob_status failure;
    lob_choice best;
    double score; /* of that */
} chooser;

static double score_of(double damage, double wait) { return damage * (1 - WAIT_PRICE * wait / (wait + LONG_WAIT)); }

static bool may_go_on(const chooser *c)
{
    return c->aims_left > 0 && c->ratings_left > 0 && c->counter.sweeps_left > LOB_ENGAGE_MAX_SWEEPS / 4 &&
           c->failure == LOB_OK;
}

/* Once the sweeps have run out they answer nonsense, which is no fault of the game's. */
static void note_status(chooser *c, lob_status status)
{
    c->failure = status < 0 && c->counter.sweeps_left >= 0 ? status : c->failure;
}

/* A leg that passes through a point at its time. */
static lob_leg spot_leg(lobi_point point, lobi_vec velocity)
{
    const lob_body body = {lobi_narrow(lobi_add_scaled(point.position, velocity, -point.time)), lobi_narrow(velocity),
                           .physics = {0}};
    return (lob_leg){.body = body, .kind = LOB_LEG_SPOT};
}

/* ---- The list ---- */

/* Where the shot's centre is when it strikes the floor under a place. The time is LOBI_NEVER if none is near. */
static lobi_point burst_under(chooser *c, lobi_point place, double depth)
{
    const lobi_vec below = lobi_add_scaled(place.position, c->crowd.up, -depth);
    lobi_probe probe = lobi_probe_of(&c->world, LOB_SWEEP_FLOOR, 0, 0, 1);
    const lobi_surface floor = lobi_cast_once(&probe, place.position, below, place.time, 1);
    note_status(c, probe.status);
    if (floor.time == 0 || floor.time == LOBI_NEVER) {
        return (lobi_point){LOBI_NEVER, place.position};
    }
    const lobi_vec point = lobi_add_scaled(place.position, c->crowd.up, -depth * floor.time);
    return (lobi_point){place.time, lobi_add_scaled(point, floor.normal, (double)c->weapon->launcher.radius)};
}

/* The shot at a still point, with no world and no air. */
static lob_solution rough_solution(const chooser *c, lobi_vec point)
{
    lob_weapon plain = *c->weapon;
    plain.dynamics = (lob_dynamics){.air_drag = 0};
    const lob_leg leg = spot_leg((lobi_point){0, point}, lobi_zero());
    return lob_engage(&plain, &leg, 1, NULL);
}

/* Walks a target until a shot can get to it. Returns what the wait, or being out of reach, leaves of its value. */
LOBI_NOINLINE double mark_target(chooser *c, int32_t index)
{
    const lob_target *target = &c->targets[index];
    lob_leg course;
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS];
    lobi_path path = lobi_path_of_target(target, &course);
    lob_solution rough = rough_solution(c, lobi_position_at(&path, 0));
    lobi_probe probe = lobi_probe_of(&c->world, LOB_SWEEP_FLOOR, 0, 0, LOB_ENGAGE_MAX_SWEEPS / (2 * c->crowd.count));
    lobi_keep_in_world(&probe, &target->shape, (double)rough.shot.time / 2, &path, walked_legs);
    note_status(c, probe.status);
    for (int32_t i = 0; i < 2; ++i) {
        rough = rough_solution(c, lobi_position_at(&path, (double)rough.shot.time));
    }
    double time = (double)rough.shot.time;
    const lobi_leg leg = lobi_leg_holding(&path, &time);
    lobi_curve then = lobi_curve_from(&leg, time);
    if (path.given[target->leg_count > 0 ? target->leg_count - 1 : 0].kind == LOB_LEG_FORECAST) {
        const lobi_vec way = lobi_flatten(lobi_sub(then.position, lobi_position_at(&path, 0)), c->crowd.up);
        const double stray = lobi_min(lobi_median_stray((double)target->uncertainty, time), lobi_length(way));
        then.position = lobi_add_scaled(then.position, lobi_unit(way), -SHORTFALL * stray);
    }
    c->crowd.marks[index] = lobi_mark_of(&c->crowd, target, then, time);
    return score_of(rough.shot.status == LOB_OK ? 1 : UNREACHED, (double)rough.wait);
}

/* From a mark's centre to the lowest floor whose burst still reaches it. */
static double depth_of_floor(const chooser *c, const lobi_mark *mark)
{
    return (double)mark->half_height + (double)mark->rounding + c->crowd.blast;
}

/* A shot that misses a target's body may still burst on a wall close behind it. */
static double value_of_miss(chooser *c, const lobi_mark *mark)
{
    if (mark->uncertainty == 0 || c->crowd.blast == 0 || !lobi_has_surfaces(&c->world)) {
        return 0;
    }
    const lobi_vec centre = lobi_widen(mark->position);
    const lobi_vec way =
        lobi_scale(lobi_unit(lobi_sub(centre, lobi_widen(c->weapon->launcher.position))), c->crowd.blast);
    lobi_probe probe = lobi_probe_of(&c->world, LOB_SWEEP_SHOT, 0, 0, 1);
    const lobi_surface wall = lobi_cast_once(&probe, centre, lobi_add(centre, way), (double)mark->time, 1);
    note_status(c, probe.status);
    const lobi_point burst = {(double)mark->time, lobi_add_scaled(centre, way, lobi_min(wall.time, 1))};
    return wall.time < LOBI_NEVER ? lobi_max(lobi_burst_value(&c->crowd, burst), 0) : 0;
}

static void list_candidates(chooser *c)
{
    const lobi_crowd *crowd = &c->crowd;
    for (int32_t i = 0; i < crowd->count; ++i) {
        c->strikes[i] = (float)mark_target(c, i);
    }
    const bool has_floors = crowd->blast > 0 && !lobi_is_along(crowd->up, crowd->plane) && lobi_has_surfaces(&c->world);
    for (int32_t i = 0; i < crowd->count; ++i) {
        const lobi_mark *mark = &crowd->marks[i];
        const lobi_point centre = {(double)mark->time, lobi_widen(mark->position)};
        const lobi_point under =
            has_floors ? burst_under(c, centre, depth_of_floor(c, mark)) : (lobi_point){.time = LOBI_NEVER};
        lobi_spot spot = under.time < LOBI_NEVER ? lobi_best_spot_by(crowd, i, under) : (lobi_spot){.value = 0};
        spot = spot.value < 0 ? lobi_polish_spot(crowd, spot.burst) : spot; /* out of the allies' way */
        c->spots[i] = (candidate_spot){lobi_narrow(spot.burst.position), mark->time,
                                       lobi_saturate(spot.value * (double)c->strikes[i])};
        c->strikes[i] = lobi_saturate(lobi_strike_value(crowd, i, value_of_miss(c, mark)) * (double)c->strikes[i]);
    }
}

/* ---- Aiming and rating ---- */

static lob_solution aim_at(chooser *c, const lob_leg *legs, int32_t count, const lob_shape *shape)
{
    lob_weapon weapon = *c->weapon;
    weapon.target_shape = *shape;
    const lob_solution solution = lob_engage(&weapon, legs, count, &c->world);
    note_status(c, solution.shot.status);
    --c->aims_left;
    return solution;
}

/* A shot that goes as planned may strike a target before its spot, and burst nearer to an ally. */
static bool is_safe(chooser *c, const lob_shot *shot, double risk)
{
    return risk == 0 || lobi_rate_shot(c->weapon, shot, c->targets, c->crowd.count, &c->world, true).odds.risk == 0;
}

/* Keeps the shot if it is the best so far. Returns false if it would harm an ally. */
static bool rate(chooser *c, const lob_solution *solution, const lob_leg *aim)
{
    const lobi_rating rating = lobi_rate_shot(c->weapon, &solution->shot, c->targets, c->crowd.count, &c->world, false);
    const double score = score_of((double)rating.odds.damage, (double)solution->wait);
    note_status(c, rating.odds.status);
    if (score > c->score && !is_safe(c, &solution->shot, (double)rating.odds.risk)) {
        return false;
    }
    c->ratings_left -= score > 0;
    if (score > c->score && c->counter.sweeps_left >= 0) {
        c->best = (lob_choice){*solution, rating.odds, rating.target, *aim};
        c->score = score;
    }
    return true;
}

/* The point that a solution for this target aims at, moving as the target does. */
static lob_leg aim_of(const chooser *c, int32_t index, const lob_shot *shot)
{
    return spot_leg((lobi_point){(double)shot->time, lobi_widen(shot->point)},
                    lobi_widen(c->crowd.marks[index].velocity));
}

static lob_solution aim_at_body(chooser *c, int32_t index)
{
    lob_leg course;
    const lobi_path path = lobi_path_of_target(&c->targets[index], &course);
    return aim_at(c, path.given, path.count, &c->targets[index].shape);
}

static void try_body(chooser *c, int32_t index)
{
    const lob_solution solution = aim_at_body(c, index);
    const lob_leg aim = aim_of(c, index, &solution.shot);
    if (solution.shot.status == LOB_OK) {
        rate(c, &solution, &aim);
    }
}

typedef struct floor_shot {
    lob_solution solution;
    lob_leg aim;
} floor_shot;

/* At the floor under or over a place near a target. */
static floor_shot aim_at_floor(chooser *c, const lobi_mark *mark, lobi_point place)
{
    const double lift = (double)mark->half_height + (double)mark->rounding + c->crowd.blast / 8;
    place.position = lobi_add_scaled(place.position, c->crowd.up, lift);
    const lobi_point burst = burst_under(c, place, lift + c->crowd.blast / 2);
    floor_shot shot = {.solution.shot.status = LOB_BLOCKED,
                       .aim = spot_leg((lobi_point){0, burst.position}, lobi_zero())};
    shot.solution = burst.time < LOBI_NEVER ? aim_at(c, &shot.aim, 1, &(lob_shape){.radius = 0}) : shot.solution;
    return shot;
}

/* A shot's true time differs from the estimate's, so the spot is found again for that time. That takes no sweeps. */
static lobi_point settle_spot(chooser *c, const lobi_mark *mark, lobi_point spot)
{
    const lobi_vec run = lobi_flatten(lobi_widen(mark->velocity), c->crowd.up);
    spot = lobi_polish_spot(&c->crowd, spot).burst;
    for (int32_t i = 0; i < SETTLING_ROUNDS; ++i) {
        const lob_leg leg = spot_leg(spot, lobi_zero());
        const lob_shot shot = lob_engage(c->weapon, &leg, 1, NULL).shot;
        const lobi_vec shift = lobi_scale(run, (double)shot.time - spot.time);
        c->aims_left -= c->weapon->dynamics.force != NULL;
        if (shot.status != LOB_OK || lobi_length(shift) <= SETTLED_SPOT * c->crowd.blast) {
            break;
        }
        spot = lobi_polish_spot(&c->crowd, (lobi_point){(double)shot.time, lobi_add(spot.position, shift)}).burst;
    }
    return spot;
}

/* Returns whether a shot at the spot can be fired, and spares the allies. */
static bool try_floor(chooser *c, const lobi_mark *mark, lobi_point spot)
{
    const floor_shot shot = aim_at_floor(c, mark, spot);
    return shot.solution.shot.status == LOB_OK && rate(c, &shot.solution, &shot.aim);
}

/* For a barred spot: steps away from it in one direction until a shot is clear, and bisects back. */
static void try_detour(chooser *c, const lobi_mark *mark, lobi_point spot, lobi_vec way)
{
    floor_shot clear = {.solution.shot.status = LOB_BLOCKED};
    lobi_window gap = {0, LOBI_NEVER};
    for (int32_t i = 1, halvings = 0; i <= DETOUR_STEPS + halvings && halvings <= DETOUR_HALVINGS && may_go_on(c);
         ++i) {
        const double fraction = halvings > 0 ? (gap.from + gap.until) / 2 : (double)i / DETOUR_STEPS;
        const lobi_point place = {spot.time, lobi_add_scaled(spot.position, way, fraction)};
        const double value = lobi_burst_value(&c->crowd, place);
        if (halvings == 0 && value >= 0 && ESTIMATE_DOUBT * value <= c->score) {
            return;
        }
        const floor_shot shot =
            value > 0 ? aim_at_floor(c, mark, place) : (floor_shot){.solution.shot.status = LOB_BLOCKED};
        clear = shot.solution.shot.status == LOB_OK ? shot : clear;
        *(shot.solution.shot.status == LOB_OK ? &gap.until : &gap.from) = fraction;
        halvings += gap.until < LOBI_NEVER;
    }
    if (clear.solution.shot.status == LOB_OK) {
        rate(c, &clear.solution, &clear.aim);
    }
}

/* To either side, further, and nearer. */
static void try_detours(chooser *c, const lobi_mark *mark, lobi_point spot)
{
    const lobi_vec back = lobi_sideways(lobi_sub(lobi_widen(c->weapon->launcher.position), spot.position), c->crowd.up,
                                        c->crowd.plane, 0);
    const lobi_vec side = lobi_cross(c->crowd.up, back);
    const lobi_vec ways[] = {back, lobi_scale(back, -1), side, lobi_scale(side, -1)};
    for (int32_t i = lobi_is_zero(c->crowd.plane) ? 3 : 1; i >= 0; --i) {
        try_detour(c, mark, spot, lobi_scale(ways[i], c->crowd.blast + (double)mark->half_width));
    }
}

static void try_spot_of(chooser *c, int32_t index)
{
    const lobi_mark *mark = &c->crowd.marks[index];
    const lobi_point start = {(double)c->spots[index].time, lobi_widen(c->spots[index].place)};
    const lobi_point spot = settle_spot(c, mark, start);
    for (int32_t i = 0; i < c->crowd.count; ++i) {
        const lobi_vec place = lobi_widen(c->spots[i].place);
        const double apart =
            lobi_min(lobi_length(lobi_sub(place, start.position)), lobi_length(lobi_sub(place, spot.position)));
        c->spots[i].estimate = i == index || apart < SAME_SPOT * c->crowd.blast ? 0 : c->spots[i].estimate;
    }
    if (try_floor(c, mark, spot)) {
        return;
    }
    c->crowd.ally_room = MORE_ALLY_ROOM * c->crowd.blast;
    if (lobi_burst_value(&c->crowd, spot) >= 0 || !try_floor(c, mark, settle_spot(c, mark, spot))) {
        try_detours(c, mark, spot);
    }
}

/* Tries the candidate with the best estimate. Returns false if none can win. */
static bool try_next(chooser *c)
{
    int32_t body = 0;
    int32_t spot = 0;
    for (int32_t i = 1; i < c->crowd.count; ++i) {
        body = c->strikes[i] > c->strikes[body] ? i : body;
        spot = c->spots[i].estimate > c->spots[spot].estimate ? i : spot;
    }
    if (ESTIMATE_DOUBT * lobi_max((double)c->strikes[body], (double)c->spots[spot].estimate) <= c->score) {
        return false;
    }
    if (c->strikes[body] >= c->spots[spot].estimate) {
        c->strikes[body] = 0;
        try_body(c, body);
    } else {
        try_spot_of(c, spot);
    }
    return true;
}

/* ---- The call ---- */

/* lob_engage's answer for the target of most worth. */
static lob_choice no_damage(chooser *c)
{
    int32_t most = 0;
    for (int32_t i = 1; i < c->crowd.count; ++i) {
        most = lobi_worth_of(&c->targets[i]) > lobi_worth_of(&c->targets[most]) ? i : most;
    }
    lob_solution solution = aim_at_body(c, most);
    const lob_leg aim = aim_of(c, most, &solution.shot);
    if (solution.shot.status == LOB_OK && !rate(c, &solution, &aim)) {
        solution.shot.status = LOB_BLOCKED;
        solution.fire = 0;
    }
    solution = c->counter.sweeps_left < 0 ? (lob_solution){.shot.status = LOB_CUT_SHORT} : solution;
    return c->score > 0 ? c->best : (lob_choice){solution, {.status = LOB_OK}, -1, aim};
}

static lobi_vec up_for(const lob_weapon *weapon, const lob_target *targets, int32_t count, const lob_world *world)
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
    const lob_status status = lobi_both(lobi_check_weapon(weapon, true),
                                        lobi_both(lobi_check_targets(targets, count), lobi_check_world(world)));
    if (status < 0 || count == 0) {
        return no_choice(lobi_both(status, LOB_NONE));
    }
    chooser c; /* set field by field, since it is too large to zero */
    lob_world flat;
    c.weapon = weapon;
    c.targets = targets;
    c.world = lobi_count_sweeps(&c.counter, lobi_infer_plane_for(weapon, targets, count, world, &flat));
    c.counter.sweeps_left = LOB_ENGAGE_MAX_SWEEPS;
    c.crowd.count = count;
    c.crowd.up = up_for(weapon, targets, count, &c.world);
    c.crowd.plane = lobi_plane_normal(c.world.plane_normal);
    c.crowd.blast = (double)weapon->launcher.blast;
    c.crowd.falloff = (double)weapon->falloff;
    c.crowd.ally_room = LEAST_ALLY_ROOM * c.crowd.blast;
    c.crowd.world = &c.world;
    c.aims_left = weapon->dynamics.force != NULL ? MAX_AIMS_UNDER_FORCE : MAX_AIMS;
    c.ratings_left = MAX_RATINGS;
    c.failure = LOB_OK;
    c.score = 0;
    list_candidates(&c);
    while (may_go_on(&c) && try_next(&c)) {
    }
    const lob_choice choice = c.score > 0 ? c.best : no_damage(&c);
    return c.failure == LOB_OK ? choice : no_choice(c.failure);
}
