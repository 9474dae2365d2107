/* Impulses with restitution and Coulomb friction, and then the supports that hold the ball. */
#include "bounce.h"

/* A ball can stop only where the surface bears over this fraction of its weight (up to 78 degrees), as in Quake. */
#define MIN_FLOOR_LOAD 0.2

/* A contact at a shallower angle than this, in radians, is a slide across the seam between two faces, not a bounce. */
#define SEAM LOBI_TINY(10)

/* Normals with at least this cosine (8 degrees) belong to one curved surface. A sharper angle is a crease. */
#define SAME_SURFACE 0.99

/* A hop that lasts under this fraction of the time so far is always the last. Otherwise hops could go on for ever. */
#define SHORTEST_HOP LOBI_TINY(14)

/* The ball's motion relative to a surface that it hits. */
typedef struct surface_approach {
    lobi_vec along; /* the tangential velocity */
    double speed;   /* the speed into the surface */
    double press;   /* the acceleration into the surface */
    bool is_floor;
} surface_approach;

static surface_approach approach_to_surface(const lobi_bouncer *ball, const lobi_surface *surface)
{
    const lobi_vec velocity = lobi_sub(ball->state.velocity, surface->velocity);
    const lobi_vec weight = lobi_sub(ball->forces.acceleration, surface->acceleration);
    const double press = -lobi_dot(weight, surface->normal);
    return (surface_approach){lobi_perp_part(velocity, surface->normal), -lobi_dot(velocity, surface->normal), press,
                              press > MIN_FLOOR_LOAD * lobi_length(weight)};
}

bool lobi_is_bounce(const lobi_bouncer *ball, const lobi_surface *surface)
{
    const surface_approach in = approach_to_surface(ball, surface);
    const bool is_same = ball->touching_count > 0 && lobi_dot(ball->touching->normal, surface->normal) >= SAME_SURFACE;
    if (is_same && (ball->hopping || ball->touching->glides)) {
        return ball->hopping; /* if not, this is the next face of a curve that the ball slides along */
    }
    return in.speed > SEAM * lobi_length(in.along) && in.speed * in.speed > 2 * in.press * lobi_hop_tolerance(ball);
}

/* Puts a surface first in `touching`, and drops older contacts with the same convex body or a similar normal. */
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

/* Returns whether to stop hopping: when the next hop is lower than the tolerance and, if scrape is what stops the ball,
 * all remaining hops also cover less distance than that. With a bounce limit, or scrape and a settle speed, even tiny
 * hops change the outcome, so they are followed down to SHORTEST_HOP. */
static bool is_last_hop(const lobi_bouncer *ball, const surface_approach *in, bool scrapes_to_a_stop)
{
    const double restitution = (double)ball->bounce->restitution;
    const double rebound = restitution * in->speed;
    const double max_rebound2 = 2 * in->press * lobi_hop_tolerance(ball);
    if (ball->bounce->limit > 0 || (ball->bounce->scrape > 0 && ball->bounce->settle_speed > 0)) {
        return 2 * rebound <= SHORTEST_HOP * in->press * ball->state.time;
    }
    return rebound * rebound <= max_rebound2 &&
           (!scrapes_to_a_stop || 4 * lobi_length(in->along) * rebound <= max_rebound2 * (1 - restitution));
}

/* Friction is an impulse at the contact, so it trades speed for spin. */
static void apply_friction(lobi_bouncer *ball, lobi_vec normal, lobi_vec *along, double normal_impulse)
{
    const lobi_forces *forces = &ball->forces;
    const lobi_vec slip = lobi_add(*along, lobi_cross(normal, ball->state.spin));
    const double size =
        lobi_min(lobi_length(slip) / (1 + forces->inv_inertia), (double)ball->bounce->friction * normal_impulse);
    const lobi_vec impulse = lobi_scale(lobi_unit_or(slip, lobi_zero()), -size);
    *along = lobi_add(*along, impulse);
    const lobi_vec spin = lobi_add_scaled(ball->state.spin, lobi_cross(normal, impulse), -forces->inv_inertia);
    ball->state.spin = lobi_cap_rate(spin, forces->max_spin);
}

/* Returns the tangential velocity after a contact that is not a bounce. A ball meets a curved surface as many flat
 * faces, and should lose no speed to them, so a shallow contact only turns its velocity. */
