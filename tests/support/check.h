/* cmocka, and assertions on numbers and vectors. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <cmocka.h>
#ifdef __cplusplus
}
#endif

#include "random.h"
#include "wide.h"

#define TEST(name) static void name(void **state __attribute__((unused)))
#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

static inline void check_at_most(real value, real limit, const char *what, const char *file, int line)
{
    if (!(value <= limit)) {
        print_error("%s: %.12Lg is not within %.12Lg\n", what, value, limit);
        _fail(file, line);
    }
}

#define assert_at_most(value, limit) check_at_most(value, limit, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) assert_at_most(fabsl((real)(value) - (expected)), tolerance)
#define assert_vec(v, x, y, z, tolerance) assert_at_most(distance(widen(v), widen(lob_v3(x, y, z))), tolerance)

/* Bad input gives this status, and nothing else. */
#define assert_refused(call, cause)                                                                                    \
    do {                                                                                                               \
        const __typeof__(call) refusal = call;                                                                         \
        static const __typeof__(call) expected = {.status = (cause)};                                                  \
        assert_int_equal(refusal.status, cause);                                                                       \
        assert_memory_equal(&refusal, &expected, sizeof refusal);                                                      \
    } while (0)

/* Property tests run `usual` scenes, times LOB_TEST_SCALE if that is set. */
static inline int32_t scenes(int32_t usual)
{
    const char *scale = getenv("LOB_TEST_SCALE");
    return scale != NULL ? (int32_t)(usual * strtod(scale, NULL)) : usual;
}

#endif
