/* Tests a leg against the ground and the solids with the core's contact search, and then sweeps the level. */
#include "world.h"

#include "sweep.h"

/* Normals with at least this cosine belong to one flat floor, so a ball slides across the seam between two solids. */
#define COPLANAR_COSINE (1 - LOBI_TINY(30))

static lob_status check_colliders(const lob_collider *colliders, int32_t count)
{
    lob_status status = lobi_check_array(colliders, count);
    for (int32_t i = 0; status == LOB_OK && i < count; ++i) {
        status = lobi_check_collider(&colliders[i]);
    }
    return status;
}

lob_status lobi_check_world(const lob_world *world)
{
    if (world == NULL) {
        return LOB_OK;
    }
    const lob_vec3 vectors[] = {world->ground_point, world->ground_normal, world->plane_normal};
    return lobi_first_error(lobi_first_error(lobi_check_finite(vectors, sizeof vectors),
                                             check_colliders(world->solids, world->solid_count)),
                            lobi_first_error(check_colliders(world->allies, world->ally_count),
                                             check_colliders(world->self, world->self != NULL)));
}

/* A ball that touches a convex body cannot enter it while rising from their tangent plane. Returns the time until it
 * stops rising: 0 if it is moving inward, and LOBI_NEVER if it is leaving for good. */
static double time_to_turn_inward(const lobi_curve *ball, const lobi_curve *surface, lobi_vec normal)
{
    const lobi_vec velocity = lobi_sub(ball->velocity, surface->velocity);
    const lobi_vec acceleration =
        lobi_add_scaled(lobi_sub(ball->acceleration, lobi_bend(surface)), surface->velocity, -ball->drag);
    const double rise = lobi_dot(velocity, normal);
    const double press = -lobi_dot(acceleration, normal);
    if (rise < -LOBI_TANGENT_EPS * lobi_l1_norm(velocity)) {
        return 0;
    }
    if (press <= LOBI_TANGENT_EPS * lobi_l1_norm(acceleration)) {
        return LOBI_NEVER;
    }
    const double in_a_vacuum = lobi_max(rise, 0) / press;
    const double slowed = ball->drag * in_a_vacuum;
    return slowed > LOBI_FLOAT_SLACK ? lobi_log(1 + slowed) / ball->drag : in_a_vacuum;
}

static lobi_surface ground_contact(const lobi_probe *probe, const lobi_leg *leg, double skin)
{
    const lobi_vec up = lobi_widen(probe->world->ground_normal);
    lobi_pair height = lobi_height_above(&leg->curve, lobi_widen(probe->world->ground_point), up);
    height.radius = probe->radius;
    const lobi_vec normal = lobi_unit(up);
    lobi_window window = {0, leg->window.until - leg->window.from};
    if (height.ball.position.x <= probe->radius + skin) {
        window.from = lobi_is_supporting(probe, normal, COPLANAR_COSINE)
                          ? LOBI_NEVER
                          : time_to_turn_inward(&leg->curve, &(lobi_curve){.drag = 0}, normal);
    }
    if (window.from > window.until) {
        return LOBI_NO_SURFACE;
    }
    const bool sunk = lobi_curve_after(&height.ball, window.from).position.x <= probe->radius;
    const double time = leg->window.from + (sunk ? window.from : lobi_search_general(&height, window));
    return (lobi_surface){.time = time, .normal = normal, .owner = LOBI_GROUND};
}

/* Returns the signed distance of a point at `offset` from the shape's centre, and writes the outward normal. */
static double gap_to_shape(const lob_shape *shape, lobi_vec offset, lobi_vec velocity, lobi_vec *normal)
{
    const lobi_frame frame = lobi_frame_of(&shape->rotation);
    const lobi_vec local = lobi_to_local(&frame, offset);
    const lobi_vec extents = lobi_widen(shape->half_extents);
    *normal = lobi_to_world(&frame, lobi_normal(local, lobi_to_local(&frame, velocity), extents));
    const double inside =
        lobi_max(fabs(local.x) - extents.x,
                 lobi_max(fabs(local.y) - extents.y, extents.z > 0 ? fabs(local.z) - extents.z : -LOBI_NEVER));
    const double outside = lobi_length(lobi_offset_from_box(local, extents));
    return (outside > 0 ? outside : inside) - (double)shape->radius;
}

