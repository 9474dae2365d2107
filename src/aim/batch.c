/* lob_aim_batch: runs the SIMD low-arc kernel on blocks of launcher-target pairs. Any that the kernel cannot prove go
 * to lob_aim. */
#include "batch.h"

#include "low_arc.h"

enum { BATCH_BLOCK = 32 }; /* pairs in a block: one for each bit of the masks below */

/* A bit for each pair of a block: whether the kernel proved its shot, or proved that it is out of reach. */
typedef struct batch_verdicts {
    uint32_t solved, too_far;
} batch_verdicts;

typedef batch_verdicts batch_kernel(const lob_launcher *launchers, size_t stride, const lob_body *targets,
                                    lob_shot *shots);

/* Returns the bits of LOB_OK as a float, because the kernel stores a whole shot as floats. */
static inline float ok_status_as_float(void)
{
    const lob_status status = LOB_OK;
    float bits;
    memcpy(&bits, &status, sizeof bits);
    return bits;
}

#define SIMD_KERNEL "../aim/batch_kernel.h"
#include "../math/simd_each.h"

static void aim_whole_block(batch_kernel *kernel, const lob_launcher *launchers, size_t step, const lob_body *targets,
                            uint32_t count, lob_shot *shots)
{
    const batch_verdicts verdicts = kernel(launchers, step * sizeof *launchers, targets, shots);
    for (uint32_t i = 0, unsolved = ~verdicts.solved; unsolved != 0 && i < count; ++i, unsolved >>= 1U) {
        if ((unsolved & 1U) != 0) {
            shots[i] = (verdicts.too_far >> i & 1U) != 0 ? lobi_no_shot(LOB_OUT_OF_REACH)
                                                         : lob_aim(&launchers[i * step], &targets[i]);
            shots[i] = shots[i].status == LOB_OUT_OF_REACH ? lobi_no_shot(LOB_OUT_OF_REACH) : shots[i];
        }
    }
}

/* Pads a partial block with copies of its first pair, so that its results are the same as in a whole block. */
static void aim_last_block(batch_kernel *kernel, const lob_launcher *launchers, size_t step, const lob_body *targets,
                           uint32_t count, lob_shot *shots)
{
    lob_launcher guns[BATCH_BLOCK];
    lob_body bodies[BATCH_BLOCK];
    lob_shot answers[BATCH_BLOCK];
    for (uint32_t i = 0; i < BATCH_BLOCK; ++i) {
        guns[i * step] = launchers[(i < count ? i : 0) * step];
        bodies[i] = targets[i < count ? i : 0];
    }
    aim_whole_block(kernel, guns, step, bodies, count, answers);
    memcpy(shots, answers, count * sizeof *shots);
}

void lobi_aim_batch(int32_t back_end, const lob_launcher *launchers, int32_t launcher_count, const lob_body *targets,
                    int32_t count, lob_shot *shots)
{
    LOBI_ASSERT(launcher_count == 1 || launcher_count == count);
    batch_kernel *const kernels[] = {LOBI_EACH_BACK_END(aim_block)};
    const size_t step = launcher_count > 1; /* between launchers: 0 if all targets share one */
    size_t done = 0;
    for (; done + BATCH_BLOCK <= (size_t)count; done += BATCH_BLOCK) {
        aim_whole_block(kernels[back_end], &launchers[done * step], step, &targets[done], BATCH_BLOCK, &shots[done]);
    }
    if (done < (size_t)count) {
        aim_last_block(kernels[back_end], &launchers[done * step], step, &targets[done],
                       (uint32_t)((size_t)count - done), &shots[done]);
    }
}

lob_status lob_aim_batch(const lob_launcher *launchers, int32_t launcher_count, const lob_body *targets, int32_t count,
                         lob_shot *shots)
{
    const lob_status status =
        lobi_first_error(lobi_first_error(lobi_check_array(targets, count), lobi_check_array(shots, count)),
                         lobi_check_array(launchers, count == 0 && launcher_count == 1 ? 0 : launcher_count));
    if (status < 0 || (launcher_count != 1 && launcher_count != count)) {
        return lobi_first_error(status, LOB_BAD_ARGUMENT);
    }
    lobi_aim_batch(lobi_best_back_end(), launchers, launcher_count, targets, count, shots);
    return LOB_OK;
}
