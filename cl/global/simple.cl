/* One slab: load it, then multiply it. */

INLINE void global_run(args_t *args, local memory_t *memory)
{
    team_t team = whole_team(memory);
    batch_t batch = batch_begin(args);
    job_t job;
    while (batch_next(&job, args, &batch)) {
        acc_t acc;
        stage_begin(&acc, args, &job);
        depth_t k = job.k_begin;
        do {
            slab_load(memory->slabs, args, &job, k, team);
            copy_commit();
            slabs_await(0);
            stage_execute(&acc, memory->slabs, team);
            barrier(CLK_LOCAL_MEM_FENCE);
        } while (batch_advance(&job, &k, args, &batch));
        stage_end(&acc, args, &job, team);
    }
}
