/* As unfused.cl, through the user's read function. Its result is rounded to OP(USER_FORMAT) even
 * where the slab is wider, so that the choice of a tile does not show. */

INLINE scalar_t op(through_user)(const args_t *args, const job_t *job, long row, long k,
                                 scalar_t value)
{
    const origin_t *origin = &args->extras->origin;
    int tensor = OP(INDEX) == USER_TRANSPOSED ? CLMM_TENSOR_A : CLMM_TENSOR_B;
    clmm_element at = OP(INDEX) ? user_element(args, tensor, job, k, origin->col + row)
                                : user_element(args, tensor, job, origin->row + row, k);
    return OP(USER_FUNCTION)(value, &at);
}

INLINE op(vector) op(finished)(const args_t *args, const job_t *job, int row, long k,
                               op(vector) vector, bool whole)
{
    vector = op(scaled)(args, job, row, k, vector);
    int inside = whole ? OP(WIDTH) : op(inside)(job, row, k);
    long first_row = job->op(row) + row;
    EACH_ELEMENT
    for (int i = 0; i < OP(WIDTH); i++) {
        if (i >= inside)
            continue;
        scalar_reals value;
        UNROLL
        for (int part = 0; part < COMPONENTS; part++)
            value.at[part] = DECODE(STAGE_FORMAT, vector.at[i * COMPONENTS + part]);
        value.all = op(through_user)(args, job, first_row + (OP(K_MAJOR) ? 0 : i),
                                     k + (OP(K_MAJOR) ? i : 0), value.all);
        UNROLL
        for (int part = 0; part < COMPONENTS; part++) {
            STORAGE(OP(USER_FORMAT)) rounded = ENCODE(OP(USER_FORMAT), value.at[part]);
            vector.at[i * COMPONENTS + part] =
                sizeof(rounded) == sizeof(stage_real) ? rounded : DECODE(OP(USER_FORMAT), rounded);
        }
    }
    return vector;
}
