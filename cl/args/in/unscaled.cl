/* A loader's hook: what becomes of the vector that it has read at (row, k). */

INLINE op(vector)
    op(scaled)(const args_t *args, const job_t *job, int row, long k, op(vector) vector)
{
    return vector;
}
