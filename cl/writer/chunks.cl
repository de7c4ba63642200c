/* Shared by the writers that convert a chunk at a time to output in local memory, and then send it.
 * The variant defines chunk_send, chunk_release, which makes the lanes' stores to the chunk ready
 * for that, and writer_close, which waits until the last chunk may be overwritten. */

/* Stages the partition's runs from number `first` on, with the source if `reads`. A source that is
 * like the output has already been fetched to where the runs go. */
INLINE void chunk_blend(const chunk_t *chunk, const args_t *args, const job_t *job,
                        const partition_t *partition, int first, sum_t beta, bool reads, bool whole)
{
    uint2 own = tile_position(chunk->lane, 0);
    job_t moved = out_moved(args, job, own + (uint2)(chunk->row, chunk->col));
    local output_t *corner = chunk->staged + own.x * CHUNK_PITCH + own.y;
    UNROLL
    for (int nth = 0; nth < CHUNK_RUNS; nth++) {
        uint2 at = partition_distance(nth);
        local out_run *staged = (local out_run *)(corner + at.x * CHUNK_PITCH + at.y);
        run_t run =
            out_scaled(args, &moved, at.x, at.y, partition_get(partition, first + nth), whole);
        if (reads) {
            run_t old = SOURCE_IS_LIKE_OUTPUT ? out_decode(*staged)
                                              : source_read(args, &moved, at.x, at.y, whole);
            run = PLUS(run, TIMES(run_t, old, beta));
        }
        *staged = out_encode(out_finished(args, &moved, at.x, at.y, run, whole));
    }
}

INLINE void writer_store(const args_t *args, const job_t *job, const partition_t *partition,
                         uint2 corner, sum_t beta, team_t team)
{
    chunk_t chunk;
    chunk.lane = sub_group_lane();
    chunk.staged = (local output_t *)team.arena + team.id / 32 * CHUNK_ROWS * CHUNK_PITCH;
    UNROLL
    for (int first = 0; first < PARTITION_RUNS; first += CHUNK_RUNS) {
        uint2 at = corner + partition_distance(first);
        chunk.row = at.x + team.id % TILE_LANES / 32 * CHUNK_ROWS;
        chunk.col = at.y;
        chunk.rows = min(job->lhs_rows - chunk.row, (int)CHUNK_ROWS);
        chunk.cols = min(job->rhs_rows - chunk.col, CHUNK_COLS);
        chunk.bulk = args->params.out_vectors && chunk.cols % BULK_ELEMENTS == 0;
        writer_close();
        sub_group_wait();
        /* Only a user's function must be kept from what is outside, and pays for the tests. */
        if (OUT_CALLS_USER && (chunk.rows < CHUNK_ROWS || chunk.cols < CHUNK_COLS)) {
            if (!IS_ZERO(beta))
                chunk_fetch(&chunk, args, job);
            sub_group_wait();
            chunk_blend(&chunk, args, job, partition, first, beta, !IS_ZERO(beta), false);
        } else if (IS_ZERO(beta)) {
            chunk_blend(&chunk, args, job, partition, first, beta, false, OUT_CALLS_USER);
        } else {
            chunk_fetch(&chunk, args, job);
            sub_group_wait();
            chunk_blend(&chunk, args, job, partition, first, beta, true, OUT_CALLS_USER);
        }
        chunk_release(args);
        sub_group_wait();
        chunk_send(&chunk, args, job);
    }
}
