/* As unscaled.cl, with the scales that hold for all of k. The two meet first, because one often
 * makes up for the other's size. */

#define OUT_READS_SCALES true

INLINE run_t out_scaled(const args_t *args, const job_t *job, int row, int col, run_t sums,
                        bool whole)
{
    run_reals run = {sums};
    UNROLL
    for (int i = 0; i < RUN_REALS; i++) {
        float scale = 1;
#if LHS_SUMS_SCALED
        scale *= lhs_scale(args, job, row, 0);
#endif
#if RHS_SUMS_SCALED
        scale *= rhs_scale(args, job, col + i, 0);
#endif
        run.at[i] *= scale;
    }
    return TIMES(run_t, run.all, args->alpha);
}
