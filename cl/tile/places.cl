/* Where in a slab the values of a matrix instruction are, for the tiles that use one. */

/* The slab's row and k of a lane's nth value of A or B. */
INLINE uint2 fragment_place(int matrix, uint lane, int nth)
{
    clmm_position at = mma_position_of_nth(matrix, lane, nth);
    return matrix == CLMM_MATRIX_A ? (uint2)(at.row, at.col) : (uint2)(at.col, at.row);
}

INLINE slab_pointer fragment_at(int matrix, slab_pointer slab, uint2 place, uint2 more)
{
    return matrix == CLMM_MATRIX_A ? lhs_at(slab, place.x, place.y, more.x, more.y)
                                   : rhs_at(slab, place.x, place.y, more.x, more.y);
}

/* The address of a lane's value. A layout is the sum of a lane's part and a value's part, and the
 * latter is a constant that the caller has added to `more`.
 *
 * Four lanes that read k = 0, 1, 2, 3 of a swizzled slab meet in its banks. With SPREADS_K they
 * read 0, 5, 10 and 15 instead, which are apart for every element size and either direction. */
INLINE slab_pointer fragment_value(int matrix, slab_pointer slab, uint row, uint2 more, uint lane)
{
    uint2 place = fragment_place(matrix, lane, 0) + (uint2)(row, 0);
    if (SPREADS_K) {
        place.y = (place.y + more.y % 16) ^ place.y * 4;
        more.y -= more.y % 16;
    }
    return fragment_at(matrix, slab, place, more);
}
