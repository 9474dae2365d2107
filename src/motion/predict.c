/* lob_predict, as an event-driven simulation: make a leg, cut it at the first contact or ledge, respond, and repeat. */
#include "predict.h"

#include "bounce.h"
#include "integrate.h"
#include "sweep.h"
#include "walker.h"

/* Detects a stuck ball, which would hit surfaces for ever. `jam` is 0 after any movement. A bounce or a leg that goes
 * nowhere adds BOUNCE_JAM, which is small because a corner takes several bounces; other contacts add CONTACT_JAM. At
 * JAMMED, the surfaces that the ball touches become supports. At WEDGED, it stops for good. */
enum { BOUNCE_JAM = 1, CONTACT_JAM = 5, JAMMED = 16, WEDGED = 40 };

/* To save casts, a character's floor is probed every two radii at first, then at this fraction of the time so far. */
#define PROBE_GROWTH (1.0 / 64)

/* The game's casts are too imprecise for a hop lower than this many tolerances, so its landing is computed instead. */
#define LOW_HOP 4

/* With no tolerance given, chords may sag by these fractions of the body's radius or its blast's, which saves sweeps. A
 * contact is still exact, but a graze that is no deeper than the sag may be missed. */
#define SAG_BY_RADIUS (1.0 / 8)
#define SAG_BY_BLAST (1.0 / 256)

typedef struct predictor {
    lobi_bouncer ball;
    lobi_probe probe;
    lobi_stepper stepper;
    lobi_leg_writer writer;
    double until, expiry; /* when the path ends; and when the body's lifetime does, whatever the horizon */
    int32_t bounces_left, jam;
    bool bounces, done;
    lob_hit end;
} predictor;

static bool has_bounce(const lob_bounce *bounce)
{
    return bounce->limit != 0 || bounce->restitution != 0 || bounce->scrape != 0 || bounce->stop_speed != 0 ||
           bounce->friction != 0 || bounce->inertia != 0 || !lobi_is_zero(lobi_widen(bounce->spin)) ||
           bounce->spin_drag != 0 || bounce->settle_speed != 0;
}

static lobi_state launch_state(const lobi_forces *forces, const lob_projectile *start, const lob_bounce *bounce)
{
    const lobi_leg leg = lobi_projectile_leg(start);
    const double radius = (double)start->radius;
    const lobi_vec velocity = forces->dt == 0 ? lobi_cap_velocity(forces, leg.curve.velocity) : leg.curve.velocity;
    const lobi_vec spin = lobi_scale(lobi_widen(bounce->spin), forces->inv_inertia > 0 ? radius : 0);
    return (lobi_state){leg.window.from, leg.curve.position, velocity, lobi_cap_rate(spin, forces->max_spin),
                        radius + (double)FLT_MIN};
}

/* Engines' bodies rest slightly sunk in the floor, and many casts skip what they start in. So find the floor with a
 * cast from above, and lift a sunken ball onto it. */
static void step_out_of_floor(predictor *p)
{
    lobi_state *state = &p->ball.state;
    const lobi_vec up = lobi_unit_or(lobi_scale(p->ball.forces.acceleration, -1), lobi_zero());
    const double travel = lobi_length(state->velocity) * lobi_min(p->until - state->time, 1);
    const double reach = lobi_max(p->probe.radius / 4, 2 * lobi_tolerance(p->probe.tolerance, state->position, travel));
    const lobi_vec above = lobi_add_scaled(state->position, up, reach);
    lobi_vec normal;
    const double fraction = lobi_sweep_chord(&p->probe, above, lobi_add_scaled(state->position, up, -reach), &normal);
    if (fraction > 0 && fraction < 1 && lobi_dot(normal, up) > 0) {
        const lobi_surface floor = {state->time, lobi_add_scaled(above, up, -2 * reach * fraction), normal,
                                    .owner = LOBI_LEVEL};
        lobi_measure_standoff(&p->probe, floor.point, normal, reach);
        p->probe.ahead = floor;
        if (fraction <= 0.5) {
            state->position = floor.point;
            p->ball.touching[p->ball.touching_count++] = floor;
        }
    }
}

