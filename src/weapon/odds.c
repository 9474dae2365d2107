/* lob_shot_odds. It flies the shot once, and finds what that would do to each target alone. Then it adds up the ways
 * in which the flight can end: on one of the targets, if no other was struck first; or else at its own end. */
#include "odds.h"

#include "../aim/launcher.h"
#include "../motion/allies.h"
#include "../motion/predict.h"
#include "arguments.h"
#include "exposure.h"

enum { MAX_FLIGHT_LEGS = 32, MAX_COARSENINGS = 8 };

/* A beam stands in as a shot that crosses the scene in this time. */
#define CROSSING_TIME LOBI_TINY(16)

/* A direct hit with less than this chance does no damage to bystanders that is worth finding. */
#define UNLIKELY LOBI_TINY(10)

/* For the bystanders of a direct hit that is certain. One that is less likely takes fewer. */
enum { BYSTANDER_SAMPLES = 48 };

static lob_status check_one_target(const lob_target *target)
{
    const float numbers[] = {target->uncertainty, target->worth};
    const lob_status path =
        target->leg_count != 0 ? lobi_check_legs(target->legs, target->leg_count) : lobi_check_body(&target->body);
    return lobi_both(lobi_both(path, lobi_check_shape(&target->shape)),
                     lobi_both(lobi_check_finite(numbers, sizeof numbers),
                               lobi_both(lobi_check_limit(numbers[0]), lobi_check_limit(numbers[1]))));
}

lob_status lobi_check_targets(const lob_target *targets, int32_t count)
{
    lob_status status = count > LOB_ODDS_MAX_TARGETS ? LOB_BAD_ARGUMENT : lobi_check_array(targets, count);
    for (int32_t i = 0; i < count && status == LOB_OK; ++i) {
        status = check_one_target(&targets[i]);
    }
    return status;
}

const lob_world *lobi_infer_plane_for(const lob_weapon *weapon, const lob_target *targets, int32_t count,
                                      const lob_world *world, lob_world *copy)
{
    const lob_world *inferred = world;
    for (int32_t i = 0; i < count && (i == 0 || inferred != world); ++i) {
        lob_leg course;
        const lobi_path path = lobi_path_of_target(&targets[i], &course);
        inferred = lobi_infer_plane(weapon, path.given, path.count, world, copy);
    }
    return inferred;
}

typedef struct rater {
    const lob_target *targets;
    int32_t count;
    bool as_planned;
    lobi_probe probe;
    const lob_collider *shooter;
    lobi_flown_shot shot;
    bool ends_on_ally;
    lobi_exposure exposures[LOB_ODDS_MAX_TARGETS];
    float harms[LOB_ODDS_MAX_TARGETS]; /* the expected damage to each, by its worth */
    double risk;
} rater;

static double uncertainty_of(const rater *r, int32_t index)
{
    return r->as_planned ? 0 : (double)r->targets[index].uncertainty;
}

/* ---- The flight ---- */

/* From the muzzle to the furthest target or ally. */
static double size_of_scene(const rater *r, lobi_vec muzzle)
{
    double size = 0;
    for (int32_t i = 0; i < r->count; ++i) {
        lob_leg course;
        const lobi_path path = lobi_path_of_target(&r->targets[i], &course);
        size = lobi_max(size, lobi_length(lobi_sub(lobi_position_at(&path, 0), muzzle)) +
                                  lobi_bounding_radius(&r->targets[i].shape));
    }
    for (int32_t i = 0; i < r->probe.world->ally_count; ++i) {
        size = lobi_max(size, lobi_length(lobi_sub(lobi_widen(r->probe.world->allies[i].body.position), muzzle)));
    }
    return size;
}

/* By when a shot has surely left the scene. It may climb, and must then fall past it. */
static double time_to_be_gone(const lob_projectile *shot, double planned, double size)
{
    const lobi_vec velocity = lobi_widen(shot->body.velocity);
    const lobi_vec gravity = lobi_widen(shot->body.acceleration);
    const double pull = lobi_length(gravity);
    const double crossing = size / (lobi_length(velocity) + lobi_sqrt(pull * size / 8) + LOBI_MIN_LENGTH);
    const double climbing = lobi_max(-lobi_dot(velocity, gravity), 0) / (pull * pull + LOBI_MIN_LENGTH);
    return lobi_clamp(lobi_max(4 * crossing + 2 * climbing, 2 * planned), (double)FLT_MIN, LOBI_FLOAT_MAX / 4);
}

