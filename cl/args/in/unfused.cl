/* What a loader stores for the vector that it has read at (row, k). `whole` says that all of it is
 * inside the job. */

INLINE op(vector) op(finished)(const args_t *args, const job_t *job, int row, long k,
                               op(vector) vector, bool whole)
{
    return op(scaled)(args, job, row, k, vector);
}
