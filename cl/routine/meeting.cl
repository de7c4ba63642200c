/* How work-groups that wait for one another find out that they all run at once. Only NVIDIA's GPUs
 * and CPUs are known to order memory as this needs. */

#if HAS_PTX
INLINE uint load_acquiring(global uint *word)
{
    uint value;
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
    return value;
}

/* A warp whose lanes leave a loop at different times may stay apart, and then does all that follows
 * several times. */
INLINE bool holds_for_warp(bool condition)
{
    uint all;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.all.pred p, p, -1;"
                 " selp.u32 %0, 1, 0, p; }"
                 : "=r"(all)
                 : "r"((uint)condition));
    return all;
}

#define FENCE() asm volatile("fence.acq_rel.gpu;" ::: "memory")
#else
#define load_acquiring(word) atomic_or(word, 0)
#define holds_for_warp(condition) (condition)
#define FENCE() mem_fence(CLK_GLOBAL_MEM_FENCE)
#endif

enum { WORKS_TOGETHER, WORKS_ALONE, WORKS_NOT };

/* For one work-item of each work-group. Another program may hold the compute units that some of
 * them need. So after a few milliseconds the early ones give up, and the last to arrive works
 * alone. The counters are zeros before and after. */
INLINE int meet(global uint *counters, uint groups)
{
    enum { GIVEN_UP = 1 << 30, PATIENCE = ON_CPU ? 1 << 22 : 1 << 13 };
    FENCE();
    uint ticket = atomic_inc(&counters[0]) + 1, seen = ticket;
    for (uint polls = 0; seen < groups; polls++) {
        if (polls >= PATIENCE)
            atomic_cmpxchg(&counters[0], seen, seen | GIVEN_UP);
        seen = load_acquiring(&counters[0]);
    }
    FENCE();
    if (atomic_inc(&counters[1]) == groups - 1) {
        FENCE();
        counters[0] = counters[1] = 0;
    }
    return seen == groups                  ? WORKS_TOGETHER
           : ticket == (groups | GIVEN_UP) ? WORKS_ALONE
                                           : WORKS_NOT;
}
