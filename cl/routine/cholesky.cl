/* Replaces c, of up to ORDER columns, by its Cholesky factor from the diagonal down. c is the block
 * of the whole matrix that begins at row `first`. At a pivot that is not positive, it stores that
 * pivot, sets info, and writes no more.
 *
 * Every work-group factors the triangle, and with it BELOW of the rows under that, which spares
 * them a launch of their own. It keeps both in registers, as squares with an element for each
 * work-item. One work-item for each row factors a band. Then all of them update the later squares,
 * which move left by one. What lands above the diagonal or outside the matrix is never used. */

enum { BELOW = CHOLESKY_SHARE(ORDER, HAS_PTX), SQUARES_BELOW = BELOW / SIDE };

typedef VECTOR(REAL, 2) root_t; /* and its rough inverse */

typedef struct {
    element_t panel[SIDE][ORDER + BELOW + 2] ALIGNED(16); /* the band's columns */
    root_t roots[SIDE];
    int is_last;
} memory_t;

/* For each band, its squares from the diagonal down, and those below the triangle. */
typedef struct {
    element_t triangle[BANDS][BANDS], below[BANDS][SQUARES_BELOW];
} squares_t;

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
        x[j] = memory->panel[j][min(id, ORDER + BELOW - 1)];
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
        /* Inside the test of the id, NVIDIA's compiler would index x by that, in memory. */
        if (j + 1 < SIDE && id < 2 * SIDE) {
            element_t across = CONJUGATE(element_t, x[j]);
            element_t pivot = MINUS_PRODUCT(element_t, x[j + 1], x[j], across);
            root_t next = root_of_pivot(id == j + 1 ? pivot : ELEMENT_OF(1, 0));
            if (id == j + 1)
                memory->roots[j + 1] = next;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return sound;
}

/* `count` is the number of later bands, and a constant. */
INLINE void update(squares_t *rest, local const memory_t *memory, uint2 seat, int count)
{
#if HAS_PTX
#pragma unroll 2
#else
    ROLLED
#endif
    for (int k = 0; k < SIDE; k++) {
        local const element_t *column = memory->panel[k];
        UNROLL
        for (int j = 0; j < BANDS - 1; j++) {
            if (j >= count)
                continue;
            element_t mirrored = column[(j + 1) * SIDE + seat.y];
            element_t across = CONJUGATE(element_t, mirrored);
            UNROLL
            for (int i = 0; i < BANDS - 1; i++) {
                if (i + j >= count)
                    continue;
                element_t down = column[(i + j + 1) * SIDE + seat.x];
                rest->triangle[j][i] = MINUS_PRODUCT(element_t, rest->triangle[j][i], down, across);
            }
            UNROLL
            for (int i = 0; i < SQUARES_BELOW; i++) {
                element_t down = column[ORDER + i * SIDE + seat.x];
                rest->below[j][i] = MINUS_PRODUCT(element_t, rest->below[j][i], down, across);
            }
        }
    }
}

/* Moves the first band to the panel, and the others left. */
INLINE void take_band(squares_t *rest, local memory_t *memory, uint2 seat)
{
    UNROLL
    for (int i = 0; i < BANDS; i++) {
        memory->panel[seat.y][i * SIDE + seat.x] = rest->triangle[0][i];
        UNROLL
        for (int j = 1; j < BANDS; j++)
            if (i + j < BANDS)
                rest->triangle[j - 1][i] = rest->triangle[j][i];
    }
    UNROLL
    for (int i = 0; i < SQUARES_BELOW; i++) {
        memory->panel[seat.y][ORDER + i * SIDE + seat.x] = rest->below[0][i];
        UNROLL
        for (int j = 1; j < BANDS; j++)
            rest->below[j - 1][i] = rest->below[j][i];
    }
}

/* Writes a work-item's share of one of the panel's columns, from row `first` to before `end`. */
INLINE void write_column(global real_t *c, long at, long row_stride, local const element_t *column,
                         uint2 seat, int first, int end, int squares)
{
    UNROLL
    for (int i = 0; i < BANDS && i < squares; i++, at += SIDE * row_stride) {
        int row = i * SIDE + seat.x;
        if (row >= first && row < end)
            STORE_AT(column[row], at, c);
    }
}

/* The work-group that is the last to have read the triangle and info may write them. The counter is
 * 0 before and after. */
INLINE bool is_last_to_read(global uint *counter)
{
    bool is_last = atomic_inc(counter) == get_num_groups(0) - 1;
    if (is_last)
        *counter = 0;
    return is_last;
}

ROUTINE_KERNEL
{
    local memory_t memory;
    int id = get_local_id(0), order = own.cols, failure = own.first ? info[own.info] : 0;
    int own_top = order + get_group_id(0) * BELOW, below = min(own.rows - own_top, (long)BELOW);
    uint2 seat = seat_for(&own.c);
    long corner = place(&own.c, seat.x, seat.y), down = own.c.row_stride, right = own.c.col_stride;
    squares_t rest;
    UNROLL
    for (int j = 0; j < BANDS; j++) {
        load_band(rest.triangle[j], c, &own.c, order, j * SIDE, 0);
        UNROLL
        for (int i = 0; i < SQUARES_BELOW; i++)
            rest.below[j][i] =
                i * SIDE + (int)seat.x < below && j * SIDE + (int)seat.y < order
                    ? LOAD_AT(corner + (own_top + i * SIDE) * down + j * SIDE * right, c)
                    : (element_t)0;
    }
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (id == WORK_ITEMS - 1)
        memory.is_last = order && is_last_to_read(notes);
    ROLLED
    for (int top = 0; top < order; top += SIDE, corner += SIDE * right) {
        take_band(&rest, &memory, seat);
        barrier(CLK_LOCAL_MEM_FENCE);
        bool has_row = id < ORDER ? top + id < order : id - ORDER < below;
        int sound = factor_band(&memory, has_row), col = seat.y;
        bool is_whole = !failure && col < min(sound, order - top);
        int end = is_whole ? order - top : !failure && col == sound ? min(col + 1, order - top) : 0;
        write_column(c, corner + top * down, down, memory.panel[col], seat, col,
                     memory.is_last ? end : 0, BANDS);
        write_column(c, corner + own_top * down, down, memory.panel[col] + ORDER, seat, 0,
                     is_whole ? below : 0, SQUARES_BELOW);
        if (!failure && sound < min(order - top, (int)SIDE))
            failure = own.first + top + sound + 1;
        UNROLL
        for (int count = 1; count < BANDS; count++)
            if (count == (order - top - 1) / SIDE)
                update(&rest, &memory, seat, count);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == WORK_ITEMS - 1 && memory.is_last)
        info[own.info] = failure;
}
