/* The sums wait in the output itself, which has their type: each job adds its share there. */

INLINE void sums_open(partition_t *partition, const args_t *args, const job_t *job, uint2 corner,
                      team_t team)
{
    /* The output arrives while the tile is multiplied. A row may straddle one more cache line. */
    enum { LINE = CACHE_LINE / sizeof(output_t) };
    UNROLL
    for (int row = 0; row < TILE_M; row++) {
        global output_t *first =
            (global output_t *)out_window(args, job, corner.x + row, corner.y, true);
        UNROLL
        for (int col = 0; col < TILE_N; col += LINE)
            copy_prefetch(first + col);
        copy_prefetch(first + TILE_N - 1);
    }
    partition_clear(partition);
}

INLINE void sums_close(const args_t *args, const job_t *job, const partition_t *partition,
                       uint2 corner, team_t team)
{
    writer_store(args, job, partition, corner, job->first ? args->beta : SUM_ONE, team);
}