double lobi_shape_gap(const lob_shape *shape, lobi_vec offset)
{
    lobi_vec normal;
    return gap_to_shape(shape, offset, lobi_zero(), &normal);
}

double lobi_solid_gap(const lob_collider *solid, lobi_vec position, double radius, double time)
{
    const lobi_leg leg = lobi_body_leg(&solid->body);
    return lobi_shape_gap(&solid->shape, lobi_sub(position, lobi_curve_from(&leg, time).position)) - radius;
}

bool lobi_is_in_solid(const lob_collider *solid, lobi_vec position, double radius, double time)
{
    const lobi_leg leg = lobi_body_leg(&solid->body);
    const lobi_vec offset = lobi_sub(position, lobi_curve_from(&leg, time).position);
    const double near = lobi_bounding_radius(&solid->shape) + radius;
    return lobi_length2(offset) <= near * near && lobi_solid_gap(solid, position, radius, time) < 0;
}

/* If the ball starts out touching the solid, the search begins only when the ball turns back towards it. */
static lobi_surface solid_contact(const lobi_probe *probe, const lobi_leg *leg, int32_t index, double skin)
{
    const lob_collider *solid = &probe->world->solids[index];
    const lobi_leg carrier = lobi_body_leg(&solid->body);
    const lobi_curve start = lobi_curve_from(&carrier, leg->window.from);
    const lobi_vec offset = lobi_sub(leg->curve.position, start.position);
    const double near = lobi_bounding_radius(&solid->shape) + probe->radius + skin;
    lobi_window window = leg->window;
    lobi_vec normal;
    if (lobi_length2(offset) <= near * near &&
        gap_to_shape(&solid->shape, offset, lobi_sub(leg->curve.velocity, start.velocity), &normal) <=
            probe->radius + skin) {
        const bool carried = lobi_is_supporting(probe, normal, COPLANAR_COSINE);
        window.from += carried ? LOBI_NEVER : time_to_turn_inward(&leg->curve, &start, normal);
    }
    const lobi_contact contact = lobi_leg_contact(&(lobi_ball){*leg, probe->radius}, &carrier, &solid->shape, window);
    if (!(contact.flight < LOBI_NEVER)) {
        return LOBI_NO_SURFACE;
    }
    const lobi_curve then = lobi_curve_from(&carrier, contact.flight);
    return (lobi_surface){contact.flight, lobi_zero(), contact.normal, then.velocity, lobi_bend(&then), .owner = index};
}

/* A leg assumes that the solid under it accelerates steadily, so a solid with drag drifts slightly into the ball.
 * Returns the contact point with that small overlap pushed out. A ball that is deeper in the solid is not moved. */
static lobi_vec depenetrated_point(const lobi_probe *probe, const lobi_surface *surface)
{
    const double depth =
        -lobi_solid_gap(&probe->world->solids[surface->owner], surface->point, probe->radius, surface->time);
    const bool has_crept = depth > 0 && depth <= 2 * lobi_support_lift(probe, surface->point);
    return lobi_add_scaled(surface->point, surface->normal, has_crept ? depth : 0);
}

