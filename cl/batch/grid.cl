/* Shared by the batch variants whose blocks form a grid, with a single job for each block. */

typedef uint batch_t; /* the work-group's turns so far */
typedef long depth_t;

#define BATCH_SCATTERS false

INLINE batch_t batch_begin(const args_t *args)
{
    return 0;
}

INLINE bool batch_advance(job_t *job, depth_t *k, const args_t *args, batch_t *batch)
{
    return (*k += DEPTH) < job->k_end;
}

/* A layer is one split of k for one member of the batch. Under split-K, each split has an output of
 * its own. */
INLINE uint batch_layers(const args_t *args)
{
    return (uint)GATE_MEMBERS(args) * args->params.splits;
}

INLINE job_t batch_job(const args_t *args, uint layer, uint2 block)
{
    const params_t *params = &args->params;
    job_t job;
    job.member = JOINS ? layer : divided(layer, params->by_splits);
    uint split = JOINS ? 0 : layer - job.member * params->splits;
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

INLINE uint blocks_in_row(const params_t *params, uint row)
{
    /* Only a serial kernel's blocks vary, and a constant is far quicker to divide by. */
    return triangle_blocks(params->triangle, row * params->block_m, params->block_m,
                           WORK_ITEMS == 1 ? params->block_n : RHS_ROWS, params->blocks_n);
}

/* A triangle's layer has only the blocks that touch it. In each band, the columns that all its rows
 * have come first, one after another. The rest follows row by row. */
INLINE uint2 triangle_block(uint index, const params_t *params)
{
    uint row = 0, before = 0;
    UNROLL
    for (int band = 0; band < TRIANGLE_BANDS - 1; band++) {
        bool is_past = index >= params->bands.ends[band];
        row = is_past ? (band + 1) * params->bands.height : row;
        before = is_past ? params->bands.ends[band] : before;
    }
    int rows = min(params->bands.height, params->blocks_m - (int)row);
    uint col = index - before;
    if (rows <= 0) /* a rehearsal has no bands */
        return 0;
    uint common = blocks_in_row(params, params->triangle.side > 0 ? row : row + rows - 1);
    if (col < rows * common) {
        row += col % rows;
        col /= rows;
    } else {
        col -= (rows - 1) * common;
        ROLLED
        for (uint count; col >= (count = blocks_in_row(params, row)); row++)
            col -= count - common;
    }
    return (uint2)(row, params->triangle.side > 0 ? col : params->blocks_n - 1 - col);
}

/* Job number `index` of the whole launch. */
INLINE job_t batch_nth(const args_t *args, uint index)
{
    const params_t *params = &args->params;
    uint layer = divided(index, params->by_blocks), nth = index - layer * params->by_blocks.value;
    return batch_job(args, layer,
                     TRIANGLE ? triangle_block(nth, params) : order_block(nth, params->grid));
}

/* Whether a gate has the launch pass over the job. */
INLINE bool batch_skips(const args_t *args, const job_t *job)
{
    return !GATE_OPENS(args, job->member, job->lhs_row, job->rhs_row);
}
