/* As solve.cl, for a CPU core, which is one work-item. It takes a pack of columns at a time, and
 * keeps the sums of a few rows in registers. */

enum { TOGETHER = 4 };

INLINE void substitute(local pack_t *x, local const element_t (*lower)[ORDER], int rows,
                       element_t alpha, bool is_unit)
{
    for (int top = 0; top < rows; top += TOGETHER) {
        pack_t sums[TOGETHER];
        UNROLL
        for (int i = 0; i < TOGETHER; i++) {
            pack_t given = x[top + i];
            sums[i] = TIMES(pack_t, given, alpha);
        }
        ROLLED
        for (int j = 0; j < top; j++) {
            pack_t solved = x[j];
            UNROLL
            for (int i = 0; i < TOGETHER; i++)
                sums[i] = MINUS_PRODUCT(pack_t, sums[i], solved, lower[top + i][j]);
        }
        UNROLL
        for (int j = 0; j < TOGETHER; j++) {
            if (!is_unit)
                sums[j] = QUOTIENT(pack_t, sums[j], lower[top + j][top + j]);
            x[top + j] = sums[j];
            UNROLL
            for (int i = j + 1; i < TOGETHER; i++)
                sums[i] = MINUS_PRODUCT(pack_t, sums[i], sums[j], lower[top + i][top + j]);
        }
    }
}

/* An element of a lower triangle of order `rows`, which goes on as the identity. */
INLINE element_t load_lower(global const real_t *data, const matrix_t *matrix, int rows, int row,
                            int col)
{
    bool is_stored = row < rows && col < row + (matrix->structure != IS_UNIT_TRIANGULAR);
    return is_stored ? load(data, matrix, row, col) : ELEMENT_OF(row == col, 0);
}

ROUTINE_KERNEL
{
    local element_t lower[ORDER][ORDER];
    local pack_t x[ORDER];
    local element_t *elements = (local element_t *)x;
    int rows = own.rows, padded = CEIL_DIV(rows, TOGETHER) * TOGETHER;
    for (int i = 0; i < padded; i++) {
        x[i] = 0;
        for (int j = 0; j <= i; j++)
            lower[i][j] = load_lower(a, &own.a, rows, i, j);
    }
    long each = CEIL_DIV(own.cols, (long)get_num_groups(0) * PACK_LENGTH) * PACK_LENGTH;
    long end = min(own.cols, (long)(get_group_id(0) + 1) * each);
    for (long left = get_group_id(0) * each; left < end; left += PACK_LENGTH) {
        int cols = min(end - left, (long)PACK_LENGTH);
        bool is_dense = own.c.col_stride == 1 && cols == PACK_LENGTH;
        for (int i = 0; i < rows; i++) {
            if (is_dense)
                x[i] = LOAD_PACK(c, place(&own.c, i, left));
            for (int col = 0; !is_dense && col < cols; col++)
                elements[i * PACK_LENGTH + col] = LOAD_AT(place(&own.c, i, left + col), c);
        }
        substitute(x, lower, padded, SCALAR(0), own.a.structure == IS_UNIT_TRIANGULAR);
        for (int i = 0; i < rows; i++) {
            if (is_dense)
                STORE_PACK(c, place(&own.c, i, left), x[i]);
            for (int col = 0; !is_dense && col < cols; col++)
                store(c, &own.c, i, left + col, elements[i * PACK_LENGTH + col]);
        }
    }
}
