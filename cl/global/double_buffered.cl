/* Two slabs: one is filled while the other is multiplied, with one barrier a step. */

INLINE void global_run(const args_t *args, local memory_t *memory)
{
    team_t team = whole_team(memory);
    job_t job;
    for (uint turn = 0; batch_next(&job, args, turn); turn++) {
        acc_t acc;
        stage_begin(&acc, args, &job);
        slab_load(memory->slabs, args, &job, job.k_begin, team);
        copy_commit();
        slabs_await(0);
        uint current = 0;
        long k = job.k_begin;
        ROLLED
        do {
            /* After the last slab this loads zeros, which is cheaper than two more branches. */
            local slab_t *next = &memory->slabs[current ^ 1];
            loaders_t loaders;
            slab_start(next, &loaders, args, &job, k + DEPTH, team);
            copy_commit();
            stage_execute(&acc, &memory->slabs[current], team);
            slab_finish(next, &loaders, team);
            slabs_await(0);
            current ^= 1;
        } while ((k += DEPTH) < job.k_end);
        stage_end(&acc, args, &job, team);
    }
}
