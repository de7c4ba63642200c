/* What the parallel leaves of a solve and of Cholesky share. Both go through a triangle by bands of
 * SIDE columns. Their time is that of a chain of dependent instructions, so the chain has no branch
 * and no division in it. */

enum { SIDE = LEAF_SIDE, BANDS = ORDER / SIDE };

/* A work-item's row and column in a square, such that neighbours are neighbours in the matrix. Each
 * four form a square too, since NVIDIA's local memory is twice as fast if pairs of them read alike.
 */
INLINE uint2 seat_for(const matrix_t *matrix)
{
    uint quad = get_local_id(0) / 4, within = get_local_id(0) % 4;
    uint2 seat = (uint2)(quad % (SIDE / 2) * 2 + within % 2, quad / (SIDE / 2) * 2 + within / 2);
    return abs(matrix->row_stride) <= abs(matrix->col_stride) ? seat : seat.yx;
}

/* A work-item's element in each square of a band of a lower triangle, from the square at `top`
 * down. The first `skipped` diagonals and all that is outside the triangle read as 0. Nothing is
 * conjugated. */
INLINE void load_band(element_t band[BANDS], global const real_t *data, const matrix_t *matrix,
                      int rows, int top, int skipped)
{
    uint2 seat = seat_for(matrix);
    long at = place(matrix, top + (int)seat.x, top + (int)seat.y);
    UNROLL
    for (int i = 0; i < BANDS; i++, at += SIDE * matrix->row_stride) {
        bool is_stored = (int)seat.x < rows - top - i * SIDE && (i || seat.x >= seat.y + skipped);
        band[i] = is_stored ? LOAD_AT(at, data) : (element_t)0;
    }
}

/* Divides by way of the divisor's rough inverse. One correction makes the quotient exact where it
 * can be, which decides whether a pivot is 0. */
INLINE element_t divided_by(element_t dividend, real_t divisor, real_t inverse)
{
    element_t rough = dividend * inverse;
    element_t lack = fma(-rough, (element_t)(isinf(divisor) ? 0 : divisor), dividend);
    return isfinite(rough) ? fma(lack, (element_t)inverse, rough) : rough;
}
