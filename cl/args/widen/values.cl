/* Widens codes value by value, on any device and to any float. */

INLINE op(vector) op(widen)(const op(codes) * codes, int piece)
{
    op(vector) wide;
    UNROLL
    for (int i = 0; i < op(piece); i++) {
        int bit = (piece * op(piece) + i) * OP(CODE_BITS);
        STORAGE(OP(FORMAT)) code = codes->words[bit / 32] >> bit % 32 & ((1 << OP(CODE_BITS)) - 1);
        wide.at[i] = ENCODE(STAGE_FORMAT, (float)DECODE(OP(FORMAT), code));
    }
    return wide;
}
