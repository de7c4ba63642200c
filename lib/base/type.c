#include "lib/base/type.h"
#include "lib/base/minifloat.h"
#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    int bits;
    mm_type real, sum;
    double epsilon;
    mm_minifloat format; /* of the floats that have one */
} types[MM_TYPE_END] = {
    [MM_F16] = {"f16", 16, MM_F16, MM_F32, 0x1p-11, {5, 10, MM_MINIFLOAT_IEEE}},
    [MM_BF16] = {"bf16", 16, MM_BF16, MM_F32, 0x1p-8, {8, 7, MM_MINIFLOAT_IEEE}},
    [MM_F32] = {"f32", 32, MM_F32, MM_F32, 0x1p-24, {0}},
    [MM_F64] = {"f64", 64, MM_F64, MM_F64, 0x1p-53, {0}},
    [MM_C64] = {"c64", 64, MM_F32, MM_C64, 0x1p-24, {0}},
    [MM_C128] = {"c128", 128, MM_F64, MM_C128, 0x1p-53, {0}},
    [MM_I8] = {"i8", 8, MM_I8, MM_I32, 0, {0}},
    [MM_E4M3] = {"e4m3", 8, MM_E4M3, MM_F32, 0x1p-4, {4, 3, MM_MINIFLOAT_NAN_ONLY}},
    [MM_E5M2] = {"e5m2", 8, MM_E5M2, MM_F32, 0x1p-3, {5, 2, MM_MINIFLOAT_SATURATING}},
    [MM_I32] = {"i32", 32, MM_I32, MM_I32, 0, {0}},
    [MM_TF32] = {"tf32", 32, MM_TF32, MM_F32, 0x1p-11, {8, 10, MM_MINIFLOAT_IEEE}},
    [MM_E2M1] = {"e2m1", 4, MM_E2M1, MM_F32, 0x1p-2, {2, 1, MM_MINIFLOAT_FINITE}},
    [MM_UE8M0] = {"ue8m0", 8, MM_UE8M0, MM_F32, 0x1p-1, {0}},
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
    return (types[type].bits + 7) / 8;
}

int mm_type_bits(mm_type type)
{
    return types[type].bits;
}

bool mm_type_is_integer(mm_type type)
{
    return types[type].sum == MM_I32;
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

static bool is_fp8(mm_type type)
{
    return type == MM_E4M3 || type == MM_E5M2;
}

int mm_type_output_count(mm_type input)
{
    if (is_fp8(input))
        return 3;
    return types[input].bits == 16 ? 2 : 1;
}

mm_type mm_type_output(mm_type input, int nth)
{
    static const mm_type of_fp8[] = {MM_F32, MM_F16, MM_BF16};
    nth %= mm_type_output_count(input);
    if (is_fp8(input))
        return of_fp8[nth];
    return types[input].bits == 16 && nth == 0 ? input : types[input].sum;
}

bool mm_type_has_output(mm_type input, mm_type output)
{
    for (int nth = 0; nth < mm_type_output_count(input); nth++)
        if (output == mm_type_output(input, nth))
            return true;
    return false;
}

double mm_type_epsilon(mm_type type)
{
    return types[type].epsilon;
}

/* ---- Elements ---- */

/* The nearest whole number, modulo 2^bits, in two's complement. */
static double wrap(double value, int bits)
{
    if (!isfinite(value))
        return 0;
    double modulus = (double)(INT64_C(1) << bits), rest = remainder(nearbyint(value), modulus);
    return (double)(int64_t)(rest == modulus / 2 ? -rest : rest);
}

static double round_real(mm_type type, double value)
{
    const mm_minifloat *format = &types[type].format;
    if (format->exponent_bits)
        return mm_minifloat_decode(format, mm_minifloat_encode(format, value));
    if (type == MM_UE8M0)
        return mm_scale_decode(mm_scale_encode(value));
    if (mm_type_is_integer(type))
        return wrap(value, types[type].bits);
    return type == MM_F32 ? (float)value : value;
}

static int load_nibble(const uint8_t *bytes, int64_t index)
{
    return bytes[index / 2] >> (index % 2 * 4) & 0xf;
}

static void store_nibble(uint8_t *bytes, int64_t index, int code)
{
    uint8_t *byte = &bytes[index / 2];
    *byte = (uint8_t)(index % 2 ? (*byte & 0x0f) | code << 4 : (*byte & 0xf0) | code);
}

static double load_real(mm_type type, const void *array, int64_t index)
{
    const mm_minifloat *format = &types[type].format;
    switch (type) {
    case MM_F16:
    case MM_BF16:
        return mm_minifloat_decode(format, ((const uint16_t *)array)[index]);
    case MM_E4M3:
    case MM_E5M2:
        return mm_minifloat_decode(format, ((const uint8_t *)array)[index]);
    case MM_E2M1:
        return mm_minifloat_decode(format, load_nibble(array, index));
    case MM_UE8M0:
        return mm_scale_decode(((const uint8_t *)array)[index]);
    case MM_I8:
        return ((const int8_t *)array)[index];
    case MM_I32:
        return ((const int32_t *)array)[index];
    case MM_F32:
    case MM_TF32:
        return ((const float *)array)[index];
    default:
        return ((const double *)array)[index];
    }
}

static void store_real(mm_type type, void *array, int64_t index, double value)
{
    const mm_minifloat *format = &types[type].format;
    switch (type) {
    case MM_F16:
    case MM_BF16:
        ((uint16_t *)array)[index] = (uint16_t)mm_minifloat_encode(format, value);
        break;
    case MM_E4M3:
    case MM_E5M2:
        ((uint8_t *)array)[index] = (uint8_t)mm_minifloat_encode(format, value);
        break;
    case MM_E2M1:
        store_nibble(array, index, mm_minifloat_encode(format, value));
        break;
    case MM_UE8M0:
        ((uint8_t *)array)[index] = (uint8_t)mm_scale_encode(value);
        break;
    case MM_I8:
        ((int8_t *)array)[index] = (int8_t)round_real(type, value);
        break;
    case MM_I32:
        ((int32_t *)array)[index] = (int32_t)round_real(type, value);
        break;
    case MM_F32:
    case MM_TF32:
        ((float *)array)[index] = (float)round_real(type, value);
        break;
    default:
        ((double *)array)[index] = value;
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
