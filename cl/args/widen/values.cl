/* Widens codes value by value, on any device and to any float. The values stay in words, because
 * Intel's compiler would keep an array of narrower ones in memory. */

INLINE op(vector) op(widen)(const op(codes) * codes, int piece)
{
    enum { BITS = 8 * sizeof(stage_real), IN_WORD = 32 / BITS };
    union {
        uint words[CEIL_DIV(op(piece), IN_WORD)];
        OP(STAGE_BITS) bits;
    } packed = {0};
    UNROLL
    for (int i = 0; i < op(piece); i++) {
        int bit = (piece * op(piece) + i) * OP(CODE_BITS);
        STORAGE(OP(FORMAT)) code = codes->words[bit / 32] >> bit % 32 & ((1 << OP(CODE_BITS)) - 1);
        float number = DECODE(OP(FORMAT), code);
        uint value = BITS == 32 ? as_uint(number) : (uint)ENCODE(STAGE_FORMAT, number);
        packed.words[i / IN_WORD] |= value << i % IN_WORD * BITS;
    }
    op(vector) wide = {packed.bits};
    return wide;
}
