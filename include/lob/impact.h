/* Where and when a projectile first strikes. */
#ifndef LOB_IMPACT_H
#define LOB_IMPACT_H

#include "body.h"
#include "shape.h"

typedef struct lob_projectile {
    lob_body body; /* its state when it appears */
    float radius;
    float delay;     /* until it appears; negative counts as 0 */
    float lifetime;  /* from then on; 0: no limit; negative: already gone */
    uint32_t layers; /* read by the scan alone */
} lob_projectile;

typedef struct lob_collider {
    lob_body body;
    lob_shape shape;
} lob_collider;

typedef struct lob_hit {
    lob_status status; /* LOB_OK: it hits. LOB_NONE: it misses */
    float time;        /* from now until first contact */
    lob_vec3 position; /* the projectile's centre then */
    lob_vec3 normal;   /* unit, from the collider towards the projectile */
    lob_vec3 velocity; /* the projectile's then, relative to the collider */
} lob_hit;

/* An explosion: a still sphere that lasts an instant, `delay` from now. */
LOB_CORE lob_projectile lob_blast(lob_vec3 center, float radius, float delay);

/* The first contact from now to `horizon`, which may be 0 or LOB_FOREVER. No touch is missed or reported late.
 * A projectile that appears already touching hits at that moment. */
LOB_CORE lob_hit lob_impact(const lob_projectile *projectile, const lob_collider *collider, float horizon);

/* The same against the ground or a wall: the solid half-space behind `point`. `normal` need not be unit. */
LOB_CORE lob_hit lob_impact_plane(const lob_projectile *projectile, lob_vec3 point, lob_vec3 normal, float horizon);

/* ---- Implementation. Names that start with lob_detail_ are not API. ---- */
#include "detail/frame.h"
#include "detail/search.h"

