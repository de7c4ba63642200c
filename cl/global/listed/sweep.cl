/* global=sweep for a listed batch. The stage keeps the sums from one job of a chain to the next. */

/* A job's inputs may be anywhere, so the processor cannot foresee them. */
INLINE void job_prefetch(const args_t *args, const job_t *job)
{
    lhs_scout lhs = lhs_scout_of(args, job, 0);
    rhs_scout rhs = rhs_scout_of(args, job, 0);
    rhs_scout_on(&rhs, rhs_scout_length(&rhs));
    lhs_scout_on(&lhs, lhs_scout_length(&lhs));
}

INLINE void global_run(args_t *args, local memory_t *memory)
{
    cursor_t cursor = batch_cursor(args);
    job_t job;
    while (batch_next(&job, args, &cursor)) {
        uint k = 0;
        do {
            if (k == 0)
                job_prefetch(args, &job);
            sweep_slab(args, &job, k, memory);
        } while (batch_advance(&job, &k, args, &cursor));
    }
}
