/* The warp-group tile's epilogue, by way of chunks.cl. TMA writes a chunk while the next block is
 * multiplied. Where TMA cannot, the lanes write it. */

/* TMA takes longer to start a short row than the lanes take to write it, and after a short k there
 * is too little to multiply meanwhile. A stage that keeps two sets of sums has no registers for it.
 */
INLINE bool stores_plainly(const args_t *args)
{
#ifdef PROMOTION
    return false;
#else
    return 32 % ROW_VECTORS == 0 && (ROW_VECTORS <= 8 || args->params.k <= 1024);
#endif
}

INLINE void chunk_release(const args_t *args)
{
    if (!stores_plainly(args))
        fence_async_proxy();
}

INLINE void chunk_send(const chunk_t *chunk, const args_t *args, const job_t *job)
{
    if (!chunk->bulk || stores_plainly(args)) {
        chunk_store(chunk, args, job);
    } else if ((int)chunk->lane < chunk->rows && chunk->cols > 0) {
        asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;"
                     :
                     : "l"((ulong)chunk_window(chunk, args, job, chunk->lane, 0)),
                       "r"(local_address(chunk->staged + chunk->lane * CHUNK_PITCH)),
                       "r"(chunk->cols * (uint)sizeof(output_t))
                     : "memory");
        asm volatile("cp.async.bulk.commit_group;" ::: "memory");
    }
}

/* Waits until TMA has read all that this work-item gave it. */
INLINE void writer_close(void)
{
    asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
}
