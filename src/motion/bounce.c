#include "bounce.h"

/* A floor takes at least this share of a body's weight, as in Quake. */
#define FLOOR_SHARE 0.2

/* A contact at a flatter angle than this is a slide from one face onto the next. */
#define SEAM LOBI_TINY(10)

/* Normals with this cosine, 8 degrees apart, are of one curved surface and not of a crease. */
#define SAME_SURFACE 0.99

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
                      press > FLOOR_SHARE * lobi_length(weight)};
}

bool lobi_is_bounce(const lobi_bouncer *ball, const lobi_surface *surface)
{
    const approach in = approach_to(ball, surface);
    return in.speed > SEAM * lobi_length(in.along) && in.speed * in.speed > 2 * in.press * lobi_hop_tolerance(ball);
}

static void remember_surface(lobi_bouncer *ball, const lobi_surface *surface)
{
    lobi_surface kept[LOBI_MOST_TOUCHING] = {*surface};
    int32_t count = 1;
    for (int32_t i = 0; i < ball->touching_count && count < LOBI_MOST_TOUCHING; ++i) {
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
    ball->state.spin = lobi_add_scaled(ball->state.spin, lobi_cross(normal, impulse), -forces->mobility);
}

void lobi_strike_surface(lobi_bouncer *ball, const lobi_surface *surface)
{
    const lob_bounce *bounce = ball->bounce;
    approach in = approach_to(ball, surface);
    const bool was_scraping = ball->scraping;
    remember_surface(ball, surface);
    ball->asleep = ball->scraping = false;
    if (in.speed < 0) {
        return;
    }
    const bool too_slow = in.speed < (double)bounce->settle_speed;
    const bool hops = bounce->restitution > 0 && !too_slow && (was_scraping || lobi_is_bounce(ball, surface));
    const bool scrapes_to_a_stop = bounce->scrape > 0 && bounce->friction == 0 && in.is_floor && hops;
    if (scrapes_to_a_stop || lobi_is_bounce(ball, surface)) {
        in.along = lobi_scale(in.along, 1 - (double)bounce->scrape);
    }
    const bool settles = too_slow || is_last_hop(ball, &in, scrapes_to_a_stop);
    const double rebound = settles ? 0 : (double)bounce->restitution * in.speed;
    apply_friction(ball, surface->normal, &in.along, in.speed + rebound);
    const lobi_vec out = lobi_add_scaled(in.along, surface->normal, rebound);
    ball->state.velocity = lobi_add(surface->velocity, out);
    ball->scraping = !settles && scrapes_to_a_stop;
    ball->asleep = (settles && scrapes_to_a_stop) || (in.is_floor && lobi_length(out) < (double)bounce->stop_speed);
}
