/* How the accelerated tile fills its fragments from a slab. A variant defines
 *   FRAGMENT_LOAD(fragment, matrix, SIDE, slab, row, more, team)
 * where SIDE is LHS or RHS, and `more` holds the constant rows and k.
 *
 * This file has what the variants share. */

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

#define IMAGINARY (COMPONENTS - 1)