/* Bounces the ball off a surface, or ends the path there if the ball does not bounce or has no bounces left. */
static void resolve_ball_contact(predictor *p, const lobi_surface *surface)
{
    lobi_bouncer *ball = &p->ball;
    const bool is_bounce = lobi_is_bounce(ball, surface);
    ball->state.position = surface->point;
    if (!p->bounces || (is_bounce && p->bounces_left-- == 0)) {
        const lobi_vec velocity =
            lobi_sub(lobi_stored_velocity(&ball->forces.body, ball->state.velocity), surface->velocity);
        p->end = (lob_hit){LOB_OK, lobi_round_down(surface->time), lobi_round(surface->point),
                           lobi_round(surface->normal), lobi_to_vec3(velocity)};
        p->done = true;
        return;
    }
    lobi_strike_surface(ball, surface);
    p->jam += is_bounce ? BOUNCE_JAM : CONTACT_JAM;
}

/* Cuts the leg where the ball first runs off a support, and returns that surface's index in `touching`, or -1. */
static int32_t cut_at_ledge(predictor *p, lobi_leg *leg)
{
    int32_t lost = -1;
    for (int32_t i = 0; i < p->ball.touching_count; ++i) {
        const lobi_surface *surface = &p->ball.touching[i];
        const double press = lobi_dot(lobi_sub(surface->acceleration, p->ball.forces.acceleration), surface->normal);
        const double time = surface->supports ? lobi_ledge_time(&p->probe, surface, leg, press) : LOBI_NEVER;
        if (time <= leg->window.until) {
            leg->window.until = time;
            lost = i;
        }
    }
    return lost;
}

/* Writes a leg. A flight under linear forces keeps the body's physics, so that lob_path_at matches the engine. */
static void write_predicted_leg(predictor *p, lobi_leg leg)
{
    const lobi_forces *forces = &p->ball.forces;
    const bool plain = forces->linear && forces->footing.kind == LOBI_FLYING;
    leg.body = plain && p->writer.total == 0 && p->ball.touching_count == 0 ? &forces->body : NULL;
    lobi_write_leg(&p->writer, &leg, plain ? &forces->body : NULL);
}

static void advance_ball(predictor *p, const lobi_predicted_leg *next, double time, lobi_vec normal, int32_t lost)
{
    lobi_bouncer *ball = &p->ball;
    const lobi_state before = ball->state;
    ball->state = lobi_state_on(&ball->forces, &before, next, time, normal, &p->stepper);
    p->jam = ball->state.travelled - before.travelled > lobi_skin(before.position, before.travelled)
                 ? 0
                 : p->jam + BOUNCE_JAM;
    lobi_leave_surfaces(ball, lost);
    p->done = time >= p->until || !lobi_fits_float(ball->state.position) || !lobi_fits_float(ball->state.velocity);
}

/* Returns when a hop that is too low for the game's casts lands on the plane that it left; or LOBI_NEVER. */
static double end_of_low_hop(const lobi_bouncer *ball, const lobi_leg *leg)
{
    if (!ball->hopping || ball->touching->owner != LOBI_LEVEL) {
        return LOBI_NEVER;
    }
    lobi_pair height = lobi_height_above(&leg->curve, ball->touching->point, ball->touching->normal);
    const double rise = height.ball.velocity.x;
    const double press = -lobi_bend(&height.ball).x;
    if (!(rise * rise <= 2 * press * LOW_HOP * lobi_hop_tolerance(ball))) {
        return LOBI_NEVER;
    }
    height.ball.position.x = lobi_max(height.ball.position.x, 0);
    const lobi_window window = {lobi_max(0.5 * rise / press, 0), leg->window.until - leg->window.from};
    return window.from < window.until ? leg->window.from + lobi_search_general(&height, window) : leg->window.until;
}

/* Returns the first surface that the leg hits. For a hop too low for casts, the leg is cut at the computed landing, and
 * swept with the floor marked as a support, so that casts ignore it. One more cast checks that the floor is still there
 * to land on; if not, `hopping` is cleared. */
