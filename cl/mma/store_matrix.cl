/* The reverse of load_matrix, in portable code. */

CLMM_INLINE void mma(store_matrix)(local void *line, const uint *words, int count, bool transposed,
                                   uint lane, local uchar *scratch)
{
    local ushort *values = (local ushort *)scratch;
    barrier(CLK_LOCAL_MEM_FENCE);
    CLMM_UNROLL
    for (int block = 0; block < count; block++) {
        values[clmm_block_slot(block, 2 * lane, transposed, MMA(LANES))] = words[block];
        values[clmm_block_slot(block, 2 * lane + 1, transposed, MMA(LANES))] = words[block] >> 16;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < MMA(LANES) / 4 * count)
        *(local uint4 *)line = ((local const uint4 *)scratch)[lane];
}
