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

/* A layer is one split of k for one member of the batch. Each split has an output of its own. */
INLINE uint batch_layers(const args_t *args)
{
    return (uint)args->params.batch * args->params.splits;
}

INLINE job_t batch_job(const args_t *args, uint layer, uint2 block)
{
    const params_t *params = &args->params;
    uint split = layer % params->splits;
    job_t job;
    job.member = layer / params->splits;
    job.lhs_row = (long)block.x * params->block_m;
    job.rhs_row = (long)block.y * params->block_n;
    job.lhs_start = lhs_offset(args, job.member, job.lhs_row, 0);
    job.rhs_start = rhs_offset(args, job.member, job.rhs_row, 0);
    job.out_start =
        out_offset(args, job.member, job.lhs_row, job.rhs_row) + split * params->split_stride;
    job.lhs_rows = min(out_shape(args, AXIS_ROW) - job.lhs_row, (long)params->block_m);
    job.rhs_rows = min(out_shape(args, AXIS_COL) - job.rhs_row, (long)params->block_n);
    job.k_begin = split * params->split_depth;
    job.k_end = min(job.k_begin + params->split_depth, lhs_shape(args, AXIS_COL));
    job.first = job.last = true;
    return job;
}

/* Job number `index` of the whole launch. */
INLINE job_t batch_nth(const args_t *args, uint index)
{
    uint rows = args->params.blocks_m, cols = args->params.blocks_n;
    return batch_job(args, index / (rows * cols), order_block(index % (rows * cols), rows, cols));
}
