/* The job of each block of the launch, in order. */

PROBE
{
    args_t args = PROBE_ARGUMENTS;
    uint blocks = params.blocks_m * params.blocks_n;
    for (uint index = 0; get_local_id(0) == 0 && index < blocks * params.batch; index++) {
        uint2 block = order_block(index % blocks, params.blocks_m, params.blocks_n);
        job_t job = batch_nth(&args, index);
        NOTE(block.x);
        NOTE(block.y);
        NOTE(job.lhs_start);
        NOTE(job.rhs_start);
        NOTE(job.out_start);
        NOTE(job.lhs_rows);
        NOTE(job.rhs_rows);
        NOTE(job.k_begin);
        NOTE(job.k_end);
    }
}
