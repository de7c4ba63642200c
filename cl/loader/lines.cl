/* As exact.cl, for a CPU's one work-item. It copies line by line, in vectors of any alignment, and
 * a line's last vector overlaps the one before. */

typedef OP(STAGE_BITS) op(loose_bits) ALIGNED(sizeof(stage_real));

/* Stray subnormals in the unused rows would be slow. */
INLINE void op(pad)(slab_pointer slabs, uint id)
{
    ROLLED
    for (uint line = 0; OP(EXACT_ROWS) < OP(ROWS) && line < OP(COPIES) * EXACT_K; line++) {
        UNROLL
        for (int row = OP(EXACT_ROWS); row < OP(ROWS); row++)
            slabs[line / EXACT_K * op(slab_length) + op(slot)(row, line % EXACT_K)] = 0;
    }
}

INLINE void op(copy_line)(slab_pointer slab, const args_t *args, const job_t *job, uint line)
{
    enum { LENGTH = OP(K_MAJOR) ? EXACT_K : OP(EXACT_ROWS) };
    job_t from = op(moved)(args, job, OP(K_MAJOR) ? line : 0, OP(K_MAJOR) ? 0 : line);
    slab += OP(K_MAJOR) ? op(slot)(line, 0) : op(slot)(0, line);
    /* PoCL takes a minute to compile many conversions of single values. */
    enum { COPIES_OF_CODE = OP(WIDTH) == 1 && sizeof(input_t) < 4 ? 1 : 16 };
#pragma unroll COPIES_OF_CODE
    for (int first = 0; first < LENGTH; first += OP(WIDTH)) {
        int along = LESSER(first, LENGTH - OP(WIDTH));
        uint2 place = OP(K_MAJOR) ? (uint2)(0, along) : (uint2)(along, 0);
        *(local op(loose_bits) *)(slab + op(slot)(place.x, place.y)) =
            op(read)(args, &from, place.x, place.y, true).bits;
    }
}

INLINE void op(copy_bundle)(slab_pointer slabs, const args_t *args, const job_t *job, int members,
                            uint id)
{
    job_t from = *job;
    ROLLED
    for (int member = 0; member < min(members, OP(COPIES)); member++) {
        enum { LINES_AT_ONCE = sizeof(input_t) < 4 ? 1 : 4 };
#pragma unroll LINES_AT_ONCE
        for (uint line = 0; line < (OP(K_MAJOR) ? OP(EXACT_ROWS) : EXACT_K); line++)
            op(copy_line)(slabs + member * op(slab_length), args, &from, line);
        from.op(start) = op(offset)(args, job->member + member + 1L, 0, 0);
    }
}
