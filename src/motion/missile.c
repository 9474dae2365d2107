/* lob_missile_step: each tick steers by the seeker's law, and then moves by the game's integrator. */
#include "missile.h"

/* An age within this fraction of a tick of a limit has reached it, so that rounding never adds a tick. */
#define AGE_ROUNDING LOBI_TINY(7)

lob_status lobi_check_missile(const lob_missile *missile)
{
    if (missile == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    const lob_seeker *seeker = &missile->seeker;
    const lob_physics *physics = &missile->shot.body.physics;
    const float sizes[] = {seeker->lead, seeker->gain, seeker->field_of_view, missile->age};
    const float limits[] = {seeker->turn_rate, seeker->acceleration, seeker->start, seeker->end};
    lob_status status = lobi_first_error(lobi_check_projectile(&missile->shot), lobi_check_finite(sizes, sizeof sizes));
    status = lobi_first_error(status, lobi_check_finite(&seeker->loft, sizeof seeker->loft));
    status = status < 0 ? status : lobi_check_dynamics(&missile->dynamics, physics);
    for (size_t i = 0; i < sizeof limits / sizeof *limits; ++i) {
        status = lobi_first_error(status, lobi_first_error(lobi_check_limit(limits[i]), lobi_check_limit(sizes[i])));
    }
    if (status < 0 || lobi_tick_of(&missile->dynamics, physics) < (double)FLT_MIN) {
        return lobi_first_error(status, LOB_BAD_PHYSICS);
    }
    const bool is_known = seeker->guidance >= LOB_GUIDE_INTERCEPT && seeker->guidance <= LOB_GUIDE_NAVIGATE;
    const bool lacks_pull =
        seeker->guidance == LOB_GUIDE_PULL && !(seeker->acceleration > 0 && seeker->acceleration < LOB_FOREVER);
    const bool climbs_away = lobi_length2(lobi_widen(seeker->loft)) > 1 + LOBI_FLOAT_SLACK;
    return is_known && !lacks_pull && !climbs_away && seeker->field_of_view <= LOBI_WHOLE_TURN ? LOB_OK
                                                                                               : LOB_BAD_ARGUMENT;
}

void lobi_prepare_flyer(const lob_missile *missile, lobi_missile_flight *flyer)
{
    const lob_seeker *seeker = &missile->seeker;
    flyer->missile = missile;
    flyer->forces = lobi_forces_of(&missile->shot.body, &missile->dynamics);
    flyer->forces.thrust = lobi_widen(missile->shot.thrust);
    flyer->ticker = lobi_ticker_of(&flyer->forces);
    const double early = AGE_ROUNDING * flyer->forces.dt;
    const double half_angle = 0.5 * (double)seeker->field_of_view;
    flyer->start = (double)seeker->start - early;
    flyer->end = lobi_limit_or_none(seeker->end) - early;
    flyer->lifetime = missile->shot.lifetime < 0 ? 0 : lobi_limit_or_none(missile->shot.lifetime) - early;
    flyer->turn_rate = lobi_limit_or_none(seeker->turn_rate);
    flyer->steering = lobi_limit_or_none(seeker->acceleration);
    flyer->fov_cos = half_angle > 0 && half_angle < LOBI_PI ? lobi_sincos_of(half_angle).cosine : -1;
}

static bool is_seeker_active(const lobi_missile_flight *flyer, const lobi_state *state,
                             const lobi_missile_target *target)
{
    if (target == NULL || state->time < flyer->start || state->time >= flyer->end) {
        return false;
    }
    const lobi_vec range = lobi_sub(target->position, state->position);
    return flyer->fov_cos == -1 || lobi_dot(range, state->velocity) >=
                                       flyer->fov_cos * lobi_sqrt(lobi_length2(range) * lobi_length2(state->velocity));
}

bool lobi_fly_missile(lobi_missile_flight *flyer, lobi_missile_state *state, const lobi_missile_target *target)
{
    const double dt = flyer->forces.dt;
    if ((double)state->delay > 0.5 * dt) {
        state->delay = lobi_to_float(lobi_max((double)state->delay - dt, 0));
        return false;
    }
    lobi_state moving = {(double)state->age, lobi_widen(state->position), lobi_widen(state->velocity), .travelled = 0};
    lobi_apply_tick_burnout(&flyer->forces, &flyer->ticker, moving.time);
    const lobi_vec pull = is_seeker_active(flyer, &moving, target) ? lobi_guide(flyer, &moving, target) : lobi_zero();
    const lobi_vec delta_v = flyer->ticker.delta_v;
    flyer->ticker.delta_v = lobi_add_scaled(delta_v, pull, dt); /* for this tick only */
    lobi_tick(&flyer->ticker, &moving);
    flyer->ticker.delta_v = delta_v;
    *state = (lobi_missile_state){lobi_to_vec3(moving.position), lobi_to_vec3(moving.velocity),
                                  lobi_saturate(moving.time), 0};
    return true;
}

lob_status lob_missile_step(lob_missile *missile, const lob_body *target)
{
    const lob_status status =
        lobi_first_error(lobi_check_missile(missile), target != NULL ? lobi_check_body(target) : LOB_OK);
    if (status < 0) {
        return status;
    }
    lobi_missile_flight flyer;
    lob_status fault = LOB_OK;
    lobi_prepare_flyer(missile, &flyer);
    flyer.forces.fault = &fault;
    lobi_missile_state state = lobi_missile_state_of(missile);
    if (lobi_missile_has_expired(&flyer, &state)) {
        return LOB_NONE;
    }
    lobi_fly_missile(&flyer, &state,
                     target != NULL ? &(lobi_missile_target){lobi_widen(target->position), lobi_widen(target->velocity)}
                                    : NULL);
    if (fault == LOB_OK) {
        missile->shot.body.position = state.position;
        missile->shot.body.velocity = state.velocity;
        missile->shot.delay = state.delay;
        missile->age = state.age;
    }
    return fault;
}
