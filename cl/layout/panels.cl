/* One panel for each tile's rows, so that a tile walks k through consecutive memory. */

enum { op(slab_length) = OP(ROWS) * DEPTH };

INLINE uint op(slot)(uint row, uint k)
{
    return (row / OP(TILE) * DEPTH + k) * OP(TILE) + row % OP(TILE);
}

/* With more_rows, `row` is a panel's first. */
INLINE slab_pointer op(at)(slab_pointer slab, uint row, uint k, uint more_rows, uint more_k)
{
    return slab + op(slot)(row, 0) + (size_t)k * OP(TILE) + op(slot)(more_rows, more_k);
}