/* Drag only shortens the displacements due to velocity and to acceleration, so the bounds for a vacuum hold. */
lobi_aabb lobi_region_of(const lobi_leg *leg, double until, double radius)
{
    const double time = lobi_clamp(lobi_min(until, leg->window.until) - leg->window.from, 0, LOBI_FLOAT_MAX);
    const lobi_vec run = lobi_scale(leg->curve.velocity, time / 2);
    const lobi_vec fall = lobi_scale(leg->curve.acceleration, time * time / 4);
    const double pad =
        radius + LOBI_FLOAT_SLACK * (lobi_l1_norm(leg->curve.position) + lobi_l1_norm(run) + lobi_l1_norm(fall));
    return (lobi_aabb){
        lobi_add(leg->curve.position, lobi_add(run, fall)),
        {fabs(run.x) + fabs(fall.x) + pad, fabs(run.y) + fabs(fall.y) + pad, fabs(run.z) + fabs(fall.z) + pad}};
}

/* Returns the first contact with the ground or a solid. Its `point` is not set. */
static lobi_surface first_ground_or_solid(const lobi_probe *probe, const lobi_leg *leg)
{
    const lob_world *world = probe->world;
    const double skin = lobi_skin(leg->curve.position, probe->travelled);
    const bool has_ground = !lobi_is_zero(lobi_widen(world->ground_normal));
    lobi_surface first = has_ground ? ground_contact(probe, leg, skin) : LOBI_NO_SURFACE;
    lobi_charge(probe, has_ground * LOBI_GROUND_COST + world->solid_count / LOBI_FAR_SOLIDS_PER_STEP);
    if (world->solid_count == 0) {
        return first;
    }
    const lobi_aabb region = lobi_region_of(leg, first.time, probe->radius + skin);
    lobi_leg before = *leg;
    for (int32_t i = 0; i < world->solid_count; ++i) {
        if (lobi_aabb_may_touch(&region, &world->solids[i])) {
            lobi_charge(probe, LOBI_NEAR_SOLID_COST / (lobi_is_zero(leg->curve.acceleration) ? 2 : 1));
            before.window.until = lobi_min(first.time, leg->window.until);
            const lobi_surface surface = solid_contact(probe, &before, i, skin);
            first = surface.time < first.time ? surface : first;
        }
    }
    return first;
}

lobi_surface lobi_first_surface(lobi_probe *probe, const lobi_leg *leg)
{
    const lob_world *world = probe->world;
    lobi_surface first = first_ground_or_solid(probe, leg);
    lobi_leg before = *leg;
    before.window.until = lobi_min(first.time, leg->window.until);
    first.point = lobi_curve_from(leg, before.window.until).position;
    if (first.time < LOBI_NEVER && first.owner >= 0) {
        first.point = depenetrated_point(probe, &first);
    }
    if (world->sweep != NULL) {
        lobi_window chord;
        const lobi_surface surface = lobi_sweep_leg(probe, &before, &LOBI_EXACT_SWEEP, &chord);
        first = surface.time < first.time ? surface : first;
    }
    return first.time < LOBI_NEVER && lobi_fits_float(first.point) ? first : LOBI_NO_SURFACE;
}

lobi_surface lobi_cast(lobi_probe *probe, lobi_vec from, lobi_vec to, double time, double scale)
{
    LOBI_ASSERT(time + scale > 0);
    const double instant = (time + LOBI_TINY(24) * (time + scale)) - time;
    const lobi_leg leg = lobi_straight_leg(from, lobi_scale(lobi_sub(to, from), 1 / instant), time, time + instant);
    lobi_surface surface = lobi_first_surface(probe, &leg);
    surface.time = surface.time < LOBI_NEVER ? (surface.time - time) / instant : LOBI_NEVER;
    return surface;
}

const lob_collider *lobi_find_self(const lob_world *world, lobi_vec centre)
{
    const lob_collider *self = world->self;
    for (int32_t i = 0; i < world->ally_count && self == NULL; ++i) {
        self = lobi_is_in_solid(&world->allies[i], centre, lobi_skin(centre, (double)FLT_MIN), 0) ? &world->allies[i]
                                                                                                  : NULL;
    }
    return self;
}

bool lobi_is_self(const lob_collider *ally, const lob_collider *self)
{
    return self != NULL && lobi_is_zero(lobi_sub(lobi_widen(ally->body.position), lobi_widen(self->body.position)));
}
