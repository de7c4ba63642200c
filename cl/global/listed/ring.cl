/* global=ring and double_buffered for a listed batch. The loaders run ahead through the chain's
 * jobs, so that the ring does not drain between them. */

INLINE void global_run(args_t *args, local memory_t *memory)
{
    team_t team = whole_team(memory);
    cursor_t cursor = batch_cursor(args);
    job_t job;
    while (batch_next(&job, args, &cursor)) {
        acc_t acc;
        stage_begin(&acc, args, &job);
        uint k = 0;
        bool loads = true;
        int waiting = 0; /* slabs that are begun and not yet multiplied */
        ROLLED
        for (int slot = 0; slot < SLABS - 1; slot++) {
            if (loads) {
                slab_load(&memory->slabs[slot], args, &job, k, team);
                loads = batch_advance(&job, &k, args, &cursor);
                waiting++;
            }
            copy_commit();
        }
        output_prefetch(args, &job, team.id, WORK_ITEMS);
        uint current = 0, spent = SLABS - 1;
        ROLLED
        do {
            loaders_t loaders = {0};
            slabs_await(SLABS - 2);
            if (loads)
                slab_start(&memory->slabs[spent], &loaders, args, &job, k, team);
            copy_commit();
            stage_execute(&acc, &memory->slabs[current], team);
            waiting -= !loads;
            if (loads) {
                slab_finish(&memory->slabs[spent], &loaders, team);
                loads = batch_advance(&job, &k, args, &cursor);
            }
            spent = current;
            current = current == SLABS - 1 ? 0 : current + 1;
        } while (waiting > 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        stage_end(&acc, args, &job, team);
    }
}
