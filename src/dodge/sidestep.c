/* lob_dodge. It picks a side, and finds the least step that clears by conservative advancement: each shift that is
 * still hit gives a penetration depth, and the search skips ahead by that depth. */
#include "sidestep.h"

#include "../math/minima.h"

/* Avoids a division by zero for a shot that flies along the step's direction. It is a fraction of the speed squared. */
#define HEAD_ON_GUARD LOBI_TINY(30)

/* A game rounds positions anew in every frame, so a shot that is dead on target wanders. A dead zone keeps that from
 * choosing the side. It is this fraction of the distance at contact, plus this fraction of the agent's position. */
#define DEAD_ZONE_OF_DISTANCE LOBI_TINY(8)
#define DEAD_ZONE_OF_POSITION (128 * LOBI_HALF_ULP)

typedef struct sidestep_query {
    const lob_projectile *projectile;
    const lob_collider *self;
    lob_vec3 direction;
    float horizon;
} sidestep_query;

typedef struct inscribed_ball {
    lobi_vec centre; /* relative to the shape's */
    double radius;
} inscribed_ball;

/* Of the largest balls that fit in the shape, returns the nearest to `point`, grown by the shot's radius. */
static inscribed_ball inscribed_ball_near(const lob_shape *shape, float shot_radius, lobi_vec point)
{
    const double radius = (double)shape->radius + (double)shot_radius;
    if (lobi_is_sphere(shape)) {
        return (inscribed_ball){{0, 0, 0}, radius};
    }
    const lobi_frame frame = lobi_frame_of(&shape->rotation);
    const lobi_vec extents = lobi_widen(shape->half_extents);
    const double inner = lobi_min(extents.x, lobi_min(extents.y, extents.z));
    const lobi_vec local = lobi_to_local(&frame, point);
    const lobi_vec outside = lobi_offset_from_box(local, lobi_sub(extents, lobi_xyz(inner, inner, inner)));
    return (inscribed_ball){lobi_to_world(&frame, lobi_sub(local, outside)), radius + inner};
}

/* Returns when a straight shot, starting at `offset` from a ball's centre, needs the longest shift of the ball along
 * `direction` to miss. Seen along that direction, the shot cuts a chord through the ball. The time is that of the
 * chord's middle, or later if the shot itself moves along `direction`. */
static double time_of_deepest_push(double radius, lobi_vec offset, lobi_vec velocity, lobi_vec direction)
{
    const lobi_vec across = lobi_perp_part(velocity, direction);
    const lobi_vec aside = lobi_perp_part(offset, direction);
    const double speed2 = lobi_length2(velocity);
    const double across2 = lobi_length2(across) + HEAD_ON_GUARD * speed2;
    if (!(across2 > 0)) {
        return 0;
    }
    const double middle = -lobi_dot(aside, across) / across2;
    const double half_chord2 = radius * radius - lobi_length2(lobi_add_scaled(aside, across, middle));
    return middle + lobi_dot(velocity, direction) * lobi_sqrt(lobi_max(half_chord2, 0) / (across2 * speed2));
}

/* Returns a distance up to which every further shift of `self` is hit too. It is exact for a sphere and a straight
 * shot. A curved shot is taken as straight only to pick the moment: the distance is measured on the true paths. */
static double sidestep_penetration(const sidestep_query *query, const lob_collider *self, double hit_time)
{
    const lob_projectile *shot = query->projectile;
    const lobi_vec direction = lobi_widen(query->direction);
    const lobi_pair pair = lobi_pair_with(shot, lobi_curve_of(&self->body), &self->shape);
    const double flight = hit_time - lobi_delay(shot);
    const lobi_moment contact = lobi_moment_at(&pair, flight);
    const inscribed_ball b = inscribed_ball_near(&self->shape, shot->radius, contact.position);
    double later = time_of_deepest_push(b.radius, lobi_sub(contact.position, b.centre), contact.velocity, direction);
    later = lobi_clamp(later, 0, lobi_flight_window(shot, 0, lobi_limit(query->horizon)).until - flight);
    for (int32_t tries = 0; tries < 8; ++tries) {
        const lobi_vec offset = lobi_sub(lobi_moment_at(&pair, flight + later).position, b.centre);
        const double depth2 = b.radius * b.radius - lobi_length2(lobi_perp_part(offset, direction));
        const double depth = depth2 > 0 ? lobi_sqrt(depth2) : 0;
        if (depth2 >= 0 && fabs(lobi_dot(offset, direction)) <= depth + b.radius) {
            return lobi_max(lobi_dot(offset, direction) + depth, 0);
        }
        later *= tries < 4 ? 0.5 : 0.125; /* the shot curved away, or went so far that a shorter shift may clear */
    }
    return 0;
}

lobi_vec lobi_escape_side(const lob_projectile *projectile, const lob_hit *hit, lobi_vec centre, lobi_vec acceleration,
                          lobi_vec up)
{
    lobi_vec heading = lobi_widen(hit->velocity);
    if (lobi_is_zero(heading)) { /* a shot at rest may be about to fall */
        heading = lobi_sub(lobi_widen(projectile->body.acceleration), acceleration);
    }
    const lobi_vec offset = lobi_sub(centre, lobi_widen(hit->position));
    const double width = lobi_max(lobi_length(offset), (double)projectile->radius);
    const double dead_zone = DEAD_ZONE_OF_DISTANCE * width + DEAD_ZONE_OF_POSITION * lobi_l1_norm(centre);
    return lobi_sideways(offset, lobi_is_blast(projectile) ? lobi_zero() : heading, up, lobi_min(dead_zone, width / 4));
}

/* The callback for lobi_min_clearing. Returns -1 if a shift by `distance` clears the shot, or else the penetration
 * depth. It shifts the agent in floats, as the caller will. */
static double test_sidestep(const void *context, float distance)
{
    const sidestep_query *query = context;
    lob_collider shifted = *query->self;
    shifted.body.position.x += query->direction.x * distance;
    shifted.body.position.y += query->direction.y * distance;
    shifted.body.position.z += query->direction.z * distance;
    const lob_hit hit = lob_impact(query->projectile, &shifted, query->horizon);
    if (hit.status != LOB_OK) {
        return hit.status == LOB_NONE ? -1 : 0; /* a shift beyond float range is no escape */
    }
    return sidestep_penetration(query, &shifted, (double)hit.time);
}

lob_sidestep lob_dodge(const lob_projectile *projectile, const lob_collider *self, lob_vec3 plane_normal, float horizon)
{
    const lob_hit hit = lob_impact(projectile, self, horizon);
    const lob_status status = lobi_first_error(lobi_check_finite(&plane_normal, sizeof plane_normal), hit.status);
    if (status != LOB_OK) {
        return (lob_sidestep){.status = status};
    }
    const lobi_vec centre = lobi_widen(lob_advance(&self->body, hit.time).position);
    const lobi_vec up = lobi_plane_normal(plane_normal);
    const lobi_vec side = lobi_escape_side(projectile, &hit, centre, lobi_widen(self->body.acceleration), up);
    const sidestep_query query = {projectile, self, lobi_round(side), horizon};
    const double width = lobi_bounding_radius(&self->shape) + (double)projectile->radius;
    const float distance = lobi_min_clearing(test_sidestep, &query, width);
    return (lob_sidestep){distance < 0 ? LOB_TRAPPED : LOB_OK, query.direction, distance < 0 ? 0 : distance, hit.time};
}
