/* Replaces c by the X of a X = alpha c, where a is a lower triangle of up to ORDER rows. It
 * substitutes and divides: an inverted block would not be backward stable.
 *
 * A work-group keeps SOLVE_COLS columns of c in registers, and goes down them by bands. One
 * work-item for each column substitutes within a band. Then all of them update the later bands,
 * which move up by one register, so that the loop needs no unrolling. */

enum { COLS_EACH = SOLVE_COLS / SIDE };

/* x / diagonal is x turn / size * scale. The scale keeps the inverse of the size in range. */
typedef struct {
    real_t size, inverse, scale;
    element_t turn;
} diagonal_t;

typedef struct {
    element_t panel[SIDE][ORDER + 2] ALIGNED(16); /* the band's columns, from the diagonal down */
    element_t band[SOLVE_COLS][SIDE + 2] ALIGNED(16);
    diagonal_t diagonals[ORDER] ALIGNED(16);
} memory_t;

#if WIDE
#define EXTREME 0x1p900
#define RESCALE 0x1p128
#else
#define EXTREME 0x1p100f
#define RESCALE 0x1p32f
#endif

INLINE void prepare(local diagonal_t *diagonal, element_t value)
{
#if COMPONENTS == 2
    divisor_parts parts = parts_of(value);
    real_t size = parts.r;
    diagonal->turn = (element_t)(parts.p, -parts.q);
#else
    real_t size = value;
#endif
    real_t scale = fabs(size) * EXTREME < 1 ? RESCALE : fabs(size) > EXTREME ? 1 / RESCALE : 1;
    diagonal->size = size * scale;
    diagonal->inverse = 1 / (size * scale);
    diagonal->scale = scale;
}

INLINE void substitute(local memory_t *memory, uint col, int top, bool is_unit)
{
    element_t x[SIDE];
    UNROLL
    for (int i = 0; i < SIDE; i++)
        x[i] = memory->band[col][i];
    UNROLL
    for (int j = 0; j < SIDE; j++) {
        local const diagonal_t *by = &memory->diagonals[top + j];
        if (!is_unit) {
            element_t turned = COMPONENTS == 2 ? TIMES(element_t, x[j], by->turn) : x[j];
            x[j] = divided_by(turned, by->size, by->inverse) * by->scale;
        }
        UNROLL
        for (int i = j + 1; i < SIDE; i++) {
            element_t factor = memory->panel[j][i];
            x[i] = MINUS_PRODUCT(element_t, x[i], x[j], factor);
        }
    }
    UNROLL
    for (int i = 0; i < SIDE; i++)
        memory->band[col][i] = x[i];
}

/* `count` is the number of later bands, and a constant. */
INLINE void update(element_t x[BANDS][COLS_EACH], local const memory_t *memory, uint2 seat,
                   int count)
{
#pragma unroll 4
    for (int j = 0; j < SIDE; j++) {
        element_t solved[COLS_EACH];
        UNROLL
        for (int col = 0; col < COLS_EACH; col++)
            solved[col] = memory->band[col * SIDE + seat.y][j];
        UNROLL
        for (int i = 0; i < BANDS - 1 && i < count; i++) {
            element_t factor = memory->panel[j][(i + 1) * SIDE + seat.x];
            UNROLL
            for (int col = 0; col < COLS_EACH; col++)
                x[i][col] = MINUS_PRODUCT(element_t, x[i][col], solved[col], factor);
        }
    }
}

ROUTINE_KERNEL
{
    local memory_t memory;
    uint2 seat = seat_for(&own.c), panel_seat = seat_for(&own.a);
    int id = get_local_id(0), rows = own.rows;
    bool is_unit = own.a.structure == IS_UNIT_TRIANGULAR;
    long left = (long)get_group_id(0) * SOLVE_COLS + seat.y, at = place(&own.c, seat.x, left);
    int cols = min(own.cols - left, (long)SOLVE_COLS);
    element_t alpha = SCALAR(0), x[BANDS][COLS_EACH], held[BANDS];
    element_t diagonal = id < rows && !is_unit ? load(a, &own.a, id, id) : ELEMENT_OF(1, 0);
    load_band(held, a, &own.a, rows, 0, 1);
    UNROLL
    for (int nth = 0; nth < BANDS * COLS_EACH; nth++) {
        int row = nth / COLS_EACH * SIDE, col = nth % COLS_EACH * SIDE;
        x[nth / COLS_EACH][nth % COLS_EACH] =
            row + (int)seat.x < rows && col < cols
                ? LOAD_AT(at + row * own.c.row_stride + col * own.c.col_stride, c)
                : (element_t)0;
    }
    if (id < ORDER)
        prepare(&memory.diagonals[id], diagonal);
    UNROLL
    for (int nth = 0; nth < BANDS * COLS_EACH; nth++) {
        element_t value = x[nth / COLS_EACH][nth % COLS_EACH];
        x[nth / COLS_EACH][nth % COLS_EACH] = TIMES(element_t, value, alpha);
    }
    ROLLED
    for (int top = 0; top < rows; top += SIDE, at += SIDE * own.c.row_stride) {
        UNROLL
        for (int i = 0; i < BANDS; i++)
            memory.panel[panel_seat.y][i * SIDE + panel_seat.x] =
                own.a.conjugate ? CONJUGATE(element_t, held[i]) : held[i];
        UNROLL
        for (int col = 0; col < COLS_EACH; col++) {
            memory.band[col * SIDE + seat.y][seat.x] = x[0][col];
            UNROLL
            for (int i = 1; i < BANDS; i++)
                x[i - 1][col] = x[i][col];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        load_band(held, a, &own.a, rows, top + SIDE, 1);
        if (id < SOLVE_COLS && is_unit)
            substitute(&memory, id, top, true);
        else if (id < SOLVE_COLS)
            substitute(&memory, id, top, false);
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (int col = 0; col < SOLVE_COLS; col += SIDE)
            if (top + (int)seat.x < rows && col < cols)
                STORE_AT(memory.band[col + seat.y][seat.x], at + col * own.c.col_stride, c);
        UNROLL
        for (int count = 1; count < BANDS; count++)
            if (count == (rows - top - 1) / SIDE)
                update(x, &memory, seat, count);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
