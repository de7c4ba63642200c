/* An input that is a plain strided tensor. OP(DENSE) says that its major axis has stride 1. */

typedef OP(INPUT_BITS) op(input_bits) MEMORY_ALIGNED(OP(INPUT_BITS), input_real);

typedef union {
    OP(INPUT_BITS) bits;
    input_real at[OP(WIDTH) * COMPONENTS];
} op(input_vector);

typedef union {
    OP(STAGE_BITS) bits;
    stage_real at[OP(WIDTH) * COMPONENTS];
} op(vector);

INLINE global const input_t *op(window)(const args_t *args, const job_t *job, int row, long k)
{
    long row_stride = OP(DENSE) && !OP(K_MAJOR) ? 1 : op(stride)(args, AXIS_ROW);
    long k_stride = OP(DENSE) && OP(K_MAJOR) ? 1 : op(stride)(args, AXIS_COL);
    return args->op(data) + job->op(start) + row * row_stride + k * k_stride;
}

/* For a vector that starts `left` rows and values of k before the job's end. */
INLINE int op(inside_of)(int2 left)
{
    int along = OP(K_MAJOR) ? left.y : left.x, across = OP(K_MAJOR) ? left.x : left.y;
    return across > 0 ? clamp(along, 0, OP(WIDTH)) : 0;
}

INLINE int op(inside)(const job_t *job, int row, long k)
{
    return op(inside_of)((int2)(job->op(rows) - row, (int)clamp(job->k_end - k, 0L, 16L)));
}

INLINE op(vector) op(decode)(op(input_vector) input)
{
    op(vector) decoded;
#if DECODES && CONVERTS_VECTORS(INPUT_FORMAT, OP(WIDTH))
    typedef VECTOR(STORAGE(INPUT_FORMAT), OP(WIDTH)) stored_t;
    stored_t stored = JOIN(as_, VECTOR(STORAGE(INPUT_FORMAT), OP(WIDTH)))(input.bits);
    decoded.bits = JOIN(as_, OP(STAGE_BITS))(DECODE_VECTOR(INPUT_FORMAT, OP(WIDTH), stored));
#elif DECODES
    UNROLL
    for (int i = 0; i < OP(WIDTH) * COMPONENTS; i++)
        decoded.at[i] = ENCODE(STAGE_FORMAT, DECODE(INPUT_FORMAT, input.at[i]));
#else
    decoded.bits = input.bits;
#endif
    return decoded;
}

INLINE op(vector) op(read)(const args_t *args, const job_t *job, int row, long k, bool whole)
{
    global const input_t *from = op(window)(args, job, row, k);
    int inside = whole ? OP(WIDTH) : op(inside)(job, row, k);
    op(input_vector) input;
    if (inside == OP(WIDTH)) {
        input.bits = *(global const op(input_bits) *)from;
    } else {
        UNROLL
        for (int i = 0; i < OP(WIDTH) * COMPONENTS; i++)
            input.at[i] = i / COMPONENTS < inside ? ((global const input_real *)from)[i] : 0;
    }
    return op(decode)(input);
}
