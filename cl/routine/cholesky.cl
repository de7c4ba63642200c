/* Replaces the lower triangle of c, of up to ORDER rows, by its Cholesky factor. c is the block of
 * the whole matrix that begins at row `first`. At a pivot that is not positive, it stores that
 * pivot, sets info, and writes no more.
 *
 * The one work-group keeps the triangle in registers, as squares with an element for each
 * work-item. One work-item for each row factors a band. Then all of them update the later squares,
 * which move up and left by one. What lands above the diagonal or below the last row is never used.
 */

#define EACH_SQUARE(i, j, count)                       \
    UNROLL                                             \
    for (int i = 0; i < BANDS - 1 && i < (count); i++) \
        UNROLL                                         \
    for (int j = 0; j <= i; j++)

typedef VECTOR(REAL, 2) root_t; /* and its rough inverse */

typedef struct {
    panel_t panel;
    root_t roots[SIDE];
} memory_t;

/* A pivot that is not positive stands for its own root. */
INLINE root_t root_of_pivot(element_t element)
{
    real_t pivot = COMPONENT(element, 0), inverse = rsqrt(pivot), rough = pivot * inverse;
    real_t root = fma(fma(-rough, rough, pivot), inverse / 2, rough);
    return (root_t)(pivot > 0 && !isinf(pivot) ? root : pivot, inverse);
}

/* Returns the number of columns before the first bad pivot. Each column takes one barrier, because
 * the work-item of the next row finds the next root without help. */
INLINE int factor_band(local memory_t *memory, bool has_row)
{
    int id = get_local_id(0), sound = SIDE;
    element_t x[SIDE];
    UNROLL
    for (int j = 0; j < SIDE; j++)
        x[j] = memory->panel[j][id % ORDER];
    if (id == 0)
        memory->roots[0] = root_of_pivot(x[0]);
    UNROLL
    for (int j = 0; j < SIDE; j++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        root_t root = memory->roots[j];
        sound = min(sound, root.x > 0 ? (int)SIDE : j);
        if (has_row) {
            UNROLL
            for (int later = j; later < SIDE && j > 0; later++) {
                element_t mirrored = memory->panel[j - 1][later];
                element_t across = CONJUGATE(element_t, mirrored);
                x[later] = MINUS_PRODUCT(element_t, x[later], x[j - 1], across);
            }
            x[j] = divided_by(x[j], root.x, root.y);
            memory->panel[j][id] = id == j ? ELEMENT_OF(root.x, 0) : x[j];
        }
        if (j + 1 < SIDE && id == j + 1) {
            element_t across = CONJUGATE(element_t, x[j]);
            memory->roots[j + 1] = root_of_pivot(MINUS_PRODUCT(element_t, x[j + 1], x[j], across));
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return sound;
}

/* `count` is the number of later bands, and a constant. */
INLINE void update(element_t rest[BANDS][BANDS], local const memory_t *memory, uint2 seat,
                   int count)
{
#pragma unroll 2
    for (int k = 0; k < SIDE; k++) {
        EACH_SQUARE(i, j, count)
        {
            element_t down = memory->panel[k][(i + 1) * SIDE + seat.x];
            element_t mirrored = memory->panel[k][(j + 1) * SIDE + seat.y];
            element_t across = CONJUGATE(element_t, mirrored);
            rest[j][i - j] = MINUS_PRODUCT(element_t, rest[j][i - j], down, across);
        }
    }
}

ROUTINE_KERNEL
{
    local memory_t memory;
    int id = get_local_id(0), rows = own.rows, failure = own.first ? info[own.info] : 0;
    uint2 seat = seat_for(&own.c);
    element_t rest[BANDS][BANDS]; /* for each band, its squares from the diagonal down */
    UNROLL
    for (int j = 0; j < BANDS; j++)
        load_band(rest[j], c, &own.c, rows, j * SIDE, 0);
    ROLLED
    for (int top = 0; top < rows; top += SIDE) {
        UNROLL
        for (int i = 0; i < BANDS; i++)
            memory.panel[seat.y][i * SIDE + seat.x] = rest[0][i];
        EACH_SQUARE(i, j, BANDS)
        rest[j][i - j] = rest[j + 1][i - j];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        int sound = factor_band(&memory, top + id < rows), col = seat.y;
        int end = failure || col > sound ? 0 : min(rows - top, col < sound ? (int)ORDER : col + 1);
        long at = place(&own.c, top + (int)seat.x, top + col);
        UNROLL
        for (int i = 0; i < BANDS; i++, at += SIDE * own.c.row_stride) {
            int row = i * SIDE + seat.x;
            if (row >= col && row < end)
                STORE_AT(memory.panel[col][row], at, c);
        }
        if (!failure && sound < min(rows - top, (int)SIDE))
            failure = own.first + top + sound + 1;
        UNROLL
        for (int count = 1; count < BANDS; count++)
            if (count == (rows - top - 1) / SIDE)
                update(rest, &memory, seat, count);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == 0 && own.has_info)
        info[own.info] = failure;
}
