/* A fragment's values, as numbers. This file and memory.cl are included once for each matrix of a
 * definition: FRAGMENT is the type, and fragment(name) adds that type's name as a prefix. */

typedef CLMM_STORAGE(FRAGMENT_FORMAT) fragment(element);
typedef mma(sum) fragment(number);

enum {
    fragment(rows) = FRAGMENT_MATRIX == CLMM_MATRIX_B ? MMA(K) : MMA(M),
    fragment(cols) = FRAGMENT_MATRIX == CLMM_MATRIX_A ? MMA(K) : MMA(N),
    fragment(packing) = FRAGMENT_MATRIX == CLMM_MATRIX_C ? 1 : MMA(PACKING),
    fragment(values) = fragment(per_lane) * fragment(packing)
};

CLMM_INLINE clmm_position fragment(position)(uint lane, int nth)
{
    return mma(position_of_nth)(FRAGMENT_MATRIX, lane, nth);
}

CLMM_INLINE fragment(number) fragment(get)(const FRAGMENT *from, int nth)
{
    fragment(element) stored = from->at[nth / fragment(packing)];
    if (fragment(packing) == 2)
        stored = (uchar)stored >> nth % 2 * 4 & 15;
    return CLMM_DECODE(FRAGMENT_FORMAT, stored);
}

CLMM_INLINE void fragment(set)(FRAGMENT *to, int nth, fragment(number) value)
{
    fragment(element) stored = CLMM_ENCODE(FRAGMENT_FORMAT, value);
    if (fragment(packing) == 2)
        stored = (uchar)stored << nth % 2 * 4 | ((uchar)to->at[nth / 2] & 0xF0 >> nth % 2 * 4);
    to->at[nth / fragment(packing)] = stored;
}

CLMM_INLINE void fragment(fill)(FRAGMENT *to, fragment(number) value)
{
    fragment(element) stored = CLMM_ENCODE(FRAGMENT_FORMAT, value);
    CLMM_UNROLL
    for (int nth = 0; nth < fragment(per_lane); nth++)
        to->at[nth] = fragment(packing) == 2 ? stored * 0x11 : stored;
}

/* Of lanes that hold the same values, one writes them. */
CLMM_INLINE bool fragment(lane_writes)(void)
{
    return FRAGMENT_MATRIX == CLMM_MATRIX_C || clmm_lane() < MMA(LANES) / MMA(COPIES);
}

/* Each bit of a lane's number moves its values down or along. This has a byte for each move. */
CLMM_INLINE ulong fragment(lane_places)(void)
{
    ulong places = 0;
    CLMM_UNROLL
    for (int bit = 0; bit < 6; bit++) {
        clmm_position move = fragment(position)((1 << bit) % MMA(LANES), 0);
        places = places << 8 | (move.row ? 128 + move.row : move.col);
    }
    return places;
}

/* Shows the whole matrix to every lane, row by row. */
CLMM_INLINE void fragment(share)(local fragment(number) * to, const FRAGMENT *from)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    CLMM_UNROLL
    for (int nth = 0; nth < fragment(values); nth++) {
        clmm_position at = fragment(position)(clmm_lane(), nth);
        if (fragment(lane_writes)())
            to[at.row * fragment(cols) + at.col] = fragment(get)(from, nth);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}
