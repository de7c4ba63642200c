/* C = A B in f16, on the fragments of one definition: "mat", of f16 into f32. The matrices are
 * row-major and dense, and n and k are multiples of 8. Work-group (x, y) makes the block of C in
 * block column x and block row y, and each of its sub-groups one part of that. */

#ifndef BLOCK_M
#define BLOCK_M 128
#define BLOCK_N 128
#define DEPTH 32
#endif
#ifndef PART_M
#define PART_M (CLMM_LANES < 32 ? 16 : 64)
#define PART_N (CLMM_LANES < 32 ? 2 * CLMM_LANES : 64)
#endif

#define SUB_GROUPS (BLOCK_M / PART_M * (BLOCK_N / PART_N))
#define ITEMS (SUB_GROUPS * CLMM_LANES)
#define PADDED(cols) ((cols) + 8) /* so that neighbouring rows begin in different banks */

/* Reads this work-item's share of a slab, 8 values at a time, with zeros past the edges. */
CLMM_INLINE void fetch(uint4 *share, int rows, int cols, global const ushort *corner, int stride,
                       int rows_left, int cols_left)
{
    CLMM_UNROLL
    for (int i = 0; i < rows * cols / 8 / ITEMS; i++) {
        int row = i * (8 * ITEMS / cols) + (uint)get_local_id(0) / (cols / 8);
        int col = (uint)get_local_id(0) % (cols / 8) * 8;
        share[i] = 0;
        if (row < rows_left && col < cols_left)
            share[i] = *(global const uint4 *)(corner + row * stride + col);
    }
}

CLMM_INLINE void stash(local ushort *slab, int rows, int cols, const uint4 *share)
{
    slab += get_local_id(0) / (cols / 8) * PADDED(cols) + get_local_id(0) % (cols / 8) * 8;
    CLMM_UNROLL
    for (int i = 0; i < rows * cols / 8 / ITEMS; i++)
        *(local uint4 *)(slab + i * (8 * ITEMS / cols) * PADDED(cols)) = share[i];
}

CLMM_INLINE void multiply(mat_c sums[][PART_N / MAT_N], local const ushort *a,
                          local const ushort *b, local uchar *scratch)
{
    CLMM_UNROLL_NATIVE
    for (int k = 0; k < DEPTH; k += MAT_K) {
        mat_a left[PART_M / MAT_M];
        CLMM_UNROLL_NATIVE
        for (int i = 0; i < PART_M / MAT_M; i++)
            mat_a_load_aligned(&left[i], a + i * MAT_M * PADDED(DEPTH) + k, PADDED(DEPTH),
                               CLMM_ROW_MAJOR, scratch);
        CLMM_UNROLL_NATIVE
        for (int j = 0; j < PART_N / MAT_N; j++) {
            mat_b right;
            mat_b_load_aligned(&right, b + k * PADDED(BLOCK_N) + j * MAT_N, PADDED(BLOCK_N),
                               CLMM_ROW_MAJOR, scratch);
            CLMM_UNROLL_NATIVE
            for (int i = 0; i < PART_M / MAT_M; i++)
                mat_execute_in_place(&sums[i][j], &left[i], &right, clmm_lane(), scratch);
        }
    }
}

CLMM_KERNEL __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void
gemm(int m, int n, int k, global const ushort *a, global const ushort *b, global half *c)
{
    CLMM_DECLARE_SCRATCH(scratch, SUB_GROUPS);
    local ushort a_slabs[2][BLOCK_M * PADDED(DEPTH)] __attribute__((aligned(16)));
    local ushort b_slabs[2][DEPTH * PADDED(BLOCK_N)] __attribute__((aligned(16)));
    int top = get_group_id(1) * BLOCK_M, row = clmm_sub_group() / (BLOCK_N / PART_N) * PART_M;
    int left = get_group_id(0) * BLOCK_N, col = clmm_sub_group() % (BLOCK_N / PART_N) * PART_N;
    mat_c sums[PART_M / MAT_M][PART_N / MAT_N] = {0};
    uint4 a_next[BLOCK_M * DEPTH / 8 / ITEMS], b_next[DEPTH * BLOCK_N / 8 / ITEMS];
    fetch(a_next, BLOCK_M, DEPTH, a += (long)top * k, k, m - top, k);
    fetch(b_next, DEPTH, BLOCK_N, b += left, n, k, n - left);
    int rest = k, side = 0;
    do { /* The next slabs are on their way while these are multiplied. */
        stash(a_slabs[side], BLOCK_M, DEPTH, a_next);
        stash(b_slabs[side], DEPTH, BLOCK_N, b_next);
        rest -= DEPTH;
        fetch(a_next, BLOCK_M, DEPTH, a += DEPTH, k, m - top, rest);
        fetch(b_next, DEPTH, BLOCK_N, b += DEPTH * n, n, rest, n - left);
        barrier(CLK_LOCAL_MEM_FENCE);
        multiply(sums, a_slabs[side] + row * PADDED(DEPTH), b_slabs[side] + col, scratch);
        side ^= 1;
    } while (rest > 0);
    CLMM_UNROLL_NATIVE
    for (int t = 0; t < PART_M * PART_N / CLMM_LANES; t++) {
        int tile = t / mat_c_values, i = tile / (PART_N / MAT_N), j = tile % (PART_N / MAT_N);
        clmm_position at = mat_c_position(clmm_lane(), t % mat_c_values);
        int y = top + row + i * MAT_M + at.row, x = left + col + j * MAT_N + at.col;
        if (y < m && x < n)
            vstore_half_rte(mat_c_get(&sums[i][j], t % mat_c_values), (long)y * n + x, c);
    }
}