static lobi_surface next_ball_contact(predictor *p, lobi_leg *leg)
{
    const double landing = end_of_low_hop(&p->ball, leg);
    p->probe.travelled = p->ball.state.travelled;
    p->probe.touching_count = p->ball.touching_count;
    if (!(landing < leg->window.until)) {
        return lobi_first_surface(&p->probe, leg);
    }
    lobi_surface floor = *p->ball.touching;
    leg->window.until = landing;
    p->ball.touching->supports = true;
    const lobi_surface other = lobi_first_surface(&p->probe, leg);
    p->ball.touching->supports = false;
    if (other.time < LOBI_NEVER) {
        return other;
    }
    floor.time = landing;
    floor.point = lobi_curve_from(leg, landing).position;
    const lobi_vec lift = lobi_scale(floor.normal, lobi_support_lift(&p->probe, floor.point));
    lobi_vec normal;
    p->ball.hopping =
        lobi_sweep_chord(&p->probe, lobi_add(floor.point, lift), lobi_sub(floor.point, lift), &normal) < 1;
    return p->ball.hopping ? floor : LOBI_NO_SURFACE;
}

/* Returns a generous estimate of the time to the next impact, or 0 for none. `duration` is that of the leg that just
 * ended in one. It caps the next fitted leg: a much longer fit wastes work when impacts are frequent, and its error may
 * exceed the height of a low hop. */
static double time_to_next_strike(const lobi_bouncer *ball, double duration)
{
    const lobi_surface *floor = ball->touching;
    const double press = lobi_dot(lobi_sub(floor->acceleration, ball->forces.acceleration), floor->normal);
    if (ball->touching_count == 0 || press <= 0 || (!ball->hopping && ball->forces.footing.kind == LOBI_FLYING)) {
        return 0;
    }
    const double rise = lobi_dot(lobi_sub(ball->state.velocity, floor->velocity), floor->normal);
    const double least = lobi_sqrt(2 * lobi_hop_tolerance(ball) / press) + 2 * ball->forces.dt;
    return least + (ball->hopping ? 3 * fabs(rise) / press : 2 * duration);
}

/* Cuts the leg at its first event, writes it, moves the ball to its end, and only then responds to the contact. */
static void take_predicted_leg(predictor *p, const lobi_predicted_leg *next)
{
    lobi_leg leg = next->leg;
    const lobi_surface surface = next_ball_contact(p, &leg);
    p->ball.standoff = p->probe.standoff;
    leg.window.until = lobi_min(leg.window.until, p->probe.status == LOB_OK ? surface.time : p->probe.swept_until);
    const int32_t lost = cut_at_ledge(p, &leg);
    const bool struck = lost < 0 && surface.time <= leg.window.until;
    const bool rests = lobi_is_zero(leg.curve.velocity) && lobi_is_zero(leg.curve.acceleration) && next->exact &&
                       !(p->ball.forces.burnout < p->until);
    leg.window.until = rests && !struck && lost < 0 ? p->expiry : leg.window.until;
    write_predicted_leg(p, leg);
    const lobi_vec normal = struck && lobi_is_zero(surface.velocity) ? surface.normal : lobi_zero();
    advance_ball(p, next, lobi_min(leg.window.until, p->until), normal, lost);
    if (struck) {
        resolve_ball_contact(p, &surface);
    }
    p->stepper.span = struck || lost >= 0 ? 0 : p->stepper.span;
    p->stepper.longest = struck ? time_to_next_strike(&p->ball, leg.window.until - leg.window.from) : 0;
}

static lob_status predict_ball(predictor *p, int32_t max_legs)
{
    if (p->probe.world->sweep != NULL) {
        step_out_of_floor(p);
    }
    while (!p->done && p->probe.status == LOB_OK) {
        p->stepper.steps_left -= LOBI_LEG_COST;
        if (p->writer.total == max_legs || p->stepper.steps_left < 0) {
            return LOB_CUT_SHORT;
        }
        lobi_predicted_leg next;
        lobi_apply_burnout(&p->ball.forces, &p->ball.state);
        if (p->bounces) {
            lobi_find_footing(&p->ball, p->jam >= JAMMED);
        }
        if (p->jam >= WEDGED) {
            const lobi_leg still =
                lobi_straight_leg(p->ball.state.position, lobi_zero(), p->ball.state.time, p->expiry);
            lobi_write_leg(&p->writer, &still, NULL);
            p->done = true;
        } else if (lobi_next_leg(&p->ball.forces, &p->ball.state, p->until, &p->stepper, &next)) {
            take_predicted_leg(p, &next);
        } else {
            return lobi_first_error(p->probe.status, LOB_CUT_SHORT);
        }
    }
    return p->probe.status;
}

