/* Widens a CPU's whole vector of codes to f32. */

INLINE op(vector) op(widen)(const op(codes) * codes, int piece)
{
#if OP(CODE_BITS) == 8
    typedef VECTOR(STORAGE(OP(FORMAT)), OP(WIDTH)) bytes_t;
    bytes_t bytes = JOIN(as_, VECTOR(STORAGE(OP(FORMAT)), OP(WIDTH)))(codes->bits);
    VECTOR(float, OP(WIDTH))
    values = JOIN(convert_, VECTOR(float, OP(WIDTH)))(DECODE_VECTOR(OP(FORMAT), OP(WIDTH), bytes));
    op(vector) wide = {JOIN(as_, OP(STAGE_BITS))(values)};
#else
    /* e2m1's sizes are 0, 0.5, and from 1 on have one bit of fraction. */
    op(vector) wide;
    UNROLL
    for (int i = 0; i < OP(WIDTH); i++)
        wide.words[i] = codes->words[i / 8] >> i % 8 * 4;
    OP(STAGE_BITS) size = wide.bits & 7, half_or_zero = -size & 0x3F000000;
    wide.bits = (size < 2 ? half_or_zero : (size << 22) + 0x3F000000) | (wide.bits & 8) << 28;
#endif
    return wide;
}
