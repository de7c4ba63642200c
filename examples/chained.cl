/* Attention in one kernel: out = softmax(q k^T) v. The scores go from the first product to the
 * second without leaving the sub-group, which takes SCORE_M rows of q.
 *
 * "score" and "mix" are definitions of f16 into f32. The matrices are row-major: q and out are
 * queries x HEAD, and k and v are KEYS x HEAD. */

#define SUB_GROUPS 2
#define KEYS 64
#define HEAD 32

/* Turns each row of scores into weights that sum to 1. A row is spread over the lanes in a way that
 * differs from device to device, so they meet in local memory. */
CLMM_INLINE void softmax(score_c *scores, local float *rows, local float2 *figures,
                         local uchar *scratch)
{
    CLMM_UNROLL_NATIVE
    for (int j = 0; j < KEYS / SCORE_N; j++)
        score_c_store_local(rows + j * SCORE_N * SCORE_M, &scores[j], SCORE_M, CLMM_COL_MAJOR,
                            scratch);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int row = clmm_lane(); row < SCORE_M; row += CLMM_LANES) {
        float most = -INFINITY, sum = 0;
        for (int key = 0; key < KEYS; key++)
            most = fmax(most, rows[key * SCORE_M + row]);
        for (int key = 0; key < KEYS; key++)
            sum += exp(rows[key * SCORE_M + row] - most);
        figures[row] = (float2)(most, sum);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    CLMM_UNROLL
    for (int nth = 0; nth < score_c_per_lane; nth++) {
        float2 of_row = figures[score_position_of_nth(CLMM_MATRIX_C, clmm_lane(), nth).row];
        CLMM_UNROLL
        for (int j = 0; j < KEYS / SCORE_N; j++)
            scores[j].at[nth] = exp(scores[j].at[nth] - of_row.x) / of_row.y;
    }
}

CLMM_KERNEL __attribute__((reqd_work_group_size(SUB_GROUPS * CLMM_LANES, 1, 1))) void
attend(int queries, global const ushort *q, global const ushort *k, global const ushort *v,
       global float *out)
{
    CLMM_DECLARE_SCRATCH(scratch, SUB_GROUPS);
    local float rows[SUB_GROUPS][KEYS * SCORE_M];
    local float2 figures[SUB_GROUPS][SCORE_M];
    /* A sub-group past the last query must not return: the view gives it zeros. */
    int top = (get_group_id(0) * SUB_GROUPS + clmm_sub_group()) * SCORE_M;
    clmm_view view = {.rows = queries, .cols = HEAD, .row_stride = HEAD, .col_stride = 1};

    score_c scores[KEYS / SCORE_N];
    CLMM_UNROLL_NATIVE
    for (int j = 0; j < KEYS / SCORE_N; j++) {
        score_c_fill(&scores[j], 0);
        CLMM_UNROLL_NATIVE
        for (int d = 0; d < HEAD; d += SCORE_K) {
            score_a query;
            score_b keys;
            score_a_load_view(&query, q, view, top, d, scratch);
            score_b_load_global(&keys, k + j * SCORE_N * HEAD + d, HEAD, CLMM_COL_MAJOR, scratch);
            score_execute_in_place(&scores[j], &query, &keys, clmm_lane(), scratch);
        }
    }

    softmax(scores, rows[clmm_sub_group()], figures[clmm_sub_group()], scratch);

    /* An operand may be wider or narrower than an accumulator: each takes those that it overlaps.
     */
    mix_a weights[KEYS / MIX_K];
    CLMM_UNROLL_NATIVE
    for (int i = 0; i < KEYS / MIX_K; i++) {
        CLMM_UNROLL_NATIVE
        for (int part = 0; part < (MIX_K + SCORE_N - 1) / SCORE_N; part++) {
            int j = i * MIX_K / SCORE_N + part;
            CLMM_CAST(mix_a, &weights[i], score_c, &scores[j], 0, j * SCORE_N - i * MIX_K, scratch);
        }
    }

    CLMM_UNROLL_NATIVE
    for (int d = 0; d < HEAD; d += MIX_N) {
        mix_c sums;
        mix_c_fill(&sums, 0);
        CLMM_UNROLL_NATIVE
        for (int i = 0; i < KEYS / MIX_K; i++) {
            mix_b values;
            mix_b_load_global(&values, v + i * MIX_K * HEAD + d, HEAD, CLMM_ROW_MAJOR, scratch);
            mix_execute_in_place(&sums, &weights[i], &values, clmm_lane(), scratch);
        }
        mix_c_store_view(out, &sums, view, top, d, scratch);
    }
}
