/* An epilogue for mma.sync, by way of chunks.cl. A fragment's lanes hold short pieces of many rows.
 * Where those are not aligned, a direct store fills no sector of the cache whole, and a short k
 * cannot hide what that costs. Here each store is along one row. */

INLINE void chunk_release(const args_t *args)
{
}

INLINE void chunk_send(const chunk_t *chunk, const args_t *args, const job_t *job)
{
    chunk_store(chunk, args, job);
}

INLINE void writer_close(void)
{
}