/* Flies it to the world or to the end of its life. If the legs do not fit, they get a wider tolerance. */
static lob_status fly_shot(rater *r, const lob_weapon *weapon, const lob_shot *given, lob_leg legs[MAX_FLIGHT_LEGS])
{
    lob_projectile shot = lob_shot_projectile(&weapon->launcher, given);
    const double size = size_of_scene(r, lobi_widen(given->origin)) + (double)shot.blast;
    const double delay = lobi_delay(&shot);
    const double speed = lobi_length(lobi_widen(shot.body.velocity));
    const double beam = (size + LOBI_MIN_LENGTH) / (CROSSING_TIME * (1 + delay));
    shot.body.velocity = speed > beam && size > 0
                             ? lobi_narrow(lobi_scale(lobi_widen(shot.body.velocity), beam / speed))
                             : shot.body.velocity;
    const double flight = time_to_be_gone(&shot, lobi_finite(given->time) ? (double)given->time - delay : 0, size);
    const bool has_fuse = lobi_limit_or_none(shot.lifetime) <= flight;
    shot.lifetime = has_fuse ? shot.lifetime : lobi_saturate(flight);
    lob_dynamics dynamics = weapon->dynamics;
    dynamics.bounce = (lob_bounce){0};
    lob_prediction path = {.status = LOB_CUT_SHORT};
    for (int32_t i = 0; i < MAX_COARSENINGS && path.status == LOB_CUT_SHORT; ++i) {
        lobi_prediction_budget budget = {MAX_FLIGHT_LEGS - 1, LOB_ENGAGE_MAX_STEPS};
        path = lobi_predict(&shot, &dynamics, r->probe.world, LOB_FOREVER, legs, MAX_FLIGHT_LEGS, &budget);
        dynamics.tolerance = lobi_saturate(4 * lobi_max((double)dynamics.tolerance, LOBI_USUAL_TOLERANCE * size));
    }
    if (path.status == LOB_OK) { /* the last leg of a shot with a blast is that blast */
        r->shot.path = lobi_given_path(legs, path.count - (shot.blast > 0 && path.count > 1));
        r->shot.flight =
            (lobi_window){delay, lobi_max(lobi_leg_of(&r->shot.path, r->shot.path.count - 1).window.until, delay)};
        r->shot.bursts = has_fuse || path.end.status == LOB_OK;
    }
    return path.status;
}

static void end_flight(rater *r, double time)
{
    r->shot.flight.until = lobi_clamp(time, r->shot.flight.from, r->shot.flight.until);
    r->shot.bursts = true;
}

static void end_at_first_ally(rater *r)
{
    const double until = r->shot.flight.until;
    const lobi_danger danger = {&r->shot.path, r->shot.radius, until,
                                lobi_straight_leg(lobi_zero(), lobi_zero(), until, until), .blast = 0};
    const lob_hit hit = lobi_first_ally_hit(&r->probe, r->shooter, &danger);
    r->ends_on_ally = hit.status == LOB_OK;
    if (r->ends_on_ally) {
        end_flight(r, (double)hit.time);
    }
}

/* Exposes the targets that keep to their paths. The first that the shot strikes ends its flight, and the burst there
 * takes the place of the one at the old end. */
static void expose_sure_targets(rater *r)
{
    int32_t first = -1;
    for (int32_t i = 0; i < r->count; ++i) {
        r->exposures[i] = uncertainty_of(r, i) == 0 ? lobi_expose(&r->probe, &r->shot, &r->targets[i], 0)
                                                    : (lobi_exposure){.is_near = false};
        const bool is_struck = r->exposures[i].chances[0] > 0;
        first = is_struck && (first < 0 || r->exposures[i].times[0] < r->exposures[first].times[0]) ? i : first;
    }
    if (first < 0) {
        return;
    }
    end_flight(r, (double)r->exposures[first].times[0]);
    r->ends_on_ally = false;
    const lobi_point burst = {r->shot.flight.until, lobi_position_at(&r->shot.path, r->shot.flight.until)};
    for (int32_t i = 0; i < r->count; ++i) {
        lobi_exposure *e = &r->exposures[i];
        e->chances[0] = 0;
        e->last_splash = i == first ? (lobi_splash){1, 1}
                         : e->is_near && r->shot.blast > 0
                             ? lobi_splash_on(&r->probe, &r->shot, &r->targets[i], e, 0, burst, 0)
                             : (lobi_splash){0, 0};
    }
}

/* ---- The ways to end ---- */

/* The chance that no target but one has been struck before a time. */
static double chance_to_reach(const rater *r, int32_t except, double time)
{
    double chance = 1;
    for (int32_t i = 0; i < r->count; ++i) {
        double struck = 0;
        for (int32_t lot = 0; lot < LOBI_STRIKE_LOTS && i != except; ++lot) {
            const double when = (double)r->exposures[i].times[lot];
            struck += when < time || (when == time && i < except) ? (double)r->exposures[i].chances[lot] : 0;
        }
        chance *= lobi_max(1 - struck, 0);
    }
    return chance;
}

static bool blast_harms_an_ally(rater *r, lobi_point burst)
{
    const lobi_path no_shot = {.count = 0};
    const lobi_danger danger = {&no_shot,      0,
                                burst.time,    lobi_straight_leg(burst.position, lobi_zero(), burst.time, burst.time),
                                r->shot.blast, &r->probe};
    return r->shot.blast > 0 && lobi_harms_an_ally(&r->probe, r->shooter, &danger);
}

static void add_harm(rater *r, int32_t index, double share)
{
    r->harms[index] = lobi_saturate((double)r->harms[index] + share * lobi_worth_of(&r->targets[index]));
}

