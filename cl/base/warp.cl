/* An NVIDIA warp's own barrier, broadcast and lane number, from sm_70 on. */

INLINE void sub_group_wait(void)
{
    asm volatile("bar.warp.sync -1;" ::: "memory");
}

/* The first lane's value, which the assembler then keeps once for the sub-group. */
INLINE uint sub_group_uniform(uint value)
{
    asm volatile("shfl.sync.idx.b32 %0, %0, 0, 31, -1;" : "+r"(value));
    return value;
}

/* Asked anew, so that no register has to keep it through a main loop. */
INLINE uint sub_group_lane(void)
{
    uint lane;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane % 32;
}
