#define LOB_LINK_CORE
#include "back_ends.h"

#include "../../src/grid.h"

const char *use_back_end(const lob_scan *scan, int32_t index)
{
    lob_detail_back_end found[LOB_DETAIL_MOST_BACK_ENDS];
    if (index >= lob_detail_back_ends(found)) {
        return NULL;
    }
    ((lob_detail_grid *)scan->grid)->sieve = found[index].sieve;
    return found[index].name;
}
