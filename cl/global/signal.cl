/* NVIDIA's mbarrier: a signal in local memory that completes a phase, and starts the next, when
 * enough work-items have arrived and all the bytes that they announced have landed. */

typedef ulong signal_t;

INLINE void signal_init(local signal_t *signal, uint arrivals)
{
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;"
                 :
                 : "r"(local_address(signal)), "r"(arrivals)
                 : "memory");
}

INLINE void signal_arrive(local signal_t *signal)
{
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];"
                 :
                 : "r"(local_address(signal))
                 : "memory");
}

INLINE void signal_arrive_expecting(local signal_t *signal, uint bytes)
{
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
                 :
                 : "r"(local_address(signal)), "r"(bytes)
                 : "memory");
}

/* Arrives once this work-item's cp.async copies so far have landed. */
INLINE void signal_arrive_after_copies(local signal_t *signal)
{
    asm volatile("cp.async.mbarrier.arrive.noinc.shared::cta.b64 [%0];"
                 :
                 : "r"(local_address(signal))
                 : "memory");
}

/* Returns once the phase of this parity is over. The one before the first counts as over. */
INLINE void signal_wait(local signal_t *signal, uint parity)
{
    asm volatile("{\n"
                 ".reg .pred over;\n"
                 "AGAIN:\n"
                 "mbarrier.try_wait.parity.shared::cta.b64 over, [%0], %1;\n"
                 "@!over bra AGAIN;\n"
                 "}"
                 :
                 : "r"(local_address(signal)), "r"(parity)
                 : "memory");
}
