/* global=sweep for a listed batch. The stage keeps the sums from one job of a chain to the next. */

INLINE void global_run(args_t *args, local memory_t *memory)
{
    cursor_t cursor = batch_cursor(args);
    job_t job;
    while (batch_next(&job, args, &cursor)) {
        long k = 0;
        do
            sweep_slab(args, &job, k, memory);
        while (batch_advance(&job, &k, args, &cursor));
    }
}
