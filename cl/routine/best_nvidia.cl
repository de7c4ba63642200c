/* The best candidate, by the reductions of NVIDIA's warps. */

enum { WARP = 32, WARPS = WORK_ITEMS / WARP };

INLINE uint most_of_warp(uint word)
{
#if HAS_REDUX
    asm volatile("redux.sync.max.u32 %0, %0, -1;" : "+r"(word));
#else
    UNROLL
    for (int mask = 1; mask < WARP; mask *= 2) {
        uint other;
        asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;" : "=r"(other) : "r"(word), "r"(mask));
        word = max(word, other);
    }
#endif
    return word;
}

/* The bits of a size that is not negative are in its order, and a negative one is -1, -2 or -3. */
INLINE candidate_t best_of_warp(candidate_t own)
{
    ulong bits = own.size < 0 ? (own.size > -2) + (own.size > -3) : AS_BITS(own.size) + 3;
    uint high = WIDE ? most_of_warp(bits >> 32) : 0;
    ulong most = upsample(high, most_of_warp(bits >> 32 == high ? (uint)bits : 0));
    candidate_t best = {most < 3 ? most == 2   ? -1
                                   : most == 1 ? -2
                                               : -3
                                 : AS_REAL(most - 3),
                        ~most_of_warp(bits == most ? ~own.row : 0)};
    return best;
}

INLINE candidate_t best_of_group(candidate_t own, local memory_t *memory)
{
    uint id = get_local_id(0);
    own = best_of_warp(own);
    if (id % WARP == 0)
        put(memory, id / WARP, own);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return best_of_warp(get(memory, id % WARPS));
}
