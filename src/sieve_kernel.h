/* The one sieve kernel. A back end defines `wide`, its operations, LANES, TARGET and SIEVE, then includes this. */

typedef struct wide_vec {
    wide x, y, z;
} wide_vec;

TARGET static inline wide wide_dot(wide_vec a, wide_vec b)
{
    return add(add(mul(a.x, b.x), mul(a.y, b.y)), mul(a.z, b.z));
}

TARGET static inline wide_vec spread_vec(const float *v)
{
    return (wide_vec){spread(v[0]), spread(v[1]), spread(v[2])};
}

TARGET static inline wide_vec load_minus(float *const *columns, int32_t slot, wide_vec v)
{
    return (wide_vec){sub(load(columns[0] + slot), v.x), sub(load(columns[1] + slot), v.y),
                      sub(load(columns[2] + slot), v.z)};
}

/* Two spheres on lines are nearest at -offset . velocity / velocity^2, or at an end of the duration. `since` is
 * that time negated, and the tiny term spares a division by zero. */
TARGET int32_t SIEVE(const lob_detail_sieve_job *job, int32_t begin, int32_t end, int32_t *passed)
{
    const wide_vec probe_position = spread_vec(&job->probe[LOB_DETAIL_X]);
    const wide_vec probe_velocity = spread_vec(&job->probe[LOB_DETAIL_VX]);
    const wide probe_radius = spread(job->probe[LOB_DETAIL_RADIUS]);
    const wide earliest = spread(-job->duration);
    int32_t count = 0;
    for (int32_t slot = begin; slot < end; slot += LANES) {
        const wide_vec offset = load_minus(&job->columns[LOB_DETAIL_X], slot, probe_position);
        const wide_vec velocity = load_minus(&job->columns[LOB_DETAIL_VX], slot, probe_velocity);
        const wide radius = add(load(job->columns[LOB_DETAIL_RADIUS] + slot), probe_radius);
        const wide since = divide(wide_dot(offset, velocity), add(wide_dot(velocity, velocity), spread(0x1p-110f)));
        const wide back = greater(lesser(since, spread(0)), earliest);
        const wide_vec nearest = {sub(offset.x, mul(velocity.x, back)), sub(offset.y, mul(velocity.y, back)),
                                  sub(offset.z, mul(velocity.z, back))};
        uint32_t lanes = lanes_at_most(wide_dot(nearest, nearest), mul(radius, radius));
        for (int32_t lane = slot; lanes != 0 && lane < end; ++lane, lanes >>= 1U) {
            passed[count] = lane;
            count += (int32_t)(lanes & 1U);
        }
    }
    return count;
}
