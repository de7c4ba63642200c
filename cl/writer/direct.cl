/* A writer ends a partition: out = alpha sums + beta out, where beta = 0 does not read out. Every
 * lane of the owner calls writer_store.
 *
 * This variant writes each run from the registers that hold it. */

/* The compiler may not move a read of out above a write, so runs go in groups: a group's reads
 * are in flight together. */
#define WRITER_GROUP LESSER(PARTITION_RUNS, 8)

INLINE void writer_runs(const args_t *args, const job_t *job, const partition_t *partition,
                        int2 first, sum_t beta, bool reads, bool whole)
{
    UNROLL
    for (int group = 0; group < PARTITION_RUNS; group += WRITER_GROUP) {
        run_t old[WRITER_GROUP];
        UNROLL
        for (int i = 0; i < WRITER_GROUP; i++) {
            int2 at = first + as_int2(partition_distance(group + i));
            old[i] =
                reads && group + i < PARTITION_RUNS ? out_read(args, job, at.x, at.y, whole) : 0;
        }
        UNROLL
        for (int i = 0; i < WRITER_GROUP && group + i < PARTITION_RUNS; i++) {
            int2 at = first + as_int2(partition_distance(group + i));
            run_t run = partition_get(partition, group + i);
            run = TIMES(run_t, run, args->alpha);
            out_write(args, job, at.x, at.y, reads ? run + TIMES(run_t, old[i], beta) : run, whole);
        }
    }
}

INLINE void writer_store(const args_t *args, const job_t *job, const partition_t *partition,
                         uint2 corner, sum_t beta, team_t team)
{
    int2 first = as_int2(corner + tile_position(team.id % TILE_LANES, 0));
    int rows = corner.x + (TILES_M - 1) * TILE_STEP_M + TILE_M;
    int cols = corner.y + (TILES_N - 1) * TILE_STEP_N + TILE_N;
    if (!out_is_whole(args, job, rows, cols))
        writer_runs(args, job, partition, first, beta, !IS_ZERO(beta), false);
    else if (IS_ZERO(beta))
        writer_runs(args, job, partition, first, beta, false, true);
    else
        writer_runs(args, job, partition, first, beta, true, true);
}
