/* Turns a projectile and a collider into a pair, and its contact into a hit. The rest of <lob/impact.h>; not API. */
#ifndef LOBI_IMPACT_H
#define LOBI_IMPACT_H

LOBI_BEGIN_C

#include "frame.h"
#include "search.h"

/* Every float must be finite, but `lifetime` may be +infinity. The check of `blast` covers `thrust` and `gravity`. */
LOBI_INLINE lob_status lobi_check_projectile(const lob_projectile *projectile)
{
    if (projectile == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    if (!lobi_all_finite(projectile, offsetof(lob_projectile, layers)) &&
        !(lobi_all_finite(projectile, offsetof(lob_projectile, lifetime)) && lobi_is_limit(projectile->lifetime))) {
        return LOB_NOT_FINITE;
    }
    if (!lobi_all_finite(&projectile->blast, sizeof projectile->blast + 2 * sizeof(lob_vec3))) {
        return LOB_NOT_FINITE;
    }
    return projectile->radius < 0 || projectile->blast < 0 ? LOB_NEGATIVE
                                                           : lobi_check_physics(&projectile->body.physics);
}

LOBI_INLINE lob_status lobi_check_collider(const lob_collider *collider)
{
    if (collider == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    return lobi_first_error(lobi_check_body(&collider->body), lobi_check_shape(&collider->shape));
}

static inline lob_status lobi_check_direction(lob_vec3 direction)
{
    if (!lobi_all_finite(&direction, sizeof direction)) {
        return LOB_NOT_FINITE;
    }
    return lobi_is_zero(lobi_widen(direction)) ? LOB_BAD_ARGUMENT : LOB_OK;
}

static inline lob_status lobi_check_plane(lob_vec3 point, lob_vec3 normal)
{
    return lobi_all_finite(&point, sizeof point) ? lobi_check_direction(normal) : LOB_NOT_FINITE;
}

LOBI_INLINE lob_hit lobi_no_hit(lob_status status)
{
    const lob_hit hit = {status, 0, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    return hit;
}

LOBI_INLINE double lobi_delay(const lob_projectile *projectile)
{
    return projectile->delay > 0 ? (double)projectile->delay : 0;
}

/* Converts times from now to times of flight, and clips them to the time during which the projectile exists. */
LOBI_INLINE lobi_window lobi_flight_window(const lob_projectile *projectile, double from, double until)
{
    const double delay = lobi_delay(projectile);
    lobi_window flight = {lobi_max(from - delay, 0), until - delay};
    if (projectile->lifetime != 0) {
        flight.until = lobi_min((double)projectile->lifetime, flight.until);
    }
    return flight;
}

/* Returns the hit after a time of flight, without its normal; or LOB_NONE if its position overflows a float. */
LOBI_INLINE lob_hit lobi_hit_after(const lob_projectile *projectile, double flight, lobi_decay decay,
                                   lobi_vec collider_velocity)
{
    const lobi_curve curve = lobi_curve_of(&projectile->body);
    const lobi_vec position = lobi_position(&curve, decay);
    if (!lobi_fits_float(position)) {
        return lobi_no_hit(LOB_NONE);
    }
    lob_hit hit = lobi_no_hit(LOB_OK);
    hit.time = lobi_round_down(lobi_delay(projectile) + flight);
    hit.position = lobi_round(position);
    hit.velocity = lobi_to_vec3(lobi_sub(lobi_engine_velocity(&projectile->body, decay), collider_velocity));
    return hit;
}

/* Returns the pair for a projectile and a shape whose centre follows the curve `carrier`. The curve's time 0 is now,
 * but the pair's is when the projectile appears. */
LOBI_INLINE lobi_pair lobi_pair_with(const lob_projectile *projectile, lobi_curve carrier, const lob_shape *shape)
{
    const lobi_curve curve = lobi_curve_of(&projectile->body);
    if (projectile->delay > 0) {
        carrier = lobi_curve_after(&carrier, (double)projectile->delay);
    }
    lobi_pair pair = lobi_pair_of(&curve, &carrier);
    pair.extents = lobi_widen(shape->half_extents);
    pair.radius = (double)projectile->radius + (double)shape->radius;
    return pair;
}

typedef struct lobi_contact {
    double flight; /* the time of flight until contact, or LOBI_NEVER */
    lobi_decay decay;
    lobi_vec normal;
} lobi_contact;

/* Finds the first contact, with its normal in world axes. It rotates `pair` into the shape's axes, in place. */
LOBI_INLINE lobi_contact lobi_first_contact(lobi_pair *pair, const lob_shape *shape, lobi_window flight)
{
    const bool is_rotated = !lobi_is_sphere(shape) && lobi_is_rotated(&shape->rotation);
    lobi_frame frame = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (is_rotated) {
        frame = lobi_frame_of(&shape->rotation);
        lobi_rotate_pair(&frame, pair);
    }
    lobi_contact contact = {lobi_search(pair, flight), {0, 0, 0}, {0, 0, 0}};
    if (contact.flight < LOBI_NEVER) {
        const lobi_moment then = lobi_moment_at(pair, contact.flight);
        const lobi_vec normal = lobi_normal(then.position, then.velocity, pair->extents);
        contact.decay = then.ball;
        contact.normal = is_rotated ? lobi_to_world(&frame, normal) : normal;
    }
    return contact;
}

/* lob_impact for input that has been checked. */
LOBI_INLINE lob_hit lobi_impact_unchecked(const lob_projectile *projectile, const lob_collider *collider, float horizon)
{
    const lobi_curve carrier = lobi_curve_of(&collider->body);
    const lob_shape *shape = &collider->shape;
    lobi_pair pair = lobi_pair_with(projectile, carrier, shape);
    const lobi_window flight = lobi_clip_window(&pair, lobi_flight_window(projectile, 0, lobi_limit(horizon)),
                                                lobi_bounding_radius(shape) + (double)projectile->radius);
    if (!(flight.from <= flight.until)) {
        return lobi_no_hit(LOB_NONE);
    }
    const lobi_contact contact = lobi_first_contact(&pair, shape, flight);
    if (!(contact.flight < LOBI_NEVER)) {
        return lobi_no_hit(LOB_NONE);
    }
    const lobi_decay carrier_decay = lobi_decay_after(carrier.drag, lobi_delay(projectile) + contact.flight);
    lob_hit hit =
        lobi_hit_after(projectile, contact.flight, contact.decay, lobi_engine_velocity(&collider->body, carrier_decay));
    if (hit.status == LOB_OK) {
        hit.normal = lobi_round(contact.normal);
    }
    return hit;
}

#ifndef LOB_LINK_CORE
LOB_CORE lob_projectile lob_blast(lob_vec3 center, float radius, float delay)
{
    const lob_projectile blast = {
        {center, {0, 0, 0}, {0, 0, 0}, {0, 0, 0, 0, 0, 0}}, radius, delay, FLT_MIN, 0, 0, {0, 0, 0}, {0, 0, 0}, 0};
    const lob_projectile refused = {lobi_refused_body(LOB_NOT_FINITE), 0, 0, 0, 0, 0, {0, 0, 0}, {0, 0, 0}, 0};
    return lobi_all_finite(&blast, offsetof(lob_projectile, layers)) ? blast : refused;
}

LOBI_NOINLINE lob_hit lobi_impact_general(const lob_projectile *projectile, const lob_collider *collider, float horizon)
{
    const lob_status status = lobi_first_error(
        lobi_check_projectile(projectile), lobi_first_error(lobi_check_collider(collider), lobi_check_limit(horizon)));
    if (status < 0) {
        return lobi_no_hit(status);
    }
    return lobi_impact_unchecked(projectile, collider, horizon);
}

/* Whether the input is valid and the common case: a sphere, no physics and no delay. Signs are read from the bits. */
LOBI_INLINE bool lobi_is_simple_impact(const lob_projectile *projectile, const lob_collider *collider, float horizon)
{
    return projectile != NULL && collider != NULL && lobi_is_sphere(&collider->shape) &&
           lobi_is_vacuum(&projectile->body.physics) && lobi_is_vacuum(&collider->body.physics) &&
           lobi_bits(projectile->delay) == 0 && lobi_bits(horizon) <= 0x7f800000U &&
           lobi_bits(projectile->blast) < 0x7f800000U &&
           (lobi_bits(projectile->radius) | lobi_bits(collider->shape.radius)) < 0x80000000U &&
           lobi_all_finite(projectile, offsetof(lob_projectile, layers)) &&
           lobi_all_finite(&projectile->thrust, 2 * sizeof(lob_vec3)) && lobi_all_finite(collider, sizeof *collider);
}

LOB_CORE lob_hit lob_impact(const lob_projectile *projectile, const lob_collider *collider, float horizon)
{
    if (!lobi_is_simple_impact(projectile, collider, horizon)) {
        return lobi_impact_general(projectile, collider, horizon);
    }
    /* Inline the search again on copies with constant zeros, so that the compiler drops drag, delay and boxes. */
    const lob_body body = lobi_strip_physics(&projectile->body);
    const lob_projectile shot = {body, projectile->radius, 0, projectile->lifetime, 0, 0, {0, 0, 0}, {0, 0, 0}, 0};
    const lob_collider ball = {lobi_strip_physics(&collider->body), {{0, 0, 0}, collider->shape.radius, {0, 0, 0, 0}}};
    return lobi_impact_unchecked(&shot, &ball, horizon);
}

LOB_CORE lob_hit lob_impact_plane(const lob_projectile *projectile, lob_vec3 point, lob_vec3 normal, float horizon)
{
    const lob_status status =
        lobi_first_error(lobi_first_error(lobi_check_projectile(projectile), lobi_check_plane(point, normal)),
                         lobi_check_limit(horizon));
    if (status < 0) {
        return lobi_no_hit(status);
    }
    const lobi_window window = lobi_flight_window(projectile, 0, lobi_limit(horizon));
    if (window.until < 0) {
        return lobi_no_hit(LOB_NONE);
    }
    const lobi_curve curve = lobi_curve_of(&projectile->body);
    lobi_pair height = lobi_height_above(&curve, lobi_widen(point), lobi_widen(normal));
    height.radius = (double)projectile->radius + LOBI_SKIN * lobi_l1_norm(lobi_sub(curve.position, lobi_widen(point)));
    const double flight = height.ball.position.x <= height.radius ? 0 : lobi_search_general(&height, window);
    if (!(flight < LOBI_NEVER)) {
        return lobi_no_hit(LOB_NONE);
    }
    lob_hit hit = lobi_hit_after(projectile, flight, lobi_decay_after(curve.drag, flight), lobi_zero());
    if (hit.status == LOB_OK) {
        hit.normal = lobi_round(lobi_unit(lobi_widen(normal)));
    }
    return hit;
}
#endif

LOBI_END_C

#endif
