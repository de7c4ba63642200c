/* OCP's e4m3 and e5m2 into f32 on gfx942, whose own 8-bit floats are another kind, FNUZ. There the
 * same bits mean half the value, 0x80 is the only NaN, and there is neither -0 nor infinity.
 *
 * So e4m3 is mended, and its product taken four times. e5m2's infinities cannot be mended, but it
 * is the top half of an f16, and goes through two instructions for that. */

#ifndef CLMM_MMA_AMD_GFX942_FP8
#define CLMM_MMA_AMD_GFX942_FP8

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define CLMM_FNUZ_TAKES_e4m3 true
#define CLMM_FNUZ_TAKES_e5m2 false

/* -0 becomes 0, and NaN 0x80. No sum or difference here carries into the next byte. */
CLMM_INLINE uint clmm_fnuz_word(uint codes)
{
    uint sizes = codes & 0x7F7F7F7F;
    uint is_nan = (sizes + 0x01010101) & 0x80808080;
    uint signs = (sizes + 0x7F7F7F7F) & codes & 0x80808080;
    return (sizes ^ (is_nan - (is_nan >> 7))) | signs | is_nan;
}

CLMM_INLINE long clmm_fnuz_operand(const uint *words)
{
    return as_long((uint2)(clmm_fnuz_word(words[0]), clmm_fnuz_word(words[1])));
}

/* Bytes 1 and 3 of a word, as two f16s. */
CLMM_INLINE uint clmm_e5m2_halves(uint codes)
{
    return codes & 0xFF00FF00;
}

CLMM_INLINE uint clmm_e4m3_halves(uint codes)
{
    return clmm_f16_encode(clmm_e4m3_decode(codes >> 8)) |
           (uint)clmm_f16_encode(clmm_e4m3_decode(codes >> 24)) << 16;
}

#define CLMM_HALVES_OF(format, word) CLMM_JOIN(CLMM_JOIN(clmm_, format), _halves)(word)
#define CLMM_HALVES(format, word) \
    as_half4((uint2)(CLMM_HALVES_OF(format, word << 8), CLMM_HALVES_OF(format, word)))

#endif

CLMM_INLINE void mma(execute_in_place)(mma(c) * c, const mma(a) * a, const mma(b) * b, uint lane,
                                       local uchar *scratch)
{
    union {
        mma(c) share;
        float4 all;
    } sums = {*c};
    if (CLMM_JOIN(CLMM_FNUZ_TAKES_, MMA(A_FORMAT)) && CLMM_JOIN(CLMM_FNUZ_TAKES_, MMA(B_FORMAT))) {
        sums.all += 4 * __builtin_amdgcn_mfma_f32_16x16x32_fp8_fp8(clmm_fnuz_operand(a->words),
                                                                   clmm_fnuz_operand(b->words),
                                                                   (float4)0, 0, 0, 0);
    } else {
        CLMM_UNROLL
        for (int i = 0; i < 2; i++)
            sums.all = __builtin_amdgcn_mfma_f32_16x16x16f16(
                CLMM_HALVES(MMA(A_FORMAT), a->words[i]), CLMM_HALVES(MMA(B_FORMAT), b->words[i]),
                sums.all, 0, 0, 0);
    }
    *c = sums.share;
}