/* Predicts a character. Each leg is its motion on a horizontal floor, which the walker then takes through the world. */
static lob_status predict_walker(predictor *p, lobi_walker *walker, int32_t max_legs)
{
    lobi_forces *forces = &p->ball.forces;
    lobi_state *state = &p->ball.state;
    forces->acceleration = lobi_perp_part(forces->acceleration, walker->feet.up);
    forces->body.acceleration = lobi_to_vec3(lobi_perp_part(lobi_widen(forces->body.acceleration), walker->feet.up));
    state->velocity = lobi_perp_part(state->velocity, walker->feet.up);
    lob_status status = LOB_OK;
    while (status == LOB_OK && walker->wall.time == LOBI_NEVER && !p->done) {
        lobi_predicted_leg next;
        lobi_apply_burnout(forces, state);
        p->stepper.steps_left -= LOBI_LEG_COST;
        if (!lobi_next_leg(forces, state, p->until, &p->stepper, &next)) {
            status = LOB_CUT_SHORT;
            break;
        }
        walker->strides_left = 4 * LOB_PREDICT_MAX_SWEEPS;
        walker->has_fitted_legs = !next.exact;
        lobi_walk(walker, &next.leg);
        const bool is_out_of_budget =
            p->writer.total >= max_legs - 1 || p->stepper.steps_left < 0 || walker->strides_left <= 0;
        status = p->probe.status == LOB_OK && is_out_of_budget ? LOB_CUT_SHORT : p->probe.status;
        walker->legs->window.until =
            status == LOB_OK ? walker->legs->window.until : lobi_min(walker->legs->window.until, walker->time);
        *state = lobi_state_on(forces, state, &next, next.leg.window.until, lobi_zero(), &p->stepper);
        p->done = state->time >= p->until || !lobi_fits_float(state->position) || !lobi_fits_float(state->velocity);
    }
    return status;
}

/* Predicts a character that starts on a floor, moving along it. For any other body it returns LOB_NONE. */
LOBI_NOINLINE lob_status try_walking(predictor *p, const lob_projectile *start, int32_t max_legs)
{
    const lobi_leg first = lobi_projectile_leg(start);
    if (p->bounces || !lobi_is_character(start) || lobi_is_zero(first.curve.acceleration) ||
        !lobi_has_surfaces(p->probe.world)) {
        return LOB_NONE;
    }
    const lob_shape ball = {.radius = start->radius};
    const double speed = lobi_length(first.curve.velocity);
    const double tolerance = lobi_tolerance(p->probe.tolerance, first.curve.position, speed * lobi_min(p->until, 4));
    const double stride = lobi_max(2 * (double)start->radius, 8 * tolerance);
    const double duration =
        4 * stride / (speed + lobi_sqrt(stride * lobi_length(first.curve.acceleration)) / 4 + LOBI_MIN_LENGTH);
    lobi_walker walker;
    lobi_leg leg;
    lobi_start_walker(&walker, &p->probe, &first, &ball, first.curve.acceleration,
                      lobi_clamp(duration, (double)FLT_MIN, LOBI_FLOAT_MAX), &leg, 1);
    if (walker.stance != LOBI_GROUNDED) {
        return p->probe.status == LOB_OK ? LOB_NONE : p->probe.status;
    }
    walker.growth = PROBE_GROWTH;
    walker.tolerance = 4 * tolerance;
    walker.until = LOBI_FLOAT_MAX;
    walker.stops_at_walls = true;
    walker.writer = &p->writer;
    walker.capacity = max_legs;
    const lob_status status = predict_walker(p, &walker, max_legs);
    const lobi_vec velocity = lobi_curve_from(&leg, leg.window.until).velocity;
    const bool rests = lobi_is_zero(leg.curve.velocity) && lobi_is_zero(leg.curve.acceleration) && status == LOB_OK;
    leg.window.until = rests && walker.wall.time == LOBI_NEVER ? p->expiry : leg.window.until;
    lobi_write_leg(&p->writer, &leg, NULL);
    if (walker.wall.time < LOBI_NEVER) {
        p->end = (lob_hit){LOB_OK, lobi_round_down(walker.wall.time), lobi_round(walker.wall.point),
                           lobi_round(walker.wall.normal), lobi_to_vec3(velocity)};
    }
    return status;
}

