/* One slab: load it, then multiply it. */

INLINE void global_run(const args_t *args, local memory_t *memory)
{
    team_t team = whole_team(memory);
    job_t job;
    for (uint turn = 0; batch_next(&job, args, turn); turn++) {
        acc_t acc;
        stage_begin(&acc, args, &job);
        long k = job.k_begin;
        do {
            slab_load(memory->slabs, args, &job, k, team);
            copy_commit();
            slabs_await(0);
            stage_execute(&acc, memory->slabs, team);
            barrier(CLK_LOCAL_MEM_FENCE);
        } while ((k += DEPTH) < job.k_end);
        stage_end(&acc, args, &job, team);
    }
}