static lobi_vec deflected_velocity(const surface_approach *in)
{
    const double along2 = lobi_length2(in->along);
    const double whole2 = along2 + in->speed * in->speed;
    return along2 > SAME_SURFACE * SAME_SURFACE * whole2 ? lobi_scale(in->along, lobi_sqrt(whole2 / along2))
                                                         : in->along;
}

void lobi_strike_surface(lobi_bouncer *ball, const lobi_surface *surface)
{
    LOBI_ASSERT(surface->time < LOBI_NEVER);
    const lob_bounce *bounce = ball->bounce;
    surface_approach in = approach_to_surface(ball, surface);
    const bool is_bounce = lobi_is_bounce(ball, surface);
    remember_surface(ball, surface);
    ball->asleep = ball->hopping = false;
    if (in.speed < 0) {
        return;
    }
    const bool hops = is_bounce && bounce->restitution > 0 && in.speed >= (double)bounce->settle_speed;
    const bool scrapes_to_a_stop =
        hops && bounce->scrape > 0 && bounce->friction == 0 && bounce->settle_speed == 0 && in.is_floor;
    in.along = is_bounce ? lobi_scale(in.along, 1 - (double)bounce->scrape) : deflected_velocity(&in);
    const bool settles = !hops || is_last_hop(ball, &in, scrapes_to_a_stop);
    const double rebound = settles ? 0 : (double)bounce->restitution * in.speed;
    /* A negative max_spin marks an engine that solves friction before restitution; see lob_physics. */
    const bool rebound_grips = ball->forces.body.physics.max_spin >= 0;
    apply_friction(ball, surface->normal, &in.along, in.speed + (rebound_grips ? rebound : 0));
    const lobi_vec out = lobi_add_scaled(in.along, surface->normal, rebound);
    ball->state.velocity = lobi_add(surface->velocity, out);
    ball->touching->glides = settles;
    ball->touching->scrapes = scrapes_to_a_stop;
    ball->hopping = !settles && in.press > 0;
    ball->asleep = (settles && scrapes_to_a_stop) || (in.is_floor && lobi_length(out) < (double)bounce->stop_speed);
}

/* ---- Which surfaces hold the ball: a greedy active set of at most three ---- */

/* A new support's normal needs this large a component in the directions still free, or the solve is ill-conditioned. */
#define MIN_SUPPORT_FREEDOM 0.02

static lobi_vec surface_velocity(const lobi_surface *surface, double time)
{
    return lobi_add_scaled(surface->velocity, surface->acceleration, time - surface->time);
}

/* Returns the index of the next support, or -1. The candidates are the surfaces that the ball is pressed against, and
 * would rise from by less than the tolerance, except one that it has just bounced off. The least normal speed wins. */
static int32_t next_support(const lobi_bouncer *ball, bool jammed)
{
    const lobi_vec acceleration = lobi_rates_now(&ball->forces, &ball->state).acceleration;
    const double tolerance = lobi_hop_tolerance(ball);
    int32_t best = -1;
    double slowest = LOBI_NEVER;
    for (int32_t i = ball->hopping && !jammed ? 1 : 0; i < ball->touching_count; ++i) {
        const lobi_surface *surface = &ball->touching[i];
        const lobi_vec velocity = lobi_sub(ball->state.velocity, surface_velocity(surface, ball->state.time));
        const double rise = lobi_dot(velocity, surface->normal);
        const double press = lobi_dot(lobi_sub(surface->acceleration, acceleration), surface->normal);
        const double freedom = lobi_length(lobi_along_footing(&ball->forces.footing, surface->normal));
        const bool pressed =
            press > LOBI_TANGENT_EPS * lobi_l1_norm(ball->forces.acceleration) && rise * rise <= 2 * press * tolerance;
        if (!surface->supports && freedom > MIN_SUPPORT_FREEDOM && (pressed || jammed) && fabs(rise) < slowest) {
            best = i;
            slowest = fabs(rise) - LOBI_TANGENT_EPS * lobi_l1_norm(velocity);
        }
    }
    return best;
}

/* Returns `v`, changed only in the direction `free`, so that its component along `normal` equals that of `wanted`. */
static lobi_vec match_along_normal(lobi_vec v, lobi_vec wanted, lobi_vec normal, lobi_vec free)
{
    return lobi_add_scaled(v, free, lobi_dot(lobi_sub(wanted, v), normal) / lobi_dot(free, normal));
}

