/* One work-item's outer product: a column of lhs times whole vectors of rhs. On a GPU it is one
 * 16-byte vector each way, and on a CPU it fills the vector registers. */

#define ROW_RUNS (TILE_N / TILE_RUN)

typedef struct {
    sum_t rows[TILE_M];
} lhs_fragment;

typedef struct {
    run_t runs[ROW_RUNS];
} rhs_fragment;

typedef struct {
    run_t runs[TILE_M * ROW_RUNS];
} acc_fragment;

INLINE void tile_load_lhs(lhs_fragment *lhs, slab_pointer slab, uint row, uint more_rows, uint k,
                          team_t team)
{
    /* A GPU reads a square tile's column as one vector; a CPU broadcasts straight from memory. */
    if (TILE_M == TILE_RUN && !LHS_SLAB_K_MAJOR) {
        union {
            run_t all;
            sum_t at[TILE_RUN];
        } column = {*(local const run_t *)lhs_at(slab, row, 0, more_rows, k)};
        UNROLL
        for (int i = 0; i < TILE_M; i++)
            lhs->rows[i] = column.at[i % TILE_RUN];
    } else {
        UNROLL
        for (int i = 0; i < TILE_M; i++)
            lhs->rows[i] = *lhs_at(slab, row, k, more_rows + i, 0);
    }
    UNROLL
    for (int i = 0; LHS_CONJUGATE && i < TILE_M; i++)
        lhs->rows[i] = CONJUGATE(sum_t, lhs->rows[i]);
}

INLINE void tile_load_rhs(rhs_fragment *rhs, slab_pointer slab, uint row, uint more_rows, uint k,
                          team_t team)
{
    UNROLL
    for (int j = 0; j < ROW_RUNS; j++) {
        run_t run = *(local const run_t *)rhs_at(slab, row, 0, more_rows + j * TILE_RUN, k);
        rhs->runs[j] = RHS_CONJUGATE ? CONJUGATE(run_t, run) : run;
    }
}

INLINE void tile_execute(acc_fragment *acc, const lhs_fragment *lhs, const rhs_fragment *rhs,
                         team_t team)
{
    UNROLL
    for (int nth = 0; nth < TILE_M * ROW_RUNS; nth++)
        acc->runs[nth] = MULTIPLY_ADD(run_t, acc->runs[nth], rhs->runs[nth % ROW_RUNS],
                                      lhs->rows[nth / ROW_RUNS]);
}

INLINE uint2 tile_position(uint lane, int nth)
{
    return (uint2)(nth / ROW_RUNS, nth % ROW_RUNS * TILE_RUN);
}

INLINE run_t tile_get(const acc_fragment *acc, int nth)
{
    return acc->runs[nth];
}

INLINE void tile_set(acc_fragment *acc, int nth, run_t run)
{
    acc->runs[nth] = run;
}
