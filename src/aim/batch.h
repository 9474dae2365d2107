/* lob_aim_batch without its checks, on a chosen SIMD back end, so that tests and benchmarks can run each one. */
#ifndef LOBI_AIM_BATCH_H
#define LOBI_AIM_BATCH_H

#include "../math/simd.h"

void lobi_aim_batch(int32_t back_end, const lob_launcher *launchers, int32_t launcher_count, const lob_body *targets,
                    int32_t count, lob_shot *shots);

#endif
