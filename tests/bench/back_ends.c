#define LOB_LINK_CORE
#include "back_ends.h"

#include "../../src/grid.h"

const char *use_back_end(const lob_scan *scan, int32_t index)
{
    lobi_back_end found[LOBI_MOST_BACK_ENDS];
    if (index >= lobi_back_ends(found)) {
        return NULL;
    }
    ((lobi_grid *)scan->grid)->sieve = found[index].sieve;
    return found[index].name;
}
