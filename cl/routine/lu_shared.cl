/* The panel of an LU, with a row in the registers of each work-item of several work-groups. It
 * gives the same bits as panel.cl.
 *
 * For each column, every work-group offers its best row in the workspace, and takes the best of all
 * the offers. Rows do not move until the end: a work-item only changes the number of its row. The
 * row rotates through its registers, so that the loops need no unrolling. */

enum { CHUNK = 16, KEY_WORDS = 3, ROW_WORDS = ORDER * sizeof(element_t) / sizeof(uint) };

/* Each word has a stamp beside it, which is the column plus 1. The two are written and read as one,
 * so no fence has to order them. The key is the candidate's size and its row. */
typedef struct {
    ulong row[ROW_WORDS], key[KEY_WORDS];
} offer_t;

typedef char offer_is_counted[sizeof(offer_t) <= OFFER_BYTES ? 1 : -1];

/* No work-group is more than a column ahead of another, so each has two offers in turn. */
INLINE global volatile offer_t *offer_of(global uchar *workspace, const leaf_t *own, uint group,
                                         uint col)
{
    return (global offer_t *)(workspace + own->workspace + (2 * group + col % 2) * OFFER_BYTES);
}

INLINE ulong stamped(uint word, int col)
{
    return upsample((uint)col + 1, word);
}

INLINE bool is_stamped(ulong word, int col)
{
    return (uint)(word >> 32) == col + 1;
}

INLINE candidate_t await_key(global volatile offer_t *offer, int col)
{
    for (;;) {
        ulong low = offer->key[0], high = offer->key[1], row = offer->key[2];
        candidate_t candidate = {AS_REAL(upsample((uint)high, (uint)low)), (int)row};
        if (holds_for_warp(is_stamped(low, col) & is_stamped(high, col) & is_stamped(row, col)))
            return candidate;
    }
}

INLINE uint await_word(global volatile ulong *place, int col)
{
    for (;;) {
        ulong word = *place;
        if (holds_for_warp(is_stamped(word, col)))
            return word;
    }
}

/* Leaves the column's pivot row in the memory's line, and returns its number. Here a candidate's
 * row has the work-group's number below it, which changes no order. */
INLINE int agree_on_pivot(const element_t values[ORDER], int row, int col, global uchar *workspace,
                          const leaf_t *own, local memory_t *memory)
{
    uint id = get_local_id(0);
    typedef uint __attribute__((may_alias)) word_t;
    local word_t *line = (local word_t *)memory->line;
    global volatile offer_t *offer = offer_of(workspace, own, get_group_id(0), col);
    candidate_t mine = candidate_of(values[0], row, col), offered = {-3};
    mine.size = row < own->rows && row >= col ? mine.size : -2;
    mine.row = row * LEAF_ITEMS + get_group_id(0);
    candidate_t best = best_of_group(mine, memory);
    if (id < KEY_WORDS)
        offer->key[id] = stamped(id == 2 ? best.row : AS_BITS(best.size) >> 32 * id, col);
    if (best.row == mine.row) {
        UNROLL
        for (int i = 0; i < ORDER; i++)
            memory->line[i] = values[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    /* PoCL 3.1 miscompiles a test that it knows to come again after a barrier. */
    COUNTER sender = id;
    if (sender < ROW_WORDS)
        offer->row[id] = stamped(line[id], col);
    uint last = get_num_groups(0) - 1;
    if (id / 32 * 32 <= last)
        offered = await_key(offer_of(workspace, own, min(id, last), col), col);
    best = best_of_group(offered, memory);
    offer = offer_of(workspace, own, (uint)best.row % LEAF_ITEMS, col);
    if (id < ROW_WORDS)
        line[id] = await_word(&offer->row[id], col);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return best.row / LEAF_ITEMS;
}

/* The first CHUNK registers rotate for each column, and all of them after each CHUNK columns. */
INLINE void next_column(element_t values[ORDER], element_t finished)
{
    UNROLL
    for (int i = 1; i < CHUNK; i++)
        values[i - 1] = values[i];
    values[CHUNK - 1] = finished;
}

INLINE void next_chunk(element_t values[ORDER])
{
    UNROLL
    for (int i = 0; i < ORDER - CHUNK; i++) {
        element_t finished = values[i];
        values[i] = values[i + CHUNK];
        values[i + CHUNK] = finished;
    }
}

/* For a row below the pivot's. Returns its multiplier. */
INLINE element_t eliminate(element_t values[ORDER], local const element_t *upper, int col)
{
    element_t lower = values[0], pivot = upper[0];
    if (!IS_ZERO(pivot))
        lower = QUOTIENT(element_t, lower, pivot);
    UNROLL
    for (int i = 1; i < CHUNK; i++) {
        element_t factor = upper[i], updated = MINUS_PRODUCT(element_t, values[i], lower, factor);
        values[i] = i < CHUNK - col % CHUNK ? updated : values[i];
    }
    UNROLL
    for (int first = CHUNK; first < ORDER; first += CHUNK) {
        if (col >= ORDER - first)
            continue;
        UNROLL
        for (int i = 0; i < CHUNK; i++) {
            element_t factor = upper[first + i];
            values[first + i] = MINUS_PRODUCT(element_t, values[first + i], lower, factor);
        }
    }
    return lower;
}

INLINE void factor_together(global real_t *c, global int *pivots, global int *info,
                            global uchar *workspace, const leaf_t *own, int cols,
                            local memory_t *memory)
{
    int row = get_global_id(0);
    bool has_row = row < own->rows;
    element_t values[ORDER];
    long at = place(&own->c, row, 0);
    UNROLL
    for (int i = 0; i < ORDER; i++, at += own->c.col_stride)
        values[i] = has_row && i < cols ? LOAD_AT(at, c) : (element_t)0;
    int end = CEIL_DIV(cols, CHUNK) * CHUNK;
    ROLLED
    for (COUNTER first = 0; first < end; first += CHUNK) {
        ROLLED
        for (COUNTER next = first; next < min((int)(first + CHUNK), cols); next++) {
            int col = next, chosen = agree_on_pivot(values, row, col, workspace, own, memory);
            if (get_global_id(0) == 0)
                note_pivot(pivots, info, own, col, chosen, memory->line[0]);
            row = row == chosen ? col : row == col ? chosen : row;
            next_column(values, row > col ? eliminate(values, memory->line, col) : values[0]);
        }
        ROLLED
        for (COUNTER missing = first + CHUNK - cols; missing > 0; missing--)
            next_column(values, values[0]);
        next_chunk(values);
        barrier(CLK_LOCAL_MEM_FENCE); /* or PoCL 7 spoils the first work-item's row */
    }
    at = place(&own->c, row, end - 1);
    UNROLL
    for (int i = 0; i < ORDER; i++, at -= own->c.col_stride)
        if (has_row && i < end && end - i <= cols)
            STORE_AT(values[ORDER - 1 - i], at, c);
}

ROUTINE_KERNEL
{
    local memory_t memory;
    local int role;
    EACH_OWN(nth, 0, own.cols ? 2 * OFFER_BYTES / sizeof(ulong) : 0)
    ((global volatile ulong *)offer_of(workspace, &own, get_group_id(0), 0))[nth] = 0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        role = own.cols ? meet(notes, get_num_groups(0)) : WORKS_NOT;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    factor_together(c, pivots, info, workspace, &own, role == WORKS_TOGETHER ? own.cols : 0,
                    &memory);
    factor_alone(c, pivots, info, &own, role == WORKS_ALONE ? own.cols : 0, &memory);
}
