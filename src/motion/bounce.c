/* Impulses with restitution and Coulomb friction, and then the supports that hold the ball. */
#include "bounce.h"

#include "integrate.h"

/* A floor takes at least this fraction of a body's weight, as in Quake. */
#define FLOOR_FRACTION 0.2

/* A contact at a flatter angle than this is a slide from one face onto the next. */
#define SEAM LOBI_TINY(10)

/* Normals with this cosine, 8 degrees apart, are of one curved surface and not of a crease. */
#define SAME_SURFACE 0.99

/* A hop that takes less than this fraction of the time so far is none, even where each hop counts. */
#define SHORTEST_HOP LOBI_TINY(14)

/* How the ball meets a surface. */
typedef struct approach {
    lobi_vec along; /* its velocity over the surface */
    double speed;   /* into it */
    double press;   /* the acceleration into it */
    bool is_floor;
} approach;

static approach approach_to(const lobi_bouncer *ball, const lobi_surface *surface)
{
    const lobi_vec velocity = lobi_sub(ball->state.velocity, surface->velocity);
    const lobi_vec weight = lobi_sub(ball->forces.acceleration, surface->acceleration);
    const double press = -lobi_dot(weight, surface->normal);
    return (approach){lobi_flatten(velocity, surface->normal), -lobi_dot(velocity, surface->normal), press,
                      press > FLOOR_FRACTION * lobi_length(weight)};
}

static bool is_newest_surface(const lobi_bouncer *ball, const lobi_surface *surface)
{
    return ball->touching_count > 0 && lobi_dot(ball->touching->normal, surface->normal) >= SAME_SURFACE;
}

bool lobi_is_bounce(const lobi_bouncer *ball, const lobi_surface *surface)
{
    const approach in = approach_to(ball, surface);
    if (is_newest_surface(ball, surface) && (ball->hopping || ball->touching->glides)) {
        return ball->hopping; /* or else it is the next face of a curve that the ball runs along */
    }
    return in.speed > SEAM * lobi_length(in.along) && in.speed * in.speed > 2 * in.press * lobi_hop_tolerance(ball);
}

static void remember_surface(lobi_bouncer *ball, const lobi_surface *surface)
{
    lobi_surface kept[LOBI_MAX_TOUCHING] = {*surface};
    int32_t count = 1;
    for (int32_t i = 0; i < ball->touching_count && count < LOBI_MAX_TOUCHING; ++i) {
        const lobi_surface *old = &ball->touching[i];
        const bool same_convex_body = old->owner == surface->owner && old->owner != LOBI_LEVEL;
        if (!same_convex_body && lobi_dot(old->normal, surface->normal) < SAME_SURFACE) {
            kept[count++] = *old;
        }
    }
    memcpy(ball->touching, kept, sizeof kept);
    ball->touching_count = count;
}

void lobi_leave_surfaces(lobi_bouncer *ball, int32_t lost)
{
    const double near = lobi_hop_tolerance(ball);
    int32_t count = 0;
    for (int32_t i = 0; i < ball->touching_count; ++i) {
        const lobi_surface *surface = &ball->touching[i];
        if (i != lost &&
            (surface->supports || fabs(lobi_height_over(surface, ball->state.position, ball->state.time)) <= near)) {
            ball->touching[count++] = *surface;
        } else if (i == 0) {
            ball->hopping = false;
        }
    }
    ball->touching_count = count;
    ball->asleep = ball->asleep && lost < 0;
}

/* Whether all the hops that are left, each `restitution` as fast as the last, stay within the tolerance. Without
 * friction it is they that bring a scraping body to a stop, so their length counts too. */
static bool is_last_hop(const lobi_bouncer *ball, const approach *in, bool scrapes_to_a_stop)
{
    const double restitution = (double)ball->bounce->restitution;
    const double rebound = restitution * in->speed;
    const double room = 2 * in->press * lobi_hop_tolerance(ball);
    if (ball->bounce->limit > 0 || (ball->bounce->scrape > 0 && ball->bounce->settle_speed > 0)) { /* each hop counts */
        return 2 * rebound <= SHORTEST_HOP * in->press * ball->state.time;
    }
    return rebound * rebound <= room &&
           (!scrapes_to_a_stop || 4 * lobi_length(in->along) * rebound <= room * (1 - restitution));
}

