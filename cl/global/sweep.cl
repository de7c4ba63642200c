/* For a CPU core: each slab of a job in turn, by way of strips.cl. */

INLINE void global_run(const args_t *args, local memory_t *memory)
{
    job_t job;
    for (uint turn = 0; batch_next(&job, args, turn); turn++) {
        /* An empty range of k still takes one pass, which scales the output. */
        long k = job.k_begin;
        do
            sweep_slab(args, &job, k, memory);
        while ((k += DEPTH) < job.k_end);
    }
}
