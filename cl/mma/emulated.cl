/* Any instruction, in portable code: the lanes exchange their registers through scratch, and each
 * computes its own results by the instruction's layout. */

CLMM_INLINE void mma(execute_in_place)(mma(c) * c, const mma(a) * a, const mma(b) * b, uint lane,
                                       local uchar *scratch)
{
    local mma(input) *all_a = (local mma(input) *)scratch, *all_b = all_a + MMA(M) * MMA(K);
    /* Where lanes hold copies, the later ones give A and the earlier ones B. */
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int nth = 0; nth < mma(a_per_lane); nth++) {
        clmm_position at = mma(position_of_nth)(CLMM_MATRIX_A, lane, nth);
        if (lane >= MMA(LANES) - MMA(LANES) / MMA(COPIES))
            all_a[at.row * MMA(K) + at.col] = a->at[nth];
    }
    for (int nth = 0; nth < mma(b_per_lane); nth++) {
        clmm_position at = mma(position_of_nth)(CLMM_MATRIX_B, lane, nth);
        if (lane < MMA(LANES) / MMA(COPIES))
            all_b[at.col * MMA(K) + at.row] = b->at[nth];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    CLMM_UNROLL
    for (int nth = 0; nth < mma(c_per_lane); nth++) {
        clmm_position at = mma(position_of_nth)(CLMM_MATRIX_C, lane, nth);
        CLMM_ROLLED
        for (int k = 0; k < MMA(K); k++)
            c->at[nth] += (mma(sum))CLMM_DECODE(MMA(A_FORMAT), all_a[at.row * MMA(K) + k]) *
                          CLMM_DECODE(MMA(B_FORMAT), all_b[at.col * MMA(K) + k]);
    }
}
