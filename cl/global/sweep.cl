/* For a CPU core: each slab of a block in turn, by way of strips.cl. */

INLINE void job_prefetch(const args_t *args, const job_t *job)
{
    lhs_scout lhs = lhs_scout_of(args, job, job->k_begin);
    rhs_scout rhs = rhs_scout_of(args, job, job->k_begin);
    rhs_scout_on(&rhs, rhs_scout_length(&rhs));
    lhs_scout_on(&lhs, lhs_scout_length(&lhs));
}

INLINE void global_run(args_t *args, local memory_t *memory)
{
    batch_t batch = batch_begin(args);
    job_t job;
    while (batch_next(&job, args, &batch)) {
        /* An empty range of k still takes one pass, which scales the output. */
        depth_t k = job.k_begin;
        do {
            if (BATCH_SCATTERS && k == job.k_begin)
                job_prefetch(args, &job);
            sweep_slab(args, &job, k, memory);
        } while (batch_advance(&job, &k, args, &batch));
    }
}
