/* Along each row of blocks in turn. */

INLINE uint2 order_block(uint index, uint rows, uint cols)
{
    return (uint2)(index / cols, index % cols);
}
