/* Each slot, and its address when reached from an earlier tile's corner and an earlier k. */

#define NOTE_SLOTS(side, SIDE)                                                                    \
    NOTE(side##_slab_length);                                                                     \
    for (uint row = 0; row < SIDE##_ROWS; row++)                                                  \
        for (uint k = 0; k < DEPTH; k++) {                                                        \
            uint from_row = row / 2 / SIDE##_TILE * SIDE##_TILE, from_k = k / 3;                  \
            NOTE(side##_slot(row, k));                                                            \
            NOTE(side##_at(slab.side, from_row, from_k, row - from_row, k - from_k) - slab.side); \
        }

PROBE
{
    local slab_t slab;
    if (get_local_id(0) != 0)
        return;
    NOTE_SLOTS(lhs, LHS)
    NOTE_SLOTS(rhs, RHS)
}
