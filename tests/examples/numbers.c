#include "numbers.h"
#include "check.h"

TEST(vectors_as_people_paste_them)
{
    const char *const spellings[] = {"1,-2.5,3",
                                     "1 -2.5 3",
                                     "(1.0, -2.5, 3.0)",
                                     "X=1 Y=-2.5 Z=3",
                                     "(X=1.000000,Y=-2.500000,Z=3.000000)",
                                     "1f, -2.5f, 3.F",
                                     "new Vector3(1, -2.5f, 3)",
                                     "[1; -2.5; 3]",
                                     "{\"z\": 3, \"x\": 1, \"y\": -2.5}",
                                     "<1, \342\210\2222.5, +3e0>",
                                     " 1\t-2.5\302\2403\r\n",
                                     "glm::vec3{1,-2.5,3}"};
    for (int32_t i = 0; i < COUNT_OF(spellings); ++i) {
        lob_vec3 v = {0};
        assert_null(read_vector(spellings[i], &v));
        assert_vec(v, 1, -2.5f, 3, 0);
    }
    lob_vec3 flat = {9, 9, 9};
    assert_null(read_vector("1,2", &flat));
    assert_vec(flat, 1, 2, 0, 0);
    assert_null(read_vector("y=-9.81", &flat));
    assert_vec(flat, 0, -9.81f, 0, 0);
}

TEST(a_doubtful_vector_gets_its_cause)
{
    const char *const cases[][2] = {{"1,5 2,5", "decimal comma"},
                                    {"(1,5, 2)", "decimal comma"},
                                    {"1,5;2", "decimal comma"},
                                    {"X=1,5 Y=2", "decimal comma"},
                                    {"1,000,5", "decimal comma"},
                                    {"1,5,2,5", "decimal comma"},
                                    {"1", "two or three"},
                                    {"1 2 3 4", "two or three"},
                                    {"", "a number"},
                                    {"1,,2", "a number"},
                                    {"1,2,", "a number"},
                                    {"nan,0", "a number"},
                                    {"0x10,0", "a number"},
                                    {"inf,0", "finite"},
                                    {"1e39,0", "too large"},
                                    {"(1,2", "brackets"},
                                    {"2*(1,2)", "brackets"},
                                    {"1m,2m", "stray"},
                                    {"1.2.3", "stray"},
                                    {"1-2", "stray"},
                                    {"x=1 x=2", "once"},
                                    {"x=1 2", "once"}};
    for (int32_t i = 0; i < COUNT_OF(cases); ++i) {
        lob_vec3 v;
        const char *problem = read_vector(cases[i][0], &v);
        assert_true(problem != NULL && strstr(problem, cases[i][1]) != NULL);
    }
}

TEST(single_numbers)
{
    float value = 0;
    assert_true(read_number("1.5f", &value) == NULL && value == 1.5f);
    assert_true(read_number("1.0f / 60", &value) == NULL && value == 1.0f / 60);
    assert_true(read_number("inf", &value) == NULL && isinf(value));
    assert_non_null(strstr(read_number("1,5", &value), "decimal comma"));
    assert_non_null(strstr(read_number("20 m/s", &value), "unit"));
    assert_non_null(strstr(read_number("1/0", &value), "fraction"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_as_people_paste_them),
        cmocka_unit_test(a_doubtful_vector_gets_its_cause),
        cmocka_unit_test(single_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
