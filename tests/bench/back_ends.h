/* Reaches into the library, to time each SIMD back end. */
#ifndef TESTS_BACK_ENDS_H
#define TESTS_BACK_ENDS_H

#include <lob/lob.h>

/* NULL if this processor has no such back end. */
LOB_API const char *back_end_name(int32_t index);

LOB_API void scan_on_back_end(int32_t index, const lob_scan *scan);

LOB_API void aim_on_back_end(int32_t index, const lob_launcher *launcher, const lob_body *targets, int32_t count,
                             lob_shot *shots);

#endif
