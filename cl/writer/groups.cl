/* Shared by the writers that store straight from registers. The compiler may not move a read of out
 * above a write, so runs go in groups whose reads are in flight together. The variant sets
 * WHOLE_GROUP and EDGE_GROUP, their sizes inside the output and at its edge, ALWAYS_ROLLED and
 * UNROLLS_INSIDE. */

/* `runs` are the partition's runs from number `nth` on. */
INLINE void writer_group(const args_t *args, const job_t *job, const run_t *runs, int nth,
                         sum_t beta, bool reads, bool whole)
{
    int count = whole ? WHOLE_GROUP : EDGE_GROUP;
    run_t sums[WHOLE_GROUP];
    int2 at[WHOLE_GROUP];
    UNROLL
    for (int i = 0; i < WHOLE_GROUP && i < count; i++) {
        at[i] = as_int2(partition_distance(nth + i));
        sums[i] = out_scaled(args, job, at[i].x, at[i].y, runs[i], whole);
    }
    if (reads) {
        run_t old[WHOLE_GROUP];
        UNROLL
        for (int i = 0; i < WHOLE_GROUP && i < count; i++)
            old[i] = source_read(args, job, at[i].x, at[i].y, whole);
        UNROLL
        for (int i = 0; i < WHOLE_GROUP && i < count; i++)
            sums[i] = PLUS(sums[i], TIMES(run_t, old[i], beta));
    }
    UNROLL
    for (int i = 0; i < WHOLE_GROUP && i < count; i++)
        sums[i] = out_finished(args, job, at[i].x, at[i].y, sums[i], whole);
    UNROLL
    for (int i = 0; i < WHOLE_GROUP && i < count; i++)
        out_write(args, job, at[i].x, at[i].y, sums[i], whole);
}

INLINE void writer_whole(const args_t *args, const job_t *job, const run_t *runs, sum_t beta,
                         bool reads)
{
    UNROLL
    for (int nth = 0; nth < PARTITION_RUNS; nth += WHOLE_GROUP)
        writer_group(args, job, runs + nth, nth, beta, reads, true);
}

/* Unrolled, the tests at an edge would be most of the program and of its compile time, as would a
 * CPU's rounding to 16 bits. Registers cannot be indexed, so the runs move down to the loop's body
 * instead. */
INLINE void writer_rolled(const args_t *args, const job_t *job, run_t *runs, sum_t beta, bool whole)
{
    ROLLED
    for (int nth = 0; nth < PARTITION_RUNS; nth += EDGE_GROUP) {
        /* A CPU skips the runs that are wholly outside. */
        int2 at = as_int2(partition_distance(nth));
        if (!ON_CPU || EDGE_GROUP > 1 || (at.x < job->lhs_rows && at.y < job->rhs_rows))
            writer_group(args, job, runs, nth, beta, !IS_ZERO(beta), whole);
        UNROLL
        for (int i = EDGE_GROUP; i < PARTITION_RUNS; i++)
            runs[i - EDGE_GROUP] = runs[i];
    }
}

/* A partition that is inside the output, but is not aligned or is on a triangle's diagonal. With
 * extents that are constants, the tests of the edges fold away. */
INLINE void writer_inside(const args_t *args, job_t job, const run_t *runs, sum_t beta)
{
    job.lhs_rows = LHS_ROWS;
    job.rhs_rows = RHS_ROWS;
    UNROLL
    for (int nth = 0; nth < PARTITION_RUNS; nth += EDGE_GROUP)
        writer_group(args, &job, runs + nth, nth, beta, !IS_ZERO(beta), false);
}

INLINE void writer_store(const args_t *args, const job_t *job, const partition_t *partition,
                         uint2 corner, sum_t beta, team_t team)
{
    /* A row past the job's reads the last row's scale, and an empty job has none. */
    if (OUT_READS_SCALES && (job->lhs_rows <= 0 || job->rhs_rows <= 0))
        return;
    run_t runs[PARTITION_RUNS];
    UNROLL
    for (int nth = 0; nth < PARTITION_RUNS; nth++)
        runs[nth] = partition_get(partition, nth);
    /* From the lane's own first run, all the others are at constant places. */
    job_t own = out_moved(args, job, corner + tile_position(team.id % TILE_LANES, 0));
#if LARGE_REGISTERS && TILES_M * TILES_N > 8
    /* With a loop here, or a choice of paths, Intel's compiler keeps two copies of the sums, and
     * so many do not fit twice. */
    UNROLL
    for (int nth = 0; nth < PARTITION_RUNS; nth += EDGE_GROUP)
        writer_group(args, &own, runs + nth, nth, beta, !IS_ZERO(beta), false);
    return;
#endif
    int rows = corner.x + (TILES_M - 1) * TILE_STRIDE_M + TILE_M;
    int cols = corner.y + (TILES_N - 1) * TILE_STRIDE_N + TILE_N;
    if (!out_touches(args, job, corner.x, corner.y, rows - corner.x, cols - corner.y))
        return;
    bool whole = out_is_whole(args, job, rows, cols) &&
                 out_is_clear(args, job, corner.x, corner.y, rows - corner.x, cols - corner.y);
    if (UNROLLS_INSIDE && !whole && rows <= job->lhs_rows && cols <= job->rhs_rows)
        writer_inside(args, own, runs, beta);
    else if (!whole || ALWAYS_ROLLED)
        writer_rolled(args, &own, runs, beta, whole && ALWAYS_ROLLED);
    else if (IS_ZERO(beta))
        writer_whole(args, &own, runs, beta, false);
    else
        writer_whole(args, &own, runs, beta, true);
}

INLINE void writer_close(void)
{
}
