/* LU with partial pivoting of c, a tall panel of up to ORDER columns, by one work-group of any
 * size. The panel begins at row and column `first` of the whole matrix. It goes in Crout's order,
 * which writes each element twice at most. */

/* For one work-item of the launch. */
INLINE void note_pivot(global int *pivots, global int *info, const leaf_t *own, int col, int row,
                       element_t pivot)
{
    pivots[own->pivots + own->first + col] = own->first + row + 1;
    if (own->first + col == 0 || (IS_ZERO(pivot) && info[own->info] == 0))
        info[own->info] = IS_ZERO(pivot) ? own->first + col + 1 : 0;
}

/* A CPU takes the rows before this one in packs. */
INLINE int packs_end(const leaf_t *own, int first)
{
    bool has_packs = WORK_ITEMS == 1 && own->c.row_stride == 1;
    return has_packs ? own->rows - (own->rows - first) % PACK_LENGTH : first;
}

/* Takes the earlier columns from this one, from the diagonal down. `upper` is its part above that.
 */
INLINE candidate_t update_column(global real_t *c, const leaf_t *own, int col,
                                 local const element_t *upper)
{
    for (int i = col; i < packs_end(own, col); i += PACK_LENGTH) {
        pack_t sum = LOAD_PACK(c, place(&own->c, i, col));
        for (int j = 0; j < col; j++) {
            pack_t lower = LOAD_PACK(c, place(&own->c, i, j));
            sum = MINUS_PRODUCT(pack_t, sum, lower, upper[j]);
        }
        STORE_PACK(c, place(&own->c, i, col), sum);
    }
    candidate_t best = {-2};
    EACH_OWN(i, col, own->rows)
    {
        element_t sum = LOAD_AT(place(&own->c, i, col), c);
        if (i >= packs_end(own, col)) {
#pragma unroll 4
            for (int j = 0; j < col; j++) {
                element_t lower = LOAD_AT(place(&own->c, i, j), c);
                sum = MINUS_PRODUCT(element_t, sum, lower, upper[j]);
            }
            store(c, &own->c, i, col, sum);
        }
        if (!(MAGNITUDE(sum) <= best.size))
            best = better_of(best, candidate_of(sum, i, col));
    }
    return best;
}

INLINE void divide_column(global real_t *c, const leaf_t *own, int col, element_t pivot)
{
    for (int i = col + 1; i < packs_end(own, col + 1); i += PACK_LENGTH)
        STORE_PACK(c, place(&own->c, i, col),
                   QUOTIENT(pack_t, LOAD_PACK(c, place(&own->c, i, col)), pivot));
    EACH_OWN(i, packs_end(own, col + 1), own->rows)
    store(c, &own->c, i, col, QUOTIENT(element_t, load(c, &own->c, i, col), pivot));
}

INLINE void update_row(global real_t *c, const leaf_t *own, int row)
{
    EACH_OWN(col, row + 1, own->cols)
    {
        element_t sum = load(c, &own->c, row, col);
        for (int j = 0; j < row; j++) {
            element_t lower = load(c, &own->c, row, j), upper = load(c, &own->c, j, col);
            sum = MINUS_PRODUCT(element_t, sum, lower, upper);
        }
        store(c, &own->c, row, col, sum);
    }
}

INLINE void factor_alone(global real_t *c, global int *pivots, global int *info, const leaf_t *own,
                         int cols, local memory_t *memory)
{
    ROLLED
    for (COUNTER next = 0; next < cols; next++) {
        int col = next;
        EACH_OWN(j, 0, col)
        memory->line[j] = load(c, &own->c, j, col);
        barrier(CLK_LOCAL_MEM_FENCE);
        int row = best_of_group(update_column(c, own, col, memory->line), memory).row;
        EACH_OWN(j, 0, cols)
        {
            element_t from_below = load(c, &own->c, row, j);
            store(c, &own->c, row, j, load(c, &own->c, col, j));
            store(c, &own->c, col, j, from_below);
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
        element_t pivot = load(c, &own->c, col, col);
        if (get_local_id(0) == 0)
            note_pivot(pivots, info, own, col, row, pivot);
        update_row(c, own, col);
        if (!IS_ZERO(pivot))
            divide_column(c, own, col, pivot);
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
