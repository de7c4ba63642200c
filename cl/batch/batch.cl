/* The batch level gives output blocks to work-groups. It is an iterator that the global level
 * calls, so that roles and a ring's phase outlive a block:
 *
 *   bool batch_next(job_t *, const args_t *, uint turn)
 *
 * gives the work-group's job number `turn`, or false when it has no more. Every work-item gets the
 * same answer. The order of a matrix's blocks is a variant of its own, which defines
 *
 *   uint2 order_block(uint index, uint rows, uint cols)
 *
 * and reaches each of `rows` x `cols` blocks exactly once. */

INLINE job_t batch_job(const args_t *args, long member, uint2 block)
{
    const params_t *params = &args->params;
    long row = (long)block.x * params->block_m, col = (long)block.y * params->block_n;
    job_t job;
    job.lhs_start = lhs_offset(args, member, row, 0);
    job.rhs_start = rhs_offset(args, member, col, 0);
    job.out_start = out_offset(args, member, row, col);
    job.lhs_rows = min(out_shape(args, AXIS_ROW) - row, (long)params->block_m);
    job.rhs_rows = min(out_shape(args, AXIS_COL) - col, (long)params->block_n);
    job.k_begin = 0;
    job.k_end = lhs_shape(args, AXIS_COL);
    job.first = job.last = true;
    return job;
}

/* Job number `index` of the whole launch. */
INLINE job_t batch_nth(const args_t *args, uint index)
{
    uint rows = args->params.blocks_m, cols = args->params.blocks_n;
    return batch_job(args, index / (rows * cols), order_block(index % (rows * cols), rows, cols));
}
