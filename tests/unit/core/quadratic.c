#include "check.h"

#include <lob/core.h>

TEST(a_small_root_survives_cancellation)
{
    const lob_roots roots = lob_solve_quadratic(1, -1e8f, 1);
    assert_int_equal(roots.count, 2);
    assert_true(roots.x[0] == 1e-8f && roots.x[1] == 1e8f);
}

TEST(degenerate_equations)
{
    const lob_roots linear = lob_solve_quadratic(0, 2, -3);
    assert_true(linear.status == LOB_OK && linear.count == 1 && linear.x[0] == 1.5f);
    const lob_roots twice = lob_solve_quadratic(1, -6, 9);
    assert_true(twice.count == 1 && twice.x[0] == 3);
    assert_false(signbit(lob_solve_quadratic(1, 0, 0).x[0]));
    const lob_roots one_too_large = lob_solve_quadratic(1e-30f, -1e30f, 1e30f);
    assert_true(one_too_large.count == 1 && one_too_large.x[0] == 1);
    assert_refused(lob_solve_quadratic(1, 0, 1), LOB_NONE);
    assert_refused(lob_solve_quadratic(0, 0, 1), LOB_NONE);
    assert_refused(lob_solve_quadratic(0, 0, 0), LOB_EVERY_X);
    assert_refused(lob_solve_quadratic(NAN, 0, 0), LOB_NOT_FINITE);
    assert_refused(lob_solve_quadratic(1, 0, -INFINITY), LOB_NOT_FINITE);
}

/* A root is within 1 ulp if the polynomial changes sign between its neighbours, or turns round there. */
static void check_root(real a, real b, real c, float root)
{
    const real below = nextafterf(root, -FLT_MAX);
    const real above = nextafterf(root, FLT_MAX);
    const real turn = -b / (2 * a);
    const real product = (fmal(a, below, b) * below + c) * (fmal(a, above, b) * above + c);
    assert_true(product <= 0 || (below <= turn && turn <= above));
}

static void check_roots(float a, float b, float c)
{
    const lob_roots roots = lob_solve_quadratic(a, b, c);
    const real discriminant = (real)b * b - 4 * (real)a * c;
    int32_t expected = 0;
    if (discriminant >= 0) {
        const real larger = (fabsl(b) + sqrtl(discriminant)) / (2 * fabsl(a));
        expected = (larger <= FLT_MAX) + (discriminant > 0 && fabsl((real)c / a) / larger <= FLT_MAX);
    }
    assert_int_equal(roots.count, expected);
    for (int32_t i = 0; i < roots.count; ++i) {
        check_root(a, b, c, roots.x[i]);
    }
    assert_true(roots.count < 2 || roots.x[0] <= roots.x[1]);
}

TEST(any_floats_and_nearly_double_roots)
{
    rng source = {1};
    for (int32_t i = 0; i < scenes(200000); ++i) {
        const float a = any_float(&source);
        const float b = any_float(&source);
        check_roots(a, b, any_float(&source));
        const float lead = uniform(&source, 0.1, 10);
        const float root = uniform(&source, -100, 100);
        check_roots(lead, -2 * lead * root, lead * root * root);
    }
}

TEST(every_status_has_its_own_text)
{
    for (lob_status a = LOB_NO_ROOM; a <= LOB_EVERY_X; ++a) {
        for (lob_status b = a + 1; b <= LOB_EVERY_X + 1; ++b) {
            assert_string_not_equal(lob_status_text(a), lob_status_text(b));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_root_survives_cancellation),
        cmocka_unit_test(degenerate_equations),
        cmocka_unit_test(any_floats_and_nearly_double_roots),
        cmocka_unit_test(every_status_has_its_own_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
