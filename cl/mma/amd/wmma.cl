/* The 16 x 16 x 16 instructions of AMD's RDNA, for waves of 32. On gfx11 two lanes hold each value
 * of A and B, and on gfx12 one. */

#ifndef CLMM_MMA_AMD_WMMA
#define CLMM_MMA_AMD_WMMA

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

/* By copies and the inputs' formats: a lane's share of an input, the form of the call, and the
 * instruction. */
#define CLMM_WMMA_2_f16_f16(part) part(half16, FLOATS, f32_16x16x16_f16_w32)
#define CLMM_WMMA_2_bf16_bf16(part) part(short16, FLOATS, f32_16x16x16_bf16_w32)
#define CLMM_WMMA_2_i8_i8(part) part(int4, SIGNED, i32_16x16x16_iu8_w32)
#define CLMM_WMMA_1_f16_f16(part) part(half8, FLOATS, f32_16x16x16_f16_w32_gfx12)
#define CLMM_WMMA_1_bf16_bf16(part) part(short8, FLOATS, f32_16x16x16_bf16_w32_gfx12)
#define CLMM_WMMA_1_i8_i8(part) part(int2, SIGNED, i32_16x16x16_iu8_w32_gfx12)
#define CLMM_WMMA_1_e4m3_e4m3(part) part(int2, FLOATS, f32_16x16x16_fp8_fp8_w32_gfx12)
#define CLMM_WMMA_1_e4m3_e5m2(part) part(int2, FLOATS, f32_16x16x16_fp8_bf8_w32_gfx12)
#define CLMM_WMMA_1_e5m2_e4m3(part) part(int2, FLOATS, f32_16x16x16_bf8_fp8_w32_gfx12)
#define CLMM_WMMA_1_e5m2_e5m2(part) part(int2, FLOATS, f32_16x16x16_bf8_bf8_w32_gfx12)

/* Whole sums wrap; they are not clamped. */
#define CLMM_WMMA_FLOATS(call, a, b, c) call(a, b, c)
#define CLMM_WMMA_SIGNED(call, a, b, c) call(true, a, true, b, c, false)

#define CLMM_WMMA_ROW(copies, a, b, part) CLMM_WMMA_##copies##_##a##_##b(part)
#define CLMM_WMMA(copies, a, b, part) CLMM_WMMA_ROW(copies, a, b, part)
#define CLMM_WMMA_TYPE(type, form, name) type
#define CLMM_WMMA_CALL(type, form, name) \
    CLMM_WMMA_##form(__builtin_amdgcn_wmma_##name, left.all, right.all, sums.all)

#endif

CLMM_INLINE void mma(execute_in_place)(mma(c) * c, const mma(a) * a, const mma(b) * b, uint lane,
                                       local uchar *scratch)
{
    union {
        mma(a) of_a;
        mma(b) of_b;
        CLMM_WMMA(MMA(COPIES), MMA(A_FORMAT), MMA(B_FORMAT), CLMM_WMMA_TYPE) all;
    } left = {.of_a = *a}, right = {.of_b = *b};
    union {
        mma(c) share;
        CLMM_JOIN(CLMM_STORAGE(MMA(ACC_FORMAT)), 8) all;
    } sums = {*c};
    sums.all = CLMM_WMMA(MMA(COPIES), MMA(A_FORMAT), MMA(B_FORMAT), CLMM_WMMA_CALL);
    *c = sums.share;
}