/* Friction acts on both sides of a crease, so its lever arm is the mean of their normals, weighted by normal force.
 * Spin about the crease, which would climb a side, is removed. */
static void enter_crease(lobi_bouncer *ball, lobi_vec normal)
{
    lobi_footing *footing = &ball->forces.footing;
    footing->normals[1] = normal;
    footing->crease = lobi_unit(lobi_cross(footing->normals[0], normal));
    double loads[2];
    lobi_normal_forces(footing, ball->forces.acceleration, loads);
    const double weight = loads[1] > 0 ? loads[1] / (lobi_max(loads[0], 0) + loads[1]) : 0;
    footing->arm = lobi_add_scaled(footing->arm, lobi_sub(normal, footing->arm), weight);
    ball->state.spin = lobi_perp_part(ball->state.spin, footing->crease);
}

static void add_support(lobi_bouncer *ball, lobi_surface *surface)
{
    lobi_footing *footing = &ball->forces.footing;
    const lobi_vec free = lobi_along_footing(footing, surface->normal);
    const lobi_vec velocity = surface_velocity(surface, 0);
    surface->supports = true;
    ball->state.velocity =
        match_along_normal(ball->state.velocity, surface_velocity(surface, ball->state.time), surface->normal, free);
    if (footing->kind == LOBI_FLYING) {
        *footing = (lobi_footing){LOBI_ON_PLANE, .normals = {surface->normal}, .arm = surface->normal,
                                  .velocity = velocity, .acceleration = surface->acceleration};
        return;
    }
    footing->velocity = match_along_normal(footing->velocity, velocity, surface->normal, free);
    footing->acceleration = match_along_normal(footing->acceleration, surface->acceleration, surface->normal, free);
    footing->kind = footing->kind == LOBI_ON_PLANE ? LOBI_IN_CREASE : LOBI_PINNED;
    if (footing->kind == LOBI_IN_CREASE) {
        enter_crease(ball, surface->normal);
    }
}

/* If the slip is negligible, removes it, and lets the ball roll if friction is strong enough to keep it rolling. */
static void try_rolling(lobi_bouncer *ball)
{
    lobi_forces *forces = &ball->forces;
    lobi_state *state = &ball->state;
    const lobi_vec slip = lobi_slip(&forces->footing, state);
    const double friction = lobi_max_friction(forces, state);
    const double rounding =
        LOBI_TANGENT_EPS * LOBI_TANGENT_EPS * (lobi_length2(state->velocity) + lobi_length2(state->spin));
    forces->footing.rolling = false;
    if (friction == 0 || lobi_length2(slip) > 4 * lobi_negligible_speed2(forces, state, friction) + rounding) {
        return;
    }
    const lobi_vec impulse = lobi_scale(slip, -1 / lobi_slip_response(forces));
    state->velocity = forces->inv_inertia > 0 ? lobi_add(state->velocity, impulse)
                                              : lobi_footing_velocity(&forces->footing, state->time);
    state->spin = lobi_add_scaled(state->spin, lobi_cross(forces->footing.arm, impulse), -forces->inv_inertia);
    forces->footing.rolling = lobi_can_roll(forces, state);
}

static void pin_ball(lobi_bouncer *ball)
{
    lobi_footing *footing = &ball->forces.footing;
    footing->kind = LOBI_PINNED;
    footing->rolling = false;
    ball->state.velocity = lobi_footing_velocity(footing, ball->state.time);
    ball->state.spin = lobi_zero();
}

void lobi_find_footing(lobi_bouncer *ball, bool jammed)
{
    lobi_footing *footing = &ball->forces.footing;
    *footing = (lobi_footing){.kind = LOBI_FLYING};
    for (int32_t i = 0; i < ball->touching_count; ++i) {
        ball->touching[i].supports = false;
    }
    if (ball->asleep) {
        add_support(ball, ball->touching);
        pin_ball(ball);
    }
    while (ball->touching_count > 0 && footing->kind != LOBI_PINNED) {
        const int32_t next = next_support(ball, jammed);
        if (next < 0) {
            return;
        }
        add_support(ball, &ball->touching[next]);
        if (footing->kind == LOBI_PINNED || ball->touching[next].scrapes) { /* scrape would have stopped it here */
            pin_ball(ball);
        } else {
            try_rolling(ball);
        }
    }
}
