/* Each work-group is one sub-group, and makes one tile of C = A B. All three are row-major. */
CLMM_KERNEL __attribute__((reqd_work_group_size(CLMM_LANES, 1, 1))) void
product(int m, int n, int k, global const char *a, global const char *b, global int *c)
{
    CLMM_DECLARE_SCRATCH(scratch, 1);
    int row = get_group_id(1) * MAT_M, col = get_group_id(0) * MAT_N;
    mat_c sums;
    mat_c_fill(&sums, 0);
    for (int p = 0; p < k; p += MAT_K) {
        mat_a left;
        mat_b right;
        mat_a_load_view(&left, a, (clmm_view){m, k, k, 1}, row, p, scratch);
        mat_b_load_view(&right, b, (clmm_view){k, n, n, 1}, p, col, scratch);
        mat_execute_in_place(&sums, &left, &right, clmm_lane(), scratch);
    }
    mat_c_store_view(c, &sums, (clmm_view){m, n, n, 1}, row, col, scratch);
}
