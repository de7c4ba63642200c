/* The best candidate, by two rounds through local memory. */

INLINE candidate_t best_of_group(candidate_t own, local memory_t *memory)
{
    uint id = get_local_id(0);
    put(memory, id, own);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (id < HEADS) {
#pragma unroll 5
        for (int i = 1; i < FAN; i++)
            own = better_of(own, get(memory, i * HEADS + id));
        put(memory, WORK_ITEMS + id, own);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    own = get(memory, WORK_ITEMS);
#pragma unroll 5
    for (int i = 1; i < HEADS; i++)
        own = better_of(own, get(memory, WORK_ITEMS + i));
    return own;
}