/* Friction is an impulse at the contact, so it trades speed for spin. */
static void apply_friction(lobi_bouncer *ball, lobi_vec normal, lobi_vec *along, double normal_impulse)
{
    const lobi_forces *forces = &ball->forces;
    const lobi_vec slip = lobi_add(*along, lobi_cross(normal, ball->state.spin));
    const double size =
        lobi_min(lobi_length(slip) / (1 + forces->mobility), (double)ball->bounce->friction * normal_impulse);
    const lobi_vec impulse = lobi_scale(lobi_unit_or(slip, lobi_zero()), -size);
    *along = lobi_add(*along, impulse);
    ball->state.spin =
        lobi_capped_spin(forces, lobi_add_scaled(ball->state.spin, lobi_cross(normal, impulse), -forces->mobility));
}

/* A smooth curve is met as many flat faces. On the true curve no speed is lost, so at a shallow angle the ball is only
 * turned. */
static lobi_vec turned_along(const approach *in)
{
    const double along2 = lobi_square(in->along);
    const double whole2 = along2 + in->speed * in->speed;
    return along2 > SAME_SURFACE * SAME_SURFACE * whole2 ? lobi_scale(in->along, lobi_sqrt(whole2 / along2))
                                                         : in->along;
}

void lobi_strike_surface(lobi_bouncer *ball, const lobi_surface *surface)
{
    LOBI_ASSERT(surface->time < LOBI_NEVER);
    const lob_bounce *bounce = ball->bounce;
    approach in = approach_to(ball, surface);
    const bool is_bounce = lobi_is_bounce(ball, surface);
    remember_surface(ball, surface);
    ball->asleep = ball->hopping = false;
    if (in.speed < 0) {
        return;
    }
    const bool hops = is_bounce && bounce->restitution > 0 && in.speed >= (double)bounce->settle_speed;
    const bool scrapes_to_a_stop =
        hops && bounce->scrape > 0 && bounce->friction == 0 && bounce->settle_speed == 0 && in.is_floor;
    in.along = is_bounce ? lobi_scale(in.along, 1 - (double)bounce->scrape) : turned_along(&in);
    const bool settles = !hops || is_last_hop(ball, &in, scrapes_to_a_stop);
    const double rebound = settles ? 0 : (double)bounce->restitution * in.speed;
    apply_friction(ball, surface->normal, &in.along, in.speed + rebound);
    const lobi_vec out = lobi_add_scaled(in.along, surface->normal, rebound);
    ball->state.velocity = lobi_add(surface->velocity, out);
    ball->touching->glides = settles;
    ball->touching->scrapes = scrapes_to_a_stop;
    ball->hopping = !settles && in.press > 0;
    ball->asleep = (settles && scrapes_to_a_stop) || (in.is_floor && lobi_length(out) < (double)bounce->stop_speed);
}

/* ---- Which surfaces hold the ball: a greedy active set of at most three ---- */

/* A surface whose normal has less than this sine across the footing adds nothing to it. */
#define INDEPENDENT 0.02

/* A speed or a force into a surface that is below this fraction of the whole is rounding. */
#define IDLE LOBI_TINY(30)

static lobi_vec surface_velocity(const lobi_surface *surface, double time)
{
    return lobi_add_scaled(surface->velocity, surface->acceleration, time - surface->time);
}

static lobi_vec acceleration_now(const lobi_bouncer *ball)
{
    const lobi_regime regime = lobi_regime_of(&ball->forces, &ball->state);
    return lobi_rates_of(&ball->forces, &regime, &ball->state).acceleration;
}

/* Of the surfaces that the ball is pressed against, and would leave by less than the tolerance, the one that it leaves
 * most slowly; or -1. */
static int32_t next_support(const lobi_bouncer *ball, bool jammed)
{
    const lobi_vec acceleration = acceleration_now(ball);
    const double tolerance = lobi_hop_tolerance(ball);
    int32_t best = -1;
    double slowest = LOBI_NEVER;
    for (int32_t i = ball->hopping && !jammed; i < ball->touching_count; ++i) {
        const lobi_surface *surface = &ball->touching[i];
        const lobi_vec velocity = lobi_sub(ball->state.velocity, surface_velocity(surface, ball->state.time));
        const double rise = lobi_dot(velocity, surface->normal);
        const double press = lobi_dot(lobi_sub(surface->acceleration, acceleration), surface->normal);
        const double freedom = lobi_length(lobi_along_footing(&ball->forces.footing, surface->normal));
        const bool pressed =
            press > IDLE * lobi_size(ball->forces.acceleration) && rise * rise <= 2 * press * tolerance;
        if (!surface->supports && freedom > INDEPENDENT && (pressed || jammed) && fabs(rise) < slowest) {
            best = i;
            slowest = fabs(rise) - IDLE * lobi_size(velocity);
        }
    }
    return best;
}

