/* Down each column of blocks in turn. */

INLINE uint2 order_block(uint index, uint rows, uint cols)
{
    return (uint2)(index % rows, index / rows);
}
