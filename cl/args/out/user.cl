/* As unfused.cl, through the user's write function. */

#define OUT_CALLS_USER true

INLINE run_t out_finished(const args_t *args, const job_t *job, int row, int col, run_t value,
                          bool whole)
{
    union {
        run_t all;
        sum_t at[TILE_RUN];
    } run = {value};
    const origin_t *origin = &args->extras->origin;
    long first_row = origin->row + job->lhs_row, first_col = origin->col + job->rhs_row;
    EACH_ELEMENT
    for (int i = 0; i < TILE_RUN; i++) {
        clmm_element at =
            user_element(args, CLMM_TENSOR_D, job, first_row + row, first_col + col + i);
        if (whole || (row < job->lhs_rows && col + i < job->rhs_rows))
            run.at[i] =
                sum_of(clmm_write(JOIN(convert_, ELEMENT(STORAGE(SCALAR_FORMAT)))(run.at[i]), &at));
    }
    return run.all;
}
