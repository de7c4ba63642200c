/* nvidia/load_matrix.cl in portable code, for any number of lanes. */

CLMM_INLINE void mma(load_matrix)(uint *words, int count, local const void *line, bool transposed,
                                  uint lane, local uchar *scratch)
{
    local const ushort *values = (local const ushort *)scratch;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < MMA(LANES) / 4 * count)
        ((local uint4 *)scratch)[lane] = *(local const uint4 *)line;
    barrier(CLK_LOCAL_MEM_FENCE);
    CLMM_UNROLL
    for (int block = 0; block < count; block++) {
        uint low = values[clmm_block_slot(block, 2 * lane, transposed, MMA(LANES))];
        uint high = values[clmm_block_slot(block, 2 * lane + 1, transposed, MMA(LANES))];
        words[block] = low | high << 16;
    }
}
