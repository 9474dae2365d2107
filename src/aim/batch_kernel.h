/* The low arc for a block of pairs; see wide_each.h. Each stage is a loop of its own, so that the processor works on
 * several vectors while one waits for a square root. */
#include "low_arc_kernel.h"

enum { WIDE(VECTORS) = BATCH_BLOCK / 8 };

/* The last four floats may overlap those before. */
WIDE_INLINE void WIDE(load_rows)(const void *records, size_t stride, size_t floats, wide *rows)
{
    LOBI_UNROLL
    for (size_t end = 4; end < floats + 4; end += 4) {
        const size_t first = (end < floats ? end : floats) - 4;
        load_records((const char *)records + first * sizeof(float), stride, &rows[first]);
    }
}

WIDE_INLINE void WIDE(store_shots)(lob_shot *shots, const wide *rows)
{
    LOBI_UNROLL
    for (size_t end = 4; end < LOBI_SHOT_FLOATS + 4; end += 4) {
        const size_t first = (end < LOBI_SHOT_FLOATS ? end : LOBI_SHOT_FLOATS) - 4;
        store_records((char *)shots + first * sizeof(float), sizeof *shots, &rows[first]);
    }
}

typedef struct WIDE(block) {
    wide guns[WIDE(VECTORS)][LOBI_LAUNCHER_FLOATS];
    wide bodies[WIDE(VECTORS)][LOBI_BODY_FLOATS];
    WIDE(chase) chases[WIDE(VECTORS)];
    size_t gun_step; /* 0 if all share the first */
} WIDE(block);

WIDE_INLINE void WIDE(solve_block)(WIDE(block) * b, bool stepped, size_t first, lob_shot *shots,
                                   batch_verdicts *verdicts)
{
    for (size_t i = 0; i < WIDE(VECTORS); ++i) {
        b->chases[i] = WIDE(chase_of)(b->guns[i * b->gun_step], b->bodies[i], stepped);
    }
    for (size_t i = 0; i < (size_t)2 * WIDE(VECTORS); ++i) {
        WIDE(improve)(&b->chases[i % WIDE(VECTORS)], stepped);
    }
    for (size_t i = 0, lane = first; i < WIDE(VECTORS); ++i, lane += LANES) {
        const wide *gun = b->guns[i * b->gun_step];
        const uint32_t plain =
            lanes_of(both(WIDE(is_plain_launcher)(gun), WIDE(is_plain_target)(gun, b->bodies[i], stepped)));
        wide rows[LOBI_SHOT_FLOATS];
        rows[LOBI_SHOT(status)] = spread(status_bits());
        rows[LOBI_SHOT(miss)] = spread(0);
        const uint32_t solved = plain & lanes_of(WIDE(finish)(gun, b->bodies[i], &b->chases[i], stepped, rows));
        WIDE(store_shots)(&shots[lane], rows);
        verdicts->solved |= solved << lane;
        if (solved != plain) {
            verdicts->too_far |= (plain & lanes_of(WIDE(is_out_of_reach)(&b->chases[i], gun[LOBI_GUN(barrel)])))
                                 << lane;
        }
    }
}

/* BATCH_BLOCK pairs. `stride` is 0 if they share a launcher. */
WIDE_INLINE batch_verdicts WIDE(aim_block)(const lob_launcher *launchers, size_t stride, const lob_body *targets,
                                           lob_shot *shots)
{
    batch_verdicts verdicts = {0, 0};
    WIDE(block) b;
    b.gun_step = stride > 0;
    for (size_t first = 0; first < BATCH_BLOCK; first += (size_t)WIDE(VECTORS) * LANES) {
        uint32_t vacuum = ~0U;
        for (size_t i = 0; i < (stride > 0 ? WIDE(VECTORS) : 1); ++i) {
            WIDE(load_rows)(&launchers[(first + i * LANES) * b.gun_step], stride, LOBI_LAUNCHER_FLOATS, b.guns[i]);
            vacuum &= lanes_of(WIDE(is_vacuum)(&b.guns[i][LOBI_GUN(physics)]));
        }
        for (size_t i = 0; i < WIDE(VECTORS); ++i) {
            WIDE(load_rows)(&targets[first + i * LANES], sizeof *targets, LOBI_BODY_FLOATS, b.bodies[i]);
        }
        if (vacuum == (1U << (uint32_t)LANES) - 1) {
            WIDE(solve_block)(&b, false, first, shots, &verdicts);
        } else {
            WIDE(solve_block)(&b, true, first, shots, &verdicts);
        }
    }
    return verdicts;
}
