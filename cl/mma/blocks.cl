/* The blocks that load_matrix and store_matrix move have a line of eight 16-bit values for every
 * four lanes, and lane l holds values 2 l and 2 l + 1. With 32 lanes they are NVIDIA's. */

#ifndef CLMM_MMA_BLOCKS
#define CLMM_MMA_BLOCKS

/* Where a block's nth value is among the lines of all blocks. Transposed, values count downwards.
 */
CLMM_INLINE uint clmm_block_slot(int block, uint nth, bool transposed, int lanes)
{
    uint lines = lanes / 4;
    return block * lines * 8 + (transposed ? nth % lines * 8 + nth / lines : nth);
}

#endif
