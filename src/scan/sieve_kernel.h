/* The sieve's one kernel; see wide_each.h. */
#define wide_vec WIDE(wide_vec)
#define wide_dot WIDE(wide_dot)
#define spread_vec WIDE(spread_vec)
#define load_minus WIDE(load_minus)

typedef struct wide_vec {
    wide x, y, z;
} wide_vec;

WIDE_INLINE wide wide_dot(wide_vec a, wide_vec b) { return add(add(mul(a.x, b.x), mul(a.y, b.y)), mul(a.z, b.z)); }

WIDE_INLINE wide_vec spread_vec(const float *v) { return (wide_vec){spread(v[0]), spread(v[1]), spread(v[2])}; }

/* Field `x` and the two after it, less `v`. */
WIDE_INLINE wide_vec load_minus(const lobi_block *block, uint32_t x, uint32_t lane, wide_vec v)
{
    return (wide_vec){sub(load(&block->fields[x][lane]), v.x), sub(load(&block->fields[x + 1][lane]), v.y),
                      sub(load(&block->fields[x + 2][lane]), v.z)};
}

/* Two spheres on lines are nearest at -offset . velocity / velocity^2, or at an end of the duration. `since` is
 * that time negated. */
WIDE_INLINE int32_t WIDE(sieve)(const lobi_sieve_job *job, int32_t begin, int32_t end, int32_t *passed)
{
    const wide_vec probe_position = spread_vec(&job->probe[LOBI_X]);
    const wide_vec probe_velocity = spread_vec(&job->probe[LOBI_VX]);
    const wide probe_radius = spread(job->probe[LOBI_RADIUS]);
    const wide earliest = spread(-job->duration);
    int32_t count = 0;
    for (int32_t slot = begin - begin % LANES; slot < end; slot += LANES) {
        const lobi_block *block = &job->blocks[(uint32_t)slot / LOBI_BLOCK];
        const uint32_t first = (uint32_t)slot % LOBI_BLOCK;
        const wide_vec offset = load_minus(block, LOBI_X, first, probe_position);
        const wide_vec velocity = load_minus(block, LOBI_VX, first, probe_velocity);
        const wide radius = add(load(&block->fields[LOBI_RADIUS][first]), probe_radius);
        const wide since =
            divide(wide_dot(offset, velocity), add(wide_dot(velocity, velocity), spread(LOBI_LEAST_SPEED2)));
        const wide back = greater(lesser(since, spread(0)), earliest);
        const wide_vec nearest = {sub(offset.x, mul(velocity.x, back)), sub(offset.y, mul(velocity.y, back)),
                                  sub(offset.z, mul(velocity.z, back))};
        uint32_t lanes = lanes_at_most(wide_dot(nearest, nearest), mul(radius, radius));
        for (int32_t lane = slot; lanes != 0 && lane < end; ++lane, lanes >>= 1U) {
            passed[count] = lane;
            count += lane >= begin ? (int32_t)(lanes & 1U) : 0;
        }
    }
    return count;
}

#undef wide_vec
#undef wide_dot
#undef spread_vec
#undef load_minus
