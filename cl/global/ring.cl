/* A ring of SLABS slabs. While one is multiplied, copies into all the others are in flight. Every
 * step commits a group of copies, even an empty one, so that waiting can count them. */

INLINE void ring_refill(local slab_t *slab, const args_t *args, const job_t *job, long k,
                        team_t team)
{
    if (k < job->k_end || k == job->k_begin)
        slab_load(slab, args, job, k, team);
    copy_commit();
}

INLINE void global_run(const args_t *args, local memory_t *memory)
{
    team_t team = whole_team(memory);
    job_t job;
    for (uint turn = 0; batch_next(&job, args, turn); turn++) {
        ROLLED
        for (int slot = 0; slot < SLABS - 1; slot++)
            ring_refill(&memory->slabs[slot], args, &job, job.k_begin + slot * DEPTH, team);
        if (job.k_end - job.k_begin <= 512)
            output_prefetch(args, &job, team.id, WORK_ITEMS);
        acc_t acc;
        stage_begin(&acc, args, &job);
        uint current = 0, spent = SLABS - 1;
        long k = job.k_begin;
        ROLLED
        do {
            slabs_await(SLABS - 2);
            ring_refill(&memory->slabs[spent], args, &job, k + (SLABS - 1) * DEPTH, team);
            stage_execute(&acc, &memory->slabs[current], team);
            spent = current;
            current = current == SLABS - 1 ? 0 : current + 1;
        } while ((k += DEPTH) < job.k_end);
        barrier(CLK_LOCAL_MEM_FENCE);
        stage_end(&acc, args, &job, team);
    }
}
