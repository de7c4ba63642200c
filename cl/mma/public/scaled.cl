/* The scaled product, around the plain instruction. k is cut into MMA(SCALES_COUNT) blocks, and
 * each row of A and each column of B has a scale for each block. A file for an instruction that
 * scales by itself would define the same five names. */

/* The scales of one row or column. Those past the count are ignored. */
typedef union {
    uchar at[4];
    uint word;
} mma(scales);

CLMM_INLINE int mma(scales_count)(void)
{
    return MMA(SCALES_COUNT);
}

CLMM_INLINE int mma(scales_vector_size)(void)
{
    return sizeof(mma(scales));
}

/* The row of A or column of B whose scales this lane gives. At 16 x 8 these are NVIDIA's. */
CLMM_INLINE int mma(scales_index)(int matrix, uint lane)
{
    int column = lane / (MMA(LANES) / MMA(N));
    return matrix == CLMM_MATRIX_B ? column : column + lane % (MMA(M) / MMA(N)) * MMA(N);
}

/* Gives each of the lane's sums the scales of its row and of its column. */
CLMM_INLINE void mma(exchange_scales)(uint2 *of_sums, mma(scales) a, mma(scales) b, uint lane,
                                      local uchar *scratch)
{
    local uint *of_rows = (local uint *)scratch, *of_columns = of_rows + MMA(M);
    uint among_column = lane % (MMA(LANES) / MMA(N));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (among_column < MMA(M) / MMA(N))
        of_rows[mma(scales_index)(CLMM_MATRIX_A, lane)] = a.word;
    if (among_column == 0)
        of_columns[mma(scales_index)(CLMM_MATRIX_B, lane)] = b.word;
    barrier(CLK_LOCAL_MEM_FENCE);
    CLMM_UNROLL
    for (int nth = 0; nth < mma(c_per_lane); nth++) {
        clmm_position at = mma(position_of_nth)(CLMM_MATRIX_C, lane, nth);
        of_sums[nth] = (uint2)(of_rows[at.row], of_columns[at.col]);
    }
}

/* Zeros the elements of A or B that lie in other blocks. */
CLMM_INLINE void mma(keep_block)(mma(input) * elements, int matrix, int block, uint lane)
{
    CLMM_UNROLL
    for (int nth = 0; nth < mma(elements_per_lane)(matrix); nth++) {
        clmm_position at = mma(position_of_nth)(matrix, lane, nth * MMA(PACKING));
        int k = matrix == CLMM_MATRIX_A ? at.col : at.row;
        if (MMA(SCALES_COUNT) > 1 && k / (MMA(K) / MMA(SCALES_COUNT)) != block)
            elements[nth] = 0;
    }
}

/* `left` and `right` are the scales of A and of B that this lane gives. d may be c. */
CLMM_INLINE void mma(execute_scaled)(mma(c) * d, const mma(a) * a, const mma(b) * b,
                                     const mma(c) * c, mma(scales) left, mma(scales) right,
                                     uint lane, local uchar *scratch)
{
    uint2 scales[mma(c_per_lane)];
    mma(exchange_scales)(scales, left, right, lane, scratch);
    *d = *c;
    CLMM_UNROLL_NATIVE
    for (int block = 0; block < MMA(SCALES_COUNT); block++) {
        mma(a) block_a = *a;
        mma(b) block_b = *b;
        mma(c) sums = {{0}};
        mma(keep_block)(block_a.at, CLMM_MATRIX_A, block, lane);
        mma(keep_block)(block_b.at, CLMM_MATRIX_B, block, lane);
        mma(execute_in_place)(&sums, &block_a, &block_b, lane, scratch);
        CLMM_UNROLL
        for (int nth = 0; nth < mma(c_per_lane); nth++)
            d->at[nth] +=
                MMA(SCALE)(sums.at[nth], scales[nth].x >> 8 * block, scales[nth].y >> 8 * block);
    }
}
