#include "lib/base/type.h"
#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    int bytes;
    mm_type real, sum;
    double epsilon;
} types[MM_TYPE_END] = {
    [MM_F16] = {"f16", 2, MM_F16, MM_F32, 0x1p-11},
    [MM_BF16] = {"bf16", 2, MM_BF16, MM_F32, 0x1p-8},
    [MM_F32] = {"f32", 4, MM_F32, MM_F32, 0x1p-24},
    [MM_F64] = {"f64", 8, MM_F64, MM_F64, 0x1p-53},
    [MM_C64] = {"c64", 8, MM_F32, MM_C64, 0x1p-24},
    [MM_C128] = {"c128", 16, MM_F64, MM_C128, 0x1p-53},
};

const char *mm_type_name(mm_type type)
{
    return types[type].name;
}

mm_type mm_type_named(const char *name)
{
    for (mm_type type = MM_F16; type < MM_TYPE_END; type++)
        if (strcmp(name, types[type].name) == 0)
            return type;
    return 0;
}

int mm_type_bytes(mm_type type)
{
    return types[type].bytes;
}

bool mm_type_is_complex(mm_type type)
{
    return types[type].real != type;
}

mm_type mm_type_real(mm_type type)
{
    return types[type].real;
}

mm_type mm_type_sum(mm_type type)
{
    return types[type].sum;
}

double mm_type_epsilon(mm_type type)
{
    return types[type].epsilon;
}

/* ---- 16-bit floats: a sign, an exponent, and `fraction` bits ---- */

enum { F16_FRACTION = 10, BF16_FRACTION = 7, F64_FRACTION = 52, F64_BIAS = 1023, SIGN = 0x8000 };

typedef union {
    double value;
    uint64_t bits;
} double_bits;

static int exponent_bias(int fraction)
{
    return (1 << (14 - fraction)) - 1;
}

static int infinity_code(int fraction)
{
    return (SIGN - 1) >> fraction << fraction;
}

static double power_of_two(int exponent)
{
    return (double_bits){.bits = (uint64_t)(exponent + F64_BIAS) << F64_FRACTION}.value;
}

static double decode_magnitude(int code, int fraction)
{
    if (code >= infinity_code(fraction))
        return code == infinity_code(fraction) ? INFINITY : NAN;

    /* Subnormals have the exponent of the least normal number, without its leading one. */
    int exponent = code >> fraction > 0 ? code >> fraction : 1;
    int significand = code - ((exponent - 1) << fraction);
    return significand * power_of_two(exponent - exponent_bias(fraction) - fraction);
}

static double decode(uint16_t code, int fraction)
{
    double magnitude = decode_magnitude(code & (SIGN - 1), fraction);
    return code & SIGN ? -magnitude : magnitude;
}

static uint64_t shift_to_nearest_even(uint64_t bits, int shift)
{
    if (shift >= 64)
        return 0;
    uint64_t half = UINT64_C(1) << (shift - 1);
    uint64_t odd = bits >> shift & 1;
    return (bits + half - 1 + odd) >> shift;
}

/* Works on the double's own bits, because going through float would round twice. */
static int encode_magnitude(double magnitude, int fraction)
{
    int infinity = infinity_code(fraction);
    if (isnan(magnitude))
        return infinity | 1 << (fraction - 1);

    uint64_t bits = (double_bits){.value = magnitude}.bits;
    uint64_t leading_one = UINT64_C(1) << F64_FRACTION;
    uint64_t significand = leading_one | (bits & (leading_one - 1));
    int exponent = (int)(bits >> F64_FRACTION) - F64_BIAS + exponent_bias(fraction);
    int shift = F64_FRACTION - fraction;
    if (exponent < 1) {
        shift += 1 - exponent;
        exponent = 1;
    }

    /* A significand that rounds up to a power of two carries into the exponent. */
    int code = ((exponent - 1) << fraction) + (int)shift_to_nearest_even(significand, shift);
    return code < infinity ? code : infinity;
}

static uint16_t encode(double value, int fraction)
{
    return (uint16_t)((signbit(value) ? SIGN : 0) | encode_magnitude(fabs(value), fraction));
}

/* ---- Elements ---- */

static double load_real(mm_type type, const void *array, int64_t index)
{
    switch (type) {
    case MM_F16:
        return decode(((const uint16_t *)array)[index], F16_FRACTION);
    case MM_BF16:
        return decode(((const uint16_t *)array)[index], BF16_FRACTION);
    case MM_F32:
        return ((const float *)array)[index];
    default:
        return ((const double *)array)[index];
    }
}

static void store_real(mm_type type, void *array, int64_t index, double value)
{
    switch (type) {
    case MM_F16:
        ((uint16_t *)array)[index] = encode(value, F16_FRACTION);
        break;
    case MM_BF16:
        ((uint16_t *)array)[index] = encode(value, BF16_FRACTION);
        break;
    case MM_F32:
        ((float *)array)[index] = (float)value;
        break;
    default:
        ((double *)array)[index] = value;
    }
}

static double round_real(mm_type type, double value)
{
    switch (type) {
    case MM_F16:
        return decode(encode(value, F16_FRACTION), F16_FRACTION);
    case MM_BF16:
        return decode(encode(value, BF16_FRACTION), BF16_FRACTION);
    case MM_F32:
        return (float)value;
    default:
        return value;
    }
}

mm_value mm_load(mm_type type, const void *array, int64_t index)
{
    mm_type real = types[type].real;
    if (real == type)
        return (mm_value){load_real(real, array, index), 0};
    return (mm_value){load_real(real, array, 2 * index), load_real(real, array, 2 * index + 1)};
}

void mm_store(mm_type type, void *array, int64_t index, mm_value value)
{
    mm_type real = types[type].real;
    if (real == type) {
        store_real(real, array, index, value.re);
        return;
    }
    store_real(real, array, 2 * index, value.re);
    store_real(real, array, 2 * index + 1, value.im);
}

mm_value mm_round(mm_type type, mm_value value)
{
    mm_type real = types[type].real;
    return (mm_value){round_real(real, value.re), real == type ? 0 : round_real(real, value.im)};
}