/* A blast goes off where the world or the lifetime ends the path. */
static void write_blast(predictor *p, float radius)
{
    const bool is_struck = p->end.status == LOB_OK;
    if (radius > 0 && (is_struck || (p->expiry <= p->until && p->expiry < LOBI_FLOAT_MAX))) {
        const lob_body centre = {.position = lobi_to_vec3(p->ball.state.position)};
        p->writer.radius = radius;
        lobi_write_instant(&p->writer, &centre, is_struck ? p->ball.state.time : p->expiry);
    }
}

static void prepare_predictor(const lob_projectile *start, const lob_dynamics *dynamics, const lob_world *world,
                              predictor *p)
{
    p->ball.forces = lobi_forces_of(&start->body, dynamics);
    p->ball.forces.max_spin =
        p->ball.forces.inv_inertia > 0 ? fabs((double)start->body.physics.max_spin) * (double)start->radius : 0;
    p->ball.forces.thrust = lobi_widen(start->thrust);
    p->ball.forces.fault = &p->probe.status;
    lobi_start_at(&p->ball.forces, lobi_delay(start));
    p->ball.bounce = &dynamics->bounce;
    p->ball.state = launch_state(&p->ball.forces, start, &dynamics->bounce);
    p->bounces_left = dynamics->bounce.limit > 0 ? dynamics->bounce.limit : INT32_MAX;
    p->bounces = has_bounce(&dynamics->bounce);
    p->probe = lobi_probe_of(world, LOB_SWEEP_SHOT, (double)start->radius, (double)dynamics->tolerance,
                             LOB_PREDICT_MAX_SWEEPS);
    const double sag = lobi_max(SAG_BY_RADIUS * (double)start->radius, SAG_BY_BLAST * (double)start->blast);
    p->probe.min_sag = dynamics->tolerance > 0 ? 0 : sag;
    p->probe.touching = p->ball.touching;
    p->probe.steps_left = &p->stepper.steps_left;
}

lob_prediction lobi_predict(const lob_projectile *start, const lob_dynamics *dynamics, const lob_world *world,
                            float horizon, lob_leg *legs, int32_t capacity, lobi_prediction_budget *budget)
{
    static const lob_dynamics nothing = {.air_drag = 0};
    lob_status status = lobi_first_error(lobi_first_error(lobi_check_projectile(start), lobi_check_world(world)),
                                         lobi_first_error(lobi_check_limit(horizon), lobi_check_array(legs, capacity)));
    status = status < 0 ? status : lobi_check_dynamics(dynamics, &start->body.physics);
    if (status < 0 || lobi_flight_window(start, 0, lobi_limit(horizon)).until < 0) {
        return (lob_prediction){.status = lobi_first_error(status, LOB_NONE)};
    }
    predictor p = {.stepper.steps_left = budget->steps_left,
                   .writer = {legs, capacity, 0, start->radius, .layers = start->layers},
                   .expiry = lobi_projectile_leg(start).window.until};
    p.until = lobi_min(p.expiry, lobi_limit(horizon));
    prepare_predictor(start, dynamics != NULL ? dynamics : &nothing, world, &p);
    status = try_walking(&p, start, budget->max_legs);
    status = status == LOB_NONE ? predict_ball(&p, budget->max_legs) : status;
    budget->steps_left = p.stepper.steps_left;
    if (status < 0) {
        return (lob_prediction){.status = status};
    }
    if (p.writer.total == 0) {
        lobi_write_instant(&p.writer, &start->body, lobi_delay(start));
    }
    write_blast(&p, status == LOB_OK ? start->blast : 0);
    const lob_list list = lobi_legs_written(&p.writer);
    return (lob_prediction){
        .status = status == LOB_OK ? list.status : status, .count = list.count, .total = list.total, .end = p.end};
}

lob_prediction lob_predict(const lob_projectile *start, const lob_dynamics *dynamics, const lob_world *world,
                           float horizon, lob_leg *legs, int32_t capacity)
{
    lobi_prediction_budget budget = {LOB_PREDICT_MAX_LEGS, LOB_PREDICT_MAX_STEPS};
    return lobi_predict(start, dynamics, world, horizon, legs, capacity, &budget);
}
