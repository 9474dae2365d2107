/* The low arc for a block of pairs; simd_each.h compiles it for each back end. Each stage is a loop over several SIMD
 * vectors, so that the processor can work on the others while one waits for a square root. */
#include "low_arc_kernel.h"

enum { SIMD(VECTORS) = BATCH_BLOCK / 8 };

/* Transposes LANES structs so that rows[i] holds float i of each. It loads four floats at a time, and the last load may
 * overlap the one before. */
SIMD_INLINE void SIMD(load_rows)(const void *records, size_t stride, size_t floats, wide *rows)
{
    LOBI_UNROLL
    for (size_t end = 4; end < floats + 4; end += 4) {
        const size_t first = (end < floats ? end : floats) - 4;
        load_records((const char *)records + first * sizeof(float), stride, &rows[first]);
    }
}

SIMD_INLINE void SIMD(store_shots)(lob_shot *shots, const wide *rows)
{
    LOBI_UNROLL
    for (size_t end = 4; end < LOBI_SHOT_FLOATS + 4; end += 4) {
        const size_t first = (end < LOBI_SHOT_FLOATS ? end : LOBI_SHOT_FLOATS) - 4;
        store_records((char *)shots + first * sizeof(float), sizeof *shots, &rows[first]);
    }
}

typedef struct SIMD(block) {
    wide guns[SIMD(VECTORS)][LOBI_LAUNCHER_FLOATS];
    wide bodies[SIMD(VECTORS)][LOBI_BODY_FLOATS];
    SIMD(problem) problems[SIMD(VECTORS)];
    size_t gun_step; /* 0 if all pairs share the first launcher, and otherwise 1 */
} SIMD(block);

SIMD_INLINE void SIMD(solve_block)(SIMD(block) * b, bool has_physics, size_t first, lob_shot *shots,
                                   batch_verdicts *verdicts)
{
    for (size_t i = 0; i < SIMD(VECTORS); ++i) {
        b->problems[i] = SIMD(problem_of)(b->guns[i * b->gun_step], b->bodies[i], has_physics);
    }
    for (size_t i = 0; i < (size_t)2 * SIMD(VECTORS); ++i) { /* refine each vector twice */
        SIMD(refine)(&b->problems[i % SIMD(VECTORS)], has_physics);
    }
    for (size_t i = 0, lane = first; i < SIMD(VECTORS); ++i, lane += LANES) {
        const wide *gun = b->guns[i * b->gun_step];
        const uint32_t accepted =
            lane_bits(both(SIMD(accepts_launcher)(gun), SIMD(accepts_target)(gun, b->bodies[i], has_physics)));
        wide rows[LOBI_SHOT_FLOATS];
        rows[LOBI_SHOT(status)] = splat(ok_status_as_float());
        rows[LOBI_SHOT(miss)] = rows[LOBI_SHOT(delay)] = splat(0);
        const uint32_t solved =
            accepted & lane_bits(SIMD(write_shot)(gun, b->bodies[i], &b->problems[i], has_physics, rows));
        SIMD(store_shots)(&shots[lane], rows);
        verdicts->solved |= solved << lane;
        if (solved != accepted) {
            verdicts->too_far |= (accepted & lane_bits(SIMD(is_out_of_reach)(&b->problems[i], gun[LOBI_GUN(barrel)])))
                                 << lane;
        }
    }
}

/* Solves BATCH_BLOCK pairs. `stride` is the bytes between launchers, or 0 if the pairs share one. */
SIMD_INLINE batch_verdicts SIMD(aim_block)(const lob_launcher *launchers, size_t stride, const lob_body *targets,
                                           lob_shot *shots)
{
    batch_verdicts verdicts = {0, 0};
    SIMD(block) b;
    b.gun_step = stride > 0;
    for (size_t first = 0; first < BATCH_BLOCK; first += (size_t)SIMD(VECTORS) * LANES) {
        uint32_t vacuum = ~0U;
        for (size_t i = 0; i < (stride > 0 ? SIMD(VECTORS) : 1); ++i) {
            SIMD(load_rows)(&launchers[(first + i * LANES) * b.gun_step], stride, LOBI_LAUNCHER_FLOATS, b.guns[i]);
            vacuum &= lane_bits(SIMD(is_vacuum)(&b.guns[i][LOBI_GUN(physics)]));
        }
        for (size_t i = 0; i < SIMD(VECTORS); ++i) {
            SIMD(load_rows)(&targets[first + i * LANES], sizeof *targets, LOBI_BODY_FLOATS, b.bodies[i]);
        }
        if (vacuum == (1U << (uint32_t)LANES) - 1) {
            SIMD(solve_block)(&b, false, first, shots, &verdicts);
        } else {
            SIMD(solve_block)(&b, true, first, shots, &verdicts);
        }
    }
    return verdicts;
}
