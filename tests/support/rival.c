/* What a good programmer writes to dodge in an hour, after Detour's obstacle avoidance: of 50 velocities, the nearest
 * to the wish, with a penalty for each hit that grows as it nears. It allows for inertia, and for the walls. */
#include "field.h"

enum { HEADINGS = 16, VELOCITIES = 3 * HEADINGS + 2 };

/* Relative to the runner. */
typedef struct obstacle {
    float x, z, vx, vz, radius;
} obstacle;

static int32_t list_obstacles(const field *f, obstacle *near)
{
    const lob_vec3 here = f->agent.self.body.position;
    int32_t count = 0;
    for (const lob_projectile *b = f->bullets; b < f->bullets + f->count; ++b) {
        const obstacle o = {b->body.position.x - here.x, b->body.position.z - here.z, b->body.velocity.x,
                            b->body.velocity.z, b->radius + f->agent.self.shape.radius + f->rival.margin};
        const float closing = -(o.x * o.vx + o.z * o.vz) / (o.vx * o.vx + o.vz * o.vz + 1e-9f);
        const float time = closing < 0 ? 0 : closing < f->rival.horizon ? closing : f->rival.horizon;
        const float x = o.x + o.vx * time;
        const float z = o.z + o.vz * time;
        const float reach = o.radius + f->agent.speed * f->rival.horizon;
        near[count] = o;
        count += x * x + z * z < reach * reach;
    }
    return count;
}

static float fear_of(const field *f, float time)
{
    return time < f->rival.horizon ? f->rival.fear * (1 / (time + 0.05f) - 1 / (f->rival.horizon + 0.05f)) : 0;
}

static float fear_of_wall(const field *f, float place, float speed)
{
    const float room = f->half_side - f->agent.self.shape.radius - (speed > 0 ? place : -place);
    return f->half_side > 0 && speed != 0 ? fear_of(f, (room > 0 ? room : 0) / fabsf(speed)) : 0;
}

/* With inertia, a change of velocity ends as if the runner had made it at once from a little further on. */
static float penalty_of(const field *f, const obstacle *near, int32_t count, lob_vec3 v, float enough)
{
    const lob_body *self = &f->agent.self.body;
    const float change = sqrtf((v.x - self->velocity.x) * (v.x - self->velocity.x) +
                               (v.z - self->velocity.z) * (v.z - self->velocity.z));
    const float off =
        sqrtf((v.x - f->agent.wish.x) * (v.x - f->agent.wish.x) + (v.z - f->agent.wish.z) * (v.z - f->agent.wish.z));
    const float drift_x = (self->velocity.x - v.x) * change / (2 * f->agent.acceleration);
    const float drift_z = (self->velocity.z - v.z) * change / (2 * f->agent.acceleration);
    const float behind =
        ((f->agent.wish.x - v.x) * f->agent.wish.x + (f->agent.wish.z - v.z) * f->agent.wish.z) / f->agent.speed;
    float penalty = (off + f->rival.loyalty * change + f->rival.haste * behind) / f->agent.speed +
                    fear_of_wall(f, self->position.x + drift_x, v.x) + fear_of_wall(f, self->position.z + drift_z, v.z);
    for (const obstacle *o = near; o < near + count && penalty < enough; ++o) {
        const float x = o->x - drift_x;
        const float z = o->z - drift_z;
        const float vx = o->vx - v.x;
        const float vz = o->vz - v.z;
        const float closing = -(x * vx + z * vz);
        const float outside = x * x + z * z - o->radius * o->radius;
        const float discriminant = closing * closing - (vx * vx + vz * vz) * outside;
        if (closing > 0 && discriminant > 0) {
            penalty += fear_of(f, outside > 0 ? outside / (closing + sqrtf(discriminant)) : 0);
        }
    }
    return penalty;
}

lob_steering drive_by_hand(field *f)
{
    static obstacle near[MOST_BULLETS + 1];
    const int32_t count = list_obstacles(f, near);
    const lob_vec3 wish = f->agent.wish;
    const float pace = sqrtf(wish.x * wish.x + wish.z * wish.z);
    lob_vec3 heading = pace > 0 ? lob_v3(wish.x / pace, 0, wish.z / pace) : lob_v3(1, 0, 0);
    lob_steering best = {.velocity = wish};
    float least = penalty_of(f, near, count, wish, INFINITY);
    for (int32_t i = 1; i < VELOCITIES; ++i) {
        const int32_t thirds = i == VELOCITIES - 1 ? 0 : 3 - (i - 1) / HEADINGS;
        const float speed = f->agent.speed * (float)thirds / 3;
        const lob_vec3 v = lob_v3(heading.x * speed, 0, heading.z * speed);
        const float penalty = penalty_of(f, near, count, v, least);
        best.velocity = penalty < least ? v : best.velocity;
        least = penalty < least ? penalty : least;
        heading =
            lob_v3(0.9238795f * heading.x - 0.3826834f * heading.z, 0, 0.3826834f * heading.x + 0.9238795f * heading.z);
    }
    return best;
}
