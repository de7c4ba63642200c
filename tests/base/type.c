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

TEST_EACH(each_type_is_found_by_its_name, MM_TYPE_END - MM_F16)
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

TEST_EACH(epsilon_is_half_the_gap_above_one, MM_UE8M0 - MM_F16)
{
    mm_type type = (mm_type)(MM_F16 + _i);
    double epsilon = mm_type_epsilon(type);
    ck_assert_int_eq(epsilon == 0, mm_type_is_integer(type));
    if (epsilon == 0)
        return;
    ck_assert(mm_round(type, (mm_value){1 + epsilon, 0}).re == 1);
    ck_assert(mm_round(type, (mm_value){1 + 2 * epsilon, 0}).re > 1);
}

/* From OCP's specifications. */
static const struct {
    mm_type type;
    int greatest_code;
    double least, greatest, of_infinity;
} small_floats[] = {{MM_E4M3, 0x7e, 0x1p-9, 448, 448},
                    {MM_E5M2, 0x7b, 0x1p-16, 57344, INFINITY},
                    {MM_E2M1, 7, 0.5, 6, 6}};

static double value_of_byte(mm_type type, int code)
{
    return mm_load(type, &(uint8_t){(uint8_t)code}, 0).re;
}

static void expect_rounding(mm_type type, double value, double rounded)
{
    uint8_t bytes[2] = {0};
    mm_store(type, bytes, 1, (mm_value){-value, 0});
    if (mm_round(type, (mm_value){value, 0}).re != rounded ||
        mm_load(type, bytes, 1).re != -rounded)
        ck_abort_msg("%s: %a does not give %a", mm_type_name(type), value, rounded);
}

TEST_EACH(small_floats_round_to_nearest_even_and_saturate, COUNT(small_floats))
{
    mm_type type = small_floats[_i].type;
    double greatest = small_floats[_i].greatest;
    ck_assert(value_of_byte(type, 1) == small_floats[_i].least);
    ck_assert(value_of_byte(type, small_floats[_i].greatest_code) == greatest);
    for (int code = 0; code < small_floats[_i].greatest_code; code++) {
        double low = value_of_byte(type, code), high = value_of_byte(type, code + 1);
        double tie = (low + high) / 2;
        expect_rounding(type, nextafter(tie, 0), low);
        expect_rounding(type, tie, code % 2 ? high : low);
        expect_rounding(type, nextafter(tie, INFINITY), high);
    }
    expect_rounding(type, 1.2 * greatest, greatest);
    expect_rounding(type, DBL_MAX, greatest);
    expect_rounding(type, INFINITY, small_floats[_i].of_infinity);
    ck_assert_int_eq(isnan(mm_round(type, (mm_value){NAN, 0}).re) != 0, type != MM_E2M1);
}

TEST(the_first_of_two_e2m1_is_the_low_half)
{
    uint8_t bytes[2] = {0xff, 0xff};
    mm_store(MM_E2M1, bytes, 0, (mm_value){1, 0});
    mm_store(MM_E2M1, bytes, 3, (mm_value){-0.5, 0});
    ck_assert(bytes[0] == 0xf2 && bytes[1] == 0x9f);
}

TEST(a_scale_is_a_power_of_two)
{
    for (int code = 0; code < 255; code++) {
        double scale = ldexp(1, code - 127);
        ck_assert(value_of_byte(MM_UE8M0, code) == scale);
        ck_assert(mm_round(MM_UE8M0, (mm_value){1.4 * scale, 0}).re == scale);
        ck_assert(mm_round(MM_UE8M0, (mm_value){0.8 * scale, 0}).re == scale);
    }
    ck_assert(isnan(value_of_byte(MM_UE8M0, 255)));
}

TEST(integers_wrap)
{
    ck_assert(mm_round(MM_I8, (mm_value){128, 0}).re == -128);
    ck_assert(mm_round(MM_I8, (mm_value){-129, 0}).re == 127);
    ck_assert(mm_round(MM_I32, (mm_value){0x1p31, 0}).re == INT32_MIN);
    ck_assert(mm_round(MM_I32, (mm_value){0x1p52 + 5, 0}).re == 5);
    ck_assert(mm_round(MM_I32, (mm_value){NAN, 0}).re == 0);
}

TEST(complex_elements_are_interleaved)
{
    float array[4] = {0};
    mm_store(MM_C64, array, 1, (mm_value){3, 0.1});
    ck_assert(array[1] == 0 && array[2] == 3 && array[3] == 0.1F);
    ck_assert(mm_load(MM_C64, array, 1).im == mm_round(MM_C64, (mm_value){3, 0.1}).im);
    ck_assert(mm_round(MM_F32, (mm_value){3, 0.1}).im == 0);
}
