#define LOB_LINK_CORE
#include "back_ends.h"

#include "../../src/scan/grid.h"

const char *use_back_end(const lob_scan *scan, int32_t index)
{
    if (index > lobi_best_back_end()) {
        return NULL;
    }
    ((lobi_grid *)scan->grid)->sieve = lobi_sieve_for(index);
    return lobi_back_end_name(index);
}
