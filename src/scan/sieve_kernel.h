/* The sieve's one kernel; see simd_each.h. */

SIMD_INLINE wide_vec SIMD(spread_vec)(const float *v) { return (wide_vec){spread(v[0]), spread(v[1]), spread(v[2])}; }

/* Field `x` and the two after it, less `v`. */
SIMD_INLINE wide_vec SIMD(load_minus)(const lobi_block *block, uint32_t x, uint32_t lane, wide_vec v)
{
    return (wide_vec){sub(load(&block->fields[x][lane]), v.x), sub(load(&block->fields[x + 1][lane]), v.y),
                      sub(load(&block->fields[x + 2][lane]), v.z)};
}

/* Seen along the grid's normal, two spheres can touch only if their endless lines pass close. That rules out most
 * vectors at half the cost. Writes the others, and returns their count. */
SIMD_INLINE int32_t SIMD(skim)(const lobi_sieve_job *job, int32_t begin, int32_t end, skimmed_vector *skimmed)
{
    const int32_t u = job->along;
    const int32_t w = job->across;
    const wide probe[5] = {spread(job->probe[LOBI_X + u]), spread(job->probe[LOBI_X + w]),
                           spread(job->probe[LOBI_VX + u]), spread(job->probe[LOBI_VX + w]), spread(job->flat_radius)};
    int32_t count = 0;
    for (int32_t slot = begin - begin % LANES; slot < end; slot += LANES) {
        const lobi_block *block = &job->blocks[(uint32_t)slot / LOBI_BLOCK];
        const uint32_t first = (uint32_t)slot % LOBI_BLOCK;
        const wide speed_u = sub(load(&block->fields[LOBI_VX + u][first]), probe[2]);
        const wide speed_w = sub(load(&block->fields[LOBI_VX + w][first]), probe[3]);
        const wide cross = sub(mul(sub(load(&block->fields[LOBI_X + u][first]), probe[0]), speed_w),
                               mul(sub(load(&block->fields[LOBI_X + w][first]), probe[1]), speed_u));
        const wide speed = add(magnitude(speed_u), add(magnitude(speed_w), spread(LOBI_MIN_SPEED)));
        const wide radius = add(low_half(load(&block->fields[LOBI_RADIUS][first])), probe[4]);
        const uint32_t lanes = lanes_of(at_most(magnitude(cross), mul(radius, speed)));
        skimmed[count] = (skimmed_vector){slot, lanes};
        count += lanes != 0;
    }
    return count;
}

/* Two spheres on lines are nearest at -offset . velocity / velocity^2, or at an end of the duration. `since` is
 * that time negated. */
SIMD_INLINE int32_t SIMD(sieve)(const lobi_sieve_job *job, int32_t begin, int32_t end, int32_t *passed)
{
    const wide_vec probe_position = SIMD(spread_vec)(&job->probe[LOBI_X]);
    const wide_vec probe_velocity = SIMD(spread_vec)(&job->probe[LOBI_VX]);
    const wide probe_radius = spread(job->probe[LOBI_RADIUS]);
    const wide latest = spread(-job->from);
    const wide earliest = spread(-job->duration);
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
        const wide since = divide(vec_dot(offset, velocity), add(vec_dot(velocity, velocity), spread(LOBI_MIN_SPEED2)));
        const wide back = greater(lesser(since, latest), earliest);
        const wide_vec nearest = vec_sub(offset, vec_scale(velocity, back));
        uint32_t lanes = skimmed[i].lanes & lanes_of(at_most(vec_dot(nearest, nearest), mul(radius, radius)));
        for (int32_t lane = slot; lanes != 0 && lane < end; ++lane, lanes >>= 1U) {
            passed[count] = lane;
            count += lane >= begin ? (int32_t)(lanes & 1U) : 0;
        }
    }
    return count;
}