LOB_DETAIL_INLINE lob_status lob_detail_check_projectile(const lob_projectile *projectile)
{
    if (projectile == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    if (!lob_detail_all_finite(projectile, offsetof(lob_projectile, layers)) &&
        !(lob_detail_all_finite(projectile, offsetof(lob_projectile, lifetime)) &&
          lob_detail_is_limit(projectile->lifetime))) {
        return LOB_NOT_FINITE;
    }
    return projectile->radius < 0 ? LOB_NEGATIVE : lob_detail_check_physics(&projectile->body.physics);
}

LOB_DETAIL_INLINE lob_status lob_detail_check_collider(const lob_collider *collider)
{
    if (collider == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    return lob_detail_both(lob_detail_check_body(&collider->body), lob_detail_check_shape(&collider->shape));
}

static inline lob_status lob_detail_check_direction(lob_vec3 direction)
{
    if (!lob_detail_all_finite(&direction, sizeof direction)) {
        return LOB_NOT_FINITE;
    }
    return lob_detail_is_zero(lob_detail_widen(direction)) ? LOB_BAD_ARGUMENT : LOB_OK;
}

static inline lob_status lob_detail_check_plane(lob_vec3 point, lob_vec3 normal)
{
    return lob_detail_all_finite(&point, sizeof point) ? lob_detail_check_direction(normal) : LOB_NOT_FINITE;
}

LOB_DETAIL_INLINE lob_hit lob_detail_no_hit(lob_status status)
{
    const lob_hit hit = {status, 0, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    return hit;
}

LOB_DETAIL_INLINE double lob_detail_delay(const lob_projectile *projectile)
{
    return projectile->delay > 0 ? (double)projectile->delay : 0;
}

/* The times of flight at which the projectile exists, of those between two times from now. */
LOB_DETAIL_INLINE lob_detail_window lob_detail_flight(const lob_projectile *projectile, double from, double until)
{
    const double delay = lob_detail_delay(projectile);
    lob_detail_window flight = {lob_detail_max(from - delay, 0), until - delay};
    if (projectile->lifetime != 0) {
        flight.until = lob_detail_min((double)projectile->lifetime, flight.until);
    }
    return flight;
}

/* The hit after a time of flight, but for its normal. */
LOB_DETAIL_INLINE lob_hit lob_detail_hit_after(const lob_projectile *projectile, double flight, lob_detail_decay decay,
                                               lob_detail_vec collider_velocity)
{
    const lob_detail_path path = lob_detail_path_of(&projectile->body);
    const lob_detail_vec position = lob_detail_position(&path, decay);
    if (!lob_detail_fits_float(position)) {
        return lob_detail_no_hit(LOB_NONE);
    }
    lob_hit hit = lob_detail_no_hit(LOB_OK);
    hit.time = lob_detail_round_down(lob_detail_delay(projectile) + flight);
    hit.position = lob_detail_round(position);
    hit.velocity =
        lob_detail_narrow(lob_detail_sub(lob_detail_engine_velocity(&projectile->body, decay), collider_velocity));
    return hit;
}

/* The projectile, grown by `margin`, against a shape on a path that starts now. The pair's clock is the flight's. */
LOB_DETAIL_INLINE lob_detail_pair lob_detail_face_off(const lob_projectile *projectile, lob_detail_path carrier,
                                                      const lob_shape *shape, double margin)
{
    const lob_detail_path path = lob_detail_path_of(&projectile->body);
    if (projectile->delay > 0) {
        carrier = lob_detail_path_after(&carrier, (double)projectile->delay);
    }
    lob_detail_pair pair = lob_detail_pair_of(&path, &carrier);
    pair.extents = lob_detail_widen(shape->half_extents);
    pair.radius = (double)projectile->radius + (double)shape->radius + margin;
    return pair;
}

typedef struct lob_detail_contact {
    double flight; /* LOB_DETAIL_NEVER if there is none */
    lob_detail_decay decay;
    lob_detail_vec normal;
} lob_detail_contact;

/* Searches in the shape's own axes. */
LOB_DETAIL_INLINE lob_detail_contact lob_detail_first_contact(lob_detail_pair *pair, const lob_shape *shape,
                                                              lob_detail_window flight)
{
    const bool turned = !lob_detail_is_sphere(shape) && lob_detail_turns(&shape->rotation);
    lob_detail_frame frame = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (turned) {
        frame = lob_detail_frame_of(&shape->rotation);
        lob_detail_turn_pair(&frame, pair);
    }
    lob_detail_contact contact = {lob_detail_search(pair, flight), {0, 0, 0}, {0, 0, 0}};
    if (contact.flight < LOB_DETAIL_NEVER) {
        const lob_detail_moment then = lob_detail_moment_at(pair, contact.flight);
        const lob_detail_vec normal = lob_detail_normal(then.position, then.velocity, pair->extents);
        contact.decay = then.ball;
        contact.normal = turned ? lob_detail_to_world(&frame, normal) : normal;
    }
    return contact;
}

/* lob_impact without its checks, between two times from now, for a projectile grown by `margin` and a shape that
 * is carried along any path. `body` gives the carrier's velocity as its engine holds it; NULL: the path's own. */
LOB_DETAIL_INLINE lob_hit lob_detail_impact(const lob_projectile *projectile, const lob_detail_path *carrier,
                                            const lob_body *body, const lob_shape *shape, double margin,
                                            lob_detail_window window)
{
    lob_detail_pair pair = lob_detail_face_off(projectile, *carrier, shape, margin);
    const lob_detail_window flight = lob_detail_cut(&pair, lob_detail_flight(projectile, window.from, window.until),
                                                    lob_detail_bound(shape) + (double)projectile->radius + margin);
    if (!(flight.from <= flight.until)) {
        return lob_detail_no_hit(LOB_NONE);
    }
    const lob_detail_contact contact = lob_detail_first_contact(&pair, shape, flight);
    if (!(contact.flight < LOB_DETAIL_NEVER)) {
        return lob_detail_no_hit(LOB_NONE);
    }
    const lob_detail_decay carried =
        lob_detail_decay_after(carrier->drag, lob_detail_delay(projectile) + contact.flight);
    lob_hit hit = lob_detail_hit_after(projectile, contact.flight, contact.decay,
                                       body != NULL ? lob_detail_engine_velocity(body, carried)
                                                    : lob_detail_velocity(carrier, carried));
    if (hit.status == LOB_OK) {
        hit.normal = lob_detail_round(contact.normal);
    }
    return hit;
}

#ifndef LOB_LINK_CORE
LOB_CORE lob_projectile lob_blast(lob_vec3 center, float radius, float delay)
{
    const lob_projectile blast = {{center, {0, 0, 0}, {0, 0, 0}, {0, 0, 0, 0}}, radius, delay, FLT_MIN, 0};
    const lob_projectile refused = {lob_detail_refused_body(LOB_NOT_FINITE), 0, 0, 0, 0};
    return lob_detail_all_finite(&blast, offsetof(lob_projectile, layers)) ? blast : refused;
}

LOB_DETAIL_APART lob_hit lob_detail_impact_any(const lob_projectile *projectile, const lob_collider *collider,
                                               float horizon)
{
    const lob_status status =
        lob_detail_both(lob_detail_check_projectile(projectile),
                        lob_detail_both(lob_detail_check_collider(collider), lob_detail_check_limit(horizon)));
    if (status < 0) {
        return lob_detail_no_hit(status);
    }
    const lob_detail_path carrier = lob_detail_path_of(&collider->body);
    const lob_detail_window window = {0, lob_detail_limit(horizon)};
    return lob_detail_impact(projectile, &carrier, &collider->body, &collider->shape, 0, window);
}

/* Good input, with a sphere, a vacuum and no delay. */
LOB_DETAIL_INLINE bool lob_detail_is_plain(const lob_projectile *projectile, const lob_collider *collider,
                                           float horizon)
{
    return projectile != NULL && collider != NULL && lob_detail_is_sphere(&collider->shape) &&
           lob_detail_is_vacuum(&projectile->body.physics) && lob_detail_is_vacuum(&collider->body.physics) &&
           lob_detail_bits(projectile->delay) == 0 && lob_detail_bits(horizon) <= 0x7f800000U &&
           (lob_detail_bits(projectile->radius) | lob_detail_bits(collider->shape.radius)) < 0x80000000U &&
           lob_detail_all_finite(projectile, offsetof(lob_projectile, layers)) &&
           lob_detail_all_finite(collider, sizeof *collider);
}

LOB_CORE lob_hit lob_impact(const lob_projectile *projectile, const lob_collider *collider, float horizon)
{
    if (!lob_detail_is_plain(projectile, collider, horizon)) {
        return lob_detail_impact_any(projectile, collider, horizon);
    }
    /* The same code once more, with its zeros in sight, so that the compiler drops all that they make idle. */
    const lob_projectile shot = {lob_detail_in_a_vacuum(&projectile->body), projectile->radius, 0, projectile->lifetime,
                                 0};
    const lob_collider ball = {lob_detail_in_a_vacuum(&collider->body),
                               {{0, 0, 0}, collider->shape.radius, {0, 0, 0, 0}}};
    const lob_detail_path carrier = lob_detail_path_of(&ball.body);
    const lob_detail_window window = {0, lob_detail_limit(horizon)};
    return lob_detail_impact(&shot, &carrier, &ball.body, &ball.shape, 0, window);
}

LOB_CORE lob_hit lob_impact_plane(const lob_projectile *projectile, lob_vec3 point, lob_vec3 normal, float horizon)
{
    const lob_status status =
        lob_detail_both(lob_detail_both(lob_detail_check_projectile(projectile), lob_detail_check_plane(point, normal)),
                        lob_detail_check_limit(horizon));
    if (status < 0) {
        return lob_detail_no_hit(status);
    }
    const lob_detail_window window = lob_detail_flight(projectile, 0, lob_detail_limit(horizon));
    if (window.until < 0) {
        return lob_detail_no_hit(LOB_NONE);
    }
    const lob_detail_path path = lob_detail_path_of(&projectile->body);
    lob_detail_pair height = lob_detail_height_above(&path, lob_detail_widen(point), lob_detail_widen(normal));
    height.radius = (double)projectile->radius +
                    LOB_DETAIL_SKIN * lob_detail_size(lob_detail_sub(path.position, lob_detail_widen(point)));
    const double flight = height.ball.position.x <= height.radius ? 0 : lob_detail_search_general(&height, window);
    if (!(flight < LOB_DETAIL_NEVER)) {
        return lob_detail_no_hit(LOB_NONE);
    }
    lob_hit hit =
        lob_detail_hit_after(projectile, flight, lob_detail_decay_after(path.drag, flight), lob_detail_zero());
    if (hit.status == LOB_OK) {
        hit.normal = lob_detail_round(lob_detail_unit(lob_detail_widen(normal)));
    }
    return hit;
}
#endif

#endif
