/* Hopper's copy engine fetches the slab, a strip at a time, and zeroes what is outside the tensor.
 * A job's range of k ends with a slab or with the tensor. One work-item sends for each input. */

typedef int op(loader);

enum {
    op(arrivals) = 1,
    op(sender) = 32 * OP(INDEX),
    op(strips) = op(slab_length) / (op(lines) * op(strip))
};

INLINE bool op(open)(const args_t *args, local tensor_map_t *draft, team_t team)
{
    if (team.id / 32 != OP(INDEX))
        return false;
    op(make_map)(args, draft, op(lines), team.id % 32);
    return true;
}

INLINE void op(prepare)(op(loader) * loader, const args_t *args, const job_t *job, long k,
                        team_t team)
{
}

INLINE void op(send)(slab_pointer slab, op(loader) * loader, const args_t *args, const job_t *job,
                     long k, local signal_t *full, team_t team)
{
    if (team.id != op(sender))
        return;
    int along = OP(K_MAJOR) ? k : job->op(row), line = OP(K_MAJOR) ? job->op(row) : k;
    signal_arrive_expecting(full, op(slab_length) * sizeof(stage_t));
#pragma unroll 4
    for (int strip = 0; strip < op(strips); strip++)
        asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "
                     "[%0], [%1, {%2, %3, %4}], [%5];"
                     :
                     : "r"(local_address(slab + strip * op(lines) * op(strip))),
                       "l"((ulong)op(map)(args)), "r"(along * COMPONENTS + strip * MAP_BOX_REALS),
                       "r"(line), "r"(op(map_member)(args, job)), "r"(local_address(full))
                     : "memory");
}
