/* The sieve's kernel. simd_each.h compiles it for each back end. */

SIMD_INLINE wide_vec SIMD(splat_vec)(const float *v) { return (wide_vec){splat(v[0]), splat(v[1]), splat(v[2])}; }

/* Loads the vector in field `x` and the two fields after it, and subtracts `v`. */
SIMD_INLINE wide_vec SIMD(load_minus)(const lobi_block *block, uint32_t x, uint32_t lane, wide_vec v)
{
    return (wide_vec){sub(load(&block->fields[x][lane]), v.x), sub(load(&block->fields[x + 1][lane]), v.y),
                      sub(load(&block->fields[x + 2][lane]), v.z)};
}

/* A 2D test that rejects most slots at half the cost: in the grid's plane, two spheres can touch only if the line of
 * their relative motion passes within their radii. Writes the vectors that pass, and returns their count. */
SIMD_INLINE int32_t SIMD(skim)(const lobi_sieve_job *job, int32_t begin, int32_t end, skimmed_vector *skimmed)
{
    const int32_t u = job->along;
    const int32_t w = job->across;
    const wide probe_u = splat(job->probe[LOBI_X + u]);
    const wide probe_w = splat(job->probe[LOBI_X + w]);
    const wide probe_speed_u = splat(job->probe[LOBI_VX + u]);
    const wide probe_speed_w = splat(job->probe[LOBI_VX + w]);
    const wide probe_radius = splat(job->flat_radius);
    int32_t count = 0;
    for (int32_t slot = begin - begin % LANES; slot < end; slot += LANES) {
        const lobi_block *block = &job->blocks[(uint32_t)slot / LOBI_BLOCK];
        const uint32_t first = (uint32_t)slot % LOBI_BLOCK;
        const wide speed_u = sub(load(&block->fields[LOBI_VX + u][first]), probe_speed_u);
        const wide speed_w = sub(load(&block->fields[LOBI_VX + w][first]), probe_speed_w);
        const wide cross = sub(mul(sub(load(&block->fields[LOBI_X + u][first]), probe_u), speed_w),
                               mul(sub(load(&block->fields[LOBI_X + w][first]), probe_w), speed_u));
        const wide speed = add(magnitude(speed_u), add(magnitude(speed_w), splat(LOBI_MIN_SPEED)));
        const wide radius = add(low_half(load(&block->fields[LOBI_RADIUS][first])), probe_radius);
        const uint32_t lanes = lane_bits(at_most(magnitude(cross), mul(radius, speed)));
        skimmed[count] = (skimmed_vector){slot, lanes};
        count += lanes != 0;
    }
    return count;
}

/* Two spheres are closest at the time -offset . velocity / velocity^2, clamped to the job's window. The kernel works
 * with times negated, which saves a negation for each vector. */
SIMD_INLINE int32_t SIMD(sieve)(const lobi_sieve_job *job, int32_t begin, int32_t end, int32_t *passed)
{
    const wide_vec probe_position = SIMD(splat_vec)(&job->probe[LOBI_X]);
    const wide_vec probe_velocity = SIMD(splat_vec)(&job->probe[LOBI_VX]);
    const wide probe_radius = splat(job->probe[LOBI_RADIUS]);
    const wide minus_from = splat(-job->from);
    const wide minus_until = splat(-job->until);
    skimmed_vector skimmed[LOBI_SIEVE_BATCH / LANES + 1];
    const int32_t vectors = SIMD(skim)(job, begin, end, skimmed);
    int32_t count = 0;
    for (int32_t i = 0; i < vectors; ++i) {
        const int32_t slot = skimmed[i].slot;
        const lobi_block *block = &job->blocks[(uint32_t)slot / LOBI_BLOCK];
        const uint32_t first = (uint32_t)slot % LOBI_BLOCK;
        const wide_vec offset = SIMD(load_minus)(block, LOBI_X, first, probe_position);
        const wide_vec velocity = SIMD(load_minus)(block, LOBI_VX, first, probe_velocity);
        const wide radius = add(load(&block->fields[LOBI_RADIUS][first]), probe_radius);
        const wide minus_time =
            divide(vec_dot(offset, velocity), add(vec_dot(velocity, velocity), splat(LOBI_MIN_SPEED2)));
        const wide clamped = greater(lesser(minus_time, minus_from), minus_until);
        const wide_vec nearest = vec_sub(offset, vec_scale(velocity, clamped));
        uint32_t lanes = skimmed[i].lanes & lane_bits(at_most(vec_dot(nearest, nearest), mul(radius, radius)));
        for (int32_t lane = slot; lanes != 0 && lane < end; ++lane, lanes >>= 1U) {
            passed[count] = lane;
            count += lane >= begin ? (int32_t)(lanes & 1U) : 0;
        }
    }
    return count;
}
