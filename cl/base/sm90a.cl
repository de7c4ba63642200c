/* NVIDIA's driver compiles for sm_90, which refuses the instructions of sm_90a. They are written
 * as comments, and the host switches them on in the driver's PTX and builds that again. */

#define SM90A "//+ "

/* The first build's machine code is never run. This line, which the host switches off, leaves the
 * assembler nothing to do in it. */
#define SM90A_ENTRY() asm volatile("/*-*/ exit;")

INLINE uint local_address(local const void *pointer)
{
    return (uint)(size_t)pointer;
}

/* All lanes call this, and it is true for exactly one. */
INLINE bool sub_group_elects(void)
{
    uint elected;
    asm volatile("{\n.reg .pred one;\nelect.sync _|one, -1;\nselp.u32 %0, 1, 0, one;\n}"
                 : "=r"(elected));
    return elected;
}

INLINE void sleep_for(uint cycles)
{
    uint start, now;
    asm volatile("mov.u32 %0, %%clock;" : "=r"(start));
    do
        asm volatile("nanosleep.u32 100;\nmov.u32 %0, %%clock;" : "=r"(now));
    while (now - start < cycles);
}

/* TMA and wgmma reach local memory through the async proxy. This orders a work-item's ordinary
 * accesses before theirs. */
INLINE void fence_async_proxy(void)
{
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}
