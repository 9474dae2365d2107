/* lob_shot_odds. It predicts the shot once, and finds its effect on each target alone (exposure.c). Then it sums over
 * the outcomes: a direct hit on one target, if no other was hit first; or else the burst at the flight's end. */
#include "odds.h"

#include "../aim/launcher.h"
#include "../motion/allies.h"
#include "../motion/predict.h"
#include "arguments.h"
#include "exposure.h"

/* A flight that needs more legs is predicted again with four times the tolerance. More legs take more stack. */
enum { MAX_ODDS_LEGS = 32, MAX_ODDS_PREDICTIONS = 8 };

/* A beam has no finite speed, so it is predicted as a shot that crosses the scene in about this many seconds. */
#define BEAM_CROSSING_TIME LOBI_TINY(16)

#define MIN_CHANCE_FOR_SPLASH LOBI_TINY(10) /* a direct hit less likely than this gets no splash sampled */
enum { BYSTANDER_SAMPLES = 48 };            /* splash samples per bystander; fewer for a less likely hit */

/* In a crowd, every direct hit splashes everyone, which takes quadratic time. So for a hit of this chance, each 16
 * targets add 1 to the stride between the bystanders that are sampled. A rarer hit adds more, up to MAX_THINNING. */
#define RARE_HIT (1.0 / 16)
#define MAX_THINNING 4.0

