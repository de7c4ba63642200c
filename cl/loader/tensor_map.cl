/* Hopper's copy engine fetches the slab, a strip at a time, and zeroes what is outside the tensor.
 * A job's range of k ends with a slab or with the tensor. One work-item sends for each input.
 *
 * The engine takes three times as long to zero a line as to fetch it. So rows past the job's are
 * left as they were if they are many: they reach only sums that are never written. */

typedef int op(loader);

enum { op(arrivals) = 1, op(strips) = op(slab_length) / (op(lines) * op(strip)) };

INLINE bool op(is_low)(int rows)
{
    return OP(K_MAJOR) && rows + 32 <= OP(ROWS);
}

INLINE bool op(open)(const args_t *args, local tensor_map_t *draft, team_t team)
{
    if (team.id / 32 != OP(INDEX))
        return false;
    int last_rows = op(shape)(args, AXIS_ROW) % OP(ROWS);
    op(make_map)(args, draft, op(lines), op(is_low)(last_rows) ? last_rows : 0, team.id % 32);
    return true;
}

INLINE void op(prepare)(op(loader) * loader, const args_t *args, const job_t *job, long k,
                        team_t team)
{
}

/* A thin product's large input is fetched once, and should push nothing out of the cache. */
INLINE bool op(streams)(const args_t *args)
{
    enum { IS_THIN = LHS_ROWS + RHS_ROWS - OP(ROWS) <= 32, LEAST_BYTES = 32 << 20 };
    bool is_shared = args->params.batch > 1 && !op(stride)(args, AXIS_BATCH);
    int readers = OP(INDEX) == LHS_INDEX ? args->params.blocks_n : args->params.blocks_m;
    long elements = op(shape)(args, AXIS_ROW) * op(shape)(args, AXIS_COL) * args->params.batch;
    return IS_THIN && readers == 1 && !is_shared && elements >= LEAST_BYTES / sizeof(input_t);
}

INLINE void op(send)(slab_pointer slab, op(loader) * loader, const args_t *args, const job_t *job,
                     long k, local signal_t *full, team_t team)
{
    if (team.id / 32 != OP(INDEX) || !sub_group_elects())
        return;
    int along = OP(K_MAJOR) ? k : job->op(row), line = OP(K_MAJOR) ? job->op(row) : k;
    bool is_low = op(is_low)(job->op(rows));
    int lines = is_low ? job->op(rows) : op(lines);
    int strips = OP(K_MAJOR) ? op(strips) : CEIL_DIV(job->op(rows), op(strip));
    signal_arrive_expecting(full, strips * lines * op(strip) * sizeof(stage_t));
#pragma unroll 4
    for (int strip = 0; strip < op(strips); strip++) {
        int3 corner =
            (int3)(along * COMPONENTS + strip * MAP_BOX_REALS, line, op(map_member)(args, job));
        if (strip < strips)
            map_fetch(slab + strip * op(lines) * op(strip), op(map)(args, is_low), corner, full,
                      op(streams)(args));
    }
}