static void add_direct_hit(rater *r, int32_t struck, int32_t lot)
{
    const double time = (double)r->exposures[struck].times[lot];
    const double chance = (double)r->exposures[struck].chances[lot] * chance_to_reach(r, struck, time);
    add_harm(r, struck, chance);
    if (chance < UNLIKELY || r->shot.blast == 0) {
        return;
    }
    const lobi_point burst = {time, lobi_position_at(&r->shot.path, time)};
    r->risk += blast_harms_an_ally(r, burst) ? chance : 0;
    const int32_t samples = (int32_t)(BYSTANDER_SAMPLES * lobi_sqrt(chance));
    for (int32_t i = 0; i < r->count; ++i) {
        if (i != struck && r->exposures[i].is_near) {
            const lobi_splash splash = lobi_splash_on(&r->probe, &r->shot, &r->targets[i], &r->exposures[i],
                                                      uncertainty_of(r, i), burst, samples);
            add_harm(r, i, chance * (double)splash.damage);
        }
    }
}

static lobi_rating add_up(rater *r)
{
    const lobi_point end = {r->shot.flight.until, lobi_position_at(&r->shot.path, r->shot.flight.until)};
    const bool end_harms_ally = r->ends_on_ally || (r->shot.bursts && blast_harms_an_ally(r, end));
    r->risk = end_harms_ally ? chance_to_reach(r, -1, LOBI_NEVER) : 0;
    double untouched = 1;
    for (int32_t i = 0; i < r->count; ++i) {
        const lobi_exposure *e = &r->exposures[i];
        double struck = 0;
        for (int32_t lot = 0; lot < LOBI_STRIKE_LOTS; ++lot) {
            struck += (double)e->chances[lot];
            if (e->chances[lot] > 0) {
                add_direct_hit(r, i, lot);
            }
        }
        const double splashed = lobi_min((double)e->last_splash.chance, lobi_max(1 - struck, 0));
        const double share =
            (double)e->last_splash.damage * splashed / ((double)e->last_splash.chance + LOBI_MIN_LENGTH);
        add_harm(r, i, share > 0 ? share * chance_to_reach(r, i, LOBI_NEVER) : 0);
        untouched *= lobi_max(1 - struck - splashed, 0);
    }
    lobi_rating rating = {{LOB_OK, (float)(1 - untouched), 0, (float)lobi_min(r->risk, 1)}, -1};
    for (int32_t i = 0; i < r->count; ++i) {
        rating.odds.damage = lobi_saturate((double)rating.odds.damage + (double)r->harms[i]);
        rating.target = r->harms[i] > (rating.target < 0 ? 0 : r->harms[rating.target]) ? i : rating.target;
    }
    return rating;
}

lobi_rating lobi_rate_shot(const lob_weapon *weapon, const lob_shot *shot, const lob_target *targets, int32_t count,
                           const lob_world *world, bool as_planned)
{
    const lob_launcher *launcher = &weapon->launcher;
    if (!lobi_holds_a_shot(shot) || launcher->lifetime < 0) {
        return (lobi_rating){{.status = LOB_OK}, -1};
    }
    rater r; /* set field by field, since it is too large to zero */
    lob_leg legs[MAX_FLIGHT_LEGS];
    r.targets = targets;
    r.count = count;
    r.as_planned = as_planned;
    r.probe = lobi_probe_of(world, LOB_SWEEP_SHOT, 0, 0, LOB_ENGAGE_MAX_SWEEPS);
    r.shooter = lobi_self_in(r.probe.world, lobi_widen(launcher->position));
    r.shot = (lobi_flown_shot){
        .radius = (double)launcher->radius, .blast = (double)launcher->blast, .falloff = (double)weapon->falloff};
    const lob_status status = fly_shot(&r, weapon, shot, legs);
    if (status != LOB_OK) {
        return (lobi_rating){{.status = status}, -1};
    }
    end_at_first_ally(&r);
    expose_sure_targets(&r);
    for (int32_t i = 0; i < count; ++i) {
        r.harms[i] = 0;
        r.exposures[i] = uncertainty_of(&r, i) > 0 ? lobi_expose(&r.probe, &r.shot, &targets[i], uncertainty_of(&r, i))
                                                   : r.exposures[i];
    }
    const lobi_rating rating = add_up(&r);
    return r.probe.status == LOB_OK ? rating : (lobi_rating){{.status = r.probe.status}, -1};
}

lob_odds lob_shot_odds(const lob_weapon *weapon, const lob_shot *shot, const lob_target *targets, int32_t count,
                       const lob_world *world)
{
    const lob_status status = lobi_both(lobi_both(lobi_check_weapon(weapon, false), lobi_check_shot(shot)),
                                        lobi_both(lobi_check_targets(targets, count), lobi_check_world(world)));
    if (status < 0) {
        return (lob_odds){.status = status};
    }
    lob_world flat;
    return lobi_rate_shot(weapon, shot, targets, count, lobi_infer_plane_for(weapon, targets, count, world, &flat),
                          false)
        .odds;
}
