#include "lib/base/type.h"
#include "tests/support/test.h"
#include <float.h>
#include <math.h>

static const struct {
    mm_type type;
    uint16_t infinity;
    double beyond; /* the power of two that infinity stands in for when rounding */
} halves[] = {{MM_F16, 0x7c00, 0x1p16}, {MM_BF16, 0x7f80, 0x1p128}};

static double value_of(mm_type type, int code)
{
    uint16_t element = (uint16_t)code;
    return mm_load(type, &element, 0).re;
}

static int code_of(mm_type type, double value)
{
    uint16_t element;
    mm_store(type, &element, 0, (mm_value){value, 0});
    return element;
}

static void expect_code(mm_type type, double value, int code)
{
    if (code_of(type, value) != code || code_of(type, -value) != (code | 0x8000))
        ck_abort_msg("%s: %a gives %#x, not %#x", mm_type_name(type), value, code_of(type, value),
                     code);
}

TEST_EACH(each_type_is_found_by_its_name, MM_INPUT_END - MM_F16)
{
    mm_type type = (mm_type)(MM_F16 + _i);
    ck_assert_int_eq(mm_type_named(mm_type_name(type)), type);
    ck_assert_int_eq(mm_type_named("f8"), 0);
}

TEST(sixteen_bit_types_are_summed_in_f32)
{
    ck_assert_int_eq(mm_type_sum(MM_F16), MM_F32);
    ck_assert_int_eq(mm_type_sum(MM_BF16), MM_F32);
    ck_assert_int_eq(mm_type_sum(MM_C128), MM_C128);
}

TEST(f16_codes_have_their_ieee_values)
{
    for (int code = 0; code < 0x7c00; code++) {
        int exponent = code >> 10, fraction = code & 1023;
        double value = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
        if (value_of(MM_F16, code) != value || value_of(MM_F16, code | 0x8000) != -value)
            ck_abort_msg("%#x is not %a", code, value);
    }
    ck_assert(value_of(MM_F16, 0x7bff) == 65504);
}

TEST(bf16_codes_are_the_top_halves_of_floats)
{
    for (uint32_t code = 0; code <= UINT16_MAX; code++) {
        union {
            uint32_t bits;
            float value;
        } whole = {code << 16};
        double value = value_of(MM_BF16, (int)code);
        if (isnan(whole.value) ? !isnan(value) : value != whole.value)
            ck_abort_msg("%#x is not %a", code, whole.value);
    }
}

/* One ulp of a double from a tie is where rounding by way of float goes wrong. */
TEST_EACH(every_gap_rounds_to_nearest_and_its_tie_to_even, COUNT(halves))
{
    mm_type type = halves[_i].type;
    for (int code = 0; code < halves[_i].infinity; code++) {
        double low = value_of(type, code);
        double high = fmin(value_of(type, code + 1), halves[_i].beyond);
        double tie = (low + high) / 2;
        expect_code(type, low, code);
        expect_code(type, nextafter(tie, 0), code);
        expect_code(type, tie, code + code % 2);
        expect_code(type, nextafter(tie, INFINITY), code + 1);
    }
}

TEST_EACH(extremes_become_zero_infinity_or_nan, COUNT(halves))
{
    mm_type type = halves[_i].type;
    expect_code(type, DBL_TRUE_MIN, 0);
    expect_code(type, DBL_MIN, 0);
    expect_code(type, DBL_MAX, halves[_i].infinity);
    expect_code(type, INFINITY, halves[_i].infinity);
    ck_assert(value_of(type, halves[_i].infinity) == INFINITY);
    ck_assert(isnan(value_of(type, halves[_i].infinity + 1)));
    ck_assert(isnan(value_of(type, code_of(type, NAN))));
}

TEST_EACH(epsilon_is_half_the_gap_above_one, MM_INPUT_END - MM_F16)
{
    mm_type type = (mm_type)(MM_F16 + _i);
    double epsilon = mm_type_epsilon(type);
    ck_assert(mm_round(type, (mm_value){1 + epsilon, 0}).re == 1);
    ck_assert(mm_round(type, (mm_value){1 + 2 * epsilon, 0}).re > 1);
}

TEST(complex_elements_are_interleaved)
{
    float array[4] = {0};
    mm_store(MM_C64, array, 1, (mm_value){3, 0.1});
    ck_assert(array[1] == 0 && array[2] == 3 && array[3] == 0.1F);
    ck_assert(mm_load(MM_C64, array, 1).im == mm_round(MM_C64, (mm_value){3, 0.1}).im);
    ck_assert(mm_round(MM_F32, (mm_value){3, 0.1}).im == 0);
}
