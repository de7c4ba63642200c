/* c = alpha a + beta b, element by element, where a factor of 0 does not read. A structured input
 * stands for its whole matrix. With an info that is not 0, c stays as it is.
 *
 * A work-group sums one square in local memory, so that it reads and writes neighbours whichever
 * way each matrix runs. */

enum { EDGE = COMBINE_EDGE };
typedef element_t square_t[EDGE][EDGE + 1];

INLINE element_t expanded(global const real_t *data, const matrix_t *matrix, long row, long col)
{
    int depth = matrix->structure ? triangle_depth(matrix->triangle, row, col) : 1;
    if (matrix->structure < IS_SYMMETRIC && depth < (matrix->structure == IS_UNIT_TRIANGULAR))
        return ELEMENT_OF(depth == 0, 0);
    element_t value = load(data, matrix, depth < 0 ? col : row, depth < 0 ? row : col);
    if (matrix->structure != IS_HERMITIAN || depth > 0)
        return value;
    return depth < 0 ? CONJUGATE(element_t, value) : ELEMENT_OF(COMPONENT(value, 0), 0);
}

/* A work-item has so many lines of a full square, a fixed step apart. */
enum { LINES = WORK_ITEMS > 1 ? EDGE *EDGE / WORK_ITEMS : 1, LINE_STEP = EDGE / LINES };

INLINE bool is_full(uint2 extent)
{
    return WORK_ITEMS > 1 && extent.x == EDGE && extent.y == EDGE;
}

INLINE void add_element(local square_t *square, uint2 at, element_t value, element_t factor,
                        bool adds)
{
    value = TIMES(element_t, value, factor);
    (*square)[at.x][at.y] = adds ? (*square)[at.x][at.y] + value : value;
}

/* A full square off the diagonal is a plain matrix, and all its reads are in flight together. */
INLINE void add_plain(local square_t *square, global const real_t *data, matrix_t matrix,
                      element_t factor, bool adds, long2 corner, bool is_mirrored)
{
    if (is_mirrored) {
        long row_stride = matrix.row_stride;
        matrix.row_stride = matrix.col_stride;
        matrix.col_stride = row_stride;
        matrix.conjugate ^= matrix.structure == IS_HERMITIAN;
    }
    bool runs_down = matrix.row_stride < matrix.col_stride;
    uint2 at = place_in_square(get_local_id(0), runs_down);
    long from = place(&matrix, corner.x + at.x, corner.y + at.y);
    element_t values[LINES];
    UNROLL
    for (int i = 0; i < LINES; i++)
        values[i] = LOAD_AT(from + i * LINE_STEP * max(matrix.row_stride, matrix.col_stride), data);
    UNROLL
    for (int i = 0; i < LINES; i++)
        add_element(square, place_in_square(get_local_id(0) + i * WORK_ITEMS, runs_down),
                    matrix.conjugate ? CONJUGATE(element_t, values[i]) : values[i], factor, adds);
}

INLINE void add_input(local square_t *square, global const real_t *data, const matrix_t *matrix,
                      element_t factor, bool adds, long2 corner, uint2 extent)
{
    int depth = matrix->structure ? triangle_depth(matrix->triangle, corner.x, corner.y) : EDGE;
    bool is_plain = depth >= EDGE || (depth <= -EDGE && matrix->structure >= IS_SYMMETRIC);
    if (is_plain && is_full(extent) && !IS_ZERO(factor)) {
        add_plain(square, data, *matrix, factor, adds, corner, depth < 0);
        return;
    }
    bool runs_down = (matrix->row_stride < matrix->col_stride) != (depth < 0);
#pragma unroll 4
    for (uint nth = get_local_id(0); nth < (IS_ZERO(factor) ? 0 : EDGE * EDGE); nth += WORK_ITEMS) {
        uint2 at = place_in_square(nth, runs_down);
        if (at.x < extent.x && at.y < extent.y)
            add_element(square, at, expanded(data, matrix, corner.x + at.x, corner.y + at.y),
                        factor, adds);
    }
}

INLINE void write_square(global real_t *c, const matrix_t *matrix, local const square_t *square,
                         bool is_zero, long2 corner, uint2 extent)
{
    bool runs_down = matrix->row_stride < matrix->col_stride;
    uint2 first = place_in_square(get_local_id(0), runs_down);
    long to = place(matrix, corner.x + first.x, corner.y + first.y);
#pragma unroll 4
    for (uint nth = 0; nth < EDGE * EDGE; nth += WORK_ITEMS) {
        uint2 away = place_in_square(nth, runs_down), at = first + away;
        if (at.x < extent.x && at.y < extent.y)
            STORE_AT(is_zero ? (element_t)0 : (*square)[at.x][at.y],
                     to + away.x * matrix->row_stride + away.y * matrix->col_stride, c);
    }
}

INLINE bool runs_along_rows(const matrix_t *matrix, element_t factor)
{
    return IS_ZERO(factor) || (!matrix->structure && !matrix->conjugate && matrix->col_stride == 1);
}

INLINE pack_t scaled_pack(global const real_t *data, const matrix_t *matrix, element_t factor,
                          long row, long col)
{
    pack_t pack = LOAD_PACK(data, place(matrix, row, col));
    return TIMES(pack_t, pack, factor);
}

/* A single work-item needs no square where all the matrices run along their rows. This takes the
 * columns that fill whole packs, and returns their number. */
INLINE long combine_packs(global const real_t *a, global const real_t *b, global real_t *c,
                          const leaf_t *own, element_t alpha, element_t beta)
{
    if (WORK_ITEMS > 1 || IS_ZERO(alpha) || !runs_along_rows(&own->a, alpha) ||
        !runs_along_rows(&own->b, beta) || own->c.col_stride != 1)
        return 0;
    long cols = own->cols / PACK_LENGTH * PACK_LENGTH,
         each = CEIL_DIV(own->rows, (long)get_num_groups(0));
    for (long row = get_group_id(0) * each;
         row < min(own->rows, (long)(get_group_id(0) + 1) * each); row++)
        for (long col = 0; col < cols; col += PACK_LENGTH) {
            pack_t sum = scaled_pack(a, &own->a, alpha, row, col);
            if (!IS_ZERO(beta))
                sum += scaled_pack(b, &own->b, beta, row, col);
            STORE_PACK(c, place(&own->c, row, col), sum);
        }
    return cols;
}

ROUTINE_KERNEL
{
    local square_t square;
    element_t alpha = SCALAR(0), beta = SCALAR(1);
    bool is_barred = own.has_info && info[own.info] != 0;
    long done = is_barred ? 0 : combine_packs(a, b, c, &own, alpha, beta);
    long across = CEIL_DIV(own.cols - done, EDGE);
    EACH_TILE(tile, is_barred ? 0 : across * CEIL_DIV(own.rows, EDGE))
    {
        long2 corner = (long2)(tile / across * EDGE, done + tile % across * EDGE);
        uint2 extent =
            (uint2)(min(own.rows - corner.x, (long)EDGE), min(own.cols - corner.y, (long)EDGE));
        add_input(&square, a, &own.a, alpha, false, corner, extent);
        barrier(CLK_LOCAL_MEM_FENCE);
        add_input(&square, b, &own.b, beta, !IS_ZERO(alpha), corner, extent);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        write_square(c, &own.c, &square, IS_ZERO(alpha) && IS_ZERO(beta), corner, extent);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