/* Makes `v` agree with `wanted` along a normal, by changing it in a direction that is still free. */
static lobi_vec matched(lobi_vec v, lobi_vec wanted, lobi_vec normal, lobi_vec free)
{
    return lobi_add_scaled(v, free, lobi_dot(lobi_sub(wanted, v), normal) / lobi_dot(free, normal));
}

/* Friction acts at both sides of a crease, so its arm is the mean of their normals, by load. Spin that would climb a
 * side is ground away. */
static void enter_crease(lobi_bouncer *ball, lobi_vec normal)
{
    lobi_footing *footing = &ball->forces.footing;
    footing->normals[1] = normal;
    footing->crease = lobi_unit(lobi_cross(footing->normals[0], normal));
    double loads[2];
    lobi_loads(footing, ball->forces.acceleration, loads);
    const double second = loads[1] > 0 ? loads[1] / (lobi_max(loads[0], 0) + loads[1]) : 0;
    footing->arm = lobi_add_scaled(footing->arm, lobi_sub(normal, footing->arm), second);
    ball->state.spin = lobi_flatten(ball->state.spin, footing->crease);
}

static void add_support(lobi_bouncer *ball, lobi_surface *surface)
{
    lobi_footing *footing = &ball->forces.footing;
    const lobi_vec free = lobi_along_footing(footing, surface->normal);
    const lobi_vec velocity = surface_velocity(surface, 0);
    surface->supports = true;
    ball->state.velocity =
        matched(ball->state.velocity, surface_velocity(surface, ball->state.time), surface->normal, free);
    if (footing->hold == LOBI_FLYING) {
        *footing = (lobi_footing){LOBI_ON_PLANE, .normals = {surface->normal}, .arm = surface->normal,
                                  .velocity = velocity, .acceleration = surface->acceleration};
        return;
    }
    footing->velocity = matched(footing->velocity, velocity, surface->normal, free);
    footing->acceleration = matched(footing->acceleration, surface->acceleration, surface->normal, free);
    footing->hold = footing->hold == LOBI_ON_PLANE ? LOBI_IN_CREASE : LOBI_HELD;
    if (footing->hold == LOBI_IN_CREASE) {
        enter_crease(ball, surface->normal);
    }
}

/* Once its slip has ended it rolls, if friction is strong enough to keep it so. */
static void try_rolling(lobi_bouncer *ball)
{
    lobi_forces *forces = &ball->forces;
    lobi_state *state = &ball->state;
    const lobi_vec slip = lobi_slip(&forces->footing, state);
    const double grip = lobi_grip(forces, state);
    const double rounding = IDLE * IDLE * (lobi_square(state->velocity) + lobi_square(state->spin));
    forces->footing.rolling = false;
    if (grip == 0 || lobi_square(slip) > 4 * lobi_negligible_speed2(forces, state, grip) + rounding) {
        return;
    }
    const lobi_vec impulse = lobi_scale(slip, -1 / lobi_slip_response(forces));
    state->velocity = forces->mobility > 0 ? lobi_add(state->velocity, impulse)
                                           : lobi_footing_velocity(&forces->footing, state->time);
    state->spin = lobi_add_scaled(state->spin, lobi_cross(forces->footing.arm, impulse), -forces->mobility);
    forces->footing.rolling = lobi_can_roll(forces, state);
}

static void hold_fast(lobi_bouncer *ball)
{
    lobi_footing *footing = &ball->forces.footing;
    footing->hold = LOBI_HELD;
    footing->rolling = false;
    ball->state.velocity = lobi_footing_velocity(footing, ball->state.time);
    ball->state.spin = lobi_zero();
}

void lobi_find_footing(lobi_bouncer *ball, bool jammed)
{
    lobi_footing *footing = &ball->forces.footing;
    *footing = (lobi_footing){.hold = LOBI_FLYING};
    for (int32_t i = 0; i < ball->touching_count; ++i) {
        ball->touching[i].supports = false;
    }
    if (ball->asleep) {
        add_support(ball, ball->touching);
        hold_fast(ball);
    }
    while (ball->touching_count > 0 && footing->hold != LOBI_HELD) {
        const int32_t next = next_support(ball, jammed);
        if (next < 0) {
            return;
        }
        add_support(ball, &ball->touching[next]);
        if (footing->hold == LOBI_HELD || ball->touching[next].scrapes) { /* a wall has ended its last low hops */
            hold_fast(ball);
        } else {
            try_rolling(ball);
        }
    }
}
