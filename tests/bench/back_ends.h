#ifndef TESTS_BACK_ENDS_H
#define TESTS_BACK_ENDS_H

#include <lob/scan.h>

/* Makes a built scan use this back end, scalar first, and returns its name. NULL: there are no more. */
LOB_API const char *use_back_end(const lob_scan *scan, int32_t index);

#endif
