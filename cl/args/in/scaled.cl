/* As unscaled.cl, for slabs of f32, which take the scales of blocks along with the values. */

INLINE op(vector)
    op(scaled)(const args_t *args, const job_t *job, int row, long k, op(vector) vector)
{
    long length = op(scale_block)(args), block = k / length, left = (block + 1) * length - k;
    if (OP(K_MAJOR) && left >= OP(WIDTH) && k + OP(WIDTH) <= job->k_end) {
        float scale = op(scale)(args, job, row, block);
        UNROLL
        for (int i = 0; i < OP(WIDTH); i++)
            vector.at[i] *= scale;
        return vector;
    }
    /* The zeros past the end of k must not meet an infinite scale. */
#if ON_CPU
    ROLLED
#else
    UNROLL
#endif
    for (int i = 0; i < OP(WIDTH); i++) {
        if (k + (OP(K_MAJOR) ? i : 0) < job->k_end)
            vector.at[i] *= op(scale)(args, job, row + (OP(K_MAJOR) ? 0 : i), block);
        if (OP(K_MAJOR) && --left == 0) {
            block++;
            left = length;
        }
    }
    return vector;
}
