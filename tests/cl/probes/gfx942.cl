/* Stands in for gfx942's builtins, as one lane's part of one sum. */

#undef as_half4
#define as_half4 as_ushort4

/* e4m3 with a bias of 8, and with its only NaN in the place of -0. */
static float fnuz_value(uchar code)
{
    int exponent = code >> 3 & 15, fraction = code & 7;
    float size = exponent ? (8 + fraction) * (float)(1 << exponent) / 2048 : fraction / 1024.0f;
    return code == 0x80 ? NAN : code & 0x80 ? -size : size;
}

static float4 fnuz_product(long a, long b, float4 sums)
{
    for (int i = 0; i < 8; i++)
        sums.x += fnuz_value(a >> 8 * i) * fnuz_value(b >> 8 * i);
    return sums;
}

static float4 half_product(ushort4 a, ushort4 b, float4 sums)
{
    for (int i = 0; i < 4; i++)
        sums.x += clmm_f16_decode(as_ulong(a) >> 16 * i) * clmm_f16_decode(as_ulong(b) >> 16 * i);
    return sums;
}

#define __builtin_amdgcn_mfma_f32_16x16x32_fp8_fp8(a, b, c, x, y, z) fnuz_product(a, b, c)
#define __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, x, y, z) half_product(a, b, c)

/* 1 + a b for codes a and b, in some byte. The other bytes add zeros, and would show a carry. */
#define PRODUCTS(name)                                        \
    kernel void name(global float *sums)                      \
    {                                                         \
        uint id = get_global_id(0), at = (id + id / 256) % 8; \
        name##_a a = {.words = {0x80FB007B, 0x7B80FB00}};     \
        name##_b b = {.words = {0x7B800000, 0x80FB0080}};     \
        name##_c c = {{1}};                                   \
        a.at[at] = id / 256;                                  \
        b.at[at] = id % 256;                                  \
        name##_execute_in_place(&c, &a, &b, 0, 0);            \
        sums[id] = c.at[0];                                   \
    }