static lob_status check_one_target(const lob_target *target)
{
    const float numbers[] = {target->uncertainty, target->worth};
    const lob_status path =
        target->leg_count != 0 ? lobi_check_legs(target->legs, target->leg_count) : lobi_check_body(&target->body);
    return lobi_first_error(
        lobi_first_error(path, lobi_check_shape(&target->shape)),
        lobi_first_error(lobi_check_finite(numbers, sizeof numbers),
                         lobi_first_error(lobi_check_limit(numbers[0]), lobi_check_limit(numbers[1]))));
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

typedef struct odds_query {
    const lob_target *targets;
    int32_t count;
    bool as_planned;
    lobi_probe probe;
    const lob_collider *shooter; /* may be NULL */
    lobi_flown_shot shot;
    lobi_exposure exposures[LOB_ODDS_MAX_TARGETS];
    float damages[LOB_ODDS_MAX_TARGETS]; /* the expected damage to each target, times its worth */
} odds_query;

static double uncertainty_of(const odds_query *q, int32_t index)
{
    return q->as_planned ? 0 : (double)q->targets[index].uncertainty;
}

/* ---- The flight ---- */

/* Returns the distance from the muzzle to the furthest target or ally. */
static double size_of_scene(const odds_query *q, lobi_vec muzzle)
{
    double size = 0;
    for (int32_t i = 0; i < q->count; ++i) {
        lob_leg course;
        const lobi_path path = lobi_path_of_target(&q->targets[i], &course);
        size = lobi_max(size, lobi_length(lobi_sub(lobi_position_at(&path, 0), muzzle)) +
                                  lobi_bounding_radius(&q->targets[i].shape));
    }
    for (int32_t i = 0; i < q->probe.world->ally_count; ++i) {
        size = lobi_max(size, lobi_length(lobi_sub(lobi_widen(q->probe.world->allies[i].body.position), muzzle)));
    }
    return size;
}

/* Returns a flight time after which the shot has surely left the scene, even if it first climbs and falls back. */
static double time_to_leave_scene(const lob_projectile *shot, double planned_time, double size)
{
    const lobi_vec velocity = lobi_widen(shot->body.velocity);
    const lobi_vec gravity = lobi_widen(shot->body.acceleration);
    const double pull = lobi_length(gravity);
    const double cross_time = size / (lobi_length(velocity) + lobi_sqrt(pull * size / 8) + LOBI_MIN_LENGTH);
    const double climb_time = lobi_max(-lobi_dot(velocity, gravity), 0) / (pull * pull + LOBI_MIN_LENGTH);
    return lobi_clamp(lobi_max(4 * cross_time + 2 * climb_time, 2 * planned_time), (double)FLT_MIN, LOBI_FLOAT_MAX / 4);
}

/* Predicts the shot into `legs` and `q->shot`, until it hits a surface, its fuse ends, or it has left the scene. */
static lob_status predict_rated_shot(odds_query *q, const lob_weapon *weapon, const lob_shot *given,
                                     lob_leg legs[MAX_ODDS_LEGS])
{
    lob_projectile shot = lob_shot_projectile(&weapon->launcher, given);
    const double size = size_of_scene(q, lobi_widen(given->origin)) + (double)shot.blast;
    const double delay = lobi_delay(&shot);
    const double speed = lobi_length(lobi_widen(shot.body.velocity));
    const double beam_speed = (size + LOBI_MIN_LENGTH) / (BEAM_CROSSING_TIME * (1 + delay));
    if (speed > beam_speed && size > 0) {
        shot.body.velocity = lobi_to_vec3(lobi_scale(lobi_widen(shot.body.velocity), beam_speed / speed));
    }
    const double flight = time_to_leave_scene(&shot, lobi_finite(given->time) ? (double)given->time - delay : 0, size);
    const bool has_fuse = lobi_limit_or_none(shot.lifetime) <= flight;
    shot.lifetime = has_fuse ? shot.lifetime : lobi_saturate(flight);
    lob_dynamics dynamics = weapon->dynamics;
    dynamics.bounce = (lob_bounce){0};
    lob_prediction path = {.status = LOB_CUT_SHORT};
    for (int32_t i = 0; i < MAX_ODDS_PREDICTIONS && path.status == LOB_CUT_SHORT; ++i) {
        lobi_prediction_budget budget = {MAX_ODDS_LEGS - 1, LOB_ENGAGE_MAX_STEPS};
        path = lobi_predict(&shot, &dynamics, q->probe.world, LOB_FOREVER, legs, MAX_ODDS_LEGS, &budget);
        dynamics.tolerance = lobi_saturate(4 * lobi_max((double)dynamics.tolerance, LOBI_USUAL_TOLERANCE * size));
    }
    if (path.status == LOB_OK) { /* the last leg of a shot with a blast is that blast */
        q->shot.path = lobi_given_path(legs, path.count - (shot.blast > 0 && path.count > 1));
        q->shot.flight =
            (lobi_window){delay, lobi_max(lobi_leg_of(&q->shot.path, q->shot.path.count - 1).window.until, delay)};
        q->shot.bursts = has_fuse || path.end.status == LOB_OK;
    }
    return path.status;
}

static void end_flight_at(odds_query *q, double time)
{
    q->shot.flight.until = lobi_clamp(time, q->shot.flight.from, q->shot.flight.until);
    q->shot.bursts = true;
}

/* Ends the flight at the first ally that the shot hits. Returns whether there is one. */
static bool end_at_first_ally(odds_query *q)
{
    const double until = q->shot.flight.until;
    const lobi_danger danger = {&q->shot.path, q->shot.radius, until,
                                lobi_straight_leg(lobi_zero(), lobi_zero(), until, until), .blast = 0};
    const lob_hit hit = lobi_first_ally_hit(&q->probe, q->shooter, &danger);
    if (hit.status == LOB_OK) {
        end_flight_at(q, (double)hit.time);
    }
    return hit.status == LOB_OK;
}

/* Finds the exposures of the targets with no uncertainty, and returns whether the shot hits one. The flight then ends
 * at the first such hit, which is recorded as a final splash of full damage. */
static bool expose_certain_targets(odds_query *q)
{
    int32_t first = -1;
    for (int32_t i = 0; i < q->count; ++i) {
        q->exposures[i] = uncertainty_of(q, i) == 0 ? lobi_expose(&q->probe, &q->shot, &q->targets[i], 0)
                                                    : (lobi_exposure){.is_near = false};
        const bool is_hit = q->exposures[i].chances[0] > 0;
        first = is_hit && (first < 0 || q->exposures[i].times[0] < q->exposures[first].times[0]) ? i : first;
    }
    if (first < 0) {
        return false;
    }
    end_flight_at(q, (double)q->exposures[first].times[0]);
    const lobi_point burst = lobi_end_of_flight(&q->shot);
    for (int32_t i = 0; i < q->count; ++i) {
        lobi_exposure *e = &q->exposures[i];
        e->chances[0] = 0;
        e->end_splash = i == first ? (lobi_splash){1, 1}
                        : e->is_near && q->shot.blast > 0
                            ? lobi_bystander_splash(&q->probe, &q->shot, &q->targets[i], e, 0, burst, 0)
                            : (lobi_splash){0, 0};
    }
    return true;
}

/* ---- The outcomes ---- */

/* Returns the chance that the shot has hit no target before `time`, leaving out the index `except`, which may be -1. */
static double chance_of_no_hit(const odds_query *q, int32_t except, double time)
{
    double chance = 1;
    for (int32_t i = 0; i < q->count; ++i) {
        double hit_chance = 0;
        for (int32_t bin = 0; bin < LOBI_HIT_BINS && i != except; ++bin) {
            const double when = (double)q->exposures[i].times[bin];
            hit_chance += when < time || (when == time && i < except) ? (double)q->exposures[i].chances[bin] : 0;
        }
        chance *= lobi_max(1 - hit_chance, 0);
    }
    return chance;
}

static bool blast_harms_an_ally(odds_query *q, lobi_point burst)
{
    const lobi_path no_shot = {.count = 0};
    const lobi_danger danger = {&no_shot,      0,
                                burst.time,    lobi_straight_leg(burst.position, lobi_zero(), burst.time, burst.time),
                                q->shot.blast, &q->probe};
    return q->shot.blast > 0 && lobi_harms_an_ally(&q->probe, q->shooter, &danger);
}

static void add_target_damage(odds_query *q, int32_t index, double share)
{
    q->damages[index] = lobi_saturate((double)q->damages[index] + share * lobi_worth_of(&q->targets[index]));
}

/* Adds the damage of a direct hit in one bin, with its splash on bystanders. Returns the added risk to allies. */
static double add_direct_hit(odds_query *q, int32_t victim, int32_t bin)
{
    const double time = (double)q->exposures[victim].times[bin];
    const double chance = (double)q->exposures[victim].chances[bin] * chance_of_no_hit(q, victim, time);
    add_target_damage(q, victim, chance);
    if (chance < MIN_CHANCE_FOR_SPLASH || q->shot.blast == 0) {
        return 0;
    }
    const lobi_point burst = {time, lobi_position_at(&q->shot.path, time)};
    const double risk = blast_harms_an_ally(q, burst) ? chance : 0;
    const int32_t samples = (int32_t)(BYSTANDER_SAMPLES * lobi_sqrt(chance));
    const int32_t groups = q->count / 16;
    const int32_t stride = 1 + (int32_t)(groups * lobi_min(RARE_HIT / chance, MAX_THINNING));
    for (int32_t i = (victim + bin) % stride; i < q->count; i += stride) {
        if (i != victim && q->exposures[i].is_near) {
            const lobi_splash splash = lobi_bystander_splash(&q->probe, &q->shot, &q->targets[i], &q->exposures[i],
                                                             uncertainty_of(q, i), burst, samples);
            add_target_damage(q, i, stride * chance * (double)splash.damage);
        }
    }
    return risk;
}

static lobi_rating sum_outcomes(odds_query *q, bool ends_on_ally)
{
    const bool end_harms_ally =
        ends_on_ally || (q->shot.bursts && blast_harms_an_ally(q, lobi_end_of_flight(&q->shot)));
    double risk = end_harms_ally ? chance_of_no_hit(q, -1, LOBI_NEVER) : 0;
    double untouched = 1;
    for (int32_t i = 0; i < q->count; ++i) {
        const lobi_exposure *e = &q->exposures[i];
        double hit_chance = 0;
        for (int32_t bin = 0; bin < LOBI_HIT_BINS; ++bin) {
            hit_chance += (double)e->chances[bin];
            risk += e->chances[bin] > 0 ? add_direct_hit(q, i, bin) : 0;
        }
        const double splashed = lobi_min((double)e->end_splash.chance, lobi_max(1 - hit_chance, 0));
        const double share = (double)e->end_splash.damage * splashed / ((double)e->end_splash.chance + LOBI_MIN_LENGTH);
        add_target_damage(q, i, share > 0 ? share * chance_of_no_hit(q, i, LOBI_NEVER) : 0);
        untouched *= lobi_max(1 - hit_chance - splashed, 0);
    }
    lobi_rating rating = {{LOB_OK, (float)(1 - untouched), 0, (float)lobi_min(risk, 1)}, -1};
    for (int32_t i = 0; i < q->count; ++i) {
        rating.odds.damage = lobi_saturate((double)rating.odds.damage + (double)q->damages[i]);
        rating.target = q->damages[i] > (rating.target < 0 ? 0 : q->damages[rating.target]) ? i : rating.target;
    }
    return rating;
}

lobi_rating lobi_rate_shot(const lob_weapon *weapon, const lob_shot *shot, const lob_target *targets, int32_t count,
                           const lob_world *world, bool as_planned)
{
    LOBI_ASSERT(count >= 0 && count <= LOB_ODDS_MAX_TARGETS);
    const lob_launcher *launcher = &weapon->launcher;
    if (!lobi_holds_a_shot(shot) || launcher->lifetime < 0) {
        return (lobi_rating){{.status = LOB_OK}, -1};
    }
    odds_query q; /* set field by field, since it is too large to zero */
    lob_leg legs[MAX_ODDS_LEGS];
    q.targets = targets;
    q.count = count;
    q.as_planned = as_planned;
    q.probe = lobi_probe_of(world, LOB_SWEEP_SHOT, 0, 0, LOB_ENGAGE_MAX_SWEEPS);
    q.shooter = lobi_find_self(q.probe.world, lobi_widen(launcher->position));
    q.shot = (lobi_flown_shot){
        .radius = (double)launcher->radius, .blast = (double)launcher->blast, .falloff = (double)weapon->falloff};
    const lob_status status = predict_rated_shot(&q, weapon, shot, legs);
    if (status != LOB_OK) {
        return (lobi_rating){{.status = status}, -1};
    }
    /* Allies, and then certain targets, may shorten the flight. Uncertain targets are exposed to what is left. */
    const bool hits_ally = end_at_first_ally(&q);
    const bool hits_target_first = expose_certain_targets(&q);
    for (int32_t i = 0; i < count; ++i) {
        q.damages[i] = 0;
        q.exposures[i] = uncertainty_of(&q, i) > 0 ? lobi_expose(&q.probe, &q.shot, &targets[i], uncertainty_of(&q, i))
                                                   : q.exposures[i];
    }
    const lobi_rating rating = sum_outcomes(&q, hits_ally && !hits_target_first);
    return q.probe.status == LOB_OK ? rating : (lobi_rating){{.status = q.probe.status}, -1};
}

lob_odds lob_shot_odds(const lob_weapon *weapon, const lob_shot *shot, const lob_target *targets, int32_t count,
                       const lob_world *world)
{
    const lob_status status =
        lobi_first_error(lobi_first_error(lobi_check_weapon(weapon, false), lobi_check_shot(shot)),
                         lobi_first_error(lobi_check_targets(targets, count), lobi_check_world(world)));
    if (status < 0) {
        return (lob_odds){.status = status};
    }
    lob_world flat;
    world = lobi_infer_plane_for(weapon, targets, count, world, &flat);
    return lobi_rate_shot(weapon, shot, targets, count, world, false).odds;
}
