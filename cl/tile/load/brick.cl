/* Intel's fragments, from bricks as deep as the instruction. A is one brick, of which a lane has a
 * piece of every row: that is what a sub-group's block read gives. Of B a lane has one whole row.
 */

#define PIECE_8 uint
#define PIECE_16 ushort
#define READ_PIECES_8 intel_sub_group_block_read8
#define READ_PIECES_16 intel_sub_group_block_read_us8

typedef JOIN(PIECE_, MMA_LANES) piece_t;
typedef uint8 brick_row ALIGNED(16);

INLINE void fragment_load_LHS(mma_a *a, slab_pointer slab, uint row, uint2 more, uint lane)
{
    local const piece_t *brick = (local const piece_t *)lhs_at(slab, row, 0, more.x, more.y);
    union {
        VECTOR(JOIN(PIECE_, MMA_LANES), 8) all;
        piece_t at[8];
        mma_a share;
    } pieces;
#if REQUIRED_LANES && defined(cl_intel_subgroup_local_block_io)
    pieces.all = JOIN(READ_PIECES_, MMA_LANES)(brick);
#else
    UNROLL
    for (int i = 0; i < 8; i++)
        pieces.at[i] = brick[i * MMA_LANES + lane];
#endif
    *a = pieces.share;
}

INLINE void fragment_load_RHS(mma_b *b, slab_pointer slab, uint row, uint2 more, uint lane)
{
    union {
        uint8 all;
        mma_b share;
    } column = {*(local const brick_row *)rhs_at(slab, row + lane, 0, more.x, more.y)};
    *b = column.share;
}

#define FRAGMENT_LOAD(fragment, matrix, SIDE, slab, row, more, team) \
    fragment_load_##SIDE((fragment)->part, slab, row, more, team.id % MMA_LANES)
