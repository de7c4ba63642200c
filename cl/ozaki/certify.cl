/* Puts each element of a panel to the certificate, and adds what it needs to its block's word. It
 * runs first on the rows' records alone, and then with the magnitudes on the blocks in doubt. */

enum { COLS_EACH = STRIP / OZAKI_ITEMS };

/* A row that passes the screen only with columns that all of `rows` pass it with. */
INLINE row_t worst_of(local const row_t *rows, int count)
{
    row_t worst = rows[0];
#pragma unroll 4
    for (int nth = 1; nth < count; nth++) {
        worst.errors[0] = fmax(worst.errors[0], rows[nth].errors[0]);
        worst.sum = fmax(worst.sum, rows[nth].sum);
        worst.cosine = fmin(worst.cosine, rows[nth].cosine);
        worst.sine = fmax(worst.sine, rows[nth].sine);
        worst.allowance = fmin(worst.allowance, rows[nth].allowance);
    }
    return worst;
}

INLINE uint needs_of_columns(const ozaki_t *own, corner_t at, global uchar *workspace,
                             local const row_t *rows, int count, bool of_magnitudes)
{
    enum { TOGETHER = 8 };
    const ozaki_input_t *rhs = &own->inputs[1];
    uint needs = 0;
    row_t columns[COLS_EACH], worst = of_magnitudes ? rows[0] : worst_of(rows, count);
    global const uchar *codes[COLS_EACH];
    UNROLL
    for (int i = 0; i < COLS_EACH; i++) {
        /* A column or a row past the panel's edge repeats the last. */
        int col = min(at.col + i * OZAKI_ITEMS + (int)get_local_id(0), rhs->count - 1);
        columns[i] = *record(workspace, rhs, at.member, rhs->first + col);
        codes[i] = workspace + place(&own->sums, at.member, at.row, col);
        needs |= of_magnitudes || screen(&worst, &columns[i]);
    }
    count = needs ? count : 0;
    needs = 0;
    /* The screen has nothing to add to a doubt that the magnitudes will not find. */
    ROLLED
    for (COUNTER first = 0; first < count && (of_magnitudes || !needs); first += TOGETHER) {
        uint bytes[TOGETHER][COLS_EACH];
        UNROLL
        for (int nth = 0; nth < TOGETHER * COLS_EACH; nth++)
            bytes[nth / COLS_EACH][nth % COLS_EACH] =
                of_magnitudes
                    ? codes[nth % COLS_EACH]
                           [min(first + nth / COLS_EACH, count - 1) * own->sums.row_stride]
                    : 0;
        UNROLL
        for (int nth = 0; nth < TOGETHER; nth++) {
            row_t row = rows[min(first + nth, count - 1)];
            UNROLL
            for (int i = 0; i < COLS_EACH; i++)
                needs |= of_magnitudes ? certify(&row, &columns[i], bytes[nth][i])
                                       : screen(&row, &columns[i]);
        }
    }
    return needs;
}

/* The first tile of every block comes before any second one, which may then have nothing to do. */
INLINE uint tile_in_turn(uint turn, const ozaki_t *own, int rows)
{
    uint across = strips_of(own->inputs[1].count), lines = own->tiles / across,
         in_strip = STRIP / rows;
    uint line = turn / across, whole = lines / in_strip;
    if (line < whole * in_strip)
        line = line % whole * in_strip + line / whole;
    return line * across + turn % across;
}

OZAKI_KERNEL
{
    local row_t rows[SCREEN_ROWS];
    local uint shared;
    const ozaki_input_t *lhs = &own.inputs[0], *rhs = &own.inputs[1];
    uint id = get_local_id(0);
    int height = own.of_magnitudes ? CERTIFY_ROWS : SCREEN_ROWS;
    bool is_idle = own.of_magnitudes && !(*union_word(workspace, &own) >> BIT_DOUBT & 1);
    EACH_TILE(turn, is_idle ? 0 : own.tiles)
    {
        corner_t at = corner_of(tile_in_turn(turn, &own, height), &own, height);
        int count = min(lhs->count - at.row, height);
        uint row = lhs->first + at.row, col = rhs->first + at.col;
        global uint *word = block_word(workspace, &own, at.member, row, col);
        if (id < count)
            rows[id] = *record(workspace, lhs, at.member, row + id);
        /* Other work-groups may be adding to the word. A block that has gone native is done. */
        if (id == 0)
            shared = atomic_or(word, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        uint before = shared, needs = 0;
        if (!own.of_magnitudes && !before && triangle_touches(own.triangle, row, col, count, STRIP))
            needs = needs_of_columns(&own, at, workspace, rows, count, false);
        else if (own.of_magnitudes && before >> BIT_DOUBT & ~before >> BIT_NATIVE & 1)
            needs = needs_of_columns(&own, at, workspace, rows, count, true);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (needs & ~before)
            atomic_or(&shared, needs);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id == 0 && shared != before) {
            atomic_or(word, shared);
            if (!own.of_magnitudes && shared >> BIT_DOUBT & 1) {
                atomic_or(&strip(workspace, lhs, at.member, row)->word, 1 << BIT_DOUBT);
                atomic_or(&strip(workspace, rhs, at.member, col)->word, 1 << BIT_DOUBT);
                atomic_or(union_word(workspace, &own), 1 << BIT_DOUBT);
            }
        }
    }
}
