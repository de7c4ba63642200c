/* For a CPU core, which is one work-item. A block is much taller than a stage: each slab of rhs is
 * packed once and stays in the cache, while all the block's strips of lhs sweep over it. */

/* The part of a job that is one stage high and one slab deep. */
INLINE job_t sweep_piece(const args_t *args, const job_t *job, int row, long k)
{
    job_t piece = *job;
    piece.lhs_row += row;
    piece.lhs_start += row * lhs_stride(args, AXIS_ROW);
    piece.out_start += row * out_stride(args, AXIS_ROW);
    piece.lhs_rows = min(job->lhs_rows - row, LHS_ROWS);
    piece.k_begin = k;
    piece.k_end = min(k + DEPTH, job->k_end);
    piece.first = k == job->k_begin;
    piece.last = piece.k_end == job->k_end;
    return piece;
}

INLINE void sweep_slab(const args_t *args, const job_t *job, long k, local memory_t *memory)
{
    local slab_t *slab = memory->slabs;
    team_t team = {0, memory->scratch};
    loaders_t loaders;
    rhs_start(slab->rhs, &loaders.rhs, args, job, k, team);
    rhs_finish(slab->rhs, &loaders.rhs, team);
    for (int row = 0; row < job->lhs_rows; row += LHS_ROWS) {
        job_t piece = sweep_piece(args, job, row, k);
        lhs_start(slab->lhs, &loaders.lhs, args, &piece, k, team);
        lhs_finish(slab->lhs, &loaders.lhs, team);
        acc_t acc;
        stage_begin(&acc, args, &piece);
        stage_execute(&acc, slab, team);
        stage_end(&acc, args, &piece, team);
        team.scratch += STRIP_SCRATCH_BYTES;
    }
}

INLINE void global_run(const args_t *args, local memory_t *memory)
{
    job_t job;
    for (uint turn = 0; batch_next(&job, args, turn); turn++) {
        /* An empty range of k still takes one pass, which scales the output. */
        long k = job.k_begin;
        do
            sweep_slab(args, &job, k, memory);
        while ((k += DEPTH) < job.k_end);
    }
}
