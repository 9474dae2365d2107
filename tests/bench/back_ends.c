#define LOB_LINK_CORE
#include "back_ends.h"

#include "../../src/aim/batch.h"
#include "../../src/scan/grid.h"

const char *back_end_name(int32_t index) { return index <= lobi_best_back_end() ? lobi_back_end_name(index) : NULL; }

void scan_on_back_end(int32_t index, const lob_scan *scan) { ((lobi_grid *)scan->grid)->sieve = lobi_sieve_for(index); }

void aim_on_back_end(int32_t index, const lob_launcher *launcher, const lob_body *targets, int32_t count,
                     lob_shot *shots)
{
    lobi_aim_batch(index, launcher, 1, targets, count, shots);
}
