/* global=simple for a listed batch, where a chain of jobs makes one sum. */

INLINE void global_run(args_t *args, local memory_t *memory)
{
    team_t team = whole_team(memory);
    cursor_t cursor = batch_cursor(args);
    job_t job;
    while (batch_next(&job, args, &cursor)) {
        acc_t acc;
        stage_begin(&acc, args, &job);
        uint k = 0;
        ROLLED
        do {
            slab_load(memory->slabs, args, &job, k, team);
            copy_commit();
            slabs_await(0);
            stage_execute(&acc, memory->slabs, team);
            barrier(CLK_LOCAL_MEM_FENCE);
        } while (batch_advance(&job, &k, args, &cursor));
        stage_end(&acc, args, &job, team);
    }
}
