/* f16 or bf16 into f32, or i8 into i32, on Intel's XMX units. The kernel must require sub-groups of
 * MMA(LANES). A's type depends on that size, and with the wrong one the build succeeds and the
 * product is dropped. */

#ifndef CLMM_MMA_INTEL_DPAS
#define CLMM_MMA_INTEL_DPAS
#define CLMM_DPAS_ROWS_8 int8
#define CLMM_DPAS_ROWS_16 short8
#define CLMM_DPAS_NAME(a, b, k) intel_sub_group_##a##_##b##_matrix_mad_k##k
#define CLMM_DPAS(a, b, k) CLMM_DPAS_NAME(a, b, k)
#endif

CLMM_INLINE void mma(execute_in_place)(mma(c) * c, const mma(a) * a, const mma(b) * b, uint lane,
                                       local uchar *scratch)
{
    union {
        mma(a) share;
        CLMM_JOIN(CLMM_DPAS_ROWS_, MMA(LANES)) all;
    } rows = {*a};
    union {
        mma(b) share;
        int8 all;
    } column = {*b};
    union {
        mma(c) share;
        CLMM_JOIN(CLMM_STORAGE(MMA(ACC_FORMAT)), 8) all;
    } sums = {*c};
    sums.all = CLMM_DPAS(MMA(A_FORMAT), MMA(B_FORMAT), MMA(K))(rows.all, column.all, sums.all);
    *c = sums.share;
}
